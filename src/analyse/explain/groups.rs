//! Looks for the smallest group of reasons that forces something.
//!
//! Every reason is tried alone, and then every pair that could say more than its halves. Larger groups are too many
//! to list, so each is cut out of the neighbourhood of an unknown, by leaving out all that it can do without.

use std::cell::Cell;

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::argument::{Argument, Finding, Trust};
use super::deduction::{Claim, Conclusion, Deduction, Grounds};
use super::position::Position;
use super::rating;
use super::reason::Group;
use crate::analyse::shrink::shrink;
use crate::analyse::sorted::sorted;
use crate::error::Result;
use crate::graph::breadth_first;
use crate::model::VarId;

/// Anything that takes more reasons than this is a long argument.
const MOST_REASONS: usize = 10;
/// A reason on more unknowns than this, such as "the line is one loop", is sweeping: it is tried late and seldom.
const MOST_LOCAL: usize = 64;
/// Groups are tried this many at a time, and the best finding of the first fruitful wave is taken.
const WAVE: usize = 64;
/// How many values presolve tries to refute in a neighbourhood, and how many the solver then cuts a group for.
const MOST_PROBED: usize = 128;
const MOST_CUT: usize = 4;
/// A pair of reasons that leaves this few values is worth more than one reason that only trims a long list.
const DECISIVE: usize = 2;
const ANY: usize = usize::MAX;

/// One round of neighbourhoods.
struct Reach {
    /// How many local reasons each has.
    size: usize,
    /// Whether the sweeping reasons join them.
    sweeps: bool,
    /// Around how many unknowns one is tried.
    centres: usize,
}

const REACHES: [Reach; 3] = [
    Reach { size: 8, sweeps: false, centres: ANY },
    Reach { size: 40, sweeps: false, centres: ANY },
    Reach { size: 40, sweeps: true, centres: 16 },
];

/// A finding, and a group that forces it.
struct Forced {
    group: Group,
    finding: Finding,
}

/// A value that a group rules out.
struct Refutation {
    group: Group,
    var: VarId,
    value: i64,
}

/// What groups have been found to force.
#[derive(Default)]
pub(super) struct Memory {
    tried: FxHashMap<Group, Tried>,
    /// The larger groups that have forced something, and may force more, the smallest first.
    fruitful: Vec<Group>,
}

struct Tried {
    /// By the clock of the pencil marks.
    time: usize,
    findings: Vec<Finding>,
}

/// What one reason forces by itself.
pub(super) fn alone(position: &Position, memory: &mut Memory) -> Result<Option<Deduction>> {
    let live = live_reasons(position);
    memory.best(position, live.map(|reason| vec![reason]), ANY)?.map(|forced| forced.argued(position)).transpose()
}

pub(super) fn smallest(position: &Position, memory: &mut Memory) -> Result<Option<Deduction>> {
    find(position, memory)?.map(|forced| forced.argued(position)).transpose()
}

impl Forced {
    /// Its premises are all the marks of the group's unknowns.
    fn argued(self, position: &Position) -> Result<Deduction> {
        let Forced { group, finding } = self;
        let argument = Argument::new(position, &group);
        let cited = argument.citations(&finding)?;
        let carries = argument.carries(&cited)?;
        let mut premises = Vec::new();
        for var in sorted(group.iter().flat_map(|&reason| &position.reasons[reason].vars).copied()) {
            position.add_marks(var, &mut premises);
        }
        Ok(Deduction {
            premises,
            rules: group.clone(),
            conclusions: vec![Conclusion { var: finding.var, claim: Claim::Among(finding.values) }],
            cost: rating::group(group.len()),
            grounds: Grounds::Argument { carries, cited },
        })
    }
}

fn find(position: &Position, memory: &mut Memory) -> Result<Option<Forced>> {
    let live = live_reasons(position);
    let (local, sweeping): (Vec<usize>, Vec<usize>) = live.partition(|&reason| is_local(position, reason));
    for most_left in [DECISIVE, ANY] {
        let alone = local.iter().map(|&reason| vec![reason]);
        if let Some(forced) = memory.best(position, alone, most_left)? {
            return Ok(Some(forced));
        }
        let pairs = local.iter().flat_map(|&reason| pairs(position, reason));
        if let Some(forced) = memory.best(position, pairs, most_left)? {
            return Ok(Some(forced));
        }
    }
    let later = sweeping.iter().map(|&reason| vec![reason]).chain(memory.fruitful.clone());
    if let Some(forced) = memory.best(position, later, ANY)? {
        return Ok(Some(forced));
    }
    from_neighbourhoods(position, &sweeping, memory)
}

fn from_neighbourhoods(position: &Position, sweeping: &[usize], memory: &mut Memory) -> Result<Option<Forced>> {
    for Reach { size, sweeps, centres } in REACHES {
        if sweeps && sweeping.is_empty() {
            continue;
        }
        let joining = if sweeps { &sweeping[..sweeping.len().min(size)] } else { &[] };
        let around = |var| sorted(neighbourhood(position, var, size).chain(joining.iter().copied()));
        let neighbourhoods = position.open_vars().into_iter().take(centres).map(around);
        let found = memory.first_fruitful_wave(position, neighbourhoods, ANY)?;
        if let Some(group) = cut(position, &found)?
            && group.len() <= MOST_REASONS
        {
            let at = memory.fruitful.partition_point(|other| other.len() <= group.len());
            memory.fruitful.insert(at, group.clone());
            return memory.best(position, [group].into_iter(), ANY);
        }
    }
    Ok(None)
}

impl Memory {
    fn best(
        &mut self,
        position: &Position,
        groups: impl Iterator<Item = Group>,
        most_left: usize,
    ) -> Result<Option<Forced>> {
        Ok(self.first_fruitful_wave(position, groups, most_left)?.into_iter().next())
    }

    /// The findings of the first wave of groups that has any which leave few enough values, the fewest first.
    fn first_fruitful_wave(
        &mut self,
        position: &Position,
        mut groups: impl Iterator<Item = Group>,
        most_left: usize,
    ) -> Result<Vec<Forced>> {
        let mut found = Vec::new();
        while found.is_empty() {
            position.settings.budget.check()?;
            let wave: IndexSet<Group> = groups.by_ref().take(WAVE).collect();
            if wave.is_empty() {
                break;
            }
            self.refresh(position, &wave)?;
            for group in &wave {
                for finding in &self.tried[group].findings {
                    if finding.values.len() <= most_left {
                        found.push(Forced { group: group.clone(), finding: finding.clone() });
                    }
                }
            }
        }
        found.sort_by_key(|forced| forced.finding.values.len());
        Ok(found)
    }

    /// Tries the groups that are new, or whose pencil marks have changed.
    fn refresh(&mut self, position: &Position, wave: &IndexSet<Group>) -> Result<()> {
        let stale: Vec<&Group> = wave.iter().filter(|group| self.is_stale(position, group)).collect();
        let outcomes = position.settings.map(stale.clone(), |group| Argument::new(position, group).findings());
        for (group, findings) in stale.into_iter().zip(outcomes) {
            self.tried.insert(group.clone(), Tried { time: position.marks.clock(), findings: findings? });
        }
        Ok(())
    }

    fn is_stale(&self, position: &Position, group: &Group) -> bool {
        let Some(tried) = self.tried.get(group) else { return true };
        let mut vars = group.iter().flat_map(|&reason| &position.reasons[reason].vars);
        vars.any(|&var| position.marks.has_changed(var, tried.time))
    }
}

fn is_local(position: &Position, reason: usize) -> bool {
    position.reasons[reason].unknowns <= MOST_LOCAL
}

fn live_vars(position: &Position, reason: usize) -> impl Iterator<Item = VarId> {
    position.reasons[reason].vars.iter().copied().filter(|&var| !position.marks.is_placed(var))
}

fn local_reasons(position: &Position, var: VarId) -> impl Iterator<Item = usize> {
    position.reasons_of(var).iter().copied().filter(|&reason| is_local(position, reason))
}

/// Two reasons that meet in one unknown say no more than its pencil marks do, so a pair has to share two, or a
/// helper or a carry, which has no marks.
fn pairs(position: &Position, first: usize) -> Vec<Group> {
    let mut meetings = Vec::new();
    for var in live_vars(position, first) {
        let weight = if position.marks.stated(var).is_some() { 1 } else { 2 };
        for second in local_reasons(position, var).filter(|&second| second > first) {
            meetings.extend(std::iter::repeat_n(second, weight));
        }
    }
    meetings.sort_unstable();
    meetings.chunk_by(|a, b| a == b).filter(|run| run.len() > 1).map(|run| vec![first, run[0]]).collect()
}

/// The `size` local reasons that are nearest to a variable.
fn neighbourhood(position: &Position, var: VarId, size: usize) -> impl Iterator<Item = usize> {
    let mut seen = FxHashSet::default();
    let is_full = Cell::new(false);
    let is_new = |reason| {
        let is_new = !is_full.get() && seen.insert(reason);
        is_full.set(seen.len() == size);
        is_new
    };
    let adjoining = |reason, _| {
        let vars = live_vars(position, reason).take_while(|_| !is_full.get());
        vars.flat_map(|var| local_reasons(position, var))
    };
    let reached = breadth_first(local_reasons(position, var), is_new, adjoining);
    reached.into_iter().map(|(reason, _)| reason)
}

/// The smallest group that can be cut out of these and still force something. A value that presolve refutes has
/// a short argument against it, and is cheap to cut a group for, so many of those are compared.
fn cut(position: &Position, found: &[Forced]) -> Result<Option<Group>> {
    let refutations = found.iter().flat_map(|Forced { group, finding }| {
        finding.lost(position).map(|value| Refutation { group: group.clone(), var: finding.var, value })
    });
    let refutations: Vec<Refutation> = refutations.take(MOST_PROBED).collect();
    if refutations.is_empty() {
        let Some(Forced { group, finding }) = found.first() else { return Ok(None) };
        return shrink(group.clone(), |part| Argument::new(position, part).proves(Trust::All, finding)).map(Some);
    }

    let probed = position.settings.map(refutations, |refutation| refutation.cut_by_presolve(position));
    let mut probed = probed.into_iter().collect::<Result<Vec<_>>>()?;
    probed.sort_by_key(|refutation| refutation.group.len());
    probed.truncate(MOST_CUT);

    let groups = position.settings.map(probed, |refutation| refutation.cut_by_search(position));
    let groups = groups.into_iter().collect::<Result<Vec<_>>>()?;
    Ok(groups.into_iter().min_by_key(Vec::len))
}

impl Refutation {
    fn cut_by_presolve(self, position: &Position) -> Result<Refutation> {
        position.settings.budget.check()?;
        let refutes = |part: &[usize]| Argument::new(position, part).plainly_refutes(self.var, self.value);
        if !refutes(&self.group) {
            return Ok(self);
        }
        Ok(Refutation { group: shrink(self.group.clone(), |part| Ok(refutes(part)))?, ..self })
    }

    fn cut_by_search(self, position: &Position) -> Result<Group> {
        shrink(self.group, |part| Argument::new(position, part).refutes(Trust::All, self.var, self.value))
    }
}

fn live_reasons(position: &Position) -> impl Iterator<Item = usize> {
    (0..position.reasons.len()).filter(|&reason| live_vars(position, reason).next().is_some())
}
