//! What stands in for `external.rs` in a build that runs no other program.

use super::cnf::Cnf;
use super::lit::{Assignment, Lit};
use crate::budget::Budget;
use crate::error::Result;

/// It has no values, so every search uses the built-in solver.
#[derive(Clone)]
pub(crate) enum External {}

impl External {
    pub(super) fn solve(&self, _: &Cnf, _: &[Lit], _: &Budget) -> Result<Option<Assignment>> {
        match *self {}
    }
}
