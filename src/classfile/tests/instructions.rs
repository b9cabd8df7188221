//! The walk over bytecode.

use crate::classfile::bytecode::*;

fn ints(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_be_bytes()).collect()
}

/// A `tableswitch` at 1, a `lookupswitch` at 24 and returns at 44 and 45.
pub fn switches() -> Vec<u8> {
    let table = [vec![ILOAD_0, 0xaa, 0, 0], ints(&[23, -1, 0, -1, 43])];
    let lookup = [vec![0xab, 0, 0, 0], ints(&[20, 1, 1000, 21])];
    [table.concat(), lookup.concat(), vec![RETURN, RETURN]].concat()
}

fn offsets(code: &[u8]) -> Vec<usize> {
    instructions(code).map(|instruction| instruction.offset).collect()
}

fn targets(code: &[u8]) -> Vec<Vec<usize>> {
    instructions(code).map(|instruction| instruction.jump_targets()).collect()
}

#[test]
fn switches_give_every_target() {
    assert_eq!(offsets(&switches()), [0, 1, 24, 44, 45]);
    assert_eq!(targets(&switches())[1..3], [vec![24, 0, 44], vec![44, 45]]);
}

#[test]
fn branches_are_signed_and_may_be_wide() {
    let code = [vec![NOP, IFNULL, 0xff, 0xff, 0xc8], ints(&[70_000]), vec![0xa7, 0xff, 0]].concat();
    assert_eq!(targets(&code), [vec![], vec![0], vec![70_004], vec![]]);
}

#[test]
fn wide_lengthens_what_follows() {
    assert_eq!(offsets(&[0xc4, ILOAD, 1, 0, 0xc4, 0x84, 1, 0, 0, 1, RETURN]), [0, 4, 10]);
}

#[test]
fn only_invokes_give_a_pool_index() {
    let code = [INVOKESTATIC, 1, 2, INVOKEINTERFACE, 0, 9, 1, 0, SIPUSH, 0, 3];
    let indexes = Vec::from_iter(instructions(&code).map(|instruction| instruction.pool_index()));
    assert_eq!(indexes, [Some(258), Some(9), None]);
}

#[test]
fn the_walk_ends_at_damage() {
    assert_eq!(offsets(&[NOP, 0xfe, NOP]), [0]);
    assert_eq!(offsets(&[NOP, SIPUSH, 0]), [0]);
    assert_eq!(offsets(&[vec![NOP, 0xaa, 0, 0], ints(&[0, i32::MIN, i32::MAX])].concat()), [0]);
    assert_eq!(offsets(&[vec![NOP, 0xab, 0, 0], ints(&[0, -1])].concat()), [0]);
}

#[test]
fn code_that_only_an_exception_reaches_is_a_handler() {
    assert!(has_handlers(&[RETURN, ATHROW]));
    assert!(has_handlers(&[ATHROW, RETURN]));
    assert!(has_handlers(&[0xa7, 0, 4, POP, RETURN]));
    assert!(!has_handlers(&[IFNULL, 0, 4, RETURN, ATHROW]));
    assert!(!has_handlers(&[0xa8, 0, 4, RETURN, 0xa9, 0]));
    assert!(!has_handlers(&[0xa7, 0, 0]));
    assert!(!has_handlers(&switches()));
    assert!(!has_handlers(&[]));
}
