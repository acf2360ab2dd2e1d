//! Prose in any script, broken into lines. SVG does not wrap text and its font is the viewer's, so widths are generous
//! estimates.

use unicode_linebreak::linebreaks;
use unicode_width::UnicodeWidthChar;

use super::figure::{Colour, Figure};
use crate::source::inert;

/// From one line to the next, as a multiple of the font size.
pub(super) const LEADING: f64 = 1.3;
const PROSE: Colour = Colour::Grey(0x20);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Setting {
    /// Centred and bold.
    Title,
    /// Centred and slanted.
    Byline,
    /// From the side on which its script starts.
    Body,
}

/// As a fraction of the font size.
fn advance(c: char) -> f64 {
    match (c, c.width()) {
        (_, Some(0)) => 0.0,
        (_, Some(2..)) | ('m' | 'w' | 'M' | 'W' | '@' | '%' | '—' | '…', _) => 1.0,
        (' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '\'', _) => 0.32,
        ('f' | 'r' | 't' | '-' | '(' | ')', _) => 0.41,
        ('a'..='z' | '0'..='9', _) => 0.62,
        _ => 0.78,
    }
}

/// Lines no longer than `room` font sizes. A word that is longer still is cut.
fn wrapped(text: &str, room: f64) -> Vec<&str> {
    let mut lines = Vec::new();
    let mut breaks = linebreaks(text).map(|(at, _)| at).peekable();
    let (mut start, mut last_break) = (0, 0);
    let mut width = 0.0;
    for (at, c) in text.char_indices() {
        if breaks.next_if_eq(&at).is_some() {
            last_break = at;
        }
        while width + advance(c) > room && c != ' ' && advance(c) > 0.0 && at > start {
            let end = if last_break > start { last_break } else { at };
            lines.push(text[start..end].trim_end());
            start = end;
            width = text[start..at].chars().map(advance).sum();
        }
        width += advance(c);
    }
    lines.push(text[start..].trim_end());
    lines
}

/// Whether the first letter is of Hebrew, Arabic or another script that runs from the right.
fn runs_leftwards(text: &str) -> bool {
    let first = text.chars().find(|c| c.is_alphabetic());
    matches!(
        first,
        Some(
            '\u{590}'..='\u{8ff}'
            | '\u{fb1d}'..='\u{fdff}'
            | '\u{fe70}'..='\u{feff}'
            | '\u{10800}'..='\u{10fff}'
            | '\u{1e800}'..='\u{1efff}',
        )
    )
}

/// A paragraph that is exactly `width` wide.
pub(super) fn set(text: &str, size: f64, width: f64, setting: Setting) -> Figure {
    const BOLD: f64 = 1.15;
    let text = inert(text.trim());
    let is_leftwards = runs_leftwards(&text);
    let (x, room, looks) = match setting {
        Setting::Title => (width / 2.0, width / BOLD, r#" font-weight="bold""#),
        Setting::Byline => (width / 2.0, width, r#" font-style="italic""#),
        Setting::Body => (if is_leftwards { width } else { 0.0 }, width, r#" text-anchor="start""#),
    };
    let looks = format!("{looks}{}", if is_leftwards { r#" direction="rtl""# } else { "" });
    let mut figure = Figure::default();
    for (at, line) in wrapped(&text, room / size).into_iter().enumerate() {
        let y = (at as f64 + 0.5) * size * LEADING;
        figure.cover([width / 2.0, y], width, size * LEADING);
        figure.inscribe(line, [x, y], size, PROSE, &looks);
    }
    figure
}
