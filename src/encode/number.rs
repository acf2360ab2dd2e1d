//! The form of each numeric node.
//!
//! An operator on operands with few values is a table from their direct literals to the result's. `min` and `max`
//! use the order encoding. Anything larger goes to the binary circuits.

use std::collections::BTreeMap;

use dashu_base::Abs;
use dashu_int::IBig;

use super::Encoder;
use super::form::{Form, Piece};
use super::integer::MOST_UNARY;
use super::totalizer::{Ladder, Window};
use crate::limits::deeper;
use crate::model::bounds::{self, Bounds};
use crate::model::{Node, NodeId, number};
use crate::sat::Lit;

/// An operator with more pairs of operands than this is a circuit.
const MOST_PAIRS: u64 = 2500;
/// `min`, `max` and indexing are unary while no operand has more values than this.
const MOST_VALUES: u64 = 256;

impl Encoder<'_> {
    /// Bounds that follow from the narrowed domains of the variables.
    pub(super) fn node_bounds(&mut self, id: NodeId) -> Bounds {
        if !self.bounds.contains_key(&id) {
            let node = self.model.node(id);
            if !node.is_condition() {
                deeper(|| node.for_each_operand(|operand| _ = self.node_bounds(operand)));
            }
            let bounds =
                bounds::of_node(node, self.model.base, |var| self.domains.ends(var), |operand| &self.bounds[&operand]);
            self.bounds.insert(id, bounds);
        }
        self.bounds[&id].clone()
    }

    /// The tighter of a node's bounds and its form's.
    pub fn tight_bounds(&mut self, id: NodeId) -> Bounds {
        let (of_node, form) = (self.node_bounds(id), self.form(id));
        let of_form = self.form_bounds(&form);
        let low = of_node.low.max(of_form.low);
        Bounds::new(low.clone(), of_node.high.min(of_form.high).max(low))
    }

    /// At most how many values a node has.
    pub(super) fn size(&mut self, id: NodeId) -> u64 {
        let (bounds, form) = (self.tight_bounds(id), self.form(id));
        let combinations =
            form.terms.iter().fold(1u64, |size, (_, piece)| size.saturating_mul(self.piece_domain(*piece).size()));
        u64::try_from(bounds.high - bounds.low + IBig::ONE).unwrap_or(u64::MAX).min(combinations)
    }

    /// A node as at most one piece that is not wide. It keeps that form from here on.
    pub(super) fn as_one_piece(&mut self, id: NodeId) -> Option<Form> {
        (self.size(id) <= MOST_UNARY).then_some(())?;
        let form = self.form(id);
        let form = self.collapsed(&form, Window::ALL).or_else(|| self.decoded(id))?;
        form.terms.iter().all(|(_, piece)| self.piece_domain(*piece).size() <= MOST_UNARY).then_some(())?;
        self.forms.insert(id, form.clone());
        Some(form)
    }

    /// One literal for each value of a node that had to be added in binary.
    fn decoded(&mut self, id: NodeId) -> Option<Form> {
        let bounds = self.tight_bounds(id);
        let count = u64::try_from(&bounds.high - &bounds.low).ok().filter(|&count| count < MOST_VALUES)?;
        let (offset, bits) = self.binary(id);
        let values = (0..=count).map(|above| &bounds.low + above);
        let cases: Vec<_> =
            values.map(|value| (value.clone(), self.and(Self::bits_spelling(&bits, &(value - &offset))))).collect();
        self.add(cases.iter().map(|&(_, lit)| lit));
        Some(self.form_of_cases(cases))
    }

    pub(super) fn node_cases(&mut self, id: NodeId) -> Option<Vec<(IBig, Lit)>> {
        let form = self.as_one_piece(id)?;
        self.cases(&form)
    }

    pub(super) fn form(&mut self, id: NodeId) -> Form {
        match self.model.node(id) {
            Node::Const(value) => Form::constant(value.clone()),
            Node::Var(var) => self.var_form(*var),
            node if node.is_condition() => {
                let bit = Piece::Bit(self.lit(id));
                self.tidied(Form::of(bit))
            }
            _ if self.is_stopped() => Form::default(),
            node => self.forms.get(&id).cloned().unwrap_or_else(|| {
                let form = deeper(|| self.define_form(id, node));
                let form = self.tidied(form);
                self.forms.insert(id, form.clone());
                form
            }),
        }
    }

    fn define_form(&mut self, id: NodeId, node: &Node) -> Form {
        let mut sum = Form::default();
        match *node {
            Node::Word(ref digits) => {
                let mut weight = IBig::ONE;
                for &digit in digits.iter().rev() {
                    sum.add(&weight, &self.form(digit));
                    weight *= self.model.base;
                    if sum.terms.len() > MOST_VALUES as usize && sum.terms.len().is_power_of_two() {
                        sum = self.tidied(sum);
                    }
                }
                sum
            }
            Node::Sum(ref terms, ref constant) => {
                terms.iter().for_each(|(factor, term)| sum.add(factor, &self.form(*term)));
                sum.constant += constant;
                sum
            }
            Node::Mul(a, b) => match (self.form(a), self.form(b)) {
                (known, other) | (other, known) if known.terms.is_empty() => {
                    sum.add(&known.constant, &other);
                    sum
                }
                _ => self.tabulated(a, b, |a, b| Some(a * b)).unwrap_or_else(|| self.product(a, b)),
            },
            Node::Div(a, b) => self
                .tabulated(a, b, |a, b| Some(number::divide(a, b).0))
                .unwrap_or_else(|| self.division(a, b)[0].clone()),
            Node::Mod(a, b) => match (self.form(a), self.form(b)) {
                (dividend, divisor) if divisor.terms.is_empty() && divisor.constant > IBig::ZERO => {
                    self.residue(dividend, &divisor.constant)
                }
                _ => self
                    .tabulated(a, b, |a, b| Some(number::divide(a, b).1))
                    .unwrap_or_else(|| self.division(a, b)[1].clone()),
            },
            Node::Pow(a, b) => {
                let cap = self.caps.get(&id).cloned().unwrap_or_else(|| self.node_bounds(id).magnitude());
                let power = |a: &IBig, b: &IBig| {
                    let fits = !number::is_negative(b) && number::power_bits(a, b) <= number::bits(&cap).max(1);
                    fits.then(|| number::power(a, b)).filter(|power| power.abs() <= cap)
                };
                self.tabulated(a, b, power).unwrap_or_else(|| self.power(a, b, &cap))
            }
            Node::Abs(a) => self.tabulated(a, NodeId::ZERO, |a, _| Some(a.abs())).unwrap_or_else(|| {
                let (form, bounds) = (self.form(a), self.node_bounds(id));
                let negative = self.node_at_most(a, &IBig::NEG_ONE);
                self.choice_in_binary(&[(negative, form.negated()), (!negative, form)], &bounds)
            }),
            Node::Min(ref items) => self.greatest(items, IBig::NEG_ONE).negated(),
            Node::Max(ref items) => self.greatest(items, IBig::ONE),
            Node::Element(index, ref items) => self.element(id, index, items),
            _ => sum,
        }
    }

    /// A function of two nodes with few pairs of values. Pairs for which it gives `None` are ruled out.
    fn tabulated(&mut self, a: NodeId, b: NodeId, function: impl Fn(&IBig, &IBig) -> Option<IBig>) -> Option<Form> {
        let pairs = if a == b { self.size(a) } else { self.size(a).saturating_mul(self.size(b)) };
        (pairs <= MOST_PAIRS).then_some(())?;
        let first = self.node_cases(a)?;
        if a == b {
            return Some(self.mapped(first, |value| function(value, value)));
        }
        let second = self.node_cases(b)?;
        match (&first[..], &second[..]) {
            (_, [(known, _)]) => return Some(self.mapped(first, |value| function(value, known))),
            ([(known, _)], _) => return Some(self.mapped(second, |value| function(known, value))),
            _ => {}
        }
        let mut results: BTreeMap<IBig, Vec<[Lit; 2]>> = BTreeMap::new();
        for ((x, x_is), (y, y_is)) in first.iter().flat_map(|x| second.iter().map(move |y| (x, y))) {
            match function(x, y) {
                Some(result) => results.entry(result).or_default().push([*x_is, *y_is]),
                None => self.add([!*x_is, !*y_is]),
            }
        }
        let mut cases = Vec::new();
        for (result, pairs) in results {
            let is = self.fresh();
            pairs.iter().for_each(|&[x, y]| self.add([!x, !y, is]));
            (0..2).for_each(|side| self.add(pairs.iter().map(|pair| pair[side]).chain([!is])));
            cases.push((result, is));
        }
        Some(self.exactly_one_of(cases))
    }

    fn exactly_one_of(&mut self, cases: Vec<(IBig, Lit)>) -> Form {
        let lits: Vec<Lit> = cases.iter().map(|&(_, lit)| lit).collect();
        self.at_most_one(&lits, &[]);
        self.add(lits);
        self.form_of_cases(cases)
    }

    /// A function of a number that is given by its cases. Values for which it gives `None` are ruled out.
    pub(super) fn mapped(&mut self, cases: Vec<(IBig, Lit)>, function: impl Fn(&IBig) -> Option<IBig>) -> Form {
        let mut results: BTreeMap<IBig, Vec<Lit>> = BTreeMap::new();
        for (value, lit) in cases {
            match function(&value) {
                Some(result) => results.entry(result).or_default().push(lit),
                None => self.add([!lit]),
            }
        }
        let is_merged = results.values().any(|lits| lits.len() > 1);
        let cases = results.into_iter().map(|(result, lits)| (result, self.or(lits))).collect();
        if is_merged { self.exactly_one_of(cases) } else { self.form_of_cases(cases) }
    }

    /// The greatest of some items, each times a sign.
    fn greatest(&mut self, items: &[NodeId], sign: IBig) -> Form {
        let signed = |form: &Form| if sign.is_one() { form.clone() } else { form.negated() };
        let ladder = |&item: &NodeId| {
            let form = signed(
                &Some(item).filter(|&item| self.size(item) <= MOST_VALUES).and_then(|item| self.as_one_piece(item))?,
            );
            self.totalizer_cost(&form, Window::ALL)?;
            self.totalize(&form, Window::ALL, 1).pop()
        };
        if let Some(ladders) = items.iter().map(ladder).collect::<Option<Vec<Ladder>>>() {
            let least = ladders.iter().map(|ladder| ladder.0[0].0).max().unwrap_or(0);
            let mut values: Vec<i64> =
                ladders.iter().flat_map(|ladder| &ladder.0).map(|step| step.0).filter(|&v| v >= least).collect();
            values.sort_unstable();
            values.dedup();
            if values.len() as u64 <= MOST_UNARY {
                let steps: Vec<_> =
                    values.into_iter().map(|v| (v, self.or(ladders.iter().map(|ladder| ladder.at_least(v))))).collect();
                steps.windows(2).for_each(|pair| self.add([pair[0].1, !pair[1].1]));
                return self.form_of_ladder(&Ladder(steps));
            }
        }
        let mut best = signed(&self.form(items[0]));
        for &item in &items[1..] {
            let other = signed(&self.form(item));
            let (a, b) = (self.form_bounds(&best), self.form_bounds(&other));
            let stays = self.form_at_most(&other.clone().minus(&best), &IBig::ZERO);
            best = self.choice_in_binary(
                &[(stays, best), (!stays, other)],
                &Bounds::new(a.low.max(b.low), a.high.max(b.high)),
            );
        }
        best
    }

    fn element(&mut self, id: NodeId, index: NodeId, items: &[NodeId]) -> Form {
        let mut chosen: Vec<Lit> = (0..items.len()).map(|at| self.node_equals(index, &at.into())).collect();
        let reach = self.tight_bounds(index);
        if !reach.is_natural() || reach.high >= items.len().into() {
            chosen[0] = !self.or(chosen[1..].iter().copied());
        }
        let options: Vec<(Lit, NodeId)> = chosen
            .into_iter()
            .zip(items.iter().copied())
            .filter(|&(lit, _)| self.simplest(lit) != Lit::FALSE)
            .collect();
        let is_known = |encoder: &mut Self, item| encoder.form(item).terms.is_empty();
        if options.iter().all(|&(_, item)| is_known(self, item)) {
            let cases = options.iter().map(|&(lit, item)| (self.form(item).constant, lit)).collect();
            return self.mapped(cases, |value| Some(value.clone()));
        }
        let unary = |&(_, item): &(Lit, NodeId)| {
            Some(item).filter(|&item| self.size(item) <= MOST_VALUES).and_then(|item| self.node_cases(item))
        };
        let Some(all) = options.iter().map(unary).collect::<Option<Vec<_>>>() else {
            let (options, bounds): (Vec<_>, _) =
                (options.iter().map(|&(lit, item)| (lit, self.form(item))).collect(), self.node_bounds(id));
            return self.choice_in_binary(&options, &bounds);
        };
        let mut ways: BTreeMap<IBig, Vec<(Lit, Lit)>> = BTreeMap::new();
        for (&(chosen, _), cases) in options.iter().zip(all) {
            cases.into_iter().for_each(|(value, has)| ways.entry(value).or_default().push((chosen, has)));
        }
        let mut cases = Vec::new();
        for (value, ways) in ways {
            let is = self.fresh();
            for &(chosen, has) in &ways {
                self.add([!chosen, !has, is]);
                self.add([!chosen, has, !is]);
            }
            self.add(ways.iter().map(|&(chosen, _)| chosen).chain([!is]));
            self.add(ways.iter().map(|&(_, has)| has).chain([!is]));
            cases.push((value, is));
        }
        self.exactly_one_of(cases)
    }
}
