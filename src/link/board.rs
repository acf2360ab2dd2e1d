//! Reads and writes the data of a link, one declaration of clues after another.

use super::argument::{Argument, BLANK, Call};
use super::format::Format;
use super::place::{Place, Side};
use super::scheme::{Declaration, Layer};
use super::stream::{Stream, unreadable};
use super::{bank, kakuro, rooms, word};
use crate::error::{Error, Result};
use crate::source::excerpt;

/// What the declarations of one link share.
pub(super) struct Board {
    pub height: usize,
    pub width: usize,
    /// The room of each cell, once the borders have had their turn.
    rooms: Vec<usize>,
}

fn cannot_hold(what: &str, parameter: &str) -> Error {
    Error::input(format!("a link cannot hold {what} of `{parameter}`"))
}

fn side(parameter: &str) -> Result<Side> {
    Side::of_parameter(parameter).ok_or_else(|| Error::input(format!("`{parameter}` is not the name of a side")))
}

impl Declaration {
    pub fn format(&self) -> &str {
        self.layers.last().map_or("", |layer| &layer.format)
    }

    fn is_on_sides(&self) -> bool {
        self.place == Place::Points && self.format().starts_with("side_")
    }

    fn parameter(&self) -> &str {
        self.parameters.first().map_or("", String::as_str)
    }

    fn value<'a>(&self, call: &'a Call, parameter: &str) -> &'a Argument {
        call.value(self.tidied.as_deref().unwrap_or(parameter))
    }

    /// The layer that an entry is written in: one that names it, or else the first that holds entries of any kind.
    fn layer_of(&self, entry: &str) -> Option<usize> {
        let is_general = |layer: &Layer| !matches!(layer.format.as_str(), "slash" | "bits");
        self.layers.iter().position(|layer| layer.names(entry)).or_else(|| self.layers.iter().position(is_general))
    }
}

impl Board {
    pub fn new(height: usize, width: usize) -> Board {
        Board { height, width, rooms: Vec::new() }
    }

    /// With the size that a call's arguments show.
    pub fn of_call(declarations: &[Declaration], call: &Call) -> Result<Board> {
        let mut height = None;
        let mut width = None;
        for declaration in declarations {
            let place = if declaration.format() == "kakuro" { Place::Corners } else { declaration.place };
            for parameter in &declaration.parameters {
                match (declaration.value(call, parameter), place) {
                    (Argument::Grid { width: across, entries }, _) => {
                        height = place.cells_along(entries.len() / across);
                        width = place.cells_along(*across);
                    }
                    (Argument::List(lines), Place::Outside) if side(parameter)?.has_columns() => {
                        width = Some(lines.len())
                    }
                    (Argument::List(lines), Place::Outside) => height = Some(lines.len()),
                    _ => {}
                }
            }
        }
        let size = height.zip(width).filter(|&(height, width)| height * width > 0);
        size.map(|(height, width)| Board::new(height, width)).ok_or_else(|| Error::input("a link needs a grid"))
    }

    /// How many lines end at a side, and how many places each of them has there.
    pub fn lines(&self, declaration: &Declaration, side: Side) -> (usize, usize) {
        let (lines, length) = if side.has_columns() { (self.width, self.height) } else { (self.height, self.width) };
        match declaration.format() {
            "hex_pairs" => (lines, 2),
            _ if declaration.has_lists => (lines, length.div_ceil(2)),
            _ => (lines, 1),
        }
    }

    fn room_count(&self) -> Result<usize> {
        let last =
            self.rooms.iter().max().ok_or_else(|| Error::input("clues in rooms are declared after the borders"))?;
        Ok(last + 1)
    }

    /// Where the inner sides are in a grid of points: those within rows, and then those within columns.
    fn sides(&self) -> Vec<usize> {
        let [height, width] = [self.height, self.width].map(|cells| Place::Points.entries_along(cells));
        let mut sides: Vec<usize> = (1..height * width).step_by(2).collect();
        sides.sort_by_key(|at| at / width % 2);
        sides
    }

    /// An argument for each of the declaration's parameters.
    pub fn read(&mut self, declaration: &Declaration, stream: &mut Stream) -> Result<Vec<Argument>> {
        let Board { height, width, .. } = *self;
        let argument = match (declaration.place, declaration.format()) {
            (Place::Outside, _) => return self.read_outside(declaration, stream),
            (Place::Puzzle, "bank") => bank::read_bank(stream)?,
            (Place::Puzzle, "fleet") => bank::read_fleet(stream)?,
            (Place::Puzzle, "cell") => self.read_cell(stream)?,
            (Place::Puzzle, _) => {
                let rest = stream.rest();
                Argument::Entry(stream.field().parse::<u32>().map_err(|_| unreadable(rest))?.to_string())
            }
            (Place::Borders, _) => {
                self.rooms = rooms::read(stream, height, width)?;
                Argument::Grid { width, entries: rooms::labels(&self.rooms) }
            }
            (Place::Rooms, _) => {
                let mut clues = self.read_layers(declaration, stream, self.room_count()?)?;
                let entries = self.rooms.iter().map(|&room| std::mem::replace(&mut clues[room], BLANK.into()));
                Argument::Grid { width, entries: entries.collect() }
            }
            (_, "kakuro") => Argument::Grid { width: width + 1, entries: kakuro::read(stream, height, width)? },
            (Place::Points, _) if declaration.is_on_sides() => {
                let [height, width] = [height, width].map(|cells| Place::Points.entries_along(cells));
                let sides = self.sides();
                let mut entries = vec![BLANK.to_owned(); height * width];
                for (&at, clue) in sides.iter().zip(self.read_layers(declaration, stream, sides.len())?) {
                    entries[at] = clue;
                }
                Argument::Grid { width, entries }
            }
            (place, _) => {
                let width = place.entries_along(width);
                let entries = self.read_layers(declaration, stream, place.entries_along(height) * width)?;
                Argument::Grid { width, entries }
            }
        };
        Ok(vec![argument])
    }

    /// A column, and then a row.
    fn read_cell(&self, stream: &mut Stream) -> Result<Argument> {
        let rest = stream.rest();
        let mut coordinate = |most: usize| {
            let number = word::read_hex(stream).and_then(|number| number.parse().ok());
            number.filter(|number| (1..=most as i32).contains(number)).ok_or_else(|| unreadable(rest))
        };
        let column = coordinate(self.width)?;
        Ok(Argument::Cell(coordinate(self.height)?, column))
    }

    fn read_layers(&self, declaration: &Declaration, stream: &mut Stream, count: usize) -> Result<Vec<String>> {
        let mut entries = vec![BLANK.to_owned(); count];
        for layer in &declaration.layers {
            let rest = stream.rest();
            if layer.format == "slash" {
                stream.skip('/');
                continue;
            } else if layer.format == "tilepaint" {
                // Its cells come first, and may hold clues too.
                let cells = Format::HEX.read(stream, self.height * self.width)?;
                cells.iter().all(|cell| cell == BLANK).then_some(()).ok_or_else(|| unreadable(rest))?;
            }
            for (entry, code) in entries.iter_mut().zip(Format::named(&layer.format)?.read(stream, count)?) {
                if code != BLANK && entry != BLANK {
                    return Err(Error::input("this link has two clues in one place"));
                } else if code != BLANK {
                    *entry = layer.entry(code);
                }
            }
        }
        Ok(entries)
    }

    /// Each line's places are in order from the grid outwards.
    fn read_outside(&self, declaration: &Declaration, stream: &mut Stream) -> Result<Vec<Argument>> {
        let mut sides = Vec::new();
        for parameter in &declaration.parameters {
            sides.push(self.lines(declaration, side(parameter)?));
        }
        let count = sides.iter().map(|(lines, depth)| lines * depth).sum();
        let mut entries = self.read_layers(declaration, stream, count)?.into_iter();
        let no_clue = Argument::of_entry(declaration.layers[declaration.layers.len() - 1].entry(BLANK.into()));
        let mut line = |depth: usize| {
            let mut places: Vec<Argument> = entries.by_ref().take(depth).map(Argument::of_entry).collect();
            places.reverse();
            if declaration.format() != "hex_pairs" {
                places.retain(|place| *place != Argument::None);
            }
            match places.is_empty() {
                true if declaration.has_lists && no_clue != Argument::None => Argument::List(vec![no_clue.clone()]),
                true => no_clue.clone(),
                false if declaration.has_lists || depth > 1 => Argument::List(places),
                false => places.remove(0),
            }
        };
        Ok(sides.into_iter().map(|(lines, depth)| Argument::List((0..lines).map(|_| line(depth)).collect())).collect())
    }

    pub fn write(&mut self, declaration: &Declaration, call: &Call) -> Result<String> {
        let parameter = declaration.parameter();
        let unfit = || cannot_hold("this value", parameter);
        let value = declaration.value(call, parameter);
        let (width, entries) = match (declaration.place, declaration.format(), value) {
            (Place::Outside, ..) => return self.write_outside(declaration, call),
            (Place::Puzzle, "bank", _) => return bank::write_bank(value).ok_or_else(unfit),
            (Place::Puzzle, "fleet", _) => return bank::write_fleet(value).ok_or_else(unfit),
            (Place::Puzzle, "cell", Argument::Cell(row, column)) => {
                return Format::HEX.write(&[&column.to_string(), &row.to_string()]).map_err(|_| unfit());
            }
            (Place::Puzzle, _, Argument::Entry(count)) if count.parse::<u32>().is_ok() => {
                return Ok(format!("{count}/"));
            }
            (_, _, Argument::Grid { width, entries }) => (*width, entries),
            _ => return Err(unfit()),
        };
        let mut clues: Vec<&str> = entries.iter().map(String::as_str).collect();
        if declaration.place == Place::Borders {
            self.rooms = rooms::of_labels(entries, width)?;
            return Ok(rooms::write(&self.rooms, width));
        } else if declaration.format() == "kakuro" {
            let entry = |at: usize| format!("the `{}` at r{}c{}", excerpt(clues[at]), at / width + 1, at % width + 1);
            return kakuro::write(&clues, width).map_err(|at| cannot_hold(&entry(at), parameter));
        } else if declaration.is_on_sides() {
            if clues.iter().step_by(2).any(|&clue| clue != BLANK) {
                return Err(cannot_hold("a clue in a cell or at a corner", parameter));
            }
            clues = self.sides().into_iter().map(|at| clues[at]).collect();
        } else if declaration.place == Place::Rooms {
            clues = vec![BLANK; self.room_count()?];
            for (&room, entry) in self.rooms.iter().zip(entries).filter(|(_, entry)| *entry != BLANK) {
                clues[room] = entry;
            }
        }
        self.write_layers(declaration, &clues)
    }

    fn write_layers(&self, declaration: &Declaration, entries: &[&str]) -> Result<String> {
        let unfit =
            |entry: &str| cannot_hold(&format!("the `{}`", excerpt(entry)), &declaration.parameters.join("` or `"));
        let mut layers = vec![vec![BLANK; entries.len()]; declaration.layers.len()];
        for (at, &entry) in entries.iter().enumerate().filter(|&(_, &entry)| entry != BLANK) {
            let layer = declaration.layer_of(entry).ok_or_else(|| unfit(entry))?;
            layers[layer][at] = declaration.layers[layer].code(entry).ok_or_else(|| unfit(entry))?;
        }
        let mut text = String::new();
        for (layer, codes) in declaration.layers.iter().zip(layers) {
            text += &self.write_layer(layer, &codes, |at| unfit(entries[at]))?;
        }
        Ok(text)
    }

    /// `unfit` is given the position of a code that the layer cannot hold.
    pub fn write_layer(&self, layer: &Layer, codes: &[&str], unfit: impl Fn(usize) -> Error) -> Result<String> {
        let start = match layer.format.as_str() {
            "slash" => return Ok("/".into()),
            "tilepaint" => Format::HEX.write(&vec![BLANK; self.height * self.width]).expect("these are blanks"),
            _ => String::new(),
        };
        Ok(start + &Format::named(&layer.format)?.write(codes).map_err(unfit)?)
    }

    fn write_outside(&self, declaration: &Declaration, call: &Call) -> Result<String> {
        let has_no_clue = |layer: &Layer| layer.entry(BLANK.into()) == BLANK;
        let blank_means_none = !declaration.has_lists || declaration.layers.iter().all(has_no_clue);
        let mut entries = Vec::new();
        for parameter in &declaration.parameters {
            let (count, depth) = self.lines(declaration, side(parameter)?);
            let lines = match declaration.value(call, parameter) {
                Argument::List(lines) if lines.len() == count => lines.iter().collect(),
                Argument::None => vec![&Argument::None; count],
                _ => return Err(cannot_hold("this value", parameter)),
            };
            for (line, number) in lines.into_iter().zip(1..) {
                let unfit = || cannot_hold(&format!("clue {number}"), parameter);
                let places = match line {
                    Argument::None if !blank_means_none => return Err(unfit()),
                    Argument::List(places) if places.len() > depth || places.is_empty() && blank_means_none => {
                        return Err(unfit());
                    }
                    Argument::List(places) => places,
                    single => std::slice::from_ref(single),
                };
                for place in places.iter().rev() {
                    entries.push(match place {
                        Argument::Entry(entry) => entry,
                        Argument::None => BLANK,
                        _ => return Err(unfit()),
                    });
                }
                entries.resize(entries.len() + depth - places.len(), BLANK);
            }
        }
        self.write_layers(declaration, &entries)
    }
}
