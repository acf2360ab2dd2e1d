//! The value of a word, and the equations that a column layout stands for.

use dashu_int::IBig;
use rustc_hash::FxHashMap;

use super::site::Site;
use crate::error::{Error, Result};
use crate::model::NodeId;
use crate::model::display::Passage;
use crate::source::{FileId, Span};
use crate::syntax::tree::{Layout, Partial, Place, SignedRow, Subtraction, Word};

impl Site<'_> {
    pub(super) fn word(&mut self, word: &Word) -> Result<NodeId> {
        self.places(&word.places).map_err(|error| error.at(word.span))
    }

    /// Records a top-level statement with words in it, to be shown with its digits filled in.
    pub(super) fn note_passage(&mut self, span: Span, is_layout: bool) {
        let context = self.context;
        if span.file != FileId::MAIN || context.calls.is_some() || context.in_loop || context.in_branch {
            return;
        }
        let written = &self.words.written;
        let inside = |limit: u32| written.partition_point(|word| word.span.start < limit);
        let words = written[inside(span.start)..inside(span.end)].to_vec();
        let places = words.iter().flat_map(|word| &word.places).filter(|(place, _)| !matches!(place, Place::Digit(_)));
        let places: Vec<_> = places.map(|&place| (place.1, self.words.digit(place, &mut self.algebra.build))).collect();
        if !places.is_empty() || is_layout {
            self.draft.display.passages.push(Passage { span, is_layout, places });
        }
    }

    pub(super) fn layout(&mut self, layout: &Layout, span: Span) -> Result<()> {
        self.note_passage(span, true);
        match layout {
            Layout::Sums(stages) => {
                for (rows, result) in stages {
                    self.column_sum(rows, result)?;
                }
                Ok(())
            }
            Layout::Product { factors: [first, second], partials, result } => {
                self.product(first, second, partials, result)
            }
            Layout::Quotient { dividend, divisor, result } => {
                let dividend = self.word(dividend)?;
                let divisor = self.word(divisor)?;
                let result = self.word(result)?;
                let product = self.algebra.build.times(divisor, result)?;
                let nonzero = self.algebra.build.unequal(divisor, NodeId::ZERO);
                self.post(nonzero)?;
                self.equate(product, dividend, "the division")
            }
            Layout::LongDivision { dividend, divisor, quotient, steps } => {
                self.long_division(dividend, divisor, quotient, steps)
            }
        }
    }

    fn equate(&mut self, a: NodeId, b: NodeId, about: &str) -> Result<()> {
        let equal = self.algebra.build.equal(a, b);
        self.state(equal, about)
    }

    fn scale(&self, places: usize) -> IBig {
        IBig::from(self.algebra.build.base).pow(places)
    }

    /// Each digit of `word` times `factor` is its row. A digit with no row is 0, and one with a row is not,
    /// unless that row is written as zeros.
    fn multiples(&mut self, factor: NodeId, word: &Word, rows: &FxHashMap<usize, (&Word, NodeId)>) -> Result<()> {
        for (shift, &place) in word.places.iter().rev().enumerate() {
            let digit = self.words.digit(place, &mut self.algebra.build);
            let Some(&(row, value)) = rows.get(&shift) else {
                self.equate(digit, NodeId::ZERO, "a digit with no row is 0")?;
                continue;
            };
            let about = format!("the row on line {}", self.sources.position(row.span).0);
            let multiple = self.algebra.build.times(factor, digit)?;
            self.equate(multiple, value, &about)?;
            if value != NodeId::ZERO && !matches!(place.0, Place::Digit(_)) {
                let nonzero = self.algebra.build.unequal(digit, NodeId::ZERO);
                self.state(nonzero, &about)?;
            }
        }
        Ok(())
    }

    fn product(&mut self, first: &Word, second: &Word, partials: &[Partial], result: &Word) -> Result<()> {
        let multiplicand = self.word(first)?;
        let result = self.word(result)?;
        let mut rows = FxHashMap::default();
        let mut terms = Vec::new();
        for Partial { row, shift, padded } in partials {
            let value = self.places(&row.places[..row.places.len() - if *padded { *shift } else { 0 }])?;
            rows.insert(*shift, (&**row, value));
            terms.push((self.scale(*shift), value));
        }
        let total = if partials.is_empty() {
            let multiplier = self.word(second)?;
            self.algebra.build.times(multiplicand, multiplier)?
        } else {
            self.multiples(multiplicand, second, &rows)?;
            self.algebra.build.sum(terms)
        };
        self.equate(total, result, "the product")
    }

    fn long_division(&mut self, dividend: &Word, divisor: &Word, quotient: &Word, steps: &[Subtraction]) -> Result<()> {
        let divisor = self.word(divisor)?;
        let count = dividend.places.len();
        let mut rows = FxHashMap::default();
        // What is left of the dividend, down to the place `reached`.
        let mut left = NodeId::ZERO;
        let mut reached = count;
        let bring_down = |site: &mut Self, left: NodeId, from: usize, to: usize| {
            let digits = site.places(&dividend.places[count - from..count - to])?;
            Ok::<_, Error>(site.algebra.build.sum([(site.scale(from - to), left), (IBig::ONE, digits)]))
        };
        for Subtraction { taken: (taken_row, shift), left: (left_row, left_shift) } in steps {
            let above = bring_down(self, left, reached, *shift)?;
            let taken = self.word(taken_row)?;
            rows.insert(*shift, (&**taken_row, taken));
            let difference = self.algebra.build.minus(above, taken);
            let expected = bring_down(self, difference, *shift, *left_shift)?;
            (left, reached) = (self.word(left_row)?, *left_shift);
            self.equate(
                expected,
                left,
                &format!("the subtraction above line {}", self.sources.position(left_row.span).0),
            )?;
        }
        let remainder = bring_down(self, left, reached, 0)?;
        let smaller = self.algebra.build.less(remainder, divisor);
        self.state(smaller, "the remainder is less than the divisor")?;
        self.multiples(divisor, quotient, &rows)
    }

    fn places(&mut self, places: &[(Place, Span)]) -> Result<NodeId> {
        let digits: Vec<NodeId> =
            places.iter().map(|&place| self.words.digit(place, &mut self.algebra.build)).collect();
        if digits.is_empty() { Ok(NodeId::ZERO) } else { self.algebra.build.word(digits) }
    }

    fn column_sum(&mut self, rows: &[SignedRow], result: &Word) -> Result<()> {
        let mut terms = Vec::new();
        for (is_subtracted, row) in rows {
            let sign = if *is_subtracted { IBig::NEG_ONE } else { IBig::ONE };
            terms.push((sign, self.word(row)?));
        }
        let total = self.algebra.build.sum(terms);
        let result = self.word(result)?;
        self.equate(total, result, "the sum")
    }
}
