//! Reads class files (JVMS 4), splices hooks into their methods, and assembles new ones.
//!
//! Only what is needed gets parsed and the rest is copied as bytes, so class versions and attributes newer than this
//! code pass through. The bytes come from any class loader: damage gives an error and never a panic.

#![forbid(unsafe_code)]

mod analysis;
mod assembler;
pub mod bytecode;
mod class;
mod code;
mod error;
mod finally;
mod frames;
mod hook;
mod insertion;
mod marks;
mod new_constants;
mod opcodes;
mod parameters;
mod patching;
mod plain_text;
mod pool;
mod prologue;
mod reader;
pub mod redirect;
mod references;
mod relocator;
mod rename;
mod splice;
mod structure;
#[cfg(test)]
mod tests;
mod type_annotations;
mod writer;

pub use analysis::{LineFacts, NoSuchLine};
pub use assembler::{Assembler, Invoke, Label, Local};
pub use class::{ClassFile, Handler};
pub use error::{ClassFileError, PatchError, Refusal};
pub use hook::{CallMoment, Callee, Hook, Line, LineLocal, Patch, Place};
pub use marks::has_mark;
pub use parameters::{METHOD_PARAMETERS, MethodParameters, Parameter, restore_parameters};
pub use plain_text::only_joins_text;
pub use pool::{ConstantPool, Member};
pub use prologue::{Packing, pack_primitive, prologue_length};
pub use references::{Reference, bridge};
pub use rename::rename;
pub use splice::{Spliced, splice};
pub use structure::{Handling, Structure};
pub use writer::ClassWriter;
