//! Unit propagation over a whole formula, done once before it is loaded.
//!
//! varisat walks all its clauses each time that it finds a new unit, and loading a clause costs far more than
//! looking at it. So it is given only what propagation leaves.

use super::{Cnf, Lit};

/// For each variable, itself or the constant that follows from the clauses and `units`. `None` on a conflict.
pub(super) fn propagate(cnf: &Cnf, units: &[Lit]) -> Option<Vec<Lit>> {
    let mut known: Vec<Lit> = (0..=cnf.vars()).map(|var| Lit::new(var, true)).collect();
    let mut pending = units.to_vec();
    for clause in cnf.clauses(0).filter(|clause| clause.len() < 2) {
        pending.push(*clause.first()?);
    }
    if pending.is_empty() {
        return Some(known);
    }
    // The clauses that hold each literal, all in one array.
    let mut ends = vec![0u32; 2 * known.len() + 1];
    cnf.clauses(0).flatten().for_each(|lit| ends[lit.code() + 1] += 1);
    let mut total = 0;
    ends.iter_mut().for_each(|end| total += std::mem::replace(end, total));
    let (mut occurrences, mut open) = (vec![0u32; total as usize], Vec::with_capacity(cnf.len()));
    for (clause, index) in cnf.clauses(0).zip(0..) {
        open.push(clause.len() as u32);
        for lit in clause {
            occurrences[ends[lit.code() + 1] as usize] = index;
            ends[lit.code() + 1] += 1;
        }
    }
    while let Some(lit) = pending.pop() {
        match known[lit.var()].when(lit.is_positive()) {
            Lit::TRUE => continue,
            Lit::FALSE => return None,
            _ => known[lit.var()] = Lit::constant(lit.is_positive()),
        }
        for &index in &occurrences[ends[(!lit).code()] as usize..ends[(!lit).code() + 1] as usize] {
            open[index as usize] -= 1;
            if open[index as usize] <= 1 {
                let is_alive = |lit: &&Lit| known[lit.var()].when(lit.is_positive()) != Lit::FALSE;
                pending.push(*cnf.clause(index as usize).iter().find(is_alive)?);
            }
        }
    }
    Some(known)
}
