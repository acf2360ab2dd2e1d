//! Constraints that are too large to write out, and are instead checked on each model that the solver finds.
//!
//! A model that breaks one gets a cut: a clause that every real solution satisfies and this model does not.

use dashu_int::{IBig, UBig};

use super::lit::{Assignment, Lit};
use super::network::Network;
use super::pieces::Pieces;
use crate::model::number;

pub(crate) enum Lazy {
    Connected(Network),
    Pieces(Pieces),
    /// `holds` says whether the offset plus the number in the bits is prime.
    Prime {
        holds: Lit,
        offset: IBig,
        bits: Vec<Lit>,
    },
}

impl Lazy {
    /// `settled` gives the truth of a literal that has the same one in every model.
    pub(super) fn cuts(&self, model: &Assignment, settled: impl Fn(Lit) -> Option<bool>, cuts: &mut Vec<Vec<Lit>>) {
        match self {
            Lazy::Connected(network) => network.cuts(model, settled, cuts),
            Lazy::Pieces(pieces) => pieces.cuts(model, settled, cuts),
            Lazy::Prime { holds, offset, bits } => {
                let mut value = UBig::ZERO;
                for (at, _) in bits.iter().enumerate().filter(|&(_, &bit)| model.holds(bit)) {
                    value.set_bit(at);
                }
                let is_prime = number::is_prime(&(offset + value));
                if is_prime != model.holds(*holds) {
                    let other_bits = bits.iter().map(|&bit| bit.when(!model.holds(bit)));
                    cuts.push(other_bits.chain([holds.when(is_prime)]).collect());
                }
            }
        }
    }
}
