//! Arming a class as it is loaded and linked, on whichever thread of the program's is doing that.

use std::sync::mpsc;
use std::time::Duration;

use super::Agent;
use super::arming::Armer;
use crate::compile::is_own_class;
use crate::engine::{as_agent, while_linking};
use crate::jvm::{Class, ErrorCode, GlobalClass, JvmResult, catch_panic};
use crate::{log, os, sync};

/// With less, a call into Java could overflow. If that were in a class initialiser, the class would be lost for good.
const NEEDED_STACK: usize = 160 << 10;
/// Checking takes up to so many bytes more for each level of an expression.
const STACK_FOR_A_LEVEL: usize = if cfg!(debug_assertions) { 16 << 10 } else { 3 << 10 };
/// The helping thread may need a lock that the linking one holds.
const PATIENCE: Duration = Duration::from_secs(5);

fn is_short_of_stack(height: usize) -> bool {
    let needed = NEEDED_STACK + height * STACK_FOR_A_LEVEL;
    os::stack_left().is_some_and(|left| left < needed)
}

impl Agent {
    /// Any class may come to be patched, and what its loader has to do for that is best done now. Later a lock on the
    /// class is held, and the loader's own lock may be with a thread that waits for it.
    pub(super) fn preload_hook(&self, class: &Class) {
        if let Some(runtime) = self.engine.runtime()
            && matches!(class.loader(), Ok(Some(_)))
            && class.is_hidden() == Ok(false)
            && !is_short_of_stack(0)
        {
            // A failure shows again in arming.
            let _ = as_agent(|| runtime.preload_hook(class));
        }
    }

    pub(super) fn arm_linked(&'static self, class: &Class) {
        let arm = || match class.name()? {
            name if is_own_class(&name) => Ok(()),
            _ if is_short_of_stack(self.registry.greatest_height()) => self.arm_on_new_thread(class),
            _ => self.arm_here(class),
        };
        match arm() {
            Err(error) if error.code() != Some(ErrorCode::WRONG_PHASE) => {
                log::error(format_args!("cannot arm {}: {error}", class.name().unwrap_or_default()));
            }
            _ => {}
        }
    }

    fn arm_here(&'static self, class: &Class) -> JvmResult<()> {
        while_linking(|| Armer::new(self).arm_class(class).map(|concerned| self.settle(class.env(), &concerned)))
    }

    fn arm_on_new_thread(&'static self, class: &Class) -> JvmResult<()> {
        let is_named = |each: &Class| each.name().is_ok_and(|name| !self.registry.naming(&name).is_empty());
        if !class.supertypes()?.iter().any(is_named) {
            return Ok(());
        }
        let (global, (sender, outcome)) = (GlobalClass::new(class)?, mpsc::channel());
        let arm = move || as_agent(|| self.vm.attached(c"earlyret-arm", |env| self.arm_here(&global.get(env))));
        if sync::spawn("earlyret-arm", move || _ = catch_panic(arm).map(|armed| sender.send(armed))).is_err() {
            return self.arm_here(class);
        }
        outcome.recv_timeout(PATIENCE).map_or_else(
            |_| {
                let name = class.name()?;
                log::warning(format_args!(
                    "{name} was first used on a full stack, and its first calls may miss its rules"
                ));
                Ok(())
            },
            |attached| attached?,
        )
    }
}
