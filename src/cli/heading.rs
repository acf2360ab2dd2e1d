//! Which puzzle an answer is for, and how it is written.

use std::sync::Arc;

use puzc::inert;
use serde::Serialize;

use super::json;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Json,
    Text {
        styled: bool,
    },
    /// A solution, a tab and the status.
    Line,
    Number,
}

#[derive(Clone)]
pub(super) struct Heading {
    pub file: Arc<str>,
    pub line: usize,
    pub format: Format,
    /// Whether solutions are counted and not shown.
    pub counts: bool,
    pub is_alone: bool,
    /// Whether standard error is a terminal.
    pub has_terminal: bool,
}

impl Heading {
    /// What sets a puzzle's text apart from the one before.
    pub fn title(&self, in_batch: bool) -> String {
        match self.format {
            Format::Text { .. } if in_batch => format!("# {}:{}\n", inert(&self.file), self.line),
            Format::Text { .. } if !self.is_alone => format!("# {}\n", inert(&self.file)),
            _ => String::new(),
        }
    }

    pub fn record(&self, data: &impl Serialize) -> String {
        json::record(&self.file, self.line, data)
    }

    pub fn is_json(&self) -> bool {
        self.format == Format::Json
    }

    pub fn is_styled(&self) -> bool {
        self.format == Format::Text { styled: true }
    }
}
