//! What follows the `=` or a `do`: an action or a statement.

use std::collections::BTreeSet;

use super::Parsed;
use super::cursor::{Cursor, is_name_part, is_name_start};
use crate::rule::error::Cause;
use crate::rule::{Action, Expression, Literal, Operator};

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
        const WANTED: &str = "a call or an assignment after `do`";
        let one = || Expression::Literal(Literal::Integer { value: 1, long: false });
        let (before, step) = (*self, self.eat_step());
        let target = self.unary(WANTED)?.expression.into();
        if let Some(step) = step.or_else(|| self.eat_step()) {
            return Ok(Expression::Assign(target, Some(step), one().into()));
        }
        let operator = Operator::ALL.into_iter().find(|operator| self.eat(&format!("{operator}=")));
        if operator.is_none() && (self.sees("==") || !self.eat("=")) {
            *self = before;
            return self.expression(WANTED);
        }
        Ok(Expression::Assign(target, operator, self.expression("a value to assign")?.into()))
    }

    fn eat_step(&mut self) -> Option<Operator> {
        [("++", Operator::Add), ("--", Operator::Subtract)].into_iter().find(|step| self.eat(step.0)).map(|step| step.1)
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

    /// Whether the next word is all of an operand, going by what follows it.
    pub(super) fn word_ends_value(mut self) -> bool {
        self.word();
        self.at_rule_end()
            || self.sees_clause()
            || self.sees_operator()
            || self.rest().starts_with([',', ')', '[', ']', '}', '?', ':'])
    }
}
