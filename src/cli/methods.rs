//! `earlyret methods`

use earlyret::control::message::{Reply, Request};
use earlyret::inspect::parse_listed;
use earlyret::report::MethodListing;

use super::inspection::{Inspection, restart_without_tool_options};
use super::remote::{Remote, UnexpectedReply};
use super::{Outcome, output};

/// List the methods that a target matches
///
/// Each line starts with a target for that method alone. Then come its return type, descriptor, flags and parameter
/// names, and why it cannot be forced, if so.
#[derive(clap::Args)]
pub struct Methods {
    #[command(flatten)]
    inspection: Inspection,
    /// List from the classes that this running JVM has loaded
    #[arg(long, conflicts_with = "class_path")]
    pid: Option<u32>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Such as 'java.io.File.get*', or a class
    target: String,
}

impl Methods {
    pub fn execute(self) -> Outcome {
        restart_without_tool_options()?;
        let target = parse_listed(&self.target)?;
        let methods = match self.pid {
            None => self.inspection.start()?.methods(&target)?,
            Some(pid) => match Remote::of(pid).ask(&Request::Methods { target: self.target })? {
                Reply::Methods(methods) => methods,
                _ => return Err(UnexpectedReply.into()),
            },
        };
        if self.json { output::json(&methods) } else { output::lines(output::table(methods.into_iter().map(row))) }
    }
}

fn row(method: MethodListing) -> [String; 6] {
    let name = |(index, name): (usize, Option<String>)| name.unwrap_or_else(|| format!("arg{index}"));
    let parameters: Vec<String> = method.parameter_names.into_iter().enumerate().map(name).collect();
    let refusal = method.refusal.unwrap_or_default();
    [method.target, method.returns, method.descriptor, method.flags.join(" "), parameters.join(", "), refusal]
}
