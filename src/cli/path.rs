//! `earlyret path`

use super::carried::{JAR, LIBRARY};
use super::{Outcome, output};

/// Print the agent library's absolute path, for -agentpath
#[derive(clap::Args)]
pub struct Path {
    /// Print the path of the jar with the Java API instead
    #[arg(long)]
    jar: bool,
}

impl Path {
    pub fn execute(self) -> Outcome {
        let path = if self.jar {
            JAR.unpack()?
        } else {
            // A file that no JVM can load is still good for copying.
            LIBRARY.unpack_loadable().or_else(|error| LIBRARY.unpack().inspect(|_| output::warning(error)))?
        };
        output::bytes(&[path.as_os_str().as_encoded_bytes(), b"\n"].concat())
    }
}
