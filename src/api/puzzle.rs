//! A compiled puzzle. The other files of this module give it a method for each command.

use std::fmt;
use std::sync::{Arc, OnceLock};

use serde::Serialize;

use crate::budget::Budget;
use crate::diagnostic::Diagnostic;
use crate::error::Error;
use crate::input::{self, Content, Item};
use crate::instance::{EmptyGrids, Instance};
use crate::snippet::Severity;
use crate::source::{Source, inert};
use crate::tuning::Tuning;

/// A compiled puzzle. It is cheap to clone, and can be shared between threads.
#[derive(Clone)]
pub struct Puzzle {
    parts: Arc<Parts>,
    /// For the methods that take no options, where it is not the default.
    tuning: Option<Arc<Tuning>>,
}

struct Parts {
    item: Item,
    instance: Instance,
    diagnostics: Vec<Diagnostic>,
    warnings: OnceLock<Vec<String>>,
}

/// A puzzle in puzc's own language.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Imported {
    /// The text of a .puz file.
    pub puzzle: String,
    /// The puzzle's warnings, such as what the translation left out.
    pub diagnostics: Vec<Diagnostic>,
}

impl Puzzle {
    pub(super) fn new(item: Item, instance: Instance) -> Puzzle {
        let warnings = item.warnings.iter().chain(&instance.model().remarks.warnings);
        let diagnostics = warnings.map(|warning| warning.diagnostic(Severity::Warning)).collect();
        Puzzle { parts: Arc::new(Parts { item, instance, diagnostics, warnings: OnceLock::new() }), tuning: None }
    }

    /// For a text that needs no cleaning.
    pub(super) fn of_program(source: Arc<Source>, budget: &Budget) -> Result<Puzzle, Error> {
        let item = Item { source, line: 1, content: Content::Program, warnings: Vec::new(), play: Default::default() };
        let instance = Instance::new(&item, &EmptyGrids::default(), budget)?;
        Ok(Puzzle::new(item, instance))
    }

    pub(super) fn item(&self) -> &Item {
        &self.parts.item
    }

    pub(super) fn instance(&self) -> &Instance {
        &self.parts.instance
    }

    /// An error that a call on this puzzle met, ready to be shown.
    pub(super) fn own(&self, error: Error) -> Error {
        error.in_sources(&self.instance().sources).in_puzzle_at(self.item().line)
    }

    pub(super) fn tuning(&self) -> Tuning {
        self.tuning.as_deref().copied().unwrap_or_default()
    }

    /// The same puzzle with `Options::tune` applied to the methods that take no options. It is for puzc's own tests,
    /// and no part of the interface.
    #[doc(hidden)]
    pub fn tuned(&self, changes: &str) -> Result<Puzzle, Error> {
        Ok(Puzzle { parts: self.parts.clone(), tuning: Some(Arc::new(self.tuning().with(changes)?)) })
    }

    pub(super) fn is(&self, other: &Puzzle) -> bool {
        Arc::ptr_eq(&self.parts, &other.parts)
    }

    /// What the command would warn of, such as rule text that was skipped or a statement that rules nothing out.
    /// With any of these, the puzzle may not be the one that its author meant.
    ///
    /// ```
    /// let puzzle = puzc::compile("sudoku(size: 4); r1c1 != r2c3")?;
    /// assert!(puzzle.warnings()[0].contains("`digit[r1c1]`"));
    /// # Ok::<(), puzc::Error>(())
    /// ```
    pub fn warnings(&self) -> &[String] {
        self.parts.warnings.get_or_init(|| self.diagnostics().iter().map(Diagnostic::to_string).collect())
    }

    /// The warnings as data: those of its [`Draft`](crate::Draft), and then those of compiling it.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.parts.diagnostics
    }

    /// The names of the puzzle's own file and of each file that it uses.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.instance().sources.names()
    }

    /// The puzzle as .puz text, whatever form it was read from, as `puzc import` writes it.
    ///
    /// # Errors
    ///
    /// If the language cannot state the puzzle.
    pub fn import(&self) -> Result<Imported, Error> {
        let puzzle = input::to_puz(self.item())?.lines().map(|line| inert(line) + "\n").collect();
        Ok(Imported { puzzle, diagnostics: self.diagnostics().to_vec() })
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Puzzle").field(&self.instance().sources.main().label.name).finish()
    }
}
