//! Splits what presolve leaves into parts that share no open variable, so that each can be solved alone.

use std::collections::BTreeMap;

use crate::model::{Model, VarId};
use crate::plan::{Domains, Fact, FactKind, Linear, Plan};

#[derive(Default)]
pub(super) struct Part {
    /// The open variables, in ascending order.
    pub vars: Vec<VarId>,
    /// Positions in the plan. An unknown with none may take any of its values.
    pub facts: Vec<usize>,
}

/// Disjoint sets of variables.
struct Sets(Vec<usize>);

impl Sets {
    fn find(&mut self, mut var: usize) -> usize {
        while self.0[var] != var {
            self.0[var] = self.0[self.0[var]];
            var = self.0[var];
        }
        var
    }

    /// Joins the sets of two variables, either of which may be missing. Gives one of the joined set.
    fn join(&mut self, a: Option<usize>, b: Option<usize>) -> Option<usize> {
        let (Some(a), Some(b)) = (a, b) else { return a.or(b) };
        let [a, b] = [self.find(a), self.find(b)];
        self.0[a.max(b)] = a.min(b);
        Some(a.min(b))
    }
}

/// Facts that have no open variable are in no part.
pub(super) fn parts(model: &Model, plan: &Plan, domains: &Domains) -> Vec<Part> {
    let mut sets = Sets((0..domains.len()).collect());
    let open = |var: VarId| domains.value(var).is_none().then_some(var.index());

    // For each node of an opaque fact, one of the open variables that it depends on.
    let mut of_node = vec![None; model.nodes.len()];
    let opaque = plan.facts.iter().filter(|fact| matches!(fact.kind, FactKind::Opaque));
    for id in model.reachable(opaque.map(|fact| fact.source.node)) {
        let mut own = model.var_of(id).and_then(open);
        model.node(id).for_each_operand(|operand| own = sets.join(own, of_node[operand.index()]));
        of_node[id.index()] = own;
    }
    let mut of_fact = Vec::new();
    for fact in &plan.facts {
        of_fact.push(match fact.kind {
            FactKind::Opaque => of_node[fact.source.node.index()],
            _ if is_idle(fact, domains) => None,
            _ => fact.kind.vars().into_iter().fold(None, |own, var| sets.join(own, open(var))),
        });
    }

    let mut parts: BTreeMap<usize, Part> = BTreeMap::new();
    for var in (0..domains.len() as u32).map(VarId).filter(|&var| open(var).is_some()) {
        parts.entry(sets.find(var.index())).or_default().vars.push(var);
    }
    for (at, var) in of_fact.into_iter().enumerate() {
        if let Some(var) = var {
            parts.entry(sets.find(var)).or_default().facts.push(at);
        }
    }
    parts.into_values().collect()
}

/// Whether a fact rules out nothing that the domains allow, or only repeats another.
fn is_idle(fact: &Fact, domains: &Domains) -> bool {
    match &fact.kind {
        FactKind::Intervals(_) => true,
        FactKind::Linear(sum) => always_holds(sum, domains),
        FactKind::Table(table) => {
            let is_live = |row: &&[i64]| table.vars.iter().zip(*row).all(|(&var, &value)| domains.contains(var, value));
            let all_rows = table.vars.iter().map(|&var| domains.size(var)).fold(1, u64::saturating_mul);
            table.rows().filter(is_live).count() as u64 == all_rows
        }
        _ => false,
    }
}

fn always_holds(sum: &Linear, domains: &Domains) -> bool {
    let mut least = 0;
    let mut most = 0;
    for &(factor, var) in &sum.terms {
        let (low, high) = domains.ends(var);
        least += (factor * low).min(factor * high);
        most += (factor * low).max(factor * high);
    }
    sum.low <= least && most <= sum.high
}
