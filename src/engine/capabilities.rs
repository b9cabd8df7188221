//! Which capabilities are taken, and when.

use crate::jvm::{Capability, Event, JvmError, OpenJ9Limit, Vm};
use crate::log;
use crate::options::EngineChoice;

/// What the checker and the prologue need. A late attach gets these too.
const BASIC: &[Capability] =
    &[Capability::Bytecodes, Capability::ConstantPool, Capability::LineNumbers, Capability::Retransform];
const FORCE: &[Capability] = &[Capability::Breakpoints, Capability::Locals, Capability::ForceEarlyReturn];
const UNSTICK: &[Capability] = &[
    Capability::ForceEarlyReturn,
    Capability::SingleStep,
    Capability::FramePop,
    Capability::MethodExit,
    Capability::Exceptions,
    Capability::SignalThread,
    Capability::Locals,
    Capability::OwnedMonitors,
    Capability::ContendedMonitor,
];

#[derive(Debug, Clone, thiserror::Error)]
#[error("this JVM does not grant the capabilities that the agent needs: {0}")]
pub struct CapabilityError(#[from] JvmError);

fn take_basic(vm: Vm) -> Result<(), CapabilityError> {
    // Only JDK 21 and later know it.
    let _ = vm.add_capabilities(&[Capability::VirtualThreads]);
    Ok(vm.add_capabilities(BASIC)?)
}

/// Asks for what HotSpot grants only at load.
pub fn reserve_at_load(vm: Vm, choice: EngineChoice) -> Result<(), CapabilityError> {
    take_basic(vm)?;
    if vm.kind().reserves_forced_return(choice) {
        // `earlyret.ForceEarlyReturn` needs it under either engine. That class reports a refusal.
        let _ = vm.add_capabilities(&[Capability::ForceEarlyReturn]);
    }
    // Breakpoints belong to one agent, and a debugger that loads after us would stop the JVM if it were refused them.
    // Having held them once is enough to get them again later, if they are free then.
    if vm.kind().engine_for(choice) != EngineChoice::Patch && vm.add_capabilities(FORCE).is_ok() {
        vm.relinquish_capabilities(&[Capability::Breakpoints])?;
    }
    Ok(())
}

/// HotSpot grants these only at load. A debugger can hold them at the same time.
pub fn reserve_for_unstick(vm: Vm) -> Result<(), CapabilityError> {
    match vm.kind().rule_out(OpenJ9Limit::Unstick) {
        Ok(()) => vm.add_capabilities(UNSTICK)?,
        // The program can run without it.
        Err(limit) => log::warning(limit),
    }
    Ok(())
}

/// Gives the engine that this JVM allows.
pub(super) fn claim(vm: Vm, choice: EngineChoice) -> Result<EngineChoice, CapabilityError> {
    take_basic(vm)?;
    if vm.kind().engine_for(choice) == EngineChoice::Patch {
        return Ok(EngineChoice::Patch);
    }
    if vm.add_capabilities(FORCE).is_ok() {
        vm.set_event(Event::Breakpoint, true, None)?;
        return Ok(choice);
    }
    if choice == EngineChoice::Force {
        log::warning(
            "engine=force needs breakpoints, which the JVM grants neither beside a debugger nor after start-up; \
             using engine=patch",
        );
    }
    Ok(EngineChoice::Patch)
}
