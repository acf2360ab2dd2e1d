//! A model as far as presolve takes it.

use std::sync::Arc;

use super::settings::Settings;
use super::stats::{Phase, Settler};
use crate::encode::{Encoder, Encoding};
use crate::error::Result;
use crate::instance::Instance;
use crate::model::Model;
use crate::plan::Domains;
use crate::presolve::{Depth, Prepared, Residue};

pub(super) struct Narrowed {
    pub prepared: Arc<Prepared>,
    /// `None` if there is no solution.
    pub domains: Option<Domains>,
    depth: Depth,
}

impl Narrowed {
    /// A puzzle with its givens entered.
    pub fn of(instance: &Instance, settings: &Settings) -> Result<Narrowed> {
        let prepared =
            settings.stats.time(Phase::Presolve, || instance.prepared(&settings.tuning, &settings.budget))?;
        let mut domains = prepared.start();
        if instance.givens.iter().any(|given| domains.keep(given.var, given.digits).is_err()) {
            return Ok(Narrowed { prepared, domains: None, depth: Depth::Propagation });
        }
        Ok(Narrowed::from(prepared, domains, settings))
    }

    pub fn from(prepared: Arc<Prepared>, mut domains: Domains, settings: &Settings) -> Narrowed {
        let (outcome, depth) = settings.stats.time(Phase::Presolve, || prepared.narrow(&mut domains, &settings.budget));
        Narrowed { prepared, domains: outcome.ok().map(|()| domains), depth }
    }

    /// What there is to search, unless presolve has left at most one solution. Notes which it is.
    pub fn remainder(&self, instance: &Instance, settings: &Settings) -> Result<Remainder<'_>> {
        let model = instance.model();
        let mut depth = self.depth;
        let mut solution = None;
        if let Some(domains) = &self.domains {
            solution = domains.values(model.vars.len()).filter(|_| settings.tuning.propagate);
            if solution.is_none() {
                match self.residue(model, settings)? {
                    Some(residue) => {
                        settings.stats.settled(Settler::Search);
                        return Ok(Remainder::Open(residue));
                    }
                    None => depth = Depth::Counting,
                }
            }
        }
        settings.stats.settled(Settler::Presolve(depth));
        // Presolve does not look at every constraint, so the one assignment that it leaves may still fail.
        Ok(Remainder::Settled(solution.filter(|values| instance.broken_by(values).is_none())))
    }

    /// `None` if there is no solution.
    pub fn residue(&self, model: &Model, settings: &Settings) -> Result<Option<Residue<'_>>> {
        let Some(domains) = self.domains.clone() else { return Ok(None) };
        settings.stats.time(Phase::Presolve, || {
            if self.prepared.has_no_cover(model, &domains, &settings.budget) {
                return Ok(None);
            }
            self.prepared.residue(model, domains, &settings.budget).map(Some)
        })
    }

    /// How many values the model's variables have beyond one each. The size of most encodings grows with this.
    pub fn size(&self, model: &Model) -> u64 {
        let Some(domains) = &self.domains else { return 0 };
        model.all_vars().map(|var| domains.size(var) - 1).fold(0, u64::saturating_add)
    }
}

pub(super) enum Remainder<'a> {
    Settled(Option<Vec<i64>>),
    Open(Residue<'a>),
}

pub(super) fn encoder<'a>(model: &'a Model, residue: &'a Residue, settings: &'a Settings) -> Result<Encoder<'a>> {
    let task = residue.task(model, settings.purpose(), &settings.budget);
    let mut encoder = settings.stats.time(Phase::Encode, || Encoder::new(task))?;
    settings.stats.count(encoder.cnf());
    Ok(encoder)
}

pub(super) fn encoding(model: &Model, residue: &Residue, settings: &Settings) -> Result<Encoding> {
    encoder(model, residue, settings).map(Encoder::finish)
}
