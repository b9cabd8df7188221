//! Which threads an order is about.

use super::UnstickError;
use crate::control::message::thread_id;
use crate::jvm::{Env, JvmResult, Thread, ThreadState};
use crate::rule::Glob;

pub enum ThreadSelector<'a, 'e> {
    Thread(&'a Thread<'e>),
    /// Those that match a glob over names, or `#31` for an id. `None` is any thread.
    Matching(Option<&'a str>),
}

impl<'e> ThreadSelector<'_, 'e> {
    /// Visits those that also match the rule's own `thread` clause, of which there must be one. Gives the words for
    /// which threads they were, such as " named a*".
    pub(super) fn each(
        &self,
        env: Env<'e>,
        clause: Option<&Glob>,
        mut visit: impl FnMut(&Thread<'e>) -> Result<(), UnstickError>,
    ) -> Result<String, UnstickError> {
        let (mut globs, mut id, mut count) = (Vec::from_iter(clause.cloned()), None, 0);
        if let &Self::Matching(Some(pattern)) = self {
            match thread_id(pattern) {
                Some(wanted) if !is_a_name(env, pattern)? => id = Some(wanted),
                _ => globs.push(Glob::new(pattern)),
            }
        }
        let mut offer = |thread: &Thread<'e>| {
            let name: Vec<_> = thread.name()?.encode_utf16().collect();
            if !globs.iter().all(|glob| glob.matches(&name)) || id.is_some() && id != Some(thread.id()?) {
                return Ok(());
            }
            count += 1;
            visit(thread)
        };
        match self {
            Self::Thread(thread) if thread.object()?.is(&env.current_thread().object()?) => {
                return Err(UnstickError::OwnThread);
            }
            Self::Thread(thread) if !thread.state()?.has(ThreadState::ALIVE) => {
                return Err(UnstickError::NotAlive(thread.name()?));
            }
            Self::Thread(thread) => offer(thread)?,
            Self::Matching(_) => env.each_other_thread(offer)?,
        }
        match (self, id, globs.last()) {
            (_, Some(id), None) if count == 0 => Err(UnstickError::NoSuchId(id)),
            (_, Some(id), _) => Ok(format!(" with the id {id}")),
            (.., Some(glob)) if count == 0 => Err(UnstickError::NoSuchThread(glob.to_string())),
            (Self::Thread(thread), ..) => Ok(format!(" named \"{}\"", thread.name()?)),
            (.., glob) => Ok(glob.map(|glob| format!(" named {glob}")).unwrap_or_default()),
        }
    }
}

fn is_a_name(env: Env, text: &str) -> JvmResult<bool> {
    let mut is_found = false;
    env.each_other_thread(|thread| thread.name().map(|name| is_found |= name == text))?;
    Ok(is_found)
}
