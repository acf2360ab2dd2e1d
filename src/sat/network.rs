//! A graph that literals choose, and the cuts that keep it connected.

use std::cmp::Reverse;

use super::lit::{Assignment, Lit};
use crate::graph::breadth_first;

/// Vertices that are present where their literal holds, and for each its neighbours with the literal of that edge.
pub(crate) struct Network {
    pub vertices: Vec<Lit>,
    pub neighbours: Vec<Vec<(usize, Lit)>>,
}

/// The vertex that stands for a component in a cut. The best is the greatest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Witness {
    /// A vertex that is certainly present drops out of the clause, which makes it stronger.
    is_certain: bool,
    size_of_component: usize,
    vertex: Lit,
}

impl Network {
    /// The vertices of each connected component of a model.
    pub(super) fn components(&self, model: &Assignment) -> Vec<Vec<usize>> {
        let joined = |vertex: usize, _| {
            let is_joined = |&&(to, edge): &&(usize, Lit)| model.holds(edge) && model.holds(self.vertices[to]);
            self.neighbours[vertex].iter().filter(is_joined).map(|&(to, _)| to)
        };
        let mut is_seen = vec![false; self.vertices.len()];
        let mut components = Vec::new();
        for start in 0..self.vertices.len() {
            if model.holds(self.vertices[start]) && !is_seen[start] {
                let reached = breadth_first([start], |vertex| !std::mem::replace(&mut is_seen[vertex], true), joined);
                components.push(reached.into_iter().map(|(vertex, _)| vertex).collect());
            }
        }
        components
    }

    /// The false literals that wall a component in.
    pub(super) fn boundary(
        &self,
        model: &Assignment,
        component: &[usize],
        is_inside: impl Fn(usize) -> bool,
    ) -> Vec<Lit> {
        let leaving = component.iter().flat_map(|&vertex| &self.neighbours[vertex]).filter(|&&(to, _)| !is_inside(to));
        let mut walls: Vec<Lit> =
            leaving.map(|&(to, edge)| if model.holds(edge) { self.vertices[to] } else { edge }).collect();
        walls.sort_unstable();
        walls.dedup();
        walls
    }

    fn witness(&self, component: &[usize], settled: impl Fn(Lit) -> Option<bool>) -> Witness {
        let certain = component.iter().map(|&vertex| self.vertices[vertex]).find(|&lit| settled(lit) == Some(true));
        let vertex = certain.unwrap_or(self.vertices[component[0]]);
        Witness { is_certain: certain.is_some(), size_of_component: component.len(), vertex }
    }

    /// For `u` and `v` in different components: not `u`, or not `v`, or something on the boundary of `u`'s.
    /// Forbidding a component outright would be unsound, since it may be the whole of the real solution.
    pub(super) fn cuts(&self, model: &Assignment, settled: impl Fn(Lit) -> Option<bool>, cuts: &mut Vec<Vec<Lit>>) {
        let components = self.components(model);
        if components.len() < 2 {
            return;
        }
        let mut component_of = vec![usize::MAX; self.vertices.len()];
        for (at, component) in components.iter().enumerate() {
            for &vertex in component {
                component_of[vertex] = at;
            }
        }
        let witnesses: Vec<Witness> = components.iter().map(|component| self.witness(component, &settled)).collect();
        let mut ranked: Vec<usize> = (0..components.len()).collect();
        ranked.sort_by_key(|&at| Reverse(witnesses[at]));
        let present: usize = components.iter().map(Vec::len).sum();
        for (at, component) in components.iter().enumerate() {
            // Around nearly all that is present, a cut is long and says less than those of the others.
            if at == ranked[0] && 4 * component.len() > 3 * present {
                continue;
            }
            let best_other = if ranked[0] == at { ranked[1] } else { ranked[0] };
            let mut cut = vec![!witnesses[at].vertex, !witnesses[best_other].vertex];
            cut.extend(self.boundary(model, component, |vertex| component_of[vertex] == at));
            cuts.push(cut);
        }
    }
}
