//! ISS's clues outside the grid.

use super::arguments::Arguments;
use super::groups::add_lunchbox;
use super::shape::{Cell, GRID, spread};
use super::syntax::TWO_ENDED;
use super::translation::Translation;
use crate::error::Result;

/// Returns whether the constraint is of this kind.
pub(super) fn add(out: &mut Translation, arguments: Arguments) -> Result<bool> {
    let class = arguments.class.as_str();
    if !TWO_ENDED.contains(&class) && !["Sandwich", "LittleKiller"].contains(&class) {
        return Ok(false);
    } else if !arguments.shape.is_latin {
        return Err(arguments.error("needs a sudoku grid, not a raw one"));
    } else if arguments.shift.is_some() {
        return Err(arguments.error("cannot be replicated"));
    }
    arguments.at_most(if TWO_ENDED.contains(&class) { 3 } else { 2 })?;
    match class {
        "LittleKiller" => {
            let total = arguments.number(arguments.word(0))?;
            out.add(format!("littlekiller({total}, {})", spread(&diagonal(arguments)?)));
        }
        "Sandwich" => {
            let total = arguments.at_least(0, arguments.word(0))?;
            let cells = row_or_column(arguments, arguments.word(1))?;
            // In a line that lacks some digits, the crusts are the least and the greatest that it has.
            if cells.len() == arguments.shape.digit_count() {
                out.add(format!("sandwich({total}, {})", spread(&cells)));
            } else {
                add_lunchbox(out, total, &cells);
            }
        }
        _ => {
            let mut cells = row_or_column(arguments, arguments.word(0))?;
            for clue in [1, 2].map(|end| arguments.word(end)) {
                if !clue.is_empty() {
                    add_at_one_end(out, arguments, clue, &spread(&cells))?;
                }
                cells.reverse();
            }
        }
    }
    Ok(true)
}

fn add_at_one_end(out: &mut Translation, arguments: Arguments, clue: &str, path: &str) -> Result<()> {
    let mut options = "";
    let (rule, clue) = match arguments.class.as_str() {
        "XSum" => ("xsum", arguments.at_least(1, clue)?),
        "Skyscraper" => ("skyscraper", arguments.at_least(1, clue)?),
        "HiddenSkyscraper" => ("hidden_skyscraper", arguments.digits([clue])?[0]),
        "NumberedRoom" => ("numbered_room", arguments.digits([clue])?[0]),
        _ if !arguments.shape.is_latin_square() => {
            return Err(arguments.error("needs a square grid with every digit in each row"));
        }
        _ => {
            if out.board.find("FullRankTies").is_some_and(|ties| ties.arguments == ["any"]) {
                options = ", ties: true";
            }
            ("full_rank", arguments.at_least(1, clue)?)
        }
    };
    out.add(format!("{rule}({clue}, {path}{options})"));
    Ok(())
}

/// `R3` from the left, or `C12` from the top.
fn row_or_column(arguments: Arguments, name: &str) -> Result<Vec<Cell>> {
    let number = |letter| name.strip_prefix(letter)?.parse::<u8>().ok().map(usize::from);
    let cells = match (number('R'), number('C')) {
        (Some(row), _) => arguments.shape.ray(Cell::new(row, 1), [0, 1]),
        (_, Some(column)) => arguments.shape.ray(Cell::new(1, column), [1, 0]),
        _ => Vec::new(),
    };
    if cells.is_empty() { Err(arguments.expected("a row or a column of this puzzle", name)) } else { Ok(cells) }
}

/// A diagonal is named by its first cell. Those from the left side run down, and those from the other sides are
/// the same turned about the centre.
fn diagonal(arguments: Arguments) -> Result<Vec<Cell>> {
    let shape = arguments.shape;
    let name = arguments.word(1);
    let first = arguments.cell(name)?;
    let cells = match (first.row as usize, first.column as usize) {
        _ if first.layer != GRID => Vec::new(),
        (_, 1) => shape.ray(first, [1, 1]),
        (1, _) => shape.ray(first, [1, -1]),
        (_, column) if column == shape.columns => shape.ray(first, [-1, -1]),
        (row, _) if row == shape.rows => shape.ray(first, [-1, 1]),
        _ => Vec::new(),
    };
    if cells.len() < 2 { Err(arguments.expected("the first cell of a diagonal", name)) } else { Ok(cells) }
}
