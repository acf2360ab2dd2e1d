//! The linear relaxation: what follows if whole numbers may be fractions.
//!
//! The simplex method only suggests a multiplier for each constraint. The constraints are then added up with those in
//! exact arithmetic, so whatever it suggests, the conclusion is true.

mod bound;
mod combination;
mod cover;
mod knapsack;
mod pairing;
mod program;
mod simplex;
mod subtours;

pub(crate) use bound::Relaxation;
pub(super) use cover::has_no_cover;
pub(crate) use cover::has_no_fractional_solution;
