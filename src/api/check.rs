//! Whether a puzzle is well posed.

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

use super::conflict::{Conflict, Place};
use super::options::Options;
use super::progress::Progress;
use super::puzzle::Puzzle;
use super::solve::Solved;
use super::value::Value;
use crate::analyse::redundant_clues;
use crate::diagnostic::Diagnostic;
use crate::instance::Instance;
use crate::model::Entry;
use crate::render::pencil;
use crate::render::svg::{self, Finding};
use crate::snippet::Severity;
use crate::source::Span;

/// The result of [`Puzzle::check`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[must_use]
pub struct Check {
    /// The first two solutions, and how the call ended.
    #[serde(flatten)]
    pub solved: Solved,
    /// With one solution, each clue that could go on its own. If the call was stopped, those found so far.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub redundant: Option<Vec<Place>>,
    /// With several, where the first two differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub differences: Option<Vec<Difference>>,
    /// With none, the clues that clash.
    #[serde(flatten)]
    pub conflict: Option<Conflict>,
    /// A note that underlines the redundant clues, if there are any.
    #[serde(skip)]
    pub note: Option<Diagnostic>,
    /// The differences in the puzzle's own picture, in characters, if that shows every unknown.
    #[serde(skip)]
    pub picture: Option<String>,
    #[serde(skip)]
    puzzle: Puzzle,
    #[serde(skip)]
    finding: Option<Finding>,
}

impl Check {
    /// An SVG of the puzzle, with a frame around each spare clue, each clue that clashes, or each entry in which two
    /// solutions differ. `None` if none of them has a place in a picture.
    pub fn draw(&self) -> Option<String> {
        svg::framed(self.puzzle.instance(), self.finding.as_ref()?)
    }
}

/// An entry in which two solutions differ. In JSON it is its name, and its `Display` form is a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// As a .puz file would write it.
    pub name: String,
    /// Its value in the first solution and in the second.
    pub values: [Value; 2],
    sentence: String,
}

impl Serialize for Difference {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.name)
    }
}

impl std::fmt::Display for Difference {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.sentence)
    }
}

impl Puzzle {
    /// Finds the clues that could go, where two solutions differ, or the clues that clash, as `puzc check` does.
    pub fn check(&self, options: &Options) -> Check {
        let mut spare: Option<Vec<Span>> = None;
        let mut differences = None;
        let mut picture = None;
        let mut conflict = None;
        let mut finding = None;
        let solved = self.examine(options, |instance, solutions, settings| {
            match solutions {
                [] => {
                    let found = conflict.insert(Conflict::find(instance, settings)?);
                    finding = Some(Finding::Clash(found.spans.clone()));
                }
                [only] => {
                    let progress = |tried, total| options.tell(Progress::CluesTried { tried, total });
                    redundant_clues(instance, only, settings, spare.insert(Vec::new()), progress)?;
                }
                [first, second, ..] => {
                    picture = compare(instance, [first, second], differences.insert(Vec::new()));
                    let vars = instance.model().solution_vars().filter(|var| first[var.index()] != second[var.index()]);
                    finding = Some(Finding::Difference(vars.collect()));
                }
            }
            Ok(())
        });
        let redundant = spare.as_ref().map(|spare| Place::all(&self.instance().sources, spare));
        let note = spare.as_ref().and_then(|spare| spare_note(self.instance(), spare));
        let finding = finding.or(spare.map(Finding::Spare));
        Check { solved, redundant, differences, conflict, note, picture, puzzle: self.clone(), finding }
    }
}

fn spare_note(instance: &Instance, spare: &[Span]) -> Option<Diagnostic> {
    let title = match spare.len() {
        0 => return None,
        1 => "this clue could go".into(),
        count => format!("any one of these {count} clues could go"),
    };
    Some(Diagnostic::new(Severity::Note, title).underlining(&instance.sources, spare))
}

/// Lists where two solutions differ, and returns the picture of that.
fn compare(instance: &Instance, solutions: [&[i64]; 2], differences: &mut Vec<Difference>) -> Option<String> {
    let model = instance.model();
    let mut marks = FxHashMap::default();
    for entry in Entry::all(model) {
        let [first, second] = solutions.map(|solution| entry.value(model, solution));
        if first == second {
            marks.insert(entry.node(), "·".into());
            continue;
        }
        marks.insert(entry.node(), format!("{first}/{second}"));
        differences.push(Difference {
            name: entry.name(),
            values: [&first, &second].map(Value::of_key),
            sentence: format!("{} is {first}, then {second}", entry.label()),
        });
    }
    pencil::pictures(instance, &marks, false)
}
