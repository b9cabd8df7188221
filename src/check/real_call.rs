//! The call by which a stub that answers or watches runs the real method.

use super::marks::looks_at_caller;
use super::scope::Scope;
use super::types::Type;
use super::{Catalog, Effect, Member, Mismatch, Refusal, TypedExpr, implementation};
use crate::jvm::{Class, JvmResult, MethodId, Modifiers, WeakClass};
use crate::signature::JavaType;

const LOOKUP: &str = "java.lang.invoke.MethodHandles.lookup(";

pub struct RealCall {
    /// `None` where the method would see the agent as its caller, and act on that.
    pub call: Option<TypedExpr>,
    pub owner: WeakClass,
    pub method: MethodId,
    /// Of each parameter and then of the result, with a box for a primitive. `None` for void.
    pub classes: Vec<Option<WeakClass>>,
    /// The method itself must run, even for a receiver whose class overrides it.
    pub must_not_dispatch: bool,
}

impl RealCall {
    /// `None` for a stub that only returns or throws.
    pub(super) fn of(scope: &Scope, effect: &Effect) -> Result<Option<Self>, Mismatch> {
        let (member @ Member { method, .. }, is_at_entry) = (scope.member, scope.surroundings.caller.is_none());
        let is_callable = match effect {
            // It would give the rule's own class, wherever that is.
            Effect::Proceed | Effect::Continue if member.label().starts_with(LOOKUP) => false,
            Effect::Proceed | Effect::Continue => !(is_at_entry && looks_at_caller(member)?),
            _ => return Ok(None),
        };
        if !is_callable && matches!(effect, Effect::Continue) {
            return Err(if is_at_entry { Refusal::WatchesCallerSensitive } else { Refusal::WatchesLookup }.into());
        }
        let parameters = &method.descriptor.parameters;
        let operands = scope.receiver().ok().map(|it| it.value).into_iter();
        let operands = operands.chain((0..parameters.len()).map(TypedExpr::Argument)).collect();
        let class_of = |each: Type| match each.erased {
            JavaType::Void => Ok::<_, Mismatch>(None),
            _ => Ok(Some(WeakClass::new(&each.boxed().class()?)?)),
        };
        let types = parameters.iter().map(|each| scope.erased(each.clone())).chain([scope.return_type()]);
        let call = TypedExpr::Call((WeakClass::new(scope.class())?, method.clone()), operands);
        Ok(Some(Self {
            call: is_callable.then_some(call),
            owner: WeakClass::new(scope.class())?,
            method: method.id,
            classes: types.map(class_of).collect::<Result<_, _>>()?,
            must_not_dispatch: is_at_entry && member.is_inheritable() && !member.has(Modifiers::FINAL),
        }))
    }
}

/// Whether a call of the method on an instance of this class runs that very method.
pub fn inherits(class: &Class, method: MethodId) -> JvmResult<bool> {
    let (env, catalog) = (class.env(), Catalog::default());
    let declared = Member { owner: catalog.entry(&method.declaring_class(env)?)?, method: method.describe(env)? };
    Ok(implementation(&catalog, &catalog.entry(class)?, &declared)?.method.id == method)
}
