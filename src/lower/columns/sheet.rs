//! A sum that must come to 0, laid out in places.

use std::collections::BTreeMap;

use dashu_int::IBig;

use crate::model::{Domain, VarId, number};
use crate::plan::{Helper, Linear, MODEST, Plan};

#[derive(Clone, Copy)]
pub(super) enum Digit {
    Known(i64),
    Var(VarId),
}

pub(super) struct Sheet {
    base: u32,
    /// The weight of each variable in each place, the units first.
    places: Vec<BTreeMap<VarId, i64>>,
    pub constant: IBig,
}

/// The equation of one place.
pub(super) struct Column {
    pub equation: Linear,
    /// What it carries out. The last column carries nothing.
    pub carry: Option<VarId>,
}

impl Sheet {
    pub fn new(base: u32) -> Sheet {
        Sheet { base, places: Vec::new(), constant: IBig::ZERO }
    }

    fn widen_to(&mut self, places: usize) {
        if self.places.len() < places {
            self.places.resize_with(places, BTreeMap::new);
        }
    }

    /// Adds a multiple of some digits, the units first, moved left by some places.
    pub fn add(&mut self, factor: &IBig, shift: usize, digits: &[Digit]) {
        let sign = if number::is_negative(factor) { -1 } else { 1 };
        let weights = number::digits(factor, self.base);
        self.widen_to(shift + digits.len() + weights.len().saturating_sub(1));
        for (place, digit) in (shift..).zip(digits) {
            match *digit {
                Digit::Known(0) => {}
                Digit::Known(value) => self.constant += factor * value * IBig::from(self.base).pow(place),
                Digit::Var(var) => {
                    for (further, weight) in weights.iter().enumerate() {
                        *self.places[place + further].entry(var).or_default() += sign * weight;
                    }
                }
            }
        }
    }

    /// Moves the nearest multiple of the base in each weight of a place on to the next place.
    fn fold_weights(&mut self, place: usize) {
        let base = i64::from(self.base);
        let mut folded = std::mem::take(&mut self.places[place]);
        for (&var, weight) in folded.iter_mut().filter(|(_, weight)| weight.abs() > base / 2) {
            let over = (*weight + weight.signum() * (base / 2)) / base;
            *weight -= over * base;
            self.widen_to(place + 2);
            *self.places[place + 1].entry(var).or_default() += over;
        }
        self.places[place] = folded;
    }

    /// One equation a place, from the units. The carries between them are added to the plan.
    pub fn into_columns(mut self, plan: &mut Plan, fold_weights: bool) -> Option<Vec<Column>> {
        let base = i64::from(self.base);
        // With the longer side positive, the carries are the ones that a person writes.
        let sign = if self.places.iter().flat_map(BTreeMap::values).sum::<i64>() < 0 { -1 } else { 1 };
        let constant_sign = if number::is_negative(&self.constant) { -sign } else { sign };
        let constants = number::digits(&self.constant, self.base);
        self.widen_to(constants.len().max(1));

        let mut columns: Vec<Column> = Vec::new();
        while columns.len() < self.places.len() {
            let place = columns.len();
            if fold_weights {
                self.fold_weights(place);
            }
            let weighted = self.places[place].iter().filter(|&(_, &weight)| weight != 0);
            let mut terms: Vec<(i64, VarId)> = weighted.map(|(&var, weight)| (sign * weight, var)).collect();
            if let Some(carry_in) = columns.last().and_then(|column| column.carry) {
                terms.push((1, carry_in));
            }
            let constant = constant_sign * constants.get(place).copied().unwrap_or(0);
            let carries = carry_domain(plan, &terms, constant, base)?;
            let is_last = place + 1 == self.places.len();
            let carry = (!is_last).then(|| plan.add_helper(carries, Helper::Carry(place + 1)));
            terms.extend(carry.map(|carry| (-base, carry)));
            columns.push(Column { equation: Linear::equation(terms, -constant), carry });
        }
        Some(columns)
    }
}

/// What a column can carry out. If it can reach no multiple of the base, any one value fails its equation.
fn carry_domain(plan: &Plan, terms: &[(i64, VarId)], constant: i64, base: i64) -> Option<Domain> {
    let mut low = constant;
    let mut high = constant;
    for &(weight, var) in terms {
        let (least, most) = plan.domain(var).ends();
        low += (weight * least).min(weight * most);
        high += (weight * least).max(weight * most);
    }
    let rounded_up = -(-low).div_euclid(base);
    let rounded_down = high.div_euclid(base);
    (high - low < MODEST).then_some(Domain::Range(rounded_up.min(rounded_down), rounded_down))
}
