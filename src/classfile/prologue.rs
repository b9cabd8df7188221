//! The code that runs before a patched method's own.
//!
//! ```text
//!     nop ...                  to a multiple of 4, which keeps the method's switches aligned
//!     ldc2_w site
//!     the arguments            primitives as long bits, then references with `this` first
//!     invokestatic enter       or enterWide, which takes the arguments in two arrays
//!     dup
//!     ifnull PROCEED
//!     convert and return
//! PROCEED:
//!     pop
//! ```

use super::bytecode::*;
use super::error::PatchError;
use super::new_constants::NewConstants;
use super::{ClassFileError, ConstantPool, Refusal};
use crate::signature::{JavaType, MethodDescriptor, OBJECT, Primitive, ReturnKind};

/// How many primitives, and how many references, the hook's `enter` takes without arrays.
pub const DIRECT_SLOTS: usize = 4;

pub(super) const OBJECT_CLASS: &str = "java/lang/Object";

/// A static method of the hook class: its name and descriptor.
struct Hook(&'static str, &'static str);

const ENTER: Hook =
    Hook("enter", "(JJJJJLjava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;");
const ENTER_WIDE: Hook = Hook("enterWide", "(J[J[Ljava/lang/Object;)Ljava/lang/Object;");
const FLOAT_BITS: Hook = Hook("bits", "(F)J");
const DOUBLE_BITS: Hook = Hook("bits", "(D)J");
const AS_INT: Hook = Hook("asInt", "(Ljava/lang/Object;)I");
const AS_LONG: Hook = Hook("asLong", "(Ljava/lang/Object;)J");
const AS_FLOAT: Hook = Hook("asFloat", "(Ljava/lang/Object;)F");
const AS_DOUBLE: Hook = Hook("asDouble", "(Ljava/lang/Object;)D");
const AS_OBJECT: Hook = Hook("asObject", "(Ljava/lang/Object;)Ljava/lang/Object;");

/// The site, the longs and the references.
const DIRECT_STACK: u16 = 2 + 3 * DIRECT_SLOTS as u16;
/// The site, an array and its copy, an index and a long; or both arrays, a copy, an index and a reference.
const WIDE_STACK: u16 = 7;
/// `newarray`'s code for `long`.
const T_LONG: u8 = 11;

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
        let arguments = Arguments::new(is_static, &descriptor.parameters)?;
        let site = constants.long(site)?;
        let mut assembler = Assembler { code: Vec::new(), hook_class, constants };
        assembler.emit_u16(LDC2_W, site);
        let max_stack = if arguments.primitives.len().max(arguments.references.len()) <= DIRECT_SLOTS {
            assembler.enter(&arguments)?;
            DIRECT_STACK
        } else {
            assembler.enter_wide(&arguments)?;
            WIDE_STACK
        };
        assembler.return_unless_null(&descriptor.returns)?;

        let mut bytecode = vec![NOP; assembler.code.len().next_multiple_of(4) - assembler.code.len()];
        bytecode.extend(assembler.code);
        Ok(Self { bytecode, max_stack })
    }
}

/// The local variable slots that hold a method's arguments on entry.
struct Arguments {
    primitives: Vec<(Primitive, u8)>,
    references: Vec<u8>,
}

impl Arguments {
    fn new(is_static: bool, parameters: &[JavaType]) -> Result<Self, ClassFileError> {
        let mut arguments = Self { primitives: Vec::new(), references: Vec::from_iter((!is_static).then_some(0)) };
        let mut slot = u8::from(!is_static);
        for parameter in parameters {
            match parameter.primitive() {
                Some(primitive) => arguments.primitives.push((primitive, slot)),
                None => arguments.references.push(slot),
            }
            slot = u8::try_from(u16::from(slot) + parameter.slots()).map_err(|_| ClassFileError::TooManyParameters)?;
        }
        Ok(arguments)
    }
}

struct Assembler<'a> {
    code: Vec<u8>,
    hook_class: &'a str,
    constants: &'a mut NewConstants,
}

impl Assembler<'_> {
    fn enter(&mut self, Arguments { primitives, references }: &Arguments) -> Result<(), Refusal> {
        for position in 0..DIRECT_SLOTS {
            match primitives.get(position) {
                Some(&(primitive, slot)) => self.load_bits(primitive, slot)?,
                None => self.code.push(LCONST_0),
            }
        }
        for position in 0..DIRECT_SLOTS {
            match references.get(position) {
                Some(&slot) => self.load(ALOAD, slot),
                None => self.code.push(ACONST_NULL),
            }
        }
        self.call(ENTER)
    }

    fn enter_wide(&mut self, Arguments { primitives, references }: &Arguments) -> Result<(), Refusal> {
        self.emit_u16(SIPUSH, primitives.len() as u16);
        self.code.extend([NEWARRAY, T_LONG]);
        for (index, &(primitive, slot)) in (0..).zip(primitives) {
            self.code.push(DUP);
            self.emit_u16(SIPUSH, index);
            self.load_bits(primitive, slot)?;
            self.code.push(LASTORE);
        }
        self.emit_u16(SIPUSH, references.len() as u16);
        self.emit_class(ANEWARRAY, OBJECT_CLASS)?;
        for (index, &slot) in (0..).zip(references) {
            self.code.push(DUP);
            self.emit_u16(SIPUSH, index);
            self.load(ALOAD, slot);
            self.code.push(AASTORE);
        }
        self.call(ENTER_WIDE)
    }

    fn return_unless_null(&mut self, returns: &JavaType) -> Result<(), Refusal> {
        self.code.push(DUP);
        let branch = self.code.len();
        self.emit_u16(IFNULL, 0);
        self.convert_and_return(returns)?;
        let distance = (self.code.len() - branch) as u16;
        self.code[branch + 1..branch + 3].copy_from_slice(&distance.to_be_bytes());
        self.code.push(POP);
        Ok(())
    }

    fn convert_and_return(&mut self, returns: &JavaType) -> Result<(), Refusal> {
        let (conversion, opcode) = match returns.return_kind() {
            ReturnKind::Void => (None, RETURN),
            ReturnKind::Int => (Some(AS_INT), IRETURN),
            ReturnKind::Long => (Some(AS_LONG), LRETURN),
            ReturnKind::Float => (Some(AS_FLOAT), FRETURN),
            ReturnKind::Double => (Some(AS_DOUBLE), DRETURN),
            ReturnKind::Object => (Some(AS_OBJECT), ARETURN),
        };
        match conversion {
            Some(hook) => self.call(hook)?,
            None => self.code.push(POP),
        }
        if returns.is_reference() && !returns.is_class(OBJECT) {
            self.emit_class(CHECKCAST, &returns.runtime_name().replace('.', "/"))?;
        }
        self.code.push(opcode);
        Ok(())
    }

    fn load_bits(&mut self, primitive: Primitive, slot: u8) -> Result<(), Refusal> {
        match primitive {
            Primitive::Long => self.load(LLOAD, slot),
            Primitive::Float => {
                self.load(FLOAD, slot);
                self.call(FLOAT_BITS)?;
            }
            Primitive::Double => {
                self.load(DLOAD, slot);
                self.call(DOUBLE_BITS)?;
            }
            _ => {
                self.load(ILOAD, slot);
                self.code.push(I2L);
            }
        }
        Ok(())
    }

    /// Uses the one-byte forms where it can, because the JIT decides what to inline by size.
    fn load(&mut self, opcode: u8, slot: u8) {
        match slot {
            0..4 => self.code.push(ILOAD_0 + 4 * (opcode - ILOAD) + slot),
            _ => self.code.extend([opcode, slot]),
        }
    }

    fn call(&mut self, Hook(name, descriptor): Hook) -> Result<(), Refusal> {
        let method = self.constants.method(self.hook_class, name, descriptor)?;
        self.emit_u16(INVOKESTATIC, method);
        Ok(())
    }

    fn emit_class(&mut self, opcode: u8, internal_name: &str) -> Result<(), Refusal> {
        let class = self.constants.class(internal_name)?;
        self.emit_u16(opcode, class);
        Ok(())
    }

    fn emit_u16(&mut self, opcode: u8, operand: u16) {
        self.code.push(opcode);
        self.code.extend(operand.to_be_bytes());
    }
}
