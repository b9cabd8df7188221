//! The methods that take a call through a rule's clauses to its action.

use super::method::{BOOLEAN, Emitted, INT, LONG, Method, Part, object};
use super::tree::Runs;
use super::{Constant, Effect, FailedClause, HookClass, Linker, Symbols, TypedExpr};
use crate::classfile::bytecode::*;
use crate::classfile::{Label, Local, pack_primitive};
use crate::rule::{Glob, Moment};
use crate::signature::{JavaType, Scalar};

/// What `decide` returns.
const NOT_COVERED: i32 = 0;
const COUNTED: i32 = 1;
const FIRES: i32 = 2;
const CONTINUES: i32 = 3;

fn long(count: impl TryInto<i64>) -> Scalar {
    Scalar::Long(count.try_into().unwrap_or(i64::MAX))
}

impl<'a, S: Symbols, L: Linker<S>> Method<'_, 'a, '_, S, L> {
    /// For a rule that is alone on its method.
    pub(super) fn call_body(&mut self) {
        let (proceed, lane_type) = (self.code.label(), self.class.hook.of(HookClass::Lane));
        self.this();
        self.inherited("lane", &[], lane_type.clone());
        let lane = self.code.store(lane_type);
        self.code.load(lane);
        self.code.jump(IFNULL, proceed);
        self.code.int(0);
        let is_shadowed = self.code.store(BOOLEAN);
        self.call_part(Part::Decide, &[lane, is_shadowed]);
        self.code.int(self.firing());
        self.code.jump(IF_ICMPNE, proceed);
        if self.may_condition_block() {
            self.follow_thread(lane, proceed);
        }
        self.call_part(Part::Act, &[lane]);
        self.code.return_as(&object());
        self.code.bind(proceed);
        self.code.null();
        self.code.return_as(&object());
    }

    pub(super) fn decide_body(&mut self) -> Emitted<L::Error> {
        let (lane, not_covered) = (self.code.parameter(1), self.code.label());
        self.check_coverage(lane, not_covered)?;
        let cell_type = self.class.hook.of(HookClass::Cell);
        self.find_cell(lane);
        let cell = self.code.store(cell_type.clone());

        let failures = self.check_clauses([lane, cell], not_covered);
        if self.class.source.clauses.timeout.is_some() {
            self.count(cell, FailedClause::Timeout);
        } else {
            self.this();
            self.code.load(cell);
            self.inherited("countFiring", &[cell_type], BOOLEAN);
            self.code.jump(IFEQ, not_covered);
        }
        self.return_int(self.firing());

        for (clause, label) in failures {
            self.code.bind(label);
            self.count(cell, clause);
            self.return_int(COUNTED);
        }
        self.code.bind(not_covered);
        self.return_int(NOT_COVERED);
        Ok(())
    }

    fn count(&mut self, cell: Local, clause: FailedClause) {
        let cell_type = self.class.hook.of(HookClass::Cell);
        self.code.load(cell);
        self.code.dup();
        self.code.field(GETFIELD, &cell_type, clause.field(), &LONG);
        self.code.scalar(Scalar::Long(1));
        self.code.plain(LADD, 2, Some(LONG));
        self.code.field(PUTFIELD, &cell_type, clause.field(), &LONG);
    }

    fn firing(&self) -> i32 {
        if matches!(self.class.source.effect, Effect::Continue) { CONTINUES } else { FIRES }
    }

    fn find_cell(&mut self, lane: Local) {
        self.this();
        self.code.load(lane);
        self.inherited("cell", &[self.class.hook.of(HookClass::Lane)], self.class.hook.of(HookClass::Cell));
    }

    fn may_condition_block(&self) -> bool {
        self.class.source.condition.is_some_and(|condition| condition.runs() == Runs::AnyCode)
    }

    /// A virtual thread that has blocked may be on another carrier, and so in another lane.
    fn follow_thread(&mut self, lane: Local, if_none: Label) {
        self.change_lane(lane, "laneAfterBlocking");
        self.code.load(lane);
        self.code.jump(IFNULL, if_none);
    }

    fn change_lane(&mut self, lane: Local, method: &str) {
        let lane_type = self.class.hook.of(HookClass::Lane);
        self.this();
        self.code.load(lane);
        self.inherited(method, std::slice::from_ref(&lane_type), lane_type.clone());
        self.code.assign(lane);
    }

    fn return_int(&mut self, value: i32) {
        self.code.int(value);
        self.code.return_as(&INT);
    }

    fn check_coverage(&mut self, lane: Local, not_covered: Label) -> Emitted<L::Error> {
        let coverage = &self.class.source.coverage;
        self.require("isOpen", &[], not_covered);
        if let Some(check) = coverage.thread_check {
            self.require(&format!("is{check:?}"), &[], not_covered);
        }
        if let Some(class) = coverage.only_receivers {
            self.class.reads.receiver = true;
            self.require_instance(0, class, not_covered)?;
        } else if coverage.needs_receiver {
            self.receiver();
            self.code.jump(IFNULL, not_covered);
        }
        if let Some(is_instance) = coverage.is_instance {
            self.call_part(Part::Condition(is_instance), &[lane]);
            self.code.jump(IFEQ, not_covered);
        }
        if matches!(self.class.source.clauses.moment, Moment::Throw(_)) {
            self.this();
            self.reference_at(self.class.packing.references - 1);
            self.inherited("isUnwinding", &[object()], BOOLEAN);
            self.code.jump(IFNE, not_covered);
        }
        for (index, class) in coverage.only_arguments {
            let (place, fits) = (self.class.packing.places[*index], self.code.label());
            self.reference_at(place);
            self.code.jump(IFNULL, fits);
            self.require_instance(place, class, not_covered)?;
            self.code.bind(fits);
        }
        if let Some(resumption) = coverage.resumption {
            self.call_part(Part::Condition(resumption), &[lane]);
            self.code.jump(IFNE, not_covered);
        }
        if coverage.may_be_handed_on {
            self.this();
            self.receiver_if_known();
            self.inherited("isNewCall", &[object()], BOOLEAN);
            self.code.jump(IFEQ, not_covered);
        }
        if self.class.source.clauses.outermost {
            self.require("isOutermost", &[], not_covered);
        }
        Ok(())
    }

    /// It only saves a look at the stack, so a breakpoint need not read it.
    fn receiver_if_known(&mut self) {
        if self.class.source.is_static { self.code.null() } else { self.reference_at(0) }
    }

    /// `place` is among the packed references.
    fn require_instance(&mut self, place: usize, class: &S::Class, failed: Label) -> Emitted<L::Error> {
        let class = self.link(|linker| linker.constant(Constant::WeakClass(class)))?;
        self.access();
        self.reference_at(place);
        self.code.int(class);
        self.call_access("isInstance", &[object(), INT], BOOLEAN);
        self.code.jump(IFEQ, failed);
        Ok(())
    }

    /// Gives the label that each failed clause leads to.
    fn check_clauses(&mut self, [lane, cell]: [Local; 2], not_covered: Label) -> Vec<(FailedClause, Label)> {
        let (source, shadowed) = (self.class.source, self.code.label());
        let (clauses, mut failures) = (source.clauses, vec![(FailedClause::Shadowed, shadowed)]);
        let mut failure = |method: &mut Self, clause| {
            let label = method.code.label();
            failures.push((clause, label));
            label
        };
        self.code.load(self.code.parameter(2));
        self.code.jump(IFNE, shadowed);
        let tests = [
            (FailedClause::Condition, source.condition.map(Part::Condition)),
            (FailedClause::Thread, clauses.thread.as_ref().map(Part::ThreadName)),
        ];
        for (clause, part) in tests.into_iter().filter_map(|(clause, part)| Some((clause, part?))) {
            let failed = failure(self, clause);
            self.call_part(part, &[lane]);
            if clause == FailedClause::Condition && self.may_condition_block() {
                let holds = self.code.store(BOOLEAN);
                self.follow_thread(lane, not_covered);
                self.find_cell(lane);
                self.code.assign(cell);
                self.code.load(holds);
            }
            self.code.jump(IFEQ, failed);
        }
        if clauses.from.is_some() {
            let failed = failure(self, FailedClause::From);
            self.require("hasCaller", &[], failed);
        }
        if source.coverage.may_be_handed_on && (source.condition.is_some() || clauses.from.is_some()) {
            self.this();
            self.receiver_if_known();
            self.inherited("noteSelected", &[object()], JavaType::Void);
        }
        if clauses.after.is_some() || clauses.every.is_some() {
            let failed = failure(self, FailedClause::Count);
            self.require("takesTurn", &[long(clauses.after.unwrap_or(0)), long(clauses.every.unwrap_or(1))], failed);
        }
        if let Some(chance) = clauses.chance {
            let failed = failure(self, FailedClause::Chance);
            self.require("takesChance", &[Scalar::Double(chance)], failed);
        }
        if let Some(times) = clauses.times.filter(|_| clauses.timeout.is_none()) {
            self.require("takesFiring", &[long(times)], shadowed);
        }
        failures
    }

    /// Goes to `failed` unless a method of the superclass is true.
    fn require(&mut self, name: &str, arguments: &[Scalar], failed: Label) {
        self.this();
        arguments.iter().for_each(|&argument| self.code.scalar(argument));
        let parameters: Vec<_> = arguments.iter().map(|argument| JavaType::Primitive(argument.primitive())).collect();
        self.inherited(name, &parameters, BOOLEAN);
        self.code.jump(IFEQ, failed);
    }

    pub(super) fn condition_body(&mut self, condition: &'a TypedExpr<S>) -> Emitted<L::Error> {
        self.test_body(condition.runs(), |method| method.boolean(|method, to| method.branch(condition, to)))
    }

    pub(super) fn thread_name_body(&mut self, glob: &Glob) -> Emitted<L::Error> {
        self.test_body(Runs::SimpleJdkCode, |method| {
            method.this();
            method.inherited("threadName", &[], object());
            method.matches(glob)
        })
    }

    fn test_body(&mut self, runs: Runs, test: impl FnOnce(&mut Self) -> Emitted<L::Error>) -> Emitted<L::Error> {
        let lane = self.code.parameter(1);
        self.isolated(lane, runs, "conditionFailed", test, |method| method.code.return_as(&BOOLEAN))?;
        self.return_int(0);
        Ok(())
    }

    pub(super) fn act_body(&mut self) -> Emitted<L::Error> {
        let (source, lane, proceed) = (self.class.source, self.code.parameter(1), self.code.label());
        if let Some(delay) = &source.clauses.delay {
            self.this();
            self.code.load(lane);
            [delay.start(), delay.end()].iter().for_each(|bound| self.code.scalar(long(bound.as_nanos())));
            self.inherited("pause", &[self.class.hook.of(HookClass::Lane), LONG, LONG], BOOLEAN);
            self.code.jump(IFEQ, proceed);
            self.follow_thread(lane, proceed);
        }
        let of_value = source.effect.value().map_or(Runs::Nothing, TypedExpr::runs);
        let runs = if source.statements.is_empty() { of_value } else { Runs::AnyCode };
        let answers_in_lane =
            matches!(source.effect, Effect::Return(_)) && source.descriptor.returns.primitive().is_some();
        let build = |method: &mut Self| {
            if answers_in_lane && runs == Runs::AnyCode {
                method.this();
                method.call_part(Part::Value, &[lane]);
                method.inherited("keepResult", &[object()], object());
            } else {
                method.call_part(Part::Value, &[lane]);
            }
            Ok(())
        };
        self.isolated(lane, runs, "valueFailed", build, |method| {
            if matches!(source.effect, Effect::Throw(_)) {
                method.code.cast(&JavaType::class("java.lang.Throwable"));
                method.code.throw();
            } else {
                method.code.return_as(&object());
            }
        })?;
        self.code.bind(proceed);
        self.code.null();
        self.code.return_as(&object());
        Ok(())
    }

    /// Evaluates an expression with rules off, and leaves the method by `finish`. The code that follows runs only
    /// if the expression has thrown, once that is reported.
    fn isolated(
        &mut self,
        lane: Local,
        runs: Runs,
        report: &str,
        evaluate: impl FnOnce(&mut Self) -> Emitted<L::Error>,
        finish: impl FnOnce(&mut Self),
    ) -> Emitted<L::Error> {
        let (handler, start) = (self.code.label(), self.code.position());
        if runs == Runs::AnyCode {
            // This resolves the field now. To do that when the lane is to be freed could overflow a full stack.
            self.set_busy(lane, runs, false);
            self.change_lane(lane, "occupy");
        } else {
            self.set_busy(lane, runs, true);
        }
        evaluate(self)?;
        self.code.catch_since(start, handler);
        self.set_busy(lane, runs, false);
        finish(self);

        self.code.bind(handler);
        let cause = self.code.store(object());
        self.set_busy(lane, runs, false);
        self.this();
        self.code.load(cause);
        self.inherited(report, &[object()], JavaType::Void);
        Ok(())
    }

    /// With no call on the way, since a full stack must not leave the lane busy.
    fn set_busy(&mut self, lane: Local, runs: Runs, is_busy: bool) {
        if runs != Runs::Nothing {
            self.code.load(lane);
            self.code.scalar(Scalar::Long(is_busy.into()));
            self.code.field(PUTFIELD, &self.class.hook.of(HookClass::Lane), "busy", &LONG);
        }
    }

    pub(super) fn value_body(&mut self) -> Emitted<L::Error> {
        let (source, hook) = (self.class.source, self.class.hook.of(HookClass::Hook));
        self.run_statements();
        match (source.effect, source.descriptor.returns.primitive()) {
            (Effect::Proceed | Effect::Continue, _) => self.go_on(),
            (Effect::Void, _) => self.code.field(GETSTATIC, &hook, "NOTHING", &object()),
            (Effect::Throw(thrown), _) => {
                self.this();
                self.value(thrown, None)?;
                self.inherited("thrown", &[object()], object());
            }
            (Effect::Return(value), None) => {
                self.this();
                self.value(value, None)?;
                self.inherited("orNothing", &[object()], object());
            }
            (Effect::Return(value), Some(_)) => {
                self.code.load(self.code.parameter(1));
                self.code.dup();
                self.value(value, None)?;
                pack_primitive(&mut self.code, &hook);
                self.code.field(PUTFIELD, &self.class.hook.of(HookClass::Lane), "result", &LONG);
            }
        }
        self.code.return_as(&object());
        Ok(())
    }
}
