//! Whether a target names code that is running, or that makes a call.

use super::source_names::getter;
use super::{Language, companion_host, source_parameters};
use crate::classfile::ConstantPool;
use crate::jvm::{Env, JvmResult, Method, Modifiers};
use crate::rule::Target;

/// A quick test, which is false only if the target names no method of this name in any language.
pub fn may_name(target: &Target, name: &str) -> bool {
    let is_source = |source: &str| source == target.method || is_getter(source, &target.method);
    let languages = [Language::Kotlin, Language::Scala];
    target.matches_name(name) || languages.iter().any(|language| is_source(language.source_name(name).unwrap_or(name)))
}

/// Whether the method holds code of a function that the target names. It links no class.
pub fn names_code(env: Env, target: &Target, method: &Method) -> JvmResult<bool> {
    if !may_name(target, &method.name) {
        return Ok(false);
    }
    let class = method.id.declaring_class(env)?;
    let class_name = class.name()?;
    let is_named = target.matches_class(&class_name);
    if is_named && target.matches_name(&method.name) && target.matches_descriptor(&method.descriptor) {
        return Ok(true);
    }
    let is_nested_in_named = class_name.rsplit_once('$').is_some_and(|(outer, _)| target.matches_class(outer));
    if !(is_named || (is_nested_in_named && companion_host(&class)?.is_some())) {
        return Ok(false);
    }
    let (count, bytes) = class.constant_pool()?;
    Ok(ConstantPool::parse(count, &bytes).is_ok_and(|pool| names_in_source(target, method, &pool)))
}

fn is_getter(name: &str, property: &str) -> bool {
    name.len() == "get".len() + property.len() && name == getter(property)
}

fn names_in_source(target: &Target, method: &Method, pool: &ConstantPool) -> bool {
    let language = Language::of(pool);
    let is_accessor = method.modifiers.has(Modifiers::SYNTHETIC) && method.name.starts_with("access$");
    let name = language.source_name(&method.name).filter(|_| !is_accessor).unwrap_or(&method.name);
    let is_property = language == Language::Kotlin && is_getter(name, &target.method);
    (target.matches_name(&method.name) || target.method == name || is_property)
        && (target.matches_descriptor(&method.descriptor) || source_parameters::matches(target, method, Some(pool)))
}
