//! Runs a program's lets, loops and rules, and leaves a model.
//!
//! An expression that depends on an unknown becomes nodes. One that does not is worked out here, and where it is
//! undefined that is an error in the file.

mod arithmetic;
mod board;
mod builtin;
mod call;
mod collection;
mod compare;
mod declare;
mod expression;
mod field;
mod index;
pub(crate) mod library;
mod pasted;
mod resolve;
mod scope;
mod statement;
mod suggest;
mod undefined;
mod uses;
mod value;
mod warn;
mod words;

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::{EXPRESSIONS, STEPS};
use crate::model::display::Display;
use crate::model::{Builder, Constraint, Model, NodeId, Objective, Origin, Remarks};
use crate::source::{FileId, Sources, Span};
use crate::syntax::tree::{Definition, Names, Statement, StatementKind};
use crate::syntax::{self, Salvage};
use library::Library;
use resolve::{Resolver, Unit};
use scope::{Moment, Scope};
use undefined::Lengths;

pub(crate) use suggest::nearest;

/// What a thing that is kept to the end, such as a constraint, counts for against the limit on steps.
const KEPT: usize = 8;

/// What the statements being run stand under.
#[derive(Clone, Default)]
struct Context {
    /// The unknown conditions of the enclosing `if`s and `for`s.
    guard: Option<NodeId>,
    calls: Option<Arc<[Span]>>,
    in_rule: bool,
    in_genre: bool,
    in_loop: bool,
    in_branch: bool,
    /// What the names of unknowns start with: `a.` after `let a = sudoku`.
    prefix: Option<Rc<str>>,
    /// The genre that is running, to tell its unknowns from the file's own of the same name.
    genre: Option<Rc<str>>,
    statement: Span,
    clue: Option<Span>,
    about: Option<Arc<str>>,
    picture: Option<usize>,
}

/// The entries of the user's grids and lists that the current statement has read. Just one makes it a clue.
#[derive(Clone, Copy, Default)]
enum Read {
    #[default]
    Nothing,
    One(Span),
    Several,
}

/// The first place of each kind that a failed `require` touches, to show its message at.
#[derive(Default)]
struct Trace {
    entry: Option<Span>,
    cell: Option<Span>,
    argument: Option<Span>,
}

/// A statement that waits for `calls`, with all that it is to be run under.
struct Postponed {
    statement: Rc<Statement>,
    scope: Rc<Scope>,
    context: Context,
    moment: Moment,
}

struct Grounder<'a> {
    sources: &'a mut Sources,
    budget: &'a Budget,
    names: &'a mut Names,
    library: &'a mut Library,
    build: Builder,
    /// The built-in names, which every file sees.
    root: Rc<Scope>,
    /// Scopes that closures hold on to. They are emptied at the end, to break the cycles.
    captured: Vec<Rc<Scope>>,
    context: Context,
    /// The functions and rules that are running.
    running: Vec<Rc<Definition>>,
    read: Read,
    /// The entry that was read last, within the argument of a built-in that is being worked out.
    last_entry: Option<Span>,
    trace: Option<Trace>,
    /// Statements that use `calls`. `None` once they are being run.
    postponed: Option<Vec<Postponed>>,
    steps: usize,
    steps_at_check: usize,
    words: words::Words,
    grid_fields: field::GridFields,
    constraints: Vec<Constraint>,
    objective: Option<Objective>,
    display: Display,
    declared: declare::Declared,
    claims: warn::Claims,
    /// Lines of dashes in grids that no genre has taken as rows.
    unread_dashes: BTreeSet<Span>,
    lengths: Lengths,
    /// The conditions on which lengths are defined that are otherwise constant.
    lengths_defined: BTreeSet<NodeId>,
    remarks: Remarks,
}

/// Compiles the main file of `sources`, and adds the files that it needs to them.
pub(crate) fn ground(sources: &mut Sources, file: FileId, budget: &Budget) -> Result<Model> {
    let mut names = Names::default();
    let outcome = match uses::load(sources, file, &mut names) {
        Ok(files) => compile(&files, sources, &mut names, budget),
        Err(error) => Err(error.followed_by(undeclared_despite_syntax(sources, file, &mut names)?)),
    };
    outcome.map_err(|error| error.in_sources(sources))
}

/// Runs the files, and reports every name that they leave undeclared.
fn compile(files: &[uses::Loaded], sources: &mut Sources, names: &mut Names, budget: &Budget) -> Result<Model> {
    let library = &mut Library::default();
    let units: Vec<Unit> = files.iter().map(|file| (&file.tree, &file.uses[..])).collect();
    let mut undeclared = Resolver::new(sources, names, library).assume(builtin::names(), &[]).undeclared(&units)?;
    let outcome = match run(files, sources, names, library, budget, Lengths::Conditional) {
        Err(Failure { error, has_conditional_length: true }) if error.kind() == ErrorKind::Input => {
            run(files, sources, names, library, budget, Lengths::Constant)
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

struct Failure {
    error: Error,
    /// Whether some `len` was not a constant only because an item may be undefined, which may be the cause.
    has_conditional_length: bool,
}

fn run(
    files: &[uses::Loaded],
    sources: &mut Sources,
    names: &mut Names,
    library: &mut Library,
    budget: &Budget,
    lengths: Lengths,
) -> Result<Model, Failure> {
    let options = files[files.len() - 1].tree.options;
    let root = builtin::scope(names);
    let mut grounder = Grounder {
        sources,
        budget,
        names,
        library,
        build: Builder::new(options.base.unwrap_or(10)),
        captured: vec![root.clone()],
        root,
        context: Context::default(),
        running: Vec::new(),
        read: Read::Nothing,
        last_entry: None,
        trace: None,
        postponed: Some(Vec::new()),
        steps: 0,
        steps_at_check: 0,
        words: words::Words::default(),
        grid_fields: field::GridFields::default(),
        constraints: Vec::new(),
        objective: None,
        display: Display::default(),
        declared: declare::Declared::default(),
        claims: warn::Claims::default(),
        unread_dashes: BTreeSet::new(),
        lengths,
        lengths_defined: BTreeSet::new(),
        remarks: Remarks::default(),
    };
    let outcome = grounder.run_files(files);
    grounder.captured.iter().for_each(|scope| scope.clear());
    outcome.map_err(|error| Failure { error, has_conditional_length: !grounder.lengths_defined.is_empty() })?;
    let Grounder { build, constraints, objective, display, remarks, .. } = grounder;
    Ok(build.finish(constraints, objective, display, remarks))
}

impl Grounder<'_> {
    fn run_files(&mut self, files: &[uses::Loaded]) -> Result<()> {
        self.declare_letters(files)?;
        for warning in files.iter().flat_map(|file| &file.tree.warnings) {
            self.warn_at(Span::default(), warning.clone());
        }
        self.note_pasted_marks(&files[files.len() - 1].tree);
        let mut scopes: Vec<Rc<Scope>> = Vec::new();
        for file in files {
            let scope = Scope::inside(&self.root);
            file.uses.iter().for_each(|&used| scope.import(&scopes[used], self.names));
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
        self.name_unknowns()?;
        self.warn_of_dashes();
        self.keep_idle_claims();
        if self.constraints.is_empty() && self.display.unknowns.is_empty() && !self.declared.stated {
            let error = Error::input("this file states no puzzle").at(Span::default());
            return Err(error.help("write a sum, a grid, or unknowns and what must hold of them"));
        }
        Ok(())
    }

    fn step(&mut self, steps: usize) -> Result<()> {
        const CHECK_EVERY: usize = 1 << 14;
        self.steps += steps.saturating_add(self.build.take_work()).min(STEPS.most + 1);
        STEPS.check(self.steps)?;
        if self.steps - self.steps_at_check >= CHECK_EVERY {
            self.steps_at_check = self.steps;
            EXPRESSIONS.check(self.build.node_count())?;
            self.budget.check()?;
        }
        Ok(())
    }

    fn guard(&self) -> NodeId {
        self.context.guard.unwrap_or(NodeId::TRUE)
    }

    fn note_entry(&mut self, entry: Span) {
        self.last_entry = Some(entry);
        if let Some(trace) = &mut self.trace {
            trace.entry.get_or_insert(entry);
        }
        self.read = match self.read {
            _ if entry.file != FileId::MAIN => self.read,
            Read::One(earlier) if earlier != entry => Read::Several,
            Read::Nothing | Read::One(_) => Read::One(entry),
            Read::Several => Read::Several,
        };
    }

    /// The clue that the current statement belongs to.
    fn clue(&self) -> Option<Span> {
        match self.read {
            Read::One(entry) => Some(entry),
            _ => self.context.clue,
        }
    }

    /// Adds a constraint that holds wherever the current statement does.
    fn post(&mut self, condition: NodeId) -> Result<()> {
        let holds = self.build.implies(self.guard(), condition);
        self.post_always(holds, self.clue())
    }

    fn post_always(&mut self, holds: NodeId, clue: Option<Span>) -> Result<()> {
        self.declared.stated = true;
        if holds != NodeId::TRUE {
            let Context { statement: span, calls, about, .. } = &self.context;
            let origin = Origin { span: *span, calls: calls.clone(), clue, about: about.clone() };
            self.constraints.push(Constraint { holds, origin });
        }
        self.step(KEPT)
    }

    /// Runs something under a changed context.
    fn under<T>(&mut self, change: impl FnOnce(&mut Context), run: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = self.context.clone();
        change(&mut self.context);
        let outcome = run(self);
        self.context = outer;
        outcome
    }
}
