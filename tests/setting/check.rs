//! `puzc check`.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::{answer, answers, items, puzc, puzzles};

fn clues(list: &Value) -> BTreeSet<String> {
    items(list).map(|clue| format!("`{}`", clue["text"].as_str().unwrap())).collect()
}

#[test]
fn conflicts_are_minimal_and_redundant_clues_are_exact() {
    let (puzzles, mut verdicts) = (puzzles::programs(300), [0; 3]);
    for (puzzle, answer) in puzzles.iter().zip(answers("check", &puzzles)) {
        let count_without = |clues: &BTreeSet<String>, gone: &str| {
            puzzle.solve(clues.iter().map(String::as_str).filter(|&clue| clue != gone), &puzzle.domains, 2).len()
        };
        let all: BTreeSet<String> = puzzle.rule_names().into_iter().map(Into::into).collect();
        let solutions = puzzle.solutions();
        let verdict = solutions.len().min(2);
        verdicts[verdict] += 1;
        assert_eq!(answer["status"], ["none", "unique", "multiple"][verdict], "{}", puzzle.text);
        match verdict {
            0 => {
                let conflict = clues(&answer["conflict"]);
                assert_eq!(count_without(&conflict, ""), 0, "{}", puzzle.text);
                assert!(conflict.iter().all(|clue| count_without(&conflict, clue) > 0), "{}", puzzle.text);
            }
            1 => {
                let spare = all.iter().filter(|clue| count_without(&all, clue) == 1).cloned().collect();
                assert_eq!(clues(&answer["redundant"]), spare, "{}", puzzle.text);
            }
            _ => {
                let value = |at: usize, name: &String| answer["solutions"][at]["values"][name].as_i64().unwrap();
                let shown = |at| puzzle.names.iter().map(|name| value(at, name)).collect();
                assert!(solutions.contains(&shown(0)) && solutions.contains(&shown(1)), "{}", puzzle.text);
                let differing: Vec<_> = puzzle.names.iter().filter(|name| value(0, name) != value(1, name)).collect();
                assert_eq!(answer["differences"], json!(differing));
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count >= 30), "{verdicts:?}");
}

#[test]
fn each_given_of_a_grid_is_a_clue() {
    let line = "1.3..4.2.1..43.1";
    let is_spare =
        |&at: &usize| puzzles::sudoku(&format!("{}.{}", &line[..at], &line[at + 1..]), 2).solutions().len() == 1;
    let spare = (0..line.len()).filter(|&at| &line[at..=at] != ".").filter(is_spare);
    let places: Vec<Value> = spare.map(|at| json!({"line": 1, "column": at + 1, "text": line[at..=at]})).collect();
    assert!(!places.is_empty());
    assert_eq!(answer("check", line)["redundant"], json!(places));
}

#[test]
fn a_repeated_given_is_shown_with_the_rule_that_it_breaks() {
    let ran = puzc(&["check", "-"], "sudoku {\n  1 . . 1\n  . 2 . .\n  . . . .\n  . . 3 .\n}\n");
    let expected = "\
No solution.

note: these 2 clues clash, and no fewer of them do
 --> -:2:3
  |
2 |   1 . . 1
  |   ^     ^
The rule broken:
  row 1
";
    assert_eq!((ran.code, ran.out.as_str(), ran.err.as_str()), (1, expected, ""));
}

#[test]
fn rules_that_clash_by_themselves_are_blamed_on_their_genre() {
    let answer =
        answer("check", "genre pair() { var x, y in 1..2; x < y, \"up\"; y < x, \"down\"; x > 0 }\npair\nx = 1");
    assert_eq!(answer["conflict"], json!([{"line": 2, "column": 1, "text": "pair"}]));
    assert_eq!(answer["rules"], json!(["up", "down"]));
}

#[test]
fn with_an_objective_only_the_best_are_solutions() {
    let unique = puzc(&["check", "--json", "-e", "var x, y in 1..9; x + y = 6; x < 8; maximize x * y"], "");
    assert_eq!((unique.code, clues(&unique.json()[0]["redundant"])), (0, ["`x < 8`".into()].into()));
    let tied = puzc(&["check", "--json", "-e", "var x, y in 1..9; x + y = 7; minimize x * y"], "");
    assert_eq!((tied.code, &tied.json()[0]["differences"]), (1, &json!(["x", "y"])));
}

#[test]
fn running_out_of_time_claims_nothing() {
    for command in ["check", "candidates", "explain", "generate"] {
        let ran = puzc(&[command, "--json", "--timeout", "0", "-e", "SEND + MORE = MONEY; M = 2"], "");
        let answer = &ran.json()[0];
        assert_eq!((ran.code, &answer["status"], answer.get("conflict")), (3, &json!("unknown"), None));
    }
}
