//! Replaces the columns of a long sum by a short basis of its whole-number solutions.
//!
//! When every letter stands in every column, no column says anything until nearly all letters are known. But the
//! solutions of one equation form a lattice: one solution plus whole multiples of some vectors. After LLL reduction
//! those vectors are nearly at right angles, and only two or three multiples of each keep the digits in range. So
//! each letter becomes a short sum of small unknowns (the reformulation of Aardal, Hurkens and Lenstra).

use std::collections::BTreeMap;

use super::basis::{LARGEST_ENTRY, Lattice, dot, floats};
use super::context::Context;
use crate::model::{Domain, VarId};
use crate::plan::{Condition, Fact, FactKind, Helper, Linear, Part, Plan};

const MOST_VARS: usize = 16;
/// Added to each bound on a multiple, against rounding.
const MARGIN: f64 = 1e-3;

/// A sum with one weight a letter.
struct Equation {
    vars: Vec<VarId>,
    weights: Vec<i128>,
    total: i128,
}

pub(super) fn run(context: &Context, plan: &mut Plan) {
    if !plan.facts.iter().any(Fact::is_on_digits) {
        return;
    }
    let facts = std::mem::take(&mut plan.facts);
    for facts in facts.chunk_by(|a, b| a.source == b.source) {
        let equation = crowded_equation(context, plan, facts);
        if equation.and_then(|equation| reformulate(context, plan, &equation, facts[0].source)).is_none() {
            plan.facts.extend_from_slice(facts);
            continue;
        }
        // Nothing holds the carries any more, and a single value costs nothing.
        for fact in facts {
            if let Part::Column { carry: Some(carry), .. } = fact.part {
                plan.domains[carry.index()] = Domain::Range(0, 0);
            }
        }
    }
}

/// Adds up the facts of one condition, if they are columns of the puzzle's own digits and one of them is crowded.
fn crowded_equation(Context { model, tuning, .. }: &Context, plan: &Plan, facts: &[Fact]) -> Option<Equation> {
    let mut weights: BTreeMap<VarId, i128> = BTreeMap::new();
    let mut total = 0i128;
    let mut crowd = 0;
    for fact in facts {
        let (FactKind::Linear(column), Part::Column { place, .. }) = (&fact.kind, &fact.part) else { return None };
        let unit = i128::from(model.base).checked_pow(*place as u32)?;
        total = total.checked_add(unit.checked_mul(column.low.into())?)?;
        for &(weight, var) in &column.terms {
            let sum = weights.entry(var).or_default();
            *sum = sum.checked_add(unit.checked_mul(weight.into())?)?;
        }
        crowd = crowd.max(column.terms.iter().filter(|&&(_, var)| !plan.is_helper(var)).count());
    }
    // Each carry cancels out.
    weights.retain(|&var, weight| *weight != 0 || !plan.is_helper(var));
    let is_digit = |&var: &VarId| {
        let (low, high) = plan.domain(var).ends();
        !plan.is_helper(var) && low >= 0 && high < model.base.into()
    };
    if crowd < tuning.crowded_column || weights.len() > MOST_VARS || !weights.keys().all(is_digit) {
        return None;
    }
    let (vars, weights) = weights.into_iter().unzip();
    Some(Equation { vars, weights, total })
}

/// The greatest value of a linear function of digits from 0 to `top`, which may have to differ.
fn greatest(function: &[f64], top: i64, differ: bool) -> f64 {
    let mut sorted = function.to_vec();
    sorted.sort_by(f64::total_cmp);
    let mut sum = 0.0;
    for (rank, &weight) in sorted.iter().enumerate() {
        let digit = match (weight < 0.0, differ) {
            (true, true) => rank as i64,
            (true, false) => 0,
            (false, true) => top - (sorted.len() - 1 - rank) as i64,
            (false, false) => top,
        };
        sum += digit as f64 * weight;
    }
    sum
}

/// The multiples of one basis vector that keep the digits in range. If there are none, any one fails the equations.
fn multiples(dual: &[f64], origin: &[i128], top: i64, differ: bool) -> Domain {
    let at_origin = dot(dual, &floats(origin));
    let negated: Vec<f64> = dual.iter().map(|entry| -entry).collect();
    let low = (-greatest(&negated, top, differ) - at_origin - MARGIN).ceil() as i64;
    let high = (greatest(dual, top, differ) - at_origin + MARGIN).floor() as i64;
    Domain::Range(low, high.max(low))
}

/// Adds nothing if it returns `None`.
fn reformulate(context: &Context, plan: &mut Plan, equation: &Equation, source: Condition) -> Option<()> {
    let Equation { vars, weights, total } = equation;
    let top = i64::from(context.model.base) - 1;
    let pairs = vars.len() * (vars.len() - 1) / 2;
    let differ = vars.len() as i64 <= top + 1 && plan.houses.differing_pairs(vars).len() == pairs;

    let mut lattice = Lattice::whole(vars.len());
    let uses_every_digit = differ && vars.len() as i64 == top + 1;
    if uses_every_digit {
        lattice.restrict(&vec![1; vars.len()], (top * (top + 1) / 2).into())?;
    }
    lattice.restrict(weights, *total)?;
    if lattice.basis.iter().chain([&lattice.origin]).flatten().any(|entry| entry.abs() >= LARGEST_ENTRY) {
        return None;
    }
    let ranges: Vec<Domain> =
        lattice.duals()?.iter().map(|dual| multiples(dual, &lattice.origin, top, differ)).collect();
    if ranges.iter().map(|range| range.size() as f64).product::<f64>() > context.tuning.most_lattice_points {
        return None;
    }

    let helper = Helper::Derived("the multiple of a lattice vector");
    let multiples: Vec<VarId> = ranges.into_iter().map(|range| plan.add_helper(range, helper)).collect();
    for (at, &var) in vars.iter().enumerate() {
        let steps = lattice.basis.iter().zip(&multiples).map(|(vector, &multiple)| (-vector[at] as i64, multiple));
        let terms = steps.filter(|&(step, _)| step != 0).chain([(1, var)]).collect();
        plan.add(FactKind::Linear(Linear::equation(terms, lattice.origin[at] as i64)), source, Part::Lattice);
    }
    Some(())
}
