//! Counts of literals that need no counter: at most one, and any count over a handful.

use super::Encoder;
use crate::sat::Lit;

/// Up to here, "at most one" is a clause for each pair. The smaller encodings add variables that the solver
/// decides badly: with them a hard 25×25 sudoku takes a hundred times as long.
pub(super) const MOST_PAIRWISE: usize = 36;
/// Up to here, any set of counts is cheaper as plain clauses than as a counter.
pub(super) const MOST_SPELLED_OUT: usize = 6;

impl Encoder<'_> {
    pub(super) fn pairwise(&mut self, lits: &[Lit], unless: &[Lit]) {
        for (at, &a) in lits.iter().enumerate() {
            lits[..at].iter().for_each(|&b| self.add_unless(unless, [!a, !b]));
        }
    }

    /// Many literals are set out in a grid, in which at most one row and one column may be used: 2n clauses.
    pub(super) fn at_most_one(&mut self, lits: &[Lit], unless: &[Lit]) {
        if lits.len() <= MOST_PAIRWISE {
            return self.pairwise(lits, unless);
        }
        let width = lits.len().isqrt();
        let [rows, columns] =
            [lits.len().div_ceil(width), width].map(|count| (0..count).map(|_| self.fresh()).collect::<Vec<_>>());
        for (at, &lit) in lits.iter().enumerate() {
            self.add([!lit, rows[at / width]]);
            self.add([!lit, columns[at % width]]);
        }
        self.at_most_one(&rows, unless);
        self.at_most_one(&columns, unless);
    }

    /// Forbids each run of counts `a..=b` that is not allowed: no `a` literals are true while `n - b` others are
    /// false. These are all the prime implicates, so propagation is complete.
    pub(super) fn spell_out_count(&mut self, lits: &[Lit], allowed: impl Fn(usize) -> bool, unless: &[Lit]) {
        let counts: Vec<usize> = (0..=lits.len()).filter(|&count| !allowed(count)).collect();
        let subsets = |size: usize| (0..1u32 << lits.len()).filter(move |subset| subset.count_ones() as usize == size);
        for run in counts.chunk_by(|a, b| a + 1 == *b) {
            for ones in subsets(run[0]) {
                for zeros in subsets(lits.len() - run[run.len() - 1]).filter(|zeros| zeros & ones == 0) {
                    let chosen = lits.iter().enumerate().filter(|(at, _)| (ones | zeros) >> at & 1 == 1);
                    self.add_unless(unless, chosen.map(|(at, lit)| lit.when(zeros >> at & 1 == 1)));
                }
            }
        }
    }
}
