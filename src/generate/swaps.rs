//! Other solutions that need no search, where all rules are houses.
//!
//! Take the unknowns that hold one of two values, and link those that share a house. Swapping the two values in one
//! connected part, a Kempe chain, gives another solution. So every puzzle needs a given in each such part.

use smallvec::SmallVec;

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
        let mut swaps = Swaps { parts_of: vec![Vec::new(); solution.len()], givens: Vec::new() };
        let mut values = solution.to_vec();
        values.sort_unstable();
        values.dedup();
        if values.len() > MOST_VALUES {
            return swaps;
        }
        // For each variable and each value, those that share a house with it and hold that value.
        let mut holders = vec![vec![SmallVec::<[VarId; 4]>::new(); values.len()]; solution.len()];
        let ranks: Vec<usize> = solution.iter().map(|value| values.partition_point(|other| other < value)).collect();
        for members in plan.houses.all().map(|house| plan.houses.members(house)) {
            for (var, &other) in members.iter().flat_map(|var| members.iter().map(move |other| (var, other))) {
                holders[var.index()][ranks[other.index()]].push(other);
            }
        }
        for second in 0..values.len() {
            // Each other value has chains of its own with this one.
            let mut is_seen = vec![false; solution.len() * values.len()];
            for start in (0..solution.len()).filter(|&start| ranks[start] < second) {
                let first = ranks[start];
                let is_new = |var: VarId| !std::mem::replace(&mut is_seen[var.index() * values.len() + first], true);
                let linked = |var: VarId, _| holders[var.index()][first + second - ranks[var.index()]].iter().copied();
                let part = breadth_first([VarId(start as u32)], is_new, linked);
                let can_swap =
                    |&(var, _): &(VarId, usize)| domains.contains(var, values[first + second - ranks[var.index()]]);
                if !part.is_empty() && part.iter().all(can_swap) {
                    swaps.add(part.iter().map(|&(var, _)| var));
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
