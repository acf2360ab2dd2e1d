//! Unpacks the JSON in a link: lz-string's base 64, in either alphabet, perhaps percent-encoded.
//!
//! The format is LZW, whose output can grow as the square of its input. The `lz-str` crate cannot be told where to
//! stop, so the decoder is here, with a limit.

use std::ops::Range;

use percent_encoding::percent_decode_str;

use crate::error::{Error, Result};
use crate::limits::FILE_BYTES;

/// Whether a line is a link of f-puzzles.
pub(in crate::input) fn is_link(line: &str) -> bool {
    payload(line).is_some()
}

/// Whether a word is a link of SudokuMaker, or one in SudokuPad's own form.
pub(crate) fn is_word_link(word: &str) -> bool {
    sudokumaker_payload(word).is_some() || is_sudokupad(word)
}

pub(super) fn is_sudokupad(word: &str) -> bool {
    sudokupad_payload(word).is_some()
}

/// Whether an address only names a puzzle that a server keeps.
pub(in crate::input) fn is_short_link(address: &str) -> bool {
    const LONGEST: usize = 120;
    let sites = ["sudokupad", "crackingthecryptic", "f-puzzles", "tinyurl"];
    address.len() <= LONGEST && sites.iter().any(|site| after_host(address, site).is_some_and(|rest| !rest.is_empty()))
}

/// What follows the host of an address, if that has `site` in it.
fn after_host<'a>(address: &'a str, site: &str) -> Option<&'a str> {
    let rest = address.split_once("://").filter(|(scheme, _)| scheme.len() <= 5).map_or(address, |(_, rest)| rest);
    let (host, rest) = rest.split_once(['/', '?'])?;
    (starts_with_host(address) && host.contains(site)).then_some(rest)
}

fn sudokumaker_payload(word: &str) -> Option<&str> {
    after_host(word, "sudokumaker")?.split(['?', '&', '#']).find_map(|part| part.strip_prefix("puzzle="))
}

fn sudokupad_payload(word: &str) -> Option<&str> {
    let rest = after_host(word, "sudokupad").or_else(|| after_host(word, "crackingthecryptic"))?;
    let path = rest.strip_prefix("sudoku/").unwrap_or(rest);
    let name = rest.split_once("puzzleid=").map_or(path, |(_, name)| name).split(['&', '?', '#']).next()?;
    let packed = name.strip_prefix("scl").or_else(|| name.strip_prefix("ctc"))?;
    (packed.len() >= SHORTEST).then_some(packed)
}

/// No packed puzzle is shorter.
const SHORTEST: usize = 40;
/// What `{"s`, the start of every such file, packs into.
const START: &str = "N4Ig";
/// What the packed text follows in the links of f-puzzles and in SudokuPad's long form.
const SURE_MARKERS: [&str; 3] = ["/fpuzzles", "=fpuzzles", "?load="];
/// Other addresses have these too, so they count only where packed text follows.
const WEAK_MARKERS: [&str; 5] = ["/fpuz", "=fpuz", "&load=", "?f=", "&f="];

fn payload(line: &str) -> Option<&str> {
    let line = line.trim_start_matches(['<', '"']).trim_end_matches(['>', '"']);
    let address = line.split(' ').next()?;
    let after = |marker: &&str| address.find(marker).map(|at| &line[at + marker.len()..]);
    let is_packed = |text: &&str| text.starts_with(START) && text.len() >= SHORTEST && !text.contains(" =");
    let packed = || SURE_MARKERS.iter().chain(&WEAK_MARKERS).filter_map(after).find(|text| text.starts_with(START));
    let payload = if address.starts_with("http") && address.contains("://")
        || address.contains("f-puzzles.com/") && !address.contains("(\"")
    {
        packed().or_else(|| SURE_MARKERS.iter().find_map(after))
    } else if starts_with_host(address) {
        packed().filter(|text| !text.contains(" ="))
    } else {
        let unprefixed = ["fpuzzles", "fpuz"].iter().find_map(|prefix| line.strip_prefix(prefix));
        Some(unprefixed.unwrap_or(line)).filter(is_packed)
    };
    payload?.split(['&', '?', '#']).next()
}

/// Whether a word starts as `sudokupad.app/` does, with a scheme or without.
fn starts_with_host(address: &str) -> bool {
    let address = address.split_once("//").map_or(address, |(scheme, rest)| {
        if ["", "http:", "https:"].iter().any(|known| scheme.eq_ignore_ascii_case(known)) { rest } else { address }
    });
    let Some((host, _)) = address.split_once(['/', '?']) else { return false };
    host.contains('.') && host.chars().all(|c| c.is_ascii_alphanumeric() || ".-:".contains(c))
}

pub(super) fn unpack(link: &str) -> Result<String> {
    let damaged = || Error::input("this link is damaged or cut short").help("copy all of it again, as one line");
    let sextet = |byte: u8| match byte {
        b'A'..=b'Z' => Some(byte - b'A'),
        b'a'..=b'z' => Some(byte - b'a' + 26),
        b'0'..=b'9' => Some(byte - b'0' + 52),
        // A `+` that went through a form comes out as a space.
        b'+' | b' ' => Some(62),
        b'/' | b'-' => Some(63),
        _ => None,
    };
    // A link that was passed on inside another is encoded twice. The packed text has no `%` of its own.
    let payload = sudokumaker_payload(link).or_else(|| sudokupad_payload(link)).or_else(|| payload(link));
    let decoded = percent_decode_str(payload.ok_or_else(damaged)?).decode_utf8_lossy();
    let sextets = percent_decode_str(&decoded).map_while(sextet);
    let bits = sextets.flat_map(|sextet| (0..6).rev().map(move |bit| usize::from(sextet >> bit & 1)));
    let text = decompress(bits, FILE_BYTES.most).ok_or_else(damaged)?;
    FILE_BYTES.check(text.len())?;
    Ok(String::from_utf16_lossy(&text))
}

/// Stops early once the text is longer than `most`. `None` if the bits are not a whole stream.
fn decompress(mut bits: impl Iterator<Item = usize>, most: usize) -> Option<Vec<u16>> {
    const BYTE: usize = 0;
    const UNIT: usize = 1;
    const END: usize = 2;
    const FIRST_PHRASE: usize = 3;
    let mut read = |width: u32| (0..width).try_fold(0, |number, place| Some(number | bits.next()? << place));
    // Each phrase is a range of the text so far.
    let (mut text, mut phrases) = (Vec::new(), Vec::<Range<usize>>::new());
    let mut previous: Option<usize> = None;
    while text.len() <= most {
        let start = text.len();
        match read((FIRST_PHRASE + phrases.len()).ilog2() + 1)? {
            END => break,
            code @ (BYTE | UNIT) => {
                text.push(read(if code == BYTE { 8 } else { 16 })? as u16);
                phrases.push(start..start + 1);
            }
            code if code - FIRST_PHRASE == phrases.len() => {
                let previous = previous?;
                text.extend_from_within(previous..start);
                text.push(text[previous]);
            }
            code => text.extend_from_within(phrases.get(code - FIRST_PHRASE)?.clone()),
        }
        phrases.extend(previous.replace(start).map(|previous| previous..start + 1));
    }
    Some(text)
}
