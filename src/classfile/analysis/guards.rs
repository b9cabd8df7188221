//! Where a method holds a monitor, or has clean-up code still to run.

use std::ops::Range;

use super::Flow;
use crate::classfile::bytecode::{ATHROW, MONITORENTER, MONITOREXIT};

const CATCH_ALL: u16 = 0;

pub struct Guards<'a> {
    flow: &'a Flow<'a>,
    /// How many monitors each instruction starts with. `None` where nothing leads.
    monitors: Vec<Option<u8>>,
}

impl<'a> Guards<'a> {
    pub fn of(flow: &'a Flow<'a>) -> Self {
        let mut monitors = vec![None; flow.instructions.len()];
        let has_monitors = flow.instructions.iter().any(|instruction| instruction.opcode == MONITORENTER);
        let mut pending = Vec::from_iter(has_monitors.then_some((0, 0u8)));
        while let Some((index, held)) = pending.pop() {
            // An outer handler's range may also start within a synchronized block, so the least count is the true one.
            if monitors[index].is_some_and(|known| known <= held) {
                continue;
            }
            monitors[index] = Some(held);
            let starting = flow.catches.iter().filter(|catch| catch.covered.start == index);
            pending.extend(starting.map(|catch| (catch.handler, held)));
            let held = match flow.instructions[index].opcode {
                MONITORENTER => held.saturating_add(1),
                MONITOREXIT => held.saturating_sub(1),
                _ => held,
            };
            pending.extend(flow.successors(index).into_iter().map(|next| (next, held)));
        }
        Self { flow, monitors }
    }

    pub fn holds_monitor(&self, index: usize) -> bool {
        self.monitors[index].is_some_and(|held| held > 0)
    }

    /// Not where a handler would catch its own exception for ever, nor where none would release the monitor.
    pub fn may_throw(&self, index: usize) -> bool {
        let catches = || self.flow.catches_at(index);
        let last_resort = catches().find(|catch| catch.catch_type == CATCH_ALL);
        let releases = last_resort.is_some_and(|catch| self.monitors[catch.handler] == self.monitors[index]);
        let loops = catches().any(|catch| (catch.covered.start..=index).contains(&catch.handler));
        !loops && (releases || !self.holds_monitor(index))
    }

    /// Whether a return here would keep a monitor, or skip a `finally` or the closing of a resource.
    pub fn is_guarded(&self, index: usize) -> bool {
        let is_throwable = |class| self.flow.pool.class_name(class) == Some(b"java/lang/Throwable");
        // On the normal way out, the clean-up comes right after its range.
        let mut catches = self.flow.catches.iter().filter(|it| (it.covered.start..=it.covered.end).contains(&index));
        self.holds_monitor(index)
            || catches.any(|catch| {
                catch.catch_type == CATCH_ALL || (is_throwable(catch.catch_type) && self.closes_resource(catch.handler))
            })
            || self.finally_bodies().any(|body| body.contains(&index))
    }

    /// The copy of each `finally` that runs for an exception: between storing that and throwing it again.
    fn finally_bodies(&self) -> impl Iterator<Item = Range<usize>> {
        self.flow.catches.iter().filter(|catch| catch.catch_type == CATCH_ALL).filter_map(|catch| {
            let code = &self.flow.instructions[catch.handler..];
            let slot = code.first()?.stored_reference()?;
            let length =
                code.windows(2).position(|it| it[0].loaded_reference() == Some(slot) && it[1].opcode == ATHROW)?;
            Some(catch.handler..catch.handler + length)
        })
    }

    /// From JDK 11, javac's handler is `try { resource.close(); } catch (Throwable t) { addSuppressed(t); } throw`.
    fn closes_resource(&self, handler: usize) -> bool {
        const LONGEST: usize = 16;
        let code = self.flow.instructions[handler..].iter().take(LONGEST).take_while(|it| it.opcode != ATHROW);
        let called = code.filter_map(|instruction| Some(self.flow.pool.member(instruction.pool_index()?)?.name));
        called.eq([&b"close"[..], b"addSuppressed"])
    }
}
