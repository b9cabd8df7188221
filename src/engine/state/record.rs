//! What has become of a rule, in words: the methods that it took and left, and its first error.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::sync::Arc;

use super::RuleState;
use crate::engine::Subject;
use crate::jvm::{Global, Object};
use crate::log;
use crate::report::Placement;
use crate::sync::Locking;

/// Skipped methods past this many a rule are listed in the report only.
const MAX_SKIP_WARNINGS: usize = 10;
/// A program can generate classes for ever, and the record must not grow with it.
pub(super) const MAX_LISTED: usize = 10_000;

#[derive(Default)]
pub(super) struct Record {
    pub accepted: bool,
    pub rejected: bool,
    pub methods: BTreeMap<String, Placement>,
    /// Those of the methods that it covers only on some classes of receivers.
    inherited: BTreeSet<String>,
    pub skipped: BTreeMap<String, String>,
    pub error: Option<String>,
    /// The Throwable behind the error, kept only for the Java API.
    cause: Option<Arc<Global>>,
    /// The first of each kind.
    pub warnings: BTreeMap<Warning, String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Warning {
    Undeclared,
    Nesting,
    RunningFrame,
    LeftRunning,
}

impl RuleState {
    fn log<T>(&self, write: fn(T), message: T) {
        if !self.origin.is_dry_run {
            write(message);
        }
    }

    /// A class that the rule names has a method that it fits.
    pub fn note_accepted(&self) {
        self.record.locked().accepted = true;
    }

    pub(in crate::engine) fn note_armed(&self, subject: &Subject, how: Placement) {
        let (mut record, method) = (self.record.locked(), &subject.label);
        let has_room = record.methods.len() < MAX_LISTED || record.methods.contains_key(method);
        record.inherited.extend((has_room && subject.only_receivers.is_some()).then(|| method.clone()));
        if !has_room || record.methods.insert(method.to_owned(), how) != Some(how) {
            drop(record);
            self.log(log::debug, format_args!("{self}: armed {method} with {how}"));
        }
    }

    pub fn methods(&self) -> Vec<String> {
        self.record.locked().methods.keys().cloned().collect()
    }

    pub fn has_only_some_receivers(&self, method: &str) -> bool {
        self.record.locked().inherited.contains(method)
    }

    /// It no longer fires, but its method is slower than it was.
    pub(in crate::engine) fn note_not_disarmed(&self, reason: impl Display) {
        self.note_error("has ended, but could not be disarmed", reason);
    }

    pub fn note_skipped(&self, method: String, reason: impl Display) {
        let mut record = self.record.locked();
        record.methods.remove(&method);
        if record.skipped.len() >= MAX_LISTED || record.skipped.insert(method.clone(), reason.to_string()).is_some() {
            return;
        }
        let count = record.skipped.len();
        drop(record);
        if count <= MAX_SKIP_WARNINGS {
            self.log(log::warning, format_args!("{self} skips {method}: {reason}"));
        } else if count == MAX_SKIP_WARNINGS + 1 {
            self.log(log::warning, format_args!("{self} skips more methods; the report lists them all"));
        }
    }

    pub fn note_rejected(&self, reason: impl Display) {
        let mut record = self.record.locked();
        if std::mem::replace(&mut record.rejected, true) {
            return;
        }
        record.error = Some(reason.to_string());
        drop(record);
        // Until a live rule is open, whoever adds it is waiting and gets the reason.
        if self.origin.at_start || self.is_open() {
            self.log(log::error, format_args!("{self} is rejected: {reason}"));
        }
    }

    /// A method that the rule names cannot be armed.
    pub(in crate::engine) fn note_lost(&self, method: &str, reason: impl Display) {
        let mut record = self.record.locked();
        record.methods.remove(method);
        record.skipped.insert(method.to_owned(), reason.to_string());
        drop(record);
        self.note_rejected(format_args!("{method}: {reason}"));
    }

    /// Why the rule was turned down, for any of the classes that it names.
    pub fn rejection(&self) -> Option<String> {
        let record = self.record.locked();
        record.error.clone().filter(|_| record.rejected)
    }

    pub fn has_error(&self) -> bool {
        self.record.locked().error.is_some()
    }

    /// With its cause, if the rule is from the Java API and its own code has thrown.
    pub fn error(&self) -> Option<(String, Option<Arc<Global>>)> {
        let record = self.record.locked();
        Some((record.error.clone()?, record.cause.clone()))
    }

    /// A Throwable can keep a class loader alive.
    pub fn forget_cause(&self) {
        let _dropped_unlocked = self.record.locked().cause.take();
    }

    pub fn note_thrown(&self, what_happened: &str, thrown: &Object) {
        let cause = self.origin.from_java.then(|| thrown.to_global().ok()).flatten().map(Arc::new);
        self.note_failure(what_happened, thrown.as_error(), cause.as_ref());
    }

    pub fn note_error(&self, what_happened: &str, reason: impl Display) {
        self.note_failure(what_happened, reason, None);
    }

    /// Only the first is logged: a hot method could fail a million times a second.
    fn note_failure(&self, what_happened: &str, reason: impl Display, cause: Option<&Arc<Global>>) {
        let mut record = self.record.locked();
        if record.error.is_none() {
            (record.error, record.cause) = (Some(reason.to_string()), cause.cloned());
            drop(record);
            self.log(log::error, format_args!("{self} {what_happened}: {reason}"));
        }
    }

    pub fn warn(&self, kind: Warning, warning: String) {
        if self.keep_warning(kind, &warning) {
            self.log(log::warning, format_args!("{self}: {warning}"));
        }
    }

    /// For the report alone. Gives true if it is the first of its kind.
    pub fn keep_warning(&self, kind: Warning, warning: &str) -> bool {
        let mut record = self.record.locked();
        let Entry::Vacant(first) = record.warnings.entry(kind) else { return false };
        first.insert(warning.to_owned());
        true
    }
}
