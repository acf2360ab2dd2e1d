//! Tables of allowed rows, over direct literals. Propagation removes every value that is in no live row.
//!
//! For two variables, each value implies one of its supports or, where that is shorter, rules out its few
//! conflicts. For more, each row gets a literal that implies its values, and each value implies one of its rows.
//! The many tables for products of digits are lighter: their inputs imply their outputs, with no literal a row.

use super::Encoder;
use crate::presolve::{Role, Table};
use crate::sat::Lit;

impl Encoder<'_> {
    pub(super) fn table(&mut self, table: &Table) {
        let is_live =
            |row: &&[i64]| table.vars.iter().zip(*row).all(|(&var, &value)| self.domains.contains(var, value));
        let rows: Vec<&[i64]> = table.rows().filter(is_live).collect();
        let open: Vec<usize> =
            (0..table.vars.len()).filter(|&at| self.domains.value(table.vars[at]).is_none()).collect();
        let domains: Vec<_> = open.iter().map(|&at| self.domains.domain(table.vars[at])).collect();
        if rows.len() as u64 == domains.iter().map(|domain| domain.size()).product::<u64>() {
            return;
        } else if rows.is_empty() {
            return self.add([]);
        } else if table.role == Role::Estimate {
            return self.estimate(&table.vars, &rows);
        }
        let integers: Vec<_> = open.iter().map(|&at| self.var_integer(table.vars[at])).collect();
        let lits: Vec<_> = integers.into_iter().map(|id| self.direct(id)).collect();
        let rank = |row: &[i64], column: usize| domains[column].rank(row[open[column]]);
        if let [row] = rows[..] {
            return lits.iter().enumerate().for_each(|(column, lits)| self.add([lits[rank(row, column)]]));
        } else if let [a, b] = &lits[..] {
            let (mut forward, mut backward) = (vec![0u64; a.len()], vec![0u64; b.len()]);
            for row in &rows {
                forward[rank(row, 0)] |= 1 << rank(row, 1);
                backward[rank(row, 1)] |= 1 << rank(row, 0);
            }
            return self.binary_table([a, b], [&forward, &backward]);
        }
        if table.role == Role::Product && open.starts_with(&[0, 1]) {
            let ranks: Vec<Vec<usize>> =
                rows.iter().map(|row| (0..open.len()).map(|column| rank(row, column)).collect()).collect();
            let (x, y) = (table.vars[0], table.vars[1]);
            let is_excluded = |a, b| domains[0].nth(a) == domains[1].nth(b) && self.plan.differ(x, y);
            let excluded: Vec<bool> = (0..lits[0].len() * lits[1].len())
                .map(|at| is_excluded(at / lits[1].len(), at % lits[1].len()))
                .collect();
            return self.function_table(&lits, &ranks, excluded);
        }
        let chosen: Vec<Lit> =
            rows.iter().map(|row| if open.len() == 1 { lits[0][rank(row, 0)] } else { self.fresh() }).collect();
        for (column, lits) in lits.iter().enumerate() {
            let mut supports = vec![Vec::new(); lits.len()];
            rows.iter().zip(&chosen).for_each(|(row, &chosen)| supports[rank(row, column)].push(chosen));
            for (&lit, supports) in lits.iter().zip(supports).filter(|(lit, supports)| supports[..] != [**lit]) {
                supports.iter().for_each(|&chosen| self.add([!chosen, lit]));
                self.add(supports.into_iter().chain([!lit]));
            }
        }
    }

    /// Each pair of inputs implies its outputs, or is ruled out. `covered` marks pairs that something else rules out.
    fn function_table(&mut self, lits: &[std::sync::Arc<[Lit]>], rows: &[Vec<usize>], mut covered: Vec<bool>) {
        let width = lits[1].len();
        for row in rows {
            covered[row[0] * width + row[1]] = true;
            (2..lits.len())
                .for_each(|output| self.add([!lits[0][row[0]], !lits[1][row[1]], lits[output][row[output]]]));
        }
        for at in (0..covered.len()).filter(|&at| !covered[at]) {
            self.add([!lits[0][at / width], !lits[1][at % width]]);
        }
        for (input, output) in (0..2).flat_map(|input| (2..lits.len()).map(move |output| (input, output))) {
            let mut supports = vec![0u64; lits[input].len()];
            rows.iter().for_each(|row| supports[row[input]] |= 1 << row[output]);
            for (own, supports) in lits[input].iter().zip(supports) {
                (0..lits[output].len())
                    .filter(|at| supports >> at & 1 == 0)
                    .for_each(|at| self.add([!*own, !lits[output][at]]));
            }
        }
    }

    /// `supports[side][rank]` has a bit for each value of the other side that goes with this one.
    fn binary_table(&mut self, lits: [&[Lit]; 2], supports: [&[u64]; 2]) {
        const FEW_CONFLICTS: usize = 3;
        let conflicts = |side: usize, rank: usize| lits[1 - side].len() - supports[side][rank].count_ones() as usize;
        let is_loose = (0..2).all(|side| {
            (0..lits[side].len())
                .all(|rank| conflicts(side, rank) <= FEW_CONFLICTS && 2 * conflicts(side, rank) < lits[1 - side].len())
        });
        for side in 0..2 {
            for (rank, &own) in lits[side].iter().enumerate().filter(|&(rank, _)| conflicts(side, rank) > 0) {
                let others = |truth: bool| {
                    lits[1 - side]
                        .iter()
                        .enumerate()
                        .filter(move |(at, _)| (supports[side][rank] >> at & 1 == 1) == truth)
                        .map(|(_, &lit)| lit)
                };
                if is_loose && side == 0 {
                    others(false).for_each(|other| self.add([!own, !other]));
                }
                if !is_loose || conflicts(side, rank) > 1 {
                    self.add(others(true).chain([!own]));
                }
            }
        }
    }
}
