//! From bytes to puzzles: the layer in front of the grammar. `docs/input.md` lists what it reads.

mod clean;
mod define;
mod editors;
mod encoding;
mod file;
mod glance;
mod iss;
mod item;
mod lines;
mod links;
mod lookalike;
mod markdown;
mod parts;
mod place;
pub(crate) mod play;
mod program;
mod pzprv3;
mod size;
mod sudoku;
#[cfg(test)]
mod tests;
mod write;

use std::io::Read;
use std::sync::Arc;

use crate::error::Result;
use crate::source::{Label, Source};
use item::Items;
use lines::Lines;

pub(crate) use define::define;
pub(crate) use editors::{is_word_link, not_json};
pub(crate) use encoding::whole_text;
pub(crate) use glance::{is_blank_or_comment, lines_of};
pub(crate) use item::{Arrival, BareSudoku, Content, Item};
pub(crate) use parts::SEPARATOR;
pub(crate) use place::{place, span};
pub(crate) use write::grid;

/// The puzzles of a file, read as they are asked for. There is always a first element, if only an error.
pub(crate) fn read(input: Box<dyn Read + Send>, label: Label, each_line: bool) -> Items {
    if each_line {
        return Box::new(read_each_line(input, label).map(|arrival| arrival.item));
    }
    read_whole(input, Arc::new(label))
}

/// Reads all the lines as one file.
pub(crate) fn read_whole(input: Box<dyn Read + Send>, label: Arc<Label>) -> Items {
    Box::new(std::iter::once(Lines::new(input, label)).flat_map(file::whole))
}

/// Reads each line that holds something as a file of its own, and reads no further until asked.
pub(crate) fn read_each_line(input: Box<dyn Read + Send>, label: Label) -> impl Iterator<Item = Arrival> + Send {
    file::each_line(Lines::new(input, Arc::new(label)))
}

/// One whole text, decoded and cleaned.
pub(crate) fn decode(input: impl Read, label: Label) -> Result<Source> {
    let label = Arc::new(label);
    Ok(clean::source(&label, 1, text(input, &label)?))
}

/// The same, without any Markdown around it.
pub(crate) fn decode_plain(input: impl Read, label: Label) -> Result<Source> {
    let label = Arc::new(label);
    let text = text(input, &label)?;
    let text = markdown::without_markup(&text).map_or(text, |(plain, _)| plain);
    Ok(clean::source(&label, 1, text))
}

/// One whole text, decoded and no more.
pub(crate) fn text(input: impl Read, label: &Arc<Label>) -> Result<String> {
    let mut text = String::new();
    Lines::new(input, label.clone()).append_until(&mut text, |_| false)?;
    Ok(text)
}

/// A puzzle as .puz text.
pub(crate) fn to_puz(item: &Item) -> Result<String> {
    Ok(match &item.content {
        Content::Program | Content::Imported => item.source.text().to_owned(),
        Content::Sudoku(sudoku) => write::sudoku("sudoku", sudoku),
    })
}
