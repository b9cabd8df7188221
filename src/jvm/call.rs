//! Calling Java, and being called by it.

use std::ffi::c_void;
use std::sync::OnceLock;

use jni_sys::{JNINativeMethod, jint, jvalue};

use super::class::c_string;
use super::value::by_type;
use super::vm::status;
use super::{Class, Env, Global, JvmError, JvmResult, Method, MethodId, Object, Scalar, Value, jni};
use crate::signature::{JavaType, Primitive};

const CONSTRUCTOR: &str = "<init>";

/// A method of a class in the boot loader, looked up at its first call.
pub struct JdkMethod {
    class: &'static str,
    name: &'static str,
    descriptor: &'static str,
    is_static: bool,
    resolved: OnceLock<(Global, Method)>,
}

pub struct NativeMethod {
    pub name: &'static str,
    pub descriptor: &'static str,
    pub function: *mut c_void,
}

fn raw_arguments(method: &Method, arguments: &[Value]) -> JvmResult<Vec<jvalue>> {
    let parameters = &method.descriptor.parameters;
    let raw: Option<Vec<_>> = arguments.iter().zip(parameters).map(|(value, each)| value.raw_as(each)).collect();
    raw.filter(|_| arguments.len() == parameters.len()).ok_or_else(|| JvmError::Arguments(method.name.clone()))
}

impl<'e> Class<'e> {
    /// Initialises the class and finds one of its methods.
    pub fn method(&self, name: &str, descriptor: &str, is_static: bool) -> JvmResult<Method> {
        let (env, name, descriptor) = (self.env(), c_string(name), c_string(descriptor));
        // SAFETY: the reference is to a class, and the strings outlive the call.
        let id = unsafe {
            if is_static {
                jni!(env, v1_1.GetStaticMethodID(self.0.raw, name.as_ptr(), descriptor.as_ptr()))
            } else {
                jni!(env, v1_1.GetMethodID(self.0.raw, name.as_ptr(), descriptor.as_ptr()))
            }
        };
        env.take_exception()?;
        MethodId(id).describe(env)
    }

    /// Calls a static method or a constructor of this class, which is initialised. Each object among the arguments
    /// must be of its parameter's type: JNI does not check.
    pub fn call(&self, method: &Method, arguments: &[Value]) -> JvmResult<Value<'e>> {
        let (env, class, id, returns) = (self.env(), self.0.raw, method.id.0, &method.descriptor.returns);
        let raw = raw_arguments(method, arguments)?;
        if !method.is_static() && method.name != CONSTRUCTOR {
            return Err(JvmError::Arguments(method.name.clone()));
        }
        // SAFETY: the function suits the method's kind and return type, and the arguments match its descriptor.
        let result = unsafe {
            if !method.is_static() {
                Object::adopt(env, jni!(env, v1_1.NewObjectA(class, id, raw.as_ptr()))).into()
            } else if *returns == JavaType::Void {
                jni!(env, v1_1.CallStaticVoidMethodA(class, id, raw.as_ptr()));
                Value::Void
            } else {
                by_type!(env, returns, (class, id, raw.as_ptr()), CallStaticObjectMethodA
                    CallStaticBooleanMethodA CallStaticByteMethodA CallStaticShortMethodA CallStaticCharMethodA
                    CallStaticIntMethodA CallStaticLongMethodA CallStaticFloatMethodA CallStaticDoubleMethodA)
            }
        };
        env.take_exception().map(|()| result)
    }

    /// The `java.lang.reflect.Method` for a method that this class declares. Loads the types that it names.
    fn reflect(&self, method: &Method) -> JvmResult<Object<'e>> {
        let env = self.env();
        // SAFETY: the ID is valid, and the result is a new local reference.
        env.created(unsafe {
            Object::adopt(env, jni!(env, v1_2.ToReflectedMethod(self.0.raw, method.id.0, method.is_static())))
        })
    }

    /// The `throws` clause of a method that this class declares.
    pub fn declared_exceptions(&self, method: &Method) -> JvmResult<Vec<Class<'e>>> {
        static EXCEPTIONS: JdkMethod =
            JdkMethod::of_instance("java.lang.reflect.Method", "getExceptionTypes", "()[Ljava/lang/Class;");
        let array = EXCEPTIONS.call_on(&self.reflect(method)?, &[])?.non_null()?;
        (0..array.array_length()?.unwrap_or(0)).map(|index| array.element(index)?.non_null().map(Class)).collect()
    }

    /// The body of a method's `RuntimeVisibleAnnotations`. Parsing it in Java would load some sixty classes.
    pub fn raw_annotations(&self, method: &Method) -> JvmResult<Vec<u8>> {
        let reflected = self.reflect(method)?;
        let class = reflected.class();
        let Some(field) = class.fields()?.into_iter().find(|field| field.name == "annotations") else {
            return Ok(Vec::new());
        };
        class.read_field(&field, &reflected)?.into_object().map_or(Ok(Vec::new()), |bytes| bytes.bytes())
    }

    /// # Safety
    /// Each function has the signature that JNI derives from its descriptor, for a static method.
    pub unsafe fn register_natives(&self, natives: &[NativeMethod]) -> JvmResult<()> {
        let strings: Vec<_> = natives.iter().map(|each| (c_string(each.name), c_string(each.descriptor))).collect();
        let table: Vec<_> = (strings.iter().zip(natives))
            .map(|((name, descriptor), native)| JNINativeMethod {
                name: name.as_ptr().cast_mut(),
                signature: descriptor.as_ptr().cast_mut(),
                fnPtr: native.function,
            })
            .collect();
        // SAFETY: by this function's contract; the table and its strings outlive the call.
        let registered =
            unsafe { jni!(self.env(), v1_1.RegisterNatives(self.0.raw, table.as_ptr(), table.len() as jint)) };
        self.env().take_exception()?;
        status("RegisterNatives", registered)
    }
}

impl JdkMethod {
    pub const fn of_class(class: &'static str, name: &'static str, descriptor: &'static str) -> Self {
        Self { class, name, descriptor, is_static: true, resolved: OnceLock::new() }
    }

    pub const fn of_instance(class: &'static str, name: &'static str, descriptor: &'static str) -> Self {
        Self { class, name, descriptor, is_static: false, resolved: OnceLock::new() }
    }

    pub const fn constructor(class: &'static str, descriptor: &'static str) -> Self {
        Self::of_instance(class, CONSTRUCTOR, descriptor)
    }

    /// Not `get_or_init`: looking up runs Java, which may come back here or wait for a thread that does.
    fn resolve<'a>(&'static self, env: Env<'a>) -> JvmResult<(Class<'a>, &'static Method)> {
        let (class, method) = match self.resolved.get() {
            Some(resolved) => resolved,
            None => {
                // FindClass would ask the loader of whichever method is running.
                let class = if self.class == "java.lang.Class" {
                    env.string("")?.class().object().class()
                } else {
                    env.for_name(self.class, true, None)?
                };
                let resolved = (class.0.to_global()?, class.method(self.name, self.descriptor, self.is_static)?);
                self.resolved.get_or_init(|| resolved)
            }
        };
        Ok((Class(class.object(env)), method))
    }

    /// Calls a static method or a constructor.
    pub fn call<'e>(&'static self, env: Env<'e>, arguments: &[Value]) -> JvmResult<Value<'e>> {
        let (class, method) = self.resolve(env)?;
        class.call(method, arguments)
    }

    pub(super) fn exists(&'static self, env: Env) -> JvmResult<bool> {
        match self.resolve(env) {
            Err(error) if error.is_thrown("java.lang.NoSuchMethodError") => Ok(false),
            resolved => resolved.map(|_| true),
        }
    }

    /// Whether `object` has this method.
    pub fn applies_to(&'static self, object: &Object) -> JvmResult<bool> {
        Ok(self.resolve(object.env)?.0.is_instance(object))
    }

    pub fn call_on<'e>(&'static self, receiver: &Object<'e>, arguments: &[Value]) -> JvmResult<Value<'e>> {
        let env = receiver.env;
        let (class, method) = self.resolve(env)?;
        let (id, returns, raw) = (method.id.0, &method.descriptor.returns, raw_arguments(method, arguments)?);
        if self.is_static || !class.is_instance(receiver) {
            return Err(JvmError::Arguments(method.name.clone()));
        }
        // SAFETY: the receiver has the method, the function suits its return type, and the arguments match.
        let result = unsafe {
            if *returns == JavaType::Void {
                jni!(env, v1_1.CallVoidMethodA(receiver.raw, id, raw.as_ptr()));
                Value::Void
            } else {
                by_type!(env, returns, (receiver.raw, id, raw.as_ptr()), CallObjectMethodA
                    CallBooleanMethodA CallByteMethodA CallShortMethodA CallCharMethodA
                    CallIntMethodA CallLongMethodA CallFloatMethodA CallDoubleMethodA)
            }
        };
        env.take_exception().map(|()| result)
    }
}

impl<'e> Env<'e> {
    /// Clears a pending exception and makes it an error.
    #[inline]
    pub(super) fn take_exception(self) -> JvmResult<()> {
        // SAFETY: JNI allows this call while an exception is pending.
        if unsafe { jni!(self, v1_2.ExceptionCheck()) } { Err(self.describe_exception()) } else { Ok(()) }
    }

    /// Runs no Java code, so it works when the stack or the heap is used up.
    #[cold]
    fn describe_exception(self) -> JvmError {
        // SAFETY: JNI allows these calls while an exception is pending; the first gives a new local reference.
        let thrown = unsafe {
            let thrown = jni!(self, v1_1.ExceptionOccurred());
            jni!(self, v1_1.ExceptionClear());
            Object::adopt(self, thrown)
        };
        let Some(thrown) = thrown else { return JvmError::Unexpected("an exception") };
        let message = || {
            let throwable =
                thrown.class().lineage().find(|class| class.name().is_ok_and(|name| name == "java.lang.Throwable"))?;
            let field = throwable.fields().ok()?.into_iter().find(|field| field.name == "detailMessage")?;
            let message = throwable.read_field(&field, &thrown).ok()?.into_object()?;
            // SAFETY: the field is a String.
            Some(String::from_utf16_lossy(&unsafe { message.utf16_unchecked() }))
        };
        JvmError::Thrown { class: thrown.class().name().unwrap_or_default(), message: message() }
    }

    /// The result of a JNI function that gives null when it throws.
    pub(super) fn created(self, object: Option<Object<'e>>) -> JvmResult<Object<'e>> {
        self.take_exception()?;
        object.ok_or(JvmError::Unexpected("a new object"))
    }

    /// Leaves `throwable` pending, so this must be the last call before returning to the JVM.
    pub fn throw(self, throwable: &Object) -> JvmResult<()> {
        static MESSAGE: JdkMethod = JdkMethod::of_instance("java.lang.Throwable", "getMessage", "()Ljava/lang/String;");
        if !MESSAGE.applies_to(throwable)? {
            return Err(JvmError::Unexpected("a Throwable"));
        }
        // SAFETY: the object is a Throwable.
        status("Throw", unsafe { jni!(self, v1_1.Throw(throwable.raw)) })
    }
}
