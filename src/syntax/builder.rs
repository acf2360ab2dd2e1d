//! The state that is kept while pest's pairs become a tree.

use std::rc::Rc;

use super::grammar::Pair;
use super::letter;
use super::tree::{Block, File, Names, Options, Word};
use crate::error::{Error, Result};
use crate::limits::{NESTING, TEXT_BYTES, deeper};
use crate::source::{FileId, Source, Span};

/// Builds the tree of one file.
pub(super) struct TreeBuilder<'a> {
    pub source: &'a Source,
    pub file: FileId,
    pub names: &'a mut Names,
    /// Where in the file the text that pest was given starts.
    pub offset: usize,
    /// Whether the file is a plain cryptarithm, which has no keywords and ignores case.
    pub plain: bool,
    /// Whether the current statement spaces out the letters of some word.
    pub spaced: bool,
    /// Whether the file's alphabet has both a dotted and a dotless `i`.
    pub has_two_is: bool,
    pub depth: usize,
    pub warnings: Vec<Error>,
    pub options: Options,
    pub words: Vec<Rc<Word>>,
}

impl<'a> TreeBuilder<'a> {
    pub fn for_program(source: &'a Source, file: FileId, names: &'a mut Names) -> TreeBuilder<'a> {
        TreeBuilder {
            source,
            file,
            names,
            offset: 0,
            plain: false,
            spaced: false,
            has_two_is: false,
            depth: 0,
            warnings: Vec::new(),
            options: Options::default(),
            words: Vec::new(),
        }
    }

    /// `text` is what was parsed, which may lack the source's title.
    pub fn for_plain(source: &'a Source, file: FileId, names: &'a mut Names, text: &str) -> TreeBuilder<'a> {
        TreeBuilder { plain: true, has_two_is: letter::has_two_is(text), ..Self::for_program(source, file, names) }
    }

    /// The text of a name, a string or an entry. It is compared and shown many times over, so it must be short.
    pub fn short_text(text: &str, span: Span) -> Result<&str> {
        TEXT_BYTES.check(text.len()).map_err(|error| error.at(span))?;
        Ok(text)
    }

    /// A pair's span, without the white space that pest may leave at its end.
    pub fn span(&self, pair: &Pair) -> Span {
        let start = self.offset + pair.as_span().start();
        Span::new(self.file, start..start + pair.as_str().trim_end().len())
    }

    /// Builds something that lies one level further in.
    pub fn nested<T>(&mut self, span: Span, build: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        NESTING.check(self.depth + 1).map_err(|error| error.at(span))?;
        self.depth += 1;
        let built = deeper(|| build(self));
        self.depth -= 1;
        built
    }

    pub fn finish(mut self, statements: Block) -> File {
        debug_assert_eq!(self.depth, 0);
        self.words.sort_by_key(|word| word.span);
        File { statements, options: self.options, words: self.words, warnings: self.warnings }
    }
}
