//! The pages of the manual, and the fenced blocks in them.

use std::ops::Range;
use std::path::PathBuf;

use crate::{files, read, root};

pub struct Page {
    pub path: PathBuf,
    pub text: String,
}

pub struct Block<'a> {
    pub language: &'a str,
    pub body: &'a str,
    /// Where the body is in the page.
    pub range: Range<usize>,
    /// The file and the line, for a message.
    pub place: String,
}

pub fn pages() -> Vec<Page> {
    let paths = [root().join("README.md")].into_iter().chain(files("docs", "md"));
    paths.map(|path| Page { text: read(&path), path }).collect()
}

impl Page {
    pub fn blocks(&self) -> Vec<Block<'_>> {
        let (mut blocks, mut open, mut at) = (Vec::new(), None, 0);
        for (number, line) in (1..).zip(self.text.split_inclusive('\n')) {
            if let Some(language) = line.strip_prefix("```") {
                match open.take() {
                    None => open = Some((language.trim(), at + line.len(), number)),
                    Some((language, start, number)) => {
                        let place = format!("{}:{number}", self.path.display());
                        blocks.push(Block { language, body: &self.text[start..at], range: start..at, place });
                    }
                }
            }
            at += line.len();
        }
        assert!(open.is_none(), "{} has a block that is not closed", self.path.display());
        blocks
    }

    /// The lines outside blocks.
    pub fn prose(&self) -> impl Iterator<Item = &str> {
        self.text.split("\n```").step_by(2).flat_map(str::lines)
    }
}
