//! Reads a file with errors one statement at a time, to find them all.
//!
//! Each piece is matched once, and an error costs at most one more pass over the text. As the errors are capped, the
//! whole takes linear time.

use std::ops::Range;
use std::rc::Rc;

use super::builder::TreeBuilder;
use super::grammar::{Mismatch, Pair, Rule, next, reach, read};
use super::resume::{self, Resume};
use super::tree::{Binder, Block, Body, Clause, Expr, File, Name, Names, Parameter, Parts, Statement, StatementKind};
use super::{complaint, statement, word};
use crate::error::{Error, Result};
use crate::limits::NESTING;
use crate::source::{FileId, Source, Span};

/// One run reports at most this many syntax errors, and as many undeclared names.
pub(crate) const MOST_ERRORS: usize = 20;

/// The error that reading the file as a whole gave.
#[derive(Clone, Copy)]
pub(super) enum Reported {
    /// The grammar does not match beyond this offset.
    Mismatch { at: usize },
    /// The grammar matches, and the first statement that makes no sense was refused.
    Refusal { plain: bool },
}

/// The sound statements of a program that has syntax errors.
pub(crate) struct Salvage {
    pub tree: File,
    /// The names in the broken statements, any of which they may have been meant to declare.
    pub lost_names: Vec<Name>,
}

pub(super) fn other_errors(source: &Source, file: FileId, names: &mut Names, reported: Reported) -> Vec<Error> {
    let plain = match reported {
        Reported::Refusal { plain } => plain,
        Reported::Mismatch { .. } => !looks_like_a_program(source.text()),
    };
    let mut faults = Reader::read(source, file, names, plain).faults;
    let repeated = match reported {
        Reported::Mismatch { at } => faults.iter().position(|fault| fault.is_mismatch && fault.covers(at)),
        Reported::Refusal { .. } => (!faults.is_empty()).then_some(0),
    };
    if let Some(repeated) = repeated {
        faults.remove(repeated);
    }
    faults.into_iter().map(|fault| fault.error).take(MOST_ERRORS - 1).collect()
}

pub(super) fn salvage(source: &Source, file: FileId, names: &mut Names) -> Option<Salvage> {
    let text = source.text();
    if !looks_like_a_program(text) {
        return None;
    }
    let Reader { builder, statements, faults, braces_balance, .. } = Reader::read(source, file, names, false);
    if faults.is_empty() || faults.len() >= MOST_ERRORS || !braces_balance {
        return None;
    }
    let mut lost_names = Vec::new();
    for fault in &faults {
        for token in text[fault.extent.clone()].split(|c: char| !c.is_alphanumeric() && c != '_') {
            lost_names.push(builder.names.intern(&token.to_lowercase()));
        }
    }
    Some(Salvage { tree: builder.finish(statements), lost_names })
}

fn looks_like_a_program(text: &str) -> bool {
    let is_code = |line: &str| {
        let code = line.split('#').next().unwrap_or_default().trim_start();
        code.contains(['{', '[']) || ["var ", "let ", "use \"", "sudoku"].iter().any(|start| code.starts_with(start))
    };
    text.lines().any(is_code)
}

struct Fault {
    error: Error,
    /// The text that was skipped, or looked at in vain.
    extent: Range<usize>,
    is_mismatch: bool,
}

impl Fault {
    fn covers(&self, at: usize) -> bool {
        (self.extent.start..=self.extent.end).contains(&at)
    }
}

/// What stands before the `{` of a block.
enum Head {
    For(Vec<Clause>),
    If(Expr),
    Rule {
        binder: Binder,
        parameters: Vec<Parameter>,
        is_genre: bool,
    },
    /// An `else`, or a head that is broken.
    Other,
}

struct OpenBlock {
    head: Head,
    brace: usize,
    /// The statements before it, in the block around it.
    earlier: Block,
}

struct Reader<'a> {
    builder: TreeBuilder<'a>,
    text: &'a str,
    at: usize,
    /// Whether the file may be a plain cryptarithm.
    may_be_plain: bool,
    open: Vec<OpenBlock>,
    /// Those of the innermost open block.
    statements: Block,
    faults: Vec<Fault>,
    /// False once a brace may have been lost, after which one too many or too few is no news.
    braces_balance: bool,
    /// Whether the last piece closed a block, so that `else` may follow.
    is_after_block: bool,
}

impl<'a> Reader<'a> {
    fn read(source: &'a Source, file: FileId, names: &'a mut Names, may_be_plain: bool) -> Reader<'a> {
        let text = source.text();
        let mut reader = Reader {
            builder: TreeBuilder::for_program(source, file, names),
            text,
            at: 0,
            may_be_plain,
            open: Vec::new(),
            statements: Vec::new(),
            faults: Vec::new(),
            braces_balance: true,
            is_after_block: false,
        };
        loop {
            reader.at += read(Rule::gap, &text[reader.at..]).map_or(0, |gap| gap.as_str().len());
            if reader.at == text.len() {
                break;
            } else if reader.faults.len() >= MOST_ERRORS || NESTING.check(reader.open.len()).is_err() {
                reader.braces_balance = false;
                break;
            }
            let start = reader.at;
            reader.read_piece();
            assert!(reader.at > start, "each piece takes some text");
        }
        if let Some(block) = reader.open.last() {
            reader.stray_brace(block.brace, "this `{` is never closed", text.len());
        }
        reader
    }

    fn read_piece(&mut self) {
        let start = self.at;
        let rest = &self.text[start..];
        let is_after_block = std::mem::take(&mut self.is_after_block);
        if rest.starts_with('}') {
            self.at += 1;
            return self.close_block();
        }
        let piece = match self.match_piece(rest, is_after_block) {
            Ok(piece) => piece,
            Err(mismatch) => return self.skip_statement(&mismatch),
        };
        self.at += piece.as_str().len();
        self.builder.offset = start;
        self.builder.plain = piece.as_rule() == Rule::plain_piece;
        let parts: Vec<Pair> =
            if piece.as_rule() == Rule::else_head { vec![piece] } else { piece.into_inner().collect() };
        for part in parts {
            let extent = self.builder.span(&part).range();
            let is_layout = matches!(part.as_rule(), Rule::layout | Rule::plain_layout);
            if let Err(error) = self.build(part) {
                if is_layout && self.skip_rows() {
                    // A row that the grammar does not match has cut the layout short.
                    return self.faults.push(Fault { error, extent: extent.start..self.at, is_mismatch: true });
                }
                self.faults.push(Fault { error, extent, is_mismatch: false });
            }
        }
    }

    fn match_piece(&self, rest: &'a str, is_after_block: bool) -> Result<Pair<'a>, Mismatch> {
        if is_after_block && rest.starts_with("else") && resume::opens_a_block(rest) {
            return read(Rule::else_head, rest);
        } else if !self.may_be_plain {
            return read(Rule::piece, rest);
        }
        match read(Rule::any_piece, rest).map(|any| next(&mut any.into_inner())) {
            Ok(piece) if piece.as_rule() == Rule::plain_piece && !word::reads_as_plain(&piece) => {
                read(Rule::piece, rest)
            }
            outcome => outcome,
        }
    }

    fn build(&mut self, part: Pair) -> Result<()> {
        match part.as_rule() {
            Rule::for_head | Rule::if_head | Rule::else_head | Rule::rule_head => {
                self.open_block(Head::Other);
                let head = self.head(part)?;
                self.open.last_mut().expect("a block was just opened").head = head;
            }
            Rule::option if !self.open.is_empty() => self.statements.push(self.builder.statement(part)?),
            _ => self.builder.top_level(part, &mut self.statements)?,
        }
        Ok(())
    }

    fn head(&mut self, pair: Pair) -> Result<Head> {
        let rule = pair.as_rule();
        let mut parts = pair.into_inner();
        let Some(first) = parts.next() else { return Ok(Head::Other) };
        Ok(match rule {
            Rule::for_head => Head::For(self.builder.clauses(first)?),
            Rule::rule_head => Head::Rule {
                is_genre: first.as_str() == "genre",
                binder: self.builder.binder(&next(&mut parts))?,
                parameters: self.builder.parameters(&mut parts)?,
            },
            _ => Head::If(self.builder.expression(first)?),
        })
    }

    fn open_block(&mut self, head: Head) {
        self.open.push(OpenBlock { head, brace: self.at - 1, earlier: std::mem::take(&mut self.statements) });
    }

    fn close_block(&mut self) {
        self.is_after_block = true;
        let Some(OpenBlock { head, brace, earlier }) = self.open.pop() else {
            return self.stray_brace(self.at - 1, "this `}` closes nothing", self.at);
        };
        let block = std::mem::replace(&mut self.statements, earlier);
        let span = Span::new(self.builder.file, brace..self.at);
        let kind = match head {
            Head::For(clauses) => StatementKind::For(clauses, block),
            Head::If(condition) => StatementKind::If(vec![(condition, block)], Vec::new()),
            Head::Other => StatementKind::If(Vec::new(), block),
            Head::Rule { binder, parameters, is_genre } => {
                let body = if is_genre { Body::Genre(block) } else { Body::Rule(block) };
                statement::define(binder, span, Parts { parameters, body })
            }
        };
        self.statements.push(Rc::new(Statement { kind, span }));
    }

    fn stray_brace(&mut self, brace: usize, message: &str, noticed_at: usize) {
        if std::mem::take(&mut self.braces_balance) {
            let error = Error::input(message).at(Span::new(self.builder.file, brace..brace + 1));
            self.faults.push(Fault { error, extent: brace..noticed_at, is_mismatch: true });
        }
    }

    fn skip_statement(&mut self, mismatch: &Mismatch) {
        let start = self.at;
        let rest = &self.text[start..];
        let line = self.line_at(start);
        match resume::after_statement(rest, line.len() - line.trim_start().len()) {
            Resume::InBlock(length) => {
                self.at += length;
                self.open_block(Head::Other);
            }
            Resume::After(length) => {
                self.at += length;
                let skipped = &rest[..length];
                let has_stray_brace = skipped.matches('{').count() != skipped.matches('}').count();
                self.braces_balance &= !has_stray_brace && !resume::opens_a_block(rest);
                if self.is_row(line) {
                    self.skip_rows();
                }
            }
        }
        let error = complaint::explain(rest, self.builder.file, start, mismatch);
        self.faults.push(Fault { error, extent: start..self.at.max(start + reach(mismatch)), is_mismatch: true });
    }

    fn line_at(&self, at: usize) -> &'a str {
        let start = self.text[..at].rfind('\n').map_or(0, |end| end + 1);
        self.text[start..].lines().next().unwrap_or_default()
    }

    /// Whether a line looks less like a statement than like prose, or a row of a layout or a grid.
    fn is_row(&self, line: &str) -> bool {
        let compares = line.trim_start_matches([' ', '\t', '=']).contains(['=', '<', '>', '≠', '≤', '≥']);
        let has_name = !self.may_be_plain && line.contains(char::is_lowercase);
        !line.trim().is_empty() && !compares && !has_name && !line.contains(['{', '}'])
    }

    /// Passes over the rows below a broken one, and says whether there were any. If they are a grid's, its `{` is lost.
    fn skip_rows(&mut self) -> bool {
        let rest = &self.text[self.at..];
        let line_end = if self.text[..self.at].trim_end_matches(' ').ends_with('\n') {
            0
        } else {
            rest.find('\n').map_or(rest.len(), |end| end + 1)
        };
        let rows = rest[line_end..].split_inclusive('\n').take_while(|line| self.is_row(line));
        let length: usize = rows.map(str::len).sum();
        if length > 0 {
            self.at += line_end + length;
            self.braces_balance &= !self.text[self.at..].trim_start().starts_with('}');
        }
        length > 0
    }
}
