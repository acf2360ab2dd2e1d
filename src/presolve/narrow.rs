//! Runs the facts of a plan until none narrows a domain any further.

use std::collections::VecDeque;

use super::distinct::{self, Overlap};
pub(crate) use super::domains::Emptied;
use super::{Domains, FactKind, Plan, runs};
use crate::model::VarId;

/// `x < y < x` over a wide range narrows by one value a round, so the rounds are limited.
const MOST_RUNS_A_FACT: usize = 200;

/// What is worked out once for a plan, however many sets of givens it is used with.
pub(crate) struct Narrower {
    /// The domains before any narrowing.
    pub start: Domains,
    /// The facts that can narrow, and for each variable those among them that it is in.
    active: Vec<u32>,
    watchers: Vec<Vec<u32>>,
    overlaps: Vec<Overlap>,
}

impl FactKind {
    /// The variables of any fact but `Holds`.
    pub fn vars(&self) -> Vec<VarId> {
        match self {
            FactKind::Distinct(vars) | FactKind::Runs(vars, _) => vars.clone(),
            FactKind::Table(table) => table.vars.to_vec(),
            FactKind::Linear(linear) => linear.terms.iter().map(|&(_, var)| var).collect(),
            FactKind::Holds(..) => Vec::new(),
        }
    }

    fn narrow(&self, domains: &mut Domains) -> Result<(), Emptied> {
        match self {
            FactKind::Distinct(vars) => distinct::singles(vars, domains),
            FactKind::Table(table) => table.narrow(domains),
            FactKind::Linear(linear) => linear.narrow(domains),
            FactKind::Runs(cells, lengths) => runs::narrow(cells, lengths, domains),
            FactKind::Holds(..) => Ok(()),
        }
    }
}

impl Narrower {
    pub fn new(plan: &Plan) -> Narrower {
        let start = Domains::new(&plan.domains);
        let (mut active, mut watchers) = (Vec::new(), vec![Vec::new(); start.len()]);
        for (fact, index) in plan.facts.iter().zip(0..) {
            match &fact.kind {
                FactKind::Holds(..) => {}
                FactKind::Distinct(vars) if !distinct::is_comparable(vars, &start) => {}
                kind => {
                    active.push(index);
                    kind.vars().iter().for_each(|var| watchers[var.index()].push(index));
                }
            }
        }
        Narrower { overlaps: Overlap::all(plan, &start), start, active, watchers }
    }

    pub fn narrow(&self, plan: &Plan, domains: &mut Domains) -> Result<(), Emptied> {
        let mut queue: VecDeque<u32> = self.active.iter().copied().collect();
        let (mut queued, mut stale) = (vec![true; plan.facts.len()], vec![true; plan.facts.len()]);
        let mut runs_left = MOST_RUNS_A_FACT * self.active.len();
        domains.changed.clear();
        loop {
            for &fact in domains.changed.iter().flat_map(|var| &self.watchers[var.index()]) {
                if !std::mem::replace(&mut queued[fact as usize], true) {
                    stale[fact as usize] = true;
                    queue.push_back(fact);
                }
            }
            domains.changed.clear();
            if runs_left == 0 {
                return Ok(());
            } else if let Some(fact) = queue.pop_front() {
                runs_left -= 1;
                queued[fact as usize] = false;
                plan.facts[fact as usize].kind.narrow(domains)?;
                continue;
            }
            self.overlaps.iter().try_for_each(|overlap| overlap.narrow(domains))?;
            if domains.changed.is_empty() {
                for &fact in self.active.iter().filter(|&&fact| std::mem::take(&mut stale[fact as usize])) {
                    distinct::subsets(plan.house(fact), domains)?;
                }
            }
            if domains.changed.is_empty() {
                return Ok(());
            }
        }
    }
}
