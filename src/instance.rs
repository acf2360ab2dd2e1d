//! One puzzle, ready to be asked about: a compiled model and, for a bare sudoku, its givens.
//!
//! The genre is ground and planned once for each size, so a batch pays only for each puzzle's own givens.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashSet;

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::genre_text::GenreText;
use crate::ground::ground;
use crate::input::{BareSudoku, Content, Item};
use crate::model::evaluate::Values;
use crate::model::{Constraint, Model, NodeId, Origin, VarId};
use crate::presolve::Prepared;
use crate::source::{FileId, Source, Sources, Span, excerpt};
use crate::tuning::Tuning;

struct Compiled {
    model: Model,
    /// The nodes that the constraints need, operands first.
    checked: Vec<NodeId>,
    /// Under the first tuning that was asked for.
    prepared: OnceLock<Arc<Prepared>>,
    shown: OnceLock<Shown>,
    genres: OnceLock<GenreText>,
}

/// What showing any solution needs to know.
pub(crate) struct Shown {
    /// The nodes to evaluate, operands first.
    pub nodes: Vec<NodeId>,
    /// For each of the display's unknowns, whether some picture shows it.
    pub pictured: Vec<bool>,
    /// For each variable, the value that a constraint gives it outright.
    given: Vec<Option<i64>>,
}

/// A given digit, or pencil marks.
#[derive(Clone, Copy)]
pub(crate) struct Given {
    pub var: VarId,
    /// Bit `d` allows the value `d`.
    pub digits: u64,
    span: Span,
}

#[derive(Clone)]
pub(crate) struct Instance {
    compiled: Arc<Compiled>,
    pub sources: Sources,
    /// In the order of their variables.
    pub givens: Arc<[Given]>,
    /// Whether the main file is a bare grid, and not a program.
    pub is_bare: bool,
}

/// The empty sudoku of each size that the puzzles of a batch have needed so far.
#[derive(Default)]
pub(crate) struct EmptyGrids(Mutex<Vec<(usize, Instance)>>);

impl Instance {
    pub fn new(item: &Item, grids: &EmptyGrids, budget: &Budget) -> Result<Instance> {
        let mut sources = Sources::new(item.source.clone());
        match &item.content {
            Content::Program | Content::Imported => {
                Ok(Instance::of_model(ground(&mut sources, FileId::MAIN, budget)?, sources))
            }
            Content::Sudoku(sudoku) => Instance::of_sudoku(sudoku, sources, grids),
        }
    }

    pub fn of_model(model: Model, sources: Sources) -> Instance {
        let checked = model.reachable(model.constraints.iter().map(|constraint| constraint.holds));
        let compiled = Arc::new(Compiled {
            model,
            checked,
            prepared: OnceLock::new(),
            shown: OnceLock::new(),
            genres: OnceLock::new(),
        });
        Instance { compiled, sources, givens: Arc::default(), is_bare: false }
    }

    /// The program compiled again, with some of its text replaced.
    pub fn edited(&self, span: Span, replacement: &str, budget: &Budget) -> Result<Instance> {
        let main = self.sources.main();
        let mut text = main.text().to_owned();
        text.replace_range(span.range(), replacement);
        let mut sources = Sources::new(Source::new(main.label.clone(), main.first_line, text, None).into());
        Ok(Instance::of_model(ground(&mut sources, FileId::MAIN, budget)?, sources))
    }

    pub fn with_model(&self, model: Model) -> Instance {
        Instance { is_bare: self.is_bare, ..Instance::of_model(model, self.sources.clone()) }
    }

    fn of_sudoku(sudoku: &BareSudoku, mut sources: Sources, grids: &EmptyGrids) -> Result<Instance> {
        let main = sources.main().clone();
        let mut grids = grids.0.lock().unwrap_or_else(PoisonError::into_inner);
        let at = grids.iter().position(|(size, _)| *size == sudoku.size).unwrap_or(grids.len());
        if at == grids.len() {
            let file = sources.add(Source::built_in("sudoku", &format!("sudoku(size: {})", sudoku.size)));
            grids.push((sudoku.size, Instance::of_model(ground(&mut sources, file, &Budget::default())?, sources)));
        }
        let (compiled, sources) = (grids[at].1.compiled.clone(), grids[at].1.sources.with_main(main));
        drop(grids);
        // The genre's only variables are its cells, row by row.
        let var = |row: u8, column: u8| VarId((u32::from(row) - 1) * sudoku.size as u32 + u32::from(column) - 1);
        let givens = sudoku.clues.iter().map(|clue| Given {
            var: var(clue.row, clue.column),
            digits: clue.digits,
            span: clue.span,
        });
        Ok(Instance { compiled, sources, givens: givens.collect(), is_bare: true })
    }

    /// The model, which lacks `givens`.
    pub fn model(&self) -> &Model {
        &self.compiled.model
    }

    /// The same puzzle with its givens as constraints of its model, for work that need not be quick.
    pub fn whole(&self) -> Instance {
        if self.givens.is_empty() {
            return self.clone();
        }
        let mut model = self.model().clone();
        for &Given { var, digits, span } in self.givens.iter() {
            let values: Vec<i64> = (0..64).filter(|digit| digits >> digit & 1 == 1).collect();
            let cell = model.display.unknowns[0].indices(var.index())[0];
            let about = format!("the {} at {cell}", if values.len() == 1 { "given" } else { "pencil marks" });
            let origin = Origin { span, clue: Some(span), about: Some(about.into()), ..Origin::default() };
            model.restrict(var, &values, origin);
        }
        self.with_model(model)
    }

    /// The whole puzzle. Given one of its best solutions, the objective becomes the rule that none may be worse.
    pub fn for_analysis(&self, best: Option<&Vec<i64>>) -> Instance {
        let Some(objective) = self.model().objective else { return self.whole() };
        let mut model = self.whole().model().clone();
        let nodes = model.reachable([objective.value]);
        model.settle_objective(best.map(|best| Values::new(&model, &nodes, best).of(objective.value).clone()));
        self.with_model(model)
    }

    pub fn prepared(&self, tuning: &Tuning, budget: &Budget) -> Result<Arc<Prepared>> {
        if let Some(prepared) = self.compiled.prepared.get().filter(|prepared| prepared.tuning == *tuning) {
            return Ok(prepared.clone());
        }
        let prepared = Arc::new(Prepared::new(self.model(), 0..self.model().constraints.len(), tuning, budget)?);
        self.compiled.prepared.get_or_init(|| prepared.clone());
        Ok(prepared)
    }

    pub fn shown(&self) -> &Shown {
        self.compiled.shown.get_or_init(|| {
            let (model, display) = (self.model(), &self.model().display);
            let drawn = model.reachable(display.marks().flat_map(|mark| mark.nodes()));
            let pictured = display
                .unknowns
                .iter()
                .map(|unknown| unknown.entries.iter().all(|entry| drawn.binary_search(entry).is_ok()));
            let mut given = vec![None; model.vars.len()];
            let conditions: FxHashSet<NodeId> = display.marks().map(|mark| mark.when).collect();
            for Constraint { holds, origin } in &model.constraints {
                if let Some((var, value)) = model.given(*holds)
                    && self.is_printed(origin, value, conditions.contains(&model.vars[var.index()].node))
                {
                    given[var.index()] = Some(value);
                }
            }
            let nodes = model.reachable(display.nodes().chain(model.objective.map(|objective| objective.value)));
            Shown { nodes, pictured: pictured.collect(), given }
        })
    }

    /// Whether a constraint that fixes a variable is a given, and not a rule that happens to leave one value:
    /// drawing that would give part of the answer away. `is_condition` is for a variable that turns a mark on.
    fn is_printed(&self, origin: &Origin, value: i64, is_condition: bool) -> bool {
        let copies_entry = || origin.clue.is_some_and(|clue| self.sources.text(clue).parse() == Ok(value));
        origin.calls.is_none() || (!is_condition && (copies_entry() || !self.is_in_genre(origin.span)))
    }

    fn genres(&self) -> &GenreText {
        self.compiled.genres.get_or_init(|| GenreText::of(&self.sources))
    }

    /// Whether some text is part of the definition of a genre. A built-in file is nothing else, so it is not parsed.
    pub fn is_in_genre(&self, span: Span) -> bool {
        self.sources.is_built_in(span) || self.genres().contains(span)
    }

    /// The value that the puzzle gives a variable outright.
    pub fn given(&self, var: VarId) -> Option<i64> {
        match self.givens.binary_search_by_key(&var, |given| given.var).map(|at| self.givens[at].digits) {
            Ok(digits) if digits.is_power_of_two() => Some(digits.ilog2().into()),
            _ => self.shown().given[var.index()],
        }
    }

    /// What an assignment breaks, in words. `None` if it is a solution.
    pub fn broken_by(&self, values: &[i64]) -> Option<String> {
        let model = self.model();
        if !model.vars.iter().zip(values).all(|(var, &value)| var.domain.contains(value)) {
            return Some("the domain of an unknown".into());
        } else if self.givens.iter().any(|given| given.digits >> values[given.var.index()] & 1 == 0) {
            return Some("a given".into());
        }
        Values::new(model, &self.compiled.checked, values)
            .first_broken(&model.constraints)
            .map(|broken| self.describe(&broken.origin))
    }

    /// Checks what the search found against the model as it was before presolve.
    pub fn verify(&self, values: &[i64]) -> Result<()> {
        self.broken_by(values)
            .map_or(Ok(()), |broken| Err(Error::fault(format!("the search found a solution that breaks {broken}"))))
    }

    /// A constraint in words. One that a rule makes goes by the user's call, which says more than the rule's own text.
    pub fn describe_as_called(&self, origin: &Origin) -> String {
        let call = origin.calls.as_ref().map(|calls| calls[0]);
        match call.filter(|call| origin.clue.is_some_and(|clue| clue.start == call.start)) {
            Some(span) => self.describe(&Origin { span, calls: None, ..origin.clone() }),
            None => self.describe(origin),
        }
    }

    /// A constraint in words: its own description, or else the text that it comes from.
    pub fn describe(&self, origin: &Origin) -> String {
        match &origin.about {
            Some(about) => excerpt(about),
            None => format!("`{}`", excerpt(self.sources.text(self.quoted(origin)))),
        }
    }

    /// The statement that stands for a constraint. A rule that a genre defines goes by the puzzle's call of it.
    fn quoted(&self, origin: &Origin) -> Span {
        let Some(calls) = origin.calls.as_ref().filter(|_| self.is_in_genre(origin.span)) else { return origin.span };
        match calls.iter().rfind(|&&call| !self.is_in_genre(call)) {
            Some(&call) if !self.genres().is_called_by(self.sources.text(call)) => call,
            _ => origin.span,
        }
    }
}
