//! Everything that names a code offset moves with the code, and nothing else changes.

use super::builder::*;
use super::{HOOK, patch, splice_run};
use crate::classfile::bytecode::instructions;
use crate::classfile::{ClassFile, ClassFileError, Handler, splice};

/// The length of the prologue of `static void run()`.
pub const SHIFT: u16 = 24;

fn relocated(name: &str, body: &[u8]) -> Result<Vec<u8>, ClassFileError> {
    let spliced = splice_run(&ClassBuilder::with_code_attribute(name, body).build())?;
    assert_eq!(spliced.refused, []);
    Ok(code_attribute(&spliced.bytes, name).unwrap().to_vec())
}

/// Checks the frames that follow the prologue's own, which takes four bytes.
fn assert_frames_become(original: &[Vec<u8>], expected: &[Vec<u8>]) {
    let frames = relocated("StackMapTable", &table(original)).unwrap();
    assert_eq!(frames[..2], words(&[original.len() as u16 + 1]));
    assert_eq!(frames[6..], expected.concat());
}

/// One frame of each kind, with `Uninitialized` wherever a type fits.
pub fn frames(shift: u16) -> Vec<Vec<u8>> {
    let uninitialized = |offset: u16| [vec![8], words(&[offset + shift])].concat();
    let object = [7, 0, 8];
    vec![
        vec![0],
        vec![63],
        [&[64], &uninitialized(0)[..]].concat(),
        vec![127, 6],
        [&[247, 0, 8], &uninitialized(1)[..]].concat(),
        vec![248, 0, 8],
        vec![251, 0, 8],
        [&[252, 0, 8], &uninitialized(2)[..]].concat(),
        [&[254, 0, 8], &object[..], &[4], &uninitialized(3)].concat(),
        [vec![255, 0, 8], table(&[uninitialized(4), vec![0]]), table(&[object.into(), uninitialized(250)])].concat(),
    ]
}

pub fn larval_frames(shift: u16) -> Vec<Vec<u8>> {
    let larval = |frame: Vec<u8>| [vec![246], table(&[words(&[0x0808]), words(&[0xf6f6])]), frame].concat();
    frames(shift).into_iter().map(larval).chain([vec![246, 0, 0, 5]]).collect()
}

/// One annotation for each shape of target, each with a path and every shape of value.
pub fn type_annotations(shift: u16) -> Vec<u8> {
    let pair = |value: &[u8]| [&[0, 1], value].concat();
    let nested = [vec![b'@', 0, 1], table(&[pair(b"s\0\x01")])].concat();
    let array = [vec![b'['], table(&[nested, b"[\0\0".into(), b"c\0\x01".into()])].concat();
    let path_type_and_values = [vec![1, 3, 0, 0, 1], table(&[pair(b"I\0\x01"), pair(&array), pair(b"e\0\x01\0\x01")])];
    let targets = [
        [vec![0x40], table(&[words(&[0, 10 + shift, 0]), words(&[4 + shift, 6, 1])])].concat(),
        [vec![0x41], table(&[words(&[5 + shift, 2, 3])])].concat(),
        vec![0x42, 0, 1],
        [vec![0x43], words(&[shift])].concat(),
        [vec![0x46], words(&[9 + shift])].concat(),
        [vec![0x47], words(&[12 + shift]), vec![1]].concat(),
        [vec![0x4b], words(&[15 + shift]), vec![0]].concat(),
        vec![0x10, 0xff, 0xff],
        vec![0x13],
        vec![0x16, 2],
    ];
    table(&targets.map(|target| [target, path_type_and_values.concat()].concat()))
}

pub fn variables(shift: u16) -> Vec<u8> {
    table(&[words(&[0, 100 + shift, 1, 1, 0]), words(&[3 + shift, 97, 1, 1, 1])])
}

pub fn lines(shift: u16) -> Vec<u8> {
    table(&[words(&[0, 40]), words(&[1 + shift, 41]), words(&[99 + shift, 45])])
}

#[test]
fn frames_keep_their_deltas_and_uninitialized_entries_move() {
    assert_frames_become(&frames(0), &frames(SHIFT));
}

#[test]
fn an_early_larval_frame_and_the_frame_inside_are_one_entry() {
    assert_frames_become(&larval_frames(0), &larval_frames(SHIFT));
}

#[test]
fn damaged_frames_are_errors() {
    for (frame, error) in [
        (vec![246, 0, 0, 246, 0, 0, 0], ClassFileError::NestedLarvalFrame),
        (vec![246, 0, 0], ClassFileError::Truncated),
        (vec![128], ClassFileError::UnknownFrame(128)),
        (vec![245], ClassFileError::UnknownFrame(245)),
        (vec![64, 9], ClassFileError::UnknownVerificationType(9)),
        (vec![64, 8, 0xff, 0xff], ClassFileError::OffsetOutsideCode(0xffff)),
        (vec![0, 0], ClassFileError::TrailingBytes),
    ] {
        assert_eq!(relocated("StackMapTable", &table(&[frame])), Err(error));
    }
}

#[test]
fn a_missing_stack_map_is_added_from_version_50() {
    let mut builder = ClassBuilder::new();
    builder.static_method("run", "()V", &idle(1));

    builder.major_version = 49;
    let old = splice_run(&builder.build()).unwrap().bytes;
    assert_eq!(bytecode_of(&old, "run").len(), usize::from(SHIFT) + 1);
    assert_eq!(code_attribute(&old, "StackMapTable"), None);

    builder.major_version = 50;
    let new = splice_run(&builder.build()).unwrap().bytes;
    let &[0, 1, kind, 7, high, low] = code_attribute(&new, "StackMapTable").unwrap() else {
        panic!("expected one frame with an object on the stack");
    };
    assert_eq!(u16::from(kind), 64 + SHIFT - 1);
    let pool = ClassFile::parse(&new).unwrap().pool;
    assert_eq!(pool.class_name(u16::from_be_bytes([high, low])).unwrap(), b"java/lang/Object");
}

#[test]
fn lines_and_variables_move_unless_they_start_at_entry() {
    assert_eq!(relocated("LineNumberTable", &lines(0)), Ok(lines(SHIFT)));
    for name in ["LocalVariableTable", "LocalVariableTypeTable"] {
        assert_eq!(relocated(name, &variables(0)), Ok(variables(SHIFT)));
    }
}

#[test]
fn type_annotations_move() {
    for name in ["RuntimeVisibleTypeAnnotations", "RuntimeInvisibleTypeAnnotations"] {
        assert_eq!(relocated(name, &type_annotations(0)), Ok(type_annotations(SHIFT)));
    }
}

#[test]
fn deeply_nested_annotation_values_do_not_overflow_the_stack() {
    let annotation = [vec![0x13, 0, 0, 1, 0, 1, 0, 1], b"[\0\x01".repeat(1_000_000), b"Z\0\x01".into()];
    let annotations = table(&[annotation.concat()]);
    assert!(relocated("RuntimeVisibleTypeAnnotations", &annotations).unwrap() == annotations);
}

#[test]
fn handlers_move_and_never_cover_the_prologue() {
    let mut builder = ClassBuilder::new();
    let error = builder.class("java/lang/Error");
    let code = builder.code(&idle(10), &[[0, 4, 5, error], [2, 10, 9, 0]], &[]);
    builder.method(STATIC, "run", "()V", &[code]);
    let expected = |shift| {
        [
            Handler { start: shift, end: 4 + shift, handler: 5 + shift, catch_type: Some("java/lang/Error".into()) },
            Handler { start: 2 + shift, end: 10 + shift, handler: 9 + shift, catch_type: None },
        ]
    };
    let handlers = |class: &[u8]| ClassFile::parse(class).unwrap().handlers("run", "()V");
    assert_eq!(handlers(&builder.build()), expected(0));
    assert_eq!(handlers(&splice_run(&builder.build()).unwrap().bytes), expected(SHIFT));
}

#[test]
fn switches_stay_aligned_behind_prologues_of_every_length() {
    let original = super::instructions::switches();
    for parameters in 0..12 {
        let descriptor = format!("({})V", "I".repeat(parameters));
        let mut builder = ClassBuilder::new();
        builder.static_method("run", &descriptor, &original);
        let spliced = splice(&builder.build(), HOOK, &[patch("run", &descriptor)]).unwrap();
        let code = bytecode_of(&spliced.bytes, "run");
        let shift = code.len() - original.len();

        let moved = instructions(code).filter(|step| step.offset >= shift).flat_map(|step| step.jump_targets());
        let expected = instructions(&original).flat_map(|step| step.jump_targets()).map(|target| target + shift);
        assert!(shift > 0);
        assert_eq!(Vec::from_iter(moved), Vec::from_iter(expected), "{descriptor}");
    }
}

#[test]
fn a_future_version_and_unknown_attributes_pass_through() {
    let mut builder = ClassBuilder::with_code_attribute("FutureInCode", b"\0\x01\0\x05");
    builder.major_version = 999;
    let on_class = builder.attribute("FutureOnClass", b"class");
    builder.attributes.push(on_class.clone());
    let on_method = builder.attribute("FutureOnMethod", b"method");
    builder.method(NATIVE, "other", "()V", std::slice::from_ref(&on_method));
    let original = builder.build();

    let spliced = splice_run(&original).unwrap().bytes;
    assert_eq!(bytecode_of(&spliced, "run").len(), 100 + usize::from(SHIFT));
    assert_eq!(spliced[..8], original[..8]);
    assert_eq!(code_attribute(&spliced, "FutureInCode").unwrap(), b"\0\x01\0\x05");
    assert!(spliced.ends_with(&[on_method, table(&[on_class])].concat()));
}
