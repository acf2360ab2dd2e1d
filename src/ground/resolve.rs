//! Finds the names that nothing declares, without running the program.
//!
//! What is in scope can depend on values: a constant `if` leaves its names behind, and a genre that is called brings
//! its own. So a name counts as declared wherever any run could have it in scope, and no report is false. The order of
//! declarations is left to the interpreter.

use rustc_hash::{FxHashMap, FxHashSet};

use super::library::Library;
use super::suggest::{self, Known, Surroundings, Wanted};
use crate::catalog::{self, BuiltIn};
use crate::error::{Error, Result};
use crate::limits::deeper;
use crate::source::{Sources, Span};
use crate::syntax::MOST_ERRORS;
use crate::syntax::tree::{
    Block, Body, Clause, Definition, Expr, ExprKind, File, Name, Names, Parts, Pattern, Statement, StatementKind,
};

/// A file, with the positions of the earlier files that it uses.
pub(super) type Unit<'a> = (&'a File, &'a [usize]);

#[derive(Clone, Copy)]
struct Declaration {
    name: Name,
    known: Known,
    may_be_genre: bool,
}

impl Declaration {
    /// A name for a value that could be anything.
    fn of_any(name: Name) -> Declaration {
        Declaration { name, known: Known::Value, may_be_genre: true }
    }
}

/// How many declarations of a name are in scope.
#[derive(Default)]
struct Count {
    all: usize,
    possible_genres: usize,
}

pub(super) struct Resolver<'a> {
    sources: &'a mut Sources,
    names: &'a mut Names,
    library: &'a mut Library,
    /// The declarations in scope, the innermost last.
    stack: Vec<Declaration>,
    counts: FxHashMap<Name, Count>,
    /// What the genres that the files define or mention pass on.
    from_genres: FxHashMap<Name, Known>,
    /// Whether a block around this place may call a genre.
    sees_genres: bool,
    has_words: bool,
    reported: FxHashSet<Name>,
    errors: Vec<Error>,
}

impl<'a> Resolver<'a> {
    pub fn new(sources: &'a mut Sources, names: &'a mut Names, library: &'a mut Library) -> Resolver<'a> {
        Resolver {
            sources,
            names,
            library,
            stack: Vec::new(),
            counts: FxHashMap::default(),
            from_genres: FxHashMap::default(),
            sees_genres: false,
            has_words: false,
            reported: FxHashSet::default(),
            errors: Vec::new(),
        }
    }

    /// Takes these names as declared everywhere.
    pub fn assume<'n>(mut self, built_in: impl Iterator<Item = &'n str>, others: &[Name]) -> Resolver<'a> {
        for text in built_in {
            let name = self.names.intern(text);
            self.push(Declaration { name, known: Known::BuiltIn, may_be_genre: false });
        }
        for &name in others {
            self.push(Declaration::of_any(name));
            self.sees_genres |= is_built_in_genre(self.names.text(name));
        }
        self
    }

    /// An error at the first use of each name that is not declared.
    pub fn undeclared(mut self, files: &[Unit]) -> Result<Vec<Error>> {
        for genre in self.names.texts().filter_map(catalog::genre).collect::<Vec<_>>() {
            self.add_built_in_genre(genre)?;
        }
        for (file, _) in files {
            self.has_words |= !file.words.is_empty();
            self.add_genres_in(&file.statements);
        }
        let mut exports: Vec<Vec<Declaration>> = Vec::new();
        for (file, uses) in files {
            let height = self.stack.len();
            let mut imported = FxHashSet::default();
            for &declaration in uses.iter().flat_map(|&used| &exports[used]) {
                if imported.insert((declaration.name, declaration.may_be_genre)) {
                    self.push(declaration);
                }
            }
            let mut passed_on = self.stack[height..].to_vec();
            passed_on.extend(self.public_names(&file.statements));
            exports.push(passed_on);
            self.block(&file.statements)?;
            self.unwind(height);
        }
        Ok(self.errors)
    }

    fn public_names(&self, block: &Block) -> Vec<Declaration> {
        let mut declared = declarations(block);
        declared.retain(|declaration| !self.names.text(declaration.name).starts_with('_'));
        declared
    }

    fn add_built_in_genre(&mut self, genre: &BuiltIn) -> Result<()> {
        let name = self.names.intern(genre.name);
        if self.from_genres.insert(name, Known::Defined).is_some() {
            return Ok(());
        }
        let file = self.library.load(genre, self.sources, self.names)?;
        self.add_genres_in(&file.statements);
        for statement in &file.statements {
            let StatementKind::Define(definition) = &statement.kind else { continue };
            let Some(body) = genre_body(definition) else { continue };
            for callee in callees(body) {
                if let ExprKind::Name(name) = callee.kind
                    && let Some(inner) = catalog::genre(self.names.text(name))
                {
                    self.add_built_in_genre(inner)?;
                }
            }
        }
        Ok(())
    }

    /// Notes what each genre that is defined in a block, at any depth, passes on.
    fn add_genres_in(&mut self, block: &Block) {
        for statement in in_same_scope(block) {
            let inner = match &statement.kind {
                StatementKind::For(_, body) => body,
                StatementKind::Define(definition) => match definition.parts.get().map(|parts| &parts.body) {
                    Some(Body::Genre(body)) => {
                        for Declaration { name, known, .. } in self.public_names(body) {
                            if !is_built_in_genre(self.names.text(name)) {
                                self.from_genres.insert(name, known);
                            }
                        }
                        body
                    }
                    Some(Body::Rule(body)) => body,
                    _ => continue,
                },
                _ => continue,
            };
            deeper(|| self.add_genres_in(inner));
        }
    }

    fn push(&mut self, declaration: Declaration) {
        let count = self.counts.entry(declaration.name).or_default();
        count.all += 1;
        count.possible_genres += usize::from(declaration.may_be_genre);
        self.stack.push(declaration);
    }

    fn unwind(&mut self, height: usize) {
        for declaration in self.stack.drain(height..) {
            let count = self.counts.get_mut(&declaration.name).expect("each declaration was counted");
            count.all -= 1;
            count.possible_genres -= usize::from(declaration.may_be_genre);
        }
    }

    fn block(&mut self, block: &Block) -> Result<()> {
        let height = self.stack.len();
        let saw_genres = self.sees_genres;
        for declaration in declarations(block) {
            self.push(declaration);
        }
        for callee in callees(block) {
            self.sees_genres = self.may_be_genre(callee)? || self.sees_genres;
        }
        self.statements(block)?;
        self.sees_genres = saw_genres;
        self.unwind(height);
        Ok(())
    }

    /// A slip for a built-in genre counts as one, so that the names which it would have brought are not reported too.
    fn may_be_genre(&mut self, callee: &Expr) -> Result<bool> {
        let ExprKind::Name(name) = callee.kind else { return Ok(true) };
        let text = self.names.text(name);
        if is_built_in_genre(text) || self.counts.get(&name).is_some_and(|count| count.possible_genres > 0) {
            return Ok(true);
        } else if self.is_declared(name) || self.reported.len() >= MOST_ERRORS {
            return Ok(false);
        }
        let Some(meant) = suggest::nearest(text, catalog::names()).and_then(catalog::genre) else { return Ok(false) };
        self.add_built_in_genre(meant)?;
        Ok(true)
    }

    fn statements(&mut self, block: &Block) -> Result<()> {
        for statement in block {
            deeper(|| self.statement(statement))?;
        }
        Ok(())
    }

    fn statement(&mut self, statement: &Statement) -> Result<()> {
        let height = self.stack.len();
        match &statement.kind {
            StatementKind::Claim(claim, wording) => {
                match claim.kind {
                    ExprKind::Name(name) => self.name(name, Wanted::RuleOrTruth, claim.span),
                    _ => self.call(claim, Wanted::Rule),
                }
                self.expressions(wording);
            }
            StatementKind::Var(unknowns, domain) => {
                self.expressions(unknowns.iter().flat_map(|(_, index_sets)| index_sets));
                self.expression(domain);
            }
            StatementKind::Let(_, value) | StatementKind::Goal { value, .. } => self.expression(value),
            StatementKind::Define(definition) => {
                if let Some(parts) = definition.parts.get() {
                    self.definition(parts)?;
                }
            }
            StatementKind::For(clauses, body) => {
                self.clauses(clauses);
                self.block(body)?;
            }
            StatementKind::If(branches, otherwise) => {
                for (condition, block) in branches {
                    self.expression(condition);
                    self.statements(block)?;
                }
                self.statements(otherwise)?;
            }
            StatementKind::Require(condition, wording) => {
                self.expression(condition);
                self.expressions(wording);
            }
            StatementKind::Layout(_) | StatementKind::Use(_) => {}
        }
        self.unwind(height);
        Ok(())
    }

    fn definition(&mut self, Parts { parameters, body }: &Parts) -> Result<()> {
        for parameter in parameters {
            self.push(Declaration::of_any(parameter.binder.name));
        }
        self.expressions(parameters.iter().flat_map(|parameter| &parameter.default));
        match body {
            Body::Function(value) => self.expression(value),
            Body::Rule(block) | Body::Genre(block) => self.block(block)?,
        }
        Ok(())
    }

    /// Leaves the names of the clauses in scope.
    fn clauses(&mut self, clauses: &[Clause]) {
        for clause in clauses {
            match clause {
                Clause::Filter(condition) => self.expression(condition),
                Clause::Over(pattern, collection) => {
                    self.expression(collection);
                    self.pattern(pattern);
                }
            }
        }
    }

    fn pattern(&mut self, pattern: &Pattern) {
        match pattern {
            Pattern::Name(binder) => self.push(Declaration::of_any(binder.name)),
            Pattern::List(parts, _) => {
                for part in parts {
                    self.pattern(part);
                }
            }
        }
    }

    fn expressions<'e>(&mut self, all: impl IntoIterator<Item = &'e Expr>) {
        for expr in all {
            self.expression(expr);
        }
    }

    /// An expression which, if it is a call, should call what is `wanted`.
    fn call(&mut self, expr: &Expr, wanted: Wanted) {
        let ExprKind::Call(callee, arguments) = &expr.kind else { return self.expression(expr) };
        match callee.kind {
            ExprKind::Name(name) => self.name(name, wanted, callee.span),
            _ => self.expression(callee),
        }
        self.expressions(arguments.iter().map(|argument| &argument.value));
    }

    fn expression(&mut self, expr: &Expr) {
        deeper(|| match &expr.kind {
            ExprKind::Name(name) => self.name(*name, Wanted::Value, expr.span),
            ExprKind::Call(..) => self.call(expr, Wanted::Function),
            ExprKind::List(items) => self.expressions(items),
            ExprKind::If(parts) => self.expressions(&**parts),
            ExprKind::Set(inner) | ExprKind::Not(inner) | ExprKind::Negate(inner) | ExprKind::Field(inner, _) => {
                self.expression(inner);
            }
            ExprKind::Generator(item, clauses) => {
                let height = self.stack.len();
                self.clauses(clauses);
                self.expression(item);
                self.unwind(height);
            }
            ExprKind::Chain(first, rest) => {
                self.expression(first);
                self.expressions(rest.iter().map(|(_, operand)| operand));
            }
            ExprKind::Index(subject, indices) => {
                self.expression(subject);
                self.expressions(indices);
            }
            ExprKind::Number(_)
            | ExprKind::Text(_)
            | ExprKind::Truth(_)
            | ExprKind::None
            | ExprKind::Bool
            | ExprKind::Cell(..)
            | ExprKind::Word(_)
            | ExprKind::Grid(_) => {}
        });
    }

    fn is_declared(&self, name: Name) -> bool {
        self.counts.get(&name).is_some_and(|count| count.all > 0)
            || (self.sees_genres && self.from_genres.contains_key(&name))
            || catalog::defining(self.names.text(name)).is_some()
    }

    fn name(&mut self, name: Name, wanted: Wanted, span: Span) {
        if self.is_declared(name) || self.reported.len() >= MOST_ERRORS || !self.reported.insert(name) {
            return;
        }
        let text = |name| self.names.text(name);
        let mut names: Vec<_> = self.stack.iter().rev().map(|known| (text(known.name), known.known)).collect();
        if self.sees_genres {
            let own = names.len();
            names.extend(self.from_genres.iter().map(|(&name, &known)| (text(name), known)));
            names[own..].sort_by_key(|&(text, _)| text);
        }
        let around = Surroundings { names, text_with_words: self.has_words.then(|| self.sources.main().text()) };
        self.errors.push(suggest::undeclared(text(name), wanted, &around).at(span));
    }
}

fn is_built_in_genre(name: &str) -> bool {
    catalog::genre(name).is_some()
}

fn genre_body(definition: &Definition) -> Option<&Block> {
    match &definition.parts.get()?.body {
        Body::Genre(body) => Some(body),
        _ => None,
    }
}

/// The statements of a block and of the branches of its `if`s, which may share its scope.
fn in_same_scope(block: &Block) -> Vec<&Statement> {
    let mut statements: Vec<&Statement> = block.iter().map(|statement| &**statement).collect();
    let mut at = 0;
    while let Some(&statement) = statements.get(at) {
        if let StatementKind::If(branches, otherwise) = &statement.kind {
            let inner = branches.iter().flat_map(|(_, block)| block).chain(otherwise);
            statements.extend(inner.map(|statement| &**statement));
        }
        at += 1;
    }
    statements
}

/// Whatever a block may call as a statement.
fn callees(block: &Block) -> Vec<&Expr> {
    let mut found = Vec::new();
    for statement in in_same_scope(block) {
        let StatementKind::Claim(claim, _) = &statement.kind else { continue };
        let callee = if let ExprKind::Call(callee, _) = &claim.kind { callee } else { claim };
        if matches!(callee.kind, ExprKind::Name(_) | ExprKind::Field(..)) {
            found.push(callee);
        }
    }
    found
}

/// Whatever a block may declare.
fn declarations(block: &Block) -> Vec<Declaration> {
    let plain = |name| Declaration { name, known: Known::Value, may_be_genre: false };
    let mut found = Vec::new();
    for statement in in_same_scope(block) {
        match &statement.kind {
            StatementKind::Let(binder, value) => {
                found.push(Declaration::of_any(binder.name));
                found.extend(symbols(value).map(plain));
            }
            StatementKind::Var(unknowns, domain) => {
                for (binder, index_sets) in unknowns {
                    found.push(plain(binder.name));
                    found.extend(index_sets.iter().flat_map(symbols).map(plain));
                }
                found.extend(symbols(domain).map(plain));
            }
            StatementKind::Define(definition) => found.push(Declaration {
                name: definition.binder.name,
                known: Known::Defined,
                may_be_genre: genre_body(definition).is_some(),
            }),
            _ => {}
        }
    }
    found
}

/// The names in a set that is written out, which are symbols if they are new.
fn symbols(expr: &Expr) -> impl Iterator<Item = Name> {
    let items = match &expr.kind {
        ExprKind::Set(list) if let ExprKind::List(items) = &list.kind => &items[..],
        _ => &[],
    };
    items.iter().filter_map(|item| if let ExprKind::Name(name) = item.kind { Some(name) } else { None })
}
