//! The interpreter's state, and the order in which it runs a puzzle's files.
//!
//! `statement`, `expression`, `operator`, `generator`, `call` and `declare` are its mutually recursive parts.

use std::rc::Rc;

use super::algebra::{Algebra, Lengths};
use super::board::Dashes;
use super::clues::Clues;
use super::dealing::{Dealer, Seat, Settable};
use super::field::GridLists;
use super::idle::Claims;
use super::library::Library;
use super::linked::{Calls, GenreCall};
use super::scope::{Moment, Scope, Standing};
use super::site::{Context, Draft, Site};
use super::uses::Loaded;
use super::words::{StandingRule, Words};
use super::{builtin, pasted};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::link::UserCall;
use crate::model::{Doubt, Model, NodeId, Remarks};
use crate::source::{Sources, Span};
use crate::syntax::tree::{Definition, File, Names, Statement};

/// A statement that waits for `calls`, with all that it is to be run under.
pub(super) struct Postponed {
    pub statement: Rc<Statement>,
    pub scope: Rc<Scope>,
    pub context: Context,
    pub moment: Moment,
}

pub(super) struct Failure {
    pub error: Error,
    /// Whether some `len` was not a constant only because an item may be undefined, which may be the cause.
    pub has_conditional_length: bool,
}

pub(super) struct Grounder<'a> {
    pub sources: &'a mut Sources,
    pub names: &'a mut Names,
    pub library: &'a mut Library,
    /// The built-in names, which every file sees.
    pub root: Rc<Scope>,
    /// Scopes that closures hold on to. They are emptied at the end, to break the cycles.
    pub captured: Vec<Rc<Scope>>,
    pub context: Context,
    /// The functions and rules that are running.
    pub running: Vec<Rc<Definition>>,
    /// Statements that use `calls`. `None` once they are being run.
    pub postponed: Option<Vec<Postponed>>,
    pub algebra: Algebra,
    pub draft: Draft,
    pub clues: Clues,
    pub words: Words,
    pub grid_lists: GridLists,
    pub claims: Claims,
    pub dashes: Dashes,
    pub genre_calls: Vec<GenreCall>,
    /// `None` unless a link is to be written.
    pub user_calls: Option<Vec<UserCall>>,
    /// `None` unless a puzzle is being set.
    pub seat: Option<Seat>,
}

/// What else a run is for, beside its model.
pub(super) enum Errand<'a, 'd> {
    None,
    /// To list the calls of genres and rules.
    Link(&'a mut Calls),
    /// To find the call that can be set, by the setter of some name if one is given.
    Find(&'a str, &'a mut Option<Settable>),
    Deal(&'a mut Dealer<'d>),
}

pub(super) fn run(
    files: &[Loaded],
    sources: &mut Sources,
    names: &mut Names,
    library: &mut Library,
    budget: &Budget,
    lengths: Lengths,
    errand: &mut Errand,
) -> Result<Model, Failure> {
    let base = files[files.len() - 1].tree.options.base.unwrap_or(10);
    let root = builtin::scope(names);
    let mut grounder = Grounder {
        sources,
        names,
        library,
        captured: vec![root.clone()],
        root,
        context: Context::default(),
        running: Vec::new(),
        postponed: Some(Vec::new()),
        algebra: Algebra::new(base, budget, lengths),
        draft: Draft::default(),
        clues: Clues::default(),
        words: Words::default(),
        grid_lists: GridLists::default(),
        claims: Claims::default(),
        dashes: Dashes::default(),
        genre_calls: Vec::new(),
        user_calls: matches!(errand, Errand::Link(_)).then(Vec::new),
        seat: None,
    };
    let outcome = grounder.run_errand(files, errand);
    let Grounder { captured, running, algebra, draft, genre_calls, user_calls, names, .. } = grounder;
    if let Errand::Link(linked) = errand {
        linked.genres = genre_calls.iter().map(|call| call.linked(names)).collect();
        linked.all = user_calls.unwrap_or_default();
    }
    debug_assert!(running.is_empty(), "every call has returned");
    for scope in captured {
        scope.clear();
    }
    let doubts =
        outcome.map_err(|error| Failure { error, has_conditional_length: algebra.has_conditional_length() })?;
    let remarks = Remarks { doubts, warnings: algebra.warnings.finish(sources) };
    Ok(algebra.build.finish(draft.constraints, draft.objective, draft.display, remarks))
}

impl Grounder<'_> {
    fn run_errand(&mut self, files: &[Loaded], errand: &mut Errand) -> Result<Vec<Doubt>> {
        match errand {
            Errand::None | Errand::Link(_) => self.run_files(files),
            Errand::Find(setter, found) => {
                self.seat = Some(Seat { setter: (*setter).into(), ..Seat::default() });
                let outcome = self.run_files(files);
                **found = self.seat.take().and_then(|seat| seat.found);
                outcome
            }
            Errand::Deal(dealer) => {
                self.seat = Some(Seat { call: Some(dealer.call), setter: dealer.setter.into(), ..Seat::default() });
                self.draft.setting.luck = dealer.luck.clone();
                // A setter need have no unknowns.
                self.draft.stated = true;
                let doubts = self.run_files(files)?;
                self.deal(dealer).map(|()| doubts)
            }
        }
    }

    fn run_files(&mut self, files: &[Loaded]) -> Result<Vec<Doubt>> {
        self.declare_letters(files)?;
        for warning in files.iter().flat_map(|file| &file.tree.warnings) {
            self.algebra.warnings.add(warning.clone());
        }
        let doubts = pasted::doubts(&files[files.len() - 1].tree, self.sources, &mut self.algebra.warnings);
        let mut scopes: Vec<Rc<Scope>> = Vec::new();
        for file in files {
            let scope = Scope::inside(&self.root);
            for &used in &file.uses {
                scope.import(&scopes[used], self.names);
            }
            self.run_block(&file.tree.statements, &scope).map_err(|error| error.through(&file.used_at))?;
            scopes.push(scope);
        }
        let end = self.root.now();
        for Postponed { statement, scope, context, moment } in self.postponed.take().unwrap_or_default() {
            self.root.hide_between(moment, end);
            let calls = context.calls.clone().unwrap_or_default();
            self.context = context;
            self.run(&statement, &scope).map_err(|error| error.through(&calls))?;
        }
        self.site().name_unknowns()?;
        self.dashes.warn(&mut self.algebra.warnings);
        std::mem::take(&mut self.claims).keep_idle(&mut self.site());
        if self.draft.display.unknowns.is_empty() && !self.draft.stated && self.draft.shows.is_empty() {
            let error = Error::input("this file states no puzzle").at(Span::default());
            return Err(error.help("write a sum, a grid, or unknowns and what must hold of them"));
        }
        Ok(doubts)
    }

    fn declare_letters(&mut self, files: &[Loaded]) -> Result<()> {
        let trees: Vec<&File> = files.iter().map(|file| &file.tree).collect();
        for StandingRule { holds, span, about } in self.words.declare(&trees, &mut self.algebra.build, self.sources)? {
            self.context.statement = span;
            self.site().state(holds, &about).map_err(|error| error.at(span))?;
        }
        self.draft.display.unknowns = self.words.shown(self.names);
        let options = &trees[trees.len() - 1].options;
        self.draft.display.allows_repeats = options.repeats;
        self.draft.display.allows_leading_zeros = options.leading_zeros;
        for (name, list) in self.words.lists() {
            self.root.bind(self.names.intern(name), list, Standing::Imported, None);
        }
        Ok(())
    }

    /// The clue that the current statement belongs to.
    pub fn clue(&self) -> Option<Span> {
        self.clues.only_entry().or(self.context.clue)
    }

    pub fn site(&mut self) -> Site<'_> {
        Site {
            clue: self.clue(),
            is_early: self.postponed.is_some(),
            algebra: &mut self.algebra,
            draft: &mut self.draft,
            dashes: &mut self.dashes,
            context: &self.context,
            words: &self.words,
            sources: self.sources,
        }
    }

    pub fn guard(&self) -> NodeId {
        self.context.guard.unwrap_or(NodeId::TRUE)
    }

    /// Runs something under a changed context.
    pub fn under<T>(
        &mut self,
        change: impl FnOnce(&mut Context),
        run: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outer = self.context.clone();
        change(&mut self.context);
        let outcome = run(self);
        self.context = outer;
        outcome
    }
}
