//! A finished formula, and how to read a solution out of a model of it.

use std::sync::Arc;

use super::notes::Notes;
use crate::model::{Domain, VarId};
use crate::sat::lazy::Lazy;
use crate::sat::{Assignment, Cnf, Lit};

pub(crate) struct Encoding {
    pub cnf: Cnf,
    pub lazy: Vec<Lazy>,
    pub notes: Option<Notes>,
    /// One for each of the model's variables.
    pub readouts: Vec<Readout>,
    /// The solution's own variables that presolve left open.
    pub(super) open: Vec<VarId>,
}

impl Encoding {
    pub fn values(&self, assignment: &Assignment) -> Vec<i64> {
        self.readouts.iter().map(|readout| readout.value(assignment)).collect()
    }

    /// The clause that rules out one solution. It ranges over the solution's own unknowns, never over helpers.
    pub fn blocking_clause(&self, values: &[i64]) -> Vec<Lit> {
        let mut clause = Vec::with_capacity(self.open.len());
        for var in &self.open {
            self.readouts[var.index()].differs_from(values[var.index()], &mut clause);
        }
        clause
    }
}

/// Where the value of a variable can be read in a model.
pub(crate) enum Readout {
    Fixed(i64),
    Direct(Domain, Arc<[Lit]>),
    Order(Domain, Arc<[Lit]>),
    /// An offset, and bits from the lowest.
    Binary(i64, Arc<[Lit]>),
}

impl Readout {
    /// An assignment that is no model may give no value a literal. It reads as the least.
    pub fn value(&self, model: &Assignment) -> i64 {
        match self {
            Readout::Fixed(value) => *value,
            Readout::Direct(domain, lits) => domain.nth(lits.iter().position(|&lit| model.holds(lit)).unwrap_or(0)),
            Readout::Order(domain, lits) => domain.nth(lits.iter().rposition(|&lit| model.holds(lit)).unwrap_or(0)),
            Readout::Binary(offset, bits) => {
                offset + bits.iter().rev().fold(0, |value, &bit| 2 * value + i64::from(model.holds(bit)))
            }
        }
    }

    /// Adds literals of which one holds just when the variable differs from a value of its domain.
    pub fn differs_from(&self, value: i64, clause: &mut Vec<Lit>) {
        match self {
            Readout::Fixed(_) => {}
            Readout::Direct(domain, lits) => clause.push(!lits[domain.rank(value)]),
            Readout::Order(domain, lits) => clause.extend([!lits[domain.rank(value)], lits[domain.rank(value) + 1]]),
            Readout::Binary(offset, bits) => {
                clause.extend(bits.iter().enumerate().map(|(at, bit)| bit.when((value - offset) >> at & 1 == 0)));
            }
        }
    }
}
