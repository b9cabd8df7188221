//! Why a class cannot be read, and why a method cannot be patched.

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

/// Why one method of a sound class was left as it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the class has no such method")]
    NoSuchMethod,
    #[error("the method has no code")]
    NoCode,
    #[error("a constructor cannot return before it has initialised its object")]
    Constructor,
    #[error("an earlier patch names the same method")]
    Duplicate,
    #[error("the method is too large: with a prologue it would pass the JVM's limit of 65535")]
    TooLarge,
    #[error("the class's constant pool is full")]
    PoolFull,
}

/// Either reason for which work on a method stops.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum PatchError {
    #[error(transparent)]
    Damaged(#[from] ClassFileError),
    #[error(transparent)]
    Refused(#[from] Refusal),
}
