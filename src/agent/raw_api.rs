//! The native methods behind `earlyret.ForceEarlyReturn`: JVMTI's own functions, with a stricter type check.

use super::AGENT;
use super::natives::{Thrown, native};
use crate::check::fit_integer;
use crate::jvm::{
    Capability, Class, Env, ErrorCode, Handle, JvmError, Modifiers, OpenJ9Limit, Thread, ThreadState, Value,
};
use crate::signature::{JavaType, Primitive, Scalar};

#[derive(Debug, thiserror::Error)]
enum Refused {
    #[error("the thread is null")]
    NoThread,
    #[error("the thread is not alive")]
    NotAlive,
    #[error("the thread is not suspended; call ForceEarlyReturn.suspend first")]
    NotSuspended,
    #[error("the thread is running no Java method")]
    NoFrame,
    #[error("{0} cannot be forced: it is native, a constructor, an initialiser, or where a virtual thread unmounts")]
    Opaque(String),
    #[error("{method} returns {returns}, which {given} does not fit")]
    Mismatch { method: String, returns: JavaType, given: String },
    #[error("the JVM grants ForceEarlyReturn only at start-up; start it with -agentpath:LIBRARY")]
    NotLoadedAtStart,
    #[error("a debugger or another agent holds the capability to suspend threads, which the JVM grants to only one")]
    SuspensionTaken,
    #[error(transparent)]
    OpenJ9(OpenJ9Limit),
    #[error(transparent)]
    Jvm(#[from] JvmError),
}

impl Refused {
    fn code(&self) -> ErrorCode {
        match self {
            Self::NoThread => ErrorCode::INVALID_THREAD,
            Self::NotAlive => ErrorCode::THREAD_NOT_ALIVE,
            Self::NotSuspended => ErrorCode::THREAD_NOT_SUSPENDED,
            Self::NoFrame => ErrorCode::NO_MORE_FRAMES,
            Self::Opaque(_) => ErrorCode::OPAQUE_FRAME,
            Self::Mismatch { .. } => ErrorCode::TYPE_MISMATCH,
            Self::NotLoadedAtStart | Self::OpenJ9(_) => ErrorCode::MUST_POSSESS_CAPABILITY,
            Self::SuspensionTaken => ErrorCode::NOT_AVAILABLE,
            Self::Jvm(error) => error.code().unwrap_or(ErrorCode::INTERNAL),
        }
    }
}

fn on_thread<'e>(
    env: Env<'e>,
    class: Handle<'e>,
    thread: Handle<'e>,
    act: impl FnOnce(Thread<'e>) -> Result<(), Refused>,
) {
    let thread = thread.object(env).map(Thread::new).ok_or(Refused::NoThread);
    native(env, class, || thread.and_then(act).map_err(|refused| Thrown::Jvmti(refused.code(), refused.into())));
}

/// Only one agent can hold this capability, so it is left free for a debugger until it is needed.
fn claim_suspension(env: Env) -> Result<(), Refused> {
    match env.vm().add_capabilities(&[Capability::Suspend]) {
        Err(error) if error.code() == Some(ErrorCode::NOT_AVAILABLE) => Err(Refused::SuspensionTaken),
        added => Ok(added?),
    }
}

fn claim_forced_return(env: Env) -> Result<(), Refused> {
    env.vm().add_capabilities(&[Capability::ForceEarlyReturn]).or_else(|_| {
        env.vm().kind().rule_out(OpenJ9Limit::ForcedReturn).map_err(Refused::OpenJ9)?;
        Err(Refused::NotLoadedAtStart)
    })
}

fn force(thread: &Thread, value: Value) -> Result<(), Refused> {
    let env = thread.env();
    claim_forced_return(env)?;
    let state = thread.state()?;
    if !state.has(ThreadState::ALIVE) {
        return Err(Refused::NotAlive);
    }
    if !state.has(ThreadState::SUSPENDED) && !thread.object()?.is(&env.current_thread().object()?) {
        return Err(Refused::NotSuspended);
    }
    let top = thread.frames(1)?.first().ok_or(Refused::NoFrame)?.method;
    let (owner, method) = (top.declaring_class(env)?, top.describe(env)?);
    let name = format!("{}.{}", owner.name()?, method.name);
    let is_unmounted =
        ["java.lang.VirtualThread.", "jdk.internal.vm.Continuation."].iter().any(|class| name.starts_with(class));
    if is_unmounted || method.modifiers.has(Modifiers::NATIVE) || method.name.starts_with('<') {
        return Err(Refused::Opaque(name));
    }
    let returns = method.descriptor.returns;
    if !fits(&value, &returns, &owner)? {
        return Err(Refused::Mismatch { method: name, returns, given: describe(&value)? });
    }
    if let Some(runtime) = AGENT.get().and_then(|agent| agent.engine.runtime()) {
        runtime.note_forced_return(thread)?;
    }
    Ok(thread.force_return(&value)?)
}

fn fits(value: &Value, returns: &JavaType, owner: &Class) -> Result<bool, JvmError> {
    Ok(match (value, returns.primitive()) {
        (Value::Void, _) => *returns == JavaType::Void,
        (&Value::Scalar(Scalar::Int(bit)), Some(Primitive::Boolean)) => bit == 0 || bit == 1,
        (&Value::Scalar(Scalar::Int(int)), Some(narrow)) => {
            narrow != Primitive::Long && fit_integer(int.into(), narrow).is_some()
        }
        (Value::Scalar(scalar), primitive) => primitive == Some(scalar.primitive()),
        (Value::Null, _) => returns.is_reference(),
        (Value::Object(object), _) => {
            returns.is_reference()
                && owner.env().load_class(&returns.runtime_name(), owner.loader()?.as_ref())?.is_instance(object)
        }
    })
}

fn describe(value: &Value) -> Result<String, JvmError> {
    Ok(match value {
        Value::Void => "void".to_owned(),
        Value::Null => "null".to_owned(),
        Value::Scalar(Scalar::Int(int)) => format!("the int {int}"),
        Value::Scalar(scalar) => format!("a {}", scalar.primitive().keyword()),
        Value::Object(object) => format!("this {}", object.class().java_type()?),
    })
}

#[unsafe(no_mangle)]
extern "system" fn Java_earlyret_Native_suspend<'e>(env: Env<'e>, class: Handle<'e>, thread: Handle<'e>) {
    on_thread(env, class, thread, |thread| claim_suspension(env).and_then(|()| Ok(thread.suspend()?)));
}

#[unsafe(no_mangle)]
extern "system" fn Java_earlyret_Native_resume<'e>(env: Env<'e>, class: Handle<'e>, thread: Handle<'e>) {
    on_thread(env, class, thread, |thread| claim_suspension(env).and_then(|()| Ok(thread.resume()?)));
}

#[unsafe(no_mangle)]
extern "system" fn Java_earlyret_Native_returnInt<'e>(env: Env<'e>, class: Handle<'e>, thread: Handle<'e>, value: i32) {
    on_thread(env, class, thread, |thread| force(&thread, Value::int(value)));
}

#[unsafe(no_mangle)]
extern "system" fn Java_earlyret_Native_returnLong<'e>(
    env: Env<'e>,
    class: Handle<'e>,
    thread: Handle<'e>,
    value: i64,
) {
    on_thread(env, class, thread, |thread| force(&thread, Value::long(value)));
}

#[unsafe(no_mangle)]
extern "system" fn Java_earlyret_Native_returnFloat<'e>(
    env: Env<'e>,
    class: Handle<'e>,
    thread: Handle<'e>,
    value: f32,
) {
    on_thread(env, class, thread, |thread| force(&thread, Value::Scalar(Scalar::Float(value))));
}

#[unsafe(no_mangle)]
extern "system" fn Java_earlyret_Native_returnDouble<'e>(
    env: Env<'e>,
    class: Handle<'e>,
    thread: Handle<'e>,
    value: f64,
) {
    on_thread(env, class, thread, |thread| force(&thread, Value::Scalar(Scalar::Double(value))));
}

#[unsafe(no_mangle)]
extern "system" fn Java_earlyret_Native_returnObject<'e>(
    env: Env<'e>,
    class: Handle<'e>,
    thread: Handle<'e>,
    value: Handle<'e>,
) {
    on_thread(env, class, thread, |thread| force(&thread, value.object(env).into()));
}

#[unsafe(no_mangle)]
extern "system" fn Java_earlyret_Native_returnVoid<'e>(env: Env<'e>, class: Handle<'e>, thread: Handle<'e>) {
    on_thread(env, class, thread, |thread| force(&thread, Value::Void));
}
