//! The player's marks in a file that puzz.link saved. They follow the clues in layers, each with a word for each cell
//! or each side of one. Later layers hold only aids, such as colours and ticks.

use super::play::{DIGIT, Effect, Move, Play};
use crate::link::saved::Saved;
use crate::model::key::Point;
use crate::source::{Source, excerpt};

#[derive(Clone, Copy)]
enum Layer {
    /// `#` and `+` among the clues, for an array of truths.
    AmongClues(&'static str),
    /// `#` and `+`.
    Shading(&'static str),
    /// After as many rows and columns of puzc's grid as lie outside that of puzz.link.
    Digits(i32),
    Diagonals,
    /// Between the middles of cells.
    Lines(&'static str),
    /// Along the sides of cells, after a layer of colours in all but the oldest files.
    Sides,
}

const SHADED: Layer = Layer::Shading("shaded");
const DRAWN: Layer = Layer::Lines("drawn");

const GENRES: [(&str, &[Layer]); 12] = [
    ("aquarium box coral cts nonogram nurikabe tapa tasquare", &[Layer::AmongClues("shaded")]),
    ("lightup", &[Layer::AmongClues("bulb")]),
    (
        "aqre ayeheya canal cave cbanana chocona cocktail creek heyawake hitori kurodoko kurotto lits lookair \
         mochikoro norinori nothree nuribou nurimisaki paintarea shimaguni yajikazu",
        &[SHADED],
    ),
    ("starbattle", &[Layer::Shading("star")]),
    ("mines", &[Layer::Shading("mine")]),
    ("koburin yajilin yajilin-regions", &[SHADED, DRAWN]),
    (
        "balance castle country detour dotchi doubleback geradeweg mashu midloop moonsun nagenawa numlin onsen \
         simpleloop",
        &[DRAWN],
    ),
    ("hashikake", &[Layer::Lines("bridges")]),
    ("myopia slither", &[Layer::Sides]),
    ("cojun factors fillomino meander ripple sudoku suguru", &[Layer::Digits(0)]),
    ("kakuro", &[Layer::Digits(1)]),
    ("gokigen", &[Layer::Diagonals]),
];

pub(super) fn read(saved: &Saved, source: &Source) -> Play {
    let unread = |what: String| Play { moves: Vec::new(), unread: Some(what) };
    let Some((_, layers)) = GENRES.iter().find(|(names, _)| names.split(' ').any(|name| name == saved.name)) else {
        return unread(format!("the player's marks in pzprv3 files of `{}`", excerpt(saved.name)));
    };
    let mut reader = Reader { saved, source, rest: &saved.rest, play: Play::default() };
    match layers.iter().try_for_each(|&layer| reader.layer(layer)) {
        Some(()) => reader.play,
        None => unread("the player's marks in this file, which do not fit its grid".into()),
    }
}

/// Its methods give `None` for a layer that is not as expected.
struct Reader<'a> {
    saved: &'a Saved<'a>,
    source: &'a Source,
    rest: &'a [&'a str],
    play: Play,
}

impl<'a> Reader<'a> {
    /// The next rows of words, each with its point. There are none once the file has ended.
    fn words(&mut self, rows: usize, columns: usize, first: Point) -> Option<Vec<(Point, &'a str)>> {
        let has_ended = self.rest.iter().find(|line| !line.trim().is_empty()).is_none_or(|line| line.contains('{'));
        if has_ended {
            return Some(Vec::new());
        }
        let (lines, rest) = self.rest.split_at_checked(rows)?;
        self.rest = rest;
        let mut words = Vec::new();
        for (row, line) in lines.iter().enumerate() {
            let placed = |(column, word)| (first.moved(row as i32, column as i32), word);
            words.extend(line.split_whitespace().enumerate().map(placed));
            if words.len() != (row + 1) * columns {
                return None;
            }
        }
        Some(words)
    }

    fn cells(&mut self) -> Option<Vec<(Point, &'a str)>> {
        self.words(self.saved.height, self.saved.width, Point::cell(1, 1))
    }

    fn add(&mut self, array: &'static str, point: Point, word: &str, effect: Effect) {
        let position = Some(self.source.position(word.as_ptr().addr() - self.source.text().as_ptr().addr()));
        self.play.moves.push(Move { array, point, effect, position });
    }

    fn enter(&mut self, array: &'static str, point: Point, word: &str, value: i64) {
        self.add(array, point, word, Effect::Leaves(vec![value]));
    }

    fn layer(&mut self, layer: Layer) -> Option<()> {
        let Saved { height, width, .. } = *self.saved;
        match layer {
            Layer::AmongClues(array) => {
                for (at, word) in self.saved.cells.iter().enumerate().filter(|(_, word)| ["#", "+"].contains(word)) {
                    let cell = Point::nth_cell(at, width);
                    self.enter(array, cell, word, (*word == "#").into());
                }
            }
            Layer::Shading(array) => {
                for (cell, word) in self.cells()? {
                    match word {
                        "#" | "+" => self.enter(array, cell, word, (word == "#").into()),
                        // A `c` ticks a clue off.
                        "." | "c" => {}
                        _ => return None,
                    }
                }
            }
            Layer::Digits(margin) => {
                for (cell, word) in self.cells()? {
                    let (entry, notes) = word.split_once('[').unwrap_or((word, ""));
                    if !notes.is_empty() {
                        // There is room for four, so they need not be all that is left.
                        self.play.unread = Some("the small numbers in the corners of cells".into());
                    }
                    if ![".", "+", "-", "c"].contains(&entry) {
                        self.enter(DIGIT, cell.moved(margin, margin), word, entry.parse().ok()?);
                    }
                }
            }
            Layer::Diagonals => {
                for (cell, word) in self.cells()?.into_iter().filter(|&(_, word)| word != ".") {
                    self.enter("rising", cell, word, ["1", "2"].iter().position(|&code| code == word)? as i64);
                }
            }
            Layer::Lines(array) => {
                let mut words = self.words(height, width - 1, Point { y: 2, x: 3 })?;
                words.extend(self.words(height - 1, width, Point { y: 3, x: 2 })?);
                self.lines(array, words)?;
            }
            Layer::Sides => {
                if self.rest.first().is_some_and(|line| line.split_whitespace().count() == width) {
                    self.cells()?;
                }
                let mut words = self.words(height, width + 1, Point { y: 2, x: 1 })?;
                words.extend(self.words(height + 1, width, Point { y: 1, x: 2 })?);
                self.lines("drawn", words)?;
            }
        }
        Some(())
    }

    fn lines(&mut self, array: &'static str, words: Vec<(Point, &str)>) -> Option<()> {
        for (middle, word) in words {
            match word {
                "0" => {}
                "-1" => self.enter(array, middle, word, 0),
                "1" => self.add(array, middle, word, Effect::CrossesOut(0)),
                "2" => self.enter(array, middle, word, 2),
                _ => return None,
            }
        }
        Some(())
    }
}
