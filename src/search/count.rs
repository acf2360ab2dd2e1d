//! Counts solutions. Those of independent parts are counted apart and multiplied.

use dashu_int::UBig;

use super::best::{Improved, optimise};
use super::enumerate::Enumeration;
use super::narrowed::{Narrowed, Remainder, encoding};
use super::parts::{Part, parts};
use super::settings::Settings;
use super::start::as_searched;
use crate::error::Result;
use crate::instance::Instance;
use crate::model::{Model, VarId};
use crate::presolve::Residue;

/// Told each time that there are known to be more solutions.
pub(crate) type Counted<'a> = dyn FnMut(&UBig) + Send + 'a;

/// A count in progress.
pub(crate) struct Tally<'a, 'c> {
    /// There are at least this many, and it is never above `most`.
    pub count: UBig,
    most: Option<u64>,
    counted: &'a mut Counted<'c>,
}

impl<'a, 'c> Tally<'a, 'c> {
    pub fn new(most: Option<u64>, counted: &'a mut Counted<'c>) -> Tally<'a, 'c> {
        Tally { count: UBig::ZERO, most, counted }
    }

    fn is_full(&self) -> bool {
        self.most.is_some_and(|most| self.count >= most.into())
    }

    fn raise(&mut self, count: UBig) {
        let count = match self.most {
            Some(most) => count.min(most.into()),
            None => count,
        };
        if count > self.count {
            self.count = count;
            (self.counted)(&self.count);
        }
    }

    /// Counts a part, each of whose solutions goes with `others` of the parts before it. Gives the product.
    fn multiply(&mut self, others: &UBig, mut solutions: Enumeration) -> Result<UBig> {
        let wanted = self.most.map_or(u64::MAX, |most| most.div_ceil(u64::try_from(others).unwrap_or(u64::MAX)));
        let mut product = UBig::ZERO;
        solutions.each(wanted, |_| {
            product += others;
            self.raise(product.clone());
        })?;
        Ok(product)
    }
}

/// Counts an instance's solutions, or its best ones. Returns whether the tally has them all.
pub(crate) fn count(
    instance: &Instance,
    settings: &Settings,
    tally: &mut Tally,
    improved: &mut Improved,
) -> Result<bool> {
    let (mut subject, settings) = as_searched(instance, settings);
    let mut run = || {
        if let Some(objective) = subject.model().objective {
            let optimum = optimise(&subject, objective, &settings, improved)?;
            tally.raise(optimum.solutions.len().into());
            let Some(rest) = optimum.rest.filter(|_| !tally.is_full()) else { return Ok(()) };
            subject = rest;
        }
        count_all(&subject, &settings, tally)
    };
    run().map_err(|error| error.in_sources(&instance.sources))?;
    Ok(!tally.is_full())
}

fn count_all(instance: &Instance, settings: &Settings, tally: &mut Tally) -> Result<()> {
    let model = instance.model();
    let narrowed = Narrowed::of(instance, settings)?;
    let residue = match narrowed.remainder(instance, settings)? {
        Remainder::Open(residue) => residue,
        Remainder::Settled(solution) => {
            tally.raise(u8::from(solution.is_some()).into());
            return Ok(());
        }
    };
    let mut whole = Enumeration::new(instance, settings, encoding(model, &residue, settings)?, &[])?;
    let mut parts = if settings.tuning.split { parts(model, &residue.plan, &residue.domains) } else { Vec::new() };
    parts.retain(|part| part.vars.iter().any(|&var| is_counted(model, var)));
    if parts.len() < 2 && parts.iter().all(|part| !part.facts.is_empty()) {
        return tally.multiply(&UBig::ONE, whole).map(drop);
    }

    // One solution shows that every part has one, and fills in the other parts while one is counted.
    let Some(solution) = whole.next()? else { return Ok(()) };
    let mut product = UBig::ONE;
    for free in parts.iter().filter(|part| part.facts.is_empty()) {
        settings.budget.check()?;
        product *= residue.domains.size(free.vars[0]);
    }
    tally.raise(product.clone());
    for part in parts.iter().filter(|part| !part.facts.is_empty()) {
        if tally.is_full() {
            break;
        }
        let alone = alone(model, &residue, part, &solution);
        let solutions = Enumeration::new(instance, settings, encoding(model, &alone, settings)?, &[])?;
        product = tally.multiply(&product, solutions)?;
    }
    Ok(())
}

fn is_counted(model: &Model, var: VarId) -> bool {
    model.vars.get(var.index()).is_some_and(|var| !var.helper)
}

/// The facts of one part, with each variable of the other parts at its value in a solution.
fn alone<'a>(model: &Model, whole: &'a Residue, part: &Part, solution: &[i64]) -> Residue<'a> {
    let mut domains = whole.domains.clone();
    for var in model.all_vars().filter(|var| part.vars.binary_search(var).is_err()) {
        let value = solution[var.index()];
        let is_allowed = domains.clamp(var, value, value).is_ok();
        debug_assert!(is_allowed, "presolve keeps every solution");
    }
    whole.part(&part.facts, domains)
}
