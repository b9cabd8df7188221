//! Splitting the option string into its items.

use super::OptionsError;
use crate::rule::Quoted;

/// An item that is not a rule.
pub struct Setting<'t> {
    pub name: &'t str,
    value: Option<&'t str>,
}

impl Setting<'_> {
    pub fn value(&self) -> Result<&str, OptionsError> {
        self.value.filter(|value| !value.is_empty()).ok_or_else(|| OptionsError::MissingValue(Quoted::new(self.name)))
    }

    pub fn switch(&self) -> Result<bool, OptionsError> {
        self.value.map_or(Ok(true), |_| Err(OptionsError::UnwantedValue(Quoted::new(self.name))))
    }
}

/// Takes the next item if it starts with one plain word, which no target is. Brackets and apostrophes mean nothing in
/// its value, since a path may hold them unpaired.
pub fn take_setting<'t>(rest: &mut &'t str) -> Result<Option<Setting<'t>>, OptionsError> {
    let (name, after_name) = rest.split_at(rest.find(['=', ',']).unwrap_or(rest.len()));
    let name = name.trim_end();
    if name.is_empty() || !name.chars().all(|next| next.is_alphanumeric() || matches!(next, '-' | '_')) {
        return Ok(None);
    }
    let Some(written) = after_name.strip_prefix('=').map(str::trim_start) else {
        *rest = after_name;
        return Ok(Some(Setting { name, value: None }));
    };
    let value;
    (value, *rest) = match written.strip_prefix('"') {
        Some(quoted) => split_at_closing_quote(quoted).ok_or_else(|| OptionsError::UnclosedQuote(Quoted::new(name)))?,
        None => {
            let (value, after) = written.split_once(',').unwrap_or((written, ""));
            (value.trim_end(), after)
        }
    };
    Ok(Some(Setting { name, value: Some(value) }))
}

/// The closing quote is the first that ends an item, so a path may hold others.
fn split_at_closing_quote(text: &str) -> Option<(&str, &str)> {
    let mut splits = text.match_indices('"').map(|(quote, _)| (&text[..quote], text[quote + 1..].trim_start()));
    splits.find(|(_, after)| after.is_empty() || after.starts_with(','))
}

/// Takes the text up to the first comma outside quotes and brackets.
pub fn take_rule<'t>(rest: &mut &'t str) -> &'t str {
    let mut open_brackets = 0_usize;
    let mut open_quote = None;
    let mut characters = rest.char_indices();
    let end = loop {
        let Some((index, character)) = characters.next() else { break rest.len() };
        match (open_quote, character) {
            (Some(_), '\\') => _ = characters.next(),
            (Some(quote), _) if quote == character => open_quote = None,
            (None, '"' | '\'') => open_quote = Some(character),
            (None, '(' | '[') => open_brackets += 1,
            (None, ')' | ']') => open_brackets = open_brackets.saturating_sub(1),
            (None, ',') if open_brackets == 0 => break index,
            // An apostrophe in a comment must not swallow the items after it.
            (None, '#') if rest[..index].ends_with(|before: char| before.is_whitespace() || before == ';') => {
                break rest[index..].find(',').map_or(rest.len(), |comma| index + comma);
            }
            _ => {}
        }
    };
    let rule;
    (rule, *rest) = rest.split_at(end);
    rule
}
