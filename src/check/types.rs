//! A type as one class sees it. Two loaders may mean different classes by one name.

use std::fmt;

use super::Mismatch;
use crate::jvm::{Class, JvmResult};
use crate::signature::{GenericType, JavaType, OBJECT};

#[derive(Clone)]
pub(super) struct Type<'e> {
    pub generic: GenericType,
    pub erased: JavaType,
    /// The class whose loader resolves the name.
    seen_from: Class<'e>,
}

/// `None` if the loader of `seen_from` has no such class.
pub(super) fn find_class<'e>(runtime_name: &str, seen_from: &Class<'e>) -> Result<Option<Class<'e>>, Mismatch> {
    seen_from
        .env()
        .load_if_present(runtime_name, seen_from.loader()?.as_ref())
        .map_err(|cause| Mismatch::Unloadable { name: runtime_name.to_owned(), cause })
}

impl<'e> Type<'e> {
    pub fn new(generic: GenericType, seen_from: &Class<'e>) -> Self {
        Self { erased: generic.erasure(), generic, seen_from: seen_from.clone() }
    }

    pub fn erased(erased: JavaType, seen_from: &Class<'e>) -> Self {
        Self::new(GenericType::Erased(erased), seen_from)
    }

    pub fn of(class: &Class<'e>) -> JvmResult<Self> {
        Ok(Self::erased(class.java_type()?, class))
    }

    /// Another type, as the same class sees it.
    pub fn sibling(&self, erased: JavaType) -> Self {
        Self::erased(erased, &self.seen_from)
    }

    /// The type of an array's elements, or the one type argument of a collection.
    pub fn element(&self) -> Self {
        match (&self.generic, &self.erased) {
            (GenericType::Array(element), _) => Self::new((**element).clone(), &self.seen_from),
            (_, JavaType::Array(element)) => self.sibling((**element).clone()),
            (generic, _) => match generic.arguments() {
                [element] => Self::new(element.clone(), &self.seen_from),
                _ => self.sibling(JavaType::class(OBJECT)),
            },
        }
    }

    /// For a reference type.
    pub fn class(&self) -> Result<Class<'e>, Mismatch> {
        // A hidden class has a name that no loader knows.
        if self.seen_from.java_type()? == self.erased {
            return Ok(self.seen_from.clone());
        }
        find_class(&self.erased.runtime_name(), &self.seen_from)?.ok_or_else(|| Mismatch::NoClass(self.to_string()))
    }

    /// Java's subtyping, which for primitives is widening.
    pub fn is_subtype_of(&self, other: &Self) -> Result<bool, Mismatch> {
        if let (Some(narrow), Some(wide)) = (self.erased.primitive(), other.erased.primitive()) {
            return Ok(narrow.widens_to(wide));
        }
        if !self.erased.is_reference() || !other.erased.is_reference() {
            return Ok(false);
        }
        // Only the JDK may define a class under `java.`, so that name means one class to all loaders.
        let is_unique = matches!(&self.erased, JavaType::Class(name) if name.starts_with("java."));
        if other.erased.is_class(OBJECT)
            || self.erased == other.erased && (is_unique || self.seen_from.is(&other.seen_from))
        {
            return Ok(true);
        }
        Ok(self.class()?.is_subtype_of(&other.class()?))
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.erased.fmt(formatter)
    }
}
