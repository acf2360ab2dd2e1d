//! What is to be set: a program with one call of a genre that has a setter.

use std::sync::Arc;

use crate::budget::Budget;
use crate::catalog::SETTER;
use crate::error::Result;
use crate::ground;
use crate::link::{self, Argument, Place, Scheme, Side};
use crate::model::key::Point;
use crate::source::{Source, Sources, Span};

pub(crate) struct Order {
    pub(super) source: Arc<Source>,
    pub(super) call: Span,
    /// As the call writes it.
    pub(super) genre: String,
    pub(super) setter: String,
    pub(super) height: usize,
    pub(super) width: usize,
    pub(super) cells: Vec<Point>,
}

/// A call of a genre with no clue in it. Each grid is blank, and so is each list that `clues` declares.
fn blank_call(scheme: &Scheme, height: usize, width: usize) -> String {
    let mut arguments = Vec::new();
    for (name, place) in scheme.clue_parameters() {
        let blank = match (place, Side::of_parameter(name)) {
            (Place::Outside, Some(side)) => {
                Argument::List(vec![Argument::None; if side.has_columns() { width } else { height }])
            }
            _ => {
                let [height, width] = [height, width].map(|cells| place.entries_along(cells));
                Argument::Grid { width, entries: vec![".".into(); height * width] }
            }
        };
        arguments.push((name.to_owned(), blank));
    }
    link::text::call(&scheme.genre, &scheme.first_parameter, &arguments)
}

pub(crate) fn with_call(declarations: &Source, call: &str) -> Arc<Source> {
    let before = declarations.text().trim_end();
    let text = if before.is_empty() { call.to_owned() } else { format!("{before}\n\n{call}") };
    Arc::new(Source::new(declarations.label.clone(), declarations.first_line, text, None))
}

impl Order {
    /// `None` unless the program calls one genre, as a statement of its own, and that has a setter. `setter` names the
    /// genre whose setter is to be used in its place.
    pub fn of(source: &Arc<Source>, setter: Option<&str>, budget: &Budget) -> Result<Option<Order>> {
        let Some(found) = ground::settable_call(&mut Sources::new(source.clone()), setter, budget)? else {
            return Ok(None);
        };
        let text = &source.text()[found.call.range()];
        let genre = text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default().into();
        let Some([height, width]) = found.size else { return Ok(None) };
        let cells = (1..=height as i32).flat_map(|row| (1..=width as i32).map(move |column| Point::cell(row, column)));
        let setter = format!("{SETTER}{}", setter.unwrap_or(&found.scheme.genre));
        Ok(Some(Order {
            source: source.clone(),
            call: found.call,
            genre,
            setter,
            height,
            width,
            cells: cells.collect(),
        }))
    }

    /// For a genre that is built in, or that some declarations define. `None` if it has no setter.
    pub fn blank(
        declarations: &Source,
        genre: &str,
        [height, width]: [usize; 2],
        budget: &Budget,
    ) -> Result<Option<Order>> {
        let bare = with_call(declarations, genre);
        let Some(found) = ground::settable_call(&mut Sources::new(bare), None, budget)? else { return Ok(None) };
        Order::of(&with_call(declarations, &blank_call(&found.scheme, height, width)), None, budget)
    }
}
