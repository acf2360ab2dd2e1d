//! Finds the names that are in scope at a place in a text, for an editor. Nothing is run, and no text is refused.
//!
//! `documents` sketches the text and the files that it uses, `visible` applies the interpreter's rules of scope to
//! the sketches, and `describe` words each name.

mod describe;
mod documents;
mod name;
mod places;
mod visible;

use std::io::Read;
use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use crate::input;
use crate::source::Label;
use documents::Documents;

pub use name::{Name, NameKind};

/// Of the names that a text and its files bring, the innermost so many are given.
const MOST_NAMES: usize = 10_000;

static EVERYWHERE: LazyLock<Vec<Name>> = LazyLock::new(describe::built_in_names);

pub(crate) fn in_scope(label: Label, text: &str, line: usize, column: usize) -> Vec<Name> {
    // With this line end, a position past the text is also past its last statement.
    let Ok(source) = input::decode(text.as_bytes().chain(&b"\n"[..]), label) else { return EVERYWHERE.clone() };
    let offset = places::offset_of(&source, line, column);
    let documents = Documents::load(places::program_around(source, offset));
    let mut meanings = visible::at(&documents, offset);
    meanings.truncate(MOST_NAMES);

    let spans: Vec<_> = meanings.iter().filter_map(|meaning| meaning.span()).collect();
    let mut ranges = places::ranges_of(&documents.sources, spans);
    let mut names = Vec::new();
    for meaning in &meanings {
        let range = meaning.span().and_then(|span| ranges.remove(&span));
        names.push(Name { range, ..describe::declared(meaning.document.text, meaning.declared) });
    }
    let taken: FxHashSet<&str> = meanings.iter().map(|meaning| meaning.name()).collect();
    names.extend(EVERYWHERE.iter().filter(|name| !taken.contains(name.name.as_str())).cloned());
    names
}
