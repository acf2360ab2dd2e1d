//! Shows solutions: as text and as pictures.

pub(crate) mod booklet;
mod canvas;
mod marks;
mod overlap;
mod passage;
pub(crate) mod pencil;
pub(crate) mod position;
mod reason;
mod shape;
pub(crate) mod spread;
pub(crate) mod svg;
pub(crate) mod table;
mod undrawn;

use dashu_int::IBig;
use rustc_hash::FxHashSet;

use crate::instance::Instance;
use crate::model::display::{Derived, Form};
use crate::model::evaluate::Values;
use crate::model::key::Key;
use crate::model::picture::{self, Lettering, Mark};
use crate::model::unknown::{Meaning, Role, Unknown};
use crate::model::{Node, NodeId, number};
use table::Named;

pub(crate) use reason::why_no_solution;
pub(crate) use shape::Shape;
pub(crate) use undrawn::undrawn_clues;

/// One solution of an instance.
#[derive(Clone)]
pub(crate) struct View<'a> {
    instance: &'a Instance,
    values: Values,
}

impl<'a> View<'a> {
    pub fn new(instance: &'a Instance, assignment: &[i64]) -> View<'a> {
        View { instance, values: Values::new(instance.model(), &instance.shown().nodes, assignment) }
    }

    pub fn objective(&self) -> Option<&IBig> {
        self.instance.model().objective.map(|objective| self.values.of(objective.value))
    }

    pub fn entry(&self, unknown: &Unknown, entry: usize) -> Key {
        unknown.meaning.key(self.values.of(unknown.entries[entry]))
    }

    /// A fraction that is not whole is a string, such as `3/4`.
    pub fn derived(&self, derived: &Derived) -> Key {
        if !self.values.holds(derived.defined) {
            return Key::None;
        }
        match &derived.form {
            Form::Single(node, meaning) => meaning.key(self.values.of(*node)),
            Form::Fraction { top, bottom } => {
                let common = number::gcd(self.values.of(*top), self.values.of(*bottom));
                let [top, bottom] = [top, bottom].map(|&part| self.values.of(part) / &common);
                if bottom.is_one() { Key::Number(top) } else { Key::Text(format!("{top}/{bottom}").into()) }
            }
            Form::List(items) => {
                let present = items.iter().filter(|(present, _)| self.values.holds(*present));
                Key::List(present.map(|(_, item)| self.derived(item)).collect())
            }
            Form::Pick(index, options) => {
                let option = usize::try_from(self.values.of(*index)).ok().and_then(|at| options.get(at));
                option.map_or(Key::None, |option| self.derived(option))
            }
        }
    }

    /// The values of `show`, if the puzzle has any.
    fn shown(&self) -> Option<Vec<Named<'a>>> {
        let mut values = Vec::new();
        for shown in &self.instance.model().display.shown {
            let entries = shown.entries.iter().map(|entry| self.derived(entry).to_string()).collect();
            values.push(Named { name: &shown.name, axes: &shown.axes, entries });
        }
        (!values.is_empty()).then_some(values)
    }

    /// The puzzle with its answer in it, and nothing else.
    pub fn filled_in(&self) -> String {
        if let Some(shown) = self.shown() {
            return table::listed(&shown);
        }
        let passages = &self.instance.model().display.passages;
        let filled: Vec<String> = passages
            .iter()
            .map(|passage| passage::lines(&self.instance.sources, passage, Some(&self.values)).join("\n"))
            .collect();
        let letters = passages.is_empty().then(|| self.letters());
        let pictures: Vec<String> = self.pictures(false).collect();
        let others = table::listed(&self.others(&in_text_pictures(self.instance, !pictures.is_empty())));
        let parts = filled.into_iter().chain(letters).chain(pictures).chain([others]);
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
    }

    /// The answer for a person to read. `styled` puts the givens in bold.
    pub fn text(&self, styled: bool) -> String {
        if let Some(shown) = self.shown() {
            return [table::tabulated(&shown)]
                .into_iter()
                .chain(self.objective_line())
                .collect::<Vec<_>>()
                .join("\n\n");
        }
        let passages = self.instance.model().display.passages.iter();
        let passages = passages.map(|passage| passage::before_and_after(&self.instance.sources, passage, &self.values));
        let pictures: Vec<String> = self.pictures(styled).collect();
        let others = table::tabulated(&self.others(&in_text_pictures(self.instance, !pictures.is_empty())));
        let parts = passages.chain(pictures).chain([self.letters(), others]).chain(self.objective_line());
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
    }

    /// A grid of digits as its digits alone, and anything else with its lines joined.
    pub fn one_line(&self) -> String {
        let display = &self.instance.model().display;
        match &display.unknowns[..] {
            [grid]
                if display.shown.is_empty()
                    && matches!((&grid.axes[..], &grid.meaning), ([axis], Meaning::Number) if axis.extent.is_some()) =>
            {
                let digit = |&entry| char::from_digit(self.values.of(entry).try_into().ok()?, 10);
                let spaced = || {
                    grid.entries.iter().map(|&entry| self.values.of(entry).to_string()).collect::<Vec<_>>().join(" ")
                };
                grid.entries.iter().map(digit).collect::<Option<String>>().unwrap_or_else(spaced)
            }
            _ => self.filled_in().lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("; "),
        }
    }

    fn objective_line(&self) -> Option<String> {
        self.objective().map(|value| format!("objective = {value}"))
    }

    fn pictures(&self, styled: bool) -> impl Iterator<Item = String> {
        self.instance.model().display.pictures.iter().filter_map(move |picture| {
            let text = canvas::draw(&marks::visible(self.instance, picture, Some(&self.values)), styled)?;
            Some(picture.name.iter().fold(text, |text, name| format!("{name}:\n{text}")))
        })
    }

    /// The letters, and the blanks unless each of them is filled in above.
    fn letters(&self) -> String {
        let display = &self.instance.model().display;
        let is_filled = |&blank: &NodeId| display.passages.iter().flat_map(|p| &p.places).any(|place| place.1 == blank);
        let digit = |entry: &NodeId| passage::digit(&self.values, *entry);
        let word = |unknown: &Unknown| match unknown.role {
            Role::Letter => Some(format!("{}={}", unknown.name, digit(&unknown.entries[0]))),
            Role::Blanks if !(is_filled(&unknown.entries[0]) && unknown.entries.last().is_some_and(is_filled)) => {
                Some(format!("blanks={}", unknown.entries.iter().map(digit).collect::<String>()))
            }
            _ => None,
        };
        display.unknowns.iter().filter_map(word).collect::<Vec<_>>().join(" ")
    }

    /// The declared unknowns that are not `pictured`.
    fn others(&self, pictured: &[bool]) -> Vec<Named<'a>> {
        let is_left = |&(unknown, &pictured): &(&Unknown, &bool)| unknown.role == Role::Declared && !pictured;
        let unknowns = self.instance.model().display.unknowns.iter().zip(pictured).filter(is_left);
        unknowns.map(|(unknown, _)| Named::of(unknown, |entry| self.entry(unknown, entry).to_string())).collect()
    }
}

/// For each unknown, whether the pictures show it once they are put in characters.
fn in_text_pictures(instance: &Instance, has_picture: bool) -> Vec<bool> {
    let model = instance.model();
    let mut pictured = in_pictures(instance, has_picture);
    let lost = model.display.pictures.iter().flat_map(canvas::lost).flat_map(Mark::nodes);
    let lost: Vec<NodeId> = lost.filter(|&node| !matches!(model.node(node), Node::Const(_))).collect();
    if lost.is_empty() {
        return pictured;
    }
    let lost = model.reachable(lost);
    let is_written_out = |mark: &&Mark| {
        mark.when == NodeId::TRUE && matches!(mark.shape, picture::Shape::Write { style: Lettering::Normal, .. })
    };
    let written: FxHashSet<NodeId> = model.display.marks().filter(is_written_out).flat_map(Mark::nodes).collect();
    for (unknown, pictured) in model.display.unknowns.iter().zip(&mut pictured) {
        *pictured &= unknown.entries.iter().all(|entry| written.contains(entry) || lost.binary_search(entry).is_err());
    }
    pictured
}

/// For each unknown, whether the marks of some picture depend on all of it.
fn in_pictures(instance: &Instance, has_picture: bool) -> Vec<bool> {
    instance.shown().pictured.iter().map(|&pictured| pictured && has_picture).collect()
}
