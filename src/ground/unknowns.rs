//! Makes the unknowns of a `var`, and says how they are shown.

use std::rc::Rc;
use std::sync::Arc;

use dashu_int::IBig;
use rustc_hash::FxHashMap;

use super::meter::KEPT;
use super::site::Site;
use super::value::{Array, List, Term, Value};
use crate::error::{Error, Result};
use crate::limits::{ITEMS, UNKNOWNS};
use crate::model::key::Key;
use crate::model::unknown::{Axis, Meaning, Role, Unknown};
use crate::model::{Domain, NodeId, number};
use crate::source::Span;

/// What an unknown ranges over.
pub(super) enum Values {
    Empty,
    Truths,
    Numbers(Domain),
    /// From a least value, over more numbers than one variable holds.
    Vast(IBig, IBig),
    Options(Rc<List>, Arc<[Key]>),
}

impl Site<'_> {
    pub fn unknown(&mut self, name: Rc<str>, span: Span, axes: Vec<Rc<List>>, values: &Values) -> Result<Value> {
        let size = axes.iter().fold(1usize, |size, axis| size.saturating_mul(axis.values.len()));
        UNKNOWNS.check(size.saturating_add(self.algebra.build.var_count()))?;
        let mut nodes = Vec::with_capacity(size);
        let mut entries = Vec::with_capacity(size);
        for _ in 0..size {
            let (node, value) = self.fresh(values)?;
            nodes.push(node);
            entries.push(value);
            self.algebra.step(KEPT)?;
        }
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
            let span = self.context.outermost_or(span);
            self.draft.unknowns.push((unknown, span, self.context.genre.clone()));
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
                // Outside a rule the declaration is no clue that could be dropped, since other statements need its
                // name.
                let never = self.algebra.build.not(self.guard());
                self.post_always(never, self.clue.filter(|_| helper))?;
                self.algebra.build.var(Domain::Range(0, 0), helper)
            }
            Values::Numbers(domain) => self.algebra.build.var(domain.clone(), helper),
            Values::Truths => {
                let node = self.algebra.build.var(Domain::Range(0, 1), helper);
                return Ok((node, Value::Cond(node)));
            }
            Values::Options(options, keys) => {
                let node = self.algebra.build.var(Domain::Range(0, keys.len() as i64 - 1), helper);
                return Ok((node, self.algebra.select(node, options.clone(), NodeId::TRUE)?));
            }
            Values::Vast(low, width) => {
                let limb = |site: &mut Self, at: usize| {
                    let most = (1 << (number::bits(width) - at).min(LIMB_BITS)) - 1;
                    (IBig::ONE << at, site.algebra.build.var(Domain::Range(0, most), helper))
                };
                let limbs: Vec<_> =
                    (0..number::bits(width).max(1)).step_by(LIMB_BITS).map(|at| limb(self, at)).collect();
                let above = self.algebra.build.sum(limbs);
                let most = self.algebra.build.constant(width.clone());
                let fits = self.algebra.build.at_most(above, most);
                self.post_always(fits, None)?;
                self.algebra.build.plus(above, low.clone())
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
                self.algebra.step(length)?;
            }
        }
        self.algebra.step(places.saturating_mul(1 + longest))
    }

    pub fn shown_axis(&self, axis: &List) -> Axis {
        /// Cells scattered over a grid with more empty places than this are shown by name.
        const SPARSEST: usize = 1 << 20;
        let keys: Vec<Key> = axis.values.iter().filter_map(|value| value.key(&self.algebra.build)).collect();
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
        let declared = std::mem::take(&mut self.draft.unknowns);
        let own = declared.iter().filter(|(_, _, genre)| genre.is_none());
        let mut uses: FxHashMap<String, usize> = own.map(|(unknown, ..)| (unknown.name.clone(), 0)).collect();
        let own_names = uses.clone();
        if own_names.contains_key("blanks") {
            for unknown in self.draft.display.unknowns.iter_mut().filter(|unknown| unknown.role == Role::Blanks) {
                unknown.name = "?".into();
            }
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
            self.draft.display.unknowns.push(unknown);
        }
        Ok(())
    }
}
