//! Sieves a wide variable by the conditions on its remainders and its digits, with a wheel (Pritchard, 1982).
//!
//! A condition such as `n * n % 100 = 21` repeats with a period. The values that pass within one period are rolled out
//! over the next longer one and sieved again, until the wheel spans the range. So a range of 10^9 may cost 10^5 tests.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::context::Context;
use crate::lower::Program;
use crate::model::{Domain, Model, Node, NodeId, VarId, number};
use crate::plan::{Condition, FactKind, Formula, Plan};

const MOST_NODES: usize = 200;
/// What a test costs when it overflows a machine word.
const STEPS_A_WIDE_TEST: u64 = 20;
const CHECK_EVERY: u64 = 1 << 10;

/// A condition on one variable.
struct Test<'a> {
    source: Condition,
    /// `u64::MAX` if it does not repeat.
    period: u64,
    formula: Formula,
    program: Option<Program<'a>>,
}

pub(super) fn run(context: &Context, plan: &mut Plan) {
    let Context { model, tuning, .. } = context;
    let is_wide = |var: VarId| plan.domain(var).size() > tuning.most_unsieved;
    if !model.all_vars().any(is_wide) || !model.nodes.iter().any(|node| matches!(node, Node::Mod(..))) {
        return;
    }
    let mut tests_of: BTreeMap<VarId, Vec<Test>> = BTreeMap::new();
    for fact in plan.facts.iter().filter(|fact| matches!(fact.kind, FactKind::Opaque)) {
        let source = fact.source;
        if let Some(formula) = Formula::new(model, source.node, MOST_NODES)
            && let [var] = formula.vars[..]
            && is_wide(var)
            && is_modest(&formula, plan)
        {
            let period = period(model, source.node).unwrap_or(u64::MAX);
            let program = Program::new(model, source.node, 1);
            tests_of.entry(var).or_default().push(Test { source, period, formula, program });
        }
    }
    let mut steps_left = tuning.most_sieve_steps;
    let mut settled = FxHashSet::default();
    for (var, mut tests) in tests_of {
        tests.sort_by_key(|test| test.period);
        let Domain::Range(low, high) = *plan.domain(var) else { continue };
        if tests[0].period == u64::MAX {
            continue;
        }
        let Some(values) = sieve(context, &tests, (low, high), &mut steps_left) else { continue };
        // With no value left, the conditions stay, and any one value fails them.
        if !values.is_empty() {
            settled.extend(tests.iter().map(|test| test.source));
        }
        plan.domains[var.index()] = Domain::of(values).unwrap_or(Domain::Range(low, low));
    }
    plan.facts.retain(|fact| !settled.contains(&fact.source));
}

/// Whether it has no number so large that one test would be slow.
fn is_modest(formula: &Formula, plan: &Plan) -> bool {
    const MOST_BITS: usize = 256;
    formula.bounds(|var| plan.domain(var).ends()).iter().all(|bounds| number::bits(&bounds.magnitude()) <= MOST_BITS)
}

/// The values of a range that pass all tests. `None` if they are too many, or the steps run out.
fn sieve(context: &Context, tests: &[Test], (low, high): (i64, i64), steps_left: &mut u64) -> Option<Vec<i64>> {
    let mut wheel = Wheel { values: vec![low], turn: 1 };
    let mut others = Vec::new();
    for test in tests {
        match lcm(wheel.turn, test.period).filter(|&turn| turn <= high.abs_diff(low)) {
            Some(turn) => {
                let values = wheel.roll(context, &[test], low + turn as i64 - 1, usize::MAX, steps_left)?;
                wheel = Wheel { values, turn };
            }
            None => others.push(test),
        }
    }
    wheel.roll(context, &others, high, context.tuning.most_sieved, steps_left)
}

struct Wheel {
    /// Those of the first turn that have passed so far.
    values: Vec<i64>,
    turn: u64,
}

impl Wheel {
    /// The values up to `high` that it meets and that pass some more tests, unless there are more than `most`.
    fn roll(
        &self,
        context: &Context,
        tests: &[&Test],
        high: i64,
        most: usize,
        steps_left: &mut u64,
    ) -> Option<Vec<i64>> {
        let turns = self.values.first().map_or(0, |&first| high.abs_diff(first) / self.turn);
        if turns.saturating_mul(self.values.len() as u64) > *steps_left {
            return None;
        }
        let mut passed = Vec::new();
        'values: for value in self.values.iter().flat_map(|&first| (first..=high).step_by(self.turn as usize)) {
            for test in tests {
                if !test.passes(context, value, steps_left)? {
                    continue 'values;
                }
            }
            if passed.len() == most {
                return None;
            }
            passed.push(value);
        }
        Some(passed)
    }
}

impl Test<'_> {
    fn passes(&self, context: &Context, value: i64, steps_left: &mut u64) -> Option<bool> {
        *steps_left = steps_left.checked_sub(1)?;
        let mut result = self.program.as_ref().and_then(|program| program.run(&[value]));
        if result.is_none() || steps_left.is_multiple_of(CHECK_EVERY) {
            context.budget.check().ok()?;
        }
        if result.is_none() {
            *steps_left = steps_left.checked_sub(STEPS_A_WIDE_TEST)?;
            result = self.formula.value(|_| value);
        }
        Some((result? != 0) == self.source.truth)
    }
}

fn lcm(a: u64, b: u64) -> Option<u64> {
    (a / number::small_gcd(a, b)).checked_mul(b)
}

fn positive(model: &Model, id: NodeId) -> Option<u64> {
    let Node::Const(value) = model.node(id) else { return None };
    u64::try_from(value).ok().filter(|&value| value > 0)
}

/// A shift of the one variable that leaves a node as it is.
fn period(model: &Model, id: NodeId) -> Option<u64> {
    period_modulo(model, id, None, &mut { MOST_NODES })
}

/// The same for its remainder, if there is a modulus.
fn period_modulo(model: &Model, id: NodeId, modulus: Option<u64>, nodes_left: &mut usize) -> Option<u64> {
    *nodes_left = nodes_left.checked_sub(1)?;
    let node = model.node(id);
    let of_operands = match *node {
        Node::Var(_) => return modulus,
        Node::Mod(a, b) if positive(model, b).is_some() => {
            return period_modulo(model, a, positive(model, b), nodes_left);
        }
        Node::Div(a, b) if modulus.is_some() => {
            return period_modulo(model, a, Some(modulus?.checked_mul(positive(model, b)?)?), nodes_left);
        }
        Node::Sum(..) | Node::Mul(..) | Node::Word(_) => modulus,
        Node::Pow(_, exponent) if positive(model, exponent).is_some() => modulus,
        _ => None,
    };
    let mut period = Some(1);
    node.for_each_operand(|operand| {
        period = period.and_then(|so_far| lcm(so_far, period_modulo(model, operand, of_operands, nodes_left)?));
    });
    period
}
