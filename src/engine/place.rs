//! A place in a method's code where rules are asked, and what they are passed there.

use crate::classfile::{CallMoment, Callee, Line, Place};
use crate::jvm::{Method, MethodId};
use crate::rule::Moment;
use crate::signature::{JavaType, MethodDescriptor};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct SiteKey {
    pub method: MethodId,
    pub place: Place,
}

/// The call as a rule sees it: `result`, `thrown` and a line's locals are further parameters.
pub(super) struct SeenCall {
    pub is_static: bool,
    pub descriptor: MethodDescriptor,
}

/// `callee` is there for a rule with `in`, and `line` for one with `at line`.
pub fn place_of(moment: &Moment, callee: Option<Callee>, line: Option<Line>) -> Place {
    match (moment, callee, line) {
        (Moment::Return, Some(callee), _) => Place::Call(callee, CallMoment::Return),
        (Moment::Throw(_), Some(callee), _) => Place::Call(callee, CallMoment::Throw),
        (_, Some(callee), _) => Place::Call(callee, CallMoment::Before),
        (_, _, Some(line)) => Place::Line(line),
        (Moment::Return, ..) => Place::Return,
        (Moment::Throw(_), ..) => Place::Throw,
        _ => Place::Entry,
    }
}

impl Place {
    /// The place of a watch whose clauses name this one.
    pub fn watching(self) -> Self {
        match self {
            Self::Call(callee, _) => Self::Call(callee, CallMoment::Around),
            _ => Self::Around,
        }
    }

    pub(super) fn is_watching(&self) -> bool {
        matches!(self, Self::Around | Self::Call(_, CallMoment::Around))
    }

    /// The place whose values a rule here is passed, given the moment that it names.
    pub(super) fn judged_at(&self, moment: &Moment) -> Self {
        match self {
            Self::Around | Self::Deadline { .. } => place_of(moment, None, None),
            Self::Call(callee, CallMoment::Around) => place_of(moment, Some(callee.clone()), None),
            other => other.clone(),
        }
    }
}

impl SeenCall {
    pub fn at(place: &Place, holder: &Method) -> Self {
        let (is_static, mut descriptor) = match place {
            Place::Call(Callee { class, name, descriptor, .. }, _) if name == "<init>" => {
                (true, MethodDescriptor { returns: JavaType::class(class), ..descriptor.clone() })
            }
            Place::Call(callee, _) => (callee.is_static, callee.descriptor.clone()),
            _ => (holder.is_static(), holder.descriptor.clone()),
        };
        let MethodDescriptor { parameters, returns } = &mut descriptor;
        match place {
            Place::Return | Place::Call(_, CallMoment::Return) if *returns != JavaType::Void => {
                parameters.push(returns.clone());
            }
            Place::Throw | Place::Call(_, CallMoment::Throw) => parameters.push(JavaType::class("java.lang.Throwable")),
            Place::Line(line) => parameters.extend(line.locals.iter().map(|local| local.local_type.clone())),
            _ => {}
        }
        Self { is_static, descriptor }
    }
}
