//! Runs the propagators of a plan's facts until none narrows a domain any further.

use std::sync::Arc;

use super::peers::Peers;
use super::sweep::{Batch, Sweep};
use super::table::RowSets;
use super::{diagram, distinct, intervals, linear, runs, walk};
use crate::budget::Budget;
use crate::model::VarId;
use crate::plan::{Automaton, Diagram, Domains, Emptied, Fact, FactKind, Formula, Line, Linear, Plan, bits};

pub(super) enum Propagator {
    Distinct(Arc<[VarId]>),
    Diagram(Diagram),
    Table(RowSets),
    Linear(Linear),
    Runs(Vec<VarId>, Automaton),
    Walk(Arc<Line>),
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
            FactKind::Walk(line) => Some(Propagator::Walk(line.clone())),
            FactKind::Intervals(formula) => Some(Propagator::Intervals(formula.clone(), fact.source.truth)),
            FactKind::Distinct(_) | FactKind::Table(_) | FactKind::Opaque => None,
        }
    }

    /// Whether a second run would find nothing that the first has left.
    fn is_idempotent(&self) -> bool {
        match self {
            Propagator::Diagram(_) | Propagator::Table(_) => true,
            Propagator::Walk(line) => !line.has_repeats,
            _ => false,
        }
    }

    /// A walk adds the states that it visits to `visited`.
    fn narrow(&self, domains: &mut Domains, visited: &mut usize) -> Result<(), Emptied> {
        match self {
            Propagator::Distinct(vars) => distinct::narrow(vars, domains),
            Propagator::Diagram(paths) => diagram::narrow(paths, domains),
            Propagator::Table(rows) => rows.narrow(domains),
            Propagator::Linear(sum) => linear::narrow(sum, domains),
            Propagator::Runs(cells, automaton) => runs::narrow(cells, automaton, domains),
            Propagator::Walk(line) => walk::narrow(line, domains, visited),
            Propagator::Intervals(formula, truth) => intervals::narrow(formula, *truth, domains),
        }
    }
}

#[derive(Default)]
pub(super) struct Network {
    pub propagators: Vec<Propagator>,
    /// For each variable, the positions of the propagators that it is in.
    watchers: Vec<Batch>,
    peers: Peers,
}

impl Network {
    pub fn new(plan: &Plan, start: &Domains) -> Network {
        let mut propagators = Vec::new();
        let mut watchers = vec![Batch::default(); start.len()];
        let mut houses = Vec::new();
        for fact in &plan.facts {
            let Some(propagator) = Propagator::of(fact, start) else { continue };
            for var in fact.kind.vars() {
                watchers[var.index()].add(propagators.len());
            }
            if let Propagator::Distinct(vars) = &propagator {
                houses.push(vars.clone());
            }
            propagators.push(propagator);
        }
        Network { propagators, watchers, peers: Peers::new(&houses, start.len()) }
    }

    pub fn watchers(&self, var: VarId) -> &Batch {
        &self.watchers[var.index()]
    }
}

/// The propagators that are still to run.
pub(super) struct Propagation<'a> {
    network: &'a Network,
    budget: &'a Budget,
    queue: Sweep,
    /// Diagrams and walks, which are dear, and so wait until the queue is empty.
    deferred: Sweep,
    /// Variables with one value, which their peers may still have.
    placed: Vec<VarId>,
    /// Whether a propagator has run since this was last cleared.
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
            deferred: Sweep::empty(count),
            placed: Vec::with_capacity(32),
            is_touched: vec![true; count],
            // A chain of n facts in no order may need n rounds.
            runs_left: count.saturating_mul(runs_each.max(count.min(10 * runs_each))),
        }
    }

    pub fn run(&mut self, domains: &mut Domains) -> Result<(), Emptied> {
        const CHECK_EVERY: usize = 1 << 10;
        self.wake(domains);
        loop {
            self.clear_peers(domains)?;
            if self.runs_left == 0 {
                return Ok(());
            }
            let Some(next) = self.next() else { return Ok(()) };
            self.runs_left -= 1;
            if self.runs_left.is_multiple_of(CHECK_EVERY) && self.budget.check().is_err() {
                self.runs_left = 0;
            }
            let propagator = &self.network.propagators[next];
            self.is_touched[next] = true;
            let mut visited = 0;
            let narrowed = propagator.narrow(domains, &mut visited);
            self.charge_for_states(visited);
            narrowed?;
            self.wake(domains);
            if propagator.is_idempotent() {
                self.queue.remove(next);
            }
        }
    }

    /// One run of a large automaton takes as long as many runs of anything else.
    #[inline]
    fn charge_for_states(&mut self, visited: usize) {
        const STATES_A_RUN: usize = 200;
        if visited >= STATES_A_RUN {
            let is_late = self.budget.check().is_err();
            self.runs_left = if is_late { 0 } else { self.runs_left.saturating_sub(visited / STATES_A_RUN) };
        }
    }

    fn next(&mut self) -> Option<usize> {
        while let Some(next) = self.queue.pop() {
            match self.network.propagators[next] {
                Propagator::Diagram(_) | Propagator::Walk(_) => self.deferred.push(next),
                _ => return Some(next),
            }
        }
        self.deferred.pop()
    }

    /// Queues the propagators of the variables that have changed.
    #[inline]
    fn wake(&mut self, domains: &mut Domains) {
        while let Some(var) = domains.changed.pop() {
            self.note(var, domains.mask(var));
        }
    }

    #[inline]
    fn note(&mut self, var: VarId, left: u64) {
        // With no propagation there is no network.
        let Some(watchers) = self.network.watchers.get(var.index()) else { return };
        self.queue.push_all(watchers);
        if left & (left - 1) == 0 {
            self.placed.push(var);
        }
    }

    /// Takes each placed value from its variable's peers, which is far quicker than running their houses.
    fn clear_peers(&mut self, domains: &mut Domains) -> Result<(), Emptied> {
        while let Some(var) = self.placed.pop() {
            let value = domains.mask(var);
            for peers in self.network.peers.of(var).chunks(u64::BITS as usize) {
                // Which peers have the value is hard to predict, so they are found with no branch.
                let mut holders = 0;
                for &peer in peers.iter().rev() {
                    holders = 2 * holders + u64::from(domains.mask(peer) & value != 0);
                }
                for at in bits(holders) {
                    let peer = peers[at as usize];
                    self.note(peer, domains.strike(peer, value)?);
                }
            }
        }
        Ok(())
    }

    /// Forgets what was still to run on domains that have been given up.
    pub fn abandon(&mut self) {
        self.queue.clear();
        self.deferred.clear();
        self.placed.clear();
    }
}
