//! A small expression, copied out of the model, on which to do interval arithmetic.

use dashu_int::IBig;
use rustc_hash::FxHashSet;

use crate::model::bounds::{self, Bounds};
use crate::model::{Model, Node, NodeId, VarId, number};

pub(crate) struct Formula {
    base: u32,
    /// In ascending order, so operands come first and the root is last.
    pub nodes: Vec<(NodeId, Node)>,
    /// In ascending order.
    pub vars: Vec<VarId>,
}

/// Whether a condition is never looked into, and is taken to be either true or false.
fn is_closed(node: &Node) -> bool {
    matches!(
        node,
        Node::Distinct(_)
            | Node::Runs(..)
            | Node::Matches(..)
            | Node::Walk(_)
            | Node::Connected(_)
            | Node::Region(_)
            | Node::Sizes(_)
    )
}

/// The bounds of a condition that is certainly true, certainly false, or neither.
fn truth(is_true: bool, is_false: bool) -> Bounds {
    Bounds::new(is_true, !is_false)
}

impl Formula {
    /// `None` if it has a closed condition, or more than `most` nodes and operands.
    pub fn new(model: &Model, root: NodeId, most: usize) -> Option<Formula> {
        let mut seen = FxHashSet::default();
        let mut unopened = vec![root];
        let mut size = 0;
        while let Some(id) = unopened.pop() {
            size += 1;
            if size > most || is_closed(model.node(id)) {
                return None;
            } else if seen.insert(id) {
                model.node(id).for_each_operand(|operand| unopened.push(operand));
            }
        }
        let mut ids: Vec<NodeId> = seen.into_iter().collect();
        ids.sort_unstable();
        let vars = ids.iter().filter_map(|&id| model.var_of(id)).collect();
        Some(Formula {
            base: model.base,
            nodes: ids.into_iter().map(|id| (id, model.node(id).clone())).collect(),
            vars,
        })
    }

    pub fn position(&self, id: NodeId) -> usize {
        self.nodes.binary_search_by_key(&id, |(id, _)| *id).expect("a formula has all its operands")
    }

    /// The bounds of each node, given the ends of each variable.
    pub fn bounds(&self, ends: impl Fn(VarId) -> (i64, i64)) -> Vec<Bounds> {
        let mut all: Vec<Bounds> = Vec::with_capacity(self.nodes.len());
        for (_, node) in &self.nodes {
            let of = |id: NodeId| &all[self.position(id)];
            let own = sharper(node, of).unwrap_or_else(|| bounds::of_node(node, self.base, &ends, of));
            all.push(own);
        }
        all
    }

    /// Its value where each variable has one, if intervals can tell and it is small.
    pub fn value(&self, value_of: impl Fn(VarId) -> i64) -> Option<i64> {
        let root = self.bounds(|var| (value_of(var), value_of(var))).pop()?;
        number::small(root.as_value()?)
    }
}

/// The bounds of a node where they can be told better than the model tells them.
fn sharper<'a>(node: &Node, of: impl Fn(NodeId) -> &'a Bounds) -> Option<Bounds> {
    let is_true = |&id: &NodeId| of(id).low.is_one();
    let is_false = |&id: &NodeId| of(id).high.is_zero();
    Some(match node {
        Node::Not(a) => truth(is_false(a), is_true(a)),
        Node::And(items) => truth(items.iter().all(is_true), items.iter().any(is_false)),
        Node::Or(items) => truth(items.iter().any(is_true), items.iter().all(is_false)),
        Node::Xor(a, b) => Bounds::exactly(of(*a).as_value()? != of(*b).as_value()?),
        Node::Eq(a, value) => truth(of(*a).as_value() == Some(value), !of(*a).contains(value)),
        Node::Le(a, most) => truth(of(*a).high <= *most, of(*a).low > *most),
        Node::In(a, set) => Bounds::exactly(set.binary_search(&number::small(of(*a).as_value()?)?).is_ok()),
        Node::Mod(a, b) => Bounds::exactly(number::divide(of(*a).as_value()?, of(*b).as_value()?).1),
        Node::Element(index, items) => {
            let Bounds { low, high } = of(*index);
            let reachable = items.get(usize::try_from(low).ok()?..=usize::try_from(high).ok()?)?;
            Bounds::around(reachable.iter().flat_map(|&item| [of(item).low.clone(), of(item).high.clone()]))
        }
        _ => return None,
    })
}

impl Bounds {
    fn as_value(&self) -> Option<&IBig> {
        (self.low == self.high).then_some(&self.low)
    }
}
