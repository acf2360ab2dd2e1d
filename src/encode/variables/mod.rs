//! Facts about a plan's variables. Only here may an encoding lean on the plan's houses.

mod complement;
pub(super) mod diagram;
mod digit_sets;
pub(super) mod distinct;
mod estimate;
pub(super) mod presence;
mod rivals;
mod store;
pub(super) mod sums;
pub(super) mod table;
pub(super) mod triples;

pub(super) use store::Variables;
