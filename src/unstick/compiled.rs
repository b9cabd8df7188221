//! Making sure that a virtual thread's stuck call gives events.
//!
//! HotSpot deoptimises the frames of a thread that is to be stepped, but a virtual thread that unmounts before it is
//! back in such a frame loses that (JDK 21 and 25). The frame then runs on compiled, and ends unseen.

use std::sync::Arc;

use super::job::Job;
use crate::jvm::{Class, Env, JvmResult};
use crate::sync::Locking;

/// Compiled code that has been discarded is never resumed. Retransforming is the one way to that beside a debugger.
pub fn discard_for_virtual_threads(env: Env, jobs: &[Arc<Job>]) -> JvmResult<()> {
    let mut done = Vec::<Class>::new();
    for job in jobs.iter().filter(|job| !job.progress.locked().stage.is_over()) {
        let class = job.call.class.get(env);
        if job.thread(env).is_virtual()? && !done.iter().any(|known| known.is(&class)) && class.is_modifiable()? {
            class.retransform()?;
            done.push(class);
        }
    }
    Ok(())
}
