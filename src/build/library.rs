//! The libraries that the jar carries, of which the binary also carries its own platform's.
//!
//! `cargo install` installs only binaries, and stable Cargo cannot make a binary depend on its own package's
//! cdylib. So a second Cargo builds it, without the `cli` feature, which also ends the recursion. A release builds
//! them for every platform beforehand.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::{Result, remove_folder, run};

/// Names a folder that holds a folder for each platform, with its library.
const PREBUILT: &str = "EARLYRET_LIBRARIES";

/// Lays the libraries out in `resources` as `earlyret.CarriedLibrary` looks for them. Gives this platform's.
pub fn gather(target_directory: &Path, resources: &Path) -> Result<PathBuf> {
    let (platform, file_name) = target_platform()?;
    println!("cargo::rerun-if-env-changed={PREBUILT}");
    let mut libraries = Vec::new();
    if let Some(prebuilt) = env::var_os(PREBUILT) {
        println!("cargo::rerun-if-changed={}", prebuilt.display());
        for folder in fs::read_dir(prebuilt)? {
            let folder = folder?;
            for library in fs::read_dir(folder.path())? {
                libraries.push((folder.file_name().display().to_string(), library?.path()));
            }
        }
        libraries.sort();
    } else {
        libraries.push((platform.clone(), build(target_directory)?.join(file_name)));
    }

    remove_folder(resources)?;
    let carried = resources.join("earlyret/native");
    for (platform, library) in &libraries {
        fs::create_dir_all(carried.join(platform))?;
        fs::copy(library, carried.join(platform).join(library.file_name().unwrap_or_default()))?;
    }
    let platforms: Vec<&str> = libraries.iter().map(|(platform, _)| platform.as_str()).collect();
    fs::write(carried.join("platforms"), platforms.join(", "))?;
    let own = carried.join(&platform).join(file_name);
    if own.exists() { Ok(own) } else { Err(format!("{PREBUILT} has no {platform}/{file_name}").into()) }
}

/// The name of the platform that this build is for, and what the library is called there.
fn target_platform() -> Result<(String, &'static str)> {
    let [system, c_library, processor] = ["OS", "ENV", "ARCH"].map(|part| env::var(format!("CARGO_CFG_TARGET_{part}")));
    let system = system?;
    let file_name = match system.as_str() {
        "windows" => "earlyret.dll",
        "macos" => "libearlyret.dylib",
        _ => "libearlyret.so",
    };
    Ok((format!("{}-{system}{}", processor?, if c_library? == "musl" { "-musl" } else { "" }), file_name))
}

/// Builds the library for this build's target, optimised if this is a release, and returns its folder.
fn build(target_directory: &Path) -> Result<PathBuf> {
    for input in ["src", "Cargo.toml", "Cargo.lock"] {
        println!("cargo::rerun-if-changed={input}");
    }
    let target = env::var("TARGET")?;
    if target.contains("musl") && env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|all| all.contains("crt-static")) {
        return Err("a JVM cannot load what is linked statically; set RUSTFLAGS=-Ctarget-feature=-crt-static".into());
    }
    let (profile, folder) = if env::var("PROFILE")? == "release" { ("agent", "agent") } else { ("dev", "debug") };

    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.args(["rustc", "--lib", "--crate-type", "cdylib", "--no-default-features", "--locked", "--target", &target]);
    cargo.args(["--profile", profile]);
    // The outer Cargo holds the locks on its own target and build directories.
    cargo.arg("--target-dir").arg(target_directory).env("CARGO_BUILD_BUILD_DIR", target_directory);
    cargo.env_remove("RUSTC_WORKSPACE_WRAPPER");
    run(&mut cargo)?;
    Ok(target_directory.join(target).join(folder))
}
