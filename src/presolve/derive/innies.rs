//! Sums that follow from full houses and the sums that lie mostly inside them: a killer sudoku's innies and outies.
//! Long sums side by side, such as a little killer's diagonals, are taken from the houses that they run through.
//!
//! They add no knowledge, but a solver would need a long proof by counting to find one.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::context::Context;
use super::totals::{self, Innies, Share, Total};
use crate::model::{NodeId, VarId};
use crate::plan::{Condition, Domains, Fact, FactKind, HouseId, Linear, MODEST, Part, Plan, Table};

/// In the ranking, a standard deviation makes up for this many terms.
const TERMS_A_DEVIATION: f64 = 3.0;

pub(super) fn run(Context { tuning, .. }: &Context, plan: &mut Plan) {
    if plan.houses.all().next().is_none() {
        return;
    }
    let domains = Domains::new(&plan.domains);
    let cages: Vec<Total> = plan.facts.iter().filter_map(|fact| cage(plan, &domains, fact)).collect();
    let houses = full_houses(plan, &domains, &cages);
    let stated = cages.iter().chain(houses.iter().map(|(house, _)| house));
    let mut known: FxHashSet<Linear> = stated.map(Total::equation).collect();

    let mut chosen = Vec::new();
    for (house, inside) in &houses {
        let innies = totals::innies(&[house], inside.clone(), Share::Most);
        if innies.sum.terms.len() <= tuning.most_plain_innies && known.insert(innies.sum.clone()) {
            chosen.push(innies);
        }
    }

    let houses: Vec<&Total> = houses.iter().map(|(house, _)| house).collect();
    let mut take_best = |found: Vec<Innies>, least_surprise: f64, most: usize| {
        let mut ranked = Vec::new();
        for innies in found {
            let terms = innies.sum.terms.len();
            let surprise = surprise(&innies.sum, &domains);
            if (terms <= tuning.most_plain_innies || surprise >= least_surprise) && known.insert(innies.sum.clone()) {
                ranked.push((terms as f64 - TERMS_A_DEVIATION * surprise, innies));
            }
        }
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        chosen.extend(ranked.into_iter().take(most).map(|(_, innies)| innies));
    };
    take_best(totals::innies_of_unions(&houses, &cages, tuning.most_innies), tuning.least_surprise, tuning.most_unions);

    let is_long = |cage: &&Total| cage.open.len() >= tuning.least_band_length && may_repeat(plan, &cage.open);
    let long_sums: Vec<&Total> = cages.iter().filter(is_long).collect();
    let bands = totals::innies_of_bands(&houses, &long_sums, tuning.most_band_innies);
    take_best(bands, tuning.least_band_surprise, tuning.most_bands);

    for Innies { sum, rests_on } in chosen {
        let source = Condition { constraint: rests_on[0], node: NodeId::TRUE, truth: true };
        plan.add(FactKind::Linear(sum), source, Part::Innies(rests_on.into()));
    }
}

fn may_repeat(plan: &Plan, vars: &[VarId]) -> bool {
    (1..vars.len()).any(|at| vars[..at].iter().any(|&before| !plan.houses.differ(before, vars[at])))
}

fn total(domains: &Domains, vars: &[VarId], total: i64, constraint: usize) -> Total {
    let fixed: i64 = vars.iter().filter_map(|&var| domains.value(var)).sum();
    let mut open: Vec<VarId> = vars.iter().copied().filter(|&var| domains.value(var).is_none()).collect();
    open.sort_unstable();
    Total { open, total: total - fixed, size: vars.len(), constraint }
}

/// What every row adds up to, if there are several variables and that is the same for all.
fn common_total(table: &Table) -> Option<i64> {
    let mut totals = table.rows().map(|row| row.iter().map(|&value| i128::from(value)).sum::<i128>());
    let first = totals.next()?;
    let is_common = table.vars.len() > 1 && first.abs() < MODEST.into() && totals.all(|total| total == first);
    is_common.then_some(first as i64)
}

/// A plain sum with one total, over unknowns of which some are in a house and some are open.
fn cage(plan: &Plan, domains: &Domains, fact: &Fact) -> Option<Total> {
    let sum = match &fact.kind {
        _ if fact.part != Part::Whole => return None,
        FactKind::Linear(sum) if sum.low == sum.high && sum.terms.iter().all(|&(factor, _)| factor == 1) => sum.low,
        FactKind::Table(table) => common_total(table)?,
        _ => return None,
    };
    let vars = fact.kind.vars();
    let meets_a_house = vars.iter().any(|&var| !plan.houses.of(var).is_empty());
    if !meets_a_house || !vars.iter().all(|&var| domains.is_modest(var)) {
        return None;
    }
    Some(total(domains, &vars, sum, fact.source.constraint)).filter(|cage| !cage.open.is_empty())
}

/// The full houses that meet a cage, each with the cages that lie mostly inside it.
fn full_houses<'c>(plan: &Plan, domains: &Domains, cages: &'c [Total]) -> Vec<(Total, Vec<&'c Total>)> {
    let mut met: BTreeMap<HouseId, Vec<&Total>> = BTreeMap::new();
    for cage in cages {
        let mut houses: Vec<HouseId> = cage.open.iter().flat_map(|&var| plan.houses.of(var)).copied().collect();
        houses.retain(|&house| plan.houses.members(house).len() > 2);
        houses.sort_unstable();
        for cells_in_house in houses.chunk_by(|a, b| a == b) {
            let inside = met.entry(cells_in_house[0]).or_default();
            if 2 * cells_in_house.len() > cage.open.len() {
                inside.push(cage);
            }
        }
    }
    let mut full = Vec::new();
    for (house, inside) in met {
        if let Some(sum) = plan.houses.total_if_full(house, domains) {
            full.push((total(domains, plan.houses.members(house), sum, plan.houses.constraint(house)), inside));
        }
    }
    full
}

/// How many standard deviations the total of an equation is from the mean.
fn surprise(sum: &Linear, domains: &Domains) -> f64 {
    let mut mean = 0.0;
    let mut variance = 0.0;
    for &(factor, var) in &sum.terms {
        let (low, high) = domains.ends(var);
        let spread = (high - low) as f64;
        mean += factor as f64 * (low + high) as f64 / 2.0;
        variance += (factor * factor) as f64 * spread * (spread + 2.0) / 12.0;
    }
    (sum.low as f64 - mean).abs() / variance.sqrt().max(1.0)
}
