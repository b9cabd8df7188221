//! The names of methods that are no Java identifiers: initialisers, quoted names and Scala's operators.

use std::borrow::Cow;

use super::{CONSTRUCTOR, Cursor, Parsed, is_pattern_part, is_space, prefix_while};
use crate::rule::Target;
use crate::rule::error::is_unprintable;

const INITIALISERS: [&str; 2] = [CONSTRUCTOR, "<clinit>"];
/// As Scala's compilers write them in a class file.
const OPERATORS: [(char, &str); 18] = [
    ('+', "$plus"),
    ('-', "$minus"),
    ('*', "$times"),
    ('/', "$div"),
    ('%', "$percent"),
    ('=', "$eq"),
    ('<', "$less"),
    ('>', "$greater"),
    ('!', "$bang"),
    ('&', "$amp"),
    ('|', "$bar"),
    ('^', "$up"),
    ('~', "$tilde"),
    ('?', "$qmark"),
    (':', "$colon"),
    ('@', "$at"),
    ('#', "$hash"),
    ('\\', "$bslash"),
];

fn operator_name(character: char) -> Option<&'static str> {
    OPERATORS.into_iter().find(|&(operator, _)| operator == character).map(|(_, name)| name)
}

fn is_operator(character: char) -> bool {
    operator_name(character).is_some()
}

/// `$plus` for `+`, and `name_$eq` for `name_=`. The hash that Kotlin puts after a `-` may end in `_-` too.
fn encode_operator(name: &str) -> String {
    let stem = name.trim_end_matches(is_operator);
    if stem.is_empty() || (stem.ends_with('_') && !stem.contains('-')) {
        name[stem.len()..].chars().filter_map(operator_name).fold(stem.to_owned(), |name, next| name + next)
    } else {
        name.to_owned()
    }
}

/// A name that was typed without quotes, where `*` is a wildcard.
pub(super) fn encoded(name: &str) -> String {
    if name.contains('*') { name.to_owned() } else { encode_operator(name) }
}

impl Cursor<'_> {
    pub(super) fn special_method_name(&mut self) -> Parsed<Option<String>> {
        if let Some(initialiser) = INITIALISERS.into_iter().find(|each| self.eat_adjacent(each)) {
            return Ok(Some(initialiser.to_owned()));
        }
        // Kotlin and Scala use the first, and javap the second.
        if let Some(quote) = ["`", "\""].into_iter().find(|quote| self.eat_adjacent(quote)) {
            let name = self.take_while(|next| !"`\"".contains(next) && !is_unprintable(next));
            if name.is_empty() || !self.eat_adjacent(quote) {
                return Err(self.expected_here("the name of a method, then its closing quote"));
            }
            return Ok(Some(encode_operator(name)));
        }
        let operator = prefix_while(self.rest(), is_operator);
        let stands_alone =
            self.rest()[operator.len()..].chars().next().is_none_or(|next| is_space(next) || next == '(');
        if !stands_alone || matches!(operator, "" | "=") || operator.starts_with(['*', '#']) || operator.ends_with('*')
        {
            return Ok(None);
        }
        self.advance(operator.len());
        Ok(Some(encode_operator(operator)))
    }
}

impl Target {
    /// The name of a method as a target has to spell it.
    pub fn written_method(name: &str) -> Cow<'_, str> {
        let is_plain = name.chars().all(is_pattern_part) || INITIALISERS.contains(&name);
        if is_plain { name.into() } else { format!("`{name}`").into() }
    }
}
