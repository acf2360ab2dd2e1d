//! A number that a few small variables decide, and that is only wanted for its size.
//!
//! Values of any of those variables imply the tightest bounds that the rows with those values share, in the order
//! encoding. That takes up to two clauses a row, and propagation bounds the number before all of them are known.

use super::Encoder;
use crate::model::{Domain, VarId};
use crate::sat::Lit;

impl Encoder<'_> {
    /// The number is the last of `vars`. Values of the others that are in no row are ruled out.
    pub(super) fn estimate(&mut self, vars: &[VarId], rows: &[&[i64]]) {
        let Some((&output, inputs)) = vars.split_last() else { return };
        let (number, domains): (_, Vec<Domain>) =
            (self.var_integer(output), inputs.iter().map(|&var| self.domains.domain(var)).collect());
        let (at_least, range) = (self.order(number), self.integer(number).domain.clone());
        // A case has a digit for each input: 0 for any value, or one more than the rank of its value.
        let mut strides = vec![1];
        domains.iter().for_each(|domain| strides.push(strides[strides.len() - 1] * (domain.size() as usize + 1)));
        let mut ranks = vec![(usize::MAX, 0); strides[inputs.len()]];
        for row in rows {
            let rank = range.rank(row[inputs.len()]);
            for subset in 0..1 << inputs.len() {
                let known = (0..inputs.len()).filter(|at| subset >> at & 1 == 1);
                let (low, high) =
                    &mut ranks[known.map(|at| strides[at] * (domains[at].rank(row[at]) + 1)).sum::<usize>()];
                (*low, *high) = (rank.min(*low), rank.max(*high));
            }
        }
        for (case, &(low, high)) in ranks.iter().enumerate() {
            let digits = (0..inputs.len()).map(|at| (at, case % strides[at + 1] / strides[at]));
            let known: Vec<(usize, usize)> = digits.filter(|&(_, digit)| digit > 0).collect();
            let wider = || known.iter().map(|&(at, digit)| ranks[case - digit * strides[at]]);
            let unless: Vec<Lit> =
                known.iter().map(|&(at, digit)| !self.var_is(inputs[at], domains[at].nth(digit - 1))).collect();
            // What fewer values imply already needs no clause.
            if wider().all(|(wider_low, _)| wider_low < low) {
                self.add_unless(&unless, at_least.get(low).copied());
            }
            if low <= high && wider().all(|(_, wider_high)| wider_high > high) {
                self.add_unless(&unless, [!at_least[high + 1]]);
            }
        }
    }
}
