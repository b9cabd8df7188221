//! The user's classes, in a JVM that this process starts.

use std::cell::OnceCell;

use crate::check::{self, Rejection};
use crate::jvm::{Class, Env, Global, JvmResult, Object, Value};
use crate::rule::Target;

const TOOL: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/tool/earlyret/ClassPath.class"));

pub(super) struct ClassPath {
    path: String,
    tool: Global,
    loader: Global,
    /// Listing them takes a second, so only a wildcard or a misspelt name does it.
    names: OnceCell<Vec<String>>,
}

fn call<'e>(tool: &Class<'e>, name: &str, returns: &str, path: &str) -> JvmResult<Object<'e>> {
    let method = tool.method(name, &format!("(Ljava/lang/String;)Ljava/lang/{returns};"), true)?;
    method.call(tool.env(), &[Value::Object(tool.env().string(path)?)])?.non_null()
}

impl ClassPath {
    pub fn open(env: Env, path: String) -> JvmResult<Self> {
        let tool = env.define_boot_class("earlyret.ClassPath", TOOL)?;
        let loader = call(&tool, "loader", "ClassLoader", &path)?.to_global()?;
        Ok(Self { path, tool: tool.object().to_global()?, loader, names: OnceCell::new() })
    }

    fn names(&self, env: Env) -> JvmResult<&[String]> {
        if let Some(names) = self.names.get() {
            return Ok(names);
        }
        let listed = call(&self.tool.local(env)?.into_class()?, "names", "String", &self.path)?.text()?;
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
