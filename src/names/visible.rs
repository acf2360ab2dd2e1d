//! Which declaration each name means at an offset. These are the rules of `ground::scope`, applied to sketches.
//!
//! What is in scope can depend on values. As in `ground::resolve`, a name counts if any run could have it.

use std::cmp::Reverse;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::documents::{self, Document, Documents, Home};
use crate::ground;
use crate::limits::{NESTING, deeper};
use crate::source::{FileId, Span};
use crate::syntax::sketch::{Declared, Declarer, NameSource, Region};

/// How often a name may be passed from one scope to another, in all.
const MOST_IMPORTS: usize = 200_000;

/// A declaration, with the document that holds it.
#[derive(Clone, Copy)]
pub(super) struct Meaning<'a> {
    pub document: Document<'a>,
    pub declared: &'a Declared,
    /// As `Definition::gives_way`.
    gives_way: bool,
}

impl<'a> Meaning<'a> {
    fn of(document: Document<'a>, declared: &'a Declared) -> Meaning<'a> {
        let name = &document.text[declared.name.clone()];
        let gives_way = match document.home {
            Home::BuiltIn(file) => file.appended.iter().any(|rule| rule.name == name && rule.gives_way()),
            Home::User(_) => false,
        };
        Meaning { document, declared, gives_way }
    }

    pub fn name(&self) -> &'a str {
        &self.document.text[self.declared.name.clone()]
    }

    /// `None` if it is built in.
    pub fn span(&self) -> Option<Span> {
        match self.document.home {
            Home::User(file) => Some(Span::new(file, self.declared.name.clone())),
            Home::BuiltIn(_) => None,
        }
    }
}

type Meanings<'a> = IndexMap<&'a str, Meaning<'a>, FxBuildHasher>;

/// The names of one scope.
#[derive(Default)]
struct Layer<'a> {
    own: Meanings<'a>,
    imported: Meanings<'a>,
}

impl<'a> Layer<'a> {
    fn get(&self, name: &str) -> Option<Meaning<'a>> {
        self.own.get(name).or_else(|| self.imported.get(name)).copied()
    }

    fn declare(&mut self, document: Document<'a>, declared: &'a Declared) {
        let meaning = Meaning::of(document, declared);
        self.own.insert(meaning.name(), meaning);
    }

    /// What a genre or a used file passes on.
    fn exports(&self) -> Vec<Meaning<'a>> {
        let unshadowed = self.imported.values().filter(|meaning| !self.own.contains_key(meaning.name()));
        let mut exports: Vec<Meaning> = self.own.values().chain(unshadowed).copied().collect();
        exports.retain(|meaning| meaning.declared.by != Declarer::Local && !meaning.name().starts_with('_'));
        exports
    }
}

/// The meanings at an offset of the main file, the innermost first, without those that every file sees.
pub(super) fn at(documents: &Documents, offset: usize) -> Vec<Meaning<'_>> {
    let main = documents.get(FileId::MAIN);
    let mut scopes = Scopes { documents, exports: FxHashMap::default(), depth: 0, imports_left: MOST_IMPORTS };
    // A file that uses the main one gets nothing back from it.
    scopes.exports.insert(main.sketch.top(), Rc::default());

    let around = main.sketch.around(offset);
    let innermost_definition = around.iter().rposition(|&region| main.sketch.regions[region].is_definition);
    let mut layers = Vec::new();
    for (level, &region) in around.iter().enumerate() {
        let runs_later = innermost_definition.is_some_and(|definition| level < definition);
        let until = if runs_later { usize::MAX } else { offset };
        let mut layer = if region == 0 { scopes.used_by(main) } else { Layer::default() };
        scopes.fill(&mut layer, &layers, main, &main.sketch.regions[region], until);
        layers.push(layer);
    }

    let mut meanings = Vec::new();
    for mut layer in layers.into_iter().rev() {
        layer.own.sort_by_cached_key(|_, meaning| Reverse(meaning.declared.name.start));
        meanings.extend(layer.own.into_values().chain(layer.imported.into_values()));
    }
    let mut seen = FxHashSet::default();
    meanings.retain(|meaning| seen.insert(meaning.name()));
    meanings
}

struct Scopes<'a> {
    documents: &'a Documents,
    /// By the address of a file's or a genre's region. Empty while they are being worked out, which ends a cycle.
    exports: FxHashMap<*const Region, Rc<[Meaning<'a>]>>,
    depth: usize,
    imports_left: usize,
}

impl<'a> Scopes<'a> {
    /// A layer with what a document's `use` statements bring.
    fn used_by(&mut self, document: Document<'a>) -> Layer<'a> {
        let mut layer = Layer::default();
        for &file in self.documents.used_by(document) {
            let used = self.documents.get(file);
            let exports = self.exports_of(used.sketch.top(), |scopes| {
                let mut inner = scopes.used_by(used);
                scopes.fill(&mut inner, &[], used, used.sketch.top(), usize::MAX);
                inner
            });
            self.import(&mut layer, &[], &exports);
        }
        layer
    }

    /// Adds the names that a region has at the offset `until`.
    fn fill(&mut self, layer: &mut Layer<'a>, outer: &[Layer<'a>], of: Document<'a>, region: &'a Region, until: usize) {
        for definition in region.declarations().filter(|declared| declared.body.is_some()) {
            layer.declare(of, definition);
        }
        for source in &region.sources {
            match source {
                NameSource::Declaration(declared) if declared.body.is_none() && declared.is_ready_at(until) => {
                    layer.declare(of, declared);
                }
                NameSource::Symbols(symbols) => {
                    if symbols.iter().all(|symbol| is_new(&of.text[symbol.name.clone()], layer, outer)) {
                        for symbol in symbols.iter().filter(|symbol| symbol.is_ready_at(until)) {
                            layer.declare(of, symbol);
                        }
                    }
                }
                NameSource::Call { callee, end } if *end < until => self.call(&of.text[callee.clone()], layer, outer),
                NameSource::Declaration(_) | NameSource::Call { .. } => {}
            }
        }
    }

    /// Imports the names of the callee, if it is a genre.
    fn call(&mut self, callee: &str, layer: &mut Layer<'a>, outer: &[Layer<'a>]) {
        let built_in = || documents::built_in(callee).map(|(document, declared)| Meaning::of(document, declared));
        let Some(Meaning { document, declared, .. }) = find(callee, layer, outer).or_else(built_in) else { return };
        let Some(body) = declared.body.filter(|_| declared.by == Declarer::Genre) else { return };
        let body = &document.sketch.regions[body];
        let exports = self.exports_of(body, |scopes| {
            let file = scopes.around_genres(document);
            let mut inner = Layer::default();
            scopes.fill(&mut inner, &[file], document, body, usize::MAX);
            inner
        });
        self.import(layer, outer, &exports);
    }

    /// What the genres of a document can call: its declarations, and those of the files that it uses.
    fn around_genres(&mut self, document: Document<'a>) -> Layer<'a> {
        let mut layer = self.used_by(document);
        let top = document.sketch.top();
        if self.afford(top.sources.len()) {
            for declared in top.declarations() {
                layer.declare(document, declared);
            }
        }
        layer
    }

    fn exports_of(&mut self, region: &Region, layer: impl FnOnce(&mut Self) -> Layer<'a>) -> Rc<[Meaning<'a>]> {
        let key: *const Region = region;
        if let Some(known) = self.exports.get(&key) {
            return known.clone();
        } else if self.depth >= NESTING.most || self.imports_left == 0 {
            return Rc::default();
        }
        self.exports.insert(key, Rc::default());
        self.depth += 1;
        let exports: Rc<[Meaning]> = deeper(|| layer(self)).exports().into();
        self.depth -= 1;
        self.exports.insert(key, exports.clone());
        exports
    }

    fn import(&mut self, layer: &mut Layer<'a>, outer: &[Layer<'a>], exports: &[Meaning<'a>]) {
        if !self.afford(exports.len()) {
            return;
        }
        for &meaning in exports {
            let name = meaning.name();
            let is_taken = meaning.gives_way
                && match find(name, layer, outer) {
                    Some(met) => !met.gives_way,
                    None => ground::built_in_names().any(|built_in| built_in == name),
                };
            if !is_taken {
                layer.imported.insert(name, meaning);
            }
        }
    }

    fn afford(&mut self, imports: usize) -> bool {
        self.imports_left = self.imports_left.saturating_sub(imports);
        self.imports_left > 0
    }
}

fn find<'a>(name: &str, layer: &Layer<'a>, outer: &[Layer<'a>]) -> Option<Meaning<'a>> {
    layer.get(name).or_else(|| outer.iter().rev().find_map(|layer| layer.get(name)))
}

/// A name that only an imported function or rule has is still free for a symbol.
fn is_new(name: &str, layer: &Layer, outer: &[Layer]) -> bool {
    let Some(holder) = std::iter::once(layer).chain(outer.iter().rev()).find(|layer| layer.get(name).is_some()) else {
        return true;
    };
    !holder.own.contains_key(name) && holder.imported[name].declared.body.is_some()
}
