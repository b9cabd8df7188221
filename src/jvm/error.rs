//! What can go wrong in a call into the JVM.

use std::fmt;
use std::sync::OnceLock;
use std::thread::{self, ThreadId};

/// The one that got the VMDeath event.
pub(super) static EXITING_THREAD: OnceLock<ThreadId> = OnceLock::new();

pub type JvmResult<T> = Result<T, JvmError>;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum JvmError {
    #[error("{function} failed: {code}")]
    Jvmti { function: &'static str, code: ErrorCode },
    #[error("{function} failed with JNI status {status}")]
    Jni { function: &'static str, status: i32 },
    /// Java code threw. The exception is no longer pending.
    #[error("{class}{}", message.as_ref().map(|message| format!(": {message}")).unwrap_or_default())]
    Thrown { class: String, message: Option<String> },
    #[error("the JVM gave null, or a value of another kind, where {0} was due")]
    Unexpected(&'static str),
    #[error("the values given to {0} do not match its descriptor")]
    Arguments(String),
    #[error("a class of the JDK has no field `{0}`")]
    NoField(String),
    #[error("{0} has been unloaded or released")]
    Gone(&'static str),
    #[error(transparent)]
    Signature(#[from] crate::signature::SignatureError),
    #[error(transparent)]
    OpenJ9(#[from] super::OpenJ9Limit),
}

impl JvmError {
    pub fn code(&self) -> Option<ErrorCode> {
        match self {
            Self::Jvmti { code, .. } => Some(*code),
            _ => None,
        }
    }

    /// JVMTI stops answering a moment before the JVM stops its daemon threads. One that cannot tell whether a rule
    /// fires must not use that moment to run the real method.
    pub fn halt_if_vm_is_dead(&self) {
        let is_doomed = || EXITING_THREAD.get().is_some_and(|exiting| *exiting != thread::current().id());
        while self.code() == Some(ErrorCode::WRONG_PHASE) && is_doomed() {
            thread::park();
        }
    }

    /// The ID of a method from before a retransformation lapses once its last call has ended.
    pub fn is_lapsed_method(&self) -> bool {
        self.code() == Some(ErrorCode::INVALID_METHODID)
    }

    pub fn is_thrown(&self, binary_name: &str) -> bool {
        matches!(self, Self::Thrown { class, .. } if class == binary_name)
    }
}

/// A `jvmtiError`. It stays an integer, because a JVM may return one that is not listed here.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ErrorCode(pub i32);

macro_rules! error_codes {
    ($($name:ident = $number:literal,)*) => {
        impl ErrorCode {
            $(pub const $name: Self = Self($number);)*
            pub(super) const NAMED: &[(&str, Self)] = &[$((stringify!($name), Self::$name)),*];
        }
    };
}

error_codes! {
    INVALID_THREAD = 10,
    THREAD_NOT_SUSPENDED = 13,
    THREAD_SUSPENDED = 14,
    THREAD_NOT_ALIVE = 15,
    INVALID_OBJECT = 20,
    INVALID_CLASS = 21,
    CLASS_NOT_PREPARED = 22,
    INVALID_METHODID = 23,
    NO_MORE_FRAMES = 31,
    OPAQUE_FRAME = 32,
    TYPE_MISMATCH = 34,
    INVALID_SLOT = 35,
    DUPLICATE = 40,
    NOT_FOUND = 41,
    INVALID_CLASS_FORMAT = 60,
    FAILS_VERIFICATION = 62,
    UNSUPPORTED_REDEFINITION_METHOD_ADDED = 63,
    UNSUPPORTED_REDEFINITION_SCHEMA_CHANGED = 64,
    UNSUPPORTED_REDEFINITION_HIERARCHY_CHANGED = 66,
    UNSUPPORTED_REDEFINITION_METHOD_DELETED = 67,
    UNSUPPORTED_REDEFINITION_CLASS_MODIFIERS_CHANGED = 70,
    UNSUPPORTED_REDEFINITION_METHOD_MODIFIERS_CHANGED = 71,
    UNMODIFIABLE_CLASS = 79,
    NOT_AVAILABLE = 98,
    MUST_POSSESS_CAPABILITY = 99,
    ABSENT_INFORMATION = 101,
    OUT_OF_MEMORY = 110,
    WRONG_PHASE = 112,
    INTERNAL = 113,
}

impl fmt::Display for ErrorCode {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match Self::NAMED.iter().find(|(_, code)| code == self) {
            Some((name, _)) => write!(formatter, "JVMTI_ERROR_{name} ({})", self.0),
            None => write!(formatter, "JVMTI error {}", self.0),
        }
    }
}
