//! A path through a layered diagram, with a literal for each state and a clause for each state and value.
//!
//! A state and a value imply one of the states that they lead to. Each state needs one before it, one after it and a
//! value that leads into it, and each value needs a state on either side, so propagation runs both ways without a
//! literal for each edge.

use crate::encode::gates::Gates;
use crate::plan::{Edge, Layers};
use crate::sat::Lit;

/// With more values than this, a state lists those that it takes, and does not rule out the others one by one.
const MOST_RULED_OUT: usize = 64;

/// A literal for each state that some edges leave. A state that all paths pass is `applies`.
pub(in crate::encode) fn states(gates: &mut Gates, layers: &[Vec<Edge>], count: usize, applies: Lit) -> Vec<Lit> {
    let mut states = vec![Lit::FALSE; count];
    states[Layers::LAST] = applies;
    for (layer, edges) in layers.iter().enumerate() {
        let is_sole = edges.iter().all(|edge| edge.from == edges[0].from);
        for leaving in edges.chunk_by(|a, b| a.from == b.from) {
            let state = leaving[0].from as usize;
            states[state] =
                if is_sole { applies } else { gates.fresh(|| format!("state {state} after {layer} cells")) };
        }
    }
    states
}

/// Requires an edge of one layer where the path applies. Exactly one of the values must hold there.
pub(in crate::encode) fn require_layer(gates: &mut Gates, edges: &[Edge], states: &[Lit], values: &[Lit]) {
    let applies = states[Layers::LAST];
    let from = |edge: &Edge| states[edge.from as usize];
    let to = |edge: &Edge| states[edge.to as usize];
    let value = |edge: &Edge| values[edge.rank as usize];
    let mut by_value = Vec::new();
    for leaving in edges.chunk_by(|a, b| a.from == b.from) {
        let state = from(&leaving[0]);
        by_value.clear();
        by_value.extend_from_slice(leaving);
        by_value.sort_unstable_by_key(|edge| (edge.rank, edge.to));
        if values.len() > MOST_RULED_OUT {
            gates.add(by_value.iter().map(value).chain([!state]));
        } else {
            let taken = by_value.iter().fold(0u64, |taken, edge| taken | 1 << edge.rank);
            for (_, &lit) in values.iter().enumerate().filter(|(rank, _)| taken >> rank & 1 == 0) {
                gates.add([!state, !lit]);
            }
        }
        if leaving.iter().any(|edge| edge.to != leaving[0].to) {
            for alike in by_value.chunk_by(|a, b| a.rank == b.rank) {
                gates.add([!state, !value(&alike[0])].into_iter().chain(alike.iter().map(to)));
            }
        }
    }
    require_support(gates, edges, from, to, Lit::TRUE);
    require_support(gates, edges, to, from, Lit::TRUE);
    require_support(gates, edges, to, value, Lit::TRUE);
    require_support(gates, edges, value, from, applies);
    require_support(gates, edges, value, to, applies);
}

/// Where `applies` holds, one literal of an edge implies the other literal of some edge that has it too.
fn require_support(
    gates: &mut Gates,
    edges: &[Edge],
    one: impl Fn(&Edge) -> Lit,
    other: impl Fn(&Edge) -> Lit,
    applies: Lit,
) {
    let mut pairs: Vec<(Lit, Lit)> = edges.iter().map(|edge| (one(edge), other(edge))).collect();
    pairs.sort_unstable();
    pairs.dedup();
    for alike in pairs.chunk_by(|a, b| a.0 == b.0) {
        gates.add(alike.iter().map(|&(_, support)| support).chain([!alike[0].0, !applies]));
    }
}
