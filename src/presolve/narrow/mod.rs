//! Removes values that no solution has. Each file but the last five is the propagator of one kind of fact.

mod diagram;
mod distinct;
mod intervals;
mod linear;
mod matching;
mod overlap;
mod runs;
mod table;
mod walk;

mod narrower;
mod peers;
mod probe;
mod propagation;
mod sweep;

pub(crate) use narrower::Depth;
pub(super) use narrower::Narrower;
