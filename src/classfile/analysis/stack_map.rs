//! Reads a `StackMapTable` into whole states, and writes states as one.

use super::types::by_slot;
use super::{ClassName, State, Type};
use crate::classfile::frames::*;
use crate::classfile::reader::Reader;
use crate::classfile::{ClassFileError, ConstantPool, PatchError, Refusal};

/// The most slots that all the frames of one method may have together.
pub const MOST_SLOTS: usize = 1 << 22;

#[derive(Debug, Clone)]
pub struct Frame<'a> {
    pub offset: usize,
    pub state: State<'a>,
    /// Valhalla's `early_larval` wrapper, as it was read.
    pub unset_fields: Option<&'a [u8]>,
}

pub fn read<'a>(table: &'a [u8], entry: &State<'a>, pool: &ConstantPool<'a>) -> Result<Vec<Frame<'a>>, PatchError> {
    let (mut reader, mut frames) = (Reader::new(table), Vec::new());
    let ([mut locals, _], mut next, mut slots) = (entry.values(), 0, 0);
    let item = |reader: &mut Reader| read_type(reader, pool);
    for _ in 0..reader.u16()? {
        let (mut kind, mut unset_fields) = (reader.u8()?, None);
        if kind == EARLY_LARVAL {
            (unset_fields, kind) = (Some(reader.table(2)?), reader.u8()?);
        }
        let delta = match kind {
            SAME..RESERVED => u16::from(kind % ONE_STACK_ITEM),
            RESERVED..EARLY_LARVAL => return Err(ClassFileError::UnknownFrame(kind).into()),
            EARLY_LARVAL => return Err(ClassFileError::NestedLarvalFrame.into()),
            _ => reader.u16()?,
        };
        let mut stack = Vec::new();
        match kind {
            ONE_STACK_ITEM..RESERVED | ONE_STACK_ITEM_EXTENDED => stack.push(item(&mut reader)?),
            CHOP..=SAME_EXTENDED => locals.truncate(locals.len().saturating_sub((SAME_EXTENDED - kind).into())),
            APPEND..FULL => (SAME_EXTENDED..kind).try_for_each(|_| item(&mut reader).map(|it| locals.push(it)))?,
            FULL => (locals, stack) = (reader.list(item)?, reader.list(item)?),
            _ => {}
        }
        let mut state = State { locals: by_slot(&locals), stack: by_slot(&stack) };
        if state.locals.len() > entry.locals.len() {
            return Err(Refusal::OddShape.into());
        }
        state.locals.resize(entry.locals.len(), Type::Top);
        slots += state.locals.len() + state.stack.len();
        if slots > MOST_SLOTS {
            return Err(Refusal::TooComplex.into());
        }
        frames.push(Frame { offset: next + usize::from(delta), state, unset_fields });
        next += usize::from(delta) + 1;
    }
    reader.finish()?;
    Ok(frames)
}

fn read_type<'a>(reader: &mut Reader, pool: &ConstantPool<'a>) -> Result<Type<'a>, ClassFileError> {
    Ok(match reader.u8()? {
        ITEM_TOP => Type::Top,
        ITEM_INTEGER => Type::Int,
        ITEM_FLOAT => Type::Float,
        ITEM_DOUBLE => Type::Double,
        ITEM_LONG => Type::Long,
        ITEM_NULL => Type::Null,
        ITEM_UNINITIALIZED_THIS => Type::UninitializedThis,
        ITEM_OBJECT => {
            let index = reader.u16()?;
            pool.class_name(index).and_then(Type::named).ok_or(ClassFileError::NotAName(index))?
        }
        ITEM_UNINITIALIZED => Type::Uninitialized(reader.u16()?),
        unknown => return Err(ClassFileError::UnknownVerificationType(unknown)),
    })
}

/// The frames are in order, and within code that fits a method. `moved` gives the new offset of a `new`.
pub fn write<'a>(
    frames: &[Frame<'a>],
    entry: &State<'a>,
    mut class: impl FnMut(ClassName<'a>) -> Result<u16, Refusal>,
    moved: impl Fn(u16) -> u16,
) -> Result<Vec<u8>, Refusal> {
    let mut table = Vec::from((frames.len() as u16).to_be_bytes());
    let mut write_types = |table: &mut Vec<u8>, types: &[Type<'a>]| {
        for &item in types {
            let (tag, operand) = match item {
                Type::Top => (ITEM_TOP, None),
                Type::Int => (ITEM_INTEGER, None),
                Type::Float => (ITEM_FLOAT, None),
                Type::Double => (ITEM_DOUBLE, None),
                Type::Long => (ITEM_LONG, None),
                Type::Null => (ITEM_NULL, None),
                Type::UninitializedThis => (ITEM_UNINITIALIZED_THIS, None),
                Type::Object(name) => (ITEM_OBJECT, Some(class(name)?)),
                Type::Uninitialized(offset) => (ITEM_UNINITIALIZED, Some(moved(offset))),
            };
            table.push(tag);
            if let Some(operand) = operand {
                table.extend_from_slice(&operand.to_be_bytes());
            }
        }
        Ok(())
    };
    let ([mut previous, _], mut next) = (entry.values(), 0);
    for frame in frames {
        if let Some(fields) = frame.unset_fields {
            table.push(EARLY_LARVAL);
            table.extend(((fields.len() / 2) as u16).to_be_bytes());
            table.extend(fields);
        }
        let ([locals, stack], delta) = (frame.state.values(), (frame.offset - next) as u16);
        let (shared, growth) = (locals.len().min(previous.len()), locals.len() as isize - previous.len() as isize);
        let kind = match (locals[..shared] == previous[..shared], growth, stack.len(), delta) {
            (true, 0, 0, 0..64) => SAME + delta as u8,
            (true, 0, 1, 0..64) => ONE_STACK_ITEM + delta as u8,
            (true, 0, 1, _) => ONE_STACK_ITEM_EXTENDED,
            (true, -3..=3, 0, _) => SAME_EXTENDED.wrapping_add_signed(growth as i8),
            _ => FULL,
        };
        table.push(kind);
        if kind >= ONE_STACK_ITEM_EXTENDED {
            table.extend_from_slice(&delta.to_be_bytes());
        }
        for types in [&locals[if kind == FULL { 0 } else { shared }..], &stack] {
            if kind == FULL {
                table.extend_from_slice(&(types.len() as u16).to_be_bytes());
            }
            write_types(&mut table, types)?;
        }
        (previous, next) = (locals, frame.offset + 1);
    }
    Ok(table)
}
