//! One thing that must be true, in the most special form that it fits.

use std::sync::Arc;

use super::diagram::Diagram;
use super::intervals::Formula;
use super::table::Table;
use super::walk::Line;
use crate::model::{NodeId, VarId};

/// No sum in a plan can reach this far from 0, so that arithmetic on sums fits in an `i64`.
pub(crate) const MODEST: i64 = 1 << 40;

/// A node that must have a truth: a constraint of the model, or one part of its `and`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Condition {
    /// The index of the model's constraint.
    pub constraint: usize,
    pub node: NodeId,
    pub truth: bool,
}

#[derive(Clone)]
pub(crate) struct Fact {
    pub kind: FactKind,
    pub source: Condition,
    pub part: Part,
}

#[derive(Clone)]
pub(crate) enum FactKind {
    Distinct(Arc<[VarId]>),
    Diagram(Diagram),
    Table(Table),
    Linear(Linear),
    /// Cells, and the lengths of the runs of those that are 1.
    Runs(Vec<VarId>, Box<[u32]>),
    /// The source, which is a `matches`, in a form to narrow by.
    Walk(Arc<Line>),
    /// A copy of the source to narrow by. It says nothing that the source's opaque fact does not.
    Intervals(Arc<Formula>),
    /// The source itself, which only the encoder looks into.
    Opaque,
}

/// What a fact is to its source.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Part {
    Whole,
    /// A column of the sum that the user wrote: its place from the units, and the variable that carries out of it.
    Column {
        place: usize,
        carry: Option<VarId>,
    },
    /// A step on the way to those columns: the product of two digits, or a column of a quotient or a power.
    Working,
    /// Derived from the source's columns, which it replaces.
    Lattice,
    /// The table of the roots of the source, which replaces its other facts.
    Roots,
    /// Derived from the source and the other conditions that its clue puts on one house, which it replaces.
    Diagram,
    /// Derived from the sizes of the source's fractions.
    Estimate,
    /// Derived from full houses and sums, which are these constraints.
    Innies(Arc<[usize]>),
    /// A derived table in which one or two variables define a helper, such as an item of the source's `distinct`.
    Definition,
    /// Anything else that is derived from the source, in words.
    Derived(&'static str),
}

/// `low <= sum of terms <= high`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Linear {
    pub terms: Vec<(i64, VarId)>,
    pub low: i64,
    pub high: i64,
}

impl Linear {
    pub fn equation(terms: Vec<(i64, VarId)>, total: i64) -> Linear {
        Linear { terms, low: total, high: total }
    }
}

impl FactKind {
    /// An opaque fact has none that it can list.
    pub fn vars(&self) -> Vec<VarId> {
        match self {
            FactKind::Distinct(vars) => vars.to_vec(),
            FactKind::Runs(vars, _) => vars.clone(),
            FactKind::Walk(line) => line.items.iter().filter_map(|item| item.var).collect(),
            FactKind::Diagram(diagram) => diagram.vars.clone(),
            FactKind::Table(table) => table.vars.to_vec(),
            FactKind::Linear(linear) => linear.terms.iter().map(|&(_, var)| var).collect(),
            FactKind::Intervals(formula) => formula.vars.clone(),
            FactKind::Opaque => Vec::new(),
        }
    }
}

impl Fact {
    /// Whether it is arithmetic on the digits of words, which has other needs than a rule on a grid's cells.
    pub fn is_on_digits(&self) -> bool {
        matches!(self.part, Part::Column { .. } | Part::Working | Part::Lattice | Part::Roots | Part::Estimate)
    }
}
