//! Reads a genre in outline, and each of its rules and functions when that is first called.
//!
//! Parsing all of sudoku's variant rules takes longer than solving most sudoku. An outline does not see the errors
//! inside a rule, so it suits a text that is known to have none.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::rc::Rc;

use super::builder::TreeBuilder;
use super::grammar::{Rule, read};
use super::tree::{Binder, Body, Definition, File, Names, Parts, Statement, StatementKind};
use super::{complaint, nesting};
use crate::catalog::Appended;
use crate::error::Result;
use crate::source::{FileId, Source, Span};

/// How deeply such a text may nest its brackets.
const DEEPEST: usize = 10;

/// The definitions that were `appended` to a genre are not read at all, since their names and extents are known.
pub(crate) fn parse_outline(source: &Source, file: FileId, names: &mut Names, appended: &[Appended]) -> Result<File> {
    let text = match appended.first() {
        Some(first) => Cow::Owned(source.text()[..first.range.start].to_owned() + "}"),
        None => Cow::Borrowed(source.text()),
    };
    nesting::with_stack(DEEPEST, || {
        let outline = read(Rule::outline, &text).map_err(|mismatch| complaint::explain(&text, file, 0, &mismatch))?;
        let mut builder = TreeBuilder::for_program(source, file, names);
        let mut statements = Vec::new();
        for pair in outline.into_inner().filter(|pair| pair.as_rule() != Rule::EOI) {
            statements.push(builder.statement(pair)?);
        }
        if !appended.is_empty() {
            let genre = statements.last_mut().and_then(Rc::get_mut).expect("the genre has just been built");
            append(genre, appended, source.text().trim_end().len(), builder.names);
        }
        Ok(builder.finish(statements))
    })
}

/// Adds definitions to the body of a genre, whose text runs on to `end`.
fn append(genre: &mut Statement, appended: &[Appended], end: usize, names: &mut Names) {
    let file = genre.span.file;
    genre.span = Span::new(file, genre.span.range().start..end);
    let StatementKind::Define(definition) = &mut genre.kind else { unreachable!("a genre is a definition") };
    let definition = Rc::get_mut(definition).expect("the genre has just been built");
    definition.span = genre.span;
    let Some(Parts { body: Body::Genre(body), .. }) = definition.parts.get_mut() else {
        unreachable!("only a genre has a folder of rules")
    };
    for rule in appended {
        let span = Span::new(file, rule.range.clone());
        let name_at = rule.range.start + if rule.is_function { "let ".len() } else { "rule ".len() };
        let binder =
            Binder { name: names.intern(rule.name), span: Span::new(file, name_at..name_at + rule.name.len()) };
        let definition = Definition {
            binder,
            span,
            is_function: rule.is_function,
            gives_way: rule.gives_way(),
            parts: OnceCell::new(),
        };
        body.push(Rc::new(Statement { kind: StatementKind::Define(Rc::new(definition)), span }));
    }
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
    use super::super::tree::Block;
    use super::*;
    use crate::catalog;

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
        for built_in in catalog::files() {
            let path = built_in.name;
            let source = Source::built_in(path, built_in.text);
            let names = &mut Names::default();
            let whole = crate::syntax::parse(&source, FileId::MAIN, names).unwrap();
            let outline = parse_outline(&source, FileId::MAIN, names, built_in.appended).unwrap();
            assert!(whole.words.is_empty(), "{path:?}");
            assert!(nesting::check(source.text(), FileId::MAIN).unwrap() <= DEEPEST, "{path:?}");
            let expected = spans(&whole.statements, &source, names, &mut 0);
            assert_eq!(spans(&outline.statements, &source, names, &mut skimmed), expected, "{path:?}");
        }
        assert!(skimmed > 30, "only {skimmed} definitions were left for later");
    }
}
