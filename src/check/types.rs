//! A type as one class sees it. Two loaders may mean different classes by one name.

use std::fmt;

use super::{DidYouMean, Mismatch};
use crate::jvm::{Class, JvmResult, Modifiers};
use crate::signature::{GenericType, JavaType, OBJECT, Primitive};

/// As the common type of two classes, these offer next to nothing.
const SHARED_BY_MANY: [&str; 6] = [
    OBJECT,
    "java.io.Serializable",
    "java.lang.Cloneable",
    "java.lang.Comparable",
    "java.lang.constant.Constable",
    "java.lang.constant.ConstantDesc",
];

#[derive(Clone)]
pub(super) struct Type<'e> {
    pub generic: GenericType,
    pub erased: JavaType,
    /// The class whose loader resolves the name.
    pub seen_from: Class<'e>,
    /// Of `? super T`: a value of this type may be written there, but what is read need not be one.
    pub is_lower_bound: bool,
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
        match generic {
            GenericType::Super(bound) => Self { is_lower_bound: true, ..Self::new(*bound, seen_from) },
            _ => Self { erased: generic.erasure(), generic, seen_from: seen_from.clone(), is_lower_bound: false },
        }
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

    /// Its primitive type, boxed or not.
    pub fn primitive_inside(&self) -> Option<Primitive> {
        self.erased.primitive().or(self.erased.unboxed())
    }

    /// Leaves a reference type as it is.
    pub fn boxed(&self) -> Self {
        self.erased.primitive().map_or_else(|| self.clone(), |inner| self.sibling(JavaType::class(inner.box_class())))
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
        let missing = || Mismatch::NoClass(self.to_string(), DidYouMean::default());
        find_class(&self.erased.runtime_name(), &self.seen_from)?.ok_or_else(missing)
    }

    pub fn require_present(&self) -> Result<(), Mismatch> {
        if self.erased.is_reference() { self.class().map(drop) } else { Ok(()) }
    }

    /// Whether one object could be of both reference types.
    pub fn overlaps(&self, other: &Self) -> Result<bool, Mismatch> {
        if self.is_subtype_of(other)? || other.is_subtype_of(self)? {
            return Ok(true);
        }
        if [self, other].iter().all(|each| matches!(&each.erased, JavaType::Array(element) if element.is_reference())) {
            return self.element().overlaps(&other.element());
        }
        // Some subclass may implement an interface that the other side's class does not.
        let (own, other) = (self.class()?.modifiers()?, other.class()?.modifiers()?);
        Ok([(own, other), (other, own)]
            .iter()
            .any(|(one, other)| one.has(Modifiers::INTERFACE) && !other.has(Modifiers::FINAL)))
    }

    /// The one of two reference types that holds the other, or else their nearest superclass or interface.
    pub fn common_supertype(&self, other: &Self) -> Result<Self, Mismatch> {
        let wider = if other.is_subtype_of(self)? { Some(self) } else { self.is_subtype_of(other)?.then_some(other) };
        match wider {
            Some(wider) if self.generic == other.generic => return Ok(wider.clone()),
            Some(wider) => return Ok(wider.sibling(wider.erased.clone())),
            None if !self.erased.is_reference() || !other.erased.is_reference() => return Ok(self.clone()),
            None => {}
        }
        let other = other.class()?;
        let own = self.class()?;
        if matches!(self.erased, JavaType::Class(_)) {
            own.link()?;
        }
        let is_telling = |above: &Class| above.name().is_ok_and(|name| !SHARED_BY_MANY.contains(&name.as_str()));
        let shared =
            own.supertypes().unwrap_or_default().into_iter().find(|it| other.is_subtype_of(it) && is_telling(it));
        Ok(shared.map_or_else(|| Ok(self.sibling(JavaType::class(OBJECT))), |shared| Self::of(&shared))?)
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
