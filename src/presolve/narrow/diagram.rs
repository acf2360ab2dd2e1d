//! Narrowing by a decision diagram: a variable keeps the values of its layer's live edges.

use smallvec::{SmallVec, smallvec};

use crate::plan::{Diagram, Domains, Emptied, bits};

pub(super) fn narrow(diagram: &Diagram, domains: &mut Domains) -> Result<(), Emptied> {
    let mut ranks: SmallVec<[u64; 16]> = smallvec![0; diagram.vars.len()];
    diagram.for_each_live_edge(domains, |layer, edge| ranks[layer] |= 1 << edge.rank);
    for (&var, ranks) in diagram.vars.iter().zip(ranks) {
        let mut supported = 0;
        for rank in bits(ranks) {
            supported |= 1 << (diagram.values[rank as usize] - domains.offset(var));
        }
        domains.keep(var, supported)?;
    }
    Ok(())
}
