//! Turns puzc's positions into an editor's, and back.
//!
//! puzc counts scalar values from 1, skips a byte-order mark, and ends a line at Unicode's separators too. The
//! protocol counts UTF-16 units from 0, and ends a line only at CR, LF or both. Byte offsets lie between the two.

pub(super) struct Lines<'a> {
    text: &'a str,
    /// Where each line starts for puzc, and for the editor.
    ours: Vec<usize>,
    theirs: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn of(text: &'a str) -> Lines<'a> {
        let first = text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len();
        let mut lines = Lines { text, ours: vec![first], theirs: vec![0] };
        for (at, end) in text.match_indices(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']) {
            if text[at..].starts_with("\r\n") {
                continue;
            }
            lines.ours.push(at + end.len());
            if end.is_ascii() {
                lines.theirs.push(at + end.len());
            }
        }
        lines
    }

    /// The offset of an editor's position, or of the nearest place that there is.
    pub fn offset(&self, position: lsp_types::Position) -> usize {
        self.walk(&self.theirs, position.line as usize, position.character as usize, char::len_utf16)
    }

    /// puzc's line and column.
    pub fn place(&self, offset: usize) -> (usize, usize) {
        let (line, before) = self.before(&self.ours, offset.max(self.ours[0]));
        (line + 1, before.chars().count() + 1)
    }

    pub fn range(&self, range: &puzc::Range) -> lsp_types::Range {
        let offset = |at: &puzc::Position| self.walk(&self.ours, at.line - 1, at.column - 1, |_| 1);
        self.span(offset(&range.start)..offset(&range.end))
    }

    pub fn span(&self, offsets: std::ops::Range<usize>) -> lsp_types::Range {
        let position = |offset| {
            let (line, before) = self.before(&self.theirs, offset);
            lsp_types::Position::new(line as u32, before.encode_utf16().count() as u32)
        };
        lsp_types::Range::new(position(offsets.start), position(offsets.end))
    }

    /// The first word from one of puzc's lines on, that is not in a comment.
    pub fn first_word(&self, line: usize) -> lsp_types::Range {
        for &start in self.ours.iter().skip(line - 1) {
            let code = self.text[start..].trim_start();
            if !code.starts_with('#') {
                let start = self.text.len() - code.len();
                return self.span(start..start + code.find([' ', '(', '\t', '\r', '\n']).unwrap_or(code.len()));
            }
        }
        lsp_types::Range::default()
    }

    fn walk(&self, starts: &[usize], line: usize, mut steps: usize, width: fn(char) -> usize) -> usize {
        let Some(&start) = starts.get(line) else { return self.text.len() };
        for (at, c) in self.text[start..].char_indices() {
            if steps < width(c) || c == '\n' || c == '\r' {
                return start + at;
            }
            steps -= width(c);
        }
        self.text.len()
    }

    /// The index of an offset's line, and what stands before it there.
    fn before(&self, starts: &[usize], offset: usize) -> (usize, &'a str) {
        let line = starts.partition_point(|&start| start <= offset) - 1;
        (line, &self.text[starts[line]..offset])
    }
}
