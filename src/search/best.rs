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
    let bounds = encoder.tight_bounds(objective.value);
    let (mut least, mut target) =
        (signed(&bounds.low).min(signed(&bounds.high)), signed(&bounds.low).max(signed(&bounds.high)));
    let (mut best, mut step): (Option<(IBig, Vec<i64>)>, _) = (None, IBig::ONE);
    loop {
        let reached = encoder.objective_reaches(&signed(&target))?;
        session.catch_up(&encoder.encoding.cnf)?;
        match session.solve(&encoder.encoding.lazy, &[reached])? {
            Some(assignment) => {
                let values = encoder.encoding.values(assignment);
                instance.verify(&values)?;
                let cost = signed(Values::new(instance.model(), &nodes, &values).of(objective.value));
                if cost > target || cost < least {
                    return Err(Error::fault("the search found a solution outside its bounds on the objective"));
                }
                improved(&values)?;
                let as_good = encoder.objective_reaches(&signed(&cost))?;
                encoder.encoding.cnf.add([as_good]);
                best = Some((cost, values));
                step *= 2;
            }
            None => (least, step) = (&target + IBig::ONE, IBig::ONE),
        }
        match &best {
            Some((cost, _)) if least < *cost => {
                target = cost - (&step / IBig::from(2)).min((cost - &least) / 2).max(IBig::ONE)
            }
            _ => break,
        }
    }
    session.catch_up(&encoder.encoding.cnf)?;
    Ok(best.map(|(_, values)| values))
}
