//! Where a rule came from, and what came with it.

use std::sync::{Arc, Mutex};

use crate::check::Given;
use crate::compile::ThreadCheck;
use crate::engine::Watch;
use crate::engine::runtime::Switch;
use crate::jvm::Weak;

#[derive(Default)]
pub struct Origin {
    /// From the command line or a file, as opposed to a caller who is waiting for the answer.
    pub at_start: bool,
    /// Through the Java API.
    pub from_java: bool,
    /// It is only tried: no call ever meets it, and nothing of it is logged.
    pub is_dry_run: bool,
    /// It is let go when the rule is removed.
    pub given: Mutex<Option<Arc<Given>>>,
    pub threads: Threads,
    pub tag: Option<String>,
    /// It ends when the command that added it does.
    pub is_held: bool,
    /// Where it takes the place of other rules.
    pub arrives_by: Option<Arc<Switch>>,
    /// Set if the rule only chooses the calls that `earlyret watch` shows.
    pub watch: Option<Watch>,
}

/// Whose calls are the rule's at all.
#[derive(Default)]
pub enum Threads {
    #[default]
    All,
    One(Weak),
    /// Those that are running this test.
    OfTest(i64),
    /// All but those that are running another test.
    BesideTest(i64),
}

impl Threads {
    pub(in crate::engine) fn check(&self) -> Option<ThreadCheck> {
        match self {
            Self::All => None,
            Self::One(_) => Some(ThreadCheck::OnItsThread),
            Self::OfTest(_) => Some(ThreadCheck::InItsTest),
            Self::BesideTest(_) => Some(ThreadCheck::InNoOtherTest),
        }
    }

    /// Words to follow "the method was never called".
    pub(super) fn restriction(&self) -> &'static str {
        match self {
            Self::All | Self::BesideTest(_) => "",
            Self::One(_) => " on the thread that the rule is limited to",
            Self::OfTest(_) => " on the test's own thread",
        }
    }
}
