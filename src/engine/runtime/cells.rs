//! Reading the counts that compiled rules keep in the Java heap. That allocates nothing there, so a full heap does not
//! cost the report.

use std::iter::Sum;
use std::ops::AddAssign;

use super::Runtime;
use crate::compile::FailedClause;
use crate::jvm::{Class, Env, Global, InstanceField, JvmResult, Object};

#[derive(Debug, Clone, Copy, Default)]
pub struct Totals {
    pub calls: u64,
    pub fired: u64,
    /// The last clause that any call has failed at.
    pub furthest: Option<FailedClause>,
}

pub(super) struct Fields {
    failed: Vec<(FailedClause, InstanceField)>,
    fired: InstanceField,
    undone: InstanceField,
    ended: InstanceField,
    lane_number: InstanceField,
    next: InstanceField,
}

impl AddAssign for Totals {
    fn add_assign(&mut self, more: Self) {
        self.calls += more.calls;
        self.fired += more.fired;
        self.furthest = self.furthest.max(more.furthest);
    }
}

impl Sum for Totals {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        let mut sum = Self::default();
        all.for_each(|more| sum += more);
        sum
    }
}

impl Fields {
    pub fn of(cell: &Class) -> JvmResult<Self> {
        let field = cell.instance_fields()?;
        let failed = FailedClause::ALL.into_iter().map(|clause| Ok((clause, field(clause.field())?)));
        let failed = failed.collect::<JvmResult<_>>()?;
        let (lane_number, next) = (field("laneNumber")?, field("next")?);
        Ok(Self { failed, fired: field("fired")?, undone: field("undone")?, ended: field("ended")?, lane_number, next })
    }
}

impl Runtime {
    /// The head of an empty list of cells.
    pub fn new_counts(&self, env: Env) -> JvmResult<Global> {
        self.methods.new_cell.call(env, &[])?.non_null()?.to_global()
    }

    /// Whether the list has a cell of any lane but this one.
    pub fn has_other_lane(&self, head: &Object, lane: Option<usize>) -> JvmResult<bool> {
        let fields = &self.cell_fields;
        let Some(first) = fields.next.read(head)?.into_object() else { return Ok(false) };
        let number = fields.lane_number.read(&first)?.scalar()?.bits() as usize;
        Ok(Some(number) != lane || fields.next.read(&first)?.into_object().is_some())
    }

    /// With `seal`, for a rule that every thread has seen to be removed, the firings are final.
    pub fn totals(&self, head: Object, seal: bool) -> JvmResult<Totals> {
        let fields = &self.cell_fields;
        let read = |field: &InstanceField, cell: &Object| JvmResult::Ok(field.read(cell)?.scalar()?.bits() as u64);
        // First, so that each of these is among the firings that are read.
        let undone = read(&fields.undone, &head)?;
        let mut totals = Totals { fired: read(&fields.ended, &head)?, ..Totals::default() };
        let mut next = Some(head);
        while let Some(cell) = next {
            let fired = match seal {
                true => self.methods.seal.call_on(&cell, &[])?.scalar()?.bits() as u64,
                false => read(&fields.fired, &cell)?,
            };
            totals += Totals { calls: fired, fired, furthest: None };
            for (clause, field) in &fields.failed {
                let calls = read(field, &cell)?;
                totals += Totals { calls, fired: 0, furthest: (calls > 0).then_some(*clause) };
            }
            next = fields.next.read(&cell)?.into_object();
        }
        Ok(Totals { fired: totals.fired.saturating_sub(undone), ..totals })
    }
}
