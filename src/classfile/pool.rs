//! Looks up names in a constant pool (JVMS 4.4).

use super::ClassFileError;
use super::reader::Reader;

pub(super) mod tag {
    pub const UTF8: u8 = 1;
    pub const INTEGER: u8 = 3;
    pub const FLOAT: u8 = 4;
    pub const LONG: u8 = 5;
    pub const DOUBLE: u8 = 6;
    pub const CLASS: u8 = 7;
    pub const STRING: u8 = 8;
    pub const FIELD: u8 = 9;
    pub const METHOD: u8 = 10;
    pub const INTERFACE_METHOD: u8 = 11;
    pub const NAME_AND_TYPE: u8 = 12;
    pub const METHOD_HANDLE: u8 = 15;
    pub const METHOD_TYPE: u8 = 16;
    pub const DYNAMIC: u8 = 17;
    pub const INVOKE_DYNAMIC: u8 = 18;
    pub const MODULE: u8 = 19;
    pub const PACKAGE: u8 = 20;

    /// How many bytes follow any tag but `UTF8`.
    pub fn fixed_length(tag: u8) -> Result<usize, super::ClassFileError> {
        match tag {
            CLASS | STRING | METHOD_TYPE | MODULE | PACKAGE => Ok(2),
            METHOD_HANDLE => Ok(3),
            INTEGER | FLOAT | FIELD | METHOD | INTERFACE_METHOD | NAME_AND_TYPE | DYNAMIC | INVOKE_DYNAMIC => Ok(4),
            LONG | DOUBLE => Ok(8),
            unknown => Err(super::ClassFileError::UnknownConstant(unknown)),
        }
    }
}

#[derive(Debug, Clone, Copy)]
enum Entry<'a> {
    Utf8(&'a [u8]),
    Integer(i32),
    Long(i64),
    Class {
        name: u16,
    },
    Member {
        tag: u8,
        class: u16,
        name_and_type: u16,
    },
    MethodHandle {
        kind: u8,
        member: u16,
    },
    Dynamic {
        tag: u8,
        bootstrap: u16,
        name_and_type: u16,
    },
    NameAndType {
        name: u16,
        descriptor: u16,
    },
    Other {
        tag: u8,
    },
    /// Index 0, and the one after a long or a double.
    Unused,
}

/// Names stay in modified UTF-8, because some have no form as a `str`.
#[derive(Debug)]
pub struct ConstantPool<'a> {
    entries: Vec<Entry<'a>>,
}

/// A reference to a field, a method or an interface method.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Member<'a> {
    pub class: &'a [u8],
    pub name: &'a [u8],
    pub descriptor: &'a [u8],
}

impl<'a> ConstantPool<'a> {
    /// Takes the count and the bytes as JVMTI's `GetConstantPool` gives them.
    pub fn parse(count: u16, bytes: &'a [u8]) -> Result<Self, ClassFileError> {
        Self::read(count, &mut Reader::new(bytes))
    }

    pub(super) fn read(count: u16, reader: &mut Reader<'a>) -> Result<Self, ClassFileError> {
        let mut entries = Vec::with_capacity(count.into());
        // Indexes start at 1.
        entries.push(Entry::Unused);
        while entries.len() < count.into() {
            let entry = match reader.u8()? {
                tag::UTF8 => Entry::Utf8(reader.table(1)?),
                tag::CLASS => Entry::Class { name: reader.u16()? },
                tag::INTEGER => Entry::Integer(reader.i32()?),
                tag::METHOD_HANDLE => Entry::MethodHandle { kind: reader.u8()?, member: reader.u16()? },
                tag @ (tag::DYNAMIC | tag::INVOKE_DYNAMIC) => {
                    Entry::Dynamic { tag, bootstrap: reader.u16()?, name_and_type: reader.u16()? }
                }
                tag @ (tag::FIELD | tag::METHOD | tag::INTERFACE_METHOD) => {
                    Entry::Member { tag, class: reader.u16()?, name_and_type: reader.u16()? }
                }
                tag::NAME_AND_TYPE => Entry::NameAndType { name: reader.u16()?, descriptor: reader.u16()? },
                wide @ (tag::LONG | tag::DOUBLE) => {
                    let bits = i64::from(reader.i32()?) << 32 | i64::from(reader.i32()?.cast_unsigned());
                    entries.push(if wide == tag::LONG { Entry::Long(bits) } else { Entry::Other { tag: wide } });
                    Entry::Unused
                }
                tag => reader.take(tag::fixed_length(tag)?).map(|_| Entry::Other { tag })?,
            };
            entries.push(entry);
        }
        Ok(Self { entries })
    }

    pub fn utf8(&self, index: u16) -> Option<&'a [u8]> {
        let Entry::Utf8(bytes) = self.entry(index)? else { return None };
        Some(bytes)
    }

    /// The index of each text.
    pub fn texts(&self) -> impl Iterator<Item = (u16, &'a [u8])> {
        (0..self.entries.len() as u16).filter_map(|index| Some((index, self.utf8(index)?)))
    }

    pub(super) fn long(&self, index: u16) -> Option<i64> {
        let Entry::Long(value) = self.entry(index)? else { return None };
        Some(value)
    }

    /// An internal name such as `java/lang/String`, or an array's descriptor.
    pub fn class_name(&self, index: u16) -> Option<&'a [u8]> {
        let Entry::Class { name } = self.entry(index)? else { return None };
        self.utf8(name)
    }

    /// The index and the name of each class.
    pub(super) fn classes(&self) -> impl Iterator<Item = (u16, &'a [u8])> {
        (0..self.entries.len() as u16).filter_map(|index| Some((index, self.class_name(index)?)))
    }

    pub fn member(&self, index: u16) -> Option<Member<'a>> {
        let Entry::Member { class, .. } = self.entry(index)? else { return None };
        let (name, descriptor) = self.name_and_type_of(index)?;
        Some(Member { class: self.class_name(class)?, name, descriptor })
    }

    /// Of a member or a dynamic constant.
    pub(super) fn name_and_type_of(&self, index: u16) -> Option<(&'a [u8], &'a [u8])> {
        let (Entry::Member { name_and_type, .. } | Entry::Dynamic { name_and_type, .. }) = self.entry(index)? else {
            return None;
        };
        let Entry::NameAndType { name, descriptor } = self.entry(name_and_type)? else { return None };
        Some((self.utf8(name)?, self.utf8(descriptor)?))
    }

    /// A dynamic constant's place in `BootstrapMethods`.
    pub(super) fn bootstrap_of(&self, index: u16) -> Option<u16> {
        let Entry::Dynamic { bootstrap, .. } = self.entry(index)? else { return None };
        Some(bootstrap)
    }

    /// Its kind and its member.
    pub(super) fn method_handle(&self, index: u16) -> Option<(u8, u16)> {
        let Entry::MethodHandle { kind, member } = self.entry(index)? else { return None };
        Some((kind, member))
    }

    /// The members that its method handles stand for.
    pub fn handled_members(&self) -> impl Iterator<Item = Member<'a>> {
        (0..self.entries.len() as u16).filter_map(|index| self.member(self.method_handle(index)?.1))
    }

    pub(super) fn integer(&self, index: u16) -> Option<i32> {
        let Entry::Integer(value) = self.entry(index)? else { return None };
        Some(value)
    }

    pub(super) fn tag(&self, index: u16) -> Option<u8> {
        Some(match self.entry(index)? {
            Entry::Utf8(_) => tag::UTF8,
            Entry::Integer(_) => tag::INTEGER,
            Entry::Long(_) => tag::LONG,
            Entry::Class { .. } => tag::CLASS,
            Entry::MethodHandle { .. } => tag::METHOD_HANDLE,
            Entry::NameAndType { .. } => tag::NAME_AND_TYPE,
            Entry::Member { tag, .. } | Entry::Dynamic { tag, .. } | Entry::Other { tag } => tag,
            Entry::Unused => return None,
        })
    }

    pub(super) fn name(&self, index: u16) -> Result<&'a [u8], ClassFileError> {
        self.utf8(index).ok_or(ClassFileError::NotAName(index))
    }

    fn entry(&self, index: u16) -> Option<Entry<'a>> {
        self.entries.get(usize::from(index)).copied()
    }
}
