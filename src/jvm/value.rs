//! Java values.

use jni_sys::jvalue;

use super::{JvmError, JvmResult, Object};
use crate::signature::{JavaType, Scalar};

#[derive(Clone)]
pub enum Value<'e> {
    Void,
    Scalar(Scalar),
    Null,
    Object(Object<'e>),
}

impl<'e> Value<'e> {
    pub fn int(value: i32) -> Self {
        Self::Scalar(Scalar::Int(value))
    }

    pub fn long(value: i64) -> Self {
        Self::Scalar(Scalar::Long(value))
    }

    pub fn boolean(value: bool) -> Self {
        Self::Scalar(Scalar::Boolean(value))
    }

    /// A view of a reference that may be null.
    pub fn of(object: Option<&'e Object<'e>>) -> Self {
        object.map(Object::view).into()
    }

    pub fn into_object(self) -> Option<Object<'e>> {
        match self {
            Self::Object(object) => Some(object),
            _ => None,
        }
    }

    pub fn non_null(self) -> JvmResult<Object<'e>> {
        self.into_object().ok_or(JvmError::Unexpected("an object"))
    }

    pub fn scalar(&self) -> JvmResult<Scalar> {
        match self {
            Self::Scalar(scalar) => Ok(*scalar),
            _ => Err(JvmError::Unexpected("a primitive")),
        }
    }

    pub fn is_true(&self) -> bool {
        matches!(self, Self::Scalar(Scalar::Boolean(true)))
    }

    /// The value as JNI passes it, if it is of the kind that `expected` is.
    pub(super) fn raw_as(&self, expected: &JavaType) -> Option<jvalue> {
        match self {
            Self::Null if expected.is_reference() => Some(jvalue { l: std::ptr::null_mut() }),
            Self::Object(object) if expected.is_reference() => Some(jvalue { l: object.raw }),
            Self::Scalar(scalar) if expected.primitive() == Some(scalar.primitive()) => Some(match *scalar {
                Scalar::Boolean(z) => jvalue { z },
                Scalar::Byte(b) => jvalue { b },
                Scalar::Short(s) => jvalue { s },
                Scalar::Char(c) => jvalue { c },
                Scalar::Int(i) => jvalue { i },
                Scalar::Long(j) => jvalue { j },
                Scalar::Float(f) => jvalue { f },
                Scalar::Double(d) => jvalue { d },
            }),
            _ => None,
        }
    }
}

impl<'e> From<Option<Object<'e>>> for Value<'e> {
    #[inline]
    fn from(object: Option<Object<'e>>) -> Self {
        object.map_or(Self::Null, Self::Object)
    }
}

/// Calls the one of a family of JNI functions that returns `$type`, and wraps its result.
macro_rules! by_type {
    ($env:expr, $type:expr, $arguments:tt, $object:ident $z:ident $b:ident $s:ident $c:ident $i:ident $j:ident $f:ident $d:ident) => {
        match $type.primitive() {
            None => Value::from(Object::adopt($env, jni!($env, v1_1.$object $arguments))),
            Some(primitive) => Value::Scalar(match primitive {
                Primitive::Boolean => Scalar::Boolean(jni!($env, v1_1.$z $arguments)),
                Primitive::Byte => Scalar::Byte(jni!($env, v1_1.$b $arguments)),
                Primitive::Short => Scalar::Short(jni!($env, v1_1.$s $arguments)),
                Primitive::Char => Scalar::Char(jni!($env, v1_1.$c $arguments)),
                Primitive::Int => Scalar::Int(jni!($env, v1_1.$i $arguments)),
                Primitive::Long => Scalar::Long(jni!($env, v1_1.$j $arguments)),
                Primitive::Float => Scalar::Float(jni!($env, v1_1.$f $arguments)),
                Primitive::Double => Scalar::Double(jni!($env, v1_1.$d $arguments)),
            }),
        }
    };
}
pub(super) use by_type;
