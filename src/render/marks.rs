//! Which of a picture's marks are to be seen, in the puzzle alone or with its answer.

use std::collections::BTreeSet;
use std::sync::Arc;

use dashu_int::IBig;

use crate::instance::Instance;
use crate::model::evaluate::Values;
use crate::model::key::{Key, Point};
use crate::model::picture::{Border, Mark, Picture, Shape};
use crate::model::{Node, NodeId, Origin};
use crate::source::Span;

pub(super) struct Visible<'a> {
    pub mark: &'a Mark,
    /// What a `write` writes.
    pub text: String,
    /// Whether it is part of the puzzle as it is printed, and not of the answer.
    pub is_clue: bool,
}

/// The value of a node that is a constant or is given outright.
fn stated(instance: &Instance, node: NodeId) -> Option<IBig> {
    match instance.model().node(node) {
        Node::Const(value) => Some(value.clone()),
        Node::Var(var) => instance.given(*var).map(Into::into),
        _ => None,
    }
}

pub(super) fn visible<'a>(instance: &Instance, picture: &'a Picture, values: Option<&Values>) -> Vec<Visible<'a>> {
    visible_by(instance, picture, &|node| values.map(|values| values.of(node).clone()))
}

/// The same, where the answer has a value for only some nodes.
pub(super) fn visible_by<'a>(
    instance: &Instance,
    picture: &'a Picture,
    answer: &dyn Fn(NodeId) -> Option<IBig>,
) -> Vec<Visible<'a>> {
    let see = |mark: &'a Mark| {
        let [when, value] = mark.nodes().map(|node| stated(instance, node));
        let is_clue = when.is_some() && value.is_some();
        let known = |stated: Option<_>, node| stated.or_else(|| answer(node));
        known(when, mark.when).filter(|when| !when.is_zero())?;
        let text = match &mark.shape {
            Shape::Write { value: node, meaning, .. } => match meaning.key(&known(value, *node)?) {
                Key::List(keys) => keys.iter().map(Key::to_string).collect::<Vec<_>>().join(" "),
                key => key.to_string(),
            },
            _ => String::new(),
        };
        Some(Visible { mark, text, is_clue })
    };
    picture.marks.iter().filter_map(see).collect()
}

/// The sides of a set of cells that face outwards: each as its cell and the step across that side.
pub(super) fn outer_sides(cells: &[Point]) -> Vec<(Point, (i32, i32))> {
    let mut sorted = cells.to_vec();
    sorted.sort_unstable();
    sorted.dedup();
    let mut sides = Vec::new();
    for (down, right) in [(-1, 0), (0, 1), (1, 0), (0, -1)] {
        // The cells beyond the sides are in order too, so one walk finds them all.
        let mut others = sorted.iter().copied().peekable();
        for &cell in &sorted {
            let beyond = cell.moved(down, right);
            while others.next_if(|&other| other < beyond).is_some() {}
            if others.peek() != Some(&beyond) {
                sides.push((cell, (down, right)));
            }
        }
    }
    sides.sort_by_key(|&(cell, _)| cell);
    sides
}

/// The cells that a picture rules as a grid.
pub(super) fn ruled_cells(picture: &Picture) -> BTreeSet<Point> {
    picture.marks.iter().filter(|mark| is_ruling(mark)).flat_map(|mark| &mark.points).copied().collect()
}

pub(super) fn is_ruling(mark: &Mark) -> bool {
    matches!(mark.shape, Shape::Outline { border: Border::Grid, .. })
}

/// The calls that led to a mark, or to words.
pub(super) fn chain(origin: &Origin) -> &[Span] {
    origin.calls.as_deref().unwrap_or_default()
}

/// Whether two statements ran in one call. Those of a loop's calls have equal chains, but do not share them.
pub(super) fn is_one_call(a: &Origin, b: &Origin) -> bool {
    a.calls.as_ref().zip(b.calls.as_ref()).is_some_and(|(a, b)| Arc::ptr_eq(a, b))
}
