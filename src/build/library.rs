//! The copy of the library that the binary carries.
//!
//! `cargo install` installs only binaries, and stable Cargo cannot make a binary depend on its own package's
//! cdylib. So a second Cargo builds it, without the `cli` feature, which also ends the recursion.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{Result, run};

/// Builds the library for this build's target, optimised if this is a release, and returns its path.
pub fn build(target_directory: &Path) -> Result<PathBuf> {
    for input in ["src", "Cargo.toml", "Cargo.lock"] {
        println!("cargo::rerun-if-changed={input}");
    }
    let target = env::var("TARGET")?;
    let (profile, folder) = if env::var("PROFILE")? == "release" { ("agent", "agent") } else { ("dev", "debug") };

    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.args(["rustc", "--lib", "--crate-type", "cdylib", "--no-default-features", "--locked", "--target", &target]);
    cargo.args(["--profile", profile]);
    // The outer Cargo holds the locks on its own target and build directories.
    cargo.arg("--target-dir").arg(target_directory).env("CARGO_BUILD_BUILD_DIR", target_directory);
    cargo.env_remove("RUSTC_WORKSPACE_WRAPPER");
    run(&mut cargo)?;
    Ok(target_directory.join(target).join(folder).join("libearlyret.so"))
}
