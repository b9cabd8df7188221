//! Whether a JVM allows attaching. This must be known beforehand: one that does not answers the signal with a thread
//! dump on its standard output.

use crate::cli::jvm_process::JvmProcess;

/// HotSpot's own limit on the file's size.
const MAX_COUNTER_BYTES: usize = 2 << 20;

pub fn is_attach_disabled(jvm: &JvmProcess) -> bool {
    read_counters(jvm).and_then(|counters| disabled_by_counters(&counters)).unwrap_or_else(|| {
        let variable = |name| jvm.process.variable(name).unwrap_or_default();
        let arguments = jvm.process.arguments().join(" ");
        let flags = [variable("JAVA_TOOL_OPTIONS"), variable("JDK_JAVA_OPTIONS"), arguments, variable("_JAVA_OPTIONS")];
        disabled_by_flags(&flags.join(" "))
    })
}

fn read_counters(jvm: &JvmProcess) -> Option<Vec<u8>> {
    jvm.process.open(jvm.performance_data()?).ok()?.read(MAX_COUNTER_BYTES).ok()
}

/// The counters know also of flags from files. The first capability is attaching.
fn disabled_by_counters(counters: &[u8]) -> Option<bool> {
    const NAME: &[u8] = b"sun.rt.jvmCapabilities\0";
    let name = counters.windows(NAME.len()).position(|window| window == NAME)?;
    counters[name + NAME.len()..].iter().find(|&&byte| byte != 0).map(|&capability| capability == b'0')
}

/// The last mention wins.
fn disabled_by_flags(flags: &str) -> bool {
    flags.rfind("-XX:+DisableAttachMechanism") > flags.rfind("-XX:-DisableAttachMechanism")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_first_capability() {
        assert_eq!(disabled_by_counters(b"x\0sun.rt.jvmCapabilities\x000100"), Some(true));
        assert_eq!(disabled_by_counters(b"x\0sun.rt.jvmCapabilities\0\x001000"), Some(false));
        assert_eq!(disabled_by_counters(b"x\0"), None);
    }

    #[test]
    fn the_last_flag_wins() {
        assert!(!disabled_by_flags("java a.Main"));
        assert!(disabled_by_flags("-XX:-DisableAttachMechanism java -XX:+DisableAttachMechanism"));
        assert!(!disabled_by_flags("-XX:+DisableAttachMechanism java -XX:-DisableAttachMechanism"));
    }
}
