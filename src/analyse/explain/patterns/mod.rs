//! Patterns with names.

use super::deduction::Deduction;
use super::position::Position;

pub(super) struct Patterns;

impl Patterns {
    pub fn new(_: &Position) -> Patterns {
        Patterns
    }

    pub fn in_cages(&mut self, _: &Position) -> Option<Deduction> {
        None
    }

    pub fn in_houses(&mut self, _: &Position) -> Option<Deduction> {
        None
    }
}
