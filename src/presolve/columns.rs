//! Writes arithmetic on words column by column, as it is done on paper.
//!
//! Each column is a small equation: its digits and the carry in equal the base times the carry out. The product
//! of two digits is a table to a low and a high digit. Small columns keep a conflict about the units from
//! dragging in the whole word, which is worth a factor of a hundred over adding whole words in binary.

use std::collections::BTreeMap;

use dashu_int::IBig;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Fact, FactKind, Linear, Plan, Role, Table, lattice};
use crate::limits::deeper;
use crate::model::bounds::{self, Bounds};
use crate::model::{Domain, Model, Node, NodeId, VarId, number};

/// An equation with more digits and products of digits than this is left to the binary encoders.
const MOST_ITEMS: usize = 4_000_000;
const MOST_PRODUCT_PLACES: usize = 200;
/// The largest variable that may stand in a column as it is.
const LARGEST_ITEM: i64 = 1 << 16;

#[derive(Clone, Copy)]
enum Digit {
    Known(i64),
    Var(VarId),
}

/// A sum that must come to 0: the weight of each variable in each place, and a constant.
#[derive(Default)]
struct Sheet {
    places: Vec<BTreeMap<VarId, i64>>,
    constant: IBig,
}

pub(super) struct Columns<'a> {
    model: &'a Model,
    base: i64,
    /// Nodes that some constraint keeps from being 0, and that can therefore be divided by.
    nonzero: FxHashSet<NodeId>,
    bounds: FxHashMap<NodeId, Bounds>,
    spelled: FxHashMap<NodeId, Vec<Digit>>,
    products: FxHashMap<(VarId, VarId), [VarId; 2]>,
    divisions: FxHashMap<(NodeId, NodeId), [Vec<Digit>; 2]>,
    constraint: usize,
    items: usize,
}

impl<'a> Columns<'a> {
    pub fn new(model: &'a Model, nonzero: FxHashSet<NodeId>) -> Columns<'a> {
        let (bounds, spelled, products, divisions) = Default::default();
        Columns {
            model,
            base: model.base.into(),
            nonzero,
            bounds,
            spelled,
            products,
            divisions,
            constraint: 0,
            items: 0,
        }
    }

    /// Adds the columns of a comparison of words. If it is anything else, adds nothing and returns false.
    pub fn lower(&mut self, plan: &mut Plan, node: NodeId, truth: bool, constraint: usize) -> bool {
        let (facts, vars) = (plan.facts.len(), plan.domains.len());
        (self.constraint, self.items) = (constraint, 0);
        let lowered = self.comparison(plan, node, truth).is_some();
        if !lowered {
            plan.facts.truncate(facts);
            plan.domains.truncate(vars);
        }
        if !plan.is_tuned() || (!lowered && self.items > 0) {
            (self.spelled, self.products, self.divisions) = Default::default();
        }
        lowered
    }

    fn comparison(&mut self, plan: &mut Plan, node: NodeId, truth: bool) -> Option<()> {
        let mut sheet = Sheet::default();
        let (subject, sign, target) = match (self.model.node(node), truth) {
            (Node::Eq(subject, target), true) => (*subject, None, target.clone()),
            (Node::Le(subject, most), true) => (*subject, Some(IBig::ONE), most.clone()),
            (Node::Le(subject, most), false) => (*subject, Some(IBig::NEG_ONE), most + IBig::ONE),
            (Node::Perfect(subject, degree), true) if self.has_word(*subject, 0) => {
                return self.perfect(plan, *subject, *degree);
            }
            _ => return None,
        };
        self.has_word(subject, 0).then_some(())?;
        let divisions = self.divisions.len();
        self.add(plan, &mut sheet, &IBig::ONE, subject)?;
        // The places of a quotient or a remainder are not columns that anyone wrote down.
        let written = self.divisions.len() == divisions;
        if let Some(sign) = sign {
            let Bounds { low, high } = self.bounds_of(subject);
            let slack =
                self.fresh_digits(plan, &if sign.is_one() { &target - low } else { high - &target }, usize::MAX)?;
            self.add_digits(&mut sheet, &sign, 0, &slack)?;
        }
        sheet.constant -= target;
        self.as_lattice(plan, &sheet).or_else(|| self.settle(plan, sheet, written))
    }

    /// For a sum of the puzzle's own digits whose columns are too crowded to say much.
    fn as_lattice(&self, plan: &mut Plan, sheet: &Sheet) -> Option<()> {
        const CROWDED: usize = 5;
        let crowd = |place: &BTreeMap<VarId, i64>| place.values().filter(|&&weight| weight != 0).count();
        (plan.is_tuned() && sheet.places.iter().map(crowd).max()? >= CROWDED).then_some(())?;
        let mut weights: BTreeMap<VarId, i128> = BTreeMap::new();
        for place in sheet.places.iter().rev() {
            weights
                .values_mut()
                .try_for_each(|weight| weight.checked_mul(self.base.into()).map(|shifted| *weight = shifted))?;
            for (&var, &weight) in place {
                let total = weights.entry(Some(var).filter(|var| var.index() < self.model.vars.len())?).or_default();
                *total = total.checked_add(weight.into())?;
            }
        }
        let terms: Vec<(i128, VarId)> = weights.into_iter().map(|(var, weight)| (weight, var)).collect();
        lattice::reformulate(plan, &terms, i128::try_from(-&sheet.constant).ok()?, self.base - 1, self.constraint)
    }

    fn perfect(&mut self, plan: &mut Plan, subject: NodeId, degree: u32) -> Option<()> {
        let most = number::root(&self.bounds_of(subject).high, degree);
        let root = self.fresh_digits(plan, &most, MOST_PRODUCT_PLACES)?;
        let other = if degree == 2 { root.clone() } else { self.spell_product(plan, &root, &root, &most.pow(2))? };
        let mut sheet = Sheet::default();
        self.add_product(plan, &mut sheet, &IBig::ONE, &root, &other)?;
        self.add(plan, &mut sheet, &IBig::NEG_ONE, subject)?;
        self.settle(plan, sheet, false)
    }

    fn has_word(&self, node: NodeId, depth: usize) -> bool {
        const DEEPEST: usize = 6;
        let mut found = matches!(self.model.node(node), Node::Word(_));
        if depth < DEEPEST
            && matches!(
                self.model.node(node),
                Node::Sum(..) | Node::Mul(..) | Node::Pow(..) | Node::Div(..) | Node::Mod(..)
            )
        {
            self.model.node(node).for_each_operand(|operand| found = found || self.has_word(operand, depth + 1));
        }
        found
    }

    fn bounds_of(&mut self, id: NodeId) -> Bounds {
        if !self.bounds.contains_key(&id) {
            let model = self.model;
            deeper(|| model.node(id).for_each_operand(|operand| _ = self.bounds_of(operand)));
            let ends = |var: VarId| model.vars[var.index()].domain.ends();
            self.bounds.insert(id, bounds::of_node(model.node(id), model.base, ends, |operand| &self.bounds[&operand]));
        }
        self.bounds[&id].clone()
    }

    /// Adds a multiple of a node.
    fn add(&mut self, plan: &mut Plan, sheet: &mut Sheet, factor: &IBig, node: NodeId) -> Option<()> {
        deeper(|| match self.model.node(node) {
            Node::Const(value) => {
                sheet.constant += factor * value;
                Some(())
            }
            Node::Var(var) => {
                (self.bounds_of(node).magnitude() <= LARGEST_ITEM.into()).then_some(())?;
                self.add_digits(sheet, factor, 0, &[Digit::Var(*var)])
            }
            Node::Sum(terms, constant) => {
                sheet.constant += factor * constant;
                terms.iter().try_for_each(|(inner, term)| self.add(plan, sheet, &(factor * inner), *term))
            }
            Node::Mul(a, b) => self.add_times(plan, sheet, factor, *a, *b),
            Node::Pow(a, exponent) => {
                let Node::Const(exponent) = self.model.node(*exponent) else { return None };
                let exponent =
                    usize::try_from(exponent).ok().filter(|exponent| (2..=MOST_PRODUCT_PLACES).contains(exponent))?;
                let (low, high) = (self.spell_power(plan, *a, exponent / 2)?, exponent - exponent / 2);
                let high = if high == exponent / 2 { low.clone() } else { self.spell_power(plan, *a, high)? };
                self.add_product(plan, sheet, factor, &low, &high)
            }
            Node::Word(_) | Node::Div(..) | Node::Mod(..) => {
                let digits = self.spell(plan, node)?;
                self.add_digits(sheet, factor, 0, &digits)
            }
            _ => None,
        })
    }

    /// A factor that may be negative has no digits, so it is multiplied out.
    fn add_times(&mut self, plan: &mut Plan, sheet: &mut Sheet, factor: &IBig, a: NodeId, b: NodeId) -> Option<()> {
        for (signed, other) in [(a, b), (b, a)] {
            if let Node::Sum(terms, constant) = self.model.node(signed)
                && !self.bounds_of(signed).is_natural()
            {
                self.add(plan, sheet, &(factor * constant), other)?;
                return terms
                    .iter()
                    .try_for_each(|(inner, term)| self.add_times(plan, sheet, &(factor * inner), *term, other));
            }
        }
        let (a, b) = (self.spell(plan, a)?, self.spell(plan, b)?);
        self.add_product(plan, sheet, factor, &a, &b)
    }

    /// Adds a multiple of some digits, the units first, moved left by some places.
    fn add_digits(&mut self, sheet: &mut Sheet, factor: &IBig, shift: usize, digits: &[Digit]) -> Option<()> {
        let sign = if number::is_negative(factor) { -1 } else { 1 };
        let weights = number::digits(factor, self.model.base);
        self.items += weights.len() * digits.len();
        (self.items <= MOST_ITEMS).then_some(())?;
        sheet
            .places
            .resize_with(sheet.places.len().max(shift + digits.len() + weights.len().max(1) - 1), BTreeMap::new);
        for (place, digit) in digits.iter().enumerate() {
            match *digit {
                Digit::Known(0) => {}
                Digit::Known(value) => sheet.constant += factor * value * IBig::from(self.base).pow(shift + place),
                Digit::Var(var) => {
                    for (further, weight) in weights.iter().enumerate() {
                        *sheet.places[shift + place + further].entry(var).or_default() += sign * weight;
                    }
                }
            }
        }
        Some(())
    }

    fn add_product(
        &mut self,
        plan: &mut Plan,
        sheet: &mut Sheet,
        factor: &IBig,
        a: &[Digit],
        b: &[Digit],
    ) -> Option<()> {
        (a.len().min(b.len()) <= MOST_PRODUCT_PLACES).then_some(())?;
        for (shift, &first) in a.iter().enumerate() {
            for (place, &second) in b.iter().enumerate() {
                match (first, second) {
                    (Digit::Known(known), other) | (other, Digit::Known(known)) => {
                        self.add_digits(sheet, &(factor * known), shift + place, &[other])?;
                    }
                    (Digit::Var(x), Digit::Var(y)) => {
                        let digits = self.digit_product(plan, x.min(y), x.max(y)).map(Digit::Var);
                        self.add_digits(sheet, factor, shift + place, &digits)?;
                    }
                }
            }
        }
        Some(())
    }

    /// The low and the high digit of the product of two digits.
    fn digit_product(&mut self, plan: &mut Plan, x: VarId, y: VarId) -> [VarId; 2] {
        let (base, constraint) = (self.base, self.constraint);
        *self.products.entry((x, y)).or_insert_with(|| {
            let (differ, mut cells, mut most) = (plan.differ(x, y), Vec::new(), 0);
            for a in plan.domains[x.index()].values() {
                for b in plan.domains[y.index()].values().filter(|&b| if x == y { a == b } else { !differ || a != b }) {
                    cells.extend([a].into_iter().chain((x != y).then_some(b)).chain([a * b % base, a * b / base]));
                    most = most.max(a * b);
                }
            }
            let digits = [most.min(base - 1), most / base].map(|most| plan.new_var(Domain::Range(0, most)));
            let vars = [x].into_iter().chain((x != y).then_some(y)).chain(digits).collect();
            let role = if x == y { Role::Relation } else { Role::Product };
            plan.add(FactKind::Table(Table { vars, cells, role }), constraint);
            digits
        })
    }

    /// Enough new digits for any number up to `most`.
    fn fresh_digits(&mut self, plan: &mut Plan, most: &IBig, longest: usize) -> Option<Vec<Digit>> {
        let limits = number::digits(most, self.model.base);
        self.items += limits.len();
        let top = |place| if place + 1 == limits.len() { limits[place] } else { self.base - 1 };
        let digit = |place| Digit::Var(plan.new_var(Domain::Range(0, top(place))));
        (limits.len() <= longest).then(|| (0..limits.len()).map(digit).collect())
    }

    /// The digits, the units first, of a node that cannot be negative.
    fn spell(&mut self, plan: &mut Plan, node: NodeId) -> Option<Vec<Digit>> {
        if let Some(digits) = self.spelled.get(&node) {
            return Some(digits.clone());
        }
        let bounds = Some(self.bounds_of(node)).filter(Bounds::is_natural)?;
        let digits = match self.model.node(node) {
            Node::Const(value) => number::digits(value, self.model.base).into_iter().map(Digit::Known).collect(),
            Node::Var(var) if bounds.high < self.base.into() => vec![Digit::Var(*var)],
            Node::Word(digits) => {
                let one = |&digit: &NodeId| Some(*self.spell(plan, digit)?.first().unwrap_or(&Digit::Known(0)));
                digits.iter().rev().map(one).collect::<Option<_>>()?
            }
            Node::Div(a, b) => self.divide(plan, *a, *b)?[0].clone(),
            Node::Mod(a, b) => self.divide(plan, *a, *b)?[1].clone(),
            _ => {
                let (digits, mut sheet) =
                    (self.fresh_digits(plan, &bounds.high, MOST_PRODUCT_PLACES)?, Sheet::default());
                self.add(plan, &mut sheet, &IBig::ONE, node)?;
                self.add_digits(&mut sheet, &IBig::NEG_ONE, 0, &digits)?;
                self.settle(plan, sheet, false)?;
                digits
            }
        };
        self.items += 1;
        self.spelled.insert(node, digits.clone());
        Some(digits)
    }

    fn spell_product(&mut self, plan: &mut Plan, a: &[Digit], b: &[Digit], most: &IBig) -> Option<Vec<Digit>> {
        let (digits, mut sheet) = (self.fresh_digits(plan, most, MOST_PRODUCT_PLACES)?, Sheet::default());
        self.add_product(plan, &mut sheet, &IBig::ONE, a, b)?;
        self.add_digits(&mut sheet, &IBig::NEG_ONE, 0, &digits)?;
        self.settle(plan, sheet, false).map(|()| digits)
    }

    fn spell_power(&mut self, plan: &mut Plan, node: NodeId, exponent: usize) -> Option<Vec<Digit>> {
        let (digits, most) = (self.spell(plan, node)?, self.bounds_of(node).high);
        (2..=exponent)
            .try_fold(digits.clone(), |power, reached| self.spell_product(plan, &power, &digits, &most.pow(reached)))
    }

    /// The digits of a quotient and of a remainder.
    fn divide(&mut self, plan: &mut Plan, a: NodeId, b: NodeId) -> Option<[Vec<Digit>; 2]> {
        if let Some(known) = self.divisions.get(&(a, b)) {
            return Some(known.clone());
        }
        let (dividend, divisor) = (self.bounds_of(a), self.bounds_of(b));
        let is_positive =
            divisor.low > IBig::ZERO || (plan.is_tuned() && divisor.is_natural() && self.nonzero.contains(&b));
        (dividend.is_natural() && is_positive).then_some(())?;
        let (digits, below) = (self.spell(plan, b)?, &divisor.high - IBig::ONE);
        let quotient = self.fresh_digits(plan, &dividend.quotient(&divisor).high, MOST_PRODUCT_PLACES)?;
        let [remainder, slack] = [(); 2].map(|()| self.fresh_digits(plan, &below, MOST_PRODUCT_PLACES));
        let (remainder, slack) = (remainder?, slack?);
        let (mut equation, mut smaller) = (Sheet::default(), Sheet { constant: IBig::ONE, ..Sheet::default() });
        self.add_product(plan, &mut equation, &IBig::ONE, &quotient, &digits)?;
        self.add_digits(&mut equation, &IBig::ONE, 0, &remainder)?;
        self.add(plan, &mut equation, &IBig::NEG_ONE, a)?;
        for (sign, digits) in [(IBig::ONE, &remainder), (IBig::ONE, &slack), (IBig::NEG_ONE, &digits)] {
            self.add_digits(&mut smaller, &sign, 0, digits)?;
        }
        self.settle(plan, equation, false)?;
        self.settle(plan, smaller, false)?;
        self.divisions.insert((a, b), [quotient.clone(), remainder.clone()]);
        Some([quotient, remainder])
    }

    /// Adds one fact a column. `written` says that these are the columns of the user's own statement.
    fn settle(&mut self, plan: &mut Plan, mut sheet: Sheet, written: bool) -> Option<()> {
        let base = self.base;
        // With the longer side positive, the carries are the ones that a person writes.
        let sign = if sheet.places.iter().flat_map(BTreeMap::values).sum::<i64>() < 0 { -1 } else { 1 };
        let constant_sign = if number::is_negative(&sheet.constant) { -sign } else { sign };
        let constants = number::digits(&sheet.constant, self.model.base);
        sheet.places.resize_with(sheet.places.len().max(constants.len()).max(1), BTreeMap::new);
        let (mut carry, mut place): (Option<VarId>, usize) = (None, 0);
        while place < sheet.places.len() {
            let mut terms = Vec::new();
            for (var, mut weight) in std::mem::take(&mut sheet.places[place]) {
                // In a very long sum each letter has one weight, and a column holds one digit of it.
                if plan.is_tuned() && weight.abs() > base / 2 {
                    let over = (weight + weight.signum() * (base / 2)) / base;
                    sheet.places.resize_with(sheet.places.len().max(place + 2), BTreeMap::new);
                    *sheet.places[place + 1].entry(var).or_default() += over;
                    weight -= over * base;
                }
                terms.extend((weight != 0).then_some((sign * weight, var)));
            }
            terms.extend(carry.map(|carry| (1, carry)));
            let constant = constant_sign * constants.get(place).unwrap_or(&0);
            let (low, high) = terms.iter().fold((constant, constant), |(low, high), &(weight, var)| {
                let (least, most) = plan.domains[var.index()].ends();
                (low + (weight * least).min(weight * most), high + (weight * least).max(weight * most))
            });
            (high - low < super::plan::MODEST).then_some(())?;
            let (least, most) = (-(-low).div_euclid(base), high.div_euclid(base));
            carry = (place + 1 < sheet.places.len()).then(|| plan.new_var(Domain::Range(least.min(most), most)));
            terms.extend(carry.map(|carry| (-base, carry)));
            let kind = FactKind::Linear(Linear { terms, low: -constant, high: -constant });
            plan.facts.push(Fact { kind, constraint: self.constraint, column: written.then_some((place, carry)) });
            place += 1;
        }
        Some(())
    }
}
