//! Puzzles as other programs pass them around. For puzz.link, a genre's own `clues` and `link` statements say how.

mod argument;
mod bank;
mod board;
mod format;
mod kakuro;
mod place;
pub(crate) mod pzpr;
mod rooms;
pub(crate) mod saved;
mod scheme;
mod stream;
pub(crate) mod sudokupad;
pub(crate) mod tatham;
pub(crate) mod text;
mod word;

pub(crate) use argument::{Argument, Call, UserCall};
pub(crate) use place::{Place, Side};
pub(crate) use scheme::Scheme;
