//! The values that each entry takes in some solution.
//!
//! Each search asks for a solution in which some entry has a value that it has not had yet. So there are at most as
//! many searches as candidates, however many solutions there are, and the last one proves that none is missing.

use std::collections::BTreeSet;

use dashu_int::IBig;

use super::trial::Trial;
use super::wording;
use crate::error::Result;
use crate::instance::Instance;
use crate::limits::CANDIDATES;
use crate::model::key::Key;
use crate::model::{Domain, Entry, Known};
use crate::search::Settings;

pub(crate) struct Candidates<'a> {
    pub(super) instance: &'a Instance,
    pub entries: Vec<Entry<'a>>,
    /// For each entry, the numbers that it has been seen to take.
    pub(super) seen: Vec<BTreeSet<IBig>>,
    pub(super) solutions: &'a [Vec<i64>],
}

impl<'a> Candidates<'a> {
    /// The values in some solutions.
    pub fn among(instance: &'a Instance, solutions: &'a [Vec<i64>]) -> Candidates<'a> {
        let model = instance.model();
        let entries = Entry::all(model);
        let numbers = |entry: &Entry| solutions.iter().map(|solution| entry.number(model, solution)).collect();
        Candidates { instance, seen: entries.iter().map(numbers).collect(), entries, solutions }
    }

    /// Adds the values in all other solutions, of which there are none unless two are known. After an error, what
    /// has been added is still right. `progress` is told how many values there are so far.
    pub fn complete(&mut self, settings: &Settings, progress: impl Fn(usize)) -> Result<()> {
        if self.solutions.len() < 2 {
            return Ok(());
        }
        let model = self.instance.model();
        let prepared = self.instance.prepared(&settings.tuning, &settings.budget)?;
        let Some(mut trial) = Trial::new(model, &prepared, prepared.start(), settings)? else { return Ok(()) };
        let is_new = trial.some_of(self.entries.len())?;
        let exclude = |trial: &mut Trial, at: usize, solution: &[i64]| {
            trial.require_if(is_new[at], trial.differs(self.entries[at].vars.clone(), solution));
        };
        for solution in self.solutions {
            for at in 0..is_new.len() {
                exclude(&mut trial, at, solution);
            }
        }
        while let Some(solution) = trial.solve(&[])? {
            self.instance.verify(&solution)?;
            for (at, (entry, seen)) in self.entries.iter().zip(&mut self.seen).enumerate() {
                if seen.insert(entry.number(model, &solution)) {
                    let help = || wording::too_many_candidates(&entry.name());
                    CANDIDATES.check(seen.len()).map_err(|error| error.help(help()))?;
                    exclude(&mut trial, at, &solution);
                }
            }
            progress(self.seen.iter().map(BTreeSet::len).sum());
        }
        Ok(())
    }

    /// The values as a position, if there is a solution. Helpers are settled only where there is just one.
    pub fn known(&self) -> Option<Known> {
        let model = self.instance.model();
        let mut known = Known::new(model);
        let first = self.solutions.first()?;
        if self.solutions.len() == 1 {
            for (var, &value) in model.all_vars().zip(first) {
                known.set(var, Domain::Range(value, value));
            }
        }
        for (entry, seen) in self.entries.iter().zip(&self.seen) {
            if let Some(var) = model.var_of(entry.node()) {
                known.set(var, Domain::of(seen.iter().filter_map(|value| value.try_into().ok()).collect())?);
            }
        }
        Some(known)
    }

    /// Each entry with its values, sorted.
    pub fn listed(&self) -> impl Iterator<Item = (&Entry<'a>, Vec<Key>)> {
        self.entries.iter().zip(&self.seen).map(|(entry, seen)| (entry, entry.keys(seen.iter().cloned())))
    }
}
