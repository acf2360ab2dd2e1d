//! The unknowns that must all differ, by the reasons that say so.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::reason::Reason;
use crate::analyse::sorted::sorted;
use crate::model::{Known, VarId};
use crate::plan::{FactKind, Plan};

pub(super) struct House {
    pub vars: Arc<[VarId]>,
    pub reason: usize,
    /// Its values, if each of them must be used.
    pub full: Option<Vec<i64>>,
}

pub(super) struct Houses {
    pub all: Vec<House>,
    /// For each of the plan's variables, the indices of its houses in ascending order.
    of_var: Vec<Vec<usize>>,
}

impl Houses {
    /// None is full yet.
    pub fn new(plan: &Plan, reasons: &[Reason]) -> Houses {
        let mut houses = Houses { all: Vec::new(), of_var: vec![Vec::new(); plan.domains.len()] };
        for (at, reason) in reasons.iter().enumerate() {
            for &fact in &reason.facts {
                let FactKind::Distinct(vars) = &plan.facts[fact].kind else { continue };
                for var in vars.iter() {
                    houses.of_var[var.index()].push(houses.all.len());
                }
                houses.all.push(House { vars: vars.clone(), reason: at, full: None });
            }
        }
        houses
    }

    /// Finds those that have just as many values left as unknowns.
    pub fn find_full(&mut self, left: &Known, is_listed: impl Fn(VarId) -> bool) {
        for house in self.all.iter_mut().filter(|house| house.vars.iter().all(|&var| is_listed(var))) {
            let values = sorted(house.vars.iter().flat_map(|&var| left.of(var).values()));
            house.full = Some(values).filter(|values| values.len() == house.vars.len());
        }
    }

    pub fn indices_of(&self, var: VarId) -> &[usize] {
        &self.of_var[var.index()]
    }

    pub fn of(&self, var: VarId) -> impl Iterator<Item = &House> {
        self.indices_of(var).iter().map(|&at| &self.all[at])
    }

    pub fn has(&self, house: usize, var: VarId) -> bool {
        self.indices_of(var).contains(&house)
    }

    /// A house in which two different variables see each other.
    pub fn shared(&self, a: VarId, b: VarId) -> Option<&House> {
        self.indices_of(a).iter().find(|&&house| a != b && self.has(house, b)).map(|&house| &self.all[house])
    }

    /// A few houses that keep some variables apart: each is the first to part some two, of which one `is_open`.
    /// Those that hold the most come first, and then those of the lowest `rank`.
    pub fn parting(
        &self,
        vars: &[VarId],
        rank: &dyn Fn(&House) -> usize,
        is_open: &dyn Fn(VarId) -> bool,
    ) -> Vec<&House> {
        let inside = |house: usize| vars.iter().copied().filter(move |&var| self.has(house, var));
        let mut met = sorted(vars.iter().flat_map(|&var| self.indices_of(var)).copied());
        met.sort_by_cached_key(|&house| (Reverse(inside(house).count()), rank(&self.all[house])));
        let mut parted = FxHashSet::default();
        let mut needed = Vec::new();
        for house in met {
            let before = parted.len();
            for a in inside(house) {
                parted.extend(inside(house).filter(|&b| a < b && (is_open(a) || is_open(b))).map(|b| (a, b)));
            }
            if parted.len() > before {
                needed.push(&self.all[house]);
            }
        }
        needed
    }
}
