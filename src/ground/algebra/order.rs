//! Warns where the order in which a set is written decides something.

use rustc_hash::FxHashMap;

use super::Algebra;
use crate::error::Error;
use crate::ground::lookup::numeric;
use crate::ground::value::{List, Value};
use crate::model::key::Key;

impl Algebra {
    fn constant_items(&self, list: &List) -> Option<Vec<Key>> {
        list.values.iter().map(|value| value.key(&self.build).map(numeric)).collect()
    }

    /// Warns where the order of a set may decide its comparison with a list or a set of the same length.
    pub fn warn_of_written_order(&mut self, a: &List, b: &List) {
        if !(a.is_set || b.is_set) || a.values.len() < 2 || std::ptr::eq(a, b) {
            return;
        }
        if let (Some(a), Some(b)) = (self.constant_items(a), self.constant_items(b))
            && (a == b || sorted(&a) != sorted(&b))
        {
            return;
        }
        let warning = Error::input("sets are compared item by item, in the order in which they are written");
        self.warnings.at_statement(
            warning.help("for the same members in any order, write `all(v in b for v in a)` both ways round"),
        );
    }

    /// The same, for constant sets that are told apart without being compared.
    pub fn warn_of_reordered_sets(&mut self, values: &[Value]) {
        let mut by_members = FxHashMap::default();
        for value in values {
            if let Value::List(set) = value
                && set.is_set
                && let Some(items) = self.constant_items(set)
            {
                let first = *by_members.entry(sorted(&items)).or_insert(set);
                self.warn_of_written_order(first, set);
            }
        }
    }
}

fn sorted(keys: &[Key]) -> Vec<Key> {
    let mut keys = keys.to_vec();
    keys.sort();
    keys
}
