//! Takes optional clues away for as long as the solution stays the only one.
//!
//! One pass is enough: a clue that is needed among many others is still needed among fewer. Where a clue does nothing
//! but add constraints, each gets a switch and one solver tries them all. Elsewhere each try is compiled afresh.

use rand::Rng;
use rand::seq::SliceRandom;
use rustc_hash::FxHashMap;

use super::Setter;
use super::doubt::Doubt;
use super::sheet::Sheet;
use crate::analyse::Trial;
use crate::error::{ErrorKind, Result};
use crate::model::{Model, Node, VarId};
use crate::presolve::Prepared;
use crate::search::Settings;
use crate::source::FileId;
use crate::tuning::Tuning;

/// The groups of spares that can go, in the order in which they went.
pub(super) fn dropped(setter: &Setter, sheet: &Sheet, solution: &[i64], random: &mut impl Rng) -> Result<Vec<usize>> {
    let mut order: Vec<usize> = (0..sheet.groups.len()).collect();
    order.shuffle(random);
    if order.is_empty() {
        return Ok(order);
    }
    if let Some((model, switches)) = switched(setter, sheet)? {
        let dropped = by_switches(&model, &switches, &order, solution, setter.settings)?;
        if is_unique(setter, sheet, &dropped)? {
            return Ok(dropped);
        }
    }
    let mut dropped = Vec::new();
    for group in order {
        dropped.push(group);
        if !is_unique(setter, sheet, &dropped)? {
            dropped.pop();
        }
    }
    // Where a clue also shapes the rules, taking another away may have freed it.
    while let Some(group) = further(setter, sheet, &dropped)? {
        dropped.push(group);
    }
    Ok(dropped)
}

fn further(setter: &Setter, sheet: &Sheet, dropped: &[usize]) -> Result<Option<usize>> {
    for group in (0..sheet.groups.len()).filter(|group| !dropped.contains(group)) {
        if is_unique(setter, sheet, &[dropped, &[group]].concat())? {
            return Ok(Some(group));
        }
    }
    Ok(None)
}

pub(super) fn is_unique(setter: &Setter, sheet: &Sheet, dropped: &[usize]) -> Result<bool> {
    match setter.order.compile(sheet.text(dropped).text, &setter.settings.budget) {
        Ok(puzzle) => Ok(Doubt::of(&puzzle, 0, setter.settings)?.is_some_and(|doubt| doubt.is_none())),
        Err(error) if error.kind() == ErrorKind::Input => Ok(false),
        Err(error) => Err(error),
    }
}

/// The puzzle with a switch for each group, if without its spares it has just the other constraints.
fn switched(setter: &Setter, sheet: &Sheet) -> Result<Option<(Model, Vec<VarId>)>> {
    let Setter { order, settings, .. } = setter;
    let written = sheet.text(&[]);
    let mut group_at = FxHashMap::default();
    for (group, spares) in sheet.groups.iter().enumerate() {
        group_at.extend(spares.iter().map(|&spare| (written.offsets[spare], group)));
    }
    let mut model = order.compile(written.text, &settings.budget)?.model().without_display();
    let bare = match order.compile(sheet.text(&Vec::from_iter(0..sheet.groups.len())).text, &settings.budget) {
        Err(error) if error.kind() == ErrorKind::Input => return Ok(None),
        bare => bare?,
    };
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
    let tuning = Tuning { houses: true, propagate: true, ..Tuning::DEFAULT.faithful() };
    let settings = &Settings { tuning, ..settings.clone() };
    let prepared = Prepared::new(model, 0..model.constraints.len(), &tuning, &settings.budget)?;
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
