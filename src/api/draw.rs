//! Pictures for print.

use serde::Serialize;

use super::puzzle::Puzzle;
use super::solution::Solution;
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result};
use crate::instance::Instance;
use crate::render::{View, svg, undrawn_clues};
use crate::snippet::Severity;

/// Of more statements than this, the rest are only counted.
const MOST_UNDERLINED: usize = 30;

/// A picture of a puzzle.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Drawing {
    /// An SVG document.
    pub svg: String,
    /// Warnings of what the picture leaves out.
    pub diagnostics: Vec<Diagnostic>,
}

impl Drawing {
    pub(super) fn of(instance: &Instance, svg: String) -> Drawing {
        Drawing { svg, diagnostics: undrawn_warning(instance).into_iter().collect() }
    }
}

impl Puzzle {
    /// The puzzle as it would be printed, as `puzc draw` writes it.
    ///
    /// # Errors
    ///
    /// If the puzzle has nothing to draw.
    pub fn draw(&self) -> Result<Drawing, Error> {
        draw(self.instance(), None)
    }
}

impl Solution {
    /// The puzzle with this solution filled in, as `puzc draw --solved` writes it.
    ///
    /// # Errors
    ///
    /// If the puzzle has nothing to draw.
    pub fn draw(&self) -> Result<Drawing, Error> {
        draw(self.puzzle.instance(), Some(&self.view()))
    }
}

fn draw(instance: &Instance, solution: Option<&View>) -> Result<Drawing> {
    Ok(Drawing::of(instance, svg::draw(instance, solution)?))
}

pub(super) fn undrawn_warning(instance: &Instance) -> Option<Diagnostic> {
    let mut clues = undrawn_clues(instance);
    let mut title = match clues.len() {
        0 => return None,
        1 => "the picture leaves out this clue, which has no mark".to_owned(),
        count => format!("the picture leaves out {count} clues that have no mark"),
    };
    if clues.len() > MOST_UNDERLINED {
        title += &format!("; these are the first {MOST_UNDERLINED}");
        clues.truncate(MOST_UNDERLINED);
    }
    let help =
        "the picture alone may have more solutions: print the rest beside it, or state it in a rule that also draws";
    Some(Diagnostic::new(Severity::Warning, title).underlining(&instance.sources, &clues).with_help(help))
}
