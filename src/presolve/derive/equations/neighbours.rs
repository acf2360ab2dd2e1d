//! The sums of a plan that have no open variable but those of one equation.
//!
//! As with houses, a root that they rule out needs no row. An order such as `a < b` shortens the ranges to go through,
//! and a linear equation can stand in for one variable.

use crate::model::{Model, Node, VarId};
use crate::plan::{Condition, Fact, FactKind, Linear, MODEST, Plan};

const MOST_SUMS: usize = 32;

pub(super) struct Neighbours {
    /// With their open variables only.
    pub sums: Vec<Linear>,
}

/// A variable that is a constant plus multiples of others.
pub(super) struct Substitution {
    pub var: VarId,
    pub terms: Vec<(i64, VarId)>,
    pub constant: i64,
}

/// For each two variables, the least that the second is above the first, if they are in order.
pub(super) type Gaps = Vec<Vec<Option<i64>>>;

impl Neighbours {
    /// The variables are in ascending order.
    pub fn of(model: &Model, plan: &Plan, vars: &[VarId], equation: Condition) -> Neighbours {
        let mut sums = Vec::new();
        for fact in plan.facts.iter().filter(|fact| fact.source != equation) {
            let sum = match &fact.kind {
                FactKind::Linear(sum) => within(sum, plan, vars),
                FactKind::Table(_) => order(model, plan, fact).and_then(|sum| within(&sum, plan, vars)),
                _ => None,
            };
            sums.extend(sum.filter(|_| sums.len() < MOST_SUMS));
        }
        Neighbours { sums }
    }

    /// Whether all of them hold for a value of each of the variables.
    pub fn admit(&self, row: &[i64], vars: &[VarId]) -> bool {
        let total = |sum: &Linear| total(&sum.terms, row, vars);
        self.sums.iter().all(|sum| (sum.low..=sum.high).contains(&total(sum)))
    }

    /// Solves an equation for the variable with the most values.
    pub fn substitution(&self, plan: &Plan) -> Option<Substitution> {
        let equations = self.sums.iter().filter(|sum| sum.low == sum.high);
        let terms = equations.flat_map(|sum| sum.terms.iter().map(move |&(factor, var)| (sum, factor, var)));
        let units = terms.filter(|(_, factor, _)| factor.abs() == 1);
        let (sum, sign, var) = units.max_by_key(|&(.., var)| plan.domain(var).size())?;
        let others = sum.terms.iter().filter(|&&(_, other)| other != var);
        let terms = others.map(|&(factor, other)| (-sign * factor, other)).collect();
        Some(Substitution { var, terms, constant: sign * sum.low })
    }

    /// The orders among some variables, closed by Floyd and Warshall's algorithm.
    pub fn gaps(&self, vars: &[VarId]) -> Gaps {
        let mut gaps = vec![vec![None; vars.len()]; vars.len()];
        for sum in &self.sums {
            let ([(1, a), (-1, b)] | [(-1, b), (1, a)]) = sum.terms[..] else { continue };
            let (Ok(a), Ok(b)) = (vars.binary_search(&a), vars.binary_search(&b)) else { continue };
            for (lesser, greater, gap) in [(b, a, sum.low), (a, b, -sum.high)] {
                gaps[lesser][greater] = gaps[lesser][greater].max((gap >= 0).then_some(gap));
            }
        }
        for between in 0..vars.len() {
            for lesser in 0..vars.len() {
                let Some(first) = gaps[lesser][between] else { continue };
                for greater in (0..vars.len()).filter(|&greater| greater != lesser) {
                    let both = gaps[between][greater].map(|second| (first + second).min(MODEST));
                    gaps[lesser][greater] = gaps[lesser][greater].max(both);
                }
            }
        }
        gaps
    }
}

impl Substitution {
    /// Puts its variable into a row that has all the others. Returns whether the value is in its domain.
    pub fn complete(&self, row: &mut Vec<i64>, vars: &[VarId], plan: &Plan) -> bool {
        let at = column(self.var, vars);
        row.insert(at, 0);
        row[at] = self.constant + total(&self.terms, row, vars);
        plan.domain(self.var).contains(row[at])
    }
}

fn column(var: VarId, vars: &[VarId]) -> usize {
    vars.binary_search(&var).expect("a neighbour has no other variable")
}

fn total(terms: &[(i64, VarId)], row: &[i64], vars: &[VarId]) -> i64 {
    terms.iter().map(|&(factor, var)| factor * row[column(var, vars)]).sum()
}

/// A sum without its fixed variables, if two or more are left and all of those are among `vars`.
fn within(sum: &Linear, plan: &Plan, vars: &[VarId]) -> Option<Linear> {
    let mut terms = Vec::new();
    let mut known = 0;
    for &(factor, var) in &sum.terms {
        match plan.domain(var).ends() {
            (low, high) if low == high => known += factor * low,
            _ if vars.binary_search(&var).is_ok() => terms.push((factor, var)),
            _ => return None,
        }
    }
    (terms.len() > 1).then_some(Linear { terms, low: sum.low - known, high: sum.high - known })
}

/// The source of a table, if that says which of two variables is less.
fn order(model: &Model, plan: &Plan, fact: &Fact) -> Option<Linear> {
    let Node::Le(difference, most) = model.node(fact.source.node) else { return None };
    let (a, b) = model.as_difference(*difference)?;
    let terms = vec![(1, model.var_of(a)?), (-1, model.var_of(b)?)];
    let most = i64::from(i8::try_from(most).ok()?);
    let is_modest = |var| plan.domain(var).nth(0).abs() < MODEST / 4;
    if !terms.iter().all(|&(_, var)| is_modest(var)) {
        return None;
    }
    Some(match fact.source.truth {
        true => Linear { terms, low: -2 * MODEST, high: most },
        false => Linear { terms, low: most + 1, high: 2 * MODEST },
    })
}
