//! Makes nodes, sharing equal ones. `arithmetic` and `logic` put each into a normal form first.

use std::cell::Cell;

use dashu_int::IBig;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::bounds::{self, Bounds};
use super::display::Display;
use super::{Constraint, Domain, Model, Node, NodeId, Objective, Remarks, Split, Var, VarId};

/// The constants below this are found without hashing.
const SMALL: usize = 64;

pub(crate) struct Builder {
    pub base: u32,
    vars: Vec<Var>,
    nodes: IndexSet<Node, FxBuildHasher>,
    bounds: Vec<Bounds>,
    small_constants: [Option<NodeId>; SMALL],
    /// The parts of each number that has a tail.
    pub(super) splits: FxHashMap<NodeId, Split>,
    /// Operands and machine words of numbers handled since the last `take_work`.
    work: Cell<usize>,
}

impl Builder {
    pub fn new(base: u32) -> Builder {
        let mut builder = Builder {
            base,
            vars: Vec::new(),
            nodes: IndexSet::default(),
            bounds: Vec::new(),
            small_constants: [None; SMALL],
            splits: FxHashMap::default(),
            work: Cell::new(0),
        };
        builder.constant(0);
        builder.constant(1);
        builder
    }

    pub fn finish(
        self,
        constraints: Vec<Constraint>,
        objective: Option<Objective>,
        display: Display,
        remarks: Remarks,
    ) -> Model {
        Model {
            base: self.base,
            vars: self.vars,
            nodes: self.nodes.into_iter().collect(),
            constraints,
            objective,
            display,
            remarks,
        }
    }

    /// A copy of what has been built, while building goes on.
    pub fn so_far(&self, constraints: Vec<Constraint>, display: Display) -> Model {
        let (vars, nodes) = (self.vars.clone(), self.nodes.iter().cloned().collect());
        Model { base: self.base, vars, nodes, constraints, objective: None, display, remarks: Remarks::default() }
    }

    pub fn var_count(&self) -> usize {
        self.vars.len()
    }

    pub fn declared(&self, var: VarId) -> &Var {
        &self.vars[var.index()]
    }

    pub fn var_of(&self, id: NodeId) -> Option<VarId> {
        if let Node::Var(var) = self.node(id) { Some(*var) } else { None }
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    pub fn take_work(&mut self) -> usize {
        self.work.take()
    }

    /// Adds to the work, and gives the new total.
    pub fn charge(&self, work: usize) -> usize {
        self.work.set(self.work.get().saturating_add(work));
        self.work.get()
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }

    pub fn bounds(&self, id: NodeId) -> &Bounds {
        &self.bounds[id.index()]
    }

    pub fn value(&self, id: NodeId) -> Option<&IBig> {
        match self.node(id) {
            Node::Const(value) => Some(value),
            _ => None,
        }
    }

    pub fn constant(&mut self, value: impl Into<IBig>) -> NodeId {
        let value = value.into();
        let Some(at) = usize::try_from(&value).ok().filter(|&at| at < SMALL) else {
            return self.add(Node::Const(value));
        };
        let known = self.small_constants[at];
        let id = known.unwrap_or_else(|| self.add(Node::Const(value)));
        self.small_constants[at] = Some(id);
        id
    }

    pub fn var(&mut self, domain: Domain, helper: bool) -> NodeId {
        let (id, node) = (VarId(self.vars.len() as u32), NodeId(self.nodes.len() as u32));
        self.vars.push(Var { domain, helper, node });
        self.add(Node::Var(id))
    }

    /// Adds a node as it is.
    pub fn add(&mut self, node: Node) -> NodeId {
        let mut operands = 0;
        node.for_each_operand(|_| operands += 1);
        let (index, new) = self.nodes.insert_full(node);
        if new {
            let ends = |var: VarId| self.vars[var.index()].domain.ends();
            let bounds = bounds::of_node(&self.nodes[index], self.base, ends, |id| &self.bounds[id.index()]);
            self.bounds.push(bounds);
        }
        let words = |end: &IBig| end.as_sign_words().1.len();
        let size = words(&self.bounds[index].low).max(words(&self.bounds[index].high));
        // Multiplying numbers of n words takes about n^1.5 steps, and adding in an operand's a fraction of that.
        let arithmetic = (size + operands / 16) * size.isqrt();
        self.charge(operands + arithmetic);
        NodeId(index as u32)
    }
}
