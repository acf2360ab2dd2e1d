//! Boards of other shapes, digits and regions.

use super::{Grids, boxes, different, fillings, sum};
use crate::oracle::all_differ;
use crate::oracle::board::{Board, SIDES, along};

#[test]
fn rectangles() {
    let wide = Board::new(2, 4);
    Grids::new(wide, "box: [2, 2]", 1..=4, &[wide.lines(), boxes(wide, 2, 2)].concat(), &[]).check_board();
    let tall = Board::new(6, 2);
    let houses = [tall.lines(), boxes(tall, 3, 2)].concat();
    Grids::new(tall, "box: [3, 2]", 1..=6, &houses, &[6, 1, 2]).check_board();
    Grids::new(Board::new(2, 3), "regions: \"none\"", 1..=3, &Board::new(2, 3).lines(), &[]).check_board();
}

#[test]
fn no_boxes() {
    Grids::latin(4, 4, 1..=4, &[2]).check_board();
}

#[test]
fn digits_from_zero() {
    Grids::four(0..=3, &[0]).check_board();
}

#[test]
fn more_digits_than_cells() {
    Grids::four(1..=5, &[5, 1, 2, 3, 2, 4, 1]).check_board();
    Grids::latin(2, 2, 3..=6, &[]).check_board();
    let board = Board::new(2, 3);
    let houses = [board.lines(), boxes(board, 2, 3)].concat();
    Grids::new(board, "box: [2, 3], digits: 0..6", 0..=6, &houses, &[0, 6]).check_board();
}

#[test]
fn no_rule_on_lines() {
    Grids::free(2, 2, 1..=3, &[]).check_board();
    let board = Board::new(2, 4);
    Grids::new(board, "box: [2, 2], latin: false", 1..=4, &boxes(board, 2, 2), &[3]).check_board();
}

/// Every way to cut a board into connected rooms of one area, numbered from 1 in the order of their first cells.
fn layouts(board: Board, area: usize) -> Vec<Vec<i128>> {
    let is_room =
        |&cells: &u32| cells.count_ones() as usize == area && board.groups(|at| cells >> at & 1 == 1).len() == 1;
    let rooms: Vec<u32> = (0..1 << board.area()).filter(is_room).collect();
    let mut layouts = vec![vec![0; board.area()]];
    for number in 1..=(board.area() / area) as i128 {
        let mut fuller = Vec::new();
        for layout in &layouts {
            let taken: u32 = board.cells().map(|cell| u32::from(layout[cell] != 0) << cell).sum();
            for room in rooms.iter().filter(|&room| room & taken == 0 && room >> taken.trailing_ones() & 1 == 1) {
                fuller.push(board.cells().map(|at| if room >> at & 1 == 1 { number } else { layout[at] }).collect());
            }
        }
        layouts = fuller;
    }
    layouts
}

fn chaos(board: Board, options: &str, area: usize, givens: &[i128]) -> Grids {
    let digits = 1..=board.width.max(board.height) as i128;
    let mut grids = Grids::new(board, &format!("regions: \"chaos\"{options}"), digits.clone(), &board.lines(), givens);
    let squares = fillings(board, digits, &board.lines(), givens);
    grids.all.clear();
    for layout in layouts(board, area) {
        let joined: Vec<i128> = board.edges().into_iter().map(|(a, b)| (layout[a] == layout[b]).into()).collect();
        for square in squares.iter().filter(|square| all_differ(&Vec::from_iter(square.iter().zip(&layout)))) {
            grids.all.push([&square[..], &layout, &joined].concat());
        }
    }
    grids
}

#[test]
fn chaos_construction() {
    assert_eq!(layouts(Board::new(4, 4), 4).len(), 117);
    chaos(Board::new(3, 3), "", 3, &[]).check_board();
    chaos(Board::new(2, 4), "", 4, &[1]).check_board();
    chaos(Board::new(4, 4), "", 4, &[2, 4, 1, 3]).check_board();
    chaos(Board::new(2, 3), ", box: [1, 2], digits: 1..3", 2, &[]).check_board();
}

#[test]
fn chaos_clues() {
    let board = Board::new(4, 4);
    let grids = chaos(board, "", 4, &[2, 4, 1, 3]);
    let is_with = |grid: &[i128], a: usize, b: usize| grid[16 + a] == grid[16 + b];
    let reach = |grid: &[i128], from: usize, arm: &[usize]| {
        arm.iter().take_while(|&&cell| is_with(grid, from, cell)).count() as i128
    };
    let among = |grid: &[i128], first: usize, cells: &[usize]| {
        cells.iter().filter(|&&cell| is_with(grid, first, cell)).count() as i128
    };
    let in_sight = |grid: &[i128]| sum(&SIDES.map(|way| reach(grid, 5, &Vec::from_iter(board.ray(5, way)))));
    grids.check("chaos_arrow(r2c2)", |grid| grid[5] == 1 + in_sight(grid));
    grids.check("chaos_arrow(r2c2, offset: 1)", |grid| grid[5] == in_sight(grid));
    grids.check("chaos_arrow(r4c4, arms: [[r2c1, r2c2, r3c2], [r2c1, r3c1]])", |grid| {
        grid[15] == 1 + reach(grid, 4, &[5, 9]) + reach(grid, 4, &[8])
    });
    grids.check("chaos_count(r3c1)", |grid| grid[8] == among(grid, 8, &board.block((4, 13))));
    grids.check("chaos_count(r3c3, r2c2, r1c1, r2c4, r3c2, offset: -1)", |grid| {
        grid[10] - 1 == among(grid, 5, &[5, 0, 7, 9])
    });
    grids.check("same_region(r1c1, r1c2) != same_region(r2c2, r3c3)", |grid| {
        is_with(grid, 0, 1) != is_with(grid, 5, 10)
    });
    let path = [4, 5, 6, 10];
    grids.check(&format!("regionsum({})", board.names(&path)), |grid| {
        different(path.chunk_by(|&a, &b| is_with(grid, a, b)).map(|stretch| sum(&along(grid, stretch)))) == 1
    });
}
