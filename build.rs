//! Compiles the Java that the library embeds and, under the `cli` feature, the files that the binary carries.

#[path = "src/build/jdk.rs"]
mod jdk;
#[path = "src/build/library.rs"]
mod library;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs, panic, thread};

use jdk::Jdk;

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

const API_SOURCES: &[&str] = &["src/java/api", "src/java/junit", "src/java/junit4", "src/java/testng"];
const API_STUBS: &str = "src/java/junit-stubs";

fn main() -> ExitCode {
    match build() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn build() -> Result<()> {
    println!("cargo::rerun-if-changed=src/java");
    println!("cargo::rerun-if-env-changed=JAVA_HOME");

    let out = PathBuf::from(env::var("OUT_DIR")?);
    let jdk = Jdk::find()?;
    jdk.compile(&["src/java/hook"], Some("src/java/hook-stubs"), &out.join("hook"))?;
    jdk.compile(&["src/java/tool"], None, &out.join("tool"))?;
    if cfg!(feature = "cli") {
        build_carried_files(&jdk, &out)?;
    }
    Ok(())
}

fn build_carried_files(jdk: &Jdk, out: &Path) -> Result<()> {
    let (resources, library) = (out.join("resources"), out.join("agent"));
    let [jar, sources_jar, javadoc_jar] = ["earlyret.jar", "sources.jar", "javadoc.jar"].map(|name| out.join(name));

    println!("cargo::rerun-if-env-changed=CLIPPY_ARGS");
    if env::var_os("CLIPPY_ARGS").is_some() {
        // Clippy links nothing, so it only needs the files to exist.
        return Ok([library, jar, sources_jar, javadoc_jar].iter().try_for_each(|file| fs::write(file, ""))?);
    }

    let classes = out.join("api");
    // The library's build keeps only one core busy for much of its time.
    let (built, java) = thread::scope(|scope| {
        let built = scope.spawn(|| library::gather(&out.join("library"), &resources));
        let java = jdk
            .compile(API_SOURCES, Some(API_STUBS), &classes)
            .and_then(|()| jdk.document(API_SOURCES, API_STUBS, &sources_jar, &javadoc_jar));
        (built.join(), java)
    });
    java?;
    fs::copy(built.unwrap_or_else(|panic| panic::resume_unwind(panic))?, library)?;

    let manifest = out.join("MANIFEST.MF");
    let version = env::var("CARGO_PKG_VERSION")?;
    fs::write(&manifest, format!("Automatic-Module-Name: earlyret\nImplementation-Version: {version}\n"))?;
    jdk.archive(&jar, Some(&manifest), &[&classes, &resources, Path::new("src/java/resources")])
}

fn remove_folder(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    Ok(())
}

/// Runs a tool, and shows what it printed only if it fails.
fn run(command: &mut Command) -> Result<()> {
    let tool = command.get_program().display().to_string();
    let output = command.output().map_err(|error| format!("cannot run {tool}: {error}"))?;
    if output.status.success() {
        return Ok(());
    }
    let printed = [output.stdout, output.stderr].concat();
    Err(format!("{tool} failed ({}):\n{}", output.status, String::from_utf8_lossy(&printed)).into())
}
