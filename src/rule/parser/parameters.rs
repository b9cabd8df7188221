//! What picks one overload: a parameter list as in Java source, or a descriptor.

use super::cursor::{Cursor, is_name_part, prefix_while};
use super::target::names_source;
use super::{Parsed, TargetCause};
use crate::rule::{Parameters, Quoted};
use crate::signature::{JavaType, MethodDescriptor};

impl Cursor<'_> {
    pub(super) fn parameters(&mut self) -> Parsed<Parameters> {
        if self.sees(":(") {
            self.advance(1);
            return self.descriptor().map(Parameters::Descriptor);
        }
        if !self.sees("(") {
            return Ok(Parameters::Any);
        }
        if self.sees_descriptor() {
            return self.descriptor().map(Parameters::Descriptor);
        }
        self.advance(1);
        let mut ahead = *self;
        if ahead.eat("..") && ahead.eat(")") {
            *self = ahead;
            return Ok(Parameters::Any);
        }
        let mut listed = Vec::new();
        while !self.eat(")") {
            if !listed.is_empty() {
                self.expect(",", "`,` or `)` after a parameter")?;
            }
            listed.push(self.parameter()?);
        }
        Ok(Parameters::Listed(listed))
    }

    /// `(I)` could list a class named `I`; only a return type or a `;` makes it a descriptor.
    fn sees_descriptor(&self) -> bool {
        let inside = prefix_while(&self.rest()[1..], is_descriptor_part);
        let returns = self.rest()[1 + inside.len()..].strip_prefix(')');
        inside.contains(';') || returns.is_some_and(|returns| returns.starts_with(|c| is_name_part(c) || c == '['))
    }

    fn descriptor(&mut self) -> Parsed<MethodDescriptor> {
        let written = prefix_while(self.rest(), |next| is_descriptor_part(next) || matches!(next, '(' | ')'));
        // A profiler may put `_[j]` behind it.
        let written = written.split_once("_[").map_or(written, |(descriptor, _)| descriptor);
        let has_one_pair = written.matches(['(', ')']).count() == 2;
        // The last `;` may end a class name, the rule, or both.
        let bare = written.trim_end_matches(';');
        for candidate in [bare, written.get(..bare.len() + 1).unwrap_or(bare)] {
            if has_one_pair && let Ok(descriptor) = candidate.parse() {
                self.advance(candidate.len());
                return Ok(descriptor);
            }
        }
        Err(self.error(TargetCause::BadDescriptor(Quoted::new(written)).into()))
    }

    fn parameter(&mut self) -> Parsed<JavaType> {
        if self.sees("..") || self.sees("*") {
            return Err(self.error(TargetCause::WildcardParameter.into()));
        }
        self.skip_annotations();
        self.eat_lone_keyword("final");
        self.skip_annotations();
        let is_vararg = self.skip_leading_name();
        let start = self.token_start();
        let name = self.dotted_name("a parameter type")?;
        if name == "void" {
            return Err(self.error_at(start, TargetCause::VoidParameter.into()));
        }
        if names_source(name) {
            return Err(self.error_at(start, TargetCause::FileAsParameter(Quoted::new(name)).into()));
        }
        self.skip_type_arguments()?;
        // Kotlin's mark on a type that takes null.
        self.eat("?");
        let mut dimensions = self.dimensions()? + usize::from(self.eat("...") || is_vararg);
        if self.word().is_some() {
            dimensions += self.dimensions()?;
        }
        self.java_type(name, dimensions)
    }

    pub(super) fn skip_annotations(&mut self) {
        let mut ahead = *self;
        while ahead.eat("@") && ahead.dotted_name("an annotation").is_ok() {
            *self = ahead;
        }
    }

    /// Kotlin and Scala write `name: Type`. Returns whether `vararg` came before it.
    fn skip_leading_name(&mut self) -> bool {
        let mut ahead = *self;
        let is_vararg = ahead.eat_lone_keyword("vararg");
        let has_name = ahead.word().is_some() && ahead.eat(":");
        if has_name {
            *self = ahead;
        }
        has_name && is_vararg
    }
}

fn is_descriptor_part(character: char) -> bool {
    is_name_part(character) || "[;/.-".contains(character)
}
