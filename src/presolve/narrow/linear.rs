//! Narrowing by a sum: always by its bounds, and for a short equation by exactly which totals can be reached.

use smallvec::SmallVec;

use crate::model::VarId;
use crate::plan::{Domains, Emptied, Linear, bits};

/// Totals are bit sets, counted from the least that the terms can make.
type Totals = u128;
const MOST_EXACT_TERMS: usize = 16;

fn term_ends(domains: &Domains, (factor, var): (i64, VarId)) -> (i64, i64) {
    let (low, high) = domains.ends(var);
    if factor < 0 { (factor * high, factor * low) } else { (factor * low, factor * high) }
}

pub(super) fn narrow(sum: &Linear, domains: &mut Domains) -> Result<(), Emptied> {
    let mut room_above = sum.high;
    let mut room_below = -sum.low;
    for &term in &sum.terms {
        let (low, high) = term_ends(domains, term);
        room_above -= low;
        room_below += high;
    }
    if room_above < 0 || room_below < 0 || sum.low > sum.high {
        return Err(Emptied);
    }
    let is_short = room_above < Totals::BITS.into() && sum.terms.len() <= MOST_EXACT_TERMS;
    if sum.low == sum.high && is_short && sum.terms.iter().all(|&(_, var)| domains.is_narrow(var)) {
        return keep_reachable(sum, domains, room_above as u32);
    }
    for &(factor, var) in &sum.terms {
        let (low, high) = domains.ends(var);
        if factor.abs() * (high - low) > room_above.min(room_below) {
            let (rise, fall) = if factor > 0 { (room_above, room_below) } else { (room_below, room_above) };
            domains.clamp(var, high - fall / factor.abs(), low + rise / factor.abs())?;
        }
    }
    Ok(())
}

/// For each value of a term, its bit and how far it lifts the total above the least.
fn rises(domains: &Domains, term @ (factor, var): (i64, VarId)) -> impl Iterator<Item = (i64, i64)> + use<> {
    let least = term_ends(domains, term).0;
    let offset = domains.offset(var);
    let all = bits(domains.mask(var)).map(move |bit| (bit, factor * (bit + offset) - least));
    all.filter(|&(_, rise)| rise < Totals::BITS.into())
}

/// Trick's dynamic programme: forwards for the totals that can be reached, and back for those that lead to the target.
fn keep_reachable(sum: &Linear, domains: &mut Domains, target: u32) -> Result<(), Emptied> {
    let mut before: SmallVec<[Totals; MOST_EXACT_TERMS]> = SmallVec::new();
    let mut reached: Totals = 1;
    for &term in &sum.terms {
        before.push(reached);
        reached = rises(domains, term).fold(0, |next, (_, rise)| next | reached << rise);
    }
    let mut wanted: Totals = 1 << target;
    for (&term, reached) in sum.terms.iter().zip(before).rev() {
        let mut supported = 0;
        let mut wanted_before = 0;
        for (bit, rise) in rises(domains, term) {
            if wanted >> rise & reached != 0 {
                supported |= 1 << bit;
                wanted_before |= wanted >> rise;
            }
        }
        wanted = wanted_before;
        domains.keep(term.1, supported)?;
    }
    Ok(())
}
