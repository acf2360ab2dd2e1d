//! The built-in functions and statements.

mod aggregate;
mod arguments;
mod clue_marks;
mod declared;
mod drawing;
mod geometry;
mod inspect;
mod legend;
mod lists;
mod matches;
mod polyominoes;
mod prose;
mod rooms;
mod setting;
mod shapes;
mod show;
mod speak;

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::algebra::Algebra;
use super::scope::{Scope, Standing};
use super::site::Site;
use super::value::{BuiltinId, Value};
use crate::error::{Error, Result};
use crate::syntax::tree::Names;

pub(super) use arguments::{Arguments, Given};
pub(super) use rooms::rooms;

pub(super) struct Builtin {
    /// How it is called. Its name and the names of its options are read from here.
    usage: &'static str,
    positional: RangeInclusive<usize>,
    pub is_statement: bool,
    run: Run,
}

const ANY: usize = usize::MAX;
const CLUES: &str = "clues(parameters, at: …, numbers: …, marks: …, lists: …, style: …, link: …, tidied: …)";

type OfValues = fn(&mut Algebra, &Arguments) -> Result<Value>;
type AtSite = fn(&mut Site, &Arguments) -> Result<Value>;

enum Run {
    OfValues(OfValues),
    AtSite(AtSite),
}

/// A function that needs more than its arguments.
const fn placed(usage: &'static str, positional: RangeInclusive<usize>, run: AtSite) -> Builtin {
    Builtin { usage, positional, is_statement: false, run: Run::AtSite(run) }
}

const fn function(usage: &'static str, positional: RangeInclusive<usize>, run: OfValues) -> Builtin {
    Builtin { usage, positional, is_statement: false, run: Run::OfValues(run) }
}

const fn statement(usage: &'static str, positional: RangeInclusive<usize>, run: AtSite) -> Builtin {
    Builtin { usage, positional, is_statement: true, run: Run::AtSite(run) }
}

static BUILTINS: &[Builtin] = &[
    function("sum(items)", 0..=ANY, aggregate::sum),
    function("product(items)", 0..=ANY, aggregate::product),
    function("min(items)", 1..=ANY, |algebra, arguments| aggregate::extreme(algebra, arguments, false)),
    function("max(items)", 1..=ANY, |algebra, arguments| aggregate::extreme(algebra, arguments, true)),
    function("len(items)", 0..=ANY, aggregate::len),
    function("count(conditions)", 0..=ANY, aggregate::count),
    function("all(conditions)", 0..=ANY, |algebra, arguments| aggregate::quantify(algebra, arguments, true)),
    function("any(conditions)", 0..=ANY, |algebra, arguments| aggregate::quantify(algebra, arguments, false)),
    function("distinct(items)", 0..=ANY, aggregate::distinct),
    function("number(digits)", 0..=ANY, aggregate::number),
    function("abs(e)", 1..=1, inspect::abs),
    function("prime(e)", 1..=1, |algebra, arguments| inspect::test(algebra, arguments, None)),
    function("square(e)", 1..=1, |algebra, arguments| inspect::test(algebra, arguments, Some(2))),
    function("cube(e)", 1..=1, |algebra, arguments| inspect::test(algebra, arguments, Some(3))),
    placed("digits(e, n)", 1..=2, inspect::digits),
    function("kind(value)", 1..=1, inspect::kind),
    function("split(entry, separator)", 1..=2, inspect::split),
    placed("calls(rule)", 1..=1, inspect::calls),
    placed("grid(entries, width: …, blanks: …, characters: …)", 1..=1, geometry::grid),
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
    function("runs(conditions, ring: …, ordered: …)", 0..=ANY, shapes::runs),
    placed("region(cell, cells, most: …)", 2..=2, shapes::region),
    statement("connected(cells, by: …)", 1..=1, shapes::connected),
    statement("loop(edges)", 1..=1, shapes::single_loop),
    statement("partition(items, pieces)", 2..=2, shapes::partition),
    statement(CLUES, 1..=ANY, declared::clues),
    statement("link(names, flags: …)", 1..=ANY, declared::link),
    statement("warn(message)", 1..=ANY, inspect::warn),
    statement("write(cell, value, style: …, ink: …)", 2..=2, drawing::write),
    statement("shade(cells, size: …, ink: …)", 1..=ANY, drawing::shade),
    statement("line(cells, style: …, ink: …, pattern: …)", 1..=ANY, drawing::line),
    statement("circle(cells, size: …, ink: …, rim: …, shape: …)", 1..=ANY, drawing::circle),
    statement("outline(cells, style: …, ink: …)", 1..=ANY, drawing::outline),
    function("join(lists)", 0..=ANY, lists::join),
    function("reversed(list)", 1..=1, lists::reversed),
    function("sorted(list)", 1..=1, lists::sorted),
    function("placements(shape, cells, turns: …, flips: …)", 2..=2, polyominoes::placements),
    function("polyominoes(n)", 1..=1, polyominoes::polyominoes),
    placed("sizes(cells, by: …, of: …, most: …)", 1..=1, shapes::sizes),
    function("matches(items, pattern, start: …, accept: …)", 2..=2, matches::matches),
    statement("show(value, name: value, …)", 1..=ANY, show::show),
    placed("tag(series, value)", 2..=2, drawing::tag),
    statement("title(text)", 1..=ANY, prose::title),
    statement("author(text)", 1..=ANY, prose::author),
    statement("words(text)", 1..=ANY, prose::words),
    statement("speak(array, text, otherwise, values: …, since: …, piece: …)", 2..=3, speak::speak),
    placed("luck(place, options, paired: …)", 2..=2, setting::luck),
    placed("rooms(grid, sizes, around: …, unlike: …, rectangles: …)", 2..=2, rooms::rooms),
    statement("wish(condition)", 1..=1, setting::wish),
    statement("deal(parameter, clues, spare: …)", 2..=2, setting::deal),
];

impl Builtin {
    pub fn name(&self) -> &'static str {
        self.usage.split('(').next().unwrap_or_default()
    }

    /// Whether it gives new values for the names that are its arguments.
    pub fn rebinds(&self) -> bool {
        self.usage == CLUES
    }

    pub fn of(id: BuiltinId) -> &'static Builtin {
        &BUILTINS[id.0]
    }

    pub fn misuse(&self, problem: &str) -> Error {
        Error::input(format!("`{}` {problem}", self.name())).help(format!("it is called as `{}`", self.usage))
    }

    pub fn apply(&self, site: &mut Site, arguments: &Arguments) -> Result<Value> {
        if arguments.positional.len() < *self.positional.start() {
            return Err(self.misuse("is given too few arguments"));
        } else if arguments.positional.len() > *self.positional.end() {
            return Err(self.misuse("is given too many arguments"));
        }
        match self.run {
            Run::OfValues(run) => run(site.algebra, arguments),
            Run::AtSite(run) => run(site, arguments),
        }
    }

    /// Whether its arguments may have any names. It gets them as positional ones, each with the span of its name.
    pub fn takes_any_name(&self) -> bool {
        self.usage.ends_with("name: value, …)")
    }

    pub fn option(&self, name: &str) -> Option<&'static str> {
        let mut options = self.usage.rsplit(',').map_while(|parameter| parameter.split_once(':'));
        options.find_map(|(option, _)| Some(option.trim_start()).filter(|&option| option == name))
    }
}

/// How a built-in function or statement is called.
pub(crate) struct Usage {
    /// What stands between its brackets.
    pub parameters: &'static str,
    pub is_statement: bool,
}

pub(crate) fn usage_of(name: &str) -> Option<Usage> {
    let builtin = BUILTINS.iter().find(|builtin| builtin.name() == name)?;
    let parameters = builtin.usage[name.len()..].trim_matches(['(', ')']);
    Some(Usage { parameters, is_statement: builtin.is_statement })
}

/// The names that every file sees.
pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    BUILTINS.iter().map(Builtin::name).chain(["letters", "blanks"])
}

/// The scope around every file.
pub(super) fn scope(names: &mut Names) -> Rc<Scope> {
    let scope = Scope::default();
    for (at, builtin) in BUILTINS.iter().enumerate() {
        scope.bind(names.intern(builtin.name()), Value::Builtin(BuiltinId(at)), Standing::Imported, None);
    }
    Rc::new(scope)
}
