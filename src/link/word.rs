//! One clue in a link, for each format that gives it a word of its own. `None` means that there is no such word.

use super::argument::BLANK;
use super::stream::{Stream, in_digits};

/// The code of a clue whose number is not told.
pub(super) const UNKNOWN: &str = "?";
/// In the order of puzz.link's numbers for them, from 1.
const DIRECTIONS: [&str; 4] = ["n", "s", "w", "e"];
/// From `a` on.
const PIPES: [&str; 7] = ["nsew", "ns", "ew", "ne", "nw", "sw", "se"];
/// The letter for each way in which the cell above or to the left compares with its neighbour.
const SIGNS: [(char, &str); 2] = [('g', "<"), ('h', ">")];
/// The sign before a long number, how many digits follow, and what is added to them.
const LONG_NUMBERS: [(char, usize, usize); 7] =
    [('-', 2, 0), ('+', 3, 0), ('=', 3, 4096), ('@', 3, 8192), ('%', 3, 8192), ('*', 4, 12240), ('$', 5, 77776)];

pub(super) fn read_digit(stream: &mut Stream, base: u32) -> Option<String> {
    if stream.skip('.') { Some(UNKNOWN.into()) } else { Some(stream.number(base, 1)?.to_string()) }
}

pub(super) fn write_digit(code: &str, base: u32) -> Option<String> {
    if code == UNKNOWN { Some(".".into()) } else { in_digits(code.parse().ok()?, base, 1) }
}

pub(super) fn read_hex(stream: &mut Stream) -> Option<String> {
    match LONG_NUMBERS.iter().find(|(sign, ..)| stream.skip(*sign)) {
        Some(&(_, digits, least)) => Some((least + stream.number(16, digits)?).to_string()),
        None => read_digit(stream, 16),
    }
}

pub(super) fn write_hex(code: &str) -> Option<String> {
    let long = |&(sign, digits, least): &(char, usize, usize)| {
        Some(format!("{sign}{}", in_digits(code.parse::<usize>().ok()?.checked_sub(least)?, 16, digits)?))
    };
    write_digit(code, 16).or_else(|| LONG_NUMBERS.iter().find_map(long))
}

pub(super) fn read_sign(stream: &mut Stream) -> Option<String> {
    match SIGNS.iter().find(|(letter, _)| stream.skip(*letter)) {
        Some(&(_, sign)) => Some(sign.into()),
        None => read_hex(stream),
    }
}

pub(super) fn write_sign(code: &str) -> Option<String> {
    match SIGNS.iter().find(|(_, sign)| *sign == code) {
        Some((letter, _)) => Some(letter.to_string()),
        None => write_hex(code),
    }
}

/// One digit, or `-` and two, or `.` for a blank.
pub(super) fn read_short(stream: &mut Stream, base: u32) -> Option<String> {
    if stream.skip('.') {
        return Some(BLANK.into());
    } else if stream.skip('%') || stream.skip('@') {
        return Some(UNKNOWN.into());
    }
    let digits = if stream.skip('-') { 2 } else { 1 };
    Some(stream.number(base, digits)?.to_string())
}

pub(super) fn write_short(code: &str, base: u32) -> Option<String> {
    match code {
        BLANK if base != 32 => Some(".".into()),
        UNKNOWN if base == 36 => Some("@".into()),
        _ => {
            let number = code.parse().ok()?;
            in_digits(number, base, 1).or_else(|| Some(format!("-{}", in_digits(number, base, 2)?)))
        }
    }
}

pub(super) fn read_arrow(stream: &mut Stream) -> Option<String> {
    if stream.skip('+') {
        return Some("+".into());
    }
    let is_long = stream.skip('-');
    let first = stream.number(10, 1)?;
    let number = match first {
        0..5 if is_long => stream.number(16, 3)?.to_string(),
        0..5 => read_digit(stream, 16)?,
        _ => stream.number(16, 2)?.to_string(),
    };
    Some(number + (first % 5).checked_sub(1).map_or("", |direction| DIRECTIONS[direction]))
}

pub(super) fn write_arrow(code: &str) -> Option<String> {
    if code == "+" {
        return Some(code.into());
    }
    let pointing = DIRECTIONS.iter().zip(1..).find_map(|(letter, at)| Some((code.strip_suffix(letter)?, at)));
    let (number, direction) = pointing.unwrap_or((code, 0));
    let longer = |digits| in_digits(number.parse().ok()?, 16, digits);
    (write_digit(number, 16).map(|digit| format!("{direction}{digit}")))
        .or_else(|| Some(format!("{}{}", direction + 5, longer(2)?)))
        .or_else(|| Some(format!("-{direction}{}", longer(3)?)))
}

const WALL_COLOURS: [&str; 3] = ["g", "w", "b"];

pub(super) fn read_castle(stream: &mut Stream) -> Option<String> {
    let colour = WALL_COLOURS[stream.number(3, 1)?];
    let arrow = read_arrow(stream)?;
    Some(if arrow == UNKNOWN { colour.into() } else { format!("{colour}{arrow}") })
}

pub(super) fn write_castle(code: &str) -> Option<String> {
    let (arrow, colour) =
        WALL_COLOURS.iter().zip(0..).find_map(|(letter, at)| Some((code.strip_prefix(letter)?, at)))?;
    Some(format!("{colour}{}", write_arrow(if arrow.is_empty() { UNKNOWN } else { arrow })?))
}

/// Twice the number, and one more for black.
pub(super) fn read_pearl(stream: &mut Stream) -> Option<String> {
    let value: usize = read_hex(stream)?.parse().ok()?;
    let colour = ["w", "b"][value % 2];
    Some(if value < 2 { colour.into() } else { format!("{colour}{}", value / 2) })
}

pub(super) fn write_pearl(code: &str) -> Option<String> {
    let number = match code.strip_prefix(['w', 'b'])? {
        "" | UNKNOWN => 0,
        number => number.parse::<u16>().ok().filter(|&number| number > 0)?,
    };
    write_hex(&(2 * u32::from(number) + u32::from(code.starts_with('b'))).to_string())
}

/// For clues of two, three and four lengths: the first word, and the base in which the lengths are digits.
const TAPA_CLUES: [(usize, usize); 3] = [(360, 6), (396, 4), (460, 2)];

pub(super) fn read_tapa(stream: &mut Stream) -> Option<String> {
    if stream.skip('9') {
        return Some("1_1_1_1".into());
    } else if stream.peek_digit(36).is_none_or(|digit| digit < 9) {
        return read_digit(stream, 9);
    }
    let word = stream.number(36, 2)?;
    let (&(first, base), count) = TAPA_CLUES.iter().zip(2..5).rfind(|((first, _), _)| word >= *first)?;
    let digits = in_digits(word - first, base as u32, count)?.replace('0', UNKNOWN);
    Some(digits.chars().map(String::from).collect::<Vec<_>>().join("_"))
}

pub(super) fn write_tapa(code: &str) -> Option<String> {
    let lengths: Vec<&str> = code.split('_').collect();
    let Some(at) = lengths.len().checked_sub(2) else { return write_digit(code, 9) };
    let &(first, base) = TAPA_CLUES.get(at)?;
    let mut word = 0;
    for length in lengths {
        let digit =
            if length == UNKNOWN { 0 } else { length.parse().ok().filter(|length| (1..base).contains(length))? };
        word = word * base + digit;
    }
    if code == "1_1_1_1" { Some("9".into()) } else { in_digits(first + word, 36, 2) }
}

pub(super) fn read_compass(stream: &mut Stream) -> Option<String> {
    if stream.skip('_') {
        return Some("#".into());
    }
    Some(DIRECTIONS.iter().map(|_| read_hex(stream)).collect::<Option<Vec<_>>>()?.join("_"))
}

pub(super) fn write_compass(code: &str) -> Option<String> {
    match code.split('_').count() {
        4 => code.split('_').map(write_hex).collect(),
        _ => (code == "#").then(|| "_".into()),
    }
}

/// A number less one, or a letter for a block and its arrow.
pub(super) fn read_makaro(stream: &mut Stream) -> Option<String> {
    if stream.skip('-') {
        return Some((stream.number(10, 2)? + 1).to_string());
    }
    Some(match stream.number(15, 1)? {
        digit @ 0..10 => (digit + 1).to_string(),
        10 => "#".into(),
        digit => DIRECTIONS[digit - 11].into(),
    })
}

pub(super) fn write_makaro(code: &str) -> Option<String> {
    if let Some(block) = std::iter::once("#").chain(DIRECTIONS).position(|block| block == code) {
        return in_digits(10 + block, 16, 1);
    }
    let number = code.parse::<usize>().ok()?.checked_sub(1)?;
    in_digits(number, 10, 1).or_else(|| Some(format!("-{}", in_digits(number, 10, 2)?)))
}

pub(super) fn read_pipe(stream: &mut Stream) -> Option<String> {
    if stream.skip('.') { Some(UNKNOWN.into()) } else { Some(PIPES[stream.number(17, 1)?.checked_sub(10)?].into()) }
}

pub(super) fn write_pipe(code: &str) -> Option<String> {
    let is_same = |pipe: &&str| pipe.len() == code.len() && pipe.chars().all(|exit| code.contains(exit));
    if code == UNKNOWN { Some(".".into()) } else { in_digits(10 + PIPES.iter().position(is_same)?, 17, 1) }
}

pub(super) fn read_pillar(stream: &mut Stream) -> Option<String> {
    if stream.skip('5') { Some(UNKNOWN.into()) } else { Some(stream.number(5, 1)?.to_string()) }
}

pub(super) fn write_pillar(code: &str) -> Option<String> {
    if code == UNKNOWN { Some("5".into()) } else { in_digits(code.parse().ok()?, 5, 1) }
}
