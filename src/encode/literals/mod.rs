//! Constraints on literals alone.

pub(super) mod bits;
pub(super) mod cardinality;
pub(super) mod cases;
pub(super) mod connected;
pub(super) mod layers;
pub(super) mod pattern;
pub(super) mod pieces;
pub(super) mod region;
pub(super) mod runs;
