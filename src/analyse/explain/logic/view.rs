//! The trail as it stood at some time, as the propagators on graphs see it.

use crate::sat::Lit;

pub(super) const UNASSIGNED: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    /// For each literal, its place on the trail.
    pub places: &'a [u32],
    /// Only the places before this count.
    pub time: u32,
    /// One more literal that holds.
    pub also: Lit,
}

impl View<'_> {
    #[inline]
    pub fn holds(&self, lit: Lit) -> bool {
        self.places[lit.code()] < self.time || lit == self.also
    }

    #[inline]
    pub fn may_hold(&self, lit: Lit) -> bool {
        !self.holds(!lit)
    }

    #[inline]
    pub fn is_open(&self, lit: Lit) -> bool {
        !self.holds(lit) && !self.holds(!lit)
    }
}
