//! The writing on a picture: fitted to its room, and kept legible on whatever lies under it.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use super::figure::{ADVANCE, Colour, Figure, Spot, rectangle, through};
use super::scale::{CELL, spot};
use crate::model::key::Point;
use crate::model::picture::{Ink, Lettering, Shape};
use crate::render::marks::Visible;

/// What has been painted at a point.
#[derive(Clone, Copy)]
pub(super) struct Ground {
    pub middle: Colour,
    pub corner: Colour,
    /// The diameter of the circle around it.
    pub circle: Option<f64>,
    /// Whether a line that is narrower than a digit passes through it.
    pub is_crossed: bool,
    /// Whether it has small writing.
    pub has_label: bool,
}

impl Default for Ground {
    fn default() -> Ground {
        Ground { middle: Colour::WHITE, corner: Colour::WHITE, circle: None, is_crossed: false, has_label: false }
    }
}

/// Texts in one place are set together, so that none hides another.
pub(super) fn write(figure: &mut Figure, marks: &[&Visible], grounds: &FxHashMap<Point, Ground>) {
    const SHOVE: f64 = 2.0;
    let mut places: IndexMap<(Point, Lettering), (IndexSet<&str>, bool, Ink)> = IndexMap::new();
    for Visible { mark, text, is_clue } in marks.iter().filter(|visible| !visible.text.trim().is_empty()) {
        if let Shape::Write { style, ink, .. } = mark.shape
            && ink != Ink::None
        {
            let (texts, has_clue, shared) =
                places.entry((mark.points[0], style)).or_insert((IndexSet::new(), false, ink));
            if *shared != ink {
                *shared = Ink::Black;
            }
            texts.insert(text);
            *has_clue |= is_clue;
        }
    }
    // A corner's patch of paper must not cover the writing in the middle of its cell.
    places.sort_by_key(|(_, style), _| matches!(style, Lettering::Normal | Lettering::Small));
    // A corner's writing of more than two digits reaches over the middle of its cell, and the digit there gives way.
    let mut shoves: FxHashMap<Point, f64> = FxHashMap::default();
    for (&(point, style), (texts, ..)) in &places {
        if texts.iter().map(|text| text.width()).sum::<usize>() > 2 {
            match style {
                Lettering::TopLeft => *shoves.entry(point).or_default() += SHOVE,
                Lettering::BottomRight => *shoves.entry(point).or_default() -= SHOVE,
                _ => {}
            }
        }
    }
    for ((point, style), (texts, is_clue, ink)) in places {
        let ground = grounds.get(&point).copied().unwrap_or_default();
        let mut writing = Writing { figure, point, ground, is_clue, ink, texts: texts.into_iter().collect() };
        match style {
            Lettering::Normal => match shoves.get(&point).filter(|_| ground.circle.is_none()) {
                Some(&down) => writing.in_middle(21.0, down),
                None => writing.in_middle(24.0, 0.0),
            },
            Lettering::Small => writing.in_middle(16.0, 0.0),
            Lettering::TopLeft => writing.in_corner(-1),
            Lettering::BottomRight => writing.in_corner(1),
            Lettering::TopRight => writing.in_half([8.5, -8.5]),
            Lettering::BottomLeft => writing.in_half([-8.5, 8.5]),
        }
    }
}

struct Writing<'a> {
    figure: &'a mut Figure,
    point: Point,
    ground: Ground,
    is_clue: bool,
    ink: Ink,
    texts: Vec<&'a str>,
}

/// The font size at which a text is no wider than `room`.
fn fitted(text: &str, size: f64, room: f64) -> f64 {
    size.min(room / (text.width() as f64 * ADVANCE))
}

impl Writing<'_> {
    fn pen(&self, under: Colour) -> Colour {
        if matches!(under, Colour::BLACK | Colour::Answer) {
            return Colour::WHITE;
        }
        Colour::deep(self.ink, Colour::of(self.is_clue)).unwrap_or(under)
    }

    fn in_middle(&mut self, size: f64, down: f64) {
        let Ground { middle, circle, is_crossed, .. } = self.ground;
        let ([x, y], is_on_border) = (spot(self.point), self.point.as_cell().is_none());
        if is_on_border && self.chevron(size / 5.0) {
            return;
        }
        let words: Vec<&str> = self.texts.iter().flat_map(|text| text.split_whitespace()).collect();
        let room = circle.map_or(0.85 * CELL, |diameter| 0.8 * diameter);
        let (mut lines, mut size) = (vec![words.join(" ")], size.min(0.85 * room));
        if words.len() > 1 && fitted(&lines[0], size, room) < room / 2.0 {
            lines = words.chunks(words.len().div_ceil(2)).map(|words| words.join(" ")).collect();
            size = size.min(room / 2.0);
        }
        let size = lines.iter().fold(size, |size, line| fitted(line, size, room));
        let halo = format!(r#" stroke="{middle}" stroke-width="4" aria-hidden="true""#);
        for (at, line) in lines.iter().enumerate() {
            let spot = [x, y + down + (at as f64 - (lines.len() - 1) as f64 / 2.0) * size];
            if is_on_border && circle.is_none() {
                self.figure.fill(&rectangle(spot, line.width() as f64 * size * ADVANCE, size), middle);
            } else if is_crossed && middle != Colour::BLACK {
                self.figure.text(line, spot, size, middle, &halo);
            }
            self.figure.text(line, spot, size, self.pen(middle), "");
        }
    }

    /// Draws an inequality sign with strokes, since fonts do not match `∧` and `∨` to `<` and `>`.
    fn chevron(&mut self, reach: f64) -> bool {
        let [right, down] = match self.texts[..] {
            [">"] => [reach, 0.0],
            ["<"] => [-reach, 0.0],
            ["∨"] => [0.0, reach],
            ["∧"] => [0.0, -reach],
            _ => return false,
        };
        let [x, y] = spot(self.point);
        let arm = |side: f64| [x - right + side * down, y - down + side * right];
        let path = through([arm(1.2), [x + right, y + down], arm(-1.2)]);
        self.figure.cover([x, y], 2.0 * reach, 2.0 * reach);
        self.figure.fill(&rectangle([x, y], 2.0 * reach + 7.0, 2.0 * reach + 7.0), self.ground.middle);
        self.figure.stroke(&path, self.pen(self.ground.middle), 1.8, "");
        true
    }

    /// On a patch of paper, which opens a gap in a cage's dashes. `way` is -1 for the top left, and 1 for the bottom
    /// right.
    fn in_corner(&mut self, way: i32) {
        const INSET: f64 = 2.2;
        /// Rather than be smaller than this, a label runs on along its cage, into the next cell.
        const SMALLEST: f64 = 7.5;
        let room = CELL - 2.0 * INSET;
        let mut text = self.texts.join(", ");
        if fitted(&text, 10.0, room) < SMALLEST && text.split(' ').all(|word| word.len() == 1) {
            text.retain(|c| c != ' ');
        }
        let size = fitted(&text, 10.0, room).max(if way < 0 { fitted(&text, SMALLEST, room + CELL) } else { 0.0 });
        let (width, [x, y]) = (text.width() as f64 * size * ADVANCE + 1.0, spot(self.point.nudged(way, way)));
        let spot = [x - f64::from(way) * (INSET + width / 2.0), y - f64::from(way) * (INSET + size / 2.0)];
        self.figure.fill(&rectangle(spot, width, size), self.ground.corner);
        self.figure.text(&text, spot, size, self.pen(self.ground.corner), "");
    }

    /// To one side of a cell's diagonal.
    fn in_half(&mut self, [right, down]: Spot) {
        let (text, [x, y]) = (self.texts.join(", "), spot(self.point));
        self.figure.text(
            &text,
            [x + right, y + down],
            fitted(&text, 14.0, CELL / 2.0),
            self.pen(self.ground.corner),
            "",
        );
    }
}
