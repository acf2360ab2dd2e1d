//! The order in which a polynomial's variables get their values, and what listing its roots should then cost.
//!
//! Two tests rule out a partial row. The open variables change the polynomial only by multiples of some modulus, and
//! only within some bounds. On words, the first checks the low columns and the second the leading digits. The chance
//! of passing both depends on the set of open variables alone, so an order is built greedily from its end.

use super::neighbours::Gaps;
use super::polynomial::{Ends, Polynomial};
use crate::model::number::small_gcd;
use crate::plan::Plan;

pub(super) struct Schedule {
    pub stages: Vec<Stage>,
    /// About how many values will be tried.
    pub steps: f64,
}

pub(super) struct Stage {
    /// A position among the polynomial's variables.
    pub var: usize,
    /// Once it has its value, the polynomial must be a multiple of this. It is 1 if that says nothing new.
    pub modulus: u64,
    pub checks_bounds: bool,
}

/// What one variable does to a polynomial.
struct Influence {
    /// It changes the value by multiples of this.
    stride: u64,
    /// Its share in the width of the polynomial's bounds.
    share: f64,
    size: f64,
    /// A bit for each variable that it must differ from.
    rivals: u64,
    /// And for each that it is known to be above or below.
    ordered: u64,
    /// How many steps it takes to find its values if it comes last.
    steps_if_last: f64,
}

pub(super) struct Influences {
    all: Vec<Influence>,
    /// About how many roots there are.
    pub roots: f64,
}

/// Some variables that have no value yet.
#[derive(Clone, Copy, Default)]
struct Open {
    vars: u64,
    /// 0 if there are none.
    modulus: u64,
    share: f64,
}

impl Open {
    fn with(self, var: usize, influence: &Influence) -> Open {
        let modulus = small_gcd(self.modulus, influence.stride);
        Open { vars: self.vars | 1 << var, modulus, share: self.share + influence.share }
    }

    /// The chance that a partial row passes both tests. The numbers are fitted to products of words: values crowd in
    /// the middle of their bounds, and products are more often multiples than other numbers are.
    fn chance(self) -> f64 {
        (4.0 * self.share).min(1.0) / (self.modulus as f64).powf(0.8)
    }
}

impl Influence {
    /// About how many values are left to it, if all variables but the open ones have theirs.
    fn choices(&self, open: u64) -> f64 {
        let free = self.size - f64::from((self.rivals & !open).count_ones());
        (free / f64::from(1 + (self.ordered & !open).count_ones())).max(1.0)
    }
}

impl Influences {
    pub fn of(polynomial: &Polynomial, plan: &Plan, gaps: &Gaps) -> Influences {
        assert!(polynomial.vars.len() <= 64, "a set of variables is one word");
        let ends: Vec<Ends> = polynomial.vars.iter().map(|&var| plan.domain(var).ends()).collect();
        let mut middles = polynomial.constants.clone();
        for (weights, &ends) in polynomial.weights.iter().zip(&ends) {
            for (middle, weight) in middles.iter_mut().zip(weights) {
                *middle += weight * middle_of(ends);
            }
        }

        let mut all = Vec::new();
        for (at, &var) in polynomial.vars.iter().enumerate() {
            let (low, high) = polynomial.bounds(|factor| {
                let weight = polynomial.weights[at][factor];
                let others = middles[factor] - weight * middle_of(ends[at]);
                let [from, to] = [ends[at].0, ends[at].1].map(|end| others + weight * end);
                (from.min(to), from.max(to))
            });
            let size = plan.domain(var).size() as f64;
            let by_halving = size.min(2.0 * size.log2());
            let steps_if_last = if polynomial.only_power(at).is_some() { size.min(2.0) } else { by_halving };
            let is_ordered = |&other: &usize| gaps[at][other].or(gaps[other][at]).is_some();
            let ordered = (0..gaps.len()).filter(is_ordered).fold(0, |set, other| set | 1 << other);
            let share = (high - low + 1) as f64;
            all.push(Influence { stride: stride(polynomial, at), share, size, rivals: 0, ordered, steps_if_last });
        }
        for (a, b) in plan.houses.differing_pairs(&polynomial.vars) {
            all[a].rivals |= 1 << b;
            all[b].rivals |= 1 << a;
        }
        let width: f64 = all.iter().map(|influence| influence.share).sum();
        let mut roots = 1.0 / width;
        for (at, influence) in all.iter_mut().enumerate() {
            influence.share /= width;
            roots *= influence.choices(u64::MAX << at);
        }
        Influences { all, roots }
    }

    /// The cheapest of the greedy orders that end in each variable.
    pub fn schedule(&self) -> Schedule {
        let schedules = (0..self.all.len()).map(|last| self.schedule_of(&self.order_ending_in(last)));
        schedules.min_by(|a, b| a.steps.total_cmp(&b.steps)).expect("the polynomial has a variable")
    }

    /// Each variable, with those that come after it.
    fn order_ending_in(&self, last: usize) -> Vec<(usize, Open)> {
        let mut order = vec![(last, Open::default())];
        let mut open = Open::default().with(last, &self.all[last]);
        loop {
            let mut best = None;
            let mut fewest = f64::INFINITY;
            for (var, influence) in self.all.iter().enumerate().filter(|(var, _)| open.vars >> var & 1 == 0) {
                let survivors = open.with(var, influence).chance() / influence.choices(open.vars);
                if survivors < fewest {
                    best = Some(var);
                    fewest = survivors;
                }
            }
            let Some(var) = best else { break };
            order.push((var, open));
            open = open.with(var, &self.all[var]);
        }
        order.reverse();
        order
    }

    fn schedule_of(&self, order: &[(usize, Open)]) -> Schedule {
        let mut schedule = Schedule { stages: Vec::new(), steps: 0.0 };
        let mut rows = 1.0;
        let mut chance = 1.0;
        let mut checked = 1;
        for &(var, open) in order {
            let influence = &self.all[var];
            let choices = influence.choices(open.vars);
            schedule.steps +=
                rows * chance * if open.vars == 0 { choices.min(influence.steps_if_last) } else { choices };
            rows *= choices;
            chance = open.chance();
            let modulus = if open.modulus > checked { open.modulus } else { 1 };
            checked = open.modulus;
            schedule.stages.push(Stage { var, modulus, checks_bounds: open.share < 0.9 });
        }
        schedule
    }
}

fn middle_of((low, high): Ends) -> i64 {
    low + (high - low) / 2
}

/// A number that divides each change which a variable makes to the polynomial.
fn stride(polynomial: &Polynomial, var: usize) -> u64 {
    let mut stride = 0;
    for term in &polynomial.terms {
        let coefficient = u64::try_from(term.coefficient.unsigned_abs()).unwrap_or(1);
        for weight in polynomial.weights[var][term.factors.clone()].iter().map(|weight| weight.unsigned_abs()) {
            stride = small_gcd(stride, weight.checked_mul(coefficient).unwrap_or(weight));
        }
    }
    stride.max(1)
}
