//! New puzzles with exactly one solution, from some rules or from a list of words.

use rustc_hash::FxHashSet;

use super::conflict::Conflict;
use super::explain::Difficulty;
use super::generated::Generated;
use super::options::Options;
use super::progress::Progress;
use super::puzzle::Puzzle;
use super::verdict::{Status, Verdict};
use crate::diagnostic::Diagnostic;
use crate::error::Result;
use crate::generate::{Futile, Giver, Made, Symmetry, Wishes};
use crate::instance::Instance;
use crate::search::Settings;
use crate::snippet::Severity;

/// Rules may allow only a few puzzles, so the search ends after drawing old ones this many times in a row.
const MOST_REPEATS: usize = 500;
/// How many puzzles of givens share a solver.
const GIVEN_TOGETHER: usize = 24;

/// What to generate. Start from `Recipe::default()`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recipe {
    /// How many puzzles to make. By default one from rules, and all that there are from words.
    pub most: Option<usize>,
    /// The same seed gives the same puzzles.
    pub seed: u64,
    /// From rules: the pattern of the givens in a grid.
    pub symmetry: Symmetry,
    /// How hard each puzzle is to be, as [`Puzzle::explain`] rates it.
    pub difficulty: Option<Difficulty>,
    /// From rules: whether to write a plain sudoku as one line.
    pub one_line: bool,
    /// From words: how many are added up, from 2 to 50. By default 2.
    pub addends: usize,
    /// From words: whether to find products of two, in place of sums.
    pub products: bool,
}

impl Default for Recipe {
    fn default() -> Recipe {
        Recipe {
            most: None,
            seed: 0,
            symmetry: Symmetry::None,
            difficulty: None,
            one_line: false,
            addends: 2,
            products: false,
        }
    }
}

impl Recipe {
    pub(super) fn wishes(&self) -> Wishes {
        let Recipe { seed, symmetry, one_line, .. } = *self;
        Wishes { seed, symmetry, level: self.difficulty.map(Difficulty::level), one_line }
    }
}

/// The result of [`Puzzle::generate`] and [`generate_sums`](crate::generate_sums).
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use]
pub struct Generation {
    /// The puzzles that were made, all different.
    pub puzzles: Vec<Generated>,
    /// Why no more were made, if the call was stopped or failed, or if the rules have no solution.
    pub failure: Option<Verdict>,
    /// If the rules have no solution, the clues that clash.
    pub conflict: Option<Conflict>,
    /// A warning, if the search ended with fewer puzzles than were asked for, or from words with none.
    pub shortfall: Option<Diagnostic>,
}

impl Generation {
    /// Adds different puzzles until there are enough. `make` gives those with some numbers, up to `together` at once.
    fn collect(
        &mut self,
        recipe: &Recipe,
        warnings: &[Diagnostic],
        options: &Options,
        settings: &Settings,
        together: usize,
        make: impl Fn(&[u64]) -> Vec<Result<Made>> + Send + Sync,
    ) -> Result<()> {
        let wanted = recipe.most.unwrap_or(1);
        let mut made = FxHashSet::default();
        let mut drawn = 0;
        let mut repeats = 0;
        while made.len() < wanted && repeats < MOST_REPEATS {
            let threads = settings.threads.count();
            let wave = (wanted - made.len()).min(if threads == 1 { together } else { threads * together.max(2) });
            let numbers: Vec<u64> = (drawn..).take(wave).collect();
            let shares = numbers.chunks(together.min(wave.div_ceil(threads))).collect();
            for puzzle in settings.map(shares, &make).into_iter().flatten() {
                let (text, is_line) = match puzzle? {
                    Made::Text(text) => (text, false),
                    Made::Line(line) => (line, true),
                    Made::Nothing(futile) => {
                        self.shortfall = Some(why_not(futile, recipe));
                        return Ok(());
                    }
                };
                if repeats >= MOST_REPEATS || !made.insert(text.clone()) {
                    repeats += 1;
                    continue;
                }
                repeats = 0;
                self.add(text, is_line, warnings, options);
            }
            drawn += wave as u64;
        }
        if made.len() < wanted {
            let noun = if made.len() == 1 { "puzzle" } else { "puzzles" };
            let message = format!("only {} different {noun} turned up", made.len());
            self.shortfall = Some(Diagnostic::new(Severity::Warning, message));
        }
        Ok(())
    }

    pub(super) fn empty() -> Generation {
        Generation { puzzles: Vec::new(), failure: None, conflict: None, shortfall: None }
    }

    pub(super) fn add(&mut self, text: String, is_line: bool, warnings: &[Diagnostic], options: &Options) {
        let puzzle = Generated { status: Status::Unique, puzzle: text, diagnostics: warnings.to_vec(), is_line };
        options.tell(Progress::Made { puzzle: &puzzle, number: self.puzzles.len() + 1 });
        self.puzzles.push(puzzle);
    }
}

impl Puzzle {
    /// Adds givens to these rules until they have exactly one solution, as `puzc generate` does.
    pub fn generate(&self, recipe: &Recipe, options: &Options) -> Generation {
        let mut generation = Generation::empty();
        let solved = self.examine(options, |instance, solutions, settings| match solutions.first() {
            Some(known) => self.add_givens(instance, known, recipe, options, settings, &mut generation),
            None => Conflict::find(instance, settings).map(|conflict| generation.conflict = Some(conflict)),
        });
        generation.failure = match solved.verdict.error {
            Some(error) => Some(Verdict::failed(error, self.diagnostics().to_vec())),
            None => solved.solutions.is_empty().then_some(solved.verdict),
        };
        generation
    }

    /// `known` is any solution of the instance.
    fn add_givens(
        &self,
        instance: &Instance,
        known: &[i64],
        recipe: &Recipe,
        options: &Options,
        settings: &Settings,
        generation: &mut Generation,
    ) -> Result<()> {
        let giver = Giver::new(self.item(), instance, known, recipe.wishes(), settings)?;
        generation
            .collect(recipe, self.diagnostics(), options, settings, GIVEN_TOGETHER, |numbers| giver.puzzles(numbers))
    }
}

pub(super) fn collected(
    recipe: &Recipe,
    options: &Options,
    settings: &Settings,
    together: usize,
    make: impl Fn(&[u64]) -> Vec<Result<Made>> + Send + Sync,
) -> Generation {
    let mut generation = Generation::empty();
    if let Err(error) = generation.collect(recipe, &[], options, settings, together, make) {
        generation.failure = Some(Verdict::failed(error, Vec::new()));
    }
    generation
}

fn why_not(futile: Futile, recipe: &Recipe) -> Diagnostic {
    let (problem, help) = match (futile, recipe.difficulty) {
        (Futile::OtherLevel, Some(difficulty)) => {
            (format!("none of the puzzles that were made is {difficulty}"), "try another size or difficulty")
        }
        (Futile::NoDraft, _) if recipe.symmetry != Symmetry::None => {
            ("no board that was tried has both a solution and that symmetry".into(), "try another size, or no symmetry")
        }
        (Futile::NoDraft, _) => {
            ("no board that was tried has a solution".into(), "try another size, or fewer clues of your own")
        }
        _ => ("each board that was tried has several solutions".into(), "try a smaller size, or no symmetry"),
    };
    Diagnostic::new(Severity::Error, format!("this seems impossible: {problem}")).with_help(help)
}
