//! Runs hooked code against hooks that record what they get and give set answers.

use std::fs;

use earlyret::classfile::bytecode::{GOTO_W, instructions};
use earlyret::classfile::{CallMoment, ClassFile, Hook, Patch, Place, Refusal, bridge, splice};
use noak::reader::Class;

use crate::every_place::callees;
use crate::jdk::Workspace;
use crate::second_reader;

const SCRIPTED: &str = "hook/Scripted";
const PLACES_SOURCE: &str = include_str!("java/proof/Places.java");
/// The sites are the ordinals of `Scripted.Kind`.
const CALL_SITES: [i64; 4] = [4, 5, 6, 7];
const REFERENCE_SITE: i64 = 9;

/// Version 49 has no frames, and goes to the JVM's older verifier.
fn and_version_49(class: Vec<u8>) -> [Vec<u8>; 2] {
    [[&class[..6], &[0, 49], &class[8..]].concat(), class]
}

#[test]
fn prologues_pass_arguments_and_return_answers() {
    let workspace = Workspace::new("calls");
    let path = workspace.classes().join("proof/Subject.class");
    for class in and_version_49(fs::read(&path).unwrap()) {
        let patches = second_reader::eligible_methods(&class);
        fs::write(&path, splice(&class, "hook/Recording", &patches).unwrap().bytes).unwrap();
        assert_eq!(workspace.java(&["proof.Calls"]).trim(), "done");
    }
}

#[test]
fn each_place_passes_its_values_and_takes_answers() {
    let workspace = Workspace::new("places");
    let path = workspace.classes().join("proof/References.class");
    fs::write(&path, with_references_redirected(&workspace, &fs::read(&path).unwrap())).unwrap();

    let path = workspace.classes().join("proof/Places.class");
    for class in and_version_49(fs::read(&path).unwrap()) {
        let patches = patches_of_places(&class);
        let hooked = splice(&class, SCRIPTED, &patches).unwrap().bytes;
        assert!(splice(&hooked, SCRIPTED, &patches).unwrap().bytes == hooked, "hooks were added twice");

        // Another tool puts back a class that had only some of them.
        let mut early = patches.clone();
        early.iter_mut().for_each(|it| it.hooks.retain(|hook| matches!(hook.place, Place::Entry | Place::Line(_))));
        let in_two_steps = splice(&splice(&class, SCRIPTED, &early).unwrap().bytes, SCRIPTED, &patches).unwrap().bytes;
        fs::write(&path, in_two_steps).unwrap();
        assert_eq!(workspace.java(&["proof.PlaceCalls", "exits"]).trim(), "done");

        fs::write(&path, hooked).unwrap();
        assert_eq!(workspace.java(&["proof.PlaceCalls", "all"]).trim(), "done");
    }

    let compile = ["-Xcomp", "-XX:CompileCommand=compileonly,proof.Places::locked", "-XX:+PrintCompilation"];
    for tier in ["-XX:TieredStopAtLevel=1", "-XX:-TieredCompilation"] {
        let options = [tier, "-XX:-DisplayVMOutputToStderr", "proof.PlaceCalls", "all"];
        let log = workspace.java(&[&compile[..], &options].concat());
        let log = Vec::from_iter(log.lines().filter(|line| line.contains("proof.Places::locked (")));
        let is_refused = log.iter().any(|line| line.contains("SKIPPED") || line.contains("compilable"));
        assert!(!log.is_empty() && !is_refused, "{log:#?}");
    }
}

#[test]
fn branches_are_widened_where_hooks_push_their_targets_away() {
    let calls = "sum += Callees.divide(i, 1);".repeat(250);
    let source = format!(
        "package proof;
         final class Far {{
             public static void main(String[] args) {{
                 int sum = 0, i = 0;
                 do {{
                     switch (i) {{ case 1: if (args.length == 0) {{ {calls} }} break; case 2: case 3: sum++; }}
                 }} while (++i < 4);
                 System.out.println(sum + \" \" + hook.Scripted.EVENTS.size());
             }}
         }}"
    );
    let workspace = Workspace::new("far");
    workspace.compile("Far.java", &source);
    let path = workspace.classes().join("proof/Far.class");
    let class = fs::read(&path).unwrap();
    let mut patches = patches(&class, &mut Vec::new());
    patches.retain(|patch| patch.name == "main");
    let spliced = splice(&class, SCRIPTED, &patches).unwrap();
    assert_eq!(spliced.refused, []);
    let code = ClassFile::parse(&spliced.bytes).unwrap().bytecode("main", &patches[0].descriptor);
    assert_eq!(instructions(code).filter(|instruction| instruction.opcode == GOTO_W).count(), 2);
    fs::write(&path, &spliced.bytes).unwrap();
    assert_eq!(workspace.java(&["proof.Far"]).trim(), "252 501");
}

/// The lines to hook end in `// line: FACTS`.
fn patches_of_places(bytes: &[u8]) -> Vec<Patch> {
    let marked = PLACES_SOURCE.lines().zip(1..).filter_map(|(text, line)| Some((line, text.split_once("// line:")?.1)));
    let mut marked = Vec::from_iter(marked);
    let patches = patches(bytes, &mut marked);
    assert_eq!(marked, []);
    patches
}

/// Hooks each method's entry and exits, its calls of `Callees`, and its lines, which it takes from `marked`.
fn patches(bytes: &[u8], marked: &mut Vec<(u16, &str)>) -> Vec<Patch> {
    let (class, file) = (Class::new(bytes).unwrap(), ClassFile::parse(bytes).unwrap());
    let mut patches = Vec::new();
    for method in second_reader::methods(&class) {
        let mut places = vec![(Place::Entry, 0), (Place::Return, 1), (Place::Throw, 2), (Place::Around, 8)];
        marked.retain(|&(number, expected)| {
            let facts = match file.line(&method.name, &method.descriptor, number) {
                Ok(facts) => facts,
                Err(missing) => return !missing.lines.is_empty(),
            };
            let locals =
                facts.line.locals.iter().map(|it| format!(" {}{}", it.name, it.signature.as_deref().unwrap_or("")));
            assert_eq!(String::from_iter(locals) + if facts.is_guarded { " (guarded)" } else { "" }, expected);
            places.push((Place::Line(facts.line), 3));
            false
        });
        for callee in callees(&class, &method, |_| true).into_iter().filter(|callee| callee.class == "proof.Callees") {
            places
                .extend(CallMoment::ALL.map(|moment| Place::Call(callee.clone(), moment)).into_iter().zip(CALL_SITES));
        }
        let hooks = places.into_iter().map(|(place, site)| Hook { place, site, assigns: true }).collect();
        patches.push(Patch { name: method.name, descriptor: method.descriptor, hooks });
    }
    patches
}

fn with_references_redirected(workspace: &Workspace, bytes: &[u8]) -> Vec<u8> {
    let (file, mut patches) = (ClassFile::parse(bytes).unwrap(), Vec::new());
    let class = Class::new(bytes).unwrap();
    for method in second_reader::methods(&class).iter().filter(|method| method.name != "$deserializeLambda$") {
        for reference in file.references(&method.name, &method.descriptor) {
            assert_eq!(reference.is_serializable, method.name == "serializable");
            let name = format!("proof.Bridge{}", patches.len());
            let class = bridge(&name, SCRIPTED, &reference, CALL_SITES).unwrap();
            fs::write(workspace.classes().join(name.replace('.', "/") + ".class"), class).unwrap();
            let place = Place::Reference { callee: reference.callee, bridge: name };
            let hooks = vec![Hook { place, site: REFERENCE_SITE, assigns: false }];
            patches.push(Patch { name: method.name.clone(), descriptor: method.descriptor.clone(), hooks });
        }
    }
    let spliced = splice(bytes, SCRIPTED, &patches).unwrap();
    assert_eq!(spliced.refused, [(REFERENCE_SITE, Refusal::NoSuchPlace)], "the serializable one");
    assert!(splice(&spliced.bytes, SCRIPTED, &patches).unwrap() == spliced, "references were redirected twice");
    spliced.bytes
}
