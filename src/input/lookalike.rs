//! Warns of a character in a word that looks like something else: a letter of another script, or a times sign.

use super::glance::lines_of;
use super::place::span;
use crate::error::Error;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Script {
    Latin,
    Greek,
    Cyrillic,
}

impl Script {
    const ALL: [Script; 3] = [Script::Latin, Script::Greek, Script::Cyrillic];

    fn of(c: char) -> Option<Script> {
        match c {
            _ if !c.is_alphabetic() => None,
            'A'..='\u{24f}' => Some(Script::Latin),
            '\u{370}'..='\u{3ff}' => Some(Script::Greek),
            '\u{400}'..='\u{52f}' => Some(Script::Cyrillic),
            _ => None,
        }
    }

    fn name(self) -> &'static str {
        ["Latin", "Greek", "Cyrillic"][self as usize]
    }

    /// The script's capitals that look like another's, in the same order for each, with `-` where it has none.
    fn shapes(self) -> &'static str {
        ["ABCEHIJKMNOPSTXYZ---", "ΑΒ-ΕΗΙ-ΚΜΝΟΡ-ΤΧΥΖΓΠΦ", "АВСЕНІЈКМ-ОРЅТХУ-ГПФ"][self as usize]
    }

    fn has_twin_of(self, letter: char, script: Script) -> bool {
        let capital = letter.to_uppercase().next();
        script.shapes().chars().zip(self.shapes().chars()).any(|(own, twin)| Some(own) == capital && twin != '-')
    }
}

pub(super) fn warning(text: &str) -> Option<Error> {
    other_script(text).or_else(|| unspaced_times(text))
}

/// A warning at a small `x` inside a word, where no other letter is small.
fn unspaced_times(text: &str) -> Option<Error> {
    let is_option = |token: &str| ["base", "allow", "leading_zeros", "repeats"].contains(&token);
    let words = || tokens(text).filter(|(_, token)| !is_option(token));
    words().all(|(_, word)| word.chars().all(|c| c == 'x' || !c.is_lowercase())).then_some(())?;
    let inner =
        |(start, word): (usize, &str)| word.find('x').filter(|&at| at > 0 && at + 1 < word.len()).map(|at| start + at);
    let at = words().find_map(inner)?;
    let warning = Error::input("this `x` is read as the letter X");
    Some(warning.help("for times, write `*`, or put spaces round the `x`").at(span(at..at + 1)))
}

/// A warning at the first letter that is not of the puzzle's main script, but looks it.
fn other_script(text: &str) -> Option<Error> {
    if text.is_ascii() {
        return None;
    }
    // In a program, lower-case names are not words.
    let is_program = tokens(text).any(|(at, token)| {
        matches!(token, "var" | "let" | "in") || token.len() > 1 && text[at + token.len()..].starts_with(['(', '['])
    });
    let is_word = |token: &str| {
        let is_cell = token.starts_with('R') && token.chars().filter(|c| !c.is_ascii_digit()).eq("RC".chars());
        let is_option =
            ["base", "allow", "leading_zeros", "repeats", "x"].iter().any(|o| token.eq_ignore_ascii_case(o));
        !(is_option || is_program && (is_cell || token.contains(char::is_lowercase)))
    };
    let letters = || {
        let words = tokens(text).filter(|(_, token)| is_word(token));
        words.flat_map(|(start, word)| {
            word.char_indices().filter_map(move |(at, c)| Some((start + at, c, Script::of(c)?)))
        })
    };
    let mut counts = [0_usize; 3];
    letters().for_each(|(_, _, script)| counts[script as usize] += 1);
    let main = Script::ALL.into_iter().rev().max_by_key(|&script| counts[script as usize])?;
    let (at, letter, script) = letters().find(|&(_, c, script)| script != main && main.has_twin_of(c, script))?;
    let (own, main) = (script.name(), main.name());
    let warning = Error::input(format!("this `{letter}` is {own}, and only looks like the {main} letter"));
    Some(
        warning
            .help("they count as different letters: type the puzzle in one script")
            .at(span(at..at + letter.len_utf8())),
    )
}

/// The names and words outside comments and strings, each with its offset.
fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    lines_of(text).flat_map(|(start, line)| {
        let is_gap = |c: char| !c.is_alphanumeric() && c != '_';
        let (mut next, mut in_string, mut in_comment) = (start, false, false);
        line.split_inclusive(is_gap).filter_map(move |piece| {
            let token = (!in_string && !in_comment).then_some((next, piece.trim_end_matches(is_gap)));
            next += piece.len();
            in_comment |= !in_string && piece.ends_with('#');
            in_string ^= piece.ends_with('"');
            token
        })
    })
}
