//! What a `region` of limited size forces: it cannot get further than the cells that it still lacks, and must leave by
//! its only way out.
//!
//! `forced` only names literals. The reason for one is what `violation` finds once it is supposed false.

use std::collections::VecDeque;

use super::connected::{self, Components};
use super::view::View;
use crate::sat::Lit;
use crate::sat::network::Network;

const FAR: usize = usize::MAX / 4;

pub(super) struct Region {
    /// A vertex holds where its cell is inside. The first is the start.
    pub network: Network,
    /// The bounds of its size, where the start is inside.
    pub least: usize,
    pub most: usize,
}

impl Region {
    /// For each vertex, the fewest that are not true on a path from `start` to it, both ends included. With
    /// `is_walled`, a path may end at a false vertex but not pass it.
    fn distances(&self, view: View, start: usize, is_walled: bool) -> Vec<usize> {
        let Network { vertices, neighbours } = &self.network;
        let price = |vertex: usize| usize::from(!view.holds(vertices[vertex]));
        let mut distances = vec![FAR; vertices.len()];
        distances[start] = price(start);
        let mut unopened = VecDeque::from([start]);
        while let Some(vertex) = unopened.pop_front() {
            if is_walled && !view.may_hold(vertices[vertex]) {
                continue;
            }
            for &(next, _) in &neighbours[vertex] {
                if distances[next] == FAR {
                    distances[next] = distances[vertex] + price(next);
                    if price(next) == 0 { unopened.push_front(next) } else { unopened.push_back(next) }
                }
            }
        }
        distances
    }

    fn inside(&self, view: View) -> impl Iterator<Item = Lit> {
        self.network.vertices.iter().copied().filter(move |&lit| view.holds(lit))
    }

    /// Adds open literals that must hold. Returns false if there is a violation already.
    pub fn forced(&self, view: View, lits: &mut Vec<Lit>) -> bool {
        let vertices = &self.network.vertices;
        let size = self.inside(view).count();
        let distances = self.distances(view, 0, true);
        let before = lits.len();
        for (&lit, _) in vertices.iter().zip(&distances).filter(|&(_, distance)| size + distance > self.most) {
            if view.holds(lit) {
                return false;
            } else if view.may_hold(lit) {
                lits.push(!lit);
            }
        }
        if lits.len() > before || !view.holds(vertices[0]) {
            return true;
        }
        let touches_start = |at: usize| self.network.neighbours[at].iter().any(|&(other, _)| distances[other] == 0);
        let exits = (0..vertices.len()).filter(|&at| view.is_open(vertices[at]) && touches_start(at));
        let joined = distances.iter().filter(|&&distance| distance == 0).count();
        if joined < self.least {
            match exits.take(2).collect::<Vec<_>>()[..] {
                [] => return false,
                [exit] => lits.push(vertices[exit]),
                _ => {}
            }
        }
        joined == size || connected::forced(&self.network, false, view, lits)
    }

    /// True literals that together make it too large, keep it too small, or cut it in two.
    pub fn violation(&self, view: View) -> Option<Vec<Lit>> {
        self.too_far(view).or_else(|| self.too_small(view)).or_else(|| connected::violation(&self.network, false, view))
    }

    fn too_far(&self, view: View) -> Option<Vec<Lit>> {
        let vertices = &self.network.vertices;
        let mut lits: Vec<Lit> = self.inside(view).collect();
        let size = lits.len();
        let from_start = self.distances(view, 0, true);
        let far = (0..vertices.len()).find(|&at| view.holds(vertices[at]) && size + from_start[at] > self.most)?;
        // Only a wall that lies on a path which would be short enough is a reason.
        let to_far = self.distances(view, far, false);
        let is_in_the_way = |at: usize| size + from_start[at] + to_far[at] <= self.most + 1;
        lits.extend(
            (0..vertices.len()).filter(|&at| !view.may_hold(vertices[at]) && is_in_the_way(at)).map(|at| !vertices[at]),
        );
        Some(lits)
    }

    fn too_small(&self, view: View) -> Option<Vec<Lit>> {
        let start = Some(self.network.vertices[0]).filter(|&start| view.holds(start))?;
        let reachable = Components::new(&self.network, |lit| view.may_hold(lit));
        let room = Some(reachable.get(0)).filter(|room| room.len() < self.least)?;
        Some(reachable.walls(&self.network, view, room).into_iter().chain([start]).collect())
    }
}
