//! `earlyret ps`

use std::path::Path;

use earlyret::os::Process;
use serde::Serialize;

use super::jvm_process::JvmProcess;
use super::{Outcome, output};

/// The launcher's options whose value is a separate argument.
const OPTIONS_WITH_VALUE: [&str; 14] = [
    "-cp",
    "-classpath",
    "--class-path",
    "-p",
    "--module-path",
    "--upgrade-module-path",
    "--add-modules",
    "--limit-modules",
    "--add-exports",
    "--add-opens",
    "--add-reads",
    "--patch-module",
    "--enable-native-access",
    "--source",
];

/// List this user's JVMs, and which of them have the agent
///
/// Root sees every user's, and those in containers are included. The agent column is "control" if the JVM takes
/// commands, "loaded" if it has the agent without its control socket, and "none" otherwise.
#[derive(clap::Args)]
pub struct Ps {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Entry {
    pid: u32,
    agent: &'static str,
    command: String,
}

impl Ps {
    pub fn execute(self) -> Outcome {
        let entries: Vec<Entry> =
            Process::all_own()?.into_iter().filter_map(|process| JvmProcess::of(process).ok()?).map(entry).collect();
        if self.json {
            return output::json(&entries);
        }
        let rows = entries.into_iter().map(|entry| [entry.pid.to_string(), entry.agent.into(), entry.command]);
        output::lines(output::table([["PID", "AGENT", "COMMAND"].map(String::from)].into_iter().chain(rows)))
    }
}

fn entry(jvm: JvmProcess) -> Entry {
    let agent = if jvm.process.has_control_socket() {
        "control"
    } else if jvm.has_agent() {
        "loaded"
    } else {
        "none"
    };
    jvm.expect_one_agent().unwrap_or_else(output::warning);
    Entry { pid: jvm.process.pid, agent, command: program(&jvm.process.arguments()).join(" ") }
}

/// The main class, jar or module with its arguments, where the command line shows it; otherwise all of that.
fn program(command_line: &[String]) -> &[String] {
    let Some((_, mut rest)) = command_line.split_first().filter(|(launcher, _)| Path::new(launcher).ends_with("java"))
    else {
        return command_line;
    };
    loop {
        rest = match rest {
            [] => return command_line,
            [option, _, after @ ..] if OPTIONS_WITH_VALUE.contains(&option.as_str()) => after,
            [option, after @ ..] if option.starts_with('-') && !option.starts_with("--module=") => after,
            _ => return rest,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shows_the_program_without_the_jvms_options() {
        for (line, shown) in [
            ("/jdk/bin/java -Xmx1g -cp a.jar a.Main -cp x", "a.Main -cp x"),
            ("java --add-opens a/b=c -jar app.jar serve", "app.jar serve"),
            ("java -p mods --module=app/a.Main x", "--module=app/a.Main x"),
            ("java -version", "java -version"),
            ("javac -d out A.java", "javac -d out A.java"),
        ] {
            let arguments: Vec<String> = line.split(' ').map(String::from).collect();
            assert_eq!(program(&arguments).join(" "), shown);
        }
    }
}
