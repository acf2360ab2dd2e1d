//! What is left of some houses once the cages that lie mostly inside them are taken away.
//!
//! Each step subtracts one true equation from another, so what is left holds whichever cages are chosen.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::model::{VarId, merge_like_terms};
use crate::plan::{Linear, bits};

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
    fn saving(&self, cells: &[VarId]) -> i32 {
        2 * self.shared_with(cells) as i32 - self.open.len() as i32
    }
}

/// How much of a cage must lie inside some houses for it to be taken from them.
#[derive(Clone, Copy)]
pub(super) enum Share {
    /// More than half, so that the sum gets shorter.
    Most,
    /// Two fifths. The outermost diagonals of a band have no more than that in the boxes that it runs through.
    Much,
}

impl Share {
    fn is_met(self, cage: &Total, saving: i32) -> bool {
        match self {
            Share::Most => saving > 0,
            Share::Much => 5 * saving >= -(cage.open.len() as i32),
        }
    }
}

pub(super) fn innies(houses: &[&Total], mut cages: Vec<&Total>, share: Share) -> Innies {
    let mut inside: Vec<VarId> = houses.iter().flat_map(|house| &house.open).copied().collect();
    inside.sort_unstable();
    let mut total: i64 = houses.iter().map(|house| house.total).sum();
    let mut rests_on: Vec<usize> = houses.iter().map(|house| house.constraint).collect();
    let mut terms = Vec::new();
    // Those that save most go first. Where cages cross, a later one may no longer save anything.
    cages.sort_by_cached_key(|cage| Reverse(cage.saving(&inside)));
    for cage in cages {
        if !share.is_met(cage, cage.saving(&inside)) {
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
    if cages.len() > MOST_CAGES {
        return found;
    }
    let cages: Vec<&Total> = cages.iter().collect();
    for layer in layers(houses) {
        for union in unions(&layer, &cages, Share::Most, most_terms) {
            found.push(innies(&chosen(&layer, union.houses), chosen(&cages, union.cages), Share::Most));
        }
    }
    found.retain(|innies| innies.sum.terms.len() <= most_terms);
    found
}

/// The same for bands: three or more long sums that run side by side through some houses. A house that belongs to no
/// real layer, such as a main diagonal, counts as a long sum.
pub(super) fn innies_of_bands(houses: &[&Total], long_sums: &[&Total], most_terms: usize) -> Vec<Innies> {
    const LEAST_WIDTH: usize = 3;
    let mut found = Vec::new();
    let (layers, strays): (Vec<_>, Vec<_>) = layers(houses).into_iter().partition(|layer| layer.len() > 2);
    let sums = [long_sums, &strays.concat()].concat();
    if long_sums.len() < LEAST_WIDTH - 1 || sums.len() > MOST_CAGES {
        return found;
    }
    for layer in layers {
        let mut shortest: BTreeMap<u64, Union> = BTreeMap::new();
        for union in unions(&layer, &sums, Share::Much, most_terms) {
            let is_shortest = shortest.get(&union.cages).is_none_or(|known| union.terms < known.terms);
            if is_shortest && union.cages.count_ones() as usize >= LEAST_WIDTH {
                shortest.insert(union.cages, union);
            }
        }
        for union in shortest.into_values() {
            found.push(innies(&chosen(&layer, union.houses), chosen(&sums, union.cages), Share::Much));
        }
    }
    found.retain(|innies| innies.sum.terms.len() <= most_terms);
    found
}

/// Some houses of a layer and the cages to take from them, each as a bit.
struct Union {
    houses: u64,
    cages: u64,
    /// How many terms that leaves if no cages cross.
    terms: i32,
}

fn chosen<'t>(totals: &[&'t Total], set: u64) -> Vec<&'t Total> {
    bits(set).map(|at| totals[at as usize]).collect()
}

/// Goes through the unions in a Gray code, in which each is one house away from the last.
fn unions(layer: &[&Total], cages: &[&Total], share: Share, most_terms: usize) -> Vec<Union> {
    let shares_of = |house: &&Total| cages.iter().map(|cage| cage.shared_with(&house.open) as i32).collect();
    let shares: Vec<Vec<i32>> = layer.iter().map(shares_of).collect();
    let mut savings: Vec<i32> = cages.iter().map(|cage| -(cage.open.len() as i32)).collect();
    let mut found = Vec::new();
    let mut houses = 0u64;
    let mut size = 0;
    for step in 1..1u32 << layer.len() {
        let changed = step.trailing_zeros() as usize;
        houses ^= 1 << changed;
        let sign = if houses >> changed & 1 == 1 { 1 } else { -1 };
        size += sign * layer[changed].open.len() as i32;
        let mut union = Union { houses, cages: 0, terms: size };
        for (at, saving) in savings.iter_mut().enumerate() {
            *saving += 2 * sign * shares[changed][at];
            let is_taken = share.is_met(cages[at], *saving);
            union.cages |= u64::from(is_taken) << at;
            union.terms -= i32::from(is_taken) * *saving;
        }
        if union.cages != 0 && union.terms <= most_terms as i32 {
            found.push(union);
        }
    }
    found
}
