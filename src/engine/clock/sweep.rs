//! Makes the classes that are loaded already read the moved clock.

use std::collections::HashSet;
use std::sync::Arc;

use super::readers::{CURRENT_TIME_MILLIS, redirects_for};
use super::rewriting::preload_clock;
use super::{CLOCK_CLASS, Clock, Gap};
use crate::classfile::bytecode::{INVOKEDYNAMIC, instructions};
use crate::classfile::redirect::{RawPool, uses_in};
use crate::classfile::{ConstantPool, Member};
use crate::engine::obstacle::Obstacle;
use crate::engine::parameters;
use crate::jvm::{Class, Env, ErrorCode, JvmResult, MethodId, OpenJ9Limit, WeakClass};
use crate::sync::Locking;

/// How deep to look for a running method that reads the clock.
const MAX_FRAMES: usize = 4096;

struct Reader<'e> {
    class: Class<'e>,
    name: String,
    /// The constants that name the real clock.
    references: Vec<u16>,
    has_method_reference: bool,
}

impl Clock {
    /// Gives the methods that this thread is running, and whose old code reads the real clock.
    pub(super) fn sweep(&self, env: Env) -> JvmResult<Vec<MethodId>> {
        let (mut seen, mut own_frames) = (HashSet::new(), Vec::new());
        // Twice, for the classes that were half loaded when the agent began to watch.
        for _ in 0..2 {
            let (mut names, mut readers) = (Vec::new(), Vec::new());
            for class in env.loaded_classes()? {
                let name = class.name()?;
                if !seen.contains(&name) {
                    match self.prepare(&class, &name) {
                        Ok(Some((references, has_method_reference))) => {
                            readers.push(Reader { class, name: name.clone(), references, has_method_reference })
                        }
                        Ok(None) => {}
                        Err(gap) => self.note(&name, &gap),
                    }
                    names.push(name);
                }
            }
            seen.extend(names);
            if !readers.is_empty() {
                self.retransform(env, &readers);
                own_frames.extend(self.note_running(env, &readers)?);
            }
        }
        Ok(own_frames)
    }

    /// Readies the class for retransformation if it needs one, and then gives the rest of a [`Reader`].
    fn prepare(&self, class: &Class, name: &str) -> Result<Option<(Vec<u16>, bool)>, Gap> {
        let redirects = redirects_for(name.replace('.', "/").as_bytes());
        if redirects.is_empty() || name.starts_with('[') {
            return Ok(None);
        }
        let (count, bytes) = match class.constant_pool() {
            // Its initialiser has failed, so it never runs again.
            Err(error) if error.code() == Some(ErrorCode::INVALID_CLASS) => return Ok(None),
            pool => pool?,
        };
        let pool = RawPool::new(count, &bytes);
        if !pool.names_any(redirects) || pool.has_text(&CLOCK_CLASS.replace('.', "/")) {
            return Ok(None);
        }
        self.note_reflection(name, pool);
        let references = pool.references(redirects).map_err(Obstacle::from)?;
        if references.is_empty() {
            return Ok(None);
        }
        if !class.is_modifiable()? {
            return Err(Gap::Hidden);
        }
        preload_clock(class.env(), class.loader()?.as_ref())?;
        // Otherwise the retransformation would link it, and then clear the breakpoints that its rules get at linking.
        class.link()?;
        let saved = parameters::save(class)?;
        if !saved.is_empty() {
            let owner = WeakClass::new(class)?;
            self.parameters.locked().push((owner, Arc::new(saved)));
        }
        let is_clock = |member: Member| member.name == CURRENT_TIME_MILLIS.as_bytes();
        let has_method_reference =
            ConstantPool::parse(count, &bytes).is_ok_and(|it| it.handled_members().any(is_clock));
        Ok(Some((references.into_iter().map(|(index, _)| index).collect(), has_method_reference)))
    }

    /// All at once, since each retransformation stops every thread. It is all or nothing, so a failure halves the list.
    fn retransform(&self, env: Env, readers: &[Reader]) {
        match (env.retransform_all(readers.iter().map(|reader| &reader.class)), readers) {
            (Ok(()), _) => {}
            (Err(error), [only]) => self.note(&only.name, &Obstacle::of_retransforming(error).into()),
            (Err(_), _) => readers.chunks(readers.len().div_ceil(2)).for_each(|half| self.retransform(env, half)),
        }
    }

    /// A call that has begun keeps its old code. Gives those of this thread, which can be helped.
    fn note_running(&self, env: Env, readers: &[Reader]) -> JvmResult<Vec<MethodId>> {
        let (mut seen, mut own_frames, this_thread) = (HashSet::new(), Vec::new(), env.current_thread().object()?);
        for thread in env.platform_threads()? {
            let is_own = thread.object()?.is(&this_thread);
            // A thread may end meanwhile.
            let frames = thread.frames(MAX_FRAMES).unwrap_or_default();
            for method in frames.into_iter().map(|frame| frame.method).filter(|&method| seen.insert((method, is_own))) {
                let Some((label, gap)) = gap_in(env, method, readers) else { continue };
                // The help relies on how HotSpot runs old code.
                if is_own && let Err(limit) = env.vm().kind().rule_out(OpenJ9Limit::RunningClockReader) {
                    self.note(&label, &Gap::OpenJ9(limit));
                    continue;
                }
                if !(is_own && matches!(gap, Gap::Running)) {
                    self.note(&label, &gap);
                }
                own_frames.extend(is_own.then_some(method));
            }
        }
        Ok(own_frames)
    }
}

/// With the method's name, if a frame of it can read the real clock.
fn gap_in(env: Env, method: MethodId, readers: &[Reader]) -> Option<(String, Gap)> {
    let class = method.declaring_class(env).ok()?;
    let (reader, code) = (readers.iter().find(|reader| reader.class.is(&class))?, method.bytecodes(env).ok()?);
    let gap = if reader.has_method_reference && instructions(&code).any(|it| it.opcode == INVOKEDYNAMIC) {
        Gap::RunningReference
    } else {
        uses_in(&code).any(|(_, index)| reader.references.contains(&index)).then_some(Gap::Running)?
    };
    let label = format!("{}.{}", reader.name, method.name(env).ok()?);
    (method.current_version(env).ok()? != method).then_some((label, gap))
}
