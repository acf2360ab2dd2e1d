//! How large each picture is printed, and which share a row. Lengths are in millimetres, and a scale is the length of
//! one unit of a picture. `style.css` has the same width and gaps.

use super::entry::{Entry, Look};
use crate::render::svg::{CELL, Inset};

/// What A4 leaves between its margins. Letter is wider.
const WIDTH: f64 = 180.0;
const PUZZLE_GAP: f64 = 10.0;
const ANSWER_GAP: f64 = 6.0;
pub(super) const ANSWER_COLUMNS: usize = 4;
/// The most that a picture takes of the width, with its rules beside it.
const WIDEST_BESIDE: f64 = 108.0;
/// A caption needs this much, however narrow its picture is.
const NARROWEST_FIGURE: f64 = 50.0;

/// A cell has room for a pencil from this scale on. A grid that is too large for the page gets less.
const LEAST_SCALE: f64 = 8.0 / CELL;
const MOST_SCALE: f64 = 10.5 / CELL;
const MOST_SCALE_BESIDE: f64 = 9.0 / CELL;
const TEXT_SCALE: f64 = 0.2;
const LEAST_ANSWER_SCALE: f64 = 3.8 / CELL;
const LEAST_TEXT_ANSWER_SCALE: f64 = 0.125;
const MOST_ANSWER_SCALE: f64 = 5.8 / CELL;

/// The paper that a booklet is laid out for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// A4 or Letter, whichever the printer has.
    #[default]
    Either,
    /// 210 by 297 millimetres.
    A4,
    /// 8½ by 11 inches.
    Letter,
}

impl Paper {
    pub(super) fn css_size(self) -> &'static str {
        match self {
            Paper::Either => "auto",
            Paper::A4 => "A4",
            Paper::Letter => "letter",
        }
    }

    /// The height of a picture that leaves room on its page for a title, the rules and a caption.
    fn tallest(self) -> f64 {
        match self {
            Paper::A4 => 197.0,
            Paper::Either | Paper::Letter => 180.0,
        }
    }
}

pub(super) struct Placed<'a> {
    pub number: usize,
    pub entry: &'a Entry,
    pub scale: f64,
    /// The width of its columns.
    room: f64,
}

pub(super) struct Row<'a> {
    /// How many puzzles it has room for.
    pub across: usize,
    pub puzzles: Vec<Placed<'a>>,
}

/// The width of some of a row's equal columns, with the gaps between them.
fn width_of(columns: usize, across: usize, gap: f64) -> f64 {
    (WIDTH + gap) * columns as f64 / across as f64 - gap
}

/// The largest scale at which a picture fits a room.
fn fit(picture: &Inset, width: f64, height: f64) -> f64 {
    (width / picture.size[0]).min(height / picture.size[1])
}

fn puzzle_scale(entry: &Entry, width: f64, paper: Paper) -> f64 {
    fit(&entry.picture, width, paper.tallest()).min(if entry.look == Look::Grid { MOST_SCALE } else { TEXT_SCALE })
}

fn has_room(entry: &Entry, width: f64) -> bool {
    let least = if entry.look == Look::Grid { LEAST_SCALE } else { 0.8 * TEXT_SCALE };
    entry.picture.size[0] * least <= width
}

impl Placed<'_> {
    /// A caption is as wide as its grid. Lines of text start in line with each other.
    pub fn figure_width(&self) -> f64 {
        match self.entry.look {
            Look::Text => self.room,
            _ => (self.entry.picture.size[0] * self.scale).max(NARROWEST_FIGURE),
        }
    }
}

pub(super) fn key_scale(key: &Inset) -> f64 {
    fit(key, 17.0, 6.0).min(LEAST_SCALE)
}

/// A puzzle that shares its rules with no other stands beside them, if it leaves them room.
pub(super) fn beside_rules<'a>(run: &[(usize, &'a Entry)], paper: Paper) -> Option<Placed<'a>> {
    let &[(number, entry)] = run else { return None };
    let width = [width_of(1, 2, PUZZLE_GAP), WIDEST_BESIDE].into_iter().find(|&width| has_room(entry, width))?;
    Some(Placed { number, entry, scale: puzzle_scale(entry, width, paper).min(MOST_SCALE_BESIDE), room: width })
}

pub(super) fn puzzle_rows<'a>(run: &[(usize, &'a Entry)], paper: Paper) -> Vec<Row<'a>> {
    let most_across = |entry: &Entry| {
        [3, 2].into_iter().find(|&across| has_room(entry, width_of(1, across, PUZZLE_GAP))).unwrap_or(1)
    };
    let mut rows = Vec::new();
    let mut rest = run;
    while !rest.is_empty() {
        let all_fit = |across: usize| rest.iter().take(across).all(|(_, entry)| most_across(entry) >= across);
        // Four puzzles make two rows of two, and not a row of three and a stray one.
        let across = if all_fit(3) && !matches!(run.len(), 2 | 4) {
            3
        } else if all_fit(2) {
            2
        } else {
            1
        };
        let (row, later) = rest.split_at(across.min(rest.len()));
        let width = width_of(1, across, PUZZLE_GAP);
        let place = |&(number, entry): &(usize, &'a Entry)| Placed {
            number,
            entry,
            scale: puzzle_scale(entry, width, paper),
            room: width,
        };
        rows.push(Row { across, puzzles: row.iter().map(place).collect() });
        rest = later;
    }
    rows
}

/// Each answer with the number of columns that it takes.
pub(super) fn answer_rows<'a>(entries: &[(usize, &'a Entry)], paper: Paper) -> Vec<Vec<(Placed<'a>, usize)>> {
    let mut rows = Vec::new();
    let mut row = Vec::new();
    let mut taken = 0;
    for &(number, entry) in entries {
        let (columns, scale) = entry.answer.as_ref().map_or((1, 0.0), |answer| answer_size(entry, answer, paper));
        if taken + columns > ANSWER_COLUMNS {
            rows.push(std::mem::take(&mut row));
            taken = 0;
        }
        row.push((Placed { number, entry, scale, room: width_of(columns, ANSWER_COLUMNS, ANSWER_GAP) }, columns));
        taken += columns;
    }
    rows.push(row);
    rows
}

/// The fewest columns in which an answer can be read, and its scale there.
fn answer_size(entry: &Entry, answer: &Inset, paper: Paper) -> (usize, f64) {
    let width = |columns: usize| width_of(columns, ANSWER_COLUMNS, ANSWER_GAP);
    let least = if entry.look == Look::Text { LEAST_TEXT_ANSWER_SCALE } else { LEAST_ANSWER_SCALE };
    let columns =
        (1..ANSWER_COLUMNS).find(|&columns| answer.size[0] * least <= width(columns)).unwrap_or(ANSWER_COLUMNS);
    // An answer that only just needs another column does not grow to fill it.
    let most = if columns == 1 { MOST_ANSWER_SCALE } else { 1.2 * least };
    (columns, fit(answer, width(columns), paper.tallest()).min(most))
}
