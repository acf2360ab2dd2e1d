//! Ranges, lists and generators.

use std::rc::Rc;

use dashu_int::IBig;
use rustc_hash::FxHashMap;

use super::scope::Scope;
use super::value::{List, Pick, Term, Value, numeric};
use super::{Grounder, KEPT};
use crate::error::{Error, Result, refuse};
use crate::limits::{ITEMS, NESTING, deeper};
use crate::model::NodeId;
use crate::syntax::tree::{Clause, Comparison, Expr, Pattern};

/// What an item of a list counts for against the limit on steps.
pub(super) const ITEM: usize = 3;

/// Told the names of one round of a generator, and the unknown condition of that round.
type Visit<'a, 'g> = &'a mut dyn FnMut(&mut Grounder<'g>, &Rc<Scope>, Option<NodeId>) -> Result<()>;

impl<'g> Grounder<'g> {
    /// Accounts for a list that is about to be made.
    pub(super) fn make_room(&mut self, items: usize) -> Result<()> {
        ITEMS.check(items)?;
        self.step(ITEM * items)
    }

    pub(super) fn keep_list(&mut self, list: List) -> Result<Value> {
        NESTING.check(list.depth)?;
        self.make_room(list.values.len())?;
        Ok(Value::List(Rc::new(list)))
    }

    pub(super) fn range(&mut self, low: &Value, high: &Value) -> Result<Value> {
        if let (Value::Point(from, first), Value::Point(to, last)) = (low, high) {
            let (down, right) = (to.y - from.y, to.x - from.x);
            if (down != 0 && right != 0 && down.abs() != right.abs()) || down % 2 != 0 || right % 2 != 0 {
                let error = Error::input(format!("{from} and {to} are not in one row, column or diagonal"));
                return Err(error.help(format!("for the rectangle between them, write `block({from}, {to})`")));
            }
            let span = first.zip(*last).filter(|(a, b)| a.file == b.file && a.start <= b.end).map(|(a, b)| a.to(b));
            let cell = |step| Value::Point(from.moved(step * down.signum(), step * right.signum()), span);
            return self.keep_list(List::of((0..=down.abs().max(right.abs()) / 2).map(cell).collect()));
        }
        let (low, high) = (self.term(low)?, self.term(high)?);
        let (low, high) = (self.whole(low)?, self.whole(high)?);
        Ok(Value::Range(self.as_range_end(low), self.as_range_end(high)))
    }

    /// The items of any collection.
    pub(super) fn items(&mut self, value: &Value) -> Result<Rc<List>> {
        match value {
            Value::List(list) => Ok(list.clone()),
            Value::Array(array) => Ok(array.entries.clone()),
            Value::Range(low, high) => self.range_items(*low, *high).map(Rc::new),
            Value::Pick(pick) if value.is_collection() => self.picked_items(pick).map(Rc::new),
            _ => {
                let error =
                    Error::input(format!("expected a list, a set or a range, but this is {}", value.described()));
                Err(match value {
                    Value::Grid(_) => error.help("a grid's cells are its `.cells`"),
                    Value::Int(last) => error.help(format!("the numbers up to it are `1..{last}`")),
                    _ => error,
                })
            }
        }
    }

    fn range_items(&mut self, low: Term, high: Term) -> Result<List> {
        let least = self.build.bounds(low.top).low.clone();
        let count = (&self.build.bounds(high.top).high - &least + IBig::ONE).max(IBig::ZERO);
        let count = usize::try_from(count).unwrap_or(usize::MAX);
        self.make_room(count)?;
        let mut list = List { values: Vec::with_capacity(count), ..List::default() };
        let known = low.known && high.known;
        for offset in 0..count {
            let number = &least + offset;
            let guard = (!known).then(|| {
                let number = self.build.constant(number.clone());
                self.build.between(number, low.top, high.top)
            });
            list.push(guard, self.of_big(number));
        }
        list.defined = (!known).then(|| self.build.all([low.defined, high.defined]));
        Ok(list)
    }

    /// The items of a list that an unknown chooses.
    fn picked_items(&mut self, pick: &Pick) -> Result<List> {
        let options: Vec<Rc<List>> =
            pick.options.values.iter().map(|option| deeper(|| self.items(option))).collect::<Result<_>>()?;
        self.step(KEPT * options.len())?;
        self.make_room(options.iter().map(|option| option.values.len()).sum())?;
        let mut list = List::default();
        if options.iter().all(|option| option.guards.is_empty() && option.values.len() == options[0].values.len()) {
            for at in 0..options[0].values.len() {
                let column = List::of(options.iter().map(|option| option.values[at].clone()).collect());
                list.push(None, self.select(pick.index, Rc::new(column), pick.defined)?);
            }
        } else {
            for (at, option) in options.iter().enumerate() {
                let chosen = self.build.member(pick.index, vec![at as i64]);
                option
                    .guarded()
                    .for_each(|(guard, value)| list.push(Some(self.build.all([chosen, guard])), value.clone()));
            }
        }
        let defined = options.iter().map(|option| option.defined.unwrap_or(NodeId::TRUE)).collect();
        let defined = self.select_truth(pick.index, defined);
        list.defined = Some(self.build.all([pick.defined, defined]));
        Ok(list)
    }

    /// Both of two conditions, either of which may be absent.
    fn both(&mut self, a: Option<NodeId>, b: Option<NodeId>) -> Option<NodeId> {
        a.zip(b).map(|(a, b)| self.build.all([a, b])).or(a).or(b)
    }

    /// Makes `whole` undefined where a part of it, which is present under `guard`, is.
    fn inherit_defined(&mut self, whole: &mut Option<NodeId>, guard: Option<NodeId>, part: &List) {
        let part = part.defined.map(|defined| self.build.implies(guard.unwrap_or(NodeId::TRUE), defined));
        *whole = self.both(*whole, part);
    }

    /// Adds a value to a list, or the items of a collection, down to a depth.
    pub(super) fn splice(&mut self, list: &mut List, guard: Option<NodeId>, value: &Value, depth: usize) -> Result<()> {
        if depth == 0 || !value.is_collection() {
            list.push(guard, value.clone());
            return ITEMS.check(list.values.len()).and_then(|()| self.step(1));
        }
        let items = self.items(value)?;
        self.step(1)?;
        self.inherit_defined(&mut list.defined, guard, &items);
        for (at, item) in items.values.iter().enumerate() {
            let guard = self.both(guard, items.guards.get(at).copied());
            self.splice(list, guard, item, depth - 1)?;
        }
        Ok(())
    }

    pub(super) fn flatten_into(&mut self, list: &mut List, value: &Value) -> Result<()> {
        self.splice(list, None, value, usize::MAX)
    }

    /// Each value once, where it first appears. An item is absent wherever the unknowns make it equal an earlier one.
    pub(super) fn set_of(&mut self, list: &List) -> Result<Value> {
        let mut set = self.without_repeats(list);
        set.is_set = true;
        self.warn_of_reordered_sets(&set.values);
        if set.lookup(&self.build).is_none() {
            let mut guards = Vec::with_capacity(set.values.len());
            for (at, (guard, value)) in set.guarded().enumerate() {
                let mut present = vec![guard];
                for (earlier_guard, earlier) in set.guarded().take(at) {
                    let same = self.compare(Comparison::Equal, value, earlier)?.node;
                    let repeats = self.build.all([earlier_guard, same]);
                    present.push(self.build.not(repeats));
                }
                self.step(at)?;
                guards.push(self.build.all(present));
            }
            if guards.iter().any(|&guard| guard != NodeId::TRUE) {
                set.guards = guards;
            }
        }
        Ok(Value::List(Rc::new(set)))
    }

    /// Drops each constant that repeats an earlier one.
    pub(super) fn without_repeats(&mut self, list: &List) -> List {
        let mut set = List { defined: list.defined, extent: list.extent, ..List::default() };
        let mut seen = FxHashMap::default();
        for (at, value) in list.values.iter().enumerate() {
            let first = value
                .key(&self.build)
                .map_or(set.values.len(), |key| *seen.entry(numeric(key)).or_insert(set.values.len()));
            if first == set.values.len() {
                set.push(list.guards.get(at).copied(), value.clone());
            } else if !set.guards.is_empty() {
                set.guards[first] = self.build.any([set.guards[first], list.guard(at)]);
            }
        }
        set
    }

    pub(super) fn comprehension(&mut self, item: &Expr, clauses: &[Clause], scope: &Rc<Scope>) -> Result<Value> {
        let (mut list, mut source) = (List::default(), Source::default());
        self.generate(clauses, &Scope::inside(scope), None, &mut source, &mut |grounder, names, guard| {
            list.push(guard, grounder.eval(item, names)?);
            ITEMS.check(list.values.len())
        })?;
        self.keep_list(List { defined: source.defined, extent: source.extent, ..list })
    }

    /// Visits each combination of a generator's names.
    pub(super) fn generate(
        &mut self,
        clauses: &[Clause],
        names: &Rc<Scope>,
        guard: Option<NodeId>,
        source: &mut Source,
        visit: Visit<'_, 'g>,
    ) -> Result<()> {
        match clauses.split_first() {
            None => visit(self, names, guard),
            Some((Clause::Filter(condition), rest)) => {
                let condition = self.condition(condition, names)?;
                let guard = self.both(guard, Some(condition.node).filter(|_| !condition.known));
                if condition.constant() == Some(false) {
                    Ok(())
                } else {
                    self.generate(rest, names, guard, source, visit)
                }
            }
            Some((Clause::Over(pattern, collection), rest)) => {
                let list = self.eval(collection, names)?;
                let list = self.items(&list).map_err(|error| error.at(collection.span))?;
                source.extent = source.extent.or(list.extent);
                self.inherit_defined(&mut source.defined, guard, &list);
                let height = names.height();
                deeper(|| {
                    for (at, value) in list.values.iter().enumerate() {
                        self.step(1)?;
                        self.unpack(pattern, value, names)?;
                        let guard = self.both(guard, list.guards.get(at).copied());
                        self.generate(rest, names, guard, source, visit)?;
                        names.unwind(height);
                    }
                    Ok(())
                })
            }
        }
    }

    fn unpack(&mut self, pattern: &Pattern, value: &Value, names: &Scope) -> Result<()> {
        match pattern {
            Pattern::Name(binder) => names.push(binder.name, value.clone()),
            Pattern::List(parts, span) => {
                let list = self.items(value).map_err(|error| error.at(*span))?;
                if !list.guards.is_empty() || list.values.len() != parts.len() {
                    refuse!(*span, "this unpacks {} items, but a list here has {}", parts.len(), list.values.len());
                }
                parts.iter().zip(&list.values).try_for_each(|(part, value)| self.unpack(part, value, names))?;
            }
        }
        Ok(())
    }
}

/// What a generator's result takes over from the collections that it runs through.
#[derive(Default)]
pub(super) struct Source {
    pub defined: Option<NodeId>,
    extent: Option<(usize, usize)>,
}
