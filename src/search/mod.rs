//! Finds solutions: presolve, encode, optimise if there is an objective, then enumerate.

mod best;
mod cubes;
mod enumerate;
mod settings;
mod start;
mod stats;

pub(crate) use enumerate::Enumeration;
pub(crate) use settings::{Settings, Threads};
pub(crate) use start::start;
pub(crate) use stats::{Phase, Stats};
