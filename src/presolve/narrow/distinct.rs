//! Narrowing by `distinct`: a placed value leaves the other variables, and in a full house a value with one place
//! goes there. Solvers call these naked and hidden singles.

use crate::model::VarId;
use crate::plan::{Domains, Emptied};

/// Whether the variables' bit sets can be compared with one another.
pub(super) fn is_comparable(vars: &[VarId], domains: &Domains) -> bool {
    vars.iter().all(|&var| domains.is_narrow(var) && domains.offset(var) == domains.offset(vars[0]))
}

pub(super) fn narrow(vars: &[VarId], domains: &mut Domains) -> Result<(), Emptied> {
    let mut placed = 0u64;
    let mut placed_vars = 0;
    let mut seen_once = 0u64;
    let mut seen_twice = 0u64;
    for &var in vars {
        let mask = domains.mask(var);
        let is_placed = mask & (mask - 1) == 0;
        placed |= if is_placed { mask } else { 0 };
        placed_vars += u32::from(is_placed);
        seen_twice |= seen_once & mask;
        seen_once |= mask;
    }
    let values = seen_once.count_ones() as usize;
    if placed.count_ones() < placed_vars || values < vars.len() {
        return Err(Emptied);
    }
    let hidden = if values == vars.len() { seen_once & !seen_twice & !placed } else { 0 };
    if hidden == 0 && placed & seen_twice == 0 {
        return Ok(());
    }
    for &var in vars {
        let mask = domains.mask(var);
        match mask & hidden {
            _ if mask & (mask - 1) == 0 => {}
            0 => domains.keep(var, !placed)?,
            only if only.is_power_of_two() => domains.keep(var, only)?,
            _ => return Err(Emptied),
        }
    }
    Ok(())
}
