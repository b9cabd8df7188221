//! earlyret: a JVMTI agent that makes chosen Java methods return early.

pub mod check;
pub mod classfile;
pub mod control;
pub mod jvm;
mod log;
pub mod options;
pub mod os;
pub mod plan;
pub mod report;
pub mod rule;
pub mod session;
pub mod signature;
mod sync;
#[cfg(test)]
mod test_support;
