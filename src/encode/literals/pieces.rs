//! The sizes of connected pieces, written out as a circuit.
//!
//! Vertices are eliminated one by one, the one with the fewest neighbours first. Those that it links are linked with
//! one another, and it hands what it has counted to the first of them. A vertex that links none is the last of its
//! piece, and has counted all of it. That takes a gate for each pair of neighbours, and an adder for each neighbour.

use std::collections::{BTreeMap, BTreeSet};

use crate::encode::gates::Gates;
use crate::sat::Lit;
use crate::sat::network::Network;

/// What a vertex has counted when it is eliminated.
pub(in crate::encode) struct Tally {
    pub vertex: usize,
    /// Whether it is the last of its piece, or in none.
    pub is_last: Lit,
    /// The lowest bit first.
    pub bits: Vec<Lit>,
}

pub(in crate::encode) fn tallies(gates: &mut Gates, network: &Network, counted: &[Lit]) -> Vec<Tally> {
    let width = (usize::BITS - counted.len().leading_zeros()) as usize;
    let mut links = vec![BTreeMap::new(); counted.len()];
    let mut counts = vec![vec![Lit::FALSE; width]; counted.len()];
    for (vertex, &present) in network.vertices.iter().enumerate() {
        counts[vertex][0] = gates.and([present, counted[vertex]]);
        for &(other, joined) in network.neighbours[vertex].iter().filter(|&&(other, _)| other > vertex) {
            let linked = gates.and([present, joined, network.vertices[other]]);
            link(gates, &mut links, [vertex, other], linked);
        }
    }
    let mut tallies = Vec::new();
    let mut by_degree: BTreeSet<(usize, usize)> = links.iter().map(BTreeMap::len).zip(0..).collect();
    while let Some((degree, vertex)) = by_degree.pop_first()
        && gates.cnf.has_room_for(degree * degree)
    {
        let neighbours: Vec<(usize, Lit)> = std::mem::take(&mut links[vertex]).into_iter().collect();
        let bits = std::mem::take(&mut counts[vertex]);
        for &(other, _) in &neighbours {
            by_degree.remove(&(links[other].len(), other));
            links[other].remove(&vertex);
        }
        let mut links_none = Lit::TRUE;
        for (at, &(other, linked)) in neighbours.iter().enumerate() {
            let is_heir = gates.and([links_none, linked]);
            add_if(gates, &mut counts[other], &bits, is_heir);
            links_none = gates.and([links_none, !linked]);
            for &(earlier, also_linked) in &neighbours[..at] {
                let both = gates.and([linked, also_linked]);
                link(gates, &mut links, [other, earlier], both);
            }
        }
        by_degree.extend(neighbours.iter().map(|&(other, _)| (links[other].len(), other)));
        tallies.push(Tally { vertex, is_last: links_none, bits });
    }
    tallies
}

/// Adds one more way in which two vertices are linked.
fn link(gates: &mut Gates, links: &mut [BTreeMap<usize, Lit>], [a, b]: [usize; 2], way: Lit) {
    let before = links[a].get(&b).copied().unwrap_or(Lit::FALSE);
    let linked = gates.or([before, way]);
    links[a].insert(b, linked);
    links[b].insert(a, linked);
}

/// No vertex is counted twice, so the total never overflows.
fn add_if(gates: &mut Gates, total: &mut [Lit], addend: &[Lit], condition: Lit) {
    let mut carry = Lit::FALSE;
    for (bit, &added) in total.iter_mut().zip(addend) {
        let added = gates.and([added, condition]);
        (*bit, carry) = gates.full_adder([*bit, added, carry]);
    }
}
