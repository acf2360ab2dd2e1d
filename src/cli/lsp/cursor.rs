//! What stands around a cursor: a word, and the call that it is in.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

/// A call is looked for within this many lines above.
const LINES_BACK: usize = 40;

pub(super) struct Call<'a> {
    pub name: &'a str,
    /// How many arguments come before the cursor's.
    pub position: usize,
    /// The name of the cursor's argument, if it has one.
    pub label: Option<&'a str>,
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || is_combining_mark(c)
}

pub(super) fn word_at(text: &str, offset: usize) -> Range<usize> {
    text[..offset].trim_end_matches(is_in_word).len()..text.len() - text[offset..].trim_start_matches(is_in_word).len()
}

/// The innermost call whose bracket is open.
pub(super) fn call_at(text: &str, offset: usize) -> Option<Call<'_>> {
    let start = text[..offset].rmatch_indices('\n').nth(LINES_BACK).map_or(0, |(at, _)| at);
    // One for each open bracket. Only that of a call has a name.
    let mut open: Vec<Call> = Vec::new();
    let mut closers: &[char] = &[];
    for (at, c) in text[start..offset].char_indices() {
        let word = || &text[word_at(text, start + at)];
        match (c, open.last_mut()) {
            _ if closers.contains(&c) => closers = &[],
            _ if !closers.is_empty() => {}
            ('"', _) => closers = &['"', '\n'],
            ('#', _) => closers = &['\n'],
            ('(', _) => open.push(Call { name: word(), position: 0, label: None }),
            ('[' | '{', _) => open.push(Call { name: "", position: 0, label: None }),
            (')' | ']' | '}', _) => _ = open.pop(),
            (',', Some(call)) => *call = Call { position: call.position + 1, label: None, ..*call },
            (':', Some(call)) => call.label = Some(word()),
            _ => {}
        }
    }
    open.into_iter().rfind(|call| !call.name.is_empty())
}
