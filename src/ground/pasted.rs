//! What comes along with a sum that is pasted from elsewhere, and has a meaning of its own here: a bullet, a closing
//! question mark, `x` for times, `0` for `O`, a title.
//!
//! Sound puzzles use all of these, so most are only recorded as doubts, for the verdict to settle.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::warnings::Warnings;
use crate::error::Error;
use crate::model::Doubt;
use crate::source::{Sources, Span, excerpt};
use crate::syntax::tree::{File, Layout, Place, SignedRow, StatementKind, Word};

const TITLE_HELP: &str = "if it is a title, start its line with `#`";

#[derive(Clone, Copy, PartialEq)]
enum Case {
    Neither,
    Capitals,
    Small,
    Mixed,
}

impl Case {
    fn of(text: &str) -> Case {
        match (text.contains(char::is_uppercase), text.contains(char::is_lowercase)) {
            (false, false) => Case::Neither,
            (true, false) => Case::Capitals,
            (false, true) => Case::Small,
            (true, true) => Case::Mixed,
        }
    }
}

fn has_letter(word: &Word) -> bool {
    word.places.iter().any(|(place, _)| matches!(place, Place::Letter(_)))
}

/// The question marks that end a statement, if it has no other blank.
fn closing_marks(statement: Span, words: &[Rc<Word>]) -> Option<Span> {
    let (last, others) = words.split_last()?;
    let is_blank = |(place, _): &(Place, Span)| *place == Place::Blank;
    let first_blank = last.places.iter().position(is_blank).filter(|&at| at > 0)?;
    let are_alone =
        last.places[first_blank..].iter().all(is_blank) && !others.iter().any(|word| word.places.iter().any(is_blank));
    (are_alone && last.span.end == statement.end).then(|| last.places[first_blank].1.to(last.span))
}

pub(super) fn doubts(file: &File, sources: &Sources, warnings: &mut Warnings) -> Vec<Doubt> {
    let mut marks = PastedMarks { sources, warnings, doubts: Vec::new() };
    marks.note_all(file);
    marks.doubts
}

struct PastedMarks<'a> {
    sources: &'a Sources,
    warnings: &'a mut Warnings,
    doubts: Vec<Doubt>,
}

impl PastedMarks<'_> {
    fn note_all(&mut self, file: &File) {
        let mut bullets = Vec::new();
        let mut questions = Vec::new();
        for statement in &file.statements {
            let span = statement.span;
            let before = |limit: u32| file.words.partition_point(|word| word.span.start < limit);
            let words = &file.words[before(span.start)..before(span.end)];
            if words.is_empty() {
                continue;
            }
            let text = self.sources.text(span);
            if text.starts_with('-') {
                bullets.push(Span { end: span.start + 1, ..span });
            }
            if text.ends_with('?') {
                questions.extend(closing_marks(span, words));
            }
            if let StatementKind::Layout(Layout::Sums(stages)) = &statement.kind {
                self.note_title(&stages[0].0, words);
            }
        }
        self.doubt(&bullets, " ", "this `-` is read as a minus sign", "if it is a bullet, take it out");
        self.doubt(&questions, " ", "this `?` is read as a hidden digit", "if it ends a question, take it out");
        let places = file.words.iter().filter(|word| has_letter(word)).flat_map(|word| &word.places);
        let zeros: Vec<Span> = places.filter(|(place, _)| *place == Place::Digit(0)).map(|&(_, span)| span).collect();
        self.doubt(&zeros, "O", "this `0` is read as the digit zero", "if it is a letter, write `O`");
        self.note_times_signs(&file.words);
        self.warn_of_merged_letters(&file.words);
    }

    fn doubt(&mut self, places: &[Span], meant: &'static str, message: &str, help: &str) {
        let Some(&first) = places.first() else { return };
        let warning = Error::input(message).help(help).at(first);
        self.doubts.push(Doubt { warning, places: places.to_vec(), meant, is_faint: false });
    }

    fn note_times_signs(&mut self, words: &[Rc<Word>]) {
        let text = |span: Span| self.sources.text(span);
        let has_small_letters =
            words.iter().any(|word| text(word.span).contains(|c: char| c.is_lowercase() && c != 'x'));
        // Among capitals, a small `x` has had its warning from the input layer.
        let is_cross =
            |span: &Span| matches!(text(*span), "X" | "х" | "Х") || (text(*span) == "x" && has_small_letters);
        let inner = words.iter().flat_map(|word| word.places.get(1..word.places.len() - 1).unwrap_or_default());
        let crosses: Vec<Span> = inner.map(|&(_, span)| span).filter(is_cross).take(Doubt::MOST).collect();
        for cross in crosses {
            let message = format!("this `{}` is read as a letter", self.sources.text(cross));
            self.doubt(&[cross], "*", &message, "for times, write `*`");
        }
    }

    /// A title of one word is a row. Its case gives it away, or else its standing first and out of line.
    fn note_title(&mut self, rows: &[SignedRow], words: &[Rc<Word>]) {
        if rows.len() < 3 {
            return;
        }
        let cases: Vec<Case> = words.iter().map(|word| Case::of(self.sources.text(word.span))).collect();
        let count = |case: Case| cases.iter().filter(|&&other| other == case).count();
        let odd_case = match (count(Case::Mixed), count(Case::Small), count(Case::Capitals)) {
            (1, ..) => Some(Case::Mixed),
            (0, 1, 2..) => Some(Case::Small),
            _ => None,
        };
        let odd_word = cases.iter().position(|&case| Some(case) == odd_case).filter(|&at| at < rows.len());
        let title = words[odd_word.unwrap_or(0)].span;
        let message = format!("`{}` is read as a row of the sum", excerpt(self.sources.text(title)));
        let warning = Error::input(message).help(TITLE_HELP).at(title);
        if odd_word.is_some() {
            self.warnings.add(warning);
            return;
        }
        let right_edge = |word: &Word| self.sources.get(word.span.file).screen_column(word.span.end as usize);
        let edge = right_edge(&words[1]);
        let stands_out = right_edge(&words[0]) != edge && words[1..].iter().all(|word| right_edge(word) == edge);
        self.doubts.push(Doubt { warning, places: vec![title], meant: " ", is_faint: !stands_out });
    }

    /// Warns where two different small letters have one capital, unless they are the two forms of sigma.
    fn warn_of_merged_letters(&mut self, words: &[Rc<Word>]) {
        let mut spellings = FxHashMap::default();
        for &(place, span) in words.iter().flat_map(|word| &word.places) {
            let written = self.sources.text(span);
            let Place::Letter(name) = place else { continue };
            if !written.starts_with(char::is_lowercase) || written == "ς" {
                continue;
            }
            let first = self.sources.text(*spellings.entry(name).or_insert(span));
            if first != written {
                let warning =
                    Error::input(format!("`{}` and `{}` are read as one letter", excerpt(first), excerpt(written)));
                let help = "they have the same capital: if they differ, write another letter for one";
                self.warnings.add(warning.help(help).at(span));
                return;
            }
        }
    }
}
