//! `earlyret methods`

use earlyret::inspect::MethodListing;
use earlyret::rule::parse_target;

use super::inspection::{Inspection, restart_without_tool_options};
use super::{Outcome, output};

/// List the methods that a target matches
///
/// Each line starts with a target for that method alone. Then come its return type, descriptor, flags and parameter
/// names, and why it cannot be forced, if so.
#[derive(clap::Args)]
pub struct Methods {
    #[command(flatten)]
    inspection: Inspection,
    /// Such as 'java.io.File.get*', or a class
    target: String,
}

impl Methods {
    pub fn execute(self) -> Outcome {
        restart_without_tool_options()?;
        // A class without a package does not parse as a target.
        let whole_class = |error| parse_target(&format!("{}.*", self.target)).map_err(|_| error);
        let target = parse_target(&self.target).or_else(whole_class)?;
        let methods = self.inspection.start()?.methods(&target)?;
        output::lines(output::table(methods.into_iter().map(row)))
    }
}

fn row(method: MethodListing) -> [String; 6] {
    let name = |(index, name): (usize, Option<String>)| name.unwrap_or_else(|| format!("arg{index}"));
    let parameters: Vec<String> = method.parameter_names.into_iter().enumerate().map(name).collect();
    let refusal = method.refusal.unwrap_or_default();
    [method.target, method.returns, method.descriptor, method.flags.join(" "), parameters.join(", "), refusal]
}
