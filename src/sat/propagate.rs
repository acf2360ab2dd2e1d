//! Unit propagation over a whole formula, done once before it is loaded.
//!
//! varisat walks all its clauses each time that it finds a new unit, and loading a clause costs far more than
//! looking at it. So it is given only what propagation leaves.

use super::clauses::Clauses;
use super::lit::Lit;

/// The clauses that hold each literal, all in one array.
struct Occurrences {
    /// By a literal's code, where its clauses start. They end where the next literal's start.
    starts: Vec<u32>,
    clauses: Vec<u32>,
}

impl Occurrences {
    fn new(clauses: &Clauses, vars: usize) -> Occurrences {
        let mut starts = vec![0u32; 2 * (vars + 1) + 1];
        for lit in clauses.from(0).flatten() {
            starts[lit.code()] += 1;
        }
        // Each start begins as its literal's end, and moves down as the clauses are entered.
        for code in 1..starts.len() {
            starts[code] += starts[code - 1];
        }
        let mut holding = vec![0; starts[starts.len() - 1] as usize];
        for (clause, index) in clauses.from(0).zip(0..) {
            for lit in clause {
                starts[lit.code()] -= 1;
                holding[starts[lit.code()] as usize] = index;
            }
        }
        Occurrences { starts, clauses: holding }
    }

    fn of(&self, lit: Lit) -> &[u32] {
        &self.clauses[self.starts[lit.code()] as usize..self.starts[lit.code() + 1] as usize]
    }
}

/// For each variable, itself or the constant that follows from the clauses and `units`. `None` on a conflict.
pub(super) fn propagate(clauses: &Clauses, vars: usize, units: &[Lit]) -> Option<Vec<Lit>> {
    let mut known: Vec<Lit> = (0..=vars).map(|var| Lit::new(var, true)).collect();
    let mut pending = units.to_vec();
    for clause in clauses.from(0).filter(|clause| clause.len() < 2) {
        pending.push(*clause.first()?);
    }
    if pending.is_empty() {
        return Some(known);
    }
    let occurrences = Occurrences::new(clauses, vars);
    let mut not_false: Vec<u32> = clauses.from(0).map(|clause| clause.len() as u32).collect();
    while let Some(lit) = pending.pop() {
        match lit.through(&known) {
            Lit::TRUE => continue,
            Lit::FALSE => return None,
            _ => known[lit.var()] = Lit::constant(lit.is_positive()),
        }
        for &index in occurrences.of(!lit) {
            not_false[index as usize] -= 1;
            if not_false[index as usize] <= 1 {
                let last = clauses.get(index as usize).iter().find(|lit| lit.through(&known) != Lit::FALSE)?;
                pending.push(*last);
            }
        }
    }
    Some(known)
}
