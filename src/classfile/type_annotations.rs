//! Moves the code offsets in type annotations (JVMS 4.7.20).

use super::ClassFileError;
use super::relocator::Relocator;

pub(super) fn relocate(table: &mut Relocator) -> Result<(), ClassFileError> {
    table.each(|annotation| {
        target(annotation)?;
        let path_length = annotation.copy_u8()?;
        annotation.copy(2 * usize::from(path_length))?;
        copy_annotation(annotation)
    })
}

/// Targets below 0x40 do not belong in `Code`, but some versions of javac put them there.
fn target(table: &mut Relocator) -> Result<(), ClassFileError> {
    match table.copy_u8()? {
        // A field, a return type or a receiver.
        0x13..=0x15 => Ok(()),
        // A type parameter or a formal parameter.
        0x00 | 0x01 | 0x16 => table.copy(1),
        // A supertype, a bound or a thrown type.
        0x10..=0x12 | 0x17 => table.copy(2),
        // A caught type.
        0x42 => table.row(),
        // A local variable or a resource.
        0x40 | 0x41 => table.each(|variable| {
            variable.range()?;
            variable.copy(2)
        }),
        // `instanceof`, `new` or a method reference.
        0x43..=0x46 => table.offset(),
        // A cast or a type argument.
        0x47..=0x4b => {
            table.offset()?;
            table.copy(1)
        }
        unknown => Err(ClassFileError::UnknownAnnotationTarget(unknown)),
    }
}

/// An annotation or an array whose values are still being copied.
struct Open {
    values_left: u16,
    values_are_named: bool,
}

impl Open {
    fn annotation(table: &mut Relocator) -> Result<Self, ClassFileError> {
        let _type = table.copy_u16()?;
        Ok(Self { values_left: table.copy_u16()?, values_are_named: true })
    }
}

/// Values nest as deep as the file likes, so this keeps its own stack.
fn copy_annotation(table: &mut Relocator) -> Result<(), ClassFileError> {
    let mut open = vec![Open::annotation(table)?];
    while let Some(innermost) = open.last_mut() {
        if innermost.values_left == 0 {
            open.pop();
            continue;
        }
        innermost.values_left -= 1;
        if innermost.values_are_named {
            table.copy(2)?;
        }
        match table.copy_u8()? {
            b'B' | b'C' | b'D' | b'F' | b'I' | b'J' | b'S' | b'Z' | b's' | b'c' => table.copy(2)?,
            b'e' => table.copy(4)?,
            b'@' => open.push(Open::annotation(table)?),
            b'[' => open.push(Open { values_left: table.copy_u16()?, values_are_named: false }),
            unknown => return Err(ClassFileError::UnknownAnnotationValue(unknown)),
        }
    }
    Ok(())
}
