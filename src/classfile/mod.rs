//! Reads class files (JVMS 4) and splices a prologue into their methods.
//!
//! Only what is needed gets parsed and the rest is copied as bytes, so class versions and attributes newer than this
//! code pass through. The bytes come from any class loader: damage gives an error and never a panic.

#![forbid(unsafe_code)]

pub mod bytecode;
mod class;
mod code;
mod error;
mod frames;
mod new_constants;
mod pool;
mod prologue;
mod reader;
mod relocator;
mod splice;
#[cfg(test)]
mod tests;
mod type_annotations;

pub use class::{ClassFile, Handler};
pub use error::{ClassFileError, Refusal};
pub use pool::{ConstantPool, Member};
pub use prologue::DIRECT_SLOTS;
pub use splice::{Patch, Spliced, splice};
