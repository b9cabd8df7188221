//! JVMTI capabilities. Some slow the whole JVM for good once taken, so each is asked for only when needed.

use super::table::CapabilityBits;
use super::{JvmResult, Vm};

macro_rules! capabilities {
    ($($variant:ident = $bit:literal $name:ident,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Capability {
            $($variant = $bit,)*
        }

        #[cfg(test)]
        impl Capability {
            pub(super) const NAMED: &[(&str, Self)] = &[$((stringify!($name), Self::$variant)),*];
        }
    };
}

capabilities! {
    TagObjects = 0 can_tag_objects,
    Bytecodes = 3 can_get_bytecodes,
    OwnedMonitors = 5 can_get_owned_monitor_info,
    ContendedMonitor = 6 can_get_current_contended_monitor,
    SignalThread = 10 can_signal_thread,
    SourceFileName = 11 can_get_source_file_name,
    LineNumbers = 12 can_get_line_numbers,
    Locals = 14 can_access_local_variables,
    SingleStep = 16 can_generate_single_step_events,
    Exceptions = 17 can_generate_exception_events,
    FramePop = 18 can_generate_frame_pop_events,
    Breakpoints = 19 can_generate_breakpoint_events,
    Suspend = 20 can_suspend,
    ThreadCpuTime = 23 can_get_thread_cpu_time,
    MethodExit = 25 can_generate_method_exit_events,
    ForceEarlyReturn = 33 can_force_early_return,
    ConstantPool = 35 can_get_constant_pool,
    Retransform = 37 can_retransform_classes,
    VirtualThreads = 44 can_support_virtual_threads,
}

fn bits(capabilities: &[Capability]) -> CapabilityBits {
    let mut words = [0; 4];
    for &capability in capabilities {
        words[capability as usize / 32] |= 1 << (capability as usize % 32);
    }
    words
}

impl Vm {
    /// All or nothing.
    pub fn add_capabilities(self, capabilities: &[Capability]) -> JvmResult<()> {
        // SAFETY: the pointer is to a whole capability set.
        unsafe { self.jvmti.AddCapabilities(&bits(capabilities)) }
    }

    pub fn relinquish_capabilities(self, capabilities: &[Capability]) -> JvmResult<()> {
        // SAFETY: the pointer is to a whole capability set.
        unsafe { self.jvmti.RelinquishCapabilities(&bits(capabilities)) }
    }
}
