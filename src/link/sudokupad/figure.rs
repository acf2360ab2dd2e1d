//! A puzzle's marks as the lines, shapes, texts and cages that SudokuPad can draw.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::board::Cell;
use crate::model::key::{Key, Point};
use crate::model::picture::{Border, Contour, Ink, Lettering, Mark, Shape, Stroke};
use crate::model::{Model, Node, NodeId};

/// Down and right from the top left corner of the grid, in cells.
pub(super) type Spot = [f64; 2];

/// Colours are `#RRGGBB` or `#RRGGBBAA`, and lengths are in cells.
pub(super) enum Figure {
    Line { spots: Vec<Spot>, colour: String, width: f64 },
    Patch(Patch),
    Text { centre: Spot, text: String, height: f64, colour: String },
    Cage { cells: Vec<Cell>, colour: String },
}

pub(super) struct Patch {
    pub centre: Spot,
    pub width: f64,
    pub height: f64,
    pub is_round: bool,
    /// In degrees, clockwise.
    pub angle: f64,
    pub fill: String,
    pub rim: String,
    /// Whether it lies under the lines.
    pub is_under: bool,
}

pub(super) const CLEAR: &str = "#FFFFFF00";

/// To three places, so that a link is short and its numbers read back exactly.
pub(super) fn rounded(length: f64) -> f64 {
    (length * 1000.0).round() / 1000.0 + 0.0
}

fn spot(point: Point) -> Spot {
    [point.y, point.x].map(|half_cells| f64::from(half_cells - 1) / 2.0)
}

/// The page paints white and black opaque only when they are written in capitals.
fn colour(tone: Option<&str>) -> String {
    tone.unwrap_or(CLEAR).to_uppercase()
}

/// Whether a mark is part of the puzzle, and not of its answer.
pub(super) fn is_clue(model: &Model, mark: &Mark) -> bool {
    mark.when == NodeId::TRUE && matches!(model.node(mark.nodes()[1]), Node::Const(_))
}

/// Turns marks into figures, each with regard to what else is at its place.
pub(super) struct Draughtsman {
    blackened: BTreeSet<Point>,
    labelled: BTreeSet<Point>,
    /// The texts that are still to be written. Those in one place are set together, so that none hides another.
    texts: FxHashMap<(Point, Lettering), Vec<String>>,
}

impl Draughtsman {
    pub fn new<'a>(model: &Model, marks: impl Iterator<Item = &'a Mark>) -> Draughtsman {
        let mut draughtsman =
            Draughtsman { blackened: BTreeSet::new(), labelled: BTreeSet::new(), texts: FxHashMap::default() };
        for mark in marks {
            match mark.shape {
                Shape::Circle { fill: Ink::Black, .. } | Shape::Shade { fill: Ink::Black, .. } => {
                    draughtsman.blackened.extend(&mark.points);
                }
                Shape::Write { value, ref meaning, style, .. } if let Node::Const(value) = model.node(value) => {
                    draughtsman.note_text(&mark.points, style, &meaning.key(value));
                }
                _ => {}
            }
        }
        draughtsman
    }

    fn note_text(&mut self, points: &[Point], style: Lettering, value: &Key) {
        let text = match value {
            Key::List(keys) => keys.iter().map(Key::to_string).collect::<Vec<_>>().join(" "),
            key => key.to_string(),
        };
        for &point in points {
            self.labelled.extend((style == Lettering::Small).then_some(point));
            let texts = self.texts.entry((point, style)).or_default();
            if !texts.contains(&text) {
                texts.push(text.clone());
            }
        }
    }

    pub fn figures(&mut self, mark: &Mark) -> Vec<Figure> {
        let points = mark.points.iter().copied();
        match mark.shape {
            Shape::Write { style, ink, .. } => {
                let write = |point| {
                    let text = self.texts.remove(&(point, style))?.join(" ");
                    Some(self.text(point, &text, style, ink))
                };
                points.filter_map(write).collect()
            }
            Shape::Shade { size, fill } => points.map(|point| shade(point, size, fill)).collect(),
            Shape::Line { stroke, ink, .. } => self.line(&mark.points, stroke, ink),
            Shape::Circle { size, fill, rim, contour } => circle(&mark.points, size, fill, rim, contour),
            Shape::Outline { border, ink } => outline(points.filter_map(Point::as_cell).collect(), border, ink),
        }
    }

    fn text(&self, point: Point, text: &str, style: Lettering, ink: Ink) -> Figure {
        /// The width of a character, as a share of its height.
        const ADVANCE: f64 = 0.55;
        let (usual, corner) = match style {
            Lettering::Normal => (0.6, [0.0, 0.0]),
            Lettering::Small if point.as_cell().is_some() => (0.4, [0.0, 0.0]),
            Lettering::Small => (0.28, [0.0, 0.0]),
            Lettering::TopLeft => (0.22, [-1.0, -1.0]),
            Lettering::TopRight => (0.22, [-1.0, 1.0]),
            Lettering::BottomLeft => (0.22, [1.0, -1.0]),
            Lettering::BottomRight => (0.22, [1.0, 1.0]),
        };
        let advances = ADVANCE * text.chars().count() as f64;
        let height = f64::min(usual, if point.as_cell().is_some() { 0.9 } else { 0.55 } / advances);
        let [down, right] = spot(point);
        let centre = [down + corner[0] * 0.33, right + corner[1] * (0.45 - height * advances / 2.0)];
        let ink = if self.blackened.contains(&point) { Ink::White } else { ink };
        Figure::Text { centre, text: text.into(), height, colour: colour(ink.deep()) }
    }

    fn line(&self, points: &[Point], stroke: Stroke, ink: Ink) -> Vec<Figure> {
        let mut spots: Vec<Spot> = points.iter().copied().map(spot).collect();
        spots.dedup();
        let (&[first, second, ..], &[.., before, tip]) = (&spots[..], &spots[..]) else { return Vec::new() };
        let line = |spots: &[Spot], tone, width| Figure::Line { spots: spots.to_vec(), colour: colour(tone), width };
        match stroke {
            Stroke::Wide => vec![line(&spots, ink.pale(), 0.3)],
            Stroke::Medium => vec![line(&spots, ink.pale(), 0.16)],
            Stroke::Thick => vec![line(&spots, ink.deep(), 0.09)],
            Stroke::Double => vec![line(&spots, ink.deep(), 0.2), line(&spots, Ink::White.deep(), 0.12)],
            Stroke::Thin | Stroke::Dotted => vec![line(&spots, ink.deep(), 0.03)],
            Stroke::Arrow => {
                const BARB: f64 = 0.12;
                if self.labelled.contains(&points[0]) {
                    spots[0] = moved(first, heading(first, second), 0.35);
                }
                let [down, right] = heading(before, tip);
                let barbs =
                    [[down + right, right - down], [down - right, right + down]].map(|way| moved(tip, way, -BARB));
                vec![line(&spots, ink.deep(), 0.04), line(&[barbs[0], tip, barbs[1]], ink.deep(), 0.04)]
            }
        }
    }
}

/// A step of length 1.
fn heading(from: Spot, to: Spot) -> Spot {
    let [down, right] = [to[0] - from[0], to[1] - from[1]];
    [down, right].map(|part| part / down.hypot(right))
}

fn moved(spot: Spot, way: Spot, length: f64) -> Spot {
    [spot[0] + way[0] * length, spot[1] + way[1] * length]
}

fn square(point: Point, side: f64, fill: String, rim: String) -> Patch {
    Patch { centre: spot(point), width: side, height: side, is_round: false, angle: 0.0, fill, rim, is_under: false }
}

fn shade(point: Point, size: u32, fill: Ink) -> Figure {
    // f-puzzles' shapes lie over the grid and the player's colours, which must show through.
    let alpha = if matches!(fill, Ink::None | Ink::Black | Ink::White) { "" } else { "99" };
    let patch = square(point, f64::from(size) / 100.0, colour(fill.pale()) + alpha, CLEAR.into());
    Figure::Patch(Patch { is_under: true, ..patch })
}

fn circle(points: &[Point], size: u32, fill: Ink, rim: Option<Ink>, contour: Contour) -> Vec<Figure> {
    let rim = rim.unwrap_or(if matches!(fill, Ink::White | Ink::None) { Ink::Black } else { Ink::None });
    let diameter = f64::from(size) / 100.0;
    if points.len() > 1 && contour == Contour::Round {
        let spots: Vec<Spot> = points.iter().copied().map(spot).collect();
        let inside = colour(fill.pale().or(Ink::White.pale()));
        return vec![
            Figure::Line { spots: spots.clone(), colour: colour(rim.deep()), width: diameter },
            Figure::Line { spots, colour: inside, width: 0.92 * diameter },
        ];
    }
    let Some(&point) = points.first() else { return Vec::new() };
    let (side, angle) = if contour == Contour::Diamond { (diameter / 2_f64.sqrt(), 45.0) } else { (diameter, 0.0) };
    let is_under = rim == Ink::None && fill != Ink::Black && point.as_cell().is_some();
    let patch = square(point, side, colour(fill.pale()), colour(rim.deep()));
    vec![Figure::Patch(Patch { is_round: contour == Contour::Round, angle, is_under, ..patch })]
}

fn outline(cells: BTreeSet<Cell>, border: Border, ink: Ink) -> Vec<Figure> {
    let colour = colour(ink.deep());
    let (inset, width) = match border {
        Border::Dashed | Border::Dotted => return vec![Figure::Cage { cells: Vec::from_iter(cells), colour }],
        Border::Grid => {
            let frame = |(row, column)| square(Point::cell(row, column), 1.0, CLEAR.into(), colour.clone());
            return cells.into_iter().map(frame).map(Figure::Patch).collect();
        }
        Border::Thick => (0.0, 0.06),
        Border::Thin => (0.125, 0.025),
    };
    let mut sides = Vec::new();
    for &(row, column) in &cells {
        let has = |down: i32, right: i32| cells.contains(&(row + down, column + right));
        for (down, right) in [(-1, 0), (0, 1), (1, 0), (0, -1)].into_iter().filter(|&(down, right)| !has(down, right)) {
            let middle = moved(spot(Point::cell(row, column)), [down, right].map(f64::from), 0.5 - inset);
            // A side stops short at an outer corner, and runs on at an inner one.
            let end = |(y, x): (i32, i32)| {
                let beyond = if !has(y, x) {
                    -inset
                } else if has(y + down, x + right) {
                    inset
                } else {
                    0.0
                };
                moved(middle, [y, x].map(f64::from), 0.5 + beyond)
            };
            let spots = vec![end((right, down)), end((-right, -down))];
            sides.push(Figure::Line { spots, colour: colour.clone(), width });
        }
    }
    sides
}
