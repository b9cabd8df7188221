//! Puts the splicer's output before two judges that share no code with it: the JVM, and noak's reader.

mod jdk;
mod second_reader;

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use earlyret::classfile::splice;
use jdk::Workspace;

const IDLE_HOOK: &str = "hook/Idle";
const LINKED: &str = "linked";

/// Real classes to patch.
struct Corpus<'a> {
    /// The arguments from which `proof.Unpack` finds them.
    source: &'a [&'a str],
    /// A JVM option that, followed by a directory, makes classes load from there.
    load_option: &'a str,
    /// Fewer than this linking would leave the proof empty.
    least_linked: usize,
    /// A class that no JVM needs to start, with a method that returns `int`.
    control: &'a str,
}

/// The JVM boots on the patched classes. JDK 17 does not verify `Object`, `Class`, `String` or `Throwable`; 25 does.
#[test]
fn java_base_still_verifies() {
    let workspace = Workspace::new("java-base");
    let runtime_jar = workspace.runtime_jar();
    let (source, load_option): (&[_], _) = match runtime_jar.as_deref() {
        Some(jar) => (&["jar", jar, "java"], "-Xbootclasspath/p:"),
        None => (&["module", "java.base"], "--patch-module=java.base="),
    };
    prove(&workspace, &Corpus { source, load_option, least_linked: 2500, control: "java.util.concurrent.Phaser" });
}

#[test]
fn h2_still_verifies() {
    let jar = env::var_os("EARLYRET_TEST_JARS").map_or("/usr/share/java".into(), PathBuf::from).join("h2.jar");
    if !jar.exists() {
        return skip(&format!("{} is missing", jar.display()));
    }
    let workspace = Workspace::new("h2");
    if workspace.runtime_jar().is_some() {
        return skip("H2 needs JDK 11 or later");
    }
    let source = &["jar", jar.to_str().unwrap(), "org"];
    let corpus = Corpus { source, load_option: "-Dproof.classes=", least_linked: 900, control: "org.h2.util.IntArray" };
    prove(&workspace, &corpus);
}

/// Version 49 has no frames, and goes to the JVM's older verifier.
#[test]
fn prologues_pass_arguments_and_return_answers() {
    let workspace = Workspace::new("calls");
    let path = workspace.classes().join("proof/Subject.class");
    let current = fs::read(&path).unwrap();
    let version_49 = [&current[..6], &[0, 49], &current[8..]].concat();
    for class in [current, version_49] {
        let patches = second_reader::eligible_methods(&class);
        fs::write(&path, splice(&class, "hook/Recording", &patches).unwrap().bytes).unwrap();
        assert_eq!(workspace.java(&["proof.Calls"]).trim(), "done");
    }
}

fn prove(workspace: &Workspace, corpus: &Corpus) {
    let directory = workspace.path("corpus");
    let names = workspace.java(&[&["proof.Unpack", directory.to_str().unwrap()], corpus.source].concat());
    fs::create_dir(directory.join("hook")).unwrap();
    fs::copy(class_path(&workspace.classes(), IDLE_HOOK), class_path(&directory, IDLE_HOOK)).unwrap();
    let link = |names: &str| link(workspace, &format!("{}{}", corpus.load_option, directory.display()), names);

    let before = link(&names);
    let methods: usize = names.lines().map(|name| patch_in_place(name, &class_path(&directory, name))).sum();
    let after = link(&names);

    // Which of several missing classes the JVM names varies from run to run.
    let kind = |outcome: &str| outcome.split(':').next().map(str::to_owned);
    let changed = Vec::from_iter(after.iter().filter(|&(name, outcome)| kind(&before[name]) != kind(outcome)).take(5));
    assert!(changed.is_empty(), "patching changed what the JVM says: {changed:#?}");
    let linked = after.values().filter(|outcome| *outcome == LINKED).count();
    assert!(linked >= corpus.least_linked, "only {linked} classes linked");

    assert_eq!(after[corpus.control], LINKED);
    break_prologues(&class_path(&directory, corpus.control));
    let control = &link(corpus.control)[corpus.control];
    assert!(control.starts_with("java.lang.VerifyError"), "a broken prologue gave: {control}");

    report(&format!("patched {methods} methods in {} classes; {linked} link, before and after", after.len()));
    fs::remove_dir_all(directory).unwrap();
}

fn class_path(directory: &Path, name: &str) -> PathBuf {
    directory.join(name.replace('.', "/") + ".class")
}

/// What the JVM says of each class.
fn link(workspace: &Workspace, load_option: &str, names: &str) -> BTreeMap<String, String> {
    let list = workspace.path("names.txt");
    fs::write(&list, names).unwrap();
    let verify_boot_classes = ["-Xshare:off", "-XX:+UnlockDiagnosticVMOptions", "-XX:+BytecodeVerificationLocal"];
    let output =
        workspace.java(&[&verify_boot_classes[..], &[load_option, "proof.Link", list.to_str().unwrap()]].concat());
    assert_eq!(output.lines().count(), names.lines().count(), "{output}");
    names.lines().map(str::to_owned).zip(output.lines().map(str::to_owned)).collect()
}

/// Returns how many methods it patched.
fn patch_in_place(name: &str, path: &Path) -> usize {
    let original = fs::read(path).unwrap();
    let patches = second_reader::eligible_methods(&original);
    let spliced = splice(&original, IDLE_HOOK, &patches).unwrap_or_else(|error| panic!("{name}: {error}"));
    assert_eq!(spliced.refused, [], "{name}");
    second_reader::compare(&original, &spliced.bytes, &patches);
    fs::write(path, spliced.bytes).unwrap();
    patches.len()
}

/// Makes `asInt` return a float. Only the verifier can object, and only if it is given the patched file.
fn break_prologues(path: &Path) {
    let descriptor = b"(Ljava/lang/Object;)I";
    let mut class = fs::read(path).unwrap();
    let start = class.windows(descriptor.len()).rposition(|window| window == descriptor).unwrap();
    class[start + descriptor.len() - 1] = b'F';
    fs::write(path, class).unwrap();
}

fn skip(reason: &str) {
    assert!(env::var_os("CI").is_none(), "cannot skip in CI: {reason}");
    report(&format!("skipped: {reason}"));
}

/// Unlike `eprintln!`, this shows when the test passes.
fn report(line: &str) {
    writeln!(io::stderr().lock(), "{line}").unwrap();
}
