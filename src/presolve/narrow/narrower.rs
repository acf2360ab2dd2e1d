//! The order of narrowing: the cheapest reasoning first, and back to it whenever something dearer finds anything.

use super::matching;
use super::overlap::Overlap;
use super::probe::Probes;
use super::propagation::{Network, Propagation, Propagator};
use crate::budget::Budget;
use crate::plan::{Domains, Emptied, Plan};
use crate::tuning::Tuning;

/// How far narrowing went.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    Propagation,
    Probing,
    /// Past narrowing, to the linear relaxation.
    Counting,
}

pub(crate) struct Narrower {
    /// The domains before any narrowing.
    pub start: Domains,
    network: Network,
    overlaps: Vec<Overlap>,
    probes: Probes,
}

impl Narrower {
    pub fn new(plan: &Plan, tuning: &Tuning) -> Narrower {
        let start = Domains::new(&plan.domains);
        if !tuning.propagate {
            return Narrower { start, network: Network::default(), overlaps: Vec::new(), probes: Probes::default() };
        }
        let network = Network::new(plan, &start);
        let overlaps = Overlap::all(&plan.houses, &start);
        let probes = Probes::new(plan, &network, &overlaps, tuning);
        Narrower { start, network, overlaps, probes }
    }

    pub fn narrow(&self, domains: &mut Domains, tuning: &Tuning, budget: &Budget) -> (Result<(), Emptied>, Depth) {
        domains.changed.clear();
        let mut propagation = Propagation::new(&self.network, tuning.most_runs_a_fact, budget);
        let settled = self.settle(domains, &mut propagation, tuning);
        if settled.is_err() || domains.are_settled() {
            return (settled, Depth::Propagation);
        }
        (self.probes.run(domains, &mut propagation), Depth::Probing)
    }

    /// Propagates, and then reasons on houses, until nothing changes.
    fn settle(&self, domains: &mut Domains, propagation: &mut Propagation, tuning: &Tuning) -> Result<(), Emptied> {
        loop {
            propagation.run(domains)?;
            if propagation.runs_left == 0 || domains.masks().iter().all(|mask| mask.is_power_of_two()) {
                return Ok(());
            }
            if tuning.locked_candidates {
                for overlap in &self.overlaps {
                    overlap.narrow(domains)?;
                }
            }
            if tuning.matching && domains.changed.is_empty() {
                self.match_touched_houses(domains, propagation)?;
            }
            if domains.changed.is_empty() {
                return Ok(());
            }
        }
    }

    fn match_touched_houses(&self, domains: &mut Domains, propagation: &mut Propagation) -> Result<(), Emptied> {
        for (propagator, is_touched) in self.network.propagators.iter().zip(&mut propagation.is_touched) {
            if let Propagator::Distinct(vars) = propagator
                && std::mem::take(is_touched)
            {
                matching::narrow(vars, domains)?;
            }
        }
        Ok(())
    }
}
