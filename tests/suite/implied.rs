//! Sums that lie across full houses, from which the encoder derives more sums, against backtracking.

use crate::oracle::board::{Board, along};
use crate::oracle::latin::Latin;
use crate::oracle::random::{Random, for_seeds};
use crate::oracle::{assert_solutions, joined};

/// Cuts a path that winds along the rows or the columns into pieces, and leaves some out.
fn pieces(random: &mut Random, board: Board) -> Vec<Vec<usize>> {
    let mut lines = if random.percent(50) { board.rows() } else { board.columns() };
    lines.iter_mut().step_by(2).for_each(|line| line.reverse());
    let (mut path, mut pieces) = (lines.concat(), Vec::new());
    while !path.is_empty() {
        let piece = path.split_off(path.len().saturating_sub(random.size(2..=7)));
        pieces.extend(Some(piece).filter(|_| random.percent(85)));
    }
    pieces
}

/// Some diagonals in both directions, which cross.
fn diagonals(random: &mut Random, board: Board) -> Vec<Vec<usize>> {
    let (width, last) = (board.width, board.width - 1);
    let diagonal = |(rises, at): (bool, usize)| {
        let column = |cell: usize| if rises { cell % width } else { last - cell % width };
        board.cells().filter(|&cell| cell / width + column(cell) == at).collect()
    };
    let all = [true, false].into_iter().flat_map(|rises| (1..2 * last).map(move |at| (rises, at)));
    random.sample(3..=2 * last, all).into_iter().map(diagonal).collect()
}

/// Checks sums of a Latin square whose values are `scale * digit + shift`. Now and then a total is wrong.
fn check_sums(random: &mut Random, size: usize, groups: fn(&mut Random, Board) -> Vec<Vec<usize>>) {
    let rules = Latin::new(size, |_, _| false);
    let (givens, grids) = rules.loose_givens(random, 600);
    let (scale, shift) = random.pick(&[(1, 0), (1, -1), (1, -3), (3, 10)]);
    let value = |digit: i128| scale * digit + shift;
    let mut grids: Vec<Vec<i128>> = grids.iter().map(|grid| grid.iter().copied().map(value).collect()).collect();
    let (board, witness) = (rules.board, random.pick(&grids));
    let unknowns = |cells: &[usize]| joined(cells.iter().map(|cell| format!("x[{cell}]")), ", ");

    let mut lines =
        vec![format!("var x[0..{}] in {{{}}}", board.area() - 1, joined((1..=size as i128).map(value), ", "))];
    lines.extend(board.lines().iter().map(|line| format!("distinct({})", unknowns(line))));
    let given = board.cells().filter(|&cell| givens[cell] != 0);
    lines.extend(given.map(|cell| format!("x[{cell}] = {}", value(givens[cell]))));
    for group in groups(random, board) {
        let total_in = |grid: &[i128]| along(grid, &group).iter().sum::<i128>();
        let total = total_in(&witness) + if random.percent(3) { scale } else { 0 };
        grids.retain(|grid| total_in(grid) == total);
        lines.push(format!("sum({}) = {total}", unknowns(&group)));
    }
    assert_solutions(&joined(lines, "\n"), grids);
}

#[test]
fn cages_that_nearly_tile_a_square() {
    for_seeds(30, |random| (4..=6).for_each(|size| check_sums(random, size, pieces)));
}

#[test]
fn diagonals_that_cross() {
    for_seeds(30, |random| (4..=6).for_each(|size| check_sums(random, size, diagonals)));
}

/// A sudoku with sums on the diagonals that lie one and two steps from the one that rises through its middle.
fn band(totals: [u32; 4]) -> String {
    let diagonals = ["r7c1..r1c7", "r8c1..r1c8", "r9c2..r2c9", "r9c3..r3c9"];
    let clues = totals.iter().zip(diagonals).map(|(total, cells)| format!("littlekiller({total}, {cells})"));
    format!("sudoku(size: 9)\n{}", joined(clues, "\n"))
}

#[test]
fn a_band_of_diagonals_is_taken_from_its_boxes() {
    // Less three boxes, they leave four triples that exceed three others by 89. That can be 96 - 18 at most.
    let puzzle = puzc::compile(&band([52, 60, 60, 52])).unwrap();
    assert_eq!(puzzle.count().unwrap(), 0);
}
