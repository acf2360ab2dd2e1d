//! Unpacks the JSON in a link: lz-string's `compressToBase64`, perhaps percent-encoded.
//!
//! The format is LZW, whose output can grow as the square of its input. The `lz-str` crate cannot be told where to
//! stop, so the decoder is here, with a limit.

use std::ops::Range;

use percent_encoding::percent_decode_str;

use crate::error::{Error, Result};
use crate::limits::FILE_BYTES;

pub(in crate::input) fn is_link(line: &str) -> bool {
    payload(line).is_some()
}

fn payload(line: &str) -> Option<&str> {
    // What `{"s`, the start of every such file, packs into.
    const START: &str = "N4Ig";
    const SHORTEST: usize = 40;
    let line = line.trim_start_matches(['<', '"']).trim_end_matches(['>', '"']);
    let address = line.split(' ').next()?;
    let after = |marker: &str| address.find(marker).map(|at| &line[at + marker.len()..]);
    let is_packed = |text: &&str| text.starts_with(START) && text.len() >= SHORTEST && !text.contains(" =");
    let is_address = address.starts_with("http") && address.contains("://") || address.contains("f-puzzles.com/");
    let payload = match is_address {
        true => after("/fpuzzles").or_else(|| after("=fpuzzles")).or_else(|| after("?load=")),
        false => Some(line.strip_prefix("fpuzzles").unwrap_or(line)).filter(is_packed),
    };
    payload?.split(['&', '?', '#']).next()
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
    let sextets = percent_decode_str(payload(link).ok_or_else(damaged)?).map_while(sextet);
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
