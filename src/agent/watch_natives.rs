//! The native methods that the hook calls for `earlyret watch`: see `Earlyret0Natives.java`.

use super::hook_natives::with_rule;
use crate::classfile::{self, ConstantPool};
use crate::engine::as_agent;
use crate::jvm::{Class, Env, Handle, JvmResult, Modifiers, Value, catch_panic, read_by_key};
use crate::os;
use crate::signature::{JavaType, OBJECT, Scalar};

pub(super) extern "system" fn offer_line<'e>(env: Env<'e>, _: Handle, id: u64, line: Handle<'e>) -> bool {
    with_rule(id, |_, rule| Some(rule.origin.watch.as_ref()?.offer(line.text(env).ok()?))) == Some(Some(true))
}

pub(super) extern "system" fn fields_of<'e>(env: Env<'e>, _: Handle, class: Handle<'e>) -> Handle<'e> {
    let list = || {
        let mut fields = class.class(env.with_room(0))?.fields()?;
        // An inner class's outer object is no part of its value.
        fields.retain(|field| !field.modifiers.has(Modifiers::STATIC) && !field.name.starts_with("this$"));
        let part = |index: usize| {
            let field = &fields[index / 3];
            let object = match index % 3 {
                0 => env.string(&field.name),
                1 => env.boxed(Scalar::Long(field.key())),
                _ => env.boxed(Scalar::Char(field.field_type.kind_letter() as u16)),
            };
            object.map(Value::Object)
        };
        JvmResult::Ok(env.load_class(OBJECT, None)?.new_array((0..3 * fields.len()).map(part))?.into_result(env))
    };
    // The first value of a class may initialise classes of the JDK, and an overflow would leave those unusable.
    let list_if_room = || if os::is_stack_too_full_for_jvm() { None } else { as_agent(list).ok() };
    catch_panic(list_if_room).flatten().unwrap_or_default()
}

pub(super) extern "system" fn field_value<'e>(
    env: Env<'e>,
    _: Handle,
    holder: Handle<'e>,
    field: i64,
    letter: u16,
) -> Handle<'e> {
    let read = || {
        let (holder, kind) = (holder.object(env)?, JavaType::of_kind_letter(char::from(letter as u8)));
        // SAFETY: only the hook comes here, with what `fields_of` has given for one of the holder's classes.
        Some(match unsafe { read_by_key(&holder, field, &kind) } {
            Value::Scalar(scalar) => env.boxed(scalar).ok()?.into_result(env),
            Value::Object(object) => object.into_result(env),
            Value::Null | Value::Void => Handle::default(),
        })
    };
    catch_panic(read).flatten().unwrap_or_else(|| {
        env.throw_error("the field cannot be read");
        Handle::default()
    })
}

pub(super) extern "system" fn has_plain_to_string<'e>(env: Env<'e>, _: Handle, class: Handle<'e>) -> bool {
    catch_panic(|| as_agent(|| is_to_string_plain(&class.class(env.with_room(0))?))) == Some(Ok(true))
}

fn is_to_string_plain(class: &Class) -> JvmResult<bool> {
    let env = class.env();
    for owner in class.lineage() {
        for id in owner.methods()? {
            let Some(method) = (id.name(env)? == "toString").then(|| id.describe(env)).transpose()? else { continue };
            if method.descriptor.text() != "()Ljava/lang/String;" {
                continue;
            }
            // Neither of the last two would take the call.
            let unfit = [Modifiers::SYNCHRONIZED, Modifiers::NATIVE, Modifiers::STATIC, Modifiers::PRIVATE];
            if unfit.into_iter().any(|flag| method.modifiers.has(flag)) {
                return Ok(false);
            }
            let ((count, pool), code) = (owner.constant_pool()?, id.bytecodes(env)?);
            return Ok(ConstantPool::parse(count, &pool).is_ok_and(|pool| classfile::only_joins_text(&code, &pool)));
        }
    }
    Ok(false)
}
