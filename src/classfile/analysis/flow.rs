//! A method's instructions, with the types wherever paths join: from its frames, or inferred if it has none.

use std::collections::BTreeSet;
use std::ops::Range;

use super::stack_map::{self, Frame, MOST_SLOTS};
use super::{Signature, State, Type, Variable};
use crate::classfile::bytecode::{Instruction, JSR, JSR_W, NEW, instructions};
use crate::classfile::class::Method;
use crate::classfile::code::{Code, STACK_MAP_TABLE};
use crate::classfile::hook::CONSTRUCTOR;
use crate::classfile::{ClassFile, ConstantPool, PatchError, Refusal};

/// The most steps that an analysis may take, counted in slots and rows of the exception table.
const MOST_WORK: usize = 1 << 25;

pub struct Flow<'a> {
    pub file: &'a ClassFile<'a>,
    pub pool: &'a ConstantPool<'a>,
    pub method: &'a Method<'a>,
    pub code: &'a Code<'a>,
    pub max_stack: usize,
    pub signature: Signature<'a>,
    pub entry: State<'a>,
    pub instructions: Vec<Instruction<'a>>,
    pub catches: Vec<Catch>,
    /// By instruction.
    pub frames: Vec<Option<Frame<'a>>>,
    /// Whether the frames are the class's own, and so exact. Otherwise they tell only each slot's kind.
    pub has_stack_map: bool,
}

/// A row of the exception table, in instructions.
pub struct Catch {
    pub covered: Range<usize>,
    pub handler: usize,
    pub catch_type: u16,
}

impl<'a> Flow<'a> {
    pub fn of(file: &'a ClassFile<'a>, method: &'a Method<'a>, code: &'a Code<'a>) -> Result<Self, PatchError> {
        u16::try_from(code.bytecode.len()).map_err(|_| Refusal::TooLarge)?;
        let instructions = Vec::from_iter(instructions(code.bytecode));
        if instructions.iter().any(|instruction| matches!(instruction.opcode, JSR | JSR_W)) {
            return Err(Refusal::Subroutine.into());
        }
        let (max_stack, max_locals) = (usize::from(code.max_stack), usize::from(code.max_locals));
        if instructions.len() * (max_locals + max_stack + code.exception_table.len()) > MOST_WORK {
            return Err(Refusal::TooComplex.into());
        }

        let signature = Signature::parse(method.descriptor, !method.is_static)?;
        let is_unborn = method.name == CONSTRUCTOR.as_bytes() && file.name != b"java/lang/Object";
        let this =
            (!method.is_static).then(|| if is_unborn { Type::UninitializedThis } else { Type::class(file.name) });
        let mut entry = State::of(&[this.as_slice(), &signature.parameters].concat(), &[]);
        if entry.locals.len() > max_locals
            || instructions.last().map(|it| it.next_offset()) != Some(code.bytecode.len())
        {
            return Err(Refusal::OddShape.into());
        }
        entry.locals.resize(max_locals, Type::Top);

        let (pool, frames, catches) = (&file.pool, vec![None; instructions.len()], Vec::new());
        let has_stack_map = false;
        let mut flow = Self {
            file,
            pool,
            method,
            code,
            max_stack,
            signature,
            entry,
            instructions,
            catches,
            frames,
            has_stack_map,
        };
        for row in &code.exception_table {
            let is_last = usize::from(row.end) == code.bytecode.len();
            let end = if is_last { flow.instructions.len() } else { flow.index_of(row.end.into())? };
            let (covered, handler) = (flow.index_of(row.start.into())?..end, flow.index_of(row.handler.into())?);
            flow.catches.push(Catch { covered, handler, catch_type: row.catch_type });
        }
        flow.find_frames()?;
        Ok(flow)
    }

    /// Old classes have no frames, and the JVM drops those of the classes that it does not verify.
    fn find_frames(&mut self) -> Result<(), PatchError> {
        let mut joins = BTreeSet::from_iter(self.catches.iter().map(|catch| catch.handler));
        for (index, instruction) in self.instructions.iter().enumerate() {
            joins.extend(self.targets(index)?);
            if !instruction.falls_through() && index + 1 < self.instructions.len() {
                joins.insert(index + 1);
            }
        }
        if self.file.uses_frames() {
            if let Some(table) = self.code.tables(STACK_MAP_TABLE.as_bytes()).next() {
                for frame in stack_map::read(table, &self.entry, self.pool)? {
                    let index = self.index_of(frame.offset)?;
                    self.frames[index] = Some(frame);
                }
            }
            self.has_stack_map = joins.iter().all(|&join| self.frames[join].is_some());
        }
        if !self.has_stack_map {
            self.frames.fill(None);
            self.infer(&joins)?;
        }
        Ok(())
    }

    fn infer(&mut self, joins: &BTreeSet<usize>) -> Result<(), Refusal> {
        let slots = self.entry.locals.len() + self.max_stack + 1;
        if joins.len() * slots > MOST_SLOTS {
            return Err(Refusal::TooComplex);
        }
        let (mut pending, mut work) = (BTreeSet::new(), 0);
        self.merge(0, &self.entry.clone(), &mut pending)?;
        while let Some(start) = pending.pop_first() {
            let mut state = self.state_at(start).ok_or(Refusal::OddShape)?;
            for index in start..self.instructions.len() {
                if index > start && joins.contains(&index) {
                    self.merge(index, &state, &mut pending)?;
                    break;
                }
                let handlers = Vec::from_iter(self.catches_at(index).map(|catch| catch.handler));
                let targets = self.targets(index)?;
                work += 1 + self.catches.len() + (handlers.len() + targets.len()) * slots;
                if work > MOST_WORK {
                    return Err(Refusal::TooComplex);
                }
                for handler in handlers {
                    let caught = State { locals: state.locals.clone(), stack: vec![Type::THROWABLE] };
                    self.merge(handler, &caught, &mut pending)?;
                }
                state.step(&self.instructions[index], self)?;
                targets.into_iter().try_for_each(|target| self.merge(target, &state, &mut pending))?;
                if !self.instructions[index].falls_through() {
                    break;
                }
            }
        }
        Ok(())
    }

    fn merge(&mut self, index: usize, state: &State<'a>, pending: &mut BTreeSet<usize>) -> Result<(), Refusal> {
        let Some(Frame { state: known, .. }) = &mut self.frames[index] else {
            let offset = self.instructions[index].offset;
            self.frames[index] = Some(Frame { offset, state: state.clone(), unset_fields: None });
            pending.insert(index);
            return Ok(());
        };
        if known.stack.len() != state.stack.len() {
            return Err(Refusal::OddShape);
        }
        for (known, &new) in known.locals.iter_mut().zip(&state.locals).chain(known.stack.iter_mut().zip(&state.stack))
        {
            let merged = match (*known, new) {
                (known, Type::Null) | (Type::Null, known) if known.is_reference() => known,
                (known, new) if known == new => known,
                (Type::Object(_), Type::Object(_)) => Type::SOME_CLASS,
                _ => Type::Top,
            };
            if std::mem::replace(known, merged) != merged {
                pending.insert(index);
            }
        }
        Ok(())
    }

    pub fn meets_old_verifier(&self) -> bool {
        !self.has_stack_map && self.file.may_use_old_verifier()
    }

    pub fn index_of(&self, offset: usize) -> Result<usize, Refusal> {
        self.instructions.binary_search_by_key(&offset, |instruction| instruction.offset).map_err(|_| Refusal::OddShape)
    }

    pub fn targets(&self, index: usize) -> Result<Vec<usize>, Refusal> {
        self.instructions[index].jump_targets().into_iter().map(|target| self.index_of(target)).collect()
    }

    /// Where it leads without an exception.
    pub fn successors(&self, index: usize) -> Vec<usize> {
        let goes_on = self.instructions[index].falls_through() && index + 1 < self.instructions.len();
        self.targets(index).into_iter().flatten().chain(goes_on.then_some(index + 1)).collect()
    }

    pub fn catches_at(&self, index: usize) -> impl Iterator<Item = &Catch> {
        self.catches.iter().filter(move |catch| catch.covered.contains(&index))
    }

    /// `None` in code that nothing reaches, or that makes no sense.
    pub fn state_at(&self, index: usize) -> Option<State<'a>> {
        let start = self.frames[..=index].iter().rposition(Option::is_some).unwrap_or(0);
        let mut state = self.frames[start].as_ref().map_or(&self.entry, |frame| &frame.state).clone();
        for instruction in &self.instructions[start..index] {
            state.step(instruction, self).ok().filter(|()| instruction.falls_through())?;
        }
        Some(state)
    }

    /// What a constructor makes of its receiver.
    pub fn initialized(&self, receiver: Type) -> Option<Type<'a>> {
        match receiver {
            Type::UninitializedThis => Some(Type::class(self.file.name)),
            Type::Uninitialized(offset) => {
                let new = Instruction::decode(self.code.bytecode, offset.into()).filter(|it| it.opcode == NEW)?;
                Type::named(self.pool.class_name(new.constant()?)?)
            }
            _ => None,
        }
    }

    /// `this` and the parameters, where they are on entry.
    pub fn arguments(&self) -> Vec<Variable<'a>> {
        Variable::arguments((!self.method.is_static).then(|| Type::class(self.file.name)), &self.signature)
    }
}
