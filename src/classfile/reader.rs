//! A bounds-checked cursor over big-endian bytes.

use super::ClassFileError;

pub(super) struct Reader<'a> {
    rest: &'a [u8],
    length: usize,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, length: bytes.len() }
    }

    pub fn position(&self) -> usize {
        self.length - self.rest.len()
    }

    pub fn take(&mut self, length: usize) -> Result<&'a [u8], ClassFileError> {
        self.rest.split_off(..length).ok_or(ClassFileError::Truncated)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], ClassFileError> {
        let (array, rest) = self.rest.split_first_chunk().ok_or(ClassFileError::Truncated)?;
        self.rest = rest;
        Ok(*array)
    }

    pub fn u8(&mut self) -> Result<u8, ClassFileError> {
        self.array().map(u8::from_be_bytes)
    }

    pub fn u16(&mut self) -> Result<u16, ClassFileError> {
        self.array().map(u16::from_be_bytes)
    }

    pub fn u32(&mut self) -> Result<u32, ClassFileError> {
        self.array().map(u32::from_be_bytes)
    }

    pub fn i32(&mut self) -> Result<i32, ClassFileError> {
        self.array().map(i32::from_be_bytes)
    }

    /// The rows of a table that starts with a two-byte count.
    pub fn table(&mut self, row_length: usize) -> Result<&'a [u8], ClassFileError> {
        let rows = self.u16()?;
        self.take(usize::from(rows) * row_length)
    }

    /// The bytes that follow a four-byte length.
    pub fn block(&mut self) -> Result<&'a [u8], ClassFileError> {
        let length = self.u32()?;
        self.take(length as usize)
    }

    /// A two-byte count, then that many items.
    pub fn list<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T, ClassFileError>,
    ) -> Result<Vec<T>, ClassFileError> {
        (0..self.u16()?).map(|_| item(self)).collect()
    }

    pub fn finish(self) -> Result<(), ClassFileError> {
        if self.rest.is_empty() { Ok(()) } else { Err(ClassFileError::TrailingBytes) }
    }
}
