//! The user's classes, in a JVM that this process starts.

use std::cell::OnceCell;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::{env, io};

use tempfile::{NamedTempFile, TempPath};

use crate::check::{self, Rejection};
use crate::jvm::{Class, Env, Global, JvmError, JvmResult, Value};
use crate::os;
use crate::rule::Target;

const BUNDLE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/tool/earlyret/Bundle.class"));
const CLASS_PATH: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/tool/earlyret/ClassPath.class"));

pub(super) struct ClassPath {
    /// An `earlyret.ClassPath`.
    tool: Global,
    loader: Global,
    /// The jars that were packed in others.
    _unpacked: Vec<Scratch>,
    /// Listing them takes a second, so only a wildcard or a misspelt name does it.
    names: OnceCell<Vec<String>>,
}

/// An empty file for the JVM to fill.
enum Scratch {
    /// Not even SIGKILL leaves it behind.
    Unnamed {
        _open: File,
        path: PathBuf,
    },
    Named(TempPath),
}

impl Scratch {
    fn create() -> io::Result<Scratch> {
        let (file, name) = NamedTempFile::new_in(scratch_directory())?.into_parts();
        Ok(match os::path_without_name(&file) {
            Some(path) => Scratch::Unnamed { _open: file, path },
            None => Scratch::Named(name),
        })
    }

    fn path(&self) -> &Path {
        match self {
            Scratch::Unnamed { path, .. } => path,
            Scratch::Named(path) => path,
        }
    }
}

fn scratch_directory() -> PathBuf {
    os::temporary_directories(env::var_os("TMPDIR")).next().expect("there is a directory")
}

#[derive(Debug, thiserror::Error)]
pub(super) enum ClassPathError {
    #[error("{0}")]
    Refused(String),
    #[error("cannot unpack nested jars in {}: {cause}; set TMPDIR to another folder", scratch_directory().display())]
    NoScratchFile { cause: io::Error },
    #[error(transparent)]
    Jvm(JvmError),
}

impl From<JvmError> for ClassPathError {
    fn from(error: JvmError) -> Self {
        match error {
            JvmError::Thrown { class, message: Some(why) } if class == "java.io.IOException" => Self::Refused(why),
            other => Self::Jvm(other),
        }
    }
}

fn path_list<'e, 'p>(env: Env<'e>, paths: impl Iterator<Item = &'p Path>) -> JvmResult<[Value<'e>; 1]> {
    Ok([Value::Object(env.string(&Vec::from_iter(paths.map(Path::to_string_lossy)).join("\0"))?)])
}

impl ClassPath {
    pub fn open(env: Env, entries: &[PathBuf]) -> Result<Self, ClassPathError> {
        env.define_boot_class("earlyret.Bundle", BUNDLE)?;
        let class = env.define_boot_class("earlyret.ClassPath", CLASS_PATH)?;
        let entries = path_list(env, entries.iter().map(PathBuf::as_path))?;
        let tool = class.method("read", "(Ljava/lang/String;)Learlyret/ClassPath;", true)?.call(env, &entries)?;
        let tool = tool.non_null()?;
        let packed_jars = class.method("packedJars", "()I", false)?.call_on(&tool, &[])?.scalar()?.bits();
        let unpacked: io::Result<Vec<_>> = (0..packed_jars).map(|_| Scratch::create()).collect();
        let unpacked = unpacked.map_err(|cause| ClassPathError::NoScratchFile { cause })?;
        let scratch = path_list(env, unpacked.iter().map(Scratch::path))?;
        let loader = class.method("loader", "(Ljava/lang/String;)Ljava/lang/ClassLoader;", false)?;
        let loader = loader.call_on(&tool, &scratch)?.non_null()?.to_global()?;
        Ok(Self { tool: tool.to_global()?, loader, _unpacked: unpacked, names: OnceCell::new() })
    }

    /// Windows deletes no file that the loader has open.
    pub fn close(&self, env: Env) -> JvmResult<()> {
        let loader = self.loader.object(env);
        loader.class().method("close", "()V", false)?.call_on(&loader, &[]).map(drop)
    }

    fn names(&self, env: Env) -> JvmResult<&[String]> {
        if let Some(names) = self.names.get() {
            return Ok(names);
        }
        let tool = self.tool.object(env);
        let listed = tool.class().method("names", "()Ljava/lang/String;", false)?.call_on(&tool, &[])?;
        let listed = listed.non_null()?.text()?;
        Ok(self.names.get_or_init(|| listed.lines().map(str::to_owned).collect()))
    }

    /// The names of the classes that the target matches; there is at least one.
    pub fn matching(&self, env: Env, target: &Target) -> Result<Vec<String>, Rejection> {
        let unreadable = |cause| Rejection::Unreadable { class: target.class.clone(), cause };
        let found: Vec<String> = if target.class_is_wildcard() {
            self.names(env).map_err(unreadable)?.iter().filter(|name| target.matches_class(name)).cloned().collect()
        } else {
            let class = check::load_named(env, &target.class, Some(&self.loader.object(env)))?;
            class.iter().map(Class::name).collect::<JvmResult<_>>().map_err(unreadable)?
        };
        if found.is_empty() {
            let known = || self.names(env).unwrap_or_default();
            return Err(check::why_no_class(env, target, Some(&self.loader.object(env)), known));
        }
        Ok(found)
    }

    pub fn load<'e>(&self, env: Env<'e>, name: &str) -> JvmResult<Class<'e>> {
        env.load_class(name, Some(&self.loader.object(env)))
    }
}
