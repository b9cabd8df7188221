//! What every native method behind `earlyret.jar` shares.

use std::error::Error;

use crate::engine::as_agent;
use crate::jvm::{Env, ErrorCode, Handle, JvmResult, Object, Value, catch_panic};
use crate::log;

/// A failure that Java gets as an exception of the jar's.
pub(super) enum Thrown {
    /// `earlyret.RuleException`
    Rule(Box<dyn Error>),
    /// `earlyret.JvmtiException`
    Jvmti(ErrorCode, Box<dyn Error>),
}

#[derive(Debug, thiserror::Error)]
#[error("internal error in the agent; its log has the details")]
struct Panicked;

/// Runs the body of a native method of `class` as the agent, and throws what it fails with.
pub(super) fn native<'e, T: Default>(env: Env<'e>, class: Handle<'e>, body: impl FnOnce() -> Result<T, Thrown>) -> T {
    let run = || {
        let outcome = catch_panic(|| {
            env.with_room(0);
            body()
        });
        outcome.unwrap_or_else(|| Err(Thrown::Rule(Panicked.into()))).unwrap_or_else(|thrown| {
            if let Err(error) = thrown.throw(env, class) {
                log::error(format_args!("cannot throw an exception for: {}: {error}", thrown.cause()));
            }
            T::default()
        })
    };
    catch_panic(|| as_agent(run)).unwrap_or_default()
}

impl Thrown {
    fn cause(&self) -> &dyn Error {
        match self {
            Self::Rule(cause) | Self::Jvmti(_, cause) => cause.as_ref(),
        }
    }

    fn throw<'e>(&self, env: Env<'e>, caller: Handle<'e>) -> JvmResult<()> {
        env.throw(&self.exception(env, caller)?)
    }

    /// `caller` is a class of the jar.
    pub fn exception<'e>(&self, env: Env<'e>, caller: Handle<'e>) -> JvmResult<Object<'e>> {
        let loader = caller.class(env)?.loader()?;
        let message = Value::Object(env.string(&self.cause().to_string())?);
        let (name, descriptor, arguments) = match self {
            Self::Rule(_) => ("earlyret.RuleException", "(Ljava/lang/String;)V", vec![message]),
            Self::Jvmti(code, _) => {
                ("earlyret.JvmtiException", "(ILjava/lang/String;)V", vec![Value::int(code.0), message])
            }
        };
        let class = env.load_class(name, loader.as_ref())?;
        class.method("<init>", descriptor, false)?.call(env, &arguments)?.non_null()
    }
}
