//! All that a booklet prints of one puzzle.

use super::rules::Rules;
use crate::error::Result;
use crate::instance::Instance;
use crate::render::View;
use crate::render::svg::{self, Inset};

/// What is known of a puzzle's solutions.
pub(crate) enum Standing {
    /// It has one. `marks` counts from 1 for the easiest.
    Rated {
        name: String,
        marks: usize,
    },
    /// It has one.
    Unrated,
    Unchecked,
    NoSolution,
    SeveralSolutions,
}

pub(crate) struct Entry {
    pub standing: Standing,
    pub(super) title: Option<String>,
    pub(super) author: Option<String>,
    pub(super) rules: Rules,
    pub(super) picture: Inset,
    pub(super) answer: Option<Inset>,
    pub(super) look: Look,
}

/// What a picture is made of, which decides how large it must be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Look {
    Grid,
    /// A sum in columns.
    Columns,
    /// Lines of text.
    Text,
}

impl Entry {
    /// Fails if the puzzle has nothing to draw.
    pub fn of(instance: &Instance) -> Result<Entry> {
        let display = &instance.model().display;
        let stated = |text: &Option<String>| text.clone().filter(|text| !text.trim().is_empty());
        let look = if display.marks().next().is_some() {
            Look::Grid
        } else if display.passages.iter().any(|passage| passage.is_layout) {
            Look::Columns
        } else {
            Look::Text
        };
        Ok(Entry {
            standing: Standing::Unchecked,
            title: stated(&display.title),
            author: stated(&display.author),
            rules: Rules::of(instance),
            picture: svg::inset(instance, None)?,
            answer: None,
            look,
        })
    }

    pub fn answer_with(&mut self, instance: &Instance, solution: &View) -> Result<()> {
        self.answer = Some(svg::inset(instance, Some(solution))?);
        Ok(())
    }
}
