//! What is still possible for each variable: a bit set for a narrow domain, and bounds for a wide one.

use std::sync::Arc;

use crate::model::{Domain, VarId};

/// A variable has no value left.
pub(crate) struct Emptied;

/// Whether a domain fits in one bit set.
pub(crate) fn is_narrow(domain: &Domain) -> bool {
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
    pub changed: Vec<VarId>,
}

/// The positions of the set bits, from the lowest.
pub(crate) fn bits(mut mask: u64) -> impl Iterator<Item = i64> + Clone {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros().into());
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

fn mask_of(domain: &Domain, offset: i64) -> u64 {
    domain.values().fold(0, |mask, value| mask | 1 << (value - offset))
}

impl Domains {
    pub fn new(domains: &[Domain]) -> Domains {
        let mut slots = Vec::with_capacity(domains.len());
        let mut masks = Vec::with_capacity(domains.len());
        let mut wide = Vec::new();
        for domain in domains {
            if is_narrow(domain) {
                let (low, high) = domain.ends();
                let offset = if low >= 0 && high < 64 { 0 } else { low };
                slots.push(Slot::Narrow(offset));
                masks.push(mask_of(domain, offset));
            } else {
                slots.push(Slot::Wide(wide.len()));
                masks.push(u64::MAX);
                wide.push(domain.clone());
            }
        }
        Domains { slots: slots.into(), masks, wide, changed: Vec::new() }
    }

    pub fn copy_from(&mut self, other: &Domains) {
        self.masks.copy_from_slice(&other.masks);
        self.wide.clone_from(&other.wide);
        self.changed.clear();
    }

    pub fn len(&self) -> usize {
        self.masks.len()
    }

    pub fn is_narrow(&self, var: VarId) -> bool {
        matches!(self.slots[var.index()], Slot::Narrow(_))
    }

    /// The bit set of each variable. That of a wide one is full.
    pub fn masks(&self) -> &[u64] {
        &self.masks
    }

    pub fn mask(&self, var: VarId) -> u64 {
        self.masks[var.index()]
    }

    pub fn offset(&self, var: VarId) -> i64 {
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

    #[inline]
    pub fn value(&self, var: VarId) -> Option<i64> {
        let mask = self.mask(var);
        match self.slots[var.index()] {
            Slot::Narrow(offset) => mask.is_power_of_two().then(|| offset + i64::from(mask.trailing_zeros())),
            Slot::Wide(at) => {
                let (low, high) = self.wide[at].ends();
                (low == high).then_some(low)
            }
        }
    }

    /// Whether each variable has only one value.
    pub fn are_settled(&self) -> bool {
        (0..self.len() as u32).all(|var| self.value(VarId(var)).is_some())
    }

    /// The values of the first `count` variables, if each has only one.
    pub fn values(&self, count: usize) -> Option<Vec<i64>> {
        let mut values = Vec::with_capacity(count);
        for var in 0..count as u32 {
            values.push(self.value(VarId(var))?);
        }
        Some(values)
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
        let (low, high) = self.ends(var);
        let mask = self.mask(var);
        match self.slots[var.index()] {
            Slot::Wide(at) => self.wide[at].clone(),
            Slot::Narrow(_) if i64::from(mask.count_ones()) == high - low + 1 => Domain::Range(low, high),
            Slot::Narrow(offset) => {
                let mut values = bits(mask);
                // A range has an exact length, so the values are collected in one allocation.
                let values = (0..mask.count_ones()).map(|_| offset + values.next().expect("a bit for each value"));
                Domain::Set(values.collect())
            }
        }
    }

    pub fn size(&self, var: VarId) -> u64 {
        match self.slots[var.index()] {
            Slot::Narrow(_) => self.mask(var).count_ones().into(),
            Slot::Wide(at) => self.wide[at].size(),
        }
    }

    /// Whether a variable's values are small enough that totals of them cannot overflow.
    pub fn is_modest(&self, var: VarId) -> bool {
        const LARGEST: i64 = 1 << 32;
        let (low, high) = self.ends(var);
        -LARGEST < low && high < LARGEST
    }

    /// The values that some variables may take, in ascending order, if they are modest and as few as the digits
    /// of the largest base.
    pub fn digits_of(&self, vars: impl IntoIterator<Item = VarId>) -> Option<Vec<i64>> {
        const MOST_DIGITS: usize = 36;
        let mut digits = Vec::new();
        for var in vars {
            if self.size(var) > MOST_DIGITS as u64 || !self.is_modest(var) {
                return None;
            }
            digits.extend(self.domain(var).values());
        }
        digits.sort_unstable();
        digits.dedup();
        (digits.len() <= MOST_DIGITS).then_some(digits)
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

    /// Takes some bits from a narrow variable, and gives those that are left. It is not listed as `changed`.
    #[inline]
    pub fn strike(&mut self, var: VarId, bits: u64) -> Result<u64, Emptied> {
        let mask = &mut self.masks[var.index()];
        if *mask & !bits == 0 {
            return Err(Emptied);
        }
        *mask &= !bits;
        Ok(*mask)
    }

    /// Rules a value out, unless the variable is wide.
    pub fn remove(&mut self, var: VarId, value: i64) -> Result<(), Emptied> {
        if self.is_narrow(var) && self.contains(var, value) {
            self.keep(var, !(1 << (value - self.offset(var))))?;
        }
        Ok(())
    }

    /// Keeps only the values of a domain, which for a wide variable lies within what it has.
    pub fn restrict(&mut self, var: VarId, domain: &Domain) -> Result<(), Emptied> {
        match self.slots[var.index()] {
            Slot::Narrow(offset) => self.keep(var, mask_of(domain, offset)),
            Slot::Wide(at) => {
                self.wide[at] = domain.clone();
                self.changed.push(var);
                Ok(())
            }
        }
    }

    pub fn clamp(&mut self, var: VarId, low: i64, high: i64) -> Result<(), Emptied> {
        let ends = self.ends(var);
        let low = low.max(ends.0);
        let high = high.min(ends.1);
        match self.slots[var.index()] {
            _ if low > high => return Err(Emptied),
            _ if (low, high) == ends => {}
            Slot::Narrow(offset) => {
                let from_low = u64::MAX << (low - offset);
                let up_to_high = u64::MAX >> (63 - (high - offset));
                self.keep(var, from_low & up_to_high)?;
            }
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
