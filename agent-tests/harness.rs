//! Runs the Java harness under `cargo test`: compiles it with the JDK and passes on the name filters.

use std::env;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

/// Options of the standard test runner whose value is a separate argument, and so is not a filter.
const OPTIONS_WITH_VALUE: [&str; 4] = ["--color", "--format", "--logfile", "--test-threads"];

fn main() -> ExitCode {
    match run() {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("cannot run the Java harness: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> io::Result<bool> {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let sources = package.join("agent-tests");
    let work = Path::new(env!("CARGO_TARGET_TMPDIR")).join("agent-tests");
    let classes = work.join("harness");
    if classes.exists() {
        fs::remove_dir_all(&classes)?;
    }
    fs::create_dir_all(&classes)?;
    let tools = jdk_tools()?;

    let compiled = Command::new(tools.join("javac"))
        .args(["-Xlint:all", "-Werror", "-encoding", "UTF-8", "-d"])
        .arg(&classes)
        .args(source_files(&sources.join("harness"), "java")?)
        .status()?;
    if !compiled.success() {
        return Ok(false);
    }

    let tested = Command::new(tools.join("java"))
        // Java encodes a child's arguments by the locale, and some tests pass non-ASCII rules.
        .env("LC_ALL", "C.UTF-8")
        .args(["-XX:TieredStopAtLevel=1", "-cp"])
        .arg(&classes)
        .args(["harness.Main", env!("CARGO_BIN_EXE_earlyret"), "--sources"])
        .arg(&sources)
        .arg("--work")
        .arg(work.join("runs"))
        .args(harness_arguments(&rust_test_names(package)?))
        .status()?;
    Ok(tested.success())
}

/// The `bin` directory of `JAVA_HOME`, else of the `java` on `PATH`.
fn jdk_tools() -> io::Result<PathBuf> {
    let java = match env::var_os("JAVA_HOME").filter(|home| !home.is_empty()) {
        Some(home) => Path::new(&home).join("bin/java"),
        None => env::split_paths(&env::var_os("PATH").unwrap_or_default())
            .map(|directory| directory.join("java").with_extension(env::consts::EXE_EXTENSION))
            .find(|java| java.is_file())
            .ok_or_else(|| io::Error::other("no java on PATH; install a JDK or set JAVA_HOME"))?
            .canonicalize()?,
    };
    // JDK 8 keeps a second `java` in jre/bin, two levels below the compiler's directory.
    java.ancestors()
        .take(4)
        .map(|directory| directory.join("bin"))
        .find(|tools| tools.join("javac").with_extension(env::consts::EXE_EXTENSION).is_file())
        .ok_or_else(|| io::Error::other(format!("no javac beside {}; set JAVA_HOME", java.display())))
}

/// The files with this extension, at any depth.
fn source_files(directory: &Path, extension: &str) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(directory)? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(source_files(&path, extension)?);
        } else if path.extension().is_some_and(|found| found == extension) {
            files.push(path);
        }
    }
    Ok(files)
}

/// The names of the package's modules and functions, of which the path of every Rust test is made.
fn rust_test_names(package: &Path) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for directory in ["src", "agent-tests/splicer"] {
        for file in source_files(&package.join(directory), "rs")? {
            let text = fs::read_to_string(file)?;
            let words: Vec<&str> = text.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
            names
                .extend(words.windows(2).filter(|pair| matches!(pair[0], "fn" | "mod")).map(|pair| pair[1].to_owned()));
        }
    }
    Ok(names)
}

/// Cargo hands every test target the same arguments; only filters, `--skip` and `--list` mean something here.
/// A filter that may be meant for a Rust test need not select one of ours.
fn harness_arguments(rust_names: &[String]) -> Vec<String> {
    let mut kept = Vec::new();
    let mut arguments = env::args().skip(1);
    while let Some(argument) = arguments.next() {
        if OPTIONS_WITH_VALUE.contains(&argument.as_str()) {
            arguments.next();
        } else if argument == "--skip" {
            kept.push(argument);
            kept.extend(arguments.next());
        } else if argument == "--list" {
            kept.push(argument);
        } else if !argument.starts_with('-') {
            if argument.split("::").all(|part| rust_names.iter().any(|name| name.contains(part))) {
                kept.push("--optional".to_owned());
            }
            kept.push(argument);
        }
    }
    kept
}
