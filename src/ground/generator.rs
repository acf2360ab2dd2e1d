//! Runs through the combinations of a `for`.

use std::rc::Rc;

use super::interpreter::Grounder;
use super::scope::Scope;
use super::value::{List, Value};
use crate::error::{Result, refuse};
use crate::limits::{ITEMS, deeper};
use crate::model::NodeId;
use crate::syntax::tree::{Clause, Expr, Pattern};

/// Told the names of one round of a generator, and the unknown condition of that round.
type Visit<'a, 'g> = &'a mut dyn FnMut(&mut Grounder<'g>, &Rc<Scope>, Option<NodeId>) -> Result<()>;

/// What a generator's result takes over from the collections that it runs through.
#[derive(Default)]
pub(super) struct Source {
    pub defined: Option<NodeId>,
    extent: Option<(usize, usize)>,
}

impl<'g> Grounder<'g> {
    pub(super) fn comprehension(&mut self, item: &Expr, clauses: &[Clause], scope: &Rc<Scope>) -> Result<Value> {
        let mut list = List::default();
        let mut source = Source::default();
        self.generate(clauses, &Scope::inside(scope), None, &mut source, &mut |grounder, names, guard| {
            list.push(guard, grounder.eval(item, names)?);
            ITEMS.check(list.values.len())
        })?;
        self.algebra.keep_list(List { defined: source.defined, extent: source.extent, ..list })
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
                let guard = self.algebra.both(guard, Some(condition.node).filter(|_| !condition.known));
                if condition.constant() == Some(false) {
                    Ok(())
                } else {
                    self.generate(rest, names, guard, source, visit)
                }
            }
            Some((Clause::Over(pattern, collection), rest)) => {
                let list = self.eval(collection, names)?;
                let list = self.algebra.items(&list).map_err(|error| error.at(collection.span))?;
                source.extent = source.extent.or(list.extent);
                self.algebra.inherit_defined(&mut source.defined, guard, &list);
                let height = names.height();
                deeper(|| {
                    for (at, value) in list.values.iter().enumerate() {
                        self.algebra.step(1)?;
                        self.unpack(pattern, value, names)?;
                        let guard = self.algebra.both(guard, list.guards.get(at).copied());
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
                let list = self.algebra.items(value).map_err(|error| error.at(*span))?;
                if !list.guards.is_empty() || list.values.len() != parts.len() {
                    refuse!(*span, "this unpacks {} items, but a list here has {}", parts.len(), list.values.len());
                }
                for (part, value) in parts.iter().zip(&list.values) {
                    self.unpack(part, value, names)?;
                }
            }
        }
        Ok(())
    }
}
