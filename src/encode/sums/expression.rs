//! A number as a weighted sum of bits and integers. Adding and scaling cost no clauses.

use dashu_int::IBig;

use crate::encode::integers::{IntId, Integers};
use crate::encode::literals::cases::{self, Cases};
use crate::model::bounds::Bounds;
use crate::model::{Domain, merge_like_terms, number};
use crate::sat::Lit;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::encode) enum Atom {
    Bit(Lit),
    Int(IntId),
}

impl Atom {
    pub fn domain(self, ints: &Integers) -> &Domain {
        match self {
            Atom::Bit(_) => &Domain::Range(0, 1),
            Atom::Int(id) => &ints[id].domain,
        }
    }

    /// Whether it has few enough values for a literal each.
    pub fn is_unary(self, ints: &Integers) -> bool {
        match self {
            Atom::Bit(_) => true,
            Atom::Int(id) => ints.is_unary(id),
        }
    }
}

/// A linear expression.
#[derive(Clone, Default)]
pub(in crate::encode) struct Expression {
    pub terms: Vec<(IBig, Atom)>,
    pub constant: IBig,
}

impl From<Atom> for Expression {
    fn from(atom: Atom) -> Expression {
        Expression { terms: vec![(IBig::ONE, atom)], constant: IBig::ZERO }
    }
}

impl Expression {
    pub fn constant(value: impl Into<IBig>) -> Expression {
        Expression { terms: Vec::new(), constant: value.into() }
    }

    /// An offset plus a binary number, the lowest bit first.
    pub fn binary(offset: &IBig, bits: &[Lit]) -> Expression {
        let terms = bits.iter().enumerate().map(|(at, &bit)| (IBig::ONE << at, Atom::Bit(bit))).collect();
        Expression { terms, constant: offset.clone() }
    }

    /// A number from its different values, of whose literals exactly one is true.
    pub fn of_cases(ints: &mut Integers, mut cases: Cases) -> Expression {
        cases.sort_unstable();
        let values: Option<Vec<i64>> = cases.iter().map(|(value, _)| number::small(value)).collect();
        if let Some(domain) = values.and_then(Domain::of)
            && domain.size() <= ints.gates.tuning.most_unary
        {
            let id = ints.add_direct(domain, cases.into_iter().map(|(_, lit)| lit).collect());
            return Expression::from(Atom::Int(id)).tidied(ints);
        }
        let least = cases.first().map_or(IBig::ZERO, |(value, _)| value.clone());
        for (value, _) in &mut cases {
            *value -= &least;
        }
        Expression::binary(&least, &cases::bits(&mut ints.gates, &cases))
    }

    pub fn add(&mut self, factor: &IBig, other: &Expression) {
        self.terms.extend(other.terms.iter().map(|(inner, atom)| (factor * inner, *atom)));
        self.constant += factor * &other.constant;
    }

    pub fn minus(mut self, other: &Expression) -> Expression {
        self.add(&IBig::NEG_ONE, other);
        self
    }

    pub fn negated(&self) -> Expression {
        Expression::default().minus(self)
    }

    pub fn as_constant(&self) -> Option<&IBig> {
        self.terms.is_empty().then_some(&self.constant)
    }

    /// The same number with each atom once, no constant atoms, and every bit positive.
    pub fn tidied(mut self, ints: &Integers) -> Expression {
        for (factor, atom) in &mut self.terms {
            match atom {
                Atom::Bit(lit) => {
                    *lit = ints.gates.simplest(*lit);
                    if !lit.is_positive() {
                        // w·b is w - w·(not b).
                        self.constant += &*factor;
                        *factor = -&*factor;
                        *lit = !*lit;
                    }
                    if lit.is_constant() {
                        self.constant += std::mem::take(factor);
                    }
                }
                Atom::Int(id) if ints[*id].domain.size() == 1 => {
                    self.constant += std::mem::take(factor) * ints[*id].domain.nth(0);
                }
                Atom::Int(_) => {}
            }
        }
        merge_like_terms(&mut self.terms);
        self
    }

    pub fn bounds(&self, ints: &Integers) -> Bounds {
        let mut bounds = Bounds::exactly(self.constant.clone());
        for (factor, atom) in &self.terms {
            let (low, high) = atom.domain(ints).ends();
            bounds.add(factor, &Bounds::new(low, high));
        }
        bounds
    }

    pub fn is_unary(&self, ints: &Integers) -> bool {
        self.terms.iter().all(|(_, atom)| atom.is_unary(ints))
    }

    /// Its values, each with its literal, if it has at most one atom and that is unary.
    pub fn cases(&self, ints: &mut Integers) -> Option<Cases> {
        match &self.terms[..] {
            [] => Some(vec![(self.constant.clone(), Lit::TRUE)]),
            [(factor, Atom::Bit(lit))] => Some(vec![(self.constant.clone(), !*lit), (&self.constant + factor, *lit)]),
            [(factor, Atom::Int(id))] if ints.is_unary(*id) => {
                let lits = ints.direct(*id);
                let values = ints[*id].domain.values().map(|value| &self.constant + factor * value);
                Some(values.zip(lits.iter().copied()).collect())
            }
            _ => None,
        }
    }

    /// The literals of an expression that only counts them, and what it is when none holds.
    pub fn as_count(&self) -> Option<(Vec<Lit>, IBig)> {
        let mut lits = Vec::with_capacity(self.terms.len());
        let mut negated = 0usize;
        for (factor, atom) in &self.terms {
            let (Atom::Bit(lit), 1) = (atom, number::bits(factor)) else { return None };
            lits.push(lit.when(factor.is_one()));
            negated += usize::from(!factor.is_one());
        }
        Some((lits, &self.constant - negated))
    }
}
