//! The marks of one picture, painted from the paper upwards, with the writing last.

use rustc_hash::FxHashMap;

use super::contour;
use super::figure::{Colour, Figure, Spot, heading, moved, rectangle, through};
use super::font::NOTE;
use super::lanes::{Course, Lanes};
use super::lettering::{self, Ground};
use super::scale::{CELL, spot};
use super::texture::{self, Band};
use crate::model::key::Point;
use crate::model::picture::{Border, Contour, Ink, Lettering, Mark, Shape, Stroke, Texture};
use crate::render::marks::Visible;

const NARROW_BAND: Colour = Colour::Grey(0xa4);
const RULING: Colour = Colour::Grey(0x80);
const PENCIL: Colour = Colour::Grey(0x50);

fn length(hundredths: u32) -> f64 {
    f64::from(hundredths) * CELL / 100.0
}

/// Lower layers are painted first. Within one, large shapes lie under small ones.
fn layer(shape: &Shape) -> (u8, u32) {
    match *shape {
        Shape::Shade { size: 100, fill } => (0, u32::from(fill != Ink::Grey) + u32::from(fill == Ink::Black)),
        Shape::Shade { size, .. } => (1, 100 - size),
        Shape::Circle { size, fill, rim: None, .. } if !matches!(fill, Ink::White | Ink::Black) => (1, 100 - size),
        Shape::Line { stroke: Stroke::Wide, .. } => (2, 0),
        Shape::Line { stroke: Stroke::Medium, .. } => (2, 1),
        Shape::Outline { border: Border::Grid, .. } => (3, 0),
        Shape::Outline { .. } => (3, 1),
        Shape::Line { .. } => (4, 0),
        Shape::Circle { size, .. } => (5, 100 - size),
        Shape::Write { .. } => (6, 0),
    }
}

#[derive(Default)]
struct Painter {
    figure: Figure,
    grounds: FxHashMap<Point, Ground>,
    /// How many cages each cell lies in.
    cages: FxHashMap<Point, u8>,
}

pub(super) fn draw(name: Option<&str>, marks: &[Visible]) -> Option<Figure> {
    let mut marks: Vec<&Visible> = marks.iter().collect();
    marks.first()?;
    // A clue lies over the answer, but writing keeps the order in which it is read.
    marks.sort_by_key(|visible| (layer(&visible.mark.shape), visible.is_clue && visible.text.is_empty()));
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
    let lanes = Lanes::of(&marks);
    for run in marks.chunk_by(|a, b| shading(a).is_some() && shading(a) == shading(b)) {
        let points: Vec<Point> = run.iter().flat_map(|visible| &visible.mark.points).copied().collect();
        painter.paint(run[0].mark, &points, &lanes, Colour::of(run[0].is_clue));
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

    fn paint(&mut self, mark: &Mark, points: &[Point], lanes: &Lanes, pen: Colour) {
        let shape = &mark.shape;
        for &point in points {
            let is_area = point.as_cell().is_some() || matches!(shape, Shape::Shade { .. } | Shape::Outline { .. });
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
            Shape::Line { stroke, ink, texture } => self.line(points, lanes.course(mark), stroke, ink, texture, pen),
            Shape::Circle { size, fill, rim, contour } => {
                let usual = if matches!(fill, Ink::White | Ink::None) { Ink::Black } else { Ink::None };
                self.circle(points, length(size), fill, Colour::deep(rim.unwrap_or(usual), pen), contour, pen);
            }
            Shape::Outline { border, ink } => {
                if let Some(pen) = Colour::deep(ink, pen) {
                    self.outline(points, border, pen);
                }
            }
            Shape::Write { .. } => {}
        }
    }

    fn shade(&mut self, cells: &[Point], size: u32, fill: Ink) {
        let Some(pale) = Colour::pale(fill) else { return };
        let colour = if size == 100 { pale.tint() } else { pale };
        let squares: String = cells.iter().map(|&cell| rectangle(spot(cell), length(size), length(size))).collect();
        self.figure.fill(&squares, colour);
        for &cell in cells {
            let ground = self.ground(cell);
            ground.middle = colour;
            ground.corner = if size == 100 { colour } else { ground.corner };
        }
    }

    fn line(
        &mut self,
        points: &[Point],
        course: Course,
        stroke: Stroke,
        ink: Ink,
        texture: Option<Texture>,
        pen: Colour,
    ) {
        let (Some(pale), Some(deep)) = (Colour::pale(ink), Colour::deep(ink, pen)) else { return };
        let Course { spots, scale } = course;
        // A path of one point is drawn only if it has a step, however short.
        let path = through(spots.iter().chain(spots.first().filter(|_| spots.len() == 1)).copied());
        let fine = if deep == Colour::BLACK { PENCIL } else { deep };
        let (colour, width) = match stroke {
            Stroke::Wide => (pale, 13.0 * scale),
            Stroke::Medium => (if ink == Ink::Grey { NARROW_BAND } else { pale }, 6.0),
            Stroke::Thick => (deep, 3.5),
            Stroke::Double => (deep, 12.0),
            Stroke::Thin => (fine, 1.2),
            Stroke::Dotted => (fine, 2.0),
            Stroke::Arrow => (fine, 1.6),
        };
        if stroke == Stroke::Wide && texture.is_some() {
            // A margin of paper shows which of two lines goes on where they meet.
            self.figure.stroke(&path, Colour::WHITE, width + 2.0, "");
        }
        match stroke {
            Stroke::Double => {
                self.figure.stroke(&path, colour, width, r#" stroke-linecap="butt""#);
                self.figure.stroke(&path, Colour::WHITE, 5.0, r#" stroke-linecap="butt""#);
            }
            Stroke::Dotted => self.figure.stroke(&path, colour, width, r#" stroke-dasharray="0.1 4.5""#),
            Stroke::Arrow => self.arrow(points, spots.clone(), colour),
            _ => self.figure.stroke(&path, colour, width, ""),
        }
        if let Some(texture) = texture {
            let is_band = matches!(stroke, Stroke::Wide | Stroke::Medium);
            let band = Band { spots: &spots, width, scale, colour: if is_band { colour } else { Colour::WHITE } };
            texture::draw(&mut self.figure, &band, texture, if colour == Colour::BLACK { Colour::WHITE } else { fine });
        }
        for &point in points {
            let ground = self.ground(point);
            let is_under_digit = stroke == Stroke::Wide && scale == 1.0;
            if is_under_digit {
                ground.middle = colour;
            }
            ground.is_crossed |= !is_under_digit || texture.is_some();
        }
    }

    /// An arrow stops short of the middle of a cell, and starts clear of a label, to leave them room.
    fn arrow(&mut self, points: &[Point], mut spots: Vec<Spot>, colour: Colour) {
        const CLEARANCE: f64 = 12.0;
        const BARB: f64 = 5.0;
        let (&[first, second, ..], &[.., before, last]) = (&spots[..], &spots[..]) else { return };
        let (end, [right, down]) = (spots.len() - 1, heading(before, last));
        if self.ground(points[0]).has_label {
            spots[0] = moved(first, heading(first, second), CLEARANCE);
        }
        let tip =
            moved(last, [right, down], if points[points.len() - 1].as_cell().is_some() { -CLEARANCE } else { -3.0 });
        spots[end] = tip;
        let head =
            [moved(tip, [right + down, down - right], -BARB), tip, moved(tip, [right - down, down + right], -BARB)];
        self.figure.stroke(&(through(spots) + &through(head)), colour, 1.6, "");
    }

    fn circle(
        &mut self,
        points: &[Point],
        diameter: f64,
        fill: Ink,
        rim: Option<Colour>,
        contour: Contour,
        pen: Colour,
    ) {
        let inside = match fill {
            Ink::Black => pen,
            _ => Colour::pale(fill).unwrap_or(self.ground(points[0]).middle),
        };
        let rim_width = if contour == Contour::Diamond { 2.1 } else { 1.5 };
        let inner = if rim.is_some() { diameter - 2.0 * rim_width } else { diameter };
        let centre = spot(points[0]);
        for (colour, diameter) in rim.map(|rim| (rim, diameter)).into_iter().chain([(inside, inner.max(0.0))]) {
            match contour {
                Contour::Round if points.len() == 1 => self.figure.disc(centre, diameter, colour),
                Contour::Round => self.figure.stroke(&through(points.iter().copied().map(spot)), colour, diameter, ""),
                Contour::Square => self.figure.fill(&rectangle(centre, diameter, diameter), colour),
                Contour::Diamond => {
                    let ways = [[0.0, -1.0], [1.0, 0.0], [0.0, 1.0], [-1.0, 0.0]];
                    self.figure.fill(&(through(ways.map(|way| moved(centre, way, diameter / 2.0))) + "z"), colour);
                }
            }
        }
        let room = if contour == Contour::Diamond { 0.75 * diameter } else { diameter };
        for &point in points {
            let ground = self.ground(point);
            (ground.middle, ground.circle) = (inside, Some(room));
            ground.is_crossed &= rim.is_none() && fill != Ink::Black;
        }
    }

    fn outline(&mut self, cells: &[Point], border: Border, pen: Colour) {
        const SQUARE: &str = r#" stroke-linejoin="miter""#;
        const DASHED: &str = r#" stroke-linejoin="miter" stroke-linecap="butt" stroke-dasharray="3.5 2.5""#;
        let (width, looks) = match border {
            Border::Grid => {
                let squares: String = cells.iter().map(|&cell| rectangle(spot(cell), CELL, CELL)).collect();
                let colour = if matches!(pen, Colour::Hue(_)) { pen } else { RULING };
                return self.figure.stroke(&squares, colour, 0.8, SQUARE);
            }
            Border::Thick => return self.figure.stroke(&contour::around(cells, 0.0), pen, 2.6, SQUARE),
            Border::Dashed => (1.0, DASHED),
            Border::Dotted => (1.7, r#" stroke-dasharray="0.1 3.5""#),
            Border::Thin => (1.0, SQUARE),
        };
        // A cage that shares a cell with an earlier one is drawn further in.
        let depth = cells.iter().filter_map(|cell| self.cages.get(cell)).max().map_or(0, |&depth| depth.min(2));
        self.cages.extend(cells.iter().map(|&cell| (cell, depth + 1)));
        let inset = 4.0 + 2.5 * f64::from(depth);
        self.figure.stroke(&(contour::around(cells, inset) + &contour::tethers(cells, inset)), pen, width, looks);
    }
}
