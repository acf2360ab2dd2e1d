//! The constraints that are followed on a graph, and are not written out as clauses.

use super::region::Region;
use super::view::View;
use super::{connected, pieces};
use crate::sat::Lit;
use crate::sat::network::Network;
use crate::sat::pieces::Pieces;

pub(super) enum Shape {
    Connected { network: Network, is_loop: bool },
    Pieces(Pieces),
    Region(Region),
}

impl Shape {
    pub fn network(&self) -> &Network {
        match self {
            Shape::Connected { network, .. } => network,
            Shape::Pieces(pieces) => &pieces.network,
            Shape::Region(region) => &region.network,
        }
    }

    /// All that it reads, some of them twice.
    pub fn lits(&self) -> Vec<Lit> {
        let network = self.network();
        let edges = network.neighbours.iter().flatten().map(|&(_, edge)| edge);
        let mut lits: Vec<Lit> = network.vertices.iter().copied().chain(edges).collect();
        if let Shape::Pieces(Pieces { claims, counted, .. }) = self {
            lits.extend(claims.iter().flat_map(|claim| claim.at_least.iter().chain(&claim.tail)).chain(counted));
        }
        lits
    }

    /// Adds open literals that must hold. Returns false if there is a violation already.
    pub fn forced(&self, view: View, lits: &mut Vec<Lit>) -> bool {
        match self {
            Shape::Connected { network, is_loop } => connected::forced(network, *is_loop, view, lits),
            Shape::Pieces(own) => pieces::forced(own, view, lits),
            Shape::Region(region) => region.forced(view, lits),
        }
    }

    /// True literals that break it together. There are some wherever `forced` fails, or one of its literals is false.
    pub fn violation(&self, view: View) -> Vec<Lit> {
        let lits = match self {
            Shape::Connected { network, is_loop } => connected::violation(network, *is_loop, view),
            Shape::Pieces(own) => pieces::violation(own, view),
            Shape::Region(region) => region.violation(view),
        };
        let mut lits = lits.expect("a shape forces only what it can explain");
        lits.retain(|lit| !lit.is_constant());
        lits
    }
}
