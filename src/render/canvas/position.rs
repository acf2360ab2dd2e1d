//! The canvas of a position: numbered margins, signs for what is open or empty, and brackets around highlights.

use std::collections::BTreeSet;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::{Canvas, DOWN, LEFT, RIGHT, Spot, UP, has_inner_bend};
use crate::model::key::Point;
use crate::render::position::{Candidate, Emphasis, Note, Pencil, Sight, State};

/// Something that the key explains.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::render) enum Sign {
    Brackets(Emphasis),
    Struck,
    Open,
    Empty,
    NoLine,
}

impl Sign {
    pub fn key(signs: &BTreeSet<Sign>) -> String {
        let others = [Sign::Struck, Sign::Open, Sign::Empty, Sign::NoLine];
        let used = Emphasis::ALL.map(Sign::Brackets).into_iter().chain(others).filter(|sign| signs.contains(sign));
        used.map(Sign::explained).collect::<Vec<_>>().join("   ")
    }

    fn explained(self) -> String {
        match self {
            Sign::Brackets(emphasis) => {
                let [open, close] = emphasis.brackets();
                format!("{open} {close} {}", emphasis.words())
            }
            Sign::Struck => "~ removed".into(),
            Sign::Open => "_ open".into(),
            Sign::Empty => "· empty".into(),
            Sign::NoLine => "× no line".into(),
        }
    }
}

/// What one spot shows. It stands at the right of its column, and its brackets take the room on either side.
struct Piece {
    text: String,
    /// On the screen, where a style takes no room.
    width: usize,
    emphasis: Option<Emphasis>,
    /// What leads up to it from the left: a line, or a space.
    lead: char,
    block: Option<char>,
}

impl Piece {
    fn bracket_width(&self) -> usize {
        usize::from(self.emphasis.is_some())
    }
}

/// `None` if the picture has nothing to show in characters, or is too large. The signs used are added to `signs`.
pub(in crate::render) fn draw_position(sight: &Sight, styled: bool, signs: &mut BTreeSet<Sign>) -> Option<String> {
    let noted: Vec<Point> = sight.notes.keys().copied().collect();
    let canvas = Canvas::of(&sight.visible, &noted)?;
    let spots: Vec<&[Spot]> = canvas.spots.chunks(canvas.width).collect();
    let is_airy =
        canvas.is_airy || noted.iter().any(|point| point.as_cell().is_none()) || spots.windows(3).any(has_inner_bend);
    let point = |y: usize, x: usize| canvas.origin.nudged(y as i32, x as i32);
    let is_inner = |at: usize, count: usize| at > 0 && at + 1 < count;
    let has_row = |&y: &usize| {
        (is_inner(y, spots.len()) && (is_airy || point(y, 0).y % 2 == 0))
            || spots[y].iter().any(|spot| spot.is_used(LEFT | RIGHT))
    };
    let has_column = |&x: &usize| {
        (is_inner(x, canvas.width) && (is_airy || point(0, x).x % 2 == 0))
            || spots.iter().any(|row| row[x].is_used(UP | DOWN))
    };
    let ys: Vec<usize> = (0..spots.len()).filter(has_row).collect();
    let xs: Vec<usize> = (0..canvas.width).filter(has_column).collect();

    let mut rows = Vec::new();
    for &y in &ys {
        let mut row = Vec::new();
        for &x in &xs {
            let place = point(y, x);
            let mut piece = piece(&spots[y][x], sight.notes.get(&place), place.as_cell().is_some(), styled, signs);
            if piece.lead != ' ' && x > 0 && spots[y][x - 1].is_double {
                piece.lead = '═';
            }
            row.push(piece);
        }
        rows.push(row);
    }
    let label = |letter: char, halves: i32, numbered: &std::ops::RangeInclusive<i32>| {
        if halves % 2 == 0 && numbered.contains(&(halves / 2)) {
            format!("{letter}{}", halves / 2)
        } else {
            String::new()
        }
    };
    let row_labels: Vec<String> = ys.iter().map(|&y| label('r', point(y, 0).y, &sight.rows)).collect();
    let column_labels: Vec<String> = xs.iter().map(|&x| label('c', point(0, x).x, &sight.columns)).collect();
    // Between lines a label has the gap before its cell too.
    let least = if is_airy { 1 } else { column_labels.iter().map(String::len).max().unwrap_or(0) };
    let least: Vec<usize> = xs.iter().map(|&x| if point(0, x).x % 2 == 0 { least } else { 1 }).collect();
    let rooms = rooms(&rows, &least);

    let margin = row_labels.iter().map(String::len).max().unwrap_or(0);
    let mut lines = vec![heading(&column_labels, &rooms, margin + 1)];
    for (label, row) in row_labels.iter().zip(&rows) {
        lines.push(format!("{label:>margin$} {}", line(row, &rooms, styled)));
    }
    Some(lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n"))
}

fn piece(spot: &Spot, note: Option<&Note>, is_cell: bool, styled: bool, signs: &mut BTreeSet<Sign>) -> Piece {
    let emphasis = note.and_then(|note| note.emphasis);
    signs.extend(emphasis.map(Sign::Brackets));
    let block = spot.visible_block();
    let mut piece = Piece { text: String::new(), width: 1, emphasis, lead: spot.filler(LEFT), block };
    if let Some(block) = block {
        piece.text.push(block);
        return piece;
    }
    spot.write(&mut piece.text, 0, false, styled);
    piece.width = spot.text.map_or(1, |(text, _)| text.width());
    let Some(note) = note else { return piece };
    let is_taken = spot.text.is_some() || spot.circle.is_some();
    let (sign, text) = match (&note.pencil, note.state) {
        (Some(pencil), _) => {
            let (text, width) = pencilled(pencil, styled, signs);
            piece.text = if is_taken { format!("{text}:{}", piece.text) } else { text };
            piece.width = if is_taken { width + 1 + piece.width } else { width };
            return piece;
        }
        (_, Some(State::Open)) if is_cell && is_taken => {
            piece.width += 1;
            (Sign::Open, format!("_{}", piece.text))
        }
        _ if is_taken || (is_cell && spot.arms != 0) => return piece,
        (_, Some(State::Open)) if is_cell => (Sign::Open, "_".into()),
        (_, Some(State::Empty)) if is_cell => (Sign::Empty, "·".into()),
        (_, Some(State::Empty)) => (Sign::NoLine, "×".into()),
        _ => return piece,
    };
    signs.insert(sign);
    Piece { text, ..piece }
}

/// The candidates that are left, then `~` and those that are struck out; and the width of it all.
fn pencilled(pencil: &Pencil, styled: bool, signs: &mut BTreeSet<Sign>) -> (String, usize) {
    // Without a stroke between them, 1 and 2 would read as 12.
    let are_digits = pencil.declared <= 10 && pencil.candidates.iter().all(|own| own.text.width() == 1);
    let joined = |is_struck: bool| {
        let chosen = pencil.candidates.iter().filter(|own| own.is_struck == is_struck);
        chosen.map(|Candidate { text, .. }| text.as_str()).collect::<Vec<_>>().join(if are_digits { "" } else { "/" })
    };
    let mut left = joined(false);
    if left.is_empty() {
        signs.insert(Sign::Open);
        left.push('_');
    }
    let struck = joined(true);
    if struck.is_empty() {
        let width = left.width();
        return (left, width);
    }
    signs.insert(Sign::Struck);
    let style = if styled { AnsiColor::Red.on_default().strikethrough() } else { Style::new() };
    (format!("{left}~{style}{struck}{style:#}"), left.width() + 1 + struck.width())
}

/// The width of each column, with the gap before it. `least` is the width of its content, however little it has.
fn rooms(rows: &[Vec<Piece>], least: &[usize]) -> Vec<usize> {
    let mut rooms: Vec<usize> = least.iter().map(|least| least + 1).collect();
    for row in rows {
        let mut closing = 0;
        for (piece, room) in row.iter().zip(&mut rooms) {
            *room = (*room).max(piece.width + (closing + piece.bracket_width()).max(1));
            closing = piece.bracket_width();
        }
    }
    rooms
}

fn heading(labels: &[String], rooms: &[usize], margin: usize) -> String {
    let mut line = String::new();
    let mut end = margin;
    for (label, room) in labels.iter().zip(rooms) {
        end += room;
        if !label.is_empty() {
            line += &" ".repeat(end.saturating_sub(line.len() + label.len()));
            line += label;
        }
    }
    line
}

fn line(row: &[Piece], rooms: &[usize], styled: bool) -> String {
    let mut line = String::new();
    let mut previous: Option<&Piece> = None;
    for (piece, room) in row.iter().zip(rooms) {
        let spare = room - piece.width - piece.bracket_width() - previous.map_or(0, Piece::bracket_width);
        match (piece.block, piece.emphasis) {
            (Some(block), None) if spare > 0 => {
                let is_joined = previous.is_some_and(|own| own.block == piece.block && own.emphasis.is_none());
                line.push(if is_joined { block } else { piece.lead });
                line.extend(std::iter::repeat_n(block, spare - 1));
            }
            _ => line.extend(std::iter::repeat_n(piece.lead, spare)),
        }
        match piece.emphasis {
            Some(emphasis) => {
                let [open, close] = emphasis.brackets();
                let style = if styled { colour(emphasis).on_default().bold() } else { Style::new() };
                line += &format!("{style}{open}{style:#}{}{style}{close}{style:#}", piece.text);
            }
            None => line += &piece.text,
        }
        previous = Some(piece);
    }
    line
}

fn colour(emphasis: Emphasis) -> AnsiColor {
    match emphasis {
        Emphasis::Premise => AnsiColor::Yellow,
        Emphasis::Supposed => AnsiColor::Magenta,
        Emphasis::Concluded => AnsiColor::Green,
    }
}
