//! The tests of puzc from the outside: through its library and through its command.
//!
//! The property tests are seeded. `PUZC_ROUNDS=20 cargo test --test suite` tries twenty times as many cases.
//! A case that fails is shrunk before it is shown.

mod command;
mod oracle;

// Whole sets of solutions, through the library.
mod automata;
mod counting;
mod cryptarithms;
mod diagrams;
mod editors;
mod encodings;
mod equations;
mod fractions;
mod genres;
mod implied;
mod lists;
mod loops;
mod optimising;
mod programs;
mod published;
mod regressions;
mod shapes;
mod skeletons;
mod sudoku;
mod sudokupad;
mod variants;

// The command.
mod batches;
mod boards;
mod booklet;
mod defining;
mod diagnostics;
mod dimacs;
mod draw;
mod faithful;
mod files;
mod iss;
mod limits;
mod links;
mod messages;
mod pasted;
mod pictures;
mod proofs;
mod readings;
mod saved;
mod showing;
mod slips;
#[cfg(unix)]
mod solvers;
mod solving;
#[cfg(unix)]
mod terminal;

// Editors.
mod highlighting;
#[cfg(unix)]
mod lsp;
