//! What the agent does for a request on the control socket.

use super::change::Command;
use super::{Agent, inspection, threads};
use crate::control::message::{Reply, Request};
use crate::control::server::{Client, Handled};
use crate::engine::as_agent;
use crate::inspect::parse_listed;
use crate::jvm::{Env, JvmError};
use crate::report::AGENT_VERSION;
use crate::rule::{ParsedRule, SyntaxError, parse_rule, parse_watch};

#[derive(Debug, thiserror::Error)]
enum CommandError {
    #[error("`hold` takes a change, and only once")]
    HeldTwice,
    #[error("the agent gets no thread in the JVM, whose heap may be full: {0}")]
    NoThread(JvmError),
}

pub(super) fn handle(agent: &'static Agent, request: Request, client: &Client) -> Handled {
    if request == Request::Version {
        return Ok(Some(Reply::AgentVersion(AGENT_VERSION.to_owned())));
    }
    let on_own_thread = |env: Env| answer(Command { agent, env, client }, request.clone());
    as_agent(|| agent.vm.attached_aside(c"earlyret-control", on_own_thread)).unwrap_or_else(|error| {
        let (is_essential, client) = (request.is_removal() || request == Request::Status, client.clone());
        // An error's type need not suit another thread.
        let work =
            move |env: Env| answer(Command { agent, env, client: &client }, request).map_err(|it| it.to_string());
        Ok(is_essential.then(|| agent.standby.run(work)).flatten().ok_or(CommandError::NoThread(error))??)
    })
}

fn parse_all(rules: &[String]) -> Result<Vec<ParsedRule>, SyntaxError> {
    rules.iter().map(|rule| parse_rule(rule)).collect()
}

fn answer(command: Command, request: Request) -> Handled {
    let Command { agent, env, .. } = command;
    match request {
        Request::Version | Request::Hold { .. } => Err(CommandError::HeldTwice.into()),
        Request::Status => Ok(Some(Reply::Report(agent.status(env)))),
        Request::Add { rule } => command.add(parse_rule(&rule)?),
        Request::Apply { rules, tag } => command.apply(parse_all(&rules)?, tag),
        Request::Remove { id } => command.remove_one(id),
        Request::RemoveTag { tag } => command.remove_tagged(&tag),
        Request::RemoveAll => command.remove_all(),
        Request::Clock { spec } => command.move_clock(&spec.parse()?),
        Request::Methods { target } => Ok(Some(Reply::Methods(inspection::methods(env, &parse_listed(&target)?)?))),
        Request::DryRun { rules, tag } => Ok(Some(Reply::DryRun(agent.dry_run(env, parse_all(&rules)?, tag)?))),
        Request::Watch { rule, json } => command.watch(parse_watch(&rule)?, json),
        Request::Threads => Ok(Some(Reply::Threads(threads::list(env)?))),
        Request::Unstick(request) => command.unstick_one(request),
        Request::UnstickEach(request) => command.unstick_each(&request),
    }
}
