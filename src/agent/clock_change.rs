//! `earlyret clock`: a move stands only once its command has succeeded, or for as long as it holds it.

use super::change::Command;
use crate::clock::ClockSpec;
use crate::control::message::Reply;
use crate::control::server::Handled;
use crate::log;
use crate::report::ClockReport;

impl Command<'_> {
    pub fn move_clock(self, spec: &ClockSpec) -> Handled {
        let (Self { env, client, .. }, clock) = (self, &self.agent.engine.clock);
        let report = || Reply::Clock(clock.report().unwrap_or_else(ClockReport::real));
        clock.prepare_for(env, spec)?;
        client.require_waiting()?;
        let id = clock.push(env, spec)?;
        self.log_lasting(format!("set the clock to {spec}"));
        if client.deliver(report()).is_ok() {
            if !client.is_holding() {
                clock.keep(id);
                return Ok(None);
            }
            client.hold(|| clock.has(id).then(|| Reply::Counts(Vec::new())));
        }
        if clock.withdraw(env, id).inspect_err(|error| log::error(error))? {
            self.log(format!("took back the clock's move to {spec}, as its command has ended"));
        }
        Ok(Some(report()))
    }
}
