//! The tests of puzc from the outside: through its library and through its command.
//!
//! The property tests are seeded. `PUZC_ROUNDS=20 cargo test --test suite` tries twenty times as many cases.

mod oracle;

mod cryptarithms;
mod encodings;
mod genres;
mod programs;
mod shapes;
mod skeletons;
mod sudoku;
