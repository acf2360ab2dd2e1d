//! The boundary of a set of cells, as closed paths.
//!
//! Each path walks the outer sides with the cells on its right. Cells that meet only at a corner are walked apart.

use std::collections::BTreeSet;

use super::figure::through;
use super::scale::{CELL, spot};
use crate::model::key::Point;
use crate::render::marks::outer_sides;

/// Path data for a boundary that is drawn `inset` inside the cells.
pub(super) fn around(cells: &[Point], inset: f64) -> String {
    let sides: BTreeSet<_> = outer_sides(cells).into_iter().collect();
    let (mut unwalked, mut path) = (sides.clone(), String::new());
    while let Some(&(mut side)) = unwalked.first() {
        let mut corners = Vec::new();
        while unwalked.remove(&side) {
            let (cell, out @ (down, right)) = side;
            let (along, ahead) = ((right, -down), cell.moved(right, -down));
            let corner = |forward: f64| {
                let ([x, y], outward) = (spot(cell), CELL / 2.0 - inset);
                let (down, right) = (f64::from(down), f64::from(right));
                [x + right * outward - down * forward, y + down * outward + right * forward]
            };
            side = if sides.contains(&(cell, along)) {
                corners.push(corner(CELL / 2.0 - inset));
                (cell, along)
            } else if sides.contains(&(ahead, out)) {
                (ahead, out)
            } else {
                corners.push(corner(CELL / 2.0 + inset));
                (ahead.moved(down, right), (-right, down))
            };
        }
        path += &(through(corners) + "z");
    }
    path
}
