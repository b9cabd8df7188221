//! The condition of `when`. `!` binds tighter than `&&`, and `&&` tighter than `||`.

use super::Parsed;
use super::action::path;
use super::cursor::Cursor;
use crate::rule::error::Cause;
use crate::rule::{Comparison, Condition, Operand, Quoted};

/// Each comes before any that is its prefix.
const COMPARISONS: [Comparison; 6] = [
    Comparison::Equal,
    Comparison::NotEqual,
    Comparison::LessOrEqual,
    Comparison::Less,
    Comparison::GreaterOrEqual,
    Comparison::Greater,
];

/// Operators of other languages, and how a rule spells them. Each comes before any that is its prefix.
const FOREIGN_OPERATORS: [(&str, &str); 11] = [
    ("===", "=="),
    ("!==", "!="),
    ("<>", "!="),
    ("=>", ">="),
    ("=<", "<="),
    ("=~", "matches"),
    ("=", "=="),
    ("&", "&&"),
    ("|", "||"),
    ("and", "&&"),
    ("or", "||"),
];

impl Cursor<'_> {
    pub(super) fn condition(&mut self) -> Parsed<Condition> {
        self.joined("||", Condition::Any, |cursor| cursor.joined("&&", Condition::All, Self::factor))
    }

    fn joined(
        &mut self,
        operator: &str,
        join: fn(Vec<Condition>) -> Condition,
        part: fn(&mut Self) -> Parsed<Condition>,
    ) -> Parsed<Condition> {
        let first = part(self)?;
        if !self.sees(operator) {
            return Ok(first);
        }
        let mut parts = vec![first];
        while self.eat(operator) {
            parts.push(part(self)?);
        }
        Ok(join(parts))
    }

    fn factor(&mut self) -> Parsed<Condition> {
        let factor = if self.eat("!") {
            // `!(` is one level, so that the parentheses which printing adds cannot pass the limit.
            let negated = if self.sees("(") { self.factor() } else { self.nested(Self::factor) };
            Condition::Not(Box::new(negated?))
        } else if self.sees("(") {
            self.nested(Self::group)?
        } else {
            self.test()?
        };
        self.refuse_foreign_operator()?;
        Ok(factor)
    }

    fn group(&mut self) -> Parsed<Condition> {
        self.advance(1);
        let inner = self.condition()?;
        self.expect(")", "`&&`, `||` or `)`")?;
        Ok(inner)
    }

    fn test(&mut self) -> Parsed<Condition> {
        let left = self.operand("a condition such as `arg0 == 1`")?;
        self.refuse_foreign_operator()?;
        if let Some(comparison) = COMPARISONS.into_iter().find(|comparison| self.eat(comparison.symbol())) {
            Ok(Condition::Compare(left, comparison, self.operand("a value to compare with")?))
        } else if self.eat_keyword("contains") {
            Ok(Condition::Contains(left, self.operand("a value after `contains`")?))
        } else if self.eat_keyword("matches") {
            Ok(Condition::Matches(left, self.glob()?))
        } else {
            Ok(Condition::Holds(left))
        }
    }

    fn operand(&mut self, wanted: &'static str) -> Parsed<Operand> {
        if let Some(literal) = self.literal()? {
            return Ok(Operand::Literal(literal));
        }
        let name = self.dotted_name(wanted)?;
        if self.rest().starts_with('(') {
            return Err(self.error(Cause::CallInCondition));
        }
        Ok(Operand::Path(path(name)))
    }

    fn refuse_foreign_operator(&mut self) -> Parsed<()> {
        let word = self.peek_word();
        let rest = self.rest();
        let is_next = |typed: &str| word.map_or(rest.starts_with(typed), |word| word.eq_ignore_ascii_case(typed));
        match FOREIGN_OPERATORS.into_iter().find(|(typed, _)| is_next(typed)) {
            // A single `=`, `&` or `|` may be the first half of the real operator.
            Some((typed, meant)) if typed.len() > 1 || !rest.starts_with(meant) => {
                Err(self.error(Cause::WrongOperator { found: Quoted::new(typed), meant }))
            }
            _ => Ok(()),
        }
    }
}
