//! ISS's regular expressions, which differ from puzc's in small ways.

use percent_encoding::percent_decode_str;

use super::arguments::Arguments;
use super::bits::Bits;
use super::shape::{Shape, is_line, spread};
use super::translation::Translation;
use crate::error::Result;
use crate::limits::TEXT_BYTES;
use crate::source::excerpt;

pub(super) fn add(out: &mut Translation, arguments: Arguments) -> Result<()> {
    let written = unpack(arguments.word(0)).ok_or_else(|| arguments.error("has a damaged pattern"))?;
    let within_limit = |text: &str| TEXT_BYTES.check(text.len()).map_err(|error| error.at(arguments.span));
    within_limit(&written)?;
    let pattern = rewritten(&written, arguments.shape).ok_or_else(|| {
        let help = "a pattern has this puzzle's digits, `.`, `[...]`, `(...)`, `|`, `*`, `+`, `?` and `{m,n}`";
        arguments.error(format_args!("has a pattern that is not valid: `{}`", excerpt(&written))).help(help)
    })?;
    within_limit(&pattern)?;
    for words in arguments.words_from(1).split(String::is_empty).filter(|words| !words.is_empty()) {
        let cells = arguments.cells(words)?;
        if is_line(&cells) {
            out.add(format!("regex(\"{pattern}\", {})", spread(&cells)));
        } else {
            out.add(format!("matches({}, \"{pattern}\")", arguments.shape.values(&cells)));
        }
    }
    Ok(())
}

/// A pattern is in Base64, or in an older spelling percent-encoded. Spaces mean nothing in it.
fn unpack(packed: &str) -> Option<String> {
    let bytes: Vec<u8> = if packed.contains('%') {
        percent_decode_str(packed).collect()
    } else {
        let mut bits = Bits::of(packed)?;
        std::iter::from_fn(|| bits.take(8)).map(|byte| byte as u8).collect()
    };
    Some(String::from_utf8_lossy(&bytes).split_whitespace().collect())
}

/// Puts digits past 9 in capitals, and brackets a repetition that is repeated: in ISS, `1+?` is `(1+)?`.
fn rewritten(pattern: &str, shape: &Shape) -> Option<String> {
    let mut text = String::new();
    let mut open_groups = Vec::new();
    // Where the item before this starts in `text`, and whether it ends in a repetition.
    let mut item: Option<(usize, bool)> = None;
    let mut rest = pattern;
    while let Some(sign) = rest.chars().next() {
        let length = match sign {
            '[' => rest.find(']')? + 1,
            '{' => rest.find('}')? + 1,
            _ => sign.len_utf8(),
        };
        let token = &rest[..length];
        rest = &rest[length..];
        item = match sign {
            '(' => {
                open_groups.push(text.len());
                None
            }
            '|' => None,
            ')' => Some((open_groups.pop()?, false)),
            '*' | '+' | '?' | '{' if sign != '{' || are_bounds(&token[1..length - 1]) => {
                let (start, is_repeated) = item?;
                if is_repeated {
                    text.insert(start, '(');
                    text.push(')');
                }
                Some((start, true))
            }
            '[' if is_class(&token[1..length - 1], shape) => Some((text.len(), false)),
            _ if sign == '.' || is_digit(sign, shape) => Some((text.len(), false)),
            _ => return None,
        };
        text += &token.to_ascii_uppercase();
    }
    open_groups.is_empty().then_some(text)
}

fn is_digit(sign: char, shape: &Shape) -> bool {
    sign.to_digit(36).is_some_and(|digit| shape.digits().contains(&(digit as i32)))
}

fn is_class(inside: &str, shape: &Shape) -> bool {
    let mut rest = inside.strip_prefix('^').unwrap_or(inside).as_bytes();
    if rest.is_empty() {
        return false;
    }
    loop {
        let (signs, after) = match rest {
            [] => return true,
            [first, b'-', last, after @ ..] => (*first..=*last, after),
            [sign, after @ ..] => (*sign..=*sign, after),
        };
        if signs.is_empty() || !signs.into_iter().all(|sign| is_digit(char::from(sign), shape)) {
            return false;
        }
        rest = after;
    }
}

/// Whether this is `m`, `m,` or `m,n`.
fn are_bounds(inside: &str) -> bool {
    let number = |text: &str| text.parse::<u16>().ok().filter(|_| !text.starts_with('+'));
    match inside.split_once(',') {
        None => number(inside).is_some(),
        Some((least, "")) => number(least).is_some(),
        Some((least, most)) => number(least).zip(number(most)).is_some_and(|(least, most)| least <= most),
    }
}
