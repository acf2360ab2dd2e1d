//! Many puzzles as one document for print, with their rules, difficulty and answers.

use std::sync::{Mutex, PoisonError};

use serde::Serialize;

use super::draw::undrawn_warning;
use super::options::Options;
use super::progress::Progress;
use super::puzzle::Puzzle;
use super::solve::Wanted;
use crate::diagnostic::Diagnostic;
use crate::error::{Error, ErrorKind, Result};
use crate::render::booklet::{self, Entry, Standing};
use crate::snippet::Severity;
use crate::source::excerpt;

pub use crate::render::booklet::Paper;

/// The result of [`booklet`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Booklet {
    /// An HTML document, which has no script and loads nothing.
    pub html: String,
    /// Whether no puzzle ran out of time.
    pub complete: bool,
    /// Warnings, such as of a puzzle with several solutions. Those that compiling gave are not repeated.
    pub diagnostics: Vec<Diagnostic>,
}

/// Lays puzzles out for print, as `puzc draw -o book.html` does. Each is solved and rated, and has the whole of any
/// [time limit](Options::time_limit) to itself. One that runs out of it, or has no solution or several, is marked so.
///
/// ```
/// use puzc::{Options, Paper};
///
/// let puzzles = [puzc::compile("SEND + MORE = MONEY")?, puzc::compile("TO + GO = OUT")?];
/// let booklet = puzc::booklet(&puzzles, Some("Two sums"), Paper::A4, &Options::new())?;
/// assert!(booklet.html.contains("21 + 81 = 102"));
/// # Ok::<(), puzc::Error>(())
/// ```
///
/// # Errors
///
/// If there is no puzzle, if one has nothing to draw or cannot be searched, or if the call is cancelled or reaches its
/// [deadline](Options::deadline).
pub fn booklet(puzzles: &[Puzzle], title: Option<&str>, paper: Paper, options: &Options) -> Result<Booklet, Error> {
    if puzzles.is_empty() {
        return Err(Error::input("a booklet needs at least one puzzle"));
    }
    // Drawing is quick, so a puzzle that cannot be drawn is refused before any is searched.
    let mut drafts = Vec::new();
    for (number, puzzle) in (1..).zip(puzzles) {
        let name = name_of(puzzle, number);
        let entry = Entry::of(puzzle.instance()).map_err(|error| {
            let named = Error::new(error.kind(), format!("{name} has nothing to draw"));
            named.with_help("`write`, `line`, `circle`, `shade` and `outline` give it a picture, and `words` a text")
        })?;
        drafts.push(Item { puzzle, name, entry, warnings: Vec::new(), is_complete: true });
    }

    let rated = Mutex::new(0);
    let items = options.start().map(drafts, |mut item| {
        item.examine(&options.for_one_of_many())?;
        let mut rated = rated.lock().unwrap_or_else(PoisonError::into_inner);
        *rated += 1;
        options.tell(Progress::PuzzlesRated { rated: *rated, total: puzzles.len() });
        Ok(item)
    });
    options.start().budget.check()?;

    let mut entries = Vec::new();
    let mut diagnostics = Vec::new();
    let mut complete = true;
    for item in items.into_iter().collect::<Result<Vec<Item>>>()? {
        for warning in item.warnings {
            options.tell(Progress::Warned { warning: &warning });
            diagnostics.push(warning);
        }
        complete &= item.is_complete;
        entries.push(item.entry);
    }
    Ok(Booklet { html: booklet::html(&entries, title, paper), complete, diagnostics })
}

/// A puzzle as a message calls it: by its number in the booklet, and its place in the input.
fn name_of(puzzle: &Puzzle, number: usize) -> String {
    let label = &puzzle.item().source.label;
    format!("puzzle {number} ({}:{})", excerpt(&label.name), puzzle.item().line)
}

/// A puzzle on its way into a booklet.
struct Item<'a> {
    puzzle: &'a Puzzle,
    name: String,
    entry: Entry,
    warnings: Vec<Diagnostic>,
    is_complete: bool,
}

impl Item<'_> {
    fn examine(&mut self, options: &Options) -> Result<()> {
        let instance = self.puzzle.instance();
        self.warnings.extend(undrawn_warning(instance));
        let solved = self.puzzle.solve(Wanted::UpTo(2), options);
        let mut best = solved.solutions.first();
        match (solved.verdict.error, solved.solutions.len()) {
            (Some(error), _) if error.kind() != ErrorKind::Undecided => return Err(error),
            (Some(error), _) => {
                // What a stopped optimisation has found need not be the best.
                best = best.filter(|_| instance.model().objective.is_none());
                self.is_complete = false;
                self.warn(&format!("is not checked: {}", error.message()));
            }
            (None, 0) => {
                self.entry.standing = Standing::NoSolution;
                self.warn("has no solution");
            }
            (None, 1) => self.rate(options)?,
            (None, _) => {
                self.entry.standing = Standing::SeveralSolutions;
                self.warn("has several solutions, and one of them is printed");
            }
        }
        let is_new = |found: &Diagnostic| {
            found.severity == Severity::Warning
                && self.puzzle.diagnostics().iter().all(|old| old.message != found.message)
        };
        self.warnings.extend(solved.verdict.diagnostics.into_iter().filter(is_new));
        best.map_or(Ok(()), |solution| self.entry.answer_with(instance, &solution.view()))
    }

    /// The whole puzzle is rated, as it is printed, whatever marks a saved game has.
    fn rate(&mut self, options: &Options) -> Result<()> {
        let explanation = self.puzzle.deduce(&[], None, options);
        self.entry.standing = explanation.difficulty.map_or(Standing::Unrated, |difficulty| Standing::Rated {
            marks: difficulty as usize + 1,
            name: difficulty.to_string(),
        });
        match explanation.solved.verdict.error {
            Some(error) if error.kind() == ErrorKind::Fault => return Err(error),
            Some(error) => {
                self.is_complete = error.kind() != ErrorKind::Undecided;
                self.warn(&format!("is not rated: {}", error.message()));
            }
            None => {}
        }
        Ok(())
    }

    fn warn(&mut self, predicate: &str) {
        self.warnings.push(Diagnostic::new(Severity::Warning, format!("{} {predicate}", self.name)));
    }
}
