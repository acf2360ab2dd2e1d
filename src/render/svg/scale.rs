//! Where the points of a grid lie on the paper.

use super::figure::Spot;
use crate::model::key::Point;

/// The side of a cell.
pub(crate) const CELL: f64 = 40.0;

pub(super) fn spot(point: Point) -> Spot {
    [point.x, point.y].map(|halves| f64::from(halves - 1) * CELL / 2.0)
}
