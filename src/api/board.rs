//! A puzzle to play: the fields that a person fills, a picture of their marks, and whether they have finished.

use serde::Serialize;

use super::marks::Marks;
use super::options::Options;
use super::puzzle::Puzzle;
use super::value::Value;
use crate::analyse;
use crate::error::Error;
use crate::model::{PlayerMark, VarId};
use crate::render::booklet::Rules;
use crate::render::position::Slot;
use crate::render::svg;

/// The result of [`Marks::board`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Board {
    /// The puzzle with the marks in it, unless it has nothing to draw. Its size does not depend on the marks.
    ///
    /// It ends with unseen paths that take clicks, as `docs/hints.md` describes.
    pub svg: Option<String>,
    /// One for each entry of the puzzle's unknowns, in order. They do not depend on the marks.
    pub fields: Vec<Field>,
    /// The rules in words, as a booklet gives them.
    pub rules: Vec<String>,
}

/// An entry for a player to fill. Nothing in it is found by reasoning, so it gives nothing away.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Field {
    /// Its key in the JSON that [`Puzzle::marks`] reads.
    pub name: String,
    /// Its declared values, as that JSON takes them. It is empty if there are more than 40.
    pub values: Vec<Value>,
    /// The value that draws nothing, if there is just one. As a mark it is a dot or a cross.
    pub blank: Option<Value>,
    /// Whether its values are written out, as digits and letters are.
    pub is_written: bool,
    /// Whether the puzzle prints its value.
    pub is_given: bool,
}

impl Field {
    fn of(slot: &Slot) -> Field {
        let value = |number: i64| Value::of_entry(&slot.entry.unknown.meaning.key(&number.into()));
        Field {
            name: slot.entry.name(),
            values: slot.values.iter().copied().map(value).collect(),
            blank: slot.blank.map(value),
            is_written: slot.is_written,
            is_given: slot.given.is_some(),
        }
    }
}

impl Marks {
    /// What a page needs to let a person play on from these marks. It makes no search.
    ///
    /// ```
    /// let puzzle = puzc::compile("1.3.....2.4....1")?;
    /// let board = puzzle.marks(r#"{"digit[r1c2]": [2, 4]}"#)?.board();
    /// assert!(board.fields[0].is_given);
    /// assert!(board.svg.unwrap().contains(r#"<path class="place" data-field="1""#));
    /// # Ok::<(), puzc::Error>(())
    /// ```
    pub fn board(&self) -> Board {
        let instance = self.puzzle.instance();
        let slots = Slot::all(instance);
        Board {
            svg: svg::board(instance, &slots, &self.marks),
            fields: slots.iter().map(Field::of).collect(),
            rules: Rules::of(instance).in_words(),
        }
    }
}

impl Puzzle {
    /// Whether the marks are a whole solution, and a best one if there is an objective. A field with no entry is
    /// taken as its [`blank`](Field::blank). If it has none, the answer is `false` with no search.
    ///
    /// # Errors
    ///
    /// If the search is stopped, or the marks were read for another puzzle.
    pub fn is_solved(&self, marks: &Marks, options: &Options) -> Result<bool, Error> {
        let Some(filling) = filling(&Slot::all(self.instance()), marks.of(self)?) else { return Ok(false) };
        let rules = self.instance().for_analysis(None);
        let fits = analyse::is_solution(&rules, &filling, &options.start()).map_err(|error| self.own(error))?;
        if !fits || self.instance().model().objective.is_none() {
            return Ok(fits);
        }
        let mut is_best = false;
        let solved = self.examine(options, |best, _, settings| {
            is_best = analyse::is_solution(best, &filling, settings)?;
            Ok(())
        });
        solved.verdict.error.map_or(Ok(is_best), Err)
    }
}

/// The value of every slot. `None` if one is open, or has marks that contradict each other.
fn filling(slots: &[Slot], marks: &[PlayerMark]) -> Option<Vec<(VarId, i64)>> {
    let written = PlayerMark::by_var(marks);
    let mut filling = Vec::new();
    for slot in slots {
        let var = slot.var?;
        let mark = written.get(&var);
        if mark.is_some_and(|mark| mark.values.is_empty()) {
            return None;
        }
        filling.push((var, mark.and_then(PlayerMark::entry).or(slot.given).or(slot.blank)?));
    }
    Some(filling)
}
