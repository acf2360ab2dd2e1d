//! The solution as a chain of deductions, and how hard they are.

use std::fmt;

use serde::{Serialize, Serializer};

use super::conflict::Conflict;
use super::marks::{Marks, Mistake};
use super::options::Options;
use super::progress::Progress;
use super::puzzle::Puzzle;
use super::solve::Solved;
use super::step::Step;
use super::verdict::Verdict;
use crate::analyse::{self, Candidates, Level, Review, Start};
use crate::error::Error;
use crate::input::play::Play;
use crate::model::PlayerMark;

/// The result of [`Puzzle::explain`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[must_use]
pub struct Explanation {
    /// The first two solutions, and how the call ended.
    #[serde(flatten)]
    pub solved: Solved,
    /// The steps, unless the search for solutions was stopped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<Vec<Step>>,
    /// How hard the hardest step is, if the steps say all that is forced.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<Difficulty>,
    /// The same as a number, which also grows with the work. It orders the puzzles of one genre.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<f64>,
    /// The player's marks that cannot stay. If there are any, there are no steps.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub mistakes: Vec<Mistake>,
    /// With no solution, the clues that clash.
    #[serde(flatten)]
    pub conflict: Option<Conflict>,
}

/// How hard a puzzle is for a person. Its `Display` form is its name in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// Singles, and what one rule gives at once, are enough.
    Easy,
    /// Some step needs a simple pattern or a short case.
    Medium,
    /// Some step needs a hard pattern or a longer case.
    Hard,
    /// Some step needs a case within a case, or a search.
    VeryHard,
}

impl Difficulty {
    pub(super) fn level(self) -> Level {
        match self {
            Difficulty::Easy => Level::Easy,
            Difficulty::Medium => Level::Medium,
            Difficulty::Hard => Level::Hard,
            Difficulty::VeryHard => Level::VeryHard,
        }
    }

    fn of(steps: &[Step]) -> Difficulty {
        match Level::of(steps.iter().map(|step| step.cost).fold(0.0, f64::max)) {
            Level::Easy => Difficulty::Easy,
            Level::Medium => Difficulty::Medium,
            Level::Hard => Difficulty::Hard,
            Level::VeryHard => Difficulty::VeryHard,
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Difficulty::Easy => "easy",
            Difficulty::Medium => "medium",
            Difficulty::Hard => "hard",
            Difficulty::VeryHard => "very hard",
        })
    }
}

impl Serialize for Difficulty {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Puzzle {
    /// Deduces all that is forced, easiest first, as `puzc explain` does. It stops after `most` steps, and at least
    /// one, so `Some(1)` asks for a hint. A saved game goes on from its [marks](Puzzle::saved_marks).
    pub fn explain(&self, most: Option<usize>, options: &Options) -> Explanation {
        let mut explanation = match self.saved_marks() {
            Ok(marks) => self.explain_from(&marks, most, options),
            Err(error) => self.refused(error),
        };
        explanation.solved.verdict.diagnostics.retain(|diagnostic| !Play::is_left_out(&diagnostic.message));
        explanation
    }

    /// As [`explain`](Puzzle::explain), from a player's marks. No step repeats one, and the difficulty is that of what
    /// is left to do. The solutions and the verdict are still those of the whole puzzle.
    pub fn explain_from(&self, marks: &Marks, most: Option<usize>, options: &Options) -> Explanation {
        let mut explanation = match marks.of(self) {
            Ok(marks) => self.deduce(marks, most, options),
            Err(error) => return self.refused(error),
        };
        let diagnostics = &mut explanation.solved.verdict.diagnostics;
        for warning in marks.diagnostics() {
            if !diagnostics.iter().any(|known| known.message == warning.message) {
                diagnostics.insert(0, warning.clone());
            }
        }
        explanation
    }

    fn refused(&self, error: Error) -> Explanation {
        let solved = Solved { solutions: Vec::new(), verdict: Verdict::failed(error, self.diagnostics().to_vec()) };
        Explanation { solved, steps: None, difficulty: None, rating: None, mistakes: Vec::new(), conflict: None }
    }

    pub(super) fn deduce(&self, marks: &[PlayerMark], most: Option<usize>, options: &Options) -> Explanation {
        let most = most.unwrap_or(usize::MAX).max(1);
        let mut steps = None;
        let mut difficulty = None;
        let mut rating = None;
        let mut mistakes = Vec::new();
        let mut conflict = None;
        let solved = self.examine(options, |instance, solutions, settings| {
            let steps = steps.insert(Vec::new());
            if solutions.is_empty() {
                conflict = Some(Conflict::find(instance, settings)?);
                return Ok(());
            }
            let review = analyse::review(instance, solutions, marks, settings)?;
            mistakes = Mistake::all(&review, instance);
            let Review::Sound(Start { instance, solutions, given }) = &review else { return Ok(()) };
            let mut candidates = Candidates::among(instance, solutions);
            candidates.complete(settings, |count| options.tell(Progress::CandidatesFound { count }))?;
            analyse::explain(&candidates, given, settings, |step| {
                let step = Step::of(step, instance);
                options.tell(Progress::Deduced { step: &step, number: steps.len() + 1 });
                steps.push(step);
                steps.len() < most
            })?;
            difficulty = (steps.len() < most).then(|| Difficulty::of(steps));
            rating = difficulty.map(|_| analyse::rating(steps.iter().map(|step| step.cost)));
            Ok(())
        });
        Explanation { solved, steps, difficulty, rating, mistakes, conflict }
    }
}
