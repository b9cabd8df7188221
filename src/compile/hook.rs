//! The names of the hook's classes and counts, which compiled code shares with `src/java/hook`.

use crate::signature::JavaType;

/// The name of every compiled rule's class, in the package of its host.
pub const RULE_CLASS: &str = "Earlyret$Rule";

/// Whether this is one of the hook's classes or a compiled rule, of this agent or of another copy.
pub fn is_own_class(binary_name: &str) -> bool {
    binary_name.starts_with("java.lang.Earlyret") || binary_name.contains(RULE_CLASS)
}

/// Whether a rule covers this class only by naming it. The jar's own classes implement the JDK's interfaces, and must
/// keep working while those are stubbed.
pub fn is_exempt_class(binary_name: &str) -> bool {
    let is_in_jar = |name: &str| {
        name.split_once('.').is_none_or(|(package, _)| ["adapter", "junit", "junit4", "testng"].contains(&package))
    };
    is_own_class(binary_name) || binary_name.strip_prefix("earlyret.").is_some_and(is_in_jar)
}

/// Those that compiled code names.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum HookClass {
    Hook,
    Rule,
    Access,
    Lane,
    Cell,
    Operators,
}

pub struct HookNames {
    /// What each class's name starts with, such as `java.lang.Earlyret0`.
    pub prefix: String,
    /// The annotation that keeps a method out of stack traces.
    pub hidden: JavaType,
}

/// What kept a rule from firing for a call, in the order in which a call meets them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum FailedClause {
    /// An earlier rule fired.
    Shadowed,
    Condition,
    Thread,
    From,
    Count,
    Chance,
    /// The call was given its deadline. If that ends it, it counts as fired too.
    Timeout,
}

/// How a rule that is not for every thread tells its own.
#[derive(Debug, Clone, Copy)]
pub enum ThreadCheck {
    OnItsThread,
    InItsTest,
    InNoOtherTest,
}

impl HookNames {
    pub fn name(&self, class: HookClass) -> String {
        format!("{}{class:?}", self.prefix)
    }

    pub(super) fn of(&self, class: HookClass) -> JavaType {
        JavaType::Class(self.name(class))
    }
}

impl FailedClause {
    pub const ALL: [Self; 7] =
        [Self::Shadowed, Self::Condition, Self::Thread, Self::From, Self::Count, Self::Chance, Self::Timeout];

    /// The field of a cell that counts such calls.
    pub fn field(self) -> &'static str {
        match self {
            Self::Shadowed => "shadowed",
            Self::Condition => "failedCondition",
            Self::Thread => "failedThread",
            Self::From => "failedFrom",
            Self::Count => "failedCount",
            Self::Chance => "failedChance",
            Self::Timeout => "timed",
        }
    }
}
