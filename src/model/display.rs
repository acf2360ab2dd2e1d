//! What a solution is shown as: named unknowns, passages of the source to fill in, and pictures.

use std::collections::BTreeSet;

use super::id::NodeId;
use super::key::Key;
use super::origin::Origin;
use super::picture::{Mark, Picture};
use super::speech::Speech;
use super::unknown::{Axis, Meaning, Unknown};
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
