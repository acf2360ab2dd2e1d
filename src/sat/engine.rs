//! The only module that touches varisat.
//!
//! varisat cannot be interrupted. Under a deadline it is made to write a proof into a sink that fails once time
//! is up, which slows it by about a quarter. Its `failed_core` can be wrong after clauses are added between
//! solves, so it is not offered.

use std::io::{self, Write};

use varisat::{ExtendFormula, ProofFormat, Solver};

use super::cnf::Cnf;
use super::lit::Lit;
use crate::budget::Budget;
use crate::error::{Error, Result};

pub(super) struct Engine<'a> {
    solver: Solver<'a>,
    vars: usize,
    has_assumed: bool,
    buffer: Vec<varisat::Lit>,
    budget: Budget,
}

/// Passes bytes on until the budget runs out.
struct Watched<W>(W, Budget);

impl<W: Write> Write for Watched<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.check().map_err(|_| io::ErrorKind::TimedOut)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl<'a> Engine<'a> {
    pub fn new(budget: &Budget) -> Engine<'a> {
        Engine::proving(budget, budget.interrupts_search().then_some((io::sink(), ProofFormat::Varisat)))
    }

    fn proving(budget: &Budget, proof: Option<(impl Write + 'a, ProofFormat)>) -> Engine<'a> {
        let mut solver = Solver::new();
        if let Some((target, format)) = proof {
            solver.write_proof(Watched(target, budget.clone()), format);
        }
        Engine { solver, vars: 0, has_assumed: false, buffer: Vec::new(), budget: budget.clone() }
    }

    /// varisat keeps about 30,000 learned clauses, which swamp a small formula. Thinning them costs a pass over all
    /// clauses, so how often depends on their number.
    pub fn suit(&mut self, clauses: usize) {
        const CLAUSES_A_CONFLICT: u64 = 40;
        let interval = (clauses as u64 / CLAUSES_A_CONFLICT).clamp(300, 15_000);
        let mut config = varisat::config::SolverConfigUpdate::new();
        config.reduce_locals_interval = Some(interval);
        config.reduce_mids_interval = Some(4 * interval);
        self.solver.config(&config).expect("the intervals are above 0");
    }

    /// Variables are numbered from 1 in the order that they are made.
    pub fn fresh(&mut self) -> Lit {
        self.solver.new_var();
        self.vars += 1;
        Lit::new(self.vars, true)
    }

    fn convert(&mut self, lits: &[Lit]) {
        self.buffer.clear();
        self.buffer.extend(lits.iter().map(|lit| varisat::Lit::from_index(lit.var() - 1, lit.is_positive())));
    }

    pub fn add(&mut self, clause: &[Lit]) {
        self.convert(clause);
        self.solver.add_clause(&self.buffer);
    }

    /// Gives an engine that has nothing yet a whole formula, with its own numbering.
    pub fn load(&mut self, cnf: &Cnf) {
        debug_assert_eq!(self.vars, 0, "the variables would be numbered differently");
        for _ in 0..cnf.vars() {
            self.fresh();
        }
        for clause in cnf.clauses(0) {
            self.add(clause);
        }
    }

    /// The literals of a model. A variable that no clause holds may be missing.
    pub fn solve(&mut self, assumptions: &[Lit]) -> Result<Option<impl Iterator<Item = Lit> + use<>>> {
        self.budget.check()?;
        // Any call of `assume`, even with nothing, makes varisat panic while it writes DRAT.
        if self.has_assumed || !assumptions.is_empty() {
            self.has_assumed = !assumptions.is_empty();
            self.convert(assumptions);
            self.solver.assume(&self.buffer);
        }
        match self.solver.solve() {
            Ok(false) => Ok(None),
            Ok(true) => {
                let model = self.solver.model().expect("a satisfiable formula has a model");
                Ok(Some(model.into_iter().map(|lit| Lit::new(lit.index() + 1, lit.is_positive()))))
            }
            Err(error) => {
                self.budget.check()?;
                Err(Error::input(error.to_string().to_lowercase()))
            }
        }
    }
}

/// Writes a DRAT proof that a formula has no model. Returns false, with part of a proof written, if it has one.
pub(crate) fn refute(cnf: &Cnf, proof: &mut impl Write, budget: &Budget) -> Result<bool> {
    let mut engine = Engine::proving(budget, Some((&mut *proof, ProofFormat::Drat)));
    engine.load(cnf);
    let refuted = engine.solve(&[])?.is_none();
    engine.solver.close_proof().map_err(|error| Error::input(error.to_string().to_lowercase()))?;
    drop(engine);
    // varisat leaves out the empty clause when the formula fails as it is loaded.
    proof.write_all(b"0\n").map_err(|error| Error::io("write the proof", &error))?;
    Ok(refuted)
}
