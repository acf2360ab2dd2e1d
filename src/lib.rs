//! A puzzle compiler. Write a puzzle as it is printed, or state its rules, and a SAT solver finds its solutions.
//!
//! ```
//! let puzzle = puzc::compile("SEND + MORE = MONEY")?;
//! let solutions = puzzle.solutions().collect::<Result<Vec<_>, _>>()?;
//! assert_eq!(solutions.len(), 1);
//! assert_eq!(solutions[0].to_string(), "9567 + 1085 = 10652");
//! # Ok::<(), puzc::Error>(())
//! ```
//!
//! The language is described in `docs/language.md`. Nothing here prints or exits, and only [`compile_file`]
//! reads files.

mod analyse;
mod api;
mod budget;
mod cli;
mod encode;
mod error;
mod export;
#[cfg(fuzzing)]
pub mod fuzzing;
mod generate;
mod graph;
mod ground;
mod input;
mod instance;
mod limits;
mod lower;
mod model;
mod plan;
mod presolve;
mod render;
mod sat;
mod search;
mod snippet;
mod source;
mod syntax;
mod tuning;

pub use api::{Puzzle, Solution, Solutions, Value, compile, compile_file};
pub use error::Error;

/// The body of the `puzc` binary. It is not part of the library's interface.
#[doc(hidden)]
pub use cli::run as run_command_line;
