//! The built-in genres.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::source::{Source, Sources};
use crate::syntax;
use crate::syntax::tree::{File, Name, Names};

macro_rules! genres {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../genres/", $name, ".puz")))),*] };
}

/// Each genre's name and source. A genre is parsed only when a puzzle names it.
pub(crate) const GENRES: [(&str, &str); 16] = genres![
    "akari",
    "binairo",
    "futoshiki",
    "hashi",
    "hitori",
    "kakuro",
    "kenken",
    "latin_square",
    "masyu",
    "nonogram",
    "nurikabe",
    "shikaku",
    "skyscrapers",
    "slitherlink",
    "starbattle",
    "sudoku"
];

/// The built-in genres that a puzzle has needed so far.
#[derive(Default)]
pub(super) struct Library(FxHashMap<Name, Rc<File>>);

impl Library {
    /// The file of the built-in genre of this name, if there is one.
    pub fn load(&mut self, name: Name, sources: &mut Sources, names: &mut Names) -> Result<Option<Rc<File>>> {
        if let Some(tree) = self.0.get(&name) {
            return Ok(Some(tree.clone()));
        }
        let Some((title, text)) = GENRES.iter().find(|(title, _)| *title == names.text(name)) else {
            return Ok(None);
        };
        let file = sources.add(Source::built_in(title, text));
        let tree = Rc::new(syntax::parse_outline(sources.get(file), file, names)?);
        self.0.insert(name, tree.clone());
        Ok(Some(tree))
    }
}
