//! The single values that make up a solution: a letter, a lone unknown, or one entry of an array.

use dashu_int::IBig;
use smallvec::SmallVec;

use super::evaluate::Values;
use super::key::{Key, Point};
use super::unknown::Unknown;
use super::{Model, NodeId, VarId};
use crate::source::inert;

pub(crate) struct Entry<'a> {
    pub unknown: &'a Unknown,
    pub at: usize,
    /// One variable, or the parts of a number that is too large for one.
    pub vars: SmallVec<[VarId; 1]>,
}

impl<'a> Entry<'a> {
    /// In the order in which they are shown.
    pub fn all(model: &'a Model) -> Vec<Entry<'a>> {
        let vars = |node: NodeId| match model.var_of(node) {
            Some(var) => [var].into(),
            None => model.reachable([node]).into_iter().filter_map(|part| model.var_of(part)).collect(),
        };
        let mut entries = Vec::new();
        for unknown in &model.display.unknowns {
            for (at, &node) in unknown.entries.iter().enumerate() {
                entries.push(Entry { unknown, at, vars: vars(node) });
            }
        }
        entries
    }

    pub fn node(&self) -> NodeId {
        self.unknown.entries[self.at]
    }

    /// As a .puz file would write it.
    pub fn name(&self) -> String {
        self.unknown.entry_name(self.at)
    }

    pub fn is_named_as(&self, other: &Entry) -> bool {
        self.unknown.name == other.unknown.name && self.unknown.indices(self.at) == other.unknown.indices(other.at)
    }

    /// For a person to read.
    pub fn label(&self) -> String {
        let indices: Vec<String> = self.unknown.indices(self.at).iter().map(ToString::to_string).collect();
        let name = inert(&self.unknown.name);
        if indices.is_empty() { name } else { format!("{name}[{}]", indices.join(", ")) }
    }

    /// Its index, if that is one place on a grid.
    pub fn point(&self) -> Option<Point> {
        match &self.unknown.axes[..] {
            [axis] if let Key::Point(point) = axis.keys[self.at] => Some(point),
            _ => None,
        }
    }

    pub fn number(&self, model: &Model, solution: &[i64]) -> IBig {
        match model.var_of(self.node()) {
            Some(var) => solution[var.index()].into(),
            None => Values::new(model, &model.reachable([self.node()]), solution).of(self.node()).clone(),
        }
    }

    pub fn value(&self, model: &Model, solution: &[i64]) -> Key {
        self.unknown.meaning.key(&self.number(model, solution))
    }

    /// What some numbers stand for, sorted.
    pub fn keys(&self, numbers: impl IntoIterator<Item = IBig>) -> Vec<Key> {
        let mut keys: Vec<Key> = numbers.into_iter().map(|number| self.unknown.meaning.key(&number)).collect();
        keys.sort();
        keys
    }
}
