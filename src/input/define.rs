//! `-D name=value`, which rewrites a top-level `let` in a puzzle's text.
//!
//! All that later reads the text, such as `import`, `generate` and the messages, then sees the new value.

use std::sync::Arc;

use super::clean;
use super::item::{Content, Item};
use super::place::place;
use crate::error::{Error, Result};
use crate::source::{FileId, Label, Source, excerpt};
use crate::syntax;
use crate::syntax::tree::{Names, StatementKind};

pub(crate) fn define(item: &mut Item, name: &str, value: &str) -> Result<()> {
    let statement = statement(name, value)?;
    let source = &item.source;
    let mut names = Names::default();
    let statements = match item.content {
        Content::Sudoku(_) => Vec::new(),
        _ => match syntax::parse(source, FileId::MAIN, &mut names) {
            Ok(tree) => tree.statements,
            // Compiling it reports these errors, with the others.
            Err(_) => return Ok(()),
        },
    };
    let mut others = Vec::new();
    for old in &statements {
        let StatementKind::Let(binder, _) = &old.kind else { continue };
        if names.text(binder.name) == name {
            let mut text = source.text().to_owned();
            // Later lines keep their numbers.
            let line_ends = "\n".repeat(text[old.span.range()].matches('\n').count());
            text.replace_range(old.span.range(), &(statement + &line_ends));
            item.source = Arc::new(Source::new(source.label.clone(), source.first_line, text, None));
            return Ok(());
        }
        others.push(names.text(binder.name));
    }
    let error = Error::input(format!("this puzzle has no top-level `let {} = …` to replace", excerpt(name)));
    let error =
        if others.is_empty() { error } else { error.help(format!("it has `{}`", excerpt(&others.join("`, `")))) };
    Err(place(error, source, 0..0))
}

/// The text of the new `let`, without any comment.
fn statement(name: &str, value: &str) -> Result<String> {
    let label = Arc::new(Label { name: "-D".into(), ..Label::default() });
    let source = Arc::new(clean::source(&label, 1, format!("let {name} = {value}")));
    let tree = syntax::parse(&source, FileId::MAIN, &mut Names::default());
    let statements = tree.map(|tree| tree.statements).map_err(|error| {
        let problem = format!("`{}` cannot be defined as `{}`: {}", excerpt(name), excerpt(value), error.message());
        Error::input(problem)
    })?;
    match &statements[..] {
        [only] if matches!(only.kind, StatementKind::Let(..)) && !value.contains(['\n', '\r']) => {
            Ok(source.text()[only.span.range()].to_owned())
        }
        _ => Err(Error::input(format!("`{}` must be defined as one expression, on one line", excerpt(name)))),
    }
}
