//! Lists the roots of one polynomial within its variables' domains, by the stages of a schedule.

use std::ops::Range;

use super::neighbours::Gaps;
use super::polynomial::{Ends, Polynomial};
use super::schedule::{Schedule, Stage};
use crate::budget::Budget;
use crate::model::Domain;
use crate::plan::{Plan, bits};

/// With no more values than this, trying each is quicker than halving their range or solving for the last variable.
const FEW_VALUES: usize = 4;
/// The root of a power is taken in floating point, which is off by less than a half up to here.
const LARGEST_ROOT: i64 = 1 << 40;
/// A variable with more values than this is treated as a range, and not as a set of digits.
const MOST_DIGITS: usize = 16;
/// Where the bounds of a range leave other variables open, they rule out little in less than this part of it.
const FINEST_PART: usize = 32;
const CHECK_EVERY: u64 = 1 << 14;

/// A stage, with all that its loop needs.
pub(super) struct Level<'a> {
    stage: &'a Stage,
    domain: &'a Domain,
    /// A bit for each value, if all are from 0 to 63.
    digits: Option<u64>,
    /// The earlier variables that it must differ from.
    rivals: Vec<usize>,
    /// Those that it is above, and below, each by at least some gap.
    floors: Vec<(usize, i64)>,
    ceilings: Vec<(usize, i64)>,
    weights: &'a [i64],
    /// What the later variables can add to each factor.
    rest: Vec<Ends>,
    /// For the last variable, the one power in which it occurs.
    power: Option<u32>,
}

struct Lister<'a> {
    polynomial: &'a Polynomial,
    budget: &'a Budget,
    steps_left: &'a mut u64,
    take: &'a mut dyn FnMut(&[i64]) -> Option<()>,
    row: Vec<i64>,
    /// The value of each factor, with the open variables at 0.
    factors: Vec<i64>,
}

/// Gives `take` each root that repeats no value in a house. `None` if `take` gives that, or the steps run out.
pub(super) fn list(
    polynomial: &Polynomial,
    levels: &[Level],
    budget: &Budget,
    steps_left: &mut u64,
    take: &mut dyn FnMut(&[i64]) -> Option<()>,
) -> Option<()> {
    let row = vec![0; polynomial.vars.len()];
    let mut lister = Lister { polynomial, budget, steps_left, take, row, factors: polynomial.constants.clone() };
    lister.descend(levels)
}

pub(super) fn levels<'a>(
    polynomial: &'a Polynomial,
    schedule: &'a Schedule,
    plan: &'a Plan,
    gaps: &Gaps,
) -> Vec<Level<'a>> {
    let mut levels = Vec::new();
    let mut rest = vec![(0, 0); polynomial.constants.len()];
    for (at, stage) in schedule.stages.iter().enumerate().rev() {
        let var = polynomial.vars[stage.var];
        let domain = plan.domain(var);
        let (low, high) = domain.ends();
        let digits = (low >= 0 && high < 64).then(|| domain.values().fold(0, |mask, value| mask | 1 << value));
        let earlier = schedule.stages[..at].iter().map(|stage| stage.var);
        let floors = earlier.clone().filter_map(|other| Some((other, gaps[other][stage.var]?))).collect();
        let ceilings = earlier.clone().filter_map(|other| Some((other, gaps[stage.var][other]?))).collect();
        let rivals = earlier.filter(|&other| plan.houses.differ(var, polynomial.vars[other])).collect();
        let weights = &polynomial.weights[stage.var];
        let is_solvable = |&power: &u32| levels.is_empty() && (power == 1 || low.abs().max(high) < LARGEST_ROOT);
        let power = polynomial.only_power(stage.var).filter(is_solvable);
        levels.push(Level { stage, domain, digits, rivals, floors, ceilings, weights, rest: rest.clone(), power });
        for (ends, &weight) in rest.iter_mut().zip(weights) {
            *ends = widened(*ends, weight, (low, high));
        }
    }
    levels.reverse();
    levels
}

fn widened((least, most): Ends, weight: i64, (low, high): Ends) -> Ends {
    (least + (weight * low).min(weight * high), most + (weight * low).max(weight * high))
}

fn is_multiple(value: i128, modulus: u64) -> bool {
    match u64::try_from(value.unsigned_abs()) {
        Ok(small) => small.is_multiple_of(modulus),
        Err(_) => value.unsigned_abs().is_multiple_of(modulus.into()),
    }
}

/// The nearest whole number to `top / bottom`, or to its root. It is the only one that can be exact.
fn nearest_root(top: i128, bottom: i128, power: u32) -> Option<i64> {
    let quotient = match (i64::try_from(top), i64::try_from(bottom)) {
        _ if power == 1 => return i64::try_from(top / bottom).ok(),
        (Ok(top), Ok(bottom)) => top as f64 / bottom as f64,
        _ => top as f64 / bottom as f64,
    };
    let size = if power == 2 { quotient.abs().sqrt() } else { quotient.abs().powf(1.0 / f64::from(power)) };
    Some((size + 0.5).copysign(quotient) as i64)
}

impl Lister<'_> {
    fn step(&mut self) -> Option<()> {
        *self.steps_left = self.steps_left.checked_sub(1)?;
        if self.steps_left.is_multiple_of(CHECK_EVERY) { self.budget.check().ok() } else { Some(()) }
    }

    fn shift(&mut self, level: &Level, by: i64) {
        for (factor, weight) in self.factors.iter_mut().zip(level.weights) {
            *factor += weight * by;
        }
    }

    /// Goes through the values of the first level's variable.
    fn descend(&mut self, levels: &[Level]) -> Option<()> {
        let level = &levels[0];
        let mut digits = level.digits.unwrap_or(u64::MAX);
        for &rival in &level.rivals {
            if let digit @ 0..64 = self.row[rival] {
                digits &= !(1 << digit);
            }
        }
        let count = digits.count_ones() as usize;
        if let Some(power) = level.power.filter(|_| count > FEW_VALUES) {
            return self.solve(levels, power);
        } else if level.digits.is_none() || count > MOST_DIGITS {
            return self.halve(levels, self.ranks(level));
        }
        for digit in bits(digits) {
            self.suppose(levels, digit)?;
        }
        Some(())
    }

    /// The ranks of the values that keep a variable in order with the earlier ones.
    fn ranks(&self, level: &Level) -> Range<usize> {
        let (low, high) = level.domain.ends();
        let low = level.floors.iter().fold(low, |low, &(other, gap)| low.max(self.row[other] + gap));
        let high = level.ceilings.iter().fold(high, |high, &(other, gap)| high.min(self.row[other] - gap));
        level.domain.rank(low)..level.domain.rank(high + 1)
    }

    /// Goes through the values at some ranks, unless the bounds rule out all of them.
    fn halve(&mut self, levels: &[Level], ranks: Range<usize>) -> Option<()> {
        let level = &levels[0];
        let is_fine = levels.len() > 1 && ranks.len() <= level.domain.size() as usize / FINEST_PART;
        if is_fine || ranks.len() <= FEW_VALUES {
            for rank in ranks {
                self.suppose_if_free(levels, level.domain.nth(rank))?;
            }
            return Some(());
        }
        self.step()?;
        let ends = (level.domain.nth(ranks.start), level.domain.nth(ranks.end - 1));
        if self.may_vanish(|factor| widened(level.rest[factor], level.weights[factor], ends)) {
            let middle = ranks.start + ranks.len() / 2;
            self.halve(levels, ranks.start..middle)?;
            self.halve(levels, middle..ranks.end)?;
        }
        Some(())
    }

    /// Finds the last variable from `a + b * var^power = 0`.
    fn solve(&mut self, levels: &[Level], power: u32) -> Option<()> {
        let level = &levels[0];
        self.step()?;
        let at_zero = self.polynomial.value(&self.factors);
        self.shift(level, 1);
        let slope = self.polynomial.value(&self.factors) - at_zero;
        self.shift(level, -1);
        if slope == 0 {
            return self.halve(levels, self.ranks(level));
        }
        let Some(root) = nearest_root(-at_zero, slope, power) else { return Some(()) };
        if level.domain.contains(root) {
            self.suppose_if_free(levels, root)?;
        }
        if power.is_multiple_of(2) && root > 0 && level.domain.contains(-root) {
            self.suppose_if_free(levels, -root)?;
        }
        Some(())
    }

    fn suppose_if_free(&mut self, levels: &[Level], value: i64) -> Option<()> {
        let is_taken = levels[0].rivals.iter().any(|&rival| self.row[rival] == value);
        if is_taken { Some(()) } else { self.suppose(levels, value) }
    }

    fn suppose(&mut self, levels: &[Level], value: i64) -> Option<()> {
        let level = &levels[0];
        self.step()?;
        self.row[level.stage.var] = value;
        self.shift(level, value);
        if levels.len() == 1 {
            if self.polynomial.value(&self.factors) == 0 {
                (self.take)(&self.row)?;
            }
        } else if self.passes(level) {
            self.descend(&levels[1..])?;
        }
        self.shift(level, -value);
        Some(())
    }

    fn passes(&self, level: &Level) -> bool {
        let Stage { modulus, checks_bounds, .. } = *level.stage;
        (modulus == 1 || is_multiple(self.polynomial.value(&self.factors), modulus))
            && (!checks_bounds || self.may_vanish(|factor| level.rest[factor]))
    }

    /// Whether the bounds allow 0, given what can still be added to each factor.
    fn may_vanish(&self, rest: impl Fn(usize) -> Ends) -> bool {
        let (low, high) = self.polynomial.bounds(|factor| {
            let (least, most) = rest(factor);
            (self.factors[factor] + least, self.factors[factor] + most)
        });
        low <= 0 && 0 <= high
    }
}
