//! The text of a file, and positions in it.
//!
//! The parser reads a cleaned-up text. Spans are offsets into that, and every position that a user sees is
//! mapped back to the text as it was written.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use unicode_width::UnicodeWidthChar;

use crate::files::Folder;

/// Which of a puzzle's [`Sources`] a span lies in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FileId(pub u32);

impl FileId {
    /// The file that the user asked about.
    pub const MAIN: FileId = FileId(0);
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(file: FileId, range: Range<usize>) -> Span {
        Span { file, start: range.start as u32, end: range.end as u32 }
    }

    pub fn to(self, last: Span) -> Span {
        Span { end: last.end, ..self }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Where a text came from.
#[derive(Debug, Default)]
pub(crate) struct Label {
    pub name: String,
    /// Where `use` looks from. `None` forbids reading files.
    pub folder: Option<Folder>,
    pub built_in: bool,
    /// For a translation, which the user never saw: the line of their file on which its original starts.
    pub imported_at: Option<usize>,
}

/// A text after cleaning, where that changed it.
#[derive(Debug)]
pub(crate) struct Cleaned {
    pub text: String,
    /// Pairs of offsets, cleaned and written, from which the two texts run in step again.
    pub shifts: Vec<(u32, u32)>,
}

#[derive(Debug)]
pub(crate) struct Source {
    pub label: Arc<Label>,
    /// The number of the text's first line: a puzzle of a batch starts further down its file.
    pub first_line: usize,
    written: String,
    cleaned: Option<Cleaned>,
    line_starts: OnceLock<Vec<u32>>,
}

impl Source {
    /// `written` has `\n` line ends.
    pub fn new(label: Arc<Label>, first_line: usize, written: String, cleaned: Option<Cleaned>) -> Source {
        Source { label, first_line, written, cleaned, line_starts: OnceLock::new() }
    }

    pub fn built_in(name: &str, text: &str) -> Source {
        Source::new(Arc::new(Label { name: name.into(), built_in: true, ..Label::default() }), 1, text.into(), None)
    }

    /// The same file with another text to read, in which everything stands at the offset that it has in this one.
    pub fn read_as(&self, text: String) -> Source {
        debug_assert_eq!(text.len(), self.text().len());
        let shifts = self.cleaned.as_ref().map(|cleaned| cleaned.shifts.clone()).unwrap_or_default();
        Source::new(self.label.clone(), self.first_line, self.written.clone(), Some(Cleaned { text, shifts }))
    }

    /// The text that spans index.
    pub fn text(&self) -> &str {
        self.cleaned.as_ref().map_or(&self.written, |cleaned| &cleaned.text)
    }

    pub fn written(&self) -> &str {
        &self.written
    }

    /// The offset in the written text of an offset in the cleaned one.
    pub fn written_offset(&self, offset: usize) -> usize {
        let shifts = self.cleaned.as_ref().map_or(&[][..], |cleaned| &cleaned.shifts);
        let after = shifts.partition_point(|&(cleaned, _)| cleaned as usize <= offset);
        let (cleaned, written) = after.checked_sub(1).map_or((0, 0), |last| shifts[last]);
        self.written.floor_char_boundary(written as usize + offset - cleaned as usize)
    }

    /// The number of the line that holds a written offset, and its range without the line end.
    pub fn line_around(&self, written: usize) -> (usize, Range<usize>) {
        let starts = self.line_starts.get_or_init(|| {
            std::iter::once(0).chain(self.written.match_indices('\n').map(|(at, _)| at as u32 + 1)).collect()
        });
        let line = starts.partition_point(|&start| start as usize <= written) - 1;
        let end = starts.get(line + 1).map_or(self.written.len(), |&next| next as usize - 1);
        (self.first_line + line, starts[line] as usize..end)
    }

    /// The line and the column of an offset, both counted from 1.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let written = self.written_offset(offset);
        let (line, range) = self.line_around(written);
        (line, self.written[range.start..written].chars().count() + 1)
    }

    /// How far from the left margin an offset appears on a screen.
    pub fn screen_column(&self, offset: usize) -> usize {
        let written = self.written_offset(offset);
        self.written[self.line_around(written).1.start..written].chars().fold(0, advance)
    }
}

/// The screen column after a character that starts at `column`.
pub(crate) fn advance(column: usize, c: char) -> usize {
    const TAB_STOP: usize = 8;
    if c == '\t' { (column / TAB_STOP + 1) * TAB_STOP } else { column + c.width().unwrap_or(0) }
}

/// All the files of one puzzle: the user's first, then those that it uses and the built-in genres.
#[derive(Clone, Debug)]
pub(crate) struct Sources(Vec<Arc<Source>>);

impl Sources {
    pub fn new(main: Arc<Source>) -> Sources {
        Sources(vec![main])
    }

    pub fn add(&mut self, source: Source) -> FileId {
        self.0.push(Arc::new(source));
        FileId(self.0.len() as u32 - 1)
    }

    pub fn with_main(&self, main: Arc<Source>) -> Sources {
        Sources(std::iter::once(main).chain(self.0[1..].iter().cloned()).collect())
    }

    pub fn get(&self, file: FileId) -> &Arc<Source> {
        &self.0[file.0 as usize]
    }

    pub fn main(&self) -> &Arc<Source> {
        self.get(FileId::MAIN)
    }

    /// The names of the user's own files.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter(|source| !source.label.built_in).map(|source| source.label.name.as_str())
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|source| source.text())
    }

    pub fn is_built_in(&self, span: Span) -> bool {
        self.get(span.file).label.built_in
    }

    pub fn text(&self, span: Span) -> &str {
        &self.get(span.file).text()[span.range()]
    }

    /// The line and the column in the file that the user gave.
    pub fn position(&self, span: Span) -> (usize, usize) {
        let source = self.get(span.file);
        source.label.imported_at.map_or_else(|| source.position(span.start as usize), |line| (line, 1))
    }
}

/// A user's text with nothing left in it that a terminal, or a line-based format, would act on.
pub fn inert(text: &str) -> String {
    let reorders = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}');
    let unfit = |c: char| c.is_control() || reorders(c) || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.chars()
        .map(|c| {
            if c == '\t' {
                ' '
            } else if unfit(c) {
                char::REPLACEMENT_CHARACTER
            } else {
                c
            }
        })
        .collect()
}

/// A user's text as one short, inert line, to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 72;
    let words = text.split_whitespace().flat_map(|word| std::iter::once(' ').chain(word.chars()));
    let line: String = words.skip(1).take(LONGEST + 1).collect();
    match line.char_indices().nth(LONGEST) {
        Some((cut, _)) => inert(&line[..cut]) + "…",
        None => inert(&line),
    }
}
