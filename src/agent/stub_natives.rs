//! The native methods that the hook calls for the stubs that answer or watch: see `Earlyret0Natives.java`.

use super::hook_natives::with_rule;
use crate::check;
use crate::engine::as_agent;
use crate::jvm::{Env, Handle, JvmResult, MethodId, catch_panic};
use crate::signature::JavaType;

fn type_of<'e>(env: Env<'e>, class: Handle<'e>) -> JvmResult<JavaType> {
    class.class(env.with_room(0))?.java_type()
}

pub(super) extern "system" fn rebox<'e>(env: Env<'e>, _: Handle, value: Handle<'e>, class: Handle<'e>) -> Handle<'e> {
    let convert = || {
        let scalar = check::convert_box(&value.object(env)?, type_of(env, class).ok()?.unboxed()?).ok()??;
        Some(env.boxed(scalar).ok()?.into_result(env))
    };
    catch_panic(|| as_agent(convert)).flatten().unwrap_or_default()
}

pub(super) extern "system" fn answer_failed<'e>(
    env: Env<'e>,
    _: Handle,
    id: u64,
    value: Handle<'e>,
    class: Handle<'e>,
    is_primitive: u8,
) {
    let misfit = || {
        let boxed = type_of(env, class)?;
        let expected = boxed.unboxed().filter(|_| is_primitive != 0).map_or(boxed, JavaType::Primitive);
        check::misfit(value.object(env).as_ref(), expected)
    };
    with_rule(id, |_, rule| {
        if !rule.has_error() {
            let reason = as_agent(misfit).unwrap_or_else(Into::into);
            rule.note_error("gave the caller the real method's result", format_args!("in its answer, {reason}"));
        }
    });
}

/// False if it cannot be told, which only makes the call slower.
pub(super) extern "system" fn inherits<'e>(env: Env<'e>, _: Handle, class: Handle<'e>, method: MethodId) -> bool {
    let ask = || check::inherits(&class.class(env.with_room(0)).ok()?, method).ok();
    catch_panic(|| as_agent(ask)) == Some(Some(true))
}
