//! Finds solutions: presolve, encode, optimise if there is an objective, then enumerate.

mod best;
mod count;
mod cubes;
mod enumerate;
mod narrowed;
mod parts;
mod settings;
mod start;
mod stats;
mod targets;

pub(crate) use count::{Tally, count};
pub(crate) use enumerate::Enumeration;
pub(crate) use settings::{Settings, Threads};
pub(crate) use start::start;
pub(crate) use stats::{Phase, Stats};
