//! Which threads are in the rule's method.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::{Order, UnstickError};
use crate::check::{self, Checker, DidYouMean, Entry, Member, Rejection, implementation};
use crate::control::message::ThreadName;
use crate::jvm::{Class, Env, Global, JvmResult, Location, MethodId, Thread};

pub struct StuckCall<'e> {
    pub thread: Global,
    pub thread_name: ThreadName,
    pub height: usize,
    pub covered: Rc<Covered<'e>>,
}

/// A running method that the rule covers.
pub struct Covered<'e> {
    pub member: Member<'e>,
    /// The method that the target names: that one, or one that it overrides.
    pub named: Member<'e>,
    /// If the named class only inherits the method: that class, of each loader that has one.
    only_receivers: Vec<Class<'e>>,
}

struct Finder<'a, 'e> {
    env: Env<'e>,
    checker: &'a Checker<'a, 'e>,
    /// For each method seen on a stack.
    covered: HashMap<MethodId, Option<Rc<Covered<'e>>>>,
    named_classes: OnceCell<Vec<Class<'e>>>,
}

/// The outermost call on each thread, by id. There is at least one, and no more unless the order is for all.
pub fn stuck_calls<'e>(
    env: Env<'e>,
    checker: &Checker<'_, 'e>,
    order: &Order<'_, 'e>,
) -> Result<Vec<StuckCall<'e>>, UnstickError> {
    let mut finder = Finder { env, checker, covered: HashMap::new(), named_classes: OnceCell::new() };
    let mut calls = Vec::new();
    let clause = order.rule.clauses.thread.as_ref();
    let among = order.selector.each(env, clause, |thread| finder.call_on(thread).map(|call| calls.extend(call)))?;
    calls.sort_by_key(|call: &StuckCall| call.thread_name.id);
    let target = order.rule.target.to_string();
    match calls.len() {
        0 => Err(UnstickError::NotRunning { target, among, nearest: finder.nearest() }),
        count if count == 1 || order.all => Ok(calls),
        _ => Err(UnstickError::Several { target, threads: calls.into_iter().map(|call| call.thread_name).collect() }),
    }
}

impl<'e> Finder<'_, 'e> {
    fn call_on(&mut self, thread: &Thread<'e>) -> Result<Option<StuckCall<'e>>, UnstickError> {
        let mut frames = thread.live_frames(usize::MAX)?;
        frames.reverse();
        let (mut outermost, mut tried) = (None::<(usize, Rc<Covered>)>, Vec::new());
        for (below, &Location { method, .. }) in frames.iter().enumerate() {
            if outermost.as_ref().is_some_and(|(height, _)| *height <= below) {
                break;
            }
            if !self.covered.contains_key(&method) {
                let covered = match self.coverage(method) {
                    Err(UnstickError::Jvm(error)) if error.is_lapsed_method() => None,
                    covered => covered?,
                };
                self.covered.insert(method, covered.map(Rc::new));
            }
            if let Some(covered) = self.covered[&method].as_ref().filter(|_| !tried.contains(&method)) {
                tried.push(method);
                let found = covered.outermost_call(thread, &frames)?.map(|height| (height, covered.clone()));
                outermost = outermost.into_iter().chain(found).min_by_key(|(height, _)| *height);
            }
        }
        let Some((height, covered)) = outermost else { return Ok(None) };
        Ok(Some(StuckCall {
            thread: thread.object()?.to_global()?,
            thread_name: ThreadName::of(thread)?,
            height,
            covered,
        }))
    }

    fn coverage(&self, method: MethodId) -> Result<Option<Covered<'e>>, UnstickError> {
        let (env, Checker { catalog, rule, .. }) = (self.env, self.checker);
        if !check::may_name(&rule.target, &method.name(env)?) {
            return Ok(None);
        }
        let owner = catalog.entry(&method.declaring_class(env)?)?;
        let mut classes = if rule.clauses.exact { vec![owner.clone()] } else { catalog.hierarchy(&owner)? };
        classes.extend(check::companion_host(&owner.class)?.map(|host| catalog.entry(&host)).transpose()?);
        for class in classes.iter().filter(|class| rule.target.matches_class(&class.name)) {
            if let Some(covered) = self.as_method_of(class, &owner, method)? {
                return Ok(Some(covered));
            }
        }
        if rule.target.is_wildcard() || method.describe(env)?.is_static() {
            return Ok(None);
        }
        let mut inherited = None;
        for heir in self.named_classes()?.iter().filter(|class| class.is_subtype_of(&owner.class)) {
            if let Some(covered) = self.as_method_of(&catalog.entry(heir)?, &owner, method)? {
                inherited.get_or_insert(covered).only_receivers.push(heir.clone());
            }
        }
        Ok(inherited)
    }

    /// If the target, read in `class`, names the method or one that it overrides.
    fn as_method_of(
        &self,
        class: &Rc<Entry<'e>>,
        owner: &Rc<Entry<'e>>,
        method: MethodId,
    ) -> Result<Option<Covered<'e>>, UnstickError> {
        let named = match self.checker.named_methods(class) {
            Err(unreadable @ Rejection::Unreadable { .. }) => return Err(unreadable.into()),
            named => named.unwrap_or_default(),
        };
        for named in named {
            let mut member = implementation(self.checker.catalog, owner, &named)?;
            // A class that was redefined during the call no longer lists the method that is running.
            if method.is_version_of(&member.owner.class, &member.method)? {
                member.method.id = method;
                return Ok(Some(Covered { member, named, only_receivers: Vec::new() }));
            }
        }
        Ok(None)
    }

    /// One that is not linked has no instances.
    fn named_classes(&self) -> JvmResult<&[Class<'e>]> {
        if let Some(known) = self.named_classes.get() {
            return Ok(known);
        }
        let (target, mut classes) = (&self.checker.rule.target, self.env.loaded_classes()?);
        classes.retain(|class| class.is_prepared() && class.name().is_ok_and(|name| target.matches_class(&name)));
        Ok(self.named_classes.get_or_init(|| classes))
    }

    /// A running method with much the same name as the target.
    fn nearest(&self) -> DidYouMean {
        let full_name = |method: &MethodId| {
            JvmResult::Ok(format!("{}.{}", method.declaring_class(self.env)?.name()?, method.name(self.env)?))
        };
        let target = &self.checker.rule.target;
        let wanted = format!("{}.{}", target.class, target.method);
        let mut running: Vec<_> = self.covered.keys().flat_map(full_name).filter(|name| *name != wanted).collect();
        running.sort();
        DidYouMean::among(&wanted, &running)
    }
}

impl Covered<'_> {
    /// Its height. The frames go from the bottom up.
    fn outermost_call(&self, thread: &Thread, frames: &[Location]) -> JvmResult<Option<usize>> {
        let method = self.member.method.id;
        let mut heights = (1..).zip(frames).filter(|(_, frame)| frame.method == method).map(|(height, _)| height);
        if self.only_receivers.is_empty() {
            return Ok(heights.next());
        }
        let mut calls = heights.zip(thread.receivers(method)?.into_iter().rev());
        let fitting = calls.find(|(_, receiver)| self.only_receivers.iter().any(|class| class.is_instance(receiver)));
        Ok(fitting.map(|(height, _)| height))
    }
}

impl StuckCall<'_> {
    /// False if the thread has gone on to call the method on an object that the rule does not cover.
    pub fn has_its_receiver(&self, env: Env) -> JvmResult<bool> {
        if self.covered.only_receivers.is_empty() {
            return Ok(true);
        }
        let thread = Thread::new(self.thread.object(env));
        let mut frames = thread.live_frames(usize::MAX)?;
        frames.reverse();
        Ok(self.covered.outermost_call(&thread, &frames)? == Some(self.height))
    }
}
