//! Tests on class files that are built here. `agent-tests/splicer` puts real ones before a JVM.

mod builder;
mod damage;
mod insertion;
mod instructions;
mod limits;
mod reading;
mod relocation;

use super::{ClassFileError, Hook, Patch, Place, Spliced, splice};

const HOOK: &str = "test/Hook";

fn patch(name: &str, descriptor: &str) -> Patch {
    entry_patch(name, descriptor, 7)
}

fn entry_patch(name: &str, descriptor: &str, site: i64) -> Patch {
    let hooks = vec![Hook { place: Place::Entry, site, assigns: false }];
    Patch { name: name.to_owned(), descriptor: descriptor.to_owned(), hooks }
}

/// Patches `run()V`, the method that most of these classes have.
fn splice_run(class: &[u8]) -> Result<Spliced, ClassFileError> {
    splice(class, HOOK, &[patch("run", "()V")])
}
