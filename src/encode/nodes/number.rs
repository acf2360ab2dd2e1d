//! The linear expression of each numeric node.
//!
//! An operator on operands with few values goes case by case, and `min` and `max` use the order encoding. Anything
//! larger goes to the binary circuits.

use dashu_base::Abs;
use dashu_int::IBig;

use super::caption::caption;
use super::translator::Translator;
use crate::encode::literals::bits;
use crate::encode::literals::cases::Cases;
use crate::encode::sums::circuits::{self, Binary, Division};
use crate::encode::sums::expression::{Atom, Expression};
use crate::encode::sums::totalizer::{self, Ordered, Window};
use crate::encode::sums::{adder, functions};
use crate::encode::variables::sums;
use crate::limits::deeper;
use crate::model::bounds::Bounds;
use crate::model::{Node, NodeId, number};
use crate::sat::Lit;

impl Translator<'_> {
    pub fn expression(&mut self, id: NodeId) -> Expression {
        let node = match self.model.node(id) {
            Node::Const(value) => return Expression::constant(value.clone()),
            Node::Var(var) => return self.vars.expression(*var),
            node if node.is_condition() => return Expression::from(Atom::Bit(self.lit(id))).tidied(self.ints()),
            node => node,
        };
        if self.gates().is_stopped() {
            return Expression::default();
        } else if let Some(known) = self.expressions.get(&id) {
            return known.clone();
        }
        let expression = deeper(|| self.define_expression(id, node)).tidied(self.ints());
        self.remember(id, &expression);
        expression
    }

    fn remember(&mut self, id: NodeId, expression: &Expression) {
        self.expressions.insert(id, expression.clone());
        if let [(factor, Atom::Int(int))] = &expression.terms[..]
            && self.vars.ints.gates.notes.is_some()
            && factor.is_one()
            && expression.constant.is_zero()
            && self.vars.ints[*int].var.is_none()
        {
            self.vars.ints[*int].label = caption(self.model, self.vars.names, id);
            self.vars.ints.name_literals(*int);
        }
    }

    /// The tighter of a node's own bounds and its expression's.
    pub fn bounds(&mut self, id: NodeId) -> Bounds {
        let of_node = self.node_bounds(id);
        let of_expression = self.expression(id).bounds(self.ints());
        let low = of_node.low.max(of_expression.low);
        // They cross only where the formula has no model.
        Bounds::new(low.clone(), of_node.high.min(of_expression.high).max(low))
    }

    /// At most how many values a node has.
    pub(super) fn size(&mut self, id: NodeId) -> u64 {
        let in_range = u64::try_from(self.bounds(id).spread() + IBig::ONE).unwrap_or(u64::MAX);
        let terms = self.expression(id).terms;
        let combinations =
            terms.iter().map(|(_, atom)| atom.domain(&self.vars.ints).size()).fold(1, u64::saturating_mul);
        in_range.min(combinations)
    }

    /// A node as at most one unary atom. It keeps that form from here on.
    pub(super) fn as_atom(&mut self, id: NodeId) -> Option<Expression> {
        if self.size(id) > self.gates().tuning.most_unary {
            return None;
        }
        let sum = self.expression(id);
        let atom = sums::collapsed(&mut self.vars, &sum, Window::ALL).or_else(|| self.decoded(id))?;
        if !atom.is_unary(self.ints()) {
            return None;
        }
        self.remember(id, &atom);
        Some(atom)
    }

    /// One literal for each value of a node that had to be added in binary.
    fn decoded(&mut self, id: NodeId) -> Option<Expression> {
        let bounds = self.bounds(id);
        let spread = u64::try_from(bounds.spread()).ok().filter(|&spread| spread < self.gates().tuning.most_listed)?;
        let binary = self.binary(id);
        let mut cases = Vec::new();
        for value in (0..=spread).map(|above| &bounds.low + above) {
            let is = self.gates().and(bits::spelling(&binary.bits, &(&value - &binary.offset)));
            cases.push((value, is));
        }
        self.gates().add(cases.iter().map(|&(_, lit)| lit));
        Some(Expression::of_cases(self.ints(), cases))
    }

    pub(super) fn cases(&mut self, id: NodeId) -> Option<Cases> {
        self.as_atom(id)?.cases(self.ints())
    }

    fn is_listed(&mut self, id: NodeId) -> bool {
        self.size(id) <= self.gates().tuning.most_listed
    }

    pub(super) fn binary(&mut self, id: NodeId) -> Binary {
        if let Some(known) = self.binaries.get(&id) {
            return known.clone();
        }
        let sum = self.expression(id);
        let bounds = self.bounds(id);
        let binary = Binary::of(self.ints(), &sum, bounds);
        self.binaries.insert(id, binary.clone());
        binary
    }

    fn define_expression(&mut self, id: NodeId, node: &Node) -> Expression {
        match *node {
            Node::Word(ref digits) => self.word(digits),
            Node::Sum(ref terms, ref constant) => {
                let mut sum = Expression::constant(constant.clone());
                for (factor, term) in terms {
                    sum.add(factor, &self.expression(*term));
                }
                sum
            }
            Node::Mul(a, b) => self.product(a, b),
            Node::Div(a, b) => {
                let by_cases = self.by_cases(a, b, |a, b| Some(number::divide(a, b).0));
                by_cases.unwrap_or_else(|| self.division(a, b).quotient)
            }
            Node::Mod(a, b) => self.remainder(a, b),
            Node::Pow(a, b) => self.power(id, a, b),
            Node::Abs(a) => self.by_cases(a, a, |a, _| Some(a.abs())).unwrap_or_else(|| {
                let sum = self.expression(a);
                let bounds = self.node_bounds(id);
                let is_negative = self.at_most(a, &IBig::NEG_ONE);
                circuits::chosen(self.ints(), &[(is_negative, sum.negated()), (!is_negative, sum)], &bounds)
            }),
            Node::Min(ref items) => self.greatest(items, &IBig::NEG_ONE).negated(),
            Node::Max(ref items) => self.greatest(items, &IBig::ONE),
            Node::Element(index, ref items) => self.element(id, index, items),
            _ => unreachable!("constants, variables and conditions need no definition"),
        }
    }

    fn word(&mut self, digits: &[NodeId]) -> Expression {
        // Each weight of a very long word is a large number, so like terms are merged on the way.
        const FEW_TERMS: usize = 256;
        let mut sum = Expression::default();
        let mut weight = IBig::ONE;
        for &digit in digits.iter().rev() {
            sum.add(&weight, &self.expression(digit));
            weight *= self.model.base;
            if sum.terms.len() > FEW_TERMS && sum.terms.len().is_power_of_two() {
                sum = sum.tidied(self.ints());
            }
        }
        sum
    }

    /// A function of two nodes with few pairs of values. Pairs for which it gives `None` are ruled out.
    fn by_cases(
        &mut self,
        a: NodeId,
        b: NodeId,
        function: impl Fn(&IBig, &IBig) -> Option<IBig>,
    ) -> Option<Expression> {
        let pairs = if a == b { self.size(a) } else { self.size(a).saturating_mul(self.size(b)) };
        if pairs > self.gates().tuning.most_pairs {
            return None;
        }
        let first = self.cases(a)?;
        if a == b {
            return Some(functions::of_one(self.ints(), first, |value| function(value, value)));
        }
        let second = self.cases(b)?;
        Some(functions::of_two(self.ints(), first, second, function))
    }

    fn product(&mut self, a: NodeId, b: NodeId) -> Expression {
        let first = self.expression(a);
        let second = self.expression(b);
        for (known, other) in [(&first, &second), (&second, &first)] {
            if let Some(factor) = known.as_constant() {
                let mut multiple = Expression::default();
                multiple.add(factor, other);
                return multiple;
            }
        }
        self.by_cases(a, b, |a, b| Some(a * b)).unwrap_or_else(|| {
            let first = self.binary(a);
            let second = self.binary(b);
            circuits::multiply(self.ints(), &first, &second)
        })
    }

    fn remainder(&mut self, a: NodeId, b: NodeId) -> Expression {
        let dividend = self.expression(a);
        match self.expression(b).as_constant() {
            Some(modulus) if *modulus > IBig::ZERO => sums::residue(&mut self.vars, dividend, modulus),
            _ => {
                let by_cases = self.by_cases(a, b, |a, b| Some(number::divide(a, b).1));
                by_cases.unwrap_or_else(|| self.division(a, b).remainder)
            }
        }
    }

    fn division(&mut self, a: NodeId, b: NodeId) -> Division {
        if let Some(known) = self.divisions.get(&(a, b)) {
            return known.clone();
        }
        let dividend = self.expression(a);
        let bounds = self.bounds(a);
        let divisor = self.binary(b);
        let division = circuits::divide(self.ints(), dividend, &bounds, &divisor);
        self.divisions.insert((a, b), division.clone());
        division
    }

    fn power(&mut self, id: NodeId, base: NodeId, exponent: NodeId) -> Expression {
        let cap = self.caps.get(&id).cloned().unwrap_or_else(|| self.node_bounds(id).magnitude());
        let capped = |a: &IBig, b: &IBig| {
            let may_fit = !number::is_negative(b) && number::power_bits(a, b) <= number::bits(&cap).max(1);
            may_fit.then(|| number::power(a, b)).filter(|power| power.abs() <= cap)
        };
        self.by_cases(base, exponent, capped).unwrap_or_else(|| {
            let factor = self.expression(base);
            let bounds = self.bounds(base);
            let times = self.expression(exponent);
            let most_times = self.bounds(exponent).high.max(IBig::ZERO);
            let bits = adder::add(self.ints(), &times, &Bounds::new(0, most_times));
            circuits::power(self.ints(), &factor, &bounds, &bits, &cap)
        })
    }

    /// A multiple of a node in the order encoding, if it has few values.
    fn ordered(&mut self, id: NodeId, factor: &IBig) -> Option<Ordered> {
        if !self.is_listed(id) {
            return None;
        }
        let mut multiple = Expression::default();
        multiple.add(factor, &self.as_atom(id)?);
        totalizer::cost(self.ints(), &multiple, Window::ALL, 1)?;
        totalizer::add(self.ints(), &multiple, Window::ALL, 1).pop()
    }

    /// The greatest of some items, each times a sign.
    fn greatest(&mut self, items: &[NodeId], sign: &IBig) -> Expression {
        let ordered: Option<Vec<Ordered>> = items.iter().map(|&item| self.ordered(item, sign)).collect();
        if let Some(greatest) = ordered.and_then(|numbers| functions::greatest(self.ints(), &numbers)) {
            return greatest;
        }
        let mut best = None;
        for &item in items {
            let mut signed = Expression::default();
            signed.add(sign, &self.expression(item));
            best = Some(match best {
                Some(best) => circuits::greater(self.ints(), best, signed),
                None => signed,
            });
        }
        best.expect("the model has no `min` or `max` of nothing")
    }

    /// The items that an index can choose, each with the literal that it does. Out of range, it chooses the first.
    fn options(&mut self, index: NodeId, items: &[NodeId]) -> Vec<(Lit, NodeId)> {
        let mut chosen: Vec<Lit> = (0..items.len()).map(|at| self.equals(index, &at.into())).collect();
        let reach = self.bounds(index);
        if !reach.is_natural() || reach.high >= items.len().into() {
            chosen[0] = !self.gates().or(chosen[1..].iter().copied());
        }
        let options = chosen.into_iter().zip(items.iter().copied());
        options.filter(|&(lit, _)| self.gates().simplest(lit) != Lit::FALSE).collect()
    }

    fn element(&mut self, id: NodeId, index: NodeId, items: &[NodeId]) -> Expression {
        let options = self.options(index, items);
        let constant = |&(lit, item): &(Lit, NodeId)| Some((self.expression(item).as_constant()?.clone(), lit));
        if let Some(cases) = options.iter().map(constant).collect() {
            return functions::of_one(self.ints(), cases, |value| Some(value.clone()));
        }
        let listed =
            |&(lit, item): &(Lit, NodeId)| if self.is_listed(item) { Some((lit, self.cases(item)?)) } else { None };
        if let Some(options) = options.iter().map(listed).collect() {
            return functions::chosen(self.ints(), options);
        }
        let options: Vec<_> = options.into_iter().map(|(lit, item)| (lit, self.expression(item))).collect();
        let bounds = self.node_bounds(id);
        circuits::chosen(self.ints(), &options, &bounds)
    }
}
