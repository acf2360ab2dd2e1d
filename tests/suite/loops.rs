//! The library's loops that cross, have a direction or enclose cells, against brute force.

use std::collections::BTreeSet;

use crate::oracle::assert_read_solutions;
use crate::oracle::board::{Board, Edge, SIDES, edge};

type Line = BTreeSet<Edge>;

fn declared(board: Board, arrays: &str) -> String {
    let mut text = format!("let cells = block(r1c1, {})\n", board.name(board.area() - 1));
    for name in arrays.split(' ') {
        text += &format!("var {name}[edges(cells)] in bool\n");
    }
    text
}

fn rim(board: Board, first: usize, last: usize) -> Line {
    let block = board.block((first, last));
    let on_row = |(a, b): Edge| b == a + 1 && [first, last].iter().any(|&end| board.apart(a, end).0 == 0);
    let on_column = |(a, b): Edge| b != a + 1 && [first, last].iter().any(|&end| board.apart(a, end).1 == 0);
    let is_on_rim = |&(a, b): &Edge| block.contains(&a) && block.contains(&b) && (on_row((a, b)) || on_column((a, b)));
    board.edges().into_iter().filter(is_on_rim).collect()
}

/// Every line that meets each cell an even number of times: the sums, modulo 2, of the smallest squares.
fn closed_lines(board: Board) -> Vec<Line> {
    let mut lines = vec![Line::new()];
    for first in board.cells() {
        let Some(last) = board.step(first, (1, 1)) else { continue };
        let square = rim(board, first, last);
        lines.extend(lines.iter().map(|line| line ^ &square).collect::<Vec<_>>());
    }
    lines.split_off(1)
}

/// The steps of one round from an edge, going straight on wherever that is possible.
fn round(board: Board, line: &Line, start: Edge) -> Vec<(usize, usize)> {
    let mut steps = vec![start];
    loop {
        let (from, at) = steps[steps.len() - 1];
        let onward: Vec<usize> =
            board.neighbours(at).filter(|&to| to != from && line.contains(&edge(at, to))).collect();
        let to = onward.iter().copied().find(|to| from + to == 2 * at).unwrap_or(onward[0]);
        if (at, to) == start {
            return steps;
        }
        steps.push((at, to));
    }
}

fn first_round(board: Board, line: &Line) -> Vec<(usize, usize)> {
    round(board, line, *line.first().unwrap())
}

/// The edges of some steps, and those of them that run right or down.
fn directed(steps: &[(usize, usize)]) -> (Line, Line) {
    (steps.iter().map(|&(a, b)| edge(a, b)).collect(), steps.iter().copied().filter(|(a, b)| a < b).collect())
}

#[test]
fn loops_that_cross() {
    for board in [Board::new(1, 3), Board::new(2, 4), Board::new(3, 3), Board::new(3, 5), Board::new(4, 4)] {
        let mut lines = closed_lines(board);
        lines.retain(|line| first_round(board, line).len() == line.len());
        assert_eq!(lines.len() > board.loops().len(), board.height > 2);
        let text = declared(board, "drawn") + "crossing_loop(drawn)";
        assert_read_solutions(&text, lines, |found| board.edge_set(found, "drawn"));
    }
}

#[test]
fn loops_with_a_direction() {
    for board in [Board::new(1, 3), Board::new(2, 2), Board::new(3, 3), Board::new(3, 4)] {
        let mut expected = Vec::new();
        for line in board.loops() {
            let &(a, b) = line.first().unwrap();
            expected.extend([(a, b), (b, a)].map(|start| directed(&round(board, &line, start))));
        }
        let text = declared(board, "drawn forward") + "directed_loop(drawn, forward)";
        assert_read_solutions(&text, expected, |found| {
            (board.edge_set(found, "drawn"), board.edge_set(found, "forward"))
        });
    }
}

#[test]
fn a_jump_makes_a_directed_loop_a_path() {
    let board = Board::new(3, 3);
    for (start, goal) in [(0, 8), (7, 1), (4, 5), (5, 4)] {
        let mut expected = Vec::new();
        let mut paths = vec![vec![start]];
        while let Some(path) = paths.pop() {
            let at = path[path.len() - 1];
            if at == goal {
                expected.push(directed(&path.windows(2).map(|pair| (pair[0], pair[1])).collect::<Vec<_>>()));
                continue;
            }
            paths.extend(board.neighbours(at).filter(|to| !path.contains(to)).map(|to| [&path[..], &[to]].concat()));
        }
        let statement = format!("directed_loop(drawn, forward, jumps: [[{}]])", board.names(&[goal, start]));
        let text = declared(board, "drawn forward") + &statement;
        assert_read_solutions(&text, expected, |found| {
            (board.edge_set(found, "drawn"), board.edge_set(found, "forward"))
        });
    }
}

#[test]
fn loops_that_are_rectangles() {
    for board in [Board::new(2, 4), Board::new(3, 4), Board::new(4, 4)] {
        let is_rectangle = |steps: Vec<(usize, usize)>| {
            let line = directed(&steps).0;
            line == rim(board, line.first().unwrap().0, line.last().unwrap().1)
        };
        let mut lines = closed_lines(board);
        lines.retain(|line| line.iter().all(|&start| is_rectangle(round(board, line, start))));
        let text = declared(board, "drawn") + "rectangular_loops(cells, drawn)";
        assert_read_solutions(&text, lines, |found| board.edge_set(found, "drawn"));
    }
}

#[test]
fn cells_inside_and_outside_a_loop() {
    let board = Board::new(4, 4);
    for (inside, outside) in [(5, 10), (6, 0), (9, 7), (3, 5)] {
        // A ray that passes just below the centres of a row crosses the loop an odd number of times from inside.
        let is_inside = |line: &Line, cell: usize| {
            board.ray(cell, SIDES[1]).filter(|&left| line.contains(&(left, left + board.width))).count() % 2 == 1
        };
        let mut lines = board.loops();
        lines.retain(|line| line.iter().all(|&(a, b)| [inside, outside].iter().all(|&cell| cell != a && cell != b)));
        lines.retain(|line| is_inside(line, inside) && !is_inside(line, outside));
        let [inside, outside] = [inside, outside].map(|cell| board.name(cell));
        let text = declared(board, "drawn")
            + &format!("loop(drawn)\nnot visited({inside}, drawn)\nnot visited({outside}, drawn)\n")
            + &format!("encloses(cells, drawn, inside: [{inside}], outside: [{outside}])");
        assert_read_solutions(&text, lines, |found| board.edge_set(found, "drawn"));
    }
}
