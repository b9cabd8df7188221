//! Java types as the JVM writes them: descriptors and generic signatures.

#![forbid(unsafe_code)]

mod descriptor;
mod generic;
mod scalar;
#[cfg(test)]
mod tests;
mod types;

pub use descriptor::{MAX_DIMENSIONS, MethodDescriptor, SignatureError};
pub use generic::{GenericClass, GenericMethod, GenericType, declared_variables};
pub use scalar::Scalar;
pub use types::{JavaType, OBJECT, Primitive, ReturnKind, STRING};
