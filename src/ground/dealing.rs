//! Runs a genre's setter in place of the genre, for `generate`.
//!
//! The setter of `tents` is the genre `set_tents`. It takes those of the call's arguments that it has parameters for,
//! and states what a good solution is. Once one has been drawn, its unknowns become constants, and its rule `_deal`
//! says what the clues are. A genre with no setter is run itself, on random rooms, and its clues are left to the
//! caller.

use std::rc::Rc;

use super::builtin::{Arguments, Given, rooms};
use super::call::Call;
use super::interpreter::Grounder;
use super::scope::{Scope, Standing};
use super::setting::Dealt;
use super::site::Context;
use super::value::{Array, Closure, List, Value};
use crate::catalog::SETTER;
use crate::error::{Error, Result};
use crate::link::{Argument, Place, Scheme, Side};
use crate::model::display::Display;
use crate::model::evaluate::Values;
use crate::model::{Luck, Model, NodeId, VarId};
use crate::source::{FileId, Span};
use crate::syntax::tree::Body;

/// A parameter of the genre that is being set.
#[derive(Clone)]
pub(crate) struct Slot {
    pub name: String,
    pub value: Argument,
    /// Where the call gives it.
    pub given: Option<Span>,
}

/// Draws a solution that grants many wishes, if there is any.
pub(crate) type Draw<'a> = &'a mut dyn FnMut(&Model, &[VarId]) -> Result<Option<Vec<i64>>>;

pub(crate) struct Dealer<'a> {
    pub luck: Rc<Luck>,
    /// The call to be set, and the name of its setter.
    pub call: Span,
    pub setter: &'a str,
    pub draw: Draw<'a>,
    pub slots: Vec<Slot>,
    /// `None` if there was no solution, or `_deal` stated something false of it.
    pub dealt: Option<Vec<Dealt>>,
    /// For a genre with no setter, each parameter with the entries that it may have.
    pub legends: Vec<(String, Vec<String>)>,
}

/// A program's first call of a genre, where that has a setter or lists its clues.
pub(crate) struct Settable {
    pub call: Span,
    pub scheme: Scheme,
    /// In cells, down and across, if the call's arguments say.
    pub size: Option<[usize; 2]>,
}

/// The grounder's part in setting.
#[derive(Default)]
pub(super) struct Seat {
    /// `None` while it is being looked for. The program then stops at its first call of a genre.
    pub call: Option<Span>,
    /// Empty for the genre's own.
    pub setter: String,
    pub found: Option<Settable>,
    pub slots: Vec<Slot>,
    pub scope: Option<Rc<Scope>>,
}

/// The size that a genre's grids or lists have, or else its option `size`.
fn size_of(scheme: &Scheme, slots: &[Slot]) -> Option<[usize; 2]> {
    let value = |name: &str| slots.iter().find(|slot| slot.name == name).map(|slot| &slot.value);
    let mut size = [None; 2];
    for (name, place) in scheme.clue_parameters() {
        match (value(name), Side::of_parameter(name)) {
            (Some(Argument::Grid { width, entries }), _) => {
                return Some([place.cells_along(entries.len() / width)?, place.cells_along(*width)?]);
            }
            (Some(Argument::List(lines)), Some(side)) => size[usize::from(side.has_columns())] = Some(lines.len()),
            _ => {}
        }
    }
    let stated = if let Some(Argument::Entry(size)) = value("size") { size.parse().ok() } else { None };
    Some([size[0].or(stated)?, size[1].or(stated)?]).filter(|size| !size.contains(&0))
}

/// For a side that is `none`, a list with `none` for each line. Any other argument stays as it is.
fn without_clues(value: Value, name: &str, size: Option<[usize; 2]>) -> Value {
    match (&value, Side::of_parameter(name), size) {
        (Value::None, Some(side), Some(size)) => {
            (0..size[usize::from(side.has_columns())]).map(|_| Value::None).collect()
        }
        _ => value,
    }
}

impl Grounder<'_> {
    /// A user's own genre never gets the setter of a built-in one that has its name.
    fn setter_of(&mut self, genre: &Closure, scope: &Scope) -> Result<Option<Rc<Closure>>> {
        let wanted = self.seat.as_ref().map(|seat| seat.setter.clone()).filter(|name| !name.is_empty());
        let name = wanted.unwrap_or_else(|| format!("{SETTER}{}", self.names.text(genre.definition.binder.name)));
        let name = self.names.intern(&name);
        let is_built_in = self.sources.is_built_in(genre.definition.span);
        let found = match scope.find(name).or_else(|| genre.scope.find(name)) {
            Some(binding) => Some(binding.value),
            None if is_built_in => self.load_built_in(name)?,
            None => None,
        };
        let Some(Value::Closure(setter)) = found else { return Ok(None) };
        Ok((is_built_in || !self.sources.is_built_in(setter.definition.span)).then_some(setter))
    }

    /// Notes a call of a genre if it can be set, and ends the run with an error either way.
    pub(super) fn stop_at_genre(&mut self, genre: &Closure, call: &Call, scope: &Rc<Scope>) -> Result<()> {
        let is_plain = self.context.guard.is_none() && !self.context.in_loop && call.span.file == FileId::MAIN;
        let scheme = Scheme::of(&genre.definition, self.names);
        if is_plain && (scheme.has_legend || self.setter_of(genre, scope)?.is_some()) {
            let slots = self.bind_arguments(genre, call, scope).and_then(|given| self.slots(genre, call, &given));
            let size = slots.ok().and_then(|slots| size_of(&scheme, &slots));
            if let Some(seat) = &mut self.seat {
                seat.found = Some(Settable { call: call.span, scheme, size });
            }
        }
        Err(Error::input("the call of a genre has been found"))
    }

    /// Runs the setter for a call of its genre.
    pub(super) fn call_setter(&mut self, genre: &Closure, call: &Call, scope: &Rc<Scope>) -> Result<Rc<Scope>> {
        let no_genre = || Error::input("a setter is a genre");
        let Some(setter) = self.setter_of(genre, scope)? else { return self.call_on_rooms(genre, call, scope) };
        let parts = self.parts(&setter.definition)?;
        let Body::Genre(body) = &parts.body else { return Err(no_genre().at(setter.definition.binder.span)) };

        let given = self.bind_arguments(genre, call, scope)?;
        let slots = self.slots(genre, call, &given)?;
        let size = size_of(&Scheme::of(&genre.definition, self.names), &slots);
        let inner = Scope::of_genre(&setter.scope);
        for parameter in &parts.parameters {
            let binder = parameter.binder;
            let own = given
                .own(binder.name)
                .ok_or_else(|| Error::input("the genre has no such parameter").at(binder.span))?;
            let is_stated = slots.iter().any(|slot| slot.name == self.names.text(binder.name) && slot.given.is_some());
            let value = match &parameter.default {
                Some(default) if !is_stated => self.eval(default, &inner)?,
                _ => without_clues(own.value, self.names.text(binder.name), size),
            };
            inner.bind(binder.name, value, Standing::Local, own.argument);
        }
        let entries = |slot: &Slot| match &slot.value {
            Argument::Grid { entries, .. } => Some((slot.name.clone(), entries.len())),
            _ => None,
        };
        self.draft.setting.grids = slots.iter().filter_map(entries).collect();
        self.run_genre(&setter, body, call, None, &inner)?;
        if let Some(seat) = &mut self.seat {
            seat.slots = slots;
            seat.scope = Some(inner.clone());
        }
        Ok(inner)
    }

    /// Runs a genre itself, with random rooms for each blank grid of borders.
    fn call_on_rooms(&mut self, genre: &Closure, call: &Call, scope: &Rc<Scope>) -> Result<Rc<Scope>> {
        const ROOM_SIZES: [i64; 6] = [3, 4, 4, 5, 6, 8];
        let inner = self.bind_arguments(genre, call, scope)?;
        let slots = self.slots(genre, call, &inner)?;
        let scheme = Scheme::of(&genre.definition, self.names);
        for (name, _) in scheme.clue_parameters().filter(|&(_, place)| place == Place::Borders) {
            let Some(blank) = self.names.get(name).and_then(|name| inner.own(name)) else { continue };
            let given = |value| Given { value, span: call.span, entry: None };
            let positional = [given(blank.value), given(ROOM_SIZES.map(Value::Int).into_iter().collect())].into();
            let cut = rooms(&mut self.site(), &Arguments { positional, options: Vec::new() })?;
            self.draft.setting.dealt.push(Dealt { name: name.into(), value: cut.to_argument(), spare: None });
            inner.bind(blank.name, cut, Standing::Local, blank.argument);
        }
        self.draft.setting.is_automatic = true;
        if let Body::Genre(body) = &self.parts(&genre.definition)?.body {
            self.run_genre(genre, body, call, None, &inner)?;
        }
        if let Some(seat) = &mut self.seat {
            seat.slots = slots;
            seat.scope = Some(inner.clone());
        }
        Ok(inner)
    }

    fn slots(&mut self, genre: &Closure, call: &Call, given: &Scope) -> Result<Vec<Slot>> {
        let mut in_order = call.arguments.iter().filter(|own| own.name.is_none());
        let mut slots = Vec::new();
        for parameter in &self.parts(&genre.definition)?.parameters {
            let name = parameter.binder.name;
            let named = call.arguments.iter().find(|own| own.name.is_some_and(|binder| binder.name == name));
            slots.push(Slot {
                name: self.names.text(name).into(),
                value: given.own(name).map_or(Argument::None, |binding| binding.value.to_argument()),
                given: named.or_else(|| in_order.next()).map(|own| own.value.span),
            });
        }
        Ok(slots)
    }

    /// Has a solution drawn for all that has been stated, and deals its clues.
    pub(super) fn deal(&mut self, dealer: &mut Dealer) -> Result<()> {
        let Some(Seat { call: Some(call), setter, slots, scope: Some(scope), .. }) = self.seat.take() else {
            return Err(Error::input("the genre to be set is not called"));
        };
        dealer.slots = slots;
        if self.draft.setting.is_automatic {
            dealer.legends = std::mem::take(&mut self.draft.setting.legends);
            dealer.dealt = Some(std::mem::take(&mut self.draft.setting.dealt));
            return Ok(());
        }
        let display = Display { unknowns: self.draft.display.unknowns.clone(), ..Display::default() };
        let model = self.algebra.build.so_far(self.draft.constraints.clone(), display);
        let Some(solution) = (dealer.draw)(&model, &self.draft.setting.wishes)? else { return Ok(()) };
        let values = Values::new(&model, &model.all_nodes(), &solution);
        for binding in scope.own_bindings() {
            scope.bind(binding.name, solved(&binding.value, &values), binding.standing, binding.argument);
        }

        let Some(rule) = self.names.get("_deal").and_then(|name| scope.own(name)) else {
            return Err(Error::input(format!("`{setter}` has no rule `_deal`")).at(call));
        };
        let stated = self.draft.constraints.len();
        self.context = Context { statement: call, ..Context::default() };
        self.call_statement(Call { callee: rule.value, arguments: &[], span: call }, &scope)?;
        let is_refused = self.draft.constraints[stated..].iter().any(|constraint| constraint.holds == NodeId::FALSE);
        dealer.dealt = (!is_refused).then(|| std::mem::take(&mut self.draft.setting.dealt));
        Ok(())
    }
}

/// A value with all that depends on unknowns worked out. Fractions are left as they are.
fn solved(value: &Value, values: &Values) -> Value {
    let solved_list = |list: &List| {
        let present = list.guarded().filter(|&(guard, _)| values.holds(guard));
        Rc::new(List { extent: list.extent, ..List::of(present.map(|(_, item)| solved(item, values)).collect()) })
    };
    match value {
        Value::Cond(node) => Value::Truth(values.holds(*node)),
        Value::Number(term) if term.bottom == NodeId::ONE => {
            values.of(term.top).try_into().map_or(value.clone(), Value::Int)
        }
        Value::Pick(pick) => {
            let option = usize::try_from(values.of(pick.index)).ok().and_then(|at| pick.options.values.get(at));
            option.map_or(Value::None, |option| solved(option, values))
        }
        Value::List(list) => Value::List(solved_list(list)),
        Value::Array(array) => {
            let (name, axes) = (array.name.clone(), array.axes.clone());
            Value::Array(Rc::new(Array { name, axes, entries: solved_list(&array.entries) }))
        }
        _ => value.clone(),
    }
}
