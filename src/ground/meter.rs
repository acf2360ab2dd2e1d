//! Counts the work of running a program, against the limits and the deadline.

use crate::budget::Budget;
use crate::error::Result;
use crate::limits::{EXPRESSIONS, STEPS};
use crate::model::Builder;

/// The steps that a thing counts for if it is kept to the end, as a constraint is.
pub(super) const KEPT: usize = 8;
/// The steps that a function or a rule counts for, which keeps its scope to the end.
pub(super) const CLOSURE: usize = 4 * KEPT;
/// The steps that a call counts for, apart from its body.
pub(super) const CALL: usize = 2;
/// The steps that an item of a list counts for.
pub(super) const ITEM: usize = 3;
/// This many bytes copied, or entries compared, count as one step.
pub(super) const BULK: usize = 16;
/// Reading the clock costs more than a step, so it is read once in this many.
const CHECK_EVERY: usize = 1 << 14;

pub(super) struct Meter {
    budget: Budget,
    steps: usize,
    steps_at_check: usize,
}

impl Meter {
    pub fn new(budget: &Budget) -> Meter {
        Meter { budget: budget.clone(), steps: 0, steps_at_check: 0 }
    }

    /// Counts one step, which the next `charge` checks.
    pub fn tick(&mut self) {
        self.steps += 1;
    }

    /// Counts these steps, and the work that the builder has done since the last charge.
    #[inline]
    pub fn charge(&mut self, steps: usize, build: &mut Builder) -> Result<()> {
        self.steps += steps.saturating_add(build.take_work()).min(STEPS.most + 1);
        STEPS.check(self.steps)?;
        if self.steps - self.steps_at_check >= CHECK_EVERY {
            self.steps_at_check = self.steps;
            EXPRESSIONS.check(build.node_count())?;
            self.budget.check()?;
        }
        Ok(())
    }
}
