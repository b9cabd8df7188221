//! The command line: a module for each command, and a few that they share.

mod add;
mod apply;
mod attach;
mod carried;
mod check;
mod clock;
mod completions;
mod dry_run;
mod hold;
mod inspection;
mod install_jar;
mod jvm_process;
mod man;
mod methods;
mod output;
mod path;
mod ps;
mod remote;
mod remove;
mod rules;
mod run;
mod status;
mod threads;
mod unstick;
mod watch;

use std::error::Error;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// An error is printed, and gives status 1.
type Outcome = Result<ExitCode, Box<dyn Error>>;

const EPILOGUE: &str = "\
A rule is TARGET = ACTION [CLAUSE...], for example:
  com.acme.Flags.enabled = false
  com.acme.Users.find(long) = java.util.Optional.empty() when arg0 == 42
  com.acme.Store.read = throw new java.io.IOException(\"disk gone\") after 2 times 1

The exit status is 0 for success, 1 for a rule or target at fault, and 2 for wrong usage.
`run` passes on its command's status, or gives 3 under --strict.";

/// Make chosen Java methods return early
#[derive(Parser)]
#[command(name = "earlyret", version, after_help = EPILOGUE, disable_help_subcommand = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Run),
    Path(path::Path),
    InstallJar(install_jar::InstallJar),
    Check(check::Check),
    Methods(methods::Methods),
    Ps(ps::Ps),
    Attach(attach::Attach),
    Add(add::Add),
    Apply(apply::Apply),
    Remove(remove::Remove),
    Status(status::Status),
    Clock(clock::Clock),
    Watch(watch::Watch),
    Threads(threads::Threads),
    Unstick(unstick::Unstick),
    Completions(completions::Completions),
    Man(man::Man),
}

pub fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Run(command) => command.execute(),
        Command::Path(command) => command.execute(),
        Command::InstallJar(command) => command.execute(),
        Command::Check(command) => command.execute(),
        Command::Methods(command) => command.execute(),
        Command::Ps(command) => command.execute(),
        Command::Attach(command) => command.execute(),
        Command::Add(command) => command.execute(),
        Command::Apply(command) => command.execute(),
        Command::Remove(command) => command.execute(),
        Command::Status(command) => command.execute(),
        Command::Clock(command) => command.execute(),
        Command::Watch(command) => command.execute(),
        Command::Threads(command) => command.execute(),
        Command::Unstick(command) => command.execute(),
        Command::Completions(command) => command.execute(),
        Command::Man(command) => command.execute(),
    };
    outcome.unwrap_or_else(|error| {
        output::error(error);
        ExitCode::FAILURE
    })
}
