//! The ways to fill some cells so that they come to a total, as a graph with a layer for each cell.
//!
//! Where all the cells differ, a state is the set of values used so far, so nine digits need at most 512. Otherwise it
//! is the values themselves, and the cells must be few.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::board::bits;
use crate::analyse::sorted::sorted;

/// Of cells that need not all differ, or that are not all added.
const MOST_CELLS: usize = 4;
/// Nobody would list the combinations of a sum that needs more.
const MOST_STATES: usize = 4096;

#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// 1 or -1.
    pub sign: i64,
    pub mask: u64,
    /// A bit for each earlier slot that it must differ from.
    pub sees: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    /// A mask of the values so far, or else a byte with the bit of each, the last one lowest.
    used: u64,
    sum: i64,
}

struct Edge {
    from: usize,
    bit: usize,
    to: usize,
}

pub(super) struct Fillings<'a> {
    values: &'a [i64],
    /// For each slot, the edges that are part of a filling.
    layers: Vec<Vec<Edge>>,
    /// For each state of the last layer, the bits of its values.
    ends: Vec<Vec<usize>>,
}

impl<'a> Fillings<'a> {
    /// `values` has the value of each bit, and no mask is empty. `None` if there are too many to look through.
    pub fn of(values: &'a [i64], slots: &[Slot], total: i64) -> Option<Fillings<'a>> {
        let is_set = slots.iter().enumerate().all(|(at, slot)| slot.sign == 1 && slot.sees.count_ones() as usize == at);
        if !is_set && slots.len() > MOST_CELLS {
            return None;
        }
        let ends = |slot: &Slot| {
            let [a, b] = [slot.mask.trailing_zeros(), slot.mask.ilog2()].map(|bit| slot.sign * values[bit as usize]);
            (a.min(b), a.max(b))
        };
        let byte = |used: u64, back: usize| (used >> (8 * back) & 0xff) as usize;

        let mut states = IndexSet::<State, FxBuildHasher>::from_iter([State { used: 0, sum: 0 }]);
        let mut layers = Vec::new();
        let mut count = 0;
        for (at, slot) in slots.iter().enumerate() {
            let least = total - slots[at + 1..].iter().map(|later| ends(later).1).sum::<i64>();
            let most = total - slots[at + 1..].iter().map(|later| ends(later).0).sum::<i64>();
            let mut next = IndexSet::default();
            let mut edges = Vec::new();
            for (from, &State { used, sum }) in states.iter().enumerate() {
                let seen = || bits(slot.sees).fold(0, |mask, other| mask | 1 << byte(used, at - 1 - other));
                for bit in bits(slot.mask & !(if is_set { used } else { seen() })) {
                    let sum = sum + slot.sign * values[bit];
                    if least <= sum && sum <= most {
                        let used = if is_set { used | 1 << bit } else { used << 8 | bit as u64 };
                        edges.push(Edge { from, bit, to: next.insert_full(State { used, sum }).0 });
                    }
                }
                if count + next.len() > MOST_STATES {
                    return None;
                }
            }
            count += next.len();
            layers.push(edges);
            states = next;
        }

        let mut is_live = vec![true; states.len()];
        for edges in layers.iter_mut().rev() {
            edges.retain(|edge| is_live.get(edge.to) == Some(&true));
            is_live = vec![false; edges.last().map_or(0, |edge| edge.from + 1)];
            for edge in edges.iter() {
                is_live[edge.from] = true;
            }
        }
        let bits_of = |state: &State| match is_set {
            true => bits(state.used).collect(),
            false => (0..slots.len()).map(|back| byte(state.used, back)).collect(),
        };
        Some(Fillings { values, layers, ends: states.iter().map(bits_of).collect() })
    }

    /// The values that some filling gives to a slot.
    pub fn support(&self, slot: usize) -> u64 {
        self.layers[slot].iter().fold(0, |mask, edge| mask | 1 << edge.bit)
    }

    /// The values that every filling uses.
    pub fn needed(&self) -> u64 {
        self.ends.iter().fold(u64::MAX, |mask, end| mask & end.iter().fold(0, |own, bit| own | 1 << bit))
    }

    /// The fillings without regard to order, each in ascending order.
    pub fn sets(&self) -> Vec<Vec<i64>> {
        sorted(self.ends.iter().map(|end| {
            let mut set: Vec<i64> = end.iter().map(|&bit| self.values[bit]).collect();
            set.sort_unstable();
            set
        }))
    }

    /// The fillings in the order of the slots, unless there are more than `most`.
    pub fn orders(&self, most: usize) -> Option<Vec<Vec<i64>>> {
        let mut paths = vec![(0, Vec::new())];
        for edges in &self.layers {
            let mut longer = Vec::new();
            for (state, path) in &paths {
                for edge in edges.iter().filter(|edge| edge.from == *state) {
                    longer.push((edge.to, [&path[..], &[self.values[edge.bit]]].concat()));
                }
            }
            if longer.len() > most {
                return None;
            }
            paths = longer;
        }
        Some(paths.into_iter().map(|(_, path)| path).collect())
    }
}
