//! The class and method of a target, in each of the ways that Java's tools print them.

mod declaration;
mod frame;
mod method_name;
mod template;
#[cfg(test)]
mod tests;

use super::cursor::{Cursor, is_name_part, is_space, prefix_while};
use super::{Parsed, TargetCause};
use crate::rule::{Parameters, Quoted, Target};
pub(super) use frame::names_source;

const CONSTRUCTOR: &str = "<init>";
const SEPARATORS: [&str; 6] = [".", "/", "#", ":::", "::", ")."];
/// Any packages in between, and a class with its subtypes.
const POINTCUT_SEPARATORS: [&str; 2] = ["..", "+."];
const QUOTES: [(&str, &str); 3] = [("'", "a closing `'`"), ("\"", "a closing `\"`"), ("`", "a closing backquote")];
const JAVADOC_TAGS: [&str; 3] = ["{@link", "{@linkplain", "{@code"];

/// Kotlin puts `-` in the names that it mangles.
fn is_pattern_part(character: char) -> bool {
    is_name_part(character) || matches!(character, '*' | '-')
}

impl Cursor<'_> {
    pub(super) fn target(&mut self) -> Parsed<Target> {
        self.token_start();
        if let Some((quote, wanted)) = QUOTES.into_iter().find(|(quote, _)| self.eat(quote)) {
            let target = self.nested(Self::target)?;
            return self.expect(quote, wanted).map(|()| target);
        }
        if JAVADOC_TAGS.into_iter().any(|tag| self.eat_word_and_space(tag)) {
            let target = self.nested(Self::target)?;
            let _label = self.take_while(|next| !matches!(next, '{' | '}' | '\n'));
            return self.expect("}", "`}` at the end of the link").map(|()| target);
        }
        if self.eat_word_and_space("new") {
            return self.constructor();
        }
        if let Some(target) = self.pointcut()? {
            return Ok(target);
        }
        let is_stack_line = self.skip_frame_start();
        let mut target = match self.intellij_frame() {
            Some(target) => target,
            None => self.declaration(false)?.map_or_else(|| self.plain_target(is_stack_line), Ok)?,
        };
        if target.parameters != Parameters::Any {
            self.skip_trailing_return_type();
        }
        self.skip_frame_end(&mut target);
        Ok(target)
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

    /// Moves on only if `parse` gives something.
    fn try_form<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        parse(&mut ahead).inspect(|_| *self = ahead)
    }

    fn constructor(&mut self) -> Parsed<Target> {
        let class = self.class_pattern("the name of a class after `new`")?;
        Ok(Target { class, method: CONSTRUCTOR.to_owned(), parameters: self.parameters()? })
    }

    fn class_pattern(&mut self, wanted: &'static str) -> Parsed<String> {
        let mut names = vec![self.name_pattern(wanted)?];
        while self.rest().starts_with(['.', '/']) {
            self.advance(1);
            names.push(self.name_pattern("the name of a class")?);
        }
        Ok(names.join("."))
    }

    fn plain_target(&mut self, is_stack_line: bool) -> Parsed<Target> {
        let name = prefix_while(self.rest(), |next| is_pattern_part(next) || "./#:@+<>".contains(next));
        let is_frame = is_stack_line || frame::source_location(&self.rest()[name.len()..]).is_some();
        self.advance(module_prefix(name, is_frame).len());
        self.skip_receiver_class();

        let (class, mut method) = self.class_and_method(false)?;
        self.finish_frame_name(&mut method);
        let parameters = if self.eat_source_location() { Parameters::Any } else { self.parameters()? };
        Ok(Target { class, method, parameters })
    }

    /// Eclipse writes `Sub(Base).m` for an inherited method.
    fn skip_receiver_class(&mut self) {
        self.try_form(|ahead| {
            ahead.class_pattern("a class").ok()?;
            let inside = ahead.rest().strip_prefix('(')?;
            let declaring = prefix_while(inside, |next| is_name_part(next) || ".,<>".contains(next));
            inside[declaring.len()..].starts_with(").").then(|| ahead.advance(1))
        });
    }

    fn class_and_method(&mut self, is_pointcut: bool) -> Parsed<(String, String)> {
        if let Some(class) = self.try_form(Self::class_descriptor) {
            let method = self.special_method_name()?.map_or_else(|| self.name_pattern("the name of a method"), Ok)?;
            return Ok((class, method_name::encoded(&method)));
        }
        let start = self.offset();
        let mut names = vec![self.name_pattern("a target such as `com.acme.Flags.enabled`")?];
        let more_separators = if is_pointcut { &POINTCUT_SEPARATORS[..] } else { &[] };
        while let Some(&separator) = more_separators.iter().chain(&SEPARATORS).find(|each| self.eat_adjacent(each)) {
            if separator == ".." {
                names.push("**".to_owned());
            }
            if let Some(method) = self.special_method_name()? {
                names.push(method);
                break;
            }
            names.push(self.name_pattern("the name of a class or a method")?);
            if separator.starts_with(['#', ':', ')']) {
                break;
            }
        }
        // `com.acme.**` is every method under that package.
        if names.last().is_some_and(|last| last == "**") {
            names.push("*".to_owned());
        }
        match names.split_last() {
            Some((method, class)) if !class.is_empty() => Ok((class.join("."), method_name::encoded(method))),
            _ => Err(self.error_at(start, TargetCause::IncompleteTarget(Quoted::new(self.taken_since(start))).into())),
        }
    }

    /// `La/B;` and the separator after it.
    fn class_descriptor(&mut self) -> Option<String> {
        self.eat_adjacent("L").then_some(())?;
        let class = self.class_pattern("a class").ok()?;
        [";->", ";::", ";."].into_iter().any(|separator| self.eat_adjacent(separator)).then_some(class)
    }

    fn eat_adjacent(&mut self, symbol: &str) -> bool {
        let seen = self.rest().starts_with(symbol);
        self.advance(if seen { symbol.len() } else { 0 });
        seen
    }

    fn name_pattern(&mut self, wanted: &'static str) -> Parsed<String> {
        let name = self.take_while(is_pattern_part);
        if name.is_empty() {
            return Err(self.expected_here(wanted));
        }
        if self.rest().starts_with('<') {
            self.skip_type_arguments()?;
        }
        Ok(name.to_owned())
    }
}

/// The `loader/module@version/` of a stack frame, as opposed to the packages of javap's `a/b/C.m`.
fn module_prefix(name: &str, is_frame: bool) -> &str {
    // A slash before a digit belongs to a hidden class: `B$$Lambda/0x0001`.
    let mut slashes = name.rmatch_indices('/').map(|(slash, _)| slash + 1);
    let end = slashes.find(|&after| name[after..].starts_with(|next| is_pattern_part(next) && !next.is_ascii_digit()));
    let (prefix, member) = name.split_at(end.unwrap_or(0));
    // A module's classes are in packages, so `at a/b/C.m` has none.
    let has_package = member.matches(['.', '#']).count() + member.matches("::").count() > 1;
    let names_module = (is_frame && has_package) || prefix.contains(['.', '@']) || prefix.ends_with("//");
    if names_module && member.contains(['.', '#', ':']) { prefix } else { "" }
}
