//! What `check` and `methods` share: finding a JDK, and starting its JVM on the user's class path.

use std::error::Error;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use earlyret::inspect::Inspector;
use earlyret::os::{self, JVM_LIBRARY};

#[derive(clap::Args)]
pub struct Inspection {
    /// Jars, WARs, folders and DIR/*; the default is CLASSPATH, else the current directory
    #[arg(long, visible_alias = "cp", alias = "classpath", value_name = "CP")]
    class_path: Option<OsString>,
}

#[derive(Debug, thiserror::Error)]
enum SetupError {
    #[error("there is no java on PATH; install a JDK, or set JAVA_HOME")]
    NoJava,
    #[error("JAVA_HOME is {}, which holds no {JVM_LIBRARY}", .0.display())]
    BadJavaHome(PathBuf),
    #[error("the java on PATH is {}, which has no {JVM_LIBRARY} near it; set JAVA_HOME", .0.display())]
    Wrapper(PathBuf),
    #[error("cannot read the class path entry {}: {cause}", entry.display())]
    Entry { entry: PathBuf, cause: io::Error },
}

impl Inspection {
    pub fn start(&self) -> Result<Inspector, Box<dyn Error>> {
        let class_path = self.class_path.clone().or_else(|| env::var_os("CLASSPATH")).unwrap_or_default();
        Ok(Inspector::start(&find_libjvm()?, &expand(&class_path)?)?)
    }
}

/// A JVM takes options from these variables, and an agent among them would run code. Call this before
/// reading or printing anything.
pub fn restart_without_tool_options() -> io::Result<()> {
    const VARIABLES: [&str; 2] = ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"];
    if VARIABLES.iter().all(|name| env::var_os(name).is_none()) {
        return Ok(());
    }
    let mut again = Command::new(env::current_exe()?);
    Err(os::replace_process(again.args(env::args_os().skip(1)).env_remove(VARIABLES[0]).env_remove(VARIABLES[1])))
}

fn find_libjvm() -> Result<PathBuf, SetupError> {
    if let Some(home) = env::var_os("JAVA_HOME").filter(|home| !home.is_empty()).map(PathBuf::from) {
        return libjvm_in(&home).ok_or(SetupError::BadJavaHome(home));
    }
    let java = os::find_on_path("java").ok_or(SetupError::NoJava)?;
    java.ancestors().nth(2).and_then(libjvm_in).ok_or(SetupError::Wrapper(java))
}

/// OpenJ9 also has its JVM under `server`.
fn libjvm_in(home: &Path) -> Option<PathBuf> {
    os::jvm_directories(home)
        .iter()
        .flat_map(|libraries| ["server", "client"].map(|variant| libraries.join(variant).join(JVM_LIBRARY)))
        .find(|libjvm| libjvm.is_file())
}

/// As the launcher does, except that a missing entry is an error: it would only show later as a missing class.
fn expand(class_path: &OsStr) -> Result<Vec<PathBuf>, SetupError> {
    let mut expanded = Vec::new();
    for entry in env::split_paths(class_path) {
        let anchored = Path::new(".").join(&entry);
        let found = match anchored.parent() {
            Some(directory) if entry.ends_with("*") => jars_in(directory),
            _ => dunce::canonicalize(anchored).map(|path| vec![path]),
        };
        expanded.extend(found.map_err(|cause| SetupError::Entry { entry, cause })?);
    }
    Ok(expanded)
}

fn jars_in(directory: &Path) -> io::Result<Vec<PathBuf>> {
    let files = fs::read_dir(dunce::canonicalize(directory)?)?.map(|entry| Ok(entry?.path()));
    let mut jars = files.collect::<io::Result<Vec<_>>>()?;
    jars.retain(|file| file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("jar")));
    jars.sort();
    Ok(jars)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_stands_for_the_jars_and_an_empty_entry_for_the_current_directory() {
        let scratch = tempfile::tempdir().unwrap();
        let directory = dunce::canonicalize(scratch.path()).unwrap();
        for name in ["b.jar", "a.JAR", "notes.txt"] {
            fs::write(directory.join(name), "").unwrap();
        }
        let expanded = expand(&env::join_paths([directory.join("*"), PathBuf::new()]).unwrap()).unwrap();
        assert_eq!(expanded, [directory.join("a.JAR"), directory.join("b.jar"), env::current_dir().unwrap()]);
    }

    #[test]
    fn a_missing_entry_is_named() {
        for missing in ["absent.jar", "absent/*"] {
            assert!(expand(&env::join_paths([".", missing]).unwrap()).unwrap_err().to_string().contains(missing));
        }
    }
}
