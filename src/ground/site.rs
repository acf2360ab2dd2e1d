//! What a statement may do where it stands: add constraints, unknowns and marks to the model. It cannot run code.

use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::algebra::Algebra;
use super::board::Dashes;
use super::meter::KEPT;
use super::setting::Setting;
use super::words::Words;
use crate::error::Result;
use crate::model::display::Display;
use crate::model::key::Key;
use crate::model::unknown::Unknown;
use crate::model::{Constraint, Gloss, NodeId, Objective, Origin};
use crate::source::{Sources, Span};

/// What the statements being run stand under.
#[derive(Clone, Default)]
pub(super) struct Context {
    /// The unknown conditions of the enclosing `if`s and `for`s.
    pub guard: Option<NodeId>,
    pub calls: Option<Arc<[Span]>>,
    pub in_rule: bool,
    pub in_genre: bool,
    pub in_loop: bool,
    pub in_branch: bool,
    /// What the names of unknowns start with: `a.` after `let a = sudoku`.
    pub prefix: Option<Rc<str>>,
    /// The genre that is running, to tell its unknowns from the file's own of the same name.
    pub genre: Option<Rc<str>>,
    pub statement: Span,
    pub clue: Option<Span>,
    pub about: Option<Arc<str>>,
    pub picture: Option<usize>,
}

impl Context {
    /// The outermost call that is running, or else `own`.
    pub fn outermost_or(&self, own: Span) -> Span {
        self.calls.as_ref().map_or(own, |calls| calls[0])
    }
}

/// The model so far, apart from its nodes.
#[derive(Default)]
pub(super) struct Draft {
    pub constraints: Vec<Constraint>,
    pub objective: Option<Objective>,
    pub display: Display,
    /// The statements that call `show`.
    pub shows: Vec<Span>,
    /// Whether any constraint was stated, even one that always holds.
    pub stated: bool,
    /// Each unknown with its declaration, and the genre that it comes from.
    pub unknowns: Vec<(Unknown, Span, Option<Rc<str>>)>,
    pub declared: Declared,
    pub setting: Setting,
    /// For each series of `tag`, its values in the order of their letters.
    pub tags: FxHashMap<Key, IndexSet<Key>>,
}

/// What the `clues` of one call of a genre have shown so far.
#[derive(Default)]
pub(super) struct Declared {
    calls: Option<Arc<[Span]>>,
    /// The numbers of rows and of columns.
    pub size: [Option<usize>; 2],
    /// The room of each cell.
    pub rooms: Vec<usize>,
}

impl Declared {
    pub fn new(context: &Context) -> Declared {
        Declared { calls: context.calls.clone(), ..Declared::default() }
    }

    pub fn is_of(&self, context: &Context) -> bool {
        self.calls.as_ref().zip(context.calls.as_ref()).is_some_and(|(own, running)| Arc::ptr_eq(own, running))
    }
}

pub(super) struct Site<'a> {
    pub algebra: &'a mut Algebra,
    pub draft: &'a mut Draft,
    pub dashes: &'a mut Dashes,
    pub context: &'a Context,
    pub words: &'a Words,
    pub sources: &'a Sources,
    /// The clue that the statement belongs to.
    pub clue: Option<Span>,
    /// Whether more rules may yet be called, so that `calls` has to wait.
    pub is_early: bool,
}

impl Site<'_> {
    pub fn guard(&self) -> NodeId {
        self.context.guard.unwrap_or(NodeId::TRUE)
    }

    /// Adds a constraint that holds wherever the statement does.
    pub fn post(&mut self, condition: NodeId) -> Result<()> {
        let holds = self.algebra.build.implies(self.guard(), condition);
        self.post_always(holds, self.clue)
    }

    pub fn post_always(&mut self, holds: NodeId, clue: Option<Span>) -> Result<()> {
        self.draft.stated = true;
        if holds != NodeId::TRUE {
            let Context { statement: span, calls, about, .. } = self.context;
            let origin = Origin { span: *span, calls: calls.clone(), clue, about: about.clone(), gloss: Gloss::None };
            self.draft.constraints.push(Constraint { holds, origin });
        }
        self.algebra.step(KEPT)
    }

    /// Says what part of a built-in the constraints are that `add` adds.
    pub fn glossed(&mut self, gloss: Gloss, add: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let earlier = self.draft.constraints.len();
        add(self)?;
        for constraint in &mut self.draft.constraints[earlier..] {
            constraint.origin.gloss = gloss;
        }
        Ok(())
    }

    /// Adds a constraint with a description of its own.
    pub fn state(&mut self, condition: NodeId, about: &str) -> Result<()> {
        let earlier = self.draft.constraints.len();
        self.post(condition)?;
        if let Some(constraint) = self.draft.constraints.get_mut(earlier) {
            constraint.origin.about = Some(about.into());
        }
        Ok(())
    }
}
