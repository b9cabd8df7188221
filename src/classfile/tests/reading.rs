//! Names from the constant pool, and the names of parameters.

use super::builder::*;
use super::{HOOK, patch};
use crate::classfile::{ClassFile, ClassFileError, ConstantPool, Member, splice};

const DESCRIPTOR: &str = "(JLjava/lang/String;I)V";

/// An instance method with these names in `MethodParameters`, and with a table of locals that lacks the last one.
fn class_with_names(method: &str, declared: &[Option<&str>]) -> Vec<u8> {
    let mut builder = ClassBuilder::new();
    let locals = [(0, "text", 3), (0, "this", 0), (0, "id", 1), (2, "later", 4)]
        .map(|(start, name, slot)| words(&[start, 1, builder.utf8(name), 1, slot]));
    let locals = builder.attribute("LocalVariableTable", &table(&locals));
    let code = builder.code(&idle(4), &[], &[locals]);
    let mut parameters = vec![declared.len() as u8];
    for name in declared {
        parameters.extend(words(&[name.map_or(0, |name| builder.utf8(name)), 0]));
    }
    let parameters = builder.attribute("MethodParameters", &parameters);
    builder.method(0, method, DESCRIPTOR, &[code, parameters]);
    builder.build()
}

fn assert_names(class: &[u8], method: &str, expected: &[Option<&str>]) {
    let names = ClassFile::parse(class).unwrap().parameter_names(method, DESCRIPTOR);
    assert_eq!(Vec::from_iter(names.iter().map(Option::as_deref)), expected);
}

#[test]
fn declared_names_come_first_and_locals_fill_the_gaps() {
    let class = class_with_names("run", &[Some("key"), None, Some("count")]);
    assert_names(&class, "run", &[Some("key"), Some("text"), Some("count")]);
    assert_names(&class, "absent", &[]);
}

#[test]
fn declared_names_are_ignored_when_some_are_left_out() {
    assert_names(&class_with_names("run", &[Some("count")]), "run", &[Some("id"), Some("text"), None]);
}

#[test]
fn names_are_modified_utf8_and_survive_a_patch() {
    let class = class_with_names("𝒻\0", &[None, None, Some("𝓃")]);
    let spliced = splice(&class, HOOK, &[patch("𝒻\0", DESCRIPTOR)]).unwrap();
    assert_eq!(spliced.refused, []);
    assert_names(&spliced.bytes, "𝒻\0", &[Some("id"), Some("text"), Some("𝓃")]);
}

#[test]
fn members_resolve_past_every_other_kind_of_constant() {
    let mut builder = ClassBuilder::new();
    for (tag, length) in [(3, 4), (4, 4), (5, 8), (6, 8), (8, 2), (15, 3), (16, 2), (17, 4), (18, 4), (19, 2), (20, 2)]
    {
        builder.constant(tag, &vec![0xff; length]);
    }
    let (class, name, descriptor) = (builder.class("a/B"), builder.utf8("size"), builder.utf8("()I"));
    let name_and_type = builder.constant(12, &words(&[name, descriptor]));
    let members = [9, 10, 11].map(|tag| builder.constant(tag, &words(&[class, name_and_type])));

    let pool = ConstantPool::parse(builder.pool_count, &builder.pool).unwrap();
    for index in members {
        assert_eq!(pool.member(index), Some(Member { class: b"a/B", name: b"size", descriptor: b"()I" }));
    }
    assert_eq!(pool.member(class), None);
    assert_eq!(pool.class_name(name), None);
    assert_eq!(pool.utf8(0), None);
    assert_eq!(pool.utf8(builder.pool_count), None);
}

#[test]
fn a_constant_of_unknown_length_is_an_error() {
    assert_eq!(ConstantPool::parse(2, &[21, 0, 0]).unwrap_err(), ClassFileError::UnknownConstant(21));
}
