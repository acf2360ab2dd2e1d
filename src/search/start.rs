//! Takes a puzzle as far as its first solution can be asked for.

use super::best;
use super::enumerate::Enumeration;
use super::settings::Settings;
use super::stats::{Phase, Settler};
use crate::encode::Encoder;
use crate::error::Result;
use crate::instance::Instance;
use crate::plan::Domains;
use crate::presolve::{Depth, Prepared};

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
    let Settings { budget, stats, .. } = settings;
    // Another solver is given the whole puzzle, since that is what its user wants to see it solve.
    let tuning = if settings.external.is_some() { settings.tuning.without_narrowing() } else { settings.tuning };
    let subject = if tuning.propagate { instance.clone() } else { instance.whole() };
    let model = subject.model();
    let prepared = stats.time(Phase::Presolve, || subject.prepared(&tuning, budget))?;

    let (domains, depth) = stats.time(Phase::Presolve, || narrowed(&subject, &prepared, settings));
    let Some(domains) = domains else {
        stats.settled(Settler::Presolve(depth));
        return Ok(Enumeration::settled(None));
    };
    if let Some(values) = domains.values(model.vars.len()).filter(|_| tuning.propagate) {
        stats.settled(Settler::Presolve(depth));
        // Presolve does not look at every constraint, so the one assignment that it leaves may still fail.
        return Ok(Enumeration::settled(Some(values).filter(|values| instance.broken_by(values).is_none())));
    }

    stats.settled(Settler::Search);
    let residue = stats.time(Phase::Presolve, || prepared.residue(model, domains, budget))?;
    let mut encoder = stats.time(Phase::Encode, || Encoder::new(residue.task(model, settings.purpose(), budget)))?;
    stats.count(encoder.cnf());
    stats.time(Phase::Search, || {
        let mut session = settings.session(encoder.cnf(), &[])?;
        let best = match model.objective {
            Some(objective) => best::optimise(instance, objective, &mut encoder, &mut session, improved)?,
            None => None,
        };
        Ok(Enumeration::new(instance, settings, encoder.finish(), session, best))
    })
}

/// What presolve leaves of the domains once the givens are entered. `None` if it shows that there is no solution.
fn narrowed(instance: &Instance, prepared: &Prepared, settings: &Settings) -> (Option<Domains>, Depth) {
    let mut domains = prepared.start();
    if instance.givens.iter().any(|given| domains.keep(given.var, given.digits).is_err()) {
        return (None, Depth::Propagation);
    }
    let (outcome, depth) = prepared.narrow(&mut domains, &settings.budget);
    (outcome.ok().map(|()| domains), depth)
}
