//! Adds an estimate to an equation of fractions, as a person would: "two of these are tiny, so the third is near 1".
//!
//! The model has such an equation multiplied out, and its columns say nothing about size until nearly every digit
//! is known. Divided again by the factors that most terms share, each term depends on a few digits only. Tables
//! give its value in steps and parts of a step, rounded down, and those values must add up to 0 or just under.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::context::Context;
use crate::lower::Odometer;
use crate::model::{Domain, Model, Node, NodeId, VarId};
use crate::plan::{Condition, FactKind, Helper, Linear, Part, Plan, Role, Table, is_narrow};

const MOST_TERMS: usize = 8;
const MOST_FACTORS: usize = 8;
/// The digits that one fraction may depend on.
const MOST_VARS: usize = 3;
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

/// A fraction for each way that its variables can be.
struct Cases {
    vars: Vec<VarId>,
    rows: Vec<Case>,
}

struct Case {
    values: Vec<i64>,
    top: i128,
    /// Above 0.
    bottom: i128,
}

pub(super) fn run(context: &Context, plan: &mut Plan) {
    let nonzero = context.nonzero(plan);
    if nonzero.is_empty() {
        return;
    }
    for condition in plan.conditions().into_iter().filter(|condition| condition.truth) {
        if let Some(fractions) = divided(context.model, &nonzero, condition.node) {
            estimate(context, plan, &fractions, condition);
        }
    }
}

/// Adds nothing if it returns `None`.
fn estimate(context: &Context, plan: &mut Plan, fractions: &[Fraction], source: Condition) -> Option<()> {
    let all_cases: Vec<Cases> =
        fractions.iter().map(|fraction| fraction.cases(context, plan)).collect::<Option<_>>()?;
    let widest = all_cases.iter().map(Cases::spread).fold(0.0, f64::max);
    let steps_in_one = STEPS / widest;
    if !(1.0..1e9).contains(&steps_in_one) {
        return None;
    }
    let parts_in_one = steps_in_one as i128 * i128::from(PARTS);
    let measures: Vec<Vec<i64>> = all_cases.iter().map(|cases| cases.measured(parts_in_one)).collect::<Option<_>>()?;

    let mut steps = Vec::new();
    let mut parts = Vec::new();
    for (cases, measures) in all_cases.iter().zip(&measures) {
        steps.push((1, cases.look_up(plan, measures.iter().map(|measure| measure.div_euclid(PARTS)), source)));
    }
    for (cases, measures) in all_cases.iter().zip(&measures) {
        parts.push((1, cases.look_up(plan, measures.iter().map(|measure| measure.rem_euclid(PARTS)), source)));
    }
    // Each fraction loses less than one part to rounding.
    let rounded = fractions.iter().filter(|fraction| !fraction.below.is_empty()).count() as i64;
    let carry = plan.add_helper(Domain::Range(0, rounded), Helper::Derived("the carry of an estimate"));
    steps.push((1, carry));
    parts.push((-PARTS, carry));
    plan.add(FactKind::Linear(Linear::equation(steps, 0)), source, Part::Estimate);
    plan.add(FactKind::Linear(Linear { terms: parts, low: 1 - rounded, high: 0 }), source, Part::Estimate);
    Some(())
}

/// The terms of `sum = 0`, divided by each factor that most of them have, if there are two or more such factors.
fn divided(model: &Model, nonzero: &FxHashSet<NodeId>, condition: NodeId) -> Option<Vec<Fraction>> {
    let Node::Eq(sum, total) = model.node(condition) else { return None };
    let Node::Sum(terms, constant) = model.node(*sum) else { return None };
    if total != constant || !(3..=MOST_TERMS).contains(&terms.len()) {
        return None;
    }
    let mut fractions = Vec::new();
    let mut terms_with: BTreeMap<NodeId, usize> = BTreeMap::new();
    for (weight, term) in terms {
        let above = factors(model, *term)?;
        for same in above.chunk_by(|a, b| a == b) {
            *terms_with.entry(same[0]).or_default() += 1;
        }
        fractions.push(Fraction { weight: weight.try_into().ok()?, above, below: Vec::new() });
    }
    let can_divide = |factor: &NodeId| {
        nonzero.contains(factor) || matches!(model.node(*factor), Node::Word(digits) if nonzero.contains(&digits[0]))
    };
    terms_with.retain(|factor, count| 2 * *count > terms.len() && *count < terms.len() && can_divide(factor));
    for fraction in &mut fractions {
        for divisor in terms_with.keys() {
            match fraction.above.binary_search(divisor) {
                Ok(at) => _ = fraction.above.remove(at),
                Err(_) => fraction.below.push(*divisor),
            }
        }
    }
    (terms_with.len() >= 2).then_some(fractions)
}

/// In ascending order.
fn factors(model: &Model, product: NodeId) -> Option<Vec<NodeId>> {
    let mut factors = Vec::new();
    let mut unopened = vec![product];
    while let Some(node) = unopened.pop() {
        match *model.node(node) {
            Node::Mul(a, b) => unopened.extend([a, b]),
            _ => factors.push(node),
        }
        if factors.len() + unopened.len() > MOST_FACTORS {
            return None;
        }
    }
    factors.sort_unstable();
    Some(factors)
}

/// The digits of a word, or else the factor alone.
fn places<'a>(model: &'a Model, factor: &'a NodeId) -> &'a [NodeId] {
    if let Node::Word(digits) = model.node(*factor) { digits } else { std::slice::from_ref(factor) }
}

/// The product of some words and digits, where the sorted `vars` have these values.
fn product(model: &Model, factors: &[NodeId], vars: &[VarId], values: &[i64]) -> Option<i128> {
    let mut product = 1i128;
    for factor in factors {
        let mut word = 0i128;
        for &place in places(model, factor) {
            let digit = match model.node(place) {
                Node::Var(var) => values[vars.binary_search(var).ok()?].into(),
                Node::Const(digit) => i128::try_from(digit).ok()?,
                _ => return None,
            };
            word = word.checked_mul(model.base.into())?.checked_add(digit)?;
        }
        product = product.checked_mul(word)?;
    }
    Some(product)
}

impl Fraction {
    fn cases(&self, Context { model, tuning, .. }: &Context, plan: &Plan) -> Option<Cases> {
        let all_places = self.above.iter().chain(&self.below).flat_map(|factor| places(model, factor));
        let mut vars: Vec<VarId> = all_places.filter_map(|&place| model.var_of(place)).collect();
        vars.sort_unstable();
        vars.dedup();
        let domains: Vec<&Domain> = vars.iter().map(|&var| plan.domain(var)).collect();
        if vars.len() > MOST_VARS || !domains.iter().all(|domain| is_narrow(domain)) {
            return None;
        }
        let count: u64 = domains.iter().map(|domain| domain.size()).product();
        if count > tuning.most_fraction_rows {
            return None;
        }

        let differing = plan.houses.differing_pairs(&vars);
        let mut rows = Vec::new();
        let mut odometer = Odometer::new(&domains);
        for _ in 0..count {
            let values = odometer.row.to_vec();
            let top = product(model, &self.above, &vars, &values)?.checked_mul(self.weight)?;
            let bottom = product(model, &self.below, &vars, &values)?;
            if bottom != 0 && differing.iter().all(|&(a, b)| values[a] != values[b]) {
                rows.push(Case { values, top: top.checked_mul(bottom.signum())?, bottom: bottom.checked_abs()? });
            }
            odometer.advance();
        }
        Some(Cases { vars, rows })
    }
}

impl Cases {
    /// How far the greatest value is above the least.
    fn spread(&self) -> f64 {
        let values = || self.rows.iter().map(|row| row.top as f64 / row.bottom as f64);
        values().fold(f64::MIN, f64::max) - values().fold(f64::MAX, f64::min)
    }

    /// The value in each case, as a whole number of parts, rounded down.
    fn measured(&self, parts_in_one: i128) -> Option<Vec<i64>> {
        let measure = |row: &Case| i32::try_from(row.top.checked_mul(parts_in_one)?.div_euclid(row.bottom)).ok();
        self.rows.iter().map(|row| measure(row).map(i64::from)).collect()
    }

    /// A new variable that has the result which belongs to the case.
    fn look_up(&self, plan: &mut Plan, results: impl Iterator<Item = i64> + Clone, source: Condition) -> VarId {
        // With no case, the table fails whatever the domain is.
        let domain = Domain::of(results.clone().collect()).unwrap_or(Domain::Range(0, 0));
        let estimate = plan.add_helper(domain, Helper::Derived("the estimate of a fraction"));
        let mut cells = Vec::new();
        for (row, result) in self.rows.iter().zip(results) {
            cells.extend(&row.values);
            cells.push(result);
        }
        let table = Table::new(self.vars.iter().copied().chain([estimate]), cells, Role::Estimate);
        plan.add(FactKind::Table(table), source, Part::Estimate);
        estimate
    }
}
