//! Writes a method's code against labels, and resolves the offsets last.
//!
//! It follows the types on the stack, so it can state the frame at each label without loading a class. In return, all
//! paths to a label must leave the same types there. Code that nothing reaches is left out.

use super::Refusal;
use super::bytecode::*;
use super::frames::{Frame, Item};
use super::new_constants::NewConstants;
use super::pool::tag;
use crate::signature::{JavaType, MethodDescriptor, Primitive, STRING, Scalar};

#[derive(Debug, Clone, Copy)]
pub struct Label(usize);

#[derive(Debug, Clone, Copy)]
pub struct Local(usize);

/// How a method is called.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Invoke {
    Static,
    InterfaceStatic,
    Virtual,
    Interface,
    /// A constructor or a private method.
    Special,
}

struct LabelState {
    /// The locals and the stack items that existed when it was made.
    locals: usize,
    depth: usize,
    offset: Option<usize>,
    /// Known from the first jump to it.
    stack: Option<Vec<Item>>,
}

pub struct Assembler<'c> {
    constants: &'c mut NewConstants,
    code: Vec<u8>,
    /// The reference types that items refer to.
    types: Vec<JavaType>,
    locals: Vec<Item>,
    stack: Vec<Item>,
    is_reachable: bool,
    max_stack: u16,
    max_locals: u16,
    labels: Vec<LabelState>,
    jumps: Vec<(usize, Label)>,
    frames: Vec<Frame>,
    catches: Vec<([usize; 2], Label)>,
    /// The first limit that was passed. It shows at the end, so that emitting cannot fail.
    refusal: Option<Refusal>,
}

pub(super) struct Assembled {
    pub code: Vec<u8>,
    pub max_stack: u16,
    pub max_locals: u16,
    pub frames: Vec<Frame>,
    pub types: Vec<JavaType>,
    /// Start, end and handler of each range that catches everything.
    pub catches: Vec<[u16; 3]>,
}

/// The distance from `iload` to the load for this primitive, or for a reference. Stores and returns match.
fn opcode_shift(of: Option<Primitive>) -> u8 {
    match of {
        Some(Primitive::Long) => 1,
        Some(Primitive::Float) => 2,
        Some(Primitive::Double) => 3,
        Some(_) => 0,
        None => 4,
    }
}

fn primitive_of(item: Item) -> Option<Primitive> {
    if let Item::Primitive(primitive) = item { Some(primitive) } else { None }
}

impl<'c> Assembler<'c> {
    /// The parameters, with `this` first if there is one, are the first locals.
    pub(super) fn new(constants: &'c mut NewConstants, parameters: &[&JavaType]) -> Self {
        let mut new = Self {
            constants,
            max_locals: parameters.iter().map(|parameter| parameter.slots()).sum(),
            types: Vec::new(),
            locals: Vec::new(),
            code: Vec::with_capacity(128),
            stack: Vec::new(),
            is_reachable: true,
            max_stack: 0,
            labels: Vec::new(),
            jumps: Vec::new(),
            frames: Vec::new(),
            catches: Vec::new(),
            refusal: None,
        };
        new.locals = parameters.iter().filter_map(|parameter| new.item(parameter)).collect();
        new
    }

    /// `None` for void.
    fn item(&mut self, of: &JavaType) -> Option<Item> {
        if !of.is_reference() {
            return of.primitive().map(Item::Primitive);
        }
        let index = self.types.iter().position(|known| known == of).unwrap_or_else(|| {
            self.types.push(of.clone());
            self.types.len() - 1
        });
        Some(Item::Reference(index))
    }

    pub fn parameter(&self, index: usize) -> Local {
        Local(index)
    }

    /// The primitive type of the value on top of the stack.
    pub fn top_primitive(&self) -> Option<Primitive> {
        primitive_of(*self.stack.last()?)
    }

    /// An instruction without operands, which pops so many values and may push one.
    pub fn plain(&mut self, opcode: u8, pops: usize, pushes: Option<JavaType>) {
        let item = pushes.and_then(|pushed| self.item(&pushed));
        self.emit(&[opcode], pops, item);
    }

    pub fn null(&mut self) {
        self.emit(&[ACONST_NULL], 0, Some(Item::Null));
    }

    pub fn int(&mut self, value: i32) {
        self.scalar(Scalar::Int(value));
    }

    pub fn scalar(&mut self, value: Scalar) {
        let (bits, item) = (value.bits(), Some(Item::Primitive(value.primitive())));
        let (narrow, wide) = ((bits as i32).to_be_bytes(), bits.to_be_bytes());
        let (opcode, tag, bytes): (_, _, &[u8]) = match value {
            Scalar::Long(0 | 1) => return self.emit(&[LCONST_0 + wide[7]], 0, item),
            Scalar::Long(_) | Scalar::Double(_) | Scalar::Float(_) if self.is_pool_crowded() => {
                return self.unpooled(value);
            }
            Scalar::Long(_) => (LDC2_W, tag::LONG, &wide),
            Scalar::Double(_) => (LDC2_W, tag::DOUBLE, &wide),
            Scalar::Float(_) => (LDC_W, tag::FLOAT, &narrow),
            _ if (0..=5).contains(&bits) => return self.emit(&[ICONST_0 + wide[7]], 0, item),
            _ if i16::try_from(bits).is_ok() => return self.emit(&[SIPUSH, wide[6], wide[7]], 0, item),
            _ if self.is_pool_crowded() => return self.unpooled(value),
            _ => (LDC_W, tag::INTEGER, &narrow),
        };
        self.with_constant(opcode, |pool| pool.number(tag, bytes), 0, item);
    }

    /// Whether the rest of the pool is to be kept for what cannot do without it.
    pub fn is_pool_crowded(&self) -> bool {
        self.constants.count() > 1 << 14
    }

    fn unpooled(&mut self, value: Scalar) {
        self.long_from_shorts(value.bits());
        self.unpack(value.primitive());
    }

    fn long_from_shorts(&mut self, value: i64) {
        let (long, low) = (Some(Item::Primitive(Primitive::Long)), value as i16);
        let high = value.wrapping_sub(low.into()) >> i16::BITS;
        self.int(low.into());
        self.convert(Primitive::Long);
        if high != 0 {
            self.long_from_shorts(high);
            self.int(i16::BITS as i32);
            self.emit(&[LSHL], 2, long);
            self.emit(&[LADD], 2, long);
        }
    }

    /// Turns the long on top of the stack into the primitive whose bits it holds.
    pub fn unpack(&mut self, primitive: Primitive) {
        let (bits, name) = match primitive {
            Primitive::Float => (Primitive::Int, "intBitsToFloat"),
            Primitive::Double => (Primitive::Long, "longBitsToDouble"),
            integral => return self.convert(integral),
        };
        self.convert(bits);
        let (parameters, returns) = (vec![JavaType::Primitive(bits)], JavaType::Primitive(primitive));
        self.invoke(
            Invoke::Static,
            &JavaType::class(primitive.box_class()),
            name,
            &MethodDescriptor { parameters, returns },
        );
    }

    pub fn string(&mut self, text: &[u16]) {
        let item = self.item(&JavaType::class(STRING));
        self.with_constant(LDC_W, |pool| pool.string(text), 0, item);
    }

    pub fn load(&mut self, local: Local) {
        self.access(local, [ILOAD, ILOAD_0], 0, Some(self.locals[local.0]));
    }

    /// Pops the top value into a new local of this type, which lasts until an older label is bound.
    pub fn store(&mut self, as_type: JavaType) -> Local {
        let item = self.item(&as_type);
        self.locals.extend(item);
        self.max_locals = self.max_locals.max(self.locals.iter().map(Item::slots).sum());
        let local = Local(self.locals.len() - 1);
        self.assign(local);
        local
    }

    /// Pops the top value into a local of its type.
    pub fn assign(&mut self, local: Local) {
        self.access(local, [ISTORE, ISTORE_0], 1, None);
    }

    /// Uses the one-byte forms where it can, because the JIT decides what to inline by size.
    fn access(&mut self, local: Local, [general, short]: [u8; 2], pops: usize, pushes: Option<Item>) {
        let shift = opcode_shift(primitive_of(self.locals[local.0]));
        let slot: u16 = self.locals[..local.0].iter().map(Item::slots).sum();
        match slot.to_be_bytes() {
            [0, low @ 0..4] => self.emit(&[short + 4 * shift + low], pops, pushes),
            [0, low] => self.emit(&[general + shift, low], pops, pushes),
            [high, low] => self.emit(&[WIDE, general + shift, high, low], pops, pushes),
        }
    }

    pub fn dup(&mut self) {
        let top = self.stack.last().copied();
        self.emit(&[if top.is_some_and(|top| top.slots() == 2) { DUP2 } else { DUP }], 0, top);
    }

    pub fn pop(&mut self) {
        self.emit(&[if self.stack.last().is_some_and(|top| top.slots() == 2) { POP2 } else { POP }], 1, None);
    }

    /// Converts the primitive on top of the stack as a cast would, except that it narrows no further than `int`.
    pub fn convert(&mut self, to: Primitive) {
        let (from, item) = (opcode_shift(self.top_primitive().or(Some(to))), Some(Item::Primitive(to)));
        // Three opcodes from each of int, long, float and double, to the other three in that order.
        match opcode_shift(Some(to)) {
            shift if shift == from => self.emit(&[], 1, item),
            shift => self.emit(&[I2L + 3 * from + shift - u8::from(shift > from)], 1, item),
        }
    }

    pub fn cast(&mut self, to: &JavaType) {
        let item = self.item(to);
        self.with_constant(CHECKCAST, |pool| pool.class_of(to), 1, item);
    }

    pub fn instance_of(&mut self, class: &JavaType) {
        self.with_constant(INSTANCEOF, |pool| pool.class_of(class), 1, Some(Item::Primitive(Primitive::Boolean)));
    }

    /// Pushes the object twice, for its constructor and for what comes after.
    pub fn begin_new(&mut self, class: &JavaType) {
        let item = Item::Uninitialized(self.code.len() as u16);
        self.with_constant(NEW, |pool| pool.class_of(class), 0, Some(item));
        self.dup();
    }

    /// Pops the length.
    pub fn new_array(&mut self, element: &JavaType) {
        const FIRST_CODE: u8 = 4;
        const BY_CODE: &str = "ZCFDBSIJ";
        let item = self.item(&JavaType::array_of(element.clone()));
        match element.primitive().and_then(|primitive| BY_CODE.find(primitive.letter())) {
            Some(code) => self.emit(&[NEWARRAY, FIRST_CODE + code as u8], 1, item),
            None => self.with_constant(ANEWARRAY, |pool| pool.class_of(element), 1, item),
        }
    }

    /// Pops an array and an index.
    pub fn load_element(&mut self, element: &JavaType) {
        self.plain(IALOAD + element_shift(element), 2, Some(element.clone()));
    }

    /// Pops an array, an index and a value.
    pub fn store_element(&mut self, element: &JavaType) {
        self.plain(IASTORE + element_shift(element), 3, None);
    }

    /// `opcode` is `getstatic`, `putstatic`, `getfield` or `putfield`.
    pub fn field(&mut self, opcode: u8, owner: &JavaType, name: &str, field_type: &JavaType) {
        let writes = matches!(opcode, PUTSTATIC | PUTFIELD);
        let item = self.item(field_type).filter(|_| !writes);
        let pops = usize::from(matches!(opcode, GETFIELD | PUTFIELD)) + usize::from(writes);
        self.with_constant(opcode, |pool| pool.member(tag::FIELD, owner, name, &field_type.descriptor()), pops, item);
    }

    pub fn invoke(&mut self, how: Invoke, owner: &JavaType, name: &str, descriptor: &MethodDescriptor) {
        let (opcode, tag) = match how {
            Invoke::Static => (INVOKESTATIC, tag::METHOD),
            Invoke::InterfaceStatic => (INVOKESTATIC, tag::INTERFACE_METHOD),
            Invoke::Virtual => (INVOKEVIRTUAL, tag::METHOD),
            Invoke::Interface => (INVOKEINTERFACE, tag::INTERFACE_METHOD),
            Invoke::Special => (INVOKESPECIAL, tag::METHOD),
        };
        let is_constructor = name == "<init>";
        let pops = descriptor.parameters.len() + usize::from(opcode != INVOKESTATIC) + usize::from(is_constructor);
        let result = if is_constructor { owner } else { &descriptor.returns };
        let item = self.item(result);
        self.with_constant(opcode, |pool| pool.member(tag, owner, name, &descriptor.text()), pops, item);
        if how == Invoke::Interface {
            let slots: u16 = descriptor.parameters.iter().map(JavaType::slots).sum();
            self.emit(&[slots as u8 + 1, 0], 0, None);
        }
    }

    pub fn return_as(&mut self, returns: &JavaType) {
        self.leave(if *returns == JavaType::Void { RETURN } else { IRETURN + opcode_shift(returns.primitive()) });
    }

    pub fn throw(&mut self) {
        self.leave(ATHROW);
    }

    fn leave(&mut self, opcode: u8) {
        self.emit(&[opcode], self.stack.len(), None);
        self.is_reachable = false;
    }

    pub fn label(&mut self) -> Label {
        self.labels.push(LabelState { locals: self.locals.len(), depth: self.stack.len(), offset: None, stack: None });
        Label(self.labels.len() - 1)
    }

    /// Any branch but a switch, to a label that is bound later.
    pub fn jump(&mut self, opcode: u8, label: Label) {
        let pops = match opcode {
            GOTO => 0,
            IF_ICMPEQ..=IF_ACMPNE => 2,
            _ => 1,
        };
        let start = self.code.len();
        self.emit(&[opcode, 0, 0], pops, None);
        if self.is_reachable {
            self.jumps.push((start, label));
            self.labels[label.0].stack.get_or_insert_with(|| self.stack.clone());
        }
        self.is_reachable &= opcode != GOTO;
    }

    /// Drops what has been pushed since the label was made, and goes there.
    pub fn abandon_to(&mut self, label: Label) {
        while self.stack.len() > self.labels[label.0].depth {
            self.pop();
        }
        self.jump(GOTO, label);
    }

    pub fn bind(&mut self, label: Label) {
        let state = &mut self.labels[label.0];
        state.offset = Some(self.code.len());
        self.locals.truncate(state.locals);
        if let Some(stack) = state.stack.clone() {
            // Of the labels at one offset, the last has the fewest locals.
            self.frames.pop_if(|frame| frame.offset == self.code.len());
            self.frames.push(Frame { offset: self.code.len(), locals: self.locals.clone(), stack: stack.clone() });
            (self.stack, self.is_reachable) = (stack, true);
        }
    }

    pub fn position(&self) -> usize {
        self.code.len()
    }

    /// Sends whatever is thrown from `start` up to here to the label, with the Throwable on the stack.
    pub fn catch_since(&mut self, start: usize, handler: Label) {
        self.catches.push(([start, self.code.len()], handler));
        self.labels[handler.0].stack = Some(Vec::from_iter(self.item(&JavaType::class("java.lang.Throwable"))));
        self.max_stack = self.max_stack.max(1);
    }

    fn with_constant(
        &mut self,
        opcode: u8,
        constant: impl FnOnce(&mut NewConstants) -> Result<u16, Refusal>,
        pops: usize,
        pushes: Option<Item>,
    ) {
        let index = constant(self.constants).map_err(|refusal| self.refusal.get_or_insert(refusal));
        let [high, low] = index.unwrap_or_default().to_be_bytes();
        self.emit(&[opcode, high, low], pops, pushes);
    }

    fn emit(&mut self, bytes: &[u8], pops: usize, pushes: Option<Item>) {
        self.stack.truncate(self.stack.len().saturating_sub(pops));
        self.stack.extend(pushes);
        if self.is_reachable {
            self.code.extend_from_slice(bytes);
            self.max_stack = self.max_stack.max(self.stack.iter().map(Item::slots).fold(0, u16::saturating_add));
        }
    }

    pub(super) fn finish(mut self) -> Result<Assembled, Refusal> {
        self.refusal.map_or(Ok(()), Err)?;
        u16::try_from(self.code.len()).map_err(|_| Refusal::TooLarge)?;
        let offset_of = |label: Label| self.labels[label.0].offset.expect("every label that is used gets bound");
        for &(start, label) in &self.jumps {
            let distance = i16::try_from(offset_of(label) - start).map_err(|_| Refusal::TooLarge)?;
            self.code[start + 1..start + 3].copy_from_slice(&distance.to_be_bytes());
        }
        let catches = self.catches.iter().map(|&([start, end], to)| [start, end, offset_of(to)].map(|at| at as u16));
        let (catches, Self { code, max_stack, max_locals, frames, types, .. }) = (catches.collect(), self);
        Ok(Assembled { code, max_stack, max_locals, frames, types, catches })
    }
}

/// The distance from `iaload` or `iastore` to the opcode for these elements.
fn element_shift(element: &JavaType) -> u8 {
    match element.primitive() {
        Some(Primitive::Boolean | Primitive::Byte) => 5,
        Some(Primitive::Char) => 6,
        Some(Primitive::Short) => 7,
        other => opcode_shift(other),
    }
}
