//! Draws a random solution, gives all of it, and takes givens away for as long as it stays the only one.
//!
//! One pass is enough: a given that is needed among many others is still needed among fewer. Presolve shows most
//! givens to be spare, and one solver a puzzle decides the rest, with the other givens as assumptions.

use std::sync::Arc;

use indexmap::IndexMap;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use crate::analyse::{Entry, Trial};
use crate::error::{Error, Result};
use crate::instance::Instance;
use crate::model::VarId;
use crate::model::key::Point;
use crate::plan::Domains;
use crate::presolve::Prepared;
use crate::sat::Lit;
use crate::search::Settings;

/// The pattern of the givens in a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// Any pattern.
    #[default]
    None,
    /// The same after half a turn.
    Rotate,
    /// The same from left to right.
    Mirror,
}

impl Symmetry {
    /// The first of an entry's cell and the image of that cell, if it has a place in a grid.
    fn orbit(self, entry: &Entry) -> Option<(i32, i32)> {
        let cell = entry.point().filter(|_| self != Symmetry::None)?;
        let (height, width) = entry.unknown.axes[0].extent?;
        cell.min(self.image(cell, height, width)).as_cell()
    }

    pub(super) fn image(self, cell: Point, height: usize, width: usize) -> Point {
        let far = Point::cell(height as i32 + 1, width as i32 + 1);
        match self {
            Symmetry::None => cell,
            Symmetry::Rotate => Point { y: far.y - cell.y, x: far.x - cell.x },
            Symmetry::Mirror => Point { y: cell.y, x: far.x - cell.x },
        }
    }
}

/// A solution, and the entries of it that are given.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Givens {
    pub(super) solution: Vec<i64>,
    /// Ascending positions among all entries.
    pub(super) entries: Vec<usize>,
}

/// Entries that are given together or not at all.
#[derive(Default)]
struct Group {
    entries: Vec<usize>,
    vars: Vec<VarId>,
}

pub(crate) struct Generator<'a> {
    instance: &'a Instance,
    known: &'a [i64],
    groups: Vec<Group>,
    prepared: Arc<Prepared>,
    settings: &'a Settings,
}

impl<'a> Generator<'a> {
    /// `known` is any solution of the instance.
    pub fn new(instance: &'a Instance, known: &'a [i64], symmetry: Symmetry, settings: &'a Settings) -> Result<Self> {
        let mut groups: IndexMap<_, Group> = IndexMap::new();
        for (at, entry) in Entry::all(instance.model()).into_iter().enumerate() {
            let group = groups.entry(symmetry.orbit(&entry).map(|cell| (&entry.unknown.name, cell)).ok_or(at));
            let group = group.or_default();
            group.entries.push(at);
            group.vars.extend(entry.vars);
        }
        if symmetry != Symmetry::None && groups.keys().all(Result::is_err) {
            return Err(Error::input("`--symmetry` needs an unknown over the cells of a grid, as a sudoku has"));
        }
        let prepared = instance.prepared(&settings.tuning, &settings.budget)?;
        Ok(Generator { instance, known, groups: groups.into_values().collect(), prepared, settings })
    }

    /// The puzzle with this number among those of a seed.
    pub fn puzzle(&self, seed: u64, number: u64) -> Result<Givens> {
        let mut random = super::random(seed, number);
        let trial = Trial::new(self.instance.model(), &self.prepared, self.prepared.start(), self.settings)?;
        let mut trial = trial.ok_or_else(|| Error::fault("presolve ruled out a solution"))?;
        let solution = self.random_solution(&mut trial, &mut random)?;
        self.instance.verify(&solution)?;
        let mut kept: Vec<&Group> = self.groups.iter().collect();
        kept.shuffle(&mut random);
        for at in (0..kept.len()).rev() {
            let group = kept.remove(at);
            let others: Vec<VarId> = kept.iter().flat_map(|group| &group.vars).copied().collect();
            if self.can_differ(&mut trial, &solution, &group.vars, &others)? {
                kept.push(group);
            }
        }
        let mut entries: Vec<usize> = kept.iter().flat_map(|group| &group.entries).copied().collect();
        entries.sort_unstable();
        Ok(Givens { solution, entries })
    }

    /// Whether presolve finds nothing wrong with the domains, which it narrows.
    fn narrow(&self, domains: &mut Domains) -> Result<bool> {
        self.settings.budget.check()?;
        Ok(self.prepared.admits(domains, &self.settings.budget))
    }

    /// Guesses values for a stretch of the variables at a time, a shorter one each time that a guess has no
    /// solution. Where many guesses for one variable fail, that keeps its value from the last solution.
    fn random_solution(&self, trial: &mut Trial, random: &mut impl Rng) -> Result<Vec<i64>> {
        const MOST_GUESSES: usize = 12;
        let mut order: Vec<VarId> = self.instance.model().solution_vars().collect();
        order.shuffle(random);
        let (mut solution, mut settled, mut stretch) = (self.known.to_vec(), 0, order.len());
        let mut wrong: Vec<i64> = Vec::new();
        while settled < order.len() {
            let end = order.len().min(settled + stretch);
            let (mut guess, mut domains) = (solution.clone(), fixed(trial, &order[..settled], &solution));
            wrong.iter().for_each(|&value| _ = domains.remove(order[settled], value));
            let mut is_possible = settled == 0 || self.narrow(&mut domains)?;
            for &var in &order[settled..end] {
                let domain = domains.domain(var);
                let value = domain.nth(random.random_range(0..domain.size()) as usize);
                guess[var.index()] = value;
                if is_possible && domain.size() > 1 {
                    is_possible = domains.clamp(var, value, value).is_ok() && self.narrow(&mut domains)?;
                }
            }
            let found = if is_possible { trial.solve(&agreeing(trial, &order[..end], &guess))? } else { None };
            match found {
                Some(found) => (solution, stretch) = (found, order.len().min(2 * stretch)),
                None if end > settled + 1 => {
                    stretch = (end - settled) / 2;
                    continue;
                }
                None if wrong.len() < MOST_GUESSES => {
                    wrong.push(guess[order[settled].index()]);
                    continue;
                }
                None => {}
            }
            settled = end;
            wrong.clear();
        }
        Ok(solution)
    }

    /// Whether some solution agrees with this one on `givens`, but not on all of `vars`.
    fn can_differ(&self, trial: &mut Trial, solution: &[i64], vars: &[VarId], givens: &[VarId]) -> Result<bool> {
        for &var in vars {
            let mut domains = fixed(trial, givens, solution);
            if domains.remove(var, solution[var.index()]).is_err() || !self.narrow(&mut domains)? {
                continue;
            }
            for differs in trial.differs([var], solution) {
                if trial.solve(&[agreeing(trial, givens, solution), vec![differs]].concat())?.is_some() {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

/// The domains with some variables at their values in a solution.
fn fixed(trial: &Trial, vars: &[VarId], solution: &[i64]) -> Domains {
    let mut domains = trial.domains.clone();
    vars.iter().for_each(|&var| _ = domains.clamp(var, solution[var.index()], solution[var.index()]));
    domains
}

/// The assumptions that some variables have these values.
fn agreeing(trial: &Trial, vars: &[VarId], values: &[i64]) -> Vec<Lit> {
    trial.differs(vars.iter().copied(), values).into_iter().map(|lit| !lit).collect()
}
