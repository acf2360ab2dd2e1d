//! What is to be set: a program with one call of a genre that has a setter.

use std::sync::Arc;

use crate::budget::Budget;
use crate::catalog::{BuiltIn, SETTER};
use crate::error::Result;
use crate::generate::compile;
use crate::ground;
use crate::instance::Instance;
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

/// A call of a built-in genre with no clue in it. Each grid is blank, and so is each list that `clues` declares.
pub(crate) fn blank_call(genre: &BuiltIn, height: usize, width: usize) -> Result<String> {
    let scheme = Scheme::of_built_in(genre)?;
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
    Ok(link::text::call(genre.name, &scheme.first_parameter, &arguments))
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
        let [height, width] = found.size;
        let cells = (1..=height as i32).flat_map(|row| (1..=width as i32).map(move |column| Point::cell(row, column)));
        let setter = format!("{SETTER}{}", setter.unwrap_or(&found.genre));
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

    pub(super) fn compile(&self, text: String, budget: &Budget) -> Result<Instance> {
        compile(&self.source.label, text, budget)
    }
}
