//! Counts of literals that need no counter: at most one, at least one, and any count over a handful.

use crate::encode::gates::{Gates, Guard};
use crate::sat::Lit;

pub(in crate::encode) fn pairwise(gates: &mut Gates, lits: &[Lit], guard: &Guard) {
    for (at, &a) in lits.iter().enumerate() {
        for &b in &lits[..at] {
            gates.add_if(guard, [!a, !b]);
        }
    }
}

/// Many literals get Chen's product encoding, in 2n clauses. They are set out in a grid, in which at most one row and
/// one column may be used.
pub(in crate::encode) fn at_most_one(gates: &mut Gates, lits: &[Lit], guard: &Guard) {
    const SMALLEST_GRID: usize = 4;
    if lits.len() <= gates.tuning.most_pairwise.max(SMALLEST_GRID) {
        return pairwise(gates, lits, guard);
    }
    let width = lits.len().isqrt();
    let mut lines = |kind: &str, count: usize| -> Vec<Lit> {
        (1..=count).map(|at| gates.fresh(|| format!("{kind} {at} of an at-most-one grid is used"))).collect()
    };
    let rows = lines("row", lits.len().div_ceil(width));
    let columns = lines("column", width);
    for (at, &lit) in lits.iter().enumerate() {
        gates.add([!lit, rows[at / width]]);
        gates.add([!lit, columns[at % width]]);
    }
    at_most_one(gates, &rows, guard);
    at_most_one(gates, &columns, guard);
}

/// Forbids each run of counts `a..=b` that is not allowed: no `a` literals are true while `n - b` others are false.
/// These are all the prime implicates, so propagation is complete.
pub(in crate::encode) fn spell_out(gates: &mut Gates, lits: &[Lit], allowed: impl Fn(usize) -> bool, guard: &Guard) {
    let forbidden: Vec<usize> = (0..=lits.len()).filter(|&count| !allowed(count)).collect();
    let subsets = |size: usize| (0..1u32 << lits.len()).filter(move |subset| subset.count_ones() as usize == size);
    for run in forbidden.chunk_by(|a, b| a + 1 == *b) {
        for ones in subsets(run[0]) {
            for zeros in subsets(lits.len() - run[run.len() - 1]).filter(|zeros| zeros & ones == 0) {
                let chosen = lits.iter().enumerate().filter(|(at, _)| (ones | zeros) >> at & 1 == 1);
                gates.add_if(guard, chosen.map(|(at, lit)| lit.when(zeros >> at & 1 == 1)));
            }
        }
    }
}

/// Requires from `low` to `high` of the literals to hold. Returns false, having added nothing, if that needs a counter.
pub(in crate::encode) fn require(gates: &mut Gates, lits: &[Lit], low: usize, high: usize, guard: &Guard) -> bool {
    if lits.len() <= gates.tuning.most_spelled_out {
        spell_out(gates, lits, |count| (low..=high).contains(&count), guard);
        return true;
    }
    let negated: Vec<Lit> = lits.iter().map(|&lit| !lit).collect();
    require_few(gates, lits, low, high, guard)
        || require_few(gates, &negated, lits.len() - high, lits.len() - low, guard)
}

fn require_few(gates: &mut Gates, lits: &[Lit], low: usize, high: usize, guard: &Guard) -> bool {
    match high {
        _ if low > 1 => return false,
        0 => {
            for &lit in lits {
                gates.add_if(guard, [!lit]);
            }
        }
        1 => at_most_one(gates, lits, guard),
        _ if high < lits.len() => return false,
        _ => {}
    }
    if low == 1 {
        gates.add_if(guard, lits.iter().copied());
    }
    true
}
