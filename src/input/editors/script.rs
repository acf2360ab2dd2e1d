//! The .puz text of a puzzle as it is being written, and what that leaves out.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::cell::Cell;
use crate::error::{Error, Result};
use crate::input::clean;
use crate::input::play::{ENTRIES_LEFT_OUT, Play};
use crate::input::write::joined;
use crate::limits::{FILE_BYTES, TEXT_BYTES};
use crate::link::sudokupad::Seal;
use crate::source::{excerpt, inert};

/// What a puzzle says in words. Each text is empty if there is none.
pub(super) struct Prose<'a> {
    pub title: &'a str,
    pub author: &'a str,
    pub rules: &'a str,
}

pub(super) struct Script {
    text: String,
    seal: Seal,
    unread_rules: String,
    /// The kinds of thing that are drawn but not translated.
    drawings: Vec<String>,
    pub warnings: Vec<Error>,
    /// Whether a player has entered digits.
    pub has_entries: bool,
    pub play: Play,
}

impl Script {
    pub fn new(Prose { title, author, rules }: Prose, seal: Seal) -> Result<Script> {
        // The rules of a whole link say these words themselves.
        let rules = if seal == Seal::Whole { "" } else { rules.trim() };
        let mut script = Script {
            text: String::new(),
            seal,
            unread_rules: excerpt(rules),
            drawings: Vec::new(),
            warnings: Vec::new(),
            has_entries: false,
            play: Play::default(),
        };
        for (statement, text) in [("title", title), ("author", author)] {
            if let Some(string) = strings(text).first() {
                script.add(&call(statement, [string]))?;
            }
        }
        for line in rules.lines() {
            for string in strings(line) {
                script.add(&call("words", [string]))?;
            }
        }
        Ok(script)
    }

    pub fn add(&mut self, statement: &str) -> Result<()> {
        self.text.extend([statement.trim_end(), "\n"]);
        FILE_BYTES.check(self.text.len())
    }

    /// Adds the words of a rule that has no name, unless they are there.
    pub fn say(&mut self, words: &str) -> Result<()> {
        let statement = format!("words(\"{words}\")");
        if self.text.contains(&statement) { Ok(()) } else { self.add(&statement) }
    }

    /// States a condition on `a` and `b` for all cells that share a side, but the `free` pairs.
    pub fn add_for_neighbours(&mut self, free: &BTreeSet<[Cell; 2]>, condition: &str) -> Result<()> {
        let edges = list(free.iter().map(|pair| call("edge", pair)));
        let unless = if free.is_empty() { String::new() } else { format!(" if edge(a, b) not in {edges}") };
        self.add(&format!(
            "for a in cells, b in neighbours(a, cells, moves: [[0, 1], [1, 0]]){unless} {{\n  {condition}\n}}"
        ))
    }

    pub fn note_drawing(&mut self, kind: &str) {
        if !self.drawings.iter().any(|noted| noted == kind) {
            self.drawings.push(kind.into());
        }
    }

    /// The text, warnings about what it leaves out, and a player's marks.
    pub fn finish(mut self) -> (String, Vec<Error>, Play) {
        let help = "if that adds a rule, `puzc import` writes the puzzle as text for you to add it to";
        let mut warnings = Vec::new();
        if self.seal == Seal::Partial {
            let warning = Error::input("this link was exported from a puzzle with rules that a link cannot state");
            warnings.push(warning.help("they are left out here, so use the .puz file that it came from"));
        }
        if !self.unread_rules.is_empty() {
            let warning = format!("puzc does not read this puzzle's rule text: {}", self.unread_rules);
            warnings.push(Error::input(warning).help(help));
        }
        if !self.drawings.is_empty() && self.seal != Seal::Whole {
            let warning = format!("puzc does not read this puzzle's drawings: {}", self.drawings.join(", "));
            warnings.push(Error::input(warning).help(help));
        }
        warnings.append(&mut self.warnings);
        if self.has_entries {
            warnings.push(Error::input(ENTRIES_LEFT_OUT));
        }
        (self.text, warnings, self.play)
    }
}

/// A user's text as strings of the language, with nothing in them that could end one. A long text is cut at spaces.
fn strings(text: &str) -> Vec<String> {
    const LONGEST: usize = TEXT_BYTES.most - 2;
    // Cleaning turns other quotes into `"`, and would do so when the imported text is read from a file.
    let cleaned = clean::source(&Arc::default(), 1, text.into());
    let line = inert(&joined(cleaned.text().split_whitespace(), " ")).replace('"', "'");
    let mut strings = Vec::new();
    let mut rest = line.as_str();
    while !rest.is_empty() {
        let mut end = rest.floor_char_boundary(LONGEST);
        if end < rest.len() {
            end = rest[..end].rfind(' ').unwrap_or(end);
        }
        strings.push(format!("\"{}\"", &rest[..end]));
        rest = rest[end..].trim_start();
    }
    strings
}

pub(super) fn call(rule: &str, arguments: impl IntoIterator<Item = impl ToString>) -> String {
    format!("{rule}({})", joined(arguments, ", "))
}

/// A call whose first argument is not one of its cells.
pub(super) fn clued(rule: &str, clue: impl ToString, cells: &[Cell]) -> String {
    call(rule, [clue.to_string(), joined(cells, ", ")])
}

/// A call with an option, which is left out if it has its `usual` value.
pub(super) fn with_option(rule: &str, cells: &[Cell], option: &str, value: usize, usual: usize) -> String {
    if value == usual { call(rule, cells) } else { call(rule, [joined(cells, ", "), format!("{option}: {value}")]) }
}

pub(super) fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    format!("[{}]", joined(items, ", "))
}

/// A clue outside the grid, unless it points at no cell.
pub(super) fn outside(rule: &str, clue: usize, ray: &[Cell]) -> Option<String> {
    match ray {
        [] => None,
        [only] => Some(clued(rule, clue, &[*only])),
        [first, .., last] => Some(format!("{rule}({clue}, {first}..{last})")),
    }
}

/// An arrow. The editors read a pill from the left or from the top, in whichever order it was drawn.
pub(super) fn arrow(circle: &[Cell], shaft: &[Cell]) -> String {
    let mut circle = circle.to_vec();
    circle.sort_unstable();
    clued("arrow", if let [cell] = circle[..] { cell.to_string() } else { list(&circle) }, shaft)
}

pub(super) fn whisper(line: &[Cell], difference: usize) -> String {
    if difference == 4 {
        call("dutch_whisper", line)
    } else {
        with_option("whisper", line, "difference", difference, 5)
    }
}

/// Two shapes, cell for cell.
pub(super) fn clones(first: &[Cell], second: &[Cell]) -> Vec<String> {
    if [first, second].iter().all(|shape| BTreeSet::from_iter(*shape).len() == shape.len()) {
        return vec![call("clone", [list(first), list(second)])];
    }
    first.iter().zip(second).map(|(a, b)| call("clone", [a, b])).collect()
}
