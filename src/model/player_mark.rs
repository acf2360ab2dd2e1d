//! What a player has written for one entry.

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
    /// Its line and column in the text that it was read from.
    pub position: Option<(usize, usize)>,
}

impl PlayerMark {
    pub fn fits(&self, solution: &[i64]) -> bool {
        self.values.binary_search(&solution[self.var.index()]).is_ok()
    }
}
