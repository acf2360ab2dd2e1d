//! An integer in up to three encodings, each made on demand and tied to those that it already has.
//!
//! Direct: one literal a value, for `distinct`, tables and equality. Order: one literal for each "at least v",
//! for comparisons and small sums. Binary: the bits of its distance from its least value, for everything large.
//! Direct and order propagate into each other completely. A range of two million costs 21 bits, as long as nothing
//! asks for more.

use std::sync::Arc;

use super::encoding::Readout;
use super::gates::{Gates, Guard, Purpose};
use super::literals::{bits, cardinality, cases};
use crate::model::{Domain, VarId};
use crate::sat::Lit;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct IntId(u32);

pub(super) struct Integer {
    pub domain: Domain,
    /// The plan's variable that it is, if any.
    pub var: Option<VarId>,
    /// For notes.
    pub label: String,
    direct: Option<Arc<[Lit]>>,
    /// Literal `i` says "at least value `i`". The first is true, and one past the last value is false.
    order: Option<Arc<[Lit]>>,
    bits: Option<Arc<[Lit]>>,
}

pub(super) struct Integers {
    pub gates: Gates,
    all: Vec<Integer>,
}

impl std::ops::Index<IntId> for Integers {
    type Output = Integer;

    fn index(&self, id: IntId) -> &Integer {
        &self.all[id.0 as usize]
    }
}

impl std::ops::IndexMut<IntId> for Integers {
    fn index_mut(&mut self, id: IntId) -> &mut Integer {
        &mut self.all[id.0 as usize]
    }
}

impl Integers {
    pub fn new(gates: Gates) -> Integers {
        Integers { gates, all: Vec::new() }
    }

    pub fn add(&mut self, domain: Domain, label: impl FnOnce() -> String) -> IntId {
        let label = self.gates.words(label);
        self.all.push(Integer { domain, var: None, label, direct: None, order: None, bits: None });
        IntId(self.all.len() as u32 - 1)
    }

    /// An integer whose direct literals exist already, with exactly one of them true.
    pub fn add_direct(&mut self, domain: Domain, lits: Vec<Lit>) -> IntId {
        debug_assert_eq!(lits.len() as u64, domain.size(), "one literal a value");
        let id = self.add(domain, || "a result".into());
        self[id].direct = Some(lits.into());
        id
    }

    /// An integer from literals for "at least" each of its values but the first, which imply one another already.
    pub fn add_ordered(&mut self, domain: Domain, steps: impl Iterator<Item = Lit>, label: &str) -> IntId {
        let id = self.add(domain, || label.into());
        self[id].order = Some([Lit::TRUE].into_iter().chain(steps).chain([Lit::FALSE]).collect());
        id
    }

    /// Whether it has few enough values for a literal each.
    pub fn is_unary(&self, id: IntId) -> bool {
        self[id].domain.size() <= self.gates.tuning.most_unary
    }

    /// Writes the notes on its literals.
    pub fn name_literals(&mut self, id: IntId) {
        let Some(notes) = &mut self.gates.notes else { return };
        let Integer { domain, label, direct, order, bits, .. } = &self.all[id.0 as usize];
        for (at, &bit) in bits.iter().flat_map(|bits| bits.iter()).enumerate() {
            notes.name(bit, format!("bit {at} of {label} - {}", domain.ends().0));
        }
        for (sign, lits) in [(">=", order), ("=", direct)] {
            for (value, &lit) in domain.values().zip(lits.iter().flat_map(|lits| lits.iter())) {
                notes.name(lit, format!("{label} {sign} {value}"));
            }
        }
    }

    /// Makes one of its encodings, under a heading that says so.
    fn make(&mut self, id: IntId, heading: &str, make: impl FnOnce(&mut Self) -> Arc<[Lit]>) -> Arc<[Lit]> {
        self.gates.enter(|| format!("{} {heading}", self.all[id.0 as usize].label));
        let lits = make(self);
        self.gates.leave();
        self.name_literals(id);
        lits
    }

    fn fresh(&mut self) -> Lit {
        // It gets its name with the other literals of its integer.
        self.gates.fresh(String::new)
    }

    pub fn is(&mut self, id: IntId, value: i64) -> Lit {
        if !self[id].domain.contains(value) {
            return Lit::FALSE;
        }
        let rank = self[id].domain.rank(value);
        match &self[id].direct {
            Some(lits) => lits[rank],
            None => self.direct(id)[rank],
        }
    }

    /// For an integer with one or two values, whether it has the last. That one literal serves all three encodings.
    fn only_literal(&mut self, id: IntId) -> Option<Lit> {
        let Integer { domain, direct, order, .. } = &self[id];
        let made = direct.as_ref().or(order.as_ref()).and_then(|lits| lits.get(1));
        match (domain.size(), made) {
            (1, _) => Some(Lit::TRUE),
            (2, Some(&lit)) => Some(lit),
            (2, None) => Some(self.fresh()),
            _ => None,
        }
    }

    pub fn direct(&mut self, id: IntId) -> Arc<[Lit]> {
        match &self[id].direct {
            Some(lits) => lits.clone(),
            None => self.make(id, "has one value", |integers| integers.make_direct(id)),
        }
    }

    fn make_direct(&mut self, id: IntId) -> Arc<[Lit]> {
        let size = self[id].domain.size() as usize;
        if let Some(last) = self.only_literal(id) {
            return self[id].direct.insert([!last, last][2 - size..].into()).clone();
        }
        let order = self[id].order.clone();
        // The solver tries a variable false first. Turned round, its first guess is a value, not a non-value.
        let is_positive = self.gates.purpose != Purpose::Search;
        let lit = |rank| match &order {
            Some(order) if rank == 0 => !order[1],
            Some(order) if rank == size - 1 => order[rank],
            _ => self.fresh().when(is_positive),
        };
        let lits: Arc<[Lit]> = (0..size).map(lit).collect();
        self[id].direct = Some(lits.clone());
        match order {
            Some(order) => self.tie_direct_to_order(&lits, &order),
            // The order encoding lets only one value hold, in a linear number of clauses.
            None if size > self.gates.tuning.most_pairwise => _ = self.order(id),
            None => cardinality::pairwise(&mut self.gates, &lits, Guard::ALWAYS),
        }
        self.gates.add(lits.iter().copied());
        if let Some(bits) = self[id].bits.clone() {
            self.tie_direct_to_bits(id, &lits, &bits);
        }
        lits
    }

    pub fn order(&mut self, id: IntId) -> Arc<[Lit]> {
        match &self[id].order {
            Some(lits) => lits.clone(),
            None => self.make(id, "in the order encoding", |integers| integers.make_order(id)),
        }
    }

    fn make_order(&mut self, id: IntId) -> Arc<[Lit]> {
        let size = self[id].domain.size() as usize;
        let direct = self[id].direct.clone();
        let only = self.only_literal(id);
        let lit = |rank| match (&direct, only) {
            _ if rank == 0 || rank == size => Lit::constant(rank == 0),
            (_, Some(only)) => only,
            (Some(direct), _) if rank == 1 => !direct[0],
            (Some(direct), _) if rank == size - 1 => direct[rank],
            _ => self.fresh(),
        };
        let lits: Arc<[Lit]> = (0..=size).map(lit).collect();
        self[id].order = Some(lits.clone());
        if only.is_none() {
            self.gates.add_chain(lits.iter().copied());
            match direct {
                Some(direct) => self.tie_direct_to_order(&direct, &lits),
                // Order and bits are tied through the direct literals.
                None if self[id].bits.is_some() => _ = self.direct(id),
                None => {}
            }
        }
        lits
    }

    fn tie_direct_to_order(&mut self, direct: &[Lit], order: &[Lit]) {
        for rank in 1..direct.len() - 1 {
            self.gates.add([!direct[rank], order[rank]]);
            self.gates.add([!direct[rank], !order[rank + 1]]);
            self.gates.add([direct[rank], !order[rank], order[rank + 1]]);
        }
    }

    /// The bits of the integer's distance from its least value, the lowest first.
    pub fn bits(&mut self, id: IntId) -> Arc<[Lit]> {
        match &self[id].bits {
            Some(bits) => bits.clone(),
            None => self.make(id, "in binary", |integers| {
                let bits = integers.make_bits(id);
                integers[id].bits.insert(bits).clone()
            }),
        }
    }

    fn make_bits(&mut self, id: IntId) -> Arc<[Lit]> {
        let domain = self[id].domain.clone();
        let (low, high) = domain.ends();
        let places = 0..i64::BITS - (high - low).leading_zeros();
        if domain.size() <= 2 {
            let last = self.direct(id)[domain.size() as usize - 1];
            return places.map(|at| if (high - low) >> at & 1 == 1 { last } else { Lit::FALSE }).collect();
        }
        if self[id].direct.is_some() || self[id].order.is_some() || matches!(domain, Domain::Set(_)) {
            let direct = self.direct(id);
            let cases: Vec<_> = domain.values().map(|value| (value - low).into()).zip(direct.iter().copied()).collect();
            return cases::bits(&mut self.gates, &cases).into();
        }
        let bits: Arc<[Lit]> = places.map(|_| self.fresh()).collect();
        let is_in_range = bits::at_most(&mut self.gates, &bits, &(high - low).into());
        self.gates.add([is_in_range]);
        bits
    }

    fn tie_direct_to_bits(&mut self, id: IntId, direct: &[Lit], bits: &[Lit]) {
        let domain = self[id].domain.clone();
        for (at, &bit) in bits.iter().enumerate() {
            let has_bit: Vec<bool> = domain.values().map(|value| (value - domain.ends().0) >> at & 1 == 1).collect();
            cases::tie(&mut self.gates, bit, direct, &has_bit);
        }
    }

    /// Through the literals that it has, or else through bits.
    pub fn readout(&mut self, id: IntId) -> Readout {
        let Integer { domain, direct, order, bits, .. } = &self[id];
        match (direct, order, bits) {
            (Some(lits), ..) => Readout::Direct(domain.clone(), lits.clone()),
            (_, Some(lits), None) => Readout::Order(domain.clone(), lits.clone()),
            _ => Readout::Binary(domain.ends().0, self.bits(id)),
        }
    }
}
