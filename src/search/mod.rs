//! Finds solutions: presolve, encode, optimise if there is an objective, then enumerate.

mod best;
mod enumerate;
mod stats;

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::budget::Budget;
use crate::encode::{Encoder, Purpose};
use crate::error::Result;
use crate::instance::Instance;
use crate::presolve::Domains;
use crate::sat::{External, Session};

pub(crate) use enumerate::Enumeration;
pub(crate) use stats::{Phase, Stats};

const STACK: usize = 8 << 20;

#[derive(Clone, Default)]
pub(crate) struct Settings {
    pub budget: Budget,
    /// How many threads one puzzle may use. 0 is as 1.
    pub threads: usize,
    pub external: Option<External>,
    pub stats: Arc<Stats>,
}

impl Settings {
    /// Applies a function to each item, on several threads if that is allowed. The results keep their order.
    pub fn map<T: Send, R: Send>(&self, items: Vec<T>, function: impl Fn(T) -> R + Send + Sync) -> Vec<R> {
        static POOL: OnceLock<Option<ThreadPool>> = OnceLock::new();
        let build = || ThreadPoolBuilder::new().num_threads(self.threads).stack_size(STACK).build().ok();
        match (self.threads > 1 && items.len() > 1).then(|| POOL.get_or_init(build)) {
            Some(Some(pool)) => pool.install(|| items.into_par_iter().with_max_len(1).map(function).collect()),
            _ => items.into_iter().map(function).collect(),
        }
    }
}

/// What presolve leaves of an instance's domains. `None` if it shows that there is no solution.
pub(crate) fn presolve(instance: &Instance, budget: &Budget) -> Result<Option<Domains>> {
    let (plan, narrower) = instance.planned(budget)?;
    let mut domains = narrower.start.clone();
    let givens = instance.givens.iter().try_for_each(|given| domains.keep(given.var, given.digits));
    Ok(givens.and_then(|()| narrower.narrow(plan, &mut domains)).ok().map(|()| domains))
}

/// Prepares to list an instance's solutions. With an objective it first finds the best value, and tells
/// `improved` of each better solution on the way.
pub(crate) fn start<'a>(
    instance: &'a Instance,
    settings: &Settings,
    improved: &mut dyn FnMut(&[i64]) -> Result<()>,
) -> Result<Enumeration<'a>> {
    prepare(instance, settings, improved).map_err(|error| error.in_sources(&instance.sources))
}

fn prepare<'a>(
    instance: &'a Instance,
    settings: &Settings,
    improved: &mut dyn FnMut(&[i64]) -> Result<()>,
) -> Result<Enumeration<'a>> {
    let Settings { budget, external, stats, .. } = settings;
    // Another solver is given the whole puzzle, since that is what its user wants to see it solve.
    let whole = external.is_some().then(|| instance.whole());
    let subject = whole.as_ref().unwrap_or(instance);
    let (plan, narrower) = stats.time(Phase::Presolve, || subject.planned(budget))?;
    let (domains, purpose) = match external {
        Some(_) => (Some(narrower.start.clone()), Purpose::ExternalSearch),
        None => (stats.time(Phase::Presolve, || presolve(instance, budget))?, Purpose::Search),
    };
    let Some(domains) = domains else { return Ok(Enumeration::settled(None)) };
    let model = subject.model();
    if let Some(values) = domains.values(model.vars.len()).filter(|_| purpose == Purpose::Search) {
        // Presolve does not look at every constraint, so the one assignment that it leaves may still fail.
        return Ok(Enumeration::settled(Some(values).filter(|values| instance.broken_by(values).is_none())));
    }
    let mut encoder = stats.time(Phase::Encode, || Encoder::new(model, plan, &domains, purpose, budget))?;
    stats.count(&encoder.encoding.cnf);
    stats.time(Phase::Search, || {
        let mut session = Session::new(&encoder.encoding.cnf, &[], external.as_ref(), budget)?;
        let best = match model.objective {
            Some(objective) => best::optimise(instance, objective, &mut encoder, &mut session, improved)?,
            None => None,
        };
        Ok(Enumeration::new(instance, settings, encoder.encoding, session, best))
    })
}
