//! Spots the methods that hand their call on to another that the same rule covers: overloads and wrappers.

use super::call_sites::callee_of;
use super::coverage::{implementation, named_methods};
use super::{Catalog, CheckedCalls, Member, refusal};
use crate::classfile::Callee;
use crate::classfile::bytecode::{self, INVOKEDYNAMIC, INVOKESPECIAL};
use crate::jvm::{Class, JvmResult, Modifiers};
use crate::rule::{Action, Caller, Moment, Rule};

/// So many methods of a class are searched for the way from one overload to another.
const MAX_FOLLOWED: usize = 16;

/// Whether a second meeting would change what the program sees or what the rule counts.
fn minds_nesting(rule: &Rule) -> bool {
    let clauses = &rule.clauses;
    let is_counted = clauses.chance.is_some() || clauses.every.is_some() || clauses.after.is_some();
    let has_effects = clauses.delay.is_some() || !clauses.statements.is_empty();
    let runs_on = matches!(rule.action, Action::Proceed | Action::Continue);
    // Whoever writes a wildcard expects it to act in methods that call each other, but not that the odds change.
    let acts_twice = (runs_on && has_effects || clauses.moment == Moment::Return) && !rule.target.is_wildcard();
    (is_counted || acts_twice) && !(clauses.outermost || matches!(clauses.moment, Moment::Line(_)))
}

/// `named` is the class that the rule names.
pub fn nesting_warning<'e>(
    catalog: &Catalog<'e>,
    rule: &Rule,
    member: &Member<'e>,
    named: &Class<'e>,
) -> JvmResult<Option<String>> {
    if !minds_nesting(rule) {
        return Ok(None);
    }
    let (owner, method) = (&member.owner, &member.method);
    let mut covered = vec![owner.name.clone()];
    if member.is_inheritable() && !rule.clauses.exact {
        for class in owner.class.supertypes()?.iter().filter(|class| class.is_subtype_of(named)) {
            covered.push(class.name()?);
        }
    }
    let is_recursion = |callee: &Callee| callee.class == owner.name && callee.descriptor == method.descriptor;
    let mut inner = namesakes_called(member)?;
    inner.retain(|callee| !is_recursion(callee) && covered.contains(&callee.class));
    if inner.is_empty() {
        return Ok(None);
    }
    for overload in named_methods(catalog, &rule.target, &catalog.entry(named)?)? {
        let runs = implementation(catalog, owner, &overload)?;
        let is_called = |it: &&Callee| [&overload, &runs].iter().any(|each| each.method.descriptor == it.descriptor);
        if let Some(callee) = inner.iter().find(is_called)
            && overload.method.name == method.name
            && refusal(&runs)?.is_none()
        {
            return Ok(Some(warning(member, callee)));
        }
    }
    Ok(None)
}

/// For a rule with `in`, and the calls that it takes in one class.
pub fn nested_call_warning(rule: &Rule, taken: &[CheckedCalls]) -> Option<String> {
    let has_callers_elsewhere = rule.clauses.caller.as_ref().is_some_and(Caller::is_wildcard);
    let is_overload_of =
        |holder: &Member, callee: &Callee| (&callee.class, &callee.name) == (&holder.owner.name, &holder.method.name);
    let is_covered = |holder: &Member| {
        let is_holder = |it: &Callee| is_overload_of(holder, it) && it.descriptor == holder.method.descriptor;
        has_callers_elsewhere && rule.target.matches_descriptor(&holder.method.descriptor)
            || taken.iter().any(|each| is_holder(&each.calls.callee))
    };
    let mut calls = taken.iter().filter(|_| minds_nesting(rule)).map(|each| (&each.calls.holder, &each.calls.callee));
    let inner = calls.find(|(holder, callee)| {
        is_overload_of(holder, callee) && callee.descriptor != holder.method.descriptor && is_covered(holder)
    });
    inner.map(|(holder, callee)| warning(holder, callee))
}

fn warning(outer: &Member, Callee { class, name, descriptor, .. }: &Callee) -> String {
    format!(
        "{} calls {class}.{name}{descriptor}, so one call can meet the rule twice; add `outermost` to count it once",
        outer.target()
    )
}

/// The methods of its own name that it calls: itself, in its lambdas, or through other methods of its class.
fn namesakes_called(member: &Member) -> JvmResult<Vec<Callee>> {
    let (owner, mut called) = (&member.owner, Vec::new());
    let Some((_, pool)) = owner.pool()? else { return Ok(called) };
    let (mut followed, mut next) = (vec![member.clone()], 0);
    while let Some(holder) = followed.get(next).cloned() {
        next += 1;
        if holder.has(Modifiers::ABSTRACT) || holder.has(Modifiers::NATIVE) {
            continue;
        }
        let (code, mut reached) = (holder.method.id.bytecodes(owner.class.env())?, Vec::new());
        for instruction in bytecode::instructions(&code) {
            match callee_of(&instruction, &pool) {
                // A call that is handed on with `super` counts once.
                Some(callee) if instruction.opcode == INVOKESPECIAL && callee.class != owner.name => {}
                Some(callee) if callee.name == member.method.name => called.push(callee),
                Some(callee) if callee.class == owner.name => {
                    let overloads = owner.members_named(&callee.name).into_iter();
                    reached.extend(overloads.filter(|each| each.method.descriptor == callee.descriptor));
                }
                _ => {}
            }
        }
        if bytecode::instructions(&code).any(|instruction| instruction.opcode == INVOKEDYNAMIC) {
            reached.extend(owner.members().filter(|each| is_lambda_of(each, &holder)));
        }
        for each in reached {
            if followed.len() < MAX_FOLLOWED && !followed.iter().any(|known| known.method.id == each.method.id) {
                followed.push(each);
            }
        }
    }
    Ok(called)
}

/// By the name that compilers give it, such as `lambda$fetch$0`. Reading the class file would run its loader's code.
fn is_lambda_of(body: &Member, holder: &Member) -> bool {
    let parts = || body.method.name.split('$');
    parts().any(|part| part.starts_with("lambda") || part == "anonfun") && parts().any(|it| it == holder.method.name)
}
