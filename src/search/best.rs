//! Optimisation, in rounds. Each round takes a target as a constraint, narrows the domains by it, and encodes afresh.
//!
//! Targets *rise* from the bound, by gaps that double, for as long as they make the formula much smaller. Otherwise
//! they *fall* from the best solution, by steps that double while they succeed and never pass half of what is open.
//! A round goes on to lower targets in the same formula, with all that the solver has learned, until one of them would
//! narrow it markedly.
//!
//! Costs are the objective's values, negated under `maximize`, so that lower is always better.

use dashu_int::IBig;

use super::narrowed::{Narrowed, encoder};
use super::settings::Settings;
use super::stats::{Phase, Settler};
use super::targets::Targets;
use crate::error::{Error, Result};
use crate::instance::Instance;
use crate::model::evaluate::Values;
use crate::model::{Model, NodeId, Objective};

/// Told the best solution so far and the value that no solution beats, whenever either changes.
pub(crate) type Improved<'a> = dyn FnMut(&[i64], &IBig) + 'a;

pub(super) struct Optimum {
    /// The best solutions that were met, at most two.
    pub solutions: Vec<Vec<i64>>,
    /// If there may be more: the puzzle whose solutions are the best ones.
    pub rest: Option<Instance>,
}

/// What is known of the least cost.
struct Standing {
    /// No solution costs less.
    least: IBig,
    /// The cost of the best solution found or, before there is one, the most that any can cost.
    cost: IBig,
    /// Those found at that cost. One search shows both that none is better and that none is as good, so a target
    /// allows a tie until there is one.
    best: Vec<Vec<i64>>,
    /// How far above `least` the next rising target is, and how far below `cost` the next falling one.
    gap: IBig,
    step: IBig,
    is_rising: bool,
}

impl Standing {
    /// The highest target that would tell anything new.
    fn ceiling(&self) -> IBig {
        &self.cost - u8::from(self.best.len() > 1)
    }

    fn is_proved(&self) -> bool {
        self.least > self.ceiling()
    }

    fn falling_target(&self) -> IBig {
        if self.best.is_empty() {
            return self.ceiling();
        }
        let half_of_the_rest = (&self.cost - &self.least) / 2;
        (&self.cost - self.step.clone().min(half_of_the_rest)).min(self.ceiling())
    }

    fn refuted(&mut self, target: &IBig) {
        self.least = target + IBig::ONE;
        self.gap = &self.gap * 2 + IBig::ONE;
        self.step = IBig::ZERO;
    }

    fn found(&mut self, solution: Vec<i64>, cost: IBig) {
        if self.best.is_empty() {
            self.step = (&cost - &self.least) / 16;
        } else if cost < self.cost {
            self.step = &self.step * 2 + IBig::ONE;
            self.best.clear();
        }
        self.cost = cost;
        self.best.push(solution);
    }
}

struct Optimiser<'a, 'i> {
    instance: &'a Instance,
    objective: Objective,
    /// Those that the objective needs.
    nodes: Vec<NodeId>,
    targets: Targets<'a>,
    settings: &'a Settings,
    standing: Standing,
    improved: &'a mut Improved<'i>,
}

pub(super) fn optimise(
    instance: &Instance,
    objective: Objective,
    settings: &Settings,
    improved: &mut Improved,
) -> Result<Optimum> {
    settings.stats.settled(Settler::Search);
    let Some(targets) = Targets::new(instance, objective, settings)? else {
        return Ok(Optimum { solutions: Vec::new(), rest: None });
    };
    let costs = targets.costs.clone();
    let gap = targets.first_gap();
    let standing =
        Standing { least: costs.low, cost: costs.high, best: Vec::new(), gap, step: IBig::ZERO, is_rising: true };
    let nodes = instance.model().reachable([objective.value]);
    let mut optimiser = Optimiser { instance, objective, nodes, targets, settings, standing, improved };
    while !optimiser.standing.is_proved() {
        let target = optimiser.next_target()?;
        optimiser.round(target)?;
    }
    let Optimiser { targets, standing, .. } = optimiser;
    let rest = (standing.best.len() > 1).then(|| targets.puzzle_within(&standing.cost)).transpose()?;
    Ok(Optimum { solutions: standing.best, rest })
}

impl Optimiser<'_, '_> {
    fn next_target(&mut self) -> Result<IBig> {
        let standing = &mut self.standing;
        let ceiling = standing.ceiling();
        let rising = &standing.least + &standing.gap;
        if standing.is_rising && rising < ceiling {
            // A first solution is wanted early, unless the formula for it would be huge.
            let is_huge = self.targets.size(&ceiling)? > self.settings.tuning.most_uncut_values;
            if is_huge || (self.targets.is_relaxed() && !standing.best.is_empty()) {
                if self.targets.size(&rising)? <= self.targets.size(&ceiling)? / 2 {
                    return Ok(rising);
                }
                standing.is_rising = false;
            }
        }
        Ok(standing.falling_target())
    }

    fn round(&mut self, mut target: IBig) -> Result<()> {
        let settings = self.settings;
        let (model, narrowed): (Model, Narrowed) = self.targets.within(&target)?;
        let is_out_of_reach = self.targets.is_out_of_reach(&model, &narrowed);
        let Some(residue) = narrowed.residue(&model, settings)?.filter(|_| !is_out_of_reach) else {
            self.refuted(&target);
            return Ok(());
        };
        let mut encoder = encoder(&model, &residue, settings)?;
        if target == self.standing.cost {
            for solution in &self.standing.best {
                encoder.block(solution);
            }
        }
        let mut session = settings.stats.time(Phase::Search, || settings.session(encoder.cnf(), &[]))?;
        let own_target = target.clone();
        let mut assumed = Vec::new();
        loop {
            let found = settings.stats.time(Phase::Search, || {
                session.catch_up(encoder.cnf())?;
                Ok::<_, Error>(session.solve(encoder.lazy(), &assumed)?.map(|model| encoder.values(model)))
            })?;
            match found {
                Some(solution) => {
                    encoder.block(&solution);
                    self.found(solution, &target)?;
                }
                None => self.refuted(&target),
            }
            if self.standing.is_proved() || self.standing.least > own_target {
                return Ok(());
            }
            target = self.next_target()?;
            if self.is_worth_a_round(&target, &own_target, narrowed.size(&model))? {
                return Ok(());
            }
            assumed.clear();
            if target < own_target {
                assumed.push(
                    settings.stats.time(Phase::Encode, || encoder.reaches(self.objective, &self.signed(&target)))?,
                );
            }
        }
    }

    fn is_worth_a_round(&mut self, target: &IBig, own_target: &IBig, own_size: u64) -> Result<bool> {
        let kept = self.targets.size(target)? as f64 / own_size.max(1) as f64;
        Ok(target != own_target && kept < self.settings.tuning.least_kept_share)
    }

    fn signed(&self, number: &IBig) -> IBig {
        if self.objective.maximize { -number } else { number.clone() }
    }

    fn refuted(&mut self, target: &IBig) {
        self.standing.refuted(target);
        self.tell();
    }

    fn found(&mut self, solution: Vec<i64>, target: &IBig) -> Result<()> {
        self.instance.verify(&solution)?;
        let values = Values::new(self.instance.model(), &self.nodes, &solution);
        let cost = self.signed(values.of(self.objective.value));
        if cost > *target || cost < self.standing.least {
            return Err(Error::fault("the search found a solution outside its bounds on the objective"));
        }
        // A rising target that is met lies close above the best cost.
        self.standing.is_rising &= *target == self.standing.ceiling() && self.standing.best.is_empty();
        self.standing.found(solution, cost);
        self.tell();
        Ok(())
    }

    fn tell(&mut self) {
        if let Some(best) = self.standing.best.first() {
            let bound = self.signed((&self.standing.least).min(&self.standing.cost));
            (self.improved)(best, &bound);
        }
    }
}
