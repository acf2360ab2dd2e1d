mod fpuzzles;
mod pasted;
mod sudoku;
mod text;

use std::io::{Cursor, Read};

use super::item::{Content, Item};
use super::{read, to_puz};
use crate::error::Result;
use crate::source::Label;

/// A band of shifted rows, with some digits rubbed out.
const NINE: &str = "1.3.5..8..5.7.9..37..12.4.62.4..7.9..67.9.2..8..2.4..7.4.6..91.6.8..2.4..1.34.6.8";
const NINE_FULL: &str = "123456789456789123789123456234567891567891234891234567345678912678912345912345678";
const FOUR: &str = "1.....2..3.....4";

fn stream(input: impl Read + Send + 'static, each_line: bool) -> impl Iterator<Item = Result<Item>> {
    read(Box::new(input), Label { name: "test".into(), ..Label::default() }, each_line)
}

fn items(bytes: impl AsRef<[u8]>) -> Vec<Result<Item>> {
    stream(Cursor::new(bytes.as_ref().to_vec()), false).collect()
}

fn only(bytes: impl AsRef<[u8]>) -> Item {
    let [item] = items(bytes).try_into().unwrap();
    item.unwrap()
}

/// A sudoku as one line, `program`, or an error after its line and column.
fn outcome(item: &Result<Item>) -> String {
    match item {
        Ok(item @ Item { content: Content::Sudoku(_), .. }) => {
            to_puz(item).unwrap().replacen("sudoku {", "", 1).replacen('}', "", 1).split_whitespace().collect()
        }
        Ok(_) => "program".into(),
        Err(error) => {
            let (line, column) = error.position().unwrap();
            format!("{line}:{column}: {}", error.message())
        }
    }
}

fn outcomes(bytes: impl AsRef<[u8]>) -> Vec<String> {
    items(bytes).iter().map(outcome).collect()
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, place: &str, words: &str) {
    let outcomes = outcomes(bytes);
    assert!(matches!(&outcomes[..], [one] if one.starts_with(place) && one.contains(words)), "{outcomes:?}");
}

/// A text that repeats for ever.
struct Endless(std::iter::Cycle<std::vec::IntoIter<u8>>);

impl Endless {
    fn of(text: &str) -> Endless {
        Endless(Vec::from(text).into_iter().cycle())
    }
}

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        buffer.iter_mut().zip(&mut self.0).for_each(|(place, byte)| *place = byte);
        Ok(buffer.len())
    }
}
