//! Makes the classes that are loaded already read the moved clock.

use std::collections::HashSet;
use std::sync::Arc;

use super::readers::redirects_for;
use super::rewriting::preload_clock;
use super::{CLOCK_CLASS, Clock, Gap};
use crate::classfile::redirect::{RawPool, uses_in};
use crate::engine::obstacle::Obstacle;
use crate::engine::parameters;
use crate::jvm::{Class, Env, ErrorCode, JvmResult, MethodId, WeakClass};
use crate::sync::Locking;

/// How deep to look for a running method that reads the clock.
const MAX_FRAMES: usize = 4096;

struct Reader<'e> {
    class: Class<'e>,
    name: String,
    /// The constants that name the real clock.
    references: Vec<u16>,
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
                        Ok(Some(references)) => readers.push(Reader { class, name: name.clone(), references }),
                        Ok(None) => {}
                        Err(gap) => self.note(&name, &gap),
                    }
                    names.push(name);
                }
            }
            seen.extend(names);
            if !readers.is_empty() {
                self.retransform(env, &readers);
                self.note_running(env, &readers)?;
                let running = env.current_thread().frames(MAX_FRAMES)?.into_iter().map(|frame| frame.method);
                own_frames.extend(running.filter(|&method| label_if_old_reader(env, method, &readers).is_some()));
            }
        }
        Ok(own_frames)
    }

    /// Readies the class for retransformation if it needs one, and then gives the constants that name the real clock.
    fn prepare(&self, class: &Class, name: &str) -> Result<Option<Vec<u16>>, Gap> {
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
        Ok(Some(references.into_iter().map(|(index, _)| index).collect()))
    }

    /// All at once, since each retransformation stops every thread. It is all or nothing, so a failure halves the list.
    fn retransform(&self, env: Env, readers: &[Reader]) {
        match (env.retransform_all(readers.iter().map(|reader| &reader.class)), readers) {
            (Ok(()), _) => {}
            (Err(error), [only]) => self.note(&only.name, &Obstacle::of_retransforming(error).into()),
            (Err(_), _) => readers.chunks(readers.len().div_ceil(2)).for_each(|half| self.retransform(env, half)),
        }
    }

    /// A call that another thread has begun keeps its old code.
    fn note_running(&self, env: Env, readers: &[Reader]) -> JvmResult<()> {
        let (mut seen, this_thread) = (HashSet::new(), env.current_thread().object()?);
        for thread in env.platform_threads()? {
            if thread.object()?.is(&this_thread) {
                continue;
            }
            // A thread may end meanwhile.
            let frames = thread.frames(MAX_FRAMES).unwrap_or_default();
            for method in frames.into_iter().map(|frame| frame.method).filter(|&method| seen.insert(method)) {
                if let Some(label) = label_if_old_reader(env, method, readers) {
                    self.note(&label, &Gap::Running);
                }
            }
        }
        Ok(())
    }
}

fn label_if_old_reader(env: Env, method: MethodId, readers: &[Reader]) -> Option<String> {
    let class = method.declaring_class(env).ok()?;
    let reader = readers.iter().find(|reader| reader.class.is(&class))?;
    let reads = uses_in(&method.bytecodes(env).ok()?).any(|(_, index)| reader.references.contains(&index));
    (reads && method.current_version(env).ok()? != method).then_some(format!(
        "{}.{}",
        reader.name,
        method.name(env).ok()?
    ))
}
