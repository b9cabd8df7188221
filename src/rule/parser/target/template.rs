//! Patterns for the text that tools print around a method's name.
//!
//! A space stands for any run of spaces, even none. `{n}` is a number, `{x}` an address, `{m}` a module and `{f}` a
//! source file. All else stands for itself, in either case.

use super::frame::names_source;
use crate::rule::parser::cursor::{is_name_part, is_name_start, is_space, prefix_while};

/// The length of the start of `text` that fits the template. It never ends inside a word.
pub(super) fn fit(mut template: &str, text: &str) -> Option<usize> {
    let mut rest = text;
    while let Some(first) = template.chars().next() {
        let (placeholder, length) = match template.get(..3) {
            Some("{n}") => (3, number(rest)?),
            Some("{x}") => (3, 2 + nonempty(prefix_while(rest.strip_prefix("0x")?, |next| next.is_ascii_hexdigit()))?),
            Some("{m}") => (3, module(rest)?),
            Some("{f}") => (3, file(rest)?),
            _ if first == ' ' => (1, prefix_while(rest, is_space).len()),
            _ => (1, rest.starts_with(|next: char| next.eq_ignore_ascii_case(&first)).then_some(1)?),
        };
        (template, rest) = (&template[placeholder..], &rest[length..]);
    }
    let fitted = &text[..text.len() - rest.len()];
    let ends_inside_word = fitted.ends_with(is_name_part) && rest.starts_with(is_name_part) && !rest.starts_with("_[");
    (!ends_inside_word).then_some(fitted.len())
}

fn nonempty(text: &str) -> Option<usize> {
    (!text.is_empty()).then_some(text.len())
}

/// An unknown line is -1, and jdb writes `1,024`.
fn number(text: &str) -> Option<usize> {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let digits = prefix_while(unsigned, |next| next.is_ascii_digit() || next == ',').trim_end_matches(',');
    digits.starts_with(|first| first != ',').then_some(text.len() - unsigned.len() + digits.len())
}

/// It needs a dot or a version, or it could be a clause's keyword.
fn module(text: &str) -> Option<usize> {
    let name = prefix_while(text, |next| is_name_part(next) || ".@+-".contains(next));
    let is_dotted = name.split_once('.').is_some_and(|(_, after)| after.starts_with(is_name_start));
    (is_dotted || name.contains('@')).then_some(name.len())
}

fn file(text: &str) -> Option<usize> {
    let name = prefix_while(text, |next| is_name_part(next) || ".-".contains(next));
    names_source(name).then_some(name.len())
}
