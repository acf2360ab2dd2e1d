//! The boundary of a set of cells, as closed paths.
//!
//! Each path walks the outer sides with the cells on its right. Cells that meet only at a corner are walked apart.

use std::collections::BTreeSet;

use super::figure::{heading, moved, through};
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

/// Path data that ties the separate pieces of a cage together, each to the nearest cell of an earlier one.
pub(super) fn tethers(cells: &[Point], inset: f64) -> String {
    /// Finding the nearest cells takes the square of their number.
    const MOST_CELLS: usize = 400;
    if cells.len() > MOST_CELLS {
        return String::new();
    }
    let mut loose: BTreeSet<Point> = cells.iter().copied().collect();
    let mut tied: Vec<Point> = Vec::new();
    let mut path = String::new();
    while let Some(first) = loose.pop_first() {
        let mut piece = vec![first];
        let mut next = 0;
        while let Some(&cell) = piece.get(next) {
            let beside = [(-1, 0), (0, 1), (1, 0), (0, -1)].map(|(down, right)| cell.moved(down, right));
            piece.extend(beside.into_iter().filter(|other| loose.remove(other)));
            next += 1;
        }
        let pairs = tied.iter().flat_map(|&from| piece.iter().map(move |&to| (from, to)));
        if let Some((from, to)) = pairs.min_by_key(|(a, b)| i64::from(a.y - b.y).pow(2) + i64::from(a.x - b.x).pow(2)) {
            let way = heading(spot(from), spot(to));
            let to_border = (CELL / 2.0 - inset) / way[0].abs().max(way[1].abs());
            path += &through([moved(spot(from), way, to_border), moved(spot(to), way, -to_border)]);
        }
        tied.extend(piece);
    }
    path
}
