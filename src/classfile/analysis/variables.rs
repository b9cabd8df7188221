//! A method's variables, and which slot holds each at an instruction.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::{Flow, Signature, State, Type};
use crate::classfile::LineLocal;
use crate::classfile::class::decode;
use crate::classfile::reader::Reader;

/// A hook sees only the innermost of more.
const MOST_LOCALS: usize = 1024;

#[derive(Debug, Clone, Copy)]
pub struct Variable<'a> {
    /// `None` if no slot holds it any more.
    pub slot: Option<usize>,
    pub declared: Type<'a>,
}

impl<'a> Variable<'a> {
    pub fn arguments(this: Option<Type<'a>>, signature: &Signature<'a>) -> Vec<Self> {
        let mut next = 0;
        let place = |&declared: &Type<'a>| {
            next += declared.slots();
            Self { slot: Some(next - declared.slots()), declared }
        };
        this.iter().chain(&signature.parameters).map(place).collect()
    }
}

/// A row of the `LocalVariableTable` or the `LocalVariableTypeTable`.
struct Row<'a> {
    scope: Range<usize>,
    name: &'a [u8],
    descriptor: &'a [u8],
    slot: usize,
}

pub struct Variables<'a> {
    arguments: Vec<Variable<'a>>,
    /// Without `this` and the parameters. The innermost come first, since Kotlin lets one name hide another.
    locals: Vec<(Row<'a>, Type<'a>)>,
    generic: Vec<Row<'a>>,
    listed: Vec<(usize, Range<usize>)>,
}

impl<'a> Variables<'a> {
    pub fn of(flow: &Flow<'a>) -> Self {
        let arguments = flow.arguments();
        let is_argument = |row: &Row, declared| {
            let is_like = |argument: &Variable| argument.declared == declared || row.scope.start == 0;
            arguments.iter().any(|argument| argument.slot == Some(row.slot) && is_like(argument))
        };
        let all = rows(flow, b"LocalVariableTable");
        let listed = all.iter().map(|row| (row.slot, row.scope.clone())).collect();
        let typed = all.into_iter().filter_map(|row| {
            let declared = Type::of_field(row.descriptor)?;
            (!is_argument(&row, declared)).then_some((row, declared))
        });
        let mut locals = Vec::from_iter(typed);
        locals.sort_by_key(|(row, _)| Reverse(row.scope.start));
        Self { arguments, locals, listed, generic: rows(flow, b"LocalVariableTypeTable") }
    }

    /// Whether the table says what the slot holds. Otherwise a compiler may have reused it for anything.
    pub fn is_listed(&self, slot: usize, offset: usize) -> bool {
        self.listed.iter().any(|(listed, scope)| *listed == slot && scope.contains(&offset))
    }

    /// `this` and the parameters.
    pub fn arguments_at(&self, offset: usize, state: &State<'a>) -> Vec<Variable<'a>> {
        let is_reused = |slot| self.locals.iter().any(|(row, _)| row.slot == slot && row.scope.contains(&offset));
        let present = |&Variable { slot, declared }: &Variable<'a>| Variable {
            slot: slot.filter(|&slot| state.locals[slot].holds(declared) && !is_reused(slot)),
            declared,
        };
        self.arguments.iter().map(present).collect()
    }

    /// Those that are in scope and have a value, one for each name, in the order of their slots.
    pub fn locals_at(&self, offset: usize, state: &State<'a>) -> Vec<(LineLocal, Variable<'a>)> {
        let mut names = HashSet::new();
        let visible = self.locals.iter().filter(|(row, _)| row.scope.contains(&offset) && names.insert(row.name));
        let generic = self.generic.iter().filter(|row| row.scope.contains(&offset));
        let signatures = HashMap::<_, _>::from_iter(generic.map(|it| ((it.slot, it.name), it.descriptor)));
        let mut found = Vec::from_iter(visible.take(MOST_LOCALS).filter_map(|&(ref row, declared)| {
            state.locals.get(row.slot).filter(|held| held.holds(declared))?;
            let signature = signatures.get(&(row.slot, row.name)).map(|signature| decode(signature));
            let local =
                LineLocal { name: decode(row.name), local_type: decode(row.descriptor).parse().ok()?, signature };
            Some((local, Variable { slot: Some(row.slot), declared }))
        }));
        found.sort_by_key(|(_, variable)| variable.slot);
        found
    }
}

impl LineLocal {
    pub(in crate::classfile) fn is_same_as(&self, other: &Self) -> bool {
        self.name == other.name && self.local_type == other.local_type
    }
}

fn rows<'a>(flow: &Flow<'a>, table: &'static [u8]) -> Vec<Row<'a>> {
    let read = |table| Reader::new(table).list(|row| Ok([row.u16()?, row.u16()?, row.u16()?, row.u16()?, row.u16()?]));
    let row = |[start, length, name, descriptor, slot]: [u16; 5]| {
        let scope = start.into()..usize::from(start) + usize::from(length);
        Some(Row { scope, name: flow.pool.utf8(name)?, descriptor: flow.pool.utf8(descriptor)?, slot: slot.into() })
    };
    flow.code.tables(table).flat_map(read).flatten().filter_map(row).collect()
}
