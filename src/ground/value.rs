//! The values of the language.

use std::cell::{OnceCell, RefCell};
use std::fmt::Write;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::lookup::{Lookup, MoveTable};
use super::meter::ITEM;
use super::scope::Scope;
use crate::error::{Result, refuse};
use crate::limits::STEPS;
use crate::link::Argument;
use crate::model::key::{Key, Point};
use crate::model::{Builder, NodeId, Reading};
use crate::source::Span;
use crate::syntax::tree::{Definition, Entry, Grid};

#[derive(Clone)]
pub(super) enum Value {
    None,
    Truth(bool),
    /// A constant that fits a machine word. Any other number is a `Number`.
    Int(i64),
    Text(Arc<str>),
    Symbol(Arc<str>),
    /// With the place in the user's file that it was written at, or whose grid entry it is.
    Point(Point, Option<Span>),
    Edge(Point, Point),
    /// A truth that depends on unknowns.
    Cond(NodeId),
    Number(Term),
    Pick(Rc<Pick>),
    Range(Term, Term),
    List(Rc<List>),
    Array(Rc<Array>),
    Grid(Rc<Grid>),
    /// The result of `runs`, which can only be compared with a list.
    Runs(Rc<[NodeId]>, Reading),
    Closure(Rc<Closure>),
    Builtin(BuiltinId),
    /// The declarations of a genre, after `let a = sudoku`.
    Space(Rc<Scope>),
    /// A name whose statement waits for `calls`.
    Postponed,
}

/// A position in the table of built-ins.
#[derive(Clone, Copy)]
pub(super) struct BuiltinId(pub usize);

/// Adds one part to a message.
pub(super) fn add_in_words(message: &mut String, build: &Builder, value: &Value, span: Span) -> Result<()> {
    match value.key(build) {
        Some(Key::Text(text)) => message.push_str(&text),
        Some(key) => write!(message, "{key}").expect("a string takes any text"),
        None => refuse!(span, "a message is made of constants: strings, whole numbers and cells"),
    }
    Ok(())
}

/// A fraction that may be undefined. Where it is defined its bottom is positive.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub top: NodeId,
    pub bottom: NodeId,
    pub defined: NodeId,
    /// Whether it was written without unknowns. `x - x` is a constant node, but is not known.
    pub known: bool,
}

impl Term {
    pub fn whole(top: NodeId, known: bool) -> Term {
        Term { top, bottom: NodeId::ONE, defined: NodeId::TRUE, known }
    }
}

/// A condition, and whether it was written without unknowns.
#[derive(Clone, Copy)]
pub(super) struct Logic {
    pub node: NodeId,
    pub known: bool,
}

impl Logic {
    pub fn constant(self) -> Option<bool> {
        self.known.then_some(self.node == NodeId::TRUE)
    }
}

impl From<Logic> for Value {
    fn from(logic: Logic) -> Value {
        logic.constant().map_or(Value::Cond(logic.node), Value::Truth)
    }
}

/// One of several values that are not all numbers, chosen by an unknown.
pub(super) struct Pick {
    /// Counted from 0, and in range wherever `defined` holds.
    pub index: NodeId,
    pub options: Rc<List>,
    pub defined: NodeId,
    /// Whether every option is a collection. Picks may share their options, so it is not worked out each time.
    pub is_collection: bool,
}

#[derive(Default)]
pub(super) struct List {
    pub values: Vec<Value>,
    /// When each value is present, for a list filtered by unknowns. Otherwise empty.
    pub guards: Vec<NodeId>,
    /// When the list as a whole is defined, if it was chosen by an unknown.
    pub defined: Option<NodeId>,
    /// Where each value was written, for a list written out in the user's file. Otherwise empty.
    pub spans: Vec<Span>,
    /// The height and width of the grid that its cells were drawn from.
    pub extent: Option<(usize, usize)>,
    /// How deeply lists are nested in it.
    pub depth: usize,
    /// Whether it was written in braces.
    pub is_set: bool,
    /// Where it is defined together with all of its items.
    pub wholly_defined: OnceCell<NodeId>,
    pub lookup: OnceCell<Option<Box<Lookup>>>,
    /// For a list of edges, those that touch each point.
    pub incidence: OnceCell<FxHashMap<Point, Vec<usize>>>,
    /// For a list of moves, the automaton.
    pub automaton: OnceCell<Rc<MoveTable>>,
}

impl List {
    pub fn of(values: Vec<Value>) -> List {
        let depth = values.iter().map(Value::depth).max().unwrap_or(0) + 1;
        List { values, depth, ..List::default() }
    }

    pub fn guard(&self, at: usize) -> NodeId {
        debug_assert!(
            self.guards.is_empty() || self.guards.len() == self.values.len(),
            "all values have guards, or none"
        );
        self.guards.get(at).copied().unwrap_or(NodeId::TRUE)
    }

    pub fn guarded(&self) -> impl Iterator<Item = (NodeId, &Value)> {
        self.values.iter().enumerate().map(|(at, value)| (self.guard(at), value))
    }

    /// Whether it is known which items the list has, whatever their values.
    pub fn is_fixed(&self) -> bool {
        self.guards.is_empty() && self.defined.is_none()
    }

    pub fn push(&mut self, guard: Option<NodeId>, value: Value) {
        if guard.is_some() || !self.guards.is_empty() {
            self.guards.resize(self.values.len(), NodeId::TRUE);
            self.guards.push(guard.unwrap_or(NodeId::TRUE));
        }
        self.depth = self.depth.max(value.depth() + 1);
        self.values.push(value);
    }

    /// `None` if some value is not a constant.
    pub fn lookup(&self, build: &Builder) -> Option<&Lookup> {
        let point = |value: &Value| if let Value::Point(point, _) = value { Some(*point) } else { None };
        let index = || {
            let points: Option<Vec<Point>> = self.values.iter().map(point).collect();
            let raster = points.and_then(|points| Lookup::of_points(&points));
            raster.or_else(|| Lookup::of_keys(self.values.iter().map(|value| value.key(build)))).map(Box::new)
        };
        self.lookup.get_or_init(index).as_deref()
    }
}

impl FromIterator<Value> for Value {
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Value {
        Value::List(Rc::new(List::of(values.into_iter().collect())))
    }
}

pub(super) struct Array {
    pub name: Rc<str>,
    pub axes: Vec<Rc<List>>,
    /// The last axis varies fastest.
    pub entries: Rc<List>,
}

pub(super) struct Closure {
    pub definition: Rc<Definition>,
    pub scope: Rc<Scope>,
    /// The picture of the genre that declares it.
    pub picture: Option<usize>,
    pub log: RefCell<CallLog>,
}

/// What `calls` reports of a rule.
#[derive(Default)]
pub(super) struct CallLog {
    pub arguments: Vec<Value>,
    /// A call under an unknown condition.
    pub conditional: Option<Span>,
    /// Whether `calls` has reported, after which no call may follow.
    pub closed: bool,
}

impl Value {
    pub fn point(point: Point) -> Value {
        Value::Point(point, None)
    }

    pub fn edge(a: Point, b: Point) -> Value {
        Value::Edge(a.min(b), a.max(b))
    }

    pub fn of_entry(entry: &Entry) -> Value {
        match entry {
            Entry::Number(number) => Value::Int(*number),
            Entry::Text(text) => Value::Text(text.clone()),
        }
    }

    fn depth(&self) -> usize {
        match self {
            Value::List(list) => list.depth,
            Value::Pick(pick) => pick.options.depth,
            _ => 0,
        }
    }

    /// As a link or a setter holds it.
    pub fn to_argument(&self) -> Argument {
        match self {
            Value::None => Argument::None,
            Value::Truth(truth) => Argument::Truth(*truth),
            Value::Int(number) => Argument::Entry(number.to_string()),
            Value::Text(text) => Argument::Entry(text.to_string()),
            Value::Point(point, _) if let Some((row, column)) = point.as_cell() => Argument::Cell(row, column),
            Value::List(list) if list.is_fixed() => {
                Argument::List(list.values.iter().map(Value::to_argument).collect())
            }
            Value::Grid(grid) => Argument::Grid {
                width: grid.width,
                entries: grid.entries.iter().map(|(entry, _)| entry.to_string()).collect(),
            },
            // No link holds an expression.
            _ => Argument::Expression(self.kind()),
        }
    }

    pub fn is_numeric(&self) -> bool {
        matches!(self, Value::Int(_) | Value::Number(_)) || self.is_logical()
    }

    pub fn is_logical(&self) -> bool {
        matches!(self, Value::Truth(_) | Value::Cond(_))
    }

    pub fn is_collection(&self) -> bool {
        match self {
            Value::Pick(pick) => pick.is_collection,
            _ => matches!(self, Value::List(_) | Value::Range(..) | Value::Array(_)),
        }
    }

    /// The value as a constant, if it is one and is not a fraction.
    pub fn key(&self, build: &Builder) -> Option<Key> {
        /// A longer list is not worth hashing, and lists that share their parts could be vast.
        const LARGEST_LIST: usize = 10_000;
        self.key_within(build, &mut { LARGEST_LIST })
    }

    fn key_within(&self, build: &Builder, room: &mut usize) -> Option<Key> {
        // Past the limit on steps nothing is a key, and the statement that is running fails on that limit.
        let afford = |work: usize| (build.charge(ITEM * work) <= STEPS.most).then_some(());
        *room = room.checked_sub(1)?;
        Some(match self {
            Value::None => Key::None,
            Value::Truth(truth) => Key::Truth(*truth),
            Value::Int(number) => Key::Number((*number).into()),
            Value::Number(term) if term.known && term.bottom == NodeId::ONE => {
                let number = build.value(term.top)?;
                afford(number.as_sign_words().1.len())?;
                Key::Number(number.clone())
            }
            Value::Text(text) => Key::Text(text.clone()),
            Value::Symbol(name) => Key::Symbol(name.clone()),
            Value::Point(point, _) => Key::Point(*point),
            Value::Edge(a, b) => Key::Edge(*a, *b),
            Value::List(list) if list.is_fixed() => {
                afford(list.values.len().min(*room))?;
                Key::List(list.values.iter().map(|value| value.key_within(build, room)).collect::<Option<_>>()?)
            }
            _ => return None,
        })
    }

    /// What `kind` answers.
    pub fn kind(&self) -> &'static str {
        match self {
            Value::None | Value::Postponed => "none",
            Value::Truth(_) | Value::Cond(_) => "truth",
            Value::Int(_) | Value::Number(_) => "number",
            Value::Text(_) => "string",
            Value::Symbol(_) => "symbol",
            Value::Point(..) => "cell",
            Value::Edge(..) => "edge",
            Value::Pick(pick) => pick.options.values.iter().find(|v| !v.is_numeric()).map_or("number", Value::kind),
            Value::Range(..) | Value::List(_) | Value::Runs(..) => "list",
            Value::Array(_) => "array",
            Value::Grid(_) => "grid",
            Value::Closure(_) | Value::Builtin(_) => "rule",
            Value::Space(_) => "genre",
        }
    }

    /// The kind with its article, for a message.
    pub fn described(&self) -> String {
        match (self, self.kind()) {
            (Value::Runs(..), _) => "the result of `runs`".into(),
            (_, "none") => "`none`".into(),
            (_, "truth") => "true or false".into(),
            (_, "rule") => "a rule or a function".into(),
            (_, kind @ ("edge" | "array")) => format!("an {kind}"),
            (_, kind) => format!("a {kind}"),
        }
    }
}
