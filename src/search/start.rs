//! Takes a puzzle as far as its first solution can be asked for.

use super::best::{Improved, optimise};
use super::enumerate::Enumeration;
use super::narrowed::{Narrowed, Remainder, encoding};
use super::settings::Settings;
use crate::error::Result;
use crate::instance::Instance;

/// Prepares to list an instance's solutions. With an objective it first finds the best value.
pub(crate) fn start(instance: &Instance, settings: &Settings, improved: &mut Improved) -> Result<Enumeration> {
    let (subject, settings) = as_searched(instance, settings);
    prepare(&subject, &settings, improved).map_err(|error| error.in_sources(&instance.sources))
}

/// Another solver is given the whole puzzle, since that is what its user wants to see it solve. Where nothing is
/// narrowed, the givens are constraints like any other.
pub(super) fn as_searched(instance: &Instance, settings: &Settings) -> (Instance, Settings) {
    let mut settings = settings.clone();
    if settings.external.is_some() {
        settings.tuning = settings.tuning.without_narrowing();
    }
    (if settings.tuning.propagate { instance.clone() } else { instance.whole() }, settings)
}

fn prepare(instance: &Instance, settings: &Settings, improved: &mut Improved) -> Result<Enumeration> {
    let Some(objective) = instance.model().objective else { return list(instance, settings, Vec::new()) };
    let optimum = optimise(instance, objective, settings, improved)?;
    let Some(rest) = optimum.rest else { return Ok(Enumeration::settled(optimum.solutions)) };
    let settings = settings.clone();
    Ok(Enumeration::settled(optimum.solutions.clone()).followed_by(move || list(&rest, &settings, optimum.solutions)))
}

/// The solutions other than some that are `known`.
fn list(instance: &Instance, settings: &Settings, known: Vec<Vec<i64>>) -> Result<Enumeration> {
    match Narrowed::of(instance, settings)?.remainder(instance, settings)? {
        Remainder::Settled(solution) => Ok(Enumeration::settled(Vec::from_iter(solution.filter(|_| known.is_empty())))),
        Remainder::Open(residue) => {
            Enumeration::new(instance, settings, encoding(instance.model(), &residue, settings)?, &known)
        }
    }
}
