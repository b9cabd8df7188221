//! Spots the methods that hand their call on to another that the same rule covers: overloads and wrappers.

use super::{Member, call_sites};
use crate::jvm::{Class, JvmResult, Modifiers};
use crate::rule::{Action, Moment, Rule};

/// Whether a second meeting would change what the program sees or what the rule counts.
fn minds_nesting(rule: &Rule) -> bool {
    let clauses = &rule.clauses;
    let is_counted = clauses.chance.is_some() || clauses.every.is_some() || clauses.after.is_some();
    let has_effects = clauses.delay.is_some() || !clauses.statements.is_empty();
    let runs_on = matches!(rule.action, Action::Proceed | Action::Continue);
    (is_counted || runs_on && has_effects || clauses.moment == Moment::Return)
        && !(clauses.outermost || rule.target.is_wildcard() || matches!(clauses.moment, Moment::Line(_)))
}

/// `named` is the class that the rule names.
pub fn nesting_warning(rule: &Rule, member: &Member, named: &Class) -> JvmResult<Option<String>> {
    if !minds_nesting(rule) || member.has(Modifiers::ABSTRACT) {
        return Ok(None);
    }
    let (owner, method) = (&member.owner, &member.method);
    let mut covered = vec![owner.name.clone()];
    if member.is_inheritable() && !rule.clauses.exact {
        for class in owner.class.supertypes()?.iter().filter(|class| class.is_subtype_of(named)) {
            covered.push(class.name()?);
        }
    }
    let code = method.id.bytecodes(owner.class.env())?;
    let inner = call_sites::invoked(member, &code, |name| name == method.name)?.into_iter().find(|callee| {
        let is_recursion = callee.class == owner.name && callee.descriptor == method.descriptor;
        !is_recursion && covered.contains(&callee.class) && rule.target.matches_descriptor(&callee.descriptor)
    });
    Ok(inner.map(|callee| {
        format!(
            "{} calls {}.{}{}, so one call can meet the rule twice; add `outermost` to count it once",
            member.target(),
            callee.class,
            callee.name,
            callee.descriptor
        )
    }))
}
