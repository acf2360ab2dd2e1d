//! What a plan's variables and facts are called.

use crate::encode::Captions;
use crate::instance::Instance;
use crate::model::number::place_name;
use crate::model::unknown::Meaning;
use crate::model::{Model, VarId};
use crate::plan::{Fact, FactKind, Helper, Part, Plan};
use crate::source::inert;

/// A variable that is part of a solution.
#[derive(Clone)]
pub(super) struct Named<'a> {
    pub name: String,
    pub meaning: &'a Meaning,
}

/// For each of the model's variables, what it is in a solution. A helper is nothing there.
pub(super) fn named_vars(model: &Model) -> Vec<Option<Named<'_>>> {
    let mut named = vec![None; model.vars.len()];
    for unknown in &model.display.unknowns {
        for (at, &entry) in unknown.entries.iter().enumerate() {
            let name = inert(&unknown.entry_name(at));
            if let Some(var) = model.var_of(entry) {
                named[var.index()] = Some(Named { name, meaning: &unknown.meaning });
                continue;
            }
            model.node(entry).for_each_operand(|part| {
                if let Some(var) = model.var_of(part) {
                    let name = format!("part {} of {name}", var.0);
                    named[var.index()] = Some(Named { name, meaning: &Meaning::Number });
                }
            });
        }
    }
    named
}

pub(super) fn captions(instance: &Instance, plan: &Plan) -> Captions {
    let mut vars = Vec::new();
    for (at, named) in named_vars(instance.model()).into_iter().enumerate() {
        vars.push(named.map_or_else(|| format!("(helper {at})"), |named| named.name));
    }
    for &helper in &plan.helpers {
        vars.push(format!("({})", helper_name(instance.model(), helper, &vars)));
    }
    let facts = plan.facts.iter().map(|fact| heading(instance, fact, &vars)).collect();
    Captions { vars, facts }
}

fn helper_name(model: &Model, helper: Helper, names: &[String]) -> String {
    let product = |x: VarId, y: VarId| format!("{} * {}", names[x.index()], names[y.index()]);
    match helper {
        Helper::Carry(place) => format!("carry into the {}", place_name(place, model.base)),
        Helper::LowDigit(x, y) => format!("low digit of {}", product(x, y)),
        Helper::HighDigit(x, y) => format!("high digit of {}", product(x, y)),
        Helper::Digit(place, number) => format!("digit {} from the right of {number}", place + 1),
        Helper::Derived(words) => words.into(),
    }
}

fn heading(instance: &Instance, fact: &Fact, names: &[String]) -> String {
    let model = instance.model();
    let describe = |constraint: usize| instance.describe_as_called(&model.constraints[constraint].origin);
    let source = describe(fact.source.constraint);
    match (&fact.part, &fact.kind) {
        (Part::Whole, _) => source,
        (Part::Column { place, .. }, _) => format!("the {} column of {source}", place_name(*place, model.base)),
        (Part::Working, FactKind::Table(table)) => {
            let factors = &table.vars[..table.vars.len() - 2];
            let [first, last] = [factors[0], factors[factors.len() - 1]].map(|var| &names[var.index()]);
            format!("the product {first} * {last} in {source}")
        }
        (Part::Working, _) => format!("a column of the working of {source}"),
        (Part::Lattice, _) => format!("the lattice derived from {source}"),
        (Part::Roots, _) => format!("the roots of {source}"),
        (Part::Diagram, _) => format!("a decision diagram derived from the clue of {source}"),
        (Part::Estimate, _) => format!("an estimate derived from {source}"),
        (Part::Definition, _) => format!("a helper derived from {source}"),
        (Part::Derived(words), _) => format!("{words} derived from {source}"),
        (Part::Innies(constraints), _) => {
            let sources: Vec<String> = constraints.iter().map(|&constraint| describe(constraint)).collect();
            format!("innies and outies derived from {}", sources.join(", "))
        }
    }
}
