//! What the agent does for a request on the control socket.

use std::error::Error;

use super::reporting::{rule_report, rule_reports};
use super::{Agent, RuleError, threads};
use crate::control::message::{Reply, Request};
use crate::control::server::Client;
use crate::engine::as_agent;
use crate::jvm::Env;
use crate::log;
use crate::plan::Origin;
use crate::rule::parse_rule;

pub(super) fn handle(agent: &Agent, request: Request, client: Client) -> Result<Reply, Box<dyn Error>> {
    as_agent(|| agent.vm.attached(c"earlyret-control", |env| answer(agent, env, request, client))?)
}

fn answer(agent: &Agent, env: Env, request: Request, client: Client) -> Result<Reply, Box<dyn Error>> {
    Ok(match request {
        Request::Status => Reply::Report(agent.report(env)),
        Request::Add { rule } => {
            let tracker = agent.add(env, parse_rule(&rule)?, Origin::default())?;
            log::change(format_args!("added {tracker}"));
            Reply::Rule(rule_report(env, &tracker))
        }
        Request::Remove { id } => {
            let tracker = agent.remove(env, id)?;
            if !agent.ledger.archive(id) {
                return Err(RuleError::NoSuchRule(id).into());
            }
            log::change(format_args!("removed {tracker}"));
            Reply::Removed(vec![rule_report(env, &tracker)])
        }
        Request::RemoveAll => {
            let trackers = agent.ledger.unarchived();
            agent.remove_all(env, &trackers);
            for tracker in trackers.iter().filter(|tracker| agent.ledger.archive(tracker.id)) {
                log::change(format_args!("removed {tracker}"));
            }
            Reply::Removed(rule_reports(env, &trackers))
        }
        Request::Threads => Reply::Threads(threads::list(env)?),
        Request::Unstick(request) => {
            let freed = agent.unstick_named(env, &request, client)?;
            log::change(format_args!("ended a call on thread \"{}\" with `{}`", freed.thread, request.rule));
            Reply::Freed(freed)
        }
    })
}
