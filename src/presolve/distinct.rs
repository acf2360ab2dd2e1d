//! Narrowing by `distinct`: single candidates, hidden singles, locked candidates and subsets.
//!
//! A house is full when its variables have just as many values between them as there are variables, so that each
//! value must appear.

use rustc_hash::FxHashMap;

use super::domains::{Domains, Emptied};
use super::{FactKind, Plan};
use crate::model::VarId;

/// Whether the variables' bit sets can be compared with one another.
pub(super) fn is_comparable(vars: &[VarId], domains: &Domains) -> bool {
    vars.iter().all(|&var| domains.is_narrow(var) && domains.offset(var) == domains.offset(vars[0]))
}

fn union(vars: &[VarId], domains: &Domains) -> u64 {
    vars.iter().fold(0, |union, &var| union | domains.mask(var))
}

pub(super) fn singles(vars: &[VarId], domains: &mut Domains) -> Result<(), Emptied> {
    let (mut taken, mut once, mut twice, mut fixed) = (0u64, 0u64, 0, 0);
    for &var in vars {
        let mask = domains.mask(var);
        let is_fixed = mask & (mask - 1) == 0;
        taken |= if is_fixed { mask } else { 0 };
        fixed += u32::from(is_fixed);
        twice |= once & mask;
        once |= mask;
    }
    if taken.count_ones() < fixed || (once.count_ones() as usize) < vars.len() {
        return Err(Emptied);
    }
    let hidden = if once.count_ones() as usize == vars.len() { once & !twice & !taken } else { 0 };
    if hidden == 0 && taken & twice == 0 {
        return Ok(());
    }
    for &var in vars {
        let mask = domains.mask(var);
        match mask & hidden {
            _ if mask & (mask - 1) == 0 => {}
            0 => domains.keep(var, !taken)?,
            only if only.is_power_of_two() => domains.keep(var, only)?,
            _ => return Err(Emptied),
        }
    }
    Ok(())
}

/// Removes each value that no matching of variables to values uses, which covers every naked and hidden subset.
pub(super) fn subsets(vars: &[VarId], domains: &mut Domains) -> Result<(), Emptied> {
    let (mut open, mut masks, mut count) = ([VarId(0); 64], [0u64; 64], 0);
    for &var in vars.iter().filter(|&&var| !domains.mask(var).is_power_of_two()).take(64) {
        (open[count], masks[count]) = (var, domains.mask(var));
        count += 1;
    }
    if count < 3 {
        return Ok(());
    }
    let (mut owner, mut matched) = ([0u8; 64], 0u64);
    for var in 0..count {
        augment(var, &masks, &mut owner, &mut matched, &mut 0).then_some(()).ok_or(Emptied)?;
    }
    // reach[v]: the values that a chain of variables, each moving on to another of its values, leads to from v.
    let mut reach = [0u64; 64];
    let values = || super::domains::bits(matched).map(|value| value as usize);
    values().for_each(|value| reach[value] = masks[owner[value] as usize]);
    for through in values() {
        let onward = reach[through];
        values().for_each(|value| reach[value] |= if reach[value] >> through & 1 == 1 { onward } else { 0 });
    }
    let freeable = values().filter(|&value| reach[value] & !matched != 0).fold(!matched, |all, value| all | 1 << value);
    for own in values() {
        let in_cycle = values().filter(|&value| reach[value] >> own & 1 == 1).fold(0, |all, value| all | 1 << value);
        domains.keep(open[owner[own] as usize], freeable | in_cycle)?;
    }
    Ok(())
}

fn augment(var: usize, masks: &[u64; 64], owner: &mut [u8; 64], matched: &mut u64, tried: &mut u64) -> bool {
    let free = masks[var] & !*matched;
    let mut value = free.trailing_zeros() as usize;
    if free == 0 {
        loop {
            value = (masks[var] & !*tried).trailing_zeros() as usize;
            if value == 64 {
                return false;
            }
            *tried |= 1 << value;
            if augment(owner[value].into(), masks, owner, matched, tried) {
                break;
            }
        }
    }
    owner[value] = var as u8;
    *matched |= 1 << value;
    true
}

/// Two houses that share two or more variables.
pub(super) struct Overlap {
    shared: Vec<VarId>,
    rests: [Vec<VarId>; 2],
}

impl Overlap {
    pub fn all(plan: &Plan, domains: &Domains) -> Vec<Overlap> {
        /// Finding overlaps takes time in the square of the number of houses that a variable is in.
        const MOST_HOUSES: usize = 32;
        let mut overlaps = Vec::new();
        for (index, fact) in plan.facts.iter().enumerate() {
            let FactKind::Distinct(vars) = &fact.kind else { continue };
            if vars.len() < 3 || !is_comparable(vars, domains) {
                continue;
            }
            let mut shared: FxHashMap<u32, Vec<VarId>> = FxHashMap::default();
            for &var in vars.iter().filter(|&&var| plan.houses_of(var).len() <= MOST_HOUSES) {
                let later =
                    plan.houses_of(var).iter().filter(|&&house| house as usize > index && plan.house(house).len() > 2);
                later.for_each(|&house| shared.entry(house).or_default().push(var));
            }
            let mut shared: Vec<_> = shared.into_iter().filter(|(_, shared)| shared.len() > 1).collect();
            shared.sort_unstable();
            for (house, shared) in shared.into_iter().filter(|(house, _)| is_comparable(plan.house(*house), domains)) {
                let rest = |vars: &[VarId]| vars.iter().copied().filter(|var| !shared.contains(var)).collect();
                overlaps.push(Overlap { rests: [rest(vars), rest(plan.house(house))], shared });
            }
        }
        overlaps
    }

    /// A value that a full house can only have in the shared part leaves the rest of the other house.
    pub fn narrow(&self, domains: &mut Domains) -> Result<(), Emptied> {
        let (shared, rests) =
            (union(&self.shared, domains), [union(&self.rests[0], domains), union(&self.rests[1], domains)]);
        for (house, other) in [(0, 1), (1, 0)] {
            let locked = shared & !rests[house];
            if locked & rests[other] != 0
                && (shared | rests[house]).count_ones() as usize == self.shared.len() + self.rests[house].len()
            {
                self.rests[other].iter().try_for_each(|&var| domains.keep(var, !locked))?;
            }
        }
        Ok(())
    }
}
