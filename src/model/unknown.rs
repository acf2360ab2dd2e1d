//! The named parts of a solution, and what their numbers stand for.

use std::sync::Arc;

use dashu_int::IBig;

use super::id::NodeId;
use super::key::Key;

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
