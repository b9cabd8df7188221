//! Where a line of source starts in a method's code, and what a rule can see there.

use std::collections::BTreeSet;

use super::{Flow, Guards, Variables};
use crate::classfile::code::Code;
use crate::classfile::reader::Reader;
use crate::classfile::{ClassFile, Line, LineLocal, Refusal};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LineFacts {
    /// With the locals that have a value wherever the line starts.
    pub line: Line,
    /// Whether a return there would keep a monitor, or skip a `finally` or the closing of a resource.
    pub is_guarded: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, thiserror::Error)]
#[error("{}", match (lines.first(), lines.last()) {
    (Some(first), Some(last)) => format!("it has no code at that line; its own code is on lines {first} to {last}"),
    _ => "its class was compiled without line numbers".to_owned(),
})]
pub struct NoSuchLine {
    /// The lines that it does have, in order. None if it was compiled without them.
    pub lines: Vec<u16>,
}

impl ClassFile<'_> {
    pub fn line(&self, name: &str, descriptor: &str, number: u16) -> Result<LineFacts, NoSuchLine> {
        let method = self.method(name, descriptor).ok_or_else(NoSuchLine::default)?;
        let code = self.code(method).ok_or_else(NoSuchLine::default)?;
        let lines = BTreeSet::from_iter(line_starts(&code).map(|(_, line)| line));
        if !lines.contains(&number) {
            return Err(NoSuchLine { lines: lines.into_iter().collect() });
        }
        // Where the code cannot be followed, `splice` refuses the hook and says why.
        let facts = Flow::of(self, method, &code).ok().and_then(|flow| flow.line_facts(number));
        Ok(facts.unwrap_or(LineFacts { line: Line { number, locals: Vec::new() }, is_guarded: false }))
    }
}

impl Flow<'_> {
    fn line_facts(&self, number: u16) -> Option<LineFacts> {
        let (guards, variables) = (Guards::of(self), Variables::of(self));
        let points = self.line_points(number, &guards).ok()?;
        let mut common: Option<Vec<LineLocal>> = None;
        for &index in &points {
            let here = variables.locals_at(self.instructions[index].offset, &self.state_at(index)?);
            let common = common.get_or_insert_with(|| here.iter().map(|(local, _)| local.clone()).collect());
            common.retain(|local| here.iter().any(|(other, _)| local.is_same_as(other)));
        }
        let is_guarded = points.iter().any(|&index| guards.is_guarded(index));
        Some(LineFacts { line: Line { number, locals: common? }, is_guarded })
    }

    /// The instructions before which a line's hook goes: each start of the line that can be the first one reached.
    pub fn line_points(&self, number: u16, guards: &Guards) -> Result<BTreeSet<usize>, Refusal> {
        let starts = line_starts(self.code).filter(|&(_, line)| line == number);
        let starts = BTreeSet::from_iter(starts.flat_map(|(offset, _)| self.index_of(offset.into())));
        let (mut points, mut reached, mut pending) = (BTreeSet::new(), vec![false; self.instructions.len()], vec![0]);
        while let Some(index) = pending.pop() {
            if std::mem::replace(&mut reached[index], true) {
                continue;
            }
            if starts.contains(&index) {
                points.insert(self.first_that_may_throw(index, guards)?);
            } else {
                let next = self.successors(index).into_iter().chain(self.catches_at(index).map(|it| it.handler));
                pending.extend(next.filter(|&next| !reached[next]));
            }
        }
        Ok(points)
    }

    /// Steps over the few instructions with which a compiler's own handler saves its exception or releases its monitor.
    fn first_that_may_throw(&self, start: usize, guards: &Guards) -> Result<usize, Refusal> {
        const MOST_STEPS: usize = 16;
        for index in start..start + MOST_STEPS {
            if guards.may_throw(index) {
                return Ok(index);
            }
            if self.successors(index) != [index + 1] {
                break;
            }
        }
        Err(Refusal::OddShape)
    }
}

/// Each offset, with its line.
fn line_starts<'a>(code: &'a Code) -> impl Iterator<Item = (u16, u16)> + 'a {
    code.tables(b"LineNumberTable")
        .flat_map(|table| Reader::new(table).list(|row| Ok((row.u16()?, row.u16()?))))
        .flatten()
}
