//! Type-checks a `when` clause, once, so that evaluating it needs no checks that could throw.

use super::scope::Scope;
use super::types::Type;
use super::{Mismatch, literal};
use crate::jvm::{Modifiers, Scalar};
use crate::plan::{Access, Constant, Predicate, Root, Term, View};
use crate::rule::{Comparison, Condition, Literal, Operand};
use crate::signature::{JavaType, Primitive, STRING};

/// One side of a comparison.
struct Side<'e> {
    text: String,
    /// `None` for `null`.
    side_type: Option<Type<'e>>,
    source: Source,
}

enum Source {
    Literal(Literal),
    Variable(Access),
}

impl<'e> Side<'e> {
    fn described(&self) -> (String, String) {
        (self.text.clone(), self.side_type.as_ref().map_or("null".to_owned(), Type::to_string))
    }

    fn needs(&self, needed: &'static str) -> Mismatch {
        let (value, found) = self.described();
        Mismatch::Operand { value, found, needed }
    }

    /// Its primitive type, boxed or not.
    fn primitive(&self) -> Option<Primitive> {
        self.side_type.as_ref().and_then(|known| known.erased.primitive().or(known.erased.unboxed()))
    }

    fn boxed_type(&self) -> Option<Type<'e>> {
        let known = self.side_type.as_ref()?;
        Some(
            self.primitive()
                .map_or_else(|| known.clone(), |primitive| known.sibling(JavaType::class(primitive.box_class()))),
        )
    }

    /// Whether a value of this side could be of that class of the JDK.
    fn may_be(&self, class: &str) -> Result<bool, Mismatch> {
        self.boxed_type().map_or(Ok(false), |known| known.sibling(JavaType::class(class)).is_subtype_of(&known))
    }

    /// How the other side of a comparison with this one is to be read.
    fn view_of_other(&self) -> View {
        match &self.source {
            Source::Literal(Literal::Null) => View::Plain,
            Source::Literal(Literal::Text(text)) => View::TextOfLength(text.len()),
            _ => View::ByValue,
        }
    }

    /// An enum constant is compared by name, since reading it would initialise its class.
    fn enum_constant(&mut self) -> Option<(View, Constant)> {
        let Source::Variable(Access { root, steps }) = &mut self.source else { return None };
        if !steps.is_empty() || !matches!(root, Root::Static(_, field) if field.modifiers.has(Modifiers::ENUM)) {
            return None;
        }
        let Root::Static(class, field) = std::mem::replace(root, Root::Receiver) else { return None };
        Some((View::NameIn(class), Constant::Text(field.name.encode_utf16().collect())))
    }

    /// `other` is the primitive type that it is compared with.
    fn into_term(self, view: View, other: Option<Primitive>) -> Term {
        let primitive = self.side_type.and_then(|known| known.erased.primitive());
        let value = match self.source {
            Source::Variable(access) => return Term::Read(access, primitive.map_or(view, View::Primitive)),
            Source::Literal(value) => value,
        };
        // Java would widen the float, and then `price == 0.1` would never be true.
        let as_float = other.filter(|&other| other == Primitive::Float).and_then(|float| literal::fit(&value, float));
        Term::Constant(match (as_float.or(literal::natural_scalar(&value)), value) {
            (Some(scalar), _) => Constant::Scalar(scalar),
            (None, Literal::Text(text)) => Constant::Text(text),
            _ => Constant::Null,
        })
    }
}

impl<'e> Scope<'_, 'e> {
    pub fn predicate(&self, condition: &Condition) -> Result<Predicate, Mismatch> {
        let all =
            |conditions: &[Condition]| conditions.iter().map(|each| self.predicate(each)).collect::<Result<_, _>>();
        Ok(match condition {
            Condition::Any(conditions) => Predicate::Any(all(conditions)?),
            Condition::All(conditions) => Predicate::All(all(conditions)?),
            Condition::Not(condition) => Predicate::Not(Box::new(self.predicate(condition)?)),
            Condition::Compare(left, comparison, right) => self.comparison(left, *comparison, right)?,
            Condition::Contains(whole, part) => self.containment(whole, part)?,
            Condition::Matches(operand, glob) => {
                let side = self.side(operand, None)?;
                if !side.may_be(STRING)? {
                    return Err(side.needs("a String"));
                }
                Predicate::Matches(side.into_term(View::ByValue, None), glob.clone())
            }
            Condition::Holds(operand) => {
                let side = self.side(operand, None)?;
                if side.primitive() != Some(Primitive::Boolean) {
                    return Err(side.needs("a boolean"));
                }
                let truth = Term::Constant(Constant::Scalar(Scalar::Boolean(true)));
                Predicate::compare(side.into_term(View::ByValue, None), Comparison::Equal, truth)
            }
        })
    }

    fn side(&self, operand: &Operand, other: Option<&Type<'e>>) -> Result<Side<'e>, Mismatch> {
        let (side_type, source) = match operand {
            Operand::Literal(value) => {
                (literal::natural_type(value).map(|natural| self.erased(natural)), Source::Literal(value.clone()))
            }
            Operand::Path(path) => {
                let variable = self.variable(path, other)?;
                (Some(variable.variable_type), Source::Variable(variable.access))
            }
        };
        Ok(Side { text: operand.to_string(), side_type, source })
    }

    fn comparison(&self, left: &Operand, comparison: Comparison, right: &Operand) -> Result<Predicate, Mismatch> {
        // Either side may be a bare constant of the other's type.
        let (mut left, mut right) = match self.side(left, None) {
            Ok(left) => {
                let right = self.side(right, left.side_type.as_ref())?;
                (left, right)
            }
            Err(error) => {
                let right = self.side(right, None).map_err(|_| error)?;
                (self.side(left, right.side_type.as_ref())?, right)
            }
        };
        let is_ordering = !matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        if !are_comparable(&left, &right, is_ordering)? {
            return Err(incomparable(comparison.to_string(), &left, &right));
        }
        if let Some((view, name)) = right.enum_constant() {
            return Ok(Predicate::compare(left.into_term(view, None), comparison, Term::Constant(name)));
        }
        if let Some((view, name)) = left.enum_constant() {
            return Ok(Predicate::compare(right.into_term(view, None), comparison, Term::Constant(name)));
        }
        let (left_view, right_view) = (right.view_of_other(), left.view_of_other());
        let (left_primitive, right_primitive) = (left.primitive(), right.primitive());
        Ok(Predicate::compare(
            left.into_term(left_view, right_primitive),
            comparison,
            right.into_term(right_view, left_primitive),
        ))
    }

    fn containment(&self, whole: &Operand, part: &Operand) -> Result<Predicate, Mismatch> {
        const NEEDED: &str = "a String, an array or a Collection";
        let whole = self.side(whole, None)?;
        let Some(whole_type) = whole.side_type.clone() else { return Err(whole.needs(NEEDED)) };
        let collection = self.erased(JavaType::class("java.util.Collection"));
        if matches!(whole_type.erased, JavaType::Array(_)) || whole_type.is_subtype_of(&collection)? {
            let element_type = whole_type.element();
            let mut part = self.side(part, Some(&element_type))?;
            let element = Side {
                text: format!("an element of {}", whole.text),
                side_type: Some(element_type),
                source: Source::Literal(Literal::Null),
            };
            if !are_comparable(&element, &part, false)? {
                return Err(incomparable("contains".to_owned(), &element, &part));
            }
            let (view, part) = match part.enum_constant() {
                Some((view, name)) => (view, Term::Constant(name)),
                None => (part.view_of_other(), part.into_term(View::ByValue, element.primitive())),
            };
            return Ok(Predicate::HasElement(whole.into_term(View::Plain, None), view, part));
        }
        let part = self.side(part, None)?;
        if !whole.may_be(STRING)? {
            return Err(whole.needs(NEEDED));
        }
        if !part.may_be(STRING)? && part.primitive() != Some(Primitive::Char) {
            return Err(part.needs("a String or a char"));
        }
        Ok(Predicate::HasText(whole.into_term(View::ByValue, None), part.into_term(View::ByValue, None)))
    }
}

fn incomparable(operator: String, left: &Side, right: &Side) -> Mismatch {
    Mismatch::Incomparable { operator, operands: Box::new([left.described(), right.described()]) }
}

fn are_comparable<'e>(left: &Side<'e>, right: &Side<'e>, is_ordering: bool) -> Result<bool, Mismatch> {
    let is_number = |side: &Side| side.primitive().is_some_and(|primitive| primitive != Primitive::Boolean);
    if is_number(left) && is_number(right) {
        return Ok(true);
    }
    if is_ordering {
        let may_be_number =
            |side: &Side| Ok::<_, Mismatch>(is_number(side) || side.may_be(Primitive::Long.box_class())?);
        return Ok(may_be_number(left)? && may_be_number(right)?);
    }
    let (Some(left_type), Some(right_type)) = (left.boxed_type(), right.boxed_type()) else {
        return Ok([left, right]
            .iter()
            .all(|side| side.side_type.as_ref().is_none_or(|known| known.erased.is_reference())));
    };
    if left_type.is_subtype_of(&right_type)? || right_type.is_subtype_of(&left_type)? {
        return Ok(true);
    }
    // Some subclass may implement an interface that the other side's class does not.
    let (left, right) = (left_type.class()?.modifiers()?, right_type.class()?.modifiers()?);
    Ok([(left, right), (right, left)]
        .iter()
        .any(|(one, other)| one.has(Modifiers::INTERFACE) && !other.has(Modifiers::FINAL)))
}
