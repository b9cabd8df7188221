//! The annotations by which the JDK tells the JVM about its own methods.

use super::{Catalog, Member};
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
    let Some([high, low]) = mark.map(u16::to_be_bytes) else { return Ok(None) };
    // An annotation without elements is its type's index, then a count of zero.
    Ok(Some(owner.class.raw_annotations(method)?.windows(4).any(|bytes| bytes == [high, low, 0, 0])))
}
