//! What must be known of a method that a thread runs, before a call is ended there.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, Mutex, OnceLock};

use super::Frame;
use crate::classfile::Structure;
use crate::compile::is_own_class;
use crate::jvm::{Env, JvmResult, Location, MethodId, Modifiers};
use crate::sync::{Locking, get_or_try_init};

const MAX_REMEMBERED: usize = 4096;

const JDK: [&str; 4] = ["java.", "jdk.", "sun.", "com.sun."];
const REGEX: &str = "java.util.regex.";
const DELICATE: [&str; 9] = [
    "java.util.concurrent.",
    "java.lang.Thread",
    "java.lang.VirtualThread",
    "java.lang.invoke.",
    "java.lang.ref.",
    "java.nio.channels.",
    "jdk.internal.",
    "sun.misc.",
    "sun.nio.ch.",
];

/// Whose code it is, which says how well it bears an exception from nowhere.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Home {
    /// With the regex engine, whose state belongs to one match.
    Program,
    Jdk,
    /// Locks, queues and the runtime's own machinery, which other threads depend on.
    Delicate,
}

impl Home {
    pub fn of(class: &str) -> Self {
        let is_in = |prefixes: &[&str]| prefixes.iter().any(|prefix| class.starts_with(prefix));
        match () {
            () if is_in(&DELICATE) => Self::Delicate,
            () if is_in(&JDK) && !is_in(&[REGEX]) => Self::Jdk,
            () => Self::Program,
        }
    }
}

pub struct Code {
    pub class: String,
    pub name: String,
    pub home: Home,
    pub structure: Structure,
    is_native: bool,
    is_interruptible: OnceLock<bool>,
}

/// Threads may share it: its lock is never held across a call into the JVM, where a thread can be suspended.
#[derive(Default)]
pub struct Codes(Mutex<HashMap<MethodId, Arc<Code>>>);

impl Codes {
    /// As it was when it was first asked for.
    pub fn of(&self, env: Env, method: MethodId) -> JvmResult<Arc<Code>> {
        let known = self.0.locked().get(&method).cloned();
        known.map_or_else(|| self.read(env, method), Ok)
    }

    /// As it is now. After a retransformation, a method's ID stands for its new code.
    pub fn current(&self, env: Env, method: MethodId) -> JvmResult<Arc<Code>> {
        let known = self.of(env, method)?;
        if known.is_native || known.structure.bytes == method.bytecodes(env)? {
            Ok(known)
        } else {
            self.read(env, method)
        }
    }

    /// Each with its code as it is now.
    pub fn frames(&self, env: Env, locations: &[Location]) -> JvmResult<Vec<Frame>> {
        let mut codes = HashMap::new();
        let frame = |&at: &Location| {
            let code = match codes.entry(at.method) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(unknown) => unknown.insert(self.current(env, at.method)?),
            };
            Ok(Frame { at, code: code.clone() })
        };
        locations.iter().map(frame).collect()
    }

    fn read(&self, env: Env, method: MethodId) -> JvmResult<Arc<Code>> {
        let described = method.describe(env)?;
        let bytes = if described.modifiers.has(Modifiers::NATIVE) { Vec::new() } else { method.bytecodes(env)? };
        let code = Arc::new(Code::new(method.declaring_class(env)?.name()?, described.name, bytes));
        let mut known = self.0.locked();
        if known.len() >= MAX_REMEMBERED {
            known.clear();
        }
        known.insert(method, code.clone());
        Ok(code)
    }
}

impl Code {
    fn new(class: String, name: String, bytes: Vec<u8>) -> Self {
        let home = Home::of(&class);
        Self {
            class,
            name,
            home,
            is_native: bytes.is_empty(),
            structure: Structure::of(bytes),
            is_interruptible: OnceLock::new(),
        }
    }

    pub fn title(&self) -> String {
        format!("{}.{}", self.class, self.name)
    }

    /// Whether someone other than the JDK's authors has written it.
    pub fn is_users(&self) -> bool {
        self.home == Home::Program && !self.class.starts_with(REGEX)
    }

    pub fn is_initialiser(&self) -> bool {
        self.name == "<clinit>"
    }

    /// The JVM remembers a failure to load a class, as it does one to initialise it.
    pub fn loads_class(&self) -> bool {
        self.name == "loadClass"
    }

    /// Whether nothing may be thrown or forced while this method is on the stack.
    pub fn must_finish(&self) -> bool {
        self.is_initialiser() || self.loads_class() || is_own_class(&self.class)
    }

    /// These expect any exception from the task. `BigInteger` runs its large products through them.
    pub fn only_runs_a_task(&self) -> bool {
        matches!(self.class.strip_prefix("java.util.concurrent."), Some("ForkJoinTask" | "RecursiveTask"))
            && matches!(self.name.as_str(), "invoke" | "doExec" | "exec")
    }

    /// Whether the method, which is this code's, declares `InterruptedException`. The first answer runs Java.
    pub(super) fn is_interruptible(&self, env: Env, method: MethodId) -> JvmResult<bool> {
        let declares_it = || {
            let declared = method.declaring_class(env)?.declared_exceptions(&method.describe(env)?)?;
            let names = declared.iter().map(|class| class.name()).collect::<JvmResult<Vec<_>>>()?;
            Ok(names.iter().any(|name| name == "java.lang.InterruptedException"))
        };
        get_or_try_init(&self.is_interruptible, declares_it).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn knows_whose_code_it_is() {
        let classes = ["javax.a.B", "java.util.regex.Pattern$Loop", "java.util.HashMap", "java.util.concurrent.Phaser"];
        assert_eq!(classes.map(Home::of), [Home::Program, Home::Program, Home::Jdk, Home::Delicate]);
    }
}
