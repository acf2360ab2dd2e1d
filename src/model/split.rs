//! Numbers that are nearly always small, and may be large.
//!
//! Such a number is the sum of a *head*, which stops at a small limit, and a binary *tail*, which is 0 unless the head
//! is at its limit. Compared with a constant or with one another, they are compared part by part. The solver then has
//! a literal for each likely value, and only a few bits for all the others.

use dashu_int::IBig;

use super::{Builder, Domain, NodeId, Split, number};

/// Where the head of a number with a tail stops.
const LIMIT: i64 = 16;
/// A number that stays within this has no tail.
const MOST_WHOLE: i64 = 40;

impl Builder {
    /// New helpers for a number from 0 to at least `most`, and the node of that number. The caller must constrain the
    /// tail to be 0 unless the head is at its limit.
    pub fn split(&mut self, most: i64) -> (Split, NodeId) {
        let limit = if most <= MOST_WHOLE { most } else { LIMIT };
        let head = self.var(Domain::Range(0, limit), true);
        let mut terms = vec![(IBig::ONE, head)];
        let mut tail = Vec::new();
        while (most - limit) >> tail.len() > 0 {
            let bit = self.var(Domain::Range(0, 1), true);
            terms.push((IBig::ONE << tail.len(), bit));
            tail.push(bit);
        }
        let whole = self.sum(terms);
        let split = Split { head, limit, tail };
        if whole != head {
            self.splits.insert(whole, split.clone());
        }
        (split, whole)
    }

    /// The head and the tail of a split number, or of a constant that is not negative.
    fn parts(&mut self, id: NodeId) -> Option<(NodeId, Vec<NodeId>)> {
        if let Some(split) = self.splits.get(&id) {
            return Some((split.head, split.tail.clone()));
        }
        let value = number::small(self.value(id)?).filter(|&value| value >= 0)?;
        let excess = (value - LIMIT).max(0);
        let places = 0..i64::BITS - excess.leading_zeros();
        let tail = places.map(|at| NodeId::of_truth(excess >> at & 1 == 1)).collect();
        Some((self.constant(value - excess), tail))
    }

    /// The heads of two numbers and the pairs of their tails' bits, if one is split and both have parts.
    fn paired_parts(&mut self, a: NodeId, b: NodeId) -> Option<([NodeId; 2], Vec<[NodeId; 2]>)> {
        if !self.splits.contains_key(&a) && !self.splits.contains_key(&b) {
            return None;
        }
        let (head_a, tail_a) = self.parts(a)?;
        let (head_b, tail_b) = self.parts(b)?;
        let bit = |tail: &[NodeId], at: usize| tail.get(at).copied().unwrap_or(NodeId::FALSE);
        let places = 0..tail_a.len().max(tail_b.len());
        Some(([head_a, head_b], places.map(|at| [bit(&tail_a, at), bit(&tail_b, at)]).collect()))
    }

    fn is_below_limit(&self, head: NodeId) -> bool {
        self.bounds(head).high < LIMIT.into()
    }

    pub(super) fn equal_by_parts(&mut self, a: NodeId, b: NodeId) -> Option<NodeId> {
        let ([head_a, head_b], bits) = self.paired_parts(a, b)?;
        let mut same = vec![self.equal(head_a, head_b)];
        if !self.is_below_limit(head_a) && !self.is_below_limit(head_b) {
            for [bit_a, bit_b] in bits {
                same.push(self.equal(bit_a, bit_b));
            }
        }
        Some(self.all(same))
    }

    pub(super) fn member_by_parts(&mut self, a: NodeId, values: &[i64]) -> NodeId {
        let mut each = Vec::new();
        for &value in values {
            let value = self.constant(value);
            each.push(self.equal(a, value));
        }
        self.any(each)
    }

    /// Both parts rise with the number, so it is at most another just when each part is.
    pub(super) fn at_most_by_parts(&mut self, a: NodeId, b: NodeId) -> Option<NodeId> {
        let ([head_a, head_b], bits) = self.paired_parts(a, b)?;
        let head_fits = self.at_most(head_a, head_b);
        let mut tail_fits = NodeId::TRUE;
        if !self.is_below_limit(head_a) && !self.is_below_limit(head_b) {
            for [bit_a, bit_b] in bits {
                let is_clear = self.not(bit_a);
                let is_less = self.all([is_clear, bit_b]);
                let is_no_more = self.any([is_clear, bit_b]);
                let is_left_to_lower_bits = self.all([is_no_more, tail_fits]);
                tail_fits = self.any([is_less, is_left_to_lower_bits]);
            }
        }
        Some(self.all([head_fits, tail_fits]))
    }
}
