//! An integer in up to three encodings, each made on demand and tied to those that it already has.
//!
//! Direct: one literal a value, for `distinct`, tables and equality. Order: one literal for each "at least v",
//! for comparisons and small sums. Binary: the bits of its distance from its least value, for everything large.
//! Direct and order propagate into each other completely. A range of two million costs 21 bits, as long as nothing
//! asks for more.

use std::sync::Arc;

use super::cardinality::MOST_PAIRWISE;
use super::{Encoder, Purpose};
use crate::model::{Domain, VarId};
use crate::sat::{Assignment, Lit};

/// An integer with more values than this is only ever binary.
pub(super) const MOST_UNARY: u64 = 2048;

/// An exported unknown is direct up to this size.
const MOST_NAMED: u64 = 256;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct IntId(u32);

pub(super) struct Integer {
    pub domain: Domain,
    pub var: Option<VarId>,
    direct: Option<Arc<[Lit]>>,
    /// Literal `i` says "at least value `i`". The first is true, and one past the last value is false.
    order: Option<Arc<[Lit]>>,
    bits: Option<Arc<[Lit]>>,
}

/// Where the value of a variable can be read in a model.
pub(crate) enum Readout {
    Fixed(i64),
    Direct(Domain, Arc<[Lit]>),
    Order(Domain, Arc<[Lit]>),
    /// An offset, and bits from the lowest.
    Binary(i64, Arc<[Lit]>),
}

impl Readout {
    pub fn value(&self, model: &Assignment) -> i64 {
        match self {
            Readout::Fixed(value) => *value,
            Readout::Direct(domain, lits) => domain.nth(lits.iter().position(|&lit| model.holds(lit)).unwrap_or(0)),
            Readout::Order(domain, lits) => domain.nth(lits.iter().rposition(|&lit| model.holds(lit)).unwrap_or(0)),
            Readout::Binary(offset, bits) => {
                offset + bits.iter().rev().fold(0, |value, &bit| 2 * value + i64::from(model.holds(bit)))
            }
        }
    }

    /// Adds literals of which one holds just when the variable differs from a value of its domain.
    pub fn differs_from(&self, value: i64, clause: &mut Vec<Lit>) {
        match self {
            Readout::Fixed(_) => {}
            Readout::Direct(domain, lits) => clause.push(!lits[domain.rank(value)]),
            Readout::Order(domain, lits) => clause.extend([!lits[domain.rank(value)], lits[domain.rank(value) + 1]]),
            Readout::Binary(offset, bits) => {
                clause.extend(bits.iter().enumerate().map(|(at, bit)| bit.when((value - offset) >> at & 1 == 0)));
            }
        }
    }
}

impl Encoder<'_> {
    pub(super) fn integer(&self, id: IntId) -> &Integer {
        &self.integers[id.0 as usize]
    }

    fn integer_mut(&mut self, id: IntId) -> &mut Integer {
        &mut self.integers[id.0 as usize]
    }

    pub(super) fn new_integer(&mut self, domain: Domain) -> IntId {
        self.integers.push(Integer { domain, var: None, direct: None, order: None, bits: None });
        IntId(self.integers.len() as u32 - 1)
    }

    /// An integer whose direct literals exist already, with exactly one of them true.
    pub(super) fn integer_of_cases(&mut self, domain: Domain, lits: Vec<Lit>) -> IntId {
        let id = self.new_integer(domain);
        self.integer_mut(id).direct = Some(lits.into());
        id
    }

    /// An integer from literals for "at least" each of its values but the first, which imply one another already.
    pub(super) fn integer_of_steps(&mut self, domain: Domain, steps: Vec<Lit>) -> IntId {
        let id = self.new_integer(domain);
        self.integer_mut(id).order = Some([Lit::TRUE].into_iter().chain(steps).chain([Lit::FALSE]).collect());
        id
    }

    pub(super) fn var_integer(&mut self, var: VarId) -> IntId {
        self.of_var[var.index()].unwrap_or_else(|| {
            let id = self.new_integer(self.domains.domain(var));
            self.integer_mut(id).var = Some(var);
            *self.of_var[var.index()].insert(id)
        })
    }

    /// Whether a variable that is not wide has a value.
    pub(super) fn var_is(&mut self, var: VarId, value: i64) -> Lit {
        if let Some(fixed) = self.domains.value(var) {
            return Lit::constant(fixed == value);
        }
        let id = self.var_integer(var);
        self.is(id, value)
    }

    pub(super) fn is(&mut self, id: IntId, value: i64) -> Lit {
        if !self.integer(id).domain.contains(value) {
            return Lit::FALSE;
        }
        let rank = self.integer(id).domain.rank(value);
        match &self.integer(id).direct {
            Some(lits) => lits[rank],
            None => self.direct(id)[rank],
        }
    }

    /// For an integer with one or two values, whether it has the last.
    fn only_literal(&mut self, id: IntId) -> Option<Lit> {
        let Integer { domain, direct, order, .. } = self.integer(id);
        let made = direct.as_ref().or(order.as_ref()).and_then(|lits| lits.get(1));
        match (domain.size(), made) {
            (1, _) => Some(Lit::TRUE),
            (2, Some(&lit)) => Some(lit),
            (2, None) => Some(self.fresh()),
            _ => None,
        }
    }

    pub(super) fn direct(&mut self, id: IntId) -> Arc<[Lit]> {
        if let Some(lits) = &self.integer(id).direct {
            return lits.clone();
        }
        let size = self.integer(id).domain.size() as usize;
        if let Some(last) = self.only_literal(id) {
            return self.integer_mut(id).direct.insert([!last, last][2 - size..].into()).clone();
        }
        let order = self.integer(id).order.clone();
        let lit = |rank| match &order {
            Some(order) if rank == 0 => !order[1],
            Some(order) if rank == size - 1 => order[rank],
            // The solver tries a variable false first. Turned round, its first guess is a value, not a non-value.
            _ => self.fresh().when(self.purpose != Purpose::Search),
        };
        let lits: Arc<[Lit]> = (0..size).map(lit).collect();
        self.integer_mut(id).direct = Some(lits.clone());
        match order {
            Some(order) => self.tie_direct_to_order(&lits, &order),
            None if size > MOST_PAIRWISE => _ = self.order(id),
            None => self.pairwise(&lits, &[]),
        }
        self.add(lits.iter().copied());
        if let Some(bits) = self.integer(id).bits.clone() {
            self.tie_direct_to_bits(id, &lits, &bits);
        }
        lits
    }

    pub(super) fn order(&mut self, id: IntId) -> Arc<[Lit]> {
        if let Some(lits) = &self.integer(id).order {
            return lits.clone();
        }
        let (size, direct) = (self.integer(id).domain.size() as usize, self.integer(id).direct.clone());
        let only = self.only_literal(id);
        let lit = |rank| match (&direct, only) {
            _ if rank == 0 || rank == size => Lit::constant(rank == 0),
            (_, Some(only)) => only,
            (Some(direct), _) if rank == 1 => !direct[0],
            (Some(direct), _) if rank == size - 1 => direct[rank],
            _ => self.fresh(),
        };
        let lits: Arc<[Lit]> = (0..=size).map(lit).collect();
        self.integer_mut(id).order = Some(lits.clone());
        if only.is_none() {
            lits.windows(2).for_each(|pair| self.add([pair[0], !pair[1]]));
            match direct {
                Some(direct) => self.tie_direct_to_order(&direct, &lits),
                None if self.integer(id).bits.is_some() => _ = self.direct(id),
                None => {}
            }
        }
        lits
    }

    fn tie_direct_to_order(&mut self, direct: &[Lit], order: &[Lit]) {
        for rank in 1..direct.len() - 1 {
            self.add([!direct[rank], order[rank]]);
            self.add([!direct[rank], !order[rank + 1]]);
            self.add([direct[rank], !order[rank], order[rank + 1]]);
        }
    }

    /// The bits of the integer's distance from its least value, the lowest first.
    pub(super) fn bits(&mut self, id: IntId) -> Arc<[Lit]> {
        if let Some(bits) = &self.integer(id).bits {
            return bits.clone();
        }
        let domain = self.integer(id).domain.clone();
        let (low, high) = domain.ends();
        let places = 0..i64::BITS - (high - low).leading_zeros();
        if let Some(last) = self.only_literal(id) {
            let bits: Arc<[Lit]> =
                places.map(|at| if (high - low) >> at & 1 == 1 { last } else { Lit::FALSE }).collect();
            self.integer_mut(id).direct = Some([!last, last][2 - domain.size() as usize..].into());
            return self.integer_mut(id).bits.insert(bits).clone();
        }
        let is_unary = self.integer(id).direct.is_some() || self.integer(id).order.is_some();
        let bits: Arc<[Lit]> = if is_unary || matches!(domain, Domain::Set(_)) {
            let direct = self.direct(id);
            let cases: Vec<_> = domain.values().map(|value| (value - low).into()).zip(direct.iter().copied()).collect();
            self.bits_of_cases(&cases).into()
        } else {
            let bits: Arc<[Lit]> = places.map(|_| self.fresh()).collect();
            self.require_bits_at_most(&bits, &(high - low).into(), &[]);
            bits
        };
        self.integer_mut(id).bits.insert(bits).clone()
    }

    fn tie_direct_to_bits(&mut self, id: IntId, direct: &[Lit], bits: &[Lit]) {
        let domain = self.integer(id).domain.clone();
        for (at, &bit) in bits.iter().enumerate() {
            let has_bit: Vec<bool> = domain.values().map(|value| (value - domain.ends().0) >> at & 1 == 1).collect();
            self.tie_to_cases(bit, direct, &has_bit);
        }
    }

    /// Makes `lit` say whether the one true case is among the marked ones.
    pub(super) fn tie_to_cases(&mut self, lit: Lit, cases: &[Lit], marked: &[bool]) {
        cases.iter().zip(marked).for_each(|(&case, &is)| self.add([!case, lit.when(is)]));
        for truth in [true, false] {
            self.add(
                cases
                    .iter()
                    .zip(marked)
                    .filter(|&(_, &is)| is == truth)
                    .map(|(&case, _)| case)
                    .chain([!lit.when(truth)]),
            );
        }
    }

    /// Whether the one true case is among the marked ones.
    pub(super) fn among_cases(&mut self, cases: &[Lit], marked: &[bool]) -> Lit {
        for truth in [true, false] {
            let mut side = cases.iter().zip(marked).filter(|&(_, &is)| is == truth);
            if let (first, None) = (side.next(), side.next()) {
                return first.map_or(Lit::FALSE, |(&case, _)| case).when(truth);
            }
        }
        let lit = self.fresh();
        self.tie_to_cases(lit, cases, marked);
        lit
    }

    pub(super) fn name_values(&mut self, var: VarId) {
        let id = self.var_integer(var);
        if self.integer(id).domain.size() <= MOST_NAMED {
            self.direct(id);
        }
    }

    pub(super) fn readout(&mut self, var: VarId) -> Readout {
        if let Some(value) = self.domains.value(var) {
            return Readout::Fixed(value);
        }
        let id = self.var_integer(var);
        let Integer { domain, direct, order, bits, .. } = self.integer(id);
        match (direct, order, bits) {
            (Some(lits), ..) => Readout::Direct(domain.clone(), lits.clone()),
            (_, Some(lits), None) => Readout::Order(domain.clone(), lits.clone()),
            _ => Readout::Binary(domain.ends().0, self.bits(id)),
        }
    }
}
