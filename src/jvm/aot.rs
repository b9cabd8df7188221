//! The two JVMs that make an AOT cache: one records a run of the program, and another assembles the cache.

use super::{Env, JdkMethod, JvmResult};

const FIRST_WITH_AOT_CACHE: u32 = 24;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AotStep {
    Recording,
    /// It inherits the recording JVM's options, agents included, and runs none of the program.
    Assembling,
}

impl Env<'_> {
    pub fn aot_step(self) -> JvmResult<Option<AotStep>> {
        static ARGUMENTS: JdkMethod =
            JdkMethod::of_class("jdk.internal.misc.VM", "getRuntimeArguments", "()[Ljava/lang/String;");
        if self.vm().jdk_version() < FIRST_WITH_AOT_CACHE {
            return Ok(None);
        }
        let Some(array) = ARGUMENTS.call(self, &[])?.into_object() else { return Ok(None) };
        let argument = |index| array.element(index)?.non_null()?.text();
        let arguments = (0..array.array_length()?.unwrap_or(0)).map(argument).collect::<JvmResult<Vec<_>>>()?;
        let last = |prefix| arguments.iter().rev().find_map(|argument| argument.strip_prefix(prefix));
        Ok(match (last("-XX:AOTMode="), last("-XX:AOTCacheOutput=")) {
            (Some("create"), _) => Some(AotStep::Assembling),
            (Some("record"), _) | (None | Some("auto"), Some(_)) => Some(AotStep::Recording),
            _ => None,
        })
    }
}
