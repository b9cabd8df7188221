//! The `Code` attribute (JVMS 4.7.3): reading it, and writing it back behind a prologue.

use std::borrow::Cow;

use super::class::Attribute;
use super::error::PatchError;
use super::new_constants::NewConstants;
use super::prologue::Prologue;
use super::reader::Reader;
use super::relocator::{Relocator, shifted};
use super::{ClassFileError, ConstantPool, Refusal, frames, type_annotations};
use crate::signature::{JavaType, OBJECT};

pub(super) const STACK_MAP_TABLE: &str = "StackMapTable";

pub(super) struct Code<'a> {
    max_stack: u16,
    max_locals: u16,
    pub bytecode: &'a [u8],
    pub exception_table: Vec<ExceptionRow>,
    pub attributes: Vec<Attribute<'a>>,
}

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

    /// The attribute's new body. Branches are relative, so the bytecode itself is only copied.
    pub fn behind(
        &self,
        prologue: &Prologue,
        uses_frames: bool,
        constants: &mut NewConstants,
    ) -> Result<Vec<u8>, PatchError> {
        let shift = fit_u16(prologue.bytecode.len())?;
        let code_length = fit_u16(prologue.bytecode.len() + self.bytecode.len())?;

        let mut body = Vec::new();
        body.extend(self.max_stack.max(prologue.max_stack).to_be_bytes());
        body.extend(self.max_locals.to_be_bytes());
        body.extend(u32::from(code_length).to_be_bytes());
        body.extend(&prologue.bytecode);
        body.extend(self.bytecode);

        // No handler covers the prologue, so what the hook throws reaches the caller.
        body.extend(fit_u16(self.exception_table.len())?.to_be_bytes());
        for row in &self.exception_table {
            for offset in [row.start, row.end, row.handler] {
                body.extend(shifted(offset, shift)?.to_be_bytes());
            }
            body.extend(row.catch_type.to_be_bytes());
        }

        let attributes = self.relocated_attributes(shift, uses_frames, constants)?;
        body.extend(fit_u16(attributes.len())?.to_be_bytes());
        for attribute in attributes {
            attribute.write(&mut body)?;
        }
        Ok(body)
    }

    fn relocated_attributes(
        &self,
        shift: u16,
        uses_frames: bool,
        constants: &mut NewConstants,
    ) -> Result<Vec<NewAttribute<'a>>, PatchError> {
        let mut attributes = Vec::new();
        let mut lacks_frames = uses_frames;
        for &Attribute { name_index, name, body, .. } in &self.attributes {
            let body = match name {
                b"LineNumberTable" => Relocator::run(body, shift, line_numbers)?.into(),
                b"LocalVariableTable" | b"LocalVariableTypeTable" => Relocator::run(body, shift, variables)?.into(),
                b"RuntimeVisibleTypeAnnotations" | b"RuntimeInvisibleTypeAnnotations" => {
                    Relocator::run(body, shift, type_annotations::relocate)?.into()
                }
                _ if uses_frames && name == STACK_MAP_TABLE.as_bytes() => {
                    lacks_frames = false;
                    frames::behind_prologue(body, shift, constants.class_of(&JavaType::class(OBJECT))?)?.into()
                }
                _ => body.into(),
            };
            attributes.push(NewAttribute { name_index, body });
        }
        if lacks_frames {
            let body =
                frames::behind_prologue(frames::EMPTY_TABLE, shift, constants.class_of(&JavaType::class(OBJECT))?)?
                    .into();
            attributes.push(NewAttribute { name_index: constants.utf8(STACK_MAP_TABLE)?, body });
        }
        Ok(attributes)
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
