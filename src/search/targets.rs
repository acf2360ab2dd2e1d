//! A puzzle with an objective, as the puzzles in which the cost is at most some target.

use std::collections::BTreeMap;

use dashu_int::IBig;

use super::narrowed::Narrowed;
use super::settings::Settings;
use super::stats::Phase;
use crate::error::Result;
use crate::instance::Instance;
use crate::lower::lower;
use crate::model::bounds::Bounds;
use crate::model::{Model, NodeBounds, NodeId, Objective};
use crate::plan::Condition;
use crate::presolve::{Prepared, Relaxation, has_no_fractional_solution};

pub(super) struct Targets<'a> {
    instance: &'a Instance,
    objective: Objective,
    settings: &'a Settings,
    /// With the domains that presolve leaves before any target.
    model: Model,
    relaxation: Option<Relaxation>,
    /// What a solution can cost. There is none if they cross.
    pub costs: Bounds,
    /// The size that each target has left.
    sizes: BTreeMap<IBig, u64>,
    /// The target that was last sized, which is most often the next to be searched.
    latest: Option<(IBig, Model, Narrowed)>,
}

impl<'a> Targets<'a> {
    /// `None` if presolve shows that there is no solution.
    pub fn new(instance: &'a Instance, objective: Objective, settings: &'a Settings) -> Result<Option<Targets<'a>>> {
        let Settings { tuning, budget, stats, .. } = settings;
        let Some(domains) = Narrowed::of(instance, settings)?.domains else { return Ok(None) };
        let mut model = instance.model().without_display();
        for var in instance.model().all_vars() {
            model.vars[var.index()].domain = domains.domain(var);
        }
        let values = NodeBounds::default().of(&model, objective.value, &|var| domains.ends(var));
        let mut costs = if objective.maximize { Bounds::new(-values.high, -values.low) } else { values };
        let relax = || Relaxation::new(&model, objective, &domains, tuning, budget);
        let relaxation = if tuning.relax { stats.time(Phase::Presolve, relax) } else { None };
        if let Some(relaxation) = &relaxation {
            costs.low = costs.low.max(relaxation.least());
        }
        Ok(Some(Targets {
            instance,
            objective,
            settings,
            model,
            relaxation,
            costs,
            sizes: BTreeMap::new(),
            latest: None,
        }))
    }

    pub fn is_relaxed(&self) -> bool {
        self.relaxation.is_some()
    }

    /// How far above the bound the first target is worth putting.
    pub fn first_gap(&self) -> IBig {
        match &self.relaxation {
            Some(relaxation) if relaxation.is_packed() => IBig::ZERO,
            Some(_) => self.costs.spread() / 2048,
            None => self.costs.spread() / 32,
        }
    }

    /// Where the objective has no relaxation, what a target leaves of the domains may still refute the constraints'.
    pub fn is_out_of_reach(&self, model: &Model, narrowed: &Narrowed) -> bool {
        let Settings { tuning, budget, stats, .. } = self.settings;
        let Some(domains) = narrowed.domains.as_ref().filter(|_| tuning.relax && !self.is_relaxed()) else {
            return false;
        };
        stats.time(Phase::Presolve, || has_no_fractional_solution(model, domains, tuning, budget))
    }

    fn bounded(&self, mut model: Model, target: &IBig) -> Model {
        model.require_objective(self.objective, if self.objective.maximize { -target } else { target.clone() });
        model
    }

    pub fn within(&mut self, target: &IBig) -> Result<(Model, Narrowed)> {
        if let Some((_, model, narrowed)) = self.latest.take_if(|(latest, ..)| latest == target) {
            return Ok((model, narrowed));
        }
        let Settings { tuning, budget, stats, .. } = self.settings;
        let is_binding = *target < self.costs.high;
        let model = if is_binding { self.bounded(self.model.clone(), target) } else { self.model.clone() };
        let prepared = stats.time(Phase::Presolve, || {
            let mut plan = lower(&model, 0..model.constraints.len(), tuning, budget)?;
            if let Some(relaxation) = self.relaxation.as_ref().filter(|_| is_binding) {
                let source = Condition { constraint: model.constraints.len() - 1, node: NodeId::TRUE, truth: true };
                relaxation.tighten(&mut plan, target, source, tuning);
            }
            Prepared::derived(&model, plan, tuning, budget)
        })?;
        let domains = prepared.start();
        Ok((model, Narrowed::from(prepared.into(), domains, self.settings)))
    }

    pub fn size(&mut self, target: &IBig) -> Result<u64> {
        if let Some(&size) = self.sizes.get(target) {
            return Ok(size);
        }
        let (model, narrowed) = self.within(target)?;
        let size = narrowed.size(&model);
        self.sizes.insert(target.clone(), size);
        self.latest = Some((target.clone(), model, narrowed));
        Ok(size)
    }

    /// A puzzle with no objective, whose solutions are those that cost at most the target.
    pub fn puzzle_within(mut self, target: &IBig) -> Result<Instance> {
        let (mut model, narrowed) = self.within(target)?;
        let domains = narrowed.domains.expect("a solution has that cost");
        for var in self.instance.model().all_vars() {
            model.vars[var.index()].domain = domains.domain(var);
        }
        model.objective = None;
        Ok(Instance::of_model(model, self.instance.sources.clone()))
    }
}
