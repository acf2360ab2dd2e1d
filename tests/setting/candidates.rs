//! `puzc candidates`.

use serde_json::json;

use crate::{answer, answers, items, numbers, puzc, puzzles};

#[test]
fn candidates_are_exact() {
    let mut puzzles = puzzles::programs(300);
    puzzles.extend([["TWO", "TWO", "FOUR"], ["AB", "BA", "CC"], ["TO", "GO", "OUT"]].map(|words| puzzles::sum(&words)));
    for (puzzle, answer) in puzzles.iter().zip(answers("candidates", &puzzles)) {
        let found: Vec<Vec<i64>> = puzzle.names.iter().map(|name| numbers(&answer["candidates"][name])).collect();
        assert_eq!(found, puzzle.candidates(), "{}", puzzle.text);
    }
}

#[test]
fn a_sudoku_gets_pencil_marks() {
    let puzzle = puzzles::sudoku("12........1.....", 2);
    let answer = answer("candidates", &puzzle.text);
    assert_eq!(
        items(&answer["candidates"]["digit"]).flat_map(items).map(numbers).collect::<Vec<_>>(),
        puzzle.candidates()
    );
    assert!(puzc(&["candidates", "-"], &puzzle.text).out.contains("│ 234  34 │   1 234 │"));
}

#[test]
fn symbols_truths_and_vast_numbers_keep_their_kind() {
    let text = "var c in {red, green, blue}; c != green; var t in bool; var n in 0..10^30; n * 2 in 7..10";
    assert_eq!(
        answer("candidates", text)["candidates"],
        json!({"c": ["blue", "red"], "t": [false, true], "n": [4, 5]})
    );
}

#[test]
fn too_many_candidates_are_past_a_limit() {
    let ran = puzc(&["candidates", "-e", "var x in 1..10000"], "");
    assert_eq!((ran.code, ran.out.as_str()), (2, ""));
    assert!(ran.err.contains("past the limit of 5,000 candidates for one unknown"), "{}", ran.err);
}
