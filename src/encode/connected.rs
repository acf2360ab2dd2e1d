//! Connectivity, in three ways.
//!
//! A search leaves it to lazy cuts. A region with a start and a radius gets distance layers: a vertex is within
//! k steps only if a neighbour is within k - 1. An export has each vertex but the first point to a parent, and
//! forbids cycles by vertex elimination (Rankooh and Rintanen, arXiv 2105.12908).

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::{Encoder, Purpose};
use crate::model::Graph;
use crate::sat::Lit;
use crate::sat::lazy::{Lazy, Network};

impl Encoder<'_> {
    pub(super) fn require_connected(&mut self, graph: &Graph) {
        let vertices: Vec<Lit> = graph.vertices.iter().map(|&vertex| self.lit(vertex)).collect();
        let mut neighbours = vec![Vec::new(); vertices.len()];
        for &(a, b, joined) in &graph.edges {
            let (a, b, joined) = (a as usize, b as usize, self.lit(joined));
            if [joined, vertices[a], vertices[b]].iter().all(|&lit| self.simplest(lit) != Lit::FALSE) {
                neighbours[a].push((b, joined));
                neighbours[b].push((a, joined));
            }
        }
        let network = Network { vertices, neighbours };
        match graph.radius {
            Some(radius) => self.distance_layers(&network, radius as usize),
            None if self.purpose == Purpose::Export => self.spanning_tree(&network),
            None => self.encoding.lazy.push(Lazy::Connected(network)),
        }
    }

    /// For a grid, whose edges always hold and on which a cell's distance from the start has a fixed parity.
    fn distance_layers(&mut self, network: &Network, radius: usize) {
        let mut nearest = vec![usize::MAX; network.vertices.len()];
        nearest[0] = 0;
        let mut queue = VecDeque::from([0]);
        while let Some(vertex) = queue.pop_front() {
            for &(next, _) in &network.neighbours[vertex] {
                if nearest[next] == usize::MAX && nearest[vertex] < radius {
                    nearest[next] = nearest[vertex] + 1;
                    queue.push_back(next);
                }
            }
        }
        let radius = radius.min(nearest.iter().filter(|&&steps| steps != usize::MAX).count() - 1);
        if !self.encoding.cnf.expect(nearest.iter().map(|&steps| radius.saturating_sub(steps)).sum()) {
            return;
        }
        // within[v][i]: the vertex is within nearest[v] + 2i steps. The last is the vertex itself.
        let mut within = vec![vec![network.vertices[0]]];
        for (&steps, &present) in nearest.iter().zip(&network.vertices).skip(1) {
            let mut layers: Vec<Lit> = (0..radius.saturating_sub(steps) / 2).map(|_| self.fresh()).collect();
            layers.push(present);
            layers.windows(2).for_each(|pair| self.add([!pair[0], pair[1]]));
            within.push(layers);
        }
        let is_within = |vertex: usize, steps: usize| match steps.checked_sub(nearest[vertex]) {
            Some(extra) => within[vertex][(extra / 2).min(within[vertex].len() - 1)],
            None => Lit::FALSE,
        };
        for (vertex, layers) in within.iter().enumerate().skip(1) {
            for (at, &layer) in layers.iter().enumerate() {
                let neighbours = network.neighbours[vertex].iter().filter(|_| nearest[vertex] != usize::MAX);
                self.add(neighbours.map(|&(next, _)| is_within(next, nearest[vertex] + 2 * at - 1)).chain([!layer]));
            }
        }
    }

    fn spanning_tree(&mut self, network: &Network) {
        // reaches[a][b]: following parents leads from a to b, through vertices that are already eliminated.
        let mut reaches: Vec<BTreeMap<usize, Lit>> = vec![BTreeMap::new(); network.vertices.len()];
        let mut any_earlier = Lit::FALSE;
        for (vertex, &present) in network.vertices.iter().enumerate() {
            let mut parents = Vec::new();
            for &(parent, joined) in &network.neighbours[vertex] {
                let points = self.fresh();
                let path = *reaches[vertex].entry(parent).or_insert_with(|| self.encoding.cnf.fresh());
                [joined, network.vertices[parent], path].into_iter().for_each(|follows| self.add([!points, follows]));
                parents.push(points);
            }
            self.add(parents.into_iter().chain([!present, !any_earlier]));
            any_earlier = self.or([any_earlier, present]);
        }
        let mut by_degree: BTreeSet<(usize, usize)> = reaches.iter().map(BTreeMap::len).zip(0..).collect();
        while let Some((degree, vertex)) = by_degree.pop_first()
            && self.encoding.cnf.expect(degree * degree)
        {
            let outgoing = std::mem::take(&mut reaches[vertex]);
            for (&from, &back) in &outgoing {
                by_degree.remove(&(reaches[from].len(), from));
                let inward = reaches[from].remove(&vertex).unwrap_or(Lit::FALSE);
                self.add([!inward, !back]);
                for (&to, &outward) in outgoing.iter().filter(|&(&to, _)| to != from) {
                    let through = *reaches[from].entry(to).or_insert_with(|| self.encoding.cnf.fresh());
                    self.add([!inward, !outward, through]);
                }
                by_degree.insert((reaches[from].len(), from));
            }
        }
    }
}
