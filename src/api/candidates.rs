//! The values that each unknown takes in some solution.

use std::fmt;

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

use super::draw::Drawing;
use super::options::Options;
use super::progress::Progress;
use super::puzzle::Puzzle;
use super::solve::Solved;
use super::value::Value;
use crate::analyse;
use crate::error::{Error, ErrorKind};
use crate::instance::Instance;
use crate::model::key::Key;
use crate::model::{Known, NodeId};
use crate::render::position::{self, Highlights};
use crate::render::{Shape, pencil};

/// The result of [`Puzzle::candidates`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[must_use]
pub struct Candidates {
    /// The first two solutions, and how the call ended.
    #[serde(flatten)]
    pub solved: Solved,
    /// The values, unless the call ended before it had any. If it was stopped, there may be others.
    #[serde(rename = "candidates", skip_serializing_if = "Option::is_none")]
    pub marks: Option<PencilMarks>,
}

/// Some values for each entry of each unknown.
#[derive(Clone)]
pub struct PencilMarks {
    instance: Instance,
    keys: FxHashMap<NodeId, Vec<Key>>,
    /// `None` if there is no solution.
    known: Option<Known>,
}

impl Puzzle {
    /// Finds the values that each unknown takes in some solution, as `puzc candidates` does.
    pub fn candidates(&self, options: &Options) -> Candidates {
        let mut marks = None;
        let solved = self.examine(options, |instance, solutions, settings| {
            let mut candidates = analyse::Candidates::among(instance, solutions);
            let outcome = candidates.complete(settings, |count| options.tell(Progress::CandidatesFound { count }));
            if !outcome.as_ref().is_err_and(|error| error.kind() != ErrorKind::Undecided) {
                let keys = candidates.listed().map(|(entry, keys)| (entry.node(), keys)).collect();
                marks = Some(PencilMarks { instance: instance.clone(), keys, known: candidates.known() });
            }
            outcome
        });
        Candidates { solved, marks }
    }
}

impl PencilMarks {
    /// As [`Solution::values`](crate::Solution::values), with a sorted list in place of each single value.
    pub fn values(&self) -> Vec<(String, Value)> {
        let mut values = Vec::new();
        for unknown in &self.instance.model().display.unknowns {
            let shape = Shape::of(unknown, &|at| Value::of_keys(&self.keys[&unknown.entries[at]]));
            values.push((unknown.name.clone(), Value::of_shape(shape)));
        }
        values
    }

    /// How many entries there are: letters, lone unknowns and places in arrays.
    pub fn entries(&self) -> usize {
        self.keys.len()
    }

    /// How many entries have just one value.
    pub fn settled(&self) -> usize {
        self.keys.values().filter(|keys| keys.len() == 1).count()
    }

    /// The marks in the puzzle's picture, and in tables those that it cannot show. `styled` puts the givens in a
    /// terminal's bold type.
    pub fn text(&self, styled: bool) -> String {
        let PencilMarks { instance, keys, known } = self;
        pencil::written(instance, keys, styled)
            .or_else(|| position::candidates(instance, known.as_ref()?, keys, styled))
            .unwrap_or_else(|| pencil::tables(&instance.model().display.unknowns, keys))
    }

    /// The puzzle with all that is settled drawn in, and pencil marks for the numbers that are not.
    ///
    /// # Errors
    ///
    /// If the puzzle has no solution.
    pub fn draw(&self) -> Result<Drawing, Error> {
        let known =
            self.known.as_ref().ok_or_else(|| Error::input("there is no solution, so no candidates to draw"))?;
        Ok(Drawing::of(&self.instance, position::svg(&self.instance, known, &Highlights::default(), None)))
    }
}

impl Serialize for PencilMarks {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.values())
    }
}

impl fmt::Debug for PencilMarks {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_map().entries(self.values()).finish()
    }
}
