//! What follows from a group of reasons and the pencil marks, and from nothing else. A solver decides each question.

use super::marks::MOST_MARKS;
use super::{Explainer, Finding};
use crate::analyse::Trial;
use crate::analyse::shrink::shrink;
use crate::error::Result;
use crate::model::{Domain, VarId};
use crate::plan::Domains;
use crate::presolve::Prepared;

pub(super) struct Argument<'a> {
    explainer: &'a Explainer<'a>,
    group: &'a [usize],
    prepared: Prepared,
    vars: Vec<VarId>,
}

impl<'a> Argument<'a> {
    pub fn new(explainer: &'a Explainer<'a>, group: &'a [usize]) -> Argument<'a> {
        let reasons = || group.iter().map(|&reason| &explainer.reasons[reason]);
        let plan = explainer.plan.part(sorted(reasons().flat_map(|reason| &reason.facts).copied()));
        let vars = sorted(reasons().flat_map(|reason| &reason.vars).copied());
        Argument { explainer, group, prepared: Prepared::of(plan, &explainer.settings.tuning), vars }
    }

    /// The pencil marks, with the strikes of only some reasons if they are `cited`, and with one more assumption.
    fn domains(&self, cited: Option<&[usize]>, assumed: Option<(VarId, i64)>) -> Option<Domains> {
        let (marks, mut domains) = (&self.explainer.marks, self.prepared.start());
        // The other variables play no part, and cost the encoder nothing once they have a value.
        let others =
            (0..).map(VarId).zip(self.explainer.solution).filter(|(var, _)| self.vars.binary_search(var).is_err());
        for (var, &value) in others {
            domains.clamp(var, value, value).ok()?;
        }
        for (var, stated) in self.vars.iter().filter_map(|&var| Some((var, marks.stated(var)?))) {
            let counts = |reason| cited.is_none_or(|cited| cited.contains(reason) || self.group.contains(reason));
            let mut strikes = marks.strikes(var).iter().filter(|(_, reason)| counts(reason)).peekable();
            match strikes.peek() {
                None => domains.restrict(var, stated).ok()?,
                Some(_) => {
                    let struck: Vec<i64> = strikes.map(|&(value, _)| value).collect();
                    let left = Domain::of(stated.values().filter(|value| !struck.contains(value)).collect())?;
                    domains.restrict(var, &left).ok()?;
                }
            }
        }
        assumed.map_or(Ok(()), |(var, value)| domains.clamp(var, value, value)).ok().map(|()| domains)
    }

    fn trial(&self, cited: Option<&[usize]>, assumed: Option<(VarId, i64)>) -> Result<Option<Trial<'a>>> {
        let Some(domains) = self.domains(cited, assumed) else { return Ok(None) };
        Trial::new(self.explainer.instance.model(), &self.prepared, domains, self.explainer.settings)
    }

    /// Whether presolve alone shows that a variable cannot have a value.
    pub fn plainly_refutes(&self, var: VarId, value: i64) -> bool {
        self.vars.contains(&var)
            && self
                .domains(None, Some((var, value)))
                .is_none_or(|mut domains| !self.prepared.admits(&mut domains, &self.explainer.settings.budget))
    }

    /// Whether a variable cannot have a value.
    pub fn refutes(&self, cited: Option<&[usize]>, var: VarId, value: i64) -> Result<bool> {
        Ok(self.vars.contains(&var) && Trial::is_refuted(self.trial(cited, Some((var, value)))?)?)
    }

    /// Whether a finding follows.
    pub fn proves(&self, cited: Option<&[usize]>, Finding { var, values }: &Finding) -> Result<bool> {
        let mut trial = self.trial(cited, None)?;
        if let Some(trial) = &mut trial {
            values.iter().for_each(|&value| trial.require(&trial.differs_from(*var, value)));
        }
        Ok(self.vars.contains(var) && Trial::is_refuted(trial)?)
    }

    /// Each unknown that loses some of its pencil marks. A candidate is known to be possible, so it is not tried.
    pub fn findings(&self) -> Result<Vec<Finding>> {
        let explainer = self.explainer;
        let open = self.vars.iter().filter(|&&var| explainer.is_open(var));
        let mut findings: Vec<Finding> =
            open.map(|&var| Finding { var, values: explainer.candidates[var.index()].clone() }).collect();
        let is_news = |finding: &Finding| (finding.values.len() as u64) < explainer.size(finding.var).min(MOST_MARKS);
        findings.retain(is_news);
        if findings.is_empty() {
            return Ok(findings);
        }
        let Some(mut trial) = self.trial(None, None)? else { return Ok(Vec::new()) };
        let is_new = trial.some_of(findings.len())?;
        for (finding, &is_new) in findings.iter().zip(&is_new) {
            finding.values.iter().for_each(|&value| trial.require_if(is_new, trial.differs_from(finding.var, value)));
        }
        while let Some(witness) = trial.solve(&[])? {
            for (finding, &is_new) in findings.iter_mut().zip(&is_new).filter(|(finding, _)| is_news(finding)) {
                let value = witness[finding.var.index()];
                if let Err(at) = finding.values.binary_search(&value) {
                    finding.values.insert(at, value);
                    let clause = if is_news(finding) { trial.differs_from(finding.var, value) } else { Vec::new() };
                    trial.require_if(is_new, clause);
                }
            }
        }
        findings.retain(is_news);
        Ok(findings)
    }

    /// A minimal set of further reasons, whose strikes a finding rests on.
    pub fn citations(&self, finding: &Finding) -> Result<Vec<usize>> {
        let strikes = self.vars.iter().flat_map(|&var| self.explainer.marks.strikes(var)).map(|&(_, reason)| reason);
        shrink(sorted(strikes.filter(|reason| !self.group.contains(reason))), |cited| self.proves(Some(cited), finding))
    }

    /// The carries that are settled on the way: for each, the place that it goes into and its value.
    pub fn carries(&self, cited: &[usize]) -> Result<Vec<(usize, i64)>> {
        const LARGEST: i64 = 20;
        let mut carries = Vec::new();
        let columns = self.explainer.reasons.iter().filter_map(|reason| reason.column);
        for (place, carry) in
            columns.filter_map(|(place, carry)| Some((place, carry.filter(|c| self.vars.contains(c))?)))
        {
            let (least @ 0.., most @ ..=LARGEST) = self.prepared.plan.domains[carry.index()].ends() else { continue };
            let mut possible = Vec::new();
            for value in least..=most {
                possible.extend((!self.refutes(Some(cited), carry, value)?).then_some(value));
            }
            carries.extend(
                possible.first().filter(|_| possible.len() == 1 && least < most).map(|&value| (place + 1, value)),
            );
        }
        Ok(carries)
    }
}

pub(super) fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort_unstable();
    items.dedup();
    items
}
