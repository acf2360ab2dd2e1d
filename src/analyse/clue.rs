//! A puzzle's constraints, grouped by the clue that a setter would take out to be rid of them.

use std::collections::BTreeMap;

use crate::model::Model;
use crate::source::Span;

pub(super) struct Clue {
    pub span: Span,
    pub constraints: Vec<usize>,
}

pub(super) struct Clues {
    /// In reading order.
    pub clues: Vec<Clue>,
    /// The standing rules, which belong to no clue.
    pub background: Vec<usize>,
}

impl Clues {
    pub fn of(model: &Model) -> Clues {
        let (mut clues, mut background) = (BTreeMap::<Span, Vec<usize>>::new(), Vec::new());
        for (at, constraint) in model.constraints.iter().enumerate() {
            constraint.origin.clue.map_or(&mut background, |span| clues.entry(span).or_default()).push(at);
        }
        Clues { clues: clues.into_iter().map(|(span, constraints)| Clue { span, constraints }).collect(), background }
    }
}
