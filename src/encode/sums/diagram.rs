//! A bound on a sum with large weights, as a decision diagram (Abío and others, "A new look at BDDs for pseudo-Boolean
//! constraints", 2012).
//!
//! A node says that the terms from some place on add up to at most so much, and stands for all the limits that allow
//! the same values. It takes a clause for each value of its term, and propagation removes every value that would pass
//! the bound, which adders cannot.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::expression::Expression;
use super::totalizer::{self, Ordered};
use crate::encode::gates::{Gates, Guard};
use crate::encode::integers::Integers;
use crate::limits::deeper;
use crate::model::number;
use crate::sat::Lit;

/// The limits for which a node is right.
#[derive(Clone, Copy)]
struct Node {
    low: i64,
    high: i64,
    holds: Lit,
}

/// A term, and the nodes for it and the terms after it.
struct Layer {
    term: Ordered,
    /// The ends of their sum.
    least: i64,
    most: i64,
    /// By the lowest limit of each.
    nodes: BTreeMap<i64, Node>,
}

/// At most how many clauses a diagram for `sum <= most` takes, or `None` if the sum is not fit for one.
pub(in crate::encode) fn cost(ints: &Integers, sum: &Expression, most: i64) -> Option<u64> {
    let mut terms = totalizer::outlines(ints, sum)?;
    terms.sort_by_key(|term| Reverse(term.spread()));
    let room = most - number::small(&sum.bounds(ints).low)?;
    let mut combinations_from = vec![1u64; terms.len() + 1];
    for (at, term) in terms.iter().enumerate().rev() {
        combinations_from[at] = combinations_from[at + 1].saturating_mul(term.size);
    }
    let mut spread_after: i64 = terms.iter().map(totalizer::Outline::spread).sum();
    let mut spread_before = 0;
    let mut combinations_before = 1u64;
    let mut clauses = 0u64;
    for (term, &combinations_after) in terms.iter().zip(&combinations_from) {
        let limits = (room.min(spread_after) - (room - spread_before).max(0)).max(0) as u64 + 1;
        let nodes = limits.min(combinations_before).min(combinations_after);
        clauses = clauses.saturating_add(nodes.saturating_mul(term.size));
        spread_before += term.spread();
        spread_after -= term.spread();
        combinations_before = combinations_before.saturating_mul(term.size);
    }
    Some(clauses)
}

/// Requires `sum <= most`, for a sum that `cost` accepts.
pub(in crate::encode) fn require(ints: &mut Integers, sum: &Expression, most: i64, guard: &Guard) {
    let mut terms = totalizer::ordered_terms(ints, sum);
    // With the widest terms first, fewer limits differ further down.
    terms.sort_by_key(|term| Reverse(term.ends().1 - term.ends().0));
    let mut layers: Vec<Layer> = Vec::new();
    for term in terms.into_iter().rev() {
        let (least, most) = layers.last().map_or((0, 0), |rest| (rest.least, rest.most));
        layers.push(Layer { least: least + term.ends().0, most: most + term.ends().1, term, nodes: BTreeMap::new() });
    }
    layers.reverse();
    let root = node(&mut ints.gates, &mut layers, most);
    ints.gates.add_if(guard, [root.holds]);
}

fn node(gates: &mut Gates, layers: &mut [Layer], limit: i64) -> Node {
    const ENDLESS: i64 = i64::MAX / 2;
    let (least, most) = layers.first().map_or((0, 0), |layer| (layer.least, layer.most));
    if limit >= most {
        return Node { low: most, high: ENDLESS, holds: Lit::TRUE };
    } else if limit < least || gates.is_stopped() {
        return Node { low: -ENDLESS, high: least - 1, holds: Lit::FALSE };
    }
    let (layer, rest) = layers.split_first_mut().expect("an empty sum is above its limit or not");
    if let Some((_, &known)) = layer.nodes.range(..=limit).next_back().filter(|(_, known)| limit <= known.high) {
        return known;
    }

    let mut own = Node { low: -ENDLESS, high: ENDLESS, holds: Lit::TRUE };
    let mut branches: Vec<(Lit, Lit)> = Vec::new();
    for &(value, at_least) in &layer.term.steps {
        let child = deeper(|| node(gates, rest, limit - value));
        own.low = own.low.max(child.low + value);
        own.high = own.high.min(child.high + value);
        if branches.last().is_none_or(|&(_, last)| last != child.holds) {
            branches.push((at_least, child.holds));
        }
    }
    if let [(_, only)] = branches[..] {
        own.holds = only;
    } else {
        own.holds =
            gates.fresh(|| format!("{} and the {} terms after it are at most {limit}", layer.term.label, rest.len()));
        for (at_least, child) in branches {
            gates.add([!own.holds, !at_least, child]);
        }
    }
    layer.nodes.insert(own.low, own);
    own
}
