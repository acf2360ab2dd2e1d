//! Locked candidates: a value that a full house can only have where it meets another house leaves the rest of that one.

use std::collections::BTreeMap;

use super::distinct::is_comparable;
use crate::model::VarId;
use crate::plan::{Domains, Emptied, HouseId, Houses};

/// Finding overlaps takes time in the square of the number of houses that a variable is in.
const MOST_HOUSES: usize = 32;

/// Two houses that share two or more variables.
pub(super) struct Overlap {
    shared: Vec<VarId>,
    rests: [Vec<VarId>; 2],
}

fn union(vars: &[VarId], domains: &Domains) -> u64 {
    vars.iter().fold(0, |union, &var| union | domains.mask(var))
}

impl Overlap {
    pub fn all(houses: &Houses, domains: &Domains) -> Vec<Overlap> {
        let is_fit = |house| houses.members(house).len() > 2 && is_comparable(houses.members(house), domains);
        let mut overlaps = Vec::new();
        for first in houses.all().filter(|&house| is_fit(house)) {
            let mut shared_with: BTreeMap<HouseId, Vec<VarId>> = BTreeMap::new();
            for &var in houses.members(first).iter().filter(|&&var| houses.of(var).len() <= MOST_HOUSES) {
                for &second in houses.of(var) {
                    if second > first && houses.members(second).len() > 2 {
                        shared_with.entry(second).or_default().push(var);
                    }
                }
            }
            for (second, shared) in shared_with {
                if shared.len() > 1 && is_fit(second) {
                    let rest = |house| houses.members(house).iter().copied().filter(|var| !shared.contains(var));
                    overlaps.push(Overlap { rests: [rest(first).collect(), rest(second).collect()], shared });
                }
            }
        }
        overlaps
    }

    pub fn vars(&self) -> impl Iterator<Item = VarId> {
        self.shared.iter().chain(self.rests.iter().flatten()).copied()
    }

    pub fn narrow(&self, domains: &mut Domains) -> Result<(), Emptied> {
        let shared = union(&self.shared, domains);
        let rests = [union(&self.rests[0], domains), union(&self.rests[1], domains)];
        for (house, other) in [(0, 1), (1, 0)] {
            let locked = shared & !rests[house];
            let is_full =
                || (shared | rests[house]).count_ones() as usize == self.shared.len() + self.rests[house].len();
            if locked & rests[other] != 0 && is_full() {
                for &var in &self.rests[other] {
                    domains.keep(var, !locked)?;
                }
            }
        }
        Ok(())
    }
}
