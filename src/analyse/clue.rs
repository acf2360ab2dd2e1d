//! A puzzle's constraints, grouped by the clue that a setter would take out to be rid of them.

use std::collections::BTreeMap;

use crate::model::Model;
use crate::source::Span;

pub(super) struct Clue {
    pub span: Span,
    /// Ascending.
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
        let mut by_span = BTreeMap::<Span, Vec<usize>>::new();
        let mut background = Vec::new();
        for (at, constraint) in model.constraints.iter().enumerate() {
            match constraint.origin.clue {
                Some(span) => by_span.entry(span).or_default().push(at),
                None => background.push(at),
            }
        }
        let clues = by_span.into_iter().map(|(span, constraints)| Clue { span, constraints }).collect();
        Clues { clues, background }
    }
}
