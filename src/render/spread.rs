//! Moves clues that would otherwise stand at one place: outside a grid, or in a cell of several cages.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::marks::{is_one_call, ruled_cells};
use crate::model::key::Point;
use crate::model::picture::{Border, Lettering, Mark, Picture, Shape};

fn belong_together(a: &Mark, b: &Mark) -> bool {
    a.points[0] == b.points[0] && is_one_call(&a.origin, &b.origin)
}

/// The step that leads back along a clue's arrow, if it has one.
fn backwards(clue: &[Mark]) -> Option<(i32, i32)> {
    clue.iter().find_map(|mark| match (&mark.shape, &mark.points[..]) {
        (Shape::Line { .. }, [from, to]) if from != to => Some(((from.y - to.y).signum(), (from.x - to.x).signum())),
        _ => None,
    })
}

/// The picture with each clue whose place is taken moved outwards, to the first free one on its own line. A clue is
/// small writing that a rule puts outside the grid, with the shape around it and the arrow from it.
pub(crate) fn outside_clues(picture: &Picture) -> Picture {
    let mut spread = picture.clone();
    let cells = ruled_cells(picture);
    let (Some(first), Some(last)) = (cells.first(), cells.last()) else { return spread };
    let beyond = |at: i32, least: i32, most: i32| i32::from(at > most) - i32::from(at < least);
    let outwards = |point: Point| (beyond(point.y, first.y, last.y), beyond(point.x, first.x, last.x));
    let is_label = |mark: &Mark| matches!(mark.shape, Shape::Write { style: Lettering::Small, .. });

    let mut clues: Vec<Range<usize>> = Vec::new();
    let mut start = 0;
    for clue in picture.marks.chunk_by(belong_together) {
        let place = clue[0].points[0];
        let is_outside = place.as_cell().is_some() && !cells.contains(&place) && outwards(place) != (0, 0);
        if is_outside && clue[0].origin.calls.is_some() && clue.iter().any(is_label) {
            clues.push(start..start + clue.len());
        }
        start += clue.len();
    }
    // An arrow is easiest to follow from beside the grid.
    clues.sort_by_key(|clue| backwards(&picture.marks[clue.clone()]).is_none());

    let mut taken = FxHashSet::default();
    let mut distances = FxHashMap::default();
    for clue in clues {
        let marks = &mut spread.marks[clue];
        let place = marks[0].points[0];
        let (down, right) = backwards(marks).unwrap_or(outwards(place));
        let steps: &mut i32 = distances.entry((place, down, right)).or_default();
        while !taken.insert(place.moved(*steps * down, *steps * right)) {
            *steps += 1;
        }
        for point in marks.iter_mut().flat_map(|mark| &mut mark.points) {
            *point = point.moved(*steps * down, *steps * right);
        }
    }
    spread
}

/// Moves the label of a cage out of a cell that other cages share, to the first cell that is its own, if it has one.
pub(super) fn cage_labels(picture: &mut Picture) {
    let is_cage = |mark: &Mark| {
        matches!(mark.shape, Shape::Outline { border: Border::Dashed | Border::Dotted | Border::Thin, .. })
    };
    let mut cages: FxHashMap<Point, usize> = FxHashMap::default();
    for &cell in picture.marks.iter().filter(|mark| is_cage(mark)).flat_map(|mark| &mark.points) {
        *cages.entry(cell).or_default() += 1;
    }
    for at in 1..picture.marks.len() {
        let [.., cage, label] = &mut picture.marks[..=at] else { continue };
        let is_label = matches!(label.shape, Shape::Write { style: Lettering::TopLeft, .. });
        if is_cage(cage)
            && is_label
            && is_one_call(&cage.origin, &label.origin)
            && cage.points.contains(&label.points[0])
            && cages[&label.points[0]] > 1
            && let Some(&own) = cage.points.iter().filter(|cell| cages[cell] == 1).min()
        {
            label.points[0] = own;
        }
    }
}
