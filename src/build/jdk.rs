//! The JDK's compiler, documentation tool and archiver.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::{Result, remove_folder, run};

/// The tools finish before the optimising compiler would pay off.
const QUICK_START: &str = "-J-XX:TieredStopAtLevel=1";
/// Public only for the other packages' sake, so it gets no Javadoc.
const INTERNAL_PACKAGE: &str = "earlyret/adapter";

pub struct Jdk {
    tools: PathBuf,
}

impl Jdk {
    pub fn find() -> Result<Jdk> {
        const NEED: &str = "building earlyret needs a JDK, 8 or later";
        let [name, archiver] = ["javac", "jar"].map(|tool| format!("{tool}{}", env::consts::EXE_SUFFIX));
        let javac = match env::var_os("JAVA_HOME").filter(|home| !home.is_empty()) {
            Some(home) => Some(Path::new(&home).join("bin").join(&name))
                .filter(|javac| javac.is_file())
                .ok_or_else(|| format!("{NEED}, but JAVA_HOME ({}) has no bin/javac", home.display()))?,
            None => env::split_paths(&env::var_os("PATH").unwrap_or_default())
                .map(|directory| directory.join(&name))
                // Oracle's installer for Windows puts a folder on PATH that has only a few of the tools.
                .find(|javac| javac.canonicalize().is_ok_and(|real| real.with_file_name(&archiver).is_file()))
                .ok_or_else(|| format!("{NEED}: put its bin on PATH, or set JAVA_HOME"))?,
        };
        let mut tools = javac.canonicalize()?;
        tools.pop();
        Ok(Jdk { tools })
    }

    /// Compiles the folders to Java 8 bytecode. The sources in `stubs` are compiled against, and yield no classes.
    pub fn compile(&self, folders: &[&str], stubs: Option<&str>, classes: &Path) -> Result<()> {
        self.fill_if_stale(classes, folders, stubs, |sources| {
            let mut javac = self.tool("javac");
            javac.args(self.java_8_flags()).args(["-Xlint:-options", "-proc:none", "-encoding", "UTF-8"]);
            // An explicit class path keeps the builder's CLASSPATH out.
            javac.arg("-classpath").arg(classes).arg("-d").arg(classes);
            if let Some(stubs) = stubs {
                javac.args(["-sourcepath", stubs, "-implicit:none"]);
            }
            run(javac.args(sources))
        })
    }

    /// Makes the two jars that an IDE shows beside the classes.
    pub fn document(&self, folders: &[&str], stubs: &str, sources_jar: &Path, javadoc_jar: &Path) -> Result<()> {
        let pages = javadoc_jar.with_extension("");
        self.fill_if_stale(&pages, folders, Some(stubs), |sources| {
            let mut javadoc = self.tool("javadoc");
            // The checks differ from JDK to JDK, so they are left to .ci/lint-java.
            javadoc.args(["-Xdoclint:none", "-quiet", "-notimestamp", "-noindex", "-windowtitle", "earlyret"]);
            javadoc.args(["-encoding", "UTF-8", "-docencoding", "UTF-8", "-charset", "UTF-8"]);
            javadoc.arg("-sourcepath").arg(env::join_paths(folders.iter().chain([&stubs]))?);
            let published =
                sources.iter().filter(|source| !source.parent().is_some_and(|it| it.ends_with(INTERNAL_PACKAGE)));
            run(javadoc.arg("-classpath").arg(&pages).arg("-d").arg(&pages).args(published))?;
            // JDK 23 and later add 4 MB of fonts.
            remove_folder(&pages.join("resource-files/fonts"))
        })?;
        self.archive(javadoc_jar, None, &[&pages])?;
        self.archive(sources_jar, None, &folders.iter().map(Path::new).collect::<Vec<_>>())
    }

    /// Makes a jar of the files below each of the roots.
    pub fn archive(&self, jar: &Path, manifest: Option<&Path>, roots: &[&Path]) -> Result<()> {
        let mut archiver = self.tool("jar");
        archiver.arg(if manifest.is_some() { "cfm" } else { "cf" }).arg(jar).args(manifest);
        if let [root] = roots {
            // Windows limits a command line to 32,767 characters.
            return run(archiver.arg("-C").arg(root).arg("."));
        }
        // File by file, since JDK 8 refuses a folder that two roots share.
        for root in roots {
            for file in files_below(root)? {
                archiver.arg("-C").arg(root).arg(file.strip_prefix(root)?);
            }
        }
        run(&mut archiver)
    }

    /// Empties `output` and fills it from the folders' Java files, unless it was made from just these.
    fn fill_if_stale(
        &self,
        output: &Path,
        folders: &[&str],
        stubs: Option<&str>,
        fill: impl FnOnce(&[PathBuf]) -> Result<()>,
    ) -> Result<()> {
        let sources = java_files(folders)?;
        let stamp = output.with_extension("stamp");
        let fingerprint = self.fingerprint(sources.iter().chain(&java_files(stubs.as_slice())?))?;
        if sources.is_empty() || fs::read_to_string(&stamp).is_ok_and(|built| built == fingerprint) {
            return Ok(());
        }

        fs::write(&stamp, "")?;
        remove_folder(output)?;
        fs::create_dir_all(output)?;
        fill(&sources)?;
        Ok(fs::write(stamp, fingerprint)?)
    }

    fn java_8_flags(&self) -> &'static [&'static str] {
        const RELEASE: &[&str] = &["--release", "8"];
        let knows_release = run(self.tool("javac").args(RELEASE).arg("-version")).is_ok();
        if knows_release { RELEASE } else { &["-source", "8", "-target", "8"] }
    }

    fn fingerprint<'a>(&self, sources: impl Iterator<Item = &'a PathBuf>) -> Result<String> {
        let mut hasher = DefaultHasher::new();
        (&self.tools, include_str!("jdk.rs")).hash(&mut hasher);
        for source in sources {
            (source, fs::read(source)?).hash(&mut hasher);
        }
        Ok(hasher.finish().to_string())
    }

    fn tool(&self, name: &str) -> Command {
        let mut command = Command::new(self.tools.join(name));
        command.arg(QUICK_START);
        command
    }
}

fn java_files(folders: &[&str]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for folder in folders.iter().map(Path::new).filter(|folder| folder.exists()) {
        files.extend(files_below(folder)?);
    }
    files.retain(|file| file.extension().is_some_and(|extension| extension == "java"));
    Ok(files)
}

fn files_below(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(files_below(&path)?);
        } else {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}
