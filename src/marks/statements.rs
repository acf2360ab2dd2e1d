//! Marks as statements of the language, each about one entry: `x = 5`, `x != 5`, `x in {1, 3}`, `x not in {1, 3}`,
//! `x` and `not x`. They are parsed, and never run.

use super::names::Names;
use super::target::Target;
use crate::error::{Error, Result};
use crate::input::is_blank_or_comment;
use crate::limits::ITEMS;
use crate::model::PlayerMark;
use crate::source::{FileId, Source, Span};
use crate::syntax::{self, tree};
use tree::{Comparison, Expr, ExprKind, Operator, StatementKind};

/// Whether a text starts as a statement does, and no row of a grid.
pub(super) fn are_statements(text: &str, names: &Names) -> bool {
    let Some(line) = text.lines().find(|line| !is_blank_or_comment(line)).map(str::trim) else { return false };
    let name = line.split([' ', '=', '!', ';']).next().unwrap_or_default();
    let is_compared = line[name.len()..].trim_start().starts_with(['=', '!']) && name.chars().nth(1).is_some();
    name == "not"
        || names.has(name)
        || name.starts_with(char::is_alphabetic) && (name.contains('[') || is_compared && !line.contains("=="))
}

pub(super) fn read(source: &Source, names: &Names) -> Result<Vec<PlayerMark>> {
    let file = syntax::parse(source, FileId::MAIN, &mut tree::Names::default())?;
    let mut marks = Vec::new();
    let mut values = 0;
    for statement in &file.statements {
        let StatementKind::Claim(claim, _) = &statement.kind else { return Err(not_a_mark(statement.span)) };
        let mark = Reader { source, names }.mark(claim).map_err(|error| error.at(claim.span))?;
        values += mark.values.len();
        ITEMS.check(values).map_err(|error| error.at(claim.span))?;
        marks.push(mark);
    }
    Ok(marks)
}

fn not_a_mark(span: Span) -> Error {
    let help = "a mark is `NAME = 5`, `NAME != 5`, `NAME in {1, 3}`, `NAME not in {1, 3}`, `NAME` or `not NAME`";
    Error::input("this is not a mark").help(help).at(span)
}

struct Reader<'a> {
    source: &'a Source,
    names: &'a Names<'a>,
}

impl Reader<'_> {
    fn text(&self, expression: &Expr) -> &str {
        self.source.text()[expression.span.range()].trim()
    }

    fn target(&self, name: &Expr) -> Result<Target<'_>> {
        if matches!(name.kind, ExprKind::Chain(..) | ExprKind::Not(_)) {
            return Err(not_a_mark(name.span));
        }
        self.names.find(self.text(name)).map_err(|error| error.at(name.span))
    }

    fn mark(&self, claim: &Expr) -> Result<PlayerMark> {
        let position = Some(self.source.position(claim.span.start as usize));
        let (name, truth) = match &claim.kind {
            ExprKind::Chain(name, rest) => {
                let [(Operator::Compare(comparison), right)] = &rest[..] else { return Err(not_a_mark(claim.span)) };
                let written = match comparison {
                    Comparison::Equal | Comparison::Unequal => std::slice::from_ref(right),
                    Comparison::In | Comparison::NotIn => items(right)?,
                    _ => return Err(not_a_mark(claim.span)),
                };
                let target = self.target(name)?;
                let value =
                    |value: &Expr| target.required_value(self.text(value)).map_err(|error| error.at(value.span));
                let values = written.iter().map(value).collect::<Result<Vec<i64>>>()?;
                return match comparison {
                    Comparison::Equal | Comparison::In => target.leaving(values, position),
                    _ => target.crossing_out(&values, position),
                };
            }
            ExprKind::Not(name) => (&**name, false),
            _ => (claim, true),
        };
        let target = self.target(name)?;
        if !target.is_truth() {
            return Err(not_a_mark(claim.span));
        }
        target.leaving(vec![truth.into()], position)
    }
}

fn items(collection: &Expr) -> Result<&[Expr]> {
    match &collection.kind {
        ExprKind::Set(list) => items(list),
        ExprKind::List(items) => Ok(items),
        _ => Err(not_a_mark(collection.span)),
    }
}
