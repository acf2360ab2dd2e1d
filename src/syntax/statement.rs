//! Builds statements, and gathers a file's options.

use std::cell::OnceCell;
use std::rc::Rc;

use super::builder::TreeBuilder;
use super::grammar::{Pair, Pairs, Rule, next, next_if};
use super::tree::{
    Argument, Binder, Block, Body, Definition, Expr, ExprKind, File, Parameter, Parts, Statement, StatementKind,
};
use super::word;
use crate::error::{Error, Result, refuse};
use crate::source::{Span, excerpt};

pub(super) fn define(binder: Binder, span: Span, parts: Parts) -> StatementKind {
    let is_function = matches!(parts.body, Body::Function(_));
    StatementKind::Define(Rc::new(Definition {
        binder,
        span,
        is_function,
        gives_way: false,
        parts: OnceCell::from(parts),
    }))
}

impl TreeBuilder<'_> {
    pub(super) fn file(mut self, whole: Pair) -> Result<File> {
        let mut statements = Vec::new();
        let mut bullet = None;
        for pair in whole.into_inner() {
            if pair.as_rule() == Rule::bullet {
                bullet = Some(self.span(&pair));
            }
            self.top_level(pair, &mut statements)?;
        }
        if let Some(bullet) = bullet.filter(|_| statements.len() > 1) {
            let warning = Error::input("this is read as a bullet, in a list of sums that share their letters");
            self.warnings.push(warning.help("to solve each line by itself, use `--each-line`").at(bullet));
        }
        Ok(self.finish(statements))
    }

    /// Adds the statements that a part of a file stands for.
    pub(super) fn top_level(&mut self, pair: Pair, statements: &mut Block) -> Result<()> {
        match pair.as_rule() {
            Rule::EOI | Rule::bullet => {}
            Rule::option => self.option(pair)?,
            Rule::layout | Rule::plain_layout => {
                for lines in self.split_at_comments(pair) {
                    let span = self.span(&lines[0]).to(self.span(&lines[lines.len() - 1]));
                    let kind = StatementKind::Layout(self.layout(&lines)?);
                    statements.push(Rc::new(Statement { kind, span }));
                }
            }
            _ => {
                self.spaced = word::spaces_its_letters(&pair);
                statements.push(self.statement(pair)?);
            }
        }
        Ok(())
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

    pub(super) fn statement(&mut self, pair: Pair) -> Result<Rc<Statement>> {
        let span = self.span(&pair);
        let mut parts = pair.clone().into_inner();
        let kind = match pair.as_rule() {
            Rule::option => refuse!(span, "an option holds for the whole file, so it cannot stand inside braces"),
            Rule::plain_claim => StatementKind::Claim(self.expression(pair)?, Vec::new()),
            Rule::claim => self.claim(parts)?,
            Rule::var_statement => self.var_statement(parts)?,
            Rule::let_statement => {
                let binder = self.binder(&next(&mut parts))?;
                match next_if(&mut parts, Rule::parameters) {
                    Some(_) => define(binder, span, self.parts(pair)?),
                    None => StatementKind::Let(binder, self.value(parts)?),
                }
            }
            Rule::rule_statement | Rule::genre_outline => {
                let binder = self.binder(&next(&mut parts.skip(1)))?;
                define(binder, span, self.parts(pair)?)
            }
            Rule::skimmed_rule | Rule::skimmed_function => {
                let binder = self.binder(&next(&mut parts))?;
                let is_function = pair.as_rule() == Rule::skimmed_function;
                StatementKind::Define(Rc::new(Definition {
                    binder,
                    span,
                    is_function,
                    gives_way: false,
                    parts: OnceCell::new(),
                }))
            }
            Rule::for_statement => StatementKind::For(self.clauses(next(&mut parts))?, self.block(next(&mut parts))?),
            Rule::if_statement => self.if_statement(parts)?,
            Rule::require_statement => {
                StatementKind::Require(self.expression(next(&mut parts))?, self.expressions(next(&mut parts))?)
            }
            Rule::goal_statement => {
                let maximize = next(&mut parts).as_str().starts_with("max");
                StatementKind::Goal { maximize, value: self.expression(next(&mut parts))? }
            }
            Rule::use_statement => StatementKind::Use(next(&mut parts).as_str().trim_matches('"').into()),
            rule => unreachable!("the grammar has no statement {rule:?}"),
        };
        Ok(Rc::new(Statement { kind, span }))
    }

    fn claim(&mut self, mut parts: Pairs) -> Result<StatementKind> {
        let claim = self.expression(next(&mut parts))?;
        Ok(match next_if(&mut parts, Rule::wording) {
            Some(wording) => StatementKind::Claim(claim, self.expressions(wording)?),
            None => StatementKind::Claim(self.with_grid(claim, parts.next())?, Vec::new()),
        })
    }

    fn var_statement(&mut self, mut parts: Pairs) -> Result<StatementKind> {
        let mut unknowns = Vec::new();
        while let Some(unknown) = next_if(&mut parts, Rule::unknown) {
            let mut unknown = unknown.into_inner();
            let binder = self.binder(&next(&mut unknown))?;
            let index_sets = match unknown.next() {
                Some(sets) => self.expressions(sets)?,
                None => Vec::new(),
            };
            unknowns.push((binder, index_sets));
        }
        Ok(StatementKind::Var(unknowns, self.expression(next(&mut parts))?))
    }

    fn if_statement(&mut self, mut parts: Pairs) -> Result<StatementKind> {
        let mut branches = Vec::new();
        while let Some(branch) = next_if(&mut parts, Rule::branch) {
            let mut branch = branch.into_inner();
            let condition = self.expression(next(&mut branch))?;
            branches.push((condition, self.block(next(&mut branch))?));
        }
        let otherwise = match parts.next() {
            Some(block) => self.block(block)?,
            None => Vec::new(),
        };
        Ok(StatementKind::If(branches, otherwise))
    }

    /// What follows the `=` of a `let`.
    fn value(&mut self, mut parts: Pairs) -> Result<Expr> {
        let value = self.expression(next(&mut parts))?;
        self.with_grid(value, parts.next())
    }

    /// The parameters and the body of a function, a rule or a genre.
    pub(super) fn parts(&mut self, definition: Pair) -> Result<Parts> {
        let mut parts = definition.into_inner();
        let keyword = next_if(&mut parts, Rule::rule_kind);
        let _name = next(&mut parts);
        let parameters = self.parameters(&mut parts)?;
        let body = match keyword.map(|keyword| keyword.as_str()) {
            None => Body::Function(self.value(parts)?),
            Some("genre") => Body::Genre(self.block(next(&mut parts))?),
            Some(_) => Body::Rule(self.block(next(&mut parts))?),
        };
        Ok(Parts { parameters, body })
    }

    /// Reads a list of parameters, if one comes next.
    pub(super) fn parameters(&mut self, parts: &mut Pairs) -> Result<Vec<Parameter>> {
        let mut parameters: Vec<Parameter> = Vec::new();
        let Some(list) = next_if(parts, Rule::parameters) else { return Ok(parameters) };
        for pair in list.into_inner() {
            let mut parts = pair.into_inner();
            let binder = self.binder(&next(&mut parts))?;
            let rest = next_if(&mut parts, Rule::rest).is_some();
            let default = parts.next().map(|default| self.expression(default)).transpose()?;
            if parameters.iter().any(|earlier| earlier.binder.name == binder.name) {
                refuse!(binder.span, "two parameters are named `{}`", self.names.text(binder.name));
            } else if default.is_none() && parameters.iter().any(|earlier| earlier.rest) {
                refuse!(binder.span, "a parameter after one with `...` needs a default, as in `name: 5`");
            }
            parameters.push(Parameter { binder, rest, default });
        }
        Ok(parameters)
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
