//! One line of a grid, and what its characters are.

/// A line of a grid, and its offset in the file.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub text: &'a str,
    pub start: usize,
}

impl Line<'_> {
    pub fn inside_frame(&self) -> &str {
        self.text.trim_matches(|c| is_separator(c) || matches!(c, ' ' | '\t'))
    }

    /// Whether gaps separate the entries. If not, each character is one.
    pub fn is_spaced(&self) -> bool {
        self.inside_frame().contains(is_gap)
    }

    pub fn splits_a_number(&self) -> bool {
        let is_number = |pair: &[u8]| matches!(pair, [b'1'..=b'9' | b'-', b'0'..=b'9']);
        !self.is_spaced() && self.text.as_bytes().windows(2).any(is_number)
    }
}

pub(super) fn is_separator(c: char) -> bool {
    matches!(c, '|' | '\u{2500}'..='\u{257f}')
}

pub(super) fn is_gap(c: char) -> bool {
    matches!(c, ' ' | '\t' | ',')
}

pub(super) fn is_frame(line: &str) -> bool {
    line.chars().all(|c| is_separator(c) || matches!(c, '-' | '+' | '=' | ' ' | '\t'))
}
