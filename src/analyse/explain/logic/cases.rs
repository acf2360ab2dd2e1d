//! The shortest supposition that propagation refutes.
//!
//! A round supposes each value that is in no solution, at first for a few links only. What else it finds is kept, and
//! is used while it is no longer than the cases so far.

use super::trace::{Measure, Refutation, measure, premises, refutation};
use super::trail::{Outcome, Trail};
use crate::analyse::explain::deduction::{Deduction, Grounds};
use crate::analyse::explain::position::Position;
use crate::analyse::explain::rating;
use crate::analyse::sorted::sorted;
use crate::error::Result;
use crate::model::VarId;
use crate::sat::Lit;

/// Of an unknown with more marks than this, only the opposite of its value is supposed.
pub(super) const MOST_SUPPOSED: u64 = 36;
/// With this many marks and no house, some bounds are supposed too, so that one case does for many values.
const LEAST_BOUNDED: u64 = 5;
const MOST_BOUNDS: usize = 8;
/// A case that was found earlier is used without another round up to this size, if one as long has been needed.
const MOST_REUSED: usize = 6;

/// How many links a supposition is followed for, and the size of a case that ends the round.
const STAGES: [(usize, usize); 3] = [(8, 3), (64, 10), (usize::MAX, usize::MAX)];

struct Failure {
    lit: Lit,
    measure: Measure,
}

#[derive(Default)]
pub(super) struct Cases {
    /// From the last round, the shortest first.
    failures: Vec<Failure>,
    /// The size of the shortest in that round, and of the longest that has been used.
    shortest: usize,
    longest: usize,
}

/// The open literals that hold in no solution. For a helper, those that do not hold in the one at hand.
pub(super) fn suppositions(trail: &Trail, position: &Position) -> Vec<Lit> {
    let Position { marks, subjects, solution, .. } = position;
    let mut lits = Vec::new();
    for &var in subjects.vars.iter().filter(|&&var| marks.is_listed(var) && !marks.is_placed(var)) {
        let possible = if subjects.of(var).is_goal { position.candidates(var) } else { &solution[var.index()..][..1] };
        let is = |value| trail.formula.is(position, var, value);
        if marks.left(var).size() >= LEAST_BOUNDED && position.houses.indices_of(var).is_empty() {
            lits.extend(bounds_beyond(trail, position, var, possible));
        }
        if marks.left(var).size() <= MOST_SUPPOSED || possible.len() > 1 {
            lits.extend(marks.left(var).values().filter(|value| !possible.contains(value)).map(is));
        } else {
            lits.push(!is(possible[0]));
        }
    }
    lits
}

/// That a variable is above or below all of its possible values, by a little or by more. The weakest come first.
fn bounds_beyond(trail: &Trail, position: &Position, var: VarId, possible: &[i64]) -> Vec<Lit> {
    let Some(order) = trail.formula.order(var) else { return Vec::new() };
    let [lowest, highest] =
        [possible[0], possible[possible.len() - 1]].map(|value| position.plan.domain(var).rank(value));
    let above = order[highest + 1..].iter().copied().take(MOST_BOUNDS);
    let below = order[..=lowest].iter().rev().map(|&lit| !lit).take(MOST_BOUNDS);
    above.chain(below).filter(|&lit| trail.is_open(lit)).collect()
}

impl Cases {
    pub fn shortest(&mut self, trail: &mut Trail, position: &Position) -> Result<Option<Deduction>> {
        if !self.refresh(trail, position) {
            self.round(trail, position)?;
        }
        let Some(Failure { lit, measure: Measure { size, only_rule } }) = self.failures.first() else {
            return Ok(None);
        };
        self.longest = self.longest.max(*size);
        Ok(Some(match only_rule {
            Some(rule) => self.by_trial(trail, position, *rule),
            None => by_case(trail, position, *lit, *size),
        }))
    }

    /// Tries the short cases of the last round again. Says whether one of them will do.
    fn refresh(&mut self, trail: &mut Trail, position: &Position) -> bool {
        let most = self.shortest.max(self.longest.min(MOST_REUSED));
        let earlier = std::mem::take(&mut self.failures);
        let mut earlier = earlier.into_iter().filter(|failure| failure.measure.size <= most).peekable();
        while let Some(Failure { lit, .. }) = earlier.next_if(|_| self.failures.is_empty()) {
            if trail.is_open(lit)
                && let Ok(failure) = attempt(trail, position, lit, usize::MAX)
                && failure.measure.size <= most
            {
                self.failures.push(failure);
            }
        }
        self.failures.extend(earlier);
        !self.failures.is_empty()
    }

    fn round(&mut self, trail: &mut Trail, position: &Position) -> Result<()> {
        let mut unfinished = suppositions(trail, position);
        for (links, enough) in STAGES {
            for lit in std::mem::take(&mut unfinished) {
                position.settings.budget.check()?;
                match attempt(trail, position, lit, links) {
                    Ok(failure) => self.failures.push(failure),
                    Err(Outcome::Unfinished) => unfinished.push(lit),
                    Err(_) => {}
                }
            }
            if self.failures.iter().any(|failure| failure.measure.size <= enough) {
                break;
            }
        }
        // Of two cases of one size, the one that leaves fewer marks gets further.
        let marks = |lit: Lit| position.mark_count(var_of(trail, lit));
        self.failures.sort_by_key(|failure| (failure.measure.size, marks(failure.lit)));
        self.shortest = self.failures.first().map_or(0, |failure| failure.measure.size);
        Ok(())
    }

    /// All the values that fail in one rule alone.
    fn by_trial(&self, trail: &mut Trail, position: &Position, rule: usize) -> Deduction {
        let mut conclusions = Vec::new();
        let mut rules = vec![rule];
        let mut ends = Vec::new();
        for failure in self.failures.iter().filter(|failure| failure.measure.only_rule == Some(rule)) {
            let is_still_so = trail.is_open(failure.lit)
                && attempt(trail, position, failure.lit, usize::MAX)
                    .is_ok_and(|now| now.measure.only_rule == Some(rule));
            if is_still_so {
                let refuted = refute(trail, position, failure.lit);
                trail.formula.says(position, !failure.lit).add_to(&mut conclusions);
                rules.extend(refuted.rules);
                ends.extend(refuted.ends);
            }
        }
        conclusions.sort_by_key(|conclusion| conclusion.var);
        let others = sorted(rules.into_iter().filter(|&other| other != rule));
        let is_on_truths = conclusions.iter().all(|conclusion| position.plan.domain(conclusion.var).size() == 2);
        Deduction {
            premises: premises(trail, position, &ends),
            rules: [rule].into_iter().chain(others).collect(),
            conclusions,
            grounds: Grounds::Rule,
            cost: if is_on_truths { rating::TRIAL_ON_TRUTHS } else { rating::TRIAL_ON_NUMBERS },
        }
    }
}

fn var_of(trail: &Trail, lit: Lit) -> VarId {
    trail.formula.meaning(lit).expect("only a subject's literal is supposed").var
}

/// Supposes a literal, and leaves the trail as it was.
fn attempt(trail: &mut Trail, position: &Position, lit: Lit, links: usize) -> Result<Failure, Outcome> {
    let start = trail.len();
    let outcome = match trail.suppose(lit, links) {
        Outcome::Fails(conflict) => Ok(Failure { lit, measure: measure(trail, position, &conflict, start) }),
        other => Err(other),
    };
    trail.undo(start);
    outcome
}

fn refute(trail: &mut Trail, position: &Position, lit: Lit) -> Refutation {
    let start = trail.len();
    let Outcome::Fails(conflict) = trail.suppose(lit, usize::MAX) else { unreachable!("what has failed fails again") };
    let refuted = refutation(trail, position, &conflict, start, &[]);
    trail.undo(start);
    refuted
}

fn by_case(trail: &mut Trail, position: &Position, lit: Lit, size: usize) -> Deduction {
    let refuted = refute(trail, position, lit);
    let is_on_truths = position.plan.domain(var_of(trail, lit)).size() == 2;
    let is_chain = !is_on_truths && refuted.rules.iter().all(|&rule| trail.formula.is_house(rule));
    let cost = if is_chain { rating::chain(size) } else { rating::case(size, is_on_truths) };
    deduction(trail, position, lit, refuted, cost)
}

/// That a refuted literal does not hold.
pub(super) fn deduction(trail: &Trail, position: &Position, lit: Lit, refuted: Refutation, cost: f64) -> Deduction {
    Deduction {
        premises: premises(trail, position, &refuted.ends),
        rules: refuted.rules,
        conclusions: vec![trail.formula.says(position, !lit)],
        grounds: Grounds::Case(refuted.case),
        cost,
    }
}
