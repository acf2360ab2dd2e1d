//! Sums in the order encoding: a generalised totalizer. Terms are added two at a time, the smallest first.
//!
//! Adding a term of m values to one of n takes 2mn clauses, and propagation keeps the bounds of all three exact.
//! A partial sum only tells apart the values that can still matter to the total.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use dashu_int::IBig;

use super::expression::{Atom, Expression};
use crate::encode::gates::{Gates, Guard};
use crate::encode::integers::Integers;
use crate::model::bounds::Bounds;
use crate::model::{Domain, number};
use crate::sat::Lit;

/// No term or total may lie further from 0, so that adding them cannot overflow.
const LARGEST: i64 = 1 << 48;

/// A number in the order encoding.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::encode) struct Ordered {
    /// Its values in ascending order, each with the literal for "at least this". The first is true.
    pub steps: Vec<(i64, Lit)>,
    /// For notes.
    pub label: String,
}

impl Ordered {
    fn constant(value: i64) -> Ordered {
        Ordered { steps: vec![(value, Lit::TRUE)], label: String::new() }
    }

    fn of_term(ints: &mut Integers, factor: i64, atom: Atom) -> Ordered {
        let order = match atom {
            Atom::Bit(lit) => [Lit::TRUE, lit, Lit::FALSE].into(),
            Atom::Int(id) => ints.order(id),
        };
        let step =
            |(rank, value): (usize, i64)| (factor * value, if factor > 0 { order[rank] } else { !order[rank + 1] });
        let mut steps: Vec<(i64, Lit)> = atom.domain(ints).values().enumerate().map(step).collect();
        if factor < 0 {
            steps.reverse();
        }
        let label = ints.gates.words(|| {
            let name = match atom {
                Atom::Bit(lit) => ints.gates.notes.as_ref().map(|notes| notes.as_number(lit)).unwrap_or_default(),
                Atom::Int(id) => ints[id].label.clone(),
            };
            match factor {
                1 => name,
                -1 => format!("-{name}"),
                _ => format!("{factor} * {name}"),
            }
        });
        Ordered { steps, label }
    }

    pub fn ends(&self) -> (i64, i64) {
        (self.steps[0].0, self.steps[self.steps.len() - 1].0)
    }

    pub fn at_least(&self, value: i64) -> Lit {
        self.steps.get(self.steps.partition_point(|&(step, _)| step < value)).map_or(Lit::FALSE, |&(_, lit)| lit)
    }

    /// Whether it is more than the value at a position.
    fn above(&self, at: usize) -> Lit {
        self.steps.get(at + 1).map_or(Lit::FALSE, |&(_, lit)| lit)
    }

    pub fn expression(&self, ints: &mut Integers) -> Expression {
        let domain = Domain::of(self.steps.iter().map(|&(value, _)| value).collect()).expect("a number has a value");
        let id = ints.add_ordered(domain, self.steps[1..].iter().map(|&(_, lit)| lit), &self.label);
        Expression::from(Atom::Int(id)).tidied(ints)
    }
}

/// The totals that matter. If `required` they are the only ones allowed. Otherwise all below become one value,
/// and so do all above.
#[derive(Clone, Copy)]
pub(in crate::encode) struct Window {
    pub low: i64,
    pub high: i64,
    pub required: bool,
}

impl Window {
    pub const ALL: Window = Window { low: -Domain::WIDEST, high: Domain::WIDEST, required: false };

    pub fn new(wanted: &Bounds, guard: &Guard) -> Window {
        Window { low: number::clamped(&wanted.low), high: number::clamped(&wanted.high), required: guard.is_always() }
    }

    /// For telling whether a sum is below a value, at it, or above it.
    pub fn around(value: &IBig) -> Window {
        Window { low: number::clamped(value), high: number::clamped(value), required: false }
    }

    /// The window of a part, given the ends of the part and of the whole.
    fn of_part(self, part: (i64, i64), whole: (i64, i64)) -> Window {
        Window { low: self.low - (whole.1 - part.1), high: self.high - (whole.0 - part.0), ..self }
    }

    fn merged(self, sum: i64) -> i64 {
        if self.required { sum } else { sum.clamp(self.low - 1, self.high + 1) }
    }
}

/// What is known of a partial sum before it is made. The smallest comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Outline {
    pub size: u64,
    ends: (i64, i64),
    /// Its values differ by multiples of this.
    stride: u64,
}

impl Outline {
    pub fn spread(&self) -> i64 {
        self.ends.1 - self.ends.0
    }
}

fn fitting(number: &IBig) -> Option<i64> {
    number::small(number).filter(|number| number.abs() < LARGEST)
}

/// One for each term, if all can be put in the order encoding.
pub(super) fn outlines(ints: &Integers, sum: &Expression) -> Option<Vec<Outline>> {
    let bounds = sum.bounds(ints);
    for number in [&bounds.low, &bounds.high, &sum.constant] {
        fitting(number)?;
    }
    let outline = |(factor, atom): &(IBig, Atom)| {
        let domain = atom.domain(ints);
        let first = fitting(&(factor * domain.ends().0))?;
        let last = fitting(&(factor * domain.ends().1))?;
        let ends = (first.min(last), first.max(last));
        let stride = number::clamped(factor).unsigned_abs().max(1);
        atom.is_unary(ints).then(|| Outline { size: domain.size(), ends, stride })
    };
    sum.terms.iter().map(outline).collect()
}

/// About how many clauses it takes to `add` a sum and `bound` what is left, or `None` if the sum is not fit for that.
pub(in crate::encode) fn cost(ints: &Integers, sum: &Expression, window: Window, left: usize) -> Option<u64> {
    let bounds = sum.bounds(ints);
    let whole = (fitting(&bounds.low)?, fitting(&bounds.high)?);
    let mut parts: BinaryHeap<_> = outlines(ints, sum)?.into_iter().map(Reverse).collect();
    let mut clauses = 0;
    while let (Some(Reverse(a)), Some(Reverse(b))) = (parts.pop(), parts.pop()) {
        if left == 2 && parts.is_empty() {
            return Some(clauses + 2 * a.size);
        }
        let ends = (a.ends.0.checked_add(b.ends.0)?, a.ends.1.checked_add(b.ends.1)?);
        let own = window.of_part(ends, whole);
        // A value that stands for all beyond the window is out of step with the others.
        let stride = if window.required { number::small_gcd(a.stride, b.stride) } else { 1 };
        let in_window = (ends.1.min(own.high + 1) - ends.0.max(own.low - 1)).max(0) as u64 / stride + 1;
        let pairs = a.size * b.size;
        let size = pairs.min(in_window);
        if size > ints.gates.tuning.most_unary {
            return None;
        }
        clauses += 2 * pairs.min(size * a.size.min(b.size));
        parts.push(Reverse(Outline { size, ends, stride }));
    }
    Some(clauses)
}

/// A partial sum that waits to be added. Among equals the earlier go first, so that neighbours in the sum are
/// neighbours in the tree.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    size: usize,
    turn: usize,
    /// Before any values were merged or dropped.
    ends: (i64, i64),
    number: Ordered,
}

/// The terms of a sum that has `outlines`, with its constant in the first.
pub(super) fn ordered_terms(ints: &mut Integers, sum: &Expression) -> Vec<Ordered> {
    let small = |number| number::small(number).expect("`cost` has accepted the sum");
    let mut numbers: Vec<Ordered> =
        sum.terms.iter().map(|(factor, atom)| Ordered::of_term(ints, small(factor), *atom)).collect();
    if numbers.is_empty() {
        numbers.push(Ordered::constant(0));
    }
    if !sum.constant.is_zero() {
        for (value, _) in &mut numbers[0].steps {
            *value += small(&sum.constant);
        }
        numbers[0].label = ints.gates.words(|| plus(&numbers[0].label, &sum.constant.to_string()));
    }
    numbers
}

/// The terms of a sum that `cost` accepts, added up until at most `left` numbers remain. The largest comes first.
pub(in crate::encode) fn add(ints: &mut Integers, sum: &Expression, window: Window, left: usize) -> Vec<Ordered> {
    let numbers = ordered_terms(ints, sum);
    let mut whole = (0, 0);
    let mut waiting = BinaryHeap::new();
    for (turn, number) in numbers.into_iter().enumerate() {
        let ends = number.ends();
        whole = (whole.0 + ends.0, whole.1 + ends.1);
        waiting.push(Reverse(Waiting { size: number.steps.len(), turn, ends, number }));
    }
    let mut turn = waiting.len();
    while waiting.len() > left
        && let (Some(Reverse(a)), Some(Reverse(b))) = (waiting.pop(), waiting.pop())
    {
        let ends = (a.ends.0 + b.ends.0, a.ends.1 + b.ends.1);
        let number = add_two(&mut ints.gates, &a.number, &b.number, window.of_part(ends, whole));
        waiting.push(Reverse(Waiting { size: number.steps.len(), turn, ends, number }));
        turn += 1;
    }
    waiting.into_sorted_vec().into_iter().map(|Reverse(waiting)| waiting.number).collect()
}

/// The label of a sum. A long one keeps only its start.
fn plus(a: &str, b: &str) -> String {
    const LONGEST: usize = 100;
    match b.strip_prefix('-') {
        _ if a.ends_with("...") => a.into(),
        _ if a.len() + b.len() > LONGEST => format!("{a} + ..."),
        Some(taken) => format!("{a} - {taken}"),
        None => format!("{a} + {b}"),
    }
}

fn add_two(gates: &mut Gates, a: &Ordered, b: &Ordered, window: Window) -> Ordered {
    if !gates.cnf.spend(a.steps.len() * b.steps.len()) {
        return Ordered::constant(window.low);
    }
    let values = totals(a, b, window);
    let Some((&least, greater)) = values.split_first() else {
        gates.add([]);
        return Ordered::constant(window.low);
    };
    let mut sum = Ordered { steps: vec![(least, Lit::TRUE)], label: gates.words(|| plus(&a.label, &b.label)) };
    for &value in greater {
        let lit = gates.fresh(|| format!("{} >= {value}", sum.label));
        sum.steps.push((value, lit));
    }
    gates.add_chain(sum.steps.iter().map(|&(_, lit)| lit));

    // Of the pairs that say the same about the sum, only the weakest is needed.
    for (x_at, &(x, x_at_least)) in a.steps.iter().enumerate() {
        let mut said = Lit::TRUE;
        for &(y, y_at_least) in &b.steps {
            let follows = sum.at_least(window.merged(x + y));
            if std::mem::replace(&mut said, follows) != follows {
                gates.add([!x_at_least, !y_at_least, follows]);
            }
        }
        said = Lit::TRUE;
        for (y_at, &(y, _)) in b.steps.iter().enumerate().rev() {
            let follows = !sum.at_least(window.merged(x + y) + 1);
            if std::mem::replace(&mut said, follows) != follows {
                gates.add([a.above(x_at), b.above(y_at), follows]);
            }
        }
    }
    sum
}

/// The values of a sum of two numbers that matter, in ascending order.
fn totals(a: &Ordered, b: &Ordered, window: Window) -> Vec<i64> {
    let mut values = Vec::with_capacity(a.steps.len() * b.steps.len());
    for &(x, _) in &a.steps {
        for &(y, _) in &b.steps {
            if !window.required || (window.low..=window.high).contains(&(x + y)) {
                values.push(window.merged(x + y));
            }
        }
    }
    values.sort_unstable();
    values.dedup();
    values
}

/// Requires the sum of one or two numbers to lie from `low` to `high`, with no new literal.
pub(in crate::encode) fn bound(gates: &mut Gates, numbers: &[Ordered], low: i64, high: i64, guard: &Guard) {
    debug_assert!(numbers.len() <= 2, "longer sums are added up first");
    let zero = Ordered::constant(0);
    let larger = &numbers[0];
    let smaller = numbers.get(1).unwrap_or(&zero);
    for (at, &(x, at_least)) in smaller.steps.iter().enumerate() {
        gates.add_if(guard, [!at_least, !larger.at_least(high - x + 1)]);
        gates.add_if(guard, [smaller.above(at), larger.at_least(low - x)]);
    }
}
