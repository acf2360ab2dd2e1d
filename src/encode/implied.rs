//! Sums that follow from full houses and the sums that lie mostly inside them: a killer sudoku's innies and outies.
//!
//! They add no knowledge, but a solver would need a long proof by counting to find one.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::Encoder;
use super::remainder::{self, Group, MOST_PLAIN_TERMS};
use crate::model::VarId;
use crate::presolve::{FactKind, Linear};

/// How many sums are taken from unions of houses.
const MOST_OF_UNIONS: usize = 16;
/// A sum of more than `MOST_PLAIN_TERMS` pays only if its total is this many standard deviations from the mean.
const LEAST_SURPRISE: f64 = 1.5;
/// In the ranking, a standard deviation makes up for this many terms.
const TERMS_A_DEVIATION: f64 = 3.0;

impl Encoder<'_> {
    pub(super) fn implied_sums(&mut self) {
        if self.plan.has_columns() {
            return;
        }
        let cages = self.cages();
        let houses = self.full_houses(&cages);
        let mut known: FxHashSet<Linear> =
            cages.iter().chain(houses.iter().map(|(house, _)| house)).map(Group::equation).collect();
        let mut sums: Vec<Linear> = houses
            .iter()
            .map(|(house, inside)| remainder::of(&[house], inside.clone()))
            .filter(|sum| sum.terms.len() <= MOST_PLAIN_TERMS && known.insert(sum.clone()))
            .collect();

        let houses: Vec<&Group> = houses.iter().map(|(house, _)| house).collect();
        let mut ranked: Vec<(f64, Linear)> = remainder::of_unions(&houses, &cages)
            .into_iter()
            .filter_map(|sum| Some((self.rank(&sum)?, sum)).filter(|(_, sum)| known.insert(sum.clone())))
            .collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        sums.extend(ranked.into_iter().take(MOST_OF_UNIONS).map(|(_, sum)| sum));
        sums.iter().for_each(|sum| self.linear_fact(sum));
    }

    fn group(&self, vars: &[VarId], total: i64) -> Group {
        let fixed: i64 = vars.iter().filter_map(|&var| self.domains.value(var)).sum();
        let mut open: Vec<VarId> = vars.iter().copied().filter(|&var| self.domains.value(var).is_none()).collect();
        open.sort_unstable();
        Group { open, total: total - fixed, size: vars.len() }
    }

    /// The plain sums with one total, over unknowns of which some are in a house.
    fn cages(&self) -> Vec<Group> {
        let cage = |kind: &FactKind| {
            let total = match kind {
                FactKind::Linear(sum) if sum.low == sum.high && sum.terms.iter().all(|&(factor, _)| factor == 1) => {
                    sum.low
                }
                FactKind::Table(table) => table.common_total()?,
                _ => return None,
            };
            let vars = kind.vars();
            let meets_a_house = vars.iter().any(|&var| !self.plan.houses_of(var).is_empty());
            (meets_a_house && vars.iter().all(|&var| self.is_modest(var))).then(|| self.group(&vars, total))
        };
        self.plan.facts.iter().filter_map(|fact| cage(&fact.kind)).filter(|cage| !cage.open.is_empty()).collect()
    }

    /// The houses that meet a cage and must hold all their values, each with the cages that lie mostly inside it.
    fn full_houses<'c>(&self, cages: &'c [Group]) -> Vec<(Group, Vec<&'c Group>)> {
        let mut met: BTreeMap<u32, Vec<&Group>> = BTreeMap::new();
        for cage in cages {
            let mut houses: Vec<u32> = cage.open.iter().flat_map(|&var| self.plan.houses_of(var)).copied().collect();
            houses.retain(|&house| self.plan.house(house).len() > 2);
            houses.sort_unstable();
            for inside in houses.chunk_by(|a, b| a == b) {
                met.entry(inside[0]).or_default().extend(Some(cage).filter(|_| 2 * inside.len() > cage.open.len()));
            }
        }
        let full = |(house, inside)| {
            let vars = self.plan.house(house);
            Some((self.group(vars, self.total_if_full(vars)?), inside))
        };
        met.into_iter().filter_map(full).collect()
    }

    /// Lower for a sum that is shorter, or whose total is harder to reach. `None` if it is not worth its clauses.
    fn rank(&self, sum: &Linear) -> Option<f64> {
        let (mut mean, mut variance) = (0.0, 0.0);
        for &(factor, var) in &sum.terms {
            let (low, high) = self.domains.ends(var);
            let (factor, low, high) = (factor as f64, low as f64, high as f64);
            mean += factor * (low + high) / 2.0;
            variance += factor * factor * (high - low) * (high - low + 2.0) / 12.0;
        }
        let surprise = (sum.low as f64 - mean).abs() / variance.sqrt().max(1.0);
        (sum.terms.len() <= MOST_PLAIN_TERMS || surprise >= LEAST_SURPRISE)
            .then_some(sum.terms.len() as f64 - TERMS_A_DEVIATION * surprise)
    }
}
