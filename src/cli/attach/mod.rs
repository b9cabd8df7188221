//! `earlyret attach`

mod hotspot;
mod permission;

use std::error::Error;
use std::io;
use std::path::{Path, PathBuf};

use earlyret::os::Process;

use super::carried::{LIBRARY, UnpackError};
use super::jvm_process::JvmProcess;
use super::{Outcome, output};

/// Load the agent into a running JVM, and open its control socket
///
/// A JVM that started without the agent gets the patch engine, and cannot unstick.
#[derive(clap::Args)]
pub struct Attach {
    /// The JVM's process id, as `earlyret ps` lists it
    pid: u32,
}

#[derive(Debug, thiserror::Error)]
enum AttachError {
    #[error("cannot tell whether process {pid} is a JVM: {cause}")]
    Opaque { pid: u32, cause: io::Error },
    #[error("process {0} is not a JVM; `earlyret ps` lists those")]
    NotAJvm(u32),
    #[error("JVM {0} forbids attaching, by -XX:+DisableAttachMechanism; start it with the agent's `control` option")]
    Disabled(u32),
    #[error(
        "JVM {0} is OpenJ9, which would answer HotSpot's attach signal with a dump; start it with the agent's \
         `control` option"
    )]
    OpenJ9(u32),
    #[error(
        "JVM {0} loaded the agent, which opened no control socket; the JVM's standard error may say why. An agent of \
         an earlier release cannot replace a socket that was deleted, and then its rules stay until the JVM restarts"
    )]
    NoSocket(u32),
    #[error(
        "JVM {pid} has no temporary directory from which it can load the agent: {cause}; start it with TMPDIR set to \
         one that is writable and not noexec, or with the agent's `control` option"
    )]
    NoPlace { pid: u32, cause: UnpackError },
}

impl Attach {
    pub fn execute(self) -> Outcome {
        let pid = self.pid;
        let jvm = JvmProcess::of(Process::find_own(pid)?)
            .map_err(|cause| AttachError::Opaque { pid, cause })?
            .ok_or(AttachError::NotAJvm(pid))?;
        jvm.expect_one_agent().unwrap_or_else(output::warning);
        if jvm.process.has_control_socket() {
            return output::lines([format!("JVM {pid} has the agent already")]);
        }
        if jvm.is_openj9() {
            return Err(AttachError::OpenJ9(pid).into());
        } else if permission::is_attach_disabled(&jvm) {
            return Err(AttachError::Disabled(pid).into());
        }

        let load = |library: &Path| hotspot::load_agent(&jvm.process, library, "control");
        match loaded_library(&jvm).map(load) {
            Some(Ok(())) => {}
            Some(Err(error)) if !error.is_about_the_file() => return Err(error.into()),
            // If the JVM has the agent after all, the new copy defers to it.
            _ => load(&carried_library(&jvm.process)?)?,
        }
        if !jvm.process.has_control_socket() {
            return Err(AttachError::NoSocket(pid).into());
        }
        output::lines([format!("attached to JVM {pid}")])
    }
}

/// The JVM knows a library that it has loaded by its path, even once the file is deleted.
fn loaded_library(jvm: &JvmProcess) -> Option<&Path> {
    let file = jvm.agent_libraries().min_by_key(|library| library.is_first_release)?.file;
    let is_replaced = file.is_deleted && jvm.process.open(&file.path).is_ok();
    (!is_replaced).then_some(&file.path)
}

/// The path of a library that the JVM can load, in its own view of the file system.
fn carried_library(process: &Process) -> Result<PathBuf, Box<dyn Error>> {
    if process.has_same_user() {
        let cached = LIBRARY.unpack()?;
        if process.open(&cached).is_ok_and(|seen| seen.is_at(&cached) && !seen.is_noexec()) {
            return Ok(cached);
        }
    }
    Ok(LIBRARY.unpack_for(process).map_err(|cause| AttachError::NoPlace { pid: process.pid, cause })?)
}
