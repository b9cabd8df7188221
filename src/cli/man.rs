//! `earlyret man`

use std::io::{self, Write};

use clap::{Command, CommandFactory};

use super::{Cli, EPILOGUE, Outcome, output};

/// Print the manual page, in roff
#[derive(clap::Args)]
pub struct Man {}

impl Man {
    /// One page for all the commands, where the generator would refer to a page for each.
    pub fn execute(self) -> Outcome {
        let mut cli = Cli::command();
        cli.build();
        let whole = clap_mangen::Man::new(cli.clone());
        let mut page = Vec::new();
        whole.render_title(&mut page)?;
        whole.render_name_section(&mut page)?;
        whole.render_synopsis_section(&mut page)?;
        writeln!(page, ".SH DESCRIPTION\n.nf\n{}\n.fi\n.SH COMMANDS", EPILOGUE.replace('-', r"\-"))?;
        for command in cli.get_subcommands() {
            write_subsection(command, &mut page)?;
        }
        output::bytes(&page)
    }
}

fn write_subsection(command: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    let own_page = clap_mangen::Man::new(command.clone().mut_arg("help", |help| help.hide(true)));
    let mut sections = Vec::new();
    own_page.render_synopsis_section(&mut sections)?;
    own_page.render_description_section(&mut sections)?;
    own_page.render_options_section(&mut sections)?;

    writeln!(page, ".SS {}", command.get_name())?;
    for line in String::from_utf8_lossy(&sections).lines() {
        writeln!(page, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
    }
    Ok(())
}
