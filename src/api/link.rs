//! A puzzle as a link to a page that plays it.

use serde::Serialize;

use super::options::Options;
use super::puzzle::Puzzle;
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result};
use crate::ground;
use crate::input::{self, Content};
use crate::link::pzpr;
use crate::source::{Source, Sources, excerpt};

/// A link that holds a puzzle.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Link {
    /// Its address.
    pub link: String,
    /// Warnings of what it leaves out.
    pub diagnostics: Vec<Diagnostic>,
}

impl Puzzle {
    /// The puzzle as a link, as `puzc export --to link` writes it.
    ///
    /// # Errors
    ///
    /// If the puzzle is more than one call of a genre that has links, or has a clue that a link cannot hold.
    pub fn link(&self, options: &Options) -> Result<Link, Error> {
        let mut source = self.item().source.clone();
        if matches!(self.item().content, Content::Sudoku(_)) {
            source = Source::new(source.label.clone(), source.first_line, input::to_puz(self.item())?, None).into();
        }
        let mut sources = Sources::new(source);
        let link = link_of(&mut sources, options);
        let link = link.map_err(|error| error.in_sources(&sources).in_puzzle_at(self.item().line))?;
        Ok(Link { link, diagnostics: Vec::new() })
    }
}

fn link_of(sources: &mut Sources, options: &Options) -> Result<String> {
    let (model, calls) = ground::with_genre_calls(sources, &options.start().budget)?;
    let Some(linked) = calls.first() else {
        return Err(Error::input("only a puzzle of some genre has a link").help("`puzc genres` lists them"));
    };
    let other_calls = calls[1..].iter().map(|other| other.call.span);
    let statements = model.constraints.iter().map(|constraint| &constraint.origin);
    let statements = statements.map(|origin| origin.calls.as_ref().map_or(origin.span, |calls| calls[0]));
    let mut others = other_calls.chain(statements).chain(model.objective.map(|objective| objective.span));
    if let Some(span) = others.find(|&span| span != linked.call.span || linked.is_conditional) {
        return Err(Error::input(format!("a link cannot hold `{}`", excerpt(sources.text(span)))).at(span));
    }
    pzpr::write(&linked.scheme, &linked.call)
}
