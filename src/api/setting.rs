//! New puzzles of a genre, with its own clues.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::generate::{Generation, Recipe, collected};
use super::options::Options;
use super::progress::Progress;
use super::puzzle::Puzzle;
use super::read::Draft;
use super::verdict::Status;
use crate::catalog::{self, SETTER};
use crate::diagnostic::Diagnostic;
use crate::error::{Error, ErrorKind, Result};
use crate::generate::skeleton::Shape;
use crate::generate::{Futile, Giver, Made, Order, Setter, Totals, with_call};
use crate::input::Content;
use crate::limits::SET_CELLS;
use crate::search;
use crate::snippet::Severity;
use crate::source::{Label, Source};

/// How many puzzles share one parsing of the built-in files.
const SET_TOGETHER: usize = 4;

/// Makes puzzles of a built-in genre from nothing, as `puzc generate --genre` does. `killer` and `jigsaw` count as
/// genres. The size is in cells. For a skeleton `multiplication` or `division`, `width` is the number of digits in
/// the first factor or the dividend, and `height` that in the second factor or the divisor.
///
/// # Errors
///
/// If there is no such genre, or it cannot be set at this size.
pub fn generate_genre(
    name: &str,
    height: usize,
    width: usize,
    recipe: &Recipe,
    options: &Options,
) -> Result<Generation> {
    let name = crate::Genre::named(name).map_or(name, |genre| genre.name);
    let label = Label { name: format!("--genre {name}"), ..Label::default() };
    if let Some(shape) = Shape::named(name, width, height)? {
        return super::skeleton::generate(shape, label, recipe, options);
    }
    from_nothing(&Source::new(label.into(), 1, String::new(), None), name, [height, width], recipe, options)
}

fn from_nothing(
    declarations: &Source,
    name: &str,
    size: [usize; 2],
    recipe: &Recipe,
    options: &Options,
) -> Result<Generation> {
    let ([height, width], budget) = (size, &options.start().budget);
    SET_CELLS.check(height.saturating_mul(width))?;
    if height == 0 || width == 0 {
        return Err(Error::input("a grid has at least one row and one column"));
    } else if !name.chars().all(|c| c.is_alphanumeric() || c == '_') {
        return Err(crate::Genre::named(name).err().unwrap_or_else(|| Error::input("a genre's name is one word")));
    }
    let genre = catalog::genre(name).map(|genre| genre.name);
    let is_variant = genre.is_none() && catalog::defining(&format!("{SETTER}{name}")).is_some();
    if genre != Some("sudoku") && !is_variant {
        let Some(order) = Order::blank(declarations, name, size, budget)? else {
            Puzzle::of_program(with_call(declarations, "0 = 0"), budget)?;
            crate::Genre::named(name)?;
            return Err(Error::input(format!("`{name}` has no setter, so its clues cannot be read off a solution")));
        };
        return Ok(from_order(&order, recipe, options));
    } else if height != width {
        return Err(Error::input("a sudoku is square").help("give one number, as in `--size 9`"));
    }
    let source = with_call(declarations, &format!("sudoku(size: {height})\n"));
    match Order::of(&source, is_variant.then_some(name), budget)? {
        Some(order) => Ok(from_order(&order, recipe, options)),
        None => Ok(Puzzle::of_program(source, budget)?.generate(recipe, options)),
    }
}

impl Draft {
    /// As [`generate_genre`], for a genre that this text declares, or with its setter.
    ///
    /// # Errors
    ///
    /// If there is no such genre, or it cannot be set at this size.
    pub fn generate_genre(
        mut self,
        name: &str,
        height: usize,
        width: usize,
        recipe: &Recipe,
        options: &Options,
    ) -> Result<Generation> {
        from_nothing(&self.defined()?.source, name, [height, width], recipe, options)
    }

    /// Completes this text to puzzles with exactly one solution, as `puzc generate` does. Where it calls a genre that
    /// has a setter, that genre's own clues are added, and it need not compile before. Anything else is left to
    /// [`Puzzle::generate`](crate::Puzzle::generate).
    ///
    /// # Errors
    ///
    /// If it has no such call, and does not compile.
    pub fn generate(mut self, recipe: &Recipe, options: &Options) -> Result<Generation, Error> {
        let item = self.defined()?;
        if !matches!(item.content, Content::Sudoku(_)) {
            if let Some(order) = Order::of(&item.source, None, &options.start().budget)? {
                return Ok(completed(&order, self.compile(options).ok(), recipe, options));
            } else if let Some(totals) = Totals::missing_in(&item.source) {
                return Ok(from_totals(&totals, recipe, options));
            }
        }
        let warned = self.diagnostics().len();
        let rules = self.compile(options)?;
        for warning in &rules.diagnostics()[warned..] {
            options.tell(Progress::Warned { warning });
        }
        Ok(rules.generate(recipe, options))
    }
}

/// `as_written` is the user's file, if it compiles. Where the setter cannot build on it, parts of a solution are given.
fn completed(order: &Order, as_written: Option<Puzzle>, recipe: &Recipe, options: &Options) -> Generation {
    let is_finished = |puzzle: &&Puzzle| {
        let has_clues = puzzle.instance().model().constraints.iter().any(|constraint| constraint.origin.clue.is_some());
        has_clues && puzzle.count_with(Some(2), options).status == Status::Unique
    };
    if let Some(puzzle) = as_written.as_ref().filter(is_finished) {
        return puzzle.generate(recipe, options);
    }
    let generation = from_order(order, recipe, options);
    let error = generation.failure.as_ref().and_then(|verdict| verdict.error.as_ref());
    let is_futile = generation.puzzles.is_empty() && error.is_none_or(|error| error.kind() == ErrorKind::Input);
    let Some(rules) = as_written.filter(|_| is_futile && recipe.difficulty.is_none()) else { return generation };
    let mut given = rules.generate(recipe, options);
    let message = "the genre's own clues could not complete this, so parts of the answer are given";
    let warning = (!given.puzzles.is_empty()).then(|| Diagnostic::new(Severity::Warning, message));
    given.shortfall = given.shortfall.or(warning).or(generation.shortfall);
    given
}

fn from_order(order: &Order, recipe: &Recipe, options: &Options) -> Generation {
    let settings = &options.start();
    let drafts = AtomicUsize::new(0);
    let tried = || options.tell(Progress::DraftsTried { count: drafts.fetch_add(1, Ordering::Relaxed) + 1 });
    collected(recipe, options, settings, SET_TOGETHER, |numbers| {
        let setter = Setter::new(order, recipe.wishes(), settings);
        // Once one is seen to be impossible, the rest would only take as long again.
        let mut made = Vec::new();
        for &number in numbers {
            made.push(setter.puzzle(number, tried));
            if !matches!(made.last(), Some(Ok(Made::Text(_)))) {
                break;
            }
        }
        made
    })
}

/// Each puzzle gets totals of its own, and then any givens that it still needs.
fn from_totals(totals: &Totals, recipe: &Recipe, options: &Options) -> Generation {
    let settings = &options.start();
    let make = |number| {
        let Some(source) = totals.filled(recipe.seed, number, settings)? else {
            return Ok(Made::Nothing(Futile::NoDraft));
        };
        let rules = Puzzle::of_program(source, &settings.budget)?;
        let known = search::start(rules.instance(), settings, &mut |_, _| {})?.next()?;
        let known = known.ok_or_else(|| Error::fault("the totals of a solution do not fit it"))?;
        Giver::new(rules.item(), rules.instance(), &known, recipe.wishes(), settings)?.puzzles(&[number]).remove(0)
    };
    collected(recipe, options, settings, SET_TOGETHER, |numbers| numbers.iter().map(|&number| make(number)).collect())
}
