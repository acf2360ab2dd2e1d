//! Functions of cases: literals of which exactly one is true. It takes a clause a case, and propagates both ways.

use dashu_base::BitTest;
use dashu_int::IBig;

use crate::encode::gates::{Gates, listed};
use crate::model::number;
use crate::sat::Lit;

/// The values of a number, each with the literal that says that it has that value.
pub(in crate::encode) type Cases = Vec<(IBig, Lit)>;

fn with_mark<'a>(cases: &'a [Lit], marks: &'a [bool], mark: bool) -> impl Iterator<Item = Lit> + 'a {
    cases.iter().zip(marks).filter(move |&(_, &own)| own == mark).map(|(&case, _)| case)
}

/// Makes `lit` say whether the true case is among the marked ones.
pub(in crate::encode) fn tie(gates: &mut Gates, lit: Lit, cases: &[Lit], marks: &[bool]) {
    for (&case, &is_marked) in cases.iter().zip(marks) {
        gates.add([!case, lit.when(is_marked)]);
    }
    for mark in [true, false] {
        gates.add(with_mark(cases, marks, mark).chain([!lit.when(mark)]));
    }
}

/// Whether the true case is among the marked ones.
pub(in crate::encode) fn among(gates: &mut Gates, cases: &[Lit], marks: &[bool]) -> Lit {
    for mark in [true, false] {
        let mut side = with_mark(cases, marks, mark);
        if let (first, None) = (side.next(), side.next()) {
            return first.unwrap_or(Lit::FALSE).when(mark);
        }
    }
    let lit = gates.fresh(|| format!("one of {}", listed(&Vec::from_iter(with_mark(cases, marks, true)))));
    tie(gates, lit, cases, marks);
    lit
}

/// The bits of a number that is never negative, the lowest first.
pub(in crate::encode) fn bits(gates: &mut Gates, cases: &[(IBig, Lit)]) -> Vec<Lit> {
    let lits: Vec<Lit> = cases.iter().map(|&(_, lit)| lit).collect();
    let width = cases.iter().map(|(value, _)| number::bits(value)).max().unwrap_or(0);
    let mut bits = Vec::new();
    if gates.cnf.has_room_for(width * cases.len()) {
        for at in 0..width {
            let marks: Vec<bool> = cases.iter().map(|(value, _)| value.bit(at)).collect();
            bits.push(among(gates, &lits, &marks));
        }
    }
    bits
}
