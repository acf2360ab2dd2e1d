//! A drawing of evenly spaced points, with `-` or `|` where a line joins two and `x` where none does.

use super::board::{Array, Board, Clues, Over, Word};
use super::cells::{self, NO, is_box_drawing};
use crate::error::{Error, Result};
use crate::model::PlayerMark;
use crate::model::key::Point;
use crate::model::unknown::Meaning;
use crate::source::excerpt;

const POINTS: [&str; 7] = ["+", ".", "·", "o", "*", "○", "●"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stroke {
    Cross,
    Single,
    Double,
}

impl Stroke {
    fn of(letter: &str, is_across: bool) -> Option<Stroke> {
        match (letter, is_across) {
            _ if NO.contains(&letter) => Some(Stroke::Cross),
            ("-" | "─" | "━", true) | ("|" | "│" | "┃", false) => Some(Stroke::Single),
            ("=" | "═", true) | ("H" | "\"" | "║", false) => Some(Stroke::Double),
            _ => None,
        }
    }
}

struct Drawing<'a, 'b> {
    board: &'b Board<'a>,
    array: &'b Array<'a>,
    clues: Clues<'b>,
    /// The first point.
    origin: Point,
    /// How many points a row has.
    across: usize,
    /// How many characters on from one point the next one is.
    pitch: usize,
    marks: Vec<PlayerMark>,
}

pub(super) fn read<'a>(board: &Board<'a>, array: &Array<'a>, lines: &[Word]) -> Result<Vec<PlayerMark>> {
    let size = board.size(array);
    let extra = usize::from(array.is_on_corners);
    let (down, across) = (size.0 + extra, size.1 + extra);
    let help =
        format!("draw {down} rows of {across} points, such as `+ + +`, with a row for `|` and `x` between each two");
    if lines.len() != 2 * down - 1 {
        let error = Error::input(format!("this drawing needs {} lines, but has {}", 2 * down - 1, lines.len()));
        return Err(lines[lines.len().min(2 * down) - 1].blame(error.help(help)));
    }
    let margin = lines[0].letters().take_while(|letter| letter.text == " ").count();
    let pitch = match across {
        1 => 2,
        _ => (lines[0].text.chars().count() - margin - 1) / (across - 1),
    };
    if pitch < 2 {
        return Err(lines[0].blame(Error::input(format!("this row is too short for {across} points")).help(help)));
    }
    let origin = if array.is_on_corners { Point { y: 1, x: 1 } } else { Point::cell(1, 1) };
    let mut drawing = Drawing { board, array, clues: board.clues(size), origin, across, pitch, marks: Vec::new() };
    for (row, &line) in lines.iter().enumerate() {
        let letters: Vec<Word> = line.letters().collect();
        let (indent, letters) = letters.split_at(margin.min(letters.len()));
        if let Some(stray) = indent.iter().find(|letter| letter.text != " ") {
            return Err(misplaced(*stray));
        }
        drawing.read_row(row, line, letters)?;
    }
    Ok(drawing.marks)
}

fn misplaced(word: Word) -> Error {
    let error = Error::input(format!("`{}` is neither a mark in its place nor the puzzle's clue", excerpt(word.text)));
    word.blame(error.help("space the points evenly, with `-` or `x` between two, and `|` or `x` straight below one"))
}

impl Drawing<'_, '_> {
    fn read_row(&mut self, row: usize, line: Word, letters: &[Word]) -> Result<()> {
        let has_points = row.is_multiple_of(2);
        let is_blank = |column: usize| letters.get(column).is_none_or(|letter| letter.text == " ");
        if has_points && (0..self.across).any(|point| is_blank(point * self.pitch)) {
            let error =
                Error::input(format!("this row needs {} points, straight below those of the first", self.across));
            return Err(line.blame(error));
        }
        let mut column = 0;
        while let Some(&letter) = letters.get(column) {
            let is_aligned = column.is_multiple_of(self.pitch);
            let half_steps = 2 * (column / self.pitch) + usize::from(!is_aligned);
            let point = self.origin.nudged(row as i32, half_steps as i32);
            let mut length = 1;
            if is_blank(column) {
            } else if has_points == is_aligned && half_steps < 2 * self.across - 1 {
                // A clue may be several characters long, up to the next point.
                let room = letters[column + 1..].iter().take(self.pitch - column % self.pitch - 1);
                length += room.take_while(|next| next.text != " " && Stroke::of(next.text, true).is_none()).count();
                let end = letters[column + length - 1].range().end;
                self.read_spot(
                    point,
                    Word { text: &line.text[letter.start - line.start..end - line.start], ..letter },
                    has_points,
                )?;
            } else {
                let stroke = Stroke::of(letter.text, has_points).filter(|_| half_steps < 2 * self.across - 1);
                let stroke = stroke.ok_or_else(|| misplaced(letter))?;
                self.read_stroke(point, stroke, letter).map_err(|error| letter.blame(error))?;
            }
            column += length;
        }
        Ok(())
    }

    /// A point, or the space between four.
    fn read_spot(&mut self, point: Point, word: Word, is_point: bool) -> Result<()> {
        let is_plain = is_point && (POINTS.contains(&word.text) || word.text.chars().all(is_box_drawing));
        if is_plain || word.text == "." || self.clues.has(point, word.text) {
            return Ok(());
        }
        let is_shading = |array: &&Array| array.over == Over::Cells && matches!(array.unknown.meaning, Meaning::Truth);
        if let Some(shading) = self.board.arrays.iter().find(is_shading).filter(|_| point.as_cell().is_some()) {
            let mark = cells::mark(self.board, shading, &self.clues, point, word);
            self.marks.extend(mark.map_err(|error| word.blame(error))?);
            return Ok(());
        }
        Err(self.clues.contradicted(point).map_or_else(|| misplaced(word), |error| word.blame(error)))
    }

    fn read_stroke(&mut self, middle: Point, stroke: Stroke, letter: Word) -> Result<()> {
        let Some(target) = self.board.target(self.array, middle)? else {
            return if stroke == Stroke::Cross { Ok(()) } else { Err(Error::input("no line can be drawn here")) };
        };
        let position = self.board.position(letter);
        // A player who has drawn one bridge may yet draw a second.
        let mark = match stroke {
            Stroke::Single => target.crossing_out(&[0], position)?,
            Stroke::Cross if target.domain.contains(0) => target.leaving(vec![0], position)?,
            Stroke::Double if target.domain.contains(2) => target.leaving(vec![2], position)?,
            _ => return Err(target.cannot_be(letter.text)),
        };
        self.marks.push(mark);
        Ok(())
    }
}
