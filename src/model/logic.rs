//! Conditions in normal form.
//!
//! A comparison is a sum with no constant and no common factor, set against a number. So `x + y <= 5` and
//! `2*x + 2*y = 6` share the node `x + y`, and with it one encoding.

use dashu_int::IBig;
use smallvec::SmallVec;

use super::{Builder, Node, NodeId, number};

/// A longer `and` or `or` inside another is kept as one operand, so that sharing it costs nothing.
const FLATTENED: usize = 8;

impl Builder {
    /// Whether a node can stand where a condition is wanted.
    pub fn is_truth(&self, id: NodeId) -> bool {
        match self.node(id) {
            Node::Var(_) | Node::Const(_) => self.bounds(id).is_natural() && self.bounds(id).high <= IBig::ONE,
            node => node.is_condition(),
        }
    }

    pub fn not(&mut self, a: NodeId) -> NodeId {
        match self.node(a) {
            Node::Const(value) => NodeId::of_truth(value.is_zero()),
            Node::Not(inner) => *inner,
            _ => self.add(Node::Not(a)),
        }
    }

    pub fn all(&mut self, items: impl IntoIterator<Item = NodeId>) -> NodeId {
        self.junction(items, true)
    }

    pub fn any(&mut self, items: impl IntoIterator<Item = NodeId>) -> NodeId {
        self.junction(items, false)
    }

    fn junction(&mut self, items: impl IntoIterator<Item = NodeId>, is_and: bool) -> NodeId {
        let (neutral, decisive) = (NodeId::of_truth(is_and), NodeId::of_truth(!is_and));
        let mut flat: SmallVec<[NodeId; 16]> = SmallVec::new();
        for item in items {
            match (self.node(item), is_and) {
                _ if item == neutral => {}
                _ if item == decisive => return decisive,
                (Node::And(inner), true) | (Node::Or(inner), false) if inner.len() <= FLATTENED => {
                    flat.extend_from_slice(inner)
                }
                _ => flat.push(item),
            }
        }
        if flat.len() > 1 {
            flat.sort_unstable();
            flat.dedup();
        }
        match flat[..] {
            [] => neutral,
            [item] => item,
            _ => self.add(if is_and { Node::And(flat[..].into()) } else { Node::Or(flat[..].into()) }),
        }
    }

    pub fn implies(&mut self, a: NodeId, b: NodeId) -> NodeId {
        let unless = self.not(a);
        self.any([unless, b])
    }

    pub fn xor(&mut self, a: NodeId, b: NodeId) -> NodeId {
        match (a.min(b), a.max(b)) {
            _ if a == b => NodeId::FALSE,
            (NodeId::FALSE, other) => other,
            (NodeId::TRUE, other) => self.not(other),
            (a, b) => self.add(Node::Xor(a, b)),
        }
    }

    /// Whether a node is plainly what `difference` would make of it.
    fn is_normal_sum(&self, id: NodeId) -> bool {
        match self.node(id) {
            Node::Sum(terms, constant) => constant.is_zero() && terms[0].0.is_one(),
            node => !matches!(node, Node::Const(_) | Node::Not(_)),
        }
    }

    /// `a - b` as `factor * sum - target`.
    fn difference(&mut self, a: NodeId, b: NodeId) -> (IBig, NodeId, IBig) {
        if let Some(target) = self.value(b).filter(|_| self.is_normal_sum(a)) {
            return (IBig::ONE, a, target.clone());
        }
        let (terms, constant) = self.flatten([(IBig::ONE, a), (IBig::NEG_ONE, b)]);
        let Some((first, _)) = terms.first() else { return (IBig::ONE, NodeId::ZERO, -constant) };
        if first.is_one() {
            return (IBig::ONE, self.flat_sum(terms, IBig::ZERO), -constant);
        }
        let common = terms.iter().fold(IBig::ZERO, |common, (factor, _)| number::gcd(&common, factor)) * first.signum();
        let sum = self.sum(terms.into_iter().map(|(factor, term)| (factor / &common, term)));
        (common, sum, -constant)
    }

    pub fn equal(&mut self, a: NodeId, b: NodeId) -> NodeId {
        if self.is_truth(a) && self.is_truth(b) {
            let differ = self.xor(a, b);
            return self.not(differ);
        } else if let Some(same) = self.equal_by_parts(a, b) {
            return same;
        }
        let (factor, sum, target) = self.difference(a, b);
        let (target, remainder) = number::divide(&target, &factor);
        if remainder.is_zero() { self.is(sum, target) } else { NodeId::FALSE }
    }

    fn is(&mut self, a: NodeId, value: IBig) -> NodeId {
        match self.value(a) {
            Some(known) => NodeId::of_truth(*known == value),
            None if self.is_truth(a) && value.is_one() => a,
            None if self.is_truth(a) && value.is_zero() => self.not(a),
            // An equation that cannot hold is kept if it has unknowns to explain that with.
            None if self.bounds(a).contains(&value) || matches!(self.node(a), Node::Sum(..)) => {
                self.add(Node::Eq(a, value))
            }
            None => NodeId::FALSE,
        }
    }

    pub fn unequal(&mut self, a: NodeId, b: NodeId) -> NodeId {
        let equal = self.equal(a, b);
        self.not(equal)
    }

    pub fn at_most(&mut self, a: NodeId, b: NodeId) -> NodeId {
        if let Some(fits) = self.at_most_by_parts(a, b) {
            return fits;
        }
        let (factor, sum, target) = self.difference(a, b);
        if number::is_negative(&factor) {
            let below = self.up_to(sum, number::ceiling(&target, &factor) - IBig::ONE);
            self.not(below)
        } else {
            self.up_to(sum, number::floor(&target, &factor))
        }
    }

    pub fn less(&mut self, a: NodeId, b: NodeId) -> NodeId {
        let at_least = self.at_most(b, a);
        self.not(at_least)
    }

    fn up_to(&mut self, a: NodeId, most: IBig) -> NodeId {
        let bounds = self.bounds(a);
        if most < bounds.low || bounds.high <= most {
            NodeId::of_truth(bounds.high <= most)
        } else if self.is_truth(a) {
            self.not(a)
        } else {
            self.add(Node::Le(a, most))
        }
    }

    pub fn between(&mut self, a: NodeId, low: NodeId, high: NodeId) -> NodeId {
        let sides = [self.at_most(low, a), self.at_most(a, high)];
        self.all(sides)
    }

    pub fn member(&mut self, a: NodeId, mut values: Vec<i64>) -> NodeId {
        values.retain(|&value| self.bounds(a).contains(&value.into()));
        values.sort_unstable();
        values.dedup();
        match values[..] {
            [] => NodeId::FALSE,
            [_, _, ..] if self.splits.contains_key(&a) => self.member_by_parts(a, &values),
            [low, .., high] if high.abs_diff(low) >= values.len() as u64 => self.add(Node::In(a, values.into())),
            [low, .., high] => {
                let ends = [self.constant(low), self.constant(high)];
                self.between(a, ends[0], ends[1])
            }
            [value] => {
                let value = self.constant(value);
                self.equal(a, value)
            }
        }
    }

    pub fn distinct(&mut self, items: Vec<NodeId>) -> NodeId {
        let mut sorted = items.clone();
        sorted.sort_unstable();
        if sorted.windows(2).any(|pair| pair[0] == pair[1]) {
            NodeId::FALSE
        } else if items.len() < 2 || items.iter().all(|&item| self.value(item).is_some()) {
            NodeId::TRUE
        } else {
            self.add(Node::Distinct(items.into()))
        }
    }

    pub fn prime(&mut self, a: NodeId) -> NodeId {
        match self.value(a) {
            Some(value) => NodeId::of_truth(number::is_prime(value)),
            None => self.add(Node::Prime(a)),
        }
    }

    /// Whether a number is the square (2) or the cube (3) of a whole number.
    pub fn perfect(&mut self, a: NodeId, degree: u32) -> NodeId {
        let sign_fits = if degree % 2 == 1 { NodeId::TRUE } else { self.at_most(NodeId::ZERO, a) };
        let size = self.abs(a);
        let has_root = match self.value(size) {
            Some(value) => NodeId::of_truth(number::is_perfect(value, degree)),
            None => self.add(Node::Perfect(size, degree)),
        };
        self.all([sign_fits, has_root])
    }
}
