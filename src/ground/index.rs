//! Indexing, by constants and by unknowns.

use std::rc::Rc;

use dashu_int::IBig;
use smallvec::SmallVec;

use super::algebra::Algebra;
use super::clues::Clues;
use super::field::GridLists;
use super::meter::KEPT;
use super::value::{Array, List, Pick, Value};
use crate::error::{Error, Result};
use crate::limits::deeper;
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

/// Looks values up, and notes the entries of the puzzle that it reads.
pub(super) struct Indexer<'a> {
    pub algebra: &'a mut Algebra,
    pub clues: &'a mut Clues,
    pub grid_lists: &'a mut GridLists,
    /// Whether a genre is running, for which the items of a list are clues too.
    pub in_genre: bool,
}

impl Indexer<'_> {
    /// Applies something to whichever option an unknown picks.
    fn map_pick(&mut self, pick: &Pick, mut apply: impl FnMut(&mut Self, &Value) -> Result<Value>) -> Result<Value> {
        self.algebra.make_room(pick.options.values.len())?;
        let options = pick.options.values.iter().map(|option| deeper(|| apply(self, option))).collect::<Result<_>>()?;
        self.algebra.select(pick.index, Rc::new(List::of(options)), pick.defined)
    }

    pub(super) fn index(&mut self, subject: &Value, indices: &[Value]) -> Result<Value> {
        let Some((index, rest)) = indices.split_first() else { return Ok(subject.clone()) };
        if rest.is_empty()
            && let Some(entry) = self.entry_at_cell(subject, index)
        {
            return Ok(entry.clone());
        }
        if let Some(at) = indices.iter().position(|index| index.is_collection() && !self.is_key_of(subject, index)) {
            return self.index_by_list(subject, indices, at);
        }
        // An unknown that picks among constants reaches only their entries, whatever else the subject holds.
        if let (Value::Pick(pick), []) = (index, rest)
            && pick.options.lookup(&self.algebra.build).is_some()
            && let Ok(value) =
                self.map_pick(pick, |indexer, option| indexer.index(subject, std::slice::from_ref(option)))
        {
            return Ok(value);
        }
        match subject {
            Value::Array(array) => self.index_array(array, 0, 0, indices),
            Value::Grid(grid) => self.index_grid(grid, indices),
            Value::Pick(pick) if pick.options.values.iter().all(|o| matches!(o, Value::Array(_) | Value::Grid(_))) => {
                self.map_pick(pick, |indexer, option| indexer.index(option, indices))
            }
            _ if subject.is_collection() => {
                let list = self.algebra.items(subject)?;
                let item = self.index_list(&list, index)?;
                self.index(&item, rest)
            }
            _ => Err(Error::input(format!("this is {}, which takes no index", subject.described()))),
        }
    }

    /// The commonest case by far: an array over cells, at one of them.
    fn entry_at_cell<'v>(&self, subject: &'v Value, index: &Value) -> Option<&'v Value> {
        let (Value::Array(array), Value::Point(cell, _)) = (subject, index) else { return None };
        let [cells] = &array.axes[..] else { return None };
        Some(&array.entries.values[cells.lookup(&self.algebra.build)?.position_of_point(*cell)?])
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
        let choices = self.algebra.items(&indices[at])?;
        let mut indices: SmallVec<[Value; 2]> = indices.iter().cloned().collect();
        let more_lists = indices[at + 1..].iter().any(Value::is_collection);
        let values = Vec::with_capacity(choices.values.len());
        let mut list = List { values, defined: choices.defined, ..List::default() };
        for (position, choice) in choices.values.iter().enumerate() {
            if indices.len() == 1
                && let Some(entry) = self.entry_at_cell(subject, choice)
            {
                list.push(choices.guards.get(position).copied(), entry.clone());
                continue;
            }
            self.algebra.step(if choice.is_collection() { KEPT } else { 0 })?;
            indices[at] = choice.clone();
            let value = deeper(|| self.index(subject, &indices))?;
            self.algebra.splice(&mut list, choices.guards.get(position).copied(), &value, more_lists.into())?;
        }
        self.algebra.keep_list(list)
    }

    fn index_list(&mut self, list: &Rc<List>, index: &Value) -> Result<Value> {
        let count = list.values.len();
        if let Value::Int(at) = index
            && list.guards.is_empty()
        {
            let Some(at) = usize::try_from(*at).ok().filter(|at| (1..=count).contains(at)) else {
                let error = Error::input(format!("there is no item {at} in a list of {count}"));
                return Err(if *at == 0 { error.help("lists count from 1") } else { error });
            };
            if let Some(&span) = list.spans.get(at - 1).filter(|_| self.in_genre) {
                self.clues.note_entry(span);
            }
            return Ok(list.values[at - 1].clone());
        }
        let term = self.algebra.term(index)?;
        let term = self.algebra.whole(term)?;
        let (position, inside) = if list.guards.is_empty() {
            if term.known && !index.is_logical() {
                return Err(Error::input(format!("there is no such item in a list of {count}")));
            }
            self.offset(term.top, 1, count)
        } else {
            let mut rank = NodeId::ZERO;
            let mut matches = Vec::new();
            for &guard in &list.guards {
                rank = self.algebra.build.total([rank, guard]);
                let reached = self.algebra.build.equal(rank, term.top);
                matches.push(self.algebra.build.all([guard, reached]));
                self.algebra.step(1)?;
            }
            self.first_of(matches)
        };
        let defined = self.algebra.build.all([term.defined, inside].into_iter().chain(list.defined));
        self.algebra.step(count)?;
        self.algebra.select(position, Rc::new(List::of(list.values.clone())), defined)
    }

    /// The position of a number among `count` from `first`, and whether it has one.
    fn offset(&mut self, number: NodeId, first: i64, count: usize) -> (NodeId, NodeId) {
        let position = self.algebra.build.plus(number, -IBig::from(first));
        let last = self.algebra.build.constant(count as i64 - 1);
        (position, self.algebra.build.between(position, NodeId::ZERO, last))
    }

    /// The position of the one condition that holds, and whether one does.
    fn first_of(&mut self, matches: Vec<NodeId>) -> (NodeId, NodeId) {
        (
            self.algebra.build.sum(matches.iter().enumerate().map(|(at, &is)| (at.into(), is))),
            self.algebra.build.any(matches),
        )
    }

    /// Finds the first index, or a row and a column, among the keys of a named array or of a grid. Returns the
    /// indices that are left.
    fn position<'i>(&mut self, keys: &List, of: &str, indices: &'i [Value]) -> Result<(Position, &'i [Value])> {
        let by_row_and_column = matches!(keys.values.first(), Some(Value::Point(..))) && indices[0].is_numeric();
        let (index, rest) = match indices {
            [row, column, rest @ ..] if by_row_and_column => (self.algebra.cell_at(row, column)?, rest),
            _ => (indices[0].clone(), &indices[1..]),
        };
        let lookup = keys.lookup(&self.algebra.build);
        if let Some(key) = index.key(&self.algebra.build) {
            let key = if let Key::Truth(truth) = key
                && lookup.is_some_and(|l| l.kinds == 1)
            {
                Key::Number(truth.into())
            } else {
                key
            };
            return match lookup.and_then(|lookup| lookup.position(&key)) {
                Some(at) => Ok((Position::At(at), rest)),
                None => Err(self.missing(&index, &key, keys, of)),
            };
        }
        self.algebra.step(keys.values.len())?;
        if let Value::Number(term) = index {
            let term = self.algebra.whole(term)?;
            if let Some(&Value::Int(first)) = keys.values.first()
                && keys
                    .values
                    .iter()
                    .zip(0..)
                    .all(|(key, at)| matches!(key, Value::Int(k) if first.checked_add(at) == Some(*k)))
            {
                let (position, inside) = self.offset(term.top, first, keys.values.len());
                return Ok((Position::Unknown(position, self.algebra.build.all([term.defined, inside])), rest));
            }
        }
        if let Value::Pick(pick) = &index
            && let (Some(options), Some(lookup)) = (pick.options.lookup(&self.algebra.build), lookup)
            && options.kinds == lookup.kinds
        {
            let find = |option: &Value| lookup.position(&option.key(&self.algebra.build)?).map(|at| at as i64);
            let places: Vec<Option<i64>> = pick.options.values.iter().map(find).collect();
            let inside =
                self.algebra.select_truth(pick.index, places.iter().map(|at| NodeId::of_truth(at.is_some())).collect());
            let places = places.into_iter().map(|at| self.algebra.build.constant(at.unwrap_or(0))).collect();
            let position = self.algebra.build.element(pick.index, places);
            return Ok((Position::Unknown(position, self.algebra.build.all([pick.defined, inside])), rest));
        }
        let matches = keys.values.iter().map(|key| Ok(self.algebra.compare(Comparison::Equal, &index, key)?.node));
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
        let ends =
            [keys.values.first(), keys.values.last()].map(|end| end.and_then(|end| end.key(&self.algebra.build)));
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
            self.algebra.make_room(size(&axes))?;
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
                self.algebra.select(position, Rc::new(List::of(options)), inside)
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
                let cells = self.grid_lists.of(grid, self.algebra)?.cells.clone();
                let cells = self.algebra.items(&cells)?;
                self.position(&cells, "", indices)?
            }
        };
        let entry = match position {
            Position::At(at) => {
                let (entry, span) = &grid.entries[at];
                if self.clues.trace.is_some() || !matches!(entry, Entry::Text(text) if &**text == ".") {
                    self.clues.note_entry(*span);
                }
                Value::of_entry(entry)
            }
            Position::Unknown(position, inside) => {
                let entries = grid.entries.iter().map(|(entry, _)| Value::of_entry(entry)).collect();
                self.algebra.select(position, Rc::new(List::of(entries)), inside)?
            }
        };
        self.index(&entry, rest)
    }
}

fn grid_position(grid: &Grid, point: Point) -> Option<usize> {
    let (row, column) = point.as_cell()?;
    let row = usize::try_from(row - 1).ok()?;
    let column = usize::try_from(column - 1).ok()?;
    (row < grid.height && column < grid.width).then_some(row * grid.width + column)
}
