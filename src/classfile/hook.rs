//! Where in a method a hook goes.
//!
//! Each hook runs `Hook.site(site).call(values)`, with the values as `Packing` says. A null answer lets the code go on.

use crate::signature::{JavaType, MethodDescriptor};

/// All the hooks of one method.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Patch {
    pub name: String,
    pub descriptor: String,
    pub hooks: Vec<Hook>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Hook {
    pub place: Place,
    /// What the code passes to the hook's class, to say which place it has reached.
    pub site: i64,
    /// Whether an answer may be new values for the variables. Only at entry, at a line and before a call.
    pub assigns: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Place {
    /// Passes `this` and the arguments. An answer is returned.
    Entry,
    /// Passes `this`, the arguments as they came, and the result. An answer replaces the result.
    Return,
    /// Passes `this`, the arguments as they came, and the Throwable. An answer is returned in its place.
    Throw,
    /// Passes `this`, the parameters as they are now, and the locals. An answer is returned.
    Line(Line),
    /// Passes `this` and the arguments before any other hook does. An answer is kept, and is told how the call has
    /// ended after every other hook has had its say.
    Around,
    /// As [`Place::Around`], but within it. An answer is asked whether the call is to end with another.
    Deadline { skips_catches: bool },
    /// Has no site. At the entry and between the turns of each loop, it lets a late call be ended.
    Checkpoints,
    /// Passes the receiver, the arguments, and then any result or Throwable. An answer is the call's result.
    Call(Callee, CallMoment),
    /// Points each method reference to the callee at the class that `bridge` has written.
    Reference { callee: Callee, bridge: String },
}

impl Place {
    /// Each layer is spliced in a pass of its own, so that the lower ones are just more of the code that it is around.
    pub(super) fn layer(&self) -> u8 {
        match self {
            Self::Checkpoints => 1,
            Self::Deadline { .. } => 2,
            Self::Around => 3,
            _ => 0,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum CallMoment {
    Before,
    Return,
    Throw,
    /// As [`Place::Around`], for the call and its other hooks.
    Around,
}

impl CallMoment {
    pub const ALL: [Self; 4] = [Self::Before, Self::Return, Self::Throw, Self::Around];
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Callee {
    /// The binary name of the class that the instruction names.
    pub class: String,
    pub name: String,
    pub descriptor: MethodDescriptor,
    pub is_static: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Line {
    pub number: u16,
    pub locals: Vec<LineLocal>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct LineLocal {
    pub name: String,
    pub local_type: JavaType,
    /// The generic type, if it has one.
    pub signature: Option<String>,
}

pub(super) const CONSTRUCTOR: &str = "<init>";

impl Callee {
    pub(super) fn owner(&self) -> JavaType {
        let array = self.class.starts_with('[').then(|| self.class.parse().ok()).flatten();
        array.unwrap_or_else(|| JavaType::class(&self.class))
    }
}
