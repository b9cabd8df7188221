//! `earlyret completions`

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Outcome, output};

/// Print a shell's completion script
#[derive(clap::Args)]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn execute(self) -> Outcome {
        // Through a buffer, since the generator panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "earlyret", &mut script);
        output::bytes(&script)
    }
}
