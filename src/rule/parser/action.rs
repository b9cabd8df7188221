//! What follows the `=`: the action and its expression.

use std::collections::BTreeSet;

use super::Parsed;
use super::cursor::{Cursor, is_name_part, is_name_start};
use crate::rule::error::Cause;
use crate::rule::{Action, Expression};

impl Cursor<'_> {
    pub(super) fn action(&mut self) -> Parsed<Action> {
        let after_equals = self.offset();
        if self.at_rule_end() {
            return Err(self.error_at(after_equals, Cause::MissingAction));
        }
        // A parameter may be called `delay`, so such a word is a clause only if its argument follows.
        if self.sees_clause() && !self.word_ends_value() {
            return Err(self.error(Cause::MissingAction));
        }
        if self.peek_word() == Some("return") {
            Err(self.error(Cause::ReturnKeyword))
        } else if self.eat_lone_keyword("void") {
            Ok(Action::Void)
        } else if self.eat_lone_keyword("proceed") {
            Ok(Action::Proceed)
        // In lower case only, since `FileVisitResult.CONTINUE` is a constant.
        } else if self.peek_lone_word() == Some("continue") && self.word().is_some() {
            Ok(Action::Continue)
        } else if self.eat_lone_keyword("throw") {
            self.expression("an exception such as `new java.io.IOException()`").map(Action::Throw)
        } else {
            self.expression("a value, `void`, `throw` or `proceed`").map(Action::Return)
        }
    }

    /// What follows `do`.
    pub(super) fn statement(&mut self) -> Parsed<Expression> {
        self.expression("a call or an assignment after `do`")
    }

    /// Those from here on that a constant could be mistaken for without any type error.
    pub(super) fn capitalised_keywords(mut self) -> Vec<String> {
        let mut found = BTreeSet::new();
        while let Some(next) = self.peek() {
            if is_name_start(next) {
                let name = self.take_while(|each| is_name_part(each) || each == '.');
                found.extend(["DEFAULT", "NULL", "PROCEED"].into_iter().filter(|keyword| *keyword == name));
            } else if !matches!(next, '"' | '\'') {
                self.advance(next.len_utf8());
            } else if self.literal().is_err() {
                break;
            }
        }
        found.into_iter().map(str::to_owned).collect()
    }

    fn word_ends_value(mut self) -> bool {
        self.word();
        self.at_rule_end() || self.sees_clause() || self.sees(",") || self.sees(")") || self.sees("]")
    }

    fn expression(&mut self, wanted: &'static str) -> Parsed<Expression> {
        if let Some(literal) = self.literal()? {
            Ok(Expression::Literal(literal))
        } else if self.sees("[") {
            self.bracketed("]", "`,` or `]` after an element").map(Expression::List)
        } else if self.sees("{") {
            Err(self.error(Cause::ArrayCreation))
        } else if self.eat_lone_keyword("default") {
            Ok(Expression::Default)
        } else if self.eat_new() {
            self.construction()
        } else {
            self.named_expression(wanted)
        }
    }

    /// `NEW` with no class after it is a constant, such as that of `Thread.State`.
    fn eat_new(&mut self) -> bool {
        let is_constant = self.peek_word() != Some("new") && self.word_ends_value();
        !is_constant && self.eat_lone_keyword("new")
    }

    fn construction(&mut self) -> Parsed<Expression> {
        let class = self.dotted_name("a class after `new`")?.to_owned();
        self.skip_type_arguments()?;
        match self.peek() {
            Some('(') => Ok(Expression::New { class, arguments: self.arguments()? }),
            Some('[') => Err(self.error(Cause::ArrayCreation)),
            _ => Err(self.expected("`(` and the constructor's arguments")),
        }
    }

    fn named_expression(&mut self, wanted: &'static str) -> Parsed<Expression> {
        let name = self.dotted_name(wanted)?;
        if self.sees("(") {
            let (class, method) = name.rsplit_once('.').map_or((None, name), |(class, method)| (Some(class), method));
            if class.and_then(|class| class.split('.').next()).and_then(variable).is_some() {
                return Err(self.error(Cause::InstanceCall));
            }
            let arguments = self.arguments()?;
            return Ok(Expression::Call { class: class.map(str::to_owned), method: method.to_owned(), arguments });
        }
        let dimensions = self.dimensions()?;
        if dimensions > 0 {
            self.expect(".class", "`.class` after an array type")?;
            return self.java_type(name, dimensions).map(Expression::Class);
        }
        // In lower case only, since `RetentionPolicy.CLASS` is a constant.
        match name.strip_suffix(".class") {
            Some(class) => self.java_type(class, 0).map(Expression::Class),
            None => Ok(Expression::Path(path(name))),
        }
    }

    fn arguments(&mut self) -> Parsed<Vec<Expression>> {
        let arguments = self.bracketed(")", "`,` or `)` after an argument")?;
        if self.sees(".") { Err(self.error(Cause::InstanceCall)) } else { Ok(arguments) }
    }

    /// From the opening bracket, which the cursor is at, to `close`.
    fn bracketed(&mut self, close: &str, wanted: &'static str) -> Parsed<Vec<Expression>> {
        self.nested(|cursor| {
            cursor.advance(1);
            let mut items = Vec::new();
            while !cursor.eat(close) {
                items.push(cursor.expression("a value")?);
                if !cursor.sees(close) {
                    cursor.expect(",", wanted)?;
                }
            }
            Ok(items)
        })
    }
}

pub(super) fn path(dotted: &str) -> Vec<String> {
    let mut names = dotted.split('.');
    let root = names.next().map(|root| variable(root).unwrap_or_else(|| root.to_owned()));
    root.into_iter().chain(names.map(str::to_owned)).collect()
}

/// `this` or `argN`, in lower case.
fn variable(name: &str) -> Option<String> {
    let stem = name.trim_end_matches(|last: char| last.is_ascii_digit());
    let keyword = if stem == name { "this" } else { "arg" };
    stem.eq_ignore_ascii_case(keyword).then(|| name.to_ascii_lowercase())
}
