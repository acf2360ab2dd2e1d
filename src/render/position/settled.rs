//! What a position settles about the nodes that are shown: bounds for numbers, and three-valued logic for conditions.
//!
//! It is sound and not complete. A node that it calls settled has that value however the position is filled in.

use dashu_int::IBig;

use crate::instance::Instance;
use crate::model::bounds::{self, Bounds};
use crate::model::evaluate::Values;
use crate::model::{Domain, Known, Model, Node, NodeId, VarId};

/// The variables that a node reads.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Support {
    None,
    One(VarId),
    Several,
}

impl Support {
    fn with(self, other: Support) -> Support {
        match (self, other) {
            (Support::None, only) | (only, Support::None) => only,
            _ if self == other => self,
            _ => Support::Several,
        }
    }
}

pub(in crate::render) struct Settled<'a> {
    model: &'a Model,
    domains: Vec<Domain>,
    /// By node. Those that are not shown have no meaning.
    bounds: Vec<Bounds>,
    supports: Vec<Support>,
}

impl<'a> Settled<'a> {
    /// A given is settled whether or not the position has it.
    pub fn new(instance: &'a Instance, known: &Known) -> Settled<'a> {
        let domain = |var| instance.given(var).map_or_else(|| known.of(var).clone(), |only| Domain::Range(only, only));
        Settled::within(instance, instance.model().all_vars().map(domain).collect())
    }

    /// From just these domains, one for each variable.
    pub fn within(instance: &'a Instance, domains: Vec<Domain>) -> Settled<'a> {
        let model = instance.model();
        let nodes = &instance.shown().nodes;
        let least: Vec<i64> = domains.iter().map(|domain| domain.ends().0).collect();
        // A node whose operands are settled has the same value in every filling, so any one of them tells it.
        let sample = Values::new(model, nodes, &least);
        let count = nodes.last().map_or(0, |last| last.index() + 1);
        let mut settled =
            Settled { model, domains, bounds: vec![Bounds::new(0, 1); count], supports: vec![Support::None; count] };
        for &id in nodes {
            let node = model.node(id);
            let mut support = model.var_of(id).map_or(Support::None, Support::One);
            let mut is_fixed = support == Support::None;
            node.for_each_operand(|operand| {
                support = support.with(settled.supports[operand.index()]);
                is_fixed &= settled.value(operand).is_some();
            });
            settled.supports[id.index()] = support;
            settled.bounds[id.index()] =
                if is_fixed { Bounds::exactly(sample.of(id).clone()) } else { settled.bounds_of(node) };
        }
        settled
    }

    pub fn domain(&self, var: VarId) -> &Domain {
        &self.domains[var.index()]
    }

    pub fn bounds(&self, id: NodeId) -> &Bounds {
        &self.bounds[id.index()]
    }

    pub fn value(&self, id: NodeId) -> Option<&IBig> {
        let Bounds { low, high } = self.bounds(id);
        (low == high).then_some(low)
    }

    pub fn truth(&self, id: NodeId) -> Option<bool> {
        self.value(id).map(|value| !value.is_zero())
    }

    /// The variable that some nodes read, if they read just one.
    pub fn only_var(&self, nodes: [NodeId; 2]) -> Option<VarId> {
        match self.supports[nodes[0].index()].with(self.supports[nodes[1].index()]) {
            Support::One(var) => Some(var),
            _ => None,
        }
    }

    /// For a node with an operand that is not settled.
    fn bounds_of(&self, node: &Node) -> Bounds {
        if let Node::Element(index, items) = node
            && let Some(index) = self.value(*index)
        {
            let item = usize::try_from(index).ok().and_then(|at| items.get(at)).unwrap_or(&items[0]);
            return self.bounds(*item).clone();
        }
        match self.decided(node) {
            Some(truth) => Bounds::exactly(truth),
            None => bounds::of_node(node, self.model.base, |var| self.domain(var).ends(), |id| self.bounds(id)),
        }
    }

    /// The truth of a condition that an unsettled operand cannot change.
    fn decided(&self, node: &Node) -> Option<bool> {
        let has = |items: &[NodeId], truth: bool| items.iter().any(|&item| self.truth(item) == Some(truth));
        match node {
            Node::And(items) if has(items, false) => Some(false),
            Node::Or(items) if has(items, true) => Some(true),
            Node::Eq(a, value) if !self.may_be(*a, value) => Some(false),
            Node::Le(a, most) if self.bounds(*a).high <= *most => Some(true),
            Node::Le(a, most) if self.bounds(*a).low > *most => Some(false),
            Node::In(a, set) => {
                let possible = set.iter().filter(|&&value| self.may_be(*a, &value.into())).count();
                let is_all = self.model.var_of(*a).is_some_and(|var| self.domain(var).size() == possible as u64);
                (possible == 0 || is_all).then_some(is_all)
            }
            _ => None,
        }
    }

    fn may_be(&self, id: NodeId, value: &IBig) -> bool {
        match self.model.var_of(id) {
            Some(var) => i64::try_from(value).is_ok_and(|value| self.domain(var).contains(value)),
            None => self.bounds(id).contains(value),
        }
    }
}
