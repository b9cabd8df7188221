//! Why a method that a rule fits may be impossible to arm all the same.

use super::Arming;
use crate::classfile::{self, ClassFileError};
use crate::jvm::{Class, JvmError, Modifiers};
use crate::plan::{Effect, Recipe};
use crate::signature::JavaType;

#[derive(Debug, thiserror::Error)]
pub(super) enum Obstacle {
    #[error("a lambda or another hidden class cannot be patched; use engine=force, or name the method that it calls")]
    Hidden,
    #[error("a security manager cannot be patched, since the JVM asks it before it runs a prologue; use engine=force")]
    SecurityManager,
    #[error("it cannot be patched to return a {0}, which its class has no access to; use engine=force")]
    Inaccessible(String),
    #[error("it cannot be patched: {0}")]
    Method(#[from] classfile::Refusal),
    #[error("its class cannot be patched: {0}")]
    Class(#[from] ClassFileError),
    #[error("the JVM would not arm it: {0}")]
    Jvm(#[from] JvmError),
}

/// What can be told before trying.
pub(super) fn to_prologue(class: &Class, arming: &Arming) -> Result<(), Obstacle> {
    if !class.is_modifiable()? {
        return Err(Obstacle::Hidden);
    }
    if class.lineage().skip(1).any(|above| above.name().is_ok_and(|name| name == "java.lang.SecurityManager")) {
        return Err(Obstacle::SecurityManager);
    }
    let mut returned = &arming.method.descriptor.returns;
    while let JavaType::Array(element) = returned {
        returned = element;
    }
    match (returned, &arming.plan.effect) {
        (_, Effect::Proceed | Effect::Throw(_) | Effect::Return(Recipe::Null)) => Ok(()),
        (JavaType::Class(name), _) if !may_cast_to(class, name)? => Err(Obstacle::Inaccessible(name.clone())),
        _ => Ok(()),
    }
}

/// A method may return a class that its own code could not name, but the prologue's cast has to.
fn may_cast_to(class: &Class, name: &str) -> Result<bool, JvmError> {
    let package = |name: &str| name.rsplit_once('.').map(|(package, _)| package.to_owned());
    if package(name) == package(&class.name()?) {
        return Ok(true);
    }
    let returned = class.env().load_if_present(name, class.loader()?.as_ref())?;
    let modifiers = returned.ok_or(JvmError::Unexpected("the return type"))?.modifiers()?;
    // To the JVM, a protected nested class is public.
    Ok(modifiers.has(Modifiers::PUBLIC) || modifiers.has(Modifiers::PROTECTED))
}
