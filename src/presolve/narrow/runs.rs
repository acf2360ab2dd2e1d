//! Narrowing by a line's runs: a cell keeps the values that lead into some live state of the automaton.

use crate::model::VarId;
use crate::plan::{Automaton, Domains, Emptied};

pub(super) fn narrow(cells: &[VarId], automaton: &Automaton, domains: &mut Domains) -> Result<(), Emptied> {
    let live = automaton.live_states(cells.len(), |cell, filled| domains.contains(cells[cell], filled.into()));
    for (&cell, states) in cells.iter().zip(&live[1..]) {
        let bit_if_possible =
            |filled: bool| u64::from(!(states & automaton.entered_by(filled)).is_zero()) << u8::from(filled);
        domains.keep(cell, bit_if_possible(false) | bit_if_possible(true))?;
    }
    Ok(())
}
