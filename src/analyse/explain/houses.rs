//! The unknowns that must all differ, by the reasons that say so.

use std::sync::Arc;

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
}
