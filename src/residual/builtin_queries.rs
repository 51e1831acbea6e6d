//! Questions that steps ask of everyone at each turn, learnt as queries so that their answers are remembered.

use super::cost::Cost;
use super::numbers::Numbers;
use super::recorder::{Recorder, SegmentEnd};
use crate::problem::Problem;
use crate::world::Value;

/// Their answers seldom change, so all but the shortest are quicker to recall than to copy.
const MOST_INLINED: usize = 3;

/// With all that its answer depends on, apart from the world.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum BuiltinQuery {
    AnyUnseated,
    /// After a turn, or first of all.
    NextInOrder(Option<Value>),
    /// From the character at this position on.
    NextWithTimers {
        from: usize,
        are_due: bool,
    },
}

impl Numbers {
    /// What `read` gives. It may only read stored fields, and must give the same for the same query.
    pub fn query(
        &self,
        query: BuiltinQuery,
        read: impl FnOnce() -> Result<u32, Problem>,
    ) -> Result<u32, Problem> {
        let begin = |it: &mut Recorder| {
            let level = it.query_level()?;
            let known = it.builtin_queries.entry((query, level));
            let (id, mut cost) =
                (*known.or_insert_with(|| it.code.add_query(level, MOST_INLINED)), Cost::default());
            let unwritten = it.enter_query();
            let ran = it.run(it.code.first_node(id), &mut cost, &mut ());
            Some((id, unwritten, ran.map_err(|miss| it.begin_nested(miss)).ok()))
        };
        let Some((id, unwritten, known)) = self.recording(begin).flatten() else { return read() };
        let outcome = known.map_or_else(read, Ok);
        self.recording(|it| {
            if known.is_none() {
                if let Ok(outcome) = outcome {
                    it.end(SegmentEnd::Stop(outcome), 0, Cost::default());
                }
                it.resume_caller();
            }
            it.leave_query(unwritten);
            if let Ok(outcome) = outcome {
                it.record_query(id, outcome, Cost::default());
            }
        });
        outcome
    }
}
