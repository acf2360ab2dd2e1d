//! A random solution, and its values in a form that carries over to a puzzle with other clues.

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};
use rustc_hash::FxHashMap;

use crate::analyse::Trial;
use crate::error::Result;
use crate::instance::Instance;
use crate::model::key::Key;
use crate::model::{Entry, Model, VarId};
use crate::presolve::Prepared;
use crate::sat::Lit;
use crate::search::Settings;
use crate::tuning::Tuning;

/// The values of a solution's entries, by their unknown's position and their own indices.
pub(super) type Remembered = FxHashMap<(usize, Vec<Key>), i64>;

pub(super) fn remembered(model: &Model, values: &[i64]) -> Remembered {
    keyed(model).into_iter().map(|(key, var)| (key, values[var.index()])).collect()
}

/// Whether a puzzle has a solution with those of some values that it has entries for.
pub(super) fn is_possible(puzzle: &Instance, kept: &Remembered, settings: &Settings) -> Result<bool> {
    let model = puzzle.model();
    let prepared = lightly_prepared(model, settings)?;
    let mut domains = prepared.start();
    for (key, var) in keyed(model) {
        if kept.get(&key).is_some_and(|&value| domains.clamp(var, value, value).is_err()) {
            return Ok(false);
        }
    }
    Ok(!Trial::is_refuted(Trial::new(model, &prepared, domains, settings)?)?)
}

/// Where there are many solutions, or nearly all values are known, there is little to derive or to narrow.
pub(super) fn lightly_prepared(model: &Model, settings: &Settings) -> Result<Prepared> {
    let tuning = Tuning { houses: true, propagate: true, ..Tuning::DEFAULT.faithful() };
    Prepared::new(model, 0..model.constraints.len(), &tuning, &settings.budget)
}

/// A solution that has the values which are kept, and grants the wishes, as far as it can.
pub(super) fn random(
    model: &Model,
    wishes: &[VarId],
    kept: &Remembered,
    random: &mut impl Rng,
    settings: &Settings,
) -> Result<Option<Vec<i64>>> {
    preferred(model, &preferences(model, &keyed(model), wishes, kept, random), settings)
}

fn keyed(model: &Model) -> Vec<((usize, Vec<Key>), VarId)> {
    let unknowns = &model.display.unknowns;
    let key = |entry: &Entry| {
        let unknown = unknowns.iter().position(|unknown| std::ptr::eq(unknown, entry.unknown))?;
        let indices = entry.unknown.indices(entry.at).into_iter().cloned().collect();
        Some(((unknown, indices), model.var_of(entry.node())?))
    };
    Entry::all(model).iter().filter_map(key).collect()
}

/// Values for variables, the most wanted first: those that are kept, the wishes, and then random ones.
fn preferences(
    model: &Model,
    entries: &[((usize, Vec<Key>), VarId)],
    wishes: &[VarId],
    kept: &Remembered,
    random: &mut impl Rng,
) -> Vec<(VarId, i64)> {
    let mut old = Vec::new();
    let mut new = Vec::new();
    for (key, var) in entries {
        let domain = &model.vars[var.index()].domain;
        match kept.get(key) {
            Some(&value) => old.push((*var, value)),
            None => new.push((*var, domain.nth(random.random_range(0..domain.size()) as usize))),
        }
    }
    let mut groups = [old, wishes.iter().map(|&wish| (wish, 1)).collect(), new];
    for group in &mut groups {
        group.shuffle(random);
    }
    groups.concat()
}

/// Grants each preference that can go with those granted before it. They are tried a stretch at a time, which grows
/// while they are granted and shrinks when they are not.
fn preferred(model: &Model, preferences: &[(VarId, i64)], settings: &Settings) -> Result<Option<Vec<i64>>> {
    let prepared = lightly_prepared(model, settings)?;
    let Some(mut trial) = Trial::new(model, &prepared, prepared.start(), settings)? else { return Ok(None) };
    let Some(mut solution) = trial.solve(&[])? else { return Ok(None) };
    let mut rest = preferences;
    let mut stretch = rest.len();
    while let Some(&(var, value)) = rest.first() {
        let is_granted = solution[var.index()] == value;
        let tried = &rest[..if is_granted { 1 } else { stretch.min(rest.len()) }];
        let lits: Vec<Lit> =
            tried.iter().flat_map(|&(var, value)| trial.differs_from(var, value)).map(|lit| !lit).collect();
        if !is_granted {
            settings.budget.check()?;
            let Some(found) = trial.solve(&lits)? else {
                rest = &rest[usize::from(tried.len() == 1)..];
                stretch = tried.len().div_ceil(4);
                continue;
            };
            solution = found;
            stretch = 2 * tried.len();
        }
        for lit in lits {
            trial.require(&[lit]);
        }
        rest = &rest[tried.len()..];
    }
    Ok(Some(solution))
}
