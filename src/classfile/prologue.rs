//! The code that runs before a patched method's own, and how a hook's values are packed.
//!
//! A prologue is one hook, behind `nop`s that bring it to a multiple of 4 and so keep the method's switches aligned.

use super::analysis::{Signature, State, Type, Variable};
use super::error::PatchError;
use super::insertion::{Constants, Emitter, Values};
use super::{Assembler, Hook, Invoke, Place};
use crate::signature::{JavaType, MethodDescriptor, OBJECT, Primitive};

const LONG: JavaType = JavaType::Primitive(Primitive::Long);

/// How any method's arguments travel as the hook's four longs and four objects.
///
/// Primitives go as their bits, and references with `this` first. If there are too many of either kind, the first two
/// objects are arrays of them.
#[derive(Debug, Clone)]
pub struct Packing {
    pub primitives: usize,
    pub references: usize,
    /// For each parameter, its place among those of its kind.
    pub places: Vec<usize>,
}

impl Packing {
    pub const DIRECT: usize = 4;

    pub fn of(is_static: bool, parameters: &[JavaType]) -> Self {
        let mut counts = [0, usize::from(!is_static)];
        let place = |parameter: &JavaType| {
            let count = &mut counts[usize::from(parameter.is_reference())];
            *count += 1;
            *count - 1
        };
        let places = parameters.iter().map(place).collect();
        Self { primitives: counts[0], references: counts[1], places }
    }

    pub fn uses_arrays(&self) -> bool {
        self.primitives.max(self.references) > Self::DIRECT
    }

    /// Of a method that takes `first` and then packed arguments.
    pub fn descriptor(first: &[JavaType], returns: JavaType) -> MethodDescriptor {
        let packed = [LONG, JavaType::class(OBJECT)].into_iter().flat_map(|kind| vec![kind; Self::DIRECT]);
        MethodDescriptor { parameters: first.iter().cloned().chain(packed).collect(), returns }
    }
}

/// Turns the primitive on top of the stack into the long that it travels as.
pub fn pack_primitive(code: &mut Assembler, hook: &JavaType) {
    match code.top_primitive() {
        Some(decimal @ (Primitive::Float | Primitive::Double)) => {
            let descriptor = MethodDescriptor { parameters: vec![JavaType::Primitive(decimal)], returns: LONG };
            code.invoke(Invoke::Static, hook, "bits", &descriptor);
        }
        _ => code.convert(Primitive::Long),
    }
}

pub(super) struct Prologue {
    pub bytecode: Vec<u8>,
    pub max_stack: u16,
    /// A `StackMapTable`, in which every frame has the locals of the method's entry.
    pub frames: Vec<u8>,
}

impl Prologue {
    pub fn new(hook: &Hook, is_static: bool, descriptor: &[u8], constants: &mut Constants) -> Result<Self, PatchError> {
        let signature = Signature::parse(descriptor, !is_static)?;
        let variables = Variable::arguments((!is_static).then_some(Type::OBJECT), &signature);
        let mut code = Emitter::new(constants, State::default());
        let values = Values { variables: &variables, has_receiver: !is_static, copies: &[] };
        code.ask_before(hook, &values, |code| code.return_answer(signature.returns));
        code.align();
        let frames = code.stack_map(&State::default(), |offset| offset)?;
        Ok(Self { bytecode: code.code, max_stack: code.max_stack as u16, frames })
    }
}

/// How many bytes of code a prologue that assigns nothing adds to such a method.
pub fn prologue_length(is_static: bool, descriptor: &MethodDescriptor) -> Option<usize> {
    let hook = Hook { place: Place::Entry, site: 0, assigns: false };
    let prologue = Prologue::new(&hook, is_static, descriptor.text().as_bytes(), &mut Constants::after(1, "Hook"));
    Some(prologue.ok()?.bytecode.len())
}
