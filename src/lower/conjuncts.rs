//! Splits constraints at each `and`.

use rustc_hash::FxHashSet;

use crate::model::{Model, Node};
use crate::plan::Condition;

/// With `share`, a part that several constraints have is listed for the first of them only.
pub(crate) fn conjuncts(model: &Model, constraints: impl IntoIterator<Item = usize>, share: bool) -> Vec<Condition> {
    let mut conditions = Vec::new();
    let mut seen = FxHashSet::default();
    let mut unopened = Vec::new();
    for constraint in constraints {
        let owner = if share { 0 } else { constraint };
        unopened.push((model.constraints[constraint].holds, true));
        while let Some((node, truth)) = unopened.pop() {
            if !seen.insert((owner, node, truth)) {
                continue;
            }
            match (model.node(node), truth) {
                (Node::Not(inner), _) => unopened.push((*inner, !truth)),
                (Node::And(items), true) | (Node::Or(items), false) => {
                    unopened.extend(items.iter().rev().map(|&item| (item, truth)));
                }
                _ => conditions.push(Condition { constraint, node, truth }),
            }
        }
    }
    conditions
}
