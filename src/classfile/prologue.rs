//! The code that runs before a patched method's own.
//!
//! ```text
//!     nop ...                  to a multiple of 4, which keeps the method's switches aligned
//!     ldc2_w site
//!     invokestatic site        the object that holds the method's rules
//!     the arguments            as `Packing` says
//!     invokevirtual call       here, so that the JIT has a profile of this method's rules alone
//!     dup
//!     ifnull PROCEED
//!     convert and return
//! PROCEED:
//!     pop
//! ```

use super::bytecode::{IFNULL, LDC2_W, NOP, instructions};
use super::error::PatchError;
use super::new_constants::NewConstants;
use super::{Assembler, ClassFileError, ConstantPool, Invoke, Local};
use crate::signature::{JavaType, MethodDescriptor, OBJECT, Primitive, ReturnKind, Scalar};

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
}

impl Prologue {
    /// The site, if the code starts with a prologue.
    pub fn site_of(code: &[u8], hook_class: &str, pool: &ConstantPool) -> Option<i64> {
        let start = code.iter().position(|&opcode| opcode != NOP)?;
        let &[LDC2_W, high, low] = code[start..].first_chunk()? else { return None };
        let called = pool.member(instructions(code).find_map(|instruction| instruction.pool_index())?)?;
        pool.long(u16::from_be_bytes([high, low])).filter(|_| called.class == hook_class.as_bytes())
    }

    pub fn new(
        hook_class: &str,
        site: i64,
        is_static: bool,
        descriptor: &MethodDescriptor,
        constants: &mut NewConstants,
    ) -> Result<Self, PatchError> {
        let (hook, object) = (JavaType::Class(hook_class.replace('/', ".")), JavaType::class(OBJECT));
        let locals: Vec<_> = (!is_static).then_some(&object).into_iter().chain(&descriptor.parameters).collect();
        if locals.iter().map(|local| usize::from(local.slots())).sum::<usize>() > usize::from(u8::MAX) {
            return Err(ClassFileError::TooManyParameters.into());
        }
        let mut code = Assembler::new(constants, &locals);
        let of_kind = |is_reference| {
            let indices = (0..locals.len()).filter(|&index| locals[index].is_reference() == is_reference);
            Vec::from_iter(indices.map(|index| code.parameter(index)))
        };
        let (primitives, references) = (of_kind(false), of_kind(true));

        code.pooled_long(site);
        code.invoke(Invoke::Static, &hook, "site", &MethodDescriptor { parameters: vec![LONG], returns: hook.clone() });
        if Packing::of(is_static, &descriptor.parameters).uses_arrays() {
            pass_in_arrays(&mut code, &hook, &primitives, &references);
        } else {
            pass_directly(&mut code, &hook, &primitives, &references);
        }
        code.invoke(Invoke::Virtual, &hook, "call", &Packing::descriptor(&[], object));
        return_unless_null(&mut code, &hook, &descriptor.returns);

        let assembled = code.finish()?;
        let mut bytecode = vec![NOP; assembled.code.len().next_multiple_of(4) - assembled.code.len()];
        bytecode.extend(assembled.code);
        Ok(Self { bytecode, max_stack: assembled.max_stack })
    }
}

fn pass_directly(code: &mut Assembler, hook: &JavaType, primitives: &[Local], references: &[Local]) {
    for &primitive in primitives {
        code.load(primitive);
        pack_primitive(code, hook);
    }
    (primitives.len()..Packing::DIRECT).for_each(|_| code.scalar(Scalar::Long(0)));
    references.iter().for_each(|&reference| code.load(reference));
    (references.len()..Packing::DIRECT).for_each(|_| code.null());
}

fn pass_in_arrays(code: &mut Assembler, hook: &JavaType, primitives: &[Local], references: &[Local]) {
    (0..Packing::DIRECT).for_each(|_| code.scalar(Scalar::Long(0)));
    for (element, locals) in [(LONG, primitives), (JavaType::class(OBJECT), references)] {
        code.int(locals.len() as i32);
        code.new_array(&element);
        for (index, &local) in (0..).zip(locals) {
            code.dup();
            code.int(index);
            code.load(local);
            if element == LONG {
                pack_primitive(code, hook);
            }
            code.store_element(&element);
        }
    }
    (2..Packing::DIRECT).for_each(|_| code.null());
}

fn return_unless_null(code: &mut Assembler, hook: &JavaType, returns: &JavaType) {
    let proceed = code.label();
    code.dup();
    code.jump(IFNULL, proceed);
    let object = JavaType::class(OBJECT);
    let mut convert = |name, returns| {
        code.invoke(Invoke::Static, hook, name, &MethodDescriptor { parameters: vec![object.clone()], returns });
    };
    match returns.return_kind() {
        ReturnKind::Void => code.pop(),
        ReturnKind::Int => convert("asInt", JavaType::Primitive(Primitive::Int)),
        ReturnKind::Long => convert("asLong", LONG),
        ReturnKind::Float => convert("asFloat", returns.clone()),
        ReturnKind::Double => convert("asDouble", returns.clone()),
        ReturnKind::Object => convert("asObject", object.clone()),
    }
    if returns.is_reference() && *returns != object {
        code.cast(returns);
    }
    code.return_as(returns);
    code.bind(proceed);
    code.pop();
}

/// How many bytes of code a prologue adds to such a method.
pub fn prologue_length(is_static: bool, descriptor: &MethodDescriptor) -> Option<usize> {
    let prologue = Prologue::new("Hook", 0, is_static, descriptor, &mut NewConstants::after(1));
    Some(prologue.ok()?.bytecode.len())
}
