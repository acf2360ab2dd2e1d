//! Random numbers that belong to places, so that one corner of a puzzle can be drawn again while the rest stays.

use rustc_hash::FxHashMap;

use super::key::{Key, Point};

#[derive(Clone, Default)]
pub(crate) struct Luck {
    seed: u64,
    /// For each cell that has been drawn again, the number of that draw.
    redrawn: FxHashMap<Point, u64>,
    /// For each cell that has a partner under the symmetry that is wanted, the first of the two.
    firsts: FxHashMap<Point, Point>,
}

/// The finaliser of SplitMix64, which gives the same numbers on every machine.
fn mix(state: u64, more: u64) -> u64 {
    let mut bits = (state ^ more).wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

impl Luck {
    pub fn new(seed: u64, firsts: FxHashMap<Point, Point>) -> Luck {
        Luck { seed, redrawn: FxHashMap::default(), firsts }
    }

    pub fn redraw(&mut self, cell: Point, draw: u64) {
        self.redrawn.insert(cell, draw);
    }

    pub fn first_of_pair(&self, cell: Point) -> Point {
        self.firsts.get(&cell).copied().unwrap_or(cell)
    }

    /// Each series has numbers of its own.
    pub fn of(&self, series: u64, key: &Key) -> u64 {
        self.add(mix(self.seed, series), key)
    }

    fn add(&self, state: u64, key: &Key) -> u64 {
        let at = |state, point: Point| {
            let draw = self.redrawn.get(&Point { y: point.y & !1, x: point.x & !1 }).copied().unwrap_or(0);
            mix(mix(mix(state, point.y as u64), point.x as u64), draw)
        };
        match key {
            Key::Point(point) => at(state, *point),
            Key::Edge(a, b) => at(at(state, *a), *b),
            Key::List(keys) => keys.iter().fold(mix(state, 1), |state, key| self.add(state, key)),
            _ => key.to_string().bytes().fold(mix(state, 2), |state, byte| mix(state, byte.into())),
        }
    }
}
