//! The linear relaxation: what follows if whole numbers may be fractions.
//!
//! The simplex method only suggests a multiplier for each constraint. The constraints are then added up with those in
//! exact arithmetic, so whatever it suggests, the conclusion is true.

mod bound;
mod combination;
mod cover;
mod program;
mod simplex;

pub(crate) use bound::Relaxation;
pub(super) use cover::has_no_cover;
