//! Makes spaces, dashes, full-width forms and accents uniform, and records how offsets move.
//!
//! Cleaning never reaches across a line end, so a line is the same cleaned alone as cleaned in its file.

use std::sync::Arc;

use unicode_normalization::char::canonical_combining_class;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use crate::source::{Cleaned, Label, Source};

pub(super) fn source(label: &Arc<Label>, first_line: usize, written: String) -> Source {
    let cleaned = clean(&written);
    Source::new(label.clone(), first_line, written, cleaned)
}

fn clean(written: &str) -> Option<Cleaned> {
    if written.bytes().fold(true, |plain, byte| plain & byte.is_ascii() & !matches!(byte, 0x0b | 0x0c)) {
        return None;
    }
    let mut cleaned = Cleaned { text: String::with_capacity(written.len()), shifts: Vec::new() };
    let ends = written.char_indices().filter(|&(at, c)| at > 0 && starts_cluster(c)).map(|(at, _)| at);
    let mut start = 0;
    for end in ends.chain([written.len()]) {
        let before = cleaned.text.len();
        let visible = written[start..end].chars().filter(|&c| !is_invisible(c)).map(uniform);
        match &written[start..end] {
            // Word processors make this of three blanks in a row.
            "…" => cleaned.text += "...",
            ascii if ascii.len() == 1 => cleaned.text.extend(visible),
            _ => cleaned.text.extend(visible.nfc()),
        }
        if cleaned.text.len() - before != end - start {
            cleaned.shifts.push((cleaned.text.len() as u32, end as u32));
        }
        start = end;
    }
    (cleaned.text != written).then_some(cleaned)
}

/// Whether a character never merges with the one before it.
fn starts_cluster(c: char) -> bool {
    c.is_ascii()
        || !is_invisible(c) && canonical_combining_class(c) == 0 && is_nfc_quick([c].into_iter()) != IsNormalized::Maybe
}

fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180e}' | '\u{feff}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'
            | '\u{2066}'..='\u{2069}'
            | '\u{fe00}'..='\u{fe0f}'
    )
}

fn uniform(c: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = 0xff01 - '!' as u32;
    match c {
        '\t' | '\n' => c,
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(c as u32 - FULL_WIDTH_OFFSET).unwrap_or(c),
        '\u{2010}'..='\u{2015}' | '\u{2043}' | '\u{2212}' | '\u{2796}' | '\u{2e3a}' | '\u{2e3b}' => '-',
        '\u{2d7}' | '\u{58a}' | '\u{5be}' | '\u{fe58}' | '\u{fe63}' => '-',
        '\u{201c}'..='\u{201f}' => '"',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}
