//! What no importer claims is for the parser.

use std::ops::Range;
use std::sync::Arc;

use super::glance::blank;
use super::item::{Content, Item};
use super::lookalike;
use super::markdown::Outline;
use super::place::place;
use super::sudoku::Heading;
use crate::error::Error;
use crate::source::Source;

pub(super) fn item(mut source: Arc<Source>, outline: &Outline) -> Item {
    let mut warnings = Vec::new();
    let heading = |line: &Range<usize>| Heading::of_line(&source.text()[line.clone()]);
    let is_prose = |line: &Range<usize>| {
        source.text()[line.clone()].contains(char::is_lowercase) && heading(line) != Heading::Statement
    };
    if !outline.outside.is_empty() && outline.outside.iter().all(is_prose) {
        if let Some(line) = outline.outside.iter().find(|line| heading(line) != Heading::Label) {
            let warning = Error::input("the text outside the fence or quote is skipped");
            let help = "if it states a rule, write the rule in the puzzle; if not, put `#` before it";
            warnings.push(place(warning.help(help), &source, line.clone()));
        }
        let mut text = source.text().to_owned();
        for line in &outline.outside {
            blank(&mut text, line.clone());
        }
        source = Arc::new(source.read_as(text));
    }
    if let Some(fence) = outline.fences.get(1) {
        let warning = Error::input("this block is read as part of the same puzzle as the one before");
        warnings.push(place(warning.help("give each puzzle a file of its own"), &source, fence.clone()));
    }
    warnings.extend(lookalike::warning(source.text()).map(|warning| place(warning, &source, 0..0)));
    Item::new(source.clone(), source.first_line, Content::Program, warnings)
}
