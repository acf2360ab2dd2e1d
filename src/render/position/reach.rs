//! Where in a picture a player reaches each entry.

use std::collections::{BTreeMap, BTreeSet};

use super::sight::places_of;
use super::{Sight, Slot};
use crate::model::key::{Key, Point};
use crate::model::picture::Shape;

pub(in crate::render) enum Reach {
    /// Any of these cells, sides or corners.
    At(Vec<Point>),
    /// Each place stands for the value of one rank, as the squares of a row do for its queen.
    ByValue(Vec<(Point, usize)>),
    /// The sides and the middles along a straight line, without its ends.
    Along(Vec<Point>),
    /// From one corner cell of a block to the other.
    Span(Point, Point),
}

impl Reach {
    /// For each slot that has a place in one of the pictures, by its index. `is_alone` is for the only picture.
    pub fn all(slots: &[Slot], picture: usize, sight: &Sight, is_alone: bool) -> Vec<(usize, Reach)> {
        let mut reaches = Vec::new();
        let mut start = 0;
        for array in slots.chunk_by(|a, b| std::ptr::eq(a.entry.unknown, b.entry.unknown)) {
            let has_blocks = array.iter().any(is_block);
            for (at, slot) in (start..).zip(array) {
                if !is_alone && slot.traces.iter().all(|trace| trace.picture != picture) {
                    continue;
                }
                let reach = match ends(slot) {
                    Some((from, to)) if has_blocks => Some(Reach::Span(from, to)),
                    _ => Reach::of(slot, picture, sight),
                };
                reaches.extend(reach.map(|reach| (at, reach)));
            }
            start += array.len();
        }
        reaches
    }

    fn of(slot: &Slot, picture: usize, sight: &Sight) -> Option<Reach> {
        slot.var?;
        let mut ranks: BTreeMap<Point, BTreeSet<usize>> = BTreeMap::new();
        for trace in slot.traces.iter().filter(|trace| trace.picture == picture) {
            for point in places_of(trace.mark) {
                ranks.entry(point).or_default().insert(trace.rank);
            }
        }
        if let Some(own) = slot.index_place()
            && (ranks.contains_key(&own) || (ranks.is_empty() && sight.is_on_grid(own)))
        {
            return Some(Reach::At(vec![own]));
        }
        if ranks.is_empty() {
            return None;
        }
        if let Some(points) = ends(slot).and_then(|(from, to)| straight_between(from, to)) {
            return Some(Reach::Along(points));
        }
        let is_moved_by_value = ranks.values().any(|own| Some(own) != ranks.values().next());
        if is_moved_by_value && ranks.values().all(|own| own.len() == 1) {
            let places = ranks.iter().flat_map(|(&point, own)| own.iter().map(move |&rank| (point, rank)));
            return (!slot.values.is_empty()).then(|| Reach::ByValue(places.collect()));
        }
        Some(Reach::At(ranks.into_keys().collect()))
    }

    pub fn points(&self) -> Vec<Point> {
        match self {
            Reach::At(points) | Reach::Along(points) => points.clone(),
            Reach::ByValue(places) => places.iter().map(|&(point, _)| point).collect(),
            Reach::Span(..) => Vec::new(),
        }
    }
}

fn ends(slot: &Slot) -> Option<(Point, Point)> {
    match slot.entry.unknown.indices(slot.entry.at)[..] {
        [&Key::Edge(from, to)] => Some((from, to)),
        _ => None,
    }
}

/// Whether an entry is indexed by two cells that are not neighbours, and is drawn as an area and not as a line.
fn is_block(slot: &Slot) -> bool {
    let is_area = |shape: &Shape| matches!(shape, Shape::Outline { .. } | Shape::Shade { .. });
    ends(slot).is_some_and(|(from, to)| from.as_cell().is_some() && to.as_cell().is_some())
        && slot.index_place().is_none()
        && slot.traces.iter().any(|trace| is_area(&trace.mark.shape))
}

/// The points strictly between two of one row or one column, if there are any. The lesser comes first.
fn straight_between(from: Point, to: Point) -> Option<Vec<Point>> {
    /// In half cells. A longer line is reached at its middle.
    const LONGEST: u32 = 1000;
    let length = from.y.abs_diff(to.y) + from.x.abs_diff(to.x);
    if (from.y != to.y && from.x != to.x) || !(2..=LONGEST).contains(&length) {
        return None;
    }
    let down = i32::from(from.y != to.y);
    Some((1..length as i32).map(|step| from.nudged(step * down, step * (1 - down))).collect())
}
