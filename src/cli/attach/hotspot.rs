//! HotSpot's attach protocol, spoken directly so that attaching needs no JDK.
//!
//! A JVM opens `/tmp/.java_pidN` when it gets SIGQUIT and finds `/tmp/.attach_pidN`. A request is a version, a
//! command and three arguments, each ended by NUL. The answer is a status line, then text.

use std::io::{self, Read, Write};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, thread};

use earlyret::os::{self, Process};

const LISTENER_PATIENCE: Duration = Duration::from_secs(10);
/// A JVM that is still starting may drop the first signal.
const SIGNAL_INTERVAL: Duration = Duration::from_secs(5);
const POLL_INTERVAL: Duration = Duration::from_millis(10);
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
    #[error("it has ended")]
    Ended,
    #[error(
        "it did not listen within {LISTENER_PATIENCE:?}; it may be stopped or hung, not be HotSpot, \
         run with -XX:+DisableAttachMechanism, or have had its socket in /tmp deleted"
    )]
    NotListening,
    #[error("its attach socket is held by another process ({0})")]
    Impostor(u32),
    #[error("it gave no answer within {LOAD_PATIENCE:?}")]
    NoAnswer,
    #[error("it forbids loading agents; start it with -XX:+EnableDynamicAgentLoading, or with the agent")]
    LoadingDisabled,
    #[error("the agent could not start; the JVM's standard error says why")]
    AgentFailed,
    #[error("it could not load {}: {answer}", library.display())]
    NotLoaded { library: PathBuf, answer: String },
    #[error("cannot create {}: {cause}", path.display())]
    Trigger { path: PathBuf, cause: io::Error },
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The process must be a JVM.
pub fn load_agent(jvm: &Process, library: &Path, options: &str) -> Result<(), HotSpotError> {
    connect(jvm)
        .and_then(|stream| request_load(stream, library, options))
        .and_then(|answer| judge(&answer, library))
        .map_err(|cause| HotSpotError { pid: jvm.pid, cause })
}

fn connect(jvm: &Process) -> Result<UnixStream, Cause> {
    let socket = temporary_file(jvm, ".java_pid");
    let stream = UnixStream::connect(&socket).or_else(|_| start_listener(jvm, &socket))?;
    match os::peer_of(&stream)?.pid {
        holder if holder == jvm.pid => Ok(stream),
        holder => Err(Cause::Impostor(holder)),
    }
}

fn start_listener(jvm: &Process, socket: &Path) -> Result<UnixStream, Cause> {
    let _trigger = Trigger::create(temporary_file(jvm, ".attach_pid"))?;
    let start = Instant::now();
    let mut next_signal = start;
    while start.elapsed() < LISTENER_PATIENCE {
        let now = Process::find(jvm.pid).ok_or(Cause::Ended)?;
        // Without a handler, as under -Xrs or early in start-up, the signal would end the JVM.
        if Instant::now() >= next_signal && now.catches_quit() {
            now.send_quit()?;
            next_signal = Instant::now() + SIGNAL_INTERVAL;
        }
        thread::sleep(POLL_INTERVAL);
        if let Ok(stream) = UnixStream::connect(socket) {
            return Ok(stream);
        }
    }
    Err(Cause::NotListening)
}

fn temporary_file(jvm: &Process, prefix: &str) -> PathBuf {
    jvm.reach(format!("/tmp/{prefix}{}", jvm.inner_pid).as_ref())
}

/// The file that makes SIGQUIT mean "listen". It is removed when dropped.
struct Trigger(PathBuf);

impl Trigger {
    fn create(path: PathBuf) -> Result<Trigger, Cause> {
        match fs::File::create_new(&path) {
            Err(cause) if cause.kind() != io::ErrorKind::AlreadyExists => Err(Cause::Trigger { path, cause }),
            _ => Ok(Trigger(path)),
        }
    }
}

impl Drop for Trigger {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
    }
}

fn request_load(mut stream: UnixStream, library: &Path, options: &str) -> Result<String, Cause> {
    let path_is_absolute = b"true";
    let fields: [&[u8]; 6] =
        [b"1", b"load", library.as_os_str().as_encoded_bytes(), path_is_absolute, options.as_bytes(), b""];
    stream.write_all(&fields.join(&0))?;
    stream.set_read_timeout(Some(LOAD_PATIENCE))?;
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
