//! A method that cannot take a prologue is refused, and costs the others nothing.

use super::builder::*;
use super::relocation::SHIFT;
use super::{HOOK, entry_patch, patch, splice_run};
use crate::classfile::{ClassFile, ClassFileError, Patch, Refusal, Spliced, splice};

fn pool_count(class: &[u8]) -> u16 {
    ClassFile::parse(class).unwrap().pool_count
}

#[test]
fn refusals_name_their_patch_and_change_nothing_else() {
    let mut builder = ClassBuilder::new();
    builder.static_method("huge", "(FD)J", &idle(65_530));
    builder.static_method("<init>", "()V", &idle(1));
    builder.static_method("run", "()V", &idle(1));
    builder.method(NATIVE, "foreign", "()V", &[]);
    let class = builder.build();
    let patches = [
        entry_patch("huge", "(FD)J", 0),
        entry_patch("run", "(I)V", 1),
        entry_patch("run", "()V", 7),
        entry_patch("foreign", "()V", 3),
        entry_patch("<init>", "()V", 4),
        entry_patch("run", "()V", 5),
    ];

    let spliced = splice(&class, HOOK, &patches).unwrap();
    use Refusal::*;
    assert_eq!(spliced.refused, [(0, TooLarge), (1, NoSuchMethod), (3, NoCode), (4, Constructor), (5, Duplicate)]);
    assert!(spliced.bytes == splice_run(&class).unwrap().bytes);
    assert!(code_body(&spliced.bytes, "huge") == code_body(&class, "huge"));
    assert_eq!(bytecode_of(&spliced.bytes, "run").len(), usize::from(SHIFT) + 1);
}

#[test]
fn code_may_grow_to_exactly_65535_bytes() {
    let class = |length| {
        let mut builder = ClassBuilder::new();
        builder.static_method("run", "()V", &idle(length));
        builder.build()
    };
    let room = usize::from(u16::MAX - SHIFT);
    assert_eq!(bytecode_of(&splice_run(&class(room)).unwrap().bytes, "run").len(), 65_535);
    let unchanged = Spliced { bytes: class(room + 1), refused: vec![(7, Refusal::TooLarge)] };
    assert!(splice_run(&class(room + 1)) == Ok(unchanged));
    assert!(Refusal::TooLarge.to_string().contains("65535"));
}

#[test]
fn the_pool_may_grow_to_exactly_65535() {
    let mut builder = ClassBuilder::new();
    builder.static_method("run", "()V", &idle(1));
    builder.static_method("hungry", "(FD)Ljava/lang/String;", &idle(1));
    let needed = pool_count(&splice_run(&builder.build()).unwrap().bytes) - builder.pool_count;
    while builder.pool_count < u16::MAX - needed {
        builder.utf8("");
    }

    let patches = [patch("hungry", "(FD)Ljava/lang/String;"), patch("run", "()V")];
    let spliced = splice(&builder.build(), HOOK, &patches).unwrap();
    assert_eq!(spliced.refused, [(7, Refusal::PoolFull)]);
    assert_eq!(pool_count(&spliced.bytes), u16::MAX);

    builder.utf8("");
    let unchanged = Spliced { bytes: builder.build(), refused: vec![(7, Refusal::PoolFull)] };
    assert!(splice_run(&builder.build()) == Ok(unchanged));
}

#[test]
fn ten_thousand_prologues_share_all_but_their_sites() {
    let mut builder = ClassBuilder::new();
    let patches = Vec::from_iter((0..10_000).map(|site| entry_patch(&format!("m{site}"), "(F)[I", site)));
    for Patch { name, descriptor, .. } in &patches {
        builder.static_method(name, descriptor, &idle(1));
    }
    let class = builder.build();

    let (one, all) = (splice(&class, HOOK, &patches[..1]).unwrap(), splice(&class, HOOK, &patches).unwrap());
    assert_eq!(all.refused, []);
    assert_eq!(pool_count(&all.bytes) - pool_count(&one.bytes), 2 * 9_999);
}

#[test]
fn parameters_may_take_255_slots() {
    let refusals = |descriptor: &str| {
        let mut builder = ClassBuilder::new();
        builder.static_method("run", descriptor, &idle(1));
        splice(&builder.build(), HOOK, &[patch("run", descriptor)]).map(|spliced| spliced.refused)
    };
    let longs = "J".repeat(127);
    assert_eq!(refusals(&format!("({longs}I)V")), Ok(Vec::new()));
    assert_eq!(refusals(&format!("({longs}J)V")), Err(ClassFileError::TooManyParameters));
}
