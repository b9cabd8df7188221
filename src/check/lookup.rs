//! Finding the class that a target names.

use super::{DidYouMean, Rejection};
use crate::jvm::{Class, Env, Object};
use crate::rule::{Target, binary_name_candidates};

/// The class that a target without a wildcard names, whichever way it spells a nested one.
pub fn load_named<'e>(env: Env<'e>, dotted: &str, loader: Option<&Object>) -> Result<Option<Class<'e>>, Rejection> {
    let load = |name: String| {
        env.load_if_present(&name, loader).map_err(|cause| Rejection::Unreadable { class: name, cause }).transpose()
    };
    let candidates = binary_name_candidates(dotted);
    // A nested Scala object has no class without the `$`.
    let objects = candidates.iter().map(|name| format!("{name}$"));
    candidates.iter().cloned().chain(objects).find_map(load).transpose()
}

/// Why the loader has no class for the target. `known` gives the names of other classes, which may be slow.
pub fn why_no_class<'k>(
    env: Env,
    target: &Target,
    loader: Option<&Object>,
    known: impl Fn() -> &'k [String],
) -> Rejection {
    let is_in_package = |name: &String| name.rsplit_once('.').is_some_and(|(package, _)| package == target.class);
    match target.as_class() {
        Some(whole) if matches!(load_named(env, &whole.class, loader), Ok(Some(_))) => {
            Rejection::OnlyClass(whole.class)
        }
        _ if target.method.starts_with(char::is_lowercase) && known().iter().any(is_in_package) => {
            Rejection::OnlyPackage { package: target.class.clone(), function: target.method.clone() }
        }
        whole => {
            let name = whole.filter(|_| lacks_method(target)).map_or_else(|| target.class.clone(), |whole| whole.class);
            Rejection::NoClass { nearest: DidYouMean::among(&name, known()), name }
        }
    }
}

/// Whether, going by its capitals, the target is a package and a class.
pub fn lacks_method(target: &Target) -> bool {
    target.method.starts_with(char::is_uppercase) && !target.class.contains(char::is_uppercase)
}
