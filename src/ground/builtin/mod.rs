//! The built-in functions and statements, and how their arguments are read.

mod aggregate;
mod drawing;
mod geometry;
mod inspect;
mod shapes;

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::Grounder;
use super::call::Call;
use super::scope::{Scope, Standing};
use super::value::{List, Value};
use crate::error::{Error, Result};
use crate::model::key::Point;
use crate::source::Span;
use crate::syntax::tree::{Argument, Names};

pub(super) struct Builtin {
    /// How it is called. Its name and the names of its options are read from here.
    usage: &'static str,
    positional: RangeInclusive<usize>,
    pub is_statement: bool,
    run: Run,
}

const ANY: usize = usize::MAX;

type Run = fn(&mut Grounder, &Arguments) -> Result<Value>;

const fn function(usage: &'static str, positional: RangeInclusive<usize>, run: Run) -> Builtin {
    Builtin { usage, positional, is_statement: false, run }
}

const fn statement(usage: &'static str, positional: RangeInclusive<usize>, run: Run) -> Builtin {
    Builtin { usage, positional, is_statement: true, run }
}

static BUILTINS: [Builtin; 45] = [
    function("sum(items)", 0..=ANY, aggregate::sum),
    function("product(items)", 0..=ANY, aggregate::product),
    function("min(items)", 1..=ANY, |grounder, arguments| aggregate::extreme(grounder, arguments, false)),
    function("max(items)", 1..=ANY, |grounder, arguments| aggregate::extreme(grounder, arguments, true)),
    function("len(items)", 0..=ANY, aggregate::len),
    function("count(conditions)", 0..=ANY, aggregate::count),
    function("all(conditions)", 0..=ANY, |grounder, arguments| aggregate::quantify(grounder, arguments, true)),
    function("any(conditions)", 0..=ANY, |grounder, arguments| aggregate::quantify(grounder, arguments, false)),
    function("distinct(items)", 0..=ANY, aggregate::distinct),
    function("number(digits)", 0..=ANY, aggregate::number),
    function("abs(e)", 1..=1, inspect::abs),
    function("prime(e)", 1..=1, |grounder, arguments| inspect::test(grounder, arguments, None)),
    function("square(e)", 1..=1, |grounder, arguments| inspect::test(grounder, arguments, Some(2))),
    function("cube(e)", 1..=1, |grounder, arguments| inspect::test(grounder, arguments, Some(3))),
    function("digits(e, n)", 1..=2, inspect::digits),
    function("kind(value)", 1..=1, inspect::kind),
    function("split(entry, separator)", 2..=2, inspect::split),
    function("calls(rule)", 1..=1, inspect::calls),
    function("grid(entries, width: …, blanks: …, characters: …)", 1..=1, geometry::grid),
    function("cell(row, column)", 2..=2, geometry::cell),
    function("block(corner, corner)", 2..=2, geometry::block),
    function("middle(cells)", 1..=ANY, geometry::middle),
    function("rows(cells)", 1..=1, geometry::rows),
    function("columns(cells)", 1..=1, geometry::columns),
    function("stretches(cells)", 1..=1, geometry::stretches),
    function("neighbours(cell, cells, moves: …)", 2..=2, geometry::neighbours),
    function("ray(cell, move, cells)", 3..=3, geometry::ray),
    function("visible(cell, cells)", 2..=2, geometry::visible),
    function("windows(cells, height, width, over: …)", 3..=3, geometry::windows),
    function("corners(cells)", 1..=ANY, geometry::corners),
    function("edge(cell, cell)", 2..=2, geometry::edge),
    function("edges(cells, across: …)", 1..=1, geometry::edges),
    function("sides(cell)", 1..=1, geometry::sides),
    function("touching(cell, edges)", 2..=2, geometry::touching),
    function("runs(conditions)", 0..=ANY, shapes::runs),
    function("region(cell, cells, most: …)", 2..=2, shapes::region),
    statement("connected(cells, by: …)", 1..=1, shapes::connected),
    statement("loop(edges)", 1..=1, shapes::single_loop),
    statement("partition(items, pieces)", 2..=2, shapes::partition),
    statement("warn(message)", 1..=ANY, inspect::warn),
    statement("write(cell, value, style: …)", 2..=2, drawing::write),
    statement("shade(cells, size: …, ink: …)", 1..=ANY, drawing::shade),
    statement("line(cells, style: …)", 1..=ANY, drawing::line),
    statement("circle(cells, size: …, ink: …)", 1..=ANY, drawing::circle),
    statement("outline(cells, style: …)", 1..=ANY, drawing::outline),
];

impl Builtin {
    pub fn name(&self) -> &'static str {
        self.usage.split('(').next().unwrap_or_default()
    }

    fn option(&self, name: &str) -> Option<&'static str> {
        self.usage.split([' ', '(']).filter_map(|word| word.strip_suffix(':')).find(|option| *option == name)
    }
}

/// The names that every file sees.
pub(super) fn names() -> impl Iterator<Item = &'static str> {
    BUILTINS.iter().map(Builtin::name).chain(["letters", "blanks"])
}

/// The scope around every file.
pub(super) fn scope(names: &mut Names) -> Rc<Scope> {
    let scope = Scope::default();
    for builtin in &BUILTINS {
        scope.bind(names.intern(builtin.name()), Value::Builtin(builtin), Standing::Imported, None);
    }
    Rc::new(scope)
}

/// A value with the expression that gave it.
pub(super) struct Given {
    value: Value,
    span: Span,
    /// An entry of the user's grid that it was read from.
    entry: Option<Span>,
}

pub(super) struct Arguments {
    positional: Vec<Given>,
    options: Vec<(&'static str, Given)>,
}

impl std::ops::Index<usize> for Arguments {
    type Output = Given;

    fn index(&self, at: usize) -> &Given {
        &self.positional[at]
    }
}

impl Arguments {
    fn option(&self, name: &str) -> Option<&Given> {
        self.options.iter().find(|(option, _)| *option == name).map(|(_, given)| given)
    }

    /// All positional arguments as one flat list.
    fn flattened(&self, grounder: &mut Grounder) -> Result<Rc<List>> {
        if let [given] = &self.positional[..]
            && given.value.is_collection()
            && let list = given.items(grounder)?
            && list.depth <= 1
            && !list.values.iter().any(Value::is_collection)
        {
            return grounder.step(list.values.len()).map(|()| list);
        }
        let mut list = List::default();
        self.positional.iter().try_for_each(|given| grounder.flatten_into(&mut list, &given.value))?;
        Ok(Rc::new(list))
    }
}

impl Given {
    fn expected(&self, wanted: &str) -> Error {
        Error::input(format!("expected {wanted}, but this is {}", self.value.described())).at(self.span)
    }

    fn items(&self, grounder: &mut Grounder) -> Result<Rc<List>> {
        grounder.items(&self.value).map_err(|error| error.at(self.span))
    }

    fn point(&self) -> Result<Point> {
        point_of(&self.value).map_err(|error| error.at(self.span))
    }

    fn whole(&self) -> Result<i64> {
        match self.value {
            Value::Int(number) => Ok(number),
            Value::Number(_) => Err(Error::input("expected a constant, whole number here").at(self.span)),
            _ => Err(self.expected("a whole number")),
        }
    }
}

fn point_of(value: &Value) -> Result<Point> {
    match value {
        Value::Point(point, _) => Ok(*point),
        Value::Pick(_) => Err(Error::input("expected a cell that does not depend on an unknown")),
        _ => Err(Error::input(format!("expected a cell, but this is {}", value.described()))),
    }
}

fn points_of(list: &List) -> Result<Vec<Point>> {
    list.values.iter().map(point_of).collect()
}

impl Grounder<'_> {
    pub(super) fn call_builtin(&mut self, builtin: &Builtin, call: &Call, scope: &Rc<Scope>) -> Result<Value> {
        let misuse = |problem: &str| {
            let error = Error::input(format!("`{}` {problem}", builtin.name()));
            error.help(format!("it is called as `{}`", builtin.usage))
        };
        let mut arguments = Arguments { positional: Vec::with_capacity(call.arguments.len()), options: Vec::new() };
        for Argument { name, value } in call.arguments {
            self.last_entry = None;
            let given = Given { value: self.eval(value, scope)?, span: value.span, entry: self.last_entry };
            let Some(binder) = name else {
                arguments.positional.push(given);
                continue;
            };
            let name = self.names.text(binder.name);
            match builtin.option(name) {
                Some(_) if arguments.option(name).is_some() => return Err(misuse(&format!("is given `{name}` twice"))),
                Some(option) => arguments.options.push((option, given)),
                None => return Err(misuse(&format!("has no parameter `{name}`")).at(binder.span)),
            }
        }
        if !builtin.positional.contains(&arguments.positional.len()) {
            let few = arguments.positional.len() < *builtin.positional.start();
            return Err(misuse(if few { "is given too few arguments" } else { "is given too many arguments" }));
        }
        (builtin.run)(self, &arguments)
    }
}
