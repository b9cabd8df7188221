//! Java's operators, by precedence climbing.

use super::Parsed;
use super::cast::could_follow_value;
use super::cursor::Cursor;
use crate::rule::error::Cause;
use crate::rule::operator::Precedence;
use crate::rule::{Comparison, Expression, Operator, Prefix, Quoted};

/// Bounds the recursion of everything that walks the tree. `||` and `&&` are flat, so they may be any length.
const MAX_HEIGHT: usize = 200;

/// Operators of other languages, and how a rule spells them. Each comes before any that is its prefix.
const FOREIGN_OPERATORS: [(&str, &str); 9] = [
    ("===", "=="),
    ("!==", "!="),
    ("<>", "!="),
    ("=>", ">="),
    ("=<", "<="),
    ("=~", "matches"),
    ("=", "=="),
    ("and", "&&"),
    ("or", "||"),
];

pub(super) struct Tree {
    pub expression: Expression,
    /// How many operators lie above its deepest leaf.
    pub height: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Infix {
    Any,
    All,
    Compare(Comparison),
    Binary(Operator),
    Contains,
    Matches,
    InstanceOf,
}

impl Infix {
    fn symbol(self) -> &'static str {
        match self {
            Self::Any => "||",
            Self::All => "&&",
            Self::Compare(comparison) => comparison.symbol(),
            Self::Binary(operator) => operator.symbol(),
            Self::Contains => "contains",
            Self::Matches => "matches",
            Self::InstanceOf => "instanceof",
        }
    }

    fn precedence(self) -> Precedence {
        match self {
            Self::Any => Precedence::Any,
            Self::All => Precedence::All,
            Self::Compare(comparison) => comparison.precedence(),
            Self::Binary(operator) => operator.precedence(),
            Self::Contains | Self::Matches | Self::InstanceOf => Precedence::Relation,
        }
    }
}

impl Cursor<'_> {
    pub(super) fn condition(&mut self) -> Parsed<Expression> {
        self.is_in_condition = true;
        let condition = self.expression("a condition such as `arg0 == 1`");
        self.is_in_condition = false;
        condition
    }

    pub(super) fn expression(&mut self, wanted: &'static str) -> Parsed<Expression> {
        self.conditional(wanted).map(|tree| tree.expression)
    }

    /// A node whose tallest operand has that height.
    pub(super) fn above(&self, height: usize, expression: Expression) -> Parsed<Tree> {
        if height >= MAX_HEIGHT {
            return Err(self.error(Cause::TooLong(MAX_HEIGHT)));
        }
        Ok(Tree { expression, height: height + 1 })
    }

    /// Reads what an operator is waiting for.
    fn awaited(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<Tree>) -> Parsed<Tree> {
        if self.open_operators == MAX_HEIGHT {
            return Err(self.error(Cause::TooLong(MAX_HEIGHT)));
        }
        self.require_stack()?;
        self.open_operators += 1;
        let parsed = parse(self);
        self.open_operators -= 1;
        parsed
    }

    pub(super) fn conditional(&mut self, wanted: &'static str) -> Parsed<Tree> {
        let test = self.binary(Precedence::Any, wanted)?;
        if !self.eat("?") {
            return Ok(test);
        }
        let if_true = self.awaited(|cursor| cursor.conditional("a value after `?`"))?;
        self.expect(":", "`:` and the value for when the test is false")?;
        let if_false = self.awaited(|cursor| cursor.conditional("a value after `:`"))?;
        let height = test.height.max(if_true.height).max(if_false.height);
        self.above(height, Expression::Conditional([test, if_true, if_false].map(|part| part.expression).into()))
    }

    fn binary(&mut self, least: Precedence, wanted: &'static str) -> Parsed<Tree> {
        let mut negations = self.bare_negations();
        let mut left = self.unary(wanted)?;
        // Most values are all of their rule or of an element, and that is quick to see.
        while !matches!(self.peek(), None | Some(',' | ')' | ']')) {
            self.refuse_foreign_operator()?;
            let Some(infix) = self.infix().filter(|infix| infix.precedence() >= least) else { break };
            let is_test = matches!(infix.precedence(), Precedence::Equality | Precedence::Relation);
            left = self.negated_operation(left, infix, if is_test { negations } else { 0 })?;
            negations = 0;
        }
        Ok(left)
    }

    /// How many times `!` comes next, unless a parenthesis follows.
    fn bare_negations(mut self) -> usize {
        let count = (0..MAX_HEIGHT).take_while(|_| self.eat("!")).count();
        if self.sees("(") { 0 } else { count }
    }

    /// `!a contains b` and `!a > b` negate the whole test. Where Java takes such text, that gives the same result.
    fn negated_operation(&mut self, mut left: Tree, infix: Infix, negations: usize) -> Parsed<Tree> {
        for _ in 0..negations {
            if let Expression::Not(inner) = left.expression {
                left = Tree { expression: *inner, height: left.height - 1 };
            }
        }
        let test = self.operation(left, infix)?;
        (0..negations).try_fold(test, |inner, _| self.above(inner.height, Expression::Not(inner.expression.into())))
    }

    /// The cursor is at the operator.
    fn operation(&mut self, Tree { expression: left, mut height }: Tree, infix: Infix) -> Parsed<Tree> {
        self.advance(infix.symbol().len());
        let mut right = |cursor: &mut Self, wanted| {
            let right = cursor.awaited(|cursor| cursor.binary(infix.precedence().tighter(), wanted))?;
            height = height.max(right.height);
            Ok(right.expression)
        };
        let expression = match infix {
            Infix::Any | Infix::All => {
                let mut parts = vec![left];
                while parts.len() == 1 || self.eat(infix.symbol()) {
                    parts.push(right(self, "a condition such as `arg0 == 1`")?);
                }
                if infix == Infix::Any { Expression::Any(parts) } else { Expression::All(parts) }
            }
            Infix::Compare(how) => {
                Expression::Compare(left.into(), how, right(self, "a value to compare with")?.into())
            }
            Infix::Binary(how) => {
                Expression::Binary(left.into(), how, right(self, "a value after the operator")?.into())
            }
            Infix::Contains => Expression::Contains(left.into(), right(self, "a value after `contains`")?.into()),
            Infix::Matches => Expression::Matches(left.into(), self.glob()?),
            Infix::InstanceOf => {
                let class = self.written_type().ok_or_else(|| self.expected("a class after `instanceof`"))?;
                if self.peek_word().is_some() && !could_follow_value(self.rest()) {
                    return Err(self.error(Cause::PatternVariable));
                }
                Expression::InstanceOf(left.into(), class.into())
            }
        };
        self.above(height, expression)
    }

    pub(super) fn sees_operator(&mut self) -> bool {
        self.infix().is_some()
    }

    fn infix(&mut self) -> Option<Infix> {
        if let Some(word) = self.peek_word() {
            let mut words = [Infix::Contains, Infix::Matches, Infix::InstanceOf].into_iter();
            return words.find(|infix| infix.symbol().eq_ignore_ascii_case(word));
        }
        let logical = [Infix::Any, Infix::All].into_iter();
        let mut all = logical.chain(Operator::ALL.map(Infix::Binary)).chain(Comparison::ALL.map(Infix::Compare));
        all.find(|infix| self.rest().starts_with(infix.symbol()))
    }

    pub(super) fn unary(&mut self, wanted: &'static str) -> Parsed<Tree> {
        const OPERAND: &str = "a value after the operator";
        if !matches!(self.peek(), Some('+' | '-' | '!' | '~' | '(')) {
            return self.postfix(wanted);
        }
        if self.sees("++") || self.sees("--") {
            return Err(self.error(Cause::AssignmentInside));
        }
        // `!(` is one level, so that the parentheses which printing adds cannot pass the limit.
        let operand = |cursor: &mut Self| {
            let parse = |cursor: &mut Self| cursor.awaited(|cursor| cursor.unary(OPERAND));
            if cursor.sees("(") { parse(cursor) } else { cursor.nested(parse) }
        };
        if self.eat("!") {
            let inner = operand(self)?;
            self.above(inner.height, Expression::Not(inner.expression.into()))
        } else if let Some(prefix) = self.eat_prefix() {
            let inner = operand(self)?;
            self.above(inner.height, Expression::Unary(prefix, inner.expression.into()))
        } else if let Some(class) = self.eat_cast() {
            let inner = operand(self)?;
            self.above(inner.height, Expression::Cast(class.into(), inner.expression.into()))
        } else {
            self.postfix(wanted)
        }
    }

    /// A sign before a number is part of that literal.
    fn eat_prefix(&mut self) -> Option<Prefix> {
        let mut ahead = *self;
        let prefix = Prefix::ALL.into_iter().find(|prefix| ahead.eat(prefix.symbol()))?;
        let is_infinity = ahead.peek_lone_word().is_some_and(|word| word.eq_ignore_ascii_case("Infinity"));
        (prefix == Prefix::Complement || !is_infinity && !ahead.sees_digits()).then(|| {
            *self = ahead;
            prefix
        })
    }

    fn refuse_foreign_operator(&mut self) -> Parsed<()> {
        let (word, rest) = (self.peek_word(), self.rest());
        let is_next = |typed: &str| word.map_or(rest.starts_with(typed), |word| word.eq_ignore_ascii_case(typed));
        let assigns = |operator: &Operator| rest.strip_prefix(operator.symbol()).is_some_and(|it| it.starts_with('='));
        match FOREIGN_OPERATORS.into_iter().find(|(typed, _)| is_next(typed)) {
            // A single `=` may be the first half of the real operator.
            Some((typed, meant)) if typed.len() > 1 || !rest.starts_with(meant) => {
                Err(self.error(Cause::WrongOperator { found: Quoted::new(typed), meant }))
            }
            _ if is_next("->") || is_next("::") => Err(self.error(Cause::Lambda)),
            _ if is_next("++") || is_next("--") || Operator::ALL.iter().any(assigns) => {
                Err(self.error(Cause::AssignmentInside))
            }
            _ => Ok(()),
        }
    }
}
