//! Which thread is in the rule's method, and whether the rule fits that method.

use std::collections::HashMap;

use super::UnstickError;
use crate::check::{self, Catalog, Checker, DidYouMean, Effect, Member, Rejection, implementation};
use crate::jvm::{Env, ErrorCode, Global, JvmResult, MethodId, Thread, ThreadState};
use crate::rule::{Glob, Rule};

pub enum ThreadSelector<'a, 'e> {
    Thread(&'a Thread<'e>),
    /// The one thread that is in the method, among those whose name matches.
    Named(Option<Glob>),
}

pub struct StuckCall<'e> {
    pub thread: Global,
    pub thread_name: String,
    pub member: Member<'e>,
    pub effect: Effect,
}

struct Candidate {
    thread: Global,
    name: String,
    method: MethodId,
}

struct Finder<'a, 'e> {
    checker: Checker<'a, 'e>,
    globs: Vec<&'a Glob>,
    /// For each method seen on a stack: itself and the method that the target names, if the rule covers it.
    covered: HashMap<MethodId, Option<(Member<'e>, Member<'e>)>>,
    any_name_matched: bool,
    candidates: Vec<Candidate>,
}

pub fn stuck_call<'e>(
    env: Env<'e>,
    rule: &Rule,
    selector: &ThreadSelector<'_, 'e>,
) -> Result<StuckCall<'e>, UnstickError> {
    let catalog = Catalog::default();
    let mut finder = Finder {
        checker: Checker { catalog: &catalog, rule, given: None },
        globs: rule.clauses.thread.iter().collect(),
        covered: HashMap::new(),
        any_name_matched: false,
        candidates: Vec::new(),
    };
    let own = env.current_thread().object()?;
    let among = match selector {
        ThreadSelector::Thread(thread) if thread.object()?.is(&own) => return Err(UnstickError::OwnThread),
        ThreadSelector::Thread(thread) if !thread.state()?.has(ThreadState::ALIVE) => {
            return Err(UnstickError::NotAlive(thread.name()?));
        }
        ThreadSelector::Thread(thread) => {
            finder.examine(thread)?;
            Some(format!("\"{}\"", thread.name()?))
        }
        ThreadSelector::Named(glob) => {
            finder.globs.extend(glob);
            for thread in env.platform_threads()? {
                if !thread.object()?.is(&own) {
                    finder.examine(&thread)?;
                }
            }
            env.each_virtual_thread(|thread| finder.examine(&thread))?;
            finder.globs.last().map(ToString::to_string)
        }
    };
    finder.only_candidate(env, among)
}

impl<'e> Finder<'_, 'e> {
    fn examine(&mut self, thread: &Thread<'e>) -> Result<(), UnstickError> {
        let name = thread.name()?;
        let utf16: Vec<_> = name.encode_utf16().collect();
        if !self.globs.iter().all(|glob| glob.matches(&utf16)) {
            return Ok(());
        }
        self.any_name_matched = true;
        let frames = match thread.frames(usize::MAX) {
            Err(error) if error.code() == Some(ErrorCode::THREAD_NOT_ALIVE) => return Ok(()),
            frames => frames?,
        };
        for method in frames.into_iter().rev().map(|frame| frame.method) {
            if !self.covered.contains_key(&method) {
                self.covered.insert(method, self.coverage(thread.env(), method)?);
            }
            if self.covered[&method].is_some() {
                self.candidates.push(Candidate { thread: thread.object()?.to_global()?, name, method });
                break;
            }
        }
        Ok(())
    }

    fn coverage(&self, env: Env<'e>, method: MethodId) -> Result<Option<(Member<'e>, Member<'e>)>, UnstickError> {
        let Checker { catalog, rule, .. } = self.checker;
        let name = method.name(env)?;
        if !check::may_name(&rule.target, &name) {
            return Ok(None);
        }
        let owner = catalog.entry(&method.declaring_class(env)?)?;
        let mut classes = if rule.clauses.exact { vec![owner.clone()] } else { catalog.hierarchy(&owner)? };
        classes.extend(check::companion_host(&owner.class)?.map(|host| catalog.entry(&host)).transpose()?);
        for class in classes.iter().filter(|class| rule.target.matches_class(&class.name)) {
            let named = match self.checker.named_methods(class) {
                Err(unreadable @ Rejection::Unreadable { .. }) => return Err(unreadable.into()),
                named => named.unwrap_or_default(),
            };
            for named in named.into_iter().filter(|named| named.method.name == name) {
                let mut member = implementation(catalog, &owner, &named)?;
                // A class that was redefined during the call no longer lists the method that is running.
                if member.method.id == method || is_former_version(env, method, &member)? {
                    member.method.id = method;
                    return Ok(Some((member, named)));
                }
            }
        }
        Ok(None)
    }

    fn only_candidate(mut self, env: Env<'e>, among: Option<String>) -> Result<StuckCall<'e>, UnstickError> {
        let target = self.checker.rule.target.to_string();
        if self.candidates.len() > 1 {
            let threads = self.candidates.iter().map(|candidate| format!("\"{}\"", candidate.name)).collect();
            return Err(UnstickError::Several { target, threads });
        }
        let found = self.candidates.pop().and_then(|only| Some((self.covered.remove(&only.method)??, only)));
        let Some(((member, named), Candidate { thread, name, .. })) = found else {
            return Err(match self.globs.last() {
                Some(glob) if !self.any_name_matched => UnstickError::NoSuchThread(glob.to_string()),
                _ => UnstickError::NotRunning { target, among, nearest: self.nearest(env) },
            });
        };
        let checked = self.checker.check(&member, &named).map_err(|mismatch| Rejection::Unfit {
            method: member.target(),
            mismatch: Box::new(mismatch),
            overloads: Vec::new(),
        })?;
        if let Some(warning) = &checked.warning {
            crate::log::warning(warning);
        }
        Ok(StuckCall { thread, thread_name: name, member, effect: checked.effect })
    }

    /// A running method with much the same name as the target.
    fn nearest(&self, env: Env) -> DidYouMean {
        let full_name = |method: &MethodId| {
            JvmResult::Ok(format!("{}.{}", method.declaring_class(env)?.name()?, method.name(env)?))
        };
        let target = &self.checker.rule.target;
        let wanted = format!("{}.{}", target.class, target.method);
        let mut running: Vec<_> = self.covered.keys().flat_map(full_name).filter(|name| *name != wanted).collect();
        running.sort();
        DidYouMean::among(&wanted, &running)
    }
}

fn is_former_version(env: Env, method: MethodId, member: &Member) -> JvmResult<bool> {
    Ok(method.declaring_class(env)?.is(&member.owner.class)
        && method.describe(env)?.descriptor == member.method.descriptor)
}
