//! Puzzles as links or game IDs that are one word, one on a line, and as puzz.link's saved files.

use std::ops::Range;
use std::sync::Arc;

use super::editors;
use super::glance::{blank, is_blank_or_comment, lines_of, parses};
use super::item::{Item, Items, one};
use super::place::place;
use super::play::Play;
use super::pzprv3;
use super::sudoku::{Heading, is_bare};
use crate::error::{Error, Result};
use crate::link::{pzpr, saved, tatham};
use crate::source::Source;

/// Where the link of a line is, without the brackets or quotes around it.
fn link_in(start: usize, line: &str) -> Option<Range<usize>> {
    let mut at = start;
    for word in line.split([' ', '\t', '<', '>', '(', ')', '"', '\'']) {
        // In Markdown, a link's text in square brackets comes before its address.
        let is_link =
            || pzpr::query(word).is_some() || tatham::game_and_id(word).is_some() || editors::is_word_link(word);
        if word.starts_with('#') {
            return None;
        } else if !word.starts_with('[') && is_link() {
            return Some(at..at + word.len());
        }
        at += word.len() + 1;
    }
    None
}

/// The error for a game ID without its game. A numbered sudoku looks like one, but has blanks.
fn bare_id(source: &Arc<Source>) -> Option<Items> {
    let (start, line) = lines_of(source.text()).find(|(_, line)| !is_blank_or_comment(line))?;
    let word = Some(line.trim()).filter(|word| tatham::is_bare_id(word))?;
    let (size, cells) = word.split_once(':')?;
    let may_be_sudoku = !size.contains('x') || cells.contains(['.', '0']);
    if parses(source) || may_be_sudoku && is_bare(source).unwrap_or(false) {
        return None;
    }
    Some(one(Err(place(tatham::unnamed(), source, start..start + line.trim_end().len()))))
}

/// The puzzle of a file that puzz.link saved.
pub(super) fn from_saved(source: &Arc<Source>) -> Option<Items> {
    let read = || {
        let start = source.text().len() - source.text().trim_start().len();
        let place = |error| place(error, source, start..start + 1);
        let saved = saved::read(source.text()).map_err(place)?;
        let (text, _) = pzpr::read(&saved.query).map_err(place)?;
        let play = pzprv3::read(&saved, source);
        Ok(Item { play, ..Item::imported(text, &source.label, source.position(start).0, Vec::new()) })
    };
    saved::is_saved(source.text()).then(|| one(read()))
}

/// The puzzles of a text that has such links, unless they only stand beside a sudoku or inside a program.
pub(super) fn from_lines(source: &Arc<Source>) -> Option<Items> {
    let text = source.text();
    let with_signs = lines_of(text).filter(|(_, line)| line.contains(['?', ':']));
    let links: Vec<Range<usize>> = with_signs.filter_map(|(start, line)| link_in(start, line)).collect();
    if links.is_empty() {
        return bare_id(source);
    }
    among_text(source, links, import)
}

/// Reads one link, and passes on the warning about any text that was skipped.
pub(super) type Import = fn(&Arc<Source>, Range<usize>, Option<Error>) -> Result<Item>;

/// A puzzle for each link, unless the text around them is a sudoku or a program.
pub(super) fn among_text(source: &Arc<Source>, links: Vec<Range<usize>>, import: Import) -> Option<Items> {
    if parses(source) {
        return None;
    }
    let text = source.text();
    let mut others = text.to_owned();
    for link in &links {
        let start = text[..link.start].trim_end_matches(['<', '(']).len();
        let end = text.len() - text[link.end..].trim_start_matches(['>', ')']).len();
        blank(&mut others, start..end);
    }
    let others = Arc::new(source.read_as(others));
    if is_bare(&others).unwrap_or(false) {
        return None;
    }
    let mut skipped = None;
    for (start, line) in lines_of(others.text()).filter(|(_, line)| !is_blank_or_comment(line)) {
        let range = start + line.len() - line.trim_start().len()..start + line.trim_end().len();
        let help = "`puzc import` writes a link as text, to add rules to; a title needs `#` before it";
        match Heading::of(line) {
            Heading::Statement => {
                return Some(one(Err(place(
                    Error::input("a rule cannot stand beside a link").help(help),
                    source,
                    range,
                ))));
            }
            Heading::Label => {}
            _ => {
                _ = skipped.get_or_insert_with(|| place(Error::input("this text is skipped").help(help), source, range))
            }
        }
    }
    let source = source.clone();
    Some(Box::new(links.into_iter().map(move |link| import(&source, link, skipped.take()))))
}

fn import(source: &Arc<Source>, link: Range<usize>, skipped: Option<Error>) -> Result<Item> {
    let place = |error| place(error, source, link.clone());
    let word = &source.text()[link.clone()];
    let (text, warnings, play) = if editors::is_word_link(word) {
        editors::read_link(word).map_err(place)?
    } else if let Some((game, id)) = tatham::game_and_id(word) {
        (tatham::read(&game, id).map_err(place)?, Vec::new(), Play::default())
    } else {
        let query = pzpr::query(word.trim_end_matches([',', ';'])).unwrap_or_default();
        let (text, warning) = pzpr::read(&query).map_err(place)?;
        let unread = query.contains("pzprv3").then(|| "the player's marks in a link that holds a pzprv3 file".into());
        (text, Vec::from_iter(warning), Play { unread, ..Play::default() })
    };
    let warnings = skipped.into_iter().chain(warnings.into_iter().map(place)).collect();
    Ok(Item { play, ..Item::imported(text, &source.label, source.position(link.start).0, warnings) })
}
