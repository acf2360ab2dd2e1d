//! Operations on values, which make nodes where a value depends on an unknown. They know no names and run no code.
//!
//! Each file uses only those before it: `arithmetic`, `select`, `list`, `cell`, `undefined`, `order`, `compare`, `set`.

mod arithmetic;
mod cell;
mod compare;
mod list;
mod order;
mod select;
mod set;
mod undefined;

use std::collections::BTreeSet;

use super::meter::{ITEM, Meter};
use super::warnings::Warnings;
use crate::budget::Budget;
use crate::error::Result;
use crate::limits::ITEMS;
use crate::model::{Builder, NodeId};

/// What `len` gives for a list whose items are all present, though some may be undefined.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::ground) enum Lengths {
    /// It is undefined where an item is, and so depends on the unknowns.
    Conditional,
    /// It is the number of items, for a program that needs it to be a constant.
    Constant,
}

pub(super) struct Algebra {
    pub build: Builder,
    pub meter: Meter,
    pub warnings: Warnings,
    lengths: Lengths,
    /// The conditions on which lengths are defined that are otherwise constant.
    lengths_defined: BTreeSet<NodeId>,
}

impl Algebra {
    pub fn new(base: u32, budget: &Budget, lengths: Lengths) -> Algebra {
        Algebra {
            build: Builder::new(base),
            meter: Meter::new(budget),
            warnings: Warnings::default(),
            lengths,
            lengths_defined: BTreeSet::new(),
        }
    }

    pub fn has_conditional_length(&self) -> bool {
        !self.lengths_defined.is_empty()
    }

    pub fn step(&mut self, steps: usize) -> Result<()> {
        self.meter.charge(steps, &mut self.build)
    }

    /// Accounts for a list that is about to be made.
    pub fn make_room(&mut self, items: usize) -> Result<()> {
        ITEMS.check(items)?;
        self.step(ITEM * items)
    }
}
