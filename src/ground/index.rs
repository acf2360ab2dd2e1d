//! Indexing, by constants and by unknowns.

use std::rc::Rc;

use dashu_int::IBig;
use indexmap::IndexMap;

use super::value::{Array, List, Pick, Term, Value};
use super::{Grounder, KEPT};
use crate::error::{Error, Result};
use crate::limits::{NESTING, deeper};
use crate::model::NodeId;
use crate::model::key::{Key, Point};
use crate::source::excerpt;
use crate::syntax::tree::{Comparison, Entry, Grid};

/// Where an index falls among some keys.
enum Position {
    At(usize),
    /// Counted from 0, with the condition that it is in range.
    Unknown(NodeId, NodeId),
}

fn undefined() -> Value {
    Value::Number(Term { defined: NodeId::FALSE, ..Term::whole(NodeId::ZERO, false) })
}

impl Grounder<'_> {
    /// One of some conditions, by an index that is in range.
    pub(super) fn select_truth(&mut self, index: NodeId, options: Vec<NodeId>) -> NodeId {
        if options.iter().all(|&option| option == options[0]) {
            return options.first().copied().unwrap_or(NodeId::FALSE);
        }
        let mut groups: IndexMap<NodeId, Vec<i64>> = IndexMap::new();
        options.into_iter().zip(0..).for_each(|(option, at)| groups.entry(option).or_default().push(at));
        let case = |(option, indices)| {
            let chosen = self.build.member(index, indices);
            self.build.all([chosen, option])
        };
        let cases: Vec<NodeId> = groups.into_iter().map(case).collect();
        self.build.any(cases)
    }

    /// One of some values, by an unknown index that is in range where `defined` holds.
    pub(super) fn select(&mut self, index: NodeId, options: Rc<List>, defined: NodeId) -> Result<Value> {
        let values = &options.values;
        if values.is_empty() {
            return Ok(undefined());
        } else if !values.iter().all(Value::is_numeric) {
            NESTING.check(options.depth)?;
            self.step(KEPT)?;
            let is_collection = values.iter().all(Value::is_collection);
            return Ok(Value::Pick(Rc::new(Pick { index, options, defined, is_collection })));
        }
        self.step(values.len())?;
        let terms: Vec<Term> = values.iter().map(|value| self.term(value)).collect::<Result<_>>()?;
        let part = |of: fn(&Term) -> NodeId| terms.iter().map(of).collect::<Vec<_>>();
        if values.iter().all(Value::is_logical) {
            let holds = self.select_truth(index, part(|term| term.top));
            return Ok(Value::Cond(self.build.all([defined, holds])));
        }
        let chosen_is_defined = self.select_truth(index, part(|term| term.defined));
        Ok(Value::Number(Term {
            top: self.build.element(index, part(|term| term.top)),
            bottom: self.build.element(index, part(|term| term.bottom)),
            defined: self.build.all([defined, chosen_is_defined]),
            known: false,
        }))
    }

    /// Applies something to whichever option an unknown picks.
    pub(super) fn map_pick(
        &mut self,
        pick: &Pick,
        mut apply: impl FnMut(&mut Self, &Value) -> Result<Value>,
    ) -> Result<Value> {
        self.make_room(pick.options.values.len())?;
        let options = pick.options.values.iter().map(|option| deeper(|| apply(self, option))).collect::<Result<_>>()?;
        self.select(pick.index, Rc::new(List::of(options)), pick.defined)
    }

    pub(super) fn index(&mut self, subject: &Value, indices: &[Value]) -> Result<Value> {
        let Some((index, rest)) = indices.split_first() else { return Ok(subject.clone()) };
        if let Some(at) = indices.iter().position(|index| index.is_collection() && !self.is_key_of(subject, index)) {
            return self.index_by_list(subject, indices, at);
        }
        // An unknown that picks among constants reaches only their entries, whatever else the subject holds.
        if let (Value::Pick(pick), []) = (index, rest)
            && pick.options.lookup(&self.build).is_some()
            && let Ok(value) =
                self.map_pick(pick, |grounder, option| grounder.index(subject, std::slice::from_ref(option)))
        {
            return Ok(value);
        }
        match subject {
            Value::Array(array) => self.index_array(array, 0, 0, indices),
            Value::Grid(grid) => self.index_grid(grid, indices),
            Value::Pick(pick) if pick.options.values.iter().all(|o| matches!(o, Value::Array(_) | Value::Grid(_))) => {
                self.map_pick(pick, |grounder, option| grounder.index(option, indices))
            }
            _ if subject.is_collection() => {
                let list = self.items(subject)?;
                let item = self.index_list(&list, index)?;
                self.index(&item, rest)
            }
            _ => Err(Error::input(format!("this is {}, which takes no index", subject.described()))),
        }
    }

    /// Whether a list is itself an index of an array, as in `var used[pairs]`.
    fn is_key_of(&self, subject: &Value, index: &Value) -> bool {
        let Value::Array(array) = subject else { return false };
        let is_key = |axis: &Rc<List>| {
            matches!(axis.values.first(), Some(Value::List(_)))
                && matches!(index, Value::List(list) if list.depth == axis.depth - 1)
        };
        array.axes.iter().any(is_key)
    }

    /// Lists at several places of one index give one flat list.
    fn index_by_list(&mut self, subject: &Value, indices: &[Value], at: usize) -> Result<Value> {
        let (choices, mut indices) = (self.items(&indices[at])?, indices.to_vec());
        let more_lists = indices[at + 1..].iter().any(Value::is_collection);
        let mut list = List { defined: choices.defined, ..List::default() };
        for (position, choice) in choices.values.iter().enumerate() {
            self.step(if choice.is_collection() { KEPT } else { 0 })?;
            indices[at] = choice.clone();
            let value = deeper(|| self.index(subject, &indices))?;
            self.splice(&mut list, choices.guards.get(position).copied(), &value, more_lists.into())?;
        }
        self.keep_list(list)
    }

    fn index_list(&mut self, list: &Rc<List>, index: &Value) -> Result<Value> {
        let count = list.values.len();
        if let (Value::Int(at), true) = (index, list.guards.is_empty()) {
            let Some(at) = usize::try_from(*at).ok().filter(|at| (1..=count).contains(at)) else {
                let error = Error::input(format!("there is no item {at} in a list of {count}"));
                return Err(if *at == 0 { error.help("lists count from 1") } else { error });
            };
            if let Some(&span) = list.spans.get(at - 1).filter(|_| self.context.in_genre) {
                self.note_entry(span);
            }
            return Ok(list.values[at - 1].clone());
        }
        let term = self.term(index)?;
        let term = self.whole(term)?;
        let (position, inside) = if list.guards.is_empty() {
            if term.known && !index.is_logical() {
                return Err(Error::input(format!("there is no such item in a list of {count}")));
            }
            self.offset(term.top, 1, count)
        } else {
            let mut rank = NodeId::ZERO;
            let mut matches = Vec::new();
            for &guard in &list.guards {
                rank = self.build.total([rank, guard]);
                let reached = self.build.equal(rank, term.top);
                matches.push(self.build.all([guard, reached]));
                self.step(1)?;
            }
            self.first_of(matches)
        };
        let defined = self.build.all([term.defined, inside].into_iter().chain(list.defined));
        self.step(count)?;
        self.select(position, Rc::new(List::of(list.values.clone())), defined)
    }

    /// The position of a number among `count` from `first`, and whether it has one.
    fn offset(&mut self, number: NodeId, first: i64, count: usize) -> (NodeId, NodeId) {
        let (position, last) = (self.build.plus(number, -IBig::from(first)), self.build.constant(count as i64 - 1));
        (position, self.build.between(position, NodeId::ZERO, last))
    }

    /// The position of the one condition that holds, and whether one does.
    fn first_of(&mut self, matches: Vec<NodeId>) -> (NodeId, NodeId) {
        (self.build.sum(matches.iter().enumerate().map(|(at, &is)| (at.into(), is))), self.build.any(matches))
    }

    /// Finds the first index, or a row and a column, among the keys of a named array or of a grid. Returns the
    /// indices that are left.
    fn position<'i>(&mut self, keys: &List, of: &str, indices: &'i [Value]) -> Result<(Position, &'i [Value])> {
        let by_row_and_column = matches!(keys.values.first(), Some(Value::Point(..))) && indices[0].is_numeric();
        let (index, rest) = match indices {
            [row, column, rest @ ..] if by_row_and_column => (self.cell_at(row, column)?, rest),
            _ => (indices[0].clone(), &indices[1..]),
        };
        let lookup = keys.lookup(&self.build);
        if let Some(key) = index.key(&self.build) {
            let key = if let Key::Truth(truth) = key
                && lookup.is_some_and(|l| l.kinds == 1)
            {
                Key::Number(truth.into())
            } else {
                key
            };
            return match lookup.and_then(|lookup| lookup.first.get(&key)) {
                Some(&at) => Ok((Position::At(at), rest)),
                None => Err(self.missing(&index, &key, keys, of)),
            };
        }
        self.step(keys.values.len())?;
        if let Value::Number(term) = index {
            let term = self.whole(term)?;
            if let Some(&Value::Int(first)) = keys.values.first()
                && keys
                    .values
                    .iter()
                    .zip(0..)
                    .all(|(key, at)| matches!(key, Value::Int(k) if first.checked_add(at) == Some(*k)))
            {
                let (position, inside) = self.offset(term.top, first, keys.values.len());
                return Ok((Position::Unknown(position, self.build.all([term.defined, inside])), rest));
            }
        }
        if let Value::Pick(pick) = &index
            && let (Some(options), Some(lookup)) = (pick.options.lookup(&self.build), lookup)
            && options.kinds == lookup.kinds
        {
            let find = |option: &Value| lookup.first.get(&option.key(&self.build)?).map(|&at| at as i64);
            let places: Vec<Option<i64>> = pick.options.values.iter().map(find).collect();
            let inside =
                self.select_truth(pick.index, places.iter().map(|at| NodeId::of_truth(at.is_some())).collect());
            let places = places.into_iter().map(|at| self.build.constant(at.unwrap_or(0))).collect();
            let position = self.build.element(pick.index, places);
            return Ok((Position::Unknown(position, self.build.all([pick.defined, inside])), rest));
        }
        let matches = keys.values.iter().map(|key| Ok(self.compare(Comparison::Equal, &index, key)?.node));
        let matches = matches.collect::<Result<_>>()?;
        let (position, inside) = self.first_of(matches);
        Ok((Position::Unknown(position, inside), rest))
    }

    fn missing(&self, index: &Value, key: &Key, keys: &List, of: &str) -> Error {
        let shown = excerpt(&key.to_string());
        let of = if of.is_empty() { "the grid".into() } else { format!("`{of}`") };
        let error = match index {
            Value::Point(..) => Error::input(format!("{shown} is not a cell of {of}")),
            _ => Error::input(format!("{shown} is not an index of {of}")),
        };
        let ends = [keys.values.first(), keys.values.last()].map(|end| end.and_then(|end| end.key(&self.build)));
        let error = match ends {
            [Some(first), Some(last)] => error.help(excerpt(&format!("its indices run from {first} to {last}"))),
            _ => error,
        };
        if let Value::Point(_, Some(span)) = index { error.at(*span) } else { error }
    }

    /// Indexes the part of an array that starts at `start`, once its first `axis` axes are settled.
    fn index_array(&mut self, array: &Array, axis: usize, start: usize, indices: &[Value]) -> Result<Value> {
        let size = |axes: &[Rc<List>]| axes.iter().map(|axis| axis.values.len()).product::<usize>();
        let Some(keys) = array.axes.get(axis) else {
            let entry = &array.entries.values[start];
            if !indices.is_empty() && !entry.is_collection() {
                return Err(Error::input(format!("`{}` has fewer dimensions than this has indices", array.name)));
            }
            return self.index(entry, indices);
        };
        if indices.is_empty() {
            let axes = array.axes[axis..].to_vec();
            self.make_room(size(&axes))?;
            let entries = Rc::new(List::of(array.entries.values[start..start + size(&axes)].to_vec()));
            return Ok(Value::Array(Rc::new(Array { name: array.name.clone(), axes, entries })));
        }
        let stride = size(&array.axes[axis + 1..]);
        match self.position(keys, &array.name, indices)? {
            (Position::At(at), rest) => self.index_array(array, axis + 1, start + at * stride, rest),
            (Position::Unknown(position, inside), rest) => {
                let options =
                    (0..keys.values.len()).map(|at| self.index_array(array, axis + 1, start + at * stride, rest));
                let options = options.collect::<Result<_>>()?;
                self.select(position, Rc::new(List::of(options)), inside)
            }
        }
    }

    fn index_grid(&mut self, grid: &Rc<Grid>, indices: &[Value]) -> Result<Value> {
        let (position, rest) = match indices {
            [Value::Point(point, _)] if let Some(at) = grid_position(grid, *point) => (Position::At(at), &[][..]),
            [Value::Int(row @ 1..), Value::Int(column @ 1..)]
                if *row <= grid.height as i64 && *column <= grid.width as i64 =>
            {
                (Position::At((*row as usize - 1) * grid.width + *column as usize - 1), &[][..])
            }
            _ => {
                let cells = self.field_of_grid(grid, "cells")?.unwrap_or(Value::None);
                let cells = self.items(&cells)?;
                self.position(&cells, "", indices)?
            }
        };
        let entry = match position {
            Position::At(at) => {
                let (entry, span) = &grid.entries[at];
                if self.trace.is_some() || !matches!(entry, Entry::Text(text) if &**text == ".") {
                    self.note_entry(*span);
                }
                Value::of_entry(entry)
            }
            Position::Unknown(position, inside) => {
                let entries = grid.entries.iter().map(|(entry, _)| Value::of_entry(entry)).collect();
                self.select(position, Rc::new(List::of(entries)), inside)?
            }
        };
        self.index(&entry, rest)
    }
}

fn grid_position(grid: &Grid, point: Point) -> Option<usize> {
    let (row, column) = point.as_cell()?;
    let (row, column) = (usize::try_from(row - 1).ok()?, usize::try_from(column - 1).ok()?);
    (row < grid.height && column < grid.width).then_some(row * grid.width + column)
}
