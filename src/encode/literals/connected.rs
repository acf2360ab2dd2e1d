//! Connectivity.
//!
//! A search leaves it to lazy cuts. Written out, each vertex but the first points to a parent, and cycles are
//! forbidden by vertex elimination (Rankooh and Rintanen, arXiv 2105.12908). That takes a clause for each pair of
//! neighbours of each vertex as it is eliminated.

use std::collections::{BTreeMap, BTreeSet};

use crate::encode::gates::Gates;
use crate::sat::Lit;
use crate::sat::lazy::Lazy;
use crate::sat::network::Network;

/// For each vertex and some others, whether following parents leads there through eliminated vertices only.
type Paths = Vec<BTreeMap<usize, Lit>>;

/// The network without the edges that cannot be used.
pub(in crate::encode) fn network(
    gates: &Gates,
    vertices: Vec<Lit>,
    edges: impl IntoIterator<Item = (u32, u32, Lit)>,
) -> Network {
    let mut neighbours = vec![Vec::new(); vertices.len()];
    for (a, b, joined) in edges {
        let [a, b] = [a as usize, b as usize];
        if [joined, vertices[a], vertices[b]].iter().all(|&lit| gates.simplest(lit) != Lit::FALSE) {
            neighbours[a].push((b, joined));
            neighbours[b].push((a, joined));
        }
    }
    Network { vertices, neighbours }
}

pub(in crate::encode) fn require(gates: &mut Gates, network: Network) {
    if gates.is_lazy() {
        gates.lazy.push(Lazy::Connected(network));
    } else {
        let paths = choose_parents(gates, &network);
        forbid_cycles(gates, paths);
    }
}

fn path(gates: &mut Gates, paths: &mut Paths, from: usize, to: usize) -> Lit {
    *paths[from].entry(to).or_insert_with(|| gates.fresh(|| format!("parents lead from vertex {from} to {to}")))
}

fn choose_parents(gates: &mut Gates, network: &Network) -> Paths {
    let mut paths = vec![BTreeMap::new(); network.vertices.len()];
    let mut any_earlier = Lit::FALSE;
    for (vertex, &present) in network.vertices.iter().enumerate() {
        let mut parents = Vec::new();
        for &(parent, joined) in &network.neighbours[vertex] {
            let points = gates.fresh(|| format!("the parent of vertex {vertex} is {parent}"));
            for follows in [joined, network.vertices[parent], path(gates, &mut paths, vertex, parent)] {
                gates.add([!points, follows]);
            }
            parents.push(points);
        }
        gates.add(parents.into_iter().chain([!present, !any_earlier]));
        any_earlier = gates.or([any_earlier, present]);
    }
    paths
}

/// Eliminates the vertex with the fewest neighbours, again and again.
fn forbid_cycles(gates: &mut Gates, mut paths: Paths) {
    let mut by_degree: BTreeSet<(usize, usize)> = paths.iter().map(BTreeMap::len).zip(0..).collect();
    while let Some((degree, vertex)) = by_degree.pop_first()
        && gates.cnf.has_room_for(degree * degree)
    {
        let outgoing = std::mem::take(&mut paths[vertex]);
        for (&from, &back) in &outgoing {
            by_degree.remove(&(paths[from].len(), from));
            let inward = paths[from].remove(&vertex).unwrap_or(Lit::FALSE);
            gates.add([!inward, !back]);
            for (&to, &outward) in outgoing.iter().filter(|&(&to, _)| to != from) {
                let through = path(gates, &mut paths, from, to);
                gates.add([!inward, !outward, through]);
            }
            by_degree.insert((paths[from].len(), from));
        }
    }
}
