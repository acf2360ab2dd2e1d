//! Makes the formula. No domain is ever narrowed for it, and nothing is derived unless its form asks for that.

use std::io::{self, BufWriter, Write};

use dashu_int::IBig;

use super::captions::captions;
use super::form::Form;
use super::write::Writer;
use crate::encode::{Costs, Encoder, Encoding, Purpose, Task};
use crate::error::{Error, Result};
use crate::instance::Instance;
use crate::model::Objective;
use crate::model::evaluate::Values;
use crate::presolve::Prepared;
use crate::sat::refute;
use crate::search::{Phase, Settings};

pub(crate) struct Export {
    pub(super) instance: Instance,
    pub(super) encoding: Encoding,
    form: Form,
    /// In a weighted formula that has an objective.
    costs: Option<Costs>,
}

impl Export {
    pub fn new(instance: &Instance, form: Form, settings: &Settings) -> Result<Export> {
        let instance = instance.whole();
        Export::build(instance.clone(), form, &[], settings).map_err(|error| error.in_sources(&instance.sources))
    }

    /// The faithful formula without some solutions. With an objective, also without any that is worse than the first.
    pub fn excluding(instance: &Instance, settings: &Settings, solutions: &[Vec<i64>]) -> Result<Export> {
        let instance = instance.whole();
        Export::build(instance.clone(), Form::default(), solutions, settings)
            .map_err(|error| error.in_sources(&instance.sources))
    }

    fn build(instance: Instance, form: Form, excluded: &[Vec<i64>], settings: &Settings) -> Result<Export> {
        let Settings { budget, stats, .. } = settings;
        let model = instance.model();
        let tuning = if form.derived { settings.tuning.without_narrowing() } else { settings.tuning.faithful() };
        let prepared =
            stats.time(Phase::Presolve, || Prepared::new(model, 0..model.constraints.len(), &tuning, budget))?;
        let residue = stats.time(Phase::Presolve, || prepared.residue(model, prepared.start(), budget))?;
        let captions = form.annotated.then(|| captions(&instance, &residue.plan));
        let task = Task { captions: captions.as_ref(), ..residue.task(model, Purpose::Export, budget) };
        let mut encoder = stats.time(Phase::Encode, || Encoder::new(task))?;

        let mut costs = None;
        if let Some(objective) = model.objective {
            if let Some(best) = excluded.first() {
                let values = Values::new(model, &model.reachable([objective.value]), best);
                let is_as_good = encoder.reaches(objective, values.of(objective.value))?;
                encoder.cnf().add([is_as_good]);
            }
            if form.weighted {
                costs = Some(weighable(encoder.costs(objective)?, objective)?);
            }
        }
        let mut encoding = encoder.finish();
        for solution in excluded {
            encoding.cnf.add(encoding.blocking_clause(solution));
        }
        budget.check()?;
        stats.count(&encoding.cnf);
        Ok(Export { instance: instance.clone(), encoding, form, costs })
    }

    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let out = BufWriter::with_capacity(1 << 16, out);
        Writer { out, model: self.instance.model(), encoding: &self.encoding }.write(self.form, self.costs.as_ref())
    }

    /// Writes a DRAT proof that the formula has no model. Returns false if it has one.
    pub fn prove(&self, proof: &mut impl Write, settings: &Settings) -> Result<bool> {
        if self.form.derived || self.form.weighted {
            return Err(Error::input("a proof rests on the faithful CNF alone"));
        }
        refute(&self.encoding.cnf, proof, &settings.budget)
    }
}

/// WCNF requires all weights together to stay below 2^63.
fn weighable(costs: Costs, objective: Objective) -> Result<Costs> {
    let total: IBig = costs.prices.iter().map(|(price, _)| price).sum();
    if i64::try_from(total).is_err() {
        return Err(Error::input("this objective is too wide for WCNF, whose weights have 63 bits").at(objective.span));
    }
    Ok(costs)
}
