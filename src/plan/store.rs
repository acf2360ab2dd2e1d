//! The variables and the facts of a plan.

use std::sync::Arc;

use super::domains::Domains;
use super::fact::{Condition, Fact, FactKind, Part};
use super::houses::Houses;
use crate::model::{Domain, Model, VarId};

/// What a variable that the plan has made stands for.
#[derive(Clone, Copy)]
pub(crate) enum Helper {
    /// What is carried into this place, counted from the units.
    Carry(usize),
    /// The units of the product of two digits.
    LowDigit(VarId, VarId),
    HighDigit(VarId, VarId),
    /// The digit in this place of a number that the user did not spell, such as "the quotient".
    Digit(usize, &'static str),
    /// Something that a pass has derived, in words.
    Derived(&'static str),
}

#[derive(Clone)]
pub(crate) struct Plan {
    /// The model's variables, then the helpers.
    pub domains: Vec<Domain>,
    pub helpers: Vec<Helper>,
    pub facts: Vec<Fact>,
    /// The `Distinct` facts that others may lean on. Lowering leaves this empty.
    pub houses: Arc<Houses>,
    /// Groups of truths of which at most one holds, likewise.
    pub rivals: Arc<Houses>,
}

impl Plan {
    /// The model's variables, and no facts.
    pub fn new(model: &Model) -> Plan {
        let domains = model.vars.iter().map(|var| var.domain.clone()).collect();
        Plan { domains, helpers: Vec::new(), facts: Vec::new(), houses: Arc::default(), rivals: Arc::default() }
    }

    pub fn domain(&self, var: VarId) -> &Domain {
        &self.domains[var.index()]
    }

    pub fn is_helper(&self, var: VarId) -> bool {
        var.index() + self.helpers.len() >= self.domains.len()
    }

    pub fn add(&mut self, kind: FactKind, source: Condition, part: Part) {
        self.facts.push(Fact { kind, source, part });
    }

    pub fn add_helper(&mut self, domain: Domain, helper: Helper) -> VarId {
        self.domains.push(domain);
        self.helpers.push(helper);
        VarId(self.domains.len() as u32 - 1)
    }

    /// Takes back the facts and the helpers that were added since there were this many of each.
    pub fn roll_back(&mut self, facts: usize, helpers: usize) {
        self.facts.truncate(facts);
        self.domains.truncate(self.domains.len() - (self.helpers.len() - helpers));
        self.helpers.truncate(helpers);
    }

    /// The conditions that its facts come from. Those of one condition stand together, so each is listed once.
    pub fn conditions(&self) -> Vec<Condition> {
        let lowered = self.facts.iter().filter(|fact| {
            !matches!(fact.part, Part::Roots | Part::Estimate | Part::Innies(_) | Part::Definition | Part::Derived(_))
        });
        let mut conditions: Vec<Condition> = lowered.map(|fact| fact.source).collect();
        conditions.dedup();
        conditions
    }

    /// Some of its facts, over the same variables. None of them may lean on a house.
    pub fn part(&self, facts: impl IntoIterator<Item = usize>) -> Plan {
        debug_assert!(self.houses.all().next().is_none(), "only the facts of a faithful plan stand alone");
        self.with_facts(facts.into_iter().map(|at| self.facts[at].clone()).collect())
    }

    pub fn with_facts(&self, facts: Vec<Fact>) -> Plan {
        let Plan { domains, helpers, houses, rivals, .. } = self;
        Plan {
            domains: domains.clone(),
            helpers: helpers.clone(),
            facts,
            houses: houses.clone(),
            rivals: rivals.clone(),
        }
    }

    /// The same facts, over what is left of the domains.
    pub fn narrowed_to(&self, left: &Domains) -> Plan {
        let domains = (0..self.domains.len() as u32).map(|var| left.domain(VarId(var))).collect();
        Plan { domains, ..self.clone() }
    }
}
