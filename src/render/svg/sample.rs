//! The key to a rule: the marks of the call that said its words, gathered onto three cells in a row.

use rustc_hash::FxHashSet;

use super::figure::Figure;
use super::picture;
use crate::model::key::Point;
use crate::model::picture::{Mark, Shape};
use crate::render::marks::{Visible, is_ruling};

const CELLS: [Point; 3] = [Point { y: 2, x: 2 }, Point { y: 2, x: 4 }, Point { y: 2, x: 6 }];
/// A key of more marks than this is a blot.
const MOST_MARKS: usize = 12;

fn is_near(mark: &Mark, place: Point) -> bool {
    mark.points.iter().all(|point| (point.y - place.y).abs() <= 1 && (point.x - place.x).abs() <= 1)
}

/// Whether a mark is a cage or a line of some length, on which the others hang.
fn is_spine(mark: &Mark) -> bool {
    match mark.shape {
        Shape::Outline { .. } => true,
        Shape::Line { .. } => !is_near(mark, mark.points[0]),
        _ => false,
    }
}

/// A line's ends stay its ends, and whatever lies along it goes to the middle.
fn along_line(mark: &Mark, line: &[Point]) -> Option<Vec<Point>> {
    let place = mark.points[0];
    let is_halfway = |step: &[Point]| 2 * place.y == step[0].y + step[1].y && 2 * place.x == step[0].x + step[1].x;
    match mark.shape {
        Shape::Line { .. } | Shape::Outline { .. } => is_spine(mark).then(|| CELLS.into()),
        _ if mark.points.len() > 1 => mark.points.contains(&line[0]).then(|| vec![CELLS[0], CELLS[0].nudged(0, 1)]),
        _ if place == line[0] => Some(vec![CELLS[0]]),
        _ if line.last() == Some(&place) => Some(vec![CELLS[2]]),
        _ => (line.contains(&place) || line.windows(2).any(is_halfway)).then(|| vec![CELLS[1]]),
    }
}

/// A cage takes two cells, and a mark beside it the third.
fn around_cage(mark: &Mark, cage: &[Point]) -> Option<Vec<Point>> {
    let place = mark.points[0];
    let is_inside = cage.contains(&place);
    match mark.shape {
        Shape::Line { .. } => None,
        Shape::Outline { .. } => Some(CELLS[..2].into()),
        Shape::Shade { size: 100, .. } if is_inside => Some(CELLS[..2].into()),
        _ if cage.iter().min() == Some(&place) => Some(vec![CELLS[0]]),
        _ => Some(vec![CELLS[if is_inside { 1 } else { 2 }]]),
    }
}

/// A genre, which rules the grid, has no key.
pub(super) fn draw(mut marks: &[&Visible]) -> Option<Figure> {
    let first = marks.first()?.mark;
    if marks.iter().any(|visible| is_ruling(visible.mark)) {
        return None;
    }
    let spine = marks.iter().position(|visible| is_spine(visible.mark));
    let spine = spine.map(|at| {
        // Where the statement runs again, another line or cage begins.
        let spine = marks[at].mark;
        let again = marks[at + 1..].iter().position(|visible| visible.mark.origin.span == spine.origin.span);
        marks = &marks[..again.map_or(marks.len(), |more| at + 1 + more)];
        spine
    });
    let mut seen = FxHashSet::default();
    let mut gathered = Vec::new();
    for &Visible { mark, text, .. } in marks {
        let points = match spine {
            Some(Mark { shape: Shape::Line { .. }, points, .. }) => along_line(mark, points),
            Some(Mark { points, .. }) => around_cage(mark, points),
            None if mark.points == first.points || is_near(mark, first.points[0]) => Some(mark.points.clone()),
            None => None,
        };
        if let Some(points) = points.filter(|points| seen.insert((mark.origin.span, points.clone()))) {
            gathered.push((Mark { points, ..(*mark).clone() }, text));
        }
        if gathered.len() == MOST_MARKS {
            break;
        }
    }
    let visible = gathered.iter().map(|(mark, text)| Visible { mark, text: (*text).clone(), is_clue: true });
    picture::draw(None, &visible.collect::<Vec<_>>())
}
