//! What arming a class would come to. Rules are compiled, placed and spliced as ever, but on a state and a class file
//! that are then thrown away.

use std::collections::HashMap;
use std::sync::Arc;

use super::class::{ArmedSite, State};
use super::obstacle::{self, Obstacle};
use super::place::SiteKey;
use super::runtime::Runtime;
use super::site::Site;
use super::{Arming, Engine, placement};
use crate::classfile::Refusal;
use crate::jvm::Class;
use crate::report::Placement;
use crate::sync::Locking;

impl Engine {
    /// Notes on the rules what [`Self::arm`] would.
    pub fn dry_run(&self, runtime: &Runtime, class: &Class, armings: &[Arming]) {
        let (env, mut trial) = (class.env(), State::default());
        for (number, arming) in (0..).zip(armings) {
            match self.plan(runtime, class, arming) {
                Ok((plan, _)) => {
                    let key = SiteKey { method: arming.method.id, place: arming.place.clone() };
                    let new = || ArmedSite::new(arming, Arc::new(Site::unpublished(number)), None);
                    trial.armed.entry(key).or_insert_with(new).add(plan, env);
                }
                Err(obstacle) => arming.subject.note_unarmed(&obstacle),
            }
        }
        let how = self.place_beside_armed(class, &mut trial);
        if how == Placement::Bytecode && !trial.armed.is_empty() {
            let refused = refused_hooks(runtime, class, &trial);
            trial.give_up(env, |armed, _| refused.get(&armed.number()).cloned());
        }
        trial.armed.values().for_each(|armed| armed.note_armed(how));
    }

    fn place_beside_armed(&self, class: &Class, trial: &mut State) -> Placement {
        let against_prologues = obstacle::to_patching(class).unwrap_or_else(|error| Some(error.into()));
        let choose = |real: &State| {
            let is_idle = real.armed.values().all(ArmedSite::is_idle);
            let against_prologues = if is_idle { against_prologues } else { real.against_prologues.clone() };
            let for_class = [real.against_breakpoint(self, class), against_prologues];
            let mut class_facts = real.class_facts(self);
            class_facts.has_prologues &= !is_idle;
            let rule_facts = [real.rule_facts(&for_class), trial.rule_facts(&for_class)].concat();
            (placement::choose(class_facts, &rule_facts), for_class)
        };
        let (how, for_class) = match self.armed_class(class) {
            Some(armed) => choose(&armed.state.locked()),
            None => choose(&State::of(class).unwrap_or_default()),
        };
        trial.give_up_unless_allowed(self, class.env(), &for_class, how);
        how
    }
}

/// Only a retransformation gives the class's own bytes, so this goes by the file that its loader serves, if any.
fn refused_hooks(runtime: &Runtime, class: &Class, trial: &State) -> HashMap<i64, Obstacle> {
    let mut refused = HashMap::new();
    if let Ok(Some(file)) = class.class_file() {
        trial.splice(runtime, &file, &mut refused);
    }
    // The checker has seen these in the loaded class, which another agent may have changed.
    refused.retain(|_, why| !matches!(why, Obstacle::Method(Refusal::NoSuchMethod | Refusal::NoSuchPlace)));
    refused
}
