//! A number as a weighted sum of bits and integers. Adding and scaling cost no clauses.

use dashu_int::IBig;

use super::Encoder;
use super::integer::{IntId, MOST_UNARY};
use crate::model::bounds::Bounds;
use crate::model::{Domain, VarId, number};
use crate::sat::Lit;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Piece {
    Bit(Lit),
    Int(IntId),
}

#[derive(Clone, Default)]
pub(super) struct Form {
    pub terms: Vec<(IBig, Piece)>,
    pub constant: IBig,
}

impl Form {
    pub fn constant(value: impl Into<IBig>) -> Form {
        Form { terms: Vec::new(), constant: value.into() }
    }

    pub fn of(piece: Piece) -> Form {
        Form { terms: vec![(IBig::ONE, piece)], constant: IBig::ZERO }
    }

    /// An offset plus a binary number, the lowest bit first.
    pub fn binary(offset: &IBig, bits: &[Lit]) -> Form {
        Form {
            terms: bits.iter().enumerate().map(|(at, &bit)| (IBig::ONE << at, Piece::Bit(bit))).collect(),
            constant: offset.clone(),
        }
    }

    pub fn add(&mut self, factor: &IBig, other: &Form) {
        self.terms.extend(other.terms.iter().map(|(inner, piece)| (factor * inner, *piece)));
        self.constant += factor * &other.constant;
    }

    pub fn minus(mut self, other: &Form) -> Form {
        self.add(&IBig::NEG_ONE, other);
        self
    }

    pub fn negated(&self) -> Form {
        Form::default().minus(self)
    }
}

impl Encoder<'_> {
    pub(super) fn var_form(&mut self, var: VarId) -> Form {
        match self.domains.ends(var) {
            (low, high) if low == high => Form::constant(low),
            (0, 1) if self.plan.houses_of(var).is_empty() => Form::of(Piece::Bit(self.var_is(var, 1))),
            _ => Form::of(Piece::Int(self.var_integer(var))),
        }
    }

    /// The same number with each piece once, no constant pieces, and every bit positive.
    pub(super) fn tidied(&self, mut form: Form) -> Form {
        for (factor, piece) in &mut form.terms {
            match piece {
                Piece::Bit(lit) => {
                    *lit = self.simplest(*lit);
                    if !lit.is_positive() {
                        form.constant += &*factor;
                        (*factor, *lit) = (-&*factor, !*lit);
                    }
                    if lit.is_constant() {
                        form.constant += std::mem::take(factor);
                    }
                }
                Piece::Int(id) if self.integer(*id).domain.size() == 1 => {
                    form.constant += std::mem::take(factor) * self.integer(*id).domain.ends().0;
                }
                Piece::Int(_) => {}
            }
        }
        form.terms.sort_by_key(|&(_, piece)| piece);
        form.terms.dedup_by(|(factor, piece), (total, kept)| {
            if piece == kept {
                *total += &*factor;
            }
            piece == kept
        });
        form.terms.retain(|(factor, _)| !factor.is_zero());
        form
    }

    pub(super) fn piece_domain(&self, piece: Piece) -> Domain {
        match piece {
            Piece::Bit(_) => Domain::Range(0, 1),
            Piece::Int(id) => self.integer(id).domain.clone(),
        }
    }

    pub(super) fn form_bounds(&self, form: &Form) -> Bounds {
        let mut bounds = Bounds::new(form.constant.clone(), form.constant.clone());
        for (factor, piece) in &form.terms {
            let (low, high) = self.piece_domain(*piece).ends();
            bounds.add(factor, &Bounds::new(low, high));
        }
        bounds
    }

    /// The values of a form of at most one piece that is not wide, each with its literal.
    pub(super) fn cases(&mut self, form: &Form) -> Option<Vec<(IBig, Lit)>> {
        match &form.terms[..] {
            [] => Some(vec![(form.constant.clone(), Lit::TRUE)]),
            [(factor, Piece::Bit(lit))] => Some(vec![(form.constant.clone(), !*lit), (&form.constant + factor, *lit)]),
            [(factor, Piece::Int(id))] if self.integer(*id).domain.size() <= MOST_UNARY => {
                let lits = self.direct(*id);
                let values = self.integer(*id).domain.values().map(|value| &form.constant + factor * value);
                Some(values.zip(lits.iter().copied()).collect())
            }
            _ => None,
        }
    }

    /// A number from its different values, of whose literals exactly one is true.
    pub(super) fn form_of_cases(&mut self, mut cases: Vec<(IBig, Lit)>) -> Form {
        cases.sort_unstable();
        let values: Option<Vec<i64>> = cases.iter().map(|(value, _)| number::small(value)).collect();
        match values.and_then(Domain::of).filter(|domain| domain.size() <= MOST_UNARY) {
            Some(domain) => {
                let id = self.integer_of_cases(domain, cases.into_iter().map(|(_, lit)| lit).collect());
                self.tidied(Form::of(Piece::Int(id)))
            }
            None => {
                let least = cases.first().map_or(IBig::ZERO, |(value, _)| value.clone());
                cases.iter_mut().for_each(|(value, _)| *value -= &least);
                Form::binary(&least, &self.bits_of_cases(&cases))
            }
        }
    }

    /// The bits of a number from its values, none of them negative, of whose literals exactly one is true.
    pub(super) fn bits_of_cases(&mut self, cases: &[(IBig, Lit)]) -> Vec<Lit> {
        let (lits, width): (Vec<Lit>, _) =
            (cases.iter().map(|&(_, lit)| lit).collect(), cases.iter().map(|(value, _)| number::bits(value)).max());
        let width = width.filter(|&width| self.encoding.cnf.expect(width * cases.len())).unwrap_or(0);
        let has_bit = |at| cases.iter().map(|(value, _)| dashu_base::BitTest::bit(value, at)).collect::<Vec<_>>();
        (0..width).map(|at| self.among_cases(&lits, &has_bit(at))).collect()
    }
}
