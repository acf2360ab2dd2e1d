//! Runs statements.

use std::cell::RefCell;
use std::rc::Rc;

use super::clues::Trace;
use super::generator::Source;
use super::interpreter::{Grounder, Postponed};
use super::meter::{BULK, CLOSURE, KEPT};
use super::scope::{Binding, Scope, Standing};
use super::suggest::Wanted;
use super::value::{Closure, Value, add_in_words};
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::limits::deeper;
use crate::model::{NodeId, Objective};
use crate::source::{FileId, Span};
use crate::syntax::tree::{Binder, Block, Clause, Expr, ExprKind, Operator, Statement, StatementKind};

impl Grounder<'_> {
    /// Functions and rules are declared first, so that one may be used above its definition.
    pub(super) fn run_block(&mut self, block: &Block, scope: &Rc<Scope>) -> Result<()> {
        for statement in block {
            if let StatementKind::Define(definition) = &statement.kind {
                let picture = self.context.picture;
                let log = RefCell::default();
                let closure = Closure { definition: definition.clone(), scope: scope.clone(), picture, log };
                self.captured.push(scope.clone());
                self.algebra.step(CLOSURE)?;
                self.declare(definition.binder, Value::Closure(Rc::new(closure)), scope)?;
            }
        }
        for statement in block {
            deeper(|| self.run(statement, scope))?;
        }
        Ok(())
    }

    pub(super) fn run(&mut self, statement: &Rc<Statement>, scope: &Rc<Scope>) -> Result<()> {
        self.context.statement = statement.span;
        if self.context.calls.is_none() {
            self.context.clue = Some(statement.span).filter(|span| span.file == FileId::MAIN);
        }
        self.clues.start_statement();
        self.algebra.warnings.enter(self.context.outermost_or(statement.span));
        let outcome = self.algebra.step(1).and_then(|()| self.perform(statement, scope));
        match self.algebra.step(0).and(outcome) {
            Err(error) if error.kind() == ErrorKind::Postponed => self.postpone(statement, scope),
            outcome => outcome.map_err(|error| error.at(statement.span)),
        }
    }

    fn postpone(&mut self, statement: &Rc<Statement>, scope: &Rc<Scope>) -> Result<()> {
        let moment = scope.now();
        match &statement.kind {
            StatementKind::Let(binder, _) => self.declare(*binder, Value::Postponed, scope)?,
            StatementKind::Var(unknowns, _) => {
                for (binder, _) in unknowns {
                    self.declare(*binder, Value::Postponed, scope)?;
                }
            }
            _ => {}
        }
        match &mut self.postponed {
            Some(postponed) => postponed.push(Postponed {
                statement: statement.clone(),
                scope: scope.clone(),
                context: self.context.clone(),
                moment,
            }),
            None => refuse!(statement.span, "this needs a value that waits for `calls` further down"),
        }
        Ok(())
    }

    fn perform(&mut self, statement: &Statement, scope: &Rc<Scope>) -> Result<()> {
        match &statement.kind {
            StatementKind::Claim(claim, wording) if wording.is_empty() => self.claim(claim, scope),
            StatementKind::Claim(claim, wording) => {
                let about = self.wording(wording, scope)?.into();
                self.under(|context| context.about = Some(about), |grounder| grounder.claim(claim, scope))
            }
            StatementKind::Layout(layout) => self.site().layout(layout, statement.span),
            StatementKind::Var(unknowns, domain) => self.declare_unknowns(unknowns, domain, scope),
            StatementKind::Let(binder, value) => {
                let wanted = if matches!(value.kind, ExprKind::Call(..)) { Wanted::Function } else { Wanted::Value };
                let value = match self.statement_call(value, wanted, scope)? {
                    Some(call) => self.call_genre_as(*binder, call, scope)?,
                    None => self.set_or_value(value, scope)?,
                };
                self.declare(*binder, value, scope)
            }
            StatementKind::Use(_) if self.context.calls.is_some() || self.context.in_loop || self.context.in_branch => {
                Err(Error::input("`use` stands at the top level of a file, outside any braces"))
            }
            StatementKind::Define(_) | StatementKind::Use(_) => Ok(()),
            StatementKind::For(clauses, body) => self.run_loop(clauses, body, scope),
            StatementKind::If(branches, otherwise) => self.under(
                |context| context.in_branch = true,
                |grounder| grounder.run_branches(branches, otherwise, scope),
            ),
            StatementKind::Require(condition, wording) => self.require(condition, wording, scope),
            StatementKind::Goal { maximize, value } => self.goal(*maximize, value, statement.span, scope),
        }
    }

    fn claim(&mut self, claim: &Expr, scope: &Rc<Scope>) -> Result<()> {
        let wanted = if matches!(claim.kind, ExprKind::Call(..)) { Wanted::Rule } else { Wanted::RuleOrTruth };
        if let Some(call) = self.statement_call(claim, wanted, scope)? {
            return self.call_statement(call, scope);
        }
        let is_sum = |operator| operator >= Operator::Add;
        let value = match &claim.kind {
            ExprKind::Chain(_, rest) if is_sum(rest[0].0) => Value::Int(0),
            _ => self.eval(claim, scope)?,
        };
        if matches!(value, Value::Int(_) | Value::Number(_)) {
            let error = Error::input("this is a number, not something that can be true or false");
            let joined = self.sources.text(claim.span).replace('-', "");
            return Err(match scope.visible().into_iter().any(|name| self.names.text(name) == joined) {
                true => error.help(format!("did you mean `{joined}`?")),
                false => error.help("say what it equals, as in `SEND + MORE = MONEY`"),
            });
        }
        let holds = self.algebra.logic(&value)?.node;
        let passage = self.context.statement.to(claim.span);
        self.site().note_passage(passage, false);
        self.claims.note(&self.context, holds);
        self.site().post(holds)
    }

    fn run_loop(&mut self, clauses: &[Clause], body: &Block, scope: &Rc<Scope>) -> Result<()> {
        // All rounds are worked out before any is run, so a loop that has to wait for `calls` has done nothing yet.
        let mut rounds = Vec::new();
        let mut source = Source::default();
        self.generate(clauses, &Scope::inside(scope), None, &mut source, &mut |grounder, names, guard| {
            rounds.push((names.snapshot(), guard));
            grounder.algebra.step(KEPT)
        })?;
        source.defined.map_or(Ok(()), |defined| self.site().post(defined))?;
        self.under(
            |context| context.in_loop = true,
            |grounder| {
                for (names, guard) in rounds {
                    grounder.run_under(guard, body, &Scope::inside(&names))?;
                }
                Ok(())
            },
        )
    }

    fn run_under(&mut self, guard: Option<NodeId>, block: &Block, scope: &Rc<Scope>) -> Result<()> {
        let outer = self.context.guard;
        if let Some(guard) = guard {
            self.context.guard = Some(self.algebra.build.all([self.guard(), guard]));
        }
        let outcome = self.run_block(block, scope);
        self.context.guard = outer;
        outcome
    }

    /// A branch chosen by a constant declares its names in the scope around it.
    fn run_branches(&mut self, branches: &[(Expr, Block)], otherwise: &Block, scope: &Rc<Scope>) -> Result<()> {
        let mut chosen = Vec::new();
        let mut remaining = None;
        let mut last = otherwise;
        for (condition, block) in branches {
            let condition = self.condition(condition, scope)?;
            match condition.constant() {
                Some(true) => {
                    last = block;
                    break;
                }
                Some(false) => {}
                None => {
                    let earlier = remaining.unwrap_or(NodeId::TRUE);
                    let fails = self.algebra.build.not(condition.node);
                    chosen.push((Some(self.algebra.build.all([earlier, condition.node])), block));
                    remaining = Some(self.algebra.build.all([earlier, fails]));
                }
            }
        }
        self.context.clue = self.clue();
        chosen.push((remaining, last));
        for (guard, block) in chosen {
            match guard {
                Some(_) => self.run_under(guard, block, &Scope::inside(scope))?,
                None => self.run_block(block, scope)?,
            }
        }
        Ok(())
    }

    fn require(&mut self, condition: &Expr, wording: &[Expr], scope: &Rc<Scope>) -> Result<()> {
        let required = self.condition(condition, scope)?;
        match self.algebra.as_requirement(required) {
            Some(true) => return Ok(()),
            Some(false) => self.clues.trace = Some(Trace::default()),
            None => {
                let error = Error::input("`require` checks the file, so it cannot depend on an unknown");
                return Err(error.at(condition.span).help("to constrain the unknowns, state the condition alone"));
            }
        }
        self.condition(condition, scope)?;
        let Trace { entry, cell, argument } = self.clues.trace.take().unwrap_or_default();
        let clue = self.context.clue.filter(|_| self.context.in_genre);
        let place = entry.or(cell).or(clue).or(argument).unwrap_or(condition.span);
        Err(Error::input(self.wording(wording, scope)?).at(place))
    }

    fn wording(&mut self, parts: &[Expr], scope: &Rc<Scope>) -> Result<String> {
        let mut text = String::with_capacity(32);
        for part in parts {
            match &part.kind {
                ExprKind::Text(literal) => text += literal,
                _ => {
                    let value = self.eval(part, scope)?;
                    add_in_words(&mut text, &self.algebra.build, &value, part.span)?;
                }
            }
            self.algebra.step(text.len() / BULK)?;
        }
        Ok(text)
    }

    fn goal(&mut self, maximize: bool, value: &Expr, span: Span, scope: &Rc<Scope>) -> Result<()> {
        if self.draft.objective.is_some() {
            refuse!(span, "a puzzle has at most one `minimize` or `maximize`");
        } else if self.context.guard.is_some() {
            refuse!(span, "an objective cannot stand under a condition that depends on an unknown");
        }
        let term = self.number(value, scope)?;
        let term = self.algebra.whole(term).map_err(|error| error.at(value.span))?;
        self.draft.objective = Some(Objective { value: term.top, maximize, span });
        self.site().post(term.defined)
    }

    /// Binds a name of the file's own, which may take the place of a built-in or imported one.
    pub(super) fn declare(&mut self, binder: Binder, value: Value, scope: &Scope) -> Result<()> {
        let is_taken = |own: Binding| {
            own.standing != Standing::Imported && !(matches!(own.value, Value::Postponed) && self.postponed.is_none())
        };
        if scope.own(binder.name).is_some_and(is_taken) {
            refuse!(binder.span, "`{}` is declared twice", self.names.text(binder.name));
        }
        scope.bind(binder.name, value, Standing::Declared, None);
        Ok(())
    }
}
