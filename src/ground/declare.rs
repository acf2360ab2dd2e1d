//! Declares unknowns and symbols.

use std::rc::Rc;
use std::sync::Arc;

use super::interpreter::Grounder;
use super::scope::{Scope, Standing};
use super::unknowns::Values;
use super::value::{List, Value};
use crate::error::{Error, Result, refuse};
use crate::limits::NESTING;
use crate::model::key::Key;
use crate::model::{Domain, number};
use crate::syntax::tree::{Binder, Expr, ExprKind, Name};

impl Grounder<'_> {
    /// Evaluates an expression that stands where a set of new names declares symbols.
    pub(super) fn set_or_value(&mut self, expr: &Expr, scope: &Rc<Scope>) -> Result<Value> {
        if let ExprKind::Set(list) = &expr.kind
            && let ExprKind::List(items) = &list.kind
        {
            if let Some(word) = items.iter().find(|item| matches!(item.kind, ExprKind::Word(_))) {
                let error = Error::input("capitals spell a word, which cannot be a symbol").at(word.span);
                return Err(error.help("write symbols in small letters, or put words in a list: `[A, B]`"));
            }
            let name_of = |item: &Expr| match item.kind {
                ExprKind::Name(name) if self.is_new(name, scope) => Some(Binder { name, span: item.span }),
                _ => None,
            };
            for binder in items.iter().map(name_of).collect::<Option<Vec<_>>>().unwrap_or_default() {
                self.declare(binder, Value::Symbol(self.names.text(binder.name).into()), scope)?;
            }
        }
        self.eval(expr, scope)
    }

    /// A name that only a built-in function or a genre's rule has is still free for a symbol.
    fn is_new(&self, name: Name, scope: &Scope) -> bool {
        scope.find(name).is_none_or(|binding| {
            let is_callable = matches!(binding.value, Value::Closure(_) | Value::Builtin(_));
            let is_built_in = matches!(self.names.text(name), "letters" | "blanks");
            binding.standing == Standing::Imported && (is_callable || is_built_in)
        })
    }

    pub(super) fn declare_unknowns(
        &mut self,
        unknowns: &[(Binder, Vec<Expr>)],
        domain: &Expr,
        scope: &Rc<Scope>,
    ) -> Result<()> {
        if !self.context.in_rule && self.context.guard.is_some() {
            return Err(Error::input("under a condition that depends on an unknown, only a rule may declare a `var`"));
        } else if !self.context.in_rule && self.context.in_loop {
            let error = Error::input("a `var` inside a `for` would give several unknowns one name");
            return Err(error.help("declare an array before the loop, or a helper inside a `rule`"));
        }
        let mut shapes = Vec::new();
        for (_, sets) in unknowns {
            NESTING.check(sets.len())?;
            shapes.push(sets.iter().map(|set| self.axis(set, scope)).collect::<Result<Vec<_>>>()?);
        }
        let values = self.values(domain, scope).map_err(|error| error.at(domain.span))?;
        for ((binder, _), axes) in unknowns.iter().zip(shapes) {
            let name = self.names.text(binder.name).into();
            let value = self.site().unknown(name, binder.span, axes, &values).map_err(|error| error.at(binder.span))?;
            self.declare(*binder, value, scope)?;
        }
        Ok(())
    }

    fn axis(&mut self, set: &Expr, scope: &Rc<Scope>) -> Result<Rc<List>> {
        let value = self.set_or_value(set, scope)?;
        let list = self.algebra.items(&value).map_err(|error| error.at(set.span))?;
        match list.lookup(&self.algebra.build).filter(|_| list.is_fixed()) {
            Some(lookup) if lookup.different == list.values.len() => Ok(list),
            Some(_) => refuse!(set.span, "an index appears twice here"),
            None => refuse!(set.span, "the indices of an array are constants, such as whole numbers, cells or symbols"),
        }
    }

    fn values(&mut self, domain: &Expr, scope: &Rc<Scope>) -> Result<Values> {
        let value = self.set_or_value(domain, scope)?;
        if let Value::Range(low, high) = value
            && let (Some(low), Some(high)) = (self.algebra.constant(low), self.algebra.constant(high))
        {
            return Ok(match (number::small(low), number::small(high)) {
                _ if low > high => Values::Empty,
                (Some(low), Some(high)) => Values::Numbers(Domain::Range(low, high)),
                _ => Values::Vast(low.clone(), high - low),
            });
        }
        let list = self.algebra.items(&value)?;
        if !list.is_fixed() || list.lookup(&self.algebra.build).is_none() {
            if list.values.iter().any(|value| matches!(value, Value::Range(..))) {
                let error = Error::input("a range is a domain by itself, and is not one value of a set");
                return Err(error.help("write it without brackets, as in `var x in 1..3`"));
            }
            let error = Error::input("a domain is made of constants, such as whole numbers or symbols");
            return Err(error.help("for a bound that depends on an unknown, declare a wider domain and state `x in …`"));
        }
        let list = self.algebra.without_repeats(&list);
        let keys: Arc<[Key]> = list.values.iter().filter_map(|value| value.key(&self.algebra.build)).collect();
        let as_number = |key: &Key| if let Key::Number(value) = key { number::small(value) } else { None };
        Ok(match keys.iter().map(as_number).collect::<Option<Vec<_>>>() {
            Some(numbers) => Domain::of(numbers).map_or(Values::Empty, Values::Numbers),
            None if matches!(keys[..], [Key::Truth(_), Key::Truth(_)]) => Values::Truths,
            None => Values::Options(Rc::new(list), keys),
        })
    }
}
