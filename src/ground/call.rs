//! Calls of functions, rules and genres.

use std::rc::Rc;

use smallvec::SmallVec;

use super::builtin::{Arguments, Builtin, Given};
use super::interpreter::Grounder;
use super::linked::GenreCall;
use super::meter::{CALL, KEPT};
use super::scope::{Scope, Standing};
use super::site::Context;
use super::suggest::Wanted;
use super::value::{Closure, List, Value};
use crate::error::{Error, Result, refuse};
use crate::limits::NESTING;
use crate::model::display::{GenreOption, PlayedGenre};
use crate::model::picture::Picture;
use crate::source::Span;
use crate::syntax;
use crate::syntax::tree::{Argument, Binder, Block, Body, Definition, Expr, ExprKind, Parameter, Parts};

/// A call whose arguments are still to be worked out.
pub(super) struct Call<'a> {
    pub callee: Value,
    pub arguments: &'a [Argument],
    pub span: Span,
}

impl Grounder<'_> {
    pub(super) fn parts<'d>(&mut self, definition: &'d Definition) -> Result<&'d Parts> {
        syntax::parts_of(definition, self.sources.get(definition.span.file), self.names)
    }

    /// The call, if an expression calls something that makes statements.
    pub(super) fn statement_call<'e>(
        &mut self,
        expr: &'e Expr,
        wanted: Wanted,
        scope: &Rc<Scope>,
    ) -> Result<Option<Call<'e>>> {
        let (callee, arguments) = match &expr.kind {
            ExprKind::Call(callee, arguments) => (&**callee, &arguments[..]),
            _ => (expr, &[][..]),
        };
        if !matches!(callee.kind, ExprKind::Name(_) | ExprKind::Field(..)) {
            return Ok(None);
        }
        let callee = self.callee(callee, wanted, scope)?;
        let makes_statements = match &callee {
            Value::Closure(closure) => !closure.definition.is_function,
            Value::Builtin(builtin) => Builtin::of(*builtin).is_statement,
            _ => false,
        };
        Ok(makes_statements.then_some(Call { callee, arguments, span: expr.span }))
    }

    pub(super) fn call_statement(&mut self, call: Call, scope: &Rc<Scope>) -> Result<()> {
        match &call.callee {
            Value::Closure(closure) => match &self.parts(&closure.definition)?.body {
                Body::Genre(body) => {
                    let declared = match self.seat.as_ref().map(|seat| seat.call) {
                        Some(Some(span)) if span == call.span => self.call_setter(closure, &call, scope)?,
                        Some(None) if self.context.calls.is_none() => return self.stop_at_genre(closure, &call, scope),
                        _ => self.call_genre(closure, body, &call, None, scope)?,
                    };
                    scope.import(&declared, self.names);
                    Ok(())
                }
                Body::Rule(body) => {
                    let inner = self.bind_arguments(closure, &call, scope)?;
                    self.run_body(closure, body, call.span, &inner, |context| context.in_rule = true)?;
                    self.note_call(closure, call.span, &inner);
                    Ok(())
                }
                Body::Function(_) => Ok(()),
            },
            Value::Builtin(builtin) => match self.call_builtin(Builtin::of(*builtin), &call, scope)? {
                Value::List(values) if Builtin::of(*builtin).rebinds() => rebind(&call, &values, scope),
                _ => Ok(()),
            },
            _ => Ok(()),
        }
    }

    /// `let name = genre`.
    pub(super) fn call_genre_as(&mut self, binder: Binder, call: Call, scope: &Rc<Scope>) -> Result<Value> {
        if let Value::Closure(closure) = &call.callee
            && let Body::Genre(body) = &self.parts(&closure.definition)?.body
        {
            let name = self.names.text(binder.name).to_owned();
            return Ok(Value::Space(self.call_genre(closure, body, &call, Some(name), scope)?));
        }
        refuse!(call.span, "a rule is a statement and has no value, so call it without `let`")
    }

    fn call_genre(
        &mut self,
        closure: &Closure,
        body: &Block,
        call: &Call,
        name: Option<String>,
        scope: &Rc<Scope>,
    ) -> Result<Rc<Scope>> {
        let inner = self.bind_arguments(closure, call, scope)?;
        self.run_genre(closure, body, call, name, &inner)?;
        Ok(inner)
    }

    /// `inner` has its parameters.
    pub(super) fn run_genre(
        &mut self,
        closure: &Closure,
        body: &Block,
        call: &Call,
        name: Option<String>,
        inner: &Rc<Scope>,
    ) -> Result<()> {
        let name = name.map(|name| format!("{}{name}", self.context.prefix.as_deref().unwrap_or_default()));
        let prefix = name.as_ref().map(|name| format!("{name}.").into()).or_else(|| self.context.prefix.clone());
        let picture = self.context.picture.filter(|_| name.is_none()).unwrap_or(self.draft.display.pictures.len());
        if picture == self.draft.display.pictures.len() {
            self.draft.display.pictures.push(Picture { name, ..Picture::default() });
        }
        let genre = Some(self.names.text(closure.definition.binder.name).into());
        let change = |context: &mut Context| {
            context.in_genre = true;
            context.prefix = prefix;
            context.genre = genre;
            context.clue = None;
            context.picture = Some(picture);
        };
        self.run_body(closure, body, call.span, inner, change)?;
        self.note_call(closure, call.span, inner);
        self.note_played(closure, body, call, inner)?;
        if self.context.calls.is_none() {
            let parameters = &self.parts(&closure.definition)?.parameters;
            let mut in_order = parameters.iter().map(|parameter| parameter.binder);
            let given =
                |argument: &Argument| Some((argument.name.or_else(|| in_order.next())?.name, argument.value.span));
            self.genre_calls.push(GenreCall {
                definition: closure.definition.clone(),
                scope: inner.clone(),
                span: call.span,
                given: call.arguments.iter().filter_map(given).collect(),
                is_conditional: self.context.guard.is_some(),
            });
        }
        Ok(())
    }

    /// Keeps what a booklet needs to state a genre's rules. Under a condition on unknowns, they need not hold.
    fn note_played(&mut self, closure: &Closure, body: &Block, call: &Call, inner: &Scope) -> Result<()> {
        if self.context.guard.is_some() {
            return Ok(());
        }
        let in_order = call.arguments.iter().filter(|argument| argument.name.is_none()).count();
        let mut options = Vec::new();
        for (at, parameter) in self.parts(&closure.definition)?.parameters.iter().enumerate() {
            let name = parameter.binder.name;
            let is_given =
                at < in_order || call.arguments.iter().any(|given| given.name.is_some_and(|own| own.name == name));
            if let Some(value) = inner.own(name).and_then(|binding| binding.value.key(&self.algebra.build)) {
                options.push(GenreOption { name: self.names.text(name).into(), value, is_given });
            }
        }
        let display = &mut self.draft.display;
        let is_said = |span: Span| display.words.iter().any(|words| words.origin.span == span);
        let has_words = body.iter().any(|statement| is_said(statement.span));
        display.genres.push(PlayedGenre {
            name: self.names.text(closure.definition.binder.name).into(),
            definition: closure.definition.span,
            is_nested: self.context.in_genre,
            has_words,
            options,
        });
        Ok(())
    }

    fn run_body(
        &mut self,
        closure: &Closure,
        body: &Block,
        span: Span,
        scope: &Rc<Scope>,
        change: impl FnOnce(&mut Context),
    ) -> Result<()> {
        let calls = self.context.calls.iter().flat_map(|calls| calls.iter().copied()).chain([span]).collect();
        let clue = self.clue();
        let copying_calls = self.running.len() / 4;
        self.algebra.step(KEPT + copying_calls)?;
        let change = |context: &mut Context| {
            context.calls = Some(calls);
            context.clue = clue;
            context.picture = closure.picture.or(context.picture);
            change(context);
        };
        self.enter(&closure.definition, span, |grounder| {
            grounder.under(change, |grounder| grounder.run_block(body, scope))
        })
    }

    fn enter<T>(
        &mut self,
        definition: &Rc<Definition>,
        span: Span,
        run: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if self.running.iter().any(|running| Rc::ptr_eq(running, definition)) {
            let error = Error::input(format!("`{}` calls itself", self.names.text(definition.binder.name))).at(span);
            return Err(error.help("nothing may call itself, so that every program ends: use `for` instead"));
        }
        NESTING.check(self.running.len()).map_err(|error| error.at(span))?;
        let looking_for_recursion = self.running.len() / 8;
        self.algebra.step(CALL + looking_for_recursion)?;
        self.running.push(definition.clone());
        let outcome = run(self);
        self.running.pop();
        outcome.map_err(|error| error.called_from(span))
    }

    /// A call inside an expression.
    pub(super) fn call_function(&mut self, call: &Call, scope: &Rc<Scope>) -> Result<Value> {
        let name = match &call.callee {
            Value::Builtin(builtin) if !Builtin::of(*builtin).is_statement => {
                return self.call_builtin(Builtin::of(*builtin), call, scope);
            }
            Value::Builtin(builtin) => Builtin::of(*builtin).name(),
            Value::Closure(closure) => match &self.parts(&closure.definition)?.body {
                Body::Function(body) => {
                    let inner = self.bind_arguments(closure, call, scope)?;
                    return self.enter(&closure.definition, call.span, |grounder| grounder.eval(body, &inner));
                }
                _ => self.names.text(closure.definition.binder.name),
            },
            other => {
                let error = Error::input(format!("this is {}, so it cannot be called", other.described()));
                return Err(error.help("times is written with `*`, and an index in `[ ]`"));
            }
        };
        let error = Error::input(format!("`{name}` is a statement, so it cannot be part of an expression"));
        Err(error.help(format!("to make it conditional, write `if … {{ {name}(…) }}`")))
    }

    /// The scope of a call's body, with its parameters bound.
    pub(super) fn bind_arguments(&mut self, closure: &Closure, call: &Call, scope: &Rc<Scope>) -> Result<Rc<Scope>> {
        let definition = &closure.definition;
        let Parts { parameters, body } = self.parts(definition)?;
        let inner = match body {
            Body::Genre(_) => Scope::of_genre(&closure.scope),
            _ => Scope::inside(&closure.scope),
        };
        let mut rest = self.bind_given(definition, parameters, call, scope, &inner)?;
        let is_logged = !definition.is_function;
        let mut logged = Vec::new();
        for parameter in parameters {
            let name = parameter.binder.name;
            if parameter.rest {
                if is_logged {
                    logged.extend_from_slice(&rest.values);
                }
                inner.bind(name, Value::List(Rc::new(std::mem::take(&mut rest))), Standing::Local, None);
                continue;
            }
            match (inner.own(name), &parameter.default) {
                (Some(binding), None) if is_logged => logged.push(binding.value),
                (Some(_), _) => {}
                (None, Some(default)) => {
                    let value = self.enter(definition, call.span, |grounder| grounder.eval(default, &inner))?;
                    inner.bind(name, value, Standing::Local, None);
                }
                // A setter may deal what the call of its genre leaves out.
                (None, None)
                    if self.seat.as_ref().is_some_and(|seat| seat.call.is_none_or(|own| own == call.span))
                        && matches!(body, Body::Genre(_)) =>
                {
                    inner.bind(name, Value::None, Standing::Local, None);
                }
                (None, None) => {
                    let problem = format!("is missing its argument `{}`", self.names.text(name));
                    return Err(self.misuse(definition, parameters, &problem).at(call.span));
                }
            }
        }
        if is_logged {
            self.log_call(closure, logged, call.span)?;
        }
        Ok(inner)
    }

    /// Binds the arguments that a call gives in `inner`, and returns those that a parameter with `...` takes.
    fn bind_given(
        &mut self,
        definition: &Definition,
        parameters: &[Parameter],
        call: &Call,
        scope: &Rc<Scope>,
        inner: &Scope,
    ) -> Result<List> {
        let mut position = 0;
        let mut rest = List::default();
        for Argument { name, value: argument } in call.arguments {
            let value = self.eval(argument, scope)?;
            let parameter = match name {
                Some(binder) => parameters.iter().find(|p| p.binder.name == binder.name && !p.rest),
                None => parameters.get(position),
            };
            let Some(parameter) = parameter else {
                let problem = match name {
                    Some(binder) => format!("has no parameter `{}`", self.names.text(binder.name)),
                    None => format!("takes {}, but is given more", arguments(parameters.len())),
                };
                let place = name.map_or(argument.span, |binder| binder.span);
                return Err(self.misuse(definition, parameters, &problem).at(place));
            };
            if parameter.rest {
                self.algebra.flatten_into(&mut rest, &value)?;
            } else if inner.own(parameter.binder.name).is_some() {
                refuse!(argument.span, "`{}` is given twice", self.names.text(parameter.binder.name));
            } else {
                position += usize::from(name.is_none());
                inner.bind(parameter.binder.name, value, Standing::Local, argument_span(argument, scope));
            }
        }
        Ok(rest)
    }

    fn log_call(&self, rule: &Closure, arguments: Vec<Value>, span: Span) -> Result<()> {
        let mut log = rule.log.borrow_mut();
        if log.closed {
            refuse!(span, "this call comes after `calls` has listed the calls of its rule");
        }
        log.arguments.push(arguments.into_iter().collect());
        if self.context.guard.is_some() {
            log.conditional.get_or_insert(span);
        }
        Ok(())
    }

    pub(super) fn call_builtin(&mut self, builtin: &Builtin, call: &Call, scope: &Rc<Scope>) -> Result<Value> {
        let mut arguments = Arguments { positional: SmallVec::new(), options: Vec::new() };
        for Argument { name, value } in call.arguments {
            self.clues.last_entry = None;
            let given = Given { value: self.eval(value, scope)?, span: value.span, entry: self.clues.last_entry };
            let Some(binder) = name else {
                arguments.positional.push(given);
                continue;
            };
            let name = self.names.text(binder.name);
            match builtin.option(name) {
                _ if builtin.takes_any_name() => arguments.positional.push(Given { span: binder.span, ..given }),
                Some(_) if arguments.option(name).is_some() => {
                    return Err(builtin.misuse(&format!("is given `{name}` twice")));
                }
                Some(option) => arguments.options.push((option, given)),
                None => return Err(builtin.misuse(&format!("has no parameter `{name}`")).at(binder.span)),
            }
        }
        builtin.apply(&mut self.site(), &arguments)
    }

    fn misuse(&self, definition: &Definition, parameters: &[Parameter], problem: &str) -> Error {
        let name = self.names.text(definition.binder.name);
        let written = parameters.iter().map(|parameter| {
            let suffix = if parameter.rest { "..." } else { parameter.default.as_ref().map_or("", |_| ": …") };
            format!("{}{suffix}", self.names.text(parameter.binder.name))
        });
        let mut help = format!("it is called as `{name}({})`", written.collect::<Vec<_>>().join(", "));
        if parameters.first().is_some_and(|first| self.names.text(first.binder.name) == "board") {
            help += ", where a grid in braces after the call is the board";
        }
        Error::input(format!("`{name}` {problem}")).help(help)
    }
}

/// Gives the parameters that a call names their new values.
fn rebind(call: &Call, values: &List, scope: &Scope) -> Result<()> {
    for (argument, value) in call.arguments.iter().filter(|argument| argument.name.is_none()).zip(&values.values) {
        let binding = if let ExprKind::Name(name) = argument.value.kind { scope.own(name) } else { None };
        let Some(parameter) = binding.filter(|binding| binding.standing == Standing::Local) else {
            refuse!(argument.value.span, "`clues` takes the names of the genre's parameters, outside any loop or rule");
        };
        scope.bind(parameter.name, value.clone(), Standing::Local, parameter.argument);
    }
    Ok(())
}

/// The puzzle's text that an argument comes from, through any parameters that only passed it on.
fn argument_span(argument: &Expr, scope: &Scope) -> Option<Span> {
    let passed_on = match argument.kind {
        ExprKind::Name(name) => scope.find(name).and_then(|binding| binding.argument),
        _ => None,
    };
    passed_on.or(scope.outside_genres(argument.span))
}

fn arguments(count: usize) -> String {
    match count {
        0 => "no arguments".into(),
        1 => "1 argument".into(),
        _ => format!("{count} arguments"),
    }
}
