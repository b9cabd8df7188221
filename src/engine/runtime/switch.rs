//! One flag that puts a set of rules in the place of another, on all of their methods at once.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use super::Runtime;
use crate::jvm::{Callable, Env, Global, JvmResult, Object, Value};
use crate::sync::get_or_try_init;

pub(super) struct SwitchClass {
    new: Callable,
    turn: Callable,
}

pub struct Switch {
    flag: Global,
    is_on: AtomicBool,
    is_settled: AtomicBool,
}

impl Switch {
    /// Whether calls meet the new rules.
    pub fn is_on(&self) -> bool {
        self.is_on.load(SeqCst)
    }

    /// Whether it stays as it is, so that sites need not read it.
    pub fn is_settled(&self) -> bool {
        self.is_settled.load(SeqCst)
    }

    pub fn settle(&self, is_on: bool) {
        self.is_on.store(is_on, SeqCst);
        self.is_settled.store(true, SeqCst);
    }
}

impl Runtime {
    fn switch_class(&self, env: Env) -> JvmResult<&SwitchClass> {
        get_or_try_init(&self.switch_class, || {
            let class = self.define_late(env, "Switch", class_file!("java/lang/Earlyret0Switch"))?;
            let method = |name, descriptor| self.renaming.method(&class, name, descriptor, false);
            Ok(SwitchClass { new: method("<init>", "(L$Switch;L$Hook;L$Hook;)V")?, turn: method("turn", "(Z)V")? })
        })
    }

    pub fn new_switch(&self, env: Env) -> JvmResult<Switch> {
        let flag = self.switch_class(env)?.new.call(env, &[Value::Null, Value::Null, Value::Null])?;
        Ok(Switch { flag: flag.non_null()?.to_global()?, is_on: false.into(), is_settled: false.into() })
    }

    pub fn turn(&self, env: Env, switch: &Switch, is_on: bool) -> JvmResult<()> {
        self.switch_class(env)?.turn.call_on(&switch.flag.object(env), &[Value::boolean(is_on)])?;
        switch.is_on.store(is_on, SeqCst);
        Ok(())
    }

    /// One object for a site's rules before the switch and after it.
    pub fn switched<'e>(
        &self,
        env: Env<'e>,
        switch: &Switch,
        [before, after]: [Option<Object<'e>>; 2],
    ) -> JvmResult<Object<'e>> {
        let arguments = [Value::Object(switch.flag.object(env)), before.into(), after.into()];
        self.switch_class(env)?.new.call(env, &arguments)?.non_null()
    }
}
