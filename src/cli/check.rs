//! `earlyret check`

use std::process::ExitCode;

use clap::ArgGroup;

use super::inspection::{Inspection, restart_without_tool_options};
use super::rules::{self, Parsed, RuleSources};
use super::{Outcome, output};

/// Type-check rules without running the program
///
/// No code of the program runs, not even a static initialiser. The JDK is that of JAVA_HOME, else of the java on PATH.
#[derive(clap::Args)]
#[command(group = ArgGroup::new("rules").args([rules::INLINE, rules::FILE]).required(true).multiple(true))]
pub struct Check {
    #[command(flatten)]
    inspection: Inspection,
    #[command(flatten)]
    rules: RuleSources,
}

impl Check {
    pub fn execute(self) -> Outcome {
        restart_without_tool_options()?;
        let Parsed { rules, errors } = self.rules.parse();
        errors.iter().for_each(output::error);
        let mut all_fit = errors.is_empty();
        if !rules.is_empty() {
            let inspector = self.inspection.start()?;
            for rule in &rules {
                let verdict = inspector.check(rule);
                let about_rule = |message| format!("`{}`: {message}", rule.text);
                verdict.warnings.iter().map(about_rule).for_each(output::warning);
                if let Some(error) = &verdict.error {
                    output::error(about_rule(error));
                    all_fit = false;
                } else {
                    let details =
                        [output::indented("", &verdict.methods), output::indented("skipped ", &verdict.skipped)];
                    output::lines([format!("ok  {}", rule.text)].into_iter().chain(details.concat()))?;
                }
            }
        }
        Ok(if all_fit { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
