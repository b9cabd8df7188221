//! Erased Java types, and which forced return each one takes.

use std::fmt;
use std::ops::RangeInclusive;

pub const OBJECT: &str = "java.lang.Object";
pub const STRING: &str = "java.lang.String";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Primitive {
    Boolean,
    Byte,
    Short,
    Char,
    Int,
    Long,
    Float,
    Double,
}

impl Primitive {
    pub const ALL: [Self; 8] =
        [Self::Boolean, Self::Byte, Self::Short, Self::Char, Self::Int, Self::Long, Self::Float, Self::Double];

    /// Its keyword, descriptor letter and box.
    const fn spellings(self) -> (&'static str, char, &'static str) {
        match self {
            Self::Boolean => ("boolean", 'Z', "java.lang.Boolean"),
            Self::Byte => ("byte", 'B', "java.lang.Byte"),
            Self::Short => ("short", 'S', "java.lang.Short"),
            Self::Char => ("char", 'C', "java.lang.Character"),
            Self::Int => ("int", 'I', "java.lang.Integer"),
            Self::Long => ("long", 'J', "java.lang.Long"),
            Self::Float => ("float", 'F', "java.lang.Float"),
            Self::Double => ("double", 'D', "java.lang.Double"),
        }
    }

    pub const fn keyword(self) -> &'static str {
        self.spellings().0
    }

    pub const fn letter(self) -> char {
        self.spellings().1
    }

    pub const fn box_class(self) -> &'static str {
        self.spellings().2
    }

    pub fn from_keyword(keyword: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|primitive| primitive.keyword() == keyword)
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|primitive| primitive.letter() == letter)
    }

    /// The values of an integral type.
    pub fn range(self) -> Option<RangeInclusive<i64>> {
        match self {
            Self::Byte => Some(i8::MIN.into()..=i8::MAX.into()),
            Self::Short => Some(i16::MIN.into()..=i16::MAX.into()),
            Self::Char => Some(0..=u16::MAX.into()),
            Self::Int => Some(i32::MIN.into()..=i32::MAX.into()),
            Self::Long => Some(i64::MIN..=i64::MAX),
            Self::Boolean | Self::Float | Self::Double => None,
        }
    }

    /// Java's identity and widening primitive conversions (JLS 5.1.2).
    pub fn widens_to(self, wider: Self) -> bool {
        use Primitive::*;
        self == wider
            || match self {
                Byte => matches!(wider, Short | Int | Long | Float | Double),
                Short | Char => matches!(wider, Int | Long | Float | Double),
                Int => matches!(wider, Long | Float | Double),
                Long => matches!(wider, Float | Double),
                Float => wider == Double,
                Boolean | Double => false,
            }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum JavaType {
    Void,
    Primitive(Primitive),
    /// A binary name, such as `java.util.Map$Entry`.
    Class(String),
    Array(Box<JavaType>),
}

/// The six `ForceEarlyReturn` functions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ReturnKind {
    Int,
    Long,
    Float,
    Double,
    Object,
    Void,
}

impl JavaType {
    pub fn class(binary_name: &str) -> Self {
        Self::Class(binary_name.to_owned())
    }

    pub fn array_of(element: Self) -> Self {
        Self::Array(Box::new(element))
    }

    pub fn return_kind(&self) -> ReturnKind {
        match self {
            Self::Void => ReturnKind::Void,
            Self::Primitive(Primitive::Long) => ReturnKind::Long,
            Self::Primitive(Primitive::Float) => ReturnKind::Float,
            Self::Primitive(Primitive::Double) => ReturnKind::Double,
            Self::Primitive(_) => ReturnKind::Int,
            Self::Class(_) | Self::Array(_) => ReturnKind::Object,
        }
    }

    /// The type itself, or what is left of an array type without any of its brackets.
    pub fn innermost(&self) -> &Self {
        if let Self::Array(element) = self { element.innermost() } else { self }
    }

    pub fn is_reference(&self) -> bool {
        matches!(self, Self::Class(_) | Self::Array(_))
    }

    pub fn is_class(&self, binary_name: &str) -> bool {
        matches!(self, Self::Class(name) if name == binary_name)
    }

    pub fn primitive(&self) -> Option<Primitive> {
        match self {
            Self::Primitive(primitive) => Some(*primitive),
            _ => None,
        }
    }

    /// The primitive inside, if this is a box.
    pub fn unboxed(&self) -> Option<Primitive> {
        Primitive::ALL.into_iter().find(|primitive| self.is_class(primitive.box_class()))
    }

    /// How many local variable slots a value takes.
    pub fn slots(&self) -> u16 {
        match self {
            Self::Void => 0,
            Self::Primitive(Primitive::Long | Primitive::Double) => 2,
            _ => 1,
        }
    }

    /// The descriptor's first letter, with `L` for an array too.
    pub fn kind_letter(&self) -> char {
        match self {
            Self::Void => 'V',
            Self::Primitive(primitive) => primitive.letter(),
            Self::Class(_) | Self::Array(_) => 'L',
        }
    }

    /// The other way round, with `Object` for any reference.
    pub fn of_kind_letter(letter: char) -> Self {
        match Primitive::from_letter(letter) {
            Some(primitive) => Self::Primitive(primitive),
            None if letter == 'V' => Self::Void,
            None => Self::class(OBJECT),
        }
    }

    pub fn descriptor(&self) -> String {
        let mut descriptor = String::new();
        self.push_descriptor(&mut descriptor);
        descriptor
    }

    pub(super) fn push_descriptor(&self, text: &mut String) {
        match self {
            Self::Void => text.push('V'),
            Self::Primitive(primitive) => text.push(primitive.letter()),
            Self::Class(name) => {
                text.reserve(name.len() + 2);
                text.push('L');
                text.extend(name.chars().map(|each| if each == '.' { '/' } else { each }));
                text.push(';');
            }
            Self::Array(element) => {
                text.push('[');
                element.push_descriptor(text);
            }
        }
    }

    /// The name that a class file has for it.
    pub fn internal_name(&self) -> String {
        if let Self::Class(name) = self { name.replace('.', "/") } else { self.descriptor() }
    }

    /// The name that `Class.forName` takes.
    pub fn runtime_name(&self) -> String {
        match self {
            Self::Class(name) => name.clone(),
            other => other.descriptor().replace('/', "."),
        }
    }
}

impl fmt::Display for JavaType {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Void => formatter.write_str("void"),
            Self::Primitive(primitive) => formatter.write_str(primitive.keyword()),
            Self::Class(name) => formatter.write_str(name),
            Self::Array(element) => write!(formatter, "{element}[]"),
        }
    }
}
