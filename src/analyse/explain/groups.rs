//! Looks for the smallest group of reasons that forces something.
//!
//! Every reason is tried alone, and then every pair that could say more than its halves. Larger groups are too many
//! to list, so each is cut out of the neighbourhood of an unknown, by leaving out all that it can do without.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::argument::{Argument, sorted};
use super::{Explainer, Finding};
use crate::analyse::shrink::shrink;
use crate::error::Result;
use crate::model::VarId;

/// Anything that takes more reasons than this is a long argument.
const MOST_REASONS: usize = 10;
/// A reason on more unknowns than this, such as "the line is one loop", is tried late and seldom.
const MOST_LOCAL: usize = 64;
/// Groups are tried this many at a time, and the best finding of the first fruitful wave is taken.
const WAVE: usize = 64;
/// How many reasons a neighbourhood has, whether the sweeping ones join them, and around how many unknowns it is tried.
const NEIGHBOURHOODS: [(usize, bool, usize); 3] = [(8, false, usize::MAX), (40, false, usize::MAX), (40, true, 16)];
/// How many values presolve tries to refute in a neighbourhood, and how many the solver then cuts a group for.
const MOST_PROBED: usize = 128;
const MOST_CUT: usize = 4;
/// A pair of reasons that leaves this few values is worth more than one reason that only trims a long list.
const DECISIVE: usize = 2;
const ANY: usize = usize::MAX;

type Group = Vec<usize>;

/// What groups have been found to force.
#[derive(Default)]
pub(super) struct Memory {
    /// With the time at which they were worked out.
    findings: FxHashMap<Group, (usize, Vec<Finding>)>,
    /// The larger groups that have forced something, and may force more.
    fruitful: Vec<Group>,
}

impl Explainer<'_> {
    pub(super) fn smallest_group(&self, memory: &mut Memory) -> Result<Option<(Group, Finding)>> {
        let live = || (0..self.reasons.len()).filter(|&reason| self.live_vars(reason).next().is_some());
        let local = || live().filter(|&reason| self.is_local(reason));
        let sweeping: Group = live().filter(|&reason| !self.is_local(reason)).collect();
        let alone = || Box::new(local().map(|reason| vec![reason]));
        let pairs = || Box::new(local().flat_map(|reason| self.pairs(reason)));
        let later = Box::new(sweeping.iter().map(|&reason| vec![reason]).chain(memory.fruitful.clone()));
        let tiers: [(Box<dyn Iterator<Item = Group>>, usize); 5] =
            [(alone(), DECISIVE), (pairs(), DECISIVE), (alone(), ANY), (pairs(), ANY), (later, ANY)];
        for (tier, most_left) in tiers {
            if let Some(found) = self.first_fruitful(tier, most_left, memory)?.into_iter().next() {
                return Ok(Some(found));
            }
        }
        for (size, sweeps, most) in NEIGHBOURHOODS.into_iter().filter(|stage| !stage.1 || !sweeping.is_empty()) {
            let more = if sweeps { &sweeping[..sweeping.len().min(size)] } else { &[] };
            let around = |var| sorted(self.neighbourhood(var, size).chain(more.iter().copied()));
            let found = self.first_fruitful(self.open_vars().into_iter().take(most).map(around), ANY, memory)?;
            if let Some(group) = self.cut(&found)?.filter(|group| group.len() <= MOST_REASONS) {
                memory
                    .fruitful
                    .insert(memory.fruitful.partition_point(|other| other.len() <= group.len()), group.clone());
                return Ok(self.first_fruitful([group].into_iter(), ANY, memory)?.into_iter().next());
            }
        }
        Ok(None)
    }

    fn is_local(&self, reason: usize) -> bool {
        self.reasons[reason].unknowns <= MOST_LOCAL
    }

    fn live_vars(&self, reason: usize) -> impl Iterator<Item = VarId> {
        self.reasons[reason].vars.iter().copied().filter(|&var| !self.marks.is_placed(var))
    }

    fn local_reasons(&self, var: VarId) -> impl Iterator<Item = usize> {
        self.reasons_of[var.index()].iter().copied().filter(|&reason| self.is_local(reason))
    }

    /// Two reasons that meet in one unknown say no more than its pencil marks do, so a pair has to share two, or a
    /// helper or a carry, which has no marks.
    fn pairs(&self, first: usize) -> Vec<Group> {
        let weight = |var| if self.marks.left(var).is_some() { 1 } else { 2 };
        let meetings =
            self.live_vars(first).flat_map(|var| (0..weight(var)).flat_map(move |_| self.local_reasons(var)));
        let mut others: Vec<usize> = meetings.filter(|&other| other > first).collect();
        others.sort_unstable();
        others.chunk_by(|a, b| a == b).filter(|run| run.len() > 1).map(|run| vec![first, run[0]]).collect()
    }

    /// The reasons nearest to a variable.
    fn neighbourhood(&self, var: VarId, size: usize) -> impl Iterator<Item = usize> {
        let (mut reasons, mut reached): (IndexSet<usize>, _) = (self.local_reasons(var).collect(), 0);
        while let Some(&reason) = reasons.get_index(reached).filter(|_| reasons.len() < size) {
            reached += 1;
            reasons.extend(self.live_vars(reason).flat_map(|var| self.local_reasons(var)));
        }
        reasons.into_iter().take(size)
    }

    /// The findings of the first wave of groups that has any which leave few enough values, the fewest first.
    fn first_fruitful(
        &self,
        mut groups: impl Iterator<Item = Group>,
        most_left: usize,
        memory: &mut Memory,
    ) -> Result<Vec<(Group, Finding)>> {
        loop {
            self.settings.budget.check()?;
            let wave: IndexSet<Group> = groups.by_ref().take(WAVE).collect();
            let is_stale = |group: &&Group| {
                let mut vars = group.iter().flat_map(|&reason| &self.reasons[reason].vars);
                memory.findings.get(*group).is_none_or(|(time, _)| vars.any(|&var| self.marks.has_changed(var, *time)))
            };
            let stale: Vec<&Group> = wave.iter().filter(is_stale).collect();
            for (group, findings) in self.settings.map(stale, |group| (group, Argument::new(self, group).findings())) {
                memory.findings.insert(group.clone(), (self.marks.clock, findings?));
            }
            let each =
                wave.iter().flat_map(|group| memory.findings[group].1.iter().map(move |finding| (group, finding)));
            let mut found: Vec<_> = each.map(|(group, finding)| (group.clone(), finding.clone())).collect();
            found.retain(|(_, finding)| finding.values.len() <= most_left);
            found.sort_by_key(|(_, finding)| finding.values.len());
            if wave.is_empty() || !found.is_empty() {
                return Ok(found);
            }
        }
    }

    /// The smallest group that can be cut out of these and still force something. A value that presolve refutes has
    /// a short argument against it, and is cheap to cut a group for, so many of those are compared.
    fn cut(&self, found: &[(Group, Finding)]) -> Result<Option<Group>> {
        let listed = found.iter().filter_map(|(group, finding)| Some((group, finding, self.listed(finding.var)?)));
        let lost = listed.flat_map(|(group, Finding { var, values }, left)| {
            left.values().filter(move |value| !values.contains(value)).map(move |value| (group, *var, value))
        });
        let lost: Vec<(&Group, VarId, i64)> = lost.take(MOST_PROBED).collect();
        let probed = self.settings.map(lost.clone(), |(group, var, value)| {
            self.settings.budget.check()?;
            let refutes = |group: &[usize]| Ok(Argument::new(self, group).plainly_refutes(var, value));
            Ok((if refutes(group)? { shrink(group.clone(), refutes)? } else { group.clone() }, var, value))
        });
        let mut probed = probed.into_iter().collect::<Result<Vec<_>>>()?;
        probed.sort_by_key(|(group, ..)| group.len());
        probed.truncate(MOST_CUT);
        let mut groups = self.settings.map(probed, |(group, var, value)| {
            shrink(group, |group| Argument::new(self, group).refutes(None, var, value))
        });
        if let Some((group, finding)) = found.first().filter(|_| lost.is_empty()) {
            groups.push(shrink(group.clone(), |group| Argument::new(self, group).proves(None, finding)));
        }
        Ok(groups.into_iter().collect::<Result<Vec<_>>>()?.into_iter().min_by_key(Vec::len))
    }
}
