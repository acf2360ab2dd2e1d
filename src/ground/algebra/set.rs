//! Sets: lists in which each value is present once.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Algebra;
use crate::error::Result;
use crate::ground::lookup::numeric;
use crate::ground::value::{List, Value};
use crate::model::NodeId;
use crate::syntax::tree::Comparison;

impl Algebra {
    /// Each value once, where it first appears. An item is absent wherever the unknowns make it equal an earlier one.
    pub fn set_of(&mut self, list: &List) -> Result<Value> {
        let mut set = self.without_repeats(list);
        set.is_set = true;
        self.warn_of_reordered_sets(&set.values);
        if set.lookup(&self.build).is_none() {
            let mut guards = Vec::with_capacity(set.values.len());
            for (at, (guard, value)) in set.guarded().enumerate() {
                let mut present = vec![guard];
                for (earlier_guard, earlier) in set.guarded().take(at) {
                    let same = self.compare(Comparison::Equal, value, earlier)?.node;
                    let repeats = self.build.all([earlier_guard, same]);
                    present.push(self.build.not(repeats));
                }
                self.step(at)?;
                guards.push(self.build.all(present));
            }
            if guards.iter().any(|&guard| guard != NodeId::TRUE) {
                set.guards = guards;
            }
        }
        Ok(Value::List(Rc::new(set)))
    }

    /// Drops each constant that repeats an earlier one.
    pub fn without_repeats(&mut self, list: &List) -> List {
        let mut set = List { defined: list.defined, extent: list.extent, ..List::default() };
        let mut seen = FxHashMap::default();
        for (at, value) in list.values.iter().enumerate() {
            let first = value
                .key(&self.build)
                .map_or(set.values.len(), |key| *seen.entry(numeric(key)).or_insert(set.values.len()));
            if first == set.values.len() {
                set.push(list.guards.get(at).copied(), value.clone());
            } else if !set.guards.is_empty() {
                set.guards[first] = self.build.any([set.guards[first], list.guard(at)]);
            }
        }
        set
    }
}
