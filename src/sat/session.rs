//! One solver at work on one formula, with lazy constraints enforced by cuts.

use super::cnf::Cnf;
use super::engine::Engine;
use super::external::External;
use super::lazy::Lazy;
use super::lit::{Assignment, Lit};
use crate::budget::Budget;
use crate::error::Result;
use crate::tuning::Tuning;

enum Backend {
    BuiltIn(Engine<'static>),
    /// The program is run afresh on the whole formula for each answer.
    External(External, Cnf),
}

pub(crate) struct Session {
    backend: Backend,
    /// For each of the formula's variables, the solver's literal or a constant.
    inner: Vec<Lit>,
    /// For each of the solver's variables, the formula's.
    outer: Vec<usize>,
    assignment: Assignment,
    loaded: usize,
    /// In a large formula, a literal that is always assumed, and whose negation is in each long clause. What the
    /// solver learns then depends on it and is hardly ever a unit, after which varisat would walk all its clauses.
    shield: Option<Lit>,
    buffer: Vec<Lit>,
    budget: Budget,
}

impl Session {
    /// A session in which the literals of `cube` hold too.
    pub fn new(
        cnf: &Cnf,
        cube: &[Lit],
        external: Option<&External>,
        tuning: &Tuning,
        budget: &Budget,
    ) -> Result<Session> {
        budget.check()?;
        let backend = match external.cloned() {
            Some(external) => Backend::External(external, Cnf::new(false)),
            None => Backend::BuiltIn(Engine::new(budget)),
        };
        let mut session = Session {
            backend,
            inner: vec![Lit::TRUE],
            outer: vec![0],
            assignment: Assignment(vec![true]),
            loaded: 0,
            shield: None,
            buffer: Vec::new(),
            budget: budget.clone(),
        };
        if external.is_none() {
            session.declare_propagated(cnf, cube, tuning);
            session.suit_engine(cnf, tuning);
        }
        session.catch_up(cnf)?;
        for &lit in cube {
            session.add(&[lit]);
        }
        Ok(session)
    }

    /// Gives the solver only the variables that unit propagation leaves open.
    fn declare_propagated(&mut self, cnf: &Cnf, cube: &[Lit], tuning: &Tuning) {
        let is_probed = tuning.failed_literals && cube.is_empty() && cnf.len() >= tuning.least_probed_clauses;
        let known = if is_probed { cnf.probed() } else { cnf.propagated(cube) };
        let known = known.unwrap_or_else(|| {
            self.add(&[]);
            vec![Lit::TRUE; cnf.vars() + 1]
        });
        for &lit in &known[1..] {
            if lit.is_constant() { self.declare_constant(lit) } else { self.declare_open() }
        }
    }

    fn declare_constant(&mut self, constant: Lit) {
        self.inner.push(constant);
        self.assignment.0.push(constant == Lit::TRUE);
    }

    fn declare_open(&mut self) {
        self.outer.push(self.inner.len());
        self.inner.push(match &mut self.backend {
            Backend::BuiltIn(engine) => engine.fresh(),
            Backend::External(_, cnf) => cnf.fresh(),
        });
        self.assignment.0.push(false);
    }

    fn suit_engine(&mut self, cnf: &Cnf, tuning: &Tuning) {
        let Backend::BuiltIn(engine) = &mut self.backend else { return };
        let is_open = |clause: &&[Lit]| clause.iter().all(|lit| lit.through(&self.inner) != Lit::TRUE);
        let is_small = cnf.len() < tuning.least_shielded / 4;
        let clauses = if is_small { cnf.len() } else { cnf.clauses(0).filter(is_open).count() };
        engine.suit(clauses);
        if clauses >= tuning.least_shielded {
            self.shield = Some(engine.fresh());
            // It is always true, as variable 0 is.
            self.outer.push(0);
        }
    }

    /// Loads the variables and clauses that the formula has gained.
    pub fn catch_up(&mut self, cnf: &Cnf) -> Result<()> {
        const CHECK_EVERY: usize = 1 << 16;
        while self.inner.len() <= cnf.vars() {
            self.declare_open();
        }
        for (count, clause) in (1usize..).zip(cnf.clauses(self.loaded)) {
            if count.is_multiple_of(CHECK_EVERY) {
                self.budget.check()?;
            }
            self.add(clause);
        }
        self.loaded = cnf.len();
        Ok(())
    }

    /// The truth of a literal, if it was settled before the search began.
    pub fn settled(&self, lit: Lit) -> Option<bool> {
        let inner = lit.through(&self.inner);
        inner.is_constant().then_some(inner == Lit::TRUE)
    }

    pub fn add(&mut self, clause: &[Lit]) {
        self.buffer.clear();
        for lit in clause {
            match lit.through(&self.inner) {
                Lit::TRUE => return,
                Lit::FALSE => {}
                lit => self.buffer.push(lit),
            }
        }
        if let Some(shield) = self.shield
            && self.buffer.len() > 2
        {
            self.buffer.push(!shield);
        }
        match &mut self.backend {
            Backend::BuiltIn(engine) => engine.add(&self.buffer),
            Backend::External(_, cnf) => cnf.add(self.buffer.iter().copied()),
        }
    }

    /// A model of the formula, the lazy constraints and the assumptions.
    pub fn solve(&mut self, lazy: &[Lazy], assumptions: &[Lit]) -> Result<Option<&Assignment>> {
        let open = assumptions.iter().map(|lit| lit.through(&self.inner)).filter(|&lit| lit != Lit::TRUE);
        let assumed: Vec<Lit> = self.shield.into_iter().chain(open).collect();
        if assumed.contains(&Lit::FALSE) {
            return Ok(None);
        }
        while self.find_model(&assumed)? {
            let mut cuts = Vec::new();
            for constraint in lazy {
                constraint.cuts(&self.assignment, |lit| self.settled(lit), &mut cuts);
            }
            if cuts.is_empty() {
                return Ok(Some(&self.assignment));
            }
            for cut in &cuts {
                self.add(cut);
            }
        }
        Ok(None)
    }

    /// Whether the clauses have a model under the solver's own literals. If so, `assignment` is that model.
    fn find_model(&mut self, assumed: &[Lit]) -> Result<bool> {
        match &mut self.backend {
            Backend::BuiltIn(engine) => {
                let Some(model) = engine.solve(assumed)? else { return Ok(false) };
                for lit in model {
                    self.assignment.0[self.outer[lit.var()]] = lit.is_positive();
                }
            }
            Backend::External(external, cnf) => {
                let Some(model) = external.solve(cnf, assumed, &self.budget)? else { return Ok(false) };
                for (&var, truth) in self.outer.iter().zip(model.0) {
                    self.assignment.0[var] = truth;
                }
            }
        }
        Ok(true)
    }
}
