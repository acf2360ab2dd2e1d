//! Terms of a weighted sum of which at most one holds become one integer: the weight of that one, or 0.
//!
//! The sum then has fewer terms and a far smaller range, whichever way it is encoded (Bofill and others, "SAT encodings
//! for pseudo-Boolean constraints together with at-most-one constraints", 2022).

use std::collections::BTreeMap;

use dashu_int::IBig;

use super::store::Variables;
use crate::encode::sums::expression::Expression;
use crate::encode::sums::functions;
use crate::model::VarId;
use crate::plan::{HouseId, Houses};

/// The sum of some terms, with the largest group of rivals that each is in as one term.
pub(super) fn sum(vars: &mut Variables, terms: &[(i64, VarId)], rivals: &Houses) -> Expression {
    let is_count = terms.iter().all(|(factor, _)| factor.abs() == 1);
    let is_open = |var: VarId| !is_count && vars.domains.ends(var) == (0, 1);
    let mut sizes: BTreeMap<HouseId, usize> = BTreeMap::new();
    for &(_, var) in terms.iter().filter(|&&(_, var)| is_open(var)) {
        for &group in rivals.of(var) {
            *sizes.entry(group).or_default() += 1;
        }
    }
    let mut groups: BTreeMap<HouseId, Vec<(i64, VarId)>> = BTreeMap::new();
    let mut alone = Vec::new();
    for &(factor, var) in terms {
        match rivals.of(var).iter().filter(|_| is_open(var)).max_by_key(|group| sizes[group]) {
            Some(&group) => groups.entry(group).or_default().push((factor, var)),
            None => alone.push((factor, var)),
        }
    }

    let mut sum = Expression::default();
    for group in groups.into_values() {
        match group.len() {
            1 => alone.extend(group),
            _ => sum.add(&IBig::ONE, &weight_of_one(vars, &group)),
        }
    }
    for (factor, var) in alone {
        sum.add(&factor.into(), &vars.expression(var));
    }
    sum
}

fn weight_of_one(vars: &mut Variables, group: &[(i64, VarId)]) -> Expression {
    let mut cases: Vec<_> = group.iter().map(|&(factor, var)| (IBig::from(factor), vars.is(var, 1))).collect();
    let some = vars.ints.gates.or(cases.iter().map(|&(_, lit)| lit));
    cases.push((IBig::ZERO, !some));
    functions::of_one(&mut vars.ints, cases, |weight| Some(weight.clone()))
}
