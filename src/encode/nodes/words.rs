//! Compares two words digit by digit, as a dictionary does.
//!
//! The first place in which they differ decides, so one pair of digits can settle what adders would need all of them
//! for. Each pair of digits gets its literals once, however many words it stands in.

use dashu_int::IBig;

use super::translator::Translator;
use crate::encode::sums::compare;
use crate::encode::variables::sums;
use crate::model::{Model, Node, NodeId};
use crate::sat::Lit;

/// The digits of two words in each place, the units first.
pub(super) type Places = Vec<(NodeId, NodeId)>;

/// `None` unless both are words.
pub(super) fn places(model: &Model, a: NodeId, b: NodeId) -> Option<Places> {
    let (Node::Word(a), Node::Word(b)) = (model.node(a), model.node(b)) else { return None };
    let digit = |word: &[NodeId], place: usize| word.iter().rev().nth(place).copied().unwrap_or(NodeId::ZERO);
    Some((0..a.len().max(b.len())).map(|place| (digit(a, place), digit(b, place))).collect())
}

impl Translator<'_> {
    /// The places of a comparison that says no more than which of two words is less, or whether they are equal.
    pub(super) fn compared_words(&mut self, condition: &Node) -> Option<Places> {
        let (a, b) = self.model.compared_words(condition).filter(|_| self.gates().tuning.compare_digits)?;
        places(self.model, a, b)
    }

    /// Whether the first word is less than the second, or else `if_equal`.
    pub(super) fn word_is_less(&mut self, places: &Places, if_equal: bool) -> Lit {
        let mut is_less = Lit::constant(if_equal);
        for &(a, b) in places {
            let below = self.digit_is_less(a, b);
            let above = self.digit_is_less(b, a);
            let gates = self.gates();
            let is_passed_on = gates.and([!above, is_less]);
            is_less = gates.or([below, is_passed_on]);
        }
        is_less
    }

    pub(super) fn words_are_equal(&mut self, places: &Places) -> Lit {
        let each: Vec<Lit> = places.iter().map(|&(a, b)| self.digits_are_equal(a.min(b), a.max(b))).collect();
        self.gates().and(each)
    }

    fn digit_is_less(&mut self, a: NodeId, b: NodeId) -> Lit {
        if let Some(&known) = self.lesser_digits.get(&(a, b)) {
            return known;
        }
        let difference = self.expression(a).minus(&self.expression(b));
        let is_less = compare::at_most(self.ints(), &difference, &IBig::NEG_ONE);
        self.lesser_digits.insert((a, b), is_less);
        is_less
    }

    fn digits_are_equal(&mut self, a: NodeId, b: NodeId) -> Lit {
        if let Some(&known) = self.equal_digits.get(&(a, b)) {
            return known;
        }
        let vars = self.model.var_of(a).zip(self.model.var_of(b));
        if vars.is_some_and(|(a, b)| self.vars.houses.differ(a, b)) {
            return Lit::FALSE;
        }
        let difference = self.expression(a).minus(&self.expression(b));
        let are_equal = sums::equals(&mut self.vars, &difference, &IBig::ZERO);
        self.equal_digits.insert((a, b), are_equal);
        are_equal
    }

    /// For each pair of items, whether they are equal. `None` unless all are words.
    pub(super) fn clashes_of_words(&mut self, items: &[NodeId]) -> Option<Vec<Lit>> {
        let are_words = items.iter().all(|&item| matches!(self.model.node(item), Node::Word(_)));
        if !are_words || !self.gates().tuning.compare_digits {
            return None;
        }
        let mut clashes = Vec::new();
        for (at, &a) in items.iter().enumerate() {
            for &b in &items[..at] {
                if self.gates().is_stopped() {
                    return Some(clashes);
                }
                clashes.push(self.words_are_equal(&places(self.model, a, b)?));
            }
        }
        Some(clashes)
    }
}
