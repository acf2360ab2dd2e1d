//! A layered decision diagram over variables that all differ.
//!
//! Each path from the first state to the last gives each variable a value. To leave out the paths that repeat one,
//! a state carries all the sets of values that a path to it may have used, as one bit for each set.

use std::sync::Arc;

use super::domains::Domains;
use crate::model::VarId;

#[derive(Clone)]
pub(crate) struct Diagram {
    /// One for each layer. They are members of one house, and have narrow domains.
    pub vars: Vec<VarId>,
    /// In ascending order.
    pub values: Arc<[i64]>,
    pub layers: Arc<Layers>,
}

pub(crate) struct Layers {
    /// Those of one state stand together.
    pub edges: Vec<Vec<Edge>>,
    pub states: usize,
    pub first: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub from: u32,
    pub to: u32,
    /// The position of its value.
    pub rank: u32,
}

impl Layers {
    pub const LAST: usize = 0;
}

/// For each of the six values that the bits of a word tell apart, the sets that lack it.
const LACKING: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

/// Sets of values. Those of a rank that the words have no room for are not kept track of, and so may repeat.
#[derive(Clone, Copy)]
struct UsedSets<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> UsedSets<WORDS> {
    const NONE: Self = UsedSets([0; WORDS]);
    const RANKS: usize = LACKING.len() + WORDS.ilog2() as usize;

    /// Those that lack a value, with it added.
    fn adding(self, rank: usize) -> Self {
        if let Some(lacking) = LACKING.get(rank) {
            UsedSets(self.0.map(|word| (word & lacking) << (1 << rank)))
        } else if rank < Self::RANKS {
            let step = 1 << (rank - LACKING.len());
            UsedSets(std::array::from_fn(|at| if at & step == 0 { 0 } else { self.0[at & !step] }))
        } else {
            self
        }
    }

    /// Those that have a value, with it taken out.
    fn removing(self, rank: usize) -> Self {
        if let Some(lacking) = LACKING.get(rank) {
            UsedSets(self.0.map(|word| word >> (1 << rank) & lacking))
        } else if rank < Self::RANKS {
            let step = 1 << (rank - LACKING.len());
            UsedSets(std::array::from_fn(|at| if at & step == 0 { self.0[(at | step) % WORDS] } else { 0 }))
        } else {
            self
        }
    }

    fn union(self, other: Self) -> Self {
        UsedSets(std::array::from_fn(|at| self.0[at] | other.0[at]))
    }

    fn intersection(self, other: Self) -> Self {
        UsedSets(std::array::from_fn(|at| self.0[at] & other.0[at]))
    }

    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }
}

impl Diagram {
    /// Visits each edge, with its layer, that lies on a path within the domains. The last layer comes first.
    pub fn for_each_live_edge(&self, domains: &Domains, visit: impl FnMut(usize, Edge)) {
        if self.values.len() <= UsedSets::<1>::RANKS {
            self.sweep::<1>(domains, visit);
        } else {
            self.sweep::<8>(domains, visit);
        }
    }

    fn ranks_left(&self, var: VarId, domains: &Domains) -> u64 {
        let mut ranks = 0;
        for (rank, &value) in self.values.iter().enumerate() {
            ranks |= u64::from(domains.contains(var, value)) << rank;
        }
        ranks
    }

    fn sweep<const WORDS: usize>(&self, domains: &Domains, mut visit: impl FnMut(usize, Edge)) {
        let mut reached = vec![UsedSets::<WORDS>::NONE; self.layers.states];
        reached[self.layers.first].0[0] = 1;
        let mut taken = Vec::with_capacity(self.layers.edges.iter().map(Vec::len).sum());
        for (layer, edges) in self.layers.edges.iter().enumerate() {
            let ranks = self.ranks_left(self.vars[layer], domains);
            for leaving in edges.chunk_by(|a, b| a.from == b.from) {
                let used = reached[leaving[0].from as usize];
                if used.is_empty() {
                    continue;
                }
                for &edge in leaving.iter().filter(|edge| ranks >> edge.rank & 1 == 1) {
                    reached[edge.to as usize] = reached[edge.to as usize].union(used.adding(edge.rank as usize));
                    taken.push((layer as u8, edge));
                }
            }
        }

        let mut completed = vec![UsedSets::<WORDS>::NONE; self.layers.states];
        completed[Layers::LAST] = reached[Layers::LAST];
        for (layer, edge) in taken.into_iter().rev() {
            let used =
                completed[edge.to as usize].removing(edge.rank as usize).intersection(reached[edge.from as usize]);
            if !used.is_empty() {
                completed[edge.from as usize] = completed[edge.from as usize].union(used);
                visit(layer.into(), edge);
            }
        }
    }
}
