//! The rule's value, built before the call is unwound so that a failure changes nothing.

use crate::check::{Effect, Member};
use crate::compile::{Coverage, Source};
use crate::engine::{Call, CompiledRule, RuleError, Runtime, Target};
use crate::jvm::{Env, Global, JvmError, JvmResult, Method, Thread, Value};
use crate::rule::Clauses;
use crate::signature::{JavaType, OBJECT, Scalar};

pub struct ValueBuilder {
    runtime: &'static Runtime,
    rule: CompiledRule,
    value_type: JavaType,
}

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
}

impl ValueBuilder {
    pub fn new(runtime: &'static Runtime, member: &Member, effect: &Effect) -> Result<Self, RuleError> {
        let Member { owner, method } = member;
        let source = Source {
            descriptor: &method.descriptor,
            is_static: method.is_static(),
            effect,
            condition: None,
            clauses: &Clauses::default(),
            statements: &[],
            real_call: None,
            coverage: Coverage::default(),
        };
        let rule = runtime.compile(&source, &Target { class: &owner.class, given: None, state_and_counts: None })?;
        let throws = matches!(effect, Effect::Throw(_));
        Ok(Self {
            runtime,
            rule,
            value_type: if throws { JavaType::class(OBJECT) } else { method.descriptor.returns.clone() },
        })
    }

    /// Whether the value needs `this` or an argument, which only the stuck thread can read.
    pub fn needs_frame(&self) -> bool {
        !self.rule.reads.is_empty()
    }

    /// If a frame is needed, the call of `method` is `depth` frames below the top of the current thread.
    pub fn build(&self, thread: &Thread, depth: usize, method: &Method) -> JvmResult<Held> {
        Held::new(self.runtime.build(&self.rule, &Frame { thread, depth, method }, &self.value_type)?)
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

    fn method(&self) -> &Method {
        self.method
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
