//! Chooses how to encode a sum: plain clauses, digit sets, the order encoding or binary adders.

use dashu_int::IBig;

use super::Encoder;
use super::cardinality::MOST_SPELLED_OUT;
use super::form::{Form, Piece};
use super::totalizer::Window;
use crate::model::bounds::Bounds;
use crate::model::{Domain, number};
use crate::presolve::Linear;
use crate::sat::Lit;

/// The order encoding propagates better than adders, and is worth this many times their clauses.
const ORDER_PREMIUM: u64 = 12;
/// For a plain count, this many times.
const COUNT_PREMIUM: u64 = 40;
/// It is always used up to this many clauses.
const ORDER_ALLOWANCE: u64 = 3000;
/// The same for a sum of two terms whose every value needs a literal, which adders propagate poorly into. It holds
/// until the formula has `LAVISH_UNTIL` clauses.
const PAIR_ALLOWANCE: u64 = 20_000;
const LAVISH_UNTIL: usize = 1_000_000;

fn clamped(number: &IBig) -> i64 {
    number::small(number).unwrap_or(if number::is_negative(number) { -Domain::WIDEST } else { Domain::WIDEST })
}

impl Encoder<'_> {
    pub(super) fn linear_fact(&mut self, linear: &Linear) {
        let mut form = Form::default();
        for &(factor, var) in &linear.terms {
            form.add(&factor.into(), &self.var_form(var));
        }
        self.require_within(form, &Bounds::new(linear.low, linear.high), &[]);
    }

    /// Whether a form is better added in the order encoding than in binary.
    pub(super) fn suits_totalizer(&self, form: &Form, window: Window) -> bool {
        let Some(cost) = self.totalizer_cost(form, window) else { return false };
        let width = |piece| u64::from(self.piece_domain(piece).size().next_power_of_two().ilog2());
        let adders: u64 = form
            .terms
            .iter()
            .map(|(factor, piece)| 14 * width(*piece) * u64::from(clamped(factor).unsigned_abs().count_ones()))
            .sum();
        let is_count =
            form.terms.iter().all(|(factor, piece)| matches!(piece, Piece::Bit(_)) && number::bits(factor) == 1);
        cost <= ORDER_ALLOWANCE || cost <= adders * if is_count { COUNT_PREMIUM } else { ORDER_PREMIUM }
    }

    /// The literals of a form that only counts them, and what it is when none holds.
    pub(super) fn as_count(form: &Form) -> Option<(Vec<Lit>, IBig)> {
        let counted = |(factor, piece): &(IBig, Piece)| match piece {
            Piece::Bit(lit) if number::bits(factor) == 1 => Some(lit.when(factor.is_one())),
            _ => None,
        };
        let lits = form.terms.iter().map(counted).collect::<Option<_>>()?;
        Some((lits, &form.constant - form.terms.iter().filter(|(factor, _)| !factor.is_one()).count()))
    }

    pub(super) fn require_within(&mut self, form: Form, wanted: &Bounds, unless: &[Lit]) {
        let form = self.use_full_houses(self.tidied(form));
        let bounds = self.form_bounds(&form);
        let (low, high) = ((&wanted.low).max(&bounds.low).clone(), (&wanted.high).min(&bounds.high).clone());
        if low > high {
            return self.add_unless(unless, []);
        } else if (&low, &high) == (&bounds.low, &bounds.high) {
            return;
        } else if let Some((lits, least)) = Self::as_count(&form)
            && self.require_count(
                &lits,
                clamped(&(&low - &least)) as usize,
                clamped(&(&high - &least)) as usize,
                unless,
            )
        {
            return;
        }
        let window = Window { low: clamped(&low), high: clamped(&high), required: unless.is_empty() };
        let Some(form) = self.use_digit_sets(form, window, unless) else { return };
        if low == high && form.terms.len() == 2 && self.require_pair_sum(&form, &low, unless) {
            return;
        } else if self.suits_totalizer(&form, window) {
            let ladders = self.totalize(&form, window, 2);
            return self.bound_ladders(&ladders, window.low, window.high, unless);
        }
        let bounds = self.form_bounds(&form);
        let bits = self.add_in_binary(&form, &bounds);
        if low == high {
            Self::bits_spelling(&bits, &(low - bounds.low)).into_iter().for_each(|lit| self.add_unless(unless, [lit]));
        } else {
            let too_low = self.bits_at_most(&bits, &(low - &bounds.low - IBig::ONE));
            self.add_unless(unless, [!too_low]);
            self.require_bits_at_most(&bits, &(high - bounds.low), unless);
        }
    }

    /// Returns false if the count needs a counter.
    fn require_count(&mut self, lits: &[Lit], low: usize, high: usize, unless: &[Lit]) -> bool {
        if lits.len() <= MOST_SPELLED_OUT {
            self.spell_out_count(lits, |count| (low..=high).contains(&count), unless);
            return true;
        }
        let negated: Vec<Lit> = lits.iter().map(|&lit| !lit).collect();
        for (lits, low, high) in [(lits, low, high), (&negated, lits.len() - high, lits.len() - low)] {
            if low <= 1 && (high <= 1 || high == lits.len()) {
                match high {
                    0 => lits.iter().for_each(|&lit| self.add_unless(unless, [!lit])),
                    1 => self.at_most_one(lits, unless),
                    _ => {}
                }
                if low == 1 {
                    self.add_unless(unless, lits.iter().copied());
                }
                return true;
            }
        }
        false
    }

    /// The cases of the two terms of a form, if both have few enough.
    fn pair_cases(&mut self, form: &Form) -> Option<[Vec<(IBig, Lit)>; 2]> {
        const MOST: u64 = 256;
        let [a, b] = &form.terms[..] else { return None };
        [a, b].iter().all(|(_, piece)| self.piece_domain(*piece).size() <= MOST).then_some(())?;
        let mut cases = |term: &(IBig, Piece), constant| {
            let mut cases = self.cases(&Form { terms: vec![term.clone()], constant })?;
            cases.sort_unstable();
            Some(cases)
        };
        Some([cases(a, form.constant.clone())?, cases(b, IBig::ZERO)?])
    }

    /// For each value of either term, its literal and that of the value of the other term that makes up a total.
    pub(super) fn partners(&mut self, form: &Form, total: &IBig) -> Option<[Vec<(Lit, Lit)>; 2]> {
        let [a, b] = self.pair_cases(form)?;
        Some([(&a, &b), (&b, &a)].map(|(own, other)| {
            let partner =
                |value| other.binary_search_by(|(y, _)| y.cmp(&(total - value))).map_or(Lit::FALSE, |at| other[at].1);
            own.iter().map(|(value, lit)| (*lit, partner(value))).collect()
        }))
    }

    fn require_pair_sum(&mut self, form: &Form, total: &IBig, unless: &[Lit]) -> bool {
        let Some(partners) = self.partners(form, total) else { return false };
        partners.into_iter().flatten().for_each(|(own, partner)| self.add_unless(unless, [!own, partner]));
        true
    }

    /// The same number as at most one piece, if that is affordable. Outside the window it is only on the right side.
    pub(super) fn collapsed(&mut self, form: &Form, window: Window) -> Option<Form> {
        let form = self.use_full_houses(self.tidied(form.clone()));
        if form.terms.len() <= 1 {
            return Some(form);
        }
        let is_listed_pair =
            form.terms.len() == 2 && window.low < window.high && self.encoding.cnf.len() < LAVISH_UNTIL;
        let is_affordable =
            is_listed_pair && self.totalizer_cost(&form, window).is_some_and(|cost| cost <= PAIR_ALLOWANCE);
        (is_affordable || self.suits_totalizer(&form, window)).then_some(())?;
        let form = self.use_digit_sets(form, Window::ALL, &[])?;
        let ladders = self.totalize(&form, window, 1);
        Some(self.form_of_ladder(&ladders[0]))
    }

    pub(super) fn form_at_most(&mut self, form: &Form, most: &IBig) -> Lit {
        let (form, bounds) = (self.tidied(form.clone()), self.form_bounds(form));
        if *most < bounds.low || bounds.high <= *most {
            return Lit::constant(bounds.high <= *most);
        }
        let window = Window { low: clamped(most), high: clamped(most), required: false };
        if self.suits_totalizer(&form, window) {
            let ladders = self.totalize(&form, window, 2);
            if let [ladder] = &ladders[..] {
                return !ladder.at_least(window.high + 1);
            }
            let holds = self.fresh();
            self.bound_ladders(&ladders, -Domain::WIDEST, window.high, &[!holds]);
            self.bound_ladders(&ladders, window.high + 1, Domain::WIDEST, &[holds]);
            return holds;
        }
        let bits = self.add_in_binary(&form, &bounds);
        self.bits_at_most(&bits, &(most - bounds.low))
    }

    pub(super) fn form_equals(&mut self, form: &Form, value: &IBig) -> Lit {
        let (form, bounds) = (self.tidied(form.clone()), self.form_bounds(form));
        if !bounds.contains(value) {
            return Lit::FALSE;
        } else if let Some([forward, backward]) = self.partners(&form, value) {
            let holds = self.fresh();
            forward.iter().for_each(|&(own, partner)| self.add([!own, !partner, holds]));
            forward.into_iter().chain(backward).for_each(|(own, partner)| self.add([!holds, !own, partner]));
            return holds;
        }
        let one_piece = self.collapsed(&form, Window { low: clamped(value), high: clamped(value), required: false });
        match one_piece.as_ref().map(|form| (&form.terms[..], value - &form.constant)) {
            Some(([], wanted)) => return Lit::constant(wanted.is_zero()),
            Some(([(factor, piece)], wanted)) if self.piece_domain(*piece).size() <= super::integer::MOST_UNARY => {
                let (wanted, remainder) = number::divide(&wanted, factor);
                return match (*piece, number::small(&wanted).filter(|_| remainder.is_zero())) {
                    (Piece::Int(id), Some(wanted)) => self.is(id, wanted),
                    (Piece::Bit(lit), Some(wanted @ (0 | 1))) => lit.when(wanted == 1),
                    _ => Lit::FALSE,
                };
            }
            _ => {}
        }
        let bits = self.add_in_binary(&form, &bounds);
        self.and(Self::bits_spelling(&bits, &(value - bounds.low)))
    }
}
