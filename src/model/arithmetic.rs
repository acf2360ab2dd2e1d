//! Numeric nodes in normal form: constants folded, sums flat and sorted, factors pulled out of products.

use dashu_base::Abs;
use dashu_int::IBig;

use super::terms::merge_like_terms;
use super::{Builder, Node, NodeId, number};
use crate::error::Result;
use crate::limits::NUMBER_BITS;

impl Builder {
    pub fn word(&mut self, digits: Vec<NodeId>) -> Result<NodeId> {
        NUMBER_BITS.check(digits.len() * self.base.ilog2() as usize)?;
        if let [digit] = digits[..] {
            return Ok(digit);
        }
        let is_constant = digits.iter().all(|&digit| self.value(digit).is_some());
        let word = self.add(Node::Word(digits.into()));
        Ok(if is_constant { self.constant(self.bounds(word).low.clone()) } else { word })
    }

    /// The terms of a sum, each once and in order, and its constant.
    pub(super) fn flatten(&self, terms: impl IntoIterator<Item = (IBig, NodeId)>) -> (Vec<(IBig, NodeId)>, IBig) {
        let terms = terms.into_iter();
        let mut flat = Vec::with_capacity(terms.size_hint().0);
        let mut constant = IBig::ZERO;
        for (factor, term) in terms {
            match self.node(term) {
                Node::Const(value) => constant += factor * value,
                Node::Sum(inner, offset) => {
                    constant += &factor * offset;
                    flat.extend(inner.iter().map(|(inner_factor, term)| (&factor * inner_factor, *term)));
                }
                Node::Not(inner) => {
                    constant += &factor;
                    flat.push((-factor, *inner));
                }
                _ => flat.push((factor, term)),
            }
        }
        merge_like_terms(&mut flat);
        (flat, constant)
    }

    pub fn sum(&mut self, terms: impl IntoIterator<Item = (IBig, NodeId)>) -> NodeId {
        let (terms, constant) = self.flatten(terms);
        self.flat_sum(terms, constant)
    }

    /// The node for what `flatten` gives.
    pub(super) fn flat_sum(&mut self, terms: Vec<(IBig, NodeId)>, constant: IBig) -> NodeId {
        match &terms[..] {
            [] => self.constant(constant),
            [(factor, term)] if factor.is_one() && constant.is_zero() => *term,
            _ => self.add(Node::Sum(terms.into(), constant)),
        }
    }

    pub fn total(&mut self, terms: impl IntoIterator<Item = NodeId>) -> NodeId {
        self.sum(terms.into_iter().map(|term| (IBig::ONE, term)))
    }

    pub fn plus(&mut self, a: NodeId, offset: impl Into<IBig>) -> NodeId {
        self.sum([(IBig::ONE, a), (offset.into(), NodeId::ONE)])
    }

    pub fn minus(&mut self, a: NodeId, b: NodeId) -> NodeId {
        self.sum([(IBig::ONE, a), (IBig::NEG_ONE, b)])
    }

    pub fn negate(&mut self, a: NodeId) -> NodeId {
        self.sum([(IBig::NEG_ONE, a)])
    }

    /// A node as a constant factor times the rest.
    fn factor(&self, id: NodeId) -> (IBig, NodeId) {
        match self.node(id) {
            Node::Const(value) => (value.clone(), NodeId::ONE),
            Node::Sum(terms, constant) if terms.len() == 1 && constant.is_zero() => terms[0].clone(),
            _ => (IBig::ONE, id),
        }
    }

    pub fn times(&mut self, a: NodeId, b: NodeId) -> Result<NodeId> {
        if a == NodeId::ONE || b == NodeId::ONE {
            return Ok(if a == NodeId::ONE { b } else { a });
        }
        NUMBER_BITS.check(number::bits(&self.bounds(a).magnitude()) + number::bits(&self.bounds(b).magnitude()))?;
        let ((first, a), (second, b)) = (self.factor(a), self.factor(b));
        let (a, b) = (a.min(b), a.max(b));
        let product = match (self.is_truth(a), self.is_truth(b)) {
            (true, true) => self.all([a, b]),
            (true, false) => self.choose(a, b, NodeId::ZERO),
            (false, true) => self.choose(b, a, NodeId::ZERO),
            (false, false) => self.add(Node::Mul(a, b)),
        };
        Ok(self.sum([(first * second, product)]))
    }

    pub fn quotient(&mut self, a: NodeId, b: NodeId) -> NodeId {
        match (self.value(a), self.value(b)) {
            (Some(a), Some(b)) => self.constant(number::divide(a, b).0),
            _ if b == NodeId::ONE => a,
            _ => self.add(Node::Div(a, b)),
        }
    }

    pub fn remainder(&mut self, a: NodeId, b: NodeId) -> NodeId {
        match (self.value(a), self.value(b)) {
            (Some(a), Some(b)) => self.constant(number::divide(a, b).1),
            _ if b == NodeId::ONE => NodeId::ZERO,
            _ => self.add(Node::Mod(a, b)),
        }
    }

    /// A negative exponent counts as 0.
    pub fn power(&mut self, a: NodeId, exponent: NodeId) -> Result<NodeId> {
        let b = if self.bounds(exponent).is_natural() {
            exponent
        } else {
            self.extreme(vec![exponent, NodeId::ZERO], true)
        };
        NUMBER_BITS.check(number::power_bits(&self.bounds(a).magnitude(), &self.bounds(b).high))?;
        Ok(match (self.value(a), self.value(b)) {
            (Some(a), Some(b)) => self.constant(number::power(a, b)),
            _ if b == NodeId::ZERO => NodeId::ONE,
            _ if b == NodeId::ONE => a,
            (_, Some(b)) if *b == IBig::from(2) => self.times(a, a)?,
            _ => self.add(Node::Pow(a, b)),
        })
    }

    pub fn abs(&mut self, a: NodeId) -> NodeId {
        match self.value(a) {
            Some(value) => self.constant(value.abs()),
            None if self.bounds(a).is_natural() => a,
            None => self.add(Node::Abs(a)),
        }
    }

    /// The greatest or the least of one or more items.
    pub fn extreme(&mut self, mut items: Vec<NodeId>, greatest: bool) -> NodeId {
        items.sort_unstable();
        items.dedup();
        if let [item] = items[..] {
            return item;
        }
        let node = self.add(if greatest { Node::Max(items.into()) } else { Node::Min(items.into()) });
        let bounds = self.bounds(node);
        if bounds.low == bounds.high { self.constant(bounds.low.clone()) } else { node }
    }

    /// One of one or more items, by an index counted from 0.
    pub fn element(&mut self, index: NodeId, items: Vec<NodeId>) -> NodeId {
        match self.value(index) {
            Some(at) => *usize::try_from(at).ok().and_then(|at| items.get(at)).unwrap_or(&items[0]),
            None if items.iter().all(|&item| item == items[0]) => items[0],
            None => self.add(Node::Element(index, items.into())),
        }
    }

    pub fn choose(&mut self, condition: NodeId, chosen: NodeId, otherwise: NodeId) -> NodeId {
        self.element(condition, vec![otherwise, chosen])
    }
}
