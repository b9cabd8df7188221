//! The `Code` attribute (JVMS 4.7.3): reading it, and writing it back once its instructions have moved.

use std::borrow::Cow;

use super::class::Attribute;
use super::error::PatchError;
use super::new_constants::NewConstants;
use super::prologue::Prologue;
use super::reader::Reader;
use super::relocator::{Moves, Relocator};
use super::{ClassFileError, ConstantPool, Refusal, frames, type_annotations};

pub(super) const STACK_MAP_TABLE: &str = "StackMapTable";

#[derive(Clone)]
pub(super) struct Code<'a> {
    pub max_stack: u16,
    pub max_locals: u16,
    pub bytecode: &'a [u8],
    pub exception_table: Vec<ExceptionRow>,
    attributes: Vec<Attribute<'a>>,
}

/// Takes the place of a method's code.
pub(super) struct NewCode {
    pub max_stack: u16,
    pub max_locals: u16,
    pub bytecode: Vec<u8>,
    pub exception_table: Vec<ExceptionRow>,
    pub attributes: Vec<OwnedAttribute>,
}

/// The index of its name, the name and the body.
type OwnedAttribute = (u16, Vec<u8>, Vec<u8>);

#[derive(Clone)]
pub(super) struct ExceptionRow {
    pub start: u16,
    pub end: u16,
    pub handler: u16,
    pub catch_type: u16,
}

impl<'a> Code<'a> {
    pub fn parse(body: &'a [u8], pool: &ConstantPool<'a>) -> Result<Self, ClassFileError> {
        let mut reader = Reader::new(body);
        let code = Self {
            max_stack: reader.u16()?,
            max_locals: reader.u16()?,
            bytecode: reader.block()?,
            exception_table: reader.list(|row| {
                Ok(ExceptionRow { start: row.u16()?, end: row.u16()?, handler: row.u16()?, catch_type: row.u16()? })
            })?,
            attributes: Attribute::read_all(&mut reader, pool)?,
        };
        reader.finish()?;
        Ok(code)
    }

    /// The body of each attribute of that name.
    pub fn tables(&self, name: &'static [u8]) -> impl Iterator<Item = &'a [u8]> + use<'a, '_> {
        self.attributes.iter().filter(move |attribute| attribute.name == name).map(|attribute| attribute.body)
    }

    /// Branches are relative, so the bytecode itself is only copied.
    pub fn behind(
        &self,
        prologue: &Prologue,
        uses_frames: bool,
        constants: &mut NewConstants,
    ) -> Result<NewCode, PatchError> {
        let shift = fit_u16(prologue.bytecode.len())?;
        fit_u16(prologue.bytecode.len() + self.bytecode.len())?;
        let moves = Moves::Behind(shift);

        // No handler covers the prologue, so what the hook throws reaches the caller.
        let mut exception_table = self.exception_table.clone();
        for row in &mut exception_table {
            for offset in [&mut row.start, &mut row.end, &mut row.handler] {
                *offset = moves.instruction(*offset)?;
            }
        }

        let own_frames = self.tables(STACK_MAP_TABLE.as_bytes()).next().unwrap_or(frames::EMPTY_TABLE);
        let stack_map =
            uses_frames.then(|| frames::behind_prologue(&prologue.frames, own_frames, moves)).transpose()?;
        Ok(NewCode {
            max_stack: self.max_stack.max(prologue.max_stack),
            max_locals: self.max_locals,
            bytecode: [&prologue.bytecode, self.bytecode].concat(),
            exception_table,
            attributes: self.moved_attributes(moves, stack_map, constants)?,
        })
    }

    /// With `stack_map` in the place of its own.
    pub fn moved_attributes(
        &self,
        moves: Moves,
        mut stack_map: Option<Vec<u8>>,
        constants: &mut NewConstants,
    ) -> Result<Vec<OwnedAttribute>, PatchError> {
        let mut attributes = Vec::new();
        for &Attribute { name_index, name, body, .. } in &self.attributes {
            let body = match name {
                b"LineNumberTable" => Some(Relocator::run(body, moves, line_numbers)?),
                b"LocalVariableTable" | b"LocalVariableTypeTable" => Some(Relocator::run(body, moves, variables)?),
                b"RuntimeVisibleTypeAnnotations" | b"RuntimeInvisibleTypeAnnotations" => {
                    Some(Relocator::run(body, moves, type_annotations::relocate)?)
                }
                _ if name == STACK_MAP_TABLE.as_bytes() => stack_map.take(),
                _ => Some(body.to_vec()),
            };
            attributes.extend(body.map(|body| (name_index, name.to_vec(), body)));
        }
        if let Some(body) = stack_map.filter(|table| table != frames::EMPTY_TABLE) {
            attributes.push((constants.utf8(STACK_MAP_TABLE)?, STACK_MAP_TABLE.into(), body));
        }
        Ok(attributes)
    }

    /// The attribute's body.
    pub fn write(&self) -> Result<Vec<u8>, Refusal> {
        let mut body = Vec::with_capacity(2 * self.bytecode.len());
        body.extend(self.max_stack.to_be_bytes());
        body.extend(self.max_locals.to_be_bytes());
        body.extend((self.bytecode.len() as u32).to_be_bytes());
        body.extend_from_slice(self.bytecode);
        body.extend(fit_u16(self.exception_table.len())?.to_be_bytes());
        for row in &self.exception_table {
            body.extend_from_slice(
                [row.start, row.end, row.handler, row.catch_type].map(u16::to_be_bytes).as_flattened(),
            );
        }
        body.extend(fit_u16(self.attributes.len())?.to_be_bytes());
        for attribute in &self.attributes {
            NewAttribute { name_index: attribute.name_index, body: attribute.body.into() }.write(&mut body)?;
        }
        Ok(body)
    }
}

impl NewCode {
    pub fn as_code(&self) -> Code<'_> {
        let attributes = self.attributes.iter().map(|(name_index, name, body)| Attribute {
            name_index: *name_index,
            name,
            body,
            span: 0..0,
        });
        Code {
            max_stack: self.max_stack,
            max_locals: self.max_locals,
            bytecode: &self.bytecode,
            exception_table: self.exception_table.clone(),
            attributes: attributes.collect(),
        }
    }
}

pub(super) struct NewAttribute<'a> {
    pub name_index: u16,
    pub body: Cow<'a, [u8]>,
}

impl NewAttribute<'_> {
    pub fn write(&self, output: &mut Vec<u8>) -> Result<(), Refusal> {
        output.extend(self.name_index.to_be_bytes());
        output.extend(u32::try_from(self.body.len()).map_err(|_| Refusal::TooLarge)?.to_be_bytes());
        output.extend_from_slice(&self.body);
        Ok(())
    }
}

fn fit_u16(size: usize) -> Result<u16, Refusal> {
    u16::try_from(size).map_err(|_| Refusal::TooLarge)
}

fn line_numbers(table: &mut Relocator) -> Result<(), ClassFileError> {
    table.each(|row| {
        row.start()?;
        row.copy(2)
    })
}

fn variables(table: &mut Relocator) -> Result<(), ClassFileError> {
    table.each(|row| {
        row.range()?;
        row.copy(6)
    })
}
