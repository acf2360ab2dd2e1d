//! Runs a program's lets, loops and rules, and leaves a model.
//!
//! An expression that depends on an unknown becomes nodes. One that does not is worked out here, and where it is
//! undefined that is an error in the file.

mod algebra;
mod board;
mod builtin;
mod call;
mod clues;
mod dealing;
mod declare;
mod expression;
mod field;
mod generator;
mod idle;
mod index;
mod interpreter;
mod layout;
mod library;
mod linked;
mod lookup;
mod meter;
mod operator;
mod pasted;
mod resolve;
mod scope;
mod setting;
mod site;
mod statement;
mod suggest;
mod unknowns;
mod uses;
mod value;
mod warnings;
mod words;

use std::sync::Arc;

use crate::budget::Budget;
use crate::catalog::SETTER;
use crate::error::{Error, ErrorKind, Result};
use crate::model::Model;
use crate::source::{FileId, Source, Sources};
use crate::syntax::tree::{Names, StatementKind};
use crate::syntax::{self, Salvage};
use algebra::Lengths;
use interpreter::{Errand, Failure, run};
use library::Library;
use resolve::{Resolver, Unit};

pub(crate) use builtin::{names as built_in_names, usage_of};
pub(crate) use dealing::{Dealer, Settable, Slot};
pub(crate) use linked::{Calls, Linked};
pub(crate) use setting::Dealt;
pub(crate) use suggest::nearest;

/// Compiles the main file of `sources`, and adds the files that it needs to them.
pub(crate) fn ground(sources: &mut Sources, file: FileId, budget: &Budget) -> Result<Model> {
    load_and_compile(sources, file, budget, Errand::None)
}

/// The same, with each call of a genre or a rule that the puzzle's own text makes.
pub(crate) fn with_calls(sources: &mut Sources, budget: &Budget) -> Result<(Model, Calls)> {
    let mut linked = Calls::default();
    Ok((load_and_compile(sources, FileId::MAIN, budget, Errand::Link(&mut linked))?, linked))
}

/// The main file's first call of a genre, if that has a setter. `variant` names another genre, whose setter is wanted.
///
/// The file is run only up to that call, so it need not be a puzzle yet.
pub(crate) fn settable_call(sources: &mut Sources, variant: Option<&str>, budget: &Budget) -> Result<Option<Settable>> {
    let setter = variant.map(|name| format!("{SETTER}{name}")).unwrap_or_default();
    let mut found = None;
    match load_and_compile(sources, FileId::MAIN, budget, Errand::Find(&setter, &mut found)) {
        Err(error) if error.kind() != ErrorKind::Input => Err(error),
        _ => Ok(found),
    }
}

/// Compiles many texts in turn, and parses each built-in file only once for all of them.
#[derive(Default)]
pub(crate) struct Shelf {
    /// Those of the last text that needed a further built-in file.
    sources: Option<Sources>,
    names: Names,
    library: Library,
}

impl Shelf {
    pub fn ground(&mut self, main: Arc<Source>, budget: &Budget) -> Result<(Model, Sources)> {
        self.run(main, budget, Errand::None)
    }

    /// Runs a text with a setter in place of its genre, and fills the dealer in.
    pub fn deal(&mut self, main: Arc<Source>, budget: &Budget, dealer: &mut Dealer) -> Result<()> {
        self.run(main, budget, Errand::Deal(dealer)).map(|_| ())
    }

    fn run(&mut self, main: Arc<Source>, budget: &Budget, errand: Errand) -> Result<(Model, Sources)> {
        let mut sources = match &self.sources {
            Some(earlier) => earlier.with_main(main),
            None => Sources::new(main),
        };
        let loaded = self.library.len();
        let outcome = compile_with(&mut sources, FileId::MAIN, &mut self.names, &mut self.library, budget, errand);
        if self.library.len() > loaded {
            self.sources = Some(sources.clone());
        }
        Ok((outcome?, sources))
    }
}

fn load_and_compile(sources: &mut Sources, file: FileId, budget: &Budget, errand: Errand) -> Result<Model> {
    compile_with(sources, file, &mut Names::default(), &mut Library::default(), budget, errand)
}

fn compile_with(
    sources: &mut Sources,
    file: FileId,
    names: &mut Names,
    library: &mut Library,
    budget: &Budget,
    errand: Errand,
) -> Result<Model> {
    let outcome = match uses::load(sources, file, names) {
        Ok(files) => compile(&files, sources, names, library, budget, errand),
        Err(error) => Err(error.followed_by(undeclared_despite_syntax(sources, file, names)?)),
    };
    outcome.map_err(|error| error.in_sources(sources))
}

/// Runs the files, and reports every name that they leave undeclared.
fn compile(
    files: &[uses::Loaded],
    sources: &mut Sources,
    names: &mut Names,
    library: &mut Library,
    budget: &Budget,
    mut errand: Errand,
) -> Result<Model> {
    let units: Vec<Unit> = files.iter().map(|file| (&file.tree, &file.uses[..])).collect();
    let mut undeclared = Resolver::new(sources, names, library).assume(builtin::names(), &[]).undeclared(&units)?;
    let outcome = match run(files, sources, names, library, budget, Lengths::Conditional, &mut errand) {
        Err(Failure { error, has_conditional_length: true }) if error.kind() == ErrorKind::Input => {
            run(files, sources, names, library, budget, Lengths::Constant, &mut errand)
        }
        outcome => outcome,
    };
    match outcome {
        Ok(mut model) => {
            // The run did not meet them, so they stand in code that never runs.
            model.remarks.warnings.extend(undeclared.into_iter().map(|warning| warning.in_sources(sources)));
            Ok(model)
        }
        Err(Failure { error, .. }) if error.kind() == ErrorKind::Input => {
            undeclared.retain(|other| other.message() != error.message());
            Err(error.followed_by(undeclared))
        }
        Err(Failure { error, .. }) => Err(error),
    }
}

/// The undeclared names in the sound statements of a file with syntax errors, unless it uses other files.
fn undeclared_despite_syntax(sources: &mut Sources, file: FileId, names: &mut Names) -> Result<Vec<Error>> {
    let Some(Salvage { tree, lost_names }) = syntax::salvage(sources.get(file), file, names) else {
        return Ok(Vec::new());
    };
    let has_use = tree.statements.iter().any(|statement| matches!(statement.kind, StatementKind::Use(_)));
    if has_use || lost_names.iter().any(|&name| names.text(name) == "use") {
        return Ok(Vec::new());
    }
    Resolver::new(sources, names, &mut Library::default())
        .assume(builtin::names(), &lost_names)
        .undeclared(&[(&tree, &[])])
}
