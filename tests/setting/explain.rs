//! `puzc explain`.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::brute::Puzzle;
use crate::{answer, answers, items, numbers, puzc, puzzles};

/// Asserts that each step follows from its reasons and its premises, and that each premise is what the steps before it
/// leave, less what one rule strikes out. Returns what the steps leave.
fn follow(puzzle: &Puzzle, answer: &Value) -> Vec<Vec<i64>> {
    let mut domains = puzzle.domains.clone();
    let var_of = |fact: &Value| puzzle.var(fact["name"].as_str().unwrap());
    let allows = |rules: &[&str], domains: &[Vec<i64>], var: usize, value| {
        let mut domains = domains.to_vec();
        domains[var] = vec![value];
        !puzzle.solve(rules.iter().copied(), &domains, 1).is_empty()
    };
    for step in items(&answer["steps"]) {
        let mut because: Vec<&str> = items(&step["because"]).map(|reason| reason.as_str().unwrap()).collect();
        if step["technique"] == "search" {
            because = puzzle.rule_names().into_iter().collect();
        }
        assert!(because.iter().all(|reason| puzzle.rule_names().contains(reason)), "{step} in {}", puzzle.text);
        assert_eq!(
            (&step["name"], &step["values"]),
            (&step["conclusions"][0]["name"], &step["conclusions"][0]["values"])
        );
        let mut granted = domains.clone();
        for premise in items(&step["premises"]) {
            granted[var_of(premise)] = numbers(&premise["values"]);
        }
        for fact in items(&step["premises"]).chain(items(&step["conclusions"])) {
            let (var, values) = (var_of(fact), numbers(&fact["values"]));
            let removed = fact.get("removed").map(numbers).unwrap_or_default();
            assert!(values.iter().all(|value| domains[var].contains(value)), "{step} widens, in {}", puzzle.text);
            for &value in domains[var].iter().filter(|value| !values.contains(value)) {
                let is_struck = || puzzle.rule_names().into_iter().any(|rule| !allows(&[rule], &domains, var, value));
                let is_out =
                    if removed.contains(&value) { !allows(&because, &granted, var, value) } else { is_struck() };
                assert!(is_out, "{step} does not rule out {value}, in {}", puzzle.text);
            }
        }
        for conclusion in items(&step["conclusions"]) {
            let values = numbers(&conclusion["values"]);
            assert!(values != domains[var_of(conclusion)], "{step} does not narrow, in {}", puzzle.text);
            domains[var_of(conclusion)] = values;
        }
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
    assert!(text.ends_with("Difficulty: easy, rating 1.00. 51 steps: 51 by singles.\n"), "{text}");
    let hint = puzc(&["explain", "-n", "1", "examples/sudoku.puz"], "");
    assert_eq!((hint.code, hint.out.as_str()), (0, "1. r4c4 is 9: row 4, column 4 and box 5 hold the other eight.\n"));
}

#[test]
fn a_case_may_need_another_inside_it() {
    // Round an odd ring, no assignment alternates. No part of the ring shows that.
    let text = "var x[0..14], on in bool; for i in 0..14 { on => x[i] != x[(i + 1) % 15] }";
    let answer = answer("explain", text);
    assert_eq!((&answer["steps"][0]["pattern"], &answer["difficulty"]), (&"nested chain".into(), &"very hard".into()));
    assert!(answer["steps"][0]["text"].as_str().unwrap().starts_with("on is false: suppose on is true; then x[0] is"));
}

#[test]
fn a_long_argument_is_called_one() {
    // Seven pigeons do not fit six holes, and no short case shows it.
    let text = "var x[1..7] in 1..6; var on in bool; for i in 1..7, j in 1..i - 1 { on => x[i] != x[j] }";
    let step = &answer("explain", text)["steps"][0];
    assert_eq!(step["text"], "on is false: no short argument was found, but a search of the whole puzzle shows it");
}

#[test]
fn a_loop_is_argued_in_its_own_words() {
    let steps = &answer("explain", include_str!("../../examples/slitherlink.puz"))["steps"];
    let text: String = items(steps).map(|step| format!("{}.\n", step["text"].as_str().unwrap())).collect();
    let lines = [
        "no line passes above, left of, right of or below r2c3: the 0 at r2c3.",
        "no line passes above r1c4: it would branch at the top left corner of r1c5.",
        "the line passes above r1c7: it cannot end at the top left corner of r1c7.",
        "no line passes above r4c4: it could not be part of one loop with the rest.",
        "the line passes right of r1c2: suppose no line passes right of r1c2; then no line passes above r2c2 (or it would \
         end or branch at the top left corner of r2c3); and then this cannot be met: the 3 at r1c2.",
    ];
    for line in lines {
        assert!(text.contains(line), "no `{line}` in\n{text}");
    }
}

#[test]
fn the_sea_is_argued_in_its_own_words() {
    let hint = |grid: &str| puzc(&["explain", "-n", "1", "-e", &format!("nurikabe {{\n{grid}\n}}")], "").out;
    assert_eq!(hint("2 . . ."), "1. r1c3 is sea: no island can reach it.\n");
    assert!(
        puzc(&["explain", "examples/nurikabe.puz"], "")
            .out
            .contains("r5c2 is sea: the sea has no other way to connect.")
    );
}

#[test]
fn the_steps_are_the_same_on_any_number_of_threads() {
    let on = |jobs| puzc(&["explain", "--jobs", jobs, "examples/zebra.puz"], "").out;
    assert_eq!(on("1"), on("3"));
}
