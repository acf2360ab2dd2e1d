//! A bound on an objective, and what it takes to come near it: reduced-cost fixing.
//!
//! A solution that costs at most some target has only the gap between target and bound to spend on excesses. Values
//! that would spend more are removed. For the rest, the excesses are rounded down to a coarse unit and must still fit
//! the gap. That sum is small, has no negative term, and so propagates far better than the objective itself.

use dashu_base::Abs;
use dashu_int::IBig;

use super::combination::{Combination, Excess, SCALE};
use super::knapsack::{Item, Knapsack, Packing};
use super::program::{Column, Program, Reader};
use super::simplex::Multipliers;
use super::subtours;
use crate::budget::Budget;
use crate::lower::conjuncts;
use crate::model::{Domain, Model, Objective, VarId, number};
use crate::plan::{Condition, Domains, FactKind, Helper, Linear, MODEST, Part, Plan, Role, Table};
use crate::tuning::Tuning;

const PART: Part = Part::Derived("reduced costs");

/// Costs are the objective's values, negated under `maximize`.
pub(crate) struct Relaxation {
    program: Program,
    combination: Combination,
    /// What the cost has beside its columns.
    constant: i64,
    domains: Domains,
    /// What every solution spends on excesses.
    least_excess: i128,
    /// What the knapsacks of one target may take. A gap that needs far more than the least one would narrow little.
    knapsack_steps: usize,
}

impl Relaxation {
    /// `None` if the objective is not linear, or the program is too large or seems to have no solution.
    pub fn new(
        model: &Model,
        goal: Objective,
        domains: &Domains,
        tuning: &Tuning,
        budget: &Budget,
    ) -> Option<Relaxation> {
        let reader = Reader { model, domains };
        let cost = reader.affine(goal.value, if goal.maximize { -1 } else { 1 })?;
        let conditions = conjuncts(model, 0..model.constraints.len(), true);
        let mut rows = reader.rows(&conditions, budget)?;
        let houses: Vec<Vec<VarId>> = conditions.iter().filter_map(|&condition| reader.house(condition)).collect();
        let loops = subtours::loops(&reader, &conditions);
        let mut steps = tuning.most_simplex_steps;
        let mut best: Option<(Program, Combination)> = None;
        while steps > 0 {
            let program = Program::new(&reader, &cost, rows.clone(), &houses);
            let Some(program) = program.filter(|program| program.entries() <= tuning.most_tableau_entries) else {
                break;
            };
            let Multipliers::Bounding { multipliers, values } = program.solve(&mut steps, budget) else { break };
            let value = |column| program.columns.get_index_of(&column).map_or(0.0, |at| values[at]);
            let cuts: Vec<_> = loops.iter().flat_map(|tour| tour.broken_rows(&reader, value)).collect();
            steps =
                if cuts.is_empty() || budget.check().is_err() { 0 } else { steps.saturating_sub(program.entries()) };
            rows.extend(cuts);
            let combination = Combination::new(&program, &program.costs, multipliers.into_iter());
            if best.as_ref().is_none_or(|(_, earlier)| earlier.least <= combination.least) {
                best = Some((program, combination));
            }
        }
        let (program, combination) = best?;
        let domains = domains.clone();
        let mut relaxation =
            Relaxation { program, combination, constant: cost.constant, domains, least_excess: 0, knapsack_steps: 0 };
        relaxation.find_least_excess(tuning);
        Some(relaxation)
    }

    /// No solution costs less.
    pub fn least(&self) -> IBig {
        number::ceiling(&(&self.combination.least + self.least_excess), &SCALE.into()) + self.constant
    }

    /// Whether whole items have raised the bound, which is then often the best cost itself.
    pub fn is_packed(&self) -> bool {
        self.least_excess > 0
    }

    /// Widens a gap until each knapsack can be packed within it.
    fn find_least_excess(&mut self, tuning: &Tuning) {
        let mut steps = tuning.most_knapsack_steps;
        for at in 0..self.program.rows.len() {
            let mut gap = self.least_excess + i128::from(SCALE);
            while let Some(packing) = self.knapsack(at, &gap.into()).and_then(|knapsack| knapsack.pack(&mut steps)) {
                if let Packing::Possible { least_excess, .. } = packing {
                    self.least_excess = self.least_excess.max(least_excess);
                    break;
                }
                self.least_excess = gap;
                gap *= 2;
            }
        }
        let used = tuning.most_knapsack_steps - steps;
        self.knapsack_steps = (4 * used).min(tuning.most_knapsack_steps);
    }

    /// A row that has unequal weights and bears on the bound, with the values that fit a gap.
    fn knapsack(&self, at: usize, gap: &IBig) -> Option<Knapsack> {
        const MOST_CHOICES: i64 = 256;
        let word = |number: &IBig| i64::try_from(number).ok().map(i128::from);
        let slope = &self.combination.row_slopes[at];
        if slope.is_zero() || self.program.rows[at].terms.iter().all(|&(weight, _)| weight.abs() == 1) {
            return None;
        }
        let row = self.row_over_variables(at)?;
        let mut items = Vec::new();
        for (weight, var) in row.terms {
            let Excess::Slope(slope) = &self.combination.excesses[&var] else { return None };
            let (low, high) = affordable(gap, slope, self.domains.ends(var));
            let cheapest = if number::is_negative(slope) { high } else { low };
            let slope = word(slope).filter(|_| high - low < MOST_CHOICES)?;
            let choices = (low..=high).map(|value| (value, slope * i128::from(value - cheapest))).collect();
            items.push(Item { var, weight, choices });
        }
        let (low, high) = affordable(gap, slope, (row.low, row.high));
        Some(Knapsack { items, low, high, slope: word(slope)?, gap: word(gap)? })
    }

    /// Adds to a plan of the same model what holds in each solution that costs at most `target`.
    pub fn tighten(&self, plan: &mut Plan, target: &IBig, source: Condition, tuning: &Tuning) {
        let gap = (target - self.constant) * SCALE - &self.combination.least;
        debug_assert!(!number::is_negative(&gap), "no target is below the bound");
        let mut spending = Spending { gap, units: tuning.gap_units, source, plan, terms: Vec::new(), offset: 0 };
        for (&var, excess) in &self.combination.excesses {
            match excess {
                Excess::Slope(slope) => spending.by_slope(var, slope, self.domains.ends(var)),
                Excess::ByValue(prices) => spending.by_value(var, prices),
            }
        }
        let mut steps = self.knapsack_steps;
        for (at, slope) in self.combination.row_slopes.iter().enumerate().filter(|(_, slope)| !slope.is_zero()) {
            if let Some(row) = self.row_over_variables(at) {
                spending.by_row(row, slope);
            }
            let knapsack = self.knapsack(at, &spending.gap);
            if let Some(Packing::Possible { ends, .. }) = knapsack.and_then(|knapsack| knapsack.pack(&mut steps)) {
                for (var, low, high) in ends {
                    spending.add(FactKind::Linear(Linear { terms: vec![(1, var)], low, high }));
                }
            }
        }
        spending.finish();
    }

    fn row_over_variables(&self, at: usize) -> Option<Linear> {
        let row = &self.program.rows[at];
        let term = |&(factor, column): &(i64, usize)| match self.program.columns.get_index(column)?.0 {
            Column::Whole(var) => Some((factor, *var)),
            Column::Is(..) => None,
        };
        Some(Linear { terms: row.terms.iter().map(term).collect::<Option<_>>()?, low: row.low, high: row.high })
    }
}

/// The part of a range that a slope can afford within a gap.
fn affordable(gap: &IBig, slope: &IBig, (low, high): (i64, i64)) -> (i64, i64) {
    let steps = if slope.is_zero() { high - low } else { number::clamped(&(gap / slope.abs())).min(high - low) };
    if number::is_negative(slope) { (high - steps, high) } else { (low, low + steps) }
}

/// The gap, and the terms that spend it.
struct Spending<'a> {
    gap: IBig,
    /// How many coarse units the gap is.
    units: i64,
    source: Condition,
    plan: &'a mut Plan,
    terms: Vec<(i64, VarId)>,
    /// What the terms add up to where nothing is spent.
    offset: i64,
}

impl Spending<'_> {
    /// An excess that fits the gap, in units.
    fn coarse(&self, excess: &IBig) -> i64 {
        number::clamped(&number::floor(&(excess * self.units), &self.gap))
    }

    fn add(&mut self, kind: FactKind) {
        self.plan.add(kind, self.source, PART);
    }

    fn by_slope(&mut self, var: VarId, slope: &IBig, ends: (i64, i64)) {
        if slope.is_zero() {
            return;
        }
        let (low, high) = affordable(&self.gap, slope, ends);
        self.add(FactKind::Linear(Linear { terms: vec![(1, var)], low, high }));
        if low < high {
            let factor = self.coarse(&slope.abs()) * if number::is_negative(slope) { -1 } else { 1 };
            self.offset += (factor * low).min(factor * high);
            self.terms.push((factor, var));
        }
    }

    fn by_value(&mut self, var: VarId, prices: &[(i64, IBig)]) {
        let affordable = prices.iter().filter(|(_, price)| *price <= self.gap);
        let rows: Vec<[i64; 2]> = affordable.map(|(value, price)| [*value, self.coarse(price)]).collect();
        let domain =
            Domain::of(rows.iter().map(|&[_, spent]| spent).collect()).expect("the cheapest value costs nothing");
        let spent = self.plan.add_helper(domain, Helper::Derived("a reduced cost"));
        self.add(FactKind::Table(Table::new([var, spent], rows.concat(), Role::Relation)));
        self.terms.push((1, spent));
    }

    fn by_row(&mut self, row: Linear, slope: &IBig) {
        let (low, high) = affordable(&self.gap, slope, (row.low, row.high));
        if (low, high) != (row.low, row.high) {
            self.add(FactKind::Linear(Linear { terms: row.terms, low, high }));
        }
    }

    fn finish(mut self) {
        let mut terms = std::mem::take(&mut self.terms);
        terms.retain(|&(factor, _)| factor != 0);
        let high = self.offset + self.units;
        if terms.len() > 1 && high.abs() < MODEST {
            self.add(FactKind::Linear(Linear { terms, low: -MODEST, high }));
        }
    }
}
