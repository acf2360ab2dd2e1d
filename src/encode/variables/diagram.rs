//! A decision diagram on a house, as a path through those of its edges that are live.

use super::store::Variables;
use crate::encode::literals::layers;
use crate::plan::{Diagram, Edge};
use crate::sat::Lit;

pub(in crate::encode) fn require(vars: &mut Variables, diagram: &Diagram) {
    let mut live: Vec<Vec<Edge>> = vec![Vec::new(); diagram.vars.len()];
    diagram.for_each_live_edge(vars.domains, |layer, edge| live[layer].push(edge));
    if live[0].is_empty() {
        return vars.ints.gates.add([]);
    }
    let states = layers::states(&mut vars.ints.gates, &live, diagram.layers.states, Lit::TRUE);
    for (&var, edges) in diagram.vars.iter().zip(&live) {
        let values: Vec<Lit> = diagram.values.iter().map(|&value| vars.is(var, value)).collect();
        layers::require_layer(&mut vars.ints.gates, edges, &states, &values);
    }
}
