//! The size of the connected piece that each vertex lies in.
//!
//! Clauses give joined vertices one size, and settle the pieces of one or two vertices. A search leaves the rest to
//! the cuts of `sat::pieces`. Written out, it is the circuit of `literals::pieces`.

use dashu_int::IBig;

use super::translator::Translator;
use crate::encode::gates::{Gates, Guard};
use crate::encode::literals::pieces::{self, Tally};
use crate::encode::sums::compare;
use crate::encode::sums::expression::Expression;
use crate::model::bounds::Bounds;
use crate::model::{Sizes, Split};
use crate::sat::Lit;
use crate::sat::lazy::Lazy;
use crate::sat::pieces::{Claim, Pieces};

pub(super) fn post(nodes: &mut Translator, sizes: &Sizes) {
    let network = nodes.network(&sizes.graph);
    let counted = nodes.lits_of(&sizes.counted);
    let mut claims = Vec::new();
    // For each vertex, literals that are all the same as another's just when its size is.
    let mut spellings = Vec::new();
    for size in &sizes.sizes {
        if nodes.gates().is_stopped() {
            return;
        }
        let claim = claim_of(nodes, size);
        let mut spelling: Vec<Lit> = (0..=size.limit).map(|value| nodes.equals(size.head, &value.into())).collect();
        spelling.extend(&claim.tail);
        spellings.push(spelling);
        claims.push(claim);
    }
    let pieces = Pieces { network, counted, claims };
    for vertex in 0..spellings.len() {
        require_around(nodes.gates(), &pieces, &spellings, vertex);
    }
    if nodes.gates().is_lazy() {
        nodes.gates().lazy.push(Lazy::Pieces(pieces));
        return;
    }
    for Tally { vertex, is_last, bits } in pieces::tallies(nodes.gates(), &pieces.network, &pieces.counted) {
        let mut surplus = nodes.expression(sizes.sizes[vertex].head).minus(&Expression::binary(&IBig::ZERO, &bits));
        surplus.add(&IBig::ONE, &Expression::binary(&IBig::ZERO, &pieces.claims[vertex].tail));
        compare::require_within(nodes.ints(), surplus, &Bounds::new(0, 0), &Guard::of(is_last));
    }
}

fn claim_of(nodes: &mut Translator, size: &Split) -> Claim {
    let at_least: Vec<Lit> = (0..=size.limit).map(|least| !nodes.at_most(size.head, &(least - 1).into())).collect();
    let tail = nodes.lits_of(&size.tail);
    for &bit in &tail {
        nodes.gates().add([!bit, at_least[size.limit as usize]]);
    }
    Claim { at_least, tail }
}

/// What follows for the size at a vertex from the vertex and its own edges.
fn require_around(gates: &mut Gates, pieces: &Pieces, spellings: &[Vec<Lit>], vertex: usize) {
    let Pieces { network, counted, claims } = pieces;
    let present = network.vertices[vertex];
    let at_least = |least: usize| claims[vertex].at_least.get(least).copied().unwrap_or(Lit::FALSE);
    gates.add([present, !at_least(1)]);
    gates.add([!present, !counted[vertex], at_least(1)]);
    let mut links = Vec::new();
    for &(other, joined) in &network.neighbours[vertex] {
        let linked = gates.and([present, joined, network.vertices[other]]);
        links.push(linked);
        gates.add([!linked, !counted[vertex], !counted[other], at_least(2)]);
        for (&own, &theirs) in spellings[vertex].iter().zip(&spellings[other]) {
            gates.add([!linked, !own, theirs]);
        }
    }
    gates.add(links.iter().copied().chain([!at_least(2)]));
    gates.add(links.iter().copied().chain([!at_least(1), counted[vertex]]));
}
