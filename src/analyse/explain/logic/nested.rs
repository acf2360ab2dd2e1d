//! A case with cases inside it: under a supposition, others fail until it does too.

use std::cmp::Reverse;

use super::cases::{MOST_SUPPOSED, deduction, suppositions};
use super::trace::{Refutation, refutation};
use super::trail::{Outcome, Trail, Why};
use crate::analyse::explain::deduction::Deduction;
use crate::analyse::explain::position::Position;
use crate::analyse::explain::rating;
use crate::error::Result;
use crate::sat::Lit;

/// A longer case is no help to a reader.
const MOST_SIZE: usize = 80;
/// How much work one call may do. That is some tens of milliseconds.
const MOST_WORK: usize = 1_500_000;
/// The shortest of this many is taken.
const MOST_COMPARED: usize = 4;
/// How many links an inner case is followed for, at first and when that finds none.
const STAGES: [usize; 2] = [10, 60];

#[derive(Default)]
pub(super) struct Nesting {
    /// How many calls in a row have found nothing. After each, that many are passed over.
    misses: usize,
    passed_over: usize,
}

impl Nesting {
    pub fn shortest(&mut self, trail: &mut Trail, position: &Position) -> Result<Option<Deduction>> {
        if self.passed_over + 1 < self.misses {
            self.passed_over += 1;
            return Ok(None);
        }
        let most_work = trail.work + MOST_WORK;
        let mut found = Vec::new();
        for lit in promising(trail, position) {
            position.settings.budget.check()?;
            if found.len() == MOST_COMPARED || trail.work > most_work {
                break;
            }
            let start = trail.len();
            let refuted = refute(trail, position, lit, most_work);
            trail.undo(start);
            found.extend(refuted.filter(|refuted| refuted.size <= MOST_SIZE).map(|refuted| (lit, refuted)));
        }
        self.misses = if found.is_empty() { self.misses + 1 } else { 0 };
        self.passed_over = 0;
        let Some((lit, refuted)) = found.into_iter().min_by_key(|(_, refuted)| refuted.size) else { return Ok(None) };
        let cost = rating::nested_case(refuted.size);
        Ok(Some(deduction(trail, position, lit, refuted, cost)))
    }
}

/// The suppositions, with those from which most follows first.
fn promising(trail: &mut Trail, position: &Position) -> Vec<Lit> {
    let mut lits = suppositions(trail, position);
    lits.sort_by_cached_key(|&lit| {
        let start = trail.len();
        trail.suppose(lit, usize::MAX);
        let followed = trail.len() - start;
        trail.undo(start);
        Reverse(followed)
    });
    lits
}

/// Each value that is still open.
fn open_values(trail: &Trail, position: &Position) -> Vec<Lit> {
    let marks = &position.marks;
    let is_narrow = |&&var: &&_| marks.is_listed(var) && marks.left(var).size() <= MOST_SUPPOSED;
    let lits = position.subjects.vars.iter().filter(is_narrow).flat_map(|&var| trail.formula.direct(var));
    lits.copied().filter(|&lit| trail.is_open(lit)).collect()
}

/// It leaves the supposition on the trail.
fn refute(trail: &mut Trail, position: &Position, lit: Lit, most_work: usize) -> Option<Refutation> {
    let start = trail.len();
    let mut inner = Vec::new();
    let mut outcome = trail.suppose(lit, usize::MAX);
    let mut stage = 0;
    while let Outcome::Stands = outcome {
        let before = inner.len();
        for other in open_values(trail, position) {
            if trail.work > most_work {
                return None;
            } else if !trail.is_open(other) {
                continue;
            }
            let middle = trail.len();
            if let Outcome::Fails(conflict) = trail.suppose(other, *STAGES.get(stage)?) {
                inner.push(refutation(trail, position, &conflict, middle, &[]));
                trail.undo(middle);
                trail.assign(!other, Why::Refuted(inner.len() as u32 - 1));
                outcome = trail.follow(usize::MAX);
                if let Outcome::Fails(_) = outcome {
                    break;
                }
            } else {
                trail.undo(middle);
            }
        }
        stage = if inner.len() > before { 0 } else { stage + 1 };
        STAGES.get(stage)?;
    }
    let Outcome::Fails(conflict) = outcome else { return None };
    Some(refutation(trail, position, &conflict, start, &inner))
}
