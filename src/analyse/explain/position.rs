//! How far a solver has got: the reasons at hand, the pencil marks, and the candidates that they must come down to.

use super::marks::{MOST_MARKS, Marks};
use super::reason::{self, Reason};
use crate::analyse::candidates::Candidates;
use crate::analyse::entry::Entry;
use crate::analyse::sorted::sorted;
use crate::instance::Instance;
use crate::model::{Domain, VarId};
use crate::plan::Plan;
use crate::search::Settings;

/// The values that are left for a variable, in ascending order.
#[derive(Clone)]
pub(super) struct Finding {
    pub var: VarId,
    pub values: Vec<i64>,
}

pub(super) struct Position<'a> {
    pub instance: &'a Instance,
    pub settings: &'a Settings,
    pub plan: &'a Plan,
    pub reasons: Vec<Reason>,
    /// Any one solution.
    pub solution: &'a [i64],
    pub marks: Marks<'a>,
    /// For each of the plan's variables, the reasons that it is in.
    reasons_of: Vec<Vec<usize>>,
    entries: &'a [Entry<'a>],
    /// The variables that are an entry each, in ascending order, with the entry's index.
    named: Vec<(VarId, usize)>,
    /// For each of the plan's variables. Only a named one has any.
    candidates: Vec<Vec<i64>>,
}

impl<'a> Position<'a> {
    /// Before the first step.
    pub fn new(all: &'a Candidates<'a>, plan: &'a Plan, settings: &'a Settings) -> Position<'a> {
        let instance = all.instance;
        let entries = &all.entries[..];
        let solution = all.solutions.first().expect("only a puzzle with a solution is explained");

        let reasons = reason::reasons(instance, plan);
        let mut reasons_of = vec![Vec::new(); plan.domains.len()];
        for (at, reason) in reasons.iter().enumerate() {
            for var in &reason.vars {
                reasons_of[var.index()].push(at);
            }
        }

        let mut named = Vec::new();
        let mut candidates = vec![Vec::new(); plan.domains.len()];
        for (at, entry) in entries.iter().enumerate() {
            if let Some(var) = instance.model().var_of(entry.node()) {
                named.push((var, at));
                let as_value = |number| i64::try_from(number).expect("a variable's value is small");
                candidates[var.index()] = all.seen[at].iter().map(as_value).collect();
            }
        }
        let named = sorted(named);

        let marks = Marks::new(plan, &reasons, named.iter().map(|&(var, _)| var));
        let mut position =
            Position { instance, settings, plan, reasons, solution, marks, reasons_of, entries, named, candidates };
        position.place_givens();
        position
    }

    /// What is written in a grid needs no step, and nor does an unknown with only one value to take.
    fn place_givens(&mut self) {
        for &(var, at) in &self.named {
            let is_in_grid = self.entries[at].point().is_some() && self.instance.given(var).is_some();
            if is_in_grid || self.marks.is_placed(var) {
                self.marks.state(var, &[self.solution[var.index()]]);
            }
        }
    }

    pub fn named_vars(&self) -> impl Iterator<Item = VarId> {
        self.named.iter().map(|&(var, _)| var)
    }

    pub fn entry(&self, var: VarId) -> &Entry<'a> {
        let (named, at) = self.named[self.named.partition_point(|&(other, _)| other < var)];
        assert!(named == var, "only a named variable has an entry");
        &self.entries[at]
    }

    pub fn reasons_of(&self, var: VarId) -> &[usize] {
        &self.reasons_of[var.index()]
    }

    /// The most that could ever be found about a variable.
    pub fn candidates(&self, var: VarId) -> Finding {
        Finding { var, values: self.candidates[var.index()].clone() }
    }

    pub fn mark_count(&self, var: VarId) -> u64 {
        self.marks.left(var).map_or(0, Domain::size)
    }

    /// The pencil marks that a finding rules out, if the marks are few enough to go through.
    pub fn lost(&self, finding: &Finding) -> impl Iterator<Item = i64> {
        let marks = self.marks.left(finding.var).filter(|left| left.size() <= MOST_MARKS);
        marks.into_iter().flat_map(Domain::values).filter(|value| !finding.values.contains(value))
    }

    /// Whether a variable has a pencil mark that is in no solution.
    pub fn is_open(&self, var: VarId) -> bool {
        self.mark_count(var) > self.candidates[var.index()].len() as u64
    }

    /// Those with the fewest marks come first.
    pub fn open_vars(&self) -> Vec<VarId> {
        let mut open: Vec<VarId> = self.named_vars().filter(|&var| self.is_open(var)).collect();
        open.sort_by_key(|&var| self.mark_count(var));
        open
    }
}
