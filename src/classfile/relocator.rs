//! Copies a table field by field, and moves the code offsets in it past a prologue.

use super::ClassFileError;
use super::reader::Reader;

pub(super) struct Relocator<'a> {
    input: Reader<'a>,
    output: Vec<u8>,
    shift: u16,
}

impl<'a> Relocator<'a> {
    /// `layout` must account for every byte of the table.
    pub fn run(
        table: &'a [u8],
        shift: u16,
        layout: impl FnOnce(&mut Self) -> Result<(), ClassFileError>,
    ) -> Result<Vec<u8>, ClassFileError> {
        let mut relocator = Self { input: Reader::new(table), output: Vec::with_capacity(table.len()), shift };
        layout(&mut relocator)?;
        relocator.input.finish()?;
        Ok(relocator.output)
    }

    pub fn copy(&mut self, length: usize) -> Result<(), ClassFileError> {
        self.output.extend(self.input.take(length)?);
        Ok(())
    }

    pub fn copy_u8(&mut self) -> Result<u8, ClassFileError> {
        self.input.u8().inspect(|&value| self.output.push(value))
    }

    pub fn copy_u16(&mut self) -> Result<u16, ClassFileError> {
        self.input.u16().inspect(|value| self.output.extend(value.to_be_bytes()))
    }

    /// A two-byte count, then that many items.
    pub fn each(&mut self, item: impl Fn(&mut Self) -> Result<(), ClassFileError>) -> Result<(), ClassFileError> {
        (0..self.copy_u16()?).try_for_each(|_| item(self))
    }

    /// The offset of one instruction.
    pub fn offset(&mut self) -> Result<(), ClassFileError> {
        self.output.extend(shifted(self.input.u16()?, self.shift)?.to_be_bytes());
        Ok(())
    }

    /// Where a line or a variable starts, and whether that is at entry. What holds at entry covers the prologue too,
    /// so that stack traces and parameter names are right there.
    pub fn start(&mut self) -> Result<bool, ClassFileError> {
        let start = self.input.u16()?;
        let moved = if start == 0 { 0 } else { shifted(start, self.shift)? };
        self.output.extend(moved.to_be_bytes());
        Ok(start == 0)
    }

    /// A variable's start and length.
    pub fn range(&mut self) -> Result<(), ClassFileError> {
        if self.start()? { self.offset() } else { self.copy(2) }
    }
}

pub(super) fn shifted(offset: u16, shift: u16) -> Result<u16, ClassFileError> {
    offset.checked_add(shift).ok_or(ClassFileError::OffsetOutsideCode(offset))
}
