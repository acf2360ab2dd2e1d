//! Deductions by unit propagation, for rules of any kind.
//!
//! Each rule is encoded by itself, so every clause can name its rule. Propagation runs freely through helpers and the
//! inner literals of rules, but stops at a literal that says something of a subject: that is *offered*, and taking
//! the offer is one step, or one link of a case. Connectivity and the sizes of pieces have propagators of their own.
//!
//! This never stands in for the search, which has found the solutions before any of it runs.

mod cases;
mod connected;
mod direct;
mod formula;
mod nested;
mod pieces;
mod region;
mod shape;
mod trace;
mod trail;
mod view;

use super::deduction::{Deduction, Premise};
use super::position::Position;
use crate::error::Result;
use crate::model::VarId;
use cases::Cases;
use direct::Offers;
use formula::Formula;
use nested::Nesting;
use trail::{Trail, Why};

pub(super) struct Logic {
    trail: Trail,
    /// How much of the marks' log is on the trail.
    heard: usize,
    offers: Offers,
    cases: Cases,
    nesting: Nesting,
}

impl Logic {
    pub fn new(position: &Position) -> Result<Logic> {
        let trail = Trail::new(Formula::new(position)?);
        let offers = Offers::new(position);
        Ok(Logic { trail, heard: 0, offers, cases: Cases::default(), nesting: Nesting::default() })
    }

    /// Puts what the marks have come to show on the trail.
    fn catch_up(&mut self, position: &Position) {
        let log = position.marks.log();
        for &premise in &log[self.heard..] {
            let formula = &self.trail.formula;
            let lits = match premise {
                Premise::Placed(var) => formula.pins(var).to_vec(),
                Premise::Lacks(var, value) => vec![!formula.is(position, var, value)],
            };
            for lit in lits {
                if !self.trail.holds(lit) {
                    self.trail.assign(lit, Why::Given);
                }
            }
        }
        self.heard = log.len();
    }

    /// All that some one rule gives at once.
    pub fn by_rule(&mut self, position: &Position) -> Option<Deduction> {
        self.catch_up(position);
        self.offers.next(&mut self.trail, position)
    }

    /// The shortest supposition that fails. `by_rule` must have found nothing.
    pub fn by_case(&mut self, position: &Position) -> Result<Option<Deduction>> {
        self.cases.shortest(&mut self.trail, position)
    }

    /// A supposition under which others fail. `by_case` must have found nothing.
    pub fn by_nested_case(&mut self, position: &Position) -> Result<Option<Deduction>> {
        self.nesting.shortest(&mut self.trail, position)
    }

    /// Of some open unknowns, the one from whose value most would follow.
    pub fn most_telling(&mut self, position: &Position, open: &[VarId]) -> Option<VarId> {
        const MOST_TRIED: usize = 200;
        let mut best = None;
        let settled = open.iter().filter(|&&var| position.candidates(var).len() == 1 && position.marks.is_listed(var));
        for &var in settled.take(MOST_TRIED) {
            let start = self.trail.len();
            self.trail.suppose(self.trail.formula.pins(var)[0], usize::MAX);
            best = best.max(Some((self.trail.len() - start, std::cmp::Reverse(var))));
            self.trail.undo(start);
        }
        best.map(|(_, var)| var.0)
    }
}
