//! Sums in the order encoding. Terms are added two at a time, the smallest first.
//!
//! Adding a term of m values to one of n takes 2mn clauses, and propagation keeps the bounds of all three exact.
//! A partial sum only tells apart the values that can still matter to the total.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Encoder;
use super::form::{Form, Piece};
use super::integer::MOST_UNARY;
use crate::model::{Domain, number};
use crate::sat::Lit;

/// A number's values in ascending order, each with the literal for "at least this".
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ladder(pub Vec<(i64, Lit)>);

impl Ladder {
    fn ends(&self) -> (i64, i64) {
        (self.0[0].0, self.0[self.0.len() - 1].0)
    }

    pub fn at_least(&self, value: i64) -> Lit {
        self.0.get(self.0.partition_point(|&(step, _)| step < value)).map_or(Lit::FALSE, |&(_, lit)| lit)
    }

    /// Each value, with the literals for "at least this" and "more than this".
    fn steps(&self) -> impl Iterator<Item = (i64, Lit, Lit)> {
        let above = self.0[1..].iter().map(|&(_, lit)| lit).chain([Lit::FALSE]);
        self.0.iter().zip(above).map(|(&(value, lit), above)| (value, lit, above))
    }
}

/// The totals that matter. If `required` they are the only ones allowed. Otherwise all below become one value,
/// and so do all above.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub low: i64,
    pub high: i64,
    pub required: bool,
}

impl Window {
    pub const ALL: Window = Window { low: -Domain::WIDEST, high: Domain::WIDEST, required: false };

    /// The window of a part, given the ends of the part and of the whole.
    fn of_part(self, part: (i64, i64), whole: (i64, i64)) -> Window {
        Window { low: self.low - (whole.1 - part.1), high: self.high - (whole.0 - part.0), ..self }
    }
}

impl Encoder<'_> {
    /// About how many clauses `totalize` would add, or `None` if the form is not fit for it.
    pub(super) fn totalizer_cost(&self, form: &Form, window: Window) -> Option<u64> {
        const LARGEST: i64 = 1 << 48;
        let bounds = self.form_bounds(form);
        let whole = number::small(&bounds.low)
            .zip(number::small(&bounds.high))
            .filter(|(low, high)| low.abs().max(high.abs()) < LARGEST)?;
        let mut heap = BinaryHeap::new();
        for (factor, piece) in &form.terms {
            let (factor, domain) =
                (number::small(factor)?, Some(self.piece_domain(*piece)).filter(|domain| domain.size() <= MOST_UNARY)?);
            let ends =
                [domain.ends().0, domain.ends().1].map(|end| end.checked_mul(factor).filter(|end| end.abs() < LARGEST));
            heap.push(Reverse((domain.size(), ends[0]?.min(ends[1]?), ends[0]?.max(ends[1]?))));
        }
        let mut cost = 0;
        while let (Some(Reverse(a)), Some(Reverse(b))) = (heap.pop(), heap.pop()) {
            let ends = (a.1.checked_add(b.1)?, a.2.checked_add(b.2)?);
            let part = window.of_part(ends, whole);
            let size = (a.0 * b.0).min((ends.1.min(part.high + 1) - ends.0.max(part.low - 1)).max(0) as u64 + 1);
            cost += 2 * (a.0 * b.0).min(size * a.0.min(b.0));
            heap.push(Reverse((Some(size).filter(|&size| size <= MOST_UNARY)?, ends.0, ends.1)));
        }
        Some(cost)
    }

    pub(super) fn ladder(&mut self, factor: i64, piece: Piece) -> Ladder {
        let order = match piece {
            Piece::Bit(lit) => [Lit::TRUE, lit, Lit::FALSE].into(),
            Piece::Int(id) => self.order(id),
        };
        let steps = self
            .piece_domain(piece)
            .values()
            .enumerate()
            .map(|(rank, value)| (factor * value, if factor > 0 { order[rank] } else { !order[rank + 1] }))
            .collect::<Vec<_>>();
        Ladder(if factor > 0 { steps } else { steps.into_iter().rev().collect() })
    }

    /// The terms of a form that `totalizer_cost` accepts, added up until at most `left` ladders remain.
    pub(super) fn totalize(&mut self, form: &Form, window: Window, left: usize) -> Vec<Ladder> {
        let small = |number| number::small(number).unwrap_or(0);
        let mut ladders: Vec<Ladder> =
            form.terms.iter().map(|(factor, piece)| self.ladder(small(factor), *piece)).collect();
        if ladders.is_empty() {
            ladders.push(Ladder(vec![(0, Lit::TRUE)]));
        }
        ladders[0].0.iter_mut().for_each(|(value, _)| *value += small(&form.constant));
        let whole = ladders.iter().fold((0, 0), |whole, ladder| (whole.0 + ladder.ends().0, whole.1 + ladder.ends().1));
        // Among equals the earlier go first, so that neighbours in the sum are neighbours in the tree.
        let mut heap: BinaryHeap<_> =
            ladders.into_iter().enumerate().map(|(at, l)| Reverse((l.0.len(), at, l.ends(), l))).collect();
        let mut made = heap.len();
        while heap.len() > left
            && let (Some(Reverse((_, _, a_ends, a))), Some(Reverse((_, _, b_ends, b)))) = (heap.pop(), heap.pop())
        {
            let ends = (a_ends.0 + b_ends.0, a_ends.1 + b_ends.1);
            let sum = self.add_ladders(&a, &b, window.of_part(ends, whole));
            heap.push(Reverse((sum.0.len(), made, ends, sum)));
            made += 1;
        }
        heap.into_sorted_vec().into_iter().map(|Reverse((.., ladder))| ladder).collect()
    }

    fn add_ladders(&mut self, a: &Ladder, b: &Ladder, window: Window) -> Ladder {
        if !self.encoding.cnf.spend(a.0.len() * b.0.len()) {
            return Ladder(vec![(window.low, Lit::TRUE)]);
        }
        let merged = |sum: i64| if window.required { sum } else { sum.clamp(window.low - 1, window.high + 1) };
        let mut values: Vec<i64> = a.0.iter().flat_map(|(x, _)| b.0.iter().map(move |(y, _)| merged(x + y))).collect();
        values.retain(|value| !window.required || (window.low..=window.high).contains(value));
        values.sort_unstable();
        values.dedup();
        if values.is_empty() {
            self.add([]);
            return Ladder(vec![(window.low, Lit::TRUE)]);
        }
        let sum = Ladder(
            values
                .iter()
                .enumerate()
                .map(|(at, &value)| (value, if at == 0 { Lit::TRUE } else { self.fresh() }))
                .collect(),
        );
        sum.0.windows(2).for_each(|pair| self.add([pair[0].1, !pair[1].1]));
        // Of the pairs that say the same about the sum, only the weakest is needed.
        for (x, x_at_least, x_above) in a.steps() {
            let mut last = Lit::TRUE;
            for (y, y_at_least, _) in b.steps() {
                let follows = sum.at_least(merged(x + y));
                if std::mem::replace(&mut last, follows) != follows {
                    self.add([!x_at_least, !y_at_least, follows]);
                }
            }
            last = Lit::TRUE;
            for (at, &(y, _)) in b.0.iter().enumerate().rev() {
                let follows = !sum.at_least(merged(x + y) + 1);
                if std::mem::replace(&mut last, follows) != follows {
                    self.add([x_above, b.0.get(at + 1).map_or(Lit::FALSE, |&(_, lit)| lit), follows]);
                }
            }
        }
        sum
    }

    /// Requires `low <= a + b <= high`, with no new literal.
    pub(super) fn bound_ladders(&mut self, ladders: &[Ladder], low: i64, high: i64, unless: &[Lit]) {
        let zero = Ladder(vec![(0, Lit::TRUE)]);
        let (a, b) = (ladders.get(1).unwrap_or(&zero), &ladders[0]);
        for (x, at_least, above) in a.steps() {
            self.add_unless(unless, [!at_least, !b.at_least(high - x + 1)]);
            self.add_unless(unless, [above, b.at_least(low - x)]);
        }
    }

    pub(super) fn form_of_ladder(&mut self, ladder: &Ladder) -> Form {
        let domain = Domain::of(ladder.0.iter().map(|&(value, _)| value).collect()).unwrap_or(Domain::Range(0, 0));
        let id = self.integer_of_steps(domain, ladder.0[1..].iter().map(|&(_, lit)| lit).collect());
        self.tidied(Form::of(Piece::Int(id)))
    }
}
