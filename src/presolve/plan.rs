//! A plan: the model's constraints, each as the most special kind of fact that it fits.

use dashu_int::IBig;
use rustc_hash::{FxHashMap, FxHashSet};

use super::columns::Columns;
use super::table::{self, Table};
use super::{divisors, fractions};
use crate::budget::Budget;
use crate::error::Result;
use crate::model::{Domain, Model, Node, NodeId, VarId};

/// Sums of this many terms of this size still fit in an `i64`.
pub(super) const MODEST: i64 = 1 << 40;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// Facts may merge, and lean on one another.
    Tuned,
    /// Each fact follows from its own constraint alone, and a sum has the columns that a person sees.
    AsWritten,
}

/// `low <= sum of terms <= high`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Linear {
    pub terms: Vec<(i64, VarId)>,
    pub low: i64,
    pub high: i64,
}

#[derive(Clone)]
pub(crate) enum FactKind {
    Distinct(Vec<VarId>),
    Table(Table),
    Linear(Linear),
    Runs(Vec<VarId>, Box<[u32]>),
    /// A condition and its truth, which only the encoder looks into.
    Holds(NodeId, bool),
}

#[derive(Clone)]
pub(crate) struct Fact {
    pub kind: FactKind,
    /// The index of the model's constraint that it comes from.
    pub constraint: usize,
    /// For a column of a sum, its place from the units and the variable that carries out of it.
    pub column: Option<(usize, Option<VarId>)>,
}

pub(crate) struct Plan {
    /// The model's variables, then the plan's own: carries, the digits of products, and estimates.
    pub domains: Vec<Domain>,
    pub facts: Vec<Fact>,
    /// For each of the model's variables, the `Distinct` facts that it is in, in ascending order.
    houses: Vec<Vec<u32>>,
    style: Style,
}

impl Plan {
    /// Plans the constraints at some indices.
    pub fn new(
        model: &Model,
        constraints: impl IntoIterator<Item = usize>,
        style: Style,
        budget: &Budget,
    ) -> Result<Plan> {
        let domains = model.vars.iter().map(|var| var.domain.clone()).collect();
        let mut plan = Plan { domains, facts: Vec::new(), houses: vec![Vec::new(); model.vars.len()], style };
        let (mut rest, mut nonzero) = (Vec::new(), FxHashSet::default());
        for (constraint, node, truth) in conjuncts(model, constraints, style) {
            match (distinct_vars(model, node, truth), model.node(node)) {
                (Some(vars), _) => {
                    vars.iter().for_each(|var| plan.houses[var.index()].push(plan.facts.len() as u32));
                    plan.add(FactKind::Distinct(vars), constraint);
                    continue;
                }
                (_, Node::Eq(subject, value)) if !truth && value.is_zero() => _ = nonzero.insert(*subject),
                _ => {}
            }
            if truth && style == Style::Tuned {
                divisors::narrow_factors(model, &mut plan, node);
            }
            rest.push((constraint, node, truth));
        }
        for &(constraint, node, _) in rest.iter().filter(|&&(.., truth)| truth && style == Style::Tuned) {
            fractions::estimate(model, &mut plan, &nonzero, node, constraint);
        }
        let (mut columns, mut sums) = (Columns::new(model, nonzero), FxHashMap::default());
        let mut tables = table::Tabulator::default();
        for (constraint, node, truth) in rest {
            budget.check()?;
            let linear = plan.linear(model, node, truth);
            let is_long_sum = linear.as_ref().is_some_and(|(_, linear)| linear.terms.len() > 2);
            let table =
                |plan: &Plan, tables: &mut table::Tabulator, most| tables.tabulate(model, plan, node, truth, most);
            if let Some(table) = Some(2).filter(|_| !is_long_sum).and_then(|most| table(&plan, &mut tables, most)) {
                plan.add(FactKind::Table(table), constraint);
            } else if let Some((sum, linear)) = linear {
                let earlier =
                    sums.get(&sum).filter(|_| style == Style::Tuned).map(|&at: &usize| &mut plan.facts[at].kind);
                if let Some(FactKind::Linear(earlier)) = earlier {
                    (earlier.low, earlier.high) = (earlier.low.max(linear.low), earlier.high.min(linear.high));
                } else {
                    sums.insert(sum, plan.facts.len());
                    plan.add(FactKind::Linear(linear), constraint);
                }
            } else if !columns.lower(&mut plan, node, truth, constraint) {
                let is_equation = truth && matches!(model.node(node), Node::Eq(..));
                let table =
                    Some(table::MOST_VARS).filter(|_| is_equation).and_then(|most| table(&plan, &mut tables, most));
                let kind = table.map(FactKind::Table).or_else(|| runs(model, node).filter(|_| truth));
                plan.add(kind.unwrap_or(FactKind::Holds(node, truth)), constraint);
            }
        }
        Ok(plan)
    }

    /// Some of the facts of a plan that is as written, over the same variables.
    pub fn part(&self, facts: Vec<usize>) -> Plan {
        let facts = facts.into_iter().map(|at| self.facts[at].clone()).collect();
        Plan { domains: self.domains.clone(), facts, houses: Vec::new(), style: Style::AsWritten }
    }

    pub(super) fn add(&mut self, kind: FactKind, constraint: usize) {
        self.facts.push(Fact { kind, constraint, column: None });
    }

    pub(super) fn new_var(&mut self, domain: Domain) -> VarId {
        self.domains.push(domain);
        VarId(self.domains.len() as u32 - 1)
    }

    /// Whether some arithmetic on words has been written out with variables of the plan's own.
    pub fn has_columns(&self) -> bool {
        self.domains.len() > self.houses.len()
    }

    pub fn is_tuned(&self) -> bool {
        self.style == Style::Tuned
    }

    /// The `Distinct` facts that a variable is in and that other facts may lean on, by their indices.
    pub fn houses_of(&self, var: VarId) -> &[u32] {
        self.houses.get(var.index()).filter(|_| self.is_tuned()).map_or(&[], Vec::as_slice)
    }

    /// The variables of a `Distinct` fact.
    pub fn house(&self, fact: u32) -> &[VarId] {
        if let FactKind::Distinct(vars) = &self.facts[fact as usize].kind { vars } else { &[] }
    }

    pub fn differ(&self, a: VarId, b: VarId) -> bool {
        a != b && self.houses_of(a).iter().any(|house| self.houses_of(b).binary_search(house).is_ok())
    }

    /// A comparison of a sum of variables, and the node of that sum.
    fn linear(&self, model: &Model, node: NodeId, truth: bool) -> Option<(NodeId, Linear)> {
        let modest = |number: &IBig| i64::try_from(number).ok().filter(|number| number.unsigned_abs() < MODEST as u64);
        let (sum, low, high) = match (model.node(node), truth) {
            (Node::Eq(sum, value), true) => (*sum, modest(value)?, modest(value)?),
            (Node::Le(sum, most), true) => (*sum, -MODEST, modest(most)?),
            (Node::Le(sum, most), false) => (*sum, modest(most)? + 1, MODEST),
            _ => return None,
        };
        let terms: Vec<(i64, VarId)> = match model.node(sum) {
            Node::Var(var) => vec![(1, *var)],
            Node::Sum(terms, constant) if constant.is_zero() => {
                terms.iter().map(|(factor, term)| modest(factor).zip(model.var_of(*term))).collect::<Option<_>>()?
            }
            _ => return None,
        };
        let reach = terms.iter().try_fold(0i64, |reach, &(factor, var)| {
            let (low, high) = self.domains[var.index()].ends();
            reach.checked_add(factor.abs().checked_mul(low.abs().max(high.abs()).max(1))?)
        });
        (reach? < MODEST).then_some((sum, Linear { terms, low, high }))
    }
}

/// Splits constraints at each `and`. Gives each part's constraint, its node and its truth.
fn conjuncts(model: &Model, constraints: impl IntoIterator<Item = usize>, style: Style) -> Vec<(usize, NodeId, bool)> {
    let (mut parts, mut seen, mut stack) = (Vec::new(), FxHashSet::default(), Vec::new());
    for constraint in constraints {
        stack.push((model.constraints[constraint].holds, true));
        let owner = if style == Style::Tuned { 0 } else { constraint };
        while let Some((node, truth)) = stack.pop() {
            match (model.node(node), truth) {
                _ if !seen.insert((owner, node, truth)) => {}
                (Node::Not(inner), _) => stack.push((*inner, !truth)),
                (Node::And(items), true) | (Node::Or(items), false) => {
                    stack.extend(items.iter().rev().map(|&item| (item, truth)))
                }
                _ => parts.push((constraint, node, truth)),
            }
        }
    }
    parts
}

fn vars_of(model: &Model, nodes: &[NodeId]) -> Option<Vec<VarId>> {
    nodes.iter().map(|&node| model.var_of(node)).collect()
}

/// The variables of `distinct(x, y, …)` or `x != y`.
fn distinct_vars(model: &Model, node: NodeId, truth: bool) -> Option<Vec<VarId>> {
    match (model.node(node), truth) {
        (Node::Distinct(items), true) => vars_of(model, items),
        (Node::Eq(sum, value), false) if value.is_zero() => match model.node(*sum) {
            Node::Sum(terms, _)
                if let [(first, a), (second, b)] = &terms[..]
                    && *first == -second =>
            {
                vars_of(model, &[*a, *b])
            }
            _ => None,
        },
        _ => None,
    }
}

fn runs(model: &Model, node: NodeId) -> Option<FactKind> {
    let Node::Runs(cells, lengths) = model.node(node) else { return None };
    Some(FactKind::Runs(vars_of(model, cells)?, lengths.clone()))
}
