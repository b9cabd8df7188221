//! How the agent comes into a JVM: at start-up, by an attach, or from the jar. And the events that it then gets.

use std::io::{self, Write};
use std::path::PathBuf;
use std::str::Utf8Error;
use std::sync::{Mutex, Once};
use std::time::{Duration, Instant};
use std::{mem, panic, process, thread};

use jni_sys::JNI_EDETACHED;

use super::{AGENT, Agent, commands, copies};
use crate::control::server;
use crate::deadline::Deadlines;
use crate::engine::{self, CapabilityError, ClockError, Engine, Origin, as_agent};
use crate::jvm::{AotStep, Class, Env, Event, JvmError, Listener, Location, Object, RawVm, ThreadEvent, Vm};
use crate::options::{EngineChoice, HELP, Options, OptionsError};
use crate::os::ListenError;
use crate::rule::read_rule_file;
use crate::session::Session;
use crate::sync::Locking;
use crate::{log, os};

/// The options of each `-agentpath` for any copy of this library, kept until the JVM can run Java.
static AT_LOAD: Mutex<Option<Options>> = Mutex::new(None);

#[derive(Debug, thiserror::Error)]
pub(super) enum StartError {
    #[error(transparent)]
    Options(#[from] OptionsError),
    #[error("the agent's options are not UTF-8: {0}")]
    Encoding(#[from] Utf8Error),
    #[error("cannot open the log file {}: {cause}", path.display())]
    LogFile { path: PathBuf, cause: io::Error },
    #[error("`unstick` and `help` work only in -agentpath, when the JVM starts")]
    OnlyAtStart,
    #[error(transparent)]
    Capability(#[from] CapabilityError),
    #[error(transparent)]
    Clock(#[from] ClockError),
    #[error(transparent)]
    Control(#[from] ListenError),
    #[error(transparent)]
    Jvm(#[from] JvmError),
}

impl StartError {
    fn announce(&self) {
        match self {
            Self::Options(error) => error.messages().iter().for_each(log::fatal),
            other => log::fatal(other),
        }
    }

    /// Exits by itself, because a JVM whose agent returns an error prints to standard output.
    fn stop_jvm(&self) -> ! {
        self.announce();
        process::exit(1)
    }
}

/// `Agent_OnLoad`. A mistake in the options ends the process.
pub(super) fn load(vm: RawVm, options: &[u8]) {
    let prepare = || {
        let options = read_options(options)?;
        if options.help {
            // The reader may have gone, as with `| head`.
            let _ = io::stdout().write_all(HELP.as_bytes());
            process::exit(0);
        }
        let vm = connect(vm)?;
        let mut at_load = AT_LOAD.locked();
        let merged = at_load.get_or_insert_default();
        merged.merge(options);
        engine::reserve_at_load(vm, merged.engine.unwrap_or_default())?;
        if merged.unstick {
            engine::reserve_for_unstick(vm)?;
        }
        Ok(vm.set_event(Event::VmInit, true, None)?)
    };
    prepare().unwrap_or_else(|error: StartError| error.stop_jvm());
}

/// `Agent_OnAttach`, and `JNI_OnLoad` without options. Returns whether it worked; the JVM goes on either way.
pub(super) fn attach(vm: RawVm, options: &[u8]) -> bool {
    let join = || {
        let options = read_options(options)?;
        if options.unstick || options.help {
            return Err(StartError::OnlyAtStart);
        }
        connect_once_live(vm)?.attached(c"earlyret-attach", |env| Agent::running(env)?.apply(env, options))?
    };
    as_agent(join).inspect_err(StartError::announce).is_ok()
}

fn read_options(bytes: &[u8]) -> Result<Options, StartError> {
    let mut options = Options::parse(&os::decode_options(bytes)?)?;
    if let Some(level) = options.log {
        log::set_level(level);
    }
    if let Some(path) = &options.log_file {
        log::send_to(path).map_err(|cause| StartError::LogFile { path: path.clone(), cause })?;
    }
    for session in open_sessions(&options.sessions) {
        options.rules.extend(read_rule_file(&session.rules_file()).map_err(OptionsError::from)?);
    }
    Ok(options)
}

fn open_sessions(directories: &[PathBuf]) -> impl Iterator<Item = Session> {
    directories.iter().filter_map(|directory| Session::open(directory))
}

fn connect(vm: RawVm) -> Result<Vm, JvmError> {
    static PANIC_HOOK: Once = Once::new();
    // The library has a standard library of its own, so this is no other code's hook.
    PANIC_HOOK.call_once(|| panic::set_hook(Box::new(|panic| log::error(format_args!("internal error: {panic}")))));
    let vm = Vm::connect(vm)?;
    copies::become_the_agent();
    vm.listen::<Agent>()?;
    Ok(vm)
}

/// HotSpot takes attach requests a little before it will give an agent its environment.
fn connect_once_live(vm: RawVm) -> Result<Vm, JvmError> {
    let deadline = Instant::now() + Duration::from_secs(5);
    loop {
        match connect(vm) {
            Err(JvmError::Jni { status: JNI_EDETACHED, .. }) if Instant::now() < deadline => {
                thread::sleep(Duration::from_millis(5))
            }
            connected => return connected,
        }
    }
}

impl Agent {
    /// Starts the agent if need be. A Java agent may call the API before this library's own VMInit.
    pub(super) fn running(env: Env) -> Result<&'static Self, StartError> {
        let mut at_load = AT_LOAD.locked();
        if let Some(agent) = AGENT.get() {
            return Ok(agent);
        }
        let (vm, options) = (env.vm(), at_load.take());
        // Breakpoints that a late attach happens to get would be lost to a debugger that the program starts later.
        let choice = options.as_ref().map_or(EngineChoice::Patch, |options| options.engine.unwrap_or_default());
        let engine = Engine::start(vm, choice, env.aot_step()? == Some(AotStep::Recording))?;
        vm.set_event(Event::VmDeath, true, None)?;
        let agent = AGENT.get_or_init(|| Self {
            vm,
            engine,
            registry: Default::default(),
            class_index: Default::default(),
            unsticker: Default::default(),
            deadlines: Default::default(),
            housekeeper: Default::default(),
            standby: Default::default(),
            is_applying: Default::default(),
            options: Default::default(),
            session: Default::default(),
            server: Default::default(),
        });
        drop(at_load);
        log::info(format_args!("version {} started with engine={}", env!("CARGO_PKG_VERSION"), agent.engine.kind()));
        agent.apply(env, options.unwrap_or_default())?;
        Ok(agent)
    }

    fn apply(&'static self, env: Env, mut options: Options) -> Result<(), StartError> {
        let (rules, wants_control) = (mem::take(&mut options.rules), options.control);
        if let Some(session) = open_sessions(&options.sessions).reduce(Session::around)
            && let Err(error) = self.session.get_or_init(|| session).mark_started()
        {
            log::warning(format_args!("cannot reach `earlyret run`: {error}"));
        }
        // Before the rules, so that no class is retransformed that has their breakpoints.
        if let Some(spec) = options.clock.take() {
            self.engine.clock.set(env, &spec)?;
            log::info(format_args!("set the clock to {spec}"));
        }
        self.options.locked().merge(options);
        self.update_standby();
        self.add_all(
            env,
            rules.into_iter().map(|rule| (rule, Origin { at_start: true, ..Origin::default() })).collect(),
        )?;

        let mut open = self.server.locked();
        if wants_control && open.is_none() {
            let server = open.insert(server::start(move |request, client| commands::handle(self, request, client))?);
            log::info(format_args!("listening on {}", server.path().display()));
        }
        Ok(())
    }
}

impl Listener for Agent {
    fn vm_init(env: Env) {
        // Whatever the agent did there would go into the cache.
        if env.aot_step() == Ok(Some(AotStep::Assembling)) {
            return;
        }
        let is_for_unstick = || AGENT.get().is_some_and(|agent| agent.options.locked().unstick);
        match as_agent(|| Self::running(env)) {
            // The Java API can unstick without the socket, and a command that needs it says so.
            Err(StartError::Control(error @ ListenError::Unsupported(_))) if is_for_unstick() => log::info(error),
            // The rules are in force, and a socket that cannot be opened must not cost the program its start.
            Err(StartError::Control(error)) => log::error(error),
            Err(error) => error.stop_jvm(),
            Ok(_) => {}
        }
    }

    fn vm_death(env: Env) {
        if let Some(agent) = AGENT.get() {
            as_agent(|| agent.finish(env));
        }
    }

    fn class_loaded(class: &Class) {
        let Some(agent) = AGENT.get() else { return };
        agent.class_index.note(class);
        if !agent.registry.is_idle() {
            agent.preload_hook(class);
        }
    }

    fn class_prepared(class: &Class) {
        let Some(agent) = AGENT.get() else { return };
        agent.class_index.note(class);
        if !agent.registry.is_idle() {
            agent.arm_linked(class);
        }
    }

    fn class_loading(env: Env, loader: Option<&Object>, name: Option<&[u8]>, bytes: &[u8]) -> Option<Vec<u8>> {
        AGENT.get()?.engine.clock.class_loading(env, loader, name, bytes)
    }

    fn class_changing(class: &Class, bytes: &[u8]) -> Option<Vec<u8>> {
        as_agent(|| AGENT.get()?.engine.class_changing(class, bytes))
    }

    #[inline]
    fn breakpoint(env: Env, location: Location) {
        if let Some(agent) = AGENT.get()
            && agent.engine.on_breakpoint(env, location.method)
        {
            agent.wake_disarmer();
        }
    }

    fn thread_event(thread: &Object, event: ThreadEvent) {
        let Some(agent) = AGENT.get() else { return };
        let has_thrown = |deadlines: &Deadlines| matches!(event, ThreadEvent::Step(at) if deadlines.step(thread, at));
        if !agent.deadlines.get().is_some_and(has_thrown) {
            agent.unsticker.thread_event(thread, event);
        }
    }
}
