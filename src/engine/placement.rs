//! Chooses between breakpoints and prologues.
//!
//! Retransforming a class clears all of its breakpoints, and calls would slip through until they were set again. So
//! the armed methods of a class are all served in one way, and what any of them needs decides for the rest.

use crate::options::EngineChoice;
use crate::report::Placement;

/// From here on a method's breakpoint has cost about as much as retransforming its class would.
pub const HOT_CALLS: u64 = 1000;

#[derive(Debug, Clone, Copy)]
pub struct ClassFacts {
    /// `Patch` also where the JVM grants no breakpoints.
    pub engine: EngineChoice,
    pub has_prologues: bool,
    /// None is set in it yet, and so many are set elsewhere that each more takes long.
    pub should_spare_breakpoints: bool,
}

/// Of one rule on one method of the class.
#[derive(Debug, Clone, Copy)]
pub struct RuleFacts {
    pub allows_breakpoint: bool,
    pub allows_prologue: bool,
    /// Reading `this` or an argument at a breakpoint pauses every thread.
    pub reads_call: bool,
    pub is_hot: bool,
    /// Callers that wait for its monitor have entered it already, and a later switch would lose them.
    pub is_synchronized: bool,
}

/// The rules come oldest first. One that does not allow the result is to be refused.
pub fn choose(class: ClassFacts, rules: &[RuleFacts]) -> Placement {
    let prologue_if = |wanted| if wanted { Placement::Bytecode } else { Placement::Breakpoint };
    if class.engine == EngineChoice::Patch || class.has_prologues {
        return Placement::Bytecode;
    }
    if let Some(oldest) = rules.iter().find(|rule| rule.allows_breakpoint != rule.allows_prologue) {
        return prologue_if(oldest.allows_prologue);
    }
    let gains = |rule: &RuleFacts| {
        let is_slow = rule.reads_call || rule.is_hot || rule.is_synchronized;
        rule.allows_prologue && (class.should_spare_breakpoints || class.engine == EngineChoice::Auto && is_slow)
    };
    prologue_if(rules.iter().any(gains))
}

#[cfg(test)]
mod tests {
    use super::*;
    use EngineChoice::{Auto, Force, Patch};
    use Placement::{Breakpoint, Bytecode};

    const PLAIN: RuleFacts = RuleFacts {
        allows_breakpoint: true,
        allows_prologue: true,
        reads_call: false,
        is_hot: false,
        is_synchronized: false,
    };
    const READS: RuleFacts = RuleFacts { reads_call: true, ..PLAIN };
    const HOT: RuleFacts = RuleFacts { is_hot: true, ..PLAIN };
    const LOCKED: RuleFacts = RuleFacts { is_synchronized: true, ..PLAIN };
    const LOOP: RuleFacts = RuleFacts { allows_breakpoint: false, ..PLAIN };
    const HUGE: RuleFacts = RuleFacts { allows_prologue: false, ..PLAIN };
    const HOT_LAMBDA: RuleFacts = RuleFacts { allows_prologue: false, reads_call: true, ..HOT };
    const HOPELESS: RuleFacts = RuleFacts { allows_breakpoint: false, ..HOT_LAMBDA };

    fn fresh(engine: EngineChoice) -> ClassFacts {
        ClassFacts { engine, has_prologues: false, should_spare_breakpoints: false }
    }

    #[test]
    fn each_engine_chooses_as_documented() {
        let table: [(&[RuleFacts], Placement, Placement); 12] = [
            (&[PLAIN], Breakpoint, Breakpoint),
            (&[READS], Bytecode, Breakpoint),
            (&[HOT], Bytecode, Breakpoint),
            (&[LOCKED], Bytecode, Breakpoint),
            (&[PLAIN, READS], Bytecode, Breakpoint),
            (&[LOOP], Bytecode, Bytecode),
            (&[PLAIN, LOOP], Bytecode, Bytecode),
            (&[HOT_LAMBDA], Breakpoint, Breakpoint),
            (&[HOT, HUGE], Breakpoint, Breakpoint),
            (&[HUGE, LOOP], Breakpoint, Breakpoint),
            (&[LOOP, HUGE], Bytecode, Bytecode),
            (&[HOPELESS, PLAIN], Breakpoint, Breakpoint),
        ];
        for (rules, auto, force) in table {
            assert_eq!(
                [Auto, Force, Patch].map(|engine| choose(fresh(engine), rules)),
                [auto, force, Bytecode],
                "{rules:?}"
            );
        }
    }

    #[test]
    fn a_class_with_prologues_keeps_them() {
        for engine in [Auto, Force] {
            assert_eq!(choose(ClassFacts { has_prologues: true, ..fresh(engine) }, &[HUGE, PLAIN]), Bytecode);
        }
    }

    #[test]
    fn breakpoints_are_spared_only_where_a_prologue_will_do() {
        let class = ClassFacts { should_spare_breakpoints: true, ..fresh(Force) };
        assert_eq!([choose(class, &[PLAIN]), choose(class, &[PLAIN, HUGE])], [Bytecode, Breakpoint]);
    }
}
