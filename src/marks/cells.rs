//! A grid with a word, or a single character, for each cell.

use super::board::{Array, Board, Clues, Word};
use super::target::Target;
use crate::error::{Error, Result};
use crate::model::PlayerMark;
use crate::model::key::Point;
use crate::model::picture::Shape;
use crate::source::excerpt;

const OPEN: [&str; 5] = [".", "_", "-", "?", "·"];
pub(super) const YES: [&str; 8] = ["#", "*", "o", "O", "█", "●", "○", "★"];
pub(super) const NO: [&str; 3] = ["x", "X", "×"];

fn is_bar(c: char) -> bool {
    matches!(c, '|' | '!') || is_box_drawing(c)
}

pub(super) fn is_box_drawing(c: char) -> bool {
    ('─'..='╰').contains(&c)
}

/// Whether a line only frames or divides the grid.
fn is_rule(line: &str) -> bool {
    let is_drawn = line.chars().all(|c| is_bar(c) || "-+=*.:' \t".contains(c));
    let has_stroke = ["--", "==", "-+", "─", "━", "═"].iter().any(|stroke| line.contains(stroke));
    // Dots are the corners of some frames, but in a row of blanks they stand together.
    is_drawn && has_stroke && !line.contains("..")
}

fn words(line: Word<'_>) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    for text in line.text.split(|c: char| c.is_whitespace() || is_bar(c)).filter(|text| !text.is_empty()) {
        words.push(Word { text, start: line.start + text.as_ptr().addr() - line.text.as_ptr().addr() });
    }
    words
}

/// The word of each cell, in reading order.
fn layout<'a>(lines: &[Word<'a>], (height, width): (usize, usize)) -> Result<Vec<Word<'a>>> {
    let rows = lines.iter().filter(|line| !is_rule(line.text)).map(|&line| (line, words(line)));
    let mut rows: Vec<(Word, Vec<Word>)> = rows.filter(|(_, words)| !words.is_empty()).collect();
    let width_due = if rows.len() == 1 { height * width } else { width };
    let letters = |words: &[Word<'a>]| words.iter().flat_map(|word| word.letters()).collect::<Vec<_>>();
    // One choice for the whole grid, or `13` in a row that lacks a cell would pass for two cells.
    if !rows.iter().any(|(_, words)| words.len() == width_due)
        && rows.iter().any(|(_, words)| letters(words).len() == width_due)
    {
        for (_, words) in &mut rows {
            *words = letters(words);
        }
    }
    if rows.len() != height && (rows.len() != 1 || rows[0].1.len() <= width) {
        let line = rows.get(height).or(rows.last()).map_or(lines[0], |(line, _)| *line);
        return Err(line.blame(Error::input(format!("the puzzle has {height} rows, but this grid has {}", rows.len()))));
    }
    if let Some((line, words)) = rows.iter().find(|(_, words)| words.len() != width_due) {
        let error = Error::input(format!("this row needs {width_due} cells, but has {}", words.len()));
        return Err(line.blame(error.help("write `.` for a cell with no mark")));
    }
    Ok(rows.into_iter().flat_map(|(_, words)| words).collect())
}

pub(super) fn read<'a>(board: &Board<'a>, array: &Array<'a>, lines: &[Word]) -> Result<Vec<PlayerMark>> {
    let size = board.size(array);
    let words = layout(lines, size)?;
    let clues = board.clues(size);
    let mut marks = Vec::new();
    for (index, word) in words.into_iter().enumerate() {
        let cell = Point::nth_cell(index, size.1);
        marks.extend(mark(board, array, &clues, cell, word).map_err(|error| word.blame(error))?);
    }
    Ok(marks)
}

pub(super) fn mark<'a>(
    board: &Board<'a>,
    array: &Array<'a>,
    clues: &Clues,
    cell: Point,
    word: Word,
) -> Result<Option<PlayerMark>> {
    let text = word.text;
    if OPEN.contains(&text) {
        return Ok(None);
    }
    let Some(target) = board.target(array, cell)? else {
        if clues.has(cell, text) || ["#", "█", "▒", "0"].contains(&text) || NO.contains(&text) {
            return Ok(None);
        }
        return Err(clues.contradicted(cell).unwrap_or_else(|| Error::input(format!("{cell} takes no mark"))));
    };
    let values = match values(board, &target, text) {
        // A clue may be spelt as a truth is, but the label of a region is no reason to pass over a digit.
        Some(_) if target.is_truth() && clues.has(cell, text) => return Ok(None),
        Some(values) => values,
        None if clues.has(cell, text) || text == "0" && !target.is_truth() => return Ok(None),
        None if target.is_truth() => {
            let error = Error::input(format!("`{}` is not a mark, nor the puzzle's clue at {cell}", excerpt(text)));
            return Err(error.help("write `#` for yes, `x` for no and `.` for a cell that is open"));
        }
        None => return Err(target.cannot_be(text)),
    };
    board.beside_given(&target, target.leaving(values, board.position(word))?, cell)
}

fn values(board: &Board, target: &Target, word: &str) -> Option<Vec<i64>> {
    if let Some(value) = target.value(word) {
        return Some(vec![value]);
    } else if target.is_truth() {
        let truth = if YES.contains(&word) { Some(1) } else { NO.contains(&word).then_some(0) };
        return truth.or_else(|| diagonal(board, target, word)).map(|truth| vec![truth]);
    }
    // Where `.` is a value, it is the one for an empty cell.
    let value = |word: &str| target.value(word).or_else(|| target.value(".").filter(|_| NO.contains(&word)));
    if word.contains(['/', ',']) || !target.has_short_values() {
        word.split(['/', ',']).map(value).collect()
    } else {
        word.matches(|_| true).map(value).collect()
    }
}

/// The value at which the picture draws the diagonal that a word shows.
fn diagonal(board: &Board, target: &Target, word: &str) -> Option<i64> {
    let slope = match word {
        "/" | "╱" => -1,
        "\\" | "╲" => 1,
        _ => return None,
    };
    let model = board.instance.model();
    model.display.marks().find_map(|mark| {
        let (Shape::Line { .. }, [from, to]) = (&mark.shape, &mark.points[..]) else { return None };
        let (var, value) = model.given(mark.when)?;
        (var == target.var && (to.y - from.y).signum() * (to.x - from.x).signum() == slope).then_some(value)
    })
}
