//! Rewrites a class so that chosen methods start with a prologue.

use std::collections::HashMap;
use std::ops::Range;

use super::class::Method;
use super::code::{Code, NewAttribute};
use super::error::PatchError;
use super::new_constants::NewConstants;
use super::prologue::Prologue;
use super::{ClassFile, ClassFileError, Refusal};

const FIRST_VERSION_WITH_FRAMES: u16 = 50;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Patch {
    pub name: String,
    pub descriptor: String,
    /// What the prologue passes to the hook, to say which method was entered.
    pub site: i64,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Spliced {
    pub bytes: Vec<u8>,
    /// The patches that were not applied, by their index, in order.
    pub refused: Vec<(usize, Refusal)>,
}

/// Bytes that take the place of a part of the class file.
pub(super) struct Edit {
    pub span: Range<usize>,
    pub bytes: Vec<u8>,
}

/// Gives each named method a prologue that calls `hook_class`, an internal name. A refusal affects only its method.
pub fn splice(class: &[u8], hook_class: &str, patches: &[Patch]) -> Result<Spliced, ClassFileError> {
    let file = ClassFile::parse(class)?;
    let mut unclaimed: HashMap<_, _> =
        file.methods.iter().map(|method| ((method.name.into(), method.descriptor.into()), Some(method))).collect();
    let mut constants = NewConstants::after(file.pool_count);
    let mut edits = Vec::new();
    let mut refused = Vec::new();

    for (index, patch) in patches.iter().enumerate() {
        let key = (cesu8::to_java_cesu8(&patch.name), cesu8::to_java_cesu8(&patch.descriptor));
        let outcome = match unclaimed.get_mut(&key).map(Option::take) {
            None => Err(Refusal::NoSuchMethod.into()),
            Some(None) => Err(Refusal::Duplicate.into()),
            Some(Some(method)) => constants.transaction(|constants| edit(&file, method, patch, hook_class, constants)),
        };
        match outcome {
            Ok(edit) => edits.push(edit),
            Err(PatchError::Refused(refusal)) => refused.push((index, refusal)),
            Err(PatchError::Damaged(error)) => return Err(error),
        }
    }

    Ok(Spliced { bytes: apply(class, &file, &constants, edits), refused })
}

fn edit(
    file: &ClassFile,
    method: &Method,
    patch: &Patch,
    hook_class: &str,
    constants: &mut NewConstants,
) -> Result<Edit, PatchError> {
    if patch.name == "<init>" {
        return Err(Refusal::Constructor.into());
    }
    let attribute = method.attribute(b"Code").ok_or(Refusal::NoCode)?;
    let code = Code::parse(attribute.body, &file.pool)?;
    // Another tool has saved the patched class, and is now putting it back.
    if Prologue::site_of(code.bytecode, hook_class, &file.pool) == Some(patch.site) {
        return Ok(Edit { span: attribute.span.end..attribute.span.end, bytes: Vec::new() });
    }
    let descriptor = patch.descriptor.parse().map_err(ClassFileError::Descriptor)?;
    let prologue = Prologue::new(hook_class, patch.site, method.is_static, &descriptor, constants)?;
    let body = code.behind(&prologue, file.major_version >= FIRST_VERSION_WITH_FRAMES, constants)?;

    let mut bytes = Vec::new();
    NewAttribute { name_index: attribute.name_index, body: body.into() }.write(&mut bytes)?;
    Ok(Edit { span: attribute.span.clone(), bytes })
}

/// Appends the constants and makes the edits, which must not overlap.
pub(super) fn apply(original: &[u8], file: &ClassFile, constants: &NewConstants, mut edits: Vec<Edit>) -> Vec<u8> {
    let Range { start, end } = file.pool_span;
    edits.push(Edit { span: start..start + size_of::<u16>(), bytes: constants.count().to_be_bytes().into() });
    edits.push(Edit { span: end..end, bytes: constants.bytes().into() });
    edits.sort_unstable_by_key(|edit| edit.span.start);
    let mut output = Vec::with_capacity(original.len() + edits.iter().map(|edit| edit.bytes.len()).sum::<usize>());
    let mut copied = 0;
    for Edit { span, bytes } in edits {
        output.extend(&original[copied..span.start]);
        output.extend(bytes);
        copied = span.end;
    }
    output.extend(&original[copied..]);
    output
}
