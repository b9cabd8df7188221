//! The `StackMapTable` (JVMS 4.7.4): of a new method, and of one that gains a prologue.

use super::error::PatchError;
use super::new_constants::NewConstants;
use super::reader::Reader;
use super::relocator::{Moves, Relocator};
use super::{ClassFileError, Refusal};
use crate::signature::{JavaType, Primitive};

pub(super) const EMPTY_TABLE: &[u8] = &[0, 0];

pub(super) const SAME: u8 = 0;
pub(super) const ONE_STACK_ITEM: u8 = 64;
pub(super) const RESERVED: u8 = 128;
pub(super) const EARLY_LARVAL: u8 = 246;
pub(super) const ONE_STACK_ITEM_EXTENDED: u8 = 247;
pub(super) const CHOP: u8 = 248;
pub(super) const SAME_EXTENDED: u8 = 251;
pub(super) const APPEND: u8 = 252;
pub(super) const FULL: u8 = 255;

pub(super) const ITEM_TOP: u8 = 0;
pub(super) const ITEM_INTEGER: u8 = 1;
pub(super) const ITEM_FLOAT: u8 = 2;
pub(super) const ITEM_DOUBLE: u8 = 3;
pub(super) const ITEM_LONG: u8 = 4;
pub(super) const ITEM_NULL: u8 = 5;
pub(super) const ITEM_UNINITIALIZED_THIS: u8 = 6;
pub(super) const ITEM_OBJECT: u8 = 7;
pub(super) const ITEM_UNINITIALIZED: u8 = 8;

/// What the verifier knows of a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Item {
    Primitive(Primitive),
    /// An index into the method's list of reference types.
    Reference(usize),
    Null,
    /// Made by the `new` at this offset.
    Uninitialized(u16),
}

pub(super) struct Frame {
    pub offset: usize,
    pub locals: Vec<Item>,
    pub stack: Vec<Item>,
}

impl Item {
    pub fn slots(&self) -> u16 {
        if matches!(self, Self::Primitive(Primitive::Long | Primitive::Double)) { 2 } else { 1 }
    }
}

/// The frames are in the order of their offsets.
pub(super) fn table(frames: &[Frame], types: &[JavaType], constants: &mut NewConstants) -> Result<Vec<u8>, Refusal> {
    let mut table = Vec::from((frames.len() as u16).to_be_bytes());
    let mut previous: Option<&Frame> = None;
    for frame in frames {
        let has_same_locals = previous.is_some_and(|previous| previous.locals == frame.locals);
        let is_same = has_same_locals && frame.stack.is_empty();
        table.push(if is_same { SAME_EXTENDED } else { FULL });
        table.extend(((frame.offset - previous.map_or(0, |previous| previous.offset + 1)) as u16).to_be_bytes());
        previous = Some(frame);
        if is_same {
            continue;
        }
        for items in [&frame.locals, &frame.stack] {
            table.extend((items.len() as u16).to_be_bytes());
            for item in items {
                let (tag, operand) = match *item {
                    Item::Primitive(Primitive::Long) => (ITEM_LONG, None),
                    Item::Primitive(Primitive::Float) => (ITEM_FLOAT, None),
                    Item::Primitive(Primitive::Double) => (ITEM_DOUBLE, None),
                    Item::Primitive(_) => (ITEM_INTEGER, None),
                    Item::Null => (ITEM_NULL, None),
                    Item::Reference(index) => (ITEM_OBJECT, Some(constants.class_of(&types[index])?)),
                    Item::Uninitialized(offset) => (ITEM_UNINITIALIZED, Some(offset)),
                };
                table.push(tag);
                if let Some(operand) = operand {
                    table.extend(operand.to_be_bytes());
                }
            }
        }
    }
    Ok(table)
}

/// Joins a prologue's table, whose last frame is at its last byte, to that of the code behind it.
///
/// A later frame lies its delta plus one after the one before, and the first lies at its delta. So with a frame just
/// before the original code, and the same locals as on entry, every original frame stays valid as it is.
pub(super) fn behind_prologue(prologue: &[u8], table: &[u8], moves: Moves) -> Result<Vec<u8>, PatchError> {
    let count = Reader::new(table).u16()?.checked_add(Reader::new(prologue).u16()?).ok_or(Refusal::TooLarge)?;
    let relocated = Relocator::run(table, moves, |table| table.each(frame))?;
    Ok([&count.to_be_bytes(), &prologue[size_of::<u16>()..], &relocated[size_of::<u16>()..]].concat())
}

fn frame(table: &mut Relocator) -> Result<(), ClassFileError> {
    let mut kind = table.copy_u8()?;
    // Valhalla: a list of unset fields, wrapped around one ordinary frame.
    if kind == EARLY_LARVAL {
        table.each(|unset_field| unset_field.copy(2))?;
        kind = table.copy_u8()?;
    }
    if kind >= ONE_STACK_ITEM_EXTENDED {
        let _delta = table.copy_u16()?;
    }
    match kind {
        SAME..ONE_STACK_ITEM | CHOP..=SAME_EXTENDED => Ok(()),
        ONE_STACK_ITEM..RESERVED | ONE_STACK_ITEM_EXTENDED => verification_type(table),
        RESERVED..EARLY_LARVAL => Err(ClassFileError::UnknownFrame(kind)),
        EARLY_LARVAL => Err(ClassFileError::NestedLarvalFrame),
        APPEND..FULL => (SAME_EXTENDED..kind).try_for_each(|_| verification_type(table)),
        FULL => {
            table.each(verification_type)?;
            table.each(verification_type)
        }
    }
}

fn verification_type(table: &mut Relocator) -> Result<(), ClassFileError> {
    match table.copy_u8()? {
        0..ITEM_OBJECT => Ok(()),
        ITEM_OBJECT => table.copy(2),
        ITEM_UNINITIALIZED => table.offset(),
        unknown => Err(ClassFileError::UnknownVerificationType(unknown)),
    }
}
