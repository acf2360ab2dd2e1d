//! Enters a comparison on a sheet. A product, a power or a quotient inside it is first spelled in digits of its own.

use dashu_int::IBig;
use rustc_hash::{FxHashMap, FxHashSet};

use super::sheet::{Digit, Sheet};
use crate::limits::deeper;
use crate::model::bounds::Bounds;
use crate::model::{Domain, Model, Node, NodeBounds, NodeId, VarId, number};
use crate::plan::{Condition, FactKind, Helper, Part, Plan, Role, Table};
use crate::tuning::Tuning;

/// The largest variable that may stand in a column as it is.
const LARGEST_ITEM: i64 = 1 << 16;

/// Digits, the units first.
type Spelling = Vec<Digit>;

#[derive(Clone)]
struct Division {
    quotient: Spelling,
    remainder: Spelling,
}

/// What has been written already, and can serve again.
#[derive(Default)]
struct Workings {
    spelled: FxHashMap<NodeId, Spelling>,
    /// The low and the high digit.
    products: FxHashMap<(VarId, VarId), [VarId; 2]>,
    divisions: FxHashMap<(NodeId, NodeId), Division>,
}

pub(crate) struct Columns<'a> {
    model: &'a Model,
    tuning: &'a Tuning,
    /// Nodes that can be divided by, though their bounds allow 0.
    nonzero: FxHashSet<NodeId>,
    bounds: NodeBounds,
    workings: Workings,
}

impl<'a> Columns<'a> {
    pub fn new(model: &'a Model, tuning: &'a Tuning, nonzero: FxHashSet<NodeId>) -> Columns<'a> {
        Columns { model, tuning, nonzero, bounds: NodeBounds::default(), workings: Workings::default() }
    }

    /// Adds the columns of a comparison of words. If it is anything else, adds nothing and returns false.
    pub fn write(&mut self, plan: &mut Plan, source: Condition) -> bool {
        let facts = plan.facts.len();
        let helpers = plan.helpers.len();
        let mut writer = Writer { model: self.model, columns: self, plan, source, items: 0 };
        let is_written = writer.comparison().is_some();
        let has_stale_workings = !is_written && writer.items > 0;
        if !is_written {
            plan.roll_back(facts, helpers);
        }
        if has_stale_workings || !self.tuning.share {
            self.workings = Workings::default();
        }
        is_written
    }
}

/// Whether a word is among the first few levels of some arithmetic.
fn has_word(model: &Model, id: NodeId, depth: usize) -> bool {
    const DEEPEST: usize = 6;
    let node = model.node(id);
    let is_arithmetic = matches!(node, Node::Sum(..) | Node::Mul(..) | Node::Pow(..) | Node::Div(..) | Node::Mod(..));
    let mut found = matches!(node, Node::Word(_));
    if is_arithmetic && depth < DEEPEST {
        node.for_each_operand(|operand| found = found || has_word(model, operand, depth + 1));
    }
    found
}

/// Writes one comparison.
struct Writer<'a, 'w> {
    model: &'a Model,
    columns: &'w mut Columns<'a>,
    plan: &'w mut Plan,
    source: Condition,
    /// The digits and the products of digits entered so far.
    items: usize,
}

impl Writer<'_, '_> {
    fn comparison(&mut self) -> Option<()> {
        let node = self.model.node(self.source.node);
        let (Node::Eq(subject, _) | Node::Le(subject, _) | Node::Perfect(subject, _)) = *node else { return None };
        if !has_word(self.model, subject, 0) {
            return None;
        }
        match (node, self.source.truth) {
            (Node::Eq(_, target), true) => self.equation(subject, target, None),
            (Node::Le(_, most), true) => {
                let room = most - self.bounds_of(subject).low;
                self.equation(subject, most, Some((IBig::ONE, room)))
            }
            (Node::Le(_, most), false) => {
                let least = most + IBig::ONE;
                let room = self.bounds_of(subject).high - &least;
                self.equation(subject, &least, Some((IBig::NEG_ONE, room)))
            }
            (Node::Perfect(_, degree), true) => self.perfect_power(subject, *degree),
            _ => None,
        }
    }

    /// `subject = target`. An inequality has a gap as well: its sign, and how large it can be.
    fn equation(&mut self, subject: NodeId, target: &IBig, gap: Option<(IBig, IBig)>) -> Option<()> {
        let mut sheet = self.sheet();
        let divisions = self.columns.workings.divisions.len();
        self.add(&mut sheet, &IBig::ONE, subject)?;
        if let Some((sign, most)) = gap {
            let digits = self.fresh_digits(&most, "the gap");
            self.add_digits(&mut sheet, &sign, 0, &digits)?;
        }
        sheet.constant -= target;
        // The places of a quotient or a remainder are not columns that anyone wrote down.
        let is_as_written = self.columns.workings.divisions.len() == divisions;
        self.settle(sheet, is_as_written)
    }

    fn perfect_power(&mut self, subject: NodeId, degree: u32) -> Option<()> {
        let most = number::root(&self.bounds_of(subject).high, degree);
        let root = self.fresh_factor(&most, "the root")?;
        let other = if degree == 2 { root.clone() } else { self.spell_product(&root, &root, &most.pow(2))? };
        let mut sheet = self.sheet();
        self.add_product(&mut sheet, &IBig::ONE, &root, &other)?;
        self.add(&mut sheet, &IBig::NEG_ONE, subject)?;
        self.settle(sheet, false)
    }

    fn sheet(&self) -> Sheet {
        Sheet::new(self.model.base)
    }

    fn bounds_of(&mut self, id: NodeId) -> Bounds {
        self.columns.bounds.of(self.model, id, &|var| self.plan.domain(var).ends())
    }

    /// Adds one fact a column.
    fn settle(&mut self, sheet: Sheet, is_as_written: bool) -> Option<()> {
        let columns = sheet.into_columns(self.plan, self.columns.tuning.fold_weights)?;
        for (place, column) in columns.into_iter().enumerate() {
            let part = if is_as_written { Part::Column { place, carry: column.carry } } else { Part::Working };
            self.plan.add(FactKind::Linear(column.equation), self.source, part);
        }
        Some(())
    }

    /// Adds a multiple of a node.
    fn add(&mut self, sheet: &mut Sheet, factor: &IBig, id: NodeId) -> Option<()> {
        deeper(|| match self.model.node(id) {
            Node::Const(value) => {
                sheet.constant += factor * value;
                Some(())
            }
            Node::Var(var) if self.bounds_of(id).magnitude() <= LARGEST_ITEM.into() => {
                self.add_digits(sheet, factor, 0, &[Digit::Var(*var)])
            }
            Node::Sum(terms, constant) => {
                sheet.constant += factor * constant;
                for (inner, term) in terms {
                    self.add(sheet, &(factor * inner), *term)?;
                }
                Some(())
            }
            Node::Mul(a, b) => self.add_times(sheet, factor, *a, *b),
            Node::Pow(a, exponent) => self.add_power(sheet, factor, *a, *exponent),
            Node::Word(_) | Node::Div(..) | Node::Mod(..) => {
                let digits = self.spell(id)?;
                self.add_digits(sheet, factor, 0, &digits)
            }
            _ => None,
        })
    }

    /// A factor that may be negative has no digits, so it is multiplied out.
    fn add_times(&mut self, sheet: &mut Sheet, factor: &IBig, a: NodeId, b: NodeId) -> Option<()> {
        for (signed, other) in [(a, b), (b, a)] {
            if let Node::Sum(terms, constant) = self.model.node(signed)
                && !self.bounds_of(signed).is_natural()
            {
                self.add(sheet, &(factor * constant), other)?;
                for (inner, term) in terms {
                    self.add_times(sheet, &(factor * inner), *term, other)?;
                }
                return Some(());
            }
        }
        let first = self.spell(a)?;
        let second = self.spell(b)?;
        self.add_product(sheet, factor, &first, &second)
    }

    /// A constant power is the product of its two halves.
    fn add_power(&mut self, sheet: &mut Sheet, factor: &IBig, a: NodeId, exponent: NodeId) -> Option<()> {
        let Node::Const(exponent) = self.model.node(exponent) else { return None };
        let exponent = usize::try_from(exponent).ok()?;
        if !(2..=self.columns.tuning.most_product_places).contains(&exponent) {
            return None;
        }
        let lower = self.spell_power(a, exponent / 2)?;
        let upper = if exponent % 2 == 0 { lower.clone() } else { self.spell_power(a, exponent / 2 + 1)? };
        self.add_product(sheet, factor, &lower, &upper)
    }

    fn add_digits(&mut self, sheet: &mut Sheet, factor: &IBig, shift: usize, digits: &[Digit]) -> Option<()> {
        let places_of_factor = number::bits(factor).div_ceil(self.model.base.ilog2() as usize);
        self.items += places_of_factor * digits.len();
        if self.items > self.columns.tuning.most_column_items {
            return None;
        }
        sheet.add(factor, shift, digits);
        Some(())
    }

    fn add_product(&mut self, sheet: &mut Sheet, factor: &IBig, a: &[Digit], b: &[Digit]) -> Option<()> {
        if a.len().min(b.len()) > self.columns.tuning.most_product_places {
            return None;
        }
        for (shift, &first) in a.iter().enumerate() {
            for (place, &second) in (shift..).zip(b) {
                match (first, second) {
                    (Digit::Known(known), other) | (other, Digit::Known(known)) => {
                        self.add_digits(sheet, &(factor * known), place, &[other])?;
                    }
                    (Digit::Var(x), Digit::Var(y)) => {
                        let digits = self.digit_product(x.min(y), x.max(y)).map(Digit::Var);
                        self.add_digits(sheet, factor, place, &digits)?;
                    }
                }
            }
        }
        Some(())
    }

    /// The low and the high digit of the product of two digits.
    fn digit_product(&mut self, x: VarId, y: VarId) -> [VarId; 2] {
        if let Some(&digits) = self.columns.workings.products.get(&(x, y)) {
            return digits;
        }
        let base = i64::from(self.model.base);
        let mut cells = Vec::new();
        for a in self.plan.domain(x).values() {
            if x == y {
                cells.extend([a, a * a % base, a * a / base]);
                continue;
            }
            for b in self.plan.domain(y).values() {
                cells.extend([a, b, a * b % base, a * b / base]);
            }
        }
        let most = self.plan.domain(x).ends().1 * self.plan.domain(y).ends().1;
        let low = self.plan.add_helper(Domain::Range(0, most.min(base - 1)), Helper::LowDigit(x, y));
        let high = self.plan.add_helper(Domain::Range(0, most / base), Helper::HighDigit(x, y));
        let table = match x == y {
            true => Table::new([x, low, high], cells, Role::Relation),
            false => Table::new([x, y, low, high], cells, Role::Product),
        };
        self.plan.add(FactKind::Table(table), self.source, Part::Working);
        self.columns.workings.products.insert((x, y), [low, high]);
        [low, high]
    }

    /// Enough new digits for any number up to `most`.
    fn fresh_digits(&mut self, most: &IBig, name: &'static str) -> Spelling {
        let limits = number::digits(most, self.model.base);
        self.items += limits.len();
        let mut digits = Vec::new();
        for (place, &limit) in limits.iter().enumerate() {
            let top = if place + 1 == limits.len() { limit } else { i64::from(self.model.base) - 1 };
            digits.push(Digit::Var(self.plan.add_helper(Domain::Range(0, top), Helper::Digit(place, name))));
        }
        digits
    }

    /// The same, for a number that is to be multiplied.
    fn fresh_factor(&mut self, most: &IBig, name: &'static str) -> Option<Spelling> {
        let digits = self.fresh_digits(most, name);
        (digits.len() <= self.columns.tuning.most_product_places).then_some(digits)
    }

    /// The digits of a node that cannot be negative.
    fn spell(&mut self, id: NodeId) -> Option<Spelling> {
        if let Some(digits) = self.columns.workings.spelled.get(&id) {
            return Some(digits.clone());
        }
        let bounds = self.bounds_of(id);
        if !bounds.is_natural() {
            return None;
        }
        let digits = match self.model.node(id) {
            Node::Const(value) => number::digits(value, self.model.base).into_iter().map(Digit::Known).collect(),
            Node::Var(var) if bounds.high < self.model.base.into() => vec![Digit::Var(*var)],
            Node::Word(places) => {
                let mut digits = Vec::new();
                for &place in places.iter().rev() {
                    // 0 is spelled with no digits.
                    digits.push(self.spell(place)?.first().copied().unwrap_or(Digit::Known(0)));
                }
                digits
            }
            Node::Div(a, b) => self.divide(*a, *b)?.quotient,
            Node::Mod(a, b) => self.divide(*a, *b)?.remainder,
            _ => {
                let digits = self.fresh_factor(&bounds.high, "an operand")?;
                let mut sheet = self.sheet();
                self.add(&mut sheet, &IBig::ONE, id)?;
                self.add_digits(&mut sheet, &IBig::NEG_ONE, 0, &digits)?;
                self.settle(sheet, false)?;
                digits
            }
        };
        self.items += 1;
        self.columns.workings.spelled.insert(id, digits.clone());
        Some(digits)
    }

    fn spell_product(&mut self, a: &[Digit], b: &[Digit], most: &IBig) -> Option<Spelling> {
        let digits = self.fresh_factor(most, "a product")?;
        let mut sheet = self.sheet();
        self.add_product(&mut sheet, &IBig::ONE, a, b)?;
        self.add_digits(&mut sheet, &IBig::NEG_ONE, 0, &digits)?;
        self.settle(sheet, false)?;
        Some(digits)
    }

    fn spell_power(&mut self, id: NodeId, exponent: usize) -> Option<Spelling> {
        let digits = self.spell(id)?;
        let most = self.bounds_of(id).high;
        let mut power = digits.clone();
        for reached in 2..=exponent {
            power = self.spell_product(&power, &digits, &most.pow(reached))?;
        }
        Some(power)
    }

    /// `quotient * b + remainder = a`, and `remainder + gap + 1 = b`.
    fn divide(&mut self, a: NodeId, b: NodeId) -> Option<Division> {
        if let Some(known) = self.columns.workings.divisions.get(&(a, b)) {
            return Some(known.clone());
        }
        let above = self.bounds_of(a);
        let below = self.bounds_of(b);
        let is_positive = below.low > IBig::ZERO || (below.is_natural() && self.columns.nonzero.contains(&b));
        if !above.is_natural() || !is_positive {
            return None;
        }
        let divisor = self.spell(b)?;
        let quotient = self.fresh_factor(&above.quotient(&below).high, "the quotient")?;
        let remainder = self.fresh_factor(&(&below.high - IBig::ONE), "the remainder")?;
        let gap = self.fresh_factor(&(&below.high - IBig::ONE), "the gap")?;

        let mut dividend = self.sheet();
        self.add_product(&mut dividend, &IBig::ONE, &quotient, &divisor)?;
        self.add_digits(&mut dividend, &IBig::ONE, 0, &remainder)?;
        self.add(&mut dividend, &IBig::NEG_ONE, a)?;
        self.settle(dividend, false)?;

        let mut smaller = self.sheet();
        smaller.constant = IBig::ONE;
        self.add_digits(&mut smaller, &IBig::ONE, 0, &remainder)?;
        self.add_digits(&mut smaller, &IBig::ONE, 0, &gap)?;
        self.add_digits(&mut smaller, &IBig::NEG_ONE, 0, &divisor)?;
        self.settle(smaller, false)?;

        let division = Division { quotient, remainder };
        self.columns.workings.divisions.insert((a, b), division.clone());
        Some(division)
    }
}
