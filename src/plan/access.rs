//! Reading a call's receiver and arguments, and the fields behind them.

use crate::jvm::{Env, Field, JvmError, JvmResult, Value, WeakClass};

/// One call of a method, as an engine has caught it.
pub trait Call<'e> {
    /// Whether reading the receiver or an argument costs less than a look at the stack.
    const READS_ARE_CHEAP: bool = true;

    fn env(&self) -> Env<'e>;
    fn receiver(&self) -> JvmResult<Value<'e>>;
    fn argument(&self, index: usize) -> JvmResult<Value<'e>>;

    /// An integral or boolean argument.
    #[inline]
    fn integer(&self, index: usize) -> JvmResult<i64> {
        Ok(self.argument(index)?.scalar()?.bits())
    }
}

pub struct Access {
    pub root: Root,
    pub steps: Vec<Step>,
}

pub enum Root {
    Receiver,
    Argument(usize),
    Static(WeakClass, Field),
}

pub enum Step {
    Field(WeakClass, Field),
    /// Of an array or a String.
    Length,
}

impl From<Root> for Access {
    fn from(root: Root) -> Self {
        Self { root, steps: Vec::new() }
    }
}

impl Access {
    /// `None` if there is a null on the way.
    pub fn read<'e>(&self, call: &impl Call<'e>) -> JvmResult<Option<Value<'e>>> {
        let env = call.env();
        let mut value = match &self.root {
            Root::Receiver => call.receiver()?,
            Root::Argument(index) => call.argument(*index)?,
            Root::Static(class, field) => class.upgrade(env)?.read_static(field)?,
        };
        for step in &self.steps {
            let Some(holder) = value.into_object() else { return Ok(None) };
            value = match step {
                Step::Field(class, field) => class.upgrade(env)?.read_field(field, &holder)?,
                Step::Length => {
                    let length =
                        holder.string_length()?.map_or_else(|| holder.array_length(), |length| Ok(Some(length)))?;
                    Value::int(length.ok_or(JvmError::Unexpected("an array"))? as i32)
                }
            };
        }
        Ok(Some(value))
    }
}
