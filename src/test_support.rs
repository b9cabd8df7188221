//! What the unit tests of several modules share.

use std::io::Write;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use tempfile::NamedTempFile;

/// The same cases on every run. Set `PROPTEST_CASES` for a longer search.
pub fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// Valid text with a few stretches replaced by `fragments`, which gets further into a parser than noise does.
pub fn damaged(
    valid: impl Strategy<Value = String>,
    fragments: &'static [&'static str],
) -> impl Strategy<Value = String> {
    let replacement = prop_oneof![8 => select(fragments).prop_map(str::to_owned), 1 => "(?s).?"];
    let edits = prop::collection::vec((any::<Index>(), 0..4_usize, replacement), 1..4);
    (valid, edits).prop_map(|(text, edits)| {
        let mut characters: Vec<char> = text.chars().collect();
        for (place, length, replacement) in edits {
            let start = place.index(characters.len() + 1);
            characters.splice(start..characters.len().min(start + length), replacement.chars());
        }
        characters.into_iter().collect()
    })
}

pub fn file_holding(bytes: impl AsRef<[u8]>) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(bytes.as_ref()).unwrap();
    file
}

#[track_caller]
pub fn assert_contains(message: &str, fragment: &str) {
    assert!(message.contains(fragment), "no {fragment:?} in:\n{message}");
}
