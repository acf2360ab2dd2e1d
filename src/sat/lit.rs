//! Literals, and a truth for each.

use std::ops::Not;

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

    /// The same literal, with its variable replaced by the literal that a table has for it.
    #[inline]
    pub fn through(self, table: &[Lit]) -> Lit {
        table[self.var()].when(self.is_positive())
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
}
