//! An automaton unrolled over its line: the states that it can be in after each item, and the moves between them.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::diagram::{Edge, Layers};
use crate::model::{VarId, Walk};

/// A walk in which each item depends on at most one variable, whose domain is narrow.
pub(crate) struct Line {
    pub walk: Arc<Walk>,
    pub items: Vec<LineItem>,
    /// Whether two items depend on the same variable.
    pub has_repeats: bool,
}

pub(crate) struct LineItem {
    pub var: Option<VarId>,
    /// The values of the variable that give a letter, each with that letter. A constant has the value 0.
    pub letters: Vec<(i64, u32)>,
}

/// The states that can be reached after no item and after each further one, where `allows(item, letter)` says what
/// each item may be.
pub(crate) fn reached_states(walk: &Walk, allows: impl Fn(usize, u32) -> bool) -> Vec<Vec<u32>> {
    let mut layers = vec![walk.starting.clone()];
    let mut last_layer = vec![usize::MAX; walk.moves.states()];
    for item in 0..walk.items.len() {
        let mut next = Vec::with_capacity(layers[item].len().max(16));
        for &state in &layers[item] {
            for step in walk.moves.leaving(state) {
                if last_layer[step.to as usize] != item && allows(item, step.letter) {
                    last_layer[step.to as usize] = item;
                    next.push(step.to);
                }
            }
        }
        layers.push(next);
    }
    layers
}

pub(crate) enum Unrolled {
    /// Each edge lies on a path through all layers, and its rank is its letter. A state's edges are in their order.
    Paths(Layers),
    NoPath,
    TooLarge,
}

/// Drops the states that lead to no accepting one, and merges those of a layer that have the same edges. The line has
/// at least one item.
pub(crate) fn unroll(walk: &Walk, allows: impl Fn(usize, u32) -> bool, most_edges: usize) -> Unrolled {
    let reached = reached_states(walk, &allows);
    let mut layers = Layers { edges: Vec::new(), states: 1, first: 0 };
    let mut size = 0;
    // What each of the automaton's states has become in the layer after the one that is being made.
    let mut merged = vec![None; walk.moves.states()];
    for &state in &reached[walk.items.len()] {
        merged[state as usize] = walk.accepting.binary_search(&state).is_ok().then_some(Layers::LAST as u32);
    }
    for item in (0..walk.items.len()).rev() {
        let mut futures: IndexSet<Vec<(u32, u32)>, FxBuildHasher> = IndexSet::default();
        let mut places = Vec::new();
        // The starting states become one.
        let together = if item == 0 { reached[0].len().max(1) } else { 1 };
        for states in reached[item].chunks(together) {
            let leaving = states.iter().flat_map(|&state| walk.moves.leaving(state));
            let open = leaving.filter(|step| allows(item, step.letter));
            let mut future: Vec<_> = open.filter_map(|step| Some((step.letter, merged[step.to as usize]?))).collect();
            future.sort_unstable();
            future.dedup();
            places.push((!future.is_empty()).then(|| (layers.states + futures.insert_full(future).0) as u32));
        }
        for (&state, place) in reached[item].iter().zip(places) {
            merged[state as usize] = place;
        }

        let mut edges = Vec::new();
        for (future, from) in futures.iter().zip(layers.states as u32..) {
            edges.extend(future.iter().map(|&(rank, to)| Edge { from, to, rank }));
        }
        size += edges.len();
        if edges.is_empty() {
            return Unrolled::NoPath;
        } else if size > most_edges {
            return Unrolled::TooLarge;
        }
        layers.first = layers.states;
        layers.states += futures.len();
        layers.edges.push(edges);
    }
    layers.edges.reverse();
    Unrolled::Paths(layers)
}
