//! Cuts any text into words, strings, signs and line ends.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use crate::limits::TEXT_BYTES;
use crate::syntax::{RESERVED, cell_in};

/// A run of line ends, with the comments among them, is this one token.
pub(super) const LINE_END: &str = "\n";
pub(super) const END: &str = "";

/// The keywords that can only start a statement.
pub(super) const STARTERS: [&str; 6] = ["var", "let", "rule", "genre", "require", "use"];

/// A place in a text. A copy looks ahead.
#[derive(Clone, Copy)]
pub(super) struct Tokens<'a> {
    text: &'a str,
    pub current: &'a str,
    pub start: usize,
    /// The last token that was no line end.
    pub previous: &'a str,
    pub previous_end: usize,
}

impl<'a> Tokens<'a> {
    pub fn of(text: &'a str) -> Tokens<'a> {
        let mut tokens = Tokens { text, current: END, start: 0, previous: END, previous_end: 0 };
        tokens.read_from(0);
        tokens
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.current.len()
    }

    pub fn advance(&mut self) {
        if self.current == LINE_END {
            let mut rest = self.text[self.start..].trim_start();
            while rest.starts_with('#') {
                rest = rest[line_length(rest)..].trim_start();
            }
            return self.read_from(self.text.len() - rest.len());
        }
        self.previous = self.current;
        self.previous_end = self.range().end;
        self.read_from(self.previous_end);
    }

    pub fn following(mut self) -> &'a str {
        self.advance();
        self.current
    }

    pub fn take(&mut self, token: &str) -> bool {
        let is_there = self.current == token;
        if is_there {
            self.advance();
        }
        is_there
    }

    /// Takes a token that may stand on a later line.
    pub fn take_below(&mut self, token: &str) -> bool {
        if self.current == LINE_END && self.following() == token {
            self.advance();
        }
        self.take(token)
    }

    pub fn take_name(&mut self) -> Option<Range<usize>> {
        let token = self.current;
        let starts_small = token.starts_with(|c: char| c.is_lowercase() || c == '_');
        let is_other = token.contains('?') || RESERVED.contains(&token) || cell_in(token).is_some();
        if !starts_small || is_other || token.len() > TEXT_BYTES.most {
            return None;
        }
        let name = self.range();
        self.advance();
        Some(name)
    }

    /// Takes a grid, if one comes next. One that is never closed ends above the next declaration.
    pub fn take_grid(&mut self) -> bool {
        if !self.take_below("{") {
            return false;
        }
        let mut at = self.previous_end;
        while let Some(length) = self.text[at..].find(['}', '\n']) {
            at += length + 1;
            if self.text[..at].ends_with('}') {
                self.read_from(at - 1);
                return self.take("}");
            }
            let line = self.text[at..].trim_start_matches([' ', '\t']);
            if STARTERS.iter().any(|word| line.strip_prefix(word).is_some_and(|rest| rest.starts_with(' '))) {
                self.read_from(at - 1);
                return true;
            }
        }
        self.read_from(self.text.trim_end().len());
        true
    }

    fn read_from(&mut self, at: usize) {
        let mut rest = self.text[at..].trim_start_matches([' ', '\t']);
        if rest.starts_with('#') {
            rest = &rest[line_length(rest)..];
        }
        let length = match rest.chars().next() {
            None => 0,
            Some('"') => string_length(rest),
            Some(first) if is_in_word(first) => rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()),
            Some(sign) => sign.len_utf8(),
        };
        self.start = self.text.len() - rest.len();
        self.current = &rest[..length];
    }
}

/// Whether a token is a whole operand: a name, a number, a word, a string or a constant.
pub(super) fn is_operand(token: &str) -> bool {
    let is_constant = matches!(token, "true" | "false" | "none" | "bool");
    token.starts_with(|c| is_in_word(c) || c == '"') && (is_constant || !RESERVED.contains(&token))
}

pub(super) fn ends_an_operand(token: &str) -> bool {
    is_operand(token) || matches!(token, ")" | "]" | "}") || token.starts_with(char::is_numeric)
}

fn is_in_word(c: char) -> bool {
    c.is_alphabetic() || c.is_ascii_digit() || matches!(c, '_' | '?') || (!c.is_ascii() && is_combining_mark(c))
}

fn line_length(text: &str) -> usize {
    text.find('\n').unwrap_or(text.len())
}

/// A string that is never closed ends with its line.
fn string_length(text: &str) -> usize {
    match text[1..].find(['"', '\n']) {
        Some(inner) if text[1 + inner..].starts_with('"') => inner + 2,
        Some(inner) => inner + 1,
        None => text.len(),
    }
}
