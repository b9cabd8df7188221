//! Why a class cannot be read, and why a hook cannot be added.

use crate::signature::SignatureError;

/// Damage that rules out the whole class.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ClassFileError {
    #[error("not a class file")]
    BadMagic,
    #[error("the class file, or a part of it, ends too early")]
    Truncated,
    #[error("an attribute is longer than its contents")]
    TrailingBytes,
    #[error("unknown constant pool tag {0}")]
    UnknownConstant(u8),
    #[error("constant pool entry {0} is not a name")]
    NotAName(u16),
    #[error(transparent)]
    Descriptor(#[from] SignatureError),
    #[error("a method's parameters take more than 255 slots")]
    TooManyParameters,
    #[error("code offset {0} is outside its method")]
    OffsetOutsideCode(u16),
    #[error("unknown stack map frame type {0}")]
    UnknownFrame(u8),
    #[error("an early_larval stack map frame holds another")]
    NestedLarvalFrame,
    #[error("unknown verification type {0}")]
    UnknownVerificationType(u8),
    #[error("unknown type annotation target {0:#04x}")]
    UnknownAnnotationTarget(u8),
    #[error("unknown annotation value tag {0:#04x}")]
    UnknownAnnotationValue(u8),
}

/// Why a hook was not added to a sound class.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the class has no such method")]
    NoSuchMethod,
    #[error("the method has no code")]
    NoCode,
    #[error("a constructor cannot return before it has initialised its object")]
    Constructor,
    #[error("an earlier hook has the same place")]
    Duplicate,
    #[error("the method is too large: with a prologue it would pass the JVM's limit of 65535")]
    TooLarge,
    #[error("the class's constant pool is full")]
    PoolFull,
    #[error("the method's code has no such place")]
    NoSuchPlace,
    #[error("a local variable is not in scope at that line, or has no value there")]
    NoSuchLocal,
    #[error("a variable there cannot be assigned, because the compiled code relies on what it holds")]
    FixedType,
    #[error("the method uses `jsr`, as compilers did before Java 6, so a rule can act only at its entry")]
    Subroutine,
    #[error("the method's code has a shape that earlyret cannot rewrite safely")]
    OddShape,
    #[error("the method has too many variables and branches to be rewritten")]
    TooComplex,
    #[error("a reference to a private or a `super` method cannot be followed")]
    SpecialReference,
}

/// Either reason for which work on a method stops.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum PatchError {
    #[error(transparent)]
    Damaged(#[from] ClassFileError),
    #[error(transparent)]
    Refused(#[from] Refusal),
}

impl PatchError {
    /// Damage stops the work on the whole class.
    pub(super) fn refusal(self) -> Result<Refusal, ClassFileError> {
        match self {
            Self::Damaged(error) => Err(error),
            Self::Refused(refusal) => Ok(refusal),
        }
    }
}
