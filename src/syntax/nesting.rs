//! Bounds the depth of brackets and the number of tokens before pest, which recurses on the one and keeps some
//! hundred bytes for each of the other, sees the text.
//!
//! The scan cannot tell a comment from a `#` cell of a grid, so it errs towards a greater depth and allows
//! twice the limit. The tree builder applies the exact one.

use crate::error::Result;
use crate::limits::{NESTING, TOKENS};
use crate::source::{FileId, Span};

/// Enough stack for pest and the tree builder to go down one bracket, in an unoptimised build.
const STACK_A_LEVEL: usize = 48 << 10;

/// Runs the parser on enough stack for brackets of this depth.
pub(super) fn with_stack<T>(depth: usize, parse: impl FnOnce() -> T) -> T {
    stacker::maybe_grow((depth + 8) * STACK_A_LEVEL, (depth + 16) * STACK_A_LEVEL, parse)
}

/// An upper bound on the depth.
pub(super) fn check(text: &str, file: FileId) -> Result<usize> {
    let mut depth = 0;
    let mut deepest = 0;
    let mut in_string = false;
    let mut closed_grid = false;
    let mut depth_at_hash: Option<usize> = None;
    let mut tokens = 0;
    let mut in_word = false;
    for (at, byte) in text.bytes().enumerate() {
        let is_place = byte.is_ascii_alphanumeric() || !byte.is_ascii() || matches!(byte, b'_' | b'?');
        tokens += usize::from(if is_place { !in_word } else { byte.is_ascii_punctuation() && byte != b'.' });
        in_word = is_place;
        TOKENS.check(tokens).map_err(|error| error.at(Span::new(file, at..text.ceil_char_boundary(at + 1))))?;
        match byte {
            b'\n' => {
                depth = depth_at_hash.take().filter(|_| !closed_grid).unwrap_or(depth);
                (in_string, closed_grid) = (false, false);
            }
            b'"' => in_string = !in_string,
            b'}' if in_string => closed_grid = true,
            _ if in_string && !closed_grid => {}
            b'#' => depth_at_hash = depth_at_hash.or(Some(depth)),
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => {
                closed_grid |= byte == b'}' && depth_at_hash.is_some();
                depth -= usize::from(!in_string && depth > depth_at_hash.unwrap_or(0));
            }
            _ => {}
        }
        deepest = deepest.max(depth);
        if depth > 2 * NESTING.most {
            return Err(NESTING.error().at(Span::new(file, at..at + 1)));
        }
    }
    Ok(deepest)
}
