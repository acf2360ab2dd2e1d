//! The letters and blanks of a puzzle's words.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::value::{Term, Value};
use crate::error::{Error, Result, refuse};
use crate::limits::UNKNOWNS;
use crate::model::key::Key;
use crate::model::unknown::{Axis, Meaning, Role, Unknown};
use crate::model::{Builder, Domain, NodeId};
use crate::source::{Sources, Span, excerpt};
use crate::syntax::tree::{File, Name, Names, Place, Word};

/// A rule that every cryptarithm has.
pub(super) struct StandingRule {
    pub holds: NodeId,
    pub span: Span,
    pub about: String,
}

/// The unknown behind each letter and each blank.
#[derive(Default)]
pub(super) struct Words {
    letters: IndexMap<Name, NodeId>,
    blanks: IndexMap<Span, NodeId>,
    /// The words of the main file, in reading order.
    pub written: Vec<Rc<Word>>,
    /// The words of all files.
    all: Vec<Rc<Word>>,
    allows_leading_zeros: bool,
}

impl Words {
    pub fn any_letter(&self) -> bool {
        !self.letters.is_empty()
    }

    /// Declares the letters and blanks of all files, of which the main one is last.
    pub(super) fn declare(
        &mut self,
        files: &[&File],
        build: &mut Builder,
        sources: &Sources,
    ) -> Result<Vec<StandingRule>> {
        let main = files[files.len() - 1];
        let mut rules = Vec::new();
        let base = build.base;
        let mut leading = FxHashSet::default();
        for word in files.iter().flat_map(|file| &file.words) {
            for &(place, span) in &word.places {
                let mut fresh = || build.var(Domain::Range(0, i64::from(base) - 1), false);
                match place {
                    Place::Letter(name) => _ = self.letters.entry(name).or_insert_with(fresh),
                    Place::Blank => _ = self.blanks.insert(span, fresh()),
                    Place::Digit(digit) if u32::from(digit) >= base => {
                        refuse!(span, "base {base} has no digit {digit}")
                    }
                    Place::Digit(_) => {}
                }
            }
            UNKNOWNS.check(build.var_count()).map_err(|error| error.at(word.span))?;
            let first = self.digit(word.places[0], build);
            let is_number = word.places.iter().all(|(place, _)| matches!(place, Place::Digit(_)));
            if word.places.len() > 1 && !is_number && !main.options.leading_zeros && leading.insert(first) {
                let nonzero = build.unequal(first, NodeId::ZERO);
                let about = format!("{} does not start with 0", excerpt(sources.text(word.span)));
                rules.push(StandingRule { holds: nonzero, span: word.span, about });
            }
        }
        self.written = main.words.clone();
        self.all = files.iter().flat_map(|file| &file.words).cloned().collect();
        self.allows_leading_zeros = main.options.leading_zeros;
        if let Some(word) = files.iter().find_map(|file| file.words.first()).filter(|_| !main.options.repeats) {
            let differ = build.distinct(self.letters.values().copied().collect());
            rules.push(StandingRule {
                holds: differ,
                span: word.span,
                about: "different letters are different digits".into(),
            });
        }
        Ok(rules)
    }

    /// Refuses a word in the last of some calls of `show` if it adds an unknown or a rule, as any word may.
    pub fn check_shown(&self, shows: &[Span], sources: &Sources) -> Result<()> {
        let is_in =
            |word: &Word, show: &Span| word.span.file == show.file && show.range().contains(&word.span.range().start);
        let leading =
            |word: &Word| Some(word.places[0].0).filter(|_| word.places.len() > 1 && !self.allows_leading_zeros);
        let shown: Vec<_> = self.all.iter().filter(|word| shows.last().is_some_and(|show| is_in(word, show))).collect();
        if shown.is_empty() {
            return Ok(());
        }
        let mut known = FxHashSet::default();
        let mut nonzero = FxHashSet::default();
        for word in self.all.iter().filter(|word| !shows.iter().any(|show| is_in(word, show))) {
            known.extend(word.places.iter().map(|&(place, _)| place));
            nonzero.extend(leading(word));
        }
        for word in shown {
            for &(place, span) in &word.places {
                if place == Place::Blank || (matches!(place, Place::Letter(_)) && !known.contains(&place)) {
                    refuse!(span, "this `{}` would be a new unknown, which `show` cannot add", sources.text(span));
                }
            }
            if leading(word).is_some_and(|first| !matches!(first, Place::Digit(1..)) && !nonzero.contains(&first)) {
                let error = Error::input("this word would forbid its first digit to be 0, and `show` adds no rule");
                return Err(error.at(word.span).help("join its letters with `number`, as in `number(O, N, E)`"));
            }
        }
        Ok(())
    }

    /// The built-in lists `letters` and `blanks`.
    pub fn lists(&self) -> [(&'static str, Value); 2] {
        let number = |&node| Value::Number(Term::whole(node, false));
        [
            ("letters", self.letters.values().map(number).collect()),
            ("blanks", self.blanks.values().map(number).collect()),
        ]
    }

    pub fn shown(&self, names: &Names) -> Vec<Unknown> {
        let blanks: Vec<NodeId> = self.blanks.values().copied().collect();
        let unknown = |name: &str, role, axes, entries| Unknown {
            name: name.into(),
            role,
            axes,
            entries,
            meaning: Meaning::Number,
        };
        let mut shown = Vec::new();
        for (&name, &node) in &self.letters {
            shown.push(unknown(names.text(name), Role::Letter, Vec::new(), vec![node]));
        }
        shown.sort_by(|a, b| a.name.cmp(&b.name));
        if !blanks.is_empty() {
            let axis = Axis { keys: (1..=blanks.len()).map(|at| Key::Number(at.into())).collect(), extent: None };
            shown.push(unknown("blanks", Role::Blanks, vec![axis], blanks));
        }
        shown
    }

    /// Letters and blanks are declared before anything else, so their nodes come first.
    pub(super) fn is_letter(&self, node: NodeId) -> bool {
        self.letters.values().last().max(self.blanks.values().last()).is_some_and(|&last| node <= last)
    }

    pub fn digit(&self, (place, span): (Place, Span), build: &mut Builder) -> NodeId {
        match place {
            Place::Letter(name) => self.letters[&name],
            Place::Blank => self.blanks[&span],
            Place::Digit(digit) => build.constant(digit),
        }
    }
}
