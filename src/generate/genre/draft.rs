//! One run of a setter: a layout by luck, a random solution of it, and the clues that it deals.

use std::rc::Rc;

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};
use rustc_hash::FxHashMap;

use super::Setter;
use super::sheet::Sheet;
use crate::analyse::{Entry, Trial};
use crate::error::Result;
use crate::ground::{self, Dealer};
use crate::model::key::{Key, Point};
use crate::model::{Luck, Model, VarId};
use crate::presolve::Prepared;
use crate::sat::Lit;
use crate::search::Settings;
use crate::source::Sources;
use crate::tuning::Tuning;

/// The values of a solution's entries, by their unknown's position and their own indices.
type Remembered = FxHashMap<(usize, Vec<Key>), i64>;

pub(super) struct Draft {
    luck: Luck,
    solution: Remembered,
    pub sheet: Sheet,
}

/// The part of a grid that is drawn again.
#[derive(Clone, Copy)]
struct Patch {
    middle: Point,
    /// In half cells.
    radius: i32,
}

impl Patch {
    fn has(self, point: Point) -> bool {
        (point.y - self.middle.y).abs().max((point.x - self.middle.x).abs()) <= self.radius
    }

    fn meets(self, key: &Key) -> bool {
        match *key {
            Key::Point(point) => self.has(point),
            Key::Edge(a, b) => {
                self.has(Point { y: self.middle.y.clamp(a.y, b.y), x: self.middle.x.clamp(a.x.min(b.x), a.x.max(b.x)) })
            }
            _ => false,
        }
    }
}

impl Draft {
    pub fn new(setter: &Setter, random: &mut impl Rng) -> Result<Option<Draft>> {
        let order = setter.order;
        let first = |&cell: &Point| (cell, cell.min(setter.symmetry.image(cell, order.height, order.width)));
        let luck = Luck::new(random.random(), order.cells.iter().map(first).collect());
        Draft::drawn(setter, luck, &Remembered::default(), random)
    }

    /// With new luck and new values around a place. Elsewhere the solution stays as far as it can.
    pub fn redrawn(&self, setter: &Setter, middle: Point, random: &mut impl Rng) -> Result<Option<Draft>> {
        let order = setter.order;
        let patch = Patch { middle, radius: [1, 2, 2, 3, 4][random.random_range(0..5)] };
        let mut luck = self.luck.clone();
        // A new layout moves more than new values do, so every other time it is left alone or barely touched.
        let relaid = Patch { radius: if random.random() { 1 } else { patch.radius.min(2) }, middle };
        for &cell in order.cells.iter().filter(|&&cell| relaid.has(cell)) {
            let draw = random.random();
            luck.redraw(cell, draw);
            luck.redraw(luck.first_of_pair(cell), draw);
        }
        let mut kept = self.solution.clone();
        kept.retain(|(_, indices), _| !indices.iter().any(|key| patch.meets(key)));
        Draft::drawn(setter, luck, &kept, random)
    }

    fn drawn(setter: &Setter, luck: Luck, kept: &Remembered, random: &mut impl Rng) -> Result<Option<Draft>> {
        let Setter { order, settings, .. } = setter;
        let mut solution = Remembered::default();
        let mut draw = |model: &Model, wishes: &[VarId]| {
            let entries = keyed(model);
            let values = random_solution(model, &preferences(model, &entries, wishes, kept, random), settings)?;
            if let Some(values) = &values {
                solution = entries.into_iter().map(|(key, var)| (key, values[var.index()])).collect();
            }
            Ok(values)
        };
        let mut dealer = Dealer {
            luck: Rc::new(luck.clone()),
            call: order.call,
            setter: &order.setter,
            draw: &mut draw,
            slots: Vec::new(),
            dealt: None,
        };
        ground::dealt(&mut Sources::new(order.source.clone()), &settings.budget, &mut dealer)?;
        let Dealer { slots, dealt, .. } = dealer;
        let sheet = dealt.and_then(|dealt| Sheet::new(order, slots, dealt, setter.symmetry));
        Ok(sheet.map(|sheet| Draft { luck, solution, sheet }))
    }
}

fn keyed(model: &Model) -> Vec<((usize, Vec<Key>), VarId)> {
    let unknowns = &model.display.unknowns;
    let key = |entry: &Entry| {
        let unknown = unknowns.iter().position(|unknown| std::ptr::eq(unknown, entry.unknown))?;
        let indices = entry.unknown.indices(entry.at).into_iter().cloned().collect();
        Some(((unknown, indices), model.var_of(entry.node())?))
    };
    Entry::all(model).iter().filter_map(key).collect()
}

/// Values for variables, the most wanted first: those that are kept, the wishes, and then random ones.
fn preferences(
    model: &Model,
    entries: &[((usize, Vec<Key>), VarId)],
    wishes: &[VarId],
    kept: &Remembered,
    random: &mut impl Rng,
) -> Vec<(VarId, i64)> {
    let mut old = Vec::new();
    let mut new = Vec::new();
    for (key, var) in entries {
        let domain = &model.vars[var.index()].domain;
        match kept.get(key) {
            Some(&value) => old.push((*var, value)),
            None => new.push((*var, domain.nth(random.random_range(0..domain.size()) as usize))),
        }
    }
    let mut groups = [old, wishes.iter().map(|&wish| (wish, 1)).collect(), new];
    for group in &mut groups {
        group.shuffle(random);
    }
    groups.concat()
}

/// Grants each preference that can go with those granted before it. They are tried a stretch at a time, which grows
/// while they are granted and shrinks when they are not.
fn random_solution(model: &Model, preferences: &[(VarId, i64)], settings: &Settings) -> Result<Option<Vec<i64>>> {
    // A draft has many solutions, so there is little to derive or to narrow.
    let tuning = Tuning { houses: true, propagate: true, ..Tuning::DEFAULT.faithful() };
    let settings = &Settings { tuning, ..settings.clone() };
    let prepared = Prepared::new(model, 0..model.constraints.len(), &tuning, &settings.budget)?;
    let Some(mut trial) = Trial::new(model, &prepared, prepared.start(), settings)? else { return Ok(None) };
    let Some(mut solution) = trial.solve(&[])? else { return Ok(None) };
    let mut rest = preferences;
    let mut stretch = rest.len();
    while let Some(&(var, value)) = rest.first() {
        let is_granted = solution[var.index()] == value;
        let tried = &rest[..if is_granted { 1 } else { stretch.min(rest.len()) }];
        let lits: Vec<Lit> =
            tried.iter().flat_map(|&(var, value)| trial.differs_from(var, value)).map(|lit| !lit).collect();
        if !is_granted {
            settings.budget.check()?;
            let Some(found) = trial.solve(&lits)? else {
                rest = &rest[usize::from(tried.len() == 1)..];
                stretch = tried.len().div_ceil(4);
                continue;
            };
            solution = found;
            stretch = 2 * tried.len();
        }
        for lit in lits {
            trial.require(&[lit]);
        }
        rest = &rest[tried.len()..];
    }
    Ok(Some(solution))
}
