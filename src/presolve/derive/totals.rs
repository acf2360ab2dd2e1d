//! What is left of some houses once the cages that lie mostly inside them are taken away.
//!
//! Each step subtracts one true equation from another, so what is left holds whichever cages are chosen.

use std::cmp::Reverse;

use crate::model::{VarId, merge_like_terms};
use crate::plan::Linear;

/// Every union of a layer's houses is tried, so these three limits bound the work.
const MOST_IN_A_LAYER: usize = 9;
const MOST_HOUSES: usize = 40;
const MOST_CAGES: usize = 64;

/// A full house or a cage: unknowns with a known total.
pub(super) struct Total {
    /// Those that have no value yet, in ascending order.
    pub open: Vec<VarId>,
    /// What the open ones add up to.
    pub total: i64,
    /// How many there are, open or not.
    pub size: usize,
    pub constraint: usize,
}

/// The cells of some houses that no cage covers, less the cells of those cages that stick out.
pub(super) struct Innies {
    /// Its terms are in ascending order, and the first factor is positive.
    pub sum: Linear,
    /// The constraints of those houses and cages.
    pub rests_on: Vec<usize>,
}

impl Total {
    pub fn equation(&self) -> Linear {
        Linear::equation(self.open.iter().map(|&var| (1, var)).collect(), self.total)
    }

    fn shared_with(&self, sorted: &[VarId]) -> usize {
        self.open.iter().filter(|var| sorted.binary_search(var).is_ok()).count()
    }

    /// How many terms fewer a sum of some cells has, once this is taken from it.
    fn saving(&self, cells: &[VarId]) -> usize {
        (2 * self.shared_with(cells)).saturating_sub(self.open.len())
    }
}

pub(super) fn innies(houses: &[&Total], mut cages: Vec<&Total>) -> Innies {
    let mut inside: Vec<VarId> = houses.iter().flat_map(|house| &house.open).copied().collect();
    inside.sort_unstable();
    let mut total: i64 = houses.iter().map(|house| house.total).sum();
    let mut rests_on: Vec<usize> = houses.iter().map(|house| house.constraint).collect();
    let mut terms = Vec::new();
    // Those that save most go first. Where cages cross, a later one may no longer save anything.
    cages.sort_by_cached_key(|cage| Reverse(cage.saving(&inside)));
    for cage in cages {
        if cage.saving(&inside) == 0 {
            continue;
        }
        total -= cage.total;
        rests_on.push(cage.constraint);
        for &var in &cage.open {
            match inside.binary_search(&var) {
                Ok(at) => _ = inside.remove(at),
                Err(_) => terms.push((-1, var)),
            }
        }
    }
    terms.extend(inside.into_iter().map(|var| (1, var)));
    merge_like_terms(&mut terms);
    if terms.first().is_some_and(|&(factor, _)| factor < 0) {
        for (factor, _) in &mut terms {
            *factor = -*factor;
        }
        total = -total;
    }
    Innies { sum: Linear::equation(terms, total), rests_on }
}

/// Sorts the largest houses into layers in which no two meet: a sudoku's rows, its columns and its boxes.
fn layers<'h>(houses: &[&'h Total]) -> Vec<Vec<&'h Total>> {
    let largest = houses.iter().map(|house| house.size).max();
    let houses: Vec<&Total> = houses.iter().copied().filter(|house| Some(house.size) == largest).collect();
    if houses.len() > MOST_HOUSES {
        return Vec::new();
    }
    let mut layers: Vec<Vec<&Total>> = Vec::new();
    for house in houses {
        let has_room = |layer: &&mut Vec<&Total>| {
            layer.len() < MOST_IN_A_LAYER && layer.iter().all(|other| house.shared_with(&other.open) == 0)
        };
        match layers.iter_mut().find(has_room) {
            Some(layer) => layer.push(house),
            None => layers.push(vec![house]),
        }
    }
    layers
}

/// The innies of unions of houses that have at most so many terms.
pub(super) fn innies_of_unions(houses: &[&Total], cages: &[Total], most_terms: usize) -> Vec<Innies> {
    let mut found = Vec::new();
    if cages.len() <= MOST_CAGES {
        for layer in layers(houses) {
            try_each_union(&layer, cages, most_terms, &mut found);
        }
    }
    found
}

/// Goes through the unions in a Gray code, in which each is one house away from the last.
fn try_each_union(layer: &[&Total], cages: &[Total], most_terms: usize, found: &mut Vec<Innies>) {
    let shares_of = |house: &&Total| cages.iter().map(|cage| cage.shared_with(&house.open) as i32).collect();
    let shares: Vec<Vec<i32>> = layer.iter().map(shares_of).collect();
    let mut savings: Vec<i32> = cages.iter().map(|cage| -(cage.open.len() as i32)).collect();
    let mut union = 0u32;
    let mut size = 0;
    for step in 1..1u32 << layer.len() {
        let changed = step.trailing_zeros() as usize;
        union ^= 1 << changed;
        let sign = if union >> changed & 1 == 1 { 1 } else { -1 };
        size += sign * layer[changed].open.len() as i32;
        for (saving, share) in savings.iter_mut().zip(&shares[changed]) {
            *saving += 2 * sign * share;
        }
        let saved: i32 = savings.iter().map(|&saving| saving.max(0)).sum();
        if saved > 0 && size - saved <= most_terms as i32 {
            let houses: Vec<&Total> = (0..layer.len()).filter(|at| union >> at & 1 == 1).map(|at| layer[at]).collect();
            let inside = cages.iter().zip(&savings).filter(|&(_, &saving)| saving > 0).map(|(cage, _)| cage);
            let innies = innies(&houses, inside.collect());
            if innies.sum.terms.len() <= most_terms {
                found.push(innies);
            }
        }
    }
}
