//! Cryptarithms from a list of words.

use std::io::Read;

use super::generate::{Generation, Recipe};
use super::options::Options;
use super::progress::Progress;
use super::verdict::Verdict;
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result};
use crate::generate::words::{self, Found, Operation, WordList};
use crate::input;
use crate::snippet::Severity;
use crate::source::Label;

const ADDENDS: std::ops::RangeInclusive<usize> = 2..=50;

/// Finds sums, or [products](Recipe::products), of the words in a list that have exactly one solution, as
/// `puzc generate --words` does. Messages call the list by `name`.
pub fn generate_sums(name: &str, words: impl Read, recipe: &Recipe, options: &Options) -> Generation {
    let mut generation = Generation::empty();
    if let Err(error) = add_puzzles(name, words, recipe, options, &mut generation) {
        generation.failure = Some(Verdict::failed(error, Vec::new()));
    } else if generation.puzzles.is_empty() && recipe.most != Some(0) {
        let kind = if recipe.products { "product" } else { "sum" };
        let message = format!("no {kind} of {} of these words has exactly one solution", recipe.addends);
        generation.shortfall = Some(Diagnostic::new(Severity::Warning, message));
    }
    generation
}

fn add_puzzles(
    name: &str,
    words: impl Read,
    recipe: &Recipe,
    options: &Options,
    generation: &mut Generation,
) -> Result<()> {
    let settings = options.start();
    let operation = operation(recipe)?;
    let source = input::decode(words, Label { name: name.into(), ..Label::default() })?;
    let list = WordList::new(&source, recipe.seed)?;
    words::search(&list, operation, recipe.most.unwrap_or(usize::MAX), &settings, &mut |found| match found {
        Found::Puzzle(text) => generation.add(text, true, &[], options),
        Found::Tried(tried) => options.tell(Progress::WordsTried { tried, total: list.len() }),
    })
}

fn operation(recipe: &Recipe) -> Result<Operation> {
    match (recipe.products, recipe.addends) {
        (true, 2) => Ok(Operation::Product),
        (true, _) => Err(Error::input("a product has two factors, and no addends")),
        (false, addends) if ADDENDS.contains(&addends) => Ok(Operation::Sum { addends }),
        (false, _) => Err(Error::input(format!("a sum has from {} to {} addends", ADDENDS.start(), ADDENDS.end()))),
    }
}
