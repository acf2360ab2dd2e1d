//! What a solution is shown as: named unknowns, passages of the source to fill in, and pictures.

use std::collections::BTreeSet;
use std::sync::Arc;

use dashu_int::IBig;

use super::key::{Key, Point};
use super::node::NodeId;
use super::origin::Origin;
use super::speech::Speech;
use crate::source::Span;

#[derive(Clone, Default)]
pub(crate) struct Display {
    /// Letters in alphabetical order, then the blanks, then each `var` as it is declared.
    pub unknowns: Vec<Unknown>,
    pub passages: Vec<Passage>,
    pub pictures: Vec<Picture>,
    /// If there are any, they are the whole text of a solution.
    pub shown: Vec<ShownValue>,
    pub title: Option<String>,
    pub author: Option<String>,
    /// Each different text once, in the order in which they were said.
    pub words: Vec<Words>,
    pub speeches: Vec<Speech>,
    /// In the order in which their calls ended, so each comes after those that it called.
    pub genres: Vec<PlayedGenre>,
    pub allows_repeats: bool,
    pub allows_leading_zeros: bool,
}

/// A call of a genre, with what a player must be told of it.
#[derive(Clone)]
pub(crate) struct PlayedGenre {
    pub name: String,
    pub definition: Span,
    /// Whether another genre made the call.
    pub is_nested: bool,
    /// Whether it states its rules by `words`, outside any loop or condition.
    pub has_words: bool,
    pub options: Vec<GenreOption>,
}

/// A parameter of a genre whose value is a constant.
#[derive(Clone)]
pub(crate) struct GenreOption {
    pub name: String,
    pub value: Key,
    /// Whether the call gave it, and it is not left to its default.
    pub is_given: bool,
}

/// A rule as a player is told it.
#[derive(Clone)]
pub(crate) struct Words {
    pub text: String,
    /// The statement that first said it, and the calls that led there.
    pub origin: Origin,
    /// The same for each later time.
    pub repeats: Vec<Origin>,
    /// The indices of the pictures whose genres said it.
    pub pictures: BTreeSet<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Letter,
    Blanks,
    Declared,
}

/// A named part of a solution: one value, or an array of them.
#[derive(Clone)]
pub(crate) struct Unknown {
    pub name: String,
    pub role: Role,
    pub axes: Vec<Axis>,
    /// The last axis varies fastest.
    pub entries: Vec<NodeId>,
    pub meaning: Meaning,
}

#[derive(Clone)]
pub(crate) struct Axis {
    pub keys: Vec<Key>,
    /// For an axis of cells that can be laid out as a grid, its height and width.
    pub extent: Option<(usize, usize)>,
}

/// What a node's number stands for.
#[derive(Clone)]
pub(crate) enum Meaning {
    Number,
    Truth,
    /// The option at that index.
    Choice(Arc<[Key]>),
}

impl Meaning {
    pub fn key(&self, value: &IBig) -> Key {
        match self {
            Meaning::Number => Key::Number(value.clone()),
            Meaning::Truth => Key::Truth(!value.is_zero()),
            Meaning::Choice(options) => {
                usize::try_from(value).ok().and_then(|at| options.get(at)).cloned().unwrap_or(Key::None)
            }
        }
    }
}

impl Unknown {
    /// The index of an entry along each axis.
    pub fn indices(&self, mut entry: usize) -> Vec<&Key> {
        let mut keys = Vec::new();
        for axis in self.axes.iter().rev() {
            keys.insert(0, &axis.keys[entry % axis.keys.len()]);
            entry /= axis.keys.len();
        }
        keys
    }

    /// An entry as a .puz file would name it: `N`, or `digit[r1c3]`.
    pub fn entry_name(&self, entry: usize) -> String {
        let indices: Vec<String> = self.indices(entry).into_iter().map(Key::source).collect();
        if indices.is_empty() { self.name.clone() } else { format!("{}[{}]", self.name, indices.join(", ")) }
    }
}

/// What `show` was given: a named value, or an array of them.
#[derive(Clone)]
pub(crate) struct ShownValue {
    pub name: String,
    pub axes: Vec<Axis>,
    /// The last axis varies fastest.
    pub entries: Vec<Derived>,
}

/// A value that follows from a solution.
#[derive(Clone)]
pub(crate) struct Derived {
    /// Where this fails, the value is shown as `none`.
    pub defined: NodeId,
    pub form: Form,
}

#[derive(Clone)]
pub(crate) enum Form {
    Single(NodeId, Meaning),
    Fraction {
        top: NodeId,
        bottom: NodeId,
    },
    /// Each item with the condition on which it is present.
    List(Vec<(NodeId, Derived)>),
    /// The option at an index counted from 0.
    Pick(NodeId, Vec<Derived>),
}

impl Derived {
    /// Adds every node that working it out reads.
    fn add_nodes(&self, nodes: &mut Vec<NodeId>) {
        nodes.push(self.defined);
        match &self.form {
            Form::Single(node, _) => nodes.push(*node),
            Form::Fraction { top, bottom } => nodes.extend([top, bottom]),
            Form::List(items) => {
                for (present, item) in items {
                    nodes.push(*present);
                    item.add_nodes(nodes);
                }
            }
            Form::Pick(index, options) => {
                nodes.push(*index);
                for option in options {
                    option.add_nodes(nodes);
                }
            }
        }
    }
}

/// A statement or a layout with words in it.
#[derive(Clone)]
pub(crate) struct Passage {
    pub span: Span,
    pub is_layout: bool,
    /// Each letter and blank, in reading order.
    pub places: Vec<(Span, NodeId)>,
}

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

impl Display {
    /// Every node that showing a solution reads.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        let entries = self.unknowns.iter().flat_map(|unknown| unknown.entries.iter().copied());
        let mut derived = Vec::new();
        for entry in self.shown.iter().flat_map(|shown| &shown.entries) {
            entry.add_nodes(&mut derived);
        }
        entries.chain(self.marks().flat_map(Mark::nodes)).chain(derived)
    }

    pub fn marks(&self) -> impl Iterator<Item = &Mark> {
        self.pictures.iter().flat_map(|picture| &picture.marks)
    }
}
