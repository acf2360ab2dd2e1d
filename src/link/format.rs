//! The ways in which puzz.link writes one code for each of a row of places. A code is text, such as `12`, `?` or `3n`.

use super::argument::BLANK;
use super::stream::{Stream, in_digits, unreadable};
use super::word::{self, UNKNOWN};
use crate::error::{Error, Result};
use crate::source::excerpt;

type Read = fn(&mut Stream) -> Option<String>;
type Write = fn(&str) -> Option<String>;

#[derive(Clone, Copy)]
pub(super) enum Format {
    /// A word for each code. `first_run` is the digit for one blank, and each later digit stands for one more.
    Words { first_run: Option<usize>, read: Read, write: Write },
    /// One digit for a code and for the blanks after it, up to `most_blanks`. The first `codes` digits have none.
    Spaced { first_code: usize, codes: usize, most_blanks: usize, first_run: usize },
    /// Several places in each digit, where the value `blank` stands for none.
    Packed { base: usize, places: u32, blank: usize },
    /// A digit for the blanks before each code 1, and `.` for [`LONG_GAP`] blanks. The last blanks are left out.
    Skips,
}

const LONG_GAP: usize = 36;

impl Format {
    pub const HEX: Format = Format::words(16, word::read_hex, word::write_hex);
    pub const BITS: Format = Format::Packed { base: 2, places: 5, blank: 0 };

    pub const fn words(first_run: usize, read: Read, write: Write) -> Format {
        Format::Words { first_run: Some(first_run), read, write }
    }

    pub fn named(name: &str) -> Result<Format> {
        Ok(match name {
            "hex" | "hex_pairs" | "side_hex" => Format::HEX,
            "decimal" => Format::words(10, |stream| word::read_digit(stream, 10), |code| word::write_digit(code, 10)),
            "counts" => Format::Spaced { first_code: 0, codes: 5, most_blanks: 2, first_run: 16 },
            "dots" => Format::Spaced { first_code: 1, codes: 2, most_blanks: 7, first_run: 16 },
            "sparse" => Format::Spaced { first_code: 1, codes: 1, most_blanks: 17, first_run: 18 },
            "ternary" | "side_ternary" => Format::Packed { base: 3, places: 3, blank: 0 },
            "bits" => Format::BITS,
            "gaps" => Format::Packed { base: 2, places: 5, blank: 1 },
            "skips" => Format::Skips,
            "arrows" => Format::words(10, word::read_arrow, word::write_arrow),
            "castle" => Format::words(10, word::read_castle, word::write_castle),
            "pearls" => Format::words(16, word::read_pearl, word::write_pearl),
            "tapa" => Format::words(16, word::read_tapa, word::write_tapa),
            "compass" => Format::words(16, word::read_compass, word::write_compass),
            "makaro" => Format::words(16, word::read_makaro, word::write_makaro),
            "side_signs" => Format::words(18, word::read_sign, word::write_sign),
            "pipes" => Format::words(17, word::read_pipe, word::write_pipe),
            "shugaku" => Format::words(6, word::read_pillar, word::write_pillar),
            "base36" => Format::Words {
                first_run: None,
                read: |s| word::read_short(s, 36),
                write: |c| word::write_short(c, 36),
            },
            "base32" => Format::Words {
                first_run: None,
                read: |s| word::read_short(s, 32),
                write: |c| word::write_short(c, 32),
            },
            "tilepaint" => Format::Words {
                first_run: None,
                read: |s| word::read_short(s, 16),
                write: |c| word::write_short(c, 16),
            },
            _ => return Err(Error::input(format!("`{}` is not a format of links", excerpt(name)))),
        })
    }

    /// A layer that the link leaves out is all blanks.
    pub fn read(self, stream: &mut Stream, count: usize) -> Result<Vec<String>> {
        let mut codes = Vec::new();
        while codes.len() < count && !stream.is_at_break() {
            let rest = stream.rest();
            self.read_next(stream, &mut codes).ok_or_else(|| unreadable(rest))?;
        }
        stream.is_cut |= (1..count).contains(&codes.len()) && !matches!(self, Format::Skips);
        codes.resize(count, BLANK.into());
        Ok(codes)
    }

    fn read_next(self, stream: &mut Stream, codes: &mut Vec<String>) -> Option<()> {
        let mut blanks = 0;
        match (self, stream.peek_digit(36)) {
            (Format::Words { first_run: Some(first_run), .. } | Format::Spaced { first_run, .. }, Some(digit))
                if digit >= first_run =>
            {
                stream.take();
                blanks = digit - first_run + 1;
            }
            (Format::Words { read, .. }, _) => codes.push(read(stream)?),
            (Format::Spaced { .. }, None) => codes.push(stream.skip('.').then_some(UNKNOWN)?.into()),
            (Format::Spaced { first_code, codes: choices, most_blanks, .. }, Some(digit)) => {
                stream.take();
                blanks = Some(digit / choices).filter(|&blanks| blanks <= most_blanks)?;
                codes.push((first_code + digit % choices).to_string());
            }
            (Format::Packed { base, places, blank }, _) => {
                let digit = stream.number(base.pow(places) as u32, 1)?;
                let values = (0..places).rev().map(|place| digit / base.pow(place) % base);
                codes.extend(values.map(|value| if value == blank { BLANK.into() } else { value.to_string() }));
            }
            (Format::Skips, Some(gap)) => {
                stream.take();
                codes.resize(codes.len() + gap, BLANK.into());
                codes.push("1".into());
            }
            (Format::Skips, None) => blanks = stream.skip('.').then_some(LONG_GAP)?,
        }
        codes.resize(codes.len() + blanks, BLANK.into());
        Some(())
    }

    /// On failure, the position of a code that the format cannot hold.
    pub fn write(self, codes: &[&str]) -> Result<String, usize> {
        let mut text = String::new();
        let mut at = 0;
        while at < codes.len() {
            let (word, used) = self.write_next(&codes[at..]).map_err(|offset| at + offset)?;
            text += &word;
            at += used;
        }
        Ok(text)
    }

    /// The next word, and for how many codes it stands.
    fn write_next(self, codes: &[&str]) -> Result<(String, usize), usize> {
        let blanks_in = |codes: &[&str], most| codes.iter().take(most).take_while(|&&code| code == BLANK).count();
        let (digit, used) = match self {
            Format::Words { first_run: Some(first_run), .. } | Format::Spaced { first_run, .. }
                if codes[0] == BLANK =>
            {
                let blanks = blanks_in(codes, 36 - first_run);
                (first_run + blanks - 1, blanks)
            }
            Format::Words { write, .. } => return write(codes[0]).map(|word| (word, 1)).ok_or(0),
            Format::Spaced { first_code: 0, .. } if codes[0] == UNKNOWN => return Ok((".".into(), 1)),
            Format::Spaced { first_code, codes: choices, most_blanks, .. } => {
                let rank = (0..choices).find(|rank| (first_code + rank).to_string() == codes[0]).ok_or(0usize)?;
                let blanks = blanks_in(&codes[1..], most_blanks);
                let blanks = if 1 + blanks == codes.len() { most_blanks } else { blanks };
                (blanks * choices + rank, 1 + blanks)
            }
            Format::Packed { base, places, blank } => {
                let mut digit = 0;
                for at in 0..places as usize {
                    let value = match codes.get(at) {
                        None => 0,
                        Some(&BLANK) => blank,
                        Some(code) => code.parse().ok().filter(|&value| value < base && value != blank).ok_or(at)?,
                    };
                    digit = digit * base + value;
                }
                (digit, places as usize)
            }
            Format::Skips => match blanks_in(codes, LONG_GAP) {
                LONG_GAP => return Ok((".".into(), LONG_GAP)),
                gap if gap == codes.len() => return Ok((String::new(), gap)),
                gap if codes[gap] == "1" => (gap, gap + 1),
                gap => return Err(gap),
            },
        };
        Ok((in_digits(digit, 36, 1).expect("each format's digits are below 36"), used))
    }
}
