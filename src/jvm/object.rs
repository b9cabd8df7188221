//! Strings, boxes and arrays.

use std::ptr;

use jni_sys::jsize;

use super::{Class, Env, JdkMethod, JvmError, JvmResult, Object, Value, jni};
use crate::signature::{Primitive, Scalar};

static INTERN: JdkMethod = JdkMethod::of_instance("java.lang.String", "intern", "()Ljava/lang/String;");

macro_rules! boxes {
    ($($class:literal $letter:literal $unbox:literal,)*) => {
        /// `valueOf` and `intValue` or its like, in the order of `Primitive::ALL`.
        static BOXES: [(JdkMethod, JdkMethod); 8] = [$((
            JdkMethod::of_class(concat!("java.lang.", $class), "valueOf", concat!("(", $letter, ")Ljava/lang/", $class, ";")),
            JdkMethod::of_instance(concat!("java.lang.", $class), $unbox, concat!("()", $letter)),
        )),*];
    };
}

boxes! {
    "Boolean" "Z" "booleanValue",
    "Byte" "B" "byteValue",
    "Short" "S" "shortValue",
    "Character" "C" "charValue",
    "Integer" "I" "intValue",
    "Long" "J" "longValue",
    "Float" "F" "floatValue",
    "Double" "D" "doubleValue",
}

impl<'e> Env<'e> {
    pub fn string(self, text: &str) -> JvmResult<Object<'e>> {
        self.string_from_utf16(&text.encode_utf16().collect::<Vec<_>>())
    }

    fn string_from_utf16(self, text: &[u16]) -> JvmResult<Object<'e>> {
        // SAFETY: the pointer and length are a slice's, and the result is a new local reference.
        self.created(unsafe { Object::adopt(self, jni!(self, v1_1.NewString(text.as_ptr(), text.len() as jsize))) })
    }

    /// The object that a Java literal with this text would be.
    pub fn interned_string(self, text: &[u16]) -> JvmResult<Object<'e>> {
        INTERN.call_on(&self.string_from_utf16(text)?, &[])?.non_null()
    }

    pub fn boxed(self, scalar: Scalar) -> JvmResult<Object<'e>> {
        BOXES[scalar.primitive() as usize].0.call(self, &[Value::Scalar(scalar)])?.non_null()
    }

    pub fn byte_array(self, bytes: &[u8]) -> JvmResult<Object<'e>> {
        let length = bytes.len() as jsize;
        // SAFETY: the new array has the type and the length of the values.
        unsafe {
            let array = self.created(Object::adopt(self, jni!(self, v1_1.NewByteArray(length))))?;
            jni!(self, v1_1.SetByteArrayRegion(array.raw, 0, length, bytes.as_ptr().cast()));
            self.take_exception().map(|()| array)
        }
    }

    pub fn long_array(self, longs: &[i64]) -> JvmResult<Object<'e>> {
        let length = longs.len() as jsize;
        // SAFETY: the new array has the type and the length of the values.
        unsafe {
            let array = self.created(Object::adopt(self, jni!(self, v1_1.NewLongArray(length))))?;
            jni!(self, v1_1.SetLongArrayRegion(array.raw, 0, length, longs.as_ptr()));
            self.take_exception().map(|()| array)
        }
    }
}

impl<'e> Class<'e> {
    /// An array of this class, which gets initialised.
    pub fn new_array<'v>(
        &self,
        elements: impl ExactSizeIterator<Item = JvmResult<Value<'v>>>,
    ) -> JvmResult<Object<'e>> {
        let (env, length) = (self.env(), elements.len() as jsize);
        // SAFETY: the reference is to a class, and the result is a new local reference.
        let array = unsafe { Object::adopt(env, jni!(env, v1_1.NewObjectArray(length, self.0.raw, ptr::null_mut()))) };
        let array = env.created(array)?;
        for (index, element) in elements.enumerate() {
            let element = element?.into_object();
            // SAFETY: the array is of references; the JVM checks the index and the element's type.
            unsafe {
                jni!(env, v1_1.SetObjectArrayElement(array.raw, index as jsize, Object::raw_or_null(element.as_ref())))
            };
            env.take_exception()?;
        }
        Ok(array)
    }
}

impl<'e> Object<'e> {
    pub fn env(&self) -> Env<'e> {
        self.env
    }

    pub fn class(&self) -> Class<'e> {
        // SAFETY: the reference is live, and the result is a new local reference.
        let class = unsafe { Object::adopt(self.env, jni!(self.env, v1_1.GetObjectClass(self.raw))) };
        Class(class.expect("every object has a class"))
    }

    pub fn into_class(self) -> JvmResult<Class<'e>> {
        static NAME: JdkMethod = JdkMethod::of_instance("java.lang.Class", "getName", "()Ljava/lang/String;");
        if NAME.applies_to(&self)? { Ok(Class(self)) } else { Err(JvmError::Unexpected("a class")) }
    }

    /// The text, if this is a String.
    fn utf16(&self) -> JvmResult<Option<Vec<u16>>> {
        // SAFETY: it has just been found to be a String.
        Ok(INTERN.applies_to(self)?.then(|| unsafe { self.utf16_unchecked() }))
    }

    /// # Safety
    /// This is a String.
    pub(super) unsafe fn utf16_unchecked(&self) -> Vec<u16> {
        // SAFETY: by this function's contract; the region is the whole string, so nothing is thrown.
        unsafe {
            let length = jni!(self.env, v1_1.GetStringLength(self.raw));
            let mut text = vec![0; length as usize];
            jni!(self.env, v1_2.GetStringRegion(self.raw, 0, length, text.as_mut_ptr()));
            text
        }
    }

    pub fn text(&self) -> JvmResult<String> {
        Ok(String::from_utf16_lossy(&self.utf16()?.ok_or(JvmError::Unexpected("a String"))?))
    }

    /// The value inside, if this is that primitive's box.
    fn unboxed_as(&self, primitive: Primitive) -> JvmResult<Option<Scalar>> {
        let unbox = &BOXES[primitive as usize].1;
        if unbox.applies_to(self)? { unbox.call_on(self, &[])?.scalar().map(Some) } else { Ok(None) }
    }

    /// The value inside, if this is a box.
    pub fn unboxed(&self) -> JvmResult<Option<Scalar>> {
        Primitive::ALL.into_iter().find_map(|primitive| self.unboxed_as(primitive).transpose()).transpose()
    }

    /// `None` if this is no array.
    pub fn array_length(&self) -> JvmResult<Option<usize>> {
        let is_array = self.class().name()?.starts_with('[');
        // SAFETY: it has just been found to be an array.
        Ok(is_array.then(|| unsafe { jni!(self.env, v1_1.GetArrayLength(self.raw)) } as usize))
    }

    /// An element of any array; a primitive comes boxed.
    pub fn element(&self, index: usize) -> JvmResult<Value<'e>> {
        static GET: JdkMethod =
            JdkMethod::of_class("java.lang.reflect.Array", "get", "(Ljava/lang/Object;I)Ljava/lang/Object;");
        GET.call(self.env, &[Value::Object(self.view()), Value::int(index as i32)])
    }

    /// The contents of a `byte[]`.
    pub fn bytes(&self) -> JvmResult<Vec<u8>> {
        if self.class().name()? != "[B" {
            return Err(JvmError::Unexpected("a byte array"));
        }
        // SAFETY: it is a byte array, and the buffer has its length.
        unsafe {
            let length = jni!(self.env, v1_1.GetArrayLength(self.raw));
            let mut bytes = vec![0; length as usize];
            jni!(self.env, v1_1.GetByteArrayRegion(self.raw, 0, length, bytes.as_mut_ptr().cast()));
            self.env.take_exception().map(|()| bytes)
        }
    }
}
