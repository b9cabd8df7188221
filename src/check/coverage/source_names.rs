//! The names that Kotlin and Scala give to functions in a class file.

use crate::classfile::ConstantPool;
use crate::jvm::{Class, JvmResult};

/// The length of the hash by which Kotlin tells apart functions that take or return value classes.
const HASH_LENGTH: usize = 7;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Language {
    /// Or any other whose names need no translation.
    Java,
    Kotlin,
    Scala,
}

impl Language {
    /// By the annotation or the attributes that the compiler puts on each class.
    pub fn of(pool: &ConstantPool) -> Self {
        let marked = |(_, text): (u16, &[u8])| match text {
            b"Lkotlin/Metadata;" => Some(Self::Kotlin),
            b"Scala" | b"ScalaSig" | b"ScalaInlineInfo" | b"TASTY" => Some(Self::Scala),
            _ => None,
        };
        pool.texts().find_map(marked).unwrap_or(Self::Java)
    }

    pub(super) fn of_class(class: &Class) -> JvmResult<Self> {
        let (count, bytes) = class.constant_pool()?;
        Ok(ConstantPool::parse(count, &bytes).map_or(Self::Java, |pool| Self::of(&pool)))
    }

    /// The name of the function that a method was compiled from, where the two differ.
    pub fn source_name(self, name: &str) -> Option<&str> {
        let source = match self {
            Self::Java => name,
            Self::Kotlin => without_hash(without_module(name)),
            // A private member that another class uses has its owner's name in front.
            Self::Scala => name.strip_suffix("$extension").or_else(|| name.rsplit("$$").next()).unwrap_or(name),
        };
        (!source.is_empty() && source != name).then_some(source)
    }
}

/// An `internal` function has its module's name behind it. Helpers such as `m$default` have that form too.
fn without_module(name: &str) -> &str {
    let name = name.strip_suffix("$suspendImpl").or_else(|| name.strip_suffix("$default")).unwrap_or(name);
    let is_module =
        |module: &str| !module.is_empty() && module.chars().all(|each| each.is_alphanumeric() || each == '_');
    name.split_once('$').filter(|(_, module)| is_module(module)).map_or(name, |(function, _)| function)
}

fn without_hash(name: &str) -> &str {
    let is_hash = |hash: &str| hash.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'));
    let hashed = || {
        let (function, hash) = name.split_at_checked(name.len().checked_sub(HASH_LENGTH)?)?;
        function.strip_suffix('-').filter(|_| is_hash(hash))
    };
    name.strip_suffix("-impl").or_else(hashed).unwrap_or(name)
}

/// Whether Kotlin has renamed the function for a value class that it takes, returns or belongs to.
pub fn is_mangled(name: &str) -> bool {
    let name = without_module(name);
    without_hash(name) != name
}

pub(super) fn getter(property: &str) -> String {
    let mut letters = property.chars();
    format!("get{}{}", letters.next().unwrap_or_default().to_ascii_uppercase(), letters.as_str())
}

#[cfg(test)]
mod tests {
    use super::Language::{Java, Kotlin, Scala};

    #[test]
    fn a_compiled_name_leads_back_to_the_source() {
        for (language, compiled, source) in [
            (Kotlin, "secret$my_shop", Some("secret")),
            (Kotlin, "charge-o8-i_bY", Some("charge")),
            (Kotlin, "refund-o8hiFbY$main$default", Some("refund")),
            (Kotlin, "doubled-impl", Some("doubled")),
            (Kotlin, "fetch$suspendImpl", Some("fetch")),
            (Kotlin, "run$lambda$0", None),
            (Kotlin, "run$lambda-0", None),
            (Kotlin, "adds-two", None),
            (Kotlin, "größer", None),
            (Scala, "a$Cfg$$hidden", Some("hidden")),
            (Scala, "doubled$extension", Some("doubled")),
            (Scala, "pad$default$1", None),
            (Java, "secret$main", None),
        ] {
            assert_eq!(language.source_name(compiled), source, "{compiled}");
        }
    }
}
