//! What is to be seen of one picture in a position: the marks that are settled, and a note at each other place.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::{Emphasis, Position};
use crate::model::key::{Key, Point};
use crate::model::picture::{Lettering, Mark, Picture, Shape};
use crate::model::unknown::Meaning;
use crate::model::{Domain, Node, VarId};
use crate::render::marks::{self, Visible};

/// More candidates than this are not listed.
pub(in crate::render) const MOST_PENCILLED: u64 = 16;

/// What the answer has at a place. Where several marks could stand, the greatest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::render) enum State {
    Empty,
    Open,
    Filled,
}

pub(in crate::render) struct Candidate {
    pub text: String,
    /// Among the declared values.
    pub rank: usize,
    pub is_struck: bool,
}

pub(in crate::render) struct Pencil {
    /// In order. Where too many are left to list, only those that are struck out.
    pub candidates: Vec<Candidate>,
    /// How many values were declared.
    pub declared: u64,
}

#[derive(Default)]
pub(in crate::render) struct Note {
    /// `None` where no mark of the answer can stand.
    pub state: Option<State>,
    pub pencil: Option<Pencil>,
    pub emphasis: Option<Emphasis>,
    /// Whether a clue is written or circled there.
    pub has_clue: bool,
}

pub(in crate::render) struct Sight<'a> {
    pub name: Option<&'a str>,
    pub visible: Vec<Visible<'a>>,
    pub notes: BTreeMap<Point, Note>,
    /// For each variable, where the marks stand that depend on it alone.
    pub places: BTreeMap<VarId, Vec<Point>>,
    /// Those that get a number in the margin.
    pub rows: RangeInclusive<i32>,
    pub columns: RangeInclusive<i32>,
}

/// Where a line is noted. For a long one it is the side nearest to its middle, which no crossing line shares.
fn between(a: Point, b: Point) -> Point {
    let middle = Point { y: (a.y + b.y).div_euclid(2), x: (a.x + b.x).div_euclid(2) };
    match middle.as_cell() {
        Some(_) if a.as_cell().is_some() && a.y == b.y && a.x != b.x => middle.nudged(0, -1),
        Some(_) if a.as_cell().is_some() && a.x == b.x && a.y != b.y => middle.nudged(-1, 0),
        _ => middle,
    }
}

pub(super) fn places_of(mark: &Mark) -> Vec<Point> {
    match mark.shape {
        Shape::Line { .. } => mark.points.windows(2).map(|step| between(step[0], step[1])).collect(),
        Shape::Outline { .. } => Vec::new(),
        _ => mark.points.clone(),
    }
}

impl<'a> Sight<'a> {
    pub fn of(position: &Position, picture: &'a Picture) -> Sight<'a> {
        let settled = &position.settled;
        let visible = marks::visible_by(position.instance, picture, &|node| settled.value(node).cloned());
        let (rows, columns) = numbered(picture);
        let name = picture.name.as_deref();
        let mut sight = Sight { name, visible, notes: BTreeMap::new(), places: BTreeMap::new(), rows, columns };
        for mark in &picture.marks {
            sight.add_state(position, mark);
        }
        sight.add_clues();
        sight.add_pencil_marks(position);
        sight.add_emphasis(position);
        sight
    }

    fn add_state(&mut self, position: &Position, mark: &Mark) {
        let settled = &position.settled;
        let [when, value] = mark.nodes();
        if [when, value].iter().all(|&node| matches!(position.instance.model().node(node), Node::Const(_))) {
            return;
        }
        let state = match (settled.truth(when), settled.value(value)) {
            (Some(false), _) => State::Empty,
            (Some(true), Some(_)) => State::Filled,
            _ => State::Open,
        };
        for point in places_of(mark) {
            let note = self.notes.entry(point).or_default();
            note.state = note.state.max(Some(state));
            if let Some(var) = settled.only_var([when, value]) {
                let places = self.places.entry(var).or_default();
                if !places.contains(&point) {
                    places.push(point);
                }
            }
        }
    }

    fn add_clues(&mut self) {
        for Visible { mark, is_clue, .. } in &self.visible {
            let takes_middle = matches!(
                mark.shape,
                Shape::Write { style: Lettering::Normal | Lettering::Small, .. } | Shape::Circle { .. }
            );
            if *is_clue
                && takes_middle
                && let Some(note) = self.notes.get_mut(&mark.points[0])
            {
                note.has_clue = true;
            }
        }
    }

    fn add_pencil_marks(&mut self, position: &Position) {
        for (&var, places) in &self.places {
            let Some(subject) = position.subjects.get(&var) else { continue };
            for point in places {
                if let Some(note) = self.notes.get_mut(point).filter(|note| note.pencil.is_none()) {
                    note.pencil = pencil(position, var, subject.meaning);
                }
            }
        }
    }

    fn add_emphasis(&mut self, position: &Position) {
        let is_alone = position.instance.model().display.pictures.len() == 1;
        for (var, &emphasis) in &position.emphases {
            let own = position.subjects.get(var).and_then(|subject| subject.place).filter(|_| is_alone);
            let own = own.filter(|point| self.is_on_grid(*point));
            for &point in self.places.get(var).map_or(own.as_slice(), Vec::as_slice) {
                let note = self.notes.entry(point).or_default();
                note.emphasis = note.emphasis.max(Some(emphasis));
            }
        }
    }

    pub(super) fn is_on_grid(&self, point: Point) -> bool {
        let spans = |lines: &RangeInclusive<i32>, at| (2 * lines.start() - 1..=2 * lines.end() + 1).contains(&at);
        spans(&self.rows, point.y) && spans(&self.columns, point.x)
    }

    /// The variables whose candidates can be read off: each has a place to itself.
    pub fn legible(&self) -> Vec<VarId> {
        let mut sharers: FxHashMap<Point, usize> = FxHashMap::default();
        for &point in self.places.values().flatten() {
            *sharers.entry(point).or_default() += 1;
        }
        let has_own = |places: &[Point]| places.iter().any(|point| sharers[point] == 1);
        self.places.iter().filter(|(_, places)| has_own(places)).map(|(&var, _)| var).collect()
    }
}

/// The place that indexes an entry: a point, or the side between two neighbours.
pub(super) fn place_of_index(index: &[&Key]) -> Option<Point> {
    match index {
        [Key::Point(point)] => Some(*point),
        [Key::Edge(a, b)] if a.y.abs_diff(b.y) + a.x.abs_diff(b.x) == 2 => Some(between(*a, *b)),
        _ => None,
    }
}

/// `None` for a variable that is settled, or of which nothing is known.
pub(super) fn pencil(position: &Position, var: VarId, meaning: &Meaning) -> Option<Pencil> {
    let declared = &position.instance.model().vars[var.index()].domain;
    let left = position.left(var);
    let is_cited = position.emphases.contains_key(&var) && declared.size() > 2;
    let is_settled = position.settled.domain(var).size() == 1;
    let is_untouched = left.size() == declared.size() && !position.unplaced.contains_key(&var);
    if is_settled || matches!(meaning, Meaning::Truth) || (is_untouched && !is_cited) {
        return None;
    }
    let mut values = position.struck(var);
    if left.size() <= MOST_PENCILLED {
        values.extend(left.values());
    }
    let candidate = |value: i64| Candidate {
        text: meaning.key(&value.into()).to_string(),
        rank: declared.rank(value),
        is_struck: !left.contains(value),
    };
    let candidates = Domain::of(values)?.values().map(candidate).collect();
    Some(Pencil { candidates, declared: declared.size() })
}

/// The rows and the columns of the ruled cells, or else of all cells among the marks.
fn numbered(picture: &Picture) -> (RangeInclusive<i32>, RangeInclusive<i32>) {
    let mut points: Vec<Point> = marks::ruled_cells(picture).into_iter().collect();
    if points.is_empty() {
        points.extend(picture.marks.iter().flat_map(|mark| &mark.points));
    }
    let span = |halves: fn(&Point) -> i32| {
        let first = (points.iter().map(halves).min().unwrap_or(0) + 1).div_euclid(2);
        let last = points.iter().map(halves).max().unwrap_or(0).div_euclid(2);
        first.max(1)..=last
    };
    (span(|point| point.y), span(|point| point.x))
}
