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
//! Each command of `puzc` is a method of [`Puzzle`] that returns typed data, which serde turns into the command's
//! JSON. Nothing here prints or exits. Files, threads and the clock are touched only as a [`Reader`] or the
//! [`Options`] ask. `docs/library.md` is the guide, and `docs/language.md` describes the language.

mod analyse;
mod api;
mod budget;
mod catalog;
mod diagnostic;
mod encode;
mod error;
mod export;
mod files;
#[cfg(fuzzing)]
pub mod fuzzing;
mod generate;
mod genre_text;
mod graph;
mod ground;
mod input;
mod instance;
mod limits;
mod link;
mod lower;
mod marks;
mod model;
mod names;
mod plan;
mod presolve;
mod render;
mod sat;
mod search;
mod snippet;
mod source;
mod syntax;
mod tuning;

pub use api::board::{Board, Field};
pub use api::booklet::{Booklet, Paper, booklet};
pub use api::candidates::{Candidates, PencilMarks};
pub use api::check::{Check, Difference};
pub use api::conflict::{Conflict, Place};
pub use api::draw::Drawing;
pub use api::explain::{Difficulty, Explanation};
pub use api::export::Formula;
pub use api::generate::{Generation, Recipe};
pub use api::generated::Generated;
pub use api::genre::Genre;
pub use api::link::Link;
pub use api::marks::{Marks, Mistake};
pub use api::options::{Options, Stats};
pub use api::progress::Progress;
pub use api::puzzle::{Imported, Puzzle};
pub use api::read::{Batch, Draft, Reader, compile, compile_file, decode_text};
pub use api::setting::generate_genre;
pub use api::solution::Solution;
pub use api::solve::{Solutions, Solved, Wanted};
pub use api::step::{Fact, Step, Technique};
pub use api::value::Value;
pub use api::verdict::{Count, Status, Verdict};
pub use api::words::generate_sums;
pub use budget::Cancel;
pub use diagnostic::{Diagnostic, Position, Range};
pub use error::{Error, ErrorKind};
pub use export::{Form, Projection};
pub use files::{Disk, Files};
pub use generate::Symmetry;
pub use names::{Name, NameKind};
pub use snippet::Severity;
pub use source::inert;
