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
        let path = if self.jar { JAR.unpack() } else { LIBRARY.unpack() }?;
        output::bytes(&[path.as_os_str().as_encoded_bytes(), b"\n"].concat())
    }
}
