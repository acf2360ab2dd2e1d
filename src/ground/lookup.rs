//! Finds a constant among the items of a list.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::model::Moves;
use crate::model::key::{Key, Point};

/// An index of a list of constants.
pub(super) struct Lookup {
    positions: Positions,
    /// How many of the keys differ.
    pub different: usize,
    /// The union of `kind_bit` over the keys.
    pub kinds: u8,
    /// Whether some key holds a truth, and so equals a different key that holds a number.
    pub has_truth: bool,
}

/// Constants, each with its position as its number.
pub(super) type Numbered = IndexSet<Key, FxBuildHasher>;

/// An index of a list of an automaton's moves.
pub(super) struct MoveTable {
    pub states: Numbered,
    pub values: Numbered,
    /// Those of the values that are numbers, in ascending order, with their letters.
    pub numbers: Vec<(i64, u32)>,
    /// The union of `kind_bit` over the values.
    pub kinds: u8,
    pub moves: Arc<Moves>,
}

#[derive(PartialEq)]
enum Positions {
    Hashed(FxHashMap<Key, usize>),
    Raster(Raster),
}

/// A rectangle of points that are whole cells apart, each with its position if it has one.
#[derive(PartialEq)]
struct Raster {
    corner: Point,
    width: usize,
    positions: Vec<Option<u32>>,
}

impl Raster {
    /// An empty one with room for some points, unless they would fill too little of it.
    fn around(points: &[Point]) -> Option<Raster> {
        const MOST_PLACES_A_POINT: usize = 16;
        let mut corner = *points.first()?;
        let mut far = corner;
        for point in points {
            corner = Point { y: corner.y.min(point.y), x: corner.x.min(point.x) };
            far = Point { y: far.y.max(point.y), x: far.x.max(point.x) };
        }
        let width = far.x.abs_diff(corner.x) as usize / 2 + 1;
        let height = far.y.abs_diff(corner.y) as usize / 2 + 1;
        let area = width.checked_mul(height).filter(|&area| area <= MOST_PLACES_A_POINT * points.len())?;
        Some(Raster { corner, width, positions: vec![None; area] })
    }

    fn place(&self, point: Point) -> Option<usize> {
        let down = usize::try_from(point.y - self.corner.y).ok()?;
        let right = usize::try_from(point.x - self.corner.x).ok()?;
        let is_on_raster = down.is_multiple_of(2) && right.is_multiple_of(2) && right / 2 < self.width;
        let place = (down / 2).checked_mul(self.width)? + right / 2;
        (is_on_raster && place < self.positions.len()).then_some(place)
    }
}

impl Lookup {
    /// `None` if some key is missing.
    pub fn of_keys(keys: impl ExactSizeIterator<Item = Option<Key>>) -> Option<Lookup> {
        let mut positions = FxHashMap::default();
        positions.reserve(keys.len());
        let mut kinds = 0;
        let mut any_truth = false;
        for (at, key) in keys.enumerate() {
            let key = key?;
            kinds |= kind_bit(&key);
            any_truth |= has_truth(&key);
            positions.entry(key).or_insert(at);
        }
        Some(Lookup {
            different: positions.len(),
            positions: Positions::Hashed(positions),
            kinds,
            has_truth: any_truth,
        })
    }

    /// A quicker index for the cells of a grid. `None` for points that are scattered, or not whole cells apart.
    pub fn of_points(points: &[Point]) -> Option<Lookup> {
        let mut raster = Raster::around(points)?;
        let mut different = 0;
        for (&point, at) in points.iter().zip(0..) {
            let place = raster.place(point)?;
            if raster.positions[place].is_none() {
                raster.positions[place] = Some(at);
                different += 1;
            }
        }
        Some(Lookup { positions: Positions::Raster(raster), different, kinds: POINT_BIT, has_truth: false })
    }

    /// Where a key first stands.
    pub fn position(&self, key: &Key) -> Option<usize> {
        match (&self.positions, key) {
            (_, Key::Point(point)) => self.position_of_point(*point),
            (Positions::Hashed(positions), _) => positions.get(key).copied(),
            (Positions::Raster(_), _) => None,
        }
    }

    pub fn position_of_point(&self, point: Point) -> Option<usize> {
        match &self.positions {
            Positions::Hashed(positions) => positions.get(&Key::Point(point)).copied(),
            Positions::Raster(raster) => raster.positions[raster.place(point)?].map(|at| at as usize),
        }
    }

    /// Whether two lists without repeats are the same.
    pub fn has_same_positions(&self, other: &Lookup) -> bool {
        self.positions == other.positions
    }
}

pub(super) fn has_truth(key: &Key) -> bool {
    match key {
        Key::List(keys) => keys.iter().any(has_truth),
        _ => matches!(key, Key::Truth(_)),
    }
}

/// A key with numbers for its truths. Two of these are the same exactly where `=` holds.
pub(super) fn numeric(key: Key) -> Key {
    match key {
        Key::Truth(truth) => Key::Number(truth.into()),
        Key::List(ref keys) if has_truth(&key) => Key::List(keys.iter().cloned().map(numeric).collect()),
        _ => key,
    }
}

pub(super) const POINT_BIT: u8 = 8;

/// Keys may be compared with `=` if they have the same bit, and `none`, which has none, with anything.
pub(super) fn kind_bit(key: &Key) -> u8 {
    match key {
        Key::None => 0,
        Key::Number(_) | Key::Text(_) => 1,
        Key::Truth(_) => 2,
        Key::Symbol(_) => 4,
        Key::Point(_) => POINT_BIT,
        Key::Edge(..) => 16,
        Key::List(_) => 32,
    }
}
