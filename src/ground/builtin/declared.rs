//! `clues`: checks a genre's parameters against what it declares of them, and tidies and draws them.

use std::rc::Rc;

use super::arguments::{Arguments, Given};
use super::clue_marks::{self, Style};
use super::drawing::named;
use super::legend::Legend;
use crate::error::{Error, Result, refuse};
use crate::graph::grid_pieces;
use crate::ground::site::{Declared, Site};
use crate::ground::value::{List, Value};
use crate::link::{Place, Side};
use crate::model::key::Point;
use crate::source::Span;
use crate::syntax::tree::{Entry, Grid};

/// One `clues` statement.
struct Declaration<'a, 's> {
    site: &'a mut Site<'s>,
    place: Place,
    style: Style,
    legend: Legend,
}

/// Gives the list of the parameters' new values.
pub(super) fn clues(site: &mut Site, arguments: &Arguments) -> Result<Value> {
    if !site.context.in_genre {
        return Err(Error::input("`clues` declares the parameters of a genre, so it stands in one"));
    }
    let place = named(arguments, "at", Place::Cells, &Place::NAMES)?;
    let style = named(arguments, "style", Style::Plain, &Style::NAMES)?;
    let legend = Legend::new(arguments, site.algebra)?;
    let mut values: Vec<Value> = arguments.positional.iter().map(|given| given.value.clone()).collect();
    for value in &values {
        if let Value::Grid(grid) = value {
            note_grid(site, grid, place);
        }
    }
    if style == Style::None && legend.is_open() {
        return Ok(values.into_iter().collect());
    }
    if !site.draft.declared.is_of(site.context) {
        site.draft.declared = Declared::new(site.context);
    }
    let has_lists = arguments.option("lists").is_some_and(|given| matches!(given.value, Value::Truth(true)));
    let mut declaration = Declaration { site, place, style, legend };
    for given in arguments.positional.iter().filter(|_| place == Place::Outside) {
        declaration.measure_side(given)?;
    }
    for (given, value) in arguments.positional.iter().zip(&mut values) {
        *value = match (place, &given.value) {
            (Place::Outside, _) => declaration.side(given, has_lists)?,
            (Place::Puzzle, _) => declaration.option(given)?,
            (_, Value::Grid(grid)) => Value::Grid(declaration.grid(given, grid)?),
            _ => {
                let problem =
                    format!("`{}` is a grid, but this is {}", declaration.name(given), given.value.described());
                return Err(
                    Error::input(problem).help("a grid stands in braces after the call, or after `let name = grid`")
                );
            }
        };
    }
    if declaration.site.draft.setting.is_automatic && !has_lists && place != Place::Puzzle {
        declaration.note_legend(arguments);
    }
    Ok(values.into_iter().collect())
}

/// `link` only tells other code what puzz.link calls the genre.
pub(super) fn link(site: &mut Site, _: &Arguments) -> Result<Value> {
    if site.context.in_genre { Ok(Value::None) } else { Err(Error::input("`link` stands in a genre")) }
}

fn point_of_entry(at: usize, width: usize, place: Place) -> Point {
    let cell = Point::nth_cell(at, width);
    match place {
        Place::Corners => cell.nudged(-1, -1),
        Place::Points => Point { y: cell.y / 2 + 1, x: cell.x / 2 + 1 },
        _ => cell,
    }
}

fn note_grid(site: &mut Site, grid: &Grid, place: Place) {
    if matches!(place, Place::Borders | Place::Outside | Place::Puzzle) {
        return;
    }
    for (at, (entry, span)) in grid.entries.iter().enumerate() {
        if !matches!(entry, Entry::Text(text) if &**text == ".") {
            note_clue(site, *span, point_of_entry(at, grid.width, place));
        }
    }
}

/// Notes where a clue is printed, so that it can be pointed out.
fn note_clue(site: &mut Site, span: Span, point: Point) {
    if let Some(picture) = site.context.picture {
        site.draft.display.pictures[picture].clues.push((span, point));
    }
}

impl Declaration<'_, '_> {
    fn name(&self, given: &Given) -> &str {
        self.site.sources.text(given.span)
    }

    /// Tells `generate` what to try. A number that is read off a grid is seldom larger than its two sides together.
    fn note_legend(&mut self, arguments: &Arguments) {
        let most: usize = self.site.draft.declared.size.iter().flatten().sum();
        for given in &arguments.positional {
            let legend = (self.name(given).to_owned(), self.legend.entries(most as i64));
            self.site.draft.setting.legends.push(legend);
        }
    }

    fn unknown(&self, shown: &str, thing: &str, blank: &str) -> Error {
        let genre = self.site.context.genre.as_deref().unwrap_or_default().replace('_', " ");
        let article = if genre.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
        Error::input(format!("`{shown}` is not {article} {genre} {thing}: write {}", self.legend.in_words(blank)))
    }

    fn grid(&mut self, given: &Given, grid: &Grid) -> Result<Rc<Grid>> {
        self.site.algebra.make_room(grid.entries.len())?;
        let blanks = if self.place == Place::Borders { Vec::new() } else { self.legend.blanks() };
        let mut grid = self.site.dashes.with_blanks(grid, &blanks, self.site.sources);
        self.measure_grid(given, &grid)?;
        if self.place == Place::Borders {
            self.number_rooms(&mut grid)?;
            return Ok(Rc::new(grid));
        }
        let mut has_clue = vec![false; grid.entries.len()];
        for (at, (entry, span)) in grid.entries.iter_mut().enumerate() {
            if matches!(entry, Entry::Text(text) if &**text == ".") {
                continue;
            }
            let shown = || crate::source::excerpt(self.site.sources.text(*span));
            *entry = self.legend.tidied(entry).ok_or_else(|| self.unknown(&shown(), "cell", "`.`").at(*span))?;
            if self.place == Place::Rooms {
                let Some(&room) = self.site.draft.declared.rooms.get(at) else {
                    return Err(Error::input("clues in rooms are declared after the borders"));
                };
                if std::mem::replace(&mut has_clue[room], true) {
                    refuse!(*span, "this is a second clue in one room");
                }
            }
            let point = point_of_entry(at, grid.width, self.place);
            clue_marks::draw(self.site, point, entry, self.place, self.style)?;
        }
        Ok(Rc::new(grid))
    }

    fn measure_grid(&mut self, given: &Given, grid: &Grid) -> Result<()> {
        let own = [grid.height, grid.width].map(|entries| self.place.cells_along(entries));
        let span = grid.entries[0].1;
        let name = self.name(given).to_owned();
        for (axis, lines) in ["rows", "columns"].into_iter().enumerate() {
            let found = [grid.height, grid.width][axis];
            match (self.site.draft.declared.size[axis], own[axis]) {
                (Some(cells), own) if own != Some(cells) => {
                    refuse!(span, "`{name}` needs {} {lines}, but has {found}", self.place.entries_along(cells));
                }
                (_, None) if self.place == Place::Points => {
                    refuse!(
                        span,
                        "`{name}` has entries for cells and for what lies between, so an odd number of {lines}"
                    );
                }
                (_, None) => refuse!(span, "`{name}` has an entry for each corner, so at least 2 {lines}"),
                (_, own) => self.site.draft.declared.size[axis] = own,
            }
        }
        Ok(())
    }

    /// Each connected group of equal labels is a room, so a label may be used again elsewhere.
    fn number_rooms(&mut self, grid: &mut Grid) -> Result<()> {
        let rooms = grid_pieces(grid.entries.len(), grid.width, |a, b| grid.entries[a].0 == grid.entries[b].0);
        let mut cells: Vec<Vec<Point>> = Vec::new();
        for (at, &room) in rooms.iter().enumerate() {
            grid.entries[at].0 = Entry::Number(room as i64 + 1);
            cells.resize(cells.len().max(room + 1), Vec::new());
            cells[room].push(Point::nth_cell(at, grid.width));
        }
        self.site.draft.declared.rooms = rooms;
        for room in cells {
            clue_marks::outline(self.site, room)?;
        }
        Ok(())
    }

    fn side_of(&self, given: &Given) -> Result<(Side, usize)> {
        let error = || Error::input("a side is called `top`, `bottom`, `left` or `right`").at(given.span);
        let side = Side::of_parameter(self.name(given)).ok_or_else(error)?;
        Ok((side, usize::from(side.has_columns())))
    }

    fn measure_side(&mut self, given: &Given) -> Result<()> {
        let (_, axis) = self.side_of(given)?;
        let name = self.name(given).to_owned();
        let list = match &given.value {
            Value::None => return Ok(()),
            value if value.is_collection() => given.items(self.site.algebra)?,
            value => {
                return Err(Error::input(format!("`{name}` is a list of clues, but this is {}", value.described())));
            }
        };
        let lines = *self.site.draft.declared.size[axis].get_or_insert(list.values.len().max(1));
        if lines != list.values.len() {
            let line = ["row", "column"][axis];
            let error =
                Error::input(format!("`{name}` needs {lines} clues, one a {line}, but has {}", list.values.len()));
            let error = error.help("write `none` for a line that has no clue");
            return Err(list.spans.first().map_or(error.clone(), |&span| error.at(span)));
        }
        Ok(())
    }

    fn side(&mut self, given: &Given, has_lists: bool) -> Result<Value> {
        let (side, axis) = self.side_of(given)?;
        let [Some(height), Some(width)] = self.site.draft.declared.size.map(|lines| lines.map(|lines| lines as i32))
        else {
            return Err(Error::input("the puzzle's size is not known: give clues for its rows and for its columns"));
        };
        if matches!(given.value, Value::None) {
            return Ok((0..[height, width][axis]).map(|_| Value::None).collect());
        }
        let lines = given.items(self.site.algebra)?;
        for ((at, line), number) in lines.values.iter().enumerate().zip(1..) {
            let located = |error: Error| lines.spans.get(at).map_or(error.clone(), |&span| error.at(span));
            let stack = match line {
                Value::List(stack) if has_lists => stack.clone(),
                Value::None => continue,
                _ if has_lists => {
                    return Err(located(Error::input("a line's clue is a list, such as `[1, 2]`, or `none`")));
                }
                _ => Rc::new(List::of(vec![line.clone()])),
            };
            for (value, place) in stack.values.iter().zip(0..) {
                let Some(entry) = self.entry(value, "clue", "`none`").map_err(located)? else { continue };
                let before = place + 1 - stack.values.len() as i32;
                let point = match side {
                    Side::Top => Point::cell(before, number),
                    Side::Bottom => Point::cell(height + 1 + place, number),
                    Side::Left => Point::cell(number, before),
                    Side::Right => Point::cell(number, width + 1 + place),
                };
                if let Some(&span) = lines.spans.get(at) {
                    note_clue(self.site, span, point);
                }
                clue_marks::draw(self.site, point, &entry, self.place, self.style)?;
            }
        }
        Ok(Value::List(lines))
    }

    /// A value that is written in a list or as an option. It must be just as the genre declares it.
    fn entry(&self, value: &Value, thing: &str, blank: &str) -> Result<Option<Entry>> {
        let entry = match value {
            Value::None => return Ok(None),
            Value::Int(number) => Entry::Number(*number),
            Value::Text(text) => Entry::Text(text.clone()),
            _ => return Err(Error::input(format!("expected a number or a mark, but this is {}", value.described()))),
        };
        match self.legend.tidied(&entry) {
            Some(tidied) if tidied == entry => Ok(Some(entry)),
            _ => Err(self.unknown(&crate::source::excerpt(&entry.to_string()), thing, blank)),
        }
    }

    fn option(&mut self, given: &Given) -> Result<Value> {
        if !self.legend.is_open() {
            let mut items = List::default();
            self.site.algebra.flatten_into(&mut items, &given.value)?;
            for item in &items.values {
                self.entry(item, &format!("`{}`", self.name(given)), "")?;
            }
        }
        Ok(given.value.clone())
    }
}
