//! What follows from a group of reasons and the pencil marks, and from nothing else. A solver decides each question.

use super::deduction::Carry;
use super::marks::Strike;
use super::position::Position;
use super::reason::Column;
use crate::analyse::shrink::shrink;
use crate::analyse::sorted::sorted;
use crate::analyse::trial::Trial;
use crate::error::Result;
use crate::model::{Domain, VarId};
use crate::plan::Domains;
use crate::presolve::Prepared;

/// A carry that may be larger than this is not worth a search for each of its values.
const LARGEST_CARRY: i64 = 20;

/// A finding that leaves this many values is not worth a step.
const MOST_LEFT: u64 = 100;

/// The values that are left for a variable, in ascending order.
#[derive(Clone)]
pub(super) struct Finding {
    pub var: VarId,
    pub values: Vec<i64>,
}

impl Finding {
    /// The pencil marks that it rules out, if the marks are few enough to go through.
    pub fn lost(&self, position: &Position) -> impl Iterator<Item = i64> {
        let marks = position.marks.is_listed(self.var).then(|| position.marks.left(self.var).values());
        marks.into_iter().flatten().filter(|value| !self.values.contains(value))
    }
}

/// The strikes in the pencil marks that an argument may rest on.
#[derive(Clone, Copy)]
pub(super) enum Trust<'a> {
    All,
    /// Those of these reasons, and of its own.
    Cited(&'a [usize]),
}

pub(super) struct Argument<'a> {
    position: &'a Position<'a>,
    group: &'a [usize],
    prepared: Prepared,
    /// Ascending.
    vars: Vec<VarId>,
}

impl<'a> Argument<'a> {
    pub fn new(position: &'a Position<'a>, group: &'a [usize]) -> Argument<'a> {
        let reasons = || group.iter().map(|&reason| &position.reasons[reason]);
        let facts = sorted(reasons().flat_map(|reason| &reason.facts).copied());
        let vars = sorted(reasons().flat_map(|reason| &reason.vars).copied());
        let prepared = Prepared::of(position.plan.part(facts), &position.settings.tuning);
        Argument { position, group, prepared, vars }
    }

    fn mentions(&self, var: VarId) -> bool {
        self.vars.binary_search(&var).is_ok()
    }

    fn trusts(&self, trust: Trust, strike: &Strike) -> bool {
        match trust {
            Trust::All => true,
            Trust::Cited(cited) => cited.contains(&strike.reason) || self.group.contains(&strike.reason),
        }
    }

    /// The pencil marks, as far as they are trusted. `None` if a variable is left with no value.
    fn domains(&self, trust: Trust) -> Option<Domains> {
        let marks = &self.position.marks;
        let mut domains = self.prepared.start();
        // The other variables play no part, and cost the encoder nothing once they have a value.
        for (var, &value) in (0..).map(VarId).zip(self.position.solution) {
            if !self.mentions(var) {
                domains.clamp(var, value, value).ok()?;
            }
        }
        for &var in &self.vars {
            let Some(stated) = marks.stated(var) else { continue };
            let trusted = marks.strikes(var).iter().filter(|strike| self.trusts(trust, strike));
            let struck: Vec<i64> = trusted.map(|strike| strike.value).collect();
            if struck.is_empty() {
                domains.restrict(var, stated).ok()?;
            } else {
                let left = Domain::of(stated.values().filter(|value| !struck.contains(value)).collect())?;
                domains.restrict(var, &left).ok()?;
            }
        }
        Some(domains)
    }

    fn domains_supposing(&self, trust: Trust, var: VarId, value: i64) -> Option<Domains> {
        let mut domains = self.domains(trust)?;
        domains.clamp(var, value, value).ok()?;
        Some(domains)
    }

    /// `None` if it is plain without a search that the domains hold no solution.
    fn trial(&self, domains: Option<Domains>) -> Result<Option<Trial<'a>>> {
        let Some(domains) = domains else { return Ok(None) };
        Trial::new(self.position.instance.model(), &self.prepared, domains, self.position.settings)
    }

    /// Whether presolve alone shows that a variable cannot have a value.
    pub fn plainly_refutes(&self, var: VarId, value: i64) -> bool {
        if !self.mentions(var) {
            return false;
        }
        let Some(mut domains) = self.domains_supposing(Trust::All, var, value) else { return true };
        !self.prepared.admits(&mut domains, &self.position.settings.budget)
    }

    /// Whether a variable cannot have a value.
    pub fn refutes(&self, trust: Trust, var: VarId, value: i64) -> Result<bool> {
        if !self.mentions(var) {
            return Ok(false);
        }
        Trial::is_refuted(self.trial(self.domains_supposing(trust, var, value))?)
    }

    /// Whether a finding follows.
    pub fn proves(&self, trust: Trust, finding: &Finding) -> Result<bool> {
        if !self.mentions(finding.var) {
            return Ok(false);
        }
        let Some(mut trial) = self.trial(self.domains(trust))? else { return Ok(true) };
        for &value in &finding.values {
            trial.require(&trial.differs_from(finding.var, value));
        }
        Ok(trial.solve(&[])?.is_none())
    }

    /// Each unknown that loses some of its pencil marks.
    ///
    /// A finding starts as the candidates, which are known to be possible. It grows by each further value that the
    /// group allows, until it says nothing new or there is none.
    pub fn findings(&self) -> Result<Vec<Finding>> {
        let position = self.position;
        let is_news =
            |finding: &Finding| (finding.values.len() as u64) < position.mark_count(finding.var).min(MOST_LEFT);
        let open_vars = self.vars.iter().filter(|&&var| position.is_open(var));
        let mut findings: Vec<Finding> =
            open_vars.map(|&var| Finding { var, values: position.candidates(var).to_vec() }).filter(is_news).collect();
        if findings.is_empty() {
            return Ok(findings);
        }
        let Some(mut trial) = self.trial(self.domains(Trust::All))? else { return Ok(Vec::new()) };
        let grows = trial.some_of(findings.len())?;
        for (finding, &grows) in findings.iter().zip(&grows) {
            for &value in &finding.values {
                trial.require_if(grows, trial.differs_from(finding.var, value));
            }
        }
        while let Some(witness) = trial.solve(&[])? {
            for (finding, &grows) in findings.iter_mut().zip(&grows).filter(|(finding, _)| is_news(finding)) {
                let value = witness[finding.var.index()];
                let Err(at) = finding.values.binary_search(&value) else { continue };
                finding.values.insert(at, value);
                if is_news(finding) {
                    trial.require_if(grows, trial.differs_from(finding.var, value));
                } else {
                    trial.require(&[!grows]);
                }
            }
        }
        findings.retain(is_news);
        Ok(findings)
    }

    /// A minimal set of further reasons, whose strikes a finding rests on.
    pub fn citations(&self, finding: &Finding) -> Result<Vec<usize>> {
        let strikes = self.vars.iter().flat_map(|&var| self.position.marks.strikes(var));
        let further = sorted(strikes.map(|strike| strike.reason).filter(|reason| !self.group.contains(reason)));
        shrink(further, |cited| self.proves(Trust::Cited(cited), finding))
    }

    /// The carries that are settled on the way.
    pub fn carries(&self, cited: &[usize]) -> Result<Vec<Carry>> {
        let mut carries = Vec::new();
        for reason in &self.position.reasons {
            if let Some(Column { place, carry: Some(carry) }) = reason.column
                && self.mentions(carry)
                && let Some(value) = self.settled_carry(Trust::Cited(cited), carry)?
            {
                carries.push(Carry { place: place + 1, value });
            }
        }
        Ok(carries)
    }

    /// The one value that is left for a carry which had several.
    fn settled_carry(&self, trust: Trust, carry: VarId) -> Result<Option<i64>> {
        let (least, most) = self.prepared.plan.domains[carry.index()].ends();
        if least < 0 || least == most || most > LARGEST_CARRY {
            return Ok(None);
        }
        let mut possible = Vec::new();
        for value in least..=most {
            if !self.refutes(trust, carry, value)? {
                possible.push(value);
            }
        }
        debug_assert!(!possible.is_empty(), "the puzzle has a solution");
        Ok((possible.len() == 1).then(|| possible[0]))
    }
}
