//! The games other than Latin squares. Where puzz.link has the genre, its declarations name the parameters and marks.

use super::description::{
    Id, after_gaps, base_62, damaged, digit, grid, letter_rank, number, take_char, take_number, with_runs,
};
use crate::error::{Error, Result};
use crate::graph::grid_pieces;
use crate::limits::LINK_CELLS;
use crate::link::argument::{Argument, BLANK};
use crate::link::format::Format;
use crate::link::text::call_with;
use crate::link::{pzpr, rooms};

fn on_board(genre: &str, id: &Id, entry: impl Fn(&mut &str) -> Option<String>) -> Result<String> {
    Ok(call_with(genre, vec![("board", grid(id.width, with_runs(id.description, id.cells(), entry)?))]))
}

fn layer(format: &str, codes: &[String]) -> Result<String> {
    Format::named(format)?.write(&codes.iter().map(String::as_str).collect::<Vec<_>>()).map_err(|_| damaged())
}

fn as_link(genre: &str, id: &Id, data: &str) -> Result<String> {
    pzpr::read(&format!("{genre}/{}/{}/{data}", id.width, id.height)).map(|(text, _)| text)
}

/// The entries of marks that end with one just past the grid.
fn closed(mut entries: Vec<String>, count: usize) -> Result<Vec<String>> {
    if entries.pop().is_some() && entries.len() == count { Ok(entries) } else { Err(damaged()) }
}

pub(super) fn lightup(id: &Id) -> Result<String> {
    on_board("akari", id, |text| if text.starts_with('B') { take_char(text).map(|_| "#".into()) } else { digit(text) })
}

pub(super) fn loopy(id: &Id) -> Result<String> {
    match id.option('t') {
        Some(0) | None => on_board("slitherlink", id, digit),
        Some(kind) => Err(Error::input(format!("puzc reads Loopy on squares, `t0`, but this grid is `t{kind}`"))),
    }
}

pub(super) fn pearl(id: &Id) -> Result<String> {
    on_board("masyu", id, |text| {
        take_char(text).filter(|pearl| "BW".contains(*pearl)).map(|pearl| pearl.to_lowercase().to_string())
    })
}

pub(super) fn bridges(id: &Id) -> Result<String> {
    let most = id.option('m').unwrap_or(2);
    if !(1..=2).contains(&most) {
        return Err(Error::input(format!("this puzzle allows {most} bridges side by side, and hashi only 2")));
    }
    let mut text = on_board("hashi", id, digit)?;
    if most == 1 {
        text += "all(n <= 1 for n in bridges), \"bridges are single\"\n";
    }
    if id.has_flag('L') {
        let islands = id.description.matches(|c: char| c.is_ascii_digit()).count();
        text += &format!("count(n > 0 for n in bridges) = {islands} - 1, \"the bridges make no loop\"\n");
    }
    Ok(text)
}

pub(super) fn rect(id: &Id) -> Result<String> {
    on_board("shikaku", id, number)
}

pub(super) fn mosaic(id: &Id) -> Result<String> {
    on_board("mosaic", id, digit)
}

pub(super) fn range(id: &Id) -> Result<String> {
    on_board("kurodoko", id, number)
}

/// The game has no number above 9.
pub(super) fn filling(id: &Id) -> Result<String> {
    let entry = |text: &mut &str| digit(text).map(|digit| digit.replace('0', BLANK));
    Ok(on_board("fillomino", id, entry)? + "for n in digit { n <= 9, \"no piece has more than 9 cells\" }\n")
}

/// The blanks at its end are left out.
pub(super) fn palisade(id: &Id) -> Result<String> {
    let length = |c: char| letter_rank(c).map_or(1, |rank| rank + 1);
    let count = id.description.chars().map(length).sum::<usize>().min(id.cells());
    let mut entries = with_runs(id.description, count, digit)?;
    entries.resize(id.cells(), BLANK.into());
    let size = Argument::Entry(id.option('n').unwrap_or(id.width).to_string());
    Ok(call_with("palisade", vec![("board", grid(id.width, entries)), ("size", size)]))
}

pub(super) fn singles(id: &Id) -> Result<String> {
    let entries: Option<Vec<String>> = id.description.chars().map(base_62).collect();
    let entries = entries.filter(|entries| entries.len() == id.cells()).ok_or_else(damaged)?;
    Ok(call_with("hitori", vec![("board", grid(id.width, entries))]))
}

/// The size is the highest number. One above 9 stands in square brackets.
pub(super) fn dominosa(id: &Id) -> Result<String> {
    let cells = (id.width + 1) * (id.width + 2);
    LINK_CELLS.check(cells)?;
    let entry = |text: &mut &str| match text.strip_prefix('[') {
        Some(mut rest) => {
            let number = take_number(&mut rest)?;
            *text = rest.strip_prefix(']')?;
            Some(number.to_string())
        }
        None => digit(text),
    };
    Ok(call_with("dominosa", vec![("board", grid(id.width + 2, with_runs(id.description, cells, entry)?))]))
}

/// The clues of the columns and then of the rows, and perhaps some cells that are given.
pub(super) fn pattern(id: &Id) -> Result<String> {
    let (clues, given) = id.description.split_once(',').unwrap_or((id.description, ""));
    let length = |length: &str| Some(Argument::Entry(length.parse::<u32>().ok()?.to_string()));
    let clue = |clue: &str| Some(Argument::List(clue.split_terminator('.').map(length).collect::<Option<_>>()?));
    let clues: Option<Vec<Argument>> = clues.split('/').map(clue).collect();
    let mut columns = clues.filter(|clues| clues.len() == id.width + id.height).ok_or_else(damaged)?;
    let rows = columns.split_off(id.width);
    let mut text = call_with("nonogram", vec![("rows", Argument::List(rows)), ("columns", Argument::List(columns))]);
    let mark = |letter: char| Some((letter_rank(letter)?, if letter.is_ascii_uppercase() { "" } else { "not " }));
    for (at, negation) in after_gaps(given, id.cells(), mark)?.iter().enumerate().take(id.cells()) {
        if negation != BLANK {
            text += &format!("{negation}shaded[r{}c{}]\n", at / id.width + 1, at % id.width + 1);
        }
    }
    Ok(text)
}

pub(super) fn unruly(id: &Id) -> Result<String> {
    let mark = |letter: char| Some((letter_rank(letter)?, if letter.is_ascii_uppercase() { "1" } else { "0" }));
    let board = grid(id.width, closed(after_gaps(id.description, id.cells(), mark)?, id.cells())?);
    Ok(call_with("binairo", vec![("board", board), ("distinct_lines", Argument::Truth(id.has_flag('u')))]))
}

pub(super) fn slant(id: &Id) -> Result<String> {
    as_link("gokigen", id, &layer("counts", &with_runs(id.description, (id.width + 1) * (id.height + 1), digit)?)?)
}

/// A dot's colour is only for the picture that the answer makes.
pub(super) fn galaxies(id: &Id) -> Result<String> {
    let points = (2 * id.width - 1) * (2 * id.height - 1);
    let mut dots = after_gaps(id.description, points - 1, |letter| Some((letter_rank(letter)?, "1")))?;
    dots.resize(points, BLANK.into());
    as_link("tentaisho", id, &layer("dots", &dots)?)
}

/// The trees, and then the counts of the columns and of the rows.
pub(super) fn tents(id: &Id) -> Result<String> {
    let mut parts = id.description.split(',');
    let tree = |letter: char| match letter {
        '_' => Some((0, "1")),
        _ => Some((letter_rank(letter).filter(|_| letter.is_ascii_lowercase())? + 1, "1")),
    };
    let trees = closed(after_gaps(parts.next().unwrap_or_default(), id.cells(), tree)?, id.cells())?;
    let counts: Vec<String> = parts.map(String::from).collect();
    if counts.len() != id.width + id.height {
        return Err(damaged());
    }
    as_link("tents", id, &(layer("hex", &counts)? + &layer("sparse", &trees)?))
}

/// The counts of `+` in the columns and in the rows, those of `-`, and then which half of its plate each cell is.
pub(super) fn magnets(id: &Id) -> Result<String> {
    let [plus_top, plus_left, minus_top, minus_left, plates] = id.description.split(',').collect::<Vec<_>>()[..] else {
        return Err(damaged());
    };
    let lengths = [plus_top, minus_top, plus_left, minus_left, plates].map(str::len);
    if lengths != [id.width, id.width, id.height, id.height, id.cells()] || !id.description.is_ascii() {
        return Err(damaged());
    }
    let count = |count: char| if count == '.' { Some(BLANK.into()) } else { base_62(count) };
    let lines = minus_top.chars().chain(minus_left.chars()).zip(plus_top.chars().chain(plus_left.chars()));
    let counts: Option<Vec<String>> = lines.flat_map(|(near, far)| [count(near), count(far)]).collect();
    let plates = plates.as_bytes();
    let are_halves = |a: usize, b: usize| [plates[a], plates[b]] == if b == a + id.width { *b"TB" } else { *b"LR" };
    let pieces = grid_pieces(id.cells(), id.width, are_halves);
    let holes: Vec<String> = plates.iter().map(|&half| if half == b'*' { "1" } else { BLANK }.into()).collect();
    let singles = holes.iter().filter(|&hole| hole != BLANK).count();
    if pieces.iter().max().map(|last| 2 * (last + 1)) != Some(id.cells() + singles) {
        return Err(damaged());
    }
    let givens = layer("ternary", &vec![BLANK.into(); id.cells()])?;
    let data = layer("hex", &counts.ok_or_else(damaged)?)?
        + &rooms::write(&pieces, id.width)
        + &givens
        + &layer("bits", &holes)?;
    as_link("magnets", id, &data)
}
