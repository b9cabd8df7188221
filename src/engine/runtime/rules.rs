//! Compiles a checked rule, and makes an object of the class.

use super::Runtime;
use super::linker::HostLinker;
use crate::check::Loaded;
use crate::classfile::ClassFile;
use crate::compile::{CompileError, RULE_CLASS, Reads, Source, compile};
use crate::engine::thread::may_ask_loader;
use crate::jvm::{Class, Env, Global, JvmError, JvmResult, Value, WeakClass};
use crate::signature::JavaType;
use crate::sync::Locking;

/// Each is kept with its bytes. Rules that can share a class come one after another, so a few are enough.
const MAX_SHARED_CLASSES: usize = 16;

/// The JDK's classes that a wait needs and that have initialisers, where this JDK has them.
const NEEDED_BY_DELAY: [&str; 2] = ["java.util.concurrent.TimeUnit", "jdk.internal.event.ThreadSleepEvent"];

pub type RuleError = CompileError<JvmError>;

pub struct CompiledRule {
    pub object: Global,
    pub reads: Reads,
}

/// What a compiled rule works with.
pub struct Target<'a, 'e> {
    /// The class that declares the method.
    pub class: &'a Class<'e>,
    pub given: Option<&'a Global>,
    /// The rule's shared state and its counts on this method. `unstick` needs neither.
    pub state_and_counts: Option<[&'a Global; 2]>,
}

impl From<JvmError> for RuleError {
    fn from(error: JvmError) -> Self {
        Self::Link(error)
    }
}

impl Runtime {
    pub fn compile(&self, source: &Source<Loaded>, target: &Target) -> Result<CompiledRule, RuleError> {
        let env = target.class.env();
        let names_members = source.effect.value().into_iter().chain(source.condition).any(|each| each.has_symbols());
        // Inside the method's own class, code can name most of what a rule can. Beside the hook it needs no loader.
        let is_nestmate = names_members && can_host(target.class)?;
        let host = if is_nestmate { target.class.clone() } else { self.hook.get(env) };
        let host_name = host.name()?;
        let name = format!("{}{RULE_CLASS}", &host_name[..host_name.rfind('.').map_or(0, |dot| dot + 1)]);

        let mut linker = HostLinker::new(&host, is_nestmate, target.given);
        let compiled = compile(source, JavaType::class(&name), &self.names, &mut linker)?;
        let class = if is_nestmate {
            preload_named_classes(&host, &name, &compiled.bytes)?;
            host.define_hidden(&name, &compiled.bytes)?
        } else {
            self.shared_class(&host, &name, compiled.bytes)?
        };
        if source.clauses.delay.is_some() {
            prepare_delay(env)?;
        }

        let object = class.allocate()?;
        let constants = linker.constants.iter().map(|constant| Ok(constant.as_ref().map(|it| it.object(env)).into()));
        let constants = Value::Object(self.object.get(env).new_array(constants)?);
        let [state, counts] = target
            .state_and_counts
            .map_or([Value::Null, Value::Null], |both| both.map(|global| Value::Object(global.object(env))));
        let owner = Value::Object(target.class.object().view());
        self.methods.set_up.call_on(&object, &[state, owner, counts, constants])?;
        Ok(CompiledRule { object: object.to_global()?, reads: compiled.reads })
    }

    fn shared_class<'e>(&self, host: &Class<'e>, name: &str, bytes: Vec<u8>) -> JvmResult<Class<'e>> {
        // Taken out and put back, so that the JVM is not called under the lock.
        let known = self.shared_classes.locked().remove(&bytes);
        let class = match known.as_ref().and_then(|known| known.upgrade(host.env()).ok()) {
            Some(class) => class,
            None => host.define_hidden(name, &bytes)?,
        };
        let weak = WeakClass::new(&class)?;
        let mut shared = self.shared_classes.locked();
        let forgotten = (shared.len() >= MAX_SHARED_CLASSES).then(|| std::mem::take(&mut *shared));
        let replaced = shared.insert(bytes, weak);
        drop(shared);
        drop((forgotten, replaced));
        Ok(class)
    }
}

/// Nothing can name a hidden class. And the JVM asks a security manager before a program's class resolves a name.
fn can_host(class: &Class) -> JvmResult<bool> {
    Ok(!class.is_hidden()? && !super::super::obstacle::is_security_manager(class) && may_ask_loader(class)?)
}

/// Left to the compiled code, that would call `loadClass`, which may have a rule itself.
fn preload_named_classes(host: &Class, own_name: &str, bytes: &[u8]) -> JvmResult<()> {
    let Some(loader) = host.loader()? else { return Ok(()) };
    let names = ClassFile::parse(bytes).map(|file| file.named_classes()).unwrap_or_default();
    names
        .iter()
        .filter(|name| *name != own_name)
        .try_for_each(|name| host.env().load_class(name, Some(&loader)).map(drop))
}

fn prepare_delay(env: Env) -> JvmResult<()> {
    for name in NEEDED_BY_DELAY {
        if let Some(class) = env.load_if_present(name, None)? {
            class.initialise()?;
        }
    }
    Ok(())
}
