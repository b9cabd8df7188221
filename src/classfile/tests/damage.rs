//! Damaged bytes never panic. For a long run, set `PROPTEST_CASES` and `PROPTEST_RNG_SEED`.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::builder::*;
use super::relocation::{frames, larval_frames, lines, type_annotations, variables};
use super::{HOOK, patch};
use crate::classfile::bytecode::{has_handlers, instructions};
use crate::classfile::{ClassFile, ClassFileError, ConstantPool, Spliced, splice};

const METHODS: [(&str, &str); 2] = [("run", "(JF[I)Ljava/lang/String;"), ("wide", "(IIIID)V")];

/// A class with something for every parser.
fn specimen() -> Vec<u8> {
    let mut builder = ClassBuilder::new();
    builder.constant(5, &[0; 8]);
    let tables = [
        builder.attribute("StackMapTable", &table(&[frames(0), larval_frames(0)].concat())),
        builder.attribute("LineNumberTable", &lines(0)),
        builder.attribute("LocalVariableTable", &variables(0)),
        builder.attribute("RuntimeVisibleTypeAnnotations", &type_annotations(0)),
    ];
    let code = builder.code(&super::instructions::switches(), &[[0, 24, 44, 2]], &tables);
    let names = builder.attribute("MethodParameters", &[vec![3], words(&[1, 0, 0, 0, 1, 0])].concat());
    builder.method(0, METHODS[0].0, METHODS[0].1, &[code, names]);
    builder.static_method(METHODS[1].0, METHODS[1].1, &idle(1));
    builder.build()
}

fn splice_all(class: &[u8]) -> Result<Spliced, ClassFileError> {
    splice(class, HOOK, &METHODS.map(|(name, descriptor)| patch(name, descriptor)))
}

/// Uses the whole API. What the splicer writes, it must be able to read and patch again.
fn exercise(class: &[u8]) {
    if let Ok(file) = ClassFile::parse(class) {
        for (name, descriptor) in METHODS {
            file.parameter_names(name, descriptor);
            file.handlers(name, descriptor);
        }
    }
    if let Ok(spliced) = splice_all(class) {
        let again = splice_all(&spliced.bytes);
        assert!(matches!(again, Ok(_) | Err(ClassFileError::OffsetOutsideCode(_))), "{again:?}");
    }
}

fn seeded() -> ProptestConfig {
    let mut config = ProptestConfig { failure_persistence: None, ..ProptestConfig::default() };
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1);
    }
    config
}

/// Favours small counts, tags, switches and extremes.
fn byte() -> impl Strategy<Value = u8> {
    prop_oneof![any::<u8>(), 0..13u8, select(&[0, 0x7f, 0x80, 0xaa, 0xab, 0xc4, 246, 0xff][..])]
}

#[test]
fn every_truncation_is_an_error() {
    let class = specimen();
    assert_eq!(splice_all(&class).unwrap().refused, []);
    for length in 0..class.len() {
        assert_eq!(splice_all(&class[..length]), Err(ClassFileError::Truncated), "{length} bytes");
    }
    assert_eq!(splice_all(&class[1..]), Err(ClassFileError::BadMagic));
}

#[test]
fn extremes_at_every_position() {
    let class = specimen();
    for position in 0..class.len() - 1 {
        for extreme in [[0, 0], [0xff, 0xff]] {
            let mut damaged = class.clone();
            damaged[position..position + 2].copy_from_slice(&extreme);
            exercise(&damaged);
        }
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn overwritten_classes(changes in vec((any::<Index>(), vec(byte(), 1..4)), 1..5)) {
        let mut class = specimen();
        for (position, bytes) in changes {
            let start = position.index(class.len() - bytes.len());
            class[start..start + bytes.len()].copy_from_slice(&bytes);
        }
        exercise(&class);
    }

    #[test]
    fn arbitrary_bytecode(code in vec(byte(), 0..64)) {
        has_handlers(&code);
        let mut end = 0;
        for instruction in instructions(&code) {
            prop_assert_eq!(instruction.offset, end);
            end = instruction.next_offset();
            instruction.pool_index();
            instruction.jump_targets();
        }
        prop_assert!(end <= code.len());
    }

    #[test]
    fn arbitrary_pools(count in 0..8u16, bytes in vec(byte(), 0..64)) {
        if let Ok(pool) = ConstantPool::parse(count, &bytes) {
            for index in 0..=count {
                pool.member(index);
                pool.class_name(index);
            }
        }
    }
}
