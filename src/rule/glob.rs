//! The patterns of `thread` and `matches`. Compiled rules match them in Java; this serves to choose a stuck thread.

use super::Glob;

const ANY_RUN: u16 = b'*' as u16;
const ANY_ONE: u16 = b'?' as u16;

impl Glob {
    pub fn new(pattern: &str) -> Self {
        Self(pattern.encode_utf16().collect())
    }

    /// The text before a final `*`, if that is the only wildcard.
    pub fn as_prefix(&self) -> Option<&[u16]> {
        self.0.strip_suffix(&[ANY_RUN]).filter(|prefix| !prefix.contains(&ANY_RUN) && !prefix.contains(&ANY_ONE))
    }

    /// Takes time proportional to the product of the two lengths at worst.
    pub fn matches(&self, mut text: &[u16]) -> bool {
        let mut pattern = self.0.as_slice();
        // Only the latest `*` ever has to take more: whatever an earlier one could take, it can too.
        let mut latest_run = None;
        while let [next, text_after @ ..] = text {
            (pattern, text) = match (pattern, latest_run) {
                ([ANY_RUN, rest @ ..], _) => *latest_run.insert((rest, text)),
                ([ANY_ONE, rest @ ..], _) => (rest, after_first_character(text)),
                ([unit, rest @ ..], _) if unit == next => (rest, text_after),
                (_, Some((rest, untaken))) => *latest_run.insert((rest, after_first_character(untaken))),
                (_, None) => return false,
            };
        }
        pattern.iter().all(|&unit| unit == ANY_RUN)
    }
}

fn after_first_character(text: &[u16]) -> &[u16] {
    match text {
        [0xd800..=0xdbff, 0xdc00..=0xdfff, rest @ ..] | [_, rest @ ..] => rest,
        [] => text,
    }
}
