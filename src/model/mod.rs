//! The middle of the pipeline: unknowns with finite domains, and constraints that remember their source.
//!
//! Nothing here knows the syntax or SAT. Expressions form a graph in which equal ones are shared, a node's
//! operands come before it, truth is 1 or 0, and every operator is total. The grounder turns the language's
//! undefined values into ordinary conditions.

mod arithmetic;
mod automaton;
pub(crate) mod bounds;
mod builder;
pub(crate) mod display;
mod domain;
mod entry;
pub(crate) mod evaluate;
mod id;
pub(crate) mod key;
mod known;
mod logic;
mod luck;
mod node;
mod node_bounds;
pub(crate) mod number;
mod origin;
mod pattern;
pub(crate) mod picture;
mod player_mark;
mod primes;
pub(crate) mod speech;
mod split;
mod terms;
pub(crate) mod unknown;

use dashu_int::IBig;

use crate::error::Error;
use crate::source::Span;
use display::Display;

pub(crate) use automaton::{Item, Move, Moves, Walk};
pub(crate) use builder::Builder;
pub(crate) use domain::Domain;
pub(crate) use entry::Entry;
pub(crate) use id::{NodeId, VarId};
pub(crate) use known::Known;
pub(crate) use luck::Luck;
pub(crate) use node::{Graph, Node, Region, Sizes, Split};
pub(crate) use node_bounds::NodeBounds;
pub(crate) use origin::{Gloss, Origin};
pub(crate) use pattern::{Pattern, Reading, Run};
pub(crate) use player_mark::PlayerMark;
pub(crate) use terms::merge_like_terms;

#[derive(Clone)]
pub(crate) struct Var {
    pub domain: Domain,
    /// A helper is not part of a solution, so it never makes two solutions of one.
    pub helper: bool,
    pub node: NodeId,
}

#[derive(Clone)]
pub(crate) struct Constraint {
    pub holds: NodeId,
    pub origin: Origin,
}

#[derive(Clone, Copy)]
pub(crate) struct Objective {
    pub value: NodeId,
    pub maximize: bool,
    pub span: Span,
}

#[derive(Clone)]
pub(crate) struct Model {
    pub base: u32,
    pub vars: Vec<Var>,
    pub nodes: Vec<Node>,
    pub constraints: Vec<Constraint>,
    pub objective: Option<Objective>,
    pub display: Display,
    pub remarks: Remarks,
}

/// What the grounder noticed about a file, beside its meaning.
#[derive(Clone, Default)]
pub(crate) struct Remarks {
    pub warnings: Vec<Error>,
    pub doubts: Vec<Doubt>,
}

/// A warning that is due only if the puzzle has no solution or several, and another reading of its text mends that.
#[derive(Clone)]
pub(crate) struct Doubt {
    pub warning: Error,
    /// Places in the main file, each of which has the text `meant` in the other reading.
    pub places: Vec<Span>,
    pub meant: &'static str,
    /// Whether nothing short of exactly one solution speaks for the other reading.
    pub is_faint: bool,
}

impl Doubt {
    /// How many are followed up, since each combination of them is a puzzle to solve.
    pub const MOST: usize = 6;
}

impl Model {
    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }

    pub fn var_of(&self, id: NodeId) -> Option<VarId> {
        match self.node(id) {
            Node::Var(var) => Some(*var),
            _ => None,
        }
    }

    /// The words `a` and `b` of a condition that is `a = b`, `a <= b` or `a < b`.
    pub fn compared_words(&self, condition: &Node) -> Option<(NodeId, NodeId)> {
        let difference = match condition {
            Node::Eq(sum, value) if value.is_zero() => sum,
            Node::Le(sum, most) if most.is_zero() || *most == IBig::NEG_ONE => sum,
            _ => return None,
        };
        let is_word = |id| matches!(self.node(id), Node::Word(_));
        self.as_difference(*difference).filter(|&(a, b)| is_word(a) && is_word(b))
    }

    /// The `a` and `b` of a node that is `a - b`.
    pub fn as_difference(&self, id: NodeId) -> Option<(NodeId, NodeId)> {
        let Node::Sum(terms, constant) = self.node(id) else { return None };
        let [(first, a), (second, b)] = &terms[..] else { return None };
        (first.is_one() && *second == IBig::NEG_ONE && constant.is_zero()).then_some((*a, *b))
    }

    pub fn all_vars(&self) -> impl Iterator<Item = VarId> + use<> {
        (0..self.vars.len() as u32).map(VarId)
    }

    /// The variables that make a solution.
    pub fn solution_vars(&self) -> impl Iterator<Item = VarId> {
        self.all_vars().filter(|var| !self.vars[var.index()].helper)
    }

    /// The given nodes and all that they depend on, operands first.
    pub fn reachable(&self, roots: impl IntoIterator<Item = NodeId>) -> Vec<NodeId> {
        let mut wanted = vec![false; self.nodes.len()];
        for root in roots {
            wanted[root.index()] = true;
        }
        for index in (0..self.nodes.len()).rev() {
            if wanted[index] {
                self.nodes[index].for_each_operand(|operand| wanted[operand.index()] = true);
            }
        }
        (0..self.nodes.len() as u32).map(NodeId).filter(|id| wanted[id.index()]).collect()
    }

    /// Adds the constraint that a variable takes one of some sorted values.
    pub fn restrict(&mut self, var: VarId, values: &[i64], origin: Origin) {
        let node = self.vars[var.index()].node;
        let holds = self.push(match values {
            [value] => Node::Eq(node, (*value).into()),
            _ => Node::In(node, values.into()),
        });
        self.constraints.push(Constraint { holds, origin });
    }

    pub fn all_nodes(&self) -> Vec<NodeId> {
        (0..self.nodes.len() as u32).map(NodeId).collect()
    }

    /// Adds a helper that is a truth.
    pub fn add_switch(&mut self) -> VarId {
        let switch = VarId(self.vars.len() as u32);
        let node = self.push(Node::Var(switch));
        self.vars.push(Var { domain: Domain::Range(0, 1), helper: true, node });
        switch
    }

    /// Requires a constraint only where a switch is on.
    pub fn put_under(&mut self, switch: VarId, constraint: usize) {
        let off = self.push(Node::Not(self.vars[switch.index()].node));
        self.constraints[constraint].holds = self.push(Node::Or([off, self.constraints[constraint].holds].into()));
    }

    /// A copy to search in, which cannot be shown.
    pub fn without_display(&self) -> Model {
        Model {
            base: self.base,
            vars: self.vars.clone(),
            nodes: self.nodes.clone(),
            constraints: self.constraints.clone(),
            objective: self.objective,
            display: Display::default(),
            remarks: Remarks::default(),
        }
    }

    fn push(&mut self, node: Node) -> NodeId {
        self.nodes.push(node);
        NodeId(self.nodes.len() as u32 - 1)
    }

    /// Adds the standing rule that the objective is at least as good as a value.
    pub fn require_objective(&mut self, Objective { value, maximize, span }: Objective, best: IBig) {
        let about = Some(format!("the best value of the objective is {best}").into());
        let is_at_most = self.push(Node::Le(value, best - IBig::from(maximize)));
        let holds = if maximize { self.push(Node::Not(is_at_most)) } else { is_at_most };
        self.constraints.push(Constraint { holds, origin: Origin { span, about, ..Origin::default() } });
    }

    /// Drops the objective. With its best value, requires that a solution is at least that good.
    pub fn settle_objective(&mut self, best: Option<IBig>) {
        let (Some(objective), Some(best)) = (self.objective.take(), best) else { return };
        for constraint in &mut self.constraints {
            constraint.origin.clue.take_if(|clue| *clue == objective.span);
        }
        self.require_objective(objective, best);
    }

    /// The variable and its value, if a condition says no more than that.
    pub fn given(&self, condition: NodeId) -> Option<(VarId, i64)> {
        match self.node(condition) {
            Node::Eq(node, value) => self.var_of(*node).zip(number::small(value)),
            Node::Var(var) => Some((*var, 1)),
            Node::Not(node) => Some((self.var_of(*node)?, 0)),
            _ => None,
        }
    }
}
