//! Names and what they stand for.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::value::Value;
use crate::source::Span;
use crate::syntax::tree::{Name, Names};

/// Up to this many names are searched in order, which is quicker than hashing.
const FEW: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    Declared,
    /// A parameter or a loop's name, which a genre does not pass on.
    Local,
    /// Built in, or brought by a genre or by `use`. The file's own name takes its place.
    Imported,
}

#[derive(Clone)]
pub(super) struct Binding {
    pub name: Name,
    pub value: Value,
    pub standing: Standing,
    /// For a parameter, the user's argument.
    pub argument: Option<Span>,
    made: Moment,
}

/// A point in the run of a program: how many names had been bound by then.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(super) struct Moment(usize);

/// Shared by all scopes, so that a statement which waits for `calls` sees names as they were where it stands.
#[derive(Default)]
struct Clock {
    now: Cell<Moment>,
    /// Bindings made after the first moment, up to the second, give way to older ones.
    hidden: Cell<Option<(Moment, Moment)>>,
}

#[derive(Default)]
pub(super) struct Scope {
    parent: Option<Rc<Scope>>,
    clock: Rc<Clock>,
    opened: Moment,
    /// Whether its code is written inside a `genre`.
    is_in_genre: bool,
    bindings: RefCell<Vec<Binding>>,
    /// Has the `sieve_bit` of every name that was ever bound here, so that most searches pass by at once.
    sieve: Cell<u64>,
    /// Bindings whose place others have taken, oldest first.
    replaced: RefCell<Vec<Binding>>,
    positions: RefCell<FxHashMap<Name, usize>>,
}

fn sieve_bit(name: Name) -> u64 {
    1 << (name.index() % 64)
}

fn gives_way(name: Name, value: &Value) -> bool {
    matches!(value, Value::Closure(closure) if closure.definition.gives_way && closure.definition.binder.name == name)
}

impl Scope {
    pub fn inside(parent: &Rc<Scope>) -> Rc<Scope> {
        Scope::new(parent, parent.is_in_genre)
    }

    pub fn of_genre(parent: &Rc<Scope>) -> Rc<Scope> {
        Scope::new(parent, true)
    }

    fn new(parent: &Rc<Scope>, is_in_genre: bool) -> Rc<Scope> {
        Rc::new(Scope {
            parent: Some(parent.clone()),
            clock: parent.clock.clone(),
            opened: parent.now(),
            is_in_genre,
            bindings: RefCell::default(),
            sieve: Cell::new(0),
            replaced: RefCell::default(),
            positions: RefCell::default(),
        })
    }

    /// A copy of a generator's scope, which later rounds leave alone.
    pub fn snapshot(&self) -> Rc<Scope> {
        Rc::new(Scope {
            parent: self.parent.clone(),
            clock: self.clock.clone(),
            opened: self.opened,
            is_in_genre: self.is_in_genre,
            bindings: self.bindings.clone(),
            sieve: self.sieve.clone(),
            replaced: RefCell::default(),
            positions: RefCell::default(),
        })
    }

    /// A place in this scope's code, unless that is a genre's. What a genre writes out is no clue of the puzzle.
    pub fn outside_genres(&self, span: Span) -> Option<Span> {
        (!self.is_in_genre).then_some(span)
    }

    #[inline]
    fn position(&self, name: Name) -> Option<usize> {
        if self.sieve.get() & sieve_bit(name) == 0 {
            return None;
        }
        let positions = self.positions.borrow();
        if positions.is_empty() {
            self.bindings.borrow().iter().rposition(|binding| binding.name == name)
        } else {
            positions.get(&name).copied()
        }
    }

    pub fn own(&self, name: Name) -> Option<Binding> {
        self.position(name).map(|at| self.bindings.borrow()[at].clone())
    }

    pub fn find(&self, name: Name) -> Option<Binding> {
        if let Some((from, to)) = self.clock.hidden.get()
            && let Some(binding) = self.outwards().find_map(|scope| scope.own_unless_between(name, from, to))
        {
            return Some(binding);
        }
        let mut scope = self;
        loop {
            if let Some(at) = scope.position(name) {
                return Some(scope.bindings.borrow()[at].clone());
            }
            scope = scope.parent.as_deref()?;
        }
    }

    fn own_unless_between(&self, name: Name, from: Moment, to: Moment) -> Option<Binding> {
        let binding = self.own(name)?;
        if from < self.opened || binding.made <= from || to < binding.made {
            return Some(binding);
        }
        self.replaced.borrow().iter().rfind(|older| older.name == name && older.made <= from).cloned()
    }

    pub fn now(&self) -> Moment {
        self.clock.now.get()
    }

    pub fn hide_between(&self, from: Moment, to: Moment) {
        self.clock.hidden.set(Some((from, to)));
    }

    fn outwards(&self) -> impl Iterator<Item = &Scope> {
        std::iter::successors(Some(self), |scope| scope.parent.as_deref())
    }

    pub fn visible(&self) -> Vec<Name> {
        self.outwards().flat_map(|scope| scope.bindings.borrow().iter().map(|b| b.name).collect::<Vec<_>>()).collect()
    }

    /// Binds a name, in place of any other binding that it has here.
    pub fn bind(&self, name: Name, value: Value, standing: Standing, argument: Option<Span>) {
        let mut made = Moment(self.now().0 + 1);
        self.clock.now.set(made);
        match self.own(name) {
            Some(waiting) if matches!(waiting.value, Value::Postponed) => made = waiting.made,
            replaced => self.replaced.borrow_mut().extend(replaced),
        }
        let binding = Binding { name, value, standing, argument, made };
        let position = self.position(name);
        self.sieve.set(self.sieve.get() | sieve_bit(name));
        let mut bindings = self.bindings.borrow_mut();
        let mut positions = self.positions.borrow_mut();
        match position {
            Some(at) => bindings[at] = binding,
            None => bindings.push(binding),
        }
        if bindings.len() > FEW {
            let indexed = positions.len();
            positions.extend(bindings.iter().enumerate().skip(indexed).map(|(at, binding)| (binding.name, at)));
        }
    }

    /// Binds a generator's name until `unwind`. A scope used in this way is used in no other.
    pub fn push(&self, name: Name, value: Value) {
        debug_assert!(self.positions.borrow().is_empty(), "a generator's scope has no index to keep up");
        self.sieve.set(self.sieve.get() | sieve_bit(name));
        self.bindings.borrow_mut().push(Binding {
            name,
            value,
            standing: Standing::Local,
            argument: None,
            made: Moment::default(),
        });
    }

    pub fn height(&self) -> usize {
        self.bindings.borrow().len()
    }

    pub fn unwind(&self, height: usize) {
        self.bindings.borrow_mut().truncate(height);
    }

    /// A declaration that a genre or a used file passes on: any whose name does not start with `_`.
    pub fn exported(&self, name: Name, names: &Names) -> Option<Binding> {
        self.own(name).filter(|binding| binding.standing != Standing::Local && !names.text(name).starts_with('_'))
    }

    pub fn own_bindings(&self) -> Vec<Binding> {
        self.bindings.borrow().clone()
    }

    pub fn exports(&self, names: &Names) -> Vec<Binding> {
        self.bindings.borrow().iter().filter_map(|binding| self.exported(binding.name, names)).collect()
    }

    pub fn import(&self, other: &Scope, names: &Names) {
        for Binding { name, value, .. } in other.exports(names) {
            let is_taken = gives_way(name, &value) && self.find(name).is_some_and(|met| !gives_way(name, &met.value));
            if !is_taken && self.own(name).is_none_or(|own| own.standing == Standing::Imported) {
                self.bind(name, value, Standing::Imported, None);
            }
        }
    }

    pub fn clear(&self) {
        self.positions.take();
        self.bindings.take();
        self.replaced.take();
    }
}
