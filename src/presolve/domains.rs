//! What is still possible for each variable: a bit set for a narrow domain, and bounds for a wide one.

use std::sync::Arc;

use crate::model::{Domain, VarId};

/// A variable has no value left.
pub(crate) struct Emptied;

/// Whether a domain fits in one bit set.
pub(super) fn is_narrow(domain: &Domain) -> bool {
    domain.ends().1 - domain.ends().0 < 64
}

#[derive(Clone, Copy)]
enum Slot {
    /// The value of bit 0. It is 0 wherever that fits, so that variables share it.
    Narrow(i64),
    Wide(usize),
}

#[derive(Clone)]
pub(crate) struct Domains {
    slots: Arc<[Slot]>,
    masks: Vec<u64>,
    wide: Vec<Domain>,
    /// The variables narrowed since this was last emptied.
    pub(super) changed: Vec<VarId>,
}

/// The positions of the set bits, from the lowest.
pub(super) fn bits(mut mask: u64) -> impl Iterator<Item = i64> + Clone {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros().into());
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

impl Domains {
    pub fn new(domains: &[Domain]) -> Domains {
        let (mut masks, mut wide) = (Vec::with_capacity(domains.len()), Vec::new());
        let slot = |domain: &Domain| {
            let (low, high) = domain.ends();
            let offset = if low >= 0 && high < 64 { 0 } else { low };
            if is_narrow(domain) {
                masks.push(domain.values().fold(0, |mask, value| mask | 1 << (value - offset)));
                return Slot::Narrow(offset);
            }
            masks.push(u64::MAX);
            wide.push(domain.clone());
            Slot::Wide(wide.len() - 1)
        };
        let slots = domains.iter().map(slot).collect();
        Domains { slots, masks, wide, changed: Vec::new() }
    }

    pub(super) fn copy_from(&mut self, other: &Domains) {
        self.masks.copy_from_slice(&other.masks);
        self.wide.clone_from(&other.wide);
        self.changed.clear();
    }

    pub fn len(&self) -> usize {
        self.masks.len()
    }

    pub(super) fn is_narrow(&self, var: VarId) -> bool {
        matches!(self.slots[var.index()], Slot::Narrow(_))
    }

    pub(super) fn mask(&self, var: VarId) -> u64 {
        self.masks[var.index()]
    }

    pub(super) fn offset(&self, var: VarId) -> i64 {
        if let Slot::Narrow(offset) = self.slots[var.index()] { offset } else { 0 }
    }

    pub fn ends(&self, var: VarId) -> (i64, i64) {
        match self.slots[var.index()] {
            Slot::Narrow(offset) => {
                let mask = self.mask(var);
                (offset + i64::from(mask.trailing_zeros()), offset + 63 - i64::from(mask.leading_zeros()))
            }
            Slot::Wide(at) => self.wide[at].ends(),
        }
    }

    pub fn value(&self, var: VarId) -> Option<i64> {
        let (low, high) = self.ends(var);
        (low == high).then_some(low)
    }

    /// The values of the first `count` variables, if each has only one.
    pub fn values(&self, count: usize) -> Option<Vec<i64>> {
        (0..count as u32).map(|var| self.value(VarId(var))).collect()
    }

    pub fn contains(&self, var: VarId, value: i64) -> bool {
        match self.slots[var.index()] {
            Slot::Narrow(offset) => {
                (offset..offset + 64).contains(&value) && self.mask(var) >> (value - offset) & 1 == 1
            }
            Slot::Wide(at) => self.wide[at].contains(value),
        }
    }

    pub fn domain(&self, var: VarId) -> Domain {
        let ((low, high), mask) = (self.ends(var), self.mask(var));
        match self.slots[var.index()] {
            Slot::Wide(at) => self.wide[at].clone(),
            Slot::Narrow(_) if i64::from(mask.count_ones()) == high - low + 1 => Domain::Range(low, high),
            Slot::Narrow(offset) => {
                let mut values = bits(mask);
                Domain::Set((0..mask.count_ones()).map(|_| offset + values.next().unwrap_or(0)).collect())
            }
        }
    }

    /// Keeps only some bits of a narrow variable.
    #[inline]
    pub fn keep(&mut self, var: VarId, bits: u64) -> Result<(), Emptied> {
        let mask = &mut self.masks[var.index()];
        if *mask & bits == 0 {
            return Err(Emptied);
        } else if *mask & !bits != 0 {
            *mask &= bits;
            self.changed.push(var);
        }
        Ok(())
    }

    /// Rules a value out, unless the variable is wide.
    pub fn remove(&mut self, var: VarId, value: i64) -> Result<(), Emptied> {
        let is_kept_track_of = self.is_narrow(var) && self.contains(var, value);
        if is_kept_track_of { self.keep(var, !(1 << (value - self.offset(var)))) } else { Ok(()) }
    }

    /// Keeps only the values of a domain, which for a wide variable lies within what it has.
    pub fn restrict(&mut self, var: VarId, domain: &Domain) -> Result<(), Emptied> {
        match self.slots[var.index()] {
            Slot::Narrow(offset) => self.keep(var, domain.values().fold(0, |mask, value| mask | 1 << (value - offset))),
            Slot::Wide(at) => {
                self.wide[at] = domain.clone();
                self.changed.push(var);
                Ok(())
            }
        }
    }

    pub fn clamp(&mut self, var: VarId, low: i64, high: i64) -> Result<(), Emptied> {
        let ends = self.ends(var);
        let (low, high) = (low.max(ends.0), high.min(ends.1));
        match self.slots[var.index()] {
            _ if low > high => return Err(Emptied),
            _ if (low, high) == ends => {}
            Slot::Narrow(offset) => self.keep(var, u64::MAX << (low - offset) & u64::MAX >> (63 - (high - offset)))?,
            Slot::Wide(at) => {
                self.wide[at] = match &self.wide[at] {
                    Domain::Range(..) => Domain::Range(low, high),
                    set => Domain::of(set.values().filter(|value| (low..=high).contains(value)).collect())
                        .ok_or(Emptied)?,
                };
                self.changed.push(var);
            }
        }
        Ok(())
    }
}
