//! Ranges and lists.

use std::rc::Rc;

use dashu_int::IBig;

use super::Algebra;
use crate::error::{Error, Result};
use crate::ground::meter::KEPT;
use crate::ground::value::{List, Pick, Term, Value};
use crate::limits::{ITEMS, NESTING, deeper};
use crate::model::NodeId;

impl Algebra {
    pub fn keep_list(&mut self, list: List) -> Result<Value> {
        NESTING.check(list.depth)?;
        self.make_room(list.values.len())?;
        Ok(Value::List(Rc::new(list)))
    }

    pub fn range(&mut self, low: &Value, high: &Value) -> Result<Value> {
        if let (Value::Point(from, first), Value::Point(to, last)) = (low, high) {
            let down = to.y - from.y;
            let right = to.x - from.x;
            if (down != 0 && right != 0 && down.abs() != right.abs()) || down % 2 != 0 || right % 2 != 0 {
                let error = Error::input(format!("{from} and {to} are not in one row, column or diagonal"));
                return Err(error.help(format!("for the rectangle between them, write `block({from}, {to})`")));
            }
            let span = first.zip(*last).filter(|(a, b)| a.file == b.file && a.start <= b.end).map(|(a, b)| a.to(b));
            let cell = |step| Value::Point(from.moved(step * down.signum(), step * right.signum()), span);
            return self.keep_list(List::of((0..=down.abs().max(right.abs()) / 2).map(cell).collect()));
        }
        let low = self.term(low)?;
        let high = self.term(high)?;
        let low = self.whole(low)?;
        let high = self.whole(high)?;
        Ok(Value::Range(self.as_range_end(low), self.as_range_end(high)))
    }

    /// The items of any collection.
    pub fn items(&mut self, value: &Value) -> Result<Rc<List>> {
        match value {
            Value::List(list) => Ok(list.clone()),
            Value::Array(array) => Ok(array.entries.clone()),
            Value::Range(low, high) => self.range_items(*low, *high).map(Rc::new),
            Value::Pick(pick) if value.is_collection() => self.picked_items(pick).map(Rc::new),
            _ => {
                let error =
                    Error::input(format!("expected a list, a set or a range, but this is {}", value.described()));
                Err(match value {
                    Value::Grid(_) => error.help("a grid's cells are its `.cells`"),
                    Value::Int(last) => error.help(format!("the numbers up to it are `1..{last}`")),
                    _ => error,
                })
            }
        }
    }

    fn range_items(&mut self, low: Term, high: Term) -> Result<List> {
        let least = self.build.bounds(low.top).low.clone();
        let count = (&self.build.bounds(high.top).high - &least + IBig::ONE).max(IBig::ZERO);
        let count = usize::try_from(count).unwrap_or(usize::MAX);
        self.make_room(count)?;
        let mut list = List { values: Vec::with_capacity(count), ..List::default() };
        let known = low.known && high.known;
        for offset in 0..count {
            let number = &least + offset;
            let guard = (!known).then(|| {
                let number = self.build.constant(number.clone());
                self.build.between(number, low.top, high.top)
            });
            list.push(guard, self.of_big(number));
        }
        list.defined = (!known).then(|| self.build.all([low.defined, high.defined]));
        Ok(list)
    }

    /// The items of a list that an unknown chooses.
    fn picked_items(&mut self, pick: &Pick) -> Result<List> {
        let options: Vec<Rc<List>> =
            pick.options.values.iter().map(|option| deeper(|| self.items(option))).collect::<Result<_>>()?;
        self.step(KEPT * options.len())?;
        self.make_room(options.iter().map(|option| option.values.len()).sum())?;
        let mut list = List::default();
        if options.iter().all(|option| option.guards.is_empty() && option.values.len() == options[0].values.len()) {
            for at in 0..options[0].values.len() {
                let column = List::of(options.iter().map(|option| option.values[at].clone()).collect());
                list.push(None, self.select(pick.index, Rc::new(column), pick.defined)?);
            }
        } else {
            for (at, option) in options.iter().enumerate() {
                let chosen = self.build.member(pick.index, vec![at as i64]);
                for (guard, value) in option.guarded() {
                    list.push(Some(self.build.all([chosen, guard])), value.clone());
                }
            }
        }
        let defined = options.iter().map(|option| option.defined.unwrap_or(NodeId::TRUE)).collect();
        let defined = self.select_truth(pick.index, defined);
        list.defined = Some(self.build.all([pick.defined, defined]));
        Ok(list)
    }

    /// Both of two conditions, either of which may be absent.
    pub fn both(&mut self, a: Option<NodeId>, b: Option<NodeId>) -> Option<NodeId> {
        a.zip(b).map(|(a, b)| self.build.all([a, b])).or(a).or(b)
    }

    /// Makes `whole` undefined where a part of it, which is present under `guard`, is.
    pub fn inherit_defined(&mut self, whole: &mut Option<NodeId>, guard: Option<NodeId>, part: &List) {
        let part = part.defined.map(|defined| self.build.implies(guard.unwrap_or(NodeId::TRUE), defined));
        *whole = self.both(*whole, part);
    }

    /// Adds a value to a list, or the items of a collection, down to a depth.
    pub fn splice(&mut self, list: &mut List, guard: Option<NodeId>, value: &Value, depth: usize) -> Result<()> {
        if depth == 0 || !value.is_collection() {
            list.push(guard, value.clone());
            return ITEMS.check(list.values.len()).and_then(|()| self.step(1));
        }
        let items = self.items(value)?;
        self.step(1)?;
        self.inherit_defined(&mut list.defined, guard, &items);
        for (at, item) in items.values.iter().enumerate() {
            let guard = self.both(guard, items.guards.get(at).copied());
            self.splice(list, guard, item, depth - 1)?;
        }
        Ok(())
    }

    pub fn flatten_into(&mut self, list: &mut List, value: &Value) -> Result<()> {
        self.splice(list, None, value, usize::MAX)
    }
}
