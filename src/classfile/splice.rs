//! Rewrites a class so that chosen methods have hooks.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::code::NewAttribute;
use super::new_constants::NewConstants;
use super::patching::Patcher;
use super::{ClassFile, ClassFileError, Patch, Refusal};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Spliced {
    pub bytes: Vec<u8>,
    /// The hooks that were not added, by their sites.
    pub refused: Vec<(i64, Refusal)>,
}

/// Bytes that take the place of a part of the class file.
pub(super) struct Edit {
    pub span: Range<usize>,
    pub bytes: Vec<u8>,
}

/// Adds hooks that call `hook_class`, an internal name. A hook that is refused leaves the others in place.
pub fn splice(class: &[u8], hook_class: &str, patches: &[Patch]) -> Result<Spliced, ClassFileError> {
    let layers: BTreeSet<_> = patches.iter().flat_map(|patch| &patch.hooks).map(|hook| hook.place.layer()).collect();
    if layers.len() < 2 {
        return splice_once(class, hook_class, patches);
    }
    layers.into_iter().try_fold(Spliced { bytes: class.to_vec(), refused: Vec::new() }, |inner, layer| {
        let hooks = |patch: &Patch| patch.hooks.iter().filter(|hook| hook.place.layer() == layer).cloned().collect();
        let patches = patches.iter().map(|patch| Patch { hooks: hooks(patch), ..patch.clone() });
        let outer = splice_once(&inner.bytes, hook_class, &Vec::from_iter(patches.filter(|it| !it.hooks.is_empty())))?;
        Ok(Spliced { bytes: outer.bytes, refused: [inner.refused, outer.refused].concat() })
    })
}

fn splice_once(class: &[u8], hook_class: &str, patches: &[Patch]) -> Result<Spliced, ClassFileError> {
    let file = ClassFile::parse(class)?;
    let mut unclaimed: HashMap<_, _> =
        file.methods.iter().map(|method| ((method.name.into(), method.descriptor.into()), Some(method))).collect();
    let (mut patcher, mut edits) = (Patcher::new(&file, hook_class), Vec::new());
    for Patch { name, descriptor, hooks } in patches {
        let key = (cesu8::to_java_cesu8(name), cesu8::to_java_cesu8(descriptor));
        let method = unclaimed.get_mut(&key).ok_or(Refusal::NoSuchMethod);
        let method = method.and_then(|method| method.take().ok_or(Refusal::Duplicate));
        let (method, attribute) = match method.and_then(|it| Ok((it, it.attribute(b"Code").ok_or(Refusal::NoCode)?))) {
            Ok(found) => found,
            Err(refusal) => {
                patcher.refuse(hooks, refusal);
                continue;
            }
        };
        let (body, mut bytes) = (patcher.patch(method, attribute.body, hooks)?, Vec::new());
        match (NewAttribute { name_index: attribute.name_index, body: body.into() }).write(&mut bytes) {
            Ok(()) => edits.push(Edit { span: attribute.span.clone(), bytes }),
            Err(refusal) => patcher.refuse(hooks, refusal),
        }
    }
    edits.extend(patcher.bootstraps.as_ref().and_then(|bootstraps| bootstraps.edit()));
    Ok(Spliced { bytes: apply(class, &file, &patcher.constants.new, edits), refused: patcher.refused })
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
