//! The clues without which a puzzle still has its one solution.
//!
//! Dropping a clue's constraints shows quickly that most clues are needed. It cannot show that one is spare, since
//! a clue may shape other constraints too: a word forbids a leading zero, and a dot is exempt from `strict_kropki`.
//! So each clue that passes is then taken out of the text, which is compiled and solved again.

use super::clue::{Clue, Clues};
use super::trial::{self, Trial};
use super::wording;
use crate::error::{Error, ErrorKind, Result};
use crate::instance::Instance;
use crate::model::Entry;
use crate::model::evaluate::Values;
use crate::search::{self, Settings};
use crate::source::Span;

/// What may stand in a clue's place to say that there is none: in a grid, or in a list.
const BLANKS: [&str; 5] = [".", "#", "?", "none", "0"];

/// Clues are tried this many at a time.
const WAVE: usize = 32;

enum Verdict {
    Needed,
    Redundant,
}

/// Adds to `redundant` each clue that could go on its own, in reading order. `progress` is told how many clues
/// have been tried, and of how many.
pub(crate) fn redundant_clues(
    instance: &Instance,
    solution: &[i64],
    settings: &Settings,
    redundant: &mut Vec<Span>,
    progress: impl Fn(usize, usize),
) -> Result<()> {
    let clues = Clues::of(instance.model()).clues;
    for (at, wave) in clues.chunks(WAVE).enumerate() {
        progress(at * WAVE, clues.len());
        let verdicts = settings.map(wave.iter().collect(), |clue| judge(instance, solution, clue, settings));
        // What the rest of a wave has proved is kept, even if one of its searches was stopped.
        let mut first_error = None;
        for (clue, verdict) in wave.iter().zip(verdicts) {
            match verdict {
                Ok(Verdict::Needed) => {}
                Ok(Verdict::Redundant) => redundant.push(clue.span),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        if let Some(error) = first_error {
            return Err(error);
        }
    }
    Ok(())
}

fn judge(instance: &Instance, solution: &[i64], clue: &Clue, settings: &Settings) -> Result<Verdict> {
    if !follows_from_the_rest(instance, solution, clue, settings)? {
        return Ok(Verdict::Needed);
    }
    if instance.is_bare {
        return Ok(Verdict::Redundant);
    }
    let origin = &instance.model().constraints[clue.constraints[0]].origin;
    let is_statement = clue.span.start == origin.outermost().start;
    let replacements: &[&str] = if is_statement { &[""] } else { &BLANKS };
    for replacement in replacements {
        match instance.edited(clue.span, replacement, &settings.budget) {
            Ok(edited) if has_only(&edited, instance, solution, settings)? => return Ok(Verdict::Redundant),
            Err(error) if error.kind() != ErrorKind::Input => return Err(error),
            _ => {}
        }
    }
    Ok(Verdict::Needed)
}

/// Whether an edited puzzle has the unknowns of the original, and its solution as the only one.
fn has_only(edited: &Instance, original: &Instance, solution: &[i64], settings: &Settings) -> Result<bool> {
    let entries = Entry::all(edited.model());
    let original_entries = Entry::all(original.model());
    let pairs = || entries.iter().zip(&original_entries);
    if entries.len() != original_entries.len() || pairs().any(|(entry, original)| !entry.is_named_as(original)) {
        return Ok(false);
    }
    let mut solutions = search::start(edited, settings, &mut |_, _| {})?;
    let Some(found) = solutions.next()? else { return Ok(false) };
    let agrees = pairs().all(|(new, old)| new.value(edited.model(), &found) == old.value(original.model(), solution));
    Ok(agrees && solutions.next()?.is_none())
}

fn follows_from_the_rest(instance: &Instance, solution: &[i64], clue: &Clue, settings: &Settings) -> Result<bool> {
    let model = instance.model();
    let rest: Vec<usize> =
        (0..model.constraints.len()).filter(|at| clue.constraints.binary_search(at).is_err()).collect();
    let prepared = trial::prepare(model, rest.clone(), settings)?;
    let mut domains = prepared.start();
    // Any second solution breaks the clue, which for a given is something that presolve can use.
    if let [only] = clue.constraints[..]
        && let Some((var, value)) = model.given(model.constraints[only].holds)
        && domains.remove(var, value).is_err()
    {
        return Ok(true);
    }
    let Some(mut trial) = Trial::new(model, &prepared, domains, settings)? else { return Ok(true) };
    trial.require(&trial.differs(model.solution_vars(), solution));
    let Some(other) = trial.solve(&[])? else { return Ok(true) };
    verify(instance, &rest, &other)?;
    Ok(false)
}

/// Checks what the search found against some of the constraints.
fn verify(instance: &Instance, constraints: &[usize], solution: &[i64]) -> Result<()> {
    let model = instance.model();
    let constraints = || constraints.iter().map(|&at| &model.constraints[at]);
    let nodes = model.reachable(constraints().map(|constraint| constraint.holds));
    match Values::new(model, &nodes, solution).first_broken(constraints()) {
        Some(broken) => Err(Error::fault(wording::broken_without_a_clue(&instance.describe(&broken.origin)))),
        None => Ok(()),
    }
}
