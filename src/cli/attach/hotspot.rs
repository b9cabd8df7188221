//! HotSpot's attach protocol, spoken directly so that attaching needs no JDK.
//!
//! A request is a version, a command and three arguments, each ended by NUL. The answer is a status line, then text.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use earlyret::os::{self, Process, Socket};

/// HotSpot drops a request with a longer argument.
const MAX_PATH_BYTES: usize = 1024;
const LOAD_PATIENCE: Duration = Duration::from_secs(60);
const MAX_ANSWER_BYTES: u64 = 1 << 16;

#[derive(Debug, thiserror::Error)]
#[error("cannot attach to JVM {pid}: {cause}")]
pub struct HotSpotError {
    pid: u32,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error(transparent)]
    Socket(#[from] os::AttachError),
    #[error(
        "the path of the agent's library has {0} bytes, and HotSpot takes at most 1,024; \
         set XDG_CACHE_HOME to a shorter one"
    )]
    PathTooLong(usize),
    #[error("it gave no answer within {LOAD_PATIENCE:?}")]
    NoAnswer,
    #[error("it forbids loading agents; start it with -XX:+EnableDynamicAgentLoading, or with the agent")]
    LoadingDisabled,
    #[error("the agent could not start; the JVM's standard error says why")]
    AgentFailed,
    #[error("it could not load {}: {answer}", library.display())]
    NotLoaded { library: PathBuf, answer: String },
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl HotSpotError {
    /// Whether a library at another path might do.
    pub fn is_about_the_file(&self) -> bool {
        matches!(self.cause, Cause::PathTooLong(_) | Cause::NotLoaded { .. })
    }
}

/// The process must be a JVM.
pub fn load_agent(jvm: &Process, library: &Path, options: &str) -> Result<(), HotSpotError> {
    let load = || match library.as_os_str().len() {
        length if length > MAX_PATH_BYTES => Err(Cause::PathTooLong(length)),
        _ => judge(&request_load(jvm.connect_to_hotspot()?, library, options)?, library),
    };
    load().map_err(|cause| HotSpotError { pid: jvm.pid, cause })
}

fn request_load(stream: Socket, library: &Path, options: &str) -> Result<String, Cause> {
    let path_is_absolute = b"true";
    let fields: [&[u8]; 6] =
        [b"1", b"load", library.as_os_str().as_encoded_bytes(), path_is_absolute, options.as_bytes(), b""];
    // So short a request fits the connection's buffer whole.
    stream.send(&fields.join(&0), LOAD_PATIENCE)?;
    stream.set_read_timeout(LOAD_PATIENCE)?;
    let mut answer = Vec::new();
    match stream.take(MAX_ANSWER_BYTES).read_to_end(&mut answer) {
        Ok(_) => Ok(String::from_utf8_lossy(&answer).into()),
        Err(error) if error.kind() == io::ErrorKind::WouldBlock => Err(Cause::NoAnswer),
        Err(error) => Err(error.into()),
    }
}

/// After status 0 comes the agent's own result, bare on JDK 8. From JDK 21 on, a failure to load has status 0 too.
fn judge(answer: &str, library: &Path) -> Result<(), Cause> {
    let (status, text) = answer.split_once('\n').unwrap_or((answer, ""));
    let text = text.trim();
    match text.strip_prefix("return code: ").unwrap_or(text).parse::<i32>() {
        Ok(0) if status == "0" => Ok(()),
        Ok(_) => Err(Cause::AgentFailed),
        Err(_) if text.contains("EnableDynamicAgentLoading") => Err(Cause::LoadingDisabled),
        Err(_) => {
            let answer = if text.is_empty() { "it gave no reason".into() } else { text.replace('\n', " ") };
            Err(Cause::NotLoaded { library: library.into(), answer })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn understands_each_jdks_answers() {
        let judged = |answer| judge(answer, "/lib.so".as_ref());
        assert!(judged("0\n0\n").is_ok());
        assert!(judged("0\nreturn code: 0\n").is_ok());
        assert!(matches!(judged("0\nreturn code: -1\n"), Err(Cause::AgentFailed)));
        assert!(matches!(judged("-1\nUse -XX:+EnableDynamicAgentLoading to launch"), Err(Cause::LoadingDisabled)));
        for failure in ["", "-1\n", "0\n/lib.so was not loaded.\nno such file\n"] {
            assert!(matches!(judged(failure), Err(Cause::NotLoaded { .. })), "{failure}");
        }
    }
}
