//! `prime` on a number with too many values for a table.
//!
//! A search states only that a prime has no small factor, and tests each model that it finds. An export has a
//! decision diagram over the number's bits, up to a limit.

use dashu_int::IBig;

use super::{Encoder, Purpose};
use crate::limits::EXPORTED_PRIMES;
use crate::model::{NodeId, number};
use crate::sat::Lit;
use crate::sat::lazy::Lazy;

const SMALL_PRIMES: [u8; 3] = [2, 3, 5];

impl Encoder<'_> {
    pub(super) fn is_prime(&mut self, id: NodeId) -> Lit {
        let (form, bounds) = (self.form(id), self.tight_bounds(id));
        if self.purpose == Purpose::Export {
            let count = usize::try_from(&bounds.high - &bounds.low + IBig::ONE).unwrap_or(usize::MAX);
            if let Err(error) = EXPORTED_PRIMES.check(count) {
                self.refusal =
                    Some(error.help("this constraint is too large to write out; `puzc solve` can still check it"));
                return Lit::FALSE;
            }
            let bits = self.add_in_binary(&form, &bounds);
            let leaves = (0..count).map(|above| Lit::constant(number::is_prime(&(&bounds.low + above)))).collect();
            return self.decision_diagram(&bits, leaves);
        }
        let (holds, (offset, bits)) = (self.fresh(), self.binary(id));
        for prime in SMALL_PRIMES.map(IBig::from) {
            let residue = self.residue(form.clone(), &prime);
            let (divides, is_itself) = (self.form_equals(&residue, &IBig::ZERO), self.node_equals(id, &prime));
            self.add([!holds, !divides, is_itself]);
        }
        let too_small = self.node_at_most(id, &IBig::ONE);
        self.add([!holds, !too_small]);
        self.encoding.lazy.push(Lazy::Prime { holds, offset, bits });
        holds
    }

    /// The leaf whose position the bits spell.
    fn decision_diagram(&mut self, bits: &[Lit], mut level: Vec<Lit>) -> Lit {
        for &bit in bits {
            let mut made = rustc_hash::FxHashMap::default();
            let node = |pair: &[Lit]| {
                let (low, high) = (pair[0], *pair.get(1).unwrap_or(&Lit::FALSE));
                *made.entry((low, high)).or_insert_with(|| self.mux(bit, high, low))
            };
            level = level.chunks(2).map(node).collect();
        }
        level[0]
    }
}
