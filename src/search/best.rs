//! Optimisation. The step by which it asks for better doubles while that succeeds, and never goes past half of
//! what is still open, so a wide objective takes a logarithmic number of solves.

use dashu_int::IBig;

use crate::encode::Encoder;
use crate::error::{Error, Result};
use crate::instance::Instance;
use crate::model::Objective;
use crate::model::evaluate::Values;
use crate::sat::Session;

/// Returns a best solution, and leaves the formula and the session with only the best ones.
pub(super) fn optimise(
    instance: &Instance,
    objective: Objective,
    encoder: &mut Encoder,
    session: &mut Session,
    improved: &mut dyn FnMut(&[i64]) -> Result<()>,
) -> Result<Option<Vec<i64>>> {
    // Costs are the objective's values, negated under `maximize`, so that lower is always better.
    let signed = |value: &IBig| if objective.maximize { -value } else { value.clone() };
    let nodes = instance.model().reachable([objective.value]);
    let bounds = encoder.bounds(objective.value);
    let mut least = signed(&bounds.low).min(signed(&bounds.high));
    let mut target = signed(&bounds.low).max(signed(&bounds.high));
    let mut best: Option<(IBig, Vec<i64>)> = None;
    let mut step = IBig::ONE;
    loop {
        let is_reached = encoder.reaches(objective, &signed(&target))?;
        session.catch_up(encoder.cnf())?;
        if let Some(assignment) = session.solve(encoder.lazy(), &[is_reached])? {
            let values = encoder.values(assignment);
            instance.verify(&values)?;
            let cost = signed(Values::new(instance.model(), &nodes, &values).of(objective.value));
            if cost > target || cost < least {
                return Err(Error::fault("the search found a solution outside its bounds on the objective"));
            }
            improved(&values)?;
            let is_as_good = encoder.reaches(objective, &signed(&cost))?;
            encoder.cnf().add([is_as_good]);
            best = Some((cost, values));
            step *= 2;
        } else {
            least = &target + IBig::ONE;
            step = IBig::ONE;
        }
        let Some((cost, _)) = best.as_ref().filter(|(cost, _)| least < *cost) else { break };
        let half_of_the_gap = (cost - &least) / 2;
        target = cost - (&step / IBig::from(2)).min(half_of_the_gap).max(IBig::ONE);
    }
    session.catch_up(encoder.cnf())?;
    Ok(best.map(|(_, values)| values))
}
