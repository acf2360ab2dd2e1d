//! Refutes counts of truths by Hall's theorem, where each truth is in at most two of them: pigeons and their holes, or
//! the light and dark cells under dominoes.
//!
//! The counts are the vertices of a graph and the truths its edges. If it is bipartite, augmenting paths find whether
//! one side can get all that it needs from what the other allows.

use crate::budget::Budget;
use crate::graph::breadth_first;
use crate::model::VarId;

/// At least `need` and at most `room` of some open truths hold.
pub(super) struct Count {
    pub truths: Vec<VarId>,
    pub need: i64,
    pub room: i64,
}

struct Pairing<'a> {
    counts: &'a [Count],
    /// For each variable, the counts that it is in.
    ends: Vec<[Option<usize>; 2]>,
    is_chosen: Vec<bool>,
    taken: Vec<i64>,
    /// For each count, the search that last reached it, and the variable by which it did.
    reached: Vec<(usize, VarId)>,
    searches: usize,
}

/// Whether the counts are shown to contradict each other.
pub(super) fn refutes(counts: &[Count], vars: usize, budget: &Budget) -> bool {
    let Some(mut pairing) = Pairing::new(counts, vars) else { return false };
    let Some(sides) = pairing.sides() else { return false };
    for needy in [false, true] {
        pairing.is_chosen.fill(false);
        pairing.taken.fill(0);
        for at in (0..counts.len()).filter(|&at| sides[at] == needy) {
            for _ in 0..counts[at].need {
                if budget.check().is_err() {
                    return false;
                } else if !pairing.augment(at) {
                    return true;
                }
            }
        }
    }
    false
}

impl<'a> Pairing<'a> {
    fn new(counts: &'a [Count], vars: usize) -> Option<Pairing<'a>> {
        let mut ends = vec![[None; 2]; vars];
        for (at, count) in counts.iter().enumerate() {
            for var in &count.truths {
                *ends[var.index()].iter_mut().find(|end| end.is_none())? = Some(at);
            }
        }
        let taken = vec![0; counts.len()];
        let reached = vec![(0, VarId(0)); counts.len()];
        Some(Pairing { counts, ends, is_chosen: vec![false; vars], taken, reached, searches: 0 })
    }

    fn across(&self, var: VarId, from: usize) -> Option<usize> {
        self.ends[var.index()].into_iter().flatten().find(|&end| end != from)
    }

    /// The side of each count, if the graph is bipartite.
    fn sides(&self) -> Option<Vec<bool>> {
        let neighbours = |at: usize, _| self.counts[at].truths.iter().filter_map(move |&var| self.across(var, at));
        let mut is_seen = vec![false; self.counts.len()];
        let mut sides = is_seen.clone();
        for start in 0..self.counts.len() {
            for (at, steps) in breadth_first([start], |at| !std::mem::replace(&mut is_seen[at], true), neighbours) {
                sides[at] = steps % 2 == 1;
            }
        }
        let is_bipartite = (0..sides.len()).all(|at| neighbours(at, 0).all(|other| sides[other] != sides[at]));
        is_bipartite.then_some(sides)
    }

    /// Chooses one more truth of a count, and leaves the others of its side as many as they had.
    fn augment(&mut self, start: usize) -> bool {
        self.searches += 1;
        self.reached[start].0 = self.searches;
        let mut queue = std::collections::VecDeque::from([(start, true)]);
        while let Some((at, is_needy)) = queue.pop_front() {
            // A needy count takes a further truth, and a full one gives one up.
            for &var in &self.counts[at].truths {
                if self.is_chosen[var.index()] == is_needy {
                    continue;
                }
                match self.across(var, at) {
                    Some(next) if self.reached[next].0 == self.searches => {}
                    Some(next) if !is_needy || self.taken[next] >= self.counts[next].room => {
                        self.reached[next] = (self.searches, var);
                        queue.push_back((next, !is_needy));
                    }
                    roomy => {
                        if let Some(roomy) = roomy {
                            self.taken[roomy] += 1;
                        }
                        self.is_chosen[var.index()] = true;
                        self.flip_path(at, start);
                        return true;
                    }
                }
            }
        }
        false
    }

    fn flip_path(&mut self, mut at: usize, start: usize) {
        while at != start {
            let var = self.reached[at].1;
            self.is_chosen[var.index()] ^= true;
            at = self.across(var, at).expect("a step of a path has two ends");
        }
    }
}
