//! The clauses after the action, in any order and each but `do` at most once.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::Parsed;
use super::cursor::Cursor;
use crate::rule::error::Cause;
use crate::rule::{Caller, Clauses, Literal, Moment, Quoted, Suggestion};

pub const CLAUSE_KEYWORDS: [&str; 16] = [
    "when",
    "thread",
    "from",
    "after",
    "every",
    "times",
    "chance",
    "delay",
    "for",
    "exact",
    "on",
    "in",
    "at",
    "do",
    "outermost",
    "timeout",
];
const CONFLICTS: [(&str, &str); 7] = [
    ("at", "on"),
    ("at", "in"),
    ("exact", "in"),
    ("timeout", "on"),
    ("timeout", "in"),
    ("timeout", "at"),
    ("timeout", "delay"),
];
const MAX_STATEMENTS: usize = 100;

fn clause_keyword(word: &str) -> Option<&'static str> {
    CLAUSE_KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(word))
}

impl Cursor<'_> {
    pub(super) fn sees_clause(&mut self) -> bool {
        self.peek_lone_word().is_some() && self.peek_clause_keyword().is_some()
    }

    /// `timeout` is a common name for a parameter, so it counts only before its duration.
    pub(super) fn peek_clause_keyword(mut self) -> Option<&'static str> {
        let keyword = self.word().and_then(clause_keyword)?;
        self.token_start();
        (keyword != "timeout" || self.sees_digits()).then_some(keyword)
    }

    pub(super) fn clauses(&mut self) -> Parsed<Clauses> {
        let mut clauses = Clauses::default();
        let mut given = Vec::new();
        while !self.at_rule_end() {
            let start = self.offset();
            let word =
                self.word().ok_or_else(|| self.expected("a clause such as `times 1`, or the end of the rule"))?;
            let keyword = clause_keyword(word);
            if let Some(repeated) = keyword.filter(|&word| word != "do" && given.contains(&keyword)) {
                return Err(self.error_at(start, Cause::RepeatedClause(repeated)));
            }
            given.push(keyword);
            if let Some((one, other)) =
                CONFLICTS.into_iter().find(|&(one, other)| given.contains(&Some(one)) && given.contains(&Some(other)))
            {
                return Err(self.error_at(start, Cause::ConflictingClauses(one, other)));
            }
            match keyword {
                Some("when") => clauses.when = Some(self.condition()?),
                Some("thread") => clauses.thread = Some(self.glob()?),
                Some("from") => clauses.from = Some(self.target()?),
                Some(clause @ "after") => clauses.after = Some(self.count(clause, 0)?),
                Some(clause @ "every") => clauses.every = Some(self.count(clause, 1)?),
                Some(clause @ "times") => clauses.times = Some(self.count(clause, 1)?),
                Some("chance") => clauses.chance = Some(self.chance()?),
                Some("delay") => clauses.delay = Some(self.delay()?),
                Some("timeout") => clauses.timeout = Some(self.timeout()?),
                Some("for") => clauses.lifetime = Some(self.duration()?),
                Some("exact") => clauses.exact = true,
                Some("outermost") => clauses.outermost = true,
                Some("on") => clauses.moment = self.exit()?,
                Some("at") => clauses.moment = Moment::Line(self.line()?),
                Some("in") => clauses.caller = Some(self.caller()?),
                Some("do") if clauses.statements.len() == MAX_STATEMENTS => {
                    return Err(self.error_at(start, Cause::TooManyStatements(MAX_STATEMENTS)));
                }
                Some("do") => clauses.statements.push(self.statement()?),
                _ => {
                    let nearest = Suggestion::among(&CLAUSE_KEYWORDS, word);
                    return Err(self.error_at(start, Cause::UnknownClause { found: Quoted::new(word), nearest }));
                }
            }
        }
        Ok(clauses)
    }

    fn exit(&mut self) -> Parsed<Moment> {
        if self.eat_keyword("return") {
            Ok(Moment::Return)
        } else if !self.eat_keyword("throw") {
            Err(self.expected("`return` or `throw` after `on`"))
        } else if self.at_rule_end() || self.sees_clause() || self.peek_word() == Some("when") {
            Ok(Moment::Throw(None))
        } else {
            Ok(Moment::Throw(Some(self.dotted_name("the class of an exception")?.to_owned())))
        }
    }

    fn line(&mut self) -> Parsed<u16> {
        if !self.eat_keyword("line") {
            return Err(self.expected("`line` and its number after `at`"));
        }
        self.token_start();
        let start = *self;
        let line = match self.number()? {
            Some(Literal::Integer { value: value @ 1.., .. }) => u16::try_from(value).ok(),
            _ => None,
        };
        line.ok_or_else(|| start.error(Cause::BadLine(start.found())))
    }

    pub(super) fn caller(&mut self) -> Parsed<Caller> {
        let mut ahead = *self;
        let class = ahead.word().filter(|_| ahead.at_rule_end() || ahead.sees_clause());
        match class {
            Some(class) => {
                *self = ahead;
                Ok(Caller::Class(class.to_owned()))
            }
            None => self.target().map(Caller::Target),
        }
    }

    fn delay(&mut self) -> Parsed<RangeInclusive<Duration>> {
        let (start, least) = (self.token_start(), self.duration()?);
        let most = if self.eat("..") { self.duration()? } else { least };
        if most < least { Err(self.error_at(start, Cause::ReversedDelay)) } else { Ok(least..=most) }
    }

    fn timeout(&mut self) -> Parsed<Duration> {
        let (start, timeout) = (self.token_start(), self.duration()?);
        if timeout.is_zero() { Err(self.error_at(start, Cause::ZeroTimeout)) } else { Ok(timeout) }
    }

    fn count(&mut self, clause: &'static str, least: u64) -> Parsed<u64> {
        self.token_start();
        let start = *self;
        let count = match self.number()? {
            Some(Literal::Integer { value, .. }) => u64::try_from(value).ok(),
            _ => None,
        };
        count
            .filter(|&count| count >= least)
            .ok_or_else(|| start.error(Cause::BadCount { clause, least, found: start.found() }))
    }

    fn chance(&mut self) -> Parsed<f64> {
        self.token_start();
        let start = *self;
        let chance = match self.number()? {
            Some(Literal::Integer { value, .. }) => Some(value as f64),
            Some(Literal::Decimal { value, .. }) => Some(value),
            _ => None,
        };
        let whole = if self.eat("%") { 100.0 } else { 1.0 };
        chance
            .map(|chance| chance / whole)
            .filter(|chance| (0.0..=1.0).contains(chance))
            .ok_or_else(|| start.error(Cause::BadChance(start.found())))
    }
}
