//! The entries of a new constant pool, or those that are appended to a class's own.

use std::collections::HashMap;

use super::Refusal;
use super::pool::tag;
use crate::signature::JavaType;

pub(super) struct NewConstants {
    /// The pool's `constant_pool_count`, which is also the next free index.
    count: u16,
    bytes: Vec<u8>,
    indexes: HashMap<Vec<u8>, u16>,
    /// The length of each entry in `bytes`, so that the latest can be taken back.
    lengths: Vec<usize>,
}

impl NewConstants {
    pub fn after(count: u16) -> Self {
        Self { count, bytes: Vec::with_capacity(2048), indexes: HashMap::with_capacity(100), lengths: Vec::new() }
    }

    pub fn count(&self) -> u16 {
        self.count
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// What `take_back` needs to undo all that is added from now on.
    pub fn mark(&self) -> (u16, usize) {
        (self.count, self.lengths.len())
    }

    pub fn take_back(&mut self, (count, entries): (u16, usize)) {
        self.count = count;
        for length in self.lengths.drain(entries..).rev() {
            self.indexes.remove(&self.bytes.split_off(self.bytes.len() - length));
        }
    }

    pub fn utf8(&mut self, text: &str) -> Result<u16, Refusal> {
        let is_plain = text.bytes().all(|byte| (1..0x80).contains(&byte));
        if is_plain { self.encoded(text.as_bytes()) } else { self.encoded(&cesu8::to_java_cesu8(text)) }
    }

    /// A Java string may hold a lone surrogate, so each unit is encoded by itself.
    pub fn string(&mut self, text: &[u16]) -> Result<u16, Refusal> {
        let continuation = |bits: u16| 0x80 | (bits & 0x3f) as u8;
        let mut encoded = Vec::new();
        for &unit in text {
            match unit {
                1..0x80 => encoded.push(unit as u8),
                0 | 0x80..0x800 => encoded.extend([0xc0 | (unit >> 6) as u8, continuation(unit)]),
                _ => encoded.extend([0xe0 | (unit >> 12) as u8, continuation(unit >> 6), continuation(unit)]),
            }
        }
        let text = self.encoded(&encoded)?;
        self.intern(tag::STRING, &[&text.to_be_bytes()])
    }

    pub fn number(&mut self, tag: u8, bytes: &[u8]) -> Result<u16, Refusal> {
        self.intern(tag, &[bytes])
    }

    pub fn class_of(&mut self, class: &JavaType) -> Result<u16, Refusal> {
        let name = self.utf8(&class.internal_name())?;
        self.intern(tag::CLASS, &[&name.to_be_bytes()])
    }

    /// The name is in modified UTF-8.
    pub fn class_named(&mut self, name: &[u8]) -> Result<u16, Refusal> {
        let name = self.encoded(name)?;
        self.intern(tag::CLASS, &[&name.to_be_bytes()])
    }

    pub fn member(&mut self, tag: u8, class: &JavaType, name: &str, descriptor: &str) -> Result<u16, Refusal> {
        let (class, name_and_type) = (self.class_of(class)?, self.name_and_type(name, descriptor)?);
        self.intern(tag, &[&class.to_be_bytes(), &name_and_type.to_be_bytes()])
    }

    pub fn method_handle(&mut self, kind: u8, member: u16) -> Result<u16, Refusal> {
        self.intern(tag::METHOD_HANDLE, &[&[kind], &member.to_be_bytes()])
    }

    pub fn invoke_dynamic(&mut self, bootstrap: u16, name: &str, descriptor: &str) -> Result<u16, Refusal> {
        let name_and_type = self.name_and_type(name, descriptor)?;
        self.intern(tag::INVOKE_DYNAMIC, &[&bootstrap.to_be_bytes(), &name_and_type.to_be_bytes()])
    }

    fn name_and_type(&mut self, name: &str, descriptor: &str) -> Result<u16, Refusal> {
        let (name, descriptor) = (self.utf8(name)?, self.utf8(descriptor)?);
        self.intern(tag::NAME_AND_TYPE, &[&name.to_be_bytes(), &descriptor.to_be_bytes()])
    }

    fn encoded(&mut self, text: &[u8]) -> Result<u16, Refusal> {
        let length = u16::try_from(text.len()).map_err(|_| Refusal::PoolFull)?;
        self.intern(tag::UTF8, &[&length.to_be_bytes(), text])
    }

    fn intern(&mut self, tag: u8, fields: &[&[u8]]) -> Result<u16, Refusal> {
        let start = self.bytes.len();
        self.bytes.push(tag);
        fields.iter().for_each(|field| self.bytes.extend_from_slice(field));
        let known = self.indexes.get(&self.bytes[start..]).copied();
        let count = self.count.checked_add(if matches!(tag, tag::LONG | tag::DOUBLE) { 2 } else { 1 });
        let (None, Some(count)) = (known, count) else {
            self.bytes.truncate(start);
            return known.ok_or(Refusal::PoolFull);
        };
        let index = std::mem::replace(&mut self.count, count);
        self.lengths.push(self.bytes.len() - start);
        self.indexes.insert(self.bytes[start..].to_vec(), index);
        Ok(index)
    }
}
