//! Loading a class that may not exist.

use super::Rejection;
use crate::jvm::{Class, Env, JvmResult, Object};
use crate::rule::binary_name_candidates;

pub(super) fn load_if_present<'e>(env: Env<'e>, name: &str, loader: Option<&Object>) -> JvmResult<Option<Class<'e>>> {
    match env.load_class(name, loader) {
        Err(error) if error.is_thrown("java.lang.ClassNotFoundException") => Ok(None),
        loaded => loaded.map(Some),
    }
}

/// The class that a target without a wildcard names, whichever way it spells a nested one.
pub fn load_named<'e>(env: Env<'e>, dotted: &str, loader: Option<&Object>) -> Result<Option<Class<'e>>, Rejection> {
    let load = |name: String| {
        load_if_present(env, &name, loader).map_err(|cause| Rejection::Unreadable { class: name, cause }).transpose()
    };
    binary_name_candidates(dotted).into_iter().find_map(load).transpose()
}
