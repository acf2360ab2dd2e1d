//! Runs the propagators of a plan's facts until none narrows a domain any further.

use std::sync::Arc;

use super::sweep::Sweep;
use super::table::RowSets;
use super::{diagram, distinct, intervals, linear, runs};
use crate::budget::Budget;
use crate::model::VarId;
use crate::plan::{Automaton, Diagram, Domains, Emptied, Fact, FactKind, Formula, Linear, Plan};

pub(super) enum Propagator {
    Distinct(Arc<[VarId]>),
    Diagram(Diagram),
    Table(RowSets),
    Linear(Linear),
    Runs(Vec<VarId>, Automaton),
    Intervals(Arc<Formula>, bool),
}

impl Propagator {
    fn of(fact: &Fact, start: &Domains) -> Option<Propagator> {
        match &fact.kind {
            FactKind::Distinct(vars) if distinct::is_comparable(vars, start) => {
                Some(Propagator::Distinct(vars.clone()))
            }
            FactKind::Diagram(diagram) => Some(Propagator::Diagram(diagram.clone())),
            FactKind::Table(table) if table.vars.iter().all(|&var| start.is_narrow(var)) => {
                Some(Propagator::Table(RowSets::new(table, start)))
            }
            FactKind::Linear(sum) => Some(Propagator::Linear(sum.clone())),
            FactKind::Runs(cells, lengths) => Some(Propagator::Runs(cells.clone(), Automaton::new(lengths))),
            FactKind::Intervals(formula) => Some(Propagator::Intervals(formula.clone(), fact.source.truth)),
            FactKind::Distinct(_) | FactKind::Table(_) | FactKind::Opaque => None,
        }
    }

    fn narrow(&self, domains: &mut Domains) -> Result<(), Emptied> {
        match self {
            Propagator::Distinct(vars) => distinct::narrow(vars, domains),
            Propagator::Diagram(paths) => diagram::narrow(paths, domains),
            Propagator::Table(rows) => rows.narrow(domains),
            Propagator::Linear(sum) => linear::narrow(sum, domains),
            Propagator::Runs(cells, automaton) => runs::narrow(cells, automaton, domains),
            Propagator::Intervals(formula, truth) => intervals::narrow(formula, *truth, domains),
        }
    }
}

#[derive(Default)]
pub(super) struct Network {
    pub propagators: Vec<Propagator>,
    /// For each variable, the positions of the propagators that it is in.
    watchers: Vec<Vec<u32>>,
}

impl Network {
    pub fn new(plan: &Plan, start: &Domains) -> Network {
        let mut network = Network { propagators: Vec::new(), watchers: vec![Vec::new(); start.len()] };
        for fact in &plan.facts {
            let Some(propagator) = Propagator::of(fact, start) else { continue };
            for var in fact.kind.vars() {
                network.watchers[var.index()].push(network.propagators.len() as u32);
            }
            network.propagators.push(propagator);
        }
        network
    }

    pub fn watchers(&self, var: VarId) -> &[u32] {
        &self.watchers[var.index()]
    }
}

/// The propagators that are still to run.
pub(super) struct Propagation<'a> {
    network: &'a Network,
    budget: &'a Budget,
    queue: Sweep,
    /// Whether a propagator's variables have changed since this was last cleared.
    pub is_touched: Vec<bool>,
    /// At 0, nothing runs any more.
    pub runs_left: usize,
}

impl<'a> Propagation<'a> {
    /// With every propagator queued.
    pub fn new(network: &'a Network, runs_each: usize, budget: &'a Budget) -> Propagation<'a> {
        let count = network.propagators.len();
        Propagation {
            network,
            budget,
            queue: Sweep::full(count),
            is_touched: vec![true; count],
            // A chain of n facts in no order may need n rounds.
            runs_left: count.saturating_mul(runs_each.max(count.min(10 * runs_each))),
        }
    }

    pub fn run(&mut self, domains: &mut Domains) -> Result<(), Emptied> {
        const CHECK_EVERY: usize = 1 << 10;
        loop {
            self.wake(domains);
            if self.runs_left == 0 {
                return Ok(());
            }
            let Some(next) = self.queue.pop() else { return Ok(()) };
            self.runs_left -= 1;
            if self.runs_left.is_multiple_of(CHECK_EVERY) && self.budget.check().is_err() {
                self.runs_left = 0;
            }
            self.network.propagators[next].narrow(domains)?;
        }
    }

    /// Queues the propagators of the variables that have changed.
    fn wake(&mut self, domains: &mut Domains) {
        for var in domains.changed.drain(..) {
            for &watcher in self.network.watchers(var) {
                self.is_touched[watcher as usize] = true;
                self.queue.push(watcher as usize);
            }
        }
    }

    /// Forgets what was still to run on domains that have been given up.
    pub fn abandon(&mut self) {
        self.queue.clear();
    }
}
