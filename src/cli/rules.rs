//! The `-e` and `-f` options.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, value_parser};
use earlyret::rule::{ParsedRule, parse_rule, read_rule_file};

pub const INLINE: &str = "rule";
pub const FILE: &str = "file";

/// In the order given, since the first rule that fires wins. A derived `Args` would lose the order of `-e` and `-f`.
pub struct RuleSources(Vec<Source>);

enum Source {
    Inline(String),
    File(PathBuf),
}

#[derive(Default)]
pub struct Parsed {
    pub rules: Vec<ParsedRule>,
    /// A message for each rule or file that could not be read.
    pub errors: Vec<String>,
}

impl RuleSources {
    pub fn parse(&self) -> Parsed {
        let mut parsed = Parsed::default();
        for source in &self.0 {
            match source {
                Source::Inline(text) => match parse_rule(text) {
                    Ok(rule) => parsed.rules.push(rule),
                    Err(error) => parsed.errors.push(error.to_string()),
                },
                Source::File(path) => parsed.rules.extend(read_rule_file(path).unwrap_or_else(|error| {
                    parsed.errors.extend(error.messages());
                    error.into_readable_rules()
                })),
            }
        }
        parsed
    }
}

impl Args for RuleSources {
    fn augment_args(command: Command) -> Command {
        let repeatable = |name, short| Arg::new(name).short(short).long(name).action(ArgAction::Append);
        let inline = repeatable(INLINE, 'e').value_name("RULE").help("A rule; may repeat");
        let file = repeatable(FILE, 'f').value_name("FILE").help("A file of rules, one a line; may repeat");
        command.arg(inline).arg(file.value_parser(value_parser!(PathBuf)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for RuleSources {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let positions = |option| matches.indices_of(option).into_iter().flatten();
        let inline = matches.get_many(INLINE).into_iter().flatten().cloned().map(Source::Inline);
        let files = matches.get_many(FILE).into_iter().flatten().cloned().map(Source::File);
        let mut sources: Vec<_> = positions(INLINE).zip(inline).chain(positions(FILE).zip(files)).collect();
        sources.sort_by_key(|(position, _)| *position);
        Ok(RuleSources(sources.into_iter().map(|(_, source)| source).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_the_order_given_and_the_good_lines_of_a_bad_file() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "a.B.m = = 0\na.B.m = 2\n").unwrap();
        let line = ["test", "-e", "a.B.m = 1", "-f", file.path().to_str().unwrap(), "-e", "a.B.m = 3", "-e", "?"];
        let matches = RuleSources::augment_args(Command::new("test")).get_matches_from(line);

        let parsed = RuleSources::from_arg_matches(&matches).unwrap().parse();
        let texts: Vec<_> = parsed.rules.iter().map(|rule| &rule.text).collect();
        assert_eq!(texts, ["a.B.m = 1", "a.B.m = 2", "a.B.m = 3"]);
        assert_eq!(parsed.errors.len(), 2);
    }
}
