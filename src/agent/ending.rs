//! The end of the JVM: the report, the rules that never fired, and `strict`.

use super::Agent;
use crate::engine::COSTLY_CALLS;
use crate::jvm::Env;
use crate::options::{EngineChoice, LogLevel};
use crate::report::{Report, State};
use crate::sync::Locking;
use crate::{log, os};

const STRICT_FAILURE: i32 = 3;

impl Agent {
    pub(super) fn finish(&self, env: Env) {
        self.let_watches_deliver();
        let report = self.sign_off(env);
        let mut has_idle_rule = false;
        for rule in &report.rules {
            let Some(state) = self.registry.rule(rule.id) else { continue };
            if self.engine.choice == EngineChoice::Force && rule.calls >= COSTLY_CALLS && rule.state != State::Removed {
                log::warning(format_args!(
                    "{state} met {} calls; engine=patch would make them far cheaper",
                    rule.calls
                ));
            }
            // `earlyret run` judges its own rules over all of its JVMs.
            let is_judged_here =
                !(state.origin.at_start && self.session.get().is_some_and(|run| run.gave(&state.text)));
            if let Some(warning) = rule.never_fired_warning().filter(|_| is_judged_here) {
                log::warning(warning);
                has_idle_rule |= state.origin.at_start;
            }
        }
        if has_idle_rule && self.options.locked().strict_at_exit {
            // Not now, so that the JVM and the other agents finish their own work first.
            os::on_process_exit(fail_strictly);
        }
        // Daemon threads run on for a moment, and from now on every JVMTI call fails.
        log::set_level(LogLevel::Off);
    }

    /// A rule that the JVM was started with has been rejected.
    pub(super) fn stop_if_strict(&self, env: Env) {
        if self.options.locked().strict {
            self.sign_off(env);
            log::error("stopping, because a rule was rejected under `strict`");
            // Shutdown hooks could need the class that this thread is linking.
            os::exit_at_once(STRICT_FAILURE);
        }
    }

    fn sign_off(&self, env: Env) -> Report {
        if let Some(server) = &*self.server.locked() {
            server.close();
        }
        let report = self.report(env);
        let paths = self.options.locked().reports.clone();
        for path in paths {
            if let Err(error) = report.write(&path) {
                log::error(format_args!("cannot write the report {}: {error}", path.display()));
            }
        }
        if let Some(Err(error)) = self.session.get().map(|session| session.leave_report(&report)) {
            log::info(format_args!("`earlyret run` has ended, so it gets no report: {error}"));
        }
        report
    }
}

extern "C" fn fail_strictly() {
    os::exit_at_once(STRICT_FAILURE);
}
