//! The user's file with room for givens: in the grid of its `sudoku`, in the blanks of its layouts, or else as
//! statements at its end.

use std::collections::{BTreeMap, BTreeSet};

use super::compile;
use super::givens::Givens;
use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Result};
use crate::input::{self, Content, Item};
use crate::instance::Instance;
use crate::model::key::Key;
use crate::model::unknown::Role;
use crate::model::{Constraint, Entry, NodeId, Origin};
use crate::search::{self, Settings};
use crate::source::{FileId, Span};

pub(crate) struct Template {
    /// The rules as a program, even where the user gave a bare grid.
    rules: Instance,
    grid: Option<Grid>,
}

struct Grid {
    /// The call of the genre, with the grid that it has.
    call: Span,
    size: usize,
    /// The position of its first cell among all entries.
    first: usize,
    /// The digits that the file gives already.
    cells: Vec<Option<usize>>,
}

impl Template {
    /// `solution` is any of the instance's.
    pub fn new(item: &Item, instance: &Instance, solution: &[i64], budget: &Budget) -> Result<Template> {
        let rules = match item.content {
            Content::Sudoku(_) => compile(&item.source.label, input::to_puz(item)?, budget)?,
            _ => instance.clone(),
        };
        if let Some(template) = Template::fitting(&rules, solution, budget)? {
            return Ok(template);
        }
        // Words in small letters are read only in a file of nothing but sums, and a given may be no sum.
        match compile(&item.source.label, in_capitals(&rules), budget) {
            Ok(rules) if let Some(template) = Template::fitting(&rules, solution, budget)? => return Ok(template),
            Err(error) if error.kind() != ErrorKind::Input => return Err(error),
            _ => {}
        }
        let error = Error::input("no statement at the end of this file can give each unknown a value");
        Err(error.help("write words in capitals, and let no name hide that of an unknown"))
    }

    /// The first form in which the rules can be given all of a solution.
    fn fitting(rules: &Instance, solution: &[i64], budget: &Budget) -> Result<Option<Template>> {
        let all = Givens { solution: solution.to_vec(), entries: (0..Entry::all(rules.model()).len()).collect() };
        // A call may take its grid in some other way, and a name may be hidden, so each form is tried out.
        for grid in Grid::of(rules).into_iter().map(Some).chain([None]) {
            let template = Template { rules: rules.clone(), grid };
            match compile(&rules.sources.main().label, template.text(&all), budget) {
                Ok(full) if has_only(&full, solution, budget)? => return Ok(Some(template)),
                Err(error) if error.kind() != ErrorKind::Input => return Err(error),
                _ => {}
            }
        }
        Ok(None)
    }

    /// The grid's cells, and the givens that have no place in it as statements.
    fn fill(&self, givens: &Givens) -> (Vec<Option<usize>>, String) {
        let (model, entries) = (self.rules.model(), Entry::all(self.rules.model()));
        let (first, mut cells) = self.grid.as_ref().map_or((0, Vec::new()), |grid| (grid.first, grid.cells.clone()));
        let mut statements = String::new();
        for &at in &givens.entries {
            let entry = &entries[at];
            match (at.checked_sub(first).and_then(|cell| cells.get_mut(cell)), entry.value(model, &givens.solution)) {
                (Some(cell), Key::Number(digit)) => *cell = digit.try_into().ok(),
                (_, Key::Truth(truth)) => {
                    statements += &format!("{}{}\n", if truth { "" } else { "not " }, entry.name())
                }
                (_, value) => statements += &format!("{} = {}\n", entry.name(), value.source()),
            }
        }
        (cells, statements)
    }

    /// The puzzle as a .puz file.
    pub fn written(&self, givens: &Givens, budget: &Budget) -> Result<String> {
        Ok(self.in_layout(givens, budget)?.unwrap_or_else(|| self.text(givens)))
    }

    /// The puzzle with a statement for each given that has no place in the grid.
    fn text(&self, givens: &Givens) -> String {
        let ((cells, statements), mut text) = (self.fill(givens), self.rules.sources.main().text().to_owned());
        if let Some(Grid { call, size, .. }) = self.grid {
            let written = self.rules.sources.text(call).trim_end();
            let head = written.rfind('{').filter(|_| written.ends_with('}')).map_or(written, |open| &written[..open]);
            let start = call.range().start;
            text.replace_range(start..start + written.len(), input::grid(head.trim_end(), size, &cells).trim_end());
        }
        let passages = &self.rules.model().display.passages;
        // Directly under a layout, a statement of one name would be read as another row.
        let is_apart = !statements.is_empty() && passages.last().is_some_and(|passage| passage.is_layout);
        format!("{}\n{}{statements}", text.trim_end(), if is_apart { "\n" } else { "" })
    }

    /// The puzzle with each given blank of a layout written in its place. `None` if there is none, or if the file would
    /// then mean something else.
    fn in_layout(&self, givens: &Givens, budget: &Budget) -> Result<Option<String>> {
        let model = self.rules.model();
        let main = self.rules.sources.main();
        let layouts = model.display.passages.iter().filter(|passage| passage.is_layout);
        let spans: BTreeMap<NodeId, Span> =
            layouts.flat_map(|layout| &layout.places).map(|&(span, node)| (node, span)).collect();
        if spans.is_empty() || self.grid.is_some() || names_blanks(&self.rules) {
            return Ok(None);
        }
        let entries = Entry::all(model);
        let (blanks, others): (Vec<usize>, Vec<usize>) =
            givens.entries.iter().partition(|&&at| entries[at].unknown.role == Role::Blanks);
        let mut text = self.text(&Givens { solution: givens.solution.clone(), entries: others });
        let mut solution = givens.solution.clone();
        // From the end, so that the earlier spans and variables stay where they are.
        for blank in blanks.iter().rev().map(|&at| &entries[at]) {
            let digit = solution.remove(blank.vars[0].index());
            match spans.get(&blank.node()) {
                Some(span) if digit < 10 => text.replace_range(span.range(), &digit.to_string()),
                _ => return Ok(None),
            }
        }
        // A row may now be read in another way: the last `*` of a layout can mean times.
        match compile(&main.label, text.clone(), budget) {
            Ok(puzzle) => Ok(has_only(&puzzle, &solution, budget)?.then_some(text)),
            Err(error) if error.kind() == ErrorKind::Input => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// The grid alone as one line, if that is the whole puzzle and each cell is one character.
    pub fn one_line(&self, givens: &Givens) -> Option<String> {
        let (cells, statements) = self.fill(givens);
        let character = |cell: Option<usize>| cell.map_or(Some('.'), |digit| char::from_digit(digit as u32, 10));
        let fits = self.grid.as_ref().is_some_and(|grid| grid.size <= 9 && grid.is_plain(&self.rules))
            && statements.is_empty();
        cells.into_iter().map(character).collect::<Option<String>>().filter(|_| fits).map(|line| line + "\n")
    }
}

/// Whether a file may use the list `blanks`, which a digit that is written out would leave.
fn names_blanks(rules: &Instance) -> bool {
    let mut files: BTreeSet<FileId> = rules.model().constraints.iter().map(|rule| rule.origin.span.file).collect();
    files.insert(FileId::MAIN);
    let mut lines = files.into_iter().flat_map(|file| rules.sources.get(file).text().lines());
    lines.any(|line| !line.trim_start().starts_with('#') && line.contains("blanks"))
}

/// The text of a file, with each letter of its words as a program spells it.
fn in_capitals(rules: &Instance) -> String {
    let display = &rules.model().display;
    let letters = display.unknowns.iter().filter(|unknown| unknown.role == Role::Letter);
    let names: BTreeMap<NodeId, &str> = letters.map(|letter| (letter.entries[0], letter.name.as_str())).collect();
    let places: BTreeMap<Span, NodeId> = display.passages.iter().flat_map(|passage| &passage.places).copied().collect();
    let mut text = rules.sources.main().text().to_owned();
    for (span, node) in places.iter().rev().filter(|(span, _)| span.file == FileId::MAIN) {
        if let Some(name) = names.get(node) {
            text.replace_range(span.range(), name);
        }
    }
    text
}

/// Whether a puzzle has a solution, and no other.
fn has_only(puzzle: &Instance, solution: &[i64], budget: &Budget) -> Result<bool> {
    if puzzle.model().vars.len() != solution.len() || puzzle.broken_by(solution).is_some() {
        return Ok(false);
    }
    let settings = Settings { budget: budget.clone(), ..Settings::default() };
    let mut solutions = search::start(puzzle, &settings, &mut |_, _| {})?;
    Ok(solutions.next()?.is_some() && solutions.next()?.is_none())
}

impl Grid {
    /// Whether the file has no rule but those of an ordinary sudoku.
    fn is_plain(&self, rules: &Instance) -> bool {
        let (model, call) = (rules.model(), rules.sources.text(self.call));
        let is_own = |constraint: &Constraint| constraint.origin.calls.as_deref() == Some(&[self.call]);
        let has_usual_boxes = matches!(call.split(['(', ':']).nth(1).map(str::trim), None | Some("size"));
        let is_alone = model.display.unknowns.len() == 1 && model.constraints.iter().all(is_own);
        is_alone && has_usual_boxes && call.matches(':').count() <= 1
    }

    /// The grid of the file's own call of the built-in `sudoku`, unless that has a name.
    fn of(rules: &Instance) -> Option<Grid> {
        let (model, entries) = (rules.model(), Entry::all(rules.model()));
        let first = entries.iter().position(|entry| entry.unknown.name == "digit")?;
        let (size, _) = entries[first].unknown.axes.first()?.extent?;
        let call_of = |origin: &Origin| {
            let label = &rules.sources.get(origin.span.file).label;
            let &[call] = origin.calls.as_deref()? else { return None };
            (label.built_in && label.name == "sudoku" && call.file == FileId::MAIN).then_some(call)
        };
        let standing = model.constraints.iter().filter(|constraint| constraint.origin.clue.is_none());
        let call = standing.filter_map(|constraint| call_of(&constraint.origin)).next()?;
        let mut cells = vec![None; size * size];
        let stated = model.constraints.iter().filter(|constraint| call_of(&constraint.origin) == Some(call));
        for (var, digit) in stated.filter_map(|constraint| model.given(constraint.holds)) {
            *cells.get_mut(var.index().checked_sub(entries[first].vars[0].index())?)? = digit.try_into().ok();
        }
        Some(Grid { call, size, first, cells })
    }
}
