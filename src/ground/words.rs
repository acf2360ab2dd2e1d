//! Letters, words, and the equations that a column layout stands for.

use std::rc::Rc;

use dashu_int::IBig;
use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Grounder;
use super::scope::Standing;
use super::uses::Loaded;
use super::value::{Term, Value};
use crate::error::{Error, Result, refuse};
use crate::limits::UNKNOWNS;
use crate::model::display::{Axis, Meaning, Passage, Role, Unknown};
use crate::model::key::Key;
use crate::model::{Domain, NodeId};
use crate::source::{FileId, Span, excerpt};
use crate::syntax::tree::{Layout, Name, Partial, Place, Subtraction, Word};

/// The unknown behind each letter and each blank.
#[derive(Default)]
pub(super) struct Words {
    letters: IndexMap<Name, NodeId>,
    blanks: IndexMap<Span, NodeId>,
    /// The words of the main file, in reading order.
    written: Vec<Rc<Word>>,
}

impl Words {
    pub fn any_letter(&self) -> bool {
        !self.letters.is_empty()
    }
}

impl Grounder<'_> {
    /// Declares the letters and blanks of all files, with the rules that every cryptarithm has.
    pub(super) fn declare_letters(&mut self, files: &[Loaded]) -> Result<()> {
        let main = &files[files.len() - 1].tree;
        let base = self.build.base;
        let mut leading = FxHashSet::default();
        for word in files.iter().flat_map(|file| &file.tree.words) {
            for &(place, span) in &word.places {
                let mut fresh = || self.build.var(Domain::Range(0, i64::from(base) - 1), false);
                match place {
                    Place::Letter(name) => _ = self.words.letters.entry(name).or_insert_with(fresh),
                    Place::Blank => _ = self.words.blanks.insert(span, fresh()),
                    Place::Digit(digit) if u32::from(digit) >= base => {
                        refuse!(span, "base {base} has no digit {digit}")
                    }
                    Place::Digit(_) => {}
                }
            }
            UNKNOWNS.check(self.build.var_count()).map_err(|error| error.at(word.span))?;
            let first = self.digit(word.places[0]);
            let is_number = word.places.iter().all(|(place, _)| matches!(place, Place::Digit(_)));
            if word.places.len() > 1 && !is_number && !main.options.leading_zeros && leading.insert(first) {
                let nonzero = self.build.unequal(first, NodeId::ZERO);
                let about = format!("{} does not start with 0", excerpt(self.sources.text(word.span)));
                self.standing_rule(nonzero, word.span, about).map_err(|error| error.at(word.span))?;
            }
        }
        self.words.written = main.words.clone();
        let letters: Vec<NodeId> = self.words.letters.values().copied().collect();
        let blanks: Vec<NodeId> = self.words.blanks.values().copied().collect();
        if let Some(word) = files.iter().find_map(|file| file.tree.words.first()).filter(|_| !main.options.repeats) {
            let differ = self.build.distinct(letters.clone());
            self.standing_rule(differ, word.span, "different letters are different digits".into())?;
        }
        self.show_letters(&blanks);
        for (name, nodes) in [("letters", letters), ("blanks", blanks)] {
            let list = nodes.into_iter().map(|node| Value::Number(Term::whole(node, false))).collect();
            self.root.bind(self.names.intern(name), list, Standing::Imported, None);
        }
        Ok(())
    }

    fn standing_rule(&mut self, holds: NodeId, span: Span, about: String) -> Result<()> {
        let change = |context: &mut super::Context| (context.statement, context.about) = (span, Some(about.into()));
        self.under(change, |grounder| grounder.post_always(holds, None))
    }

    fn show_letters(&mut self, blanks: &[NodeId]) {
        let unknown = |name: &str, role, axes, entries| Unknown {
            name: name.into(),
            role,
            axes,
            entries,
            meaning: Meaning::Number,
        };
        let letters = self.words.letters.iter();
        let shown = &mut self.display.unknowns;
        shown
            .extend(letters.map(|(&name, &node)| unknown(self.names.text(name), Role::Letter, Vec::new(), vec![node])));
        shown.sort_by(|a, b| a.name.cmp(&b.name));
        if !blanks.is_empty() {
            let axis = Axis { keys: (1..=blanks.len()).map(|at| Key::Number(at.into())).collect(), extent: None };
            shown.push(unknown("blanks", Role::Blanks, vec![axis], blanks.to_vec()));
        }
    }

    /// Letters and blanks are declared before anything else, so their nodes come first.
    pub(super) fn is_letter(&self, node: NodeId) -> bool {
        self.words.letters.values().last().max(self.words.blanks.values().last()).is_some_and(|&last| node <= last)
    }

    fn digit(&mut self, (place, span): (Place, Span)) -> NodeId {
        match place {
            Place::Letter(name) => self.words.letters[&name],
            Place::Blank => self.words.blanks[&span],
            Place::Digit(digit) => self.build.constant(digit),
        }
    }

    fn places(&mut self, places: &[(Place, Span)]) -> Result<NodeId> {
        let digits: Vec<NodeId> = places.iter().map(|&place| self.digit(place)).collect();
        if digits.is_empty() { Ok(NodeId::ZERO) } else { self.build.word(digits) }
    }

    pub(super) fn word(&mut self, word: &Word) -> Result<NodeId> {
        self.places(&word.places).map_err(|error| error.at(word.span))
    }

    /// Records a top-level statement with words in it, to be shown with its digits filled in.
    pub(super) fn note_passage(&mut self, span: Span, is_layout: bool) {
        let context = &self.context;
        if span.file != FileId::MAIN || context.calls.is_some() || context.in_loop || context.in_branch {
            return;
        }
        let written = &self.words.written;
        let inside = |limit: u32| written.partition_point(|word| word.span.start < limit);
        let words = written[inside(span.start)..inside(span.end)].to_vec();
        let places = words.iter().flat_map(|word| &word.places).filter(|(place, _)| !matches!(place, Place::Digit(_)));
        let places: Vec<_> = places.map(|&place| (place.1, self.digit(place))).collect();
        if !places.is_empty() || is_layout {
            self.display.passages.push(Passage { span, is_layout, places });
        }
    }

    pub(super) fn layout(&mut self, layout: &Layout, span: Span) -> Result<()> {
        self.note_passage(span, true);
        match layout {
            Layout::Sums(stages) => stages.iter().try_for_each(|(rows, result)| {
                let sign = |subtracted: bool| if subtracted { IBig::NEG_ONE } else { IBig::ONE };
                let terms = rows.iter().map(|(subtracted, row)| Ok((sign(*subtracted), self.word(row)?)));
                let terms = terms.collect::<Result<Vec<_>>>()?;
                let (total, result) = (self.build.sum(terms), self.word(result)?);
                self.equate(total, result, "the sum")
            }),
            Layout::Product { factors: [first, second], partials, result } => {
                self.product(first, second, partials, result)
            }
            Layout::Quotient { dividend, divisor, result } => {
                let (dividend, divisor, result) = (self.word(dividend)?, self.word(divisor)?, self.word(result)?);
                let (product, nonzero) =
                    (self.build.times(divisor, result)?, self.build.unequal(divisor, NodeId::ZERO));
                self.post(nonzero)?;
                self.equate(product, dividend, "the division")
            }
            Layout::LongDivision { dividend, divisor, quotient, steps } => {
                self.long_division(dividend, divisor, quotient, steps)
            }
        }
    }

    fn state(&mut self, holds: NodeId, about: &str) -> Result<()> {
        self.under(|context| context.about = Some(about.into()), |grounder| grounder.post(holds))
    }

    fn equate(&mut self, a: NodeId, b: NodeId, about: &str) -> Result<()> {
        let equal = self.build.equal(a, b);
        self.state(equal, about)
    }

    fn scale(&self, places: usize) -> IBig {
        IBig::from(self.build.base).pow(places)
    }

    /// Each digit of `word` times `factor` is its row. A digit with no row is 0, and one with a row is not,
    /// unless that row is written as zeros.
    fn multiples(&mut self, factor: NodeId, word: &Word, rows: &FxHashMap<usize, (&Word, NodeId)>) -> Result<()> {
        for (shift, &place) in word.places.iter().rev().enumerate() {
            let digit = self.digit(place);
            let Some(&(row, value)) = rows.get(&shift) else {
                self.equate(digit, NodeId::ZERO, "a digit with no row is 0")?;
                continue;
            };
            let about = format!("the row on line {}", self.sources.position(row.span).0);
            let multiple = self.build.times(factor, digit)?;
            self.equate(multiple, value, &about)?;
            if value != NodeId::ZERO && !matches!(place.0, Place::Digit(_)) {
                let nonzero = self.build.unequal(digit, NodeId::ZERO);
                self.state(nonzero, &about)?;
            }
        }
        Ok(())
    }

    fn product(&mut self, first: &Word, second: &Word, partials: &[Partial], result: &Word) -> Result<()> {
        let (multiplicand, result) = (self.word(first)?, self.word(result)?);
        let (mut rows, mut terms) = (FxHashMap::default(), Vec::new());
        for Partial { row, shift, padded } in partials {
            let value = self.places(&row.places[..row.places.len() - if *padded { *shift } else { 0 }])?;
            rows.insert(*shift, (&**row, value));
            terms.push((self.scale(*shift), value));
        }
        let total = if partials.is_empty() {
            let multiplier = self.word(second)?;
            self.build.times(multiplicand, multiplier)?
        } else {
            self.multiples(multiplicand, second, &rows)?;
            self.build.sum(terms)
        };
        self.equate(total, result, "the product")
    }

    fn long_division(&mut self, dividend: &Word, divisor: &Word, quotient: &Word, steps: &[Subtraction]) -> Result<()> {
        let (divisor, count) = (self.word(divisor)?, dividend.places.len());
        let mut rows = FxHashMap::default();
        // What is left of the dividend, down to the place `reached`.
        let (mut left, mut reached) = (NodeId::ZERO, count);
        let bring_down = |grounder: &mut Self, left: NodeId, from: usize, to: usize| {
            let digits = grounder.places(&dividend.places[count - from..count - to])?;
            Ok::<_, Error>(grounder.build.sum([(grounder.scale(from - to), left), (IBig::ONE, digits)]))
        };
        for Subtraction { taken: (taken_row, shift), left: (left_row, left_shift) } in steps {
            let (above, taken) = (bring_down(self, left, reached, *shift)?, self.word(taken_row)?);
            rows.insert(*shift, (&**taken_row, taken));
            let difference = self.build.minus(above, taken);
            let expected = bring_down(self, difference, *shift, *left_shift)?;
            (left, reached) = (self.word(left_row)?, *left_shift);
            self.equate(
                expected,
                left,
                &format!("the subtraction above line {}", self.sources.position(left_row.span).0),
            )?;
        }
        let remainder = bring_down(self, left, reached, 0)?;
        let smaller = self.build.less(remainder, divisor);
        self.state(smaller, "the remainder is less than the divisor")?;
        self.multiples(divisor, quotient, &rows)
    }
}
