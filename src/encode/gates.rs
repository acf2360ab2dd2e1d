//! A formula in the making, and logic gates in the Tseitin encoding. Each output is fully defined by its inputs, and
//! constant inputs fold away.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::notes::Notes;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::limits::CLAUSES;
use crate::sat::lazy::Lazy;
use crate::sat::{Cnf, Lit};
use crate::tuning::Tuning;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// The smallest formula, with some constraints left to lazy cuts.
    Search,
    /// As for a search, but with each clause kept whole, for a solver that does its own simplifying.
    ExternalSearch,
    /// A formula that stands alone, in which each small unknown has one literal a value.
    Export,
}

/// Conditions under which something is required: its half reification. Where one fails, nothing is.
#[derive(Clone, Default)]
pub(super) struct Guard {
    /// Their negations, which are added to each clause.
    escapes: SmallVec<[Lit; 4]>,
}

impl Guard {
    pub const ALWAYS: &Guard = &Guard { escapes: SmallVec::new_const() };

    pub fn of(condition: Lit) -> Guard {
        Guard::ALWAYS.and(condition)
    }

    pub fn and(&self, condition: Lit) -> Guard {
        let mut guard = self.clone();
        guard.push(condition);
        guard
    }

    pub fn push(&mut self, condition: Lit) {
        if condition != Lit::TRUE {
            self.escapes.push(!condition);
        }
    }

    pub fn conditions(&self) -> impl ExactSizeIterator<Item = Lit> {
        self.escapes.iter().map(|&escape| !escape)
    }

    pub fn is_always(&self) -> bool {
        self.escapes.is_empty()
    }
}

pub(super) struct Gates {
    pub cnf: Cnf,
    pub lazy: Vec<Lazy>,
    pub notes: Option<Notes>,
    pub purpose: Purpose,
    pub tuning: Tuning,
    conjunctions: FxHashMap<SmallVec<[Lit; 4]>, Lit>,
    budget: Budget,
    /// Why a constraint cannot be written out, other than for the number of clauses.
    refusal: Option<Error>,
}

impl Gates {
    pub fn new(purpose: Purpose, tuning: &Tuning, budget: &Budget) -> Gates {
        Gates {
            cnf: Cnf::new(purpose == Purpose::Search).within(budget),
            lazy: Vec::new(),
            notes: None,
            purpose,
            tuning: *tuning,
            conjunctions: FxHashMap::default(),
            budget: budget.clone(),
            refusal: None,
        }
    }

    /// Whether a constraint may be left to lazy cuts.
    pub fn is_lazy(&self) -> bool {
        self.tuning.lazy && self.purpose != Purpose::Export
    }

    /// Makes later gates afresh.
    pub fn forget(&mut self) {
        self.conjunctions = FxHashMap::default();
    }

    pub fn refuse(&mut self, reason: Error) {
        self.refusal.get_or_insert(reason);
    }

    /// Once this holds the formula is abandoned, and long loops may end early.
    pub fn is_stopped(&self) -> bool {
        self.cnf.is_stopped() || self.refusal.is_some()
    }

    pub fn check(&self) -> Result<()> {
        self.budget.check()?;
        match &self.refusal {
            Some(refusal) => Err(refusal.clone()),
            None if self.cnf.is_stopped() => Err(CLAUSES.error()),
            None => Ok(()),
        }
    }

    /// Some words that are only wanted for notes. Without notes they are not worked out.
    pub fn words(&self, words: impl FnOnce() -> String) -> String {
        if self.notes.is_some() { words() } else { String::new() }
    }

    pub fn name(&mut self, lit: Lit, meaning: impl FnOnce() -> String) {
        if let Some(notes) = &mut self.notes {
            notes.name(lit, meaning());
        }
    }

    /// Heads the clauses that are added from now until the matching `leave`.
    pub fn enter(&mut self, heading: impl FnOnce() -> String) {
        if let Some(notes) = &mut self.notes {
            notes.enter(heading(), self.cnf.len());
        }
    }

    pub fn leave(&mut self) {
        if let Some(notes) = &mut self.notes {
            notes.leave(self.cnf.len());
        }
    }

    pub fn fresh(&mut self, meaning: impl FnOnce() -> String) -> Lit {
        let lit = self.cnf.fresh();
        self.name(lit, meaning);
        lit
    }

    /// The constant that a literal is known to be, or else the literal.
    pub fn simplest(&self, lit: Lit) -> Lit {
        self.cnf.simplest(lit)
    }

    #[inline]
    pub fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        self.cnf.add(clause);
    }

    #[inline]
    pub fn add_if(&mut self, guard: &Guard, clause: impl IntoIterator<Item = Lit>) {
        self.add(clause.into_iter().chain(guard.escapes.iter().copied()));
    }

    /// Makes each of some literals, which are "at least" rising values, imply the one before it.
    pub fn add_chain(&mut self, lits: impl IntoIterator<Item = Lit>) {
        let mut weaker = Lit::TRUE;
        for lit in lits {
            self.add([weaker, !lit]);
            weaker = lit;
        }
    }

    pub fn and(&mut self, inputs: impl IntoIterator<Item = Lit>) -> Lit {
        let mut inputs: SmallVec<[Lit; 4]> =
            inputs.into_iter().map(|lit| self.simplest(lit)).filter(|&lit| lit != Lit::TRUE).collect();
        inputs.sort_unstable();
        inputs.dedup();
        match inputs[..] {
            [] => return Lit::TRUE,
            [only] => return only,
            _ if inputs[0] == Lit::FALSE || inputs.windows(2).any(|pair| pair[0] == !pair[1]) => return Lit::FALSE,
            _ => {}
        }
        if let Some(&output) = self.conjunctions.get(&inputs) {
            return output;
        }
        let output = self.fresh(|| format!("all of {}", listed(&inputs)));
        for &input in &inputs {
            self.add([!output, input]);
        }
        self.add(inputs.iter().map(|&input| !input).chain([output]));
        self.conjunctions.insert(inputs, output);
        output
    }

    pub fn or(&mut self, inputs: impl IntoIterator<Item = Lit>) -> Lit {
        !self.and(inputs.into_iter().map(|input| !input))
    }

    pub fn xor(&mut self, a: Lit, b: Lit) -> Lit {
        self.mux(a, !b, b)
    }

    /// `chosen` where the condition holds, and `otherwise` elsewhere.
    pub fn mux(&mut self, condition: Lit, chosen: Lit, otherwise: Lit) -> Lit {
        match (self.simplest(condition), self.simplest(chosen), self.simplest(otherwise)) {
            (Lit::TRUE, only, _) | (Lit::FALSE, _, only) => only,
            (_, a, b) if a == b => a,
            (c, Lit::TRUE, other) => self.or([c, other]),
            (c, Lit::FALSE, other) => self.and([!c, other]),
            (c, other, Lit::TRUE) => self.or([!c, other]),
            (c, other, Lit::FALSE) => self.and([c, other]),
            (c, a, b) => {
                let output = self.fresh(|| format!("if {} then {} else {}", c.dimacs(), a.dimacs(), b.dimacs()));
                for truth in [true, false] {
                    self.add([!c, !a.when(truth), output.when(truth)]);
                    self.add([c, !b.when(truth), output.when(truth)]);
                }
                output
            }
        }
    }

    /// The sum and the carry of three bits, in 14 clauses.
    pub fn full_adder(&mut self, inputs: [Lit; 3]) -> (Lit, Lit) {
        let mut inputs = inputs.map(|lit| self.simplest(lit));
        inputs.sort_unstable();
        let [a, b, c] = inputs;
        if a.is_constant() {
            let sum = self.xor(b, c).when(a == Lit::FALSE);
            let carry = if a == Lit::TRUE { self.or([b, c]) } else { self.and([b, c]) };
            return (sum, carry);
        }
        let sum = self.fresh(|| format!("the sum bit of {}", listed(&inputs)));
        let carry = self.fresh(|| format!("the carry bit of {}", listed(&inputs)));
        for truth in [true, false] {
            let [a, b, c, sum, carry] = [a, b, c, sum, carry].map(|lit| lit.when(truth));
            self.add([!a, !b, !c, sum]);
            for (x, y) in [(a, b), (b, c), (c, a)] {
                self.add([!x, !y, carry]);
                self.add([!x, carry, sum]);
            }
        }
        (sum, carry)
    }
}

/// Literals by their DIMACS numbers, for a note.
pub(super) fn listed(lits: &[Lit]) -> String {
    lits.iter().map(|lit| lit.dimacs().to_string()).collect::<Vec<_>>().join(" ")
}
