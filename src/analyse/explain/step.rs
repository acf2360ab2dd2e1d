//! A deduction as it is told, with names in place of variables and descriptions in place of reasons.

use indexmap::{IndexMap, IndexSet};

use super::deduction::{Deduction, Grounds};
use super::position::{Finding, Position};
use crate::analyse::entry::Entry;
use crate::analyse::wording::{self, Because, Carry, Claim, Columns, WHOLE_PUZZLE};
use crate::model::display::Meaning;
use crate::model::key::Key;
use crate::model::{Model, VarId};

/// From the easiest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Technique {
    /// All other values are ruled out, or all other places.
    Single,
    OneRule,
    TwoRules,
    Group,
    Search,
}

pub(crate) struct Step {
    pub name: String,
    /// What is still possible.
    pub values: Vec<Key>,
    pub because: Vec<String>,
    pub text: String,
    pub technique: Technique,
}

impl Step {
    /// For a deduction that is not yet in the pencil marks.
    pub(super) fn of(position: &Position, Deduction { finding, grounds }: &Deduction) -> Step {
        let model = position.instance.model();
        let entry = position.entry(finding.var);
        let values = entry.keys(finding.values.iter().map(|&value| value.into()));
        let lost = entry.keys(position.lost(finding).map(Into::into));
        let claim = Claim { subject: subject(model, entry), left: &values, lost: &lost };
        let text = wording::sentence(&claim, &because(position, finding, grounds), model.base);
        let because = match grounds {
            Grounds::Elimination(reasons) => descriptions(position, reasons),
            Grounds::HiddenSingle { house, cited } => descriptions(position, [house].into_iter().chain(cited)),
            Grounds::Argument { group, cited, .. } => descriptions(position, group.iter().chain(cited)),
            Grounds::Search => vec![WHOLE_PUZZLE.into()],
        };
        Step { name: entry.name(), values, because, text, technique: technique(grounds) }
    }

    /// States an entry's candidates, with no argument.
    pub(super) fn searched(model: &Model, entry: &Entry, values: Vec<Key>) -> Step {
        let claim = Claim { subject: subject(model, entry), left: &values, lost: &[] };
        let text = wording::sentence(&claim, &Because::Searched, model.base);
        Step { name: entry.name(), values, because: vec![WHOLE_PUZZLE.into()], text, technique: Technique::Search }
    }
}

fn technique(grounds: &Grounds) -> Technique {
    match grounds {
        Grounds::Elimination(_) | Grounds::HiddenSingle { .. } => Technique::Single,
        Grounds::Argument { group, .. } => match group.len() {
            1 => Technique::OneRule,
            2 => Technique::TwoRules,
            _ => Technique::Group,
        },
        Grounds::Search => Technique::Search,
    }
}

/// Whether an entry is a number in the puzzle's one grid, and so goes by its cell alone.
fn is_cell(model: &Model, entry: &Entry) -> bool {
    model.display.unknowns.len() == 1 && entry.point().is_some() && !matches!(entry.unknown.meaning, Meaning::Truth)
}

fn subject(model: &Model, entry: &Entry) -> String {
    match entry.point() {
        Some(cell) if is_cell(model, entry) => cell.to_string(),
        _ => entry.label(),
    }
}

fn because(position: &Position, finding: &Finding, grounds: &Grounds) -> Because {
    match grounds {
        Grounds::Elimination(reasons) if is_held_elsewhere(position, finding.var, reasons) => {
            let count = position.marks.strikes(finding.var).len();
            Because::HeldElsewhere { houses: descriptions(position, reasons), count }
        }
        Grounds::Elimination(reasons) => Because::RuledOut { rules: descriptions(position, reasons) },
        Grounds::HiddenSingle { house, .. } => {
            let entry = position.entry(finding.var);
            let value = entry.unknown.meaning.key(&finding.values[0].into());
            let house = description(position, *house);
            match entry.point() {
                Some(_) => Because::OnlyPlace { value, house },
                None => Because::OnlyTaker { value, house },
            }
        }
        Grounds::Argument { group, carries, cited } => argued(position, group, carries, cited),
        Grounds::Search => Because::Searched,
    }
}

/// Whether every value that a cell has lost is placed in one of its full houses.
fn is_held_elsewhere(position: &Position, var: VarId, reasons: &[usize]) -> bool {
    is_cell(position.instance.model(), position.entry(var))
        && position.marks.stated(var) == Some(&position.plan.domains[var.index()])
        && reasons.iter().all(|&reason| position.marks.is_full_house(var, reason))
}

fn argued(position: &Position, group: &[usize], carries: &[Carry], cited: &[usize]) -> Because {
    let mut rules = Vec::new();
    let mut places_of = IndexMap::<usize, Vec<usize>>::new();
    for &at in group {
        let reason = &position.reasons[at];
        match reason.column {
            Some(column) => places_of.entry(reason.constraint).or_default().push(column.place),
            None => rules.push(at),
        }
    }
    Because::Argued {
        sums: places_of.into_iter().map(|(sum, places)| columns(position, sum, places)).collect(),
        carries: carries.to_vec(),
        rules: descriptions(position, &rules),
        cited: descriptions(position, cited),
    }
}

/// Some columns of a constraint, which is named unless it is the only sum.
fn columns(position: &Position, constraint: usize, places: Vec<usize>) -> Columns {
    let has_others = position.reasons.iter().any(|reason| reason.column.is_some() && reason.constraint != constraint);
    Columns { places, sum: has_others.then(|| constraint_description(position, constraint)) }
}

fn constraint_description(position: &Position, constraint: usize) -> String {
    position.instance.describe_as_called(&position.instance.model().constraints[constraint].origin)
}

fn description(position: &Position, reason: usize) -> String {
    let reason = &position.reasons[reason];
    match reason.column {
        Some(column) => columns(position, reason.constraint, vec![column.place]).text(position.instance.model().base),
        None => constraint_description(position, reason.constraint),
    }
}

/// Each description once.
fn descriptions<'a>(position: &Position, reasons: impl IntoIterator<Item = &'a usize>) -> Vec<String> {
    let descriptions: IndexSet<String> = reasons.into_iter().map(|&reason| description(position, reason)).collect();
    descriptions.into_iter().collect()
}
