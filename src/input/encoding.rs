//! Tells a text's encoding from its bytes, and refuses what is not text.
//!
//! `encoding_rs` would link its East Asian tables, which are a twelfth of the web page.

use yore::code_pages::CP1252;

use crate::error::{Error, Result};

const SIGNATURES: [(&[u8], &str); 6] = [
    (b"%PDF-", "a PDF document"),
    (b"PK\x03\x04", "a zip archive, such as a spreadsheet or a word processor's document"),
    (b"\x1f\x8b", "a gzip archive"),
    (b"\x89PNG", "a PNG image"),
    (b"\xff\xd8\xff", "a JPEG image"),
    (b"{\\rtf", "an RTF document"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Encoding {
    Utf8,
    Utf16Little,
    Utf16Big,
}

impl Encoding {
    fn marked_in(head: &[u8]) -> Option<Encoding> {
        let all = [Encoding::Utf8, Encoding::Utf16Little, Encoding::Utf16Big];
        all.into_iter().find(|encoding| head.starts_with(encoding.byte_order_mark()))
    }

    pub fn byte_order_mark(self) -> &'static [u8] {
        match self {
            Encoding::Utf8 => b"\xef\xbb\xbf",
            Encoding::Utf16Little => b"\xff\xfe",
            Encoding::Utf16Big => b"\xfe\xff",
        }
    }

    /// Decodes the bytes and takes them away, but for a last character that more bytes may complete.
    /// A broken sequence becomes U+FFFD, which is refused later wherever it matters.
    pub fn drain(self, bytes: &mut Vec<u8>, is_last: bool) -> String {
        let unit = match self {
            Encoding::Utf16Little => u16::from_le_bytes,
            Encoding::Utf16Big => u16::from_be_bytes,
            Encoding::Utf8 => {
                let open = bytes.utf8_chunks().last().filter(|_| !is_last).map_or(0, |chunk| chunk.invalid().len());
                return String::from_utf8_lossy(bytes.drain(..bytes.len() - open).as_slice()).into_owned();
            }
        };
        let mut units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        units.pop_if(|unit| !is_last && (0xd800..0xdc00).contains(unit));
        bytes.drain(..2 * units.len());
        if is_last && bytes.pop().is_some() {
            units.push(char::REPLACEMENT_CHARACTER as u16);
        }
        String::from_utf16_lossy(&units)
    }
}

/// Another program's output: UTF-8, unless it starts with the mark of another encoding.
pub(crate) fn whole_text(mut bytes: Vec<u8>) -> String {
    let marked = Encoding::marked_in(&bytes);
    bytes.drain(..marked.map_or(0, |encoding| encoding.byte_order_mark().len()));
    marked.unwrap_or(Encoding::Utf8).drain(&mut bytes, true)
}

/// The encoding that the start of a file shows, if it shows one.
pub(super) fn sniff(head: &[u8]) -> Result<Option<Encoding>> {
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
    Ok(Encoding::marked_in(head).or_else(|| unmarked_utf16(head)))
}

/// UTF-16 shows in ASCII characters that each have a zero byte on the same side.
fn unmarked_utf16(head: &[u8]) -> Option<Encoding> {
    let units = head.as_chunks::<2>().0;
    // With their bytes swapped, `%` and `0` are box drawing's `─` and the ideographic space.
    let is_ascii = |byte: u8| byte.is_ascii_whitespace() || byte.is_ascii_graphic() && !matches!(byte, b'%' | b'0');
    let little = units.iter().filter(|&&[low, high]| high == 0 && is_ascii(low)).count();
    let big = units.iter().filter(|&&[high, low]| high == 0 && is_ascii(low)).count();
    (little.max(big) * 16 > units.len() && !units.contains(&[0, 0])).then_some(match little >= big {
        true => Encoding::Utf16Little,
        false => Encoding::Utf16Big,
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
    Ok(CP1252.decode(bytes).into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decoding_agrees_with_encoding_rs_wherever_the_bytes_are_cut() {
        let text = "é😀 数\n";
        let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().chain([0xd800, 0x41]).flat_map(bytes).chain([7]);
        let samples = [
            (Encoding::Utf8, encoding_rs::UTF_8, text.bytes().chain(*b"\xff A\xe6\x95").collect::<Vec<u8>>()),
            (Encoding::Utf16Little, encoding_rs::UTF_16LE, utf16(u16::to_le_bytes).collect()),
            (Encoding::Utf16Big, encoding_rs::UTF_16BE, utf16(u16::to_be_bytes).collect()),
        ];
        for (encoding, reference, bytes) in samples {
            for cut in 0..=bytes.len() {
                let mut held = bytes[..cut].to_vec();
                let start = encoding.drain(&mut held, false);
                held.extend(&bytes[cut..]);
                assert_eq!(start + &encoding.drain(&mut held, true), reference.decode_without_bom_handling(&bytes).0);
            }
        }
        for byte in 0x80..=0xff {
            assert_eq!(decode_line(&[byte]).unwrap(), encoding_rs::WINDOWS_1252.decode(&[byte]).0);
        }
    }
}
