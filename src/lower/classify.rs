//! Gives a condition the most special kind of fact that it fits.

use std::sync::Arc;

use dashu_int::IBig;
use rustc_hash::FxHashSet;

use super::columns::Columns;
use super::program::Program;
use super::tabulate::{MOST_VARS, tabulate};
use crate::model::{Domain, Item, Model, Node, NodeId, VarId};
use crate::plan::{Condition, FactKind, Line, LineItem, Linear, MODEST, Part, Plan, is_narrow};
use crate::tuning::Tuning;

pub(crate) struct Lowerer<'a> {
    model: &'a Model,
    tuning: &'a Tuning,
    columns: Columns<'a>,
}

impl<'a> Lowerer<'a> {
    pub fn new(model: &'a Model, tuning: &'a Tuning) -> Lowerer<'a> {
        Lowerer::knowing(model, tuning, FxHashSet::default())
    }

    /// One that may divide by some nodes, since other constraints keep them from being 0.
    pub fn knowing(model: &'a Model, tuning: &'a Tuning, nonzero: FxHashSet<NodeId>) -> Lowerer<'a> {
        Lowerer { model, tuning, columns: Columns::new(model, tuning, nonzero) }
    }

    pub fn lower(&mut self, plan: &mut Plan, condition: Condition) {
        if let Some(kind) = self.walk(plan, condition).or_else(|| self.simple_fact(plan, condition)) {
            plan.add(kind, condition, Part::Whole);
        } else if !self.columns.write(plan, condition) {
            let kind = self.wide_table(plan, condition).or_else(|| self.runs(condition));
            plan.add(kind.unwrap_or(FactKind::Opaque), condition, Part::Whole);
        }
    }

    /// `distinct`, a sum of three or more variables, a table of one or two, or else a shorter sum.
    fn simple_fact(&self, plan: &Plan, condition: Condition) -> Option<FactKind> {
        if let Some(vars) = self.distinct_vars(condition) {
            return Some(FactKind::Distinct(vars.into()));
        }
        if matches!(self.model.node(condition.node), Node::Or(items) | Node::And(items) if self.are_truths(items)) {
            return None;
        }
        match self.linear(plan, condition) {
            Some(linear) if linear.terms.len() > 2 => Some(FactKind::Linear(linear)),
            short => match tabulate(self.model, plan, condition, 2, self.tuning) {
                Some(table) => Some(FactKind::Table(table)),
                None => short.map(FactKind::Linear),
            },
        }
    }

    /// Only an equation is likely to have few enough rows.
    fn wide_table(&self, plan: &Plan, condition: Condition) -> Option<FactKind> {
        match (self.model.node(condition.node), condition.truth) {
            (Node::Eq(..), true) => tabulate(self.model, plan, condition, MOST_VARS, self.tuning).map(FactKind::Table),
            _ => None,
        }
    }

    fn runs(&self, condition: Condition) -> Option<FactKind> {
        match (self.model.node(condition.node), condition.truth) {
            (Node::Runs(cells, lengths), true) => Some(FactKind::Runs(self.vars_of(cells)?, lengths.clone())),
            _ => None,
        }
    }

    fn walk(&self, plan: &Plan, condition: Condition) -> Option<FactKind> {
        let (Node::Walk(walk), true) = (self.model.node(condition.node), condition.truth) else { return None };
        let items: Vec<LineItem> = walk.items.iter().map(|item| self.line_item(plan, item)).collect::<Option<_>>()?;
        let mut seen = FxHashSet::default();
        let has_repeats = items.iter().filter_map(|item| item.var).any(|var| !seen.insert(var));
        Some(FactKind::Walk(Arc::new(Line { walk: walk.clone(), items, has_repeats })))
    }

    fn line_item(&self, plan: &Plan, item: &Item) -> Option<LineItem> {
        let program = Program::new(self.model, item.node, 1)?;
        let var = program.vars.first().copied();
        let domain = var.map_or(&Domain::Range(0, 0), |var| plan.domain(var));
        if !is_narrow(domain) {
            return None;
        }
        let mut letters = Vec::new();
        for value in domain.values() {
            letters.extend(item.letter(program.run(&[value])?).map(|letter| (value, letter)));
        }
        Some(LineItem { var, letters })
    }

    /// Whether some conditions are just variables, which make a clause as they are.
    fn are_truths(&self, conditions: &[NodeId]) -> bool {
        conditions.iter().all(|&condition| self.model.var_of(condition).is_some())
    }

    fn vars_of(&self, nodes: &[NodeId]) -> Option<Vec<VarId>> {
        nodes.iter().map(|&node| self.model.var_of(node)).collect()
    }

    /// The variables of `distinct(x, y, …)` or `x != y`.
    fn distinct_vars(&self, condition: Condition) -> Option<Vec<VarId>> {
        match (self.model.node(condition.node), condition.truth) {
            (Node::Distinct(items), true) => self.vars_of(items),
            (Node::Eq(sum, value), false) if value.is_zero() => {
                let Node::Sum(terms, _) = self.model.node(*sum) else { return None };
                let [(first, a), (second, b)] = &terms[..] else { return None };
                if *first == -second { self.vars_of(&[*a, *b]) } else { None }
            }
            _ => None,
        }
    }

    /// A comparison of a modest sum of variables.
    fn linear(&self, plan: &Plan, condition: Condition) -> Option<Linear> {
        let (sum, mut low, mut high) = match (self.model.node(condition.node), condition.truth) {
            (Node::Eq(sum, value), true) => (*sum, modest(value)?, modest(value)?),
            (Node::Le(sum, most), true) => (*sum, -2 * MODEST, modest(most)?),
            (Node::Le(sum, most), false) => (*sum, modest(most)? + 1, 2 * MODEST),
            _ => return None,
        };
        let mut terms = Vec::new();
        match self.model.node(sum) {
            Node::Var(var) => terms.push((1, *var)),
            Node::Sum(summed, constant) => {
                low -= modest(constant)?;
                high -= modest(constant)?;
                for (factor, term) in summed {
                    terms.push((modest(factor)?, self.model.var_of(*term)?));
                }
            }
            _ => return None,
        }
        let mut reach = 0i64;
        for &(factor, var) in &terms {
            let (least, most) = plan.domain(var).ends();
            let magnitude = least.abs().max(most.abs()).max(1);
            reach = reach.checked_add(factor.abs().checked_mul(magnitude)?)?;
        }
        (reach < MODEST).then_some(Linear { terms, low, high })
    }
}

fn modest(number: &IBig) -> Option<i64> {
    i64::try_from(number).ok().filter(|number| number.unsigned_abs() < MODEST as u64)
}
