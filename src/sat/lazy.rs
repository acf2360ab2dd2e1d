//! Constraints that are too large to write out, and are instead checked on each model that the solver finds.
//!
//! A model that breaks one gets a cut: a clause that every real solution satisfies and this model does not.

use dashu_int::{IBig, UBig};

use super::{Assignment, Lit};
use crate::model::number;

/// Vertices that are present where their literal holds, and for each its neighbours with the literal of that edge.
pub(crate) struct Network {
    pub vertices: Vec<Lit>,
    pub neighbours: Vec<Vec<(usize, Lit)>>,
}

pub(crate) enum Lazy {
    Connected(Network),
    /// `holds` says whether the offset plus the number in the bits is prime.
    Prime {
        holds: Lit,
        offset: IBig,
        bits: Vec<Lit>,
    },
}

impl Lazy {
    pub(super) fn cuts(&self, model: &Assignment, settled: impl Fn(Lit) -> Option<bool>, cuts: &mut Vec<Vec<Lit>>) {
        match self {
            Lazy::Connected(network) => network.cuts(model, settled, cuts),
            Lazy::Prime { holds, offset, bits } => {
                let mut value = UBig::ZERO;
                bits.iter().enumerate().filter(|&(_, &bit)| model.holds(bit)).for_each(|(at, _)| value.set_bit(at));
                let is_prime = number::is_prime(&(offset + value));
                if is_prime != model.holds(*holds) {
                    cuts.push(
                        bits.iter().map(|&bit| bit.when(!model.holds(bit))).chain([holds.when(is_prime)]).collect(),
                    );
                }
            }
        }
    }
}

/// A connected part of a model, and the false literals that wall it in.
struct Part {
    vertices: Vec<usize>,
    boundary: Vec<Lit>,
}

impl Network {
    fn parts(&self, model: &Assignment) -> Vec<Part> {
        let (mut seen, mut parts) = (vec![false; self.vertices.len()], Vec::new());
        for start in (0..self.vertices.len()).filter(|&vertex| model.holds(self.vertices[vertex])) {
            if std::mem::replace(&mut seen[start], true) {
                continue;
            }
            let (mut vertices, mut reached) = (vec![start], 0);
            while let Some(&vertex) = vertices.get(reached) {
                reached += 1;
                let joined = self.neighbours[vertex]
                    .iter()
                    .filter(|&&(to, edge)| model.holds(edge) && model.holds(self.vertices[to]));
                vertices.extend(joined.map(|&(to, _)| to).filter(|&to| !std::mem::replace(&mut seen[to], true)));
            }
            parts.push(Part { vertices, boundary: Vec::new() });
        }
        if parts.len() > 1 {
            let mut part_of = vec![usize::MAX; self.vertices.len()];
            parts
                .iter()
                .enumerate()
                .for_each(|(at, part)| part.vertices.iter().for_each(|&vertex| part_of[vertex] = at));
            for (at, part) in parts.iter_mut().enumerate() {
                let leaving = part
                    .vertices
                    .iter()
                    .flat_map(|&vertex| &self.neighbours[vertex])
                    .filter(|&&(to, _)| part_of[to] != at);
                part.boundary =
                    leaving.map(|&(to, edge)| if model.holds(edge) { self.vertices[to] } else { edge }).collect();
                part.boundary.sort_unstable();
                part.boundary.dedup();
            }
        }
        parts
    }

    /// For `u` and `v` in different parts: not `u`, or not `v`, or something on the boundary of `u`'s part.
    /// Forbidding a part outright would be unsound, since it may be the whole of the real solution.
    fn cuts(&self, model: &Assignment, settled: impl Fn(Lit) -> Option<bool>, cuts: &mut Vec<Vec<Lit>>) {
        let parts = self.parts(model);
        if parts.len() < 2 {
            return;
        }
        // A vertex that is certainly present drops out of the clause, which makes it stronger.
        let witness = |part: &Part| {
            let lits = || part.vertices.iter().map(|&vertex| self.vertices[vertex]);
            let certain = lits().find(|&lit| settled(lit) == Some(true));
            (certain.is_some(), part.vertices.len(), certain.unwrap_or(self.vertices[part.vertices[0]]))
        };
        let witnesses: Vec<_> = parts.iter().map(witness).collect();
        let mut ranked: Vec<usize> = (0..parts.len()).collect();
        ranked.sort_by_key(|&at| std::cmp::Reverse(witnesses[at]));
        for (at, part) in parts.iter().enumerate() {
            let other = ranked[usize::from(ranked[0] == at)];
            cuts.push(
                [!witnesses[at].2, !witnesses[other].2].into_iter().chain(part.boundary.iter().copied()).collect(),
            );
        }
    }
}
