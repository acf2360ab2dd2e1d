//! Leaves a puzzle at the level that is wanted, as `explain` rates it.

use crate::analyse::{self, Candidates, Level};
use crate::error::Result;
use crate::instance::Instance;
use crate::search::{self, Settings};

/// A request ends when this many finished puzzles are of another level.
pub(super) const MOST_MISGRADED: usize = 300;

/// The level of a puzzle with one solution. It stops at the first step that is above `most`.
pub(super) fn level_of(puzzle: &Instance, most: Level, settings: &Settings) -> Result<Level> {
    let Some(solution) = search::start(puzzle, settings, &mut |_, _| {})?.next()? else { return Ok(Level::VeryHard) };
    let mut level = Level::Easy;
    let solutions = [solution];
    analyse::explain(&Candidates::among(puzzle, &solutions), &[], settings, |step| {
        level = level.max(Level::of(step.cost));
        level <= most
    })?;
    Ok(level)
}

/// Which of some spare clues to leave out, so that no other can go without making the puzzle harder than is wanted.
/// `None` if it is then of another level. `level` rates the puzzle without some of them.
pub(super) fn dropped_at(
    wanted: Level,
    spare: &[usize],
    level: impl Fn(&[usize]) -> Result<Level>,
) -> Result<Option<Vec<usize>>> {
    let sparsest = level(spare)?;
    if sparsest <= wanted || spare.is_empty() {
        return Ok((sparsest == wanted).then(|| spare.to_vec()));
    }
    let mut reached = level(&[])?;
    let mut dropped = Vec::new();
    let mut rest = if reached <= wanted { spare } else { &[] };
    let mut stretch = rest.len().div_ceil(2);
    while !rest.is_empty() {
        let tried = &rest[..stretch.min(rest.len())];
        let fewer = [&dropped, tried].concat();
        let now = level(&fewer)?;
        if now <= wanted {
            (dropped, reached) = (fewer, now);
            stretch = tried.len() + usize::from(tried.len() == 1);
        } else if tried.len() > 1 {
            stretch = tried.len() / 2;
            continue;
        }
        rest = &rest[tried.len()..];
    }
    Ok((reached == wanted).then_some(dropped))
}
