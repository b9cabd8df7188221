//! Values that hold others: `[...]`, and a plain value where an `Optional` or a future is expected.

use super::expression::Node;
use super::scope::Scope;
use super::types::Type;
use super::{Mismatch, TypedExpr};
use crate::compile::{CollectionKind, Element};
use crate::jvm::WeakClass;
use crate::signature::{JavaType, OBJECT};

/// What `[...]` makes where this type is expected.
pub(super) fn collection_for(expected: &JavaType) -> Option<CollectionKind> {
    let JavaType::Class(name) = expected else { return None };
    match name.strip_prefix("java.util.").or(name.strip_prefix("java.lang."))? {
        "List" | "ArrayList" | "Collection" | "SequencedCollection" | "Iterable" | "Object" => {
            Some(CollectionKind::List)
        }
        "Set" | "HashSet" | "LinkedHashSet" | "SequencedSet" => Some(CollectionKind::Set),
        "Queue" | "Deque" | "LinkedList" => Some(CollectionKind::Queue),
        _ => None,
    }
}

/// The class, name and parameter of the method that makes this type of a plain value.
pub(super) fn wrapper_for(expected: &JavaType) -> Option<[&'static str; 3]> {
    let JavaType::Class(name) = expected else { return None };
    match name.strip_prefix("java.util.")? {
        "Optional" => Some(["java.util.Optional", "ofNullable", OBJECT]),
        "concurrent.CompletableFuture" | "concurrent.CompletionStage" | "concurrent.Future" => {
            Some(["java.util.concurrent.CompletableFuture", "completedFuture", OBJECT])
        }
        _ => None,
    }
}

impl<'e> Scope<'_, 'e> {
    /// `None` if the type holds no elements.
    pub fn fit_elements(
        &self,
        elements: Vec<Node<'_, 'e>>,
        expected: &Type<'e>,
    ) -> Result<Option<TypedExpr>, Mismatch> {
        let (is_array, collection) = (matches!(expected.erased, JavaType::Array(_)), collection_for(&expected.erased));
        if !is_array && collection.is_none() {
            return Ok(None);
        }
        let element = expected.element();
        let values = elements.into_iter().map(|each| self.fit(each, &element)).collect::<Result<_, _>>();
        let values = values.map_err(|cause| cause.inside("an element", expected))?;
        Ok(Some(match (collection, element.erased.primitive()) {
            (Some(kind), _) => TypedExpr::Collection(kind, values),
            (None, Some(primitive)) => TypedExpr::Array(Element::Primitive(primitive), values),
            (None, None) => TypedExpr::Array(Element::Class(WeakClass::new(&element.class()?)?), values),
        }))
    }

    /// Only for a type that has a [`wrapper_for`] it.
    pub fn fit_wrapped(&self, plain: Node<'_, 'e>, expected: &Type<'e>) -> Result<TypedExpr, Mismatch> {
        if self.is_erased.get() {
            return Err(Mismatch::NeedsGenerics);
        }
        let value = self.fit(plain, &expected.element()).map_err(|cause| cause.inside("the value", expected))?;
        self.jdk_call(wrapper_for(&expected.erased).unwrap_or_default(), value)
    }
}
