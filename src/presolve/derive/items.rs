//! Gives a variable of its own to each item of a `distinct` that two small variables decide, such as `abs(a - b)`.
//!
//! The items then form a house like any other. Their domains hold only the values that can occur, so the house may
//! turn out full: the nine gaps between ten different digits, if they differ, must be 1 to 9.

use std::sync::Arc;

use super::context::Context;
use crate::lower::Odometer;
use crate::model::{Domain, Node, NodeId, VarId};
use crate::plan::{Condition, FactKind, Formula, Helper, Part, Plan, Role, Table, is_narrow};

const MOST_NODES: usize = 64;

enum Item {
    Var(VarId),
    /// The variables that decide it, its values, and rows of those variables' values and then its own.
    Tabulated(Vec<VarId>, Domain, Vec<i64>),
}

pub(super) fn run(context: &Context, plan: &mut Plan) {
    for at in 0..plan.facts.len() {
        let source = plan.facts[at].source;
        if let (FactKind::Opaque, Node::Distinct(items), true) =
            (&plan.facts[at].kind, context.model.node(source.node), source.truth)
            && let Some(items) = tabulated(context, plan, items)
        {
            let house: Arc<[VarId]> = items.into_iter().map(|item| variable(plan, item, source)).collect();
            if context.tuning.houses {
                Arc::make_mut(&mut plan.houses).add(house.clone(), source.constraint);
            }
            plan.facts[at].kind = FactKind::Distinct(house);
        }
    }
}

/// `None` unless some item has two variables. One of a single variable is encoded as that variable's own literals.
fn tabulated(context: &Context, plan: &Plan, items: &[NodeId]) -> Option<Vec<Item>> {
    let formulas: Vec<Formula> =
        items.iter().map(|&item| Formula::new(context.model, item, MOST_NODES)).collect::<Option<_>>()?;
    let cases =
        |formula: &Formula| formula.vars.iter().map(|&var| plan.domain(var).size()).fold(1, u64::saturating_mul);
    let is_small = |formula: &Formula| formula.vars.len() <= 2 && cases(formula) <= context.tuning.most_item_cases;
    if !formulas.iter().all(is_small) || formulas.iter().all(|formula| formula.vars.len() < 2) {
        return None;
    }
    formulas.iter().map(|formula| item(plan, formula, cases(formula))).collect()
}

fn item(plan: &Plan, formula: &Formula, cases: u64) -> Option<Item> {
    if let [(_, Node::Var(var))] = formula.nodes[..] {
        return Some(Item::Var(var));
    }
    let domains: Vec<&Domain> = formula.vars.iter().map(|&var| plan.domain(var)).collect();
    let differ = !plan.houses.differing_pairs(&formula.vars).is_empty();
    let mut values = Vec::new();
    let mut cells = Vec::new();
    let mut odometer = Odometer::new(&domains);
    for _ in 0..cases {
        let row = &odometer.row;
        if !differ || row[0] != row[1] {
            let value = formula.value(|var| row[usize::from(var != formula.vars[0])])?;
            values.push(value);
            cells.extend(row.iter().copied().chain([value]));
        }
        odometer.advance();
    }
    let domain = Domain::of(values)?;
    domains
        .into_iter()
        .chain([&domain])
        .all(is_narrow)
        .then(|| Item::Tabulated(formula.vars.clone(), domain.clone(), cells))
}

fn variable(plan: &mut Plan, item: Item, source: Condition) -> VarId {
    match item {
        Item::Var(var) => var,
        Item::Tabulated(inputs, domain, cells) => {
            let own = plan.add_helper(domain, Helper::Derived("an item that must differ"));
            let table = Table::new(inputs.into_iter().chain([own]), cells, Role::Relation);
            plan.add(FactKind::Table(table), source, Part::Definition);
            own
        }
    }
}
