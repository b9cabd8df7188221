//! The clauses after the action, in any order and each at most once.

use super::Parsed;
use super::cursor::Cursor;
use crate::rule::error::Cause;
use crate::rule::{Clauses, Literal, Quoted, Suggestion};

pub const CLAUSE_KEYWORDS: [&str; 10] =
    ["when", "thread", "from", "after", "every", "times", "chance", "delay", "for", "exact"];

fn clause_keyword(word: &str) -> Option<&'static str> {
    CLAUSE_KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(word))
}

impl Cursor<'_> {
    pub(super) fn sees_clause(&mut self) -> bool {
        self.peek_lone_word().and_then(clause_keyword).is_some()
    }

    pub(super) fn clauses(&mut self) -> Parsed<Clauses> {
        let mut clauses = Clauses::default();
        let mut given = Vec::new();
        while !self.at_rule_end() {
            let start = self.offset();
            let word =
                self.word().ok_or_else(|| self.expected("a clause such as `times 1`, or the end of the rule"))?;
            let keyword = clause_keyword(word);
            if let Some(repeated) = keyword.filter(|_| given.contains(&keyword)) {
                return Err(self.error_at(start, Cause::RepeatedClause(repeated)));
            }
            given.push(keyword);
            match keyword {
                Some("when") => clauses.when = Some(self.condition()?),
                Some("thread") => clauses.thread = Some(self.glob()?),
                Some("from") => clauses.from = Some(self.target()?),
                Some(clause @ "after") => clauses.after = Some(self.count(clause, 0)?),
                Some(clause @ "every") => clauses.every = Some(self.count(clause, 1)?),
                Some(clause @ "times") => clauses.times = Some(self.count(clause, 1)?),
                Some("chance") => clauses.chance = Some(self.chance()?),
                Some("delay") => clauses.delay = Some(self.duration()?),
                Some("for") => clauses.lifetime = Some(self.duration()?),
                Some("exact") => clauses.exact = true,
                _ => {
                    let nearest = Suggestion::among(&CLAUSE_KEYWORDS, word);
                    return Err(self.error_at(start, Cause::UnknownClause { found: Quoted::new(word), nearest }));
                }
            }
        }
        Ok(clauses)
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
        chance
            .filter(|chance| (0.0..=1.0).contains(chance) && !self.rest().starts_with('%'))
            .ok_or_else(|| start.error(Cause::BadChance(start.found())))
    }
}
