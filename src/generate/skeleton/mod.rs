//! Skeleton multiplications and divisions, which show few of their digits.
//!
//! Digits of a random figure are hidden until none is spare. A local search then looks for fewer: it hides some more,
//! lists the solutions, and shows a digit that only one of them has. That may be another solution than before, so the
//! search drifts to the rare figures that one or two digits give away.

mod figure;

use std::sync::Arc;

use rand::Rng;
use rand::seq::SliceRandom;

use super::{compile, random};
use crate::error::{Error, Result};
use crate::model::Entry;
use crate::search::{self, Settings};
use crate::source::Label;
use figure::Figure;
pub(crate) use figure::Shape;

/// How many figures are drawn for one puzzle.
const FIGURES: usize = 2;
/// How many steps the local search takes from each.
const STEPS: usize = 12;
/// A step lists at most this many solutions.
const MOST_LISTED: usize = 120;
/// If there are more, it tries this many digits that only one of the listed solutions has.
const MOST_GUESSES: usize = 8;

/// For each place of a figure, its digit if that is shown.
type Shown = Vec<Option<u8>>;

struct Skeleton<'a> {
    figure: Figure,
    label: &'a Arc<Label>,
    settings: &'a Settings,
}

/// The puzzle with this number among those of a seed.
pub(crate) fn puzzle(shape: Shape, label: &Arc<Label>, seed: u64, number: u64, settings: &Settings) -> Result<String> {
    let mut random = random(seed, number);
    let settings = &Settings { threads: Default::default(), ..settings.clone() };
    let mut puzzles = Vec::new();
    for _ in 0..FIGURES {
        let skeleton = Skeleton { figure: shape.draw(&mut random), label, settings };
        let shown = skeleton.sparse(&mut random)?;
        puzzles.push((places_shown(&shown).len(), skeleton.figure.showing(&shown)));
    }
    let (_, text) = puzzles.into_iter().min_by_key(|&(count, _)| count).expect("a figure was drawn");
    Ok(text)
}

fn places_shown(shown: &Shown) -> Vec<usize> {
    (0..shown.len()).filter(|&place| shown[place].is_some()).collect()
}

impl Skeleton<'_> {
    fn sparse(&self, random: &mut impl Rng) -> Result<Shown> {
        let mut shown: Shown = self.figure.digits().into_iter().map(Some).collect();
        self.hide_spare(&mut shown, random)?;
        for _ in 0..STEPS {
            // Two for one is a gain, and one for one leads somewhere new.
            for hidden in [2, 1] {
                if let Some(other) = self.exchanged(&shown, hidden, random)? {
                    shown = other;
                    break;
                }
            }
        }
        self.hide_spare(&mut shown, random)?;
        if self.solutions(&shown, 2)?.len() != 1 {
            return Err(Error::fault("a skeleton does not have exactly one solution"));
        }
        Ok(shown)
    }

    /// One pass is enough: a digit that is needed among many others is still needed among fewer.
    fn hide_spare(&self, shown: &mut Shown, random: &mut impl Rng) -> Result<()> {
        let mut places = places_shown(shown);
        places.shuffle(random);
        for place in places {
            let digit = shown[place].take();
            if self.solutions(shown, 2)?.len() > 1 {
                shown[place] = digit;
            }
        }
        Ok(())
    }

    /// Another puzzle, with one new digit in place of some that are hidden.
    fn exchanged(&self, shown: &Shown, hidden: usize, random: &mut impl Rng) -> Result<Option<Shown>> {
        let mut places = places_shown(shown);
        // From a last digit, all figures would lead to the same few puzzles.
        if places.len() < hidden.max(2) {
            return Ok(None);
        }
        places.shuffle(random);
        let mut other = shown.clone();
        for &place in &places[..hidden] {
            other[place] = None;
        }
        let solutions = self.solutions(&other, MOST_LISTED)?;
        let mut telling = Vec::new();
        for place in (0..shown.len()).filter(|&place| other[place].is_none()) {
            for digit in (0..10).filter(|&digit| shown[place] != Some(digit)) {
                if solutions.iter().filter(|solution| solution[place] == digit).count() == 1 {
                    telling.push((place, digit));
                }
            }
        }
        telling.shuffle(random);
        for &(place, digit) in telling.iter().take(MOST_GUESSES) {
            other[place] = Some(digit);
            if solutions.len() < MOST_LISTED || self.solutions(&other, 2)?.len() == 1 {
                return Ok(Some(other));
            }
            other[place] = None;
        }
        Ok(None)
    }

    /// At most some number of solutions, each with a digit for every place.
    fn solutions(&self, shown: &Shown, most: usize) -> Result<Vec<Vec<u8>>> {
        let instance = compile(self.label, self.figure.showing(shown), &self.settings.budget)?;
        let blanks = Entry::all(instance.model());
        let hidden: Vec<usize> = (0..shown.len()).filter(|&place| shown[place].is_none()).collect();
        debug_assert_eq!(blanks.len(), hidden.len());
        let mut enumeration = search::start(&instance, self.settings, &mut |_, _| {})?;
        let mut solutions = Vec::new();
        while solutions.len() < most
            && let Some(values) = enumeration.next()?
        {
            let mut digits: Vec<u8> = shown.iter().map(|digit| digit.unwrap_or_default()).collect();
            for (&place, blank) in hidden.iter().zip(&blanks) {
                digits[place] = values[blank.vars[0].index()] as u8;
            }
            solutions.push(digits);
        }
        Ok(solutions)
    }
}
