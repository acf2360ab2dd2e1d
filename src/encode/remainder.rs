//! What is left of some houses once the cages that lie mostly inside them are taken away.
//!
//! Each step subtracts one true equation from another, so a remainder holds whichever cages are chosen.

use crate::model::VarId;
use crate::presolve::Linear;

/// A remainder of this many terms is always worth its clauses.
pub(super) const MOST_PLAIN_TERMS: usize = 4;
/// A longer one never is.
const MOST_TERMS: usize = 12;
/// Every union of a layer's houses is tried, so these three limits bound the work.
const MOST_IN_A_LAYER: usize = 9;
const MOST_HOUSES: usize = 40;
const MOST_CAGES: usize = 64;

/// A house or a cage: unknowns with a known total.
pub(super) struct Group {
    /// Those that presolve left open, in ascending order.
    pub open: Vec<VarId>,
    /// What the open ones add up to.
    pub total: i64,
    /// How many there are, open or not.
    pub size: usize,
}

impl Group {
    pub fn equation(&self) -> Linear {
        Linear { terms: self.open.iter().map(|&var| (1, var)).collect(), low: self.total, high: self.total }
    }

    fn shared_with(&self, other: &Group) -> usize {
        self.open.iter().filter(|var| other.open.binary_search(var).is_ok()).count()
    }
}

/// The remainder of some houses, with its terms in ascending order and the first factor positive.
pub(super) fn of(houses: &[&Group], mut cages: Vec<&Group>) -> Linear {
    let mut covered: Vec<VarId> = houses.iter().flat_map(|house| &house.open).copied().collect();
    covered.sort_unstable();
    let (mut terms, mut total) = (Vec::new(), houses.iter().map(|house| house.total).sum::<i64>());
    // Those that save most go first. Where cages cross, a later one may no longer save anything.
    let saving = |cage: &Group, covered: &[VarId]| {
        (2 * cage.open.iter().filter(|var| covered.binary_search(var).is_ok()).count()).saturating_sub(cage.open.len())
    };
    cages.sort_by_cached_key(|cage| std::cmp::Reverse(saving(cage, &covered)));
    for cage in cages {
        if saving(cage, &covered) > 0 {
            total -= cage.total;
            for &var in &cage.open {
                match covered.binary_search(&var) {
                    Ok(at) => _ = covered.remove(at),
                    Err(_) => terms.push((-1, var)),
                }
            }
        }
    }
    terms.extend(covered.into_iter().map(|var| (1, var)));
    terms.sort_unstable_by_key(|&(_, var)| var);
    terms.dedup_by(|(factor, var), (kept_factor, kept)| {
        if var == kept {
            *kept_factor += *factor;
        }
        var == kept
    });
    if terms.first().is_some_and(|&(factor, _)| factor < 0) {
        terms.iter_mut().for_each(|(factor, _)| *factor = -*factor);
        total = -total;
    }
    Linear { terms, low: total, high: total }
}

/// Sorts the largest houses into layers in which no two meet: a sudoku's rows, its columns and its boxes.
fn layers<'h>(houses: &[&'h Group]) -> Vec<Vec<&'h Group>> {
    let largest = houses.iter().map(|house| house.size).max();
    let houses: Vec<&Group> = houses.iter().copied().filter(|house| Some(house.size) == largest).collect();
    if houses.len() > MOST_HOUSES {
        return Vec::new();
    }
    let mut layers: Vec<Vec<&Group>> = Vec::new();
    for house in houses {
        let has_room = |layer: &&mut Vec<&Group>| {
            layer.len() < MOST_IN_A_LAYER && layer.iter().all(|other| house.shared_with(other) == 0)
        };
        match layers.iter_mut().find(has_room) {
            Some(layer) => layer.push(house),
            None => layers.push(vec![house]),
        }
    }
    layers
}

/// The short remainders of unions of houses.
pub(super) fn of_unions(houses: &[&Group], cages: &[Group]) -> Vec<Linear> {
    if cages.len() > MOST_CAGES {
        return Vec::new();
    }
    let mut found = Vec::new();
    for layer in layers(houses) {
        let shares: Vec<Vec<i32>> =
            layer.iter().map(|house| cages.iter().map(|cage| cage.shared_with(house) as i32).collect()).collect();
        // How many terms each cage would save. In a Gray code each union is one house away from the last.
        let mut savings: Vec<i32> = cages.iter().map(|cage| -(cage.open.len() as i32)).collect();
        let (mut union, mut size) = (0u32, 0);
        for changed in (1..1u32 << layer.len()).map(|step| step.trailing_zeros() as usize) {
            union ^= 1 << changed;
            let sign = if union >> changed & 1 == 1 { 1 } else { -1 };
            size += sign * layer[changed].open.len() as i32;
            savings.iter_mut().zip(&shares[changed]).for_each(|(saving, share)| *saving += 2 * sign * share);
            let saved: i32 = savings.iter().map(|&saving| saving.max(0)).sum();
            if saved > 0 && size - saved <= MOST_TERMS as i32 {
                let chosen: Vec<&Group> =
                    (0..layer.len()).filter(|at| union >> at & 1 == 1).map(|at| layer[at]).collect();
                let inside = cages.iter().zip(&savings).filter(|&(_, &saving)| saving > 0).map(|(cage, _)| cage);
                found.extend(Some(of(&chosen, inside.collect())).filter(|sum| sum.terms.len() <= MOST_TERMS));
            }
        }
    }
    found
}
