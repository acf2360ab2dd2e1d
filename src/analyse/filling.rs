//! Whether a value for every entry makes a solution. Only the helpers are left to search for.

use super::mistakes::first_solutions;
use crate::error::Result;
use crate::instance::Instance;
use crate::model::evaluate::Values;
use crate::model::{Constraint, Model, Origin, VarId};
use crate::search::Settings;

pub(crate) fn is_solution(instance: &Instance, filling: &[(VarId, i64)], settings: &Settings) -> Result<bool> {
    let model = instance.model();
    let mut assignment: Vec<i64> = model.vars.iter().map(|var| var.domain.ends().0).collect();
    for &(var, value) in filling {
        assignment[var.index()] = value;
    }
    // Most fillings are games in progress, which break one of these.
    let decided = decided_constraints(model, filling);
    let nodes = model.reachable(decided.iter().map(|constraint| constraint.holds));
    if Values::new(model, &nodes, &assignment).first_broken(decided.iter().copied()).is_some() {
        return Ok(false);
    }
    if decided.len() == model.constraints.len() {
        return Ok(true);
    }
    let mut filled = model.without_display();
    for &(var, value) in filling {
        filled.restrict(var, &[value], Origin::default());
    }
    Ok(!first_solutions(&instance.with_model(filled), 1, settings)?.is_empty())
}

/// Those that read only the variables that are filled.
fn decided_constraints<'a>(model: &'a Model, filling: &[(VarId, i64)]) -> Vec<&'a Constraint> {
    let mut is_filled = vec![false; model.vars.len()];
    for &(var, _) in filling {
        is_filled[var.index()] = true;
    }
    let mut is_decided: Vec<bool> = Vec::with_capacity(model.nodes.len());
    for id in model.all_nodes() {
        let mut own = model.var_of(id).is_none_or(|var| is_filled[var.index()]);
        model.node(id).for_each_operand(|operand| own &= is_decided[operand.index()]);
        is_decided.push(own);
    }
    model.constraints.iter().filter(|constraint| is_decided[constraint.holds.index()]).collect()
}
