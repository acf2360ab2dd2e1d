//! Declares unknowns and symbols.

use std::rc::Rc;
use std::sync::Arc;

use dashu_int::IBig;
use rustc_hash::FxHashMap;

use super::scope::{Scope, Standing};
use super::value::{Array, List, Term, Value};
use super::{Grounder, KEPT};
use crate::error::{Error, Result, refuse};
use crate::limits::{ITEMS, NESTING, UNKNOWNS};
use crate::model::display::{Axis, Meaning, Role, Unknown};
use crate::model::key::Key;
use crate::model::{Domain, NodeId, number};
use crate::source::Span;
use crate::syntax::tree::{Binder, Expr, ExprKind, Name};

/// What the file has declared so far.
#[derive(Default)]
pub(super) struct Declared {
    /// Whether any constraint was stated, even one that always holds.
    pub stated: bool,
    /// Each unknown with its declaration, and the genre that it comes from.
    unknowns: Vec<(Unknown, Span, Option<Rc<str>>)>,
}

enum Values {
    Empty,
    Truths,
    Numbers(Domain),
    /// From a least value, over more numbers than one variable holds.
    Vast(IBig, IBig),
    Options(Rc<List>, Arc<[Key]>),
}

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
            let value = self.unknown(*binder, axes, &values).map_err(|error| error.at(binder.span))?;
            self.declare(*binder, value, scope)?;
        }
        Ok(())
    }

    fn axis(&mut self, set: &Expr, scope: &Rc<Scope>) -> Result<Rc<List>> {
        let value = self.set_or_value(set, scope)?;
        let list = self.items(&value).map_err(|error| error.at(set.span))?;
        match list.lookup(&self.build).filter(|_| list.is_fixed()) {
            Some(lookup) if lookup.first.len() == list.values.len() => Ok(list),
            Some(_) => refuse!(set.span, "an index appears twice here"),
            None => refuse!(set.span, "the indices of an array are constants, such as whole numbers, cells or symbols"),
        }
    }

    fn values(&mut self, domain: &Expr, scope: &Rc<Scope>) -> Result<Values> {
        let value = self.set_or_value(domain, scope)?;
        if let Value::Range(low, high) = value
            && let (Some(low), Some(high)) = (self.constant(low), self.constant(high))
        {
            return Ok(match (number::small(low), number::small(high)) {
                _ if low > high => Values::Empty,
                (Some(low), Some(high)) => Values::Numbers(Domain::Range(low, high)),
                _ => Values::Vast(low.clone(), high - low),
            });
        }
        let list = self.items(&value)?;
        if !list.is_fixed() || list.lookup(&self.build).is_none() {
            if list.values.iter().any(|value| matches!(value, Value::Range(..))) {
                let error = Error::input("a range is a domain by itself, and is not one value of a set");
                return Err(error.help("write it without brackets, as in `var x in 1..3`"));
            }
            let error = Error::input("a domain is made of constants, such as whole numbers or symbols");
            return Err(error.help("for a bound that depends on an unknown, declare a wider domain and state `x in …`"));
        }
        let list = self.without_repeats(&list);
        let keys: Arc<[Key]> = list.values.iter().filter_map(|value| value.key(&self.build)).collect();
        let as_number = |key: &Key| if let Key::Number(value) = key { number::small(value) } else { None };
        Ok(match keys.iter().map(as_number).collect::<Option<Vec<_>>>() {
            Some(numbers) => Domain::of(numbers).map_or(Values::Empty, Values::Numbers),
            None if matches!(keys[..], [Key::Truth(_), Key::Truth(_)]) => Values::Truths,
            None => Values::Options(Rc::new(list), keys),
        })
    }

    fn unknown(&mut self, binder: Binder, axes: Vec<Rc<List>>, values: &Values) -> Result<Value> {
        let size = axes.iter().fold(1usize, |size, axis| size.saturating_mul(axis.values.len()));
        UNKNOWNS.check(size.saturating_add(self.build.var_count()))?;
        let (mut nodes, mut entries) = (Vec::with_capacity(size), Vec::with_capacity(size));
        for _ in 0..size {
            let (node, value) = self.fresh(values)?;
            nodes.push(node);
            entries.push(value);
            self.step(KEPT)?;
        }
        let name: Rc<str> = self.names.text(binder.name).into();
        if !self.context.in_rule {
            let meaning = match values {
                Values::Truths => Meaning::Truth,
                Values::Options(_, keys) => Meaning::Choice(keys.clone()),
                _ => Meaning::Number,
            };
            let axes: Vec<Axis> = axes.iter().map(|axis| self.shown_axis(axis)).collect();
            self.make_room_to_show(&axes, &meaning)?;
            let name = format!("{}{name}", self.context.prefix.as_deref().unwrap_or_default());
            let unknown = Unknown { name, role: Role::Declared, axes, entries: nodes, meaning };
            let span = self.context.calls.as_ref().map_or(binder.span, |calls| calls[0]);
            self.declared.unknowns.push((unknown, span, self.context.genre.clone()));
        }
        Ok(match entries.pop_if(|_| axes.is_empty()) {
            Some(value) => value,
            None => Value::Array(Rc::new(Array { name, axes, entries: Rc::new(List::of(entries)) })),
        })
    }

    /// A new unknown: the node that is shown for it, and its value.
    fn fresh(&mut self, values: &Values) -> Result<(NodeId, Value)> {
        const LIMB_BITS: usize = 32;
        let helper = self.context.in_rule;
        let node = match values {
            Values::Empty => {
                // Outside a rule the declaration is no clue that could be dropped, since other statements need its name.
                let never = self.build.not(self.guard());
                self.post_always(never, self.clue().filter(|_| helper))?;
                self.build.var(Domain::Range(0, 0), helper)
            }
            Values::Numbers(domain) => self.build.var(domain.clone(), helper),
            Values::Truths => {
                let node = self.build.var(Domain::Range(0, 1), helper);
                return Ok((node, Value::Cond(node)));
            }
            Values::Options(options, keys) => {
                let node = self.build.var(Domain::Range(0, keys.len() as i64 - 1), helper);
                return Ok((node, self.select(node, options.clone(), NodeId::TRUE)?));
            }
            Values::Vast(low, width) => {
                let limb = |grounder: &mut Self, at: usize| {
                    let most = (1 << (number::bits(width) - at).min(LIMB_BITS)) - 1;
                    (IBig::ONE << at, grounder.build.var(Domain::Range(0, most), helper))
                };
                let limbs: Vec<_> =
                    (0..number::bits(width).max(1)).step_by(LIMB_BITS).map(|at| limb(self, at)).collect();
                let (above, most) = (self.build.sum(limbs), self.build.constant(width.clone()));
                let fits = self.build.at_most(above, most);
                self.post_always(fits, None)?;
                self.build.plus(above, low.clone())
            }
        };
        Ok((node, Value::Number(Term::whole(node, false))))
    }

    /// Accounts for an array as it is shown: with the gaps of its grids, its empty rows, and its longest value.
    fn make_room_to_show(&mut self, axes: &[Axis], meaning: &Meaning) -> Result<()> {
        const BYTES_A_STEP: usize = 4;
        let places = |axis: &Axis| axis.extent.map_or(axis.keys.len().max(1), |(height, width)| height * width);
        let places = axes.iter().map(places).fold(1, usize::saturating_mul);
        ITEMS.check(places)?;
        let options = if let Meaning::Choice(options) = meaning { &options[..] } else { &[] };
        let mut longest = 0;
        for key in options.iter().chain(axes.iter().flat_map(|axis| &axis.keys)) {
            if matches!(key, Key::Text(_) | Key::Symbol(_) | Key::List(_)) {
                let length = key.to_string().len() / BYTES_A_STEP;
                longest = longest.max(length);
                self.step(length)?;
            }
        }
        self.step(places.saturating_mul(1 + longest))
    }

    fn shown_axis(&self, axis: &List) -> Axis {
        /// Cells scattered over a grid with more empty places than this are shown by name.
        const SPARSEST: usize = 1 << 20;
        let keys: Vec<Key> = axis.values.iter().filter_map(|value| value.key(&self.build)).collect();
        let grow = |(height, width): (usize, usize), key: &Key| match key {
            Key::Point(point) => match point.as_cell()? {
                (row @ 1.., column @ 1..) => Some((height.max(row as usize), width.max(column as usize))),
                _ => None,
            },
            _ => None,
        };
        let extent = keys.iter().try_fold(axis.extent.unwrap_or_default(), grow);
        Axis { extent: extent.filter(|&(height, width)| (1..=keys.len() + SPARSEST).contains(&(height * width))), keys }
    }

    /// Gives each unknown a name of its own in the solution. The file's own keeps the name that a genre's shares.
    pub(super) fn name_unknowns(&mut self) -> Result<()> {
        let declared = std::mem::take(&mut self.declared.unknowns);
        let own = declared.iter().filter(|(_, _, genre)| genre.is_none());
        let mut uses: FxHashMap<String, usize> = own.map(|(unknown, ..)| (unknown.name.clone(), 0)).collect();
        let own_names = uses.clone();
        if own_names.contains_key("blanks") {
            self.display.unknowns.iter_mut().filter(|u| u.role == Role::Blanks).for_each(|u| u.name = "?".into());
        }
        for (mut unknown, span, genre) in declared {
            if let Some(genre) = genre.as_ref().filter(|_| own_names.contains_key(&unknown.name)) {
                unknown.name = format!("{genre}.{}", unknown.name);
            }
            let count = uses.entry(unknown.name.clone()).or_default();
            *count += 1;
            if *count > 1 {
                let error = Error::input(format!("this declares a second unknown named `{}`", unknown.name)).at(span);
                return Err(match genre {
                    Some(genre) => error.help(format!("give each grid a name: `let a = {genre} …`")),
                    None => error,
                });
            }
            self.display.unknowns.push(unknown);
        }
        Ok(())
    }
}
