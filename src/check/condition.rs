//! Type-checks the operators that give a boolean, and settles how each compares its operands.

use super::scope::Scope;
use super::types::Type;
use super::{Loaded, Mismatch, TypedExpr, literal};
use crate::compile::{Compared, EnumConstant};
use crate::jvm::Modifiers;
use crate::rule::{Comparison, Expression, Glob, Literal};
use crate::signature::{JavaType, Primitive, STRING, Scalar};

struct Operand<'r, 'e> {
    source: &'r Expression,
    /// `None` for `null`.
    operand_type: Option<Type<'e>>,
    value: TypedExpr,
}

impl<'e> Operand<'_, 'e> {
    fn described(&self) -> (String, String) {
        (self.source.to_string(), self.operand_type.as_ref().map_or("null".to_owned(), Type::to_string))
    }

    fn needs(&self, needed: &'static str) -> Mismatch {
        let (value, found) = self.described();
        Mismatch::Operand { value, found, needed }
    }

    /// The primitive inside, if it is a box.
    fn unboxed(&self) -> Option<Primitive> {
        self.operand_type.as_ref()?.erased.unboxed()
    }

    /// Its primitive type, boxed or not.
    fn primitive(&self) -> Option<Primitive> {
        self.operand_type.as_ref()?.erased.primitive().or(self.unboxed())
    }

    fn boxed_type(&self) -> Option<Type<'e>> {
        let known = self.operand_type.as_ref()?;
        Some(
            self.primitive()
                .map_or_else(|| known.clone(), |primitive| known.sibling(JavaType::class(primitive.box_class()))),
        )
    }

    /// Whether its value could be of that class of the JDK.
    fn may_be(&self, class: &str) -> Result<bool, Mismatch> {
        self.boxed_type().map_or(Ok(false), |known| known.sibling(JavaType::class(class)).is_subtype_of(&known))
    }

    fn is_string(&self) -> bool {
        self.operand_type.as_ref().is_some_and(|known| known.erased.is_class(STRING))
    }

    fn is_enum_constant(&self) -> bool {
        matches!(&self.value, TypedExpr::Static((_, field)) if field.modifiers.has(Modifiers::ENUM))
    }

    /// Only for one that [`Self::is_enum_constant`].
    fn into_constant(self) -> EnumConstant<Loaded> {
        let TypedExpr::Static((class, field)) = self.value else { unreachable!("an enum constant is a static field") };
        EnumConstant { class, name: field.name.encode_utf16().collect() }
    }

    /// Java would widen the float, and then `price == 0.1` would never be true.
    fn beside(self, other: Option<Primitive>) -> Self {
        let Expression::Literal(value) = self.source else { return self };
        match other.filter(|&other| other == Primitive::Float).and_then(|float| literal::fit(value, float)) {
            Some(float) => Self {
                value: TypedExpr::Scalar(float),
                operand_type: self.operand_type.map(|known| known.sibling(JavaType::Primitive(Primitive::Float))),
                ..self
            },
            None => self,
        }
    }
}

impl<'e> Scope<'_, 'e> {
    pub fn condition(&self, source: &Expression) -> Result<TypedExpr, Mismatch> {
        let all = |operands: &[Expression]| operands.iter().map(|each| self.condition(each)).collect::<Result<_, _>>();
        match source {
            Expression::Any(operands) => all(operands).map(TypedExpr::Any),
            Expression::All(operands) => all(operands).map(TypedExpr::All),
            Expression::Not(operand) => Ok(TypedExpr::Not(self.condition(operand)?.into())),
            Expression::Compare(left, comparison, right) => self.comparison(left, *comparison, right),
            Expression::Contains(whole, part) => self.containment(whole, part),
            Expression::Matches(text, glob) => self.glob_match(text, glob),
            _ => self.truth(source),
        }
    }

    /// A null box is false.
    fn truth(&self, source: &Expression) -> Result<TypedExpr, Mismatch> {
        let operand = self.operand(source, None)?;
        if operand.primitive() != Some(Primitive::Boolean) {
            return Err(operand.needs("a boolean"));
        }
        if operand.unboxed().is_none() {
            return Ok(operand.value);
        }
        let how = Compared::Primitives { promoted: Primitive::Int, boxes: [operand.unboxed(), None] };
        Ok(TypedExpr::Compare([operand.value, TypedExpr::Scalar(Scalar::Boolean(true))].into(), Comparison::Equal, how))
    }

    fn operand<'r>(&self, source: &'r Expression, other: Option<&Type<'e>>) -> Result<Operand<'r, 'e>, Mismatch> {
        if let Expression::Literal(written) = source {
            let value = match (written, literal::natural_scalar(written)) {
                (_, Some(scalar)) => TypedExpr::Scalar(scalar),
                (Literal::Text(text), _) => TypedExpr::Text(text.clone()),
                _ => TypedExpr::Null,
            };
            let operand_type = literal::natural_type(written).map(|natural| self.erased(natural));
            return Ok(Operand { source, operand_type, value });
        }
        let node = self.resolve(source)?;
        let found = node.type_name();
        let untyped = || Mismatch::Operand { value: source.to_string(), found, needed: "a value with a type" };
        let typed = self.own_type(node, other)?.ok_or_else(untyped)?;
        Ok(Operand { source, operand_type: Some(typed.variable_type), value: typed.value })
    }

    fn glob_match(&self, text: &Expression, glob: &Glob) -> Result<TypedExpr, Mismatch> {
        let text = self.operand(text, None)?;
        if !text.may_be(STRING)? {
            return Err(text.needs("a String"));
        }
        Ok(TypedExpr::Matches(text.value.into(), glob.clone()))
    }

    fn comparison(&self, left: &Expression, comparison: Comparison, right: &Expression) -> Result<TypedExpr, Mismatch> {
        // Either operand may be a bare constant of the other's type.
        let (left, right) = match self.operand(left, None) {
            Ok(left) => {
                let right = self.operand(right, left.operand_type.as_ref())?;
                (left, right)
            }
            Err(error) => {
                let right = self.operand(right, None).map_err(|_| error)?;
                (self.operand(left, right.operand_type.as_ref())?, right)
            }
        };
        let is_ordering = !matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        if !are_comparable(&left, &right, is_ordering)? {
            let operands = Box::new([left.described(), right.described()]);
            return Err(Mismatch::Incomparable { operator: comparison.to_string(), operands });
        }
        let (left_primitive, right_primitive) = (left.primitive(), right.primitive());
        let (left, right) = (left.beside(right_primitive), right.beside(left_primitive));
        let (how, left, right) = match (left.primitive(), right.primitive(), [left.unboxed(), right.unboxed()]) {
            (Some(one), Some(other), boxes) if boxes.contains(&None) => {
                (Compared::Primitives { promoted: promoted(one, other), boxes }, left, right)
            }
            _ if right.is_enum_constant() => {
                return Ok(TypedExpr::CompareWithConstant(left.value.into(), comparison, right.into_constant()));
            }
            _ if left.is_enum_constant() => {
                return Ok(TypedExpr::CompareWithConstant(right.value.into(), comparison, left.into_constant()));
            }
            _ if left.operand_type.is_none() || right.operand_type.is_none() => (Compared::Identity, left, right),
            _ if matches!(right.value, TypedExpr::Text(_)) => (Compared::Text, right, left),
            _ if left.is_string() => (Compared::Text, left, right),
            _ => (Compared::Objects, left, right),
        };
        Ok(TypedExpr::Compare([left.value, right.value].into(), comparison, how))
    }

    fn containment(&self, whole: &Expression, part: &Expression) -> Result<TypedExpr, Mismatch> {
        const NEEDED: &str = "a String, an array or a Collection";
        let whole = self.operand(whole, None)?;
        let Some(whole_type) = whole.operand_type.clone() else { return Err(whole.needs(NEEDED)) };
        let collection = self.erased(JavaType::class("java.util.Collection"));
        if matches!(whole_type.erased, JavaType::Array(_)) || whole_type.is_subtype_of(&collection)? {
            let element_type = whole_type.element();
            let part = self.operand(part, Some(&element_type))?;
            let element = Operand { source: whole.source, operand_type: Some(element_type), value: TypedExpr::Null };
            if !are_comparable(&element, &part, false)? {
                let (whole, element_type) = element.described();
                let operands = Box::new([(format!("an element of {whole}"), element_type), part.described()]);
                return Err(Mismatch::Incomparable { operator: "contains".to_owned(), operands });
            }
            if part.is_enum_constant() {
                return Ok(TypedExpr::HasConstant(whole.value.into(), part.into_constant()));
            }
            let part = part.beside(element.primitive());
            return Ok(TypedExpr::HasElement([whole.value, part.value].into()));
        }
        let part = self.operand(part, None)?;
        if !whole.may_be(STRING)? {
            return Err(whole.needs(NEEDED));
        }
        if !part.may_be(STRING)? && part.primitive() != Some(Primitive::Char) {
            return Err(part.needs("a String or a char"));
        }
        Ok(TypedExpr::HasText([whole.value, part.value].into()))
    }
}

/// Java's binary numeric promotion (JLS 5.6). Booleans compare as ints.
fn promoted(one: Primitive, other: Primitive) -> Primitive {
    let widest_first = [Primitive::Double, Primitive::Float, Primitive::Long];
    widest_first.into_iter().find(|wide| [one, other].contains(wide)).unwrap_or(Primitive::Int)
}

fn are_comparable<'e>(left: &Operand<'_, 'e>, right: &Operand<'_, 'e>, is_ordering: bool) -> Result<bool, Mismatch> {
    let is_number = |operand: &Operand| operand.primitive().is_some_and(|primitive| primitive != Primitive::Boolean);
    if is_number(left) && is_number(right) {
        return Ok(true);
    }
    if is_ordering {
        let may_be_number =
            |operand: &Operand| Ok::<_, Mismatch>(is_number(operand) || operand.may_be(Primitive::Long.box_class())?);
        return Ok(may_be_number(left)? && may_be_number(right)?);
    }
    let (Some(left_type), Some(right_type)) = (left.boxed_type(), right.boxed_type()) else {
        return Ok([left, right]
            .iter()
            .all(|operand| operand.operand_type.as_ref().is_none_or(|known| known.erased.is_reference())));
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
