//! `JAVA_TOOL_OPTIONS`, the one way into every JVM that a command starts.
//!
//! JDK 8 ignores the variable beyond about 1 KiB, so the rules travel in a file.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub const VARIABLE: &str = "JAVA_TOOL_OPTIONS";
pub const NO_JVM: &str = "the command started no JVM with the agent; it may have cleared JAVA_TOOL_OPTIONS, \
    or handed its work to a daemon or a container";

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

/// The user's own options come first, so that a debugger among them loads as it would alone.
pub fn with_inherited(flag: String) -> OsString {
    let mut value = env::var_os(VARIABLE).unwrap_or_default();
    if !value.is_empty() {
        value.push(" ");
    }
    value.push(flag);
    value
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
}
