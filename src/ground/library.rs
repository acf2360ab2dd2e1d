//! Parses each built-in file once, when a puzzle first needs it.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::catalog::BuiltIn;
use crate::error::Result;
use crate::source::{Source, Sources};
use crate::syntax;
use crate::syntax::tree::{File, Names};

#[derive(Default)]
pub(super) struct Library(FxHashMap<(&'static str, bool), Rc<File>>);

impl Library {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn load(&mut self, built_in: &BuiltIn, sources: &mut Sources, names: &mut Names) -> Result<Rc<File>> {
        let key = (built_in.name, built_in.is_genre);
        if let Some(tree) = self.0.get(&key) {
            return Ok(tree.clone());
        }
        let file = sources.add(Source::built_in(built_in.name, built_in.text));
        let tree = Rc::new(syntax::parse_outline(sources.get(file), file, names, built_in.appended)?);
        self.0.insert(key, tree.clone());
        Ok(tree)
    }
}
