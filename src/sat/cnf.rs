//! Literals and clauses.

use std::ops::Not;

use super::propagate::propagate;
use crate::budget::Budget;
use crate::limits::CLAUSES;

/// A variable or its negation. Variable 0 is the constant true, so the others have their DIMACS numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Lit(u32);

impl Lit {
    pub const TRUE: Lit = Lit(0);
    pub const FALSE: Lit = Lit(1);

    pub fn new(var: usize, positive: bool) -> Lit {
        Lit((var as u32) << 1 | u32::from(!positive))
    }

    pub fn constant(truth: bool) -> Lit {
        Lit::new(0, truth)
    }

    pub fn var(self) -> usize {
        (self.0 >> 1) as usize
    }

    pub fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    pub fn is_constant(self) -> bool {
        self.var() == 0
    }

    /// The literal itself, or its negation if `truth` is false.
    pub fn when(self, truth: bool) -> Lit {
        Lit(self.0 ^ u32::from(!truth))
    }

    /// A number below twice the number of variables, to index a table with.
    pub fn code(self) -> usize {
        self.0 as usize
    }

    pub fn dimacs(self) -> i64 {
        if self.is_positive() { self.var() as i64 } else { -(self.var() as i64) }
    }
}

impl Not for Lit {
    type Output = Lit;

    fn not(self) -> Lit {
        self.when(false)
    }
}

/// A truth for each variable.
#[derive(Clone)]
pub(crate) struct Assignment(pub Vec<bool>);

impl Assignment {
    pub fn holds(&self, lit: Lit) -> bool {
        self.0[lit.var()] == lit.is_positive()
    }

    pub fn satisfies(&self, cnf: &Cnf) -> bool {
        cnf.clauses(0).all(|clause| clause.iter().any(|&lit| self.holds(lit)))
    }
}

#[derive(Clone)]
pub(crate) struct Cnf {
    lits: Vec<Lit>,
    /// Where each clause starts, and then where the next one would.
    starts: Vec<u32>,
    /// For each variable, itself, or the constant that it is known to be.
    known: Vec<Lit>,
    /// Whether unit clauses simplify later ones. An export keeps every clause whole.
    folds: bool,
    /// Set once a limit is passed, after which nothing is added and the formula must not be used.
    overflowed: bool,
    /// Running out of this stops the formula as a limit does.
    budget: Option<Budget>,
    work_since_check: usize,
}

impl Cnf {
    pub fn new(folds: bool) -> Cnf {
        let known = vec![Lit::TRUE];
        Cnf { lits: Vec::new(), starts: vec![0], known, folds, overflowed: false, budget: None, work_since_check: 0 }
    }

    pub fn within(self, budget: &Budget) -> Cnf {
        Cnf { budget: Some(budget.clone()), ..self }
    }

    /// Counts some steps of work, and says whether there is time and room for more.
    #[inline]
    pub fn spend(&mut self, work: usize) -> bool {
        const CHECK_EVERY: usize = 1 << 14;
        self.work_since_check += work;
        if self.work_since_check >= CHECK_EVERY {
            self.work_since_check = 0;
            self.overflowed |= self.budget.as_ref().is_some_and(|budget| budget.check().is_err());
        }
        !self.overflowed
    }

    /// The highest variable.
    pub fn vars(&self) -> usize {
        self.known.len() - 1
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn overflowed(&self) -> bool {
        self.overflowed
    }

    /// Declares that a further `clauses` would be needed, where making them first would take too long.
    pub fn expect(&mut self, clauses: usize) -> bool {
        self.overflowed |= self.len().saturating_add(clauses) > CLAUSES.most;
        !self.overflowed
    }

    pub fn fresh(&mut self) -> Lit {
        self.overflowed |= self.known.len() > CLAUSES.most;
        if !self.overflowed {
            self.known.push(Lit::new(self.known.len(), true));
        }
        Lit::new(self.vars(), true)
    }

    /// The constant that a literal is known to be, or else the literal.
    #[inline]
    pub fn simplest(&self, lit: Lit) -> Lit {
        self.known[lit.var()].when(lit.is_positive())
    }

    #[inline]
    pub fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        /// Long clauses count against the limit too, at this many literals a clause.
        const TYPICAL_LENGTH: usize = 6;
        let start = self.lits.len();
        self.overflowed |= self.len() >= CLAUSES.most || start >= TYPICAL_LENGTH * CLAUSES.most;
        if !self.spend(1) {
            return;
        }
        for lit in clause {
            match self.simplest(lit) {
                Lit::TRUE => return self.lits.truncate(start),
                Lit::FALSE => {}
                lit => self.lits.push(lit),
            }
        }
        if let ([unit], true) = (&self.lits[start..], self.folds) {
            self.known[unit.var()] = Lit::constant(unit.is_positive());
        }
        self.starts.push(self.lits.len() as u32);
    }

    pub fn clause(&self, index: usize) -> &[Lit] {
        &self.lits[self.starts[index] as usize..self.starts[index + 1] as usize]
    }

    pub fn clauses(&self, from: usize) -> impl Iterator<Item = &[Lit]> {
        self.starts[from..].windows(2).map(|ends| &self.lits[ends[0] as usize..ends[1] as usize])
    }

    /// Learns what unit propagation finds, so that clauses added later are simplified by it.
    pub fn learn_units(&mut self) {
        match self.folds.then(|| propagate(self, &[])) {
            Some(Some(known)) => {
                let units = known.into_iter().enumerate().filter(|(_, lit)| lit.is_constant());
                units.for_each(|(var, truth)| self.add([Lit::new(var, truth == Lit::TRUE)]));
            }
            Some(None) => self.add([]),
            None => {}
        }
    }
}
