//! earlyret: a JVMTI agent that makes chosen Java methods return early.

pub mod classfile;
pub mod options;
pub mod report;
pub mod rule;
pub mod signature;
