//! What the agent does for a request on the control socket.

use std::error::Error;

use super::{Agent, RuleError, threads};
use crate::control::message::{Reply, Request};
use crate::control::server::Client;
use crate::engine::{Origin, as_agent};
use crate::jvm::Env;
use crate::log;
use crate::report::ClockReport;
use crate::rule::parse_rule;

pub(super) fn handle(agent: &'static Agent, request: Request, client: Client) -> Result<Reply, Box<dyn Error>> {
    as_agent(|| agent.vm.attached(c"earlyret-control", |env| answer(agent, env, request, client))?)
}

fn answer(agent: &'static Agent, env: Env, request: Request, client: Client) -> Result<Reply, Box<dyn Error>> {
    Ok(match request {
        Request::Status => Reply::Report(agent.report(env)),
        Request::Add { rule } => {
            let state = agent.add(env, parse_rule(&rule)?, Origin::default())?;
            log::change(format_args!("added {state}"));
            Reply::Rule(agent.rule_report(env, &state))
        }
        Request::Remove { id } => {
            let state = agent.remove(env, id)?;
            if !agent.registry.archive(id) {
                return Err(RuleError::NoSuchRule(id).into());
            }
            log::change(format_args!("removed {state}"));
            Reply::Removed(vec![agent.rule_report(env, &state)])
        }
        Request::RemoveAll => {
            let states = agent.registry.unarchived();
            agent.remove_all(env, &states);
            for state in states.iter().filter(|state| agent.registry.archive(state.id)) {
                log::change(format_args!("removed {state}"));
            }
            Reply::Removed(agent.rule_reports(env, &states))
        }
        Request::Clock { spec } => {
            let spec = spec.parse()?;
            agent.engine.clock.set(env, &spec)?;
            log::change(format_args!("set the clock to {spec}"));
            Reply::Clock(agent.engine.clock.report().unwrap_or_else(ClockReport::real))
        }
        Request::Threads => Reply::Threads(threads::list(env)?),
        Request::Unstick(request) => {
            let freed = agent.unstick_named(env, &request, client)?;
            log::change(format_args!("ended a call on thread \"{}\" with `{}`", freed.thread, request.rule));
            Reply::Freed(freed)
        }
    })
}
