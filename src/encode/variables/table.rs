//! Tables of allowed rows, over direct literals. Propagation removes every value that is in no live row.
//!
//! For two variables, each value implies one of its supports or, where that is shorter, rules out its few
//! conflicts. For more, each row gets a literal that implies its values, and each value implies one of its rows.
//! The many tables for products of digits are lighter: their inputs imply their outputs, with no literal a row.

use std::sync::Arc;

use super::estimate;
use super::store::Variables;
use crate::encode::gates::{Gates, listed};
use crate::model::Domain;
use crate::plan::{Role, Table, bits};
use crate::sat::Lit;

/// A table over its open variables, with each value as its rank.
struct Ranked {
    /// The direct literals of each variable.
    lits: Vec<Arc<[Lit]>>,
    /// Row after row.
    ranks: Vec<usize>,
}

pub(in crate::encode) fn require(vars: &mut Variables, table: &Table) {
    let is_live = |row: &&[i64]| table.vars.iter().zip(*row).all(|(&var, &value)| vars.domains.contains(var, value));
    let rows: Vec<&[i64]> = table.rows().filter(is_live).collect();
    let open: Vec<usize> = (0..table.vars.len()).filter(|&at| vars.domains.value(table.vars[at]).is_none()).collect();
    let domains: Vec<Domain> = open.iter().map(|&at| vars.domains.domain(table.vars[at])).collect();
    if rows.len() as u64 == domains.iter().map(Domain::size).fold(1, u64::saturating_mul) {
        return;
    } else if rows.is_empty() {
        return vars.ints.gates.add([]);
    } else if table.role == Role::Estimate {
        return estimate::require(vars, &table.vars, &rows);
    }

    let mut ranked = Ranked { lits: Vec::new(), ranks: Vec::with_capacity(rows.len() * open.len()) };
    for &at in &open {
        let id = vars.integer(table.vars[at]);
        ranked.lits.push(vars.ints.direct(id));
    }
    for row in &rows {
        ranked.ranks.extend(open.iter().zip(&domains).map(|(&at, domain)| domain.rank(row[at])));
    }
    let gates = &mut vars.ints.gates;
    match open[..] {
        _ if rows.len() == 1 => ranked.require_only_row(gates),
        [_] => ranked.require_unary(gates),
        [_, _] if domains.iter().all(|domain| domain.size() <= 64) => ranked.require_binary(gates),
        [0, 1, ..] if table.role == Role::Product => {
            let differ = vars.houses.differ(table.vars[0], table.vars[1]);
            ranked.require_function(gates, |a, b| differ && domains[0].nth(a) == domains[1].nth(b));
        }
        _ => ranked.require_some_row(gates),
    }
}

impl Ranked {
    fn rows(&self) -> impl Iterator<Item = &[usize]> {
        self.ranks.chunks_exact(self.lits.len())
    }

    fn require_only_row(&self, gates: &mut Gates) {
        for (lits, &rank) in self.lits.iter().zip(&self.ranks) {
            gates.add([lits[rank]]);
        }
    }

    fn require_unary(&self, gates: &mut Gates) {
        for (rank, &lit) in self.lits[0].iter().enumerate() {
            if !self.ranks.contains(&rank) {
                gates.add([!lit]);
            }
        }
    }

    /// For each value of one variable, a bit for each value of another that shares a row with it.
    fn supports(&self, own: usize, other: usize) -> Vec<u64> {
        let mut supports = vec![0; self.lits[own].len()];
        for row in self.rows() {
            supports[row[own]] |= 1 << row[other];
        }
        supports
    }

    /// The literals of a variable's values that have a bit in a mask, or that have none.
    fn values(&self, column: usize, mask: u64, has_bit: bool) -> impl Iterator<Item = Lit> {
        let lits = &self.lits[column];
        let all = u64::MAX >> (64 - lits.len());
        bits(if has_bit { mask } else { all & !mask }).map(|rank| lits[rank as usize])
    }

    fn require_binary(&self, gates: &mut Gates) {
        const FEW_CONFLICTS: usize = 3;
        let supports = [self.supports(0, 1), self.supports(1, 0)];
        let conflicts = |side: usize, mask: u64| self.lits[1 - side].len() - mask.count_ones() as usize;
        let is_loose_at = |side: usize, mask: u64| {
            conflicts(side, mask) <= FEW_CONFLICTS && 2 * conflicts(side, mask) < self.lits[1 - side].len()
        };
        let is_loose = (0..2).all(|side| supports[side].iter().all(|&mask| is_loose_at(side, mask)));
        for (side, masks) in supports.iter().enumerate() {
            for (&own, &mask) in self.lits[side].iter().zip(masks) {
                if is_loose && side == 0 {
                    for other in self.values(1, mask, false) {
                        gates.add([!own, !other]);
                    }
                }
                // One conflict is all said by its clause above.
                if conflicts(side, mask) > usize::from(is_loose) {
                    gates.add(self.values(1 - side, mask, true).chain([!own]));
                }
            }
        }
    }

    /// Each pair of the first two variables implies the others, or is ruled out, unless it `is_excluded` elsewhere.
    fn require_function(&self, gates: &mut Gates, is_excluded: impl Fn(usize, usize) -> bool) {
        let lits = &self.lits;
        for row in self.rows() {
            for output in 2..lits.len() {
                gates.add([!lits[0][row[0]], !lits[1][row[1]], lits[output][row[output]]]);
            }
        }
        for (a, mask) in self.supports(0, 1).into_iter().enumerate() {
            for b in (0..lits[1].len()).filter(|&b| mask >> b & 1 == 0 && !is_excluded(a, b)) {
                gates.add([!lits[0][a], !lits[1][b]]);
            }
        }
        for input in 0..2 {
            for output in 2..lits.len() {
                for (&own, mask) in lits[input].iter().zip(self.supports(input, output)) {
                    for unsupported in self.values(output, mask, false) {
                        gates.add([!own, !unsupported]);
                    }
                }
            }
        }
    }

    fn require_some_row(&self, gates: &mut Gates) {
        let mut chosen = Vec::new();
        for row in self.rows() {
            let values = || Vec::from_iter(self.lits.iter().zip(row).map(|(lits, &rank)| lits[rank]));
            chosen.push(gates.fresh(|| format!("the row {}", listed(&values()))));
        }
        for (column, lits) in self.lits.iter().enumerate() {
            let mut rows_with = vec![Vec::new(); lits.len()];
            for (row, &is_chosen) in self.rows().zip(&chosen) {
                rows_with[row[column]].push(is_chosen);
            }
            for (&lit, rows) in lits.iter().zip(rows_with) {
                for &is_chosen in &rows {
                    gates.add([!is_chosen, lit]);
                }
                gates.add(rows.into_iter().chain([!lit]));
            }
        }
    }
}
