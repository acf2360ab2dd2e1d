//! Probing, or singleton consistency: removes each value that propagation refutes by itself once it is supposed.
//!
//! Only one value is ever supposed at a time, and a supposition that stands narrows nothing. The values that it
//! leads to would stand too, so they are not probed.

use super::overlap::Overlap;
use super::propagation::{Network, Propagation};
use crate::model::VarId;
use crate::plan::{Domains, Emptied, Plan, bits};
use crate::tuning::Tuning;

/// Where probing pays, and how much it may spend.
#[derive(Default)]
pub(super) struct Probes {
    /// Variables, each with the most values that it may have left to be probed.
    vars: Vec<(VarId, u32)>,
    runs: usize,
}

impl Probes {
    pub fn new(plan: &Plan, network: &Network, overlaps: &[Overlap], tuning: &Tuning) -> Probes {
        if !tuning.probe || plan.domains.len() >= tuning.most_probed_vars {
            return Probes::default();
        }
        let mut most_values = vec![0; plan.domains.len()];
        let mut runs_of = vec![0; network.propagators.len()];
        let mut allow = |var: VarId, values: u32, runs: usize| {
            if most_values[var.index()] < values {
                most_values[var.index()] = values;
                for watcher in network.watchers(var).items() {
                    runs_of[watcher] = runs;
                }
            }
        };
        for var in overlaps.iter().flat_map(Overlap::vars) {
            allow(var, tuning.most_probed_candidates, tuning.probing_runs_a_fact);
        }
        for var in
            plan.facts.iter().filter(|fact| tuning.probe_all || fact.is_on_digits()).flat_map(|fact| fact.kind.vars())
        {
            allow(var, tuning.most_probed_digits, tuning.probing_runs_a_column);
        }
        let vars = (0..).map(VarId).zip(most_values).filter(|&(_, most)| most > 0).collect();
        Probes { vars, runs: runs_of.iter().sum() }
    }

    /// Variables with two values go first, since either answer settles them.
    pub fn run(&self, domains: &mut Domains, propagation: &mut Propagation) -> Result<(), Emptied> {
        if self.vars.is_empty() {
            return Ok(());
        }
        propagation.runs_left = self.runs;
        let mut prober = Prober { supposed: domains.clone(), standing: vec![0; domains.len()] };
        for most_in_round in [2, u32::MAX] {
            let mut unchanged = 0;
            for &(var, most) in self.vars.iter().cycle() {
                if unchanged == self.vars.len() || propagation.runs_left == 0 {
                    break;
                }
                unchanged += 1;
                let is_small = domains.is_narrow(var) && domains.mask(var).count_ones() <= most.min(most_in_round);
                if is_small && prober.probe(var, domains, propagation)? {
                    unchanged = 0;
                }
            }
        }
        Ok(())
    }
}

struct Prober {
    /// Only room to work in.
    supposed: Domains,
    /// For each variable, the values that are known to stand in the present domains.
    standing: Vec<u64>,
}

impl Prober {
    /// Returns whether the variable has lost a value.
    fn probe(&mut self, var: VarId, domains: &mut Domains, propagation: &mut Propagation) -> Result<bool, Emptied> {
        let before = domains.mask(var);
        for bit in bits(before).map(|at| 1 << at) {
            if domains.mask(var) & !self.standing[var.index()] & bit == 0 || domains.mask(var) == bit {
                continue;
            }
            self.supposed.copy_from(domains);
            let is_refuted = self.supposed.keep(var, bit).and_then(|()| propagation.run(&mut self.supposed)).is_err();
            propagation.abandon();
            if is_refuted {
                domains.keep(var, !bit)?;
                propagation.run(domains)?;
                self.standing.fill(0);
            } else {
                for (standing, &mask) in self.standing.iter_mut().zip(self.supposed.masks()) {
                    *standing |= if mask & (mask - 1) == 0 { mask } else { 0 };
                }
            }
        }
        Ok(domains.mask(var) != before)
    }
}
