//! The built-in genres.

use std::rc::Rc;

use super::Grounder;
use super::prune::without_unused_rules;
use super::value::Value;
use crate::error::Result;
use crate::source::Source;
use crate::syntax;
use crate::syntax::tree::Name;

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

impl Grounder<'_> {
    /// Declares the built-in genre of this name, if there is one.
    pub(super) fn load_genre(&mut self, name: Name) -> Result<Option<Value>> {
        let Some((title, text)) = GENRES.iter().find(|(title, _)| *title == self.names.text(name)) else {
            return Ok(None);
        };
        let text = without_unused_rules(text, self.sources.texts());
        let file = self.sources.add(Source::built_in(title, &text));
        let tree = syntax::parse(self.sources.get(file), file, &mut self.names)?;
        let root = Rc::clone(&self.root);
        let scope = super::Scope::inside(&root);
        self.under(|context| context.picture = None, |grounder| grounder.run_block(&tree.statements, &scope))?;
        root.import(&scope, &self.names);
        Ok(root.own(name).map(|binding| binding.value))
    }
}
