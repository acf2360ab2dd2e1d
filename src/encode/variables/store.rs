//! The integer of each of a plan's variables, made when it is first asked for.

use crate::encode::encoding::Readout;
use crate::encode::gates::Gates;
use crate::encode::integers::{IntId, Integers};
use crate::encode::sums::expression::{Atom, Expression};
use crate::model::VarId;
use crate::plan::{Domains, Houses};
use crate::sat::Lit;

pub(in crate::encode) struct Variables<'a> {
    pub ints: Integers,
    pub domains: &'a Domains,
    pub houses: &'a Houses,
    /// One for each variable if there are notes, and otherwise none.
    pub names: &'a [String],
    /// For each variable, a bit for each of the first houses to be encoded that it is in.
    pub encoded_houses: Vec<u64>,
    house_bit: u64,
    integers: Vec<Option<IntId>>,
}

impl<'a> Variables<'a> {
    pub fn new(gates: Gates, domains: &'a Domains, houses: &'a Houses, names: &'a [String]) -> Variables<'a> {
        Variables {
            ints: Integers::new(gates),
            domains,
            houses,
            names,
            encoded_houses: vec![0; domains.len()],
            house_bit: 1,
            integers: vec![None; domains.len()],
        }
    }

    /// A bit for `encoded_houses`, or 0 once they have run out.
    pub fn next_house_bit(&mut self) -> u64 {
        let bit = self.house_bit;
        self.house_bit <<= 1;
        bit
    }

    pub fn integer(&mut self, var: VarId) -> IntId {
        if let Some(id) = self.integers[var.index()] {
            return id;
        }
        let id = self.ints.add(self.domains.domain(var), || self.names[var.index()].clone());
        self.ints[id].var = Some(var);
        self.integers[var.index()] = Some(id);
        id
    }

    /// Whether a variable that is not wide has a value.
    pub fn is(&mut self, var: VarId, value: i64) -> Lit {
        if let Some(fixed) = self.domains.value(var) {
            return Lit::constant(fixed == value);
        }
        let id = self.integer(var);
        self.ints.is(id, value)
    }

    pub fn expression(&mut self, var: VarId) -> Expression {
        match self.domains.ends(var) {
            (low, high) if low == high => Expression::constant(low),
            (0, 1) if self.houses.of(var).is_empty() => Atom::Bit(self.is(var, 1)).into(),
            _ => Atom::Int(self.integer(var)).into(),
        }
    }

    /// The variable that an atom is, if it is in a house.
    pub fn housed(&self, atom: Atom) -> Option<VarId> {
        let Atom::Int(id) = atom else { return None };
        self.ints[id].var.filter(|&var| !self.houses.of(var).is_empty())
    }

    /// Gives a variable a literal for each value, if it has few.
    pub fn spell_out(&mut self, var: VarId) {
        let id = self.integer(var);
        if self.ints[id].domain.size() <= self.ints.gates.tuning.most_named {
            self.ints.direct(id);
        }
    }

    pub fn readout(&mut self, var: VarId) -> Readout {
        if let Some(value) = self.domains.value(var) {
            return Readout::Fixed(value);
        }
        let id = self.integer(var);
        self.ints.readout(id)
    }
}
