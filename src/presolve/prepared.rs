//! A plan with all that can be worked out once, however many sets of givens it is then used with.

use std::borrow::Cow;

use super::derive::{self, Context};
use super::narrow::{Depth, Narrower};
use super::relax;
use crate::budget::Budget;
use crate::encode::{Purpose, Task};
use crate::error::Result;
use crate::lower::lower;
use crate::model::Model;
use crate::plan::{Domains, Emptied, FactKind, Plan};
use crate::tuning::Tuning;

pub(crate) struct Prepared {
    pub plan: Plan,
    pub tuning: Tuning,
    narrower: Narrower,
}

/// What presolve leaves for the encoder.
pub(crate) struct Residue<'a> {
    pub plan: Cow<'a, Plan>,
    pub domains: Domains,
    tuning: &'a Tuning,
}

impl Residue<'_> {
    /// Some of its facts, which share no open variable with the others.
    pub fn part(&self, facts: &[usize], domains: Domains) -> Residue<'_> {
        let facts = facts.iter().map(|&at| self.plan.facts[at].clone()).collect();
        Residue { plan: Cow::Owned(self.plan.with_facts(facts)), domains, tuning: self.tuning }
    }

    pub fn task<'a>(&'a self, model: &'a Model, purpose: Purpose, budget: &'a Budget) -> Task<'a> {
        Task { model, plan: &self.plan, domains: &self.domains, purpose, tuning: self.tuning, budget, captions: None }
    }
}

impl Prepared {
    /// Lowers the constraints at some indices, and derives what follows from them whatever the givens are.
    pub fn new(
        model: &Model,
        constraints: impl IntoIterator<Item = usize>,
        tuning: &Tuning,
        budget: &Budget,
    ) -> Result<Prepared> {
        Prepared::derived(model, lower(model, constraints, tuning, budget)?, tuning, budget)
    }

    /// The same for a plan that is lowered already.
    pub fn derived(model: &Model, mut plan: Plan, tuning: &Tuning, budget: &Budget) -> Result<Prepared> {
        derive::before_narrowing(&Context { model, tuning, budget }, &mut plan)?;
        Ok(Prepared::of(plan, tuning))
    }

    /// A plan as it is.
    pub fn of(plan: Plan, tuning: &Tuning) -> Prepared {
        Prepared { narrower: Narrower::new(&plan, tuning), plan, tuning: *tuning }
    }

    /// The domains before any narrowing.
    pub fn start(&self) -> Domains {
        self.narrower.start.clone()
    }

    /// Narrows some domains, and says how deep it had to look. It stops early when the budget runs out.
    pub fn narrow(&self, domains: &mut Domains, budget: &Budget) -> (Result<(), Emptied>, Depth) {
        self.narrower.narrow(domains, &self.tuning, budget)
    }

    /// Narrows some domains, and says whether each still has a value.
    pub fn admits(&self, domains: &mut Domains, budget: &Budget) -> bool {
        self.narrow(domains, budget).0.is_ok()
    }

    /// Whether counting shows that an exact cover within narrowed domains has no solution.
    pub fn has_no_cover(&self, model: &Model, domains: &Domains, budget: &Budget) -> bool {
        self.tuning.relax && relax::has_no_cover(model, &self.plan, domains, &self.tuning, budget)
    }

    /// The plan over narrowed domains, with what more can be derived from those.
    pub fn residue(&self, model: &Model, domains: Domains, budget: &Budget) -> Result<Residue<'_>> {
        let has_only_houses = self.plan.facts.iter().all(|fact| matches!(fact.kind, FactKind::Distinct(_)));
        if has_only_houses || !derive::runs_after_narrowing(&self.tuning) {
            return Ok(Residue { plan: Cow::Borrowed(&self.plan), domains, tuning: &self.tuning });
        }
        let mut plan = self.plan.narrowed_to(&domains);
        derive::after_narrowing(&Context { model, tuning: &self.tuning, budget }, &mut plan)?;
        Ok(Residue { domains: Domains::new(&plan.domains), plan: Cow::Owned(plan), tuning: &self.tuning })
    }
}
