//! A solver's pencil marks.
//!
//! A value is struck out without a step of its own when a rule on one unknown forbids it, or when it has been
//! placed elsewhere in a house. Each strike remembers its reason, for the steps that come to rest on it.

use std::collections::BTreeSet;

use super::deduction::{Claim, Conclusion, Premise};
use super::houses::Houses;
use crate::model::{Domain, Known, Model, VarId};

/// The number of the deduction that made a mark. `None` for what stands from the start.
pub(super) type Cause = Option<usize>;

/// A value that is struck out, and why.
#[derive(Clone, Copy)]
pub(super) struct Strike {
    pub value: i64,
    pub reason: usize,
    /// Where in a house the value has been placed.
    pub by: Option<VarId>,
}

/// The pencil marks of one unknown.
#[derive(Clone)]
struct Note {
    /// What the givens and the deductions so far have left, before any strikes.
    stated: Domain,
    /// Each of a value of `stated`.
    strikes: Vec<Strike>,
    /// Whether its values are few enough to be crossed out one by one.
    is_listed: bool,
    losses: Vec<(i64, Cause)>,
    placed: Option<Cause>,
    changed_at: usize,
}

#[derive(Clone)]
pub(super) struct Marks {
    /// For each variable of the plan. Only subjects have any.
    notes: Vec<Option<Note>>,
    left: Known,
    /// Those that have one value left, and are not placed yet.
    lone: BTreeSet<VarId>,
    /// All that has become known, in order.
    log: Vec<Premise>,
    clock: usize,
}

impl Marks {
    /// `subjects` has each with whether it is listed.
    pub fn new(model: &Model, vars: usize, subjects: impl Iterator<Item = (VarId, bool)>) -> Marks {
        let left = Known::new(model);
        let mut notes = vec![None; vars];
        for (var, is_listed) in subjects {
            let stated = left.of(var).clone();
            let note = Note { stated, strikes: Vec::new(), is_listed, losses: Vec::new(), placed: None, changed_at: 0 };
            notes[var.index()] = Some(note);
        }
        Marks { notes, left, lone: BTreeSet::new(), log: Vec::new(), clock: 0 }
    }

    fn note(&self, var: VarId) -> Option<&Note> {
        self.notes[var.index()].as_ref()
    }

    /// Goes up with each change.
    pub fn clock(&self) -> usize {
        self.clock
    }

    pub fn log(&self) -> &[Premise] {
        &self.log
    }

    pub fn known(&self) -> &Known {
        &self.left
    }

    pub fn stated(&self, var: VarId) -> Option<&Domain> {
        self.note(var).map(|note| &note.stated)
    }

    /// For a subject.
    pub fn left(&self, var: VarId) -> &Domain {
        self.left.of(var)
    }

    pub fn is_listed(&self, var: VarId) -> bool {
        self.note(var).is_some_and(|note| note.is_listed)
    }

    pub fn is_placed(&self, var: VarId) -> bool {
        self.note(var).is_some_and(|note| note.placed.is_some())
    }

    pub fn strikes(&self, var: VarId) -> &[Strike] {
        self.note(var).map_or(&[], |note| &note.strikes)
    }

    pub fn has_changed(&self, var: VarId, since: usize) -> bool {
        self.note(var).is_some_and(|note| note.changed_at > since)
    }

    /// The first variable that has one value left, and is not placed yet.
    pub fn first_lone(&self) -> Option<VarId> {
        self.lone.first().copied()
    }

    pub fn lone(&self) -> Vec<VarId> {
        self.lone.iter().copied().collect()
    }

    pub fn shows(&self, premise: Premise) -> bool {
        match premise {
            Premise::Placed(var) => self.is_placed(var),
            Premise::Lacks(var, value) => !self.left(var).contains(value),
        }
    }

    /// For a premise that the marks show.
    pub fn cause(&self, premise: Premise) -> Cause {
        let note = self.note(premise.var())?;
        let loss = match premise {
            Premise::Lacks(_, value) => note.losses.iter().find(|&&(lost, _)| lost == value),
            Premise::Placed(_) => None,
        };
        loss.map_or(note.placed.flatten(), |&(_, cause)| cause)
    }

    /// Makes what is left of a variable narrower.
    fn narrow(&mut self, var: VarId, left: Domain, cause: Cause) {
        let note = self.notes[var.index()].as_mut().expect("only a subject has pencil marks");
        if note.is_listed && note.placed.is_none() {
            for lost in self.left.of(var).values().filter(|&value| !left.contains(value)) {
                note.losses.push((lost, cause));
                self.log.push(Premise::Lacks(var, lost));
            }
        }
        if left.size() == 1 && note.placed.is_none() {
            self.lone.insert(var);
        }
        self.left.set(var, left);
        self.clock += 1;
        note.changed_at = self.clock;
    }

    pub fn strike(&mut self, var: VarId, strike: Strike, cause: Cause) {
        let Some(note) = self.notes[var.index()].as_mut() else { return };
        if note.is_listed && self.left.of(var).contains(strike.value) {
            note.strikes.push(strike);
            self.narrow(var, Claim::Not(vec![strike.value]).leaves(self.left.of(var)), cause);
        }
    }

    pub fn apply(&mut self, Conclusion { var, claim }: &Conclusion, cause: Cause, houses: &Houses) {
        let var = *var;
        let Some(note) = self.notes[var.index()].as_mut().filter(|note| note.placed.is_none()) else { return };
        note.stated = claim.leaves(&note.stated);
        note.strikes.retain(|strike| claim.allows(strike.value));
        let placed = claim.placed();
        note.placed = placed.map(|_| cause);
        self.narrow(var, claim.leaves(self.left.of(var)), cause);
        let Some(value) = placed else { return };
        self.lone.remove(&var);
        self.log.push(Premise::Placed(var));
        for house in houses.of(var) {
            for &other in house.vars.iter().filter(|&&other| other != var) {
                self.strike(other, Strike { value, reason: house.reason, by: Some(var) }, cause);
            }
        }
    }
}
