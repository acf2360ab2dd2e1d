//! Evaluates expressions.

use std::rc::Rc;

use smallvec::SmallVec;

use super::call::Call;
use super::field::field;
use super::index::Indexer;
use super::interpreter::Grounder;
use super::scope::Scope;
use super::suggest::{self, Known, Surroundings, Wanted};
use super::value::{List, Logic, Term, Value};
use crate::catalog;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::deeper;
use crate::model::NodeId;
use crate::model::key::Point;
use crate::syntax::tree::{Expr, ExprKind, Name, Operator};

impl Grounder<'_> {
    pub(super) fn eval(&mut self, expr: &Expr, scope: &Rc<Scope>) -> Result<Value> {
        self.algebra.meter.tick();
        match &expr.kind {
            ExprKind::Name(name) => self.look_up(*name, Wanted::Value, scope),
            ExprKind::Number(number) => Ok(self.algebra.of_big(number.clone())),
            ExprKind::Text(text) => Ok(Value::Text(text.clone())),
            _ => deeper(|| self.eval_compound(expr, scope)),
        }
        .map_err(|error| error.at(expr.span))
    }

    fn eval_compound(&mut self, expr: &Expr, scope: &Rc<Scope>) -> Result<Value> {
        self.algebra.step(0)?;
        Ok(match &expr.kind {
            ExprKind::Name(_) | ExprKind::Number(_) | ExprKind::Text(_) => return self.eval(expr, scope),
            ExprKind::Truth(truth) => Value::Truth(*truth),
            ExprKind::None => Value::None,
            ExprKind::Bool => [false, true].map(Value::Truth).into_iter().collect(),
            ExprKind::Cell(row, column) => Value::Point(Point::cell(*row, *column), scope.outside_genres(expr.span)),
            ExprKind::Word(word) => Value::Number(Term::whole(self.site().word(word)?, false)),
            ExprKind::Grid(grid) => {
                self.dashes.note(grid);
                Value::Grid(grid.clone())
            }
            ExprKind::List(items) => {
                let mut values = Vec::with_capacity(items.len());
                for item in items {
                    values.push(self.eval(item, scope)?);
                }
                let mut list = List::of(values);
                list.spans = items.iter().filter_map(|item| scope.outside_genres(item.span)).collect();
                self.algebra.keep_list(list)?
            }
            ExprKind::Set(list) => {
                let list = self.eval(list, scope)?;
                let list = self.algebra.items(&list)?;
                self.algebra.set_of(&list)?
            }
            ExprKind::Generator(item, clauses) => self.comprehension(item, clauses, scope)?,
            ExprKind::Not(operand) => {
                let Logic { node, known } = self.condition(operand, scope)?;
                Logic { node: self.algebra.build.not(node), known }.into()
            }
            ExprKind::Negate(operand) => {
                let term = self.number(operand, scope)?;
                let top = self.algebra.build.negate(term.top);
                self.algebra.of_term(Term { top, ..term })
            }
            ExprKind::Chain(first, rest) => match rest[0].0 {
                Operator::Compare(_) => self.comparisons(first, rest, scope)?.into(),
                Operator::Range => {
                    let low = self.eval(first, scope)?;
                    let high = self.eval(&rest[0].1, scope)?;
                    self.algebra.range(&low, &high)?
                }
                operator if operator >= Operator::Add => self.arithmetic(first, rest, scope)?,
                _ => self.connectives(first, rest, scope)?.into(),
            },
            ExprKind::If(parts) => {
                let [condition, chosen, otherwise] = &**parts;
                let condition = self.condition(condition, scope)?;
                if let Some(holds) = condition.constant() {
                    return self.eval(if holds { chosen } else { otherwise }, scope);
                }
                let chosen = self.eval(chosen, scope)?;
                let otherwise = self.eval(otherwise, scope)?;
                self.algebra.select(condition.node, Rc::new(List::of(vec![otherwise, chosen])), NodeId::TRUE)?
            }
            ExprKind::Call(callee, arguments) => {
                let callee = self.callee(callee, Wanted::Function, scope)?;
                self.call_function(&Call { callee, arguments, span: expr.span }, scope)?
            }
            ExprKind::Index(subject, indices) => {
                let subject = self.eval(subject, scope)?;
                let mut values: SmallVec<[Value; 2]> = SmallVec::new();
                for index in indices {
                    values.push(self.eval(index, scope)?);
                }
                let Grounder { algebra, clues, grid_lists, context, .. } = self;
                Indexer { algebra, clues, grid_lists, in_genre: context.in_genre }.index(&subject, &values)?
            }
            ExprKind::Field(subject, name) => {
                let subject = self.eval(subject, scope)?;
                let value = field(&subject, name.name, self.names, &mut self.grid_lists, &mut self.algebra);
                value.map_err(|error| error.at(name.span))?
            }
        })
    }

    /// Evaluates what is being called, so that a name which is not declared gets advice to suit.
    pub(super) fn callee(&mut self, expr: &Expr, wanted: Wanted, scope: &Rc<Scope>) -> Result<Value> {
        let ExprKind::Name(name) = expr.kind else { return self.eval(expr, scope) };
        self.algebra.meter.tick();
        self.look_up(name, wanted, scope).map_err(|error| error.at(expr.span))
    }

    fn look_up(&mut self, name: Name, wanted: Wanted, scope: &Scope) -> Result<Value> {
        let Some(binding) = scope.find(name) else {
            return self.load_built_in(name)?.ok_or_else(|| self.unknown_name(name, wanted, scope));
        };
        self.clues.note_name(&binding.value, binding.argument);
        match binding.value {
            Value::Postponed => Err(Error::new(ErrorKind::Postponed, "")),
            value => Ok(value),
        }
    }

    /// Declares what the built-in file that has this name defines, if there is one.
    pub(super) fn load_built_in(&mut self, name: Name) -> Result<Option<Value>> {
        let Some(built_in) = catalog::defining(self.names.text(name)) else { return Ok(None) };
        let is_genre = catalog::genre(self.names.text(name)).is_some();
        let own_name = if is_genre { self.names.intern(built_in.name) } else { name };
        if self.root.own(own_name).is_none() {
            let file = self.library.load(built_in, self.sources, self.names)?;
            let scope = Scope::of_genre(&self.root);
            let read_so_far = std::mem::take(&mut self.clues);
            self.under(|context| context.picture = None, |grounder| grounder.run_block(&file.statements, &scope))?;
            self.clues = read_so_far;
            self.algebra.warnings.enter(self.context.outermost_or(self.context.statement));
            self.root.import(&scope, self.names);
        }
        Ok(self.root.own(own_name).map(|binding| binding.value))
    }

    fn unknown_name(&self, name: Name, wanted: Wanted, scope: &Scope) -> Error {
        let mut names = Vec::new();
        for binding in scope.visible().into_iter().filter_map(|name| scope.find(name)) {
            let known = match binding.value {
                Value::Closure(_) => Known::Defined,
                Value::Builtin(_) => Known::BuiltIn,
                _ => Known::Value,
            };
            names.push((self.names.text(binding.name), known));
        }
        let text_with_words = self.words.any_letter().then(|| self.sources.main().text());
        suggest::undeclared(self.names.text(name), wanted, &Surroundings { names, text_with_words })
    }

    pub(super) fn condition(&mut self, expr: &Expr, scope: &Rc<Scope>) -> Result<Logic> {
        let value = self.eval(expr, scope)?;
        self.algebra.logic(&value).map_err(|error| error.at(expr.span))
    }
}
