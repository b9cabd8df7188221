//! The real name that a mistyped one was probably meant to be.

use super::class_key;

/// Comparing two names takes the product of their lengths, and nobody types one longer than this.
const MAX_COMPARED_BYTES: usize = 512;
const MAX_EDITS: usize = 3;

/// The likeliest of `candidates`, or `None` if none is plausibly what was meant. Letter case and `$` for `.` count as
/// no difference. A typo ranks before the same class in another package.
pub fn nearest<'a>(wanted: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if wanted.len() > MAX_COMPARED_BYTES {
        return None;
    }
    let folded = fold(wanted);
    let simple = last_name(&folded);
    let ranked = candidates.into_iter().filter_map(|candidate| {
        let has_same_simple_name = last_name(candidate).eq_ignore_ascii_case(simple);
        let edits = typo_edits(&folded, candidate).or(has_same_simple_name.then_some(MAX_EDITS + 1))?;
        // The name itself settles a tie, so the answer does not depend on the order in which classes loaded.
        Some((edits, strsim::osa_distance(wanted, candidate), candidate))
    });
    ranked.min().map(|(_, _, candidate)| candidate)
}

fn typo_edits(folded: &str, candidate: &str) -> Option<usize> {
    if folded.len().abs_diff(candidate.len()) > MAX_EDITS {
        return None;
    }
    let candidate = fold(candidate);
    // A shared package does not make two short class names alike.
    let simple = last_name(folded);
    if strsim::osa_distance(simple, last_name(&candidate)) > allowed_edits(simple) {
        return None;
    }
    Some(strsim::osa_distance(folded, &candidate)).filter(|&edits| edits <= allowed_edits(folded))
}

fn allowed_edits(name: &str) -> usize {
    ((name.chars().count() + 1) / 3).min(MAX_EDITS)
}

fn fold(name: &str) -> String {
    class_key(name).to_lowercase()
}

fn last_name(name: &str) -> &str {
    name.rsplit(['.', '$']).next().unwrap_or(name)
}
