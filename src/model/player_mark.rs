//! What a player has written for one entry.

use rustc_hash::FxHashMap;

use super::VarId;
use super::key::Key;

#[derive(Clone, Debug)]
pub(crate) struct PlayerMark {
    pub var: VarId,
    /// The entry, as a .puz file would write it.
    pub name: String,
    /// The values that it leaves: sorted, within the domain, and at least one.
    pub values: Vec<i64>,
    /// What they stand for.
    pub keys: Vec<Key>,
    /// Whether it is pencil marks even if it leaves one value.
    pub in_pencil: bool,
    /// Its line and column in the text that it was read from.
    pub position: Option<(usize, usize)>,
}

impl PlayerMark {
    /// For each marked variable, its marks as one. That leaves no value if they contradict each other.
    pub fn by_var(marks: &[PlayerMark]) -> FxHashMap<VarId, PlayerMark> {
        let mut merged = FxHashMap::default();
        for mark in marks {
            let all: &mut PlayerMark = merged.entry(mark.var).or_insert_with(|| mark.clone());
            all.values.retain(|value| mark.values.contains(value));
            all.keys.retain(|key| mark.keys.contains(key));
            all.in_pencil &= mark.in_pencil;
        }
        merged
    }

    /// The value that it enters, unless it is pencil marks.
    pub fn entry(&self) -> Option<i64> {
        match self.values[..] {
            [value] if !self.in_pencil => Some(value),
            _ => None,
        }
    }

    pub fn fits(&self, solution: &[i64]) -> bool {
        self.values.binary_search(&solution[self.var.index()]).is_ok()
    }
}
