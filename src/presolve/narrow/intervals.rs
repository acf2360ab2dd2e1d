//! Narrowing by any arithmetic condition, through its intervals: HC4 (Benhamou and others, 1999).
//!
//! Bounds go up from the variables to the condition, which must have its truth. Then they come down again, each node
//! passing on to its operands what they can be for it to stay within its own.

use dashu_int::IBig;

use crate::model::bounds::Bounds;
use crate::model::{Node, NodeId, number};
use crate::plan::{Domains, Emptied, Formula};

pub(super) fn narrow(formula: &Formula, truth: bool, domains: &mut Domains) -> Result<(), Emptied> {
    let bounds = formula.bounds(|var| domains.ends(var));
    let mut pass = Downward { formula, is_narrowed: vec![false; bounds.len()], bounds };
    pass.require(formula.nodes[formula.nodes.len() - 1].0, truth)?;
    for (at, (_, node)) in formula.nodes.iter().enumerate().rev() {
        if !pass.is_narrowed[at] {
            continue;
        }
        let own = pass.bounds[at].clone();
        match node {
            Node::Var(var) => domains.clamp(*var, number::clamped(&own.low), number::clamped(&own.high))?,
            node if node.is_condition() => pass.condition(node, own.low.is_one())?,
            node => pass.number(node, &own)?,
        }
    }
    Ok(())
}

struct Downward<'a> {
    formula: &'a Formula,
    bounds: Vec<Bounds>,
    /// Whether a node's bounds are now tighter than its operands made them.
    is_narrowed: Vec<bool>,
}

impl Downward<'_> {
    fn of(&self, id: NodeId) -> &Bounds {
        &self.bounds[self.formula.position(id)]
    }

    fn at_least(&mut self, id: NodeId, low: &IBig) -> Result<(), Emptied> {
        let at = self.formula.position(id);
        if *low > self.bounds[at].high {
            return Err(Emptied);
        } else if *low > self.bounds[at].low {
            self.bounds[at].low = low.clone();
            self.is_narrowed[at] = true;
        }
        Ok(())
    }

    fn at_most(&mut self, id: NodeId, high: &IBig) -> Result<(), Emptied> {
        let at = self.formula.position(id);
        if *high < self.bounds[at].low {
            return Err(Emptied);
        } else if *high < self.bounds[at].high {
            self.bounds[at].high = high.clone();
            self.is_narrowed[at] = true;
        }
        Ok(())
    }

    fn within(&mut self, id: NodeId, low: &IBig, high: &IBig) -> Result<(), Emptied> {
        self.at_least(id, low)?;
        self.at_most(id, high)
    }

    fn require(&mut self, id: NodeId, truth: bool) -> Result<(), Emptied> {
        self.within(id, &truth.into(), &truth.into())
    }

    /// The one item that passes a test, if only one does.
    fn only(&self, items: &[NodeId], passes: impl Fn(&Bounds) -> bool) -> Option<NodeId> {
        let mut passing = items.iter().filter(|&&item| passes(self.of(item)));
        passing.next().filter(|_| passing.next().is_none()).copied()
    }

    fn condition(&mut self, node: &Node, truth: bool) -> Result<(), Emptied> {
        match (node, truth) {
            (Node::Not(a), _) => self.require(*a, !truth),
            (Node::And(items), true) | (Node::Or(items), false) => {
                for &item in items {
                    self.require(item, truth)?;
                }
                Ok(())
            }
            (Node::Or(items), true) | (Node::And(items), false) => {
                self.only(items, |item| item.contains(&truth.into())).map_or(Ok(()), |item| self.require(item, truth))
            }
            (Node::Eq(a, value), true) => self.within(*a, value, value),
            (Node::Le(a, most), true) => self.at_most(*a, most),
            (Node::Le(a, most), false) => self.at_least(*a, &(most + IBig::ONE)),
            (Node::In(a, set), true) => self.within(*a, &set[0].into(), &set[set.len() - 1].into()),
            _ => Ok(()),
        }
    }

    fn number(&mut self, node: &Node, own: &Bounds) -> Result<(), Emptied> {
        match node {
            Node::Sum(terms, constant) => self.sum(terms, constant, own),
            Node::Mul(a, b) if a == b => self.root(*a, 2, own),
            Node::Mul(a, b) => {
                self.factor(*a, *b, own)?;
                self.factor(*b, *a, own)
            }
            Node::Pow(a, exponent) => match u32::try_from(&self.of(*exponent).low) {
                Ok(degree @ 1..) if self.of(*exponent).spread().is_zero() => self.root(*a, degree, own),
                _ => Ok(()),
            },
            Node::Abs(a) => self.within(*a, &-&own.high, &own.high),
            Node::Max(items) => {
                for &item in items {
                    self.at_most(item, &own.high)?;
                }
                self.only(items, |item| item.high >= own.low).map_or(Ok(()), |item| self.at_least(item, &own.low))
            }
            Node::Min(items) => {
                for &item in items {
                    self.at_least(item, &own.low)?;
                }
                self.only(items, |item| item.low <= own.high).map_or(Ok(()), |item| self.at_most(item, &own.high))
            }
            _ => Ok(()),
        }
    }

    fn sum(&mut self, terms: &[(IBig, NodeId)], constant: &IBig, own: &Bounds) -> Result<(), Emptied> {
        let mut reach = Bounds::exactly(constant.clone());
        for (factor, term) in terms {
            reach.add(factor, self.of(*term));
        }
        let room_above = &own.high - reach.low;
        let room_below = reach.high - &own.low;
        for (factor, term) in terms {
            let Bounds { low, high } = self.of(*term).clone();
            let (rise, fall, size) = match number::is_negative(factor) {
                true => (&room_below, &room_above, -factor),
                false => (&room_above, &room_below, factor.clone()),
            };
            self.within(*term, &(high - number::floor(fall, &size)), &(low + number::floor(rise, &size)))?;
        }
        Ok(())
    }

    /// For a factor of a product, where neither is negative.
    fn factor(&mut self, factor: NodeId, other: NodeId, product: &Bounds) -> Result<(), Emptied> {
        let other = self.of(other).clone();
        if !self.of(factor).is_natural() || !other.is_natural() {
            return Ok(());
        }
        if !other.high.is_zero() {
            self.at_least(factor, &number::ceiling(&product.low, &other.high))?;
        }
        if !other.low.is_zero() {
            self.at_most(factor, &number::floor(&product.high, &other.low))?;
        }
        Ok(())
    }

    /// For the base of a power, where that is not negative.
    fn root(&mut self, base: NodeId, degree: u32, power: &Bounds) -> Result<(), Emptied> {
        if !self.of(base).is_natural() || !power.is_natural() {
            return Ok(());
        }
        let too_low = if power.low.is_zero() { IBig::NEG_ONE } else { number::root(&(&power.low - IBig::ONE), degree) };
        self.within(base, &(too_low + IBig::ONE), &number::root(&power.high, degree))
    }
}
