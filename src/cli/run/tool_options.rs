//! The environment variables that are the one way into every JVM that a command starts.
//!
//! JDK 8 reads only so much of them, so the rules travel in a file.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// The first is the standard one. The second is HotSpot's own, and serves when the first is full.
const VARIABLES: [&str; 2] = ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"];
/// JDK 8 ignores the whole of a longer value.
const JDK_8_MAX_BYTES: usize = 1023;
/// JDK 8 ignores the options after these.
const JDK_8_MAX_OPTIONS: usize = 64;

pub const NO_JVM: &str = "the command started no JVM with the agent; it may have cleared JAVA_TOOL_OPTIONS, \
    handed its work to a daemon or a container, or changed to another user, who cannot read the agent or the rules \
    without --any-user";
pub const NO_ROOM: &str = "JDK 8 cannot have loaded the agent: it takes at most 1,023 bytes and 64 options from \
    JAVA_TOOL_OPTIONS or _JAVA_OPTIONS, and the agent's flag fits in neither";

/// The variable that carries the agent's flag to the command.
pub struct Carrier {
    pub name: &'static str,
    pub value: OsString,
    pub fits_jdk_8: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum FlagError {
    #[error("the JVM cannot load an agent from {}; set XDG_CACHE_HOME to a UTF-8 path without `=`", .0.display())]
    Library(PathBuf),
    #[error("the agent cannot be told of {}; set TMPDIR to a UTF-8 path without `\"`", .0.display())]
    Session(PathBuf),
}

/// The `-agentpath` flag, quoted as one item of the variable.
pub fn agent_flag(library: &Path, session: &Path, options: &[String]) -> Result<String, FlagError> {
    let library = text_without('=', library).ok_or_else(|| FlagError::Library(library.into()))?;
    let session = text_without('"', session).ok_or_else(|| FlagError::Session(session.into()))?;
    let options: String = options.iter().flat_map(|option| [",", option]).collect();
    let flag = format!("-agentpath:{library}=session=\"{session}\"{options}");
    // The JVM knows no escapes, but joins quoted parts as a shell does.
    Ok(format!("'{}'", flag.replace('\'', r#"'"'"'"#)))
}

impl Carrier {
    /// Which JDKs the command will start is unknown, so this prefers a variable that all of them can read.
    pub fn choose(flag: &str, inherited: impl Fn(&'static str) -> Option<OsString>) -> Carrier {
        let [standard, spare] = VARIABLES.map(|name| Carrier::new(name, inherited(name).unwrap_or_default(), flag));
        if !standard.fits_jdk_8 && spare.fits_jdk_8 { spare } else { standard }
    }

    /// The user's own options come first, so that a debugger among them loads as it would alone.
    fn new(name: &'static str, mut value: OsString, flag: &str) -> Carrier {
        // Spaces within quotes make this too high, which is the safe side.
        let own_options = value.to_string_lossy().split_whitespace().count();
        if !value.is_empty() {
            value.push(" ");
        }
        value.push(flag);
        Carrier { name, fits_jdk_8: value.len() <= JDK_8_MAX_BYTES && own_options < JDK_8_MAX_OPTIONS, value }
    }
}

fn text_without(separator: char, path: &Path) -> Option<&str> {
    path.to_str().filter(|text| !text.contains(separator))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_may_hold_spaces_commas_and_apostrophes() {
        let flag = agent_flag("/ann's cache/lib.so".as_ref(), "/a, b".as_ref(), &["strict".into()]).unwrap();
        assert_eq!(flag, r#"'-agentpath:/ann'"'"'s cache/lib.so=session="/a, b",strict'"#);
        assert!(matches!(agent_flag("/a=b/lib.so".as_ref(), "/tmp".as_ref(), &[]), Err(FlagError::Library(_))));
    }

    #[test]
    fn the_flag_goes_where_jdk_8_reads_it() {
        let choose = |standard: &str, spare: &str| {
            let inherited = |name| Some(if name == VARIABLES[0] { standard } else { spare }.into());
            let carrier = Carrier::choose("-flag", inherited);
            (carrier.name, carrier.fits_jdk_8)
        };
        let (roomy, full) = ("x".repeat(1017), "x".repeat(1018));
        assert_eq!(choose(&roomy, ""), ("JAVA_TOOL_OPTIONS", true));
        assert_eq!(choose(&full, &roomy), ("_JAVA_OPTIONS", true));
        assert_eq!(choose(&full, &full), ("JAVA_TOOL_OPTIONS", false));
        assert_eq!(choose(&"-Da ".repeat(63), ""), ("JAVA_TOOL_OPTIONS", true));
        assert_eq!(choose(&"-Da ".repeat(64), ""), ("_JAVA_OPTIONS", true));
    }
}
