//! Tells a text's encoding from its bytes, and refuses what is not text.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::{Error, Result};

const SIGNATURES: [(&[u8], &str); 6] = [
    (b"%PDF-", "a PDF document"),
    (b"PK\x03\x04", "a zip archive, such as a spreadsheet or a word processor's document"),
    (b"\x1f\x8b", "a gzip archive"),
    (b"\x89PNG", "a PNG image"),
    (b"\xff\xd8\xff", "a JPEG image"),
    (b"{\\rtf", "an RTF document"),
];

/// The encoding that the start of a file shows, if it shows one.
pub(super) fn sniff(head: &[u8]) -> Result<Option<&'static Encoding>> {
    const CROSSWORD: &[u8] = b"ACROSS&DOWN\0";
    if head.windows(CROSSWORD.len()).any(|window| window == CROSSWORD) {
        let help = "crosswords use the extension .puz too, but puzc does not solve them";
        return Err(Error::input("this is an Across Lite crossword").help(help));
    }
    if let Some((_, name)) = SIGNATURES.iter().find(|(signature, _)| head.starts_with(signature)) {
        return Err(Error::input(format!("this is {name}, not plain text")).help("save the puzzle as text or CSV"));
    }
    if head.starts_with(b"\xff\xfe\0\0") || head.starts_with(b"\0\0\xfe\xff") {
        return Err(Error::input("this text is in UTF-32").help("save it as UTF-8"));
    }
    Ok(Encoding::for_bom(head).map(|(encoding, _)| encoding).or_else(|| unmarked_utf16(head)))
}

/// UTF-16 shows in ASCII characters that each have a zero byte on the same side.
fn unmarked_utf16(head: &[u8]) -> Option<&'static Encoding> {
    let units = head.as_chunks::<2>().0;
    // With their bytes swapped, `%` and `0` are box drawing's `─` and the ideographic space.
    let is_ascii = |byte: u8| byte.is_ascii_whitespace() || byte.is_ascii_graphic() && !matches!(byte, b'%' | b'0');
    let little = units.iter().filter(|&&[low, high]| high == 0 && is_ascii(low)).count();
    let big = units.iter().filter(|&&[high, low]| high == 0 && is_ascii(low)).count();
    (little.max(big) * 16 > units.len() && !units.contains(&[0, 0])).then_some(match little >= big {
        true => UTF_16LE,
        false => UTF_16BE,
    })
}

/// One line as text: UTF-8, or else Windows-1252. A stream cannot be judged whole, and a file may mix the two.
pub(super) fn decode_line(bytes: &[u8]) -> Result<String> {
    if bytes.contains(&0) {
        return Err(Error::input("this is a binary file, not text"));
    }
    if let Ok(text) = str::from_utf8(bytes) {
        return Ok(text.to_owned());
    }
    // Western text seldom has four accented letters together. Words in other code pages have little else.
    let code = bytes.split(|&byte| byte == b'#').next().unwrap_or(bytes);
    let is_foreign = code.windows(4).any(|four| four.iter().all(|&byte| byte >= 0xc0));
    if is_foreign {
        return Err(Error::input("this line is in an encoding that puzc does not read").help("save the file as UTF-8"));
    }
    Ok(WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned())
}
