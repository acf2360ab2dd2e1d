//! Where a value is defined as a whole, for operations that do not otherwise look at its parts.

use super::{Algebra, Lengths};
use crate::error::Error;
use crate::ground::value::{List, Logic, Term, Value};
use crate::limits::deeper;
use crate::model::NodeId;

impl Algebra {
    pub fn defined(&mut self, value: &Value) -> NodeId {
        match value {
            Value::Number(term) => term.defined,
            Value::Range(low, high) => self.build.all([low.defined, high.defined]),
            Value::List(list) => self.items_defined(list),
            Value::Pick(pick) => {
                let options = pick.options.values.iter().map(|option| deeper(|| self.defined(option))).collect();
                let chosen = self.select_truth(pick.index, options);
                self.build.all([pick.defined, chosen])
            }
            _ => NodeId::TRUE,
        }
    }

    /// Where a list is defined, and so is each item that is present.
    pub fn items_defined(&mut self, list: &List) -> NodeId {
        *list.wholly_defined.get_or_init(|| {
            let mut parts: Vec<NodeId> = list.defined.into_iter().collect();
            for (guard, value) in list.guarded() {
                let defined = deeper(|| self.defined(value));
                if defined != NodeId::TRUE {
                    parts.push(self.build.implies(guard, defined));
                }
            }
            self.build.all(parts)
        })
    }

    /// The length of a list whose items are all present, though they may be undefined.
    pub fn fixed_length(&mut self, list: &List) -> Value {
        let defined = self.items_defined(list);
        if defined == NodeId::TRUE {
            return Value::Int(list.values.len() as i64);
        } else if self.lengths == Lengths::Constant {
            let warning = Error::input("`len` counts an item here that may be undefined");
            self.warnings.at_statement(
                warning.help("the puzzle needs such a length as a constant, so all of them are constants"),
            );
            return Value::Int(list.values.len() as i64);
        }
        self.lengths_defined.insert(defined);
        let top = self.build.constant(list.values.len() as i64);
        Value::Number(Term { defined, ..Term::whole(top, false) })
    }

    /// Such a length is still a constant as the end of a range, so that it can size an array or a loop.
    pub fn as_range_end(&self, end: Term) -> Term {
        let is_length = self.lengths_defined.contains(&end.defined) && self.build.value(end.top).is_some();
        if is_length { Term::whole(end.top, true) } else { end }
    }

    /// And so it is for `require`, which checks the file.
    pub fn as_requirement(&self, condition: Logic) -> Option<bool> {
        match condition.constant() {
            None if self.lengths_defined.contains(&condition.node) => Some(true),
            None if condition.node == NodeId::FALSE && !self.lengths_defined.is_empty() => Some(false),
            constant => constant,
        }
    }
}
