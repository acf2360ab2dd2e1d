//! Reasoning on a plan before any clause is made. `derive` adds facts that follow from others, and `narrow` removes
//! values that no solution has. Neither searches, and all of it can be switched off.

mod derive;
mod narrow;
mod prepared;
mod relax;

pub(crate) use narrow::Depth;
pub(crate) use prepared::{Prepared, Residue};
pub(crate) use relax::{Relaxation, has_no_fractional_solution};
