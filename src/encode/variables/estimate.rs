//! A number that a few small variables decide, and that is only wanted for its size.
//!
//! Values of any of those variables imply the tightest bounds that the rows with those values share, in the order
//! encoding. That takes up to two clauses a row, and propagation bounds the number before all of them are known.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::store::Variables;
use crate::encode::gates::Guard;
use crate::lower::Odometer;
use crate::model::{Domain, VarId};

/// For each input, 0 for any value, or one more than the rank of its value.
type Case = SmallVec<[i64; 4]>;

/// The least and the greatest rank of the number. Where no row fits, the first is above the second.
#[derive(Clone, Copy)]
struct Ranks {
    low: usize,
    high: usize,
}

const NO_ROW: Ranks = Ranks { low: usize::MAX, high: 0 };

/// The number is the last of `columns`. Values of the others that are in no row are ruled out.
pub(super) fn require(vars: &mut Variables, columns: &[VarId], rows: &[&[i64]]) {
    let (&output, inputs) = columns.split_last().expect("a table has a variable");
    let number = vars.integer(output);
    let at_least = vars.ints.order(number);
    let domains: Vec<Domain> = inputs.iter().map(|&var| vars.domains.domain(var)).collect();
    let ranks = ranks_of_cases(&domains, &vars.ints[number].domain, rows);
    let ranks_of = |case: &Case| ranks.get(case).copied().unwrap_or(NO_ROW);

    let choices: Vec<Domain> = domains.iter().map(|domain| Domain::Range(0, domain.size() as i64)).collect();
    let choices: Vec<&Domain> = choices.iter().collect();
    let mut odometer = Odometer::new(&choices);
    for _ in 0..choices.iter().map(|choices| choices.size()).product() {
        let case = odometer.row.clone();
        odometer.advance();
        let mut guard = Guard::default();
        let mut wider = Vec::new();
        for at in (0..inputs.len()).filter(|&at| case[at] > 0) {
            guard.push(vars.is(inputs[at], domains[at].nth(case[at] as usize - 1)));
            let mut without = case.clone();
            without[at] = 0;
            wider.push(ranks_of(&without));
        }
        // What fewer values imply already needs no clause.
        let Ranks { low, high } = ranks_of(&case);
        if wider.iter().all(|wider| wider.low < low) {
            vars.ints.gates.add_if(&guard, at_least.get(low).copied());
        }
        if low <= high && wider.iter().all(|wider| wider.high > high) {
            vars.ints.gates.add_if(&guard, [!at_least[high + 1]]);
        }
    }
}

fn ranks_of_cases(inputs: &[Domain], output: &Domain, rows: &[&[i64]]) -> FxHashMap<Case, Ranks> {
    let mut all = FxHashMap::default();
    for row in rows {
        let rank = output.rank(row[inputs.len()]);
        for known in 0..1 << inputs.len() {
            let digit = |at: usize| if known >> at & 1 == 1 { inputs[at].rank(row[at]) as i64 + 1 } else { 0 };
            let ranks = all.entry((0..inputs.len()).map(digit).collect()).or_insert(NO_ROW);
            ranks.low = ranks.low.min(rank);
            ranks.high = ranks.high.max(rank);
        }
    }
    all
}
