//! Reads a class with noak before and after patching, to check what the verifier ignores: lines, variables, and that
//! every instruction is still there.

use earlyret::classfile::bytecode::{GETSTATIC, INVOKEINTERFACE, has_handlers, instructions};
use earlyret::classfile::{ClassFile, Hook, Patch, Place};
use noak::reader::Class;
use noak::reader::attributes::{Code, RawInstruction};
use noak::reader::cpool::{self, Utf8};

pub struct Method<'a> {
    pub name: String,
    pub descriptor: String,
    code: Code<'a>,
    pub bytecode: &'a [u8],
}

/// Not constructors, initialisers and `Object.finalize`, where a prologue crashes the JVM.
pub fn is_eligible(class: &Class, method: &Method) -> bool {
    !(method.name.starts_with('<') || (class.super_class().is_none() && method.name == "finalize"))
}

/// A prologue for each.
pub fn eligible_methods(class: &[u8]) -> Vec<Patch> {
    let class = Class::new(class).unwrap();
    let eligible = methods(&class).into_iter().filter(|method| is_eligible(&class, method));
    eligible
        .zip(0..)
        .map(|(Method { name, descriptor, .. }, site)| Patch {
            name,
            descriptor,
            hooks: vec![Hook { place: Place::Entry, site, assigns: false }],
        })
        .collect()
}

/// Checks that each call and each use of a field still has its line, its variables and its handlers.
pub fn compare_surroundings(original: &[u8], patched: &[u8]) {
    let (old_class, new_class) = (Class::new(original).unwrap(), Class::new(patched).unwrap());
    let own_constants = u16::from_be_bytes([original[8], original[9]]);
    for (old, new) in methods(&old_class).iter().zip(&methods(&new_class)) {
        let place = || format!("{:?}.{}", old_class.pool().retrieve(old_class.this_class()).unwrap().name, old.name);
        let expected = surroundings(&old_class, old, own_constants);
        assert_eq!(surroundings(&new_class, new, own_constants), expected, "{}", place());
    }
}

#[derive(Debug, PartialEq)]
struct Surroundings {
    member: u16,
    line: Option<u16>,
    /// By their rows in the table.
    variables: Vec<usize>,
    caught: Vec<u16>,
}

fn surroundings<'a>(class: &Class<'a>, method: &Method<'a>, own_constants: u16) -> Vec<Surroundings> {
    let mut lines = lines(class, method);
    lines.sort_by_key(|&(start, _)| start);
    let variables = rows::<5>(class, method, "LocalVariableTable");
    let typed = method
        .code
        .exception_handlers()
        .filter_map(|row| Some((row.start().as_u32() as u16..row.end().as_u32() as u16, row.catch_type()?.as_u16())));
    let handlers = Vec::from_iter(typed);
    let uses = instructions(method.bytecode).filter(|it| (GETSTATIC..=INVOKEINTERFACE).contains(&it.opcode));
    let describe = |offset: usize| {
        let (member, at) =
            (u16::from_be_bytes([method.bytecode[offset + 1], method.bytecode[offset + 2]]), offset as u16);
        (member < own_constants).then(|| Surroundings {
            member,
            line: lines[..lines.partition_point(|&(start, _)| start <= at)].last().map(|&(_, line)| line),
            variables: (0..variables.len())
                .filter(|&row| at.wrapping_sub(variables[row][0]) < variables[row][1])
                .collect(),
            caught: handlers.iter().filter(|(range, _)| range.contains(&at)).map(|&(_, class)| class).collect(),
        })
    };
    uses.map(|instruction| instruction.offset).filter_map(describe).collect()
}

/// Each start, with its line.
pub fn lines<'a>(class: &Class<'a>, method: &Method<'a>) -> Vec<(u16, u16)> {
    rows(class, method, "LineNumberTable").into_iter().map(|[start, line]| (start, line)).collect()
}

/// noak 0.7 fails on a table of lines: it takes a line's start for four bytes.
fn rows<'a, const WORDS: usize>(class: &Class<'a>, method: &Method<'a>, table: &str) -> Vec<[u16; WORDS]> {
    let attributes = method.code.attributes().into_iter().map(Result::unwrap);
    let tables = attributes.filter(|attribute| class.pool().get(attribute.name()).unwrap().content == table);
    let row = |row: &[u8]| std::array::from_fn(|word| u16::from_be_bytes([row[2 * word], row[2 * word + 1]]));
    tables.flat_map(|table| table.content()[2..].chunks(2 * WORDS).map(row)).collect()
}

/// Checks a class that has got prologues and nothing else.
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

pub fn methods<'a>(class: &Class<'a>) -> Vec<Method<'a>> {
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
    let mut offsets = Vec::from_iter(lines(class, method).into_iter().map(|(start, _)| u32::from(start)));
    for table in ["LocalVariableTable", "LocalVariableTypeTable"] {
        let ranges = rows::<5>(class, method, table).into_iter();
        offsets.extend(ranges.flat_map(|[start, length, ..]| [start, start + length].map(u32::from)));
    }
    offsets.into_iter().map(|offset| if offset == 0 { 0 } else { offset + shift }).collect()
}
