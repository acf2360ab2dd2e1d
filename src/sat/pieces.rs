//! The cuts that tie the size of each connected piece to the number that its vertices claim.
//!
//! A piece that is larger than its claim has a tree that spans one counted vertex too many, and the cut says that this
//! tree makes the size larger. A piece that is smaller has walls, and the cut says that they keep it small.

use std::collections::VecDeque;

use super::lit::{Assignment, Lit};
use super::network::Network;

/// A number as a head in the order encoding, plus a binary tail that is 0 unless the head is at its limit.
pub(crate) struct Claim {
    /// Literal `k` says "at least `k`", from 0 to the limit.
    pub at_least: Vec<Lit>,
    /// The lowest bit first.
    pub tail: Vec<Lit>,
}

impl Claim {
    fn limit(&self) -> usize {
        self.at_least.len() - 1
    }

    fn value(&self, model: &Assignment) -> usize {
        let head = self.at_least[1..].iter().filter(|&&lit| model.holds(lit)).count();
        head + self.tail.iter().rev().fold(0, |value, &bit| 2 * value + usize::from(model.holds(bit)))
    }

    /// Clauses for "at least `least`, or one of `escapes`".
    fn raise(&self, least: usize, escapes: &[Lit], cuts: &mut Vec<Vec<Lit>>) {
        let excess = least.saturating_sub(self.limit());
        if excess >> self.tail.len() > 0 {
            return cuts.push(escapes.to_vec());
        }
        cuts.push([escapes, &[self.at_least[least - excess]]].concat());
        self.bound_tail(excess, true, escapes, cuts);
    }

    /// Clauses for "at most `most`, or one of `escapes`", where the claim can be more.
    fn lower(&self, most: usize, escapes: &[Lit], cuts: &mut Vec<Vec<Lit>>) {
        match most.checked_sub(self.limit()) {
            None => cuts.push([escapes, &[!self.at_least[most + 1]]].concat()),
            Some(excess) => self.bound_tail(excess, false, escapes, cuts),
        }
    }

    /// A bit may fall short of the bound's only if a higher one exceeds the bound's. For an upper bound, the reverse.
    fn bound_tail(&self, bound: usize, is_lower_bound: bool, escapes: &[Lit], cuts: &mut Vec<Vec<Lit>>) {
        let mut clause = escapes.to_vec();
        for (at, &bit) in self.tail.iter().enumerate().rev() {
            clause.push(bit.when(is_lower_bound));
            if (bound >> at & 1 == 1) == is_lower_bound {
                cuts.push(clause.clone());
                clause.pop();
            }
        }
    }
}

/// Clauses must already give joined vertices one claim, and absent ones the claim 0.
pub(crate) struct Pieces {
    pub network: Network,
    /// Whether each vertex adds to the size of its piece.
    pub counted: Vec<Lit>,
    pub claims: Vec<Claim>,
}

/// A vertex of a tree.
struct Branch {
    vertex: usize,
    /// Its parent's position in the tree. The root is its own parent.
    parent: usize,
    edge: Lit,
}

impl Pieces {
    pub(super) fn cuts(&self, model: &Assignment, settled: impl Fn(Lit) -> Option<bool>, cuts: &mut Vec<Vec<Lit>>) {
        let mut piece_of = vec![usize::MAX; self.claims.len()];
        let mut is_spanned = vec![false; self.claims.len()];
        for (at, mut piece) in self.network.components(model).into_iter().enumerate() {
            let size = piece.iter().filter(|&&vertex| model.holds(self.counted[vertex])).count();
            let claimed = self.claims[piece[0]].value(model);
            if size == claimed {
                continue;
            }
            // The less open a vertex's claim is, the more a cut says of it.
            let openness =
                |vertex: usize| self.claims[vertex].at_least.iter().filter(|&&l| settled(l).is_none()).count();
            piece.sort_by_cached_key(|&vertex| (openness(vertex), !model.holds(self.counted[vertex])));
            if size < claimed {
                for &vertex in &piece {
                    piece_of[vertex] = at;
                }
                let mut escapes = self.network.boundary(model, &piece, |vertex| piece_of[vertex] == at);
                escapes.extend(piece.iter().map(|&vertex| self.counted[vertex]).filter(|&lit| !model.holds(lit)));
                self.claims[piece[0]].lower(size, &escapes, cuts);
                continue;
            }
            for &root in &piece {
                if !is_spanned[root] && model.holds(self.counted[root]) {
                    let tree = self.tree(model, &settled, root, claimed + 1);
                    for branch in &tree {
                        is_spanned[branch.vertex] = true;
                    }
                    self.claims[root].raise(claimed + 1, &self.ways_to_break(model, &tree), cuts);
                }
            }
            // A tail would otherwise rise by one a round.
            let claim = &self.claims[piece[0]];
            if claimed >= claim.limit() && size > claimed + 1 && !claim.tail.is_empty() {
                let tree = self.tree(model, &settled, piece[0], size);
                claim.raise(size, &self.ways_to_break(model, &tree), cuts);
            }
        }
    }

    /// A tree with `wanted` counted vertices, grown breadth first, but at once along edges that are certain.
    fn tree(
        &self,
        model: &Assignment,
        settled: impl Fn(Lit) -> Option<bool>,
        root: usize,
        mut wanted: usize,
    ) -> Vec<Branch> {
        let mut tree = Vec::new();
        let mut seen = rustc_hash::FxHashSet::default();
        let mut queue = VecDeque::from([Branch { vertex: root, parent: 0, edge: Lit::TRUE }]);
        while wanted > 0 {
            let branch = queue.pop_front().expect("the piece has as many counted vertices as are wanted");
            if !seen.insert(branch.vertex) {
                continue;
            }
            wanted -= usize::from(model.holds(self.counted[branch.vertex]));
            for &(vertex, edge) in &self.network.neighbours[branch.vertex] {
                let needs = [edge, self.network.vertices[vertex]];
                let next = Branch { vertex, parent: tree.len(), edge };
                if needs.iter().all(|&lit| settled(lit) == Some(true)) {
                    queue.push_front(next);
                } else if needs.iter().all(|&lit| model.holds(lit)) {
                    queue.push_back(next);
                }
            }
            tree.push(branch);
        }
        tree
    }

    /// The negations of all that a tree's counted vertices rest on. Branches that lead to none are left out.
    fn ways_to_break(&self, model: &Assignment, tree: &[Branch]) -> Vec<Lit> {
        let mut is_needed = vec![false; tree.len()];
        let mut ways = Vec::new();
        for (at, branch) in tree.iter().enumerate().rev() {
            let counted = self.counted[branch.vertex];
            if model.holds(counted) {
                ways.push(!counted);
                is_needed[at] = true;
            }
            if is_needed[at] {
                is_needed[branch.parent] = true;
                ways.extend([!branch.edge, !self.network.vertices[branch.vertex]]);
            }
        }
        ways.sort_unstable();
        ways.dedup();
        ways
    }
}
