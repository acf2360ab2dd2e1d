//! New puzzles with exactly one solution: a genre with its own clues, some rules plus givens, or a cryptarithm.

mod genre;
mod givens;
mod giver;
mod grade;
pub(crate) mod skeleton;
mod swaps;
mod template;
mod totals;
pub(crate) mod words;

use std::sync::Arc;

use chacha20::ChaCha8Rng;
use rand::SeedableRng;

use crate::budget::Budget;
use crate::error::Result;
use crate::ground::ground;
use crate::instance::Instance;
use crate::source::{FileId, Label, Source, Sources};

pub(crate) use genre::{Order, Setter, with_call};
pub use givens::Symmetry;
pub(crate) use giver::{Giver, Wishes};
pub(crate) use totals::Totals;

pub(crate) enum Made {
    Text(String),
    /// A sudoku on one line.
    Line(String),
    Nothing(Futile),
}

/// Why there is no puzzle.
#[derive(Clone, Copy)]
pub(crate) enum Futile {
    NoDraft,
    NotUnique,
    OtherLevel,
}

/// Random numbers that are the same on every machine. Each seed has independent streams.
fn random(seed: u64, stream: u64) -> ChaCha8Rng {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    random.set_stream(stream);
    random
}

/// Compiles a text that needs no cleaning.
fn compile(label: &Arc<Label>, text: String, budget: &Budget) -> Result<Instance> {
    let mut sources = Sources::new(Source::new(label.clone(), 1, text, None).into());
    Ok(Instance::of_model(ground(&mut sources, FileId::MAIN, budget)?, sources))
}
