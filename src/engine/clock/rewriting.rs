//! Makes one class read the moved clock, as it loads or is retransformed.

use super::readers::{CURRENT_TIME_MILLIS, MOVED, redirects_for};
use super::{CLOCK_CLASS, Clock, ClockClass, Gap};
use crate::classfile::redirect::{self, RawPool, Redirect};
use crate::classfile::{self, ClassFile};
use crate::engine::as_agent;
use crate::jvm::{Class, Env, JvmError, JvmResult, Object};
use crate::signature::JavaType;
use crate::sync::Locking;

impl Clock {
    /// The new bytes of a class that is loading. The JVM does not always know its name yet.
    pub fn class_loading(
        &self,
        env: Env,
        loader: Option<&Object>,
        name: Option<&[u8]>,
        bytes: &[u8],
    ) -> Option<Vec<u8>> {
        if !self.is_rewriting() {
            return None;
        }
        let pool = RawPool::of_class(bytes)?;
        let name = name.or_else(|| pool.own_name())?;
        let redirects = redirects_for(name);
        if redirects.is_empty() || !pool.names_any(redirects) {
            return None;
        }
        let name = String::from_utf8_lossy(name).replace('/', ".");
        self.note_reflection(&name, pool);
        let redirected = self.redirected(&name, bytes, redirects).transpose()?;
        let usable = redirected.and_then(|bytes| as_agent(|| preload_clock(env, loader)).map(|()| bytes));
        usable.map_err(|gap| self.note(&name, &gap)).ok()
    }

    /// The new bytes of a class that any agent is changing. `add_rules` gets the class with its original calls.
    pub(in crate::engine) fn class_changing(
        &self,
        class: &Class,
        bytes: &[u8],
        add_rules: impl FnOnce(&[u8]) -> Option<Vec<u8>>,
    ) -> Option<Vec<u8>> {
        if !self.is_rewriting() {
            return add_rules(bytes);
        }
        let restored = self.with_parameters(class, bytes);
        let changed = add_rules(restored.as_deref().unwrap_or(bytes)).or(restored);
        let Ok(loader) = class.loader() else { return changed };
        self.class_loading(class.env(), loader.as_ref(), None, changed.as_deref().unwrap_or(bytes)).or(changed)
    }

    fn with_parameters(&self, class: &Class, bytes: &[u8]) -> Option<Vec<u8>> {
        let saved = self.parameters.locked().iter().find(|(owner, _)| owner.is(class))?.1.clone();
        classfile::restore_parameters(bytes, &saved).ok()
    }

    fn redirected(&self, name: &str, bytes: &[u8], redirects: &[Redirect]) -> Result<Option<Vec<u8>>, Gap> {
        let Some(redirected) = redirect::redirect(bytes, redirects, &JavaType::class(CLOCK_CLASS))? else {
            return Ok(None);
        };
        if checks_package_access(bytes) {
            return Err(Gap::SecurityManager);
        }
        if redirected.kept_reference {
            self.note(name, &Gap::Serializable);
        }
        Ok(Some(redirected.bytes))
    }

    pub(super) fn note_reflection(&self, name: &str, pool: RawPool) {
        if pool.has_string_literal(CURRENT_TIME_MILLIS) {
            self.note(name, &Gap::Reflection);
        }
    }
}

/// For a compiled rule. Its class is hidden and cannot be changed later, so it reads the agent's clock from the start.
pub fn with_moved_clock(env: Env, rule: Vec<u8>) -> JvmResult<Vec<u8>> {
    if !RawPool::of_class(&rule).is_some_and(|pool| pool.names_any(MOVED)) {
        return Ok(rule);
    }
    let redirected = redirect::redirect(&rule, MOVED, &JavaType::class(CLOCK_CLASS));
    match redirected.map_err(|_| JvmError::Unexpected("room for the clock in a rule's class"))? {
        Some(redirected) => ClockClass::get(env).map(|_| redirected.bytes),
        None => Ok(rule),
    }
}

/// Left to the class's own first call, a loader's refusal would be an error in the program.
pub(super) fn preload_clock(env: Env, loader: Option<&Object>) -> Result<(), Gap> {
    let Some(loader) = loader else { return Ok(()) };
    env.with_room(0).load_class(CLOCK_CLASS, Some(loader)).map(drop).map_err(Gap::Loader)
}

fn checks_package_access(class: &[u8]) -> bool {
    ClassFile::parse(class).is_ok_and(|file| !file.bytecode("checkPackageAccess", "(Ljava/lang/String;)V").is_empty())
}
