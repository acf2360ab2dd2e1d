//! Takes optional clues away for as long as the solution stays the only one.
//!
//! One pass is enough: a clue that is needed among many others is still needed among fewer. Where a clue does nothing
//! but add constraints, each gets a switch and one solver tries them all. Elsewhere each try is compiled afresh.

use std::collections::VecDeque;

use rand::Rng;
use rand::seq::SliceRandom;
use rustc_hash::FxHashMap;

use super::doubt::Doubt;
use super::setter::Setter;
use super::sheet::Sheet;
use super::solution::{Remembered, lightly_prepared, remembered};
use crate::analyse::Trial;
use crate::error::Result;
use crate::instance::Instance;
use crate::model::{Model, Node, VarId};
use crate::search::Settings;
use crate::source::FileId;

/// A sheet whose puzzle has one solution.
pub(super) struct Thinner<'a> {
    setter: &'a Setter<'a>,
    sheet: &'a Sheet,
    full: &'a Instance,
    solution: &'a [i64],
    values: Remembered,
}

impl<'a> Thinner<'a> {
    /// `full` is the sheet's puzzle with all of its spares.
    pub fn new(setter: &'a Setter, sheet: &'a Sheet, full: &'a Instance, solution: &'a [i64]) -> Thinner<'a> {
        Thinner { setter, sheet, full, solution, values: remembered(full.model(), solution) }
    }

    /// The groups of spares that can go, in the order in which they went.
    pub fn dropped(&self, random: &mut impl Rng) -> Result<Vec<usize>> {
        let mut order: Vec<usize> = (0..self.sheet.groups.len()).collect();
        order.shuffle(random);
        order.sort_by_key(|&group| self.sheet.deals[group]);
        if order.is_empty() {
            return Ok(order);
        }
        if let Some((model, switches)) = switched(self.setter, self.sheet, self.full)? {
            let dropped = by_switches(&model, &switches, &order, self.solution, self.setter.settings)?;
            if self.is_sound(&dropped)? {
                return Ok(dropped);
            }
        }
        // Where a clue also shapes the rules, taking one away may free another that was tried before.
        let mut dropped = Vec::new();
        let mut tried_since = 0;
        let mut left = VecDeque::from(order);
        while let Some(group) = left.pop_front().filter(|_| tried_since <= left.len()) {
            dropped.push(group);
            if self.is_sound(&dropped)? {
                tried_since = 0;
            } else {
                left.extend(dropped.pop());
                tried_since += 1;
            }
        }
        Ok(dropped)
    }

    /// Whether without some groups the solution is still the only one.
    pub fn is_sound(&self, dropped: &[usize]) -> Result<bool> {
        let settings = self.setter.settings;
        let Some(puzzle) = self.setter.accepted(self.sheet.text(dropped).text)? else { return Ok(false) };
        let Some(doubt) = Doubt::of(&puzzle, 0, settings)?.filter(Doubt::is_none) else { return Ok(false) };
        let values = remembered(puzzle.model(), &doubt.solution);
        Ok(values.iter().all(|(key, value)| self.values.get(key).is_none_or(|own| own == value)))
    }
}

/// The puzzle with a switch for each group, if without its spares it has just the other constraints.
fn switched(setter: &Setter, sheet: &Sheet, full: &Instance) -> Result<Option<(Model, Vec<VarId>)>> {
    let written = sheet.text(&[]);
    let mut group_at = FxHashMap::default();
    for (group, spares) in sheet.groups.iter().enumerate() {
        group_at.extend(spares.iter().map(|&spare| (written.offsets[spare], group)));
    }
    let mut model = full.model().without_display();
    let Some(bare) = setter.accepted(sheet.text(&Vec::from_iter(0..sheet.groups.len())).text)? else { return Ok(None) };
    let mut owned = Vec::new();
    for (at, constraint) in model.constraints.iter().enumerate() {
        let clue = constraint.origin.clue.filter(|clue| clue.file == FileId::MAIN);
        owned.extend(clue.and_then(|clue| group_at.get(&clue.range().start)).map(|&group| (at, group)));
    }
    let is_whole = |at: usize| {
        matches!(model.node(model.constraints[at].holds), Node::Connected(_) | Node::Region(_) | Node::Sizes(_))
    };
    let bare = bare.model();
    if bare.vars.len() != model.vars.len()
        || bare.constraints.len() + owned.len() != model.constraints.len()
        || owned.iter().any(|&(at, _)| is_whole(at))
    {
        return Ok(None);
    }
    let switches: Vec<VarId> = sheet.groups.iter().map(|_| model.add_switch()).collect();
    for (at, group) in owned {
        model.put_under(switches[group], at);
    }
    Ok(Some((model, switches)))
}

fn by_switches(
    model: &Model,
    switches: &[VarId],
    order: &[usize],
    solution: &[i64],
    settings: &Settings,
) -> Result<Vec<usize>> {
    let prepared = lightly_prepared(model, settings)?;
    let Some(mut trial) = Trial::new(model, &prepared, prepared.start(), settings)? else { return Ok(Vec::new()) };
    trial.require(&trial.differs(model.solution_vars(), solution));
    let on: Vec<_> = order.iter().map(|&group| trial.differs_from(switches[group], 0)[0]).collect();
    let mut dropped = Vec::new();
    let mut at = 0;
    let mut stretch = order.len().div_ceil(4);
    while at < order.len() {
        settings.budget.check()?;
        let end = order.len().min(at + stretch);
        if trial.solve(&on[end..])?.is_none() {
            for &lit in &on[at..end] {
                trial.require(&[!lit]);
            }
            dropped.extend(&order[at..end]);
            at = end;
        } else if end - at > 1 {
            stretch = (end - at) / 2;
        } else {
            trial.require(&[on[at]]);
            at = end;
        }
    }
    Ok(dropped)
}
