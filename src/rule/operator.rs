//! The operators, with their spellings and how tightly they bind.

use std::fmt::{self, Display, Formatter};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    ShiftRightUnsigned,
    And,
    Or,
    Xor,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Prefix {
    Plus,
    Minus,
    Complement,
}

/// Java's, from the loosest to the tightest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    Conditional,
    Any,
    All,
    Or,
    Xor,
    And,
    Equality,
    Relation,
    Shift,
    Sum,
    Product,
    Unary,
    Postfix,
}

impl Comparison {
    /// Each comes before any that is its prefix.
    pub(super) const ALL: [Self; 6] =
        [Self::Equal, Self::NotEqual, Self::LessOrEqual, Self::Less, Self::GreaterOrEqual, Self::Greater];

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
        }
    }

    pub(super) fn precedence(self) -> Precedence {
        if matches!(self, Self::Equal | Self::NotEqual) { Precedence::Equality } else { Precedence::Relation }
    }
}

impl Operator {
    /// Each comes before any that is its prefix.
    pub(super) const ALL: [Self; 11] = [
        Self::Add,
        Self::Subtract,
        Self::Multiply,
        Self::Divide,
        Self::Remainder,
        Self::ShiftLeft,
        Self::ShiftRightUnsigned,
        Self::ShiftRight,
        Self::And,
        Self::Or,
        Self::Xor,
    ];

    fn facts(self) -> (&'static str, Precedence) {
        match self {
            Self::Add => ("+", Precedence::Sum),
            Self::Subtract => ("-", Precedence::Sum),
            Self::Multiply => ("*", Precedence::Product),
            Self::Divide => ("/", Precedence::Product),
            Self::Remainder => ("%", Precedence::Product),
            Self::ShiftLeft => ("<<", Precedence::Shift),
            Self::ShiftRight => (">>", Precedence::Shift),
            Self::ShiftRightUnsigned => (">>>", Precedence::Shift),
            Self::And => ("&", Precedence::And),
            Self::Or => ("|", Precedence::Or),
            Self::Xor => ("^", Precedence::Xor),
        }
    }

    pub fn symbol(self) -> &'static str {
        self.facts().0
    }

    pub(super) fn precedence(self) -> Precedence {
        self.facts().1
    }

    pub fn is_shift(self) -> bool {
        self.precedence() == Precedence::Shift
    }

    pub fn is_bitwise(self) -> bool {
        matches!(self, Self::And | Self::Or | Self::Xor)
    }
}

impl Prefix {
    pub(super) const ALL: [Self; 3] = [Self::Plus, Self::Minus, Self::Complement];

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Plus => "+",
            Self::Minus => "-",
            Self::Complement => "~",
        }
    }
}

impl Precedence {
    /// What the right operand of such an operator must have, since all of them group to the left.
    pub fn tighter(self) -> Self {
        use Precedence::*;
        let above = [Any, All, Or, Xor, And, Equality, Relation, Shift, Sum, Product, Unary];
        above.get(self as usize).copied().unwrap_or(Postfix)
    }
}

impl Display for Operator {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        formatter.write_str(self.symbol())
    }
}
