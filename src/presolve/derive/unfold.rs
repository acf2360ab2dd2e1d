//! Unfolds conditions on a line of variables into a reduced decision diagram, whose states are their residuals.

use std::sync::Arc;

use dashu_int::IBig;
use rustc_hash::FxHashMap;
use smallvec::smallvec;

use super::residuals::{Operands, Residuals, TermId};
use crate::model::{Model, Node, NodeId, VarId};
use crate::plan::{Condition, Edge, Layers};

/// No factor or term is larger than this, so that sums of their products cannot overflow.
const LARGEST: i64 = 1 << 24;

fn small(number: &IBig) -> Option<i64> {
    i64::try_from(number).ok().filter(|number| (-LARGEST..=LARGEST).contains(number))
}

/// Whether a kind of node has residuals.
pub(super) fn can_read(node: &Node) -> bool {
    use Node::*;
    matches!(node, Const(_) | Var(_) | Sum(..) | Abs(_) | Min(_) | Max(_))
        || matches!(node, Not(_) | And(_) | Or(_) | Xor(..) | Eq(..) | Le(..) | In(..))
}

pub(super) struct Reader<'a> {
    model: &'a Model,
    line: &'a [VarId],
    residuals: &'a mut Residuals,
    read: FxHashMap<NodeId, TermId>,
}

impl<'a> Reader<'a> {
    pub fn new(model: &'a Model, line: &'a [VarId], residuals: &'a mut Residuals) -> Reader<'a> {
        Reader { model, line, residuals, read: FxHashMap::default() }
    }

    /// `None` if some number is too large.
    pub fn conjunction(mut self, conditions: &[Condition]) -> Option<TermId> {
        let mut parts = Operands::new();
        for condition in conditions {
            let term = self.term(condition.node)?;
            parts.push(if condition.truth { term } else { !term });
        }
        Some(self.residuals.all(parts))
    }

    fn term(&mut self, id: NodeId) -> Option<TermId> {
        if let Some(&term) = self.read.get(&id) {
            return Some(term);
        }
        let term = self.translate(self.model.node(id))?;
        self.read.insert(id, term);
        let (low, high) = self.residuals.ends(term);
        (-LARGEST <= low && high <= LARGEST).then_some(term)
    }

    fn translate(&mut self, node: &Node) -> Option<TermId> {
        Some(match node {
            Node::Const(value) => self.residuals.constant(small(value)?),
            Node::Var(var) => self.residuals.var(self.line.iter().position(|other| other == var)?),
            Node::Sum(terms, constant) => {
                let operands = self.multiples(terms)?;
                self.residuals.sum(operands, small(constant)?)
            }
            Node::Abs(a) => {
                let a = self.term(*a)?;
                let opposite = self.residuals.times(-1, a);
                self.residuals.max(smallvec![a, opposite])
            }
            Node::Max(items) => self.signed_max(items, 1)?,
            Node::Min(items) => self.signed_max(items, -1)?,
            Node::Not(a) => !self.term(*a)?,
            Node::And(items) => self.all_are(items, true)?,
            Node::Or(items) => !self.all_are(items, false)?,
            Node::Xor(a, b) => {
                let operands = smallvec![self.term(*a)?, self.term(*b)?];
                self.residuals.within(operands, 1, 1)
            }
            Node::Eq(a, value) => self.within(*a, small(value)?, small(value)?)?,
            Node::Le(a, most) => self.within(*a, i64::MIN, small(most)?)?,
            Node::In(a, set) => {
                let a = self.term(*a)?;
                self.residuals.member(a, Arc::from(&set[..]))
            }
            _ => return None,
        })
    }

    fn multiples(&mut self, terms: &[(IBig, NodeId)]) -> Option<Operands> {
        let mut operands = Operands::new();
        for (factor, id) in terms {
            let term = self.term(*id)?;
            operands.push(self.residuals.times(small(factor)?, term));
        }
        Some(operands)
    }

    fn within(&mut self, id: NodeId, low: i64, high: i64) -> Option<TermId> {
        let operands = match self.model.node(id) {
            Node::Sum(terms, constant) if constant.is_zero() => self.multiples(terms)?,
            _ => smallvec![self.term(id)?],
        };
        Some(self.residuals.within(operands, low, high))
    }

    /// With a sign of -1, the minimum.
    fn signed_max(&mut self, items: &[NodeId], sign: i64) -> Option<TermId> {
        let mut operands = Operands::new();
        for &item in items {
            let term = self.term(item)?;
            operands.push(self.residuals.times(sign, term));
        }
        let max = self.residuals.max(operands);
        Some(self.residuals.times(sign, max))
    }

    fn all_are(&mut self, items: &[NodeId], truth: bool) -> Option<TermId> {
        let mut operands = Operands::new();
        for &item in items {
            let term = self.term(item)?;
            let term = if truth { term } else { !term };
            operands.extend_from_slice(self.residuals.conjuncts(term).unwrap_or(&[term]));
        }
        Some(self.residuals.all(operands))
    }
}

/// For each state of a layer and each value, the state of the next layer that it leads to.
type Moves = Vec<Option<u32>>;

/// `None` if it takes more than so many steps.
pub(super) fn unfold(residuals: &mut Residuals, root: TermId, length: usize, most_steps: usize) -> Option<Layers> {
    let width = residuals.values.len();
    let last_step = residuals.steps.saturating_add(most_steps);
    let mut states = vec![residuals.tidied(root, 0)];
    let mut layers: Vec<Moves> = Vec::new();
    for position in 0..length {
        let mut next_states = Vec::new();
        let mut numbers: FxHashMap<TermId, Option<u32>> = FxHashMap::from_iter([(TermId::FALSE, None)]);
        let mut moves = Moves::with_capacity(states.len() * width);
        for state in states {
            residuals.steps += width;
            for rank in 0..width {
                let left = residuals.cofactor(state, position, rank);
                if !numbers.contains_key(&left) {
                    let tidied = residuals.tidied(left, position + 1);
                    let number = *numbers.entry(tidied).or_insert_with(|| {
                        next_states.push(tidied);
                        Some(next_states.len() as u32 - 1)
                    });
                    numbers.insert(left, number);
                }
                moves.push(numbers[&left]);
            }
            if residuals.steps > last_step {
                return None;
            }
        }
        layers.push(moves);
        states = next_states;
    }
    Some(reduced(layers, states.len(), width))
}

/// From the last layer back, drops the states that lead nowhere and merges those with the same moves.
fn reduced(layers: Vec<Moves>, accepting: usize, width: usize) -> Layers {
    let mut merged = vec![Some(Layers::LAST as u32); accepting];
    let mut states = 1;
    let mut all_edges = Vec::new();
    for mut moves in layers.into_iter().rev() {
        for target in &mut moves {
            *target = target.and_then(|state| merged[state as usize]);
        }
        merged.clear();
        let mut edges = Vec::new();
        let mut numbers = FxHashMap::default();
        for row in moves.chunks_exact(width) {
            if row.iter().all(Option::is_none) {
                merged.push(None);
                continue;
            }
            let from = *numbers.entry(row).or_insert(states);
            if from == states {
                states += 1;
                edges.extend(row.iter().zip(0..).filter_map(|(&to, rank)| Some(Edge { from, to: to?, rank })));
            }
            merged.push(Some(from));
        }
        all_edges.push(edges);
    }
    all_edges.reverse();
    // With no path, the first state is one more, which has no edge.
    Layers { edges: all_edges, states: states as usize + 1, first: merged[0].unwrap_or(states) as usize }
}
