//! An equation of two terms, value by value: each value of one implies its partner in the other. That takes a clause
//! a value, and propagates every value that is ruled out, not only the bounds.

use dashu_int::IBig;

use super::expression::Expression;
use crate::encode::gates::{Gates, Guard};
use crate::encode::integers::Integers;
use crate::encode::literals::cases::Cases;
use crate::sat::Lit;

/// For each value of either term, its literal and that of the value of the other that makes up the total.
pub(in crate::encode) struct Partners([Vec<(Lit, Lit)>; 2]);

impl Partners {
    /// `None` unless the sum has two terms with few values.
    pub fn of(ints: &mut Integers, sum: &Expression, total: &IBig) -> Option<Partners> {
        let [a, b] = &sum.terms[..] else { return None };
        if [a, b].iter().any(|(_, atom)| atom.domain(ints).size() > ints.gates.tuning.most_listed) {
            return None;
        }
        let mut first = Expression { terms: vec![a.clone()], constant: sum.constant.clone() }.cases(ints)?;
        let mut second = Expression { terms: vec![b.clone()], constant: IBig::ZERO }.cases(ints)?;
        first.sort_unstable();
        second.sort_unstable();
        Some(Partners([matched(&first, &second, total), matched(&second, &first, total)]))
    }

    pub fn require(&self, gates: &mut Gates, guard: &Guard) {
        for &(own, partner) in self.0.iter().flatten() {
            gates.add_if(guard, [!own, partner]);
        }
    }

    pub fn forbid(&self, gates: &mut Gates, guard: &Guard) {
        for &(own, partner) in &self.0[0] {
            gates.add_if(guard, [!own, !partner]);
        }
    }
}

fn matched(own: &Cases, other: &Cases, total: &IBig) -> Vec<(Lit, Lit)> {
    let partner = |wanted: IBig| other.binary_search_by(|(y, _)| y.cmp(&wanted)).map_or(Lit::FALSE, |at| other[at].1);
    own.iter().map(|(value, lit)| (*lit, partner(total - value))).collect()
}
