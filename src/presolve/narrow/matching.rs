//! Régin's algorithm for `distinct` ("A filtering algorithm for constraints of difference in CSPs", 1994), on bit sets.
//!
//! It removes each value that no matching of variables to values uses, which covers every naked and hidden subset.

use crate::model::VarId;
use crate::plan::{Domains, Emptied, bits};

/// Variables are positions in `masks`, and values are bits.
struct Matching {
    masks: [u64; 64],
    matched: u64,
    /// For each matched value, its variable.
    owner: [u8; 64],
}

impl Matching {
    /// Finds a value for a variable, by moving others on to values that have not been `tried`.
    fn augment(&mut self, var: usize, tried: &mut u64) -> bool {
        let free = self.masks[var] & !self.matched;
        if free != 0 {
            self.assign(var, free.trailing_zeros() as usize);
            return true;
        }
        while let Some(value) = bits(self.masks[var] & !*tried).next() {
            *tried |= 1 << value;
            if self.augment(self.owner[value as usize].into(), tried) {
                self.assign(var, value as usize);
                return true;
            }
        }
        false
    }

    fn assign(&mut self, var: usize, value: usize) {
        self.owner[value] = var as u8;
        self.matched |= 1 << value;
    }

    fn values(&self) -> impl Iterator<Item = usize> + use<> {
        bits(self.matched).map(|value| value as usize)
    }

    /// For each matched value, those that a chain of variables leads to, each moving on to another of its values.
    fn reach(&self) -> [u64; 64] {
        let mut reach = [0u64; 64];
        for value in self.values() {
            reach[value] = self.masks[self.owner[value] as usize];
        }
        for through in self.values() {
            let onward = reach[through];
            for value in self.values() {
                reach[value] |= if reach[value] >> through & 1 == 1 { onward } else { 0 };
            }
        }
        reach
    }
}

/// Only the variables that have no value yet are looked at.
pub(super) fn narrow(vars: &[VarId], domains: &mut Domains) -> Result<(), Emptied> {
    let mut matching = Matching { masks: [0; 64], matched: 0, owner: [0; 64] };
    let mut open = [VarId(0); 64];
    let mut count = 0;
    for &var in vars.iter().filter(|&&var| !domains.mask(var).is_power_of_two()).take(64) {
        open[count] = var;
        matching.masks[count] = domains.mask(var);
        count += 1;
    }
    if count < 3 {
        return Ok(());
    }
    for var in 0..count {
        if !matching.augment(var, &mut 0) {
            return Err(Emptied);
        }
    }

    // A variable can take another value if that is free, can be freed, or leads back to the variable's own.
    let reach = matching.reach();
    let mut freeable = !matching.matched;
    for value in matching.values() {
        freeable |= u64::from(reach[value] & !matching.matched != 0) << value;
    }
    for own in matching.values() {
        let mut leading_back = 0;
        for value in matching.values() {
            leading_back |= (reach[value] >> own & 1) << value;
        }
        domains.keep(open[matching.owner[own] as usize], freeable | leading_back)?;
    }
    Ok(())
}
