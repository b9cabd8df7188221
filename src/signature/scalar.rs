//! A value of a primitive type.

use super::Primitive;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Scalar {
    Boolean(bool),
    Byte(i8),
    Short(i16),
    Char(u16),
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
}

impl Scalar {
    pub fn primitive(self) -> Primitive {
        match self {
            Self::Boolean(_) => Primitive::Boolean,
            Self::Byte(_) => Primitive::Byte,
            Self::Short(_) => Primitive::Short,
            Self::Char(_) => Primitive::Char,
            Self::Int(_) => Primitive::Int,
            Self::Long(_) => Primitive::Long,
            Self::Float(_) => Primitive::Float,
            Self::Double(_) => Primitive::Double,
        }
    }

    /// An integral value or a boolean as a `long`; a float's or a double's raw bits.
    #[inline]
    pub fn bits(self) -> i64 {
        match self {
            Self::Boolean(value) => value.into(),
            Self::Byte(value) => value.into(),
            Self::Short(value) => value.into(),
            Self::Char(value) => value.into(),
            Self::Int(value) => value.into(),
            Self::Long(value) => value,
            Self::Float(value) => value.to_bits().into(),
            Self::Double(value) => value.to_bits() as i64,
        }
    }

    #[inline]
    pub fn from_bits(primitive: Primitive, bits: i64) -> Self {
        match primitive {
            Primitive::Boolean => Self::Boolean(bits != 0),
            Primitive::Byte => Self::Byte(bits as i8),
            Primitive::Short => Self::Short(bits as i16),
            Primitive::Char => Self::Char(bits as u16),
            Primitive::Int => Self::Int(bits as i32),
            Primitive::Long => Self::Long(bits),
            Primitive::Float => Self::Float(f32::from_bits(bits as u32)),
            Primitive::Double => Self::Double(f64::from_bits(bits as u64)),
        }
    }

    /// Java's widening conversion, to a type that this one widens to.
    #[inline]
    pub fn widen(self, wider: Primitive) -> Self {
        match (self, wider) {
            (Self::Float(value), Primitive::Double) => Self::Double(value.into()),
            (Self::Float(_) | Self::Double(_), _) => self,
            (_, Primitive::Float) => Self::Float(self.bits() as f32),
            (_, Primitive::Double) => Self::Double(self.bits() as f64),
            _ => Self::from_bits(wider, self.bits()),
        }
    }
}
