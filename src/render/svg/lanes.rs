//! Lines that take the same step between two cells are set side by side there, so that neither hides the other.

use rustc_hash::FxHashMap;

use super::figure::{Spot, heading, moved};
use super::scale::spot;
use crate::model::key::Point;
use crate::model::picture::{Mark, Shape, Stroke};
use crate::render::marks::{Visible, chain};

/// Further lines share the last lane.
const MOST_LANES: usize = 4;
/// The width of a lane, where there are two.
const LANE: f64 = 12.0;

/// Where a line is drawn.
pub(super) struct Course {
    /// No two in a row are the same.
    pub spots: Vec<Spot>,
    /// The part of its usual width that there is room for.
    pub scale: f64,
}

struct Road<'a> {
    /// To the right of the first line that takes this step, so that lines keep their sides around a bend.
    across: Spot,
    lanes: Vec<&'a Mark>,
}

pub(super) struct Lanes<'a> {
    roads: FxHashMap<(Point, Point), Road<'a>>,
}

/// Thick lines are borders and loops, and a dotted one hides nothing.
fn needs_lane(mark: &Mark) -> bool {
    matches!(mark.shape, Shape::Line { stroke: Stroke::Wide | Stroke::Medium | Stroke::Thin | Stroke::Arrow, .. })
}

/// Whether two lines are meant to lie on one another: as the layers of one rule's line, or as a plain stem that forks.
fn share_lane(a: &Mark, b: &Mark) -> bool {
    let (own, other) = (chain(&a.origin), chain(&b.origin));
    if (own.starts_with(other) || other.starts_with(own)) && a.points == b.points {
        return true;
    }
    let plain = |mark: &Mark| match mark.shape {
        Shape::Line { stroke: stroke @ (Stroke::Wide | Stroke::Arrow), ink, texture: None } => Some((stroke, ink)),
        _ => None,
    };
    let is_fork =
        a.points.get(..2) == b.points.get(..2) && !a.points.starts_with(&b.points) && !b.points.starts_with(&a.points);
    plain(a).is_some() && plain(a) == plain(b) && is_fork
}

fn road_of(step: &[Point]) -> (Point, Point) {
    (step[0].min(step[1]), step[0].max(step[1]))
}

impl<'a> Lanes<'a> {
    pub fn of(marks: &[&Visible<'a>]) -> Lanes<'a> {
        let mut roads: FxHashMap<_, Road> = FxHashMap::default();
        for mark in marks.iter().map(|visible| visible.mark).filter(|mark| needs_lane(mark)) {
            for step in mark.points.windows(2).filter(|step| step[0] != step[1]) {
                let [right, down] = heading(spot(step[0]), spot(step[1]));
                let road = roads.entry(road_of(step)).or_insert(Road { across: [-down, right], lanes: Vec::new() });
                if road.lanes.len() < MOST_LANES && !road.lanes.iter().any(|other| share_lane(mark, other)) {
                    road.lanes.push(mark);
                }
            }
        }
        Lanes { roads }
    }

    pub fn course(&self, mark: &Mark) -> Course {
        let mut points = mark.points.clone();
        points.dedup();
        let mut spots: Vec<Spot> = points.iter().copied().map(spot).collect();
        if !needs_lane(mark) || points.len() < 2 {
            return Course { spots, scale: 1.0 };
        }
        let mut scale: f64 = 1.0;
        let mut offsets = Vec::new();
        for step in points.windows(2) {
            let Road { across, lanes } = &self.roads[&road_of(step)];
            let lane = lanes.iter().position(|other| share_lane(mark, other)).unwrap_or(lanes.len() - 1);
            let count = lanes.len() as f64;
            let width = LANE * (2.4 / count).min(1.0);
            if lanes.len() > 1 {
                scale = scale.min((width - 1.0) / 13.0);
            }
            offsets.push((*across, (lane as f64 - (count - 1.0) / 2.0) * width));
        }
        let last = offsets.len() - 1;
        let ends = if points[0] == points[last + 1] { [last, 0] } else { [0, last] };
        for (at, spot) in spots.iter_mut().enumerate() {
            let before = at.checked_sub(1).unwrap_or(ends[0]);
            let after = if at > last { ends[1] } else { at };
            *spot = mitre(*spot, offsets[before], offsets[after]);
        }
        spots.dedup();
        Course { spots, scale }
    }
}

/// Where two steps meet, once each has been moved some way across itself.
fn mitre(corner: Spot, (first, by): (Spot, f64), (second, then_by): (Spot, f64)) -> Spot {
    let sine = first[0] * second[1] - first[1] * second[0];
    if sine.abs() < 0.5 {
        return if by.abs() >= then_by.abs() { moved(corner, first, by) } else { moved(corner, second, then_by) };
    }
    moved(corner, [by * second[1] - then_by * first[1], then_by * first[0] - by * second[0]], 1.0 / sine)
}
