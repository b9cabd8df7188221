//! Writes a method's code anew, with every kind of hook that goes within it.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::around::Around;
use super::call_site::{CallHooks, CallSite};
use super::checkpoints::Checkpoints;
use super::constants::Helper;
use super::deadline::plain_catches;
use super::earlier::Earlier;
use super::exits::Kept;
use super::jumps::Jumps;
use super::line::LineHooks;
use super::{Constants, Emitter};
use crate::classfile::analysis::{Flow, Type};
use crate::classfile::bytecode::{INVOKEINTERFACE, INVOKESTATIC, INVOKEVIRTUAL, Instruction};
use crate::classfile::code::{ExceptionRow, NewCode};
use crate::classfile::relocator::{Moves, Positions};
use crate::classfile::{Hook, PatchError, Place, Refusal};

/// The class, the name and the descriptor, as the pool spells them.
type CalleeKey = ([Vec<u8>; 3], bool);

/// The hooks, arranged for the walk over the code.
struct Plan<'a, 'h> {
    flow: &'a Flow<'a>,
    bytecode: &'a [u8],
    earlier: Earlier,
    on_return: Option<&'h Hook>,
    on_throw: Option<&'h Hook>,
    /// A watch's or a deadline's. It comes alone, once the others are part of the code, as checkpoints do.
    around: Option<&'h Hook>,
    /// For a deadline, the catch blocks that a late call skips.
    skipped_catches: Option<HashSet<usize>>,
    checkpoints: Option<(&'h Hook, Checkpoints)>,
    lines: Option<LineHooks<'a, 'h>>,
    calls: HashMap<CalleeKey, CallHooks<'h>>,
}

/// What one walk has written, besides the code.
#[derive(Default)]
struct Written {
    positions: Positions,
    /// The hooks that have found a place, by their addresses.
    placed: HashSet<*const Hook>,
    call_rows: Vec<ExceptionRow>,
    /// The hooks before return instructions, which no handler may cover.
    uncovered: Vec<Range<u16>>,
    /// The return instructions alone, which are all that a deadline's handler leaves out.
    returns: Vec<Range<u16>>,
}

/// Returns the new code, and for each hook whether it has found a place.
///
/// The instructions are copied from `bytecode`, which differs from the flow's only in the constants that it names.
pub fn rewrite<'a>(
    flow: &'a Flow<'a>,
    bytecode: &'a [u8],
    hooks: &[&Hook],
    constants: &mut Constants,
) -> Result<(NewCode, Vec<bool>), PatchError> {
    const MOST_WIDENINGS: usize = 4;
    let (plan, mut jumps) = (Plan::of(flow, bytecode, hooks, constants.hook_class)?, Jumps::default());
    for _ in 0..MOST_WIDENINGS {
        let mut code = Emitter::new(constants, flow.entry.clone());
        code.has_strict_fields = flow.file.has_strict_fields;
        code.reuses_slots = !flow.meets_old_verifier();
        let mut written = plan.walk(&mut code, &mut jumps)?;
        if !jumps.resolve(&mut code.code, &written.positions)? {
            continue;
        }
        let exception_table = plan.exception_table(&mut written)?;
        let moved = |new| written.positions.instruction(new);
        let stack_map = flow.has_stack_map.then(|| code.stack_map(&flow.entry, moved)).transpose()?;
        let (max_stack, max_locals) = (code.max_stack.max(flow.max_stack) as u16, code.max_locals as u16);
        let bytecode = code.code;
        let attributes = flow.code.moved_attributes(Moves::Apart(&written.positions), stack_map, &mut constants.new)?;
        let new = NewCode { max_stack, max_locals, bytecode, exception_table, attributes };
        return Ok((new, hooks.iter().map(|&hook| written.placed.contains(&std::ptr::from_ref(hook))).collect()));
    }
    Err(Refusal::TooLarge.into())
}

impl<'a, 'h> Plan<'a, 'h> {
    fn of(flow: &'a Flow<'a>, bytecode: &'a [u8], hooks: &[&'h Hook], hook_class: &str) -> Result<Self, Refusal> {
        let mut calls = HashMap::<_, CallHooks>::new();
        for &hook in hooks {
            if let Place::Call(callee, moment) = &hook.place {
                let parts = [&callee.class.replace('.', "/"), &callee.name, &callee.descriptor.text()];
                let key = (parts.map(|part| cesu8::to_java_cesu8(part).into_owned()), callee.is_static);
                calls.entry(key).or_default()[*moment as usize] = Some(hook);
            }
        }
        let at = |place| hooks.iter().copied().find(|hook| hook.place == place);
        let [on_return, on_throw, checkpoints] = [Place::Return, Place::Throw, Place::Checkpoints].map(at);
        let around = hooks.iter().copied().find(|hook| matches!(hook.place, Place::Around | Place::Deadline { .. }));
        let skipped_catches = match around.map(|hook| &hook.place) {
            Some(Place::Deadline { skips_catches }) => {
                Some(if *skips_catches { plain_catches(flow) } else { HashSet::new() })
            }
            _ => None,
        };
        let earlier = if around.is_some() { Earlier::default() } else { Earlier::of(flow, hook_class) };
        let (lines, checkpoints) = (LineHooks::of(flow, hooks)?, checkpoints.map(|hook| (hook, Checkpoints::of(flow))));
        Ok(Self { flow, bytecode, earlier, on_return, on_throw, around, skipped_catches, checkpoints, lines, calls })
    }

    fn walk(&self, code: &mut Emitter<'a, '_, '_>, jumps: &mut Jumps) -> Result<Written, Refusal> {
        let (flow, mut written, mut kept, mut is_reached) = (self.flow, Written::default(), Kept::default(), true);
        let around = self.around.map(|hook| {
            written.placed.insert(hook);
            Around::begin(code, hook.site, &flow.arguments())
        });
        if let Some((hook, checkpoints)) = &self.checkpoints {
            checkpoints.at_entry(code);
            written.placed.insert(*hook);
        }
        kept.added_locals = code.state.locals[flow.entry.locals.len()..].to_vec();
        for (index, instruction) in flow.instructions.iter().enumerate() {
            if index == self.earlier.own_start && self.on_return.or(self.on_throw).is_some() {
                kept = Kept::copy(code, flow, index);
            }
            let start = code.code.len();
            if let Some(frame) = &flow.frames[index] {
                code.state.clone_from(&frame.state);
                code.state.locals.extend_from_slice(&kept.added_locals);
                code.frame(None, frame.unset_fields);
                is_reached = true;
            }
            if let Some(around) = around.filter(|_| is_reached && instruction.is_return()) {
                match self.skipped_catches {
                    Some(_) => around.tell(code, Helper::Leave),
                    None => around.returned(code, flow.signature.returns),
                }
                let end = (code.code.len() + 1) as u16;
                written.uncovered.push(start as u16..end);
                written.returns.push(end.wrapping_sub(1)..end);
            }
            let offset = if is_reached {
                self.hook_and_copy(code, index, &kept, jumps, &mut written)?
            } else {
                jumps.copy(code, instruction);
                start
            };
            // With the store of the exception, which the method's `finally` block covers even if nothing follows.
            if let Some(around) = around.filter(|_| self.skipped_catches.iter().any(|it| it.contains(&index))) {
                around.tell(code, Helper::SkipCatch);
            }
            code.check()?;
            written.positions.add(instruction.next_offset(), start as u16, offset as u16);
            is_reached &= instruction.falls_through();
        }
        if is_reached {
            return Err(Refusal::OddShape);
        }
        let end = code.code.len() as u16;
        written.positions.add(flow.code.bytecode.len() + 1, end, end);
        if let Some(hook) = self.on_throw {
            kept.on_throw(code, flow, hook.site);
            written.placed.insert(hook);
        }
        if let Some(around) = around {
            let locals = vec![Type::Top; flow.entry.locals.len() + kept.added_locals.len()];
            match self.skipped_catches {
                Some(_) => around.deadline_handler(code, locals, flow.signature.returns),
                None => around.handler(code, locals),
            }
        }
        code.check().map(|()| written)
    }

    /// Returns the new offset of the instruction itself.
    fn hook_and_copy(
        &self,
        code: &mut Emitter<'a, '_, '_>,
        index: usize,
        kept: &Kept<'a>,
        jumps: &mut Jumps,
        written: &mut Written,
    ) -> Result<usize, Refusal> {
        let instruction = &self.flow.instructions[index];
        if let Some((_, checkpoints)) = &self.checkpoints {
            checkpoints.before(code, instruction.offset);
        }
        if let Some(lines) = &self.lines {
            for hook in lines.emit(code, index, &kept.copies)? {
                written.placed.insert(hook);
            }
        }
        if let Some((site, hooks)) = self.call_site(instruction, code)? {
            let (offset, rows) = site.emit(code, instruction, hooks)?;
            written.call_rows.extend(rows);
            written.placed.extend(hooks.into_iter().flatten().map(std::ptr::from_ref));
            return Ok(offset);
        }
        if let Some(hook) = self.on_return.filter(|_| instruction.is_return() && !self.earlier.is_answer(index)) {
            let start = code.code.len();
            kept.on_return(code, self.flow, hook.site)?;
            written.uncovered.push(start as u16..(code.code.len() + 1) as u16);
            written.placed.insert(hook);
        }
        let offset = code.code.len();
        code.state.step(instruction, self.flow)?;
        jumps.copy(code, &Instruction::decode(self.bytecode, instruction.offset).ok_or(Refusal::OddShape)?);
        Ok(offset)
    }

    fn call_site(
        &self,
        instruction: &Instruction,
        code: &Emitter<'a, '_, '_>,
    ) -> Result<Option<(CallSite<'a>, CallHooks<'h>)>, Refusal> {
        if self.calls.is_empty() || !matches!(instruction.opcode, INVOKEVIRTUAL..=INVOKEINTERFACE) {
            return Ok(None);
        }
        let callee = instruction.constant().and_then(|index| self.flow.pool.member(index)).ok_or(Refusal::OddShape)?;
        let key = ([callee.class, callee.name, callee.descriptor].map(Vec::from), instruction.opcode == INVOKESTATIC);
        let Some(&hooks) = self.calls.get(&key) else { return Ok(None) };
        Ok(CallSite::of(self.flow, instruction.opcode, callee, &code.state.stack)?.map(|site| (site, hooks)))
    }

    /// The JVM takes the first row that fits: so a call's is first, then the method's own, and its Throw hook's last.
    fn exception_table(&self, written: &mut Written) -> Result<Vec<ExceptionRow>, Refusal> {
        let Written { positions, call_rows, uncovered, returns, .. } = written;
        let (code, mut table) = (self.flow.code, std::mem::take(call_rows));
        let (own_start, end) =
            (self.flow.instructions[self.earlier.own_start].offset as u16, code.bytecode.len() as u16);
        let catch_all =
            self.on_throw.or(self.around).map(|_| ExceptionRow { start: own_start, end, handler: end, catch_type: 0 });
        let left_out_by_hook = if self.skipped_catches.is_some() { &*returns } else { &*uncovered };
        let own_rows = code.exception_table.iter().map(|row| (row, &*uncovered));
        for (row, uncovered) in own_rows.chain(catch_all.iter().map(|row| (row, left_out_by_hook))) {
            positions.rows.push(table.len() as u16);
            let moved = |offset: u16| positions.start(offset.into()).ok_or(Refusal::OddShape);
            let (mut start, end, handler) = (moved(row.start)?, moved(row.end)?, moved(row.handler)?);
            let first_gap = uncovered.partition_point(|gap| gap.start < start);
            for gap in uncovered[first_gap..].iter().take_while(|gap| gap.start < end).chain([&(end..end)]) {
                if start < gap.start {
                    table.push(ExceptionRow { start, end: gap.start, handler, catch_type: row.catch_type });
                }
                start = gap.end;
            }
            u16::try_from(table.len()).map_err(|_| Refusal::TooLarge)?;
        }
        Ok(table)
    }
}
