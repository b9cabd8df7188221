//! `earlyret attach`

mod hotspot;
mod permission;

use std::error::Error;
use std::io;
use std::path::PathBuf;

use earlyret::control::{address, socket_directory};
use earlyret::os;

use super::carried::LIBRARY;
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
    #[error("JVM {0} loaded the agent, which opened no control socket; the JVM's standard error may say why")]
    NoSocket(u32),
}

impl Attach {
    pub fn execute(self) -> Outcome {
        let pid = self.pid;
        let jvm = JvmProcess::of(address::find_own(pid)?)
            .map_err(|cause| AttachError::Opaque { pid, cause })?
            .ok_or(AttachError::NotAJvm(pid))?;
        if address::is_listening(&jvm.process) {
            return output::lines([format!("JVM {pid} has the agent already")]);
        }
        if permission::is_attach_disabled(&jvm) {
            return Err(AttachError::Disabled(pid).into());
        }

        let library = library_for(&jvm)?;
        // HotSpot before JDK 11 listens to its own user alone, not even to root.
        os::as_user(jvm.process.user, || hotspot::load_agent(&jvm.process, &library, "control"))??;
        if !address::is_listening(&jvm.process) {
            return Err(AttachError::NoSocket(pid).into());
        }
        output::lines([format!("attached to JVM {pid}")])
    }
}

/// The path of a library that the JVM can read, in its own view of the file system.
fn library_for(jvm: &JvmProcess) -> Result<PathBuf, Box<dyn Error>> {
    // Another copy would be a second agent, which knew nothing of the first one's rules.
    if let Some(loaded) = jvm.agent_library() {
        return Ok(loaded.into());
    }
    let process = &jvm.process;
    if process.user.uid == os::current_user().uid {
        let cached = LIBRARY.unpack()?;
        if process.reach(&cached).is_file() {
            return Ok(cached);
        }
    }
    let directory = socket_directory(process.inner_uid());
    Ok(directory.join(os::as_user(process.user, || LIBRARY.unpack_in(&process.reach(&directory)))??))
}
