//! What a player can put in each entry, and how that looks. It is read off the marks that depend on one variable alone.
//!
//! Giving every variable its k-th value shows what the k-th value of each one draws, so a few evaluations tell it all.

use rustc_hash::{FxHashMap, FxHashSet};

use super::settled::Settled;
use super::sight::{place_of_index, places_of};
use crate::instance::Instance;
use crate::model::evaluate::Values;
use crate::model::key::Point;
use crate::model::picture::{Lettering, Mark, Shape, Stroke};
use crate::model::unknown::Meaning;
use crate::model::{Constraint, Entry, Known, Model, Node, NodeId, VarId};
use crate::render::marks;

/// Of a larger domain, only the first so many values are drawn on trial, and none is listed.
const MOST_LISTED: u64 = 40;

/// A mark that one value of one variable draws.
pub(super) struct Trace<'a> {
    pub picture: usize,
    pub mark: &'a Mark,
    /// Of the value, among the declared ones.
    pub rank: usize,
    /// What a `write` writes.
    text: Option<String>,
}

/// An entry as a player fills it.
pub(crate) struct Slot<'a> {
    pub entry: Entry<'a>,
    /// `None` for a number that is too large for one variable.
    pub var: Option<VarId>,
    /// The declared values, unless there are too many to list.
    pub values: Vec<i64>,
    /// The one value that draws nothing.
    pub blank: Option<i64>,
    pub is_written: bool,
    /// The value that the puzzle prints.
    pub given: Option<i64>,
    pub(super) traces: Vec<Trace<'a>>,
}

impl<'a> Slot<'a> {
    /// In the order of [`Entry::all`].
    pub fn all(instance: &'a Instance) -> Vec<Slot<'a>> {
        let mut traces = traces(instance);
        let mut slots = Vec::new();
        for entry in Entry::all(instance.model()) {
            let var = instance.model().var_of(entry.node());
            let traces = var.and_then(|var| traces.remove(&var)).unwrap_or_default();
            let mut slot = Slot { entry, var, values: Vec::new(), blank: None, is_written: true, given: None, traces };
            slot.describe(instance);
            slots.push(slot);
        }
        add_clued_values(instance, &mut slots);
        slots
    }

    fn describe(&mut self, instance: &Instance) {
        let Some(var) = self.var else { return };
        let domain = &instance.model().vars[var.index()].domain;
        if domain.size() <= MOST_LISTED {
            self.values = domain.values().collect();
        }
        self.given = if domain.size() == 1 { Some(domain.nth(0)) } else { self.printed(instance, var) };
        if self.traces.is_empty() {
            let has_picture = instance.model().display.marks().next().is_some();
            self.is_written = !self.is_truth();
            self.blank = (self.is_truth() && has_picture && self.index_place().is_some()).then_some(0);
            return;
        }
        let is_spelled = |trace: &Trace| trace.text.as_ref() == Some(&self.text(domain.nth(trace.rank)));
        self.is_written = !self.is_truth() && self.traces.iter().any(is_spelled);
        let tried = 0..domain.size().min(MOST_LISTED) as usize;
        let unseen: Vec<usize> = tried.filter(|&rank| !self.draws(rank)).collect();
        if let [only] = unseen[..] {
            self.blank = Some(domain.nth(only));
        }
    }

    /// A clue may happen to equal the value that it forces, as the 1 on an island with one neighbour does. That is no
    /// given: the printed puzzle has no such bridge.
    fn printed(&self, instance: &Instance, var: VarId) -> Option<i64> {
        let model = instance.model();
        let given = instance.given(var)?;
        let shows_given = |trace: &Trace| trace.text.is_some() || trace.mark.when == self.entry.node();
        let states_given = |constraint: &Constraint| {
            constraint.origin.calls.is_none() && model.given(constraint.holds) == Some((var, given))
        };
        let is_shown = self.traces.is_empty() || self.traces.iter().any(shows_given);
        (is_shown || model.constraints.iter().any(states_given)).then_some(given)
    }

    pub(super) fn is_truth(&self) -> bool {
        matches!(self.entry.unknown.meaning, Meaning::Truth)
    }

    pub(super) fn text(&self, value: i64) -> String {
        self.entry.unknown.meaning.key(&value.into()).to_string()
    }

    pub(super) fn index_place(&self) -> Option<Point> {
        place_of_index(&self.entry.unknown.indices(self.entry.at))
    }

    pub(super) fn draws(&self, rank: usize) -> bool {
        self.traces.iter().any(|trace| trace.rank == rank)
    }
}

/// For each variable, what its values draw.
fn traces(instance: &Instance) -> FxHashMap<VarId, Vec<Trace<'_>>> {
    let model = instance.model();
    let settled = Settled::new(instance, &Known::new(model));
    let mut own_marks = Vec::new();
    for (at, picture) in model.display.pictures.iter().enumerate() {
        for mark in &picture.marks {
            own_marks.extend(settled.only_var(mark.nodes()).map(|var| (var, at, mark)));
        }
    }
    let nodes = model.reachable(own_marks.iter().flat_map(|(_, _, mark)| mark.nodes()));
    let tried = |var: VarId| model.vars[var.index()].domain.size().min(MOST_LISTED) as usize;
    let most = own_marks.iter().map(|&(var, ..)| tried(var)).max().unwrap_or(0);

    let mut traces: FxHashMap<VarId, Vec<Trace>> = FxHashMap::default();
    for rank in 0..most {
        let value = |var: VarId| model.vars[var.index()].domain.nth(rank.min(tried(var) - 1));
        let assignment: Vec<i64> = model.all_vars().map(value).collect();
        let values = Values::new(model, &nodes, &assignment);
        for &(var, picture, mark) in &own_marks {
            if rank >= tried(var) || !values.holds(mark.when) {
                continue;
            }
            let text = match &mark.shape {
                Shape::Write { value, meaning, .. } => Some(meaning.key(values.of(*value)).to_string()),
                _ => None,
            };
            if text.as_ref().is_none_or(|text| !text.trim().is_empty()) {
                traces.entry(var).or_default().push(Trace { picture, mark, rank, text });
            }
        }
    }
    traces
}

/// A clue that fixes the entry at its own place stands for that value: a nurikabe number for land, or an `A` for `A`.
/// A constraint that also fixes an entry elsewhere is a deduction, and is left to the player.
fn add_clued_values(instance: &Instance, slots: &mut [Slot]) {
    let model = instance.model();
    let clued = clued_places(instance);
    let mut at_clues = FxHashMap::default();
    for (at, slot) in slots.iter().enumerate() {
        if let Some(var) = slot.var
            && slot.index_place().is_some_and(|place| clued.contains(&place))
        {
            at_clues.insert(var, at);
        }
    }
    for constraint in &model.constraints {
        let fixed = fixed_by(model, constraint.holds);
        if !fixed.iter().all(|(var, _)| at_clues.contains_key(var)) {
            continue;
        }
        for (var, value) in fixed {
            let slot = &mut slots[at_clues[&var]];
            let domain = &model.vars[var.index()].domain;
            let draws_nothing = !slot.values.is_empty() && !slot.draws(domain.rank(value));
            // A digit that the answer has yet to write is not printed, whatever else stands in its cell.
            let is_printed = draws_nothing || slot.is_truth();
            if is_printed && domain.contains(value) {
                slot.given.get_or_insert(value);
            }
        }
    }
}

/// The places that the printed puzzle fills.
fn clued_places(instance: &Instance) -> FxHashSet<Point> {
    let mut places = FxHashSet::default();
    for picture in &instance.model().display.pictures {
        for visible in marks::visible(instance, picture, None) {
            if matches!(
                visible.mark.shape,
                Shape::Write { style: Lettering::Normal | Lettering::Small, .. }
                    | Shape::Circle { .. }
                    | Shape::Shade { .. }
                    | Shape::Line { stroke: Stroke::Thick, .. }
            ) {
                places.extend(places_of(visible.mark));
            }
        }
    }
    places
}

/// The variables to which a condition, or one of its conjuncts, gives a value outright.
fn fixed_by(model: &Model, condition: NodeId) -> Vec<(VarId, i64)> {
    match model.node(condition) {
        Node::And(items) => items.iter().filter_map(|&item| model.given(item)).collect(),
        _ => Vec::from_iter(model.given(condition)),
    }
}
