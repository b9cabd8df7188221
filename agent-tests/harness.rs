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
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("agent-tests");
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
        .args(java_files(&sources.join("harness"))?)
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
        .args(harness_arguments())
        .status()?;
    Ok(tested.success())
}

/// The `bin` directory of `JAVA_HOME`, else of the `java` on `PATH`.
fn jdk_tools() -> io::Result<PathBuf> {
    let java = match env::var_os("JAVA_HOME").filter(|home| !home.is_empty()) {
        Some(home) => Path::new(&home).join("bin/java"),
        None => env::split_paths(&env::var_os("PATH").unwrap_or_default())
            .map(|directory| directory.join("java"))
            .find(|java| java.is_file())
            .ok_or_else(|| io::Error::other("no java on PATH; install a JDK or set JAVA_HOME"))?
            .canonicalize()?,
    };
    // JDK 8 keeps a second `java` in jre/bin, two levels below the compiler's directory.
    java.ancestors()
        .take(4)
        .map(|directory| directory.join("bin"))
        .find(|tools| tools.join("javac").is_file())
        .ok_or_else(|| io::Error::other(format!("no javac beside {}; set JAVA_HOME", java.display())))
}

fn java_files(directory: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(directory)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "java") {
            files.push(path);
        }
    }
    Ok(files)
}

/// Cargo hands every test target the same arguments; only filters, `--skip` and `--list` mean something here.
fn harness_arguments() -> Vec<String> {
    let mut kept = Vec::new();
    let mut arguments = env::args().skip(1);
    while let Some(argument) = arguments.next() {
        if OPTIONS_WITH_VALUE.contains(&argument.as_str()) {
            arguments.next();
        } else if argument == "--list" || argument == "--skip" || !argument.starts_with('-') {
            kept.push(argument);
        }
    }
    kept
}
