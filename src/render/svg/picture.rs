//! The marks of one picture, painted from the paper upwards, with the writing last.

use rustc_hash::FxHashMap;

use super::contour;
use super::figure::{Colour, Figure, Spot, rectangle, through};
use super::font::NOTE;
use super::lettering::{self, Ground};
use super::scale::{CELL, spot};
use crate::model::display::{Border, Ink, Lettering, Shape, Stroke};
use crate::model::key::Point;
use crate::render::marks::Visible;

const SHADING: Colour = Colour::Grey(0xe4);
/// Wide lines and grey shapes share a grey, so that a bulb and its stem are one thing.
const BAND: Colour = Colour::Grey(0xc8);
const NARROW_BAND: Colour = Colour::Grey(0xa4);
const RULING: Colour = Colour::Grey(0x80);
const PENCIL: Colour = Colour::Grey(0x50);

fn length(hundredths: u32) -> f64 {
    f64::from(hundredths) * CELL / 100.0
}

/// Lower layers are painted first. Within one, large shapes lie under small ones.
fn layer(shape: &Shape) -> (u8, u32) {
    match *shape {
        Shape::Shade { size: 100, fill } => (0, u32::from(fill == Ink::Black)),
        Shape::Shade { size, .. } | Shape::Circle { size, fill: Ink::Grey | Ink::None } => (1, 100 - size),
        Shape::Line(Stroke::Wide) => (2, 0),
        Shape::Line(Stroke::Medium) => (2, 1),
        Shape::Outline(Border::Grid) => (3, 0),
        Shape::Outline(_) => (3, 1),
        Shape::Line(_) => (4, 0),
        Shape::Circle { size, .. } => (5, 100 - size),
        Shape::Write { .. } => (6, 0),
    }
}

#[derive(Default)]
struct Painter {
    figure: Figure,
    grounds: FxHashMap<Point, Ground>,
    /// How many dashed outlines each cell lies in.
    cages: FxHashMap<Point, u8>,
}

pub(super) fn draw(name: Option<&str>, marks: &[Visible]) -> Option<Figure> {
    let mut marks: Vec<&Visible> = marks.iter().collect();
    marks.first()?;
    marks.sort_by_key(|visible| (layer(&visible.mark.shape), visible.is_clue));
    let mut painter = Painter::default();
    for visible in &marks {
        if let Shape::Write { style: Lettering::Small, .. } = visible.mark.shape {
            painter.ground(visible.mark.points[0]).has_label = true;
        }
    }
    // Neighbouring shaded cells are one path, or a seam would show between them.
    let shading = |visible: &Visible| match visible.mark.shape {
        Shape::Shade { size, fill } => Some((size, fill)),
        _ => None,
    };
    for run in marks.chunk_by(|a, b| shading(a).is_some() && shading(a) == shading(b)) {
        let points: Vec<Point> = run.iter().flat_map(|visible| &visible.mark.points).copied().collect();
        painter.paint(&run[0].mark.shape, &points, Colour::of(run[0].is_clue));
    }
    let Painter { mut figure, grounds, .. } = painter;
    lettering::write(&mut figure, &marks, &grounds);
    if let Some(name) = name {
        let [[left, top], [right, _]] = figure.corners();
        figure.text(name, [(left + right) / 2.0, top - NOTE], NOTE, Colour::BLACK, r#" font-style="italic""#);
    }
    Some(figure)
}

impl Painter {
    fn ground(&mut self, point: Point) -> &mut Ground {
        self.grounds.entry(point).or_default()
    }

    fn paint(&mut self, shape: &Shape, points: &[Point], pen: Colour) {
        for &point in points {
            let is_area = point.as_cell().is_some() || matches!(shape, Shape::Shade { .. } | Shape::Outline(_));
            let room = match shape {
                Shape::Write { .. } => continue,
                _ if is_area => CELL,
                Shape::Circle { size, .. } if *size > 25 => length(*size),
                _ => 0.0,
            };
            self.figure.cover(spot(point), room, room);
        }
        match *shape {
            Shape::Shade { size, fill } => self.shade(points, size, fill),
            Shape::Line(stroke) => self.line(points, stroke, pen),
            Shape::Circle { size, fill } => self.circle(points, length(size), fill, pen),
            Shape::Outline(border) => self.outline(points, border, pen),
            Shape::Write { .. } => {}
        }
    }

    fn shade(&mut self, cells: &[Point], size: u32, fill: Ink) {
        let colour = match fill {
            Ink::None => return,
            Ink::White => Colour::WHITE,
            Ink::Grey if size == 100 => SHADING,
            Ink::Grey => BAND,
            Ink::Black => Colour::BLACK,
        };
        let squares: String = cells.iter().map(|&cell| rectangle(spot(cell), length(size), length(size))).collect();
        self.figure.fill(&squares, colour);
        for &cell in cells {
            let ground = self.ground(cell);
            ground.middle = colour;
            ground.corner = if size == 100 { colour } else { ground.corner };
        }
    }

    fn line(&mut self, points: &[Point], stroke: Stroke, pen: Colour) {
        let path = through(points.iter().copied().map(spot));
        let fine = if pen == Colour::BLACK { PENCIL } else { pen };
        match stroke {
            Stroke::Wide => self.figure.stroke(&path, BAND, 13.0, ""),
            Stroke::Medium => self.figure.stroke(&path, NARROW_BAND, 6.0, ""),
            Stroke::Thick => self.figure.stroke(&path, pen, 3.5, ""),
            Stroke::Double => {
                self.figure.stroke(&path, pen, 12.0, r#" stroke-linecap="butt""#);
                self.figure.stroke(&path, Colour::WHITE, 5.0, r#" stroke-linecap="butt""#);
            }
            Stroke::Thin => self.figure.stroke(&path, fine, 1.2, ""),
            Stroke::Dotted => self.figure.stroke(&path, fine, 2.0, r#" stroke-dasharray="0.1 4.5""#),
            Stroke::Arrow => self.arrow(points, fine),
        }
        for &point in points {
            let ground = self.ground(point);
            match stroke {
                Stroke::Wide => ground.middle = BAND,
                _ => ground.is_crossed = true,
            }
        }
    }

    /// An arrow stops short of the middle of a cell, and starts clear of a label, to leave them room.
    fn arrow(&mut self, points: &[Point], colour: Colour) {
        const CLEARANCE: f64 = 12.0;
        const BARB: f64 = 5.0;
        let mut points = points.to_vec();
        points.dedup();
        let mut spots: Vec<Spot> = points.iter().copied().map(spot).collect();
        let (&[first, second, ..], &[.., before, last]) = (&spots[..], &spots[..]) else { return };
        let heading = |[x, y]: Spot, to: Spot| {
            let (right, down) = (to[0] - x, to[1] - y);
            [right, down].map(|part| part / (right * right + down * down).sqrt())
        };
        let moved = |[x, y]: Spot, [right, down]: Spot, by: f64| [x + right * by, y + down * by];
        let (end, [right, down]) = (spots.len() - 1, heading(before, last));
        if self.ground(points[0]).has_label {
            spots[0] = moved(first, heading(first, second), CLEARANCE);
        }
        let tip = moved(last, [right, down], if points[end].as_cell().is_some() { -CLEARANCE } else { -3.0 });
        spots[end] = tip;
        let head =
            [moved(tip, [right + down, down - right], -BARB), tip, moved(tip, [right - down, down + right], -BARB)];
        self.figure.stroke(&(through(spots) + &through(head)), colour, 1.6, "");
    }

    fn circle(&mut self, points: &[Point], diameter: f64, fill: Ink, pen: Colour) {
        const RIM: f64 = 1.5;
        let (rim, inside) = match fill {
            Ink::None => (Some(pen), self.ground(points[0]).middle),
            Ink::White => (Some(pen), Colour::WHITE),
            Ink::Grey => (None, BAND),
            Ink::Black => (None, pen),
        };
        let inner = if rim.is_some() { diameter - 2.0 * RIM } else { diameter };
        for (colour, diameter) in rim.map(|rim| (rim, diameter)).into_iter().chain([(inside, inner.max(0.0))]) {
            match points {
                [centre] => self.figure.disc(spot(*centre), diameter, colour),
                _ => self.figure.stroke(&through(points.iter().copied().map(spot)), colour, diameter, ""),
            }
        }
        for &point in points {
            let ground = self.ground(point);
            (ground.middle, ground.circle) = (inside, Some(diameter));
            ground.is_crossed &= fill == Ink::Grey;
        }
    }

    fn outline(&mut self, cells: &[Point], border: Border, pen: Colour) {
        const SQUARE: &str = r#" stroke-linejoin="miter""#;
        const DASHED: &str = r#" stroke-linejoin="miter" stroke-linecap="butt" stroke-dasharray="3.5 2.5""#;
        match border {
            Border::Grid => {
                let squares: String = cells.iter().map(|&cell| rectangle(spot(cell), CELL, CELL)).collect();
                self.figure.stroke(&squares, RULING, 0.8, SQUARE);
            }
            Border::Thick => self.figure.stroke(&contour::around(cells, 0.0), pen, 2.6, SQUARE),
            Border::Dashed => {
                // A cage that shares a cell with an earlier one is drawn further in.
                let depth = cells.iter().filter_map(|cell| self.cages.get(cell)).max().map_or(0, |&depth| depth.min(2));
                self.cages.extend(cells.iter().map(|&cell| (cell, depth + 1)));
                self.figure.stroke(&contour::around(cells, 4.0 + 2.5 * f64::from(depth)), pen, 1.0, DASHED);
            }
        }
    }
}
