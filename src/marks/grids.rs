//! Finds the array that each grid of marks is for: the one that its heading names, or else the one that it fits.

use super::board::{Array, Board, Over, Word};
use super::{cells, lines};
use crate::error::{Error, Result};
use crate::input::lines_of;
use crate::model::PlayerMark;
use crate::source::excerpt;

pub(super) fn read(board: &Board) -> Result<Vec<PlayerMark>> {
    let all: Vec<Word> =
        lines_of(board.source.text()).map(|(start, line)| Word { text: line.trim_end(), start }).collect();
    let named = |line: &Word| {
        let name = line.text.trim_start().strip_suffix(':')?;
        board.arrays.iter().find(|array| array.unknown.name == name)
    };
    let mut marks = Vec::new();
    for section in all.chunk_by(|_, next| named(next).is_none()) {
        let heading = named(&section[0]);
        let rows = trimmed(&section[usize::from(heading.is_some())..]);
        match heading {
            _ if rows.is_empty() => {}
            Some(array) => marks.extend(grid(board, array, rows)?),
            None => marks.extend(unnamed(board, rows)?),
        }
    }
    Ok(marks)
}

fn trimmed<'a, 'b>(rows: &'a [Word<'b>]) -> &'a [Word<'b>] {
    let start = rows.iter().take_while(|row| row.text.is_empty()).count();
    let end = rows.iter().rposition(|row| !row.text.is_empty()).map_or(start, |last| last + 1);
    &rows[start..end]
}

fn grid<'a>(board: &Board<'a>, array: &Array<'a>, rows: &[Word]) -> Result<Vec<PlayerMark>> {
    if array.over == Over::Lines { lines::read(board, array, rows) } else { cells::read(board, array, rows) }
}

fn unnamed(board: &Board, rows: &[Word]) -> Result<Vec<PlayerMark>> {
    let mut readings: Vec<(&Array, Vec<PlayerMark>)> = Vec::new();
    let mut errors = Vec::new();
    for array in &board.arrays {
        match grid(board, array, rows) {
            Ok(marks) => readings.push((array, marks)),
            Err(error) => errors.push((array, error)),
        }
    }
    // Without its lines, a drawing of points and lines could pass for cells with bars between them.
    if readings.iter().any(|(array, _)| array.over == Over::Lines) {
        readings.retain(|(array, _)| array.over == Over::Lines);
    }
    if let [(first, marks), (second, others), ..] = &readings[..]
        && marks.len() + others.len() > 0
    {
        let [first, second] = [first, second].map(|array| excerpt(&array.unknown.name));
        let error = Error::input(format!("this grid could be for `{first}` or for `{second}`"));
        return Err(rows[0].blame(error.help(format!("put a line such as `{first}:` above it"))));
    }
    if let Some((_, marks)) = readings.pop() {
        return Ok(marks);
    }
    // The error is that of the array whose shape the grid comes nearest to.
    let distance = |array: &Array| {
        let height = board.size(array).0;
        rows.len().abs_diff(if array.over == Over::Lines { 2 * height } else { height })
    };
    let nearest = errors.into_iter().min_by_key(|(array, _)| distance(array));
    nearest.map_or(Ok(Vec::new()), |(_, error)| Err(error))
}
