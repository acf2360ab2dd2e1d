//! The exact sum of a linear program's rows under some multipliers: its Lagrangian.
//!
//! With every amount in units of `1 / SCALE`, the cost of any solution is `least`, plus an excess for each variable,
//! plus one for each row whose sum is off its bound. No excess is negative.

use std::collections::BTreeMap;

use dashu_int::IBig;

use super::program::{Column, Program};
use crate::model::{VarId, number};

pub(super) const SCALE: i64 = 1 << 24;

/// What a variable adds to the cost.
pub(super) enum Excess {
    /// This much for each step up from its least value or, if negative, down from its greatest.
    Slope(IBig),
    /// For each of its values.
    ByValue(Vec<(i64, IBig)>),
}

pub(super) struct Combination {
    pub least: IBig,
    pub excesses: BTreeMap<VarId, Excess>,
    /// For each row, as the slope of a variable.
    pub row_slopes: Vec<IBig>,
}

fn cheapest(slope: &IBig, (low, high): (i64, i64)) -> IBig {
    slope * if number::is_negative(slope) { high } else { low }
}

impl Combination {
    /// For a cost of `costs · x`, which may be other than the program's own.
    pub fn new(program: &Program, costs: &[(i64, usize)], multipliers: impl Iterator<Item = f64>) -> Combination {
        let mut slopes = vec![IBig::ZERO; program.columns.len()];
        for &(factor, column) in costs {
            slopes[column] = IBig::from(factor) * SCALE;
        }
        let row_slopes: Vec<IBig> =
            multipliers.map(|multiplier| IBig::from((multiplier * SCALE as f64).round() as i128)).collect();
        let mut least = IBig::ZERO;
        for (row, row_slope) in program.rows.iter().zip(&row_slopes).filter(|(_, slope)| !slope.is_zero()) {
            least += cheapest(row_slope, (row.low, row.high));
            for &(factor, column) in &row.terms {
                slopes[column] -= row_slope * factor;
            }
        }

        let mut excesses = BTreeMap::new();
        let mut by_value: BTreeMap<VarId, Vec<(i64, IBig)>> = BTreeMap::new();
        for ((&column, &ends), slope) in program.columns.iter().zip(slopes) {
            match column {
                Column::Is(var, value) => by_value.entry(var).or_default().push((value, slope)),
                Column::Whole(var) => {
                    least += cheapest(&slope, ends);
                    excesses.insert(var, Excess::Slope(slope));
                }
            }
        }
        for (var, mut prices) in by_value {
            let lowest = prices.iter().map(|(_, price)| price).min().expect("a variable has a value").clone();
            for (_, price) in &mut prices {
                *price -= &lowest;
            }
            least += lowest;
            excesses.insert(var, Excess::ByValue(prices));
        }
        Combination { least, excesses, row_slopes }
    }

    /// Whether some multipliers, or their negations, show that the rows have no solution: that a cost of 0 is above 0.
    pub fn refutes(program: &Program, multipliers: &[f64]) -> bool {
        let least =
            |sign: f64| Combination::new(program, &[], multipliers.iter().map(|multiplier| sign * multiplier)).least;
        least(1.0) > IBig::ZERO || least(-1.0) > IBig::ZERO
    }
}
