//! A sketch of a sound program declares what the parser's tree does.

use super::{Declarer, Sketch};
use crate::catalog;
use crate::source::{FileId, Source};
use crate::syntax::tree::{Block, Body, Names, StatementKind};

/// Where a name starts, what declares it, and how many parameters it has.
type Seen = (usize, Declarer, usize);

/// Adds what a block declares to its own scope, and the scope of each definition in it to `scopes`.
fn parsed(block: &Block, own: &mut Vec<Seen>, scopes: &mut Vec<Vec<Seen>>) {
    for statement in block {
        let mut inner = Vec::new();
        match &statement.kind {
            StatementKind::Let(binder, _) => own.push((binder.span.range().start, Declarer::Let, 0)),
            StatementKind::Var(unknowns, _) => {
                own.extend(unknowns.iter().map(|(binder, _)| (binder.span.range().start, Declarer::Var, 0)));
            }
            StatementKind::Define(definition) => {
                let parts = definition.parts.get().unwrap();
                let by = match &parts.body {
                    Body::Function(_) => Declarer::Function,
                    Body::Rule(_) => Declarer::Rule,
                    Body::Genre(_) => Declarer::Genre,
                };
                if let Body::Rule(body) | Body::Genre(body) = &parts.body {
                    parsed(body, &mut inner, scopes);
                }
                own.push((definition.binder.span.range().start, by, parts.parameters.len()));
            }
            StatementKind::For(_, body) => parsed(body, &mut inner, scopes),
            StatementKind::If(branches, otherwise) => {
                for block in branches.iter().map(|(_, block)| block).chain([otherwise]) {
                    parsed(block, own, scopes);
                }
            }
            _ => {}
        }
        scopes.push(inner);
    }
}

fn sketched(text: &str) -> Vec<Vec<Seen>> {
    let mut scopes = Vec::new();
    for region in &Sketch::of(text).regions {
        let stated = region.declarations().filter(|declared| declared.by != Declarer::Local);
        scopes.push(stated.map(|declared| (declared.name.start, declared.by, declared.parameters.len())).collect());
    }
    scopes
}

fn in_order(mut scopes: Vec<Vec<Seen>>) -> Vec<Vec<Seen>> {
    scopes.retain(|scope| !scope.is_empty());
    scopes.sort_by_key(|scope| scope[0].0);
    scopes
}

#[test]
fn the_built_in_files_and_the_examples_are_sketched_as_they_are_parsed() {
    let mut texts: Vec<String> = catalog::files().iter().map(|file| file.text.to_owned()).collect();
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples")).unwrap() {
        texts.extend(std::fs::read_to_string(entry.unwrap().path()));
    }
    let mut compared = 0;
    for text in &texts {
        let source = Source::built_in("", text);
        let Ok(tree) = crate::syntax::parse(&source, FileId::MAIN, &mut Names::default()) else { continue };
        let mut top = Vec::new();
        let mut scopes = Vec::new();
        parsed(&tree.statements, &mut top, &mut scopes);
        scopes.push(top);
        assert_eq!(in_order(sketched(text)), in_order(scopes), "{text}");
        compared += 1;
    }
    assert!(compared > catalog::files().len());
}
