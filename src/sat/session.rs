//! One solver at work on one formula, with lazy constraints enforced by cuts.

use super::engine::Engine;
use super::lazy::Lazy;
use super::propagate::propagate;
use super::{Assignment, Cnf, External, Lit};
use crate::budget::Budget;
use crate::error::Result;

/// From this many clauses a session has a guard.
const LARGE: usize = 60_000;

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
    guard: Option<Lit>,
    buffer: Vec<Lit>,
    budget: Budget,
}

impl Session {
    /// A session in which the literals of `cube` hold too.
    pub fn new(cnf: &Cnf, cube: &[Lit], external: Option<&External>, budget: &Budget) -> Result<Session> {
        let backend = match external {
            Some(external) => Backend::External(external.clone(), Cnf::new(false)),
            None => Backend::BuiltIn(Engine::new(budget)),
        };
        let (inner, outer, assignment) = (vec![Lit::TRUE], vec![0], Assignment(vec![true]));
        let mut session = Session {
            backend,
            inner,
            outer,
            assignment,
            loaded: 0,
            guard: None,
            buffer: Vec::new(),
            budget: budget.clone(),
        };
        let known = if external.is_some() { Some(Vec::new()) } else { propagate(cnf, cube) };
        let is_refuted = known.is_none();
        let known = known.unwrap_or_else(|| vec![Lit::TRUE; cnf.vars() + 1]);
        known.into_iter().skip(1).for_each(|lit| session.declare(Some(lit).filter(|lit| lit.is_constant())));
        if let Backend::BuiltIn(engine) = &mut session.backend {
            let is_open = |clause: &&[Lit]| {
                clause.iter().all(|lit| session.inner[lit.var()].when(lit.is_positive()) != Lit::TRUE)
            };
            let size = if cnf.len() < LARGE / 4 { cnf.len() } else { cnf.clauses(0).filter(is_open).count() };
            engine.suit(size);
            if size >= LARGE {
                session.guard = Some(engine.fresh());
                session.outer.push(0);
            }
        }
        session.catch_up(cnf)?;
        cube.iter().for_each(|&lit| session.add(&[lit]));
        if is_refuted {
            session.add(&[]);
        }
        Ok(session)
    }

    fn declare(&mut self, constant: Option<Lit>) {
        self.outer.extend(constant.is_none().then_some(self.inner.len()));
        self.inner.push(constant.unwrap_or_else(|| match &mut self.backend {
            Backend::BuiltIn(engine) => engine.fresh(),
            Backend::External(_, cnf) => cnf.fresh(),
        }));
        self.assignment.0.push(constant == Some(Lit::TRUE));
    }

    /// Loads the variables and clauses that the formula has gained.
    pub fn catch_up(&mut self, cnf: &Cnf) -> Result<()> {
        const CHECK_EVERY: usize = 1 << 16;
        (self.inner.len()..=cnf.vars()).for_each(|_| self.declare(None));
        for (count, clause) in cnf.clauses(self.loaded).enumerate() {
            if count % CHECK_EVERY == CHECK_EVERY - 1 {
                self.budget.check()?;
            }
            self.add(clause);
        }
        self.loaded = cnf.len();
        Ok(())
    }

    /// The truth of a literal, if it was settled before the search began.
    pub fn settled(&self, lit: Lit) -> Option<bool> {
        let inner = self.inner[lit.var()].when(lit.is_positive());
        inner.is_constant().then_some(inner == Lit::TRUE)
    }

    pub fn add(&mut self, clause: &[Lit]) {
        self.buffer.clear();
        for lit in clause {
            match self.inner[lit.var()].when(lit.is_positive()) {
                Lit::TRUE => return,
                Lit::FALSE => {}
                lit => self.buffer.push(lit),
            }
        }
        self.buffer.extend(self.guard.filter(|_| self.buffer.len() > 2).map(|guard| !guard));
        match &mut self.backend {
            Backend::BuiltIn(engine) => engine.add(&self.buffer),
            Backend::External(_, cnf) => cnf.add(self.buffer.iter().copied()),
        }
    }

    /// A model of the formula, the lazy constraints and the assumptions.
    pub fn solve(&mut self, lazy: &[Lazy], assumptions: &[Lit]) -> Result<Option<&Assignment>> {
        let mut assumed: Vec<Lit> =
            assumptions.iter().map(|lit| self.inner[lit.var()].when(lit.is_positive())).collect();
        assumed.retain(|&lit| lit != Lit::TRUE);
        assumed.splice(..0, self.guard);
        if assumed.contains(&Lit::FALSE) {
            return Ok(None);
        }
        loop {
            let record = |lit: Lit| self.assignment.0[self.outer[lit.var()]] = lit.is_positive();
            let found = match &mut self.backend {
                Backend::BuiltIn(engine) => engine.solve(&assumed)?.map(|model| model.for_each(record)),
                Backend::External(external, cnf) => external.solve(cnf, &assumed, &self.budget)?.map(|model| {
                    model.0.into_iter().enumerate().map(|(var, truth)| Lit::new(var, truth)).for_each(record);
                }),
            };
            if found.is_none() {
                return Ok(None);
            }
            let mut cuts = Vec::new();
            lazy.iter().for_each(|lazy| lazy.cuts(&self.assignment, |lit| self.settled(lit), &mut cuts));
            if cuts.is_empty() {
                return Ok(Some(&self.assignment));
            }
            cuts.iter().for_each(|cut| self.add(cut));
        }
    }
}
