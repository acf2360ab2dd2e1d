//! Rooms in a link: a bit for each side between two cells of a row, and then for each between two of a column.

use super::argument::BLANK;
use super::format::Format;
use super::stream::Stream;
use crate::error::{Error, Result};
use crate::graph::grid_pieces;

/// The pairs of cells that share a side, in the link's order.
fn sides(cells: usize, width: usize) -> [Vec<(usize, usize)>; 2] {
    let across = (0..cells).filter(|at| at % width + 1 < width).map(|at| (at, at + 1));
    [across.collect(), (width..cells).map(|at| (at - width, at)).collect()]
}

/// The room of each cell. Rooms are numbered from 0, in the order of their first cells.
pub(super) fn read(stream: &mut Stream, height: usize, width: usize) -> Result<Vec<usize>> {
    let mut borders = Vec::new();
    for sides in sides(height * width, width) {
        let bits = Format::BITS.read(stream, sides.len())?;
        borders.extend(sides.into_iter().zip(bits).filter(|(_, bit)| bit != BLANK).map(|(side, _)| side));
    }
    borders.sort_unstable();
    let rooms = grid_pieces(height * width, width, |a, b| borders.binary_search(&(a, b)).is_err());
    match borders.iter().find(|&&(a, b)| rooms[a] == rooms[b]) {
        Some((cell, _)) => {
            let (row, column) = (cell / width + 1, cell % width + 1);
            Err(Error::input(format!(
                "a border at r{row}c{column} has the same room on both sides, which puzc cannot state"
            )))
        }
        None => Ok(rooms),
    }
}

/// The room of each cell of a grid of labels.
pub(super) fn of_labels(labels: &[String], width: usize) -> Result<Vec<usize>> {
    let rooms = grid_pieces(labels.len(), width, |a, b| labels[a] == labels[b]);
    let different: rustc_hash::FxHashSet<&String> = labels.iter().collect();
    if rooms.iter().any(|&room| room >= different.len()) {
        return Err(Error::input("a link cannot hold a region that is in several pieces"));
    }
    Ok(rooms)
}

pub(super) fn write(rooms: &[usize], width: usize) -> String {
    let mut text = String::new();
    for sides in sides(rooms.len(), width) {
        let bits: Vec<&str> = sides.iter().map(|&(a, b)| if rooms[a] == rooms[b] { BLANK } else { "1" }).collect();
        text += &Format::BITS.write(&bits).expect("these are bits");
    }
    text
}

/// Letters, as long as there are enough of them.
pub(super) fn labels(rooms: &[usize]) -> Vec<String> {
    let letters: Vec<char> = ('a'..='z').chain('A'..='Z').collect();
    let lettered: Option<Vec<String>> = rooms.iter().map(|&room| letters.get(room).map(char::to_string)).collect();
    lettered.unwrap_or_else(|| rooms.iter().map(|room| (room + 1).to_string()).collect())
}
