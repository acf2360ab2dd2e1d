//! Probing, or singleton consistency: removes each value that propagation refutes by itself once it is supposed.
//!
//! Only one value is ever supposed at a time, and nothing is kept from a supposition that stands.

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
                for &watcher in network.watchers(var) {
                    runs_of[watcher as usize] = runs;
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
        let mut supposed = domains.clone();
        for most_in_round in [2, u32::MAX] {
            let mut unchanged = 0;
            for &(var, most) in self.vars.iter().cycle() {
                if unchanged == self.vars.len() || propagation.runs_left == 0 {
                    break;
                }
                unchanged += 1;
                let is_small = domains.is_narrow(var) && domains.mask(var).count_ones() <= most.min(most_in_round);
                if is_small && probe(var, domains, &mut supposed, propagation)? {
                    unchanged = 0;
                }
            }
        }
        Ok(())
    }
}

/// Returns whether the variable has lost a value. `supposed` is only room to work in.
fn probe(
    var: VarId,
    domains: &mut Domains,
    supposed: &mut Domains,
    propagation: &mut Propagation,
) -> Result<bool, Emptied> {
    let before = domains.mask(var);
    for bit in bits(before).map(|at| 1 << at) {
        if domains.mask(var) & bit == 0 || domains.mask(var) == bit {
            continue;
        }
        supposed.copy_from(domains);
        let is_refuted = supposed.keep(var, bit).and_then(|()| propagation.run(supposed)).is_err();
        propagation.abandon();
        if is_refuted {
            domains.keep(var, !bit)?;
            propagation.run(domains)?;
        }
    }
    Ok(domains.mask(var) != before)
}
