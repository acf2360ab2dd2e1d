//! The calls that write a file or a new puzzle.

use puzc::{Difficulty, Error, ErrorKind, Form, Generated, Options, Paper, Puzzle, Recipe};
use serde::Deserialize;
use serde_json::json;

use crate::Answer;
use crate::progress::options;
use crate::text::Text;

#[derive(Deserialize)]
pub struct Order {
    start: Start,
    difficulty: Option<Level>,
    most: usize,
    seed: u64,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Start {
    /// One that `declared` has, or else a built-in one.
    Genre {
        name: String,
        height: usize,
        width: usize,
        declared: Option<Text>,
    },
    Text(Text),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Level {
    Easy,
    Medium,
    Hard,
}

pub fn generate(order: &Order) -> Answer {
    let mut recipe = Recipe::default();
    recipe.most = Some(order.most);
    recipe.seed = order.seed;
    recipe.difficulty = order.difficulty.map(|level| match level {
        Level::Easy => Difficulty::Easy,
        Level::Medium => Difficulty::Medium,
        Level::Hard => Difficulty::Hard,
    });
    let generation = match &order.start {
        Start::Genre { name, height, width, declared } => match declared {
            Some(text) => text.draft()?.generate_genre(name, *height, *width, &recipe, &options())?,
            None => puzc::generate_genre(name, *height, *width, &recipe, &options())?,
        },
        Start::Text(text) => text.draft()?.generate(&recipe, &options())?,
    };
    if let Some(verdict) = generation.failure.filter(|_| generation.puzzles.is_empty()) {
        return Err(verdict.error.unwrap_or_else(|| Error::new(ErrorKind::Input, "these rules have no solution")));
    }
    let puzzles: Vec<&str> = generation.puzzles.iter().map(|made| made.puzzle.trim_end()).collect();
    let content = puzzles.join(&format!("\n{}\n", Generated::SEPARATOR)) + "\n";
    Ok(json!({ "made": puzzles.len(), "content": content, "diagnostics": Vec::from_iter(generation.shortfall) }))
}

pub fn dimacs(puzzle: &Puzzle) -> Answer {
    let formula = puzzle.formula(Form::default(), &options())?;
    let mut bytes = Vec::new();
    formula.write(&mut bytes).map_err(|error| Error::io("write the formula", &error))?;
    Ok(json!({ "content": String::from_utf8_lossy(&bytes), "diagnostics": formula.diagnostics() }))
}

pub fn booklet(text: &Text, is_letter: bool) -> Answer {
    let puzzles = text.drafts().map(|draft| draft?.compile(&Options::new())).collect::<Result<Vec<_>, _>>()?;
    let paper = if is_letter { Paper::Letter } else { Paper::A4 };
    let booklet = puzc::booklet(&puzzles, None, paper, &options())?;
    Ok(json!({ "content": booklet.html, "diagnostics": booklet.diagnostics }))
}
