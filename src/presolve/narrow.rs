//! Runs the facts of a plan until none narrows a domain any further.

use std::collections::VecDeque;

use super::distinct::{self, Overlap};
pub(crate) use super::domains::Emptied;
use super::domains::bits;
use super::table::RowSets;
use super::{Domains, Fact, FactKind, Plan, runs};
use crate::model::VarId;

/// `x < y < x` over a wide range narrows by one value a round, so the rounds are limited.
const MOST_RUNS_A_FACT: usize = 200;
/// How much shaving pays: the runs that it may spend a fact, and the largest domain that it tries.
const SHAVING_COLUMNS: (usize, u32) = (300, 16);
const SHAVING_HOUSES: (usize, u32) = (60, 3);
/// Each trial copies all domains.
const MOST_SHAVED_VARS: usize = 1500;

/// What is worked out once for a plan, however many sets of givens it is used with.
pub(crate) struct Narrower {
    /// The domains before any narrowing.
    pub start: Domains,
    /// The facts that can narrow, and for each variable those among them that it is in.
    active: Vec<u32>,
    watchers: Vec<Vec<u32>>,
    overlaps: Vec<Overlap>,
    /// For each fact that is a table.
    row_sets: Vec<Option<RowSets>>,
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
        let row_sets = |fact: &Fact| {
            if let FactKind::Table(table) = &fact.kind { Some(RowSets::new(table, &start)) } else { None }
        };
        Narrower {
            overlaps: Overlap::all(plan, &start),
            row_sets: plan.facts.iter().map(row_sets).collect(),
            start,
            active,
            watchers,
        }
    }

    pub fn narrow(&self, plan: &Plan, domains: &mut Domains) -> Result<(), Emptied> {
        let mut agenda = Agenda {
            queue: self.active.iter().copied().collect(),
            queued: vec![true; plan.facts.len()],
            stale: vec![true; plan.facts.len()],
            runs_left: MOST_RUNS_A_FACT * self.active.len(),
        };
        domains.changed.clear();
        self.settle(plan, domains, &mut agenda)?;
        let (runs_a_fact, largest) = match domains.len() {
            MOST_SHAVED_VARS.. => return Ok(()),
            _ if plan.has_columns() => SHAVING_COLUMNS,
            _ if self.overlaps.is_empty() => return Ok(()),
            _ => SHAVING_HOUSES,
        };
        agenda.runs_left = runs_a_fact * self.active.len();
        self.shave(plan, domains, largest, &mut agenda)
    }

    /// Runs the facts, then the dearer reasoning on houses, until nothing changes.
    fn settle(&self, plan: &Plan, domains: &mut Domains, agenda: &mut Agenda) -> Result<(), Emptied> {
        loop {
            self.run_facts(plan, domains, agenda)?;
            self.overlaps.iter().try_for_each(|overlap| overlap.narrow(domains))?;
            if domains.changed.is_empty() {
                for &fact in self.active.iter().filter(|&&fact| std::mem::take(&mut agenda.stale[fact as usize])) {
                    distinct::subsets(plan.house(fact), domains)?;
                }
            }
            if domains.changed.is_empty() || agenda.runs_left == 0 {
                return Ok(());
            }
        }
    }

    fn run_facts(&self, plan: &Plan, domains: &mut Domains, agenda: &mut Agenda) -> Result<(), Emptied> {
        loop {
            for &fact in domains.changed.iter().flat_map(|var| &self.watchers[var.index()]) {
                if !std::mem::replace(&mut agenda.queued[fact as usize], true) {
                    agenda.stale[fact as usize] = true;
                    agenda.queue.push_back(fact);
                }
            }
            domains.changed.clear();
            let Some(fact) = agenda.queue.pop_front().filter(|_| agenda.runs_left > 0) else { return Ok(()) };
            agenda.runs_left -= 1;
            agenda.queued[fact as usize] = false;
            match (&plan.facts[fact as usize].kind, &self.row_sets[fact as usize]) {
                (_, Some(row_sets)) => row_sets.narrow(domains)?,
                (FactKind::Distinct(vars), _) => distinct::singles(vars, domains)?,
                (FactKind::Linear(linear), _) => linear.narrow(domains)?,
                (FactKind::Runs(cells, lengths), _) => runs::narrow(cells, lengths, domains)?,
                (FactKind::Table(_) | FactKind::Holds(..), _) => {}
            }
        }
    }

    /// Removes each value that the facts refute by themselves once it is supposed. Only one value is ever supposed
    /// at a time, and nothing is kept from a supposition that stands.
    fn shave(&self, plan: &Plan, domains: &mut Domains, largest: u32, agenda: &mut Agenda) -> Result<(), Emptied> {
        let mut trial = domains.clone();
        for size in [2, largest] {
            let (count, mut unchanged) = (domains.len(), 0);
            for var in (0..count as u32).cycle().map(VarId) {
                unchanged += 1;
                if unchanged > count || agenda.runs_left == 0 {
                    break;
                } else if !domains.is_narrow(var) || domains.mask(var).count_ones() > size {
                    continue;
                }
                for bit in bits(domains.mask(var)).map(|at| 1 << at) {
                    if domains.mask(var) & bit == 0 || domains.mask(var) == bit {
                        continue;
                    }
                    trial.copy_from(domains);
                    let is_refuted =
                        trial.keep(var, bit).and_then(|()| self.run_facts(plan, &mut trial, agenda)).is_err();
                    agenda.queue.drain(..).for_each(|fact| agenda.queued[fact as usize] = false);
                    if is_refuted {
                        domains.keep(var, !bit)?;
                        self.run_facts(plan, domains, agenda)?;
                        unchanged = 0;
                    }
                }
            }
        }
        Ok(())
    }
}

struct Agenda {
    queue: VecDeque<u32>,
    queued: Vec<bool>,
    /// Facts that have changed since their subsets were last looked at.
    stale: Vec<bool>,
    runs_left: usize,
}
