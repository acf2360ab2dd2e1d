//! The games that are Latin squares.

use super::description::{Id, damaged, grid, letter_rank, number, rooms, take_char, take_number, with_runs};
use crate::error::Result;
use crate::limits::LINK_CELLS;
use crate::link::argument::{Argument, BLANK};
use crate::link::rooms::labels;
use crate::link::text::call_with;

fn cell_name(at: usize, size: usize) -> String {
    format!("r{}c{}", at / size + 1, at % size + 1)
}

fn numbers(numbers: impl IntoIterator<Item = usize>) -> Argument {
    Argument::List(numbers.into_iter().map(|number| Argument::Entry(number.to_string())).collect())
}

/// The size is that of a box, or with `j` that of a jigsaw. Regions, cages and the cages' totals follow the givens.
pub(super) fn solo(id: &Id) -> Result<String> {
    let is_jigsaw = id.has_flag('j');
    let size = if is_jigsaw && !id.has_height { id.width } else { id.cells() };
    LINK_CELLS.check(size * size)?;
    let mut parts = id.description.split(',');
    let mut part = || parts.next().ok_or_else(damaged);
    let mut arguments = vec![("board", grid(size, with_runs(part()?, size * size, number)?))];
    if is_jigsaw {
        arguments.push(("regions", grid(size, labels(&rooms(part()?, size, 'z')?))));
    } else if id.width != id.height {
        arguments.push(("box", numbers([id.width, id.height])));
    }
    let mut text = call_with("sudoku", arguments);
    if id.has_flag('x') {
        text += "diagonal\nantidiagonal\n";
    }
    if id.has_flag('k') {
        let cages = rooms(part()?, size, 'z')?;
        let totals = with_runs(part()?, size * size, number)?;
        let mut cells: Vec<Vec<usize>> = Vec::new();
        for (at, &cage) in cages.iter().enumerate() {
            cells.resize(cells.len().max(cage + 1), Vec::new());
            cells[cage].push(at);
        }
        for cage in cells {
            let names = cage.iter().map(|&at| cell_name(at, size)).collect::<Vec<_>>().join(", ");
            text += &match cage.iter().filter(|&&at| totals[at] != BLANK).collect::<Vec<_>>()[..] {
                [] => format!("different({names})\n"),
                [&at] => format!("cage({}, {names})\n", totals[at]),
                _ => return Err(damaged()),
            };
        }
    }
    parts.next().map_or(Ok(text), |_| Err(damaged()))
}

/// The cages, and then the operation and the result of each.
pub(super) fn keen(id: &Id) -> Result<String> {
    let (borders, mut clues) = id.description.split_once(',').ok_or_else(damaged)?;
    let cages = rooms(borders, id.width, 'y')?;
    let mut entries = Vec::new();
    let mut clued = 0;
    for &cage in &cages {
        if cage < clued {
            entries.push(BLANK.into());
            continue;
        }
        let sign = match take_char(&mut clues) {
            Some('a') => '+',
            Some('s') => '-',
            Some('m') => '*',
            Some('d') => '/',
            _ => return Err(damaged()),
        };
        entries.push(format!("{}{sign}", take_number(&mut clues).ok_or_else(damaged)?));
        clued += 1;
    }
    let arguments = vec![("board", grid(id.width, entries)), ("regions", grid(id.width, labels(&cages)))];
    if clues.is_empty() { Ok(call_with("kenken", arguments)) } else { Err(damaged()) }
}

/// The clues of the four sides, and then any givens.
pub(super) fn towers(id: &Id) -> Result<String> {
    let size = id.width;
    let (clues, givens) = match id.description.split_once(',') {
        Some((clues, givens)) => (clues, with_runs(givens, size * size, number)?),
        None => (id.description, vec![BLANK.into(); size * size]),
    };
    let clues: Option<Vec<usize>> =
        clues.split('/').map(|clue| if clue.is_empty() { Some(0) } else { clue.parse().ok() }).collect();
    let clues = clues.filter(|clues| clues.len() == 4 * size).ok_or_else(damaged)?;
    let mut arguments = vec![("board", grid(size, givens))];
    arguments.extend(
        ["top", "bottom", "left", "right"].into_iter().zip(clues.chunks(size).map(|side| numbers(side.to_vec()))),
    );
    Ok(call_with("skyscrapers", arguments))
}

/// Each cell's digit, and the directions in which it is greater than its neighbour or, with `a`, next to it.
pub(super) fn unequal(id: &Id) -> Result<String> {
    let size = id.width;
    let mut entries = Vec::new();
    let mut pairs = Vec::new();
    for mut cell in id.description.split_terminator(',') {
        while let Some(skipped) = cell.chars().next().filter(char::is_ascii_lowercase).and_then(letter_rank) {
            entries.resize((entries.len() + skipped + 1).min(size * size), BLANK.into());
            take_char(&mut cell);
        }
        let at = entries.len();
        let digit = take_number(&mut cell).filter(|_| at < size * size).ok_or_else(damaged)?;
        entries.push(if digit == 0 { BLANK.into() } else { digit.to_string() });
        for direction in cell.chars() {
            let other = match direction {
                'U' if at >= size => at - size,
                'D' if at + size < size * size => at + size,
                'L' if at % size > 0 => at - 1,
                'R' if at % size + 1 < size => at + 1,
                _ => return Err(damaged()),
            };
            pairs.push((at, other));
        }
    }
    if entries.len() != size * size {
        return Err(damaged());
    }
    let written = |(a, b): &(usize, usize)| format!("{}, {}", cell_name(*a, size), cell_name(*b, size));
    let board = vec![("board", grid(size, entries))];
    if !id.has_flag('a') {
        let signs: String = pairs.iter().map(|pair| format!("greater({})\n", written(pair))).collect();
        return Ok(call_with("futoshiki", board) + &signs);
    }
    let bars: Vec<String> =
        pairs.iter().filter(|(a, b)| a < b).map(|pair| format!("edge({})", written(pair))).collect();
    Ok(format!("{}let bars = [{}]\n{BARS}", call_with("latin_square", board), bars.join(", ")))
}

const BARS: &str = "\
for e in edges(digit.indices) {
  abs(digit[e.ends[1]] - digit[e.ends[2]]) = 1 <=> e in bars
  if e in bars { circle(middle(e.ends), size: 1/4) }
}
";
