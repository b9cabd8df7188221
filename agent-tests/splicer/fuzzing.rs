//! Damages real classes and hooks every place in them. For a long run, set `PROPTEST_CASES` and `PROPTEST_RNG_SEED`.

use std::{env, fs};

use earlyret::classfile::{ClassFile, Place, splice};
use noak::reader::Class;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestRunner};

use crate::jdk::Workspace;
use crate::{every_place, second_reader};

const CASES: u32 = 1500;
/// Takes in the limits before a method's code, and the tables after it.
const AROUND_CODE: [usize; 2] = [8, 120];

#[test]
fn damaged_classes_never_panic() {
    let (workspace, mut methods) = (Workspace::new("fuzzing"), Vec::new());
    let classes = ["Places", "References", "Queries"].map(|name| {
        (format!("proof.{name}"), fs::read(workspace.classes().join(format!("proof/{name}.class"))).unwrap())
    });
    for (name, class) in &classes {
        let patches = every_place::request(name, class, true).patches;
        for (method, patch) in second_reader::methods(&Class::new(class).unwrap()).iter().zip(patches) {
            let start = method.bytecode.as_ptr().addr() - class.as_ptr().addr();
            let end = class.len().min(start + method.bytecode.len() + AROUND_CODE[1]);
            methods.push((class, start - AROUND_CODE[0]..end, patch));
        }
    }

    let mut config = ProptestConfig { failure_persistence: None, ..ProptestConfig::default() };
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1);
    }
    if env::var_os("PROPTEST_CASES").is_none() {
        config.cases = CASES;
    }
    // Small numbers, stack and branch instructions, kinds of frame, and extremes.
    let byte = prop_oneof![any::<u8>(), 0..13u8, 0x57..0x60u8, 0x99..0xcau8, 246..=255u8];
    let changes = vec((prop::bool::weighted(0.85), any::<Index>(), byte), 1..4);
    let cases = (any::<Index>(), select(&[49, 50, 52, 52][..]), changes);
    let outcome = TestRunner::new(config).run(&cases, |(method, version, changes)| {
        let (class, code, patch) = method.get(&methods);
        let mut class = class.to_vec();
        class[7] = version;
        for (is_in_code, position, byte) in changes {
            let span = if is_in_code { code.clone() } else { 0..class.len() };
            class[span.start + position.index(span.len())] = byte;
        }
        let Ok(file) = ClassFile::parse(&class) else { return Ok(()) };
        file.references(&patch.name, &patch.descriptor);
        for hook in &patch.hooks {
            if let Place::Line(line) = &hook.place {
                let _facts_or_lines = file.line(&patch.name, &patch.descriptor, line.number);
            }
        }
        // What it writes, it can read; and with other sites it then has earlier hooks to find its way around.
        if let Ok(spliced) = splice(&class, "hook/Idle", std::slice::from_ref(patch)) {
            let mut again = patch.clone();
            again.hooks.retain(|hook| !matches!(hook.place, Place::Call(..)));
            again.hooks.iter_mut().for_each(|hook| hook.site += 1000);
            prop_assert!(ClassFile::parse(&spliced.bytes).is_ok());
            let _spliced_or_damaged = splice(&spliced.bytes, "hook/Idle", &[again]);
        }
        Ok(())
    });
    outcome.unwrap();
}
