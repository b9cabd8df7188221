//! Hooks within code of shapes that javac does not write, and what is refused.

use super::HOOK;
use super::builder::*;
use crate::classfile::bytecode::*;
use crate::classfile::{
    CallMoment, Callee, ClassFile, Hook, Line, LineLocal, NoSuchLine, Patch, Place, Refusal, Spliced, splice,
};
use crate::signature::JavaType;

/// The length of the Return hook of `static void run()`.
const RETURN_HOOK: u16 = 18;

/// Each hook's site is its index.
fn hook_run(builder: &ClassBuilder, places: &[Place]) -> Spliced {
    let hooks = places.iter().zip(0..).map(|(place, site)| Hook { place: place.clone(), site, assigns: false });
    splice(&builder.build(), HOOK, &[Patch { name: "run".into(), descriptor: "()V".into(), hooks: hooks.collect() }])
        .unwrap()
}

fn with_run(mut builder: ClassBuilder, code: &[u8], handlers: &[[u16; 4]], tables: &[(&str, Vec<u8>)]) -> ClassBuilder {
    let tables = Vec::from_iter(tables.iter().map(|(name, body)| builder.attribute(name, body)));
    let code = builder.code(code, handlers, &tables);
    builder.method(STATIC, "run", "()V", &[code]);
    builder
}

fn run(code: &[u8]) -> ClassBuilder {
    with_run(ClassBuilder::new(), code, &[], &[])
}

/// A class that can call `static void Other.work()`, that instruction, and the places around it.
fn calling() -> (ClassBuilder, Vec<u8>, [Place; 3]) {
    let mut builder = ClassBuilder::new();
    let (class, name, descriptor) = (builder.class("Other"), builder.utf8("work"), builder.utf8("()V"));
    let name_and_type = builder.constant(12, &words(&[name, descriptor]));
    let invoke = [vec![INVOKESTATIC], words(&[builder.constant(10, &words(&[class, name_and_type]))])].concat();
    let callee =
        Callee { class: "Other".into(), name: "work".into(), descriptor: "()V".parse().unwrap(), is_static: true };
    (
        builder,
        invoke,
        [CallMoment::Before, CallMoment::Return, CallMoment::Throw].map(|it| Place::Call(callee.clone(), it)),
    )
}

fn line(number: u16, locals: &[&str]) -> Place {
    let local = |name: &&str| LineLocal { name: (*name).into(), local_type: JavaType::class("A"), signature: None };
    Place::Line(Line { number, locals: locals.iter().map(local).collect() })
}

#[test]
fn a_hook_without_a_place_is_refused_and_changes_nothing() {
    let lines = ("LineNumberTable", table(&[words(&[0, 12]), words(&[1, 10])]));
    let builder = with_run(ClassBuilder::new(), &[ACONST_NULL, ATHROW], &[], &[lines]);
    let spliced =
        hook_run(&builder, &[Place::Return, line(11, &[]), line(10, &["x"]), calling().2[0].clone(), Place::Return]);
    use Refusal::*;
    assert_eq!(
        spliced.refused,
        [(4, Duplicate), (2, NoSuchLocal), (0, NoSuchPlace), (1, NoSuchPlace), (3, NoSuchPlace)]
    );
    let original = builder.build();
    assert_eq!(code_body(&spliced.bytes, "run"), code_body(&original, "run"));
    assert_eq!(ClassFile::parse(&original).unwrap().line("run", "()V", 11), Err(NoSuchLine { lines: vec![10, 12] }));
}

#[test]
fn code_that_cannot_be_followed_still_takes_a_prologue() {
    for (code, refusal) in [
        (vec![JSR, 0, 4, RETURN, ASTORE_0, RET, 0], Refusal::Subroutine),
        (vec![POP, RETURN], Refusal::OddShape),
        (vec![GOTO, 0, 1, RETURN], Refusal::OddShape),
        (vec![GOTO, 0xff, 0, RETURN], Refusal::OddShape),
        (vec![NOP], Refusal::OddShape),
        ([[GOTO, 0, 3].repeat(20_000), vec![RETURN]].concat(), Refusal::TooComplex),
    ] {
        let spliced = hook_run(&run(&code), &[Place::Return, Place::Entry]);
        assert_eq!(spliced.refused, [(0, refusal)]);
        let patched = bytecode_of(&spliced.bytes, "run");
        assert!(patched.len() > code.len() && patched.ends_with(&code));
    }
}

#[test]
fn hooks_that_would_make_a_method_too_large_leave_the_others() {
    let (builder, invoke, [before, on_return, on_throw]) = calling();
    let builder = with_run(builder, &[invoke.repeat(1400), vec![RETURN]].concat(), &[], &[]);
    let spliced = hook_run(&builder, &[before.clone(), on_throw, on_return.clone(), Place::Return]);
    assert!(spliced.refused == [(1, Refusal::TooLarge), (2, Refusal::TooLarge)], "{:?}", spliced.refused);
    assert!(
        bytecode_of(&spliced.bytes, "run").len()
            == bytecode_of(&hook_run(&builder, &[before, Place::Return]).bytes, "run").len()
    );
    assert_eq!(hook_run(&builder, &[on_return]).refused, []);
}

#[test]
fn a_return_hook_may_fill_the_method_exactly() {
    let room = usize::from(u16::MAX - RETURN_HOOK);
    assert_eq!(bytecode_of(&hook_run(&run(&idle(room)), &[Place::Return]).bytes, "run").len(), 65_535);
    assert_eq!(hook_run(&run(&idle(room + 1)), &[Place::Return]).refused, [(0, Refusal::TooLarge)]);
}

#[test]
fn dead_code_without_frames_moves_and_gets_no_hooks() {
    let spliced = hook_run(&run(&[RETURN, GOTO, 0xff, 0xff, POP, RETURN]), &[Place::Return]);
    let back = (-1 - RETURN_HOOK as i16).to_be_bytes();
    assert_eq!(bytecode_of(&spliced.bytes, "run")[RETURN_HOOK.into()..], [RETURN, GOTO, back[0], back[1], POP, RETURN]);
    assert_eq!(code_attribute(&spliced.bytes, "StackMapTable"), None);
}

#[test]
fn an_early_larval_frame_keeps_its_fields() {
    let frames = |delta: u16| table(&[[vec![246], table(&[words(&[0x0808])]), vec![1 + delta as u8]].concat()]);
    let builder = with_run(ClassBuilder::new(), &[RETURN, RETURN], &[], &[("StackMapTable", frames(0))]);
    assert_eq!(
        code_attribute(&hook_run(&builder, &[Place::Return]).bytes, "StackMapTable").unwrap(),
        frames(RETURN_HOOK)
    );
}

#[test]
fn no_frame_is_added_where_strict_fields_may_be_unset() {
    const STRICT: u16 = 0x0800;
    for (access, refused) in [(0, vec![]), (STRICT, vec![(0, Refusal::OddShape)])] {
        let (mut builder, invoke, [place, ..]) = calling();
        builder.fields.push(words(&[access, 1, 1, 0]));
        let code = builder.code(&[invoke, vec![ACONST_NULL, ATHROW]].concat(), &[], &[]);
        builder.method(0, "<init>", "()V", &[code]);
        let hooks = vec![Hook { place, site: 0, assigns: false }];
        let patch = Patch { name: "<init>".into(), descriptor: "()V".into(), hooks };
        assert_eq!(splice(&builder.build(), HOOK, &[patch]).unwrap().refused, refused);
    }
}

#[test]
fn type_annotations_follow_their_instruction_their_range_and_their_handler() {
    let annotations = |row: u16, start: u16, length: u16, instruction: u16| {
        let targets = [
            [vec![0x42], words(&[row])].concat(),
            [vec![0x40], table(&[words(&[start, length, 0])])].concat(),
            [vec![0x43], words(&[instruction])].concat(),
        ];
        table(&targets.map(|target| [target, vec![0, 0, 1, 0, 0]].concat()))
    };
    let (name, code) = ("RuntimeVisibleTypeAnnotations", [NOP, RETURN, NOP, RETURN, ATHROW]);
    let builder =
        with_run(ClassBuilder::new(), &code, &[[0, 3, 4, 0], [0, 1, 4, 0]], &[(name, annotations(1, 1, 2, 1))]);
    // The return splits the first row in two.
    let expected = annotations(2, 1, 2 + RETURN_HOOK, 1 + RETURN_HOOK);
    assert_eq!(code_attribute(&hook_run(&builder, &[Place::Return]).bytes, name).unwrap(), expected);
}
