//! Which JVM this is, and what the agent does differently for it. What is said of OpenJ9 comes from its source.

use super::{ErrorCode, JvmError};
use crate::options::EngineChoice;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum VmKind {
    /// With any JVM that is not known to differ.
    HotSpot,
    OpenJ9,
}

/// What OpenJ9 does not allow.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum OpenJ9Limit {
    #[error("it cannot take a breakpoint, since OpenJ9 would lose what the rule throws")]
    ThrowAtBreakpoint,
    #[error("on OpenJ9 no rule can throw from a lambda or another hidden class; name the method that it calls")]
    ThrowInLambda,
    #[error("`unstick` does not work on OpenJ9, which loses an exception that an agent throws from an event")]
    Unstick,
    #[error("`timeout` is refused on OpenJ9, where a running call is not known to end safely")]
    Timeout,
    #[error("on OpenJ9 ForceEarlyReturn slows the whole JVM, so it needs engine=force in -agentpath")]
    ForcedReturn,
    #[error("it was running when the clock was first moved, and on OpenJ9 that call keeps the real clock")]
    RunningClockReader,
    #[error("OpenJ9 will not show the class's code, as happens if it has a dynamic constant, such as JaCoCo adds")]
    UnreadableClass,
}

impl VmKind {
    /// By the property `java.vm.name`.
    pub fn named(name: &str) -> Self {
        if name.contains("OpenJ9") || name.starts_with("IBM J9") { Self::OpenJ9 } else { Self::HotSpot }
    }

    pub fn rule_out(self, limit: OpenJ9Limit) -> Result<(), OpenJ9Limit> {
        if self == Self::OpenJ9 { Err(limit) } else { Ok(()) }
    }

    /// Merely to reserve breakpoints puts all of OpenJ9's JIT in its debugging mode, so that must be asked for.
    pub fn engine_for(self, choice: EngineChoice) -> EngineChoice {
        if self == Self::OpenJ9 && choice == EngineChoice::Auto { EngineChoice::Patch } else { choice }
    }

    /// On OpenJ9 that capability costs what breakpoints do.
    pub fn reserves_forced_return(self, choice: EngineChoice) -> bool {
        self == Self::HotSpot || choice == EngineChoice::Force
    }

    /// Why a rule that may throw cannot have a breakpoint.
    pub fn against_throw(self, is_in_hidden_class: bool) -> Option<OpenJ9Limit> {
        let limit = if is_in_hidden_class { OpenJ9Limit::ThrowInLambda } else { OpenJ9Limit::ThrowAtBreakpoint };
        self.rule_out(limit).err()
    }

    /// Older HotSpots can set a breakpoint in a former version of a method, and then restore the wrong instruction.
    pub fn misplaces_breakpoints(self, jdk: u32) -> bool {
        self == Self::HotSpot && jdk < 17
    }

    /// Whether `GetConstantPool` has the names of attributes, and the indexes that annotations use. OpenJ9 makes up a
    /// pool that agrees only with `GetBytecodes`.
    pub fn keeps_original_pool(self) -> bool {
        self == Self::HotSpot
    }

    /// For a failure of `GetBytecodes` or `GetConstantPool`.
    pub(super) fn explain_unread_code(self, error: JvmError) -> JvmError {
        match (self, error.code()) {
            (Self::OpenJ9, Some(ErrorCode::INTERNAL)) => OpenJ9Limit::UnreadableClass.into(),
            _ => error,
        }
    }

    /// `specification` is the property `java.vm.specification.version`. OpenJ9's JVMTI version can lag behind its JDK.
    pub(super) fn jdk_version(self, jvmti_version: u32, specification: &str) -> u32 {
        let stated = specification.parse().ok().filter(|_| self == Self::OpenJ9);
        // JVMTI has had the JDK's number since 9, and before that was 1.2.
        stated.unwrap_or(jvmti_version >> 16 & 0xfff).max(8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use EngineChoice::{Auto, Force, Patch};
    use VmKind::{HotSpot, OpenJ9};

    #[test]
    fn a_jvm_is_known_by_its_name() {
        for (name, kind) in [
            ("Eclipse OpenJ9 VM", OpenJ9),
            ("IBM J9 VM", OpenJ9),
            ("OpenJDK 64-Bit Server VM", HotSpot),
            ("Java HotSpot(TM) 64-Bit Server VM", HotSpot),
            ("", HotSpot),
        ] {
            assert_eq!(VmKind::named(name), kind, "{name}");
        }
    }

    #[test]
    fn openj9_takes_debugging_capabilities_only_under_force() {
        for (kind, choice, engine, reserves) in [
            (HotSpot, Auto, Auto, true),
            (HotSpot, Force, Force, true),
            (HotSpot, Patch, Patch, true),
            (OpenJ9, Auto, Patch, false),
            (OpenJ9, Force, Force, true),
            (OpenJ9, Patch, Patch, false),
        ] {
            let decided = (kind.engine_for(choice), kind.reserves_forced_return(choice));
            assert_eq!(decided, (engine, reserves), "{kind:?} {choice}");
        }
    }

    #[test]
    fn only_hotspot_throws_at_a_breakpoint() {
        for (kind, is_hidden, limit) in [
            (HotSpot, false, None),
            (HotSpot, true, None),
            (OpenJ9, false, Some(OpenJ9Limit::ThrowAtBreakpoint)),
            (OpenJ9, true, Some(OpenJ9Limit::ThrowInLambda)),
        ] {
            assert_eq!(kind.against_throw(is_hidden), limit, "{kind:?} {is_hidden}");
        }
    }

    #[test]
    fn only_old_hotspots_misplace_breakpoints() {
        for (kind, jdk, misplaces) in [(HotSpot, 16, true), (HotSpot, 17, false), (OpenJ9, 8, false)] {
            assert_eq!(kind.misplaces_breakpoints(jdk), misplaces, "{kind:?} {jdk}");
        }
    }

    #[test]
    fn only_an_internal_error_of_openj9_is_put_down_to_the_class() {
        let failure = |code| JvmError::Jvmti { function: "GetBytecodes", code };
        let (internal, lapsed) = (failure(ErrorCode::INTERNAL), failure(ErrorCode::INVALID_METHODID));
        assert_eq!(OpenJ9.explain_unread_code(internal.clone()), OpenJ9Limit::UnreadableClass.into());
        assert_eq!(OpenJ9.explain_unread_code(lapsed.clone()), lapsed);
        assert_eq!(HotSpot.explain_unread_code(internal.clone()), internal);
    }

    #[test]
    fn the_version_of_openj9_is_that_of_its_specification() {
        for (kind, jvmti, specification, jdk) in [
            (HotSpot, 0x3001_0203, "1.8", 8),
            (HotSpot, 0x3015_0000, "11", 21),
            (OpenJ9, 0x3001_0203, "1.8", 8),
            (OpenJ9, 0x300b_0000, "17", 17),
            (OpenJ9, 0x300b_0000, "", 11),
        ] {
            assert_eq!(kind.jdk_version(jvmti, specification), jdk, "{kind:?} {jvmti:x} {specification}");
        }
    }
}
