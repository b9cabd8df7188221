//! The rule's value, built before the call is unwound so that a failure changes nothing.

use std::cell::Cell;

use crate::jvm::{Env, Global, JvmError, JvmResult, Method, Scalar, Thread, Value};
use crate::plan::{Call, Recipe};

/// A value that one thread can hand to another.
pub enum Held {
    Void,
    Null,
    Scalar(Scalar),
    Object(Global),
}

impl Held {
    fn new(value: Value) -> JvmResult<Self> {
        Ok(match value {
            Value::Void => Self::Void,
            Value::Null => Self::Null,
            Value::Scalar(scalar) => Self::Scalar(scalar),
            Value::Object(object) => Self::Object(object.to_global()?),
        })
    }

    pub fn value<'a>(&'a self, env: Env<'a>) -> Value<'a> {
        match self {
            Self::Void => Value::Void,
            Self::Null => Value::Null,
            Self::Scalar(scalar) => Value::Scalar(*scalar),
            Self::Object(object) => Value::Object(object.object(env)),
        }
    }

    /// `None` if the value needs `this` or an argument, which only the stuck thread can read.
    pub fn from_outside(env: Env, recipe: &Recipe) -> JvmResult<Option<Self>> {
        let outside = Outside { env, was_asked: Cell::new(false) };
        match recipe.build(&outside) {
            Err(_) if outside.was_asked.get() => Ok(None),
            built => Self::new(built?).map(Some),
        }
    }

    /// The call of `method` is `depth` frames below the top of the current thread.
    pub fn from_frame(thread: &Thread, depth: usize, method: &Method, recipe: &Recipe) -> JvmResult<Self> {
        Self::new(recipe.build(&Frame { thread, depth, method })?)
    }
}

struct Outside<'e> {
    env: Env<'e>,
    was_asked: Cell<bool>,
}

impl<'e> Call<'e> for Outside<'e> {
    fn env(&self) -> Env<'e> {
        self.env
    }

    fn receiver(&self) -> JvmResult<Value<'e>> {
        self.was_asked.set(true);
        Err(JvmError::Unexpected("a frame"))
    }

    fn argument(&self, _: usize) -> JvmResult<Value<'e>> {
        self.receiver()
    }
}

struct Frame<'a, 'e> {
    thread: &'a Thread<'e>,
    depth: usize,
    method: &'a Method,
}

impl<'e> Call<'e> for Frame<'_, 'e> {
    fn env(&self) -> Env<'e> {
        self.thread.env()
    }

    fn receiver(&self) -> JvmResult<Value<'e>> {
        let receiver = self.thread.receiver(self.depth)?.non_null()?;
        let fits = self.method.id.declaring_class(self.env())?.is_instance(&receiver);
        fits.then_some(Value::Object(receiver)).ok_or(JvmError::Unexpected("`this`"))
    }

    fn argument(&self, index: usize) -> JvmResult<Value<'e>> {
        let declared = &self.method.descriptor.parameters[index];
        let value = self.thread.local(self.depth, self.method.slot_of(index), declared)?;
        // In mid-call, optimised bytecode may be using the slot for something else.
        if let Value::Object(object) = &value {
            let loader = self.method.id.declaring_class(self.env())?.loader()?;
            if !self.env().load_class(&declared.runtime_name(), loader.as_ref())?.is_instance(object) {
                return Err(JvmError::Unexpected("an argument"));
            }
        }
        Ok(value)
    }
}
