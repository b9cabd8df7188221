//! `earlyret remove`

use clap::ArgGroup;
use earlyret::control::message::{Reply, Request};
use earlyret::os::Process;

use super::Outcome;
use super::jvm_process::JvmProcess;
use super::remote::{Remote, UnexpectedReply, removed_lines};

/// Remove rules from a running JVM
///
/// Returns once they can no longer fire. A call that is waiting out a rule's delay wakes, and runs the real method.
#[derive(clap::Args)]
#[command(group = ArgGroup::new("which").args(["id", "tag", "all"]).required(true))]
// Clap would put the group before the PID.
#[command(override_usage = "earlyret remove [OPTIONS] <PID> <ID|--tag <NAME>|--all>")]
pub struct Remove {
    #[command(flatten)]
    remote: Remote,
    /// The rule's id, as add and status print it
    id: Option<u64>,
    /// Remove the rules that apply added under this tag
    #[arg(long, value_name = "NAME")]
    tag: Option<String>,
    /// Remove every rule
    #[arg(long)]
    all: bool,
}

impl Remove {
    pub fn execute(self) -> Outcome {
        let request = match (self.id, self.tag) {
            (Some(id), _) => Request::Remove { id },
            (None, Some(tag)) => Request::RemoveTag { tag },
            (None, None) => Request::RemoveAll,
        };
        let (_, Reply::Removed(rules)) = self.remote.change(&request)? else {
            return Err(UnexpectedReply.into());
        };
        let status = self.remote.show(&rules, |rules| removed_lines(rules))?;
        if self.all
            && let Ok(Ok(Some(jvm))) = Process::find_own(self.remote.pid).map(JvmProcess::of)
        {
            jvm.expect_one_agent()?;
        }
        Ok(status)
    }
}
