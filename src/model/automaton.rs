//! A finite automaton, which may be nondeterministic, and the line of items that it reads.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::id::NodeId;

/// States and letters are numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Move {
    pub from: u32,
    pub letter: u32,
    pub to: u32,
}

/// All the moves of an automaton. Many lines may share them.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Moves {
    fingerprint: u64,
    pub letters: usize,
    sorted: Vec<Move>,
    /// Where the moves of each state begin, and where the last one's end.
    bounds: Vec<usize>,
}

impl Moves {
    pub fn new(states: usize, letters: usize, mut moves: Vec<Move>) -> Moves {
        moves.sort_unstable();
        moves.dedup();
        let bounds = (0..=states).map(|state| moves.partition_point(|step| (step.from as usize) < state)).collect();
        Moves { fingerprint: FxBuildHasher.hash_one(&moves), letters, sorted: moves, bounds }
    }

    pub fn states(&self) -> usize {
        self.bounds.len() - 1
    }

    pub fn len(&self) -> usize {
        self.sorted.len()
    }

    /// In the order of their letters.
    pub fn leaving(&self, state: u32) -> &[Move] {
        &self.sorted[self.bounds[state as usize]..self.bounds[state as usize + 1]]
    }
}

impl Hash for Moves {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.fingerprint.hash(hasher);
    }
}

/// A number that is read as a letter.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Item {
    pub node: NodeId,
    /// Values in ascending order, each with its letter. No move reads any other value.
    pub letters: Vec<(i64, u32)>,
}

impl Item {
    pub fn letter(&self, value: i64) -> Option<u32> {
        self.letters.binary_search_by_key(&value, |&(value, _)| value).ok().map(|at| self.letters[at].1)
    }
}

/// Some moves lead from a starting state to an accepting one, and read the items on their way.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Walk {
    pub items: Vec<Item>,
    pub moves: Arc<Moves>,
    pub starting: Vec<u32>,
    /// In ascending order.
    pub accepting: Vec<u32>,
}

impl Walk {
    /// Whether there is such a walk, where each item has one value.
    pub fn exists(&self, value_of: impl Fn(NodeId) -> Option<i64>) -> bool {
        let mut states = self.starting.clone();
        for item in &self.items {
            let Some(letter) = value_of(item.node).and_then(|value| item.letter(value)) else { return false };
            let leaving = states.iter().flat_map(|&state| self.moves.leaving(state));
            states = leaving.filter(|step| step.letter == letter).map(|step| step.to).collect();
            states.sort_unstable();
            states.dedup();
        }
        states.iter().any(|state| self.accepting.binary_search(state).is_ok())
    }
}
