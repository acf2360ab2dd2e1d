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

pub(super) struct Propagation<'a> {
    clauses: &'a Clauses,
    occurrences: Occurrences,
    /// For each variable, itself or a constant.
    pub known: Vec<Lit>,
    /// For each clause, how many of its literals are not false.
    not_false: Vec<u32>,
    /// The literals that have been made true, in order.
    pub trail: Vec<Lit>,
    pending: Vec<Lit>,
    /// How many clauses have been visited.
    pub work: usize,
}

impl<'a> Propagation<'a> {
    /// What follows from the clauses and `units`. `None` on a conflict.
    pub fn new(clauses: &'a Clauses, vars: usize, units: &[Lit]) -> Option<Propagation<'a>> {
        let mut pending = units.to_vec();
        for clause in clauses.from(0).filter(|clause| clause.len() < 2) {
            pending.push(*clause.first()?);
        }
        let mut propagation = Propagation {
            clauses,
            occurrences: Occurrences::new(clauses, vars),
            known: all_open(vars),
            not_false: clauses.from(0).map(|clause| clause.len() as u32).collect(),
            trail: Vec::new(),
            pending,
            work: 0,
        };
        propagation.run().then_some(propagation)
    }

    /// Makes a literal true, with all that follows. Returns false on a conflict.
    pub fn assume(&mut self, lit: Lit) -> bool {
        self.pending.clear();
        self.pending.push(lit);
        self.run()
    }

    fn run(&mut self) -> bool {
        while let Some(lit) = self.pending.pop() {
            match lit.through(&self.known) {
                Lit::TRUE => continue,
                Lit::FALSE => return false,
                _ => self.known[lit.var()] = Lit::constant(lit.is_positive()),
            }
            self.trail.push(lit);
            let weakened = self.occurrences.of(!lit);
            self.work += weakened.len();
            for &index in weakened {
                self.not_false[index as usize] -= 1;
                if self.not_false[index as usize] <= 1 {
                    let clause = self.clauses.get(index as usize);
                    let last = clause.iter().find(|lit| lit.through(&self.known) != Lit::FALSE);
                    self.pending.push(*last.unwrap_or(&Lit::FALSE));
                }
            }
        }
        true
    }

    /// Takes back all but the first literals of the trail.
    pub fn backtrack(&mut self, kept: usize) {
        for lit in self.trail.drain(kept..) {
            self.known[lit.var()] = Lit::new(lit.var(), true);
            for &index in self.occurrences.of(!lit) {
                self.not_false[index as usize] += 1;
            }
        }
    }
}

fn all_open(vars: usize) -> Vec<Lit> {
    (0..=vars).map(|var| Lit::new(var, true)).collect()
}

/// For each variable, itself or the constant that follows from the clauses and `units`. `None` on a conflict.
pub(super) fn propagate(clauses: &Clauses, vars: usize, units: &[Lit]) -> Option<Vec<Lit>> {
    if units.is_empty() && clauses.from(0).all(|clause| clause.len() >= 2) {
        return Some(all_open(vars));
    }
    Propagation::new(clauses, vars, units).map(|propagation| propagation.known)
}
