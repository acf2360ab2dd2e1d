//! Literals, CNF, and the solvers that take it.

mod clauses;
mod cnf;
pub(crate) mod dimacs;
mod engine;
#[cfg_attr(not(feature = "external-solver"), path = "no_external.rs")]
mod external;
mod failed_literals;
pub(crate) mod lazy;
mod lit;
pub(crate) mod network;
pub(crate) mod pieces;
mod propagate;
mod session;

pub(crate) use cnf::Cnf;
pub(crate) use engine::refute;
pub(crate) use external::External;
pub(crate) use lit::{Assignment, Lit};
pub(crate) use session::Session;
