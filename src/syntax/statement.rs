//! Builds statements, and gathers a file's options.

use std::rc::Rc;

use pest::iterators::Pairs;

use super::tree::{Argument, Block, Body, Definition, Expr, ExprKind, File, Parameter, Statement, StatementKind};
use super::{Builder, Pair, Rule, next, word};
use crate::error::{Error, Result, refuse};
use crate::source::excerpt;

impl Builder<'_> {
    pub(super) fn file(mut self, mut pairs: Pairs<Rule>) -> Result<File> {
        let mut statements = Vec::new();
        let mut bullet = None;
        for pair in next(&mut pairs).into_inner() {
            match pair.as_rule() {
                Rule::EOI => {}
                Rule::option => self.option(pair)?,
                Rule::bullet => bullet = Some(self.span(&pair)),
                Rule::layout | Rule::plain_layout => {
                    for lines in self.split_at_comments(pair) {
                        let span = self.span(&lines[0]).to(self.span(&lines[lines.len() - 1]));
                        statements.push(Rc::new(Statement { kind: StatementKind::Layout(self.layout(&lines)?), span }));
                    }
                }
                _ => {
                    self.spaced = !self.source.label.built_in && word::spaces_its_letters(&pair);
                    statements.push(self.statement(pair)?);
                }
            }
        }
        if let Some(bullet) = bullet.filter(|_| statements.len() > 1) {
            let warning = Error::input("this is read as a bullet, in a list of sums that share their letters");
            self.warnings.push(warning.help("to solve each line by itself, use `--each-line`").at(bullet));
        }
        self.words.sort_by_key(|word| word.span);
        Ok(File { statements, options: self.options, words: self.words, warnings: self.warnings })
    }

    fn option(&mut self, pair: Pair) -> Result<()> {
        let is_base = pair.as_str().starts_with(['b', 'B']);
        self.options.span = self.options.span.or(Some(self.span(&pair)));
        let token = next(&mut pair.into_inner());
        let span = self.span(&token);
        match token.as_str().to_lowercase().as_str() {
            text if is_base => match text.parse() {
                Ok(base @ 2..=36) if self.options.base.is_none_or(|set| set == base) => self.options.base = Some(base),
                Ok(2..=36) => refuse!(span, "a puzzle has one base, and another is given above"),
                _ => refuse!(span, "a base runs from 2 to 36"),
            },
            "leading_zeros" => self.options.leading_zeros = true,
            "repeats" => self.options.repeats = true,
            text => {
                let error = Error::input(format!("there is no option `allow {}`", excerpt(text))).at(span);
                return Err(error.help("the options are `allow leading_zeros` and `allow repeats`"));
            }
        }
        Ok(())
    }

    fn block(&mut self, pair: Pair) -> Result<Block> {
        self.nested(self.span(&pair), |builder| pair.into_inner().map(|part| builder.statement(part)).collect())
    }

    fn statement(&mut self, pair: Pair) -> Result<Rc<Statement>> {
        let span = self.span(&pair);
        let mut parts = pair.clone().into_inner();
        let kind = match pair.as_rule() {
            Rule::option => refuse!(span, "an option holds for the whole file, so it cannot stand inside braces"),
            Rule::plain_claim => StatementKind::Claim(self.expression(pair)?, Vec::new()),
            Rule::claim => {
                let claim = self.expression(next(&mut parts))?;
                match parts.next() {
                    Some(wording) if wording.as_rule() == Rule::wording => {
                        StatementKind::Claim(claim, self.expressions(wording)?)
                    }
                    grid => StatementKind::Claim(self.with_grid(claim, grid)?, Vec::new()),
                }
            }
            Rule::var_statement => {
                let mut unknowns = Vec::new();
                while let Some(unknown) = parts.peek().filter(|part| part.as_rule() == Rule::unknown) {
                    parts.next();
                    let mut unknown = unknown.into_inner();
                    let binder = self.binder(&next(&mut unknown))?;
                    unknowns.push((binder, unknown.next().map_or(Ok(Vec::new()), |sets| self.expressions(sets))?));
                }
                StatementKind::Var(unknowns, self.expression(next(&mut parts))?)
            }
            Rule::let_statement => {
                let binder = self.binder(&next(&mut parts))?;
                let parameters = self.parameters(&mut parts)?;
                let value = self.expression(next(&mut parts))?;
                let value = self.with_grid(value, parts.next())?;
                match parameters {
                    Some(parameters) => {
                        StatementKind::Define(Rc::new(Definition { binder, parameters, body: Body::Function(value) }))
                    }
                    None => StatementKind::Let(binder, value),
                }
            }
            Rule::rule_statement => {
                let body = if next(&mut parts).as_str() == "genre" { Body::Genre } else { Body::Rule };
                let binder = self.binder(&next(&mut parts))?;
                let parameters = self.parameters(&mut parts)?.unwrap_or_default();
                let body = body(self.block(next(&mut parts))?);
                StatementKind::Define(Rc::new(Definition { binder, parameters, body }))
            }
            Rule::for_statement => StatementKind::For(self.clauses(next(&mut parts))?, self.block(next(&mut parts))?),
            Rule::if_statement => {
                let (mut branches, mut otherwise) = (Vec::new(), Vec::new());
                for part in parts {
                    if part.as_rule() == Rule::block {
                        otherwise = self.block(part)?;
                    } else {
                        let mut parts = part.into_inner();
                        branches.push((self.expression(next(&mut parts))?, self.block(next(&mut parts))?));
                    }
                }
                StatementKind::If(branches, otherwise)
            }
            Rule::require_statement => {
                StatementKind::Require(self.expression(next(&mut parts))?, self.expressions(next(&mut parts))?)
            }
            Rule::goal_statement => {
                let maximize = next(&mut parts).as_str().starts_with("max");
                StatementKind::Goal { maximize, value: self.expression(next(&mut parts))? }
            }
            _ => StatementKind::Use(next(&mut parts).as_str().trim_matches('"').into()),
        };
        Ok(Rc::new(Statement { kind, span }))
    }

    /// Reads a list of parameters, if one comes next.
    fn parameters(&mut self, parts: &mut Pairs<Rule>) -> Result<Option<Vec<Parameter>>> {
        if parts.peek().is_none_or(|part| part.as_rule() != Rule::parameters) {
            return Ok(None);
        }
        let mut parameters: Vec<Parameter> = Vec::new();
        for pair in next(parts).into_inner() {
            let mut parts = pair.into_inner();
            let binder = self.binder(&next(&mut parts))?;
            let (rest, default) = match parts.next() {
                Some(part) if part.as_rule() == Rule::rest => (true, None),
                part => (false, part.map(|part| self.expression(part)).transpose()?),
            };
            if parameters.iter().any(|earlier| earlier.binder.name == binder.name) {
                refuse!(binder.span, "two parameters are named `{}`", self.names.text(binder.name));
            } else if default.is_none() && parameters.iter().any(|earlier| earlier.rest) {
                refuse!(binder.span, "a parameter after one with `...` needs a default, as in `name: 5`");
            }
            parameters.push(Parameter { binder, rest, default });
        }
        Ok(Some(parameters))
    }

    /// Makes a grid the first argument of the call that it follows.
    fn with_grid(&mut self, call: Expr, grid: Option<Pair>) -> Result<Expr> {
        let Some(grid) = grid else { return Ok(call) };
        let span = call.span;
        let (callee, mut arguments) = match call.kind {
            ExprKind::Call(callee, arguments) => (callee, arguments),
            ExprKind::Name(_) | ExprKind::Field(..) => (Box::new(call), Vec::new()),
            _ => refuse!(span, "a grid in braces follows the name of a genre, such as `sudoku`, or `grid`"),
        };
        let value = Expr { kind: ExprKind::Grid(Rc::new(self.grid(&grid)?)), span: self.span(&grid) };
        let span = span.to(value.span);
        arguments.insert(0, Argument { name: None, value });
        Ok(Expr { kind: ExprKind::Call(callee, arguments), span })
    }
}
