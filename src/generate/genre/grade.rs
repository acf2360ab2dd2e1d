//! Finishes a puzzle at the level that is wanted, as `explain` rates it.

use rand::Rng;

use super::sheet::Sheet;
use super::{Setter, thin};
use crate::analyse::{self, Candidates, Level};
use crate::error::Result;
use crate::instance::Instance;
use crate::search::{self, Settings};

/// The level of a puzzle with one solution. It stops at the first step that is above `most`.
pub(crate) fn level_of(puzzle: &Instance, most: Level, settings: &Settings) -> Result<Level> {
    let solutions = Vec::from_iter(search::start(puzzle, settings, &mut |_, _| {})?.next()?);
    if solutions.is_empty() {
        return Ok(Level::VeryHard);
    }
    let mut level = Level::Easy;
    analyse::explain(&Candidates::among(puzzle, &solutions), &[], settings, |step| {
        level = level.max(Level::of(step.cost));
        level <= most
    })?;
    Ok(level)
}

/// The text of a sheet that has one solution, without the clues that may go. `None` if it is not of the level wanted.
pub(super) fn finished(
    setter: &Setter,
    sheet: &Sheet,
    solution: &[i64],
    random: &mut impl Rng,
) -> Result<Option<String>> {
    let Setter { order, settings, .. } = setter;
    let text = |dropped: &[usize]| sheet.text(dropped).text;
    let Some(wanted) = setter.level else { return Ok(Some(text(&thin::dropped(setter, sheet, solution, random)?))) };
    let level = |dropped: &[usize]| level_of(&order.compile(text(dropped), &settings.budget)?, wanted, settings);
    let mut reached = level(&[])?;
    if reached > wanted {
        return Ok(None);
    }
    let spare = thin::dropped(setter, sheet, solution, random)?;
    let sparsest = if spare.is_empty() { reached } else { level(&spare)? };
    if sparsest <= wanted {
        return Ok((sparsest == wanted).then(|| text(&spare)));
    }

    // The clues go again, a stretch at a time, while the puzzle stays easy enough.
    let mut dropped = Vec::new();
    let mut rest = &spare[..];
    let mut stretch = rest.len().div_ceil(2);
    while !rest.is_empty() {
        let tried = &rest[..stretch.min(rest.len())];
        let fewer = [&dropped, tried].concat();
        let now = level(&fewer)?;
        if now <= wanted {
            (dropped, reached) = (fewer, now);
        } else if tried.len() > 1 {
            stretch = tried.len() / 2;
            continue;
        }
        rest = &rest[tried.len()..];
    }
    Ok((reached == wanted && thin::is_unique(setter, sheet, &dropped)?).then(|| text(&dropped)))
}
