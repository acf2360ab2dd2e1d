//! Draws a random solution, gives all of it, and takes givens away for as long as it stays the only one.
//!
//! One pass is enough: a given that is needed among many others is still needed among fewer. Presolve shows most
//! givens to be spare, `swaps` shows many to be needed, and a solver decides the rest, with the other givens as
//! assumptions.

use std::sync::Arc;

use indexmap::IndexMap;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::swaps::Swaps;
use crate::analyse::Trial;
use crate::error::{Error, Result};
use crate::instance::Instance;
use crate::model::key::Point;
use crate::model::{Entry, VarId};
use crate::plan::{Domains, Fact, FactKind};
use crate::presolve::Prepared;
use crate::sat::Lit;
use crate::search::Settings;
use crate::tuning::Tuning;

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

/// A solution, and the groups of its entries that need not be given, in the order in which they were taken away.
pub(super) struct Thinned {
    pub solution: Vec<i64>,
    pub spare: Vec<usize>,
}

/// Entries that are given together or not at all.
#[derive(Default)]
struct Group {
    entries: Vec<usize>,
    vars: Vec<VarId>,
}

pub(super) struct Generator<'a> {
    instance: &'a Instance,
    known: &'a [i64],
    groups: Vec<Group>,
    prepared: Arc<Prepared>,
    has_only_houses: bool,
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
        let mut prepared = instance.prepared(&settings.tuning, &settings.budget)?;
        let is_given = |fact: &Fact| matches!(&fact.kind, FactKind::Table(table) if table.vars.len() == 1);
        let has_only_houses = settings.tuning.houses
            && prepared.plan.helpers.is_empty()
            && instance.model().vars.iter().all(|var| !var.helper)
            && prepared.plan.facts.iter().all(|fact| matches!(fact.kind, FactKind::Distinct(_)) || is_given(fact));
        if has_only_houses {
            // The solver is quicker than deeper narrowing, on questions this small.
            let tuning = Tuning { probe: false, matching: false, locked_candidates: false, ..settings.tuning };
            prepared = Prepared::of(prepared.plan.clone(), &tuning).into();
        }
        let groups = groups.into_values().collect();
        Ok(Generator { instance, known, groups, prepared, has_only_houses, settings })
    }

    fn trial(&self) -> Result<Trial<'a>> {
        let trial = Trial::new(self.instance.model(), &self.prepared, self.prepared.start(), self.settings)?;
        trial.ok_or_else(|| Error::fault("presolve ruled out a solution"))
    }

    /// A solution with no spare given. `solver` may be one that an earlier call has left: it only says yes or no.
    pub fn puzzle(&self, random: &mut impl Rng, solver: &mut Option<Trial<'a>>) -> Result<Thinned> {
        let solution = match self.guessed_solution(random)? {
            Some(solution) => solution,
            None => self.random_solution(solver.insert(self.trial()?), random)?,
        };
        self.instance.verify(&solution)?;
        let trial = match solver {
            Some(trial) => trial,
            None => solver.insert(self.trial()?),
        };
        let mut swaps = Swaps::default();
        if self.has_only_houses {
            swaps = Swaps::new(&self.prepared.plan, &trial.domains, &solution);
        }
        let vars_of = |groups: &[usize]| Vec::from_iter(groups.iter().flat_map(|&at| &self.groups[at].vars).copied());
        let mut kept: Vec<usize> = (0..self.groups.len()).collect();
        kept.shuffle(random);
        let mut untried = kept.len();
        let mut spare = Vec::new();
        // At first, narrowing gives back whole stretches of them.
        for stretch in [untried / 2, untried / 4, untried / 12] {
            let mut domains = fixed(trial, &vars_of(&kept[..untried - stretch]), &solution);
            if self.narrow(&mut domains)? && domains.are_settled() {
                untried -= stretch;
                swaps.take_away(&vars_of(&kept[untried..]));
                spare.extend(kept.drain(untried..).rev());
            }
        }
        for at in (0..untried).rev() {
            let group = kept.remove(at);
            let vars = &self.groups[group].vars;
            if swaps.needs(vars) || self.can_differ(trial, &solution, vars, &vars_of(&kept))? {
                kept.push(group);
            } else {
                swaps.take_away(vars);
                spare.push(group);
            }
        }
        Ok(Thinned { solution, spare })
    }

    /// All of a solution but some groups.
    pub fn givens(&self, solution: &[i64], dropped: &[usize]) -> Givens {
        let kept = (0..self.groups.len()).filter(|group| !dropped.contains(group));
        let mut entries: Vec<usize> = kept.flat_map(|group| &self.groups[group].entries).copied().collect();
        entries.sort_unstable();
        Givens { solution: solution.to_vec(), entries }
    }

    /// Where all rules are houses, random values with narrowing after each seldom clash, and no search is needed.
    fn guessed_solution(&self, random: &mut impl Rng) -> Result<Option<Vec<i64>>> {
        const MOST_TRIES: usize = 4;
        let mut order: Vec<VarId> = self.instance.model().all_vars().collect();
        'tries: for _ in (0..MOST_TRIES).filter(|_| self.has_only_houses) {
            order.shuffle(random);
            let mut domains = self.prepared.start();
            self.narrow(&mut domains)?;
            for &var in &order {
                let domain = domains.domain(var);
                let value = domain.nth(random.random_range(0..domain.size()) as usize);
                if domain.size() > 1 && (domains.clamp(var, value, value).is_err() || !self.narrow(&mut domains)?) {
                    continue 'tries;
                }
            }
            return Ok(domains.values(order.len()).filter(|values| self.instance.broken_by(values).is_none()));
        }
        Ok(None)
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
