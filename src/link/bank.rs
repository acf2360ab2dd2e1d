//! The shapes at the end of a link: `//` and the letter of a usual set, or their number and then each of them.
//!
//! A shape is its width, its height, and a bit for each cell of that rectangle.

use super::argument::{Argument, BLANK};
use super::format::Format;
use super::stream::{Stream, in_digits, unreadable};
use crate::error::Result;

const MOST_SHAPES: usize = 1000;

/// Rows and columns, counted from 1.
type Shape = Vec<(i32, i32)>;

fn read_shape(text: &str) -> Option<Shape> {
    let (width, bits): (usize, Vec<bool>) = match text.split_once(':') {
        Some((width, bits)) => (width.parse().ok()?, bits.chars().map(|bit| bit == '1').collect()),
        None => {
            let mut stream = Stream::new(text);
            let width = stream.number(36, 1)?;
            let area = width * stream.number(36, 1)?;
            (width, Format::BITS.read(&mut stream, area).ok()?.iter().map(|bit| bit != BLANK).collect())
        }
    };
    let cell = |at: usize| Some((at.checked_div(width)? as i32 + 1, (at % width) as i32 + 1));
    (0..bits.len()).filter(|&at| bits[at]).map(cell).collect::<Option<Shape>>().filter(|shape| !shape.is_empty())
}

fn read_shapes(stream: &mut Stream) -> Option<Vec<Shape>> {
    let count = stream.field().parse().ok().filter(|&count: &usize| count <= MOST_SHAPES)?;
    (0..count).map(|_| read_shape(stream.field())).collect()
}

fn write_shape(shape: &Shape) -> Option<String> {
    let rows = || shape.iter().map(|cell| cell.0);
    let columns = || shape.iter().map(|cell| cell.1);
    let rows = rows().min()?..=rows().max()?;
    let columns = columns().min()?..=columns().max()?;
    let size = in_digits(columns.clone().count(), 36, 1)? + &in_digits(rows.clone().count(), 36, 1)?;
    let cells = rows.flat_map(|row| columns.clone().map(move |column| (row, column)));
    let bits: Vec<&str> = cells.map(|cell| if shape.contains(&cell) { "1" } else { BLANK }).collect();
    Some(size + &Format::BITS.write(&bits).ok()?)
}

fn write_shapes(shapes: Vec<Shape>) -> Option<String> {
    let mut text = format!("/{}", shapes.len());
    for shape in &shapes {
        text += &format!("/{}", write_shape(shape)?);
    }
    Some(text)
}

/// A list of shapes, each a list of cells.
pub(super) fn read_bank(stream: &mut Stream) -> Result<Argument> {
    let rest = stream.rest();
    stream.skip('/');
    let cells =
        |shape: Shape| Argument::List(shape.into_iter().map(|(row, column)| Argument::Cell(row, column)).collect());
    let bank = match stream.skip('/').then(|| stream.take()) {
        Some(Some('p')) => Some(Argument::Expression("polyominoes(5)")),
        Some(Some('t')) => Some(Argument::Expression("polyominoes(4)")),
        Some(Some('d')) => Some(Argument::Expression("join(polyominoes(4), polyominoes(4))")),
        Some(Some('z')) => Some(Argument::List(Vec::new())),
        Some(_) => None,
        None => read_shapes(stream).map(|shapes| Argument::List(shapes.into_iter().map(cells).collect())),
    };
    bank.ok_or_else(|| unreadable(rest))
}

pub(super) fn write_bank(bank: &Argument) -> Option<String> {
    let Argument::List(shapes) = bank else { return None };
    let cell = |cell: &Argument| if let Argument::Cell(row, column) = *cell { Some((row, column)) } else { None };
    let shape =
        |shape: &Argument| if let Argument::List(cells) = shape { cells.iter().map(cell).collect() } else { None };
    write_shapes(shapes.iter().map(shape).collect::<Option<_>>()?)
}

/// The lengths of straight ships.
pub(super) fn read_fleet(stream: &mut Stream) -> Result<Argument> {
    let rest = stream.rest();
    stream.skip('/');
    // One of the longest ships, two of the next, and so on.
    let usual = |longest: usize| (1..=longest).flat_map(|count| vec![longest + 1 - count; count]).collect();
    let length = |ship: Shape| {
        let follows = |step| ship.array_windows().all(|[a, b]| (b.0 - a.0, b.1 - a.1) == step);
        (follows((0, 1)) || follows((1, 0))).then_some(ship.len())
    };
    let lengths: Option<Vec<usize>> = match stream.skip('/').then(|| stream.take()) {
        Some(Some('c')) => Some(usual(3)),
        Some(Some('d')) => Some(usual(4)),
        Some(Some('e')) => Some(usual(5)),
        Some(Some('z')) => Some(Vec::new()),
        Some(_) => None,
        None => read_shapes(stream).and_then(|ships| ships.into_iter().map(length).collect()),
    };
    let lengths = lengths.ok_or_else(|| unreadable(rest).help("puzc's ships are all straight"))?;
    Ok(Argument::List(lengths.iter().map(|length| Argument::Entry(length.to_string())).collect()))
}

pub(super) fn write_fleet(fleet: &Argument) -> Option<String> {
    let Argument::List(lengths) = fleet else { return None };
    let ship = |length: &Argument| {
        let Argument::Entry(length) = length else { return None };
        Some((1..=i32::from(length.parse::<u8>().ok()?)).map(|column| (1, column)).collect())
    };
    write_shapes(lengths.iter().map(ship).collect::<Option<_>>()?)
}
