//! The text in the editor, and the puzzle that it compiles to.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};
use std::path::Path;

use puzc::{Batch, Draft, Error, ErrorKind, Files, Options, Puzzle, Reader};
use serde::Deserialize;
use serde_json::{Value as Json, json};

#[derive(Clone, Deserialize, PartialEq)]
pub struct Text {
    name: String,
    content: String,
    /// Which of its puzzles is meant.
    index: usize,
    shelf: Shelf,
}

/// The files that `use` may name. The page has no folders.
#[derive(Clone, Deserialize, PartialEq)]
struct Shelf(BTreeMap<String, String>);

impl Files for Shelf {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        let content = path.file_name().and_then(|name| self.0.get(name.to_str()?));
        let content = content.ok_or_else(|| io::Error::other("open that file in the page as well"))?;
        Ok(Box::new(Cursor::new(content.clone())))
    }
}

thread_local! {
    /// Each move and each view asks about the same puzzle again.
    static LAST: RefCell<Option<(Text, Puzzle)>> = const { RefCell::new(None) };
}

impl Text {
    fn reader(&self) -> Reader {
        Reader::new().files(self.shelf.clone())
    }

    pub fn drafts(&self) -> Batch {
        self.reader().read(&self.name, Cursor::new(self.content.clone()))
    }

    pub fn draft(&self) -> Result<Draft, Error> {
        let missing = || Err(Error::new(ErrorKind::Input, format!("there is no puzzle {} here", self.index + 1)));
        self.drafts().nth(self.index).unwrap_or_else(missing)
    }

    pub fn puzzle(&self) -> Result<Puzzle, Error> {
        if let Some((text, puzzle)) = LAST.take()
            && text == *self
        {
            LAST.set(Some((text, puzzle.clone())));
            return Ok(puzzle);
        }
        let puzzle = self.draft()?.compile(&Options::new())?;
        LAST.set(Some((self.clone(), puzzle.clone())));
        Ok(puzzle)
    }

    /// All that is known without a search.
    pub fn describe(&self) -> Json {
        let puzzles = self.drafts().count();
        let puzzle = match self.puzzle() {
            Ok(puzzle) => puzzle,
            Err(error) => {
                let mut diagnostics = self.draft().map(|draft| draft.diagnostics()).unwrap_or_default();
                diagnostics.extend(error.diagnostics());
                return json!({ "puzzles": puzzles, "diagnostics": diagnostics, "puzzle": null });
            }
        };
        let uses: Vec<&str> = puzzle.files().skip(1).collect();
        let compiled = json!({ "drawing": puzzle.draw().ok(), "uses": uses });
        json!({ "puzzles": puzzles, "diagnostics": puzzle.diagnostics(), "puzzle": compiled })
    }

    pub fn names(&self, line: usize, column: usize) -> Json {
        json!(self.reader().names(&self.name, &self.content, line, column))
    }
}
