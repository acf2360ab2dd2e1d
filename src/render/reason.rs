//! Says why a puzzle has no solution, where two givens clash or a count shows it.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::diagnostic::Diagnostic;
use crate::instance::Instance;
use crate::model::key::Key;
use crate::model::unknown::Role;
use crate::model::{Constraint, Node, NodeId, VarId};
use crate::snippet::Severity;

/// A note that names the cause.
pub(crate) fn why_no_solution(instance: &Instance) -> Option<Diagnostic> {
    let instance = &instance.whole();
    let model = instance.model();
    let givens =
        model.constraints.iter().filter_map(|given| model.given(given.holds).map(|(var, value)| (var, (value, given))));
    let givens: FxHashMap<VarId, (i64, &Constraint)> = givens.collect();
    model.constraints.iter().find_map(|constraint| {
        if constraint.holds == NodeId::FALSE {
            return Some(impossible(instance, constraint));
        }
        let Node::Distinct(items) = model.node(constraint.holds) else { return None };
        let vars: Vec<VarId> = items.iter().map(|&item| model.var_of(item)).collect::<Option<_>>()?;
        clash(instance, constraint, &vars, &givens).or_else(|| shortage(instance, constraint, &vars))
    })
}

/// A constraint that is false whatever the unknowns are, such as a `var` with an empty domain.
fn impossible(instance: &Instance, constraint: &Constraint) -> Diagnostic {
    let message = format!("{} cannot be met", instance.describe(&constraint.origin));
    Diagnostic::new(Severity::Note, message).underlining(&instance.sources, constraint.origin.clue.as_slice())
}

/// An entry over cells by its cell alone, and any other by its full name.
fn name(instance: &Instance, node: NodeId) -> Option<String> {
    instance.model().display.unknowns.iter().find_map(|unknown| {
        let entry = unknown.entries.iter().position(|&entry| entry == node)?;
        Some(if let [Key::Point(cell)] = unknown.indices(entry)[..] {
            cell.to_string()
        } else {
            unknown.entry_name(entry)
        })
    })
}

fn clash(
    instance: &Instance,
    house: &Constraint,
    vars: &[VarId],
    givens: &FxHashMap<VarId, (i64, &Constraint)>,
) -> Option<Diagnostic> {
    let mut holders = FxHashMap::default();
    let (value, pair) = vars.iter().find_map(|var| {
        let value = givens.get(var)?.0;
        holders.insert(value, *var).map(|earlier| (value, [earlier, *var]))
    })?;
    let [first, second] = pair.map(|var| name(instance, instance.model().vars[var.index()].node));
    let message =
        format!("{} and {} are both {value}, which breaks {}", first?, second?, instance.describe(&house.origin));
    let places: Vec<_> = pair.iter().filter_map(|var| givens[var].1.origin.clue).collect();
    Some(Diagnostic::new(Severity::Note, message).underlining(&instance.sources, &places))
}

fn shortage(instance: &Instance, house: &Constraint, vars: &[VarId]) -> Option<Diagnostic> {
    let (model, mut values) = (instance.model(), BTreeSet::new());
    for var in vars {
        values.extend(model.vars[var.index()].domain.values().take(vars.len()));
        (values.len() < vars.len()).then_some(())?;
    }
    let (items, values) = (vars.len(), values.len());
    let letters = model.display.unknowns.iter().filter(|unknown| unknown.role == Role::Letter).count();
    let is_of_letters = letters == items && house.origin.clue.is_none() && house.origin.calls.is_none();
    let message = match is_of_letters {
        true => format!("there are {items} letters for {values} digits"),
        false => format!("{} has {items} unknowns for {values} values", instance.describe(&house.origin)),
    };
    let help = format!("`base {items}` gives enough digits, and `allow repeats` lets letters share one");
    let help =
        if items > 36 { "no `base` has that many digits, but `allow repeats` lets letters share one" } else { &help };
    let note = Diagnostic::new(Severity::Note, message);
    Some(if is_of_letters { note.with_help(help) } else { note })
}
