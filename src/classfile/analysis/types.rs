//! The verifier's types (JVMS 4.10.1.2), with names that stay as the class file spells them.

use crate::classfile::ClassFileError;
use crate::classfile::class::decode;
use crate::signature::SignatureError;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Type<'a> {
    /// Unusable, or the second half of a long or a double.
    Top,
    Int,
    Long,
    Float,
    Double,
    Null,
    UninitializedThis,
    /// Made by the `new` at this offset of the original code.
    Uninitialized(u16),
    Object(ClassName<'a>),
}

/// A class or an array type.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ClassName<'a> {
    /// An internal name, or a primitive's letter.
    element: &'a [u8],
    is_primitive: bool,
    dimensions: u8,
}

impl<'a> ClassName<'a> {
    pub const fn plain(name: &'a [u8]) -> Self {
        Self { element: name, is_primitive: false, dimensions: 0 }
    }

    /// As a class constant spells it.
    pub fn spelling(&self) -> Vec<u8> {
        let brackets = vec![b'['; self.dimensions.into()];
        if self.dimensions == 0 || self.is_primitive {
            [&brackets, self.element].concat()
        } else {
            [&brackets[..], b"L", self.element, b";"].concat()
        }
    }
}

impl<'a> Type<'a> {
    pub const OBJECT: Self = Self::class(b"java/lang/Object");
    pub const THROWABLE: Self = Self::class(b"java/lang/Throwable");
    /// What inference makes of two classes, as it cannot look for their superclass. No class has this name.
    pub const SOME_CLASS: Self = Self::class(b";");
    /// In the order of the opcodes for each.
    pub const NUMBERS: [Self; 4] = [Self::Int, Self::Long, Self::Float, Self::Double];

    pub const fn class(name: &'a [u8]) -> Self {
        Self::Object(ClassName::plain(name))
    }

    /// Of a class constant.
    pub fn named(name: &'a [u8]) -> Option<Self> {
        if name.starts_with(b"[") { Self::of_field(name) } else { Some(Self::class(name)) }
    }

    pub fn of_field(mut descriptor: &'a [u8]) -> Option<Self> {
        Self::take(&mut descriptor).filter(|_| descriptor.is_empty())
    }

    fn take(text: &mut &'a [u8]) -> Option<Self> {
        let dimensions = text.iter().position(|&byte| byte != b'[')?;
        let rest = &text[dimensions..];
        let is_primitive = rest[0] != b'L';
        let end = if is_primitive { 0 } else { rest.iter().position(|&byte| byte == b';')? };
        let element = if is_primitive { &rest[..1] } else { &rest[1..end] };
        *text = &rest[end + 1..];
        let array = Self::Object(ClassName { element, is_primitive, dimensions: dimensions.try_into().ok()? });
        let scalar = match rest[0] {
            b'L' => array,
            b'J' => Self::Long,
            b'F' => Self::Float,
            b'D' => Self::Double,
            b'Z' | b'B' | b'C' | b'S' | b'I' => Self::Int,
            _ => return None,
        };
        Some(if dimensions == 0 { scalar } else { array })
    }

    pub fn array(self) -> Option<Self> {
        let Self::Object(name) = self else { return None };
        Some(Self::Object(ClassName { dimensions: name.dimensions.checked_add(1)?, ..name }))
    }

    /// What `aaload` gives. Only inferred types are vague enough not to be arrays here.
    pub fn element(self) -> Self {
        match self {
            Self::Null => Self::Null,
            Self::Object(name) if name.dimensions > u8::from(name.is_primitive) => {
                Self::Object(ClassName { dimensions: name.dimensions - 1, ..name })
            }
            _ => Self::SOME_CLASS,
        }
    }

    pub fn slots(self) -> usize {
        if matches!(self, Self::Long | Self::Double) { 2 } else { 1 }
    }

    /// Whether it can be passed as an `Object`.
    pub fn is_reference(self) -> bool {
        matches!(self, Self::Null | Self::Object(_))
    }

    /// Whether a slot of this type can be read as a variable of that one.
    pub fn holds(self, declared: Self) -> bool {
        self == declared || (self.is_reference() && declared.is_reference())
    }

    /// The distance from `iload` to its load. Stores and returns match.
    pub fn opcode_shift(self) -> u8 {
        match self {
            Self::Int => 0,
            Self::Long => 1,
            Self::Float => 2,
            Self::Double => 3,
            _ => 4,
        }
    }
}

/// The types in a method's descriptor.
#[derive(Debug, Clone)]
pub struct Signature<'a> {
    pub parameters: Vec<Type<'a>>,
    /// `None` for void.
    pub returns: Option<Type<'a>>,
}

impl<'a> Signature<'a> {
    pub fn parse(descriptor: &'a [u8], has_receiver: bool) -> Result<Self, ClassFileError> {
        let invalid = || SignatureError(decode(descriptor));
        let mut rest = descriptor.strip_prefix(b"(").ok_or_else(invalid)?;
        let (mut parameters, mut slots) = (Vec::new(), usize::from(has_receiver));
        while !rest.starts_with(b")") {
            let parameter = Type::take(&mut rest).ok_or_else(invalid)?;
            parameters.push(parameter);
            slots += parameter.slots();
            if slots > u8::MAX.into() {
                return Err(ClassFileError::TooManyParameters);
            }
        }
        let returns = if rest == b")V" { None } else { Some(Type::of_field(&rest[1..]).ok_or_else(invalid)?) };
        Ok(Self { parameters, returns })
    }

    pub fn parameter_slots(&self) -> usize {
        self.parameters.iter().map(|parameter| parameter.slots()).sum()
    }
}

/// One item for each slot.
pub fn by_slot<'a>(values: &[Type<'a>]) -> Vec<Type<'a>> {
    let mut slots = Vec::with_capacity(values.len());
    for &value in values {
        slots.push(value);
        if value.slots() == 2 {
            slots.push(Type::Top);
        }
    }
    slots
}

/// One item for each value.
pub fn by_value<'a>(slots: &[Type<'a>]) -> Vec<Type<'a>> {
    let (mut values, mut slot) = (Vec::with_capacity(slots.len()), 0);
    while slot < slots.len() {
        values.push(slots[slot]);
        slot += slots[slot].slots();
    }
    values
}
