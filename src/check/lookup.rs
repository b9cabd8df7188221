//! Finding the class that a target names.

use super::Rejection;
use crate::jvm::{Class, Env, Object};
use crate::rule::binary_name_candidates;

/// The class that a target without a wildcard names, whichever way it spells a nested one.
pub fn load_named<'e>(env: Env<'e>, dotted: &str, loader: Option<&Object>) -> Result<Option<Class<'e>>, Rejection> {
    let load = |name: String| {
        env.load_if_present(&name, loader).map_err(|cause| Rejection::Unreadable { class: name, cause }).transpose()
    };
    binary_name_candidates(dotted).into_iter().find_map(load).transpose()
}
