//! A player's marks, and the mistakes among them.

use std::fmt;
use std::io::Read;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};
use serde::{Serialize, Serializer};

use super::options::Options;
use super::puzzle::Puzzle;
use super::value::Value;
use crate::analyse::{self, Review};
use crate::diagnostic::{Diagnostic, Position};
use crate::error::{Error, Result};
use crate::instance::Instance;
use crate::marks;
use crate::model::PlayerMark;
use crate::snippet::Severity;

/// What a player has entered and crossed out in one puzzle.
///
/// Its JSON is an object from each marked entry's name to the values that are left, which [`Puzzle::marks`] reads.
#[derive(Clone)]
pub struct Marks {
    pub(super) puzzle: Puzzle,
    pub(super) marks: Vec<PlayerMark>,
    diagnostics: Vec<Diagnostic>,
}

/// A mark that cannot stay.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Mistake {
    /// The unknown, as a .puz file would write it.
    pub name: String,
    /// The values that the mark leaves for it.
    pub values: Vec<Value>,
    /// What the mark says, in words. It does not give the right value away.
    pub text: String,
    /// Whether it is wrong only together with the other mistakes. Without any one of them, the rest can stay.
    pub together: bool,
    /// Where it is in the text of the marks, or of the saved game.
    #[serde(flatten)]
    pub position: Option<Position>,
}

impl Marks {
    fn new(puzzle: &Puzzle, mut marks: Vec<PlayerMark>, warnings: Vec<Error>) -> Marks {
        // A long line is drawn in several strokes.
        let mut seen = FxHashSet::default();
        marks.retain(|mark| seen.insert((mark.var, mark.values.clone(), mark.in_pencil)));
        let diagnostics = warnings.iter().map(|warning| warning.diagnostic(Severity::Warning)).collect();
        Marks { puzzle: puzzle.clone(), marks, diagnostics }
    }

    /// Warnings about any marks of a saved game that are not read.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    pub(super) fn of(&self, puzzle: &Puzzle) -> Result<&[PlayerMark]> {
        if self.puzzle.is(puzzle) {
            Ok(&self.marks)
        } else {
            Err(Error::input("these marks were read for another puzzle"))
        }
    }
}

impl Serialize for Marks {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut left: IndexMap<&str, Vec<_>, FxBuildHasher> = IndexMap::default();
        for mark in &self.marks {
            left.entry(&mark.name).or_insert_with(|| mark.keys.clone()).retain(|key| mark.keys.contains(key));
        }
        serializer.collect_map(left.iter().map(|(name, keys)| (name, Value::of_keys(keys))))
    }
}

impl fmt::Debug for Marks {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_map().entries(self.marks.iter().map(|mark| (&mark.name, Value::of_keys(&mark.keys)))).finish()
    }
}

impl Mistake {
    pub(super) fn all(review: &Review, instance: &Instance) -> Vec<Mistake> {
        let (marks, together) = match review {
            Review::Sound(_) => return Vec::new(),
            Review::Wrong(marks) => (marks, false),
            Review::Clash(marks) => (marks, true),
        };
        let mistake = |mark: &&PlayerMark| Mistake {
            name: mark.name.clone(),
            values: mark.keys.iter().map(Value::of_key).collect(),
            text: analyse::word_mark(instance.model(), mark.var, &mark.values),
            together,
            position: mark.position.map(|(line, column)| Position { line, column }),
        };
        marks.iter().map(mistake).collect()
    }
}

impl Puzzle {
    /// Reads a player's marks: a grid, statements, a JSON object or a saved game, as `docs/hints.md` describes.
    ///
    /// ```
    /// let puzzle = puzc::compile("SEND + MORE = MONEY")?;
    /// let marks = puzzle.marks("M = 1; S in {7, 8}")?;
    /// let mistakes = puzzle.mistakes(&marks, &puzc::Options::new())?;
    /// assert_eq!(mistakes[0].text, "S is 7 or 8");
    /// # Ok::<(), puzc::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text does not fit the puzzle, or contradicts its printed clues. The error's place is in that text.
    pub fn marks(&self, text: &str) -> Result<Marks, Error> {
        self.read_marks("<marks>", text.as_bytes())
    }

    /// As [`marks`](Puzzle::marks), from a file in any encoding that a puzzle may have. Messages show its name.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or as for [`marks`](Puzzle::marks).
    pub fn read_marks(&self, name: &str, bytes: impl Read) -> Result<Marks, Error> {
        let (marks, warnings) = marks::read(bytes, name, self.instance())?;
        Ok(Marks::new(self, marks, warnings))
    }

    /// The marks of the saved game that the puzzle was read from. Any other puzzle has none.
    ///
    /// # Errors
    ///
    /// If one of them does not fit the puzzle.
    pub fn saved_marks(&self) -> Result<Marks, Error> {
        let play = &self.item().play;
        let marks = marks::of_play(play, self.instance()).map_err(|error| self.own(error))?;
        Ok(Marks::new(self, marks, Vec::from_iter(play.warning())))
    }

    /// Whether anything is wrong so far: each mark that is in no solution, or else some that are in none together.
    ///
    /// # Errors
    ///
    /// If the search is stopped, the puzzle has no solution, or the marks were read for another puzzle.
    pub fn mistakes(&self, marks: &Marks, options: &Options) -> Result<Vec<Mistake>, Error> {
        let marks = marks.of(self)?;
        let mut mistakes = Vec::new();
        let solved = self.examine(options, |instance, solutions, settings| {
            if solutions.is_empty() {
                return Err(Error::input("this puzzle has no solution, whatever is marked"));
            }
            mistakes = Mistake::all(&analyse::review(instance, solutions, marks, settings)?, instance);
            Ok(())
        });
        solved.verdict.error.map_or(Ok(mistakes), Err)
    }
}
