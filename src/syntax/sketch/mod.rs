//! A sketch of a program for an editor: its scopes and what each declares, read from tokens and brackets alone.
//!
//! `recover` drops a broken statement whole, and the statement that is being typed is the one whose parameters and
//! loop names an editor needs. So a sketch refuses no text, and takes one pass. A test holds it to the parser.

mod sketcher;
#[cfg(test)]
mod tests;
mod tokens;

use std::ops::Range;

/// All offsets are into the cleaned text.
pub(crate) struct Sketch {
    /// The file's own comes first. The branches of an `if` have none, since a constant one leaves its names behind.
    pub regions: Vec<Region>,
    /// The path of each `use`, without its quotes.
    pub uses: Vec<Range<usize>>,
}

/// The text of one scope.
#[derive(Default)]
pub(crate) struct Region {
    /// The offsets at which a cursor is inside it.
    pub extent: Range<usize>,
    /// Whether it is a function, a rule or a genre, which may run after all the text around it.
    pub is_definition: bool,
    /// In reading order.
    pub sources: Vec<NameSource>,
}

/// Something that may bring names into a scope.
pub(crate) enum NameSource {
    Declaration(Declared),
    /// The names in a set, which are symbols if all are new.
    Symbols(Vec<Declared>),
    /// A statement that is a call, perhaps of a genre.
    Call {
        callee: Range<usize>,
        end: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Declarer {
    Genre,
    Rule,
    Function,
    Var,
    /// A `let` without parameters, or a symbol.
    Let,
    /// A parameter or a loop's name.
    Local,
}

pub(crate) struct Declared {
    pub name: Range<usize>,
    pub by: Declarer,
    /// Where its statement starts, if a comment above that is about this name.
    pub statement: Option<usize>,
    /// The offsets in its scope at which it has no value yet.
    pub pending: Range<usize>,
    /// Each with its `...` or its default.
    pub parameters: Vec<Range<usize>>,
    /// The position of a definition's region.
    pub body: Option<usize>,
    /// The arguments of the first `words` in a definition.
    pub words: Vec<Range<usize>>,
}

impl Sketch {
    pub fn of(text: &str) -> Sketch {
        sketcher::sketch(text)
    }

    /// The file's own region.
    pub fn top(&self) -> &Region {
        &self.regions[0]
    }

    /// The positions of the regions around an offset, the outermost first.
    pub fn around(&self, offset: usize) -> Vec<usize> {
        let mut around: Vec<usize> = (0..self.regions.len()).collect();
        around.retain(|&at| self.regions[at].extent.contains(&offset));
        around.sort_by_key(|&at| self.regions[at].extent.start);
        around
    }
}

impl Region {
    /// Those that are certain, which symbols are not.
    pub fn declarations(&self) -> impl Iterator<Item = &Declared> {
        self.sources.iter().filter_map(|source| match source {
            NameSource::Declaration(declared) => Some(declared),
            _ => None,
        })
    }
}

impl Declared {
    fn new(name: Range<usize>, by: Declarer) -> Declared {
        Declared { name, by, statement: None, pending: 0..0, parameters: Vec::new(), body: None, words: Vec::new() }
    }

    /// Whether it is in scope at an offset of its region. A name is in scope where it is being declared.
    pub fn is_ready_at(&self, offset: usize) -> bool {
        !self.pending.contains(&offset) || (self.name.start..=self.name.end).contains(&offset)
    }
}
