//! Finds the clues that a drawing leaves out, so that nobody prints a looser puzzle than the one that was checked.
//!
//! A mark does not say what it means. It is taken to stand for a constraint that the same call made, or, where it is
//! placed by hand, for one on the cells that it lies on. A rule's words stand for all of its constraints.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::marks;
use super::overlap::Boards;
use crate::instance::Instance;
use crate::model::key::Point;
use crate::model::picture::{Mark, Shape};
use crate::model::{Constraint, Entry, NodeId, Origin};
use crate::source::Span;

/// The statements with a clue that nothing in the drawing stands for, in reading order.
pub(crate) fn undrawn_clues(instance: &Instance) -> Vec<Span> {
    let instance = &instance.whole();
    let model = instance.model();
    if model.display.marks().next().is_none() && model.display.passages.is_empty() && model.display.words.is_empty() {
        return Vec::new();
    }
    let drawing = Drawing::of(instance);
    let mut statements = BTreeSet::new();
    for constraint in model.constraints.iter().filter(|constraint| constraint.origin.clue.is_some()) {
        let statement = constraint.origin.outermost();
        if !statements.contains(&statement) && !drawing.shows(constraint) {
            statements.insert(statement);
        }
    }
    statements.extend(model.objective.map(|objective| objective.span).filter(|&span| !drawing.quotes(span)));
    statements.into_iter().filter(|&span| !instance.sources.is_built_in(span)).collect()
}

fn overlap(a: Span, b: Span) -> bool {
    a.file == b.file && a.start < b.end && b.start < a.end
}

/// What is to be seen of a puzzle without its answer.
struct Drawing<'a> {
    instance: &'a Instance,
    /// The unknowns that are given, and whose values show.
    givens: FxHashSet<NodeId>,
    /// The chains of the user's calls that end in a built-in rule or genre that draws or says its words.
    built_in_calls: BTreeSet<Vec<Span>>,
    /// The outermost calls under which a rule of the user's own draws.
    own_calls: BTreeSet<Span>,
    /// The outermost calls under which a rule of the user's own says its words.
    worded_calls: BTreeSet<Span>,
    boards: Boards,
    /// Whether the user's own statements draw more than borders.
    has_own_signs: bool,
    /// For each mark outside any rule, the places that it touches.
    by_hand: Vec<FxHashSet<Point>>,
    /// The place of each unknown that is indexed by one.
    places: FxHashMap<NodeId, Point>,
}

impl<'a> Drawing<'a> {
    fn of(instance: &'a Instance) -> Drawing<'a> {
        let model = instance.model();
        let mut drawing = Drawing {
            instance,
            givens: FxHashSet::default(),
            built_in_calls: BTreeSet::new(),
            own_calls: BTreeSet::new(),
            worded_calls: BTreeSet::new(),
            boards: Boards::of(model),
            has_own_signs: false,
            by_hand: Vec::new(),
            places: Entry::all(model).iter().filter_map(|entry| Some((entry.node(), entry.point()?))).collect(),
        };
        for picture in &model.display.pictures {
            for visible in marks::visible(instance, picture, None) {
                drawing.add(visible.mark);
            }
        }
        for origin in model.display.words.iter().flat_map(|words| [&words.origin].into_iter().chain(&words.repeats)) {
            if instance.sources.is_built_in(origin.span) {
                drawing.built_in_calls.insert(drawing.written_calls(origin));
            } else if origin.calls.is_some() {
                drawing.worded_calls.insert(origin.outermost());
            }
        }
        // A frame around the whole board stands for no clue.
        drawing.by_hand.retain(|touched| !drawing.places.values().all(|place| touched.contains(place)));
        drawing
    }

    fn add(&mut self, mark: &Mark) {
        let unknowns = mark.nodes().into_iter().filter(|&node| self.instance.model().var_of(node).is_some());
        let unknowns: Vec<NodeId> = unknowns.collect();
        if !unknowns.is_empty() {
            self.givens.extend(unknowns);
        } else if self.instance.sources.is_built_in(mark.origin.span) {
            self.built_in_calls.insert(self.written_calls(&mark.origin));
        } else {
            self.has_own_signs |= !matches!(mark.shape, Shape::Outline { .. });
            if mark.origin.calls.is_some() {
                self.own_calls.insert(mark.origin.outermost());
            } else {
                self.by_hand.push(mark.points.iter().copied().flat_map(touched).collect());
            }
        }
    }

    fn written_calls(&self, origin: &Origin) -> Vec<Span> {
        let calls = origin.calls.iter().flat_map(|calls| calls.iter().copied());
        calls.filter(|&call| !self.instance.sources.is_built_in(call)).collect()
    }

    /// Whether a statement is printed as it was written.
    fn quotes(&self, statement: Span) -> bool {
        self.instance.model().display.passages.iter().any(|passage| overlap(passage.span, statement))
    }

    fn shows(&self, Constraint { holds, origin }: &Constraint) -> bool {
        let model = self.instance.model();
        let statement = origin.outermost();
        let is_given = model.given(*holds).is_some_and(|(var, _)| self.givens.contains(&model.vars[var.index()].node));
        if is_given || self.quotes(statement) || self.quotes(origin.span) {
            return true;
        }
        if self.worded_calls.contains(&statement) || self.boards.show(model, *holds) {
            return true;
        }
        if self.instance.sources.is_built_in(origin.span) {
            return self.built_in_calls.contains(&self.written_calls(origin));
        }
        // The entries of a grid are mostly drawn by a loop of their own, far from the one that states them.
        let is_entry = origin.clue.is_some_and(|clue| !overlap(clue, statement));
        is_entry && self.has_own_signs || self.own_calls.contains(&statement) || self.is_marked_by_hand(*holds)
    }

    fn is_marked_by_hand(&self, condition: NodeId) -> bool {
        if self.by_hand.is_empty() {
            return false;
        }
        let mut seen = FxHashSet::from_iter([condition]);
        let mut waiting = vec![condition];
        let mut places = Vec::new();
        while let Some(node) = waiting.pop() {
            places.extend(self.places.get(&node).copied());
            self.instance.model().node(node).for_each_operand(|operand| {
                if seen.insert(operand) {
                    waiting.push(operand);
                }
            });
        }
        !places.is_empty() && self.by_hand.iter().any(|touched| places.iter().all(|place| touched.contains(place)))
    }
}

/// A point, and what lies within half a cell of it: for a side or a corner, its cells.
fn touched(point: Point) -> impl Iterator<Item = Point> {
    (-1..=1).flat_map(move |down| (-1..=1).map(move |right| point.nudged(down, right)))
}
