//! Holds a player's marks against the solutions of a puzzle.

use std::collections::BTreeMap;

use super::shrink::shrink;
use crate::error::Result;
use crate::instance::Instance;
use crate::model::{Origin, PlayerMark, VarId};
use crate::search::{self, Settings};

const ABOUT: &str = "the marks so far";

pub(crate) enum Review<'a> {
    /// Some solution has all the marks.
    Sound(Start),
    /// Each of these is in no solution.
    Wrong(Vec<&'a PlayerMark>),
    /// Each mark is in some solution, but these are in none together. Any fewer of them are.
    Clash(Vec<&'a PlayerMark>),
}

/// Where a player stands.
pub(crate) struct Start {
    /// The puzzle, restricted to the marks.
    pub instance: Instance,
    /// Its first two solutions.
    pub solutions: Vec<Vec<i64>>,
    /// The values that are left for each marked variable.
    pub given: Vec<(VarId, Vec<i64>)>,
}

/// `solutions` are the puzzle's first two, and there is at least one.
pub(crate) fn review<'a>(
    instance: &Instance,
    solutions: &[Vec<i64>],
    marks: &'a [PlayerMark],
    settings: &Settings,
) -> Result<Review<'a>> {
    let all: Vec<&PlayerMark> = marks.iter().collect();
    let is_unique = solutions.len() == 1;
    let solve = |marks: &[&PlayerMark], most: usize| {
        let known: Vec<Vec<i64>> =
            solutions.iter().filter(|solution| marks.iter().all(|mark| mark.fits(solution))).cloned().collect();
        if is_unique || known.len() >= most {
            Ok(known)
        } else {
            first_solutions(&restricted(instance, marks), most, settings)
        }
    };
    let kept = solve(&all, 2)?;
    if !kept.is_empty() {
        return Ok(Review::Sound(Start { instance: restricted(instance, &all), solutions: kept, given: left(marks) }));
    }

    let mut wrong = Vec::new();
    let mut witnesses: Vec<Vec<i64>> = Vec::new();
    for mark in marks {
        if !witnesses.iter().any(|solution| mark.fits(solution)) {
            match solve(&[mark], 1)?.pop() {
                Some(solution) => witnesses.push(solution),
                None => wrong.push(mark),
            }
        }
    }
    if !wrong.is_empty() {
        return Ok(Review::Wrong(wrong));
    }
    shrink(all, |some| Ok(solve(some, 1)?.is_empty())).map(Review::Clash)
}

fn restricted(instance: &Instance, marks: &[&PlayerMark]) -> Instance {
    if marks.is_empty() {
        return instance.clone();
    }
    let mut model = instance.model().clone();
    for mark in marks {
        model.restrict(mark.var, &mark.values, Origin { about: Some(ABOUT.into()), ..Origin::default() });
    }
    instance.with_model(model)
}

pub(super) fn first_solutions(instance: &Instance, most: usize, settings: &Settings) -> Result<Vec<Vec<i64>>> {
    let mut solutions = Vec::new();
    search::start(instance, settings, &mut |_, _| {})?.each(most as u64, |solution| solutions.push(solution))?;
    Ok(solutions)
}

/// For each marked variable, the values that all of its marks leave.
fn left(marks: &[PlayerMark]) -> Vec<(VarId, Vec<i64>)> {
    let mut left: BTreeMap<VarId, Vec<i64>> = BTreeMap::new();
    for mark in marks {
        let values = left.entry(mark.var).or_insert_with(|| mark.values.clone());
        values.retain(|value| mark.values.binary_search(value).is_ok());
    }
    left.into_iter().collect()
}
