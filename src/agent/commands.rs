//! What the agent does for a request on the control socket.

use super::change::Command;
use super::{Agent, threads};
use crate::control::message::{Reply, Request};
use crate::control::server::{Client, Handled};
use crate::engine::as_agent;
use crate::report::AGENT_VERSION;
use crate::rule::parse_rule;

#[derive(Debug, thiserror::Error)]
#[error("`hold` takes a change, and only once")]
struct HeldTwice;

pub(super) fn handle(agent: &'static Agent, request: Request, client: &Client) -> Handled {
    if request == Request::Version {
        return Ok(Some(Reply::AgentVersion(AGENT_VERSION.to_owned())));
    }
    as_agent(|| agent.vm.attached(c"earlyret-control", |env| answer(Command { agent, env, client }, request))?)
}

fn answer(command: Command, request: Request) -> Handled {
    let Command { agent, env, client } = command;
    match request {
        Request::Version | Request::Hold { .. } => Err(HeldTwice.into()),
        Request::Status => Ok(Some(Reply::Report(agent.status(env)))),
        Request::Add { rule } => command.add(parse_rule(&rule)?),
        Request::Apply { rules, tag } => {
            command.apply(rules.iter().map(|rule| parse_rule(rule)).collect::<Result<_, _>>()?, tag)
        }
        Request::Remove { id } => command.remove_one(id),
        Request::RemoveTag { tag } => command.remove_tagged(&tag),
        Request::RemoveAll => command.remove_all(),
        Request::Clock { spec } => command.move_clock(&spec.parse()?),
        Request::Threads => Ok(Some(Reply::Threads(threads::list(env)?))),
        Request::Unstick(request) => {
            let freed = agent.unstick_named(env, &request, client)?;
            command.log(format!("ended a call on thread \"{}\" with `{}`", freed.thread, request.rule));
            Ok(Some(Reply::Freed(freed)))
        }
    }
}
