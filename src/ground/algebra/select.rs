//! One of several values, chosen by an unknown.

use std::rc::Rc;

use indexmap::IndexMap;

use super::Algebra;
use crate::error::Result;
use crate::ground::meter::KEPT;
use crate::ground::value::{List, Pick, Term, Value};
use crate::limits::NESTING;
use crate::model::NodeId;

fn undefined() -> Value {
    Value::Number(Term { defined: NodeId::FALSE, ..Term::whole(NodeId::ZERO, false) })
}

impl Algebra {
    /// One of some conditions, by an index that is in range.
    pub fn select_truth(&mut self, index: NodeId, options: Vec<NodeId>) -> NodeId {
        if options.iter().all(|&option| option == options[0]) {
            return options.first().copied().unwrap_or(NodeId::FALSE);
        }
        let mut groups: IndexMap<NodeId, Vec<i64>> = IndexMap::new();
        for (option, at) in options.into_iter().zip(0..) {
            groups.entry(option).or_default().push(at);
        }
        let case = |(option, indices)| {
            let chosen = self.build.member(index, indices);
            self.build.all([chosen, option])
        };
        let cases: Vec<NodeId> = groups.into_iter().map(case).collect();
        self.build.any(cases)
    }

    /// One of some values, by an unknown index that is in range where `defined` holds.
    pub fn select(&mut self, index: NodeId, options: Rc<List>, defined: NodeId) -> Result<Value> {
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
}
