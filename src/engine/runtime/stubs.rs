//! The hook's objects for the stubs that `EarlyReturn.on` makes.

use super::{Runtime, array_of};
use crate::check::RealCall;
use crate::jvm::{Callable, Class, Env, Global, GlobalClass, JvmResult, MethodId, Object, Value, WeakClass};
use crate::signature::MethodDescriptor;
use crate::sync::get_or_try_init;

pub(super) struct StubClasses {
    stub: GlobalClass,
    new_stub: Callable,
    new_site: Callable,
}

/// A stub at one site.
pub struct StubSite<'a> {
    pub recorder: &'a Global,
    /// The call as the site passes it.
    pub descriptor: &'a MethodDescriptor,
    pub has_receiver: bool,
    /// The method, if the site is its entry.
    pub entry: Option<MethodId>,
    pub answers: bool,
    pub real: Option<&'a RealCall>,
}

/// As the hook's `Signature` takes them.
pub(super) fn letters<'e>(env: Env<'e>, descriptor: &MethodDescriptor) -> JvmResult<Value<'e>> {
    let types = descriptor.parameters.iter().chain([&descriptor.returns]);
    env.byte_array(&Vec::from_iter(types.map(|each| each.kind_letter() as u8))).map(Value::Object)
}

impl Runtime {
    fn stub_classes(&self, env: Env) -> JvmResult<&StubClasses> {
        get_or_try_init(&self.stub_classes, || {
            let define = |name, bytes: &[u8]| self.define_late(env, name, bytes);
            define("Signature", class_file!("java/lang/Earlyret0Signature"))?;
            define("Answering", class_file!("java/lang/Earlyret0Answering"))?;
            define("Call", class_file!("java/lang/Earlyret0Call"))?;
            let stub = define("Stub", class_file!("java/lang/Earlyret0Stub"))?;
            let site = define("Stubs", class_file!("java/lang/Earlyret0Stubs"))?;
            const OF_STUB: &str = "(L$Rule;Ljava/lang/Object;Ljava/lang/Class;JI[B[Ljava/lang/Object;)V";
            Ok(StubClasses {
                new_stub: self.renaming.method(&stub, "<init>", OF_STUB, false)?,
                new_site: self.renaming.method(&site, "<init>", "([L$Stub;[L$Rule;L$Hook;)V", false)?,
                stub: GlobalClass::new(&stub)?,
            })
        })
    }

    pub fn has_stubs(&self) -> bool {
        self.stub_classes.get().is_some()
    }

    /// What stands for a stub's compiled rule at its site.
    pub fn new_stub(&self, env: Env, rule: &Global, site: &StubSite) -> JvmResult<Global> {
        let &StubSite { recorder, descriptor, has_receiver, entry, answers, real } = site;
        let can_proceed = real.is_some_and(|real| real.call.is_some());
        // As the hook's `Stub` numbers them.
        let flags = [answers, can_proceed, entry.is_some(), has_receiver, real.is_some_and(|it| it.must_not_dispatch)];
        let flags = flags.into_iter().rfold(0, |higher, flag| higher << 1 | i32::from(flag));
        let classes = real.map_or(&[][..], |real| &real.classes).iter();
        let as_value = |class: Option<&WeakClass>| -> JvmResult<Value> {
            Ok(class.map(|it| it.upgrade(env)).transpose()?.map(Class::into_object).into())
        };
        let arguments = [
            Value::Object(rule.object(env)),
            Value::Object(recorder.object(env)),
            as_value(real.map(|real| &real.owner))?,
            Value::long(real.map(|real| real.method).or(entry).map_or(0, MethodId::key)),
            Value::int(flags),
            letters(env, descriptor)?,
            Value::Object(self.object.get(env).new_array(classes.map(|class| as_value(class.as_ref())))?),
        ];
        self.stub_classes(env)?.new_stub.call(env, &arguments)?.non_null()?.to_global()
    }

    /// Puts a site's stubs in front of its other rules, which `rest` combines. Both come oldest first.
    pub fn with_stubs<'e>(
        &self,
        env: Env<'e>,
        stubs: &[Global],
        rules: &[Global],
        rest: Option<Object<'e>>,
    ) -> JvmResult<Option<Object<'e>>> {
        if stubs.is_empty() {
            return Ok(rest);
        }
        let classes = self.stub_classes(env)?;
        let stubs = array_of(env, &classes.stub, stubs.iter().rev())?;
        let rules = array_of(env, &self.rule, rules.iter())?;
        classes.new_site.call(env, &[stubs, rules, rest.into()]).map(Value::into_object)
    }
}
