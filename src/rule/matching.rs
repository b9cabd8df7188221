//! Whether a target names a class, a method or an overload.

use super::{Parameters, Target};
use crate::signature::{JavaType, MethodDescriptor};

impl Target {
    pub fn is_wildcard(&self) -> bool {
        self.class_is_wildcard() || self.method.contains('*')
    }

    pub fn class_is_wildcard(&self) -> bool {
        self.class.contains('*')
    }

    /// A `.` in the target also matches the `$` of a nested class. `*` crosses no `.`; `**` does, and `a.**.B` also
    /// matches `a.B`. A class goes by its source's name too, since the class of that name may never be linked.
    pub fn matches_class(&self, binary_name: &str) -> bool {
        self.spells_class(binary_name) || source_class(binary_name).is_some_and(|source| self.spells_class(source))
    }

    /// The name by which the target matches this class, where that is not the class's own.
    pub fn source_class_of<'n>(&self, binary_name: &'n str) -> Option<&'n str> {
        source_class(binary_name).filter(|source| self.spells_class(source) && !self.spells_class(binary_name))
    }

    /// Every method of the class that the whole target could name, since `a.B` parses as the method `B` of `a`.
    pub fn as_class(&self) -> Option<Self> {
        let is_plain = !self.is_wildcard() && self.parameters == Parameters::Any && !self.method.starts_with('<');
        let class = format!("{}.{}", self.class, self.method);
        is_plain.then(|| Self { class, method: "*".to_owned(), parameters: Parameters::Any })
    }

    fn spells_class(&self, binary_name: &str) -> bool {
        matches_pattern(self.class.as_bytes(), binary_name.as_bytes())
    }

    pub fn matches_name(&self, method_name: &str) -> bool {
        matches_pattern(self.method.as_bytes(), method_name.as_bytes())
    }

    pub fn matches_descriptor(&self, descriptor: &MethodDescriptor) -> bool {
        match &self.parameters {
            Parameters::Any => true,
            Parameters::Descriptor(wanted) => wanted == descriptor,
            Parameters::Listed(listed) => {
                listed.len() == descriptor.parameters.len()
                    && listed.iter().zip(&descriptor.parameters).all(|(listed, actual)| actual.is_named_by(listed))
            }
        }
    }
}

/// The same for a class and for every target without a wildcard that matches it.
pub fn class_key(name: &str) -> String {
    let mut key = name.replace(['$', '/'], ".");
    let trimmed = key.trim_end_matches('.');
    key.truncate(source_class(trimmed).unwrap_or(trimmed).len());
    key
}

/// `Cfg` for `Cfg$`, a Scala object, and `Tools` for `Tools__PricesKt`, a part of a Kotlin multi-file class.
fn source_class(binary_name: &str) -> Option<&str> {
    binary_name.strip_suffix('$').or_else(|| {
        let simple_name = binary_name.strip_suffix("Kt")?.rfind(['.', '$', '/']).map_or(0, |separator| separator + 1);
        let length = binary_name[simple_name..].find("__").filter(|&length| length > 0)?;
        Some(&binary_name[..simple_name + length])
    })
}

/// The binary names that a dotted name may stand for, least nested first.
pub fn binary_name_candidates(dotted: &str) -> Vec<String> {
    /// More than any real class has. Without a limit the result would be quadratic in the name's length.
    const MAX_NESTED_CLASSES: usize = 32;

    let mut name = dotted.to_owned();
    let mut candidates = vec![name.clone()];
    for (dot, _) in dotted.rmatch_indices('.').take(MAX_NESTED_CLASSES) {
        name.replace_range(dot..=dot, "$");
        candidates.push(name.clone());
    }
    candidates
}

impl JavaType {
    /// A parameter list may name a class without its package or its outer class.
    pub fn is_named_by(&self, listed: &Self) -> bool {
        match (listed, self) {
            (Self::Array(listed), Self::Array(actual)) => actual.is_named_by(listed),
            (Self::Class(listed), Self::Class(actual)) => actual.len().checked_sub(listed.len()).is_some_and(|cut| {
                let (qualifier, suffix) = actual.as_bytes().split_at(cut);
                qualifier.last().is_none_or(|&last| matches_byte(b'.', last))
                    && matches_plain(listed.as_bytes(), suffix)
            }),
            _ => listed == self,
        }
    }
}

/// `Class.getName` puts a `/` before the number of a hidden class.
fn matches_byte(wanted: u8, actual: u8) -> bool {
    wanted == actual || (wanted == b'.' && matches!(actual, b'$' | b'/'))
}

fn matches_plain(wanted: &[u8], actual: &[u8]) -> bool {
    wanted.len() == actual.len() && wanted.iter().zip(actual).all(|(&wanted, &actual)| matches_byte(wanted, actual))
}

fn matches_pattern(pattern: &[u8], name: &[u8]) -> bool {
    // This runs for every class that loads, and nearly all of them differ within the first few bytes.
    let head =
        pattern.iter().zip(name).take_while(|&(&wanted, &actual)| wanted != b'*' && matches_byte(wanted, actual));
    let head_length = head.count();
    if pattern.get(head_length) != Some(&b'*') {
        return head_length == pattern.len() && head_length == name.len();
    }
    // The dot after `**` may match nothing, so it is no part of the tail.
    let tail = pattern.iter().rev().take_while(|&&wanted| wanted != b'*' && wanted != b'.');
    tail.zip(name.iter().rev()).all(|(wanted, actual)| wanted == actual)
        && matches_wildcards(&pattern[head_length..], name, head_length)
}

/// Tracks every length of `name` that the pattern so far can match, so nothing is tried twice.
fn matches_wildcards(mut pattern: &[u8], name: &[u8], start: usize) -> bool {
    let mut reached = vec![false; name.len() + 1];
    reached[start] = true;
    while let Some(shortest) = reached.iter().position(|&is_reached| is_reached) {
        let longer = shortest + 1..=name.len();
        pattern = match pattern {
            [] => return reached[name.len()],
            [b'*', b'*', b'.', rest @ ..] => {
                // The empty match is for a whole name only: `a**.B` does not match `aB`.
                for (end, is_reached) in reached.iter_mut().enumerate().skip(shortest) {
                    *is_reached = end == 0 || matches_byte(b'.', name[end - 1]);
                }
                rest
            }
            [b'*', b'*', rest @ ..] => {
                reached[longer].fill(true);
                rest
            }
            [b'*', rest @ ..] => {
                longer.for_each(|end| reached[end] |= reached[end - 1] && name[end - 1] != b'.');
                rest
            }
            [wanted, rest @ ..] => {
                longer.rev().for_each(|end| reached[end] = reached[end - 1] && matches_byte(*wanted, name[end - 1]));
                reached[shortest] = false;
                rest
            }
        };
    }
    false
}
