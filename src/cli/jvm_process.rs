//! Telling a JVM from other processes, by the files that it has mapped.

use std::io;
use std::path::{Path, PathBuf};

use earlyret::os::Process;

pub struct JvmProcess {
    pub process: Process,
    mapped: Vec<PathBuf>,
}

impl JvmProcess {
    /// `None` if the process is no JVM.
    pub fn of(process: Process) -> io::Result<Option<JvmProcess>> {
        let mapped = process.mapped_files()?;
        Ok(mapped.iter().any(|file| file.ends_with("libjvm.so")).then_some(JvmProcess { process, mapped }))
    }

    /// The copy that the jar loads has digits after the name.
    pub fn agent_library(&self) -> Option<&Path> {
        self.mapped_file(|file| is_named(file, "libearlyret") && file.extension() == Some("so".as_ref()))
    }

    /// The file of counters that `jstat` reads.
    pub fn performance_data(&self) -> Option<&Path> {
        self.mapped_file(|file| file.parent().is_some_and(|directory| is_named(directory, "hsperfdata_")))
    }

    fn mapped_file(&self, is_wanted: impl Fn(&Path) -> bool) -> Option<&Path> {
        self.mapped.iter().map(PathBuf::as_path).find(|file| is_wanted(file))
    }
}

fn is_named(path: &Path, prefix: &str) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(prefix.as_bytes()))
}
