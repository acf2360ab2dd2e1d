//! `puzc explain`.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::brute::Puzzle;
use crate::{answer, answers, items, numbers, puzc, puzzles};

/// Asserts that each step follows from its reasons and the steps before it. Returns what the steps leave.
fn follow(puzzle: &Puzzle, answer: &Value) -> Vec<Vec<i64>> {
    let mut domains = puzzle.domains.clone();
    for step in items(&answer["steps"]) {
        let (var, values) = (puzzle.var(step["name"].as_str().unwrap()), numbers(&step["values"]));
        let mut because: Vec<&str> = items(&step["because"]).map(|reason| reason.as_str().unwrap()).collect();
        if step["technique"] == "search" {
            because = puzzle.rule_names().into_iter().collect();
        }
        assert!(because.iter().all(|reason| puzzle.rule_names().contains(reason)), "{step} in {}", puzzle.text);
        let (kept, lost): (Vec<i64>, Vec<i64>) = domains[var].iter().partition(|value| values.contains(value));
        assert!(kept == values && !lost.is_empty(), "{step} does not narrow, in {}", puzzle.text);
        for value in lost {
            domains[var] = vec![value];
            let against = puzzle.solve(because.iter().copied(), &domains, 1);
            assert!(against.is_empty(), "{step} does not follow, given {against:?} in {}", puzzle.text);
        }
        domains[var] = values;
    }
    domains.truncate(puzzle.names.len());
    domains
}

#[test]
fn steps_follow_from_their_reasons_and_end_at_what_is_forced() {
    let mut puzzles = puzzles::programs(300);
    puzzles.retain(|puzzle| !puzzle.solutions().is_empty());
    let mut techniques = BTreeSet::new();
    for (puzzle, answer) in puzzles.iter().zip(answers("explain", &puzzles)) {
        assert_eq!(follow(puzzle, &answer), puzzle.candidates(), "{}", puzzle.text);
        techniques.extend(items(&answer["steps"]).map(|step| step["technique"].to_string()));
    }
    assert!(techniques.len() >= 4, "{techniques:?}");
}

#[test]
fn a_sum_is_argued_by_columns() {
    for words in [["TO", "GO", "OUT"], ["TWO", "TWO", "FOUR"], ["EAT", "THAT", "APPLE"], ["AB", "BA", "CC"]] {
        let puzzle = puzzles::sum(&words);
        assert_eq!(follow(&puzzle, &answer("explain", &puzzle.text)), puzzle.candidates(), "{}", puzzle.text);
    }
}

#[test]
fn forty_ten_ten_goes_as_a_person_would() {
    let text = puzc(&["explain", "examples/forty-ten-ten.puz"], "").out;
    let claims =
        ["1. N is 0 or 5: the units column.", "N is 0: the units and tens columns", "E is 5", "O is 9", "I is 1"];
    let places = claims.map(|claim| text.find(claim).unwrap_or_else(|| panic!("no `{claim}` in\n{text}")));
    assert!(places.is_sorted(), "{text}");
}

#[test]
fn sudoku_steps_follow_from_their_houses() {
    let lines = puzc(&["generate", "-e", "sudoku(size: 6)", "-n", "40", "--one-line"], "").out;
    let puzzles: Vec<Puzzle> = lines.lines().map(|line| puzzles::sudoku(line, 2)).collect();
    for (puzzle, answer) in puzzles.iter().zip(answers("explain", &puzzles)) {
        assert_eq!(follow(puzzle, &answer), puzzle.candidates(), "{}", puzzle.text);
    }
}

#[test]
fn an_easy_sudoku_is_all_singles_and_one_step_is_a_hint() {
    let text = puzc(&["explain", "examples/sudoku.puz"], "").out;
    assert!(text.ends_with("Difficulty: easy. 51 steps: 51 by singles.\n"), "{text}");
    let hint = puzc(&["explain", "-n", "1", "examples/sudoku.puz"], "");
    assert_eq!((hint.code, hint.out.as_str()), (0, "1. r4c4 is 9: row 4, column 4 and box 5 hold the other eight.\n"));
}

#[test]
fn a_long_argument_is_called_one() {
    // Round an odd ring, no assignment alternates. No part of the ring shows that.
    let text = "var x[0..14], on in bool; for i in 0..14 { on => x[i] != x[(i + 1) % 15] }";
    let step = &answer("explain", text)["steps"][0];
    assert_eq!(step["text"], "on is false: no short argument was found, but a search of the whole puzzle shows it");
}

#[test]
fn the_steps_are_the_same_on_any_number_of_threads() {
    let on = |jobs| puzc(&["explain", "--jobs", jobs, "examples/zebra.puz"], "").out;
    assert_eq!(on("1"), on("3"));
}
