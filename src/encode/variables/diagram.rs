//! A decision diagram, with a literal for each live state and a clause for each state and value.
//!
//! A state and a value imply the next state. Each state needs one before it, one after it and a value that leads into
//! it, and each value needs a state on either side, so propagation runs both ways without a literal for each edge.

use super::store::Variables;
use crate::encode::gates::Gates;
use crate::plan::{Diagram, Edge, Layers};
use crate::sat::Lit;

pub(in crate::encode) fn require(vars: &mut Variables, diagram: &Diagram) {
    let mut live: Vec<Vec<Edge>> = vec![Vec::new(); diagram.vars.len()];
    diagram.for_each_live_edge(vars.domains, |layer, edge| live[layer].push(edge));
    if live[0].is_empty() {
        return vars.ints.gates.add([]);
    }

    let mut states = vec![Lit::FALSE; diagram.layers.states];
    states[Layers::LAST] = Lit::TRUE;
    for (layer, edges) in live.iter().enumerate() {
        let is_sole = edges.iter().all(|edge| edge.from == edges[0].from);
        for leaving in edges.chunk_by(|a, b| a.from == b.from) {
            let state = leaving[0].from as usize;
            let meaning = || format!("state {state} after {layer} cells");
            states[state] = if is_sole { Lit::TRUE } else { vars.ints.gates.fresh(meaning) };
        }
    }

    for (&var, edges) in diagram.vars.iter().zip(&live) {
        let values: Vec<Lit> = diagram.values.iter().map(|&value| vars.is(var, value)).collect();
        require_layer(&mut vars.ints.gates, edges, &states, &values);
    }
}

fn require_layer(gates: &mut Gates, edges: &[Edge], states: &[Lit], values: &[Lit]) {
    let from = |edge: &Edge| states[edge.from as usize];
    let to = |edge: &Edge| states[edge.to as usize];
    let value = |edge: &Edge| values[edge.rank as usize];
    for leaving in edges.chunk_by(|a, b| a.from == b.from) {
        let has_one_successor = leaving.iter().all(|edge| edge.to == leaving[0].to);
        for (rank, &lit) in values.iter().enumerate() {
            match leaving.iter().find(|edge| edge.rank as usize == rank) {
                Some(_) if has_one_successor => {}
                Some(edge) => gates.add([!from(edge), !lit, to(edge)]),
                None => gates.add([!from(&leaving[0]), !lit]),
            }
        }
    }
    require_support(gates, edges, from, to);
    require_support(gates, edges, to, from);
    require_support(gates, edges, to, value);
    require_support(gates, edges, value, from);
    require_support(gates, edges, value, to);
}

/// One literal of an edge implies the other literal of some edge that has it too.
fn require_support(gates: &mut Gates, edges: &[Edge], one: impl Fn(&Edge) -> Lit, other: impl Fn(&Edge) -> Lit) {
    let mut pairs: Vec<(Lit, Lit)> = edges.iter().map(|edge| (one(edge), other(edge))).collect();
    pairs.sort_unstable();
    pairs.dedup();
    for alike in pairs.chunk_by(|a, b| a.0 == b.0) {
        gates.add(alike.iter().map(|&(_, support)| support).chain([!alike[0].0]));
    }
}
