//! A sum over most of a full house is the house's total less the rest of it, which has fewer terms.

use std::collections::BTreeMap;

use dashu_int::IBig;

use super::store::Variables;
use crate::encode::sums::expression::Expression;
use crate::plan::HouseId;

/// Longer sums are not searched for houses.
pub(super) const MOST_TERMS: usize = 200;

/// A multiple of a full house to take away. The one that saves most is the greatest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Swap {
    saved: usize,
    house: HouseId,
    factor: IBig,
    total: i64,
}

/// The same number, tidied and with as few terms as can be found.
pub(super) fn shortened(vars: &mut Variables, sum: Expression) -> Expression {
    let mut sum = sum.tidied(&vars.ints);
    while vars.ints.gates.tuning.complement
        && (3..=MOST_TERMS).contains(&sum.terms.len())
        && let Some(swap) = best_swap(vars, &sum)
    {
        let mut shorter = sum.clone();
        shorter.constant += &swap.factor * swap.total;
        for &member in vars.houses.members(swap.house) {
            shorter.add(&-&swap.factor, &vars.expression(member));
        }
        shorter = shorter.tidied(&vars.ints);
        if shorter.terms.len() >= sum.terms.len() {
            break;
        }
        sum = shorter;
    }
    sum
}

fn best_swap(vars: &Variables, sum: &Expression) -> Option<Swap> {
    let mut factors_in: BTreeMap<HouseId, Vec<&IBig>> = BTreeMap::new();
    for (factor, atom) in &sum.terms {
        for &house in vars.housed(*atom).iter().flat_map(|&var| vars.houses.of(var)) {
            factors_in.entry(house).or_default().push(factor);
        }
    }
    let mut best = None;
    for (house, mut factors) in factors_in.into_iter().filter(|(_, factors)| factors.len() > 1) {
        let open = vars.houses.members(house).iter().filter(|&&var| vars.domains.value(var).is_none()).count();
        let absent = open - factors.len();
        factors.sort_unstable();
        for alike in factors.chunk_by(|a, b| a == b) {
            if alike.len() > absent.max(1)
                && let Some(total) = vars.houses.total_if_full(house, vars.domains)
            {
                best = best.max(Some(Swap { saved: alike.len() - absent, house, factor: alike[0].clone(), total }));
            }
        }
    }
    best
}
