//! Adds an estimate to an equation of fractions, as a person would: "two of these are tiny, so the third is near 1".
//!
//! The model has such an equation multiplied out, and its columns say nothing about size until nearly every digit
//! is known. Divided again by the factors that most terms share, each term depends on a few digits only. Tables
//! give its value in steps and parts of a step, rounded down, and those values must add up to 0 or just under.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::domains::is_narrow;
use super::table::MOST_VARS;
use super::{FactKind, Linear, Plan, Role, Table};
use crate::model::{Domain, Model, Node, NodeId, VarId};

const MOST_TERMS: usize = 8;
const MOST_FACTORS: usize = 8;
const MOST_ROWS: u64 = 1000;
/// The steps of the widest term, which with its rounding must fit a narrow domain.
const STEPS: f64 = 62.0;
/// The parts of a step, which are added up in a column of their own.
const PARTS: i64 = 8;

/// A constant times some factors, over some others.
struct Fraction {
    weight: i128,
    above: Vec<NodeId>,
    below: Vec<NodeId>,
}

/// Values of a fraction's variables, and its top and bottom for them.
struct Row {
    values: Vec<i64>,
    top: i128,
    bottom: i128,
}

/// Adds facts that follow from a condition that must hold. `nonzero` are the nodes that cannot be 0.
pub(super) fn estimate(
    model: &Model,
    plan: &mut Plan,
    nonzero: &FxHashSet<NodeId>,
    condition: NodeId,
    constraint: usize,
) -> Option<()> {
    let fractions = divided(model, nonzero, condition)?;
    let tables: Vec<_> = fractions.iter().map(|fraction| fraction.rows(model, plan)).collect::<Option<_>>()?;
    let span = |rows: &[Row]| {
        let values = || rows.iter().map(|row| row.top as f64 / row.bottom as f64);
        values().fold(f64::MIN, f64::max) - values().fold(f64::MAX, f64::min)
    };
    let widest = tables.iter().map(|(_, rows)| span(rows)).fold(0.0, f64::max);
    let scale = Some(STEPS / widest).filter(|scale| (1.0..1e9).contains(scale))? as i128;
    let parts = |row: &Row| i32::try_from(row.top.checked_mul(scale * i128::from(PARTS))?.div_euclid(row.bottom)).ok();
    let measures: Vec<Vec<i32>> =
        tables.iter().map(|(_, rows)| rows.iter().map(parts).collect()).collect::<Option<_>>()?;
    let mut sum_of = |digit: &dyn Fn(i64) -> i64| -> Vec<(i64, VarId)> {
        let term = |((vars, rows), measures): (&(Vec<VarId>, Vec<Row>), &Vec<i32>)| {
            let digits = || measures.iter().map(|&measure| digit(measure.into()));
            let var = plan.new_var(Domain::of(digits().collect()).unwrap_or(Domain::Range(0, 0)));
            let cells = rows.iter().zip(digits()).flat_map(|(row, digit)| row.values.iter().copied().chain([digit]));
            let (vars, cells) = (vars.iter().copied().chain([var]).collect(), cells.collect());
            plan.add(FactKind::Table(Table { vars, cells, role: Role::Estimate }), constraint);
            (1, var)
        };
        tables.iter().zip(&measures).map(term).collect()
    };
    let (mut steps, mut parts) =
        (sum_of(&|measure| measure.div_euclid(PARTS)), sum_of(&|measure| measure.rem_euclid(PARTS)));
    // Each fraction loses less than one part to rounding.
    let rounded = fractions.iter().filter(|fraction| !fraction.below.is_empty()).count() as i64;
    let carry = plan.new_var(Domain::Range(0, rounded));
    steps.push((1, carry));
    parts.push((-PARTS, carry));
    plan.add(FactKind::Linear(Linear { terms: steps, low: 0, high: 0 }), constraint);
    plan.add(FactKind::Linear(Linear { terms: parts, low: 1 - rounded, high: 0 }), constraint);
    Some(())
}

/// The terms of `sum = 0`, divided by each factor that most of them have, if there are two or more such factors.
fn divided(model: &Model, nonzero: &FxHashSet<NodeId>, condition: NodeId) -> Option<Vec<Fraction>> {
    let Node::Eq(sum, total) = model.node(condition) else { return None };
    let Node::Sum(terms, constant) = model.node(*sum) else { return None };
    (total == constant && (3..=MOST_TERMS).contains(&terms.len())).then_some(())?;
    let (mut fractions, mut counts) = (Vec::new(), BTreeMap::<NodeId, usize>::new());
    for (weight, term) in terms {
        let above = factors(model, *term)?;
        above.chunk_by(|a, b| a == b).for_each(|same| *counts.entry(same[0]).or_default() += 1);
        fractions.push(Fraction { weight: weight.try_into().ok()?, above, below: Vec::new() });
    }
    let can_divide = |factor: &NodeId| {
        nonzero.contains(factor) || matches!(model.node(*factor), Node::Word(digits) if nonzero.contains(&digits[0]))
    };
    counts.retain(|factor, count| 2 * *count > terms.len() && *count < terms.len() && can_divide(factor));
    for fraction in &mut fractions {
        for divisor in counts.keys() {
            match fraction.above.binary_search(divisor) {
                Ok(at) => _ = fraction.above.remove(at),
                Err(_) => fraction.below.push(*divisor),
            }
        }
    }
    (counts.len() >= 2).then_some(fractions)
}

/// In ascending order.
fn factors(model: &Model, product: NodeId) -> Option<Vec<NodeId>> {
    let (mut factors, mut unopened) = (Vec::new(), vec![product]);
    while let Some(node) = unopened.pop() {
        match *model.node(node) {
            Node::Mul(a, b) => unopened.extend([a, b]),
            _ => factors.push(node),
        }
        (factors.len() + unopened.len() <= MOST_FACTORS).then_some(())?;
    }
    factors.sort_unstable();
    Some(factors)
}

/// The digits of a word, or else the factor alone.
fn places<'a>(model: &'a Model, factor: &'a NodeId) -> &'a [NodeId] {
    if let Node::Word(digits) = model.node(*factor) { digits } else { std::slice::from_ref(factor) }
}

impl Fraction {
    /// Its variables, and a row for each of their values that can occur. No bottom is negative.
    fn rows(&self, model: &Model, plan: &Plan) -> Option<(Vec<VarId>, Vec<Row>)> {
        let all = self.above.iter().chain(&self.below).flat_map(|factor| places(model, factor));
        let mut vars: Vec<VarId> = all.filter_map(|&place| model.var_of(place)).collect();
        vars.sort_unstable();
        vars.dedup();
        let domain = |var: &VarId| &plan.domains[var.index()];
        (vars.len() < MOST_VARS && vars.iter().all(|var| is_narrow(domain(var)))).then_some(())?;
        let count = Some(vars.iter().map(|var| domain(var).size()).product()).filter(|&count| count <= MOST_ROWS)?;
        let mut rows = Vec::new();
        for mut rest in 0..count {
            let mut next = |var| {
                let (domain, rank) = (domain(var), rest % domain(var).size());
                rest /= domain.size();
                domain.nth(rank as usize)
            };
            let values: Vec<i64> = vars.iter().map(&mut next).collect();
            let digit = |place: &NodeId| match model.node(*place) {
                Node::Var(var) => Some(values[vars.binary_search(var).ok()?].into()),
                Node::Const(digit) => i128::try_from(digit).ok(),
                _ => None,
            };
            let product = |factors: &[NodeId]| {
                factors.iter().try_fold(1i128, |product, factor| {
                    let shift = |word: i128, place| word.checked_mul(model.base.into())?.checked_add(digit(place)?);
                    product.checked_mul(places(model, factor).iter().try_fold(0, shift)?)
                })
            };
            let (top, bottom) = (product(&self.above)?.checked_mul(self.weight)?, product(&self.below)?);
            let clash = |a: usize| (0..a).any(|b| values[a] == values[b] && plan.differ(vars[a], vars[b]));
            if bottom != 0 && !(0..vars.len()).any(clash) {
                rows.push(Row { values, top: top.checked_mul(bottom.signum())?, bottom: bottom.checked_abs()? });
            }
        }
        Some((vars, rows))
    }
}
