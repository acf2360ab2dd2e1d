//! SVG elements with the box that holds them. Looks are attributes and not CSS, which print tools often ignore.

use std::fmt::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::model::picture::Ink;
use crate::source::inert;

const MARGIN: f64 = 12.0;
const GAP: f64 = 20.0;
/// What every element inherits.
const LOOKS: &str = r#"font-family="Helvetica, Arial, 'DejaVu Sans', sans-serif" text-anchor="middle"
  fill="none" stroke-linecap="round" stroke-linejoin="round""#;
/// As fractions of the font size: the width of a digit, with some to spare, and how far its foot is below its middle.
pub(super) const ADVANCE: f64 = 0.62;
const BASELINE: f64 = 0.36;

/// A position, as `[x, y]`.
pub(super) type Spot = [f64; 2];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Colour {
    /// From 0 for black to 255 for white.
    Grey(u8),
    /// Red, green and blue.
    Hue([u8; 3]),
    Answer,
}

impl Colour {
    pub const BLACK: Colour = Colour::Grey(0);
    pub const WHITE: Colour = Colour::Grey(255);

    pub fn of(is_clue: bool) -> Colour {
        if is_clue { Colour::BLACK } else { Colour::Answer }
    }

    fn coded(code: &str) -> Colour {
        Colour::Hue([1, 3, 5].map(|at| u8::from_str_radix(&code[at..at + 2], 16).expect("an ink is `#rrggbb`")))
    }

    /// Halfway to white, if it is neither black nor the answer's.
    pub fn tint(self) -> Colour {
        match self {
            Colour::Hue(levels) => Colour::Hue(levels.map(|level| level / 2 + 128)),
            _ => self,
        }
    }

    /// An ink as a band or a fill.
    pub fn pale(ink: Ink) -> Option<Colour> {
        match ink {
            Ink::Black => Some(Colour::BLACK),
            Ink::White => Some(Colour::WHITE),
            _ => ink.pale().map(Colour::coded),
        }
    }

    /// An ink as writing or a narrow line. Black is whatever `pen` is.
    pub fn deep(ink: Ink, pen: Colour) -> Option<Colour> {
        if ink == Ink::Black { Some(pen) } else { ink.deep().map(Colour::coded) }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Colour::Grey(level) => write!(f, "#{level:02x}{level:02x}{level:02x}"),
            Colour::Hue([red, green, blue]) => write!(f, "#{red:02x}{green:02x}{blue:02x}"),
            Colour::Answer => f.write_str("#1d4f9c"),
        }
    }
}

/// A length to two decimals, so that the same puzzle gives the same bytes everywhere.
pub(super) fn short(length: f64) -> f64 {
    (length * 100.0).round() / 100.0 + 0.0
}

/// A user's text as the content of an element, in SVG or HTML. It is not fit for an attribute.
pub(crate) fn escaped(text: &str) -> String {
    inert(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// Path data through some spots.
pub(super) fn through(spots: impl IntoIterator<Item = Spot>) -> String {
    let step = |(at, [x, y]): (usize, Spot)| format!("{}{} {}", if at == 0 { 'M' } else { 'L' }, short(x), short(y));
    spots.into_iter().enumerate().map(step).collect()
}

/// The step of length 1 from one spot towards another, which is not the same.
pub(super) fn heading([x, y]: Spot, to: Spot) -> Spot {
    let (right, down) = (to[0] - x, to[1] - y);
    [right, down].map(|part| part / (right * right + down * down).sqrt())
}

pub(super) fn moved([x, y]: Spot, [right, down]: Spot, by: f64) -> Spot {
    [x + right * by, y + down * by]
}

/// Path data for a rectangle around a spot.
pub(super) fn rectangle([x, y]: Spot, width: f64, height: f64) -> String {
    let [x, y, width, height] = [x - width / 2.0, y - height / 2.0, width, height].map(short);
    format!("M{x} {y}h{width}v{height}h-{width}z")
}

#[derive(Default)]
pub(super) struct Figure {
    elements: String,
    /// The top left and bottom right corners.
    bounds: Option<[Spot; 2]>,
    /// Where the origin of each pinned figure has come to lie, in the order in which they were placed.
    origins: Vec<Spot>,
}

impl Figure {
    /// Makes room for a rectangle around a spot.
    pub fn cover(&mut self, [x, y]: Spot, width: f64, height: f64) {
        let (low, high) = ([x - width / 2.0, y - height / 2.0], [x + width / 2.0, y + height / 2.0]);
        let [least, most] = self.bounds.unwrap_or([low, high]);
        self.bounds =
            Some([[0, 1].map(|axis| least[axis].min(low[axis])), [0, 1].map(|axis| most[axis].max(high[axis]))]);
    }

    pub fn corners(&self) -> [Spot; 2] {
        self.bounds.unwrap_or_default()
    }

    pub fn size(&self) -> Spot {
        let [least, most] = self.corners();
        [most[0] - least[0], most[1] - least[1]]
    }

    /// Has the bounds of another figure from here on, whatever it holds.
    pub fn take_bounds(&mut self, other: &Figure) {
        self.bounds = other.bounds;
    }

    /// Keeps track of its origin as it is placed in other figures.
    pub fn pin_origin(&mut self) {
        self.origins.push([0.0, 0.0]);
    }

    pub fn origins(&self) -> Vec<Spot> {
        self.origins.clone()
    }

    pub fn add(&mut self, element: fmt::Arguments) {
        _ = writeln!(self.elements, "{element}");
    }

    pub fn fill(&mut self, path: &str, colour: Colour) {
        self.add(format_args!(r#"<path d="{path}" fill="{colour}"/>"#));
    }

    /// `more` is further attributes, each after a space.
    pub fn stroke(&mut self, path: &str, colour: Colour, width: f64, more: &str) {
        self.add(format_args!(r#"<path d="{path}" stroke="{colour}" stroke-width="{}"{more}/>"#, short(width)));
    }

    pub fn disc(&mut self, [x, y]: Spot, diameter: f64, colour: Colour) {
        let [x, y, radius] = [x, y, diameter / 2.0].map(short);
        self.add(format_args!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}"/>"#));
    }

    /// Text centred on a spot. `more` is as for `stroke`.
    pub fn text(&mut self, text: &str, spot: Spot, size: f64, colour: Colour, more: &str) {
        self.cover(spot, text.width() as f64 * size * ADVANCE, size);
        self.inscribe(text, spot, size, colour, more);
    }

    /// Text for which the caller makes room.
    pub fn inscribe(&mut self, text: &str, spot: Spot, size: f64, colour: Colour, more: &str) {
        let [x, y, size] = [spot[0], spot[1] + size * BASELINE, size].map(short);
        self.add(format_args!(
            r#"<text x="{x}" y="{y}" font-size="{size}" fill="{colour}"{more}>{}</text>"#,
            escaped(text)
        ));
    }

    /// Lines of text at a fixed pitch, so that their columns stay lined up. A long line is broken at its spaces.
    pub fn typed(texts: impl IntoIterator<Item = (String, Colour)>, size: f64) -> Figure {
        const FONT: &str =
            r#" font-family="'DejaVu Sans Mono', Menlo, Consolas, monospace" text-anchor="start" xml:space="preserve""#;
        const LEADING: f64 = 1.4;
        let (mut figure, mut y) = (Figure::default(), 0.0);
        for (text, colour) in texts {
            for line in text.lines().flat_map(broken) {
                let (mut row, width) = (Figure::default(), line.width() as f64 * size * ADVANCE);
                row.text(line, [0.0, y], size, colour, FONT);
                figure.elements += &row.elements;
                figure.cover([width / 2.0, y], width, size);
                y += size * LEADING;
            }
        }
        figure
    }

    /// Takes in another figure, with its top left corner at a spot.
    pub fn place(&mut self, other: &Figure, spot: Spot) {
        self.group(other, spot, "");
    }

    /// The same for a part of the page, which a style sheet or a script can find by its class. An empty one is left
    /// out.
    pub fn annex(&mut self, class: &str, other: &Figure, spot: Spot) {
        if other.bounds.is_some() {
            self.group(other, spot, &format!(r#" class="{class}""#));
        }
    }

    /// Takes in another figure around a spot, and shrinks it if it is larger than `room`.
    pub fn fit(&mut self, other: &Figure, [x, y]: Spot, room: Spot) {
        let ([least, _], [width, height]) = (other.corners(), other.size());
        let scale = short((room[0] / width).min(room[1] / height).min(1.0));
        self.cover([x, y], room[0], room[1]);
        let [right, down] = [x - scale * (least[0] + width / 2.0), y - scale * (least[1] + height / 2.0)].map(short);
        self.add(format_args!("<g transform=\"translate({right} {down}) scale({scale})\">\n{}</g>", other.elements));
    }

    fn group(&mut self, other: &Figure, [x, y]: Spot, more: &str) {
        let ([least, _], [width, height]) = (other.corners(), other.size());
        self.cover([x + width / 2.0, y + height / 2.0], width, height);
        let [right, down] = [x - least[0], y - least[1]].map(short);
        self.origins.extend(other.origins.iter().map(|[x, y]| [x + right, y + down]));
        self.add(format_args!("<g{more} transform=\"translate({right} {down})\">\n{}</g>", other.elements));
    }

    /// Figures one below another, centred.
    pub fn stack(mut parts: Vec<Figure>) -> Figure {
        if parts.len() == 1 {
            return parts.remove(0);
        }
        let (mut whole, mut y) = (Figure::default(), 0.0);
        for part in parts {
            let [width, height] = part.size();
            whole.place(&part, [(-width / 2.0).round(), y]);
            y += (height + GAP).round();
        }
        whole
    }

    /// Figures in rows, about as many across as down.
    pub fn gallery(parts: Vec<Figure>) -> Figure {
        if parts.len() <= 1 {
            return Figure::stack(parts);
        }
        let row = |parts: &[Figure]| {
            let (mut row, mut x) = (Figure::default(), 0.0);
            for part in parts {
                row.place(part, [x, 0.0]);
                x += (part.size()[0] + GAP).round();
            }
            row
        };
        Figure::stack(parts.chunks((parts.len() - 1).isqrt() + 1).map(row).collect())
    }

    pub fn inset(self) -> Inset {
        // A thick border reaches a little past the bounds.
        const BLEED: f64 = 2.0;
        let corner = self.corners()[0].map(|edge| short(edge - BLEED));
        let size = self.size().map(|length| short(length + 2.0 * BLEED));
        Inset { elements: self.elements, corner, size }
    }

    pub fn document(&self) -> String {
        let [least, most] = self.corners();
        let [x, y] = least.map(|edge| (edge - MARGIN).floor() + 0.0);
        let [width, height] = [most[0] - x, most[1] - y].map(|length| (length + MARGIN).ceil());
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="{x} {y} {width} {height}"
  {LOOKS}>
<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{}"/>
{}</svg>
"#,
            Colour::WHITE,
            self.elements
        )
    }
}

/// A finished figure with no margin, to stand in an HTML page.
pub(crate) struct Inset {
    elements: String,
    corner: Spot,
    pub size: Spot,
}

impl Inset {
    /// `scale` is in millimetres for each unit of the figure.
    pub fn element(&self, scale: f64) -> String {
        let Inset { elements, corner: [x, y], size: [width, height] } = self;
        let [across, down] = self.size.map(|length| short(length * scale));
        format!(
            r#"<svg width="{across}mm" height="{down}mm" viewBox="{x} {y} {width} {height}" {LOOKS}>
{elements}</svg>"#
        )
    }
}

fn broken(mut line: &str) -> Vec<&str> {
    const LONGEST: usize = 100;
    let mut lines = Vec::new();
    while let Some(cut) = line.char_indices().skip(LONGEST).find(|&(_, c)| c == ' ').map(|(at, _)| at) {
        lines.push(&line[..cut]);
        line = &line[cut + 1..];
    }
    lines.push(line);
    lines
}
