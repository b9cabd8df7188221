//! earlyret: a JVMTI agent that makes chosen Java methods return early.

pub mod classfile;
pub mod control;
pub mod options;
pub mod os;
pub mod report;
pub mod rule;
pub mod session;
pub mod signature;
#[cfg(test)]
mod test_support;
