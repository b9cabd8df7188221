//! The class and method of a target, in each of the ways that Java's tools print them.

use super::cursor::{Cursor, is_name_part, is_space, prefix_while};
use super::{Parsed, TargetCause};
use crate::rule::{Parameters, Quoted, Target};

const INITIALISERS: [&str; 2] = ["<init>", "<clinit>"];
const SOURCE_ENDINGS: [&str; 8] =
    ["Native Method", "Unknown Source", "<generated>", ".java", ".kt", ".scala", ".groovy", ".clj"];

/// Kotlin puts `-` in the names that it mangles.
fn is_pattern_part(character: char) -> bool {
    is_name_part(character) || matches!(character, '*' | '-')
}

impl Cursor<'_> {
    pub(super) fn target(&mut self) -> Parsed<Target> {
        self.token_start();
        if self.eat_word_and_space("new") {
            return self.constructor();
        }
        let is_stack_line = self.eat_word_and_space("at");
        let name = prefix_while(self.rest(), |next| is_pattern_part(next) || "./#:@+<>".contains(next));
        let is_frame = is_stack_line || source_location(&self.rest()[name.len()..]).is_some();
        self.advance(module_prefix(name, is_frame).len());

        let (class, method) = self.class_and_method()?;
        let parameters = if self.eat_source_location() { Parameters::Any } else { self.parameters()? };
        Ok(Target { class, method, parameters })
    }

    /// Takes nothing unless a space follows, since the word could start a name.
    fn eat_word_and_space(&mut self, word: &str) -> bool {
        let seen = self.rest().strip_prefix(word).is_some_and(|rest| rest.starts_with(is_space));
        if seen {
            self.advance(word.len());
            self.token_start();
        }
        seen
    }

    fn constructor(&mut self) -> Parsed<Target> {
        let mut names = vec![self.name_pattern("the name of a class after `new`")?];
        while self.rest().starts_with(['.', '/']) {
            self.advance(1);
            names.push(self.name_pattern("the name of a class")?);
        }
        self.skip_type_arguments()?;
        Ok(Target { class: names.join("."), method: "<init>".to_owned(), parameters: self.parameters()? })
    }

    fn class_and_method(&mut self) -> Parsed<(String, String)> {
        let start = self.offset();
        let mut names = vec![self.name_pattern("a target such as `com.acme.Flags.enabled`")?];
        while let Some(separator) = [".", "/", "#", "::"].into_iter().find(|each| self.rest().starts_with(each)) {
            self.advance(separator.len());
            if let Some(initialiser) = INITIALISERS.into_iter().find(|each| self.rest().starts_with(each)) {
                self.advance(initialiser.len());
                names.push(initialiser.to_owned());
                break;
            }
            names.push(self.name_pattern("the name of a class or a method")?);
            if matches!(separator, "#" | "::") {
                break;
            }
        }
        // `com.acme.**` is every method under that package.
        if names.last().is_some_and(|last| last == "**") {
            names.push("*".to_owned());
        }
        match names.split_last() {
            Some((method, class)) if !class.is_empty() => Ok((class.join("."), method.clone())),
            _ => Err(self.error_at(start, TargetCause::IncompleteTarget(Quoted::new(self.taken_since(start))).into())),
        }
    }

    fn name_pattern(&mut self, wanted: &'static str) -> Parsed<String> {
        match self.take_while(is_pattern_part) {
            "" => Err(self.expected_here(wanted)),
            name => Ok(name.to_owned()),
        }
    }

    fn eat_source_location(&mut self) -> bool {
        self.token_start();
        let Some(location) = source_location(self.rest()) else { return false };
        self.advance(location.len());
        // Logback and Log4j add the jar: `~[app.jar:1.0]`.
        if (self.sees("~[") || self.sees("["))
            && let Some(close) = self.rest().find(']')
        {
            self.advance(close + 1);
        }
        true
    }
}

/// The `(B.java:12)` that `text` starts with.
fn source_location(text: &str) -> Option<&str> {
    let (inside, _) = text.strip_prefix('(')?.split_once(')')?;
    let has_line = inside.rsplit_once(':').is_some_and(|(_, line)| line.parse::<i32>().is_ok());
    (has_line || names_source(inside)).then(|| &text[..inside.len() + 2])
}

pub(super) fn names_source(text: &str) -> bool {
    SOURCE_ENDINGS.iter().any(|ending| text.ends_with(ending))
}

/// The `loader/module@version/` of a stack frame, as opposed to the packages of javap's `a/b/C.m`.
fn module_prefix(name: &str, is_frame: bool) -> &str {
    // A slash before a digit belongs to a hidden class: `B$$Lambda/0x0001`.
    let mut slashes = name.rmatch_indices('/').map(|(slash, _)| slash + 1);
    let end = slashes.find(|&after| !name[after..].starts_with(|next: char| next.is_ascii_digit()));
    let (prefix, member) = name.split_at(end.unwrap_or(0));
    let names_module = is_frame || prefix.contains(['.', '@']) || prefix.ends_with("//");
    if names_module && member.contains(['.', '#', ':']) { prefix } else { "" }
}
