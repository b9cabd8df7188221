//! Evaluating a checked `when` clause.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::ops::RangeInclusive;

use super::{Access, Call, Root};
use crate::jvm::{JdkMethod, JvmResult, Object, Scalar, Value, WeakClass};
use crate::rule::{Comparison, Glob};
use crate::signature::Primitive;

pub enum Predicate {
    Any(Vec<Predicate>),
    All(Vec<Predicate>),
    Not(Box<Predicate>),
    /// The commonest comparison, which needs nothing from the JVM.
    IntegerArgument(usize, Comparison, i64),
    Compare(Term, Comparison, Term),
    Matches(Term, Glob),
    HasText(Term, Term),
    /// An array or a collection, how to read its elements, and the one to find.
    HasElement(Term, View, Term),
}

pub enum Term {
    Constant(Constant),
    Read(Access, View),
}

pub enum Constant {
    Null,
    Scalar(Scalar),
    Text(Vec<u16>),
}

/// What to make of an object before comparing it. One that a view does not suit stays an object.
pub enum View {
    /// The variable is of this primitive type.
    Primitive(Primitive),
    Plain,
    /// A String's text, or a box's value.
    ByValue,
    /// A String's text, unless its length already shows that it differs.
    TextOfLength(usize),
    /// The name of a constant of this enum.
    NameIn(WeakClass),
}

/// A condition that asks only whether one argument is among some values.
pub struct SimpleTest<'a> {
    pub argument: usize,
    pub values: Values<'a>,
    /// Whether the condition holds for those values, or for all others.
    pub holds_for_values: bool,
}

pub enum Values<'a> {
    Range(RangeInclusive<i64>),
    Text(&'a [u16]),
}

enum Datum<'a> {
    Null,
    Scalar(Scalar),
    Text(Cow<'a, [u16]>),
    Object(Object<'a>),
}

#[inline]
fn satisfies(order: Option<Ordering>, comparison: Comparison) -> bool {
    match comparison {
        Comparison::Equal => order == Some(Ordering::Equal),
        Comparison::NotEqual => order != Some(Ordering::Equal),
        Comparison::Less => order == Some(Ordering::Less),
        Comparison::LessOrEqual => order.is_some_and(Ordering::is_le),
        Comparison::Greater => order == Some(Ordering::Greater),
        Comparison::GreaterOrEqual => order.is_some_and(Ordering::is_ge),
    }
}

fn is_decimal(primitive: Primitive) -> bool {
    matches!(primitive, Primitive::Float | Primitive::Double)
}

impl Predicate {
    pub fn compare(left: Term, comparison: Comparison, right: Term) -> Self {
        if let (Term::Read(access, View::Primitive(primitive)), Term::Constant(Constant::Scalar(constant))) =
            (&left, &right)
            && let (Root::Argument(index), []) = (&access.root, access.steps.as_slice())
            && !is_decimal(*primitive)
            && !is_decimal(constant.primitive())
        {
            return Self::IntegerArgument(*index, comparison, constant.bits());
        }
        Self::Compare(left, comparison, right)
    }

    pub(super) fn simplified(&self) -> Option<SimpleTest<'_>> {
        let (argument, comparison, values) = match *self {
            Self::IntegerArgument(index, comparison, constant) => {
                let range = match comparison {
                    Comparison::Equal | Comparison::NotEqual => constant..=constant,
                    Comparison::LessOrEqual | Comparison::Greater => i64::MIN..=constant,
                    Comparison::GreaterOrEqual | Comparison::Less => constant..=i64::MAX,
                };
                (index, comparison, Values::Range(range))
            }
            Self::Compare(
                Term::Read(Access { root: Root::Argument(index), ref steps }, View::TextOfLength(_)),
                comparison @ (Comparison::Equal | Comparison::NotEqual),
                Term::Constant(Constant::Text(ref text)),
            ) if steps.is_empty() => (index, comparison, Values::Text(text)),
            _ => return None,
        };
        Some(SimpleTest { argument, values, holds_for_values: satisfies(Some(Ordering::Equal), comparison) })
    }

    #[inline]
    pub fn holds<'e>(&self, call: &impl Call<'e>) -> JvmResult<bool> {
        match self {
            Self::IntegerArgument(index, comparison, constant) => {
                Ok(satisfies(Some(call.integer(*index)?.cmp(constant)), *comparison))
            }
            _ => self.holds_in_general(call),
        }
    }

    fn holds_in_general<'e>(&self, call: &impl Call<'e>) -> JvmResult<bool> {
        let any_is = |predicates: &[Self], wanted: bool| {
            predicates
                .iter()
                .map(|each| each.holds(call))
                .find(|held| *held != Ok(!wanted))
                .transpose()
                .map(|found| found.is_some())
        };
        Ok(match self {
            Self::IntegerArgument(..) => self.holds(call)?,
            Self::Any(predicates) => any_is(predicates, true)?,
            Self::All(predicates) => !any_is(predicates, false)?,
            Self::Not(predicate) => !predicate.holds(call)?,
            Self::Compare(left, comparison, right) => match (left.read(call)?, right.read(call)?) {
                (Some(left), Some(right)) => satisfies(left.order(&right), *comparison),
                _ => false,
            },
            Self::Matches(term, glob) => matches!(term.read(call)?, Some(Datum::Text(text)) if glob.matches(&text)),
            Self::HasText(whole, part) => match (whole.read(call)?, part.read(call)?) {
                (Some(Datum::Text(whole)), Some(Datum::Text(part))) => {
                    part.is_empty() || whole.windows(part.len()).any(|window| window == &*part)
                }
                (Some(Datum::Text(whole)), Some(Datum::Scalar(Scalar::Char(part)))) => whole.contains(&part),
                _ => false,
            },
            Self::HasElement(whole, view, part) => match (whole.read(call)?, part.read(call)?) {
                (Some(Datum::Object(whole)), Some(part)) => has_element(whole, view, &part)?,
                _ => false,
            },
        })
    }
}

fn has_element(whole: Object, view: &View, wanted: &Datum) -> JvmResult<bool> {
    static TO_ARRAY: JdkMethod = JdkMethod::of_instance("java.util.Collection", "toArray", "()[Ljava/lang/Object;");
    let array = if TO_ARRAY.applies_to(&whole)? { TO_ARRAY.call_on(&whole, &[])?.non_null()? } else { whole };
    for index in 0..array.array_length()?.unwrap_or(0) {
        if view.apply(array.element(index)?)?.order(wanted) == Some(Ordering::Equal) {
            return Ok(true);
        }
    }
    Ok(false)
}

impl Term {
    /// `None` if there is a null on the way.
    fn read<'a, 'e: 'a>(&'a self, call: &impl Call<'e>) -> JvmResult<Option<Datum<'a>>> {
        Ok(Some(match self {
            Self::Constant(Constant::Null) => Datum::Null,
            Self::Constant(Constant::Scalar(scalar)) => Datum::Scalar(*scalar),
            Self::Constant(Constant::Text(text)) => Datum::Text(text.into()),
            Self::Read(access, view) => return access.read(call)?.map(|value| view.apply(value)).transpose(),
        }))
    }
}

impl View {
    fn apply<'e>(&self, value: Value<'e>) -> JvmResult<Datum<'e>> {
        static NAME: JdkMethod = JdkMethod::of_instance("java.lang.Enum", "name", "()Ljava/lang/String;");
        let object = match value {
            Value::Scalar(scalar) => return Ok(Datum::Scalar(scalar)),
            Value::Null | Value::Void => return Ok(Datum::Null),
            Value::Object(object) => object,
        };
        let text =
            |string: &Object| Ok::<_, crate::jvm::JvmError>(string.utf16()?.map(|text| Datum::Text(text.into())));
        let datum = match self {
            Self::ByValue => match text(&object)? {
                None => object.unboxed()?.map(Datum::Scalar),
                text => text,
            },
            Self::TextOfLength(length) if object.string_length()? == Some(*length) => text(&object)?,
            Self::NameIn(class) if class.upgrade(object.env())?.is_instance(&object) => {
                text(&NAME.call_on(&object, &[])?.non_null()?)?
            }
            _ => None,
        };
        Ok(datum.unwrap_or(Datum::Object(object)))
    }
}

impl Datum<'_> {
    /// `None` for things that differ but have no order.
    fn order(&self, other: &Datum) -> Option<Ordering> {
        let is_same = match (self, other) {
            (Self::Scalar(left), Datum::Scalar(right)) => return order_of_scalars(*left, *right),
            (Self::Null, Datum::Null) => true,
            (Self::Text(left), Datum::Text(right)) => left == right,
            (Self::Object(left), Datum::Object(right)) => left.is(right),
            _ => false,
        };
        is_same.then_some(Ordering::Equal)
    }
}

fn order_of_scalars(left: Scalar, right: Scalar) -> Option<Ordering> {
    if matches!(left, Scalar::Boolean(_)) != matches!(right, Scalar::Boolean(_)) {
        return None;
    }
    if !is_decimal(left.primitive()) && !is_decimal(right.primitive()) {
        return Some(left.bits().cmp(&right.bits()));
    }
    let [left, right] = [left, right].map(|scalar| f64::from_bits(scalar.widen(Primitive::Double).bits() as u64));
    left.partial_cmp(&right)
}
