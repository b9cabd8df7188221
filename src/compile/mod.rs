//! From a checked rule to the bytes of a class, which is the only thing that ever evaluates it.
//!
//! The class extends the hook's `Rule` (see `src/java/hook`). Whatever depends on a JVM is asked of a [`Linker`].

#![forbid(unsafe_code)]

mod arithmetic;
mod assignment;
mod clauses;
mod condition;
mod container;
mod hook;
mod link;
mod member;
mod method;
mod statement;
#[cfg(test)]
mod tests;
mod tree;
mod value;

pub use hook::{FailedClause, HookClass, HookNames, RULE_CLASS, ThreadCheck, is_exempt_class, is_own_class};
pub use link::{ClassLink, Constant, FieldLink, Linker, MethodLink};
use method::{Class, Part};
pub use tree::{CollectionKind, Compared, Effect, Element, EnumConstant, MapKind, Statement, Symbols, TypedExpr};

use crate::classfile::Refusal;
use crate::rule::Clauses;
use crate::signature::{JavaType, MethodDescriptor};

/// A rule on one method.
pub struct Source<'a, S: Symbols> {
    pub descriptor: &'a MethodDescriptor,
    pub is_static: bool,
    pub effect: &'a Effect<S>,
    pub condition: Option<&'a TypedExpr<S>>,
    pub statements: &'a [Statement<S>],
    /// For a stub that can run the real method itself.
    pub real_call: Option<&'a TypedExpr<S>>,
    pub clauses: &'a Clauses,
    pub coverage: Coverage<'a, S>,
}

/// Which of the method's calls are the rule's at all.
pub struct Coverage<'a, S: Symbols> {
    pub thread_check: Option<ThreadCheck>,
    /// Set where the method is inherited from outside the class that the rule names.
    pub only_receivers: Option<&'a S::Class>,
    /// Holds for the calls on the one object that the rule is for.
    pub is_instance: Option<&'a TypedExpr<S>>,
    /// An override, a proxy or a spy could reach the method with a call that the rule has judged already.
    pub may_be_handed_on: bool,
    /// At a call site, where a call on null is to fail as it would have.
    pub needs_receiver: bool,
    /// By index, the arguments that must be null or of a class.
    pub only_arguments: &'a [(usize, S::Class)],
    /// Where this holds, an earlier call is going on.
    pub resumption: Option<&'a TypedExpr<S>>,
}

impl<S: Symbols> Default for Coverage<'_, S> {
    fn default() -> Self {
        let (thread_check, only_receivers, is_instance, may_be_handed_on, needs_receiver, only_arguments, resumption) =
            Default::default();
        Self { thread_check, only_receivers, is_instance, may_be_handed_on, needs_receiver, only_arguments, resumption }
    }
}

pub struct Compiled {
    pub bytes: Vec<u8>,
    pub reads: Reads,
}

/// What compiled code reads of a call. The rest may be passed as zero or null.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Reads {
    pub receiver: bool,
    pub arguments: std::collections::BTreeSet<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the rule is too large to compile: a class has room for 65535 constants, and a method for as many bytes")]
pub struct TooLarge;

#[derive(Debug, thiserror::Error)]
pub enum CompileError<E> {
    #[error(transparent)]
    TooLarge(TooLarge),
    #[error(transparent)]
    Link(E),
}

impl<E> From<Refusal> for CompileError<E> {
    fn from(_: Refusal) -> Self {
        Self::TooLarge(TooLarge)
    }
}

impl<'a, S: Symbols> Source<'a, S> {
    pub fn expressions(&self) -> impl Iterator<Item = &'a TypedExpr<S>> {
        let statements = self.statements.iter().map(Statement::expression);
        let Coverage { is_instance, resumption, .. } = self.coverage;
        [self.effect.value(), self.condition, is_instance, resumption, self.real_call]
            .into_iter()
            .flatten()
            .chain(statements)
    }
}

impl Reads {
    pub fn is_empty(&self) -> bool {
        !self.receiver && self.arguments.is_empty()
    }

    pub fn add(&mut self, more: &Self) {
        self.receiver |= more.receiver;
        self.arguments.extend(&more.arguments);
    }
}

pub fn compile<S: Symbols, L: Linker<S>>(
    source: &Source<S>,
    name: JavaType,
    hook: &HookNames,
    linker: &mut L,
) -> Result<Compiled, CompileError<L::Error>> {
    let public = [Part::Call, Part::Decide, Part::Act, Part::Value].into_iter().chain(source.real_call.map(Part::Real));
    Class::new(source, name, hook, linker).write(public)
}
