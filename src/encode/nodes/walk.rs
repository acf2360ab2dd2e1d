//! `matches`: the automaton is unrolled over the letters that each item can still be.
//!
//! Where it is required it is a path through layers. Where it needs a literal, each state gets one that says whether
//! the rest of the line is accepted from there. Neither needs the automaton to be deterministic.

use super::translator::Translator;
use crate::encode::gates::{Gates, Guard};
use crate::encode::literals::layers;
use crate::limits::CLAUSES;
use crate::model::{Item, Walk};
use crate::plan::{Edge, Layers, Unrolled, unroll};
use crate::sat::Lit;

/// For each letter, whether an item is that. At most one holds.
fn letters(nodes: &mut Translator, item: &Item, count: usize) -> Vec<Lit> {
    let mut cases = vec![Vec::new(); count];
    for &(value, letter) in &item.letters {
        cases[letter as usize].push(nodes.equals(item.node, &value.into()));
    }
    cases.into_iter().map(|cases| nodes.gates().or(cases)).collect()
}

/// The layers and the letters of each, unless there is no walk.
fn unrolled(nodes: &mut Translator, walk: &Walk) -> Option<(Layers, Vec<Vec<Lit>>)> {
    let letters: Vec<Vec<Lit>> = walk.items.iter().map(|item| letters(nodes, item, walk.moves.letters)).collect();
    let gates = nodes.gates();
    if !gates.cnf.spend(walk.items.len() * walk.moves.len()) {
        return None;
    }
    let allows = |item: usize, letter: u32| gates.simplest(letters[item][letter as usize]) != Lit::FALSE;
    match unroll(walk, allows, CLAUSES.most) {
        Unrolled::Paths(layers) => Some((layers, letters)),
        Unrolled::NoPath => None,
        Unrolled::TooLarge => {
            gates.refuse(CLAUSES.error());
            None
        }
    }
}

pub(super) fn require(nodes: &mut Translator, walk: &Walk, guard: &Guard) {
    let Some((paths, letters)) = unrolled(nodes, walk) else { return nodes.gates().add_if(guard, []) };
    let gates = nodes.gates();
    let applies = gates.and(guard.conditions());
    let states = layers::states(gates, &paths.edges, paths.states, applies);
    for (edges, letters) in paths.edges.iter().zip(&letters) {
        gates.add(letters.iter().copied().chain([!applies]));
        layers::require_layer(gates, edges, &states, letters);
    }
}

pub(super) fn hold(nodes: &mut Translator, walk: &Walk) -> Lit {
    let Some((paths, letters)) = unrolled(nodes, walk) else { return Lit::FALSE };
    let mut accepted = vec![Lit::TRUE; paths.states];
    for (edges, letters) in paths.edges.iter().zip(&letters).rev() {
        for leaving in edges.chunk_by(|a, b| a.from == b.from) {
            accepted[leaving[0].from as usize] = leads_on(nodes.gates(), leaving, letters, &accepted);
        }
    }
    accepted[paths.first]
}

/// Whether the item's letter leads from a state to one from which the rest is accepted.
fn leads_on(gates: &mut Gates, leaving: &[Edge], letters: &[Lit], accepted: &[Lit]) -> Lit {
    let mut by_target = leaving.to_vec();
    by_target.sort_unstable_by_key(|edge| edge.to);
    let mut ways = Vec::new();
    for alike in by_target.chunk_by(|a, b| a.to == b.to) {
        let is_read = gates.or(alike.iter().map(|edge| letters[edge.rank as usize]));
        ways.push(gates.and([is_read, accepted[alike[0].to as usize]]));
    }
    gates.or(ways)
}
