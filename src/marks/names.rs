//! Finds an entry by the name that a step, or a .puz file, gives it.

use rustc_hash::FxHashMap;

use super::target::Target;
use crate::error::{Error, Result};
use crate::model::Model;
use crate::model::key::Key;
use crate::model::unknown::Unknown;
use crate::source::excerpt;

pub(super) struct Names<'a> {
    model: &'a Model,
    /// `None` for a short name that several arrays have a place for.
    entries: FxHashMap<String, Option<(&'a Unknown, usize)>>,
}

/// Without the spaces that are not in a string.
fn tight(name: &str) -> String {
    let parts = name.split('"').enumerate();
    let parts = parts.map(|(at, part)| if at % 2 == 0 { part.replace(char::is_whitespace, "") } else { part.into() });
    parts.collect::<Vec<String>>().join("\"")
}

impl<'a> Names<'a> {
    pub fn new(model: &'a Model) -> Names<'a> {
        let mut entries = FxHashMap::default();
        for unknown in &model.display.unknowns {
            for at in 0..unknown.entries.len() {
                let entry = Some((unknown, at));
                entries.insert(tight(&unknown.entry_name(at)), entry);
                match unknown.indices(at)[..] {
                    [&Key::Edge(a, b)] => {
                        entries.insert(tight(&format!("{}[{}]", unknown.name, Key::Edge(b, a).source())), entry);
                    }
                    [Key::Point(cell)] => {
                        entries.entry(cell.to_string()).and_modify(|shared| *shared = None).or_insert(entry);
                    }
                    _ => {}
                }
            }
        }
        Names { model, entries }
    }

    pub fn has(&self, name: &str) -> bool {
        self.entries.contains_key(name)
    }

    pub fn find(&self, name: &str) -> Result<Target<'a>> {
        let shown = excerpt(name);
        let error = match self.entries.get(&tight(name)) {
            Some(&Some((unknown, at))) => return Target::new(self.model, unknown, at),
            Some(None) => Error::input(format!("this puzzle has several unknowns at {shown}")),
            None => Error::input(format!("`{shown}` is not an unknown of this puzzle")),
        };
        let unknowns = self.model.display.unknowns.iter().filter(|unknown| !unknown.entries.is_empty());
        let examples: Vec<String> =
            unknowns.take(3).map(|unknown| format!("`{}`", excerpt(&unknown.entry_name(0)))).collect();
        Err(if examples.is_empty() { error } else { error.help(format!("its names are like {}", examples.join(", "))) })
    }
}
