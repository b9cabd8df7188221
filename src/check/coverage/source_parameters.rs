//! A parameter list as the source has it, where that differs from the descriptor.

use super::is_mangled;
use crate::classfile::ConstantPool;
use crate::jvm::Method;
use crate::rule::{Parameters, Target};
use crate::signature::{GenericMethod, GenericType, JavaType, OBJECT, Primitive};

/// Whether it is compiled from a Kotlin `suspend fun`.
pub fn is_suspend(method: &Method) -> bool {
    let descriptor = &method.descriptor;
    descriptor.returns.is_class(OBJECT)
        && descriptor.parameters.last().is_some_and(|last| last.is_class("kotlin.coroutines.Continuation"))
}

/// `pool` is that of the method's class.
pub(super) fn matches(target: &Target, method: &Method, pool: Option<&ConstantPool>) -> bool {
    let (Parameters::Listed(listed), erased) = (&target.parameters, &method.descriptor.parameters) else {
        return false;
    };
    let generic = GenericMethod::parse(&method.generic_signature).map(|signature| signature.parameters);
    let generic = generic.filter(|generic| generic.len() == erased.len()).unwrap_or_default();
    let fits = |listed: &JavaType, index: usize| {
        is_same(listed, &erased[index])
            || generic.get(index).is_some_and(|generic| is_variable(listed, generic))
            || (is_mangled(&method.name) && pool.is_some_and(|pool| may_be_value_class(listed, pool)))
    };
    // The compiler may have made a parameter of the receiver, and added one for the continuation.
    let takes_receiver = ["-impl", "$extension", "$suspendImpl"].iter().any(|suffix| method.name.ends_with(suffix));
    let first = usize::from(takes_receiver);
    let counts = [erased.len(), erased.len() - usize::from(is_suspend(method))];
    counts.contains(&(first + listed.len())) && listed.iter().zip(first..).all(|(listed, index)| fits(listed, index))
}

fn is_variable(listed: &JavaType, generic: &GenericType) -> bool {
    match (listed, generic) {
        (JavaType::Array(listed), GenericType::Array(generic)) => is_variable(listed, generic),
        (listed, GenericType::Variable(name)) => listed.is_class(name),
        _ => false,
    }
}

fn is_same(listed: &JavaType, actual: &JavaType) -> bool {
    match (listed, actual) {
        (JavaType::Array(listed), JavaType::Array(actual)) => is_same(listed, actual),
        (JavaType::Class(name), _) => {
            actual.is_named_by(listed) || java_types(name).iter().any(|java| actual.is_named_by(java))
        }
        _ => listed == actual,
    }
}

/// What a type of Kotlin's or Scala's own is compiled to.
fn java_types(name: &str) -> Vec<JavaType> {
    let packages = ["kotlin.collections.", "kotlin.", "scala."];
    let simple = packages.iter().find_map(|package| name.strip_prefix(package)).unwrap_or(name);
    let primitive = |name: &str| Primitive::from_keyword(&name.to_lowercase()).map(JavaType::Primitive);
    let class = match simple {
        "Any" | "AnyRef" => OBJECT,
        "Int" => "Integer",
        "Char" => "Character",
        other => other.strip_prefix("Mutable").unwrap_or(other),
    };
    let array = simple.strip_suffix("Array").and_then(primitive).map(JavaType::array_of);
    [JavaType::class(class)].into_iter().chain(primitive(simple)).chain(array).collect()
}

/// A descriptor has only what the value class wraps, but the class's metadata names the value class itself.
fn may_be_value_class(listed: &JavaType, pool: &ConstantPool) -> bool {
    let named = pool.texts().filter_map(|(_, text)| str::from_utf8(text).ok()?.strip_prefix('L')?.strip_suffix(';'));
    named
        .filter(|name| !name.starts_with("java/"))
        .any(|name| JavaType::class(&name.replace('/', ".")).is_named_by(listed))
}
