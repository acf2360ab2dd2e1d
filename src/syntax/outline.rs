//! Reads a genre in outline, and each of its rules and functions when that is first called.
//!
//! Parsing all of sudoku's variant rules takes longer than solving most sudoku. An outline does not see the errors
//! inside a rule, so it suits a text that is known to have none.

use super::builder::TreeBuilder;
use super::grammar::{Rule, read};
use super::tree::{Definition, File, Names, Parts};
use super::{complaint, nesting};
use crate::error::Result;
use crate::source::{FileId, Source};

/// How deeply such a text may nest its brackets.
const DEEPEST: usize = 10;

pub(crate) fn parse_outline(source: &Source, file: FileId, names: &mut Names) -> Result<File> {
    let text = source.text();
    nesting::with_stack(DEEPEST, || {
        let outline = read(Rule::outline, text).map_err(|mismatch| complaint::explain(text, file, 0, &mismatch))?;
        let mut builder = TreeBuilder::for_program(source, file, names);
        let mut statements = Vec::new();
        for pair in outline.into_inner().filter(|pair| pair.as_rule() != Rule::EOI) {
            statements.push(builder.statement(pair)?);
        }
        Ok(builder.finish(statements))
    })
}

/// The parameters and the body of a definition that stands in `source`.
pub(crate) fn parts_of<'d>(definition: &'d Definition, source: &Source, names: &mut Names) -> Result<&'d Parts> {
    if let Some(parts) = definition.parts.get() {
        return Ok(parts);
    }
    let file = definition.span.file;
    let offset = definition.span.range().start;
    let text = &source.text()[definition.span.range()];
    let parts = nesting::with_stack(DEEPEST, || {
        let pair =
            read(Rule::definition, text).map_err(|mismatch| complaint::explain(text, file, offset, &mismatch))?;
        TreeBuilder { offset, ..TreeBuilder::for_program(source, file, names) }.parts(pair)
    })?;
    Ok(definition.parts.get_or_init(|| parts))
}

#[cfg(test)]
mod tests {
    use super::super::tree::{Block, Body, StatementKind};
    use super::*;
    use crate::source::Span;

    /// The spans of the statements, down through the definitions, and how many of those were left for later.
    fn spans(block: &Block, source: &Source, names: &mut Names, skimmed: &mut usize) -> Vec<Span> {
        let mut found = Vec::new();
        for statement in block {
            found.push(statement.span);
            if let StatementKind::Define(definition) = &statement.kind {
                *skimmed += usize::from(definition.parts.get().is_none());
                match &parts_of(definition, source, names).unwrap().body {
                    Body::Function(value) => found.push(value.span),
                    Body::Rule(body) | Body::Genre(body) => found.extend(spans(body, source, names, skimmed)),
                }
            }
        }
        found
    }

    #[test]
    fn every_built_in_genre_reads_the_same_in_outline_as_whole() {
        let mut skimmed = 0;
        let folder = |name| std::fs::read_dir(format!("{}/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        for entry in folder("genres").chain(folder("library")) {
            let path = entry.unwrap().path();
            let source = Source::built_in("genre", &std::fs::read_to_string(&path).unwrap());
            let names = &mut Names::default();
            let whole = crate::syntax::parse(&source, FileId::MAIN, names).unwrap();
            let outline = parse_outline(&source, FileId::MAIN, names).unwrap();
            assert!(whole.words.is_empty(), "{path:?}");
            assert!(nesting::check(source.text(), FileId::MAIN).unwrap() <= DEEPEST, "{path:?}");
            let expected = spans(&whole.statements, &source, names, &mut 0);
            assert_eq!(spans(&outline.statements, &source, names, &mut skimmed), expected, "{path:?}");
        }
        assert!(skimmed > 30, "only {skimmed} definitions were left for later");
    }
}
