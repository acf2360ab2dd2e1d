//! The cells of a grid that are connected to a start.
//!
//! A region is closed: a present cell beside it is in it. And it has distance layers: a cell is within k steps of the
//! start only if a neighbour is within k - 1. On a grid a cell's distance has a fixed parity, so a cell has a literal
//! for every other step up to the radius.

use super::connected::network;
use crate::encode::gates::Gates;
use crate::graph::breadth_first;
use crate::sat::Lit;
use crate::sat::network::Network;

pub(in crate::encode) struct Region {
    pub present: Vec<Lit>,
    /// Whether each cell is in the region. The start is the first.
    pub inside: Vec<Lit>,
    pub edges: Vec<(u32, u32)>,
    pub radius: usize,
}

impl Region {
    pub fn require_closed(&self, gates: &mut Gates) {
        for (&inside, &present) in self.inside.iter().zip(&self.present).skip(1) {
            gates.add([!inside, present]);
        }
        for &(a, b) in &self.edges {
            for (from, to) in [(a as usize, b as usize), (b as usize, a as usize)] {
                if to != 0 {
                    gates.add([!self.inside[from], !self.present[to], self.inside[to]]);
                }
            }
        }
    }

    pub fn network(&self, gates: &Gates) -> Network {
        network(gates, self.inside.clone(), self.edges.iter().map(|&(a, b)| (a, b, Lit::TRUE)))
    }

    pub fn require_reached(&self, gates: &mut Gates) {
        let network = self.network(gates);
        let mut is_seen = vec![false; self.inside.len()];
        let onward = |cell: usize, steps| network.neighbours[cell].iter().filter(move |_| steps < self.radius);
        let reached = breadth_first(
            [0],
            |cell| !std::mem::replace(&mut is_seen[cell], true),
            |cell, steps| onward(cell, steps).map(|&(next, _)| next),
        );
        let mut nearest = vec![None; self.inside.len()];
        for &(cell, steps) in &reached {
            nearest[cell] = Some(steps);
        }
        let radius = self.radius.min(reached.len() - 1);
        if gates.cnf.has_room_for(reached.iter().map(|&(_, steps)| radius - steps).sum()) {
            require_layers(gates, &network, &nearest, radius);
        }
    }
}

/// `nearest` has the fewest steps to each cell that can be reached at all.
fn require_layers(gates: &mut Gates, network: &Network, nearest: &[Option<usize>], radius: usize) {
    // within[cell][i]: the cell is within nearest[cell] + 2i steps. The last is the cell itself.
    let mut within = vec![vec![network.vertices[0]]];
    for (&inside, steps) in network.vertices.iter().zip(nearest).skip(1) {
        let steps = steps.unwrap_or(radius);
        let mut layers = Vec::new();
        for at in 0..(radius - steps) / 2 {
            layers.push(gates.fresh(|| format!("{} within {} steps", inside.dimacs(), steps + 2 * at)));
        }
        layers.push(inside);
        gates.add_chain(layers.iter().map(|&layer| !layer));
        within.push(layers);
    }
    let is_within = |cell: usize, steps: usize| match nearest[cell].and_then(|nearest| steps.checked_sub(nearest)) {
        Some(extra) => within[cell][(extra / 2).min(within[cell].len() - 1)],
        None => Lit::FALSE,
    };
    for (cell, layers) in within.iter().enumerate().skip(1) {
        let Some(steps) = nearest[cell] else {
            gates.add([!network.vertices[cell]]);
            continue;
        };
        for (at, &layer) in layers.iter().enumerate() {
            let nearer = network.neighbours[cell].iter().map(|&(next, _)| is_within(next, steps + 2 * at - 1));
            gates.add(nearer.chain([!layer]));
        }
    }
}
