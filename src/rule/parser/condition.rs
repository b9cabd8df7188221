//! The condition of `when`. `!` binds tighter than `&&`, and `&&` tighter than `||`.

use super::Parsed;
use super::action::path;
use super::cursor::Cursor;
use crate::rule::error::Cause;
use crate::rule::{Comparison, Expression, Quoted};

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
    pub(super) fn condition(&mut self) -> Parsed<Expression> {
        self.joined("||", Expression::Any, |cursor| cursor.joined("&&", Expression::All, Self::factor))
    }

    fn joined(
        &mut self,
        operator: &str,
        join: fn(Vec<Expression>) -> Expression,
        part: fn(&mut Self) -> Parsed<Expression>,
    ) -> Parsed<Expression> {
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

    fn factor(&mut self) -> Parsed<Expression> {
        let factor = if self.eat("!") {
            // `!(` is one level, so that the parentheses which printing adds cannot pass the limit.
            let negated = if self.sees("(") { self.factor() } else { self.nested(Self::factor) };
            Expression::Not(Box::new(negated?))
        } else if self.sees("(") {
            self.nested(Self::group)?
        } else {
            self.test()?
        };
        self.refuse_foreign_operator()?;
        Ok(factor)
    }

    fn group(&mut self) -> Parsed<Expression> {
        self.advance(1);
        let inner = self.condition()?;
        self.expect(")", "`&&`, `||` or `)`")?;
        Ok(inner)
    }

    fn test(&mut self) -> Parsed<Expression> {
        let left = self.operand("a condition such as `arg0 == 1`")?;
        self.refuse_foreign_operator()?;
        if let Some(comparison) = COMPARISONS.into_iter().find(|comparison| self.eat(comparison.symbol())) {
            Ok(Expression::Compare(left.into(), comparison, self.operand("a value to compare with")?.into()))
        } else if self.eat_keyword("contains") {
            Ok(Expression::Contains(left.into(), self.operand("a value after `contains`")?.into()))
        } else if self.eat_keyword("matches") {
            Ok(Expression::Matches(left.into(), self.glob()?))
        } else {
            Ok(left)
        }
    }

    fn operand(&mut self, wanted: &'static str) -> Parsed<Expression> {
        if let Some(literal) = self.literal()? {
            return Ok(Expression::Literal(literal));
        }
        let name = self.dotted_name(wanted)?;
        if self.rest().starts_with('(') {
            return Err(self.error(Cause::CallInCondition));
        }
        Ok(Expression::Path(path(name)))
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
