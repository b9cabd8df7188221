//! `earlyret apply`

use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::NonEmptyStringValueParser;
use earlyret::control::message::Request;
use earlyret::rule::read_rule_file;

use super::dry_run::{self, DryRunFlag};
use super::hold::Change;
use super::{Outcome, output};

/// Put a file's rules into a running JVM, in place of those with the same tag
///
/// All of the rules are added, or none. Each call meets either the old rules or the new ones.
#[derive(clap::Args)]
pub struct Apply {
    #[command(flatten)]
    change: Change,
    #[command(flatten)]
    dry_run: DryRunFlag,
    /// A file of rules, one a line
    #[arg(short, long)]
    file: PathBuf,
    /// The name of the set; the default is the file's name
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    tag: Option<String>,
}

impl Apply {
    pub fn execute(self) -> Outcome {
        let rules: Vec<_> = match read_rule_file(&self.file) {
            Ok(rules) => rules.into_iter().map(|rule| rule.text).collect(),
            Err(error) => {
                error.messages().iter().for_each(output::error);
                return Ok(ExitCode::FAILURE);
            }
        };
        let tag = self.tag.unwrap_or_else(|| self.file.file_name().unwrap_or_default().to_string_lossy().into_owned());
        if rules.is_empty() {
            output::warning(format_args!(
                "{} has no rules, so it only removes those tagged {tag:?}",
                self.file.display()
            ));
        }
        if self.dry_run.is_set {
            return dry_run::execute(&self.change.remote, rules, Some(tag));
        }
        self.change.make(Request::Apply { rules, tag })
    }
}
