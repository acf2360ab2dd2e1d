//! The arrays of a puzzle that can be typed as grids, and the clues that may stand among the marks.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::target::Target;
use crate::error::{Error, Result};
use crate::input::span;
use crate::instance::Instance;
use crate::model::key::{Key, Point};
use crate::model::picture::{Lettering, Shape};
use crate::model::unknown::{Meaning, Unknown};
use crate::model::{NodeId, PlayerMark};
use crate::source::{Source, excerpt};

/// One word of a grid of marks.
#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    pub text: &'a str,
    pub start: usize,
}

impl<'a> Word<'a> {
    pub fn range(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn blame(self, error: Error) -> Error {
        error.at(span(self.range()))
    }

    pub fn letters(self) -> impl Iterator<Item = Word<'a>> {
        let letter =
            move |(at, c): (usize, char)| Word { text: &self.text[at..at + c.len_utf8()], start: self.start + at };
        self.text.char_indices().map(letter)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Over {
    Cells,
    /// Two ranges of numbers, which are shown as rows and columns.
    Table,
    Lines,
}

pub(super) struct Array<'a> {
    pub unknown: &'a Unknown,
    pub over: Over,
    /// The entry at each cell, or at the middle of each unit of a line.
    pub entries: FxHashMap<Point, usize>,
    /// The last cell, or the last end of a line, along each axis.
    last: Point,
    /// Whether lines run between the corners of cells.
    pub is_on_corners: bool,
}

impl<'a> Array<'a> {
    fn of(unknown: &'a Unknown) -> Option<Array<'a>> {
        let mut array = Array {
            unknown,
            over: Over::Cells,
            entries: FxHashMap::default(),
            last: Point::cell(0, 0),
            is_on_corners: false,
        };
        let is_number = |key: &Key| matches!(key, Key::Number(_));
        match &unknown.axes[..] {
            [axis] => {
                for (at, key) in axis.keys.iter().enumerate() {
                    match *key {
                        Key::Point(cell) if axis.extent.is_some() => array.add(cell, cell, at)?,
                        Key::Edge(from, to) => array.add_line(from, to, at)?,
                        _ => return None,
                    }
                }
            }
            [down, across] if down.keys.iter().chain(&across.keys).all(is_number) => {
                array.over = Over::Table;
                for at in 0..unknown.entries.len() {
                    let cell = Point::nth_cell(at, across.keys.len());
                    array.add(cell, cell, at)?;
                }
            }
            _ => return None,
        }
        (!array.entries.is_empty()).then_some(array)
    }

    /// `None` if another entry is there.
    fn add(&mut self, point: Point, reach: Point, at: usize) -> Option<()> {
        self.last = Point { y: self.last.y.max(reach.y), x: self.last.x.max(reach.x) };
        self.entries.insert(point, at).is_none().then_some(())
    }

    fn add_line(&mut self, from: Point, to: Point, at: usize) -> Option<()> {
        self.over = Over::Lines;
        self.is_on_corners = from.as_cell().is_none();
        let (down, right) = ((to.y - from.y).signum(), (to.x - from.x).signum());
        if down + right != 1 || from.y.min(from.x) < 1 || from.y % 2 != from.x % 2 {
            return None;
        }
        for step in (1..to.y - from.y + to.x - from.x).step_by(2) {
            self.add(from.nudged(down * step, right * step), to, at)?;
        }
        Some(())
    }
}

pub(super) struct Board<'a> {
    pub instance: &'a Instance,
    /// The text of the marks.
    pub source: &'a Source,
    pub arrays: Vec<Array<'a>>,
    /// The last row and column that the picture frames.
    framed: Point,
    /// What the picture writes at each point, whatever the solution.
    printed: FxHashMap<Point, String>,
}

impl<'a> Board<'a> {
    pub fn new(instance: &'a Instance, source: &'a Source) -> Board<'a> {
        let display = &instance.model().display;
        let mut framed = Point::cell(0, 0);
        let mut printed = FxHashMap::default();
        for mark in display.marks().filter(|mark| mark.when == NodeId::TRUE) {
            for &point in &mark.points {
                match &mark.shape {
                    Shape::Outline { .. } => framed = Point { y: framed.y.max(point.y), x: framed.x.max(point.x) },
                    Shape::Write { meaning: Meaning::Choice(options), style: Lettering::Normal, .. }
                        if options.len() == 1 =>
                    {
                        printed.insert(point, options[0].to_string());
                    }
                    _ => {}
                }
            }
        }
        Board { instance, source, arrays: display.unknowns.iter().filter_map(Array::of).collect(), framed, printed }
    }

    /// The rows and columns of cells that a grid for an array has. Its last ones may hold nothing but clues.
    pub fn size(&self, array: &Array) -> (usize, usize) {
        let framed = if array.over == Over::Table { array.last } else { self.framed };
        ((array.last.y.max(framed.y) / 2) as usize, (array.last.x.max(framed.x) / 2) as usize)
    }

    pub fn target(&self, array: &Array<'a>, point: Point) -> Result<Option<Target<'a>>> {
        array.entries.get(&point).map(|&at| Target::new(self.instance.model(), array.unknown, at)).transpose()
    }

    pub fn position(&self, word: Word) -> Option<(usize, usize)> {
        Some(self.source.position(word.start))
    }

    /// The clues of a grid of some size.
    pub fn clues(&self, (height, width): (usize, usize)) -> Clues<'_> {
        // A picture draws many clues, such as pearls and regions, so their spelling is taken from the puzzle's text.
        let lines: Vec<Vec<&str>> =
            self.instance.sources.main().text().lines().map(|line| line.split_whitespace().collect()).collect();
        let is_row = |line: &Vec<&str>| line.len() == width && line.last() != Some(&"{");
        let runs = lines.chunk_by(|a, b| is_row(a) && is_row(b));
        let typed = runs.filter(|run| run.len() == height && is_row(&run[0])).map(<[_]>::to_vec).collect();
        Clues { printed: &self.printed, typed }
    }

    /// Passes a mark on, unless it only repeats a given.
    pub fn beside_given(&self, target: &Target, mark: PlayerMark, cell: Point) -> Result<Option<PlayerMark>> {
        match self.instance.given(target.var) {
            None => Ok(Some(mark)),
            Some(given) if mark.values.contains(&given) => Ok(None),
            Some(given) => Err(contradiction(cell, &target.key(given).to_string())),
        }
    }
}

fn contradiction(point: Point, clue: &str) -> Error {
    let help = "check that these are the marks of this puzzle, and that no row has slipped";
    Error::input(format!("the puzzle has `{}` at {point}, and this contradicts it", excerpt(clue))).help(help)
}

pub(super) struct Clues<'a> {
    printed: &'a FxHashMap<Point, String>,
    /// Each grid of the puzzle's own text, as rows of words.
    typed: Vec<Vec<Vec<&'a str>>>,
}

impl Clues<'_> {
    fn typed_at(&self, point: Point) -> impl Iterator<Item = &str> {
        let (row, column) = point.as_cell().unwrap_or_default();
        let word = move |grid: &Vec<Vec<&str>>| {
            Some((row.checked_sub(1)? as usize, column.checked_sub(1)? as usize))
                .filter(|&(row, column)| row < grid.len() && column < grid[row].len())
        };
        self.typed.iter().filter_map(move |grid| word(grid).map(|(row, column)| grid[row][column]))
    }

    /// Whether a word is the puzzle's own clue at a point.
    pub fn has(&self, point: Point, word: &str) -> bool {
        self.printed.get(&point).is_some_and(|clue| clue == word) || self.typed_at(point).any(|clue| clue == word)
    }

    /// The error for a word that is neither a mark nor the clue, if there is a clue.
    pub fn contradicted(&self, point: Point) -> Option<Error> {
        let clue = self.printed.get(&point).map(String::as_str);
        clue.or_else(|| self.typed_at(point).find(|&clue| clue != ".")).map(|clue| contradiction(point, clue))
    }
}
