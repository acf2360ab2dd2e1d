//! The unseen shapes that tell a page which entry a click is meant for.
//!
//! A side takes the diamond between the middles of its two cells. These tile the plane, so no two lines compete for a
//! click. Where cells or corners take clicks too, the diamonds shrink.

use rustc_hash::FxHashMap;

use super::figure::{Figure, Spot, rectangle, short, through};
use super::scale::{CELL, spot};
use crate::model::key::Point;
use crate::render::position::Reach;

/// The diagonals of a diamond that has shrunk: across its side, and along it.
const ACROSS: f64 = 0.55 * CELL;
const ALONG: f64 = 0.7 * CELL;
const CORNER: f64 = 0.5 * CELL;

/// In the order in which they are painted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Layer {
    Cell,
    Side,
    Corner,
}

impl Layer {
    fn of(point: Point) -> Layer {
        match (point.y % 2 == 0, point.x % 2 == 0) {
            (true, true) => Layer::Cell,
            (false, false) => Layer::Corner,
            _ => Layer::Side,
        }
    }
}

/// The shapes of one picture.
pub(super) struct Hits<'a> {
    reaches: &'a [(usize, Reach)],
    /// Where the picture's own origin lies on the page.
    origin: Spot,
    /// The slots that are reached at each point. They divide it from left to right.
    sharers: FxHashMap<Point, Vec<usize>>,
    has_only_sides: bool,
}

impl<'a> Hits<'a> {
    pub fn new(reaches: &'a [(usize, Reach)], origin: Spot) -> Hits<'a> {
        let mut sharers: FxHashMap<Point, Vec<usize>> = FxHashMap::default();
        let mut has_only_sides = true;
        for (slot, reach) in reaches {
            for point in reach.points() {
                sharers.entry(point).or_default().push(*slot);
                has_only_sides &= Layer::of(point) == Layer::Side || matches!(reach, Reach::Along(_));
            }
        }
        Hits { reaches, origin, sharers, has_only_sides }
    }

    pub fn add_to(&self, page: &mut Figure) {
        let mut elements = Vec::new();
        for &(slot, ref reach) in self.reaches {
            match reach {
                Reach::At(points) => elements.push((Layer::of(points[0]), self.place(slot, points, ""))),
                Reach::ByValue(places) => {
                    for &(point, rank) in places {
                        let value = format!(r#" data-value="{rank}""#);
                        elements.push((Layer::of(point), self.place(slot, &[point], &value)));
                    }
                }
                Reach::Along(points) => {
                    // Where two lines cross, the diamonds of their sides divide the cell between them.
                    let is_clear = |point: &Point| self.has_only_sides && self.sharers[point].len() == 1;
                    let mut points = points.clone();
                    points.retain(|point| Layer::of(*point) == Layer::Side || is_clear(point));
                    elements.push((Layer::Side, self.place(slot, &points, "")));
                }
                Reach::Span(from, to) => elements.push((Layer::Cell, self.span(slot, *from, *to))),
            }
        }
        elements.sort_by_key(|&(layer, _)| layer);
        for (_, element) in elements {
            page.add(format_args!("{element}"));
        }
    }

    fn place(&self, slot: usize, points: &[Point], more: &str) -> String {
        let path: String = points.iter().map(|&point| self.shape(slot, point)).collect();
        format!(r#"<path class="place" data-field="{slot}"{more} d="{path}" fill="transparent"/>"#)
    }

    fn span(&self, slot: usize, from: Point, to: Point) -> String {
        let [from, to] = [from, to].map(|point| self.on_page(point)).map(|[x, y]| format!("{},{}", short(x), short(y)));
        format!(r#"<path class="span" data-field="{slot}" data-from="{from}" data-to="{to}" d=""/>"#)
    }

    fn on_page(&self, point: Point) -> Spot {
        let [x, y] = spot(point);
        [x + self.origin[0], y + self.origin[1]]
    }

    /// Every shape runs clockwise, so that those of one path do not cancel where they overlap.
    fn shape(&self, slot: usize, point: Point) -> String {
        let [whole, height] = match Layer::of(point) {
            Layer::Cell => [CELL, CELL],
            Layer::Corner => [CORNER, CORNER],
            Layer::Side if self.has_only_sides => [CELL, CELL],
            Layer::Side if point.y % 2 == 0 => [ACROSS, ALONG],
            Layer::Side => [ALONG, ACROSS],
        };
        let sharers = &self.sharers[&point];
        let before = sharers.partition_point(|&other| other < slot);
        let width = whole / sharers.len() as f64;
        let [middle, y] = self.on_page(point);
        let x = middle - whole / 2.0 + (before as f64 + 0.5) * width;
        if Layer::of(point) != Layer::Side {
            return rectangle([x, y], width, height);
        }
        through([[x, y - height / 2.0], [x + width / 2.0, y], [x, y + height / 2.0], [x - width / 2.0, y]]) + "z"
    }
}
