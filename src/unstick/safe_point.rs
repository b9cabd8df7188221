//! Choosing the instruction at which to throw.
//!
//! Between two turns of a loop the loop's own work is whole: it has not just taken a lock, nor is it about to release
//! one. The outermost loop that keeps turning is best, so the search first watches for a while.

/// Budgets are in steps, not time, so that a thread that gets little CPU is not treated with less care.
const SURVEY_STEPS: usize = 20_000;
const PATIENCE_STEPS: usize = 40_000;
/// Enough for a catch block to log what it caught.
const HANDLER_STEPS: usize = 200_000;
/// Walking this many frames takes about as long as a step.
const FRAMES_PER_STEP: usize = 4;

/// A place to throw at. The lesser is the safer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Point {
    ProgramLoop { height: usize, head: i64 },
    Recursion,
    JdkLoop { height: usize, head: i64 },
}

#[derive(Debug, Clone, Copy)]
enum Phase {
    /// Takes a point this good at once, and starts a survey if none comes.
    Expecting(Point),
    Surveying(Option<Point>),
    /// For the best point of the survey to come round again.
    Waiting(Point),
    TakingAny,
    Exhausted,
}

pub struct Search {
    phase: Phase,
    steps_left: usize,
}

impl Default for Search {
    fn default() -> Self {
        Self { phase: Phase::Surveying(None), steps_left: SURVEY_STEPS }
    }
}

impl Search {
    /// For a thread that has been disturbed already: the next turn of a loop no higher than this will do.
    pub fn up_to(height: usize) -> Self {
        Self { phase: Phase::Expecting(Point::ProgramLoop { height, head: i64::MAX }), steps_left: HANDLER_STEPS }
    }

    pub fn count_walk(&mut self, frames: usize) {
        self.steps_left = self.steps_left.saturating_sub(frames / FRAMES_PER_STEP);
    }

    /// Counts a step, and says whether to throw at it.
    pub fn takes(&mut self, point: Option<Point>) -> bool {
        self.steps_left = self.steps_left.saturating_sub(1);
        if self.steps_left == 0 {
            (self.phase, self.steps_left) = match self.phase {
                Phase::Expecting(_) => (Phase::Surveying(None), SURVEY_STEPS),
                Phase::Surveying(Some(best)) => (Phase::Waiting(best), PATIENCE_STEPS),
                Phase::Surveying(None) | Phase::Waiting(_) => (Phase::TakingAny, PATIENCE_STEPS),
                Phase::TakingAny | Phase::Exhausted => (Phase::Exhausted, usize::MAX),
            };
        }
        let Some(point) = point else { return false };
        match &mut self.phase {
            Phase::Surveying(best) => {
                *best = Some(best.map_or(point, |best| best.min(point)));
                false
            }
            Phase::Expecting(goal) | Phase::Waiting(goal) => point <= *goal,
            Phase::TakingAny | Phase::Exhausted => true,
        }
    }

    pub fn is_exhausted(&self) -> bool {
        matches!(self.phase, Phase::Exhausted)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OUTER: Point = Point::ProgramLoop { height: 3, head: 0 };
    const INNER: Point = Point::ProgramLoop { height: 4, head: 0 };
    const IN_JDK: Point = Point::JdkLoop { height: 2, head: 0 };

    fn first_taken(mut search: Search, points: impl Iterator<Item = Point>) -> Option<Point> {
        points.take(1_000_000).find(|&point| search.takes(Some(point)))
    }

    #[test]
    fn takes_the_outermost_loop_of_the_program() {
        let points = [IN_JDK, INNER, Point::Recursion, INNER, OUTER, INNER, INNER].into_iter().cycle();
        assert_eq!(first_taken(Search::default(), points), Some(OUTER));
    }

    #[test]
    fn settles_for_less_when_the_best_does_not_come_again() {
        let points = || [INNER].into_iter().chain(std::iter::repeat(IN_JDK));
        assert_eq!(first_taken(Search::default(), points()), Some(IN_JDK));
        assert_eq!(first_taken(Search::up_to(3), points()), Some(IN_JDK));
        assert_eq!(first_taken(Search::up_to(4), points()), Some(INNER));
    }
}
