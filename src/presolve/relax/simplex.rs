//! The dual simplex method on a dense tableau, for variables that all have two bounds.
//!
//! With each variable at its cheaper bound the start is dual feasible, and every step keeps it so. It may therefore
//! stop at any step, and its multipliers still give a bound.

use crate::budget::Budget;

const TOLERANCE: f64 = 1e-7;

/// Minimises `costs · x`, where each `x` and each row's sum has bounds.
pub(super) struct Simplex {
    /// Of the columns, and then of the rows' sums.
    bounds: Vec<(f64, f64)>,
    /// Each basic variable as a sum of multiples of the others, row after row.
    tableau: Vec<f64>,
    basic: Vec<usize>,
    basic_values: Vec<f64>,
    nonbasic: Vec<usize>,
    is_at_top: Vec<bool>,
    reduced_costs: Vec<f64>,
}

/// A multiplier for each row.
pub(super) enum Multipliers {
    /// With these, the rows give a bound on the cost. It is reached where the columns have the `values`.
    Bounding { multipliers: Vec<f64>, values: Vec<f64> },
    /// With these or with their negations, the rows seem to contradict each other.
    Refuting(Vec<f64>),
}

impl Simplex {
    /// `bounds` are those of the columns and then of the rows. A row lists its columns with their factors.
    pub fn new<Row>(costs: Vec<f64>, rows: impl ExactSizeIterator<Item = Row>, bounds: Vec<(f64, f64)>) -> Simplex
    where
        Row: IntoIterator<Item = (f64, usize)>,
    {
        let width = costs.len();
        let mut simplex = Simplex {
            tableau: vec![0.0; width * rows.len()],
            basic: (width..bounds.len()).collect(),
            basic_values: vec![0.0; rows.len()],
            nonbasic: (0..width).collect(),
            is_at_top: costs.iter().map(|&cost| cost < 0.0).collect(),
            reduced_costs: costs,
            bounds,
        };
        for (row, terms) in rows.enumerate() {
            for (factor, column) in terms {
                simplex.tableau[row * width + column] = factor;
                simplex.basic_values[row] += factor * simplex.nonbasic_value(column);
            }
        }
        simplex
    }

    fn nonbasic_value(&self, column: usize) -> f64 {
        let (low, high) = self.bounds[self.nonbasic[column]];
        if self.is_at_top[column] { high } else { low }
    }

    fn row(&self, row: usize) -> &[f64] {
        &self.tableau[row * self.nonbasic.len()..][..self.nonbasic.len()]
    }

    /// Stops after changing about `steps` entries of the tableau.
    pub fn solve(mut self, steps: &mut usize, budget: &Budget) -> Multipliers {
        while *steps > 0
            && budget.check().is_ok()
            && let Some((row, shortfall)) = self.furthest_out()
        {
            let Some(column) = self.entering(row, shortfall) else {
                let mut multipliers = self.on_rows(self.row(row));
                if let Some(own) = self.basic[row].checked_sub(self.nonbasic.len()) {
                    multipliers[own] = -1.0;
                }
                return Multipliers::Refuting(multipliers);
            };
            *steps = steps.saturating_sub(self.pivot(row, column, shortfall));
        }
        Multipliers::Bounding { multipliers: self.on_rows(&self.reduced_costs), values: self.column_values() }
    }

    fn column_values(&self) -> Vec<f64> {
        let mut values = vec![0.0; self.bounds.len()];
        for (&variable, &value) in self.basic.iter().zip(&self.basic_values) {
            values[variable] = value;
        }
        for (column, &variable) in self.nonbasic.iter().enumerate() {
            values[variable] = self.nonbasic_value(column);
        }
        values.truncate(self.nonbasic.len());
        values
    }

    /// Of a number for each nonbasic variable, those that belong to the rows' sums.
    fn on_rows(&self, numbers: &[f64]) -> Vec<f64> {
        let mut of_rows = vec![0.0; self.basic.len()];
        for (&variable, &number) in self.nonbasic.iter().zip(numbers) {
            if let Some(row) = variable.checked_sub(self.nonbasic.len()) {
                of_rows[row] = number;
            }
        }
        of_rows
    }

    /// The basic variable that is furthest from its bounds, and how far it must rise to reach them.
    fn furthest_out(&self) -> Option<(usize, f64)> {
        let shortfall = |(&variable, &value): (&usize, &f64)| {
            let (low, high) = self.bounds[variable];
            value.max(low).min(high) - value
        };
        let shortfalls = self.basic.iter().zip(&self.basic_values).map(shortfall).enumerate();
        shortfalls.filter(|(_, shortfall)| shortfall.abs() > TOLERANCE).max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()))
    }

    /// Of the nonbasic variables that can move a row the right way, the one that does so most cheaply.
    fn entering(&self, row: usize, shortfall: f64) -> Option<usize> {
        let mut best: Option<(f64, usize)> = None;
        for (column, &factor) in self.row(row).iter().enumerate() {
            let (low, high) = self.bounds[self.nonbasic[column]];
            let must_fall = (factor > 0.0) != (shortfall > 0.0);
            if factor.abs() > TOLERANCE && low < high && must_fall == self.is_at_top[column] {
                let price = (self.reduced_costs[column] / factor).abs();
                if best.is_none_or(|(cheapest, _)| price < cheapest) {
                    best = Some((price, column));
                }
            }
        }
        best.map(|(_, column)| column)
    }

    /// Swaps a basic variable, which comes to rest at its bound, with a nonbasic one. Gives the work that it took.
    fn pivot(&mut self, row: usize, column: usize, shortfall: f64) -> usize {
        let width = self.nonbasic.len();
        let pivot = self.row(row)[column];
        let change = shortfall / pivot;
        // The entering variable in terms of the others and of the leaving one.
        let mut solved: Vec<f64> = self.row(row).iter().map(|factor| -factor / pivot).collect();
        solved[column] = 1.0 / pivot;

        let mut work = 2 * width + self.basic.len();
        for (entries, value) in self.tableau.chunks_exact_mut(width).zip(&mut self.basic_values) {
            if entries[column].abs() > TOLERANCE * TOLERANCE {
                *value += entries[column] * change;
                substitute(entries, column, &solved);
                work += width;
            }
        }
        substitute(&mut self.reduced_costs, column, &solved);
        self.tableau[row * width..][..width].copy_from_slice(&solved);
        self.basic_values[row] = self.nonbasic_value(column) + change;
        self.is_at_top[column] = shortfall < 0.0;
        std::mem::swap(&mut self.basic[row], &mut self.nonbasic[column]);
        work
    }
}

fn substitute(entries: &mut [f64], column: usize, solved: &[f64]) {
    let factor = std::mem::take(&mut entries[column]);
    for (entry, part) in entries.iter_mut().zip(solved) {
        *entry += factor * part;
    }
}
