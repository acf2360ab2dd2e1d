//! A kakuro in a link: its cells without the top row and the left column, and then the sums that stand in those.

use super::argument::BLANK;
use super::format::Format;
use super::stream::{Stream, in_digits, unreadable};
use crate::error::Result;

const BLOCK: &str = "#";
const INNER: Format = Format::words(20, read_block, write_block);

/// Empty for none.
fn read_sum(stream: &mut Stream) -> Option<String> {
    let sum = match stream.take()? {
        '-' | '0' => return Some(String::new()),
        capital @ 'A'..='Z' => capital.to_digit(36)? + 10,
        small => small.to_digit(20)?,
    };
    Some(sum.to_string())
}

fn write_sum(sum: &str) -> Option<String> {
    if sum.is_empty() {
        return Some("-".into());
    }
    match sum.parse().ok()? {
        0 => None,
        sum @ 1..20 => in_digits(sum, 20, 1),
        sum => Some(in_digits(sum - 10, 36, 1)?.to_uppercase()),
    }
}

pub(super) fn block(down: &str, across: &str) -> String {
    if down.is_empty() && across.is_empty() { BLOCK.into() } else { format!("{down}\\{across}") }
}

fn sums(block: &str) -> Option<(&str, &str)> {
    if block == BLOCK { Some(("", "")) } else { block.split_once('\\') }
}

fn read_block(stream: &mut Stream) -> Option<String> {
    if stream.skip('.') { Some(BLOCK.into()) } else { Some(block(&read_sum(stream)?, &read_sum(stream)?)) }
}

fn write_block(block: &str) -> Option<String> {
    match sums(block)? {
        ("", "") => Some(".".into()),
        (down, across) => Some(write_sum(down)? + &write_sum(across)?),
    }
}

/// The entries of a grid with one more row and column.
pub(super) fn read(stream: &mut Stream, height: usize, width: usize) -> Result<Vec<String>> {
    let inner = INNER.read(stream, height * width)?;
    let mut outer_sum = |first: &str| {
        let rest = stream.rest();
        stream.is_cut |= first == BLANK && stream.is_at_break();
        if first != BLANK || stream.is_at_break() {
            Ok(String::new())
        } else {
            read_sum(stream).ok_or_else(|| unreadable(rest))
        }
    };
    let mut entries = vec![BLOCK.into()];
    for first in &inner[..width] {
        entries.push(block(&outer_sum(first)?, ""));
    }
    for row in inner.chunks(width) {
        entries.push(block("", &outer_sum(&row[0])?));
        entries.extend_from_slice(row);
    }
    Ok(entries)
}

/// On failure, the position of an entry that a link cannot hold.
pub(super) fn write(entries: &[&str], width: usize) -> Result<String, usize> {
    let is_inner = |at: &usize| *at >= width && !at.is_multiple_of(width);
    let inner: Vec<usize> = (0..entries.len()).filter(is_inner).collect();
    let mut text = INNER.write(&inner.iter().map(|&at| entries[at]).collect::<Vec<_>>()).map_err(|at| inner[at])?;
    for at in (0..entries.len()).filter(|at| !is_inner(at)) {
        let (down, across) = sums(entries[at]).ok_or(at)?;
        let (sum, unused, first) = if at < width { (down, across, at + width) } else { (across, down, at + 1) };
        let has_run = is_inner(&first) && entries.get(first) == Some(&BLANK);
        if !unused.is_empty() || !(has_run || sum.is_empty()) {
            return Err(at);
        } else if has_run {
            text += &write_sum(sum).ok_or(at)?;
        }
    }
    Ok(text)
}
