//! The clues without which a puzzle still has its one solution.

use rustc_hash::FxHashSet;

use super::clue::{Clue, Clues};
use super::trial::{self, Trial};
use crate::error::{Error, Result};
use crate::instance::Instance;
use crate::model::evaluate::Values;
use crate::search::Settings;
use crate::source::Span;

/// Adds to `redundant` each clue that could go on its own, in reading order. `progress` is told how many clues
/// have been tried, and of how many.
pub(crate) fn redundant_clues(
    instance: &Instance,
    solution: &[i64],
    settings: &Settings,
    redundant: &mut Vec<Span>,
    progress: impl Fn(usize, usize),
) -> Result<()> {
    const WAVE: usize = 32;
    let Clues { mut clues, .. } = Clues::of(instance.model());
    let built_on: FxHashSet<&Span> = instance.model().remarks.built_on.iter().collect();
    clues.retain(|clue| !built_on.contains(&clue.span));
    for (at, wave) in clues.chunks(WAVE).enumerate() {
        progress(at * WAVE, clues.len());
        let verdicts = settings.map(wave.iter().collect(), |clue| could_go(instance, solution, clue, settings));
        let proved = wave.iter().zip(&verdicts).filter(|(_, verdict)| matches!(verdict, Ok(true)));
        redundant.extend(proved.map(|(clue, _)| clue.span));
        verdicts.into_iter().try_for_each(|verdict| verdict.map(drop))?;
    }
    Ok(())
}

fn could_go(instance: &Instance, solution: &[i64], clue: &Clue, settings: &Settings) -> Result<bool> {
    let model = instance.model();
    let rest: Vec<usize> =
        (0..model.constraints.len()).filter(|at| clue.constraints.binary_search(at).is_err()).collect();
    let planned = trial::plan(model, rest.clone(), settings)?;
    let mut domains = planned.1.start.clone();
    // Any second solution breaks the clue, which for a given is something that presolve can use.
    if let [only] = clue.constraints[..]
        && let Some((var, value)) = model.given(model.constraints[only].holds)
        && domains.remove(var, value).is_err()
    {
        return Ok(true);
    }
    let Some(mut trial) = Trial::new(model, &planned, domains, settings)? else { return Ok(true) };
    trial.require(&trial.differs(model.solution_vars(), solution));
    let Some(other) = trial.solve(&[])? else { return Ok(true) };
    let rest = || rest.iter().map(|&at| &model.constraints[at]);
    let values = Values::new(model, &model.reachable(rest().map(|constraint| constraint.holds)), &other);
    values.first_broken(rest()).map_or(Ok(false), |broken| {
        Err(Error::fault(format!("without a clue, the search broke {}", instance.describe(&broken.origin))))
    })
}
