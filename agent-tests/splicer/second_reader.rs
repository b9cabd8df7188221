//! Reads a class with noak before and after patching, to check what the verifier ignores: lines, variables, and that
//! every instruction is still there.

use earlyret::classfile::bytecode::{has_handlers, instructions};
use earlyret::classfile::{ClassFile, Hook, Patch, Place};
use noak::reader::attributes::{Code, RawInstruction};
use noak::reader::cpool::{self, Utf8};
use noak::reader::{AttributeContent, Class};

struct Method<'a> {
    name: String,
    descriptor: String,
    code: Code<'a>,
    bytecode: &'a [u8],
}

/// Every method with code, except constructors, initialisers and `Object.finalize`, where a prologue crashes the JVM.
pub fn eligible_methods(class: &[u8]) -> Vec<Patch> {
    let class = Class::new(class).unwrap();
    let is_object = class.super_class().is_none();
    let is_excluded = |name: &str| name.starts_with('<') || (is_object && name == "finalize");
    let eligible = methods(&class).into_iter().filter(|method| !is_excluded(&method.name));
    eligible
        .zip(0..)
        .map(|(Method { name, descriptor, .. }, site)| Patch {
            name,
            descriptor,
            hooks: vec![Hook { place: Place::Entry, site, assigns: false }],
        })
        .collect()
}

pub fn compare(original: &[u8], patched: &[u8], patches: &[Patch]) {
    let (old_class, new_class) = (Class::new(original).unwrap(), Class::new(patched).unwrap());
    let (old_file, new_file) = (ClassFile::parse(original).unwrap(), ClassFile::parse(patched).unwrap());
    let class_name = old_class.pool().retrieve(old_class.this_class()).unwrap().name.display().to_string();
    let (old_methods, new_methods) = (methods(&old_class), methods(&new_class));
    assert_eq!(new_class.buffer_size(), patched.len(), "{class_name}");
    assert_eq!(old_methods.len(), new_methods.len(), "{class_name}");

    for (old, new) in old_methods.iter().zip(&new_methods) {
        let Method { name, descriptor, .. } = old;
        let place = format!("{class_name}.{name}{descriptor}");
        let patch = patches.iter().find(|patch| patch.name == *name && patch.descriptor == *descriptor);
        let prologue = new.bytecode.strip_suffix(old.bytecode).expect(&place);
        let site = (!prologue.is_empty()).then(|| site(&new_class, new));
        assert_eq!(site, patch.map(|patch| patch.hooks[0].site), "{place}");

        let shift = prologue.len() as u32;
        assert_eq!(handlers(new, 0), handlers(old, shift), "{place}");
        assert_eq!(debug_offsets(&new_class, new, 0), debug_offsets(&old_class, old, shift), "{place}");
        assert_eq!(new_file.parameter_names(name, descriptor), old_file.parameter_names(name, descriptor), "{place}");

        let boundaries = new.code.raw_instructions().map(|instruction| instruction.unwrap().0.as_u32() as usize);
        assert!(instructions(new.bytecode).map(|instruction| instruction.offset).eq(boundaries), "{place}");
        assert!(has_handlers(old.bytecode) || handlers(old, 0).is_empty(), "{place}");
    }
}

fn methods<'a>(class: &Class<'a>) -> Vec<Method<'a>> {
    let text = |index: cpool::Index<Utf8<'a>>| class.pool().get(index).unwrap().content.display().to_string();
    let with_code = class.methods().into_iter().map(Result::unwrap).filter_map(|method| {
        let attribute = method.attributes().into_iter().map(Result::unwrap).find(|it| text(it.name()) == "Code")?;
        let (length, rest) = attribute.content()[4..].split_first_chunk().unwrap();
        Some(Method {
            name: text(method.name()),
            descriptor: text(method.descriptor()),
            code: attribute.read_content(class.pool()).unwrap().try_into().unwrap(),
            bytecode: &rest[..u32::from_be_bytes(*length) as usize],
        })
    });
    with_code.collect()
}

/// The first constant that the method loads.
fn site<'a>(class: &Class<'a>, method: &Method<'a>) -> i64 {
    let mut instructions = method.code.raw_instructions().map(|instruction| instruction.unwrap().1);
    let first = instructions.find(|instruction| !matches!(instruction, RawInstruction::Nop));
    let Some(RawInstruction::LdC2W { index }) = first else { panic!("{} starts with {first:?}", method.name) };
    let cpool::Item::Long(site) = class.pool().get(index).unwrap() else { panic!("{} has no site", method.name) };
    site.value
}

fn handlers(method: &Method, shift: u32) -> Vec<[u32; 3]> {
    let rows = method.code.exception_handlers();
    rows.map(|row| [row.start(), row.end(), row.handler()].map(|offset| offset.as_u32() + shift)).collect()
}

/// Every offset in the tables of lines and variables, as it should be behind a prologue of `shift` bytes.
fn debug_offsets<'a>(class: &Class<'a>, method: &Method<'a>, shift: u32) -> Vec<u32> {
    let mut offsets = Vec::new();
    for attribute in method.code.attributes().into_iter().map(Result::unwrap) {
        // noak 0.7 fails on these tables: it takes a line's start for four bytes.
        if class.pool().get(attribute.name()).unwrap().content == "LineNumberTable" {
            let rows = attribute.content()[2..].chunks(4);
            offsets.extend(rows.map(|row| u32::from(u16::from_be_bytes([row[0], row[1]]))));
            continue;
        }
        let ranges = match attribute.read_content(class.pool()).unwrap() {
            AttributeContent::LocalVariableTable(table) => {
                table.locals().into_iter().map(|local| local.unwrap().range()).collect()
            }
            AttributeContent::LocalVariableTypeTable(table) => {
                table.locals().into_iter().map(|local| local.unwrap().range()).collect()
            }
            _ => Vec::new(),
        };
        offsets.extend(ranges.into_iter().flat_map(|range| [range.start.as_u32(), range.end.as_u32()]));
    }
    offsets.into_iter().map(|offset| if offset == 0 { 0 } else { offset + shift }).collect()
}
