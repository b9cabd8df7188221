//! Running compiled rules for a call that has no prologue: at a breakpoint, or for `unstick`.

use super::{CompiledRule, Runtime};
use crate::classfile::Packing;
use crate::compile::Reads;
use crate::jvm::{Env, JvmResult, Method, Object, Value};
use crate::signature::{JavaType, OBJECT, Scalar};

/// A call's receiver and arguments. Only those that a rule reads are asked for.
pub trait Call<'e> {
    fn env(&self) -> Env<'e>;
    fn method(&self) -> &Method;
    fn receiver(&self) -> JvmResult<Value<'e>>;
    fn argument(&self, index: usize) -> JvmResult<Value<'e>>;
}

/// Whether zeros and nulls will do for all that a prologue would pass. Code may look for `this` in an array of them.
fn needs_no_arguments(method: &Method, reads: &Reads) -> bool {
    reads.is_empty() && (method.is_static() || method.descriptor.parameters.len() < Packing::DIRECT)
}

/// As a prologue passes them.
fn pack<'e>(call: &impl Call<'e>, reads: &Reads) -> JvmResult<[Value<'e>; 2 * Packing::DIRECT]> {
    let (env, method) = (call.env(), call.method());
    let mut packed = std::array::from_fn(|index| if index < Packing::DIRECT { Value::long(0) } else { Value::Null });
    if needs_no_arguments(method, reads) {
        return Ok(packed);
    }
    let (env, packing) = (env.with_room(0), Packing::of(method.is_static(), &method.descriptor.parameters));
    let mut primitives = vec![0; packing.primitives];
    let mut references = vec![Value::Null; packing.references];
    if reads.receiver {
        references[0] = call.receiver()?;
    }
    for &index in &reads.arguments {
        match call.argument(index)? {
            Value::Scalar(scalar) => primitives[packing.places[index]] = scalar.bits(),
            reference => references[packing.places[index]] = reference,
        }
    }
    if packing.uses_arrays() {
        let objects = env.load_class(OBJECT, None)?.new_array(references.into_iter().map(Ok))?;
        references = vec![Value::Object(env.long_array(&primitives)?), Value::Object(objects)];
        primitives.clear();
    }
    let (longs, objects) = packed.split_at_mut(Packing::DIRECT);
    longs.iter_mut().zip(primitives).for_each(|(slot, bits)| *slot = Value::long(bits));
    objects.iter_mut().zip(references).for_each(|(slot, reference)| *slot = reference);
    Ok(packed)
}

impl Runtime {
    /// What a method's rules make the call return. `None` if it is to run on, or if they left an exception pending.
    pub fn call<'e>(&self, rules: &Object<'e>, call: &impl Call<'e>, reads: &Reads) -> JvmResult<Option<Value<'e>>> {
        let returns = &call.method().descriptor.returns;
        if needs_no_arguments(call.method(), reads) && !returns.is_reference() && returns.slots() < 2 {
            let answer = self.methods.narrow_answer.call_or_throw(call.env(), None, &[Value::Object(rules.view())])?;
            let bits =
                answer.map(|answer| answer.scalar()).transpose()?.map(Scalar::bits).filter(|&bits| bits != i64::MIN);
            let value = |bits| returns.primitive().map_or(Value::Void, |it| Value::Scalar(Scalar::from_bits(it, bits)));
            return Ok(bits.map(value));
        }
        let answer = self.methods.call.call_or_throw(call.env(), Some(rules), &pack(call, reads)?)?;
        answer.and_then(Value::into_object).map(|answer| self.value_of(answer, returns)).transpose()
    }

    /// Builds a rule's value, which is of this type, whatever its clauses say.
    pub fn build<'e>(&self, rule: &CompiledRule, call: &impl Call<'e>, of: &JavaType) -> JvmResult<Value<'e>> {
        let env = call.env();
        let lane = Value::Object(self.new_lane(env, 0, 0)?);
        let arguments: Vec<_> = [lane].into_iter().chain(pack(call, &rule.reads)?).collect();
        self.value_of(self.methods.value.call_on(&rule.object.local(env)?, &arguments)?.non_null()?, of)
    }

    fn value_of<'e>(&self, answer: Object<'e>, of: &JavaType) -> JvmResult<Value<'e>> {
        Ok(match of {
            JavaType::Void => Value::Void,
            JavaType::Primitive(primitive) => {
                Value::Scalar(Scalar::from_bits(*primitive, self.lane_result.read(&answer)?.scalar()?.bits()))
            }
            _ if answer.is(&self.nothing.object(answer.env())) => Value::Null,
            _ => Value::Object(answer),
        })
    }
}
