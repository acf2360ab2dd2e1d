//! Narrowing by a sum: always by its bounds, and for a short equation by exactly which totals can be reached.

use smallvec::SmallVec;

use super::Linear;
use super::domains::{Domains, Emptied, bits};
use crate::model::VarId;

fn term_ends(domains: &Domains, (factor, var): (i64, VarId)) -> (i64, i64) {
    let (low, high) = domains.ends(var);
    if factor < 0 { (factor * high, factor * low) } else { (factor * low, factor * high) }
}

impl Linear {
    pub(super) fn narrow(&self, domains: &mut Domains) -> Result<(), Emptied> {
        let ends = self.terms.iter().map(|&term| term_ends(domains, term));
        let (least, most) = ends.fold((0, 0), |(least, most), (low, high)| (least + low, most + high));
        let (room_above, room_below) = (self.high - least, most - self.low);
        if room_above < 0 || room_below < 0 || self.low > self.high {
            return Err(Emptied);
        }
        let is_narrow = |&(_, var): &(i64, VarId)| domains.is_narrow(var);
        if self.low == self.high && room_above < 128 && self.terms.len() <= 16 && self.terms.iter().all(is_narrow) {
            return self.keep_reachable(domains, room_above as u32);
        }
        for &(factor, var) in &self.terms {
            let (low, high) = domains.ends(var);
            if factor.abs() * (high - low) > room_above.min(room_below) {
                let (rise, fall) = if factor > 0 { (room_above, room_below) } else { (room_below, room_above) };
                domains.clamp(var, high - fall / factor.abs(), low + rise / factor.abs())?;
            }
        }
        Ok(())
    }

    /// Totals are bit sets, counted from the least that the terms can make.
    fn keep_reachable(&self, domains: &mut Domains, target: u32) -> Result<(), Emptied> {
        let rises = |domains: &Domains, term @ (factor, var): (i64, VarId)| {
            let (least, offset) = (term_ends(domains, term).0, domains.offset(var));
            bits(domains.mask(var))
                .map(move |bit| (bit, factor * (bit + offset) - least))
                .filter(|&(_, rise)| rise < 128)
        };
        let mut before: SmallVec<[u128; 16]> = SmallVec::new();
        self.terms.iter().fold(1u128, |totals, &term| {
            before.push(totals);
            rises(domains, term).fold(0, |next, (_, rise)| next | totals << rise)
        });
        let mut wanted = 1u128 << target;
        for (&term, totals) in self.terms.iter().zip(before).rev() {
            let (mut supported, mut earlier) = (0, 0);
            for (bit, rise) in rises(domains, term).filter(|&(_, rise)| wanted >> rise & totals != 0) {
                supported |= 1 << bit;
                earlier |= wanted >> rise;
            }
            wanted = earlier;
            domains.keep(term.1, supported)?;
        }
        Ok(())
    }
}
