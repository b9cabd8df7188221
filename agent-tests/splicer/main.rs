//! Puts the splicer's output before two judges that share no code with it: the JVM, and noak's reader.

mod behaviour;
mod corpus;
mod every_place;
mod fuzzing;
mod jdk;
mod second_reader;

use std::io::Write;
use std::path::PathBuf;
use std::{env, io};

use corpus::{Corpus, Rest};
use jdk::Workspace;

const FROM_DIRECTORY: &str = "-Dproof.classes=";

/// The JVM boots on the patched classes. JDK 17 does not verify `Object`, `Class`, `String` or `Throwable`; 25 does.
#[test]
fn java_base_still_verifies_and_runs() {
    let workspace = Workspace::new("java-base");
    let corpus = match workspace.runtime_jar() {
        Some(jar) => Corpus::unpack(&workspace, &["jar", &jar, "java"], "-Xbootclasspath/p:"),
        None => Corpus::unpack(&workspace, &["module", "java.base"], "--patch-module=java.base="),
    };
    let (verdicts, traces) = (corpus.link_all(), corpus.run(&["proof.Traces"]));
    assert!(traces.contains("java.lang.Integer.parseInt(Integer.java:"), "{traces}");

    corpus.assert_links_as(&verdicts, &corpus.hook(Rest::ExitsAndCommonCalls), 2500);
    assert_eq!(corpus.run(&["proof.Traces"]), traces);
    corpus.assert_damage_is_noticed("java.util.concurrent.Phaser");
    corpus.delete();
}

#[test]
fn h2_still_verifies_and_answers_queries() {
    let workspace = Workspace::new("h2");
    let Some(corpus) = h2(&workspace) else { return };
    let (verdicts, answers) = (corpus.link_all(), query(&corpus, &[]));

    corpus.assert_links_as(&verdicts, &corpus.hook(Rest::ExitsAndCommonCalls), 900);
    assert_eq!(query(&corpus, &[]), answers);
    corpus.assert_damage_is_noticed("org.h2.util.IntArray");
    corpus.delete();
}

/// That is how the JVM hands over the classes that it does not verify.
#[test]
fn h2_without_frames_still_answers_queries() {
    let workspace = Workspace::new("h2-without-frames");
    let Some(mut corpus) = h2(&workspace) else { return };
    let answers = query(&corpus, &[]);
    corpus.change_originals(|class| {
        let name = b"StackMapTable";
        if let Some(start) = class.windows(name.len()).position(|window| window == name) {
            class[start] = b'_';
        }
    });
    corpus.hook(Rest::Unchanged).assert_few_refused();
    assert_eq!(query(&corpus, &["-Xverify:none"]), answers);
    corpus.delete();
}

#[test]
fn kotlin_stdlib_still_verifies() {
    let Some(home) = env::var_os("KOTLIN_HOME") else { return skip("KOTLIN_HOME is not set") };
    let (workspace, jar) = (Workspace::new("kotlin"), PathBuf::from(home).join("lib/kotlin-stdlib.jar"));
    let mut corpus = Corpus::unpack(&workspace, &["jar", jar.to_str().unwrap(), "kotlin"], FROM_DIRECTORY);
    let verdicts = corpus.link_all();
    corpus.assert_links_as(&verdicts, &corpus.hook(Rest::ExitsAndCommonCalls), 900);
    corpus.assert_damage_is_noticed("kotlin.ranges.IntProgressionIterator");

    // Version 49 has no frames, and goes to the JVM's older verifier.
    corpus.change_originals(|class| class[6..8].copy_from_slice(&[0, 49]));
    let verdicts = corpus.link_all();
    corpus.assert_links_as(&verdicts, &corpus.hook(Rest::Unchanged), 600);
    corpus.delete();
}

fn h2(workspace: &Workspace) -> Option<Corpus<'_>> {
    let jar = env::var_os("EARLYRET_TEST_JARS").map_or("/usr/share/java".into(), PathBuf::from).join("h2.jar");
    if !jar.exists() {
        skip(&format!("{} is missing", jar.display()));
    } else if workspace.runtime_jar().is_some() {
        skip("H2 needs JDK 11 or later");
    } else {
        return Some(Corpus::unpack(workspace, &["jar", jar.to_str().unwrap(), "org"], FROM_DIRECTORY));
    }
    None
}

/// The rows of some queries, and the stack traces of some that fail.
fn query(corpus: &Corpus, options: &[&str]) -> String {
    let output = corpus.run(&[options, &["proof.Queries"]].concat());
    assert!(output.contains("odd 250 62500") && output.contains("(Parser.java:"), "{output}");
    output
}

fn skip(reason: &str) {
    assert!(env::var_os("CI").is_none(), "cannot skip in CI: {reason}");
    report(&format!("skipped: {reason}"));
}

/// Unlike `eprintln!`, this shows when the test passes.
fn report(line: &str) {
    writeln!(io::stderr().lock(), "{line}").unwrap();
}
