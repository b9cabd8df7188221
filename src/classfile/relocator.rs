//! Copies a table field by field, and moves the code offsets in it.

use super::ClassFileError;
use super::reader::Reader;

#[derive(Clone, Copy)]
pub(super) enum Moves<'a> {
    /// All the code has moved past a prologue of this length.
    Behind(u16),
    Apart(&'a Positions),
}

/// Where each part of a method is, with hooks between its instructions.
#[derive(Default)]
pub(super) struct Positions {
    /// For each old offset, where the hooks before its instruction start and where the instruction itself is.
    offsets: Vec<[u16; 2]>,
    /// The new index of each row of the exception table.
    pub rows: Vec<u16>,
}

impl Positions {
    /// For all the old offsets up to `end` that have no place yet.
    pub fn add(&mut self, end: usize, start: u16, instruction: u16) {
        self.offsets.resize(end, [start, instruction]);
    }

    pub fn start(&self, old: usize) -> Option<u16> {
        Some(self.offsets.get(old)?[0])
    }

    /// An offset past the code means nothing, and stays as it is. Some versions of javac write those.
    pub fn instruction(&self, old: u16) -> u16 {
        self.offsets.get(usize::from(old)).map_or(old, |moved| moved[1])
    }
}

impl Moves<'_> {
    pub fn instruction(self, old: u16) -> Result<u16, ClassFileError> {
        match self {
            Self::Behind(shift) => old.checked_add(shift).ok_or(ClassFileError::OffsetOutsideCode(old)),
            Self::Apart(positions) => Ok(positions.instruction(old)),
        }
    }

    /// A hook belongs to the line and the scopes of the instruction that follows it.
    fn boundary(self, old: u16) -> Result<u16, ClassFileError> {
        match self {
            Self::Behind(_) => self.instruction(old),
            Self::Apart(positions) => positions.start(old.into()).ok_or(ClassFileError::OffsetOutsideCode(old)),
        }
    }
}

pub(super) struct Relocator<'a> {
    input: Reader<'a>,
    output: Vec<u8>,
    moves: Moves<'a>,
}

impl<'a> Relocator<'a> {
    /// `layout` must account for every byte of the table.
    pub fn run(
        table: &'a [u8],
        moves: Moves<'a>,
        layout: impl FnOnce(&mut Self) -> Result<(), ClassFileError>,
    ) -> Result<Vec<u8>, ClassFileError> {
        let mut relocator = Self { input: Reader::new(table), output: Vec::with_capacity(table.len()), moves };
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
        self.output.extend(self.moves.instruction(self.input.u16()?)?.to_be_bytes());
        Ok(())
    }

    /// An index into the exception table.
    pub fn row(&mut self) -> Result<(), ClassFileError> {
        let old = self.input.u16()?;
        let moved = if let Moves::Apart(positions) = self.moves { positions.rows.get(usize::from(old)) } else { None };
        self.output.extend(moved.unwrap_or(&old).to_be_bytes());
        Ok(())
    }

    /// Where a line or a variable starts, before and after. What holds at entry covers the prologue too, so that stack
    /// traces and parameter names are right there.
    pub fn start(&mut self) -> Result<[u16; 2], ClassFileError> {
        let start = self.input.u16()?;
        let moved = if start == 0 { 0 } else { self.moves.boundary(start)? };
        self.output.extend(moved.to_be_bytes());
        Ok([start, moved])
    }

    /// A variable's start and length.
    pub fn range(&mut self) -> Result<(), ClassFileError> {
        let [start, moved] = self.start()?;
        let end = start.checked_add(self.input.u16()?).ok_or(ClassFileError::OffsetOutsideCode(start))?;
        self.output.extend((self.moves.boundary(end)? - moved).to_be_bytes());
        Ok(())
    }
}
