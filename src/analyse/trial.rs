//! One solver at work on a plan, which may hold only some of a puzzle's constraints.

use crate::encode::{Encoder, Encoding};
use crate::error::Result;
use crate::model::{Model, VarId};
use crate::plan::Domains;
use crate::presolve::Prepared;
use crate::sat::{Lit, Session};
use crate::search::{Phase, Settings};

/// Prepares the constraints at some indices.
pub(super) fn prepare(model: &Model, mut constraints: Vec<usize>, settings: &Settings) -> Result<Prepared> {
    constraints.sort_unstable();
    settings.stats.time(Phase::Presolve, || Prepared::new(model, constraints, &settings.tuning, &settings.budget))
}

pub(crate) struct Trial<'a> {
    encoding: Encoding,
    session: Session,
    settings: &'a Settings,
    /// What narrowing left of the prepared plan's domains.
    pub domains: Domains,
    /// What the passes left of those. Only these values have literals.
    encoded: Domains,
}

impl<'a> Trial<'a> {
    /// `None` if presolve shows that nothing within the domains satisfies the plan.
    pub fn new(
        model: &Model,
        prepared: &Prepared,
        mut domains: Domains,
        settings: &'a Settings,
    ) -> Result<Option<Trial<'a>>> {
        let Settings { budget, stats, .. } = settings;
        budget.check()?;
        if !stats.time(Phase::Presolve, || prepared.admits(&mut domains, budget)) {
            return Ok(None);
        }
        let residue = stats.time(Phase::Presolve, || prepared.residue(model, domains.clone(), budget))?;
        let task = residue.task(model, settings.purpose(), budget);
        let encoding = stats.time(Phase::Encode, || Encoder::new(task))?.finish();
        stats.count(&encoding.cnf);
        let session = stats.time(Phase::Search, || settings.session(&encoding.cnf, &[]))?;
        Ok(Some(Trial { encoding, session, settings, domains, encoded: residue.domains }))
    }

    /// Whether what [`Trial::new`] gave has no solution.
    pub fn is_refuted(trial: Option<Trial>) -> Result<bool> {
        let Some(mut trial) = trial else { return Ok(true) };
        Ok(trial.solve(&[])?.is_none())
    }

    /// A value for each of the model's variables.
    pub fn solve(&mut self, assumptions: &[Lit]) -> Result<Option<Vec<i64>>> {
        self.settings.stats.time(Phase::Search, || {
            Ok(self.session.solve(&self.encoding.lazy, assumptions)?.map(|model| self.encoding.values(model)))
        })
    }

    /// Literals of which one holds just when some of the variables differs from its value in `values`.
    pub fn differs(&self, vars: impl IntoIterator<Item = VarId>, values: &[i64]) -> Vec<Lit> {
        let mut clause = Vec::new();
        for var in vars {
            self.add_difference(var, values[var.index()], &mut clause);
        }
        clause
    }

    /// The same for one variable.
    pub fn differs_from(&self, var: VarId, value: i64) -> Vec<Lit> {
        let mut clause = Vec::new();
        self.add_difference(var, value, &mut clause);
        clause
    }

    fn add_difference(&self, var: VarId, value: i64, clause: &mut Vec<Lit>) {
        if self.encoded.contains(var, value) {
            self.encoding.readouts[var.index()].differs_from(value, clause);
        } else {
            clause.push(Lit::TRUE);
        }
    }

    pub fn require(&mut self, clause: &[Lit]) {
        self.session.add(clause);
    }

    pub(super) fn require_if(&mut self, condition: Lit, mut clause: Vec<Lit>) {
        clause.push(!condition);
        self.session.add(&clause);
    }

    /// New literals, of which at least one holds. The solver's first guess is that all do.
    pub(super) fn some_of(&mut self, count: usize) -> Result<Vec<Lit>> {
        let lits: Vec<Lit> = (0..count).map(|_| !self.encoding.cnf.fresh()).collect();
        self.encoding.cnf.add(lits.iter().copied());
        self.session.catch_up(&self.encoding.cnf)?;
        Ok(lits)
    }
}
