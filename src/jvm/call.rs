//! Calling Java, and being called by it.

use std::ffi::c_void;
use std::sync::OnceLock;

use jni_sys::{JNINativeMethod, jint, jobject, jvalue};

use super::class::c_string;
use super::value::by_type;
use super::vm::status;
use super::{Class, Env, Global, Handle, JvmError, JvmResult, Method, MethodId, Object, Value, jni};
use crate::signature::{JavaType, OBJECT, Primitive, Scalar};
use crate::sync::get_or_try_init;

const CONSTRUCTOR: &str = "<init>";
/// Of any method that the agent calls for itself.
const MAX_ARGUMENTS: usize = 10;

/// A method, with its class kept loaded. JNI checks no argument, so this does.
pub struct Callable {
    class: Global,
    method: Method,
}

/// A method of a class in the boot loader, looked up at its first call.
pub struct JdkMethod {
    class: &'static str,
    name: &'static str,
    descriptor: &'static str,
    is_static: bool,
    resolved: OnceLock<Callable>,
}

pub struct NativeMethod {
    name: String,
    descriptor: String,
    function: *mut c_void,
}

impl NativeMethod {
    /// # Safety
    /// The function has the signature that JNI derives from the descriptor, for a static method.
    pub unsafe fn new(name: impl Into<String>, descriptor: impl Into<String>, function: *mut c_void) -> Self {
        Self { name: name.into(), descriptor: descriptor.into(), function }
    }
}

impl Callable {
    /// Calls a static method or a constructor.
    pub fn call<'e>(&self, env: Env<'e>, arguments: &[Value]) -> JvmResult<Value<'e>> {
        let result = self.invoke(env, None, arguments)?;
        env.take_exception().map(|()| result)
    }

    pub fn call_on<'e>(&self, receiver: &Object<'e>, arguments: &[Value]) -> JvmResult<Value<'e>> {
        let result = self.invoke(receiver.env, Some(receiver), arguments)?;
        receiver.env.take_exception().map(|()| result)
    }

    /// `None` if the method throws. That exception is left pending, so nothing else may be called then.
    pub fn call_or_throw<'e>(
        &self,
        env: Env<'e>,
        receiver: Option<&Object>,
        arguments: &[Value],
    ) -> JvmResult<Option<Value<'e>>> {
        let result = self.invoke(env, receiver, arguments)?;
        Ok((!env.is_throwing()).then_some(result))
    }

    fn invoke<'e>(&self, env: Env<'e>, receiver: Option<&Object>, arguments: &[Value]) -> JvmResult<Value<'e>> {
        let (method, raw) = (&self.method, self.checked(env, arguments)?);
        let (returns, has_receiver) = (&method.descriptor.returns, !method.is_static() && method.name != CONSTRUCTOR);
        if receiver.map_or(has_receiver, |receiver| !has_receiver || !self.applies_to(receiver)) {
            return Err(self.misused());
        }
        // SAFETY: the class or receiver has the method, the function suits its return type, and the arguments match.
        Ok(unsafe {
            match receiver {
                None => {
                    call_in(env, self.class.object(env).raw, method.id, method.is_static().then_some(returns), &raw)
                }
                Some(receiver) => call_on(env, receiver.raw, method.id, returns, &raw),
            }
        })
    }

    fn applies_to(&self, object: &Object) -> bool {
        Class(self.class.object(object.env)).is_instance(object)
    }

    fn misused(&self) -> JvmError {
        JvmError::Arguments(self.method.name.clone())
    }

    fn checked(&self, env: Env, arguments: &[Value]) -> JvmResult<[jvalue; MAX_ARGUMENTS]> {
        let parameters = &self.method.descriptor.parameters;
        if arguments.len() != parameters.len() || arguments.len() > MAX_ARGUMENTS {
            return Err(self.misused());
        }
        let mut raw = [jvalue { j: 0 }; MAX_ARGUMENTS];
        for ((argument, parameter), raw) in arguments.iter().zip(parameters).zip(&mut raw) {
            if let Value::Object(object) = argument
                && !parameter.is_class(OBJECT)
                && !is_of_type(object, parameter, &Class(self.class.object(env)))?
            {
                return Err(self.misused());
            }
            *raw = argument.raw_as(parameter).ok_or_else(|| self.misused())?;
        }
        Ok(raw)
    }
}

/// Whether the object is surely of the type that `seen_from` means by that name. It asks no class loader.
fn is_of_type(object: &Object, wanted: &JavaType, seen_from: &Class) -> JvmResult<bool> {
    let class = object.class();
    let is_wanted = |candidate: &Class| candidate.java_type().is_ok_and(|found| found == *wanted);
    let interface = || class.supertypes().ok()?.into_iter().find(is_wanted);
    let Some(found) = class.lineage().find(is_wanted).or_else(interface) else { return Ok(false) };
    // Only the JDK may define a class under `java.`, so that name means one class to all loaders.
    Ok(matches!(wanted, JavaType::Class(name) if name.starts_with("java.")) || found.has_loader_of(seen_from)?)
}

/// Calls a static method, or without a return type a constructor. An exception is left pending.
///
/// # Safety
/// The method is of that class and has that return type, and the arguments match its descriptor.
unsafe fn call_in<'e>(
    env: Env<'e>,
    class: jobject,
    method: MethodId,
    returns: Option<&JavaType>,
    raw: &[jvalue],
) -> Value<'e> {
    let id = method.0;
    // SAFETY: by this function's contract.
    unsafe {
        match returns {
            None => Object::adopt(env, jni!(env, v1_1.NewObjectA(class, id, raw.as_ptr()))).into(),
            Some(JavaType::Void) => {
                jni!(env, v1_1.CallStaticVoidMethodA(class, id, raw.as_ptr()));
                Value::Void
            }
            Some(returns) => by_type!(env, returns, (class, id, raw.as_ptr()), CallStaticObjectMethodA
                CallStaticBooleanMethodA CallStaticByteMethodA CallStaticShortMethodA CallStaticCharMethodA
                CallStaticIntMethodA CallStaticLongMethodA CallStaticFloatMethodA CallStaticDoubleMethodA),
        }
    }
}

/// Calls an instance method. An exception is left pending.
///
/// # Safety
/// The receiver has the method, which has that return type, and the arguments match its descriptor.
unsafe fn call_on<'e>(
    env: Env<'e>,
    receiver: jobject,
    method: MethodId,
    returns: &JavaType,
    raw: &[jvalue],
) -> Value<'e> {
    // SAFETY: by this function's contract.
    unsafe {
        if *returns == JavaType::Void {
            jni!(env, v1_1.CallVoidMethodA(receiver, method.0, raw.as_ptr()));
            return Value::Void;
        }
        by_type!(env, returns, (receiver, method.0, raw.as_ptr()), CallObjectMethodA
            CallBooleanMethodA CallByteMethodA CallShortMethodA CallCharMethodA
            CallIntMethodA CallLongMethodA CallFloatMethodA CallDoubleMethodA)
    }
}

/// As [`call_on`], but passes over any override.
///
/// # Safety
/// As there, and the method is of `class`.
unsafe fn call_exactly<'e>(
    env: Env<'e>,
    [receiver, class]: [jobject; 2],
    method: MethodId,
    returns: &JavaType,
    raw: &[jvalue],
) -> Value<'e> {
    // SAFETY: by this function's contract.
    unsafe {
        if *returns == JavaType::Void {
            jni!(env, v1_1.CallNonvirtualVoidMethodA(receiver, class, method.0, raw.as_ptr()));
            return Value::Void;
        }
        by_type!(env, returns, (receiver, class, method.0, raw.as_ptr()), CallNonvirtualObjectMethodA
            CallNonvirtualBooleanMethodA CallNonvirtualByteMethodA CallNonvirtualShortMethodA CallNonvirtualCharMethodA
            CallNonvirtualIntMethodA CallNonvirtualLongMethodA CallNonvirtualFloatMethodA CallNonvirtualDoubleMethodA)
    }
}

/// Calls a method or a constructor for compiled code, and leaves what it throws pending. Each argument is in one
/// of the two arrays, and zero in the other. A primitive result takes the place of the first of the `primitives`.
///
/// # Safety
/// `method` is the key of a method of `class`, which returns that type, or without one is a constructor.
/// `receiver` is an instance of `class` for an instance method, and otherwise null. `primitives` is a `long[]` and
/// `references` an `Object[]` of the same length, at least 1, and they match the method's descriptor.
pub unsafe fn call_packed<'e>(
    env: Env<'e>,
    [class, receiver, primitives, references]: [Handle<'e>; 4],
    method: i64,
    returns: Option<&JavaType>,
    is_exact: bool,
) -> Handle<'e> {
    // There a narrower value, or null, is the low end of a long.
    const { assert!(cfg!(target_endian = "little")) };
    // SAFETY: by this function's contract; the elements are new local references, which outlive the call.
    unsafe {
        let length = jni!(env, v1_1.GetArrayLength(primitives.0));
        let mut bits = vec![0; length as usize];
        jni!(env, v1_1.GetLongArrayRegion(primitives.0, 0, length, bits.as_mut_ptr()));
        let env = env.with_room(bits.len());
        let element = |index| Object::adopt(env, jni!(env, v1_1.GetObjectArrayElement(references.0, index)));
        let objects: Vec<_> = (0..length).map(element).collect();
        let argument =
            |(object, j): (&Option<Object>, i64)| object.as_ref().map_or(jvalue { j }, |it| jvalue { l: it.raw });
        let raw: Vec<_> = objects.iter().zip(bits).map(argument).collect();

        let result = match returns.filter(|_| !receiver.0.is_null()) {
            Some(returns) if is_exact => call_exactly(env, [receiver.0, class.0], MethodId(method as _), returns, &raw),
            Some(returns) => call_on(env, receiver.0, MethodId(method as _), returns, &raw),
            None => call_in(env, class.0, MethodId(method as _), returns, &raw),
        };
        match result {
            _ if env.is_throwing() => Handle::NULL,
            Value::Object(object) => object.into_result(env),
            Value::Scalar(scalar) => {
                jni!(env, v1_1.SetLongArrayRegion(primitives.0, 0, 1, &scalar.bits()));
                Handle::NULL
            }
            Value::Null | Value::Void => Handle::NULL,
        }
    }
}

impl<'e> Class<'e> {
    /// Initialises the class and finds one of its methods.
    pub fn method(&self, name: &str, descriptor: &str, is_static: bool) -> JvmResult<Callable> {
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
        Ok(Callable { method: MethodId(id).describe(env)?, class: self.0.to_global()? })
    }

    /// Initialises the class and makes an instance without a constructor.
    pub fn allocate(&self) -> JvmResult<Object<'e>> {
        let env = self.env();
        // SAFETY: the reference is to a class, and the result is a new local reference.
        env.created(unsafe { Object::adopt(env, jni!(env, v1_1.AllocObject(self.0.raw))) })
    }

    /// The `java.lang.reflect.Method` for a method that this class declares. Loads the types that it names.
    pub(super) fn reflect(&self, method: &Method) -> JvmResult<Object<'e>> {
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
        let bytes = reflected.class().read_named("annotations", &reflected)?.into_object();
        bytes.map_or(Ok(Vec::new()), |bytes| bytes.bytes())
    }

    pub fn register_natives(&self, natives: &[NativeMethod]) -> JvmResult<()> {
        let strings: Vec<_> = natives.iter().map(|each| (c_string(&each.name), c_string(&each.descriptor))).collect();
        let table: Vec<_> = (strings.iter().zip(natives))
            .map(|((name, descriptor), native)| JNINativeMethod {
                name: name.as_ptr().cast_mut(),
                signature: descriptor.as_ptr().cast_mut(),
                fnPtr: native.function,
            })
            .collect();
        // SAFETY: each function suits its descriptor, as `NativeMethod::new` requires; the table outlives the call.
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

    fn resolve(&'static self, env: Env) -> JvmResult<&'static Callable> {
        get_or_try_init(&self.resolved, || {
            // FindClass would ask the loader of whichever method is running.
            let class = if self.class == "java.lang.Class" {
                env.string("")?.class().object().class()
            } else {
                env.for_name(self.class, true, None)?
            };
            class.method(self.name, self.descriptor, self.is_static)
        })
    }

    /// Calls a static method or a constructor.
    pub fn call<'e>(&'static self, env: Env<'e>, arguments: &[Value]) -> JvmResult<Value<'e>> {
        self.resolve(env)?.call(env, arguments)
    }

    pub(super) fn exists(&'static self, env: Env) -> JvmResult<bool> {
        match self.resolve(env) {
            Err(error) if error.is_thrown("java.lang.NoSuchMethodError") => Ok(false),
            resolved => resolved.map(|_| true),
        }
    }

    /// Whether `object` has this method.
    pub fn applies_to(&'static self, object: &Object) -> JvmResult<bool> {
        Ok(self.resolve(object.env)?.applies_to(object))
    }

    pub fn call_on<'e>(&'static self, receiver: &Object<'e>, arguments: &[Value]) -> JvmResult<Value<'e>> {
        self.resolve(receiver.env)?.call_on(receiver, arguments)
    }

    /// Calls a method that has no parameters, and passes over any override.
    pub fn call_exactly_on<'e>(&'static self, receiver: &Object<'e>) -> JvmResult<Value<'e>> {
        let (env, callable) = (receiver.env, self.resolve(receiver.env)?);
        let (Callable { class, method }, raw) = (callable, callable.checked(env, &[])?);
        if method.is_static() || !callable.applies_to(receiver) {
            return Err(callable.misused());
        }
        // SAFETY: the receiver is of the method's class, and the arguments match.
        let result =
            unsafe { call_exactly(env, [receiver.raw, class.raw()], method.id, &method.descriptor.returns, &raw) };
        env.take_exception().map(|()| result)
    }
}

impl<'e> Env<'e> {
    /// Clears a pending exception and makes it an error.
    #[inline]
    pub(super) fn take_exception(self) -> JvmResult<()> {
        if self.is_throwing() { Err(self.describe_exception()) } else { Ok(()) }
    }

    #[inline]
    fn is_throwing(self) -> bool {
        // SAFETY: JNI allows this call while an exception is pending.
        unsafe { jni!(self, v1_2.ExceptionCheck()) }
    }

    #[cold]
    fn describe_exception(self) -> JvmError {
        // SAFETY: JNI allows these calls while an exception is pending; the first gives a new local reference.
        let thrown = unsafe {
            let thrown = jni!(self, v1_1.ExceptionOccurred());
            jni!(self, v1_1.ExceptionClear());
            Object::adopt(self, thrown)
        };
        thrown.map_or(JvmError::Unexpected("an exception"), |thrown| thrown.as_error())
    }

    /// The result of a JNI function that gives null when it throws.
    pub(super) fn created(self, object: Option<Object<'e>>) -> JvmResult<Object<'e>> {
        self.take_exception()?;
        object.ok_or(JvmError::Unexpected("a new object"))
    }

    /// Leaves an `Error` pending, so this must be the last call before returning to the JVM.
    pub fn throw_error(self, message: &str) {
        let message = c_string(message);
        // SAFETY: the strings outlive the calls. If the class cannot be found, that leaves an exception too.
        unsafe {
            if let Some(class) = Object::adopt(self, jni!(self, v1_1.FindClass(c"java/lang/Error".as_ptr()))) {
                jni!(self, v1_1.ThrowNew(class.raw, message.as_ptr()));
            }
        }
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

impl Object<'_> {
    /// Describes a Throwable. It runs no Java code, so it works when the stack or the heap is used up.
    pub fn as_error(&self) -> JvmError {
        let message = || {
            let is_throwable = |class: &Class| class.name().is_ok_and(|name| name == "java.lang.Throwable");
            let throwable = self.class().lineage().find(is_throwable)?;
            let message = throwable.read_named("detailMessage", self).ok()?.into_object()?;
            // SAFETY: the field is a String.
            Some(String::from_utf16_lossy(&unsafe { message.utf16_unchecked() }))
        };
        JvmError::Thrown { class: self.class().name().unwrap_or_default(), message: message() }
    }
}
