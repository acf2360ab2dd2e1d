//! The marks that a puzzle draws, with their shapes and inks.

use super::id::NodeId;
use super::key::Point;
use super::origin::Origin;
use super::unknown::Meaning;
use crate::source::Span;

/// The marks of one genre, or of a file that draws without one.
#[derive(Clone, Default)]
pub(crate) struct Picture {
    /// `a`, after `let a = sudoku`.
    pub name: Option<String>,
    pub marks: Vec<Mark>,
    /// Each entry of the grids and sides that its genre declares as clues, with the place where it is printed.
    pub clues: Vec<(Span, Point)>,
}

#[derive(Clone)]
pub(crate) struct Mark {
    /// The mark is part of the answer, not of the puzzle, unless this is `TRUE`.
    pub when: NodeId,
    pub points: Vec<Point>,
    pub shape: Shape,
    /// The statement that made it, and the calls that led there.
    pub origin: Origin,
}

#[derive(Clone)]
pub(crate) enum Shape {
    /// A value at each point. A constant is the only option of a `Choice`.
    Write { value: NodeId, meaning: Meaning, style: Lettering, ink: Ink },
    /// A square around each point. The size is its side in hundredths of a cell.
    Shade { size: u32, fill: Ink },
    /// Through the points in order.
    Line { stroke: Stroke, ink: Ink, texture: Option<Texture> },
    /// Around one point, or stretched over several. The size is its diameter in hundredths of a cell.
    /// Unless a rim is stated, only a white or an empty one has one, which is black.
    Circle { size: u32, fill: Ink, rim: Option<Ink>, contour: Contour },
    /// Around a set of cells.
    Outline { border: Border, ink: Ink },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ink {
    None,
    White,
    Grey,
    Black,
    Red,
    Orange,
    Peach,
    Yellow,
    Lime,
    Green,
    Teal,
    Blue,
    Lavender,
    Purple,
    Pink,
    Brown,
}

impl Ink {
    /// As `#rrggbb`, for bands and fills. But for black, a black digit can be read on it.
    pub fn pale(self) -> Option<&'static str> {
        self.tones().map(|[pale, _]| pale)
    }

    /// As `#rrggbb`, for writing, rims and narrow lines. But for white, it can be read on paper.
    pub fn deep(self) -> Option<&'static str> {
        self.tones().map(|[_, deep]| deep)
    }

    fn tones(self) -> Option<[&'static str; 2]> {
        Some(match self {
            Ink::None => return None,
            Ink::White => ["#ffffff", "#ffffff"],
            Ink::Grey => ["#c8c8c8", "#686868"],
            Ink::Black => ["#000000", "#000000"],
            Ink::Red => ["#f7a09a", "#c0271d"],
            Ink::Orange => ["#ffab45", "#b35c00"],
            Ink::Peach => ["#ffd3b3", "#b8683a"],
            Ink::Yellow => ["#f7e463", "#8a7400"],
            Ink::Lime => ["#cdeb7c", "#5c7f0a"],
            Ink::Green => ["#5fcf6e", "#1c7a2e"],
            Ink::Teal => ["#86dbd2", "#0b7a70"],
            Ink::Blue => ["#9ccdfa", "#1673c4"],
            Ink::Lavender => ["#d6d0fa", "#6a5cc2"],
            Ink::Purple => ["#d7a1f0", "#8630ad"],
            Ink::Pink => ["#ffb8dc", "#c22f7c"],
            Ink::Brown => ["#d1b190", "#75491f"],
        })
    }
}

/// The shape of a `circle`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Contour {
    Round,
    Square,
    /// Its size is from corner to corner.
    Diamond,
}

/// What is repeated along a line, so that it can be told from others without its colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Texture {
    Dots,
    Dashes,
    Stripe,
    /// A fine line along each edge.
    Rails,
    Ticks,
    Zigzag,
    Rings,
    Crosses,
    Diamonds,
    /// They point from the first point to the last.
    Chevrons,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Lettering {
    Normal,
    Small,
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stroke {
    Thick,
    Double,
    Thin,
    Dotted,
    Arrow,
    /// A broad, pale band.
    Wide,
    /// A darker band, half as broad.
    Medium,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Border {
    Thick,
    /// Just inside the cells, as around a killer cage.
    Dashed,
    /// Where `Dashed` is.
    Dotted,
    /// Where `Dashed` is, and unbroken.
    Thin,
    /// A thin line around every cell.
    Grid,
}

impl Mark {
    pub fn nodes(&self) -> [NodeId; 2] {
        match self.shape {
            Shape::Write { value, .. } => [self.when, value],
            _ => [self.when, NodeId::ZERO],
        }
    }
}
