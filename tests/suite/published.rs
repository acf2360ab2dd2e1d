//! Loops, bridges and rectangles against the published ones, where the corpus lies beside the project.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value;

use crate::oracle::board::{Board, Edge};

/// The larger puzzles are left to the corpus's own checker.
const MOST_CELLS: usize = 300;

fn tokens(grid: &Value) -> Vec<Vec<&str>> {
    grid.as_array().unwrap().iter().map(|row| row.as_str().unwrap().split(' ').collect()).collect()
}

fn for_each_puzzle(genre: &str, check: impl Fn(&Value, Board, &puzc::Solution)) {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/corpus");
    if !corpus.is_dir() {
        return eprintln!("skipped: there is no corpus at {}", corpus.display());
    }
    let mut checked = 0;
    for line in std::fs::read_to_string(corpus.join(format!("pencil/{genre}.jsonl"))).unwrap().lines() {
        let record: Value = serde_json::from_str(line).unwrap();
        let clues = tokens(&record["clues"]);
        let (board, clues) = (Board::new(clues.len(), clues[0].len()), clues.concat());
        if board.area() <= MOST_CELLS && record["unique"] == true {
            let puzzle = puzc::compile(&format!("{genre} {}", board.grid(|cell| clues[cell]))).unwrap();
            check(&record, board, &puzzle.solutions().next().unwrap().unwrap());
            checked += 1;
        }
    }
    assert!(checked > 0);
}

/// Compares lines between `points` one step at a time, as the corpus lists them.
fn assert_lines(record: &Value, points: Board, found: Vec<(Edge, i128)>) {
    let mut published = BTreeMap::new();
    for (key, step) in [("h_edges", 1), ("v_edges", points.width)] {
        for (row, counts) in tokens(&record[key]).into_iter().enumerate() {
            for (column, count) in counts.into_iter().enumerate().filter(|&(_, count)| count != "0") {
                let point = row * points.width + column;
                published.insert((point, point + step), count.parse().unwrap());
            }
        }
    }
    let mut steps = BTreeMap::new();
    for (span, count) in found {
        steps.extend(points.block(span).windows(2).map(|pair| ((pair[0], pair[1]), count)));
    }
    assert_eq!(steps, published, "{}", record["id"]);
}

#[test]
fn slitherlink_loops() {
    for_each_puzzle("slitherlink", |record, board, solution| {
        let corners = Board::new(board.height + 1, board.width + 1);
        assert_lines(record, corners, corners.used_edges(solution, "drawn"));
    });
}

#[test]
fn masyu_loops() {
    for_each_puzzle("masyu", |record, board, solution| {
        assert_lines(record, board, board.used_edges(solution, "drawn"))
    });
}

#[test]
fn hashi_bridges() {
    for_each_puzzle("hashi", |record, board, solution| {
        assert_lines(record, board, board.used_edges(solution, "bridges"))
    });
}

#[test]
fn shikaku_rectangles() {
    for_each_puzzle("shikaku", |record, board, solution| {
        let labels = tokens(&record["solution"]).concat();
        let like = |first: usize| board.cells().filter(|&cell| labels[cell] == labels[first]).collect::<Vec<_>>();
        let published: Vec<_> = board.cells().map(like).enumerate().filter(|(cell, piece)| piece[0] == *cell).collect();
        let found = board.edge_set(solution, "rectangle").into_iter().map(|piece| (piece.0, board.block(piece)));
        assert_eq!(Vec::from_iter(found), published, "{}", record["id"]);
    });
}
