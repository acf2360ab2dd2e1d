//! A formula in conjunctive normal form, within the limit on its size.

use super::clauses::Clauses;
use super::failed_literals;
use super::lit::{Assignment, Lit};
use super::propagate::propagate;
use crate::budget::Budget;
use crate::limits::CLAUSES;

#[derive(Clone)]
pub(crate) struct Cnf {
    clauses: Clauses,
    /// For each variable, itself, or the constant that it is known to be.
    known: Vec<Lit>,
    /// Whether unit clauses simplify later ones. An export keeps every clause whole.
    folds: bool,
    /// Set once a limit is passed or the budget runs out, after which nothing is added and the formula is useless.
    is_stopped: bool,
    budget: Option<Budget>,
    work_since_check: usize,
}

impl Cnf {
    pub fn new(folds: bool) -> Cnf {
        let known = vec![Lit::TRUE];
        Cnf { clauses: Clauses::new(), known, folds, is_stopped: false, budget: None, work_since_check: 0 }
    }

    pub fn within(self, budget: &Budget) -> Cnf {
        Cnf { budget: Some(budget.clone()), ..self }
    }

    /// The highest variable.
    pub fn vars(&self) -> usize {
        self.known.len() - 1
    }

    pub fn len(&self) -> usize {
        self.clauses.len()
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    /// Counts some steps of work, and says whether there is time and room for more.
    #[inline]
    pub fn spend(&mut self, work: usize) -> bool {
        const CHECK_EVERY: usize = 1 << 14;
        self.work_since_check += work;
        if self.work_since_check >= CHECK_EVERY {
            self.work_since_check = 0;
            self.is_stopped |= self.budget.as_ref().is_some_and(|budget| budget.check().is_err());
        }
        !self.is_stopped
    }

    /// Declares that a further `clauses` are needed, where making them first would take too long. If they pass the
    /// limit, the formula is stopped.
    pub fn has_room_for(&mut self, clauses: usize) -> bool {
        self.is_stopped |= self.len().saturating_add(clauses) > CLAUSES.most;
        !self.is_stopped
    }

    pub fn fresh(&mut self) -> Lit {
        self.is_stopped |= self.known.len() > CLAUSES.most;
        if self.known.len() <= CLAUSES.most {
            self.known.push(Lit::new(self.known.len(), true));
        }
        Lit::new(self.vars(), true)
    }

    /// The constant that a literal is known to be, or else the literal.
    #[inline]
    pub fn simplest(&self, lit: Lit) -> Lit {
        lit.through(&self.known)
    }

    #[inline]
    pub fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        /// Long clauses count against the limit too, at this many literals a clause.
        const TYPICAL_LENGTH: usize = 6;
        self.is_stopped |= self.len() >= CLAUSES.most || self.clauses.size() >= TYPICAL_LENGTH * CLAUSES.most;
        if !self.spend(1) {
            return;
        }
        let added = self.clauses.push(clause.into_iter().map(|lit| lit.through(&self.known)));
        if let (Some(&[unit]), true) = (added, self.folds) {
            self.known[unit.var()] = Lit::constant(unit.is_positive());
        }
    }

    pub fn clauses(&self, from: usize) -> impl Iterator<Item = &[Lit]> {
        self.clauses.from(from)
    }

    pub fn is_satisfied_by(&self, assignment: &Assignment) -> bool {
        self.clauses(0).all(|clause| clause.iter().any(|&lit| assignment.holds(lit)))
    }

    /// For each variable, itself or the constant that unit propagation finds, given `units`. `None` on a conflict.
    pub fn propagated(&self, units: &[Lit]) -> Option<Vec<Lit>> {
        propagate(&self.clauses, self.vars(), units)
    }

    /// The same with no units, but with failed literals found too.
    pub fn probed(&self) -> Option<Vec<Lit>> {
        failed_literals::probe(&self.clauses, self.vars())
    }

    /// Learns what unit propagation finds, so that clauses added later are simplified by it.
    pub fn learn_units(&mut self) {
        if !self.folds {
            return;
        }
        let Some(known) = self.propagated(&[]) else { return self.add([]) };
        for (var, truth) in known.into_iter().enumerate().filter(|(_, lit)| lit.is_constant()) {
            self.add([Lit::new(var, truth == Lit::TRUE)]);
        }
    }
}
