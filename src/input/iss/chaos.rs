//! ISS's clues about the regions of a chaos construction.

use super::arguments::Arguments;
use super::board::Regions;
use super::shape::{Cell, GRID, is_group, list, spread};
use super::translation::Translation;
use crate::error::Result;
use crate::input::write::joined;

pub(super) const CLASSES: [&str; 2] = ["ChaosArrow", "ChaosCount"];

/// Returns whether the constraint is of this kind. Its arguments are the control, an offset, and region cells.
pub(super) fn add(out: &mut Translation, arguments: Arguments) -> Result<bool> {
    if !CLASSES.contains(&arguments.class.as_str()) {
        return Ok(false);
    } else if out.board.regions != Regions::Chaos {
        return Err(arguments.error("needs `ChaosConstruction`"));
    }
    let control = arguments.cell(arguments.word(0))?;
    let (option, plus) = match arguments.word(1) {
        "" | "0" => ("", ""),
        "1" => (", offset: 1", " + 1"),
        word => return Err(arguments.expected("an offset of 0 or 1", word)),
    };
    let is_arrow = arguments.class == "ChaosArrow";
    let rule = if is_arrow { "chaos_arrow" } else { "chaos_count" };
    let words = arguments.words_from(2);
    let total = format!("{}{plus}", arguments.shape.value(control));
    if words.is_empty() {
        if control.layer != GRID {
            return Err(arguments.error("has no cells"));
        }
        out.add(format!("{rule}({control}{option})"));
    } else if is_arrow {
        let arms = arms(arguments, words)?;
        let lists = joined(arms.iter().map(|arm| list(arm)), ", ");
        if control.layer == GRID {
            out.add(format!("{rule}({control}, arms: [{lists}]{option})"));
        } else {
            out.add(format!(
                "{total} = 1 + sum(leading(room[c] = room[arm[1]] for c in arm) - 1 for arm in [{lists}])"
            ));
        }
    } else {
        let cells = cells(arguments, words)?;
        if control.layer == GRID && is_group(&cells) {
            out.add(format!("{rule}({control}, {}{option})", spread(&cells)));
        } else {
            out.add(format!("{total} = count(room[c] = room[{}] for c in {})", cells[0], list(&cells)));
        }
    }
    Ok(true)
}

/// The cells of the grid whose regions these are.
fn cells(arguments: Arguments, words: &[String]) -> Result<Vec<Cell>> {
    let cell = |word: &String| match arguments.shape.cell(word) {
        Some(cell) if arguments.shape.is_room(cell) => Ok(Cell { layer: GRID, ..cell }),
        _ => Err(arguments.expected("a region cell such as `CC1`", word)),
    };
    words.iter().map(cell).collect()
}

fn arms(arguments: Arguments, words: &[String]) -> Result<Vec<Vec<Cell>>> {
    let mut arms = words.split(|word| word == "-").map(|arm| cells(arguments, arm)).collect::<Result<Vec<_>>>()?;
    if arms.iter().any(|arm| !is_group(arm) || arm.first() != arms[0].first()) {
        return Err(arguments.error("needs arms of different cells that all begin at one cell"));
    }
    // An arm of only the first cell adds nothing.
    if arms.iter().any(|arm| arm.len() > 1) {
        arms.retain(|arm| arm.len() > 1);
    }
    Ok(arms)
}
