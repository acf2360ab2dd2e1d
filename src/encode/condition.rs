//! Conditions. One that must hold becomes clauses directly, and one inside another gets a literal.

use dashu_int::IBig;

use super::Encoder;
use super::cardinality::MOST_SPELLED_OUT;
use super::form::Form;
use super::integer::MOST_UNARY;
use crate::limits::deeper;
use crate::model::bounds::Bounds;
use crate::model::{Node, NodeId, number};
use crate::sat::Lit;

/// A guard longer than this is no longer copied into each clause under it.
const LONGEST_GUARD: usize = 4;

impl Encoder<'_> {
    /// Requires a condition to have a truth, wherever every literal of `unless` is false.
    pub(super) fn post(&mut self, id: NodeId, truth: bool, unless: &[Lit]) {
        let model = self.model;
        if unless.iter().any(|&lit| self.simplest(lit) == Lit::TRUE) {
            return;
        }
        let unless: Vec<Lit> = unless.iter().copied().filter(|&lit| self.simplest(lit) != Lit::FALSE).collect();
        let is_plain =
            self.lits.contains_key(&id) || (unless.len() > LONGEST_GUARD && !matches!(model.node(id), Node::Not(_)));
        deeper(|| match (model.node(id), truth) {
            _ if is_plain => self.post_literal(id, truth, &unless),
            (Node::Not(inner), _) => self.post(*inner, !truth, &unless),
            (Node::And(items), true) | (Node::Or(items), false) if self.opened.insert((id, truth)) => {
                items.iter().for_each(|&item| self.post(item, truth, &unless));
            }
            (Node::Or(items), true) | (Node::And(items), false) => self.post_any(items, truth, unless.clone()),
            (Node::Xor(a, b), _) => {
                let (a, b) = (self.lit(*a), self.lit(*b).when(truth));
                self.add_unless(&unless, [a, b]);
                self.add_unless(&unless, [!a, !b]);
            }
            (Node::Eq(sum, value), true) => {
                self.post_within(*sum, Bounds::new(value.clone(), value.clone()), id, truth, &unless)
            }
            (Node::Le(sum, most), _) => {
                let Bounds { low, high } = self.node_bounds(*sum);
                let wanted = if truth { Bounds::new(low, most.clone()) } else { Bounds::new(most + IBig::ONE, high) };
                self.post_within(*sum, wanted, id, truth, &unless);
            }
            (Node::Eq(sum, value), false) => {
                let form = self.form(*sum);
                match self.partners(&form, value) {
                    Some([pairs, _]) => pairs.into_iter().for_each(|(a, b)| self.add_unless(&unless, [!a, !b])),
                    None => self.post_literal(id, truth, &unless),
                }
            }
            (Node::In(sum, set), _) => match Self::as_count(&self.form(*sum)) {
                Some((lits, least)) if lits.len() <= MOST_SPELLED_OUT => {
                    let is_member =
                        |count: usize| number::small(&(&least + count)).is_some_and(|total| set.contains(&total));
                    self.spell_out_count(&lits, |count| is_member(count) == truth, &unless);
                }
                _ => self.post_literal(id, truth, &unless),
            },
            (Node::Distinct(items), true) => self.require_distinct(items, &unless),
            (Node::Runs(cells, lengths), true) => {
                let cells: Vec<Lit> = cells.iter().map(|&cell| self.lit(cell)).collect();
                self.require_runs(&cells, lengths, &unless);
            }
            (Node::Connected(graph), _) => self.require_connected(graph),
            _ => self.post_literal(id, truth, &unless),
        });
    }

    fn post_literal(&mut self, id: NodeId, truth: bool, unless: &[Lit]) {
        let lit = self.lit(id);
        self.add_unless(unless, [lit.when(truth)]);
    }

    fn post_within(&mut self, sum: NodeId, wanted: Bounds, id: NodeId, truth: bool, unless: &[Lit]) {
        // A sum that several guarded comparisons share is worth a number of its own.
        let is_shared = !unless.is_empty() && !self.compared.insert(sum);
        let form = self.form(sum);
        if form.terms.len() <= 1 || (is_shared && form.terms.len() > 9) {
            self.post_literal(id, truth, unless);
        } else {
            self.require_within(form, &wanted, unless);
        }
    }

    /// Requires some item to have a truth. The most involved item is posted under the literals of the others.
    fn post_any(&mut self, items: &[NodeId], truth: bool, mut unless: Vec<Lit>) {
        let place = |&item: &NodeId| match self.model.node(item) {
            Node::Eq(..) if truth => self.model.given(item).filter(|&(var, _)| !self.plan.houses_of(var).is_empty()),
            _ => None,
        };
        let (places, mut items): (Vec<_>, Vec<_>) = (items.iter().filter_map(place).collect(), items.to_vec());
        let is_small = |var| self.domains.domain(var).size() <= 64;
        if places.len() > 1 && places.iter().all(|&(var, digit)| digit == places[0].1 && is_small(var)) {
            items.retain(|item| place(item).is_none());
            let members: Vec<_> = places.iter().map(|&(var, _)| self.var_integer(var)).collect();
            unless.push(self.presence(&members, places[0].1));
        }
        let involved = items
            .iter()
            .copied()
            .filter(|item| !self.lits.contains_key(item))
            .max_by_key(|&item| self.involvement(item));
        for item in items.into_iter().filter(|&item| Some(item) != involved) {
            unless.push(self.lit(item).when(truth));
        }
        match involved {
            Some(item) => self.post(item, truth, &unless),
            None => self.add(unless),
        }
    }

    fn involvement(&self, id: NodeId) -> usize {
        match self.model.node(id) {
            Node::Not(inner) => self.involvement(*inner),
            Node::Eq(sum, _) | Node::Le(sum, _) | Node::In(sum, _) => match self.model.node(*sum) {
                Node::Sum(terms, _) => 2 * terms.len(),
                _ => 0,
            },
            Node::Distinct(items) | Node::Runs(items, _) => 2 * items.len(),
            Node::And(_) | Node::Or(_) | Node::Xor(..) => 1,
            _ => 0,
        }
    }

    /// The literal of a condition.
    pub(super) fn lit(&mut self, id: NodeId) -> Lit {
        match self.model.node(id) {
            Node::Const(value) => Lit::constant(!value.is_zero()),
            Node::Var(var) => self.var_is(*var, 1),
            Node::Not(inner) => !self.lit(*inner),
            node => self.lits.get(&id).copied().unwrap_or_else(|| {
                let lit = if self.is_stopped() { Lit::FALSE } else { deeper(|| self.define(id, node)) };
                self.lits.insert(id, lit);
                lit
            }),
        }
    }

    fn define(&mut self, id: NodeId, node: &Node) -> Lit {
        let mut lits = |items: &[NodeId]| items.iter().map(|&item| self.lit(item)).collect::<Vec<_>>();
        match node {
            Node::And(items) => {
                let lits = lits(items);
                self.and(lits)
            }
            Node::Or(items) => {
                let lits = lits(items);
                self.or(lits)
            }
            Node::Xor(a, b) => {
                let lits = lits(&[*a, *b]);
                self.xor(lits[0], lits[1])
            }
            Node::Runs(cells, lengths) => {
                let lits = lits(cells);
                self.has_runs(&lits, lengths)
            }
            Node::Eq(sum, value) => self.node_equals(*sum, value),
            Node::Le(sum, most) => self.node_at_most(*sum, most),
            Node::Distinct(items) => self.are_distinct(items),
            Node::In(item, set) => {
                let is_member =
                    |value: &IBig| number::small(value).is_some_and(|value| set.binary_search(&value).is_ok());
                self.test_cases(*item, is_member).unwrap_or_else(|| {
                    let each: Vec<Lit> = set.iter().map(|&value| self.node_equals(*item, &value.into())).collect();
                    self.or(each)
                })
            }
            Node::Prime(item) => self.test_cases(*item, number::is_prime).unwrap_or_else(|| self.is_prime(*item)),
            Node::Perfect(item, degree) => self
                .test_cases(*item, |value| number::is_perfect(value, *degree))
                .unwrap_or_else(|| self.is_perfect(*item, *degree)),
            _ => self.node_equals(id, &IBig::ONE),
        }
    }

    /// Tries a test on each value of a node that has few.
    fn test_cases(&mut self, id: NodeId, test: impl Fn(&IBig) -> bool) -> Option<Lit> {
        let (values, lits): (Vec<IBig>, Vec<Lit>) = self.node_cases(id)?.into_iter().unzip();
        Some(self.among_cases(&lits, &values.iter().map(test).collect::<Vec<_>>()))
    }

    /// The form to compare. From its second comparison on, a long sum is added up once for all of them.
    fn comparable(&mut self, id: NodeId) -> Option<Form> {
        let form = self.form(id);
        let is_wide = form.terms.iter().any(|(_, piece)| self.piece_domain(*piece).size() > MOST_UNARY);
        if self.compared.insert(id) || (form.terms.len() <= 2 && !is_wide) {
            return Some(form);
        }
        self.as_one_piece(id)
    }

    pub(super) fn node_equals(&mut self, id: NodeId, value: &IBig) -> Lit {
        match self.comparable(id) {
            Some(form) => self.form_equals(&form, value),
            None => {
                let (offset, bits) = self.binary(id);
                self.and(Self::bits_spelling(&bits, &(value - offset)))
            }
        }
    }

    pub(super) fn node_at_most(&mut self, id: NodeId, most: &IBig) -> Lit {
        match self.comparable(id) {
            Some(form) => self.form_at_most(&form, most),
            None => {
                let (offset, bits) = self.binary(id);
                self.bits_at_most(&bits, &(most - offset))
            }
        }
    }
}
