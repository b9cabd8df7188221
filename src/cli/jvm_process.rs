//! Telling a JVM from other processes, and finding the agent in it, by the files that it has mapped.

use std::io;
use std::path::{Path, PathBuf};

use earlyret::os::{JVM_LIBRARY, MappedFile, Process};
use earlyret::{AGENT_MARK, ANY_RELEASE_SYMBOL, ONE_AGENT_SYMBOL};

/// The names that a library exports come first in it, and the agent has few.
const SYMBOL_TABLE_BYTES: usize = 32 << 10;

pub struct JvmProcess {
    pub process: Process,
    mapped: Vec<MappedFile>,
}

/// A copy of the agent's library.
pub struct AgentLibrary<'a> {
    pub file: &'a MappedFile,
    /// Such a copy works beside any other, rather than deferring to it.
    pub is_first_release: bool,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "JVM {pid} has more than one agent, because {} is of an earlier release; commands reach only one, so the rules \
     of another may be in force until the JVM restarts", library.display()
)]
pub struct SeveralAgents {
    pid: u32,
    library: PathBuf,
}

impl JvmProcess {
    /// `None` if the process is no JVM.
    pub fn of(process: Process) -> io::Result<Option<JvmProcess>> {
        let mapped = process.mapped_files()?;
        Ok(mapped.iter().any(|file| file.path.ends_with(JVM_LIBRARY)).then_some(JvmProcess { process, mapped }))
    }

    pub fn is_openj9(&self) -> bool {
        self.mapped.iter().any(|file| is_openj9_library(&file.path))
    }

    pub fn has_agent(&self) -> bool {
        self.has_mark() || self.agent_libraries().next().is_some()
    }

    /// Known by what they export, whatever their files are called.
    pub fn agent_libraries(&self) -> impl Iterator<Item = AgentLibrary<'_>> {
        self.mapped.iter().filter(|file| file.has_code).filter_map(|file| {
            let Ok(start) = self.process.read_start_of(file, SYMBOL_TABLE_BYTES) else {
                // Only root may be able to read a deleted file, such as the jar's copy.
                let is_first_release = !self.has_mark();
                return is_named(&file.path, "libearlyret").then_some(AgentLibrary { file, is_first_release });
            };
            let start = String::from_utf8_lossy(&start);
            let is_first_release = !start.contains(ONE_AGENT_SYMBOL);
            start.contains(ANY_RELEASE_SYMBOL).then_some(AgentLibrary { file, is_first_release })
        })
    }

    pub fn expect_one_agent(&self) -> Result<(), SeveralAgents> {
        let mut separate = self.agent_libraries().filter(|library| library.is_first_release);
        match separate.next() {
            Some(library) if self.has_mark() || separate.next().is_some() => {
                Err(SeveralAgents { pid: self.process.pid, library: library.file.path.clone() })
            }
            _ => Ok(()),
        }
    }

    /// The file of counters that `jstat` reads.
    pub fn performance_data(&self) -> Option<&Path> {
        let mut paths = self.mapped.iter().filter(|file| !file.is_deleted).map(|file| file.path.as_path());
        paths.find(|path| path.parent().is_some_and(|directory| is_named(directory, "hsperfdata_")))
    }

    fn has_mark(&self) -> bool {
        self.mapped.iter().any(|file| file.is_mark(AGENT_MARK))
    }
}

fn is_named(path: &Path, prefix: &str) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(prefix.as_bytes()))
}

/// OpenJ9 has a `libjvm` too, which hands over to this. Its name ends with a version.
fn is_openj9_library(path: &Path) -> bool {
    is_named(path, "libj9vm")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn knows_openj9_by_its_own_library_and_not_by_a_folder() {
        let paths = ["/jdk/lib/default/libj9vm29.so", "/jdk/lib/server/libjvm.so", "/libj9vm/lib/server/libjvm.so"];
        assert_eq!(paths.map(|path| is_openj9_library(path.as_ref())), [true, false, false]);
    }
}
