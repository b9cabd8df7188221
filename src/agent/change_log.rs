//! The line that the log gets for each change by a client.

use std::sync::Arc;
use std::time::Duration;

use super::change::Command;
use crate::clock::{Setting, format_utc};
use crate::engine::RuleState;
use crate::log;

impl Command<'_> {
    pub fn log(self, what: String) {
        log::changes([self.log_line(None, false, None, what)]);
    }

    /// For a change that the client may be holding.
    pub fn log_lasting(self, what: String) {
        log::changes([self.log_line(None, self.client.is_holding(), None, what)]);
    }

    pub fn log_rules(self, verb: &str, rules: &[Arc<RuleState>]) {
        log::changes(rules.iter().map(|rule| {
            self.log_line(rule.origin.tag.as_deref(), rule.origin.is_held, rule.time_left(), format!("{verb} {rule}"))
        }));
    }

    /// The user's own text comes last, or in quotes, so that it cannot pass for a field.
    pub fn log_line(self, tag: Option<&str>, is_held: bool, time_left: Option<Duration>, what: String) -> String {
        let tag = tag.map_or("none".to_owned(), |tag| format!("{tag:?}"));
        let expires = match time_left {
            Some(left) => format_utc(Setting::REAL.now() + left.as_millis() as i64),
            None if is_held => "hold".to_owned(),
            None => "never".to_owned(),
        };
        format!("uid={} tag={tag} expires={expires} {what}", self.client.uid)
    }
}
