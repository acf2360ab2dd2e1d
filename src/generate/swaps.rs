//! Other solutions that need no search, where all rules are houses.
//!
//! Take the unknowns that hold one of two values, and link those that share a house. Swapping the two values in one
//! connected part, a Kempe chain, gives another solution. So every puzzle needs a given in each such part.

use crate::graph::breadth_first;
use crate::model::VarId;
use crate::plan::{Domains, Plan};

/// A house with more values than this has too many pairs of them.
const MOST_VALUES: usize = 36;

#[derive(Default)]
pub(super) struct Swaps {
    /// For each variable, the parts that it is in.
    parts_of: Vec<Vec<usize>>,
    /// For each part, how many of its variables are given.
    givens: Vec<usize>,
}

impl Swaps {
    /// For a plan of nothing but houses, with every variable given. `domains` have all of its solutions.
    pub fn new(plan: &Plan, domains: &Domains, solution: &[i64]) -> Swaps {
        let mut vars: Vec<VarId> = (0..solution.len() as u32).map(VarId).collect();
        vars.sort_by_key(|var| solution[var.index()]);
        let holders: Vec<&[VarId]> = vars.chunk_by(|a, b| solution[a.index()] == solution[b.index()]).collect();
        let mut swaps = Swaps { parts_of: vec![Vec::new(); solution.len()], givens: Vec::new() };
        for (at, &first) in holders.iter().enumerate().filter(|_| holders.len() <= MOST_VALUES) {
            for &second in &holders[..at] {
                let values = [first, second].map(|vars| solution[vars[0].index()]);
                let across = |var: VarId| if solution[var.index()] == values[0] { second } else { first };
                let linked = |var, _| across(var).iter().copied().filter(move |&other| plan.houses.differ(var, other));
                let mut is_seen = vec![false; solution.len()];
                for &start in first {
                    let part =
                        breadth_first([start], |var| !std::mem::replace(&mut is_seen[var.index()], true), linked);
                    if part.iter().all(|&(var, _)| values.iter().all(|&value| domains.contains(var, value))) {
                        swaps.add(part.iter().map(|&(var, _)| var));
                    }
                }
            }
        }
        swaps
    }

    fn add(&mut self, part: impl ExactSizeIterator<Item = VarId>) {
        self.givens.push(part.len());
        for var in part {
            self.parts_of[var.index()].push(self.givens.len() - 1);
        }
    }

    fn parts_of<'a>(&'a self, vars: &'a [VarId]) -> impl Iterator<Item = usize> {
        vars.iter().filter_map(|var| self.parts_of.get(var.index())).flatten().copied()
    }

    /// Whether some givens are the last of a part.
    pub fn needs(&self, vars: &[VarId]) -> bool {
        self.parts_of(vars).any(|part| self.parts_of(vars).filter(|&own| own == part).count() == self.givens[part])
    }

    pub fn take_away(&mut self, vars: &[VarId]) {
        for part in Vec::from_iter(self.parts_of(vars)) {
            self.givens[part] -= 1;
        }
    }
}
