//! Skeleton multiplications and divisions.

use std::sync::Arc;

use super::generate::{Generation, Recipe, collected};
use super::options::Options;
use crate::error::{Error, Result};
use crate::generate::skeleton::{self, Shape};
use crate::generate::{Made, Symmetry};
use crate::source::Label;

pub(super) fn generate(shape: Shape, label: Label, recipe: &Recipe, options: &Options) -> Result<Generation> {
    if recipe.symmetry != Symmetry::None {
        return Err(Error::input("`--symmetry` needs a grid, and a skeleton has none"));
    } else if recipe.difficulty.is_some() {
        let error = Error::input("a skeleton shows as few digits as will do, so it takes no `--difficulty`");
        return Err(error.help("a smaller `--size` is easier"));
    }
    let label = Arc::new(label);
    let settings = &options.start();
    let make = |&number: &u64| skeleton::puzzle(shape, &label, recipe.seed, number, settings).map(Made::Text);
    Ok(collected(recipe, options, settings, 1, |numbers| numbers.iter().map(make).collect()))
}
