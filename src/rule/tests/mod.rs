mod expressions;
mod files;
mod grammar;
mod messages;
mod names;
mod round_trip;

use super::{Rule, parse_rule};

#[track_caller]
fn rule(text: &str) -> Rule {
    parse_rule(text).unwrap_or_else(|error| panic!("{error}")).rule
}

fn utf16(text: &str) -> Vec<u16> {
    text.encode_utf16().collect()
}
