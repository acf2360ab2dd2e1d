//! The least and the greatest value of a node, from those of its operands.

use dashu_base::Abs;
use dashu_int::IBig;

use super::number::{floor, is_negative, power};
use super::{Node, NodeId, VarId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub low: IBig,
    pub high: IBig,
}

impl Bounds {
    pub fn new(low: impl Into<IBig>, high: impl Into<IBig>) -> Bounds {
        Bounds { low: low.into(), high: high.into() }
    }

    pub fn exactly(value: impl Into<IBig>) -> Bounds {
        let value = value.into();
        Bounds::new(value.clone(), value)
    }

    /// How far the high end is above the low.
    pub fn spread(&self) -> IBig {
        &self.high - &self.low
    }

    pub fn around(values: impl IntoIterator<Item = IBig>) -> Bounds {
        let hull = |bounds: Bounds, other: Bounds| Bounds::new(bounds.low.min(other.low), bounds.high.max(other.high));
        values.into_iter().map(|value| Bounds::new(value.clone(), value)).reduce(hull).unwrap_or(Bounds::new(0, 0))
    }

    pub fn contains(&self, value: &IBig) -> bool {
        self.low <= *value && *value <= self.high
    }

    /// The greatest distance from 0.
    pub fn magnitude(&self) -> IBig {
        (-&self.low).max(self.high.clone())
    }

    pub fn is_natural(&self) -> bool {
        !is_negative(&self.low)
    }

    /// Adds a multiple of other bounds.
    pub fn add(&mut self, factor: &IBig, other: &Bounds) {
        if factor.is_one() {
            self.low += &other.low;
            self.high += &other.high;
            return;
        }
        let (low, high) = if is_negative(factor) { (&other.high, &other.low) } else { (&other.low, &other.high) };
        self.low += factor * low;
        self.high += factor * high;
    }

    pub fn times(&self, other: &Bounds) -> Bounds {
        Bounds::around([
            &self.low * &other.low,
            &self.low * &other.high,
            &self.high * &other.low,
            &self.high * &other.high,
        ])
    }

    pub fn abs(&self) -> Bounds {
        let least = if self.contains(&IBig::ZERO) { IBig::ZERO } else { (&self.low).abs().min((&self.high).abs()) };
        Bounds::new(least, self.magnitude())
    }

    pub fn quotient(&self, divisor: &Bounds) -> Bounds {
        let divisors = [divisor.low.clone(), IBig::NEG_ONE, IBig::ZERO, IBig::ONE, divisor.high.clone()];
        let divisors = divisors.iter().filter(|value| divisor.contains(value));
        Bounds::around(divisors.flat_map(|value| [floor(&self.low, value), floor(&self.high, value)]))
    }

    pub fn remainder(&self, divisor: &Bounds) -> Bounds {
        let mut ends = vec![(&divisor.low + IBig::ONE).min(IBig::ZERO), (&divisor.high - IBig::ONE).max(IBig::ZERO)];
        if self.is_natural() {
            ends[1] = ends[1].clone().min(self.high.clone());
        }
        if divisor.contains(&IBig::ZERO) {
            ends.extend([self.low.clone(), self.high.clone()]);
        }
        Bounds::around(ends)
    }

    fn power(&self, exponent: &Bounds) -> Bounds {
        let bases = [self.low.clone(), IBig::ZERO, self.high.clone()];
        let exponents =
            [exponent.low.clone(), &exponent.low + IBig::ONE, &exponent.high - IBig::ONE, exponent.high.clone()];
        let exponents = || exponents.iter().filter(|value| exponent.contains(value));
        let bases = bases.iter().filter(|value| self.contains(value));
        Bounds::around(bases.flat_map(|base| exponents().map(move |exponent| power(base, exponent))))
    }
}

pub(crate) fn of_node<'a>(
    node: &Node,
    base: u32,
    var: impl Fn(VarId) -> (i64, i64),
    of: impl Fn(NodeId) -> &'a Bounds,
) -> Bounds {
    let lows = |items: &[NodeId]| Bounds::around(items.iter().map(|&item| of(item).low.clone()));
    let highs = |items: &[NodeId]| Bounds::around(items.iter().map(|&item| of(item).high.clone()));
    match node {
        Node::Const(value) => Bounds::new(value.clone(), value.clone()),
        Node::Var(id) => Bounds::new(var(*id).0, var(*id).1),
        Node::Word(digits) => digits.iter().fold(Bounds::new(0, 0), |word, &digit| {
            Bounds::new(word.low * base + &of(digit).low, word.high * base + &of(digit).high)
        }),
        Node::Sum(terms, constant) => {
            let mut sum = Bounds::exactly(constant.clone());
            for (factor, term) in terms {
                sum.add(factor, of(*term));
            }
            sum
        }
        Node::Mul(a, b) if a == b => of(*a).abs().times(&of(*a).abs()),
        Node::Mul(a, b) => of(*a).times(of(*b)),
        Node::Div(a, b) => of(*a).quotient(of(*b)),
        Node::Mod(a, b) => of(*a).remainder(of(*b)),
        Node::Pow(a, b) => of(*a).power(of(*b)),
        Node::Abs(a) => of(*a).abs(),
        Node::Min(items) => Bounds::new(lows(items).low, highs(items).low),
        Node::Max(items) => Bounds::new(lows(items).high, highs(items).high),
        Node::Element(_, items) => Bounds::new(lows(items).low, highs(items).high),
        _ => Bounds::new(0, 1),
    }
}
