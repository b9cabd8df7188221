//! What one instruction does to the types of the locals and the stack.

use super::types::{by_slot, by_value};
use super::{Flow, Signature, Type};
use crate::classfile::bytecode::*;
use crate::classfile::hook::CONSTRUCTOR;
use crate::classfile::pool::tag;
use crate::classfile::{ConstantPool, Refusal};

/// Both lists have an item for each slot.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct State<'a> {
    pub locals: Vec<Type<'a>>,
    pub stack: Vec<Type<'a>>,
}

impl<'a> State<'a> {
    pub fn of(locals: &[Type<'a>], stack: &[Type<'a>]) -> Self {
        Self { locals: by_slot(locals), stack: by_slot(stack) }
    }

    /// The locals and the stack as a frame lists them.
    pub fn values(&self) -> [Vec<Type<'a>>; 2] {
        let used = self.locals.iter().rposition(|local| !matches!(local, Type::Top)).map_or(0, |last| last + 1);
        [by_value(&self.locals[..used]), by_value(&self.stack)]
    }

    pub fn push(&mut self, value: Type<'a>) {
        self.stack.push(value);
        if value.slots() == 2 {
            self.stack.push(Type::Top);
        }
    }

    /// Returns the deepest of the slots.
    fn pop(&mut self, slots: usize) -> Option<Type<'a>> {
        let rest = self.stack.len().checked_sub(slots)?;
        let deepest = self.stack.get(rest).copied().unwrap_or(Type::Top);
        self.stack.truncate(rest);
        Some(deepest)
    }

    pub fn pop_value(&mut self) -> Option<Type<'a>> {
        let is_wide = self.stack.len() > 1 && self.stack[self.stack.len() - 2].slots() == 2;
        self.pop(1 + usize::from(is_wide)).filter(|value| *value != Type::Top)
    }

    fn store(&mut self, slot: usize, value: Type<'a>) -> Option<()> {
        self.locals.get_mut(slot..slot + value.slots())?.fill(Type::Top);
        self.locals[slot] = value;
        if slot > 0 && self.locals[slot - 1].slots() == 2 {
            self.locals[slot - 1] = Type::Top;
        }
        Some(())
    }

    pub fn replace(&mut self, old: Type<'a>, new: Type<'a>) {
        self.locals.iter_mut().chain(&mut self.stack).filter(|slot| **slot == old).for_each(|slot| *slot = new);
    }

    pub fn step(&mut self, instruction: &Instruction, flow: &Flow<'a>) -> Result<(), Refusal> {
        self.execute(instruction, flow).filter(|()| self.stack.len() <= flow.max_stack).ok_or(Refusal::OddShape)
    }

    fn execute(&mut self, instruction: &Instruction, flow: &Flow<'a>) -> Option<()> {
        let (opcode, pool) = (instruction.opcode, flow.pool);
        let number = |first: u8| Type::NUMBERS[usize::from(opcode - first) % 4];
        let class = || Type::named(pool.class_name(instruction.constant()?)?);
        let field = || Type::of_field(pool.member(instruction.constant()?)?.descriptor);
        let (pops, pushes) = match opcode {
            ILOAD..=ALOAD_3 | ISTORE..=ASTORE_3 | IINC | WIDE => return self.access(instruction.local()?),
            NOP | GOTO | GOTO_W | INEG..=DNEG | I2B..=I2S | IRETURN..=RETURN | ATHROW => (0, None),
            ACONST_NULL => (0, Some(Type::Null)),
            ICONST_M1..LCONST_0 | BIPUSH | SIPUSH => (0, Some(Type::Int)),
            LCONST_0..FCONST_0 => (0, Some(Type::Long)),
            FCONST_0..DCONST_0 => (0, Some(Type::Float)),
            DCONST_0..BIPUSH => (0, Some(Type::Double)),
            LDC..=LDC2_W => (0, Some(constant_type(pool, instruction.constant()?)?)),
            IALOAD..AALOAD => (2, Some(number(IALOAD))),
            AALOAD => (0, Some(self.pop(2)?.element())),
            BALOAD..=SALOAD | FCMPL | FCMPG => (2, Some(Type::Int)),
            IASTORE..AASTORE => (2 + number(IASTORE).slots(), None),
            AASTORE..=SASTORE => (3, None),
            POP | ISHL..=LUSHR | IFEQ..=IFLE | IFNULL | IFNONNULL => (1, None),
            TABLESWITCH | LOOKUPSWITCH | MONITORENTER | MONITOREXIT => (1, None),
            POP2 | IF_ICMPEQ..=IF_ACMPNE => (2, None),
            DUP..SWAP => return self.duplicate(usize::from(opcode - DUP) / 3 + 1, usize::from(opcode - DUP) % 3),
            SWAP => return self.duplicate(1, 1).and_then(|()| self.pop(1)).map(drop),
            IADD..INEG => (number(IADD).slots(), None),
            IAND..=LXOR => (1 + usize::from(opcode - IAND) % 2, None),
            I2L..I2B => {
                // Three opcodes from each kind of number, to the other three in order.
                let (from, to) = (usize::from(opcode - I2L) / 3, usize::from(opcode - I2L) % 3);
                (Type::NUMBERS[from].slots(), Some(Type::NUMBERS[to + usize::from(to >= from)]))
            }
            LCMP | DCMPL | DCMPG => (4, Some(Type::Int)),
            GETSTATIC => (0, Some(field()?)),
            PUTSTATIC => (field()?.slots(), None),
            GETFIELD => (1, Some(field()?)),
            PUTFIELD => (1 + field()?.slots(), None),
            INVOKEVIRTUAL..=INVOKEDYNAMIC => return self.invoke(instruction, flow),
            NEW => (0, Some(Type::Uninitialized(instruction.offset as u16))),
            NEWARRAY => {
                const BY_CODE: [&[u8]; 8] = [b"[Z", b"[C", b"[F", b"[D", b"[B", b"[S", b"[I", b"[J"];
                (1, Type::of_field(BY_CODE.get(usize::from(instruction.operands()[0].checked_sub(4)?))?))
            }
            ANEWARRAY => (1, Some(class()?.array()?)),
            MULTIANEWARRAY => (instruction.operands()[2].into(), Some(class()?)),
            ARRAYLENGTH | INSTANCEOF => (1, Some(Type::Int)),
            CHECKCAST => (1, Some(class()?)),
            _ => return None,
        };
        self.pop(pops)?;
        pushes.into_iter().for_each(|value| self.push(value));
        Some(())
    }

    fn access(&mut self, LocalAccess { opcode, slot }: LocalAccess) -> Option<()> {
        match opcode {
            ILOAD..ALOAD => self.push(Type::NUMBERS[usize::from(opcode - ILOAD)]),
            ALOAD => self.push(*self.locals.get(usize::from(slot))?),
            ISTORE..=ASTORE => return self.pop_value().and_then(|value| self.store(slot.into(), value)),
            IINC => {}
            _ => return None,
        }
        Some(())
    }

    /// Copies the top `slots` to beneath the `skipped` below them.
    fn duplicate(&mut self, slots: usize, skipped: usize) -> Option<()> {
        let start = self.stack.len().checked_sub(slots + skipped)?;
        self.stack.extend_from_within(start + skipped..);
        self.stack[start..].rotate_right(slots);
        Some(())
    }

    fn invoke(&mut self, instruction: &Instruction, flow: &Flow<'a>) -> Option<()> {
        let (name, descriptor) = flow.pool.name_and_type_of(instruction.constant()?)?;
        let has_receiver = !matches!(instruction.opcode, INVOKESTATIC | INVOKEDYNAMIC);
        let signature = Signature::parse(descriptor, has_receiver).ok()?;
        let receiver = self.pop(signature.parameter_slots() + usize::from(has_receiver))?;
        if name == CONSTRUCTOR.as_bytes() {
            self.replace(receiver, flow.initialized(receiver)?);
        }
        signature.returns.into_iter().for_each(|result| self.push(result));
        Some(())
    }
}

fn constant_type<'a>(pool: &ConstantPool<'a>, index: u16) -> Option<Type<'a>> {
    Some(match pool.tag(index)? {
        tag::INTEGER => Type::Int,
        tag::FLOAT => Type::Float,
        tag::LONG => Type::Long,
        tag::DOUBLE => Type::Double,
        tag::STRING => Type::class(b"java/lang/String"),
        tag::CLASS => Type::class(b"java/lang/Class"),
        tag::METHOD_TYPE => Type::class(b"java/lang/invoke/MethodType"),
        tag::METHOD_HANDLE => Type::class(b"java/lang/invoke/MethodHandle"),
        tag::DYNAMIC => Type::of_field(pool.name_and_type_of(index)?.1)?,
        _ => return None,
    })
}
