//! Which variables are known to differ.
//!
//! A house is a set of variables that must all differ. It is full when they have just as many values between them as
//! there are variables, so that each value must appear.

use std::sync::Arc;

use super::domains::Domains;
use crate::model::VarId;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct HouseId(u32);

#[derive(Clone, Default)]
pub(crate) struct Houses {
    members: Vec<Arc<[VarId]>>,
    /// For each house, the model's constraint that states it.
    constraints: Vec<usize>,
    /// For each variable, its houses in ascending order.
    of_var: Vec<Vec<HouseId>>,
}

impl Houses {
    pub fn add(&mut self, members: Arc<[VarId]>, constraint: usize) {
        let house = HouseId(self.members.len() as u32);
        for var in members.iter() {
            if self.of_var.len() <= var.index() {
                self.of_var.resize(var.index() + 1, Vec::new());
            }
            self.of_var[var.index()].push(house);
        }
        self.members.push(members);
        self.constraints.push(constraint);
    }

    pub fn all(&self) -> impl Iterator<Item = HouseId> + use<> {
        (0..self.members.len() as u32).map(HouseId)
    }

    pub fn of(&self, var: VarId) -> &[HouseId] {
        self.of_var.get(var.index()).map_or(&[], Vec::as_slice)
    }

    pub fn members(&self, house: HouseId) -> &[VarId] {
        &self.members[house.0 as usize]
    }

    pub fn constraint(&self, house: HouseId) -> usize {
        self.constraints[house.0 as usize]
    }

    pub fn differ(&self, a: VarId, b: VarId) -> bool {
        a != b && self.of(a).iter().any(|house| self.of(b).binary_search(house).is_ok())
    }

    /// The pairs of positions in a list of variables whose values must differ.
    pub fn differing_pairs(&self, vars: &[VarId]) -> Vec<(usize, usize)> {
        let pairs = (0..vars.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        pairs.filter(|&(a, b)| self.differ(vars[a], vars[b])).collect()
    }

    /// What the members of a full house add up to.
    pub fn total_if_full(&self, house: HouseId, domains: &Domains) -> Option<i64> {
        let members = self.members(house);
        let digits = domains.digits_of(members.iter().copied())?;
        (digits.len() == members.len()).then(|| digits.iter().sum())
    }
}
