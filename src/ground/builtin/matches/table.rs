//! An automaton that is given as a list of moves.

use std::rc::Rc;
use std::sync::Arc;

use super::alphabet::Alphabet;
use crate::error::{Error, Result};
use crate::ground::algebra::Algebra;
use crate::ground::builtin::arguments::Given;
use crate::ground::lookup::{MoveTable, Numbered, kind_bit, numeric};
use crate::ground::value::{List, Value};
use crate::limits::MOVES;
use crate::model::bounds::Bounds;
use crate::model::key::Key;
use crate::model::{Move, Moves, number};
use crate::source::excerpt;

/// A list that many lines share is read once.
pub(super) fn of(algebra: &mut Algebra, given: &Given) -> Result<Rc<MoveTable>> {
    let list = given.items(algebra)?;
    if let Some(table) = list.automaton.get() {
        return Ok(table.clone());
    }
    let table = Rc::new(MoveTable::new(algebra, &list)?);
    Ok(list.automaton.get_or_init(|| table).clone())
}

fn not_constant() -> Error {
    Error::input("the states and values of an automaton are constants, such as whole numbers, strings and lists")
}

fn constant(algebra: &Algebra, value: &Value) -> Result<Key> {
    value.key(&algebra.build).map(numeric).ok_or_else(not_constant)
}

/// The items of a collection, or else the one value.
fn constants(algebra: &mut Algebra, value: &Value) -> Result<Vec<Key>> {
    if !value.is_collection() {
        return Ok(vec![constant(algebra, value)?]);
    }
    let list = algebra.items(value)?;
    if !list.is_fixed() {
        return Err(not_constant());
    }
    algebra.step(list.values.len())?;
    list.values.iter().map(|item| constant(algebra, item)).collect()
}

impl MoveTable {
    fn new(algebra: &mut Algebra, list: &List) -> Result<MoveTable> {
        if !list.is_fixed() {
            return Err(not_constant());
        }
        let mut states = Numbered::default();
        let mut values = Numbered::default();
        let mut moves = Vec::new();
        for (at, entry) in list.values.iter().enumerate() {
            let parts = match entry {
                Value::List(parts) if parts.is_fixed() && !parts.is_set => &parts.values[..],
                _ => &[],
            };
            let [from, read, to] = parts else {
                return Err(Error::input(format!("move {} is not `[state, values, next state]`", at + 1)));
            };
            let from = states.insert_full(constant(algebra, from)?).0 as u32;
            let to = states.insert_full(constant(algebra, to)?).0 as u32;
            for value in constants(algebra, read)? {
                moves.push(Move { from, letter: values.insert_full(value).0 as u32, to });
            }
            MOVES.check(moves.len())?;
            algebra.step(1)?;
        }

        let mut numbers = Vec::new();
        let mut kinds = 0;
        for (value, letter) in values.iter().zip(0..) {
            kinds |= kind_bit(value);
            match value {
                Key::Number(value) => match number::small(value) {
                    Some(value) => numbers.push((value, letter)),
                    None => return Err(Error::input("a move reads a number that is too large for an unknown")),
                },
                Key::List(_) => {
                    return Err(Error::input("a move reads a value or a list of values, but no deeper list"));
                }
                _ => {}
            }
        }
        numbers.sort_unstable();
        let moves = Arc::new(Moves::new(states.len().max(1), values.len(), moves));
        Ok(MoveTable { states, values, numbers, kinds, moves })
    }

    /// One state, or a collection of them. A list that is itself a state is taken as that.
    pub(super) fn named_states(&self, algebra: &mut Algebra, given: &Given) -> Result<Numbered> {
        match constant(algebra, &given.value) {
            Ok(state) if self.states.contains(&state) => Ok(Numbered::from_iter([state])),
            _ => Ok(constants(algebra, &given.value).map_err(|error| error.at(given.span))?.into_iter().collect()),
        }
    }

    /// The numbers of those states that some move names, in ascending order.
    pub(super) fn numbers(&self, states: &Numbered) -> Vec<u32> {
        let mut numbers: Vec<u32> =
            states.iter().filter_map(|state| Some(self.states.get_index_of(state)? as u32)).collect();
        numbers.sort_unstable();
        numbers
    }

    /// An item that could not be compared with any value is a slip, such as a cell in place of its digit.
    fn check_kind(&self, item: &Key, described: impl FnOnce() -> String) -> Result<()> {
        let kind = kind_bit(item);
        if kind == 0 || self.kinds == 0 || self.kinds & kind != 0 {
            return Ok(());
        }
        let value = excerpt(&self.values[0].to_string());
        Err(Error::input(format!("the moves read values such as `{value}`, but an item is {}", described())))
    }
}

impl Alphabet for &MoveTable {
    fn letter(&mut self, constant: &Key) -> Result<Option<u32>> {
        self.check_kind(constant, || format!("`{}`", excerpt(&constant.to_string())))?;
        Ok(self.values.get_index_of(constant).map(|letter| letter as u32))
    }

    fn numbers(&mut self, bounds: &Bounds) -> Result<Vec<(i64, u32)>> {
        self.check_kind(&Key::Number(0.into()), || "a number".into())?;
        let first = self.numbers.partition_point(|&(value, _)| bounds.low > value.into());
        let end = self.numbers.partition_point(|&(value, _)| bounds.high >= value.into());
        Ok(self.numbers[first..end].to_vec())
    }
}
