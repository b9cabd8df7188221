//! The syntax tree of a rule.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::{Comparison, Operator, Prefix};
use crate::signature::{GenericType, JavaType, MethodDescriptor, Primitive};

/// A rule with the text that it was parsed from, less any comment and trailing `;`.
#[derive(Debug, Clone, PartialEq)]
pub struct ParsedRule {
    pub text: String,
    pub rule: Rule,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Rule {
    pub target: Target,
    pub action: Action,
    pub clauses: Clauses,
    /// Keywords that were typed as a constant would be, such as `DEFAULT`. The method may have one of that name.
    pub capitalised: Vec<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Target {
    /// With dots between packages, and `$` or a dot before a nested class. May hold `*` and `**`.
    pub class: String,
    /// May hold `*`.
    pub method: String,
    pub parameters: Parameters,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Parameters {
    /// Every overload.
    Any,
    /// As in Java source, so a class may be named without its package or its outer class.
    Listed(Vec<JavaType>),
    Descriptor(MethodDescriptor),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Action {
    Void,
    Return(Expression),
    Throw(Expression),
    Proceed,
    /// As `Proceed`, but later rules are still tried.
    Continue,
}

#[derive(Debug, Clone, PartialEq, Default)]
pub struct Clauses {
    pub when: Option<Expression>,
    pub thread: Option<Glob>,
    pub from: Option<Target>,
    pub after: Option<u64>,
    /// At least 1.
    pub every: Option<u64>,
    /// At least 1.
    pub times: Option<u64>,
    pub chance: Option<f64>,
    /// Uniform between the two.
    pub delay: Option<RangeInclusive<Duration>>,
    /// More than zero.
    pub timeout: Option<Duration>,
    /// The `for` clause.
    pub lifetime: Option<Duration>,
    pub exact: bool,
    pub outermost: bool,
    pub moment: Moment,
    /// The `in` clause.
    pub caller: Option<Caller>,
    /// The `do` clauses, in order.
    pub statements: Vec<Expression>,
}

/// When in a call a rule acts.
#[derive(Debug, Clone, PartialEq, Default)]
pub enum Moment {
    #[default]
    Entry,
    Return,
    /// With the class that the exception must be of.
    Throw(Option<String>),
    Line(u16),
}

/// Whose code holds the calls that a rule is about.
#[derive(Debug, Clone, PartialEq)]
pub enum Caller {
    /// A name without a dot.
    Class(String),
    /// Without parameters, the whole name may also be that of a class.
    Target(Target),
}

/// A value, a condition or a statement.
#[derive(Debug, Clone, PartialEq)]
pub enum Expression {
    Literal(Literal),
    /// In brackets or braces, a number whose digits say more than its value: `19.90`, or one too large for a long.
    Number(Box<str>, Literal),
    Default,
    /// Dotted names, whose meaning only the method can give: `this`, `arg0.user.id`, `RED`, `a.Color.RED`.
    Path(Vec<String>),
    /// `a.B.class`, `int[].class`
    Class(JavaType),
    New {
        class: String,
        arguments: Vec<Expression>,
    },
    /// A call after dotted names, which may be a class or a variable. Without any, the method is looked for nearby.
    Call {
        class: Option<String>,
        method: String,
        arguments: Vec<Expression>,
    },
    List(Vec<Expression>),
    /// `||`, with two operands or more.
    Any(Vec<Expression>),
    /// `&&`, with two operands or more.
    All(Vec<Expression>),
    Not(Box<Expression>),
    Compare(Box<Expression>, Comparison, Box<Expression>),
    Contains(Box<Expression>, Box<Expression>),
    Matches(Box<Expression>, Glob),
    /// A field or a getter of what is more than dotted names.
    Member(Box<Expression>, String),
    /// A call on what is more than dotted names.
    Invoke(Box<Expression>, String, Vec<Expression>),
    Index(Box<Expression>, Box<Expression>),
    Unary(Prefix, Box<Expression>),
    Binary(Box<Expression>, Operator, Box<Expression>),
    /// The type's classes are named as they were written.
    Cast(Box<GenericType>, Box<Expression>),
    InstanceOf(Box<Expression>, Box<GenericType>),
    /// `?:`
    Conditional(Box<[Expression; 3]>),
    /// `{name: value}`
    Entries(Vec<(Key, Expression)>),
    /// Only at the top of a `do`. With an operator, as in `+=`.
    Assign(Box<Expression>, Option<Operator>, Box<Expression>),
}

/// What comes before a colon in braces.
#[derive(Debug, Clone, PartialEq)]
pub enum Key {
    Name(String),
    Value(Expression),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Literal {
    Null,
    Boolean(bool),
    /// `long` is the `L` suffix.
    Integer {
        value: i64,
        long: bool,
    },
    /// `suffix` is `Float` or `Double`. With `f`, `value` is already rounded to a float.
    Decimal {
        value: f64,
        suffix: Option<Primitive>,
    },
    Char(u16),
    /// UTF-16, since a Java string may hold a lone surrogate.
    Text(Vec<u16>),
}

/// A pattern over UTF-16 text in which `*` is any run of characters and `?` any one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Glob(pub Vec<u16>);

impl Expression {
    /// With `new`, or with only the name of a class.
    pub fn looks_like_construction(&self) -> bool {
        matches!(self, Self::New { .. })
            || matches!(self, Self::Call { method, .. } if method.starts_with(char::is_uppercase))
    }
}
