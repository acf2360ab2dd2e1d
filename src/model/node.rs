//! The nodes of a model's graph of expressions.

use std::sync::Arc;

use dashu_int::IBig;

use super::automaton::Walk;
use super::id::{NodeId, VarId};
use super::pattern::Pattern;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Const(IBig),
    Var(VarId),
    /// Digits in the model's base, the most significant first.
    Word(Box<[NodeId]>),
    /// Terms with their coefficients, and a constant.
    Sum(Box<[(IBig, NodeId)]>, IBig),
    Mul(NodeId, NodeId),
    /// Rounded down. 0 when the divisor is 0.
    Div(NodeId, NodeId),
    /// With the sign of the divisor. The dividend when the divisor is 0.
    Mod(NodeId, NodeId),
    /// The exponent is never negative.
    Pow(NodeId, NodeId),
    Abs(NodeId),
    Min(Box<[NodeId]>),
    Max(Box<[NodeId]>),
    /// The item at an index counted from 0. The first item when the index is out of range.
    Element(NodeId, Box<[NodeId]>),
    Not(NodeId),
    And(Box<[NodeId]>),
    Or(Box<[NodeId]>),
    Xor(NodeId, NodeId),
    Eq(NodeId, IBig),
    Le(NodeId, IBig),
    /// Membership in a sorted set.
    In(NodeId, Box<[i64]>),
    Distinct(Box<[NodeId]>),
    Prime(NodeId),
    /// Whether a number that is not negative is a square (2) or a cube (3).
    Perfect(NodeId, u32),
    /// Whether the runs of true cells have these lengths, in order.
    Runs(Box<[NodeId]>, Box<[u32]>),
    /// Whether the runs of true cells match a pattern that `Runs` cannot state.
    Matches(Box<[NodeId]>, Box<Pattern>),
    /// Whether an automaton accepts a line, which has at least one item.
    Walk(Arc<Walk>),
    /// Only ever a whole constraint.
    Connected(Box<Graph>),
    /// Only ever a whole constraint.
    Region(Box<Region>),
    /// Only ever a whole constraint.
    Sizes(Box<Sizes>),
}

impl Node {
    pub fn for_each_operand(&self, mut visit: impl FnMut(NodeId)) {
        let mut visit_all = |operands: &[NodeId]| {
            for &operand in operands {
                visit(operand);
            }
        };
        match self {
            Node::Const(_) | Node::Var(_) => {}
            Node::Abs(a) | Node::Not(a) | Node::Prime(a) => visit_all(&[*a]),
            Node::Eq(a, _) | Node::Le(a, _) | Node::In(a, _) | Node::Perfect(a, _) => visit_all(&[*a]),
            Node::Mul(a, b) | Node::Div(a, b) | Node::Mod(a, b) | Node::Pow(a, b) | Node::Xor(a, b) => {
                visit_all(&[*a, *b])
            }
            Node::Word(items) | Node::Min(items) | Node::Max(items) => visit_all(items),
            Node::And(items) | Node::Or(items) | Node::Distinct(items) => visit_all(items),
            Node::Runs(items, _) | Node::Matches(items, _) => visit_all(items),
            Node::Walk(walk) => {
                for item in &walk.items {
                    visit_all(&[item.node]);
                }
            }
            Node::Sum(terms, _) => {
                for (_, term) in terms {
                    visit_all(&[*term]);
                }
            }
            Node::Element(index, items) => {
                visit_all(&[*index]);
                visit_all(items);
            }
            Node::Connected(graph) => {
                visit_all(&graph.vertices);
                for &(_, _, joined) in &graph.edges {
                    visit_all(&[joined]);
                }
            }
            Node::Sizes(sizes) => {
                visit_all(&sizes.graph.vertices);
                visit_all(&sizes.counted);
                for &(_, _, joined) in &sizes.graph.edges {
                    visit_all(&[joined]);
                }
                for size in &sizes.sizes {
                    visit_all(&[size.head]);
                    visit_all(&size.tail);
                }
            }
            Node::Region(region) => {
                visit_all(&region.present);
                visit_all(&region.inside);
            }
        }
    }

    pub fn is_condition(&self) -> bool {
        use Node::*;
        matches!(self, Not(_) | And(_) | Or(_) | Xor(..) | Eq(..) | Le(..) | In(..) | Walk(_))
            || matches!(
                self,
                Distinct(_) | Prime(_) | Perfect(..) | Runs(..) | Matches(..) | Connected(_) | Region(_) | Sizes(_)
            )
    }
}

/// The vertices whose condition holds are joined by the edges whose condition holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Graph {
    pub vertices: Vec<NodeId>,
    pub edges: Vec<(u32, u32, NodeId)>,
}

/// Of some cells of a grid, just those are inside that present cells connect to the first, and none of them is more
/// than `radius` steps from it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Region {
    pub present: Vec<NodeId>,
    /// For the first cell, the same condition as in `present`.
    pub inside: Vec<NodeId>,
    /// The cells that share a side.
    pub edges: Vec<(u32, u32)>,
    pub radius: u32,
}

/// Each vertex has the number of counted vertices in its connected piece, or 0 if it is absent.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sizes {
    pub graph: Graph,
    pub counted: Vec<NodeId>,
    /// All have the same limit, and tails of the same length.
    pub sizes: Vec<Split>,
}

/// A number as a head plus a binary tail, which is 0 unless the head is at its limit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Split {
    pub head: NodeId,
    /// The greatest value of the head.
    pub limit: i64,
    /// The lowest bit first.
    pub tail: Vec<NodeId>,
}
