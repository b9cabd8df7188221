//! The annotations by which the JDK tells the JVM about its own methods.

use super::{Catalog, Member};
use crate::classfile::has_mark;
use crate::jvm::{Env, JvmResult, Method, WeakClass};

/// JDK 8's name, and that of later ones.
const CALLER_SENSITIVE: [&[u8]; 2] = [b"Lsun/reflect/CallerSensitive;", b"Ljdk/internal/reflect/CallerSensitive;"];

/// Whether what the method does depends on the class that calls it.
pub fn is_caller_sensitive(env: Env, (owner, method): &(WeakClass, Method)) -> JvmResult<bool> {
    let member = Member { owner: Catalog::default().entry(&owner.upgrade(env)?)?, method: method.clone() };
    looks_at_caller(&member)
}

pub(super) fn looks_at_caller(member: &Member) -> JvmResult<bool> {
    Ok(is_marked(member, CALLER_SENSITIVE)? == Some(true))
}

/// `None` if the class is not the JDK's, or never names the annotation.
pub(super) fn is_marked(Member { owner, method }: &Member, descriptors: [&[u8]; 2]) -> JvmResult<Option<bool>> {
    if !["java.", "jdk.", "sun.", "com.sun."].iter().any(|prefix| owner.name.starts_with(prefix)) {
        return Ok(None);
    }
    let mark = owner.pool()?.and_then(|(count, pool)| {
        (1..count).find(|&index| pool.utf8(index).is_some_and(|text| descriptors.contains(&text)))
    });
    Ok(match mark {
        None => None,
        Some(mark) if owner.class.env().vm().kind().keeps_original_pool() => {
            Some(has_mark(&owner.class.raw_annotations(method)?, mark))
        }
        // Without the file any method may be marked, and to take it for one only refuses a rule.
        Some(_) => Some(owner.class_file().is_none_or(|file| {
            descriptors.iter().any(|mark| file.is_marked(&method.name, &method.descriptor.to_string(), mark))
        })),
    })
}
