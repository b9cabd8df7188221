//! One class's armed sites, and carrying out the placement that is chosen for them.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed, Ordering::SeqCst};
use std::sync::{Arc, Condvar, Mutex};
use std::thread::ThreadId;

use super::breakpoint::Breakpoint;
use super::gate::Gate;
use super::obstacle::{self, Obstacle};
use super::place::SiteKey;
use super::placement::{self, ClassFacts, HOT_CALLS, RuleFacts};
use super::plan::{Arming, Plan};
use super::runtime::{Runtime, Switch};
use super::site::{Site, Snapshot};
use super::{Ending, Engine, RuleState};
use crate::classfile::{MethodParameters, Place};
use crate::jvm::{Class, Env, JvmResult, Method, MethodId, Modifiers, WeakClass};
use crate::log;
use crate::options::EngineChoice;
use crate::report::Placement;
use crate::sync::Locking;

/// HotSpot compiles no method that has more bytes of code.
const LONGEST_COMPILED: usize = 8000;

fn is_fragile(class: &Class) -> bool {
    let vm = class.env().vm();
    vm.kind().misplaces_breakpoints(vm.jdk_version())
}

pub(super) struct ArmedClass {
    pub class: WeakClass,
    /// Held across JVMTI calls that run no Java code, and never across a retransformation.
    pub state: Mutex<State>,
    pub rewritten: Condvar,
    pub gate: Arc<Gate>,
    /// False while no rule's end can concern the class. It is written under the state's lock.
    pub needs_review: AtomicBool,
}

#[derive(Default)]
pub(super) struct State {
    pub armed: HashMap<SiteKey, ArmedSite>,
    /// Every one that has ever been armed.
    sites: HashMap<SiteKey, Arc<Site>>,
    /// The names of the classes that method references have been pointed at, by the site before their call.
    pub bridges: HashMap<SiteKey, String>,
    /// The methods that are to have them.
    pub checkpoints: HashMap<MethodId, Method>,
    /// The sites whose plans have changed since they were last published.
    changed: HashMap<SiteKey, Method>,
    /// Its code has them, or is about to.
    pub uses_prologues: bool,
    pub has_prologues: bool,
    pub was_retransformed: bool,
    /// The class's code does not match `armed`.
    pub is_behind: bool,
    /// JDK 8 does not keep two retransformations of a class apart, so this does.
    pub rewriter: Option<ThreadId>,
    /// Why no method of the class can take a prologue.
    pub against_prologues: Option<Obstacle>,
    pub parameters: Option<Arc<MethodParameters>>,
    /// The rules whose prologues are still to be taken out.
    pub leaving: Vec<Arc<RuleState>>,
}

/// With the site that it is to have, unless there is one already.
type NewPlan = (SiteKey, ArmedSite, Plan);

pub(super) struct ArmedSite {
    pub method: Method,
    pub site: Arc<Site>,
    /// In the order of their rules. There are none where an idle prologue waits for the next stub.
    pub plans: Vec<Arc<Plan>>,
    pub breakpoint: Option<Breakpoint>,
    pub is_spliced: bool,
    /// Its code takes arguments back from its rules.
    pub assigns: bool,
    /// False where only the bridge has the site.
    pub is_direct: bool,
    pub bridge: Option<String>,
    hits: Arc<AtomicU64>,
}

impl ArmedSite {
    pub fn new(arming: &Arming, site: Arc<Site>, bridge: Option<String>) -> Self {
        let (plans, breakpoint, is_spliced, assigns, hits) = Default::default();
        let (method, is_direct) = (arming.method.clone(), arming.is_direct);
        Self { method, site, plans, breakpoint, is_spliced, assigns, is_direct, bridge, hits }
    }

    pub fn add(&mut self, plan: Plan, env: Env) -> bool {
        let id = plan.subject.rule.id;
        let start = self.plans.partition_point(|known| known.subject.rule.id < id);
        let mut same_rule = self.plans[start..].iter().take_while(|known| known.subject.rule.id == id);
        if same_rule.any(|known| known.subject.includes(&plan.subject, env)) {
            return false;
        }
        // Classes come and go, and each copy of one that inherits the method brings a plan.
        let has_receivers =
            |known: &Arc<Plan>| known.subject.only_receivers.as_ref().is_none_or(|it| it.upgrade(env).is_ok());
        if plan.assigns && !self.assigns {
            (self.assigns, self.is_spliced) = (true, false);
        }
        let prunes = plan.subject.only_receivers.is_some();
        self.plans.insert(start, Arc::new(plan));
        if prunes {
            self.plans.retain(has_receivers);
        }
        true
    }

    pub fn is_idle(&self) -> bool {
        self.plans.is_empty()
    }

    /// Whether its prologue is to stay once these plans, its last, have gone. Tests stub one method again and again,
    /// and retransforming takes milliseconds. Code at any other place would bring rules to calls that are under way.
    fn keeps_prologue(&self, env: Env, place: &Place, last_plans: &[Arc<Plan>]) -> bool {
        let is_finished_stub = |rule: &RuleState| {
            let has_run_its_course = rule.ending().is_some_and(|ending| ending != Ending::Withdrawn);
            rule.origin.from_java && has_run_its_course && !rule.rule.target.is_wildcard()
        };
        self.is_spliced
            && *place == Place::Entry
            && last_plans.iter().all(|plan| is_finished_stub(&plan.subject.rule))
            && self.method.id.bytecodes(env).is_ok_and(|code| code.len() <= LONGEST_COMPILED)
    }

    pub fn note_armed(&self, how: Placement) {
        self.plans.iter().for_each(|plan| plan.subject.rule.note_armed(&plan.subject, how));
    }

    fn facts(&self, plan: &Plan, obstacles: &[Option<Obstacle>; 2]) -> RuleFacts {
        RuleFacts {
            allows_breakpoint: obstacles[0].is_none(),
            allows_prologue: obstacles[1].is_none(),
            reads_call: !plan.reads.is_empty(),
            is_hot: self.hits.load(Relaxed) >= HOT_CALLS,
            is_synchronized: self.method.modifiers.has(Modifiers::SYNCHRONIZED),
        }
    }
}

/// What stands in the way of a plan's breakpoint, and of its prologue.
fn obstacles(for_class: &[Option<Obstacle>; 2], plan: &Plan) -> [Option<Obstacle>; 2] {
    let own = [&plan.against_breakpoint, &plan.against_prologue];
    [0, 1].map(|way| for_class[way].as_ref().or(own[way].as_ref()).cloned())
}

impl State {
    /// Of a class that has never been armed.
    pub fn of(class: &Class) -> JvmResult<Self> {
        let was_retransformed = is_fragile(class) && !class.is_hidden()? && class.was_redefined()?;
        Ok(Self { was_retransformed, ..Self::default() })
    }

    /// Drops the plans that `loses` gives a reason for, and notes that on their rules.
    pub fn give_up(&mut self, env: Env, loses: impl Fn(&ArmedSite, &Plan) -> Option<Obstacle>) {
        self.drop_plans(env, |armed, plan| loses(armed, plan).inspect(|why| plan.subject.note_unarmed(why)).is_some());
    }

    /// Gives the labels of the methods that have lost their last plan.
    fn drop_plans(&mut self, env: Env, is_dropped: impl Fn(&ArmedSite, &Arc<Plan>) -> bool) -> Vec<String> {
        let mut freed = Vec::new();
        self.armed.retain(|key, armed| {
            let (dropped, kept): (Vec<_>, Vec<_>) =
                armed.plans.iter().cloned().partition(|plan| is_dropped(armed, plan));
            let Some(first) = dropped.first() else { return true };
            self.changed.insert(key.clone(), armed.method.clone());
            armed.plans = kept;
            if !armed.plans.is_empty() {
                return true;
            }
            freed.push(first.subject.label.clone());
            if armed.keeps_prologue(env, &key.place, &dropped) {
                armed.hits = Arc::default();
                return true;
            }
            let rules = dropped.iter().map(|plan| plan.subject.rule.clone());
            if let Some(Err(error)) = armed.breakpoint.take().map(|breakpoint| breakpoint.clear(env)) {
                rules.for_each(|rule| rule.note_not_disarmed(&error));
            } else if armed.is_spliced || self.rewriter.is_some() {
                self.is_behind = true;
                self.leaving.extend(rules);
            }
            false
        });
        freed
    }

    pub fn against_breakpoint(&self, engine: &Engine, class: &Class) -> Option<Obstacle> {
        match () {
            () if engine.records_cache => Some(Obstacle::RecordingCache),
            () if is_fragile(class) && self.was_retransformed => Some(Obstacle::Retransformed),
            () => None,
        }
    }

    pub fn class_facts(&self, engine: &Engine) -> ClassFacts {
        let has_breakpoints = self.armed.values().any(|armed| armed.breakpoint.is_some());
        ClassFacts {
            engine: engine.choice,
            has_prologues: self.uses_prologues,
            should_spare_breakpoints: !has_breakpoints && engine.breakpoints.are_plenty(),
        }
    }

    /// Oldest first.
    pub fn rule_facts(&self, for_class: &[Option<Obstacle>; 2]) -> Vec<RuleFacts> {
        let mut plans: Vec<_> =
            self.armed.values().flat_map(|armed| armed.plans.iter().map(move |it| (armed, it))).collect();
        plans.sort_by_key(|(_, plan)| plan.subject.rule.id);
        plans.into_iter().map(|(armed, plan)| armed.facts(plan, &obstacles(for_class, plan))).collect()
    }

    pub fn give_up_unless_allowed(
        &mut self,
        engine: &Engine,
        env: Env,
        for_class: &[Option<Obstacle>; 2],
        how: Placement,
    ) {
        self.give_up(env, |_, plan| match (obstacles(for_class, plan), how) {
            ([_, in_the_way], _) if engine.choice == EngineChoice::Patch => in_the_way,
            ([Some(one), Some(other)], _) => Some(Obstacle::Both(one.into(), other.into())),
            ([Some(own), _], Placement::Breakpoint) => Some(Obstacle::Outvoted(own.into(), "breakpoints")),
            ([_, Some(own)], Placement::Bytecode) => Some(Obstacle::Outvoted(own.into(), "prologues")),
            _ => None,
        });
    }

    /// Chooses the placement anew, gives up what does not allow it, and sets the breakpoints or asks for the prologues.
    pub fn place(&mut self, engine: &Engine, class: &Class) {
        let (env, for_class) = (class.env(), [self.against_breakpoint(engine, class), self.against_prologues.clone()]);
        let how = placement::choose(self.class_facts(engine), &self.rule_facts(&for_class));
        self.give_up_unless_allowed(engine, env, &for_class, how);
        if how == Placement::Breakpoint {
            self.set_breakpoints(engine, env);
        } else if self.armed.values().any(|armed| !armed.is_spliced) {
            (self.uses_prologues, self.is_behind) = (true, true);
        }
    }

    /// Asks for the idle prologues to be taken out if, but for them, these plans would get breakpoints.
    fn make_way_for(&mut self, engine: &Engine, class: &Class, plans: &[NewPlan]) -> bool {
        let is_idle = self.checkpoints.is_empty() && self.armed.values().all(ArmedSite::is_idle);
        if self.armed.is_empty() || plans.is_empty() || !is_idle {
            return false;
        }
        let for_class = [self.against_breakpoint(engine, class), None];
        let facts: Vec<_> = plans.iter().map(|(_, new, plan)| new.facts(plan, &obstacles(&for_class, plan))).collect();
        let should_spare_breakpoints = engine.breakpoints.are_plenty();
        let class_facts = ClassFacts { engine: engine.choice, has_prologues: false, should_spare_breakpoints };
        let wants_breakpoints = placement::choose(class_facts, &facts) == Placement::Breakpoint;
        if wants_breakpoints {
            self.armed.clear();
            self.is_behind = true;
        }
        wants_breakpoints
    }

    fn set_breakpoints(&mut self, engine: &Engine, env: Env) {
        let mut failures = HashMap::new();
        for armed in self.armed.values_mut().filter(|armed| armed.breakpoint.is_none()) {
            let id = armed.method.id;
            match engine.breakpoints.set(env, id) {
                Ok(breakpoint) => armed.breakpoint = Some(breakpoint),
                Err(error) => drop(failures.insert(id, error)),
            }
        }
        if !failures.is_empty() {
            self.give_up(env, |armed, _| failures.get(&armed.method.id).cloned().map(Obstacle::from));
        }
    }

    fn take_snapshots(&mut self, engine: &Engine) -> Vec<Snapshot> {
        let version = engine.site_numbers.next_version();
        let snapshot = |(key, method): (SiteKey, Method)| {
            let (plans, hits) = self.armed.get(&key).map(|it| (it.plans.clone(), it.hits.clone())).unwrap_or_default();
            Snapshot { method, site: self.sites[&key].clone(), key, version, plans, hits }
        };
        self.changed.drain().map(snapshot).collect()
    }
}

impl ArmedClass {
    pub fn new(class: &Class) -> JvmResult<Self> {
        let state = State::of(class)?;
        let (rewritten, gate, needs_review) = Default::default();
        Ok(Self { class: WeakClass::new(class)?, state: state.into(), rewritten, gate, needs_review })
    }

    /// Returns once the rules are in effect on these methods. What cannot be armed is noted on its rule.
    pub fn arm(&self, engine: &Engine, runtime: &Runtime, class: &Class, armings: Vec<Arming>) {
        let against_prologues = obstacle::to_patching(class).unwrap_or_else(|error| Some(error.into()));
        let prepare = |arming: &Arming| {
            let key = SiteKey { method: arming.method.id, place: arming.place.clone() };
            let prepared = engine.plan(runtime, class, arming).and_then(|(plan, object)| {
                let bridge = |reference| self.bridge_of((engine, runtime), class, key.method, reference);
                let bridge = arming.reference.as_ref().map(bridge).transpose()?;
                let site = self.site_of(engine, runtime, class, &key)?;
                Ok(((key, ArmedSite::new(arming, site, bridge), plan), object))
            });
            prepared.inspect_err(|obstacle| arming.subject.note_unarmed(obstacle)).ok()
        };
        let (plans, _alive_until_published): (Vec<_>, Vec<_>) = armings.iter().filter_map(prepare).unzip();

        let (mut state, mut added) = (self.state.locked(), HashSet::new());
        self.needs_review.store(true, SeqCst);
        if state.make_way_for(engine, class, &plans) {
            drop(state);
            self.catch_up(engine, runtime, class);
            // Anew, since a prologue hides that a method opens with a loop.
            return self.arm(engine, runtime, class, armings);
        }
        // A failure to retransform may have been a passing one.
        if state.armed.values().all(ArmedSite::is_idle) {
            state.against_prologues = against_prologues;
        }
        // Under the lock, so that a rule that ends now is either seen here or finds its plans to disarm.
        for (key, new, plan) in plans.into_iter().filter(|(.., plan)| plan.subject.rule.ending().is_none()) {
            // Even for a plan that is known, since the thread that brought it may not have published it yet.
            state.changed.insert(key.clone(), new.method.clone());
            if state.armed.entry(key.clone()).or_insert(new).add(plan, class.env()) {
                added.insert(key);
            }
        }
        state.place(engine, class);
        let snapshots = state.take_snapshots(engine);
        drop(state);
        self.publish(engine, runtime, class, snapshots);
        self.catch_up(engine, runtime, class);

        let state = self.state.locked();
        let how = if state.uses_prologues { Placement::Bytecode } else { Placement::Breakpoint };
        added.iter().filter_map(|id| state.armed.get(id)).for_each(|armed| armed.note_armed(how));
    }

    pub fn site_of(&self, engine: &Engine, runtime: &Runtime, class: &Class, key: &SiteKey) -> JvmResult<Arc<Site>> {
        if let Some(known) = self.state.locked().sites.get(key) {
            return Ok(known.clone());
        }
        let site = Arc::new(engine.new_site(runtime, class)?);
        Ok(self.state.locked().sites.entry(key.clone()).or_insert(site).clone())
    }

    /// Disarms the rules that have ended, and moves the class to prologues if a method has turned hot.
    pub fn review(&self, engine: &Engine, runtime: &Runtime, env: Env) {
        let Ok(class) = self.class.upgrade(env) else { return };
        let mut state = self.state.locked();
        let freed = state.drop_plans(env, |_, plan| plan.is_finished());
        let is_hot = |armed: &ArmedSite| armed.breakpoint.is_some() && armed.hits.load(Relaxed) >= HOT_CALLS;
        if state.armed.values().any(is_hot) {
            state.place(engine, &class);
        }
        drop(state);
        self.publish_changes(engine, runtime, &class);
        self.catch_up(engine, runtime, &class);
        freed.iter().for_each(|label| log::debug(format_args!("disarmed {label}")));

        let state = self.state.locked();
        let is_at_work = state.is_behind || state.rewriter.is_some() || !state.changed.is_empty();
        self.needs_review.store(is_at_work || !state.armed.values().all(ArmedSite::is_idle), SeqCst);
    }

    pub fn republish(&self, engine: &Engine, runtime: &Runtime, env: Env, switch: &Arc<Switch>) {
        let Ok(class) = self.class.upgrade(env) else { return };
        let mut state = self.state.locked();
        let State { armed, changed, .. } = &mut *state;
        let concerned = armed.iter().filter(|(_, it)| it.plans.iter().any(|plan| plan.subject.rule.depends_on(switch)));
        changed.extend(concerned.map(|(key, armed)| (key.clone(), armed.method.clone())));
        // Under the same lock, so that it is this thread that publishes them.
        let snapshots = state.take_snapshots(engine);
        drop(state);
        self.publish(engine, runtime, &class, snapshots);
    }

    pub fn publish_changes(&self, engine: &Engine, runtime: &Runtime, class: &Class) {
        let snapshots = self.state.locked().take_snapshots(engine);
        self.publish(engine, runtime, class, snapshots);
    }

    fn publish(&self, engine: &Engine, runtime: &Runtime, class: &Class, snapshots: Vec<Snapshot>) {
        for snapshot in snapshots {
            if let Err(error) = engine.publish(runtime, class, &self.gate, &snapshot) {
                let is_lost = |armed: &ArmedSite| armed.site.number == snapshot.site.number;
                let mut state = self.state.locked();
                state.give_up(class.env(), |armed, _| is_lost(armed).then(|| error.clone().into()));
            }
        }
    }

    pub fn forget_if_unloaded(&self, engine: &Engine, env: Env) -> bool {
        let is_unloaded = self.class.upgrade(env).is_err();
        if is_unloaded {
            let mut state = self.state.locked();
            for (SiteKey { method, .. }, site) in state.sites.drain() {
                drop(engine.breakpoints.publish(method, engine.site_numbers.next_version(), None));
                engine.site_numbers.free(&site);
            }
            state.armed.clear();
        }
        is_unloaded
    }
}
