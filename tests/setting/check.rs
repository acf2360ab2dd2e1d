//! `puzc check`.

use std::collections::BTreeSet;

use chacha20::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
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

/// The solutions of a text, or `None` if it is refused.
fn solutions_of(text: &str) -> Option<Vec<Vec<(String, puzc::Value)>>> {
    Some(puzc::compile(text).ok()?.solutions().take(2).map(|solution| solution.unwrap().values()).collect())
}

/// Takes each spare clue out of the text, with `blank` in its place, and solves again. Returns how many there are.
fn delete_each_spare_clue(text: &str, blank: &str) -> usize {
    let (checked, solutions) = (answer("check", text), solutions_of(text));
    assert_eq!(checked["status"], "unique", "{text}");
    for clue in items(&checked["redundant"]) {
        let mut lines: Vec<String> = text.lines().map(Into::into).collect();
        let line = &mut lines[clue["line"].as_u64().unwrap() as usize - 1];
        let start = clue["column"].as_u64().unwrap() as usize - 1;
        line.replace_range(start..start + clue["text"].as_str().unwrap().len(), blank);
        assert_eq!(solutions_of(&lines.join("\n")), solutions, "without {clue} of\n{text}");
    }
    items(&checked["redundant"]).count()
}

/// Adds random clues to some rules, as long as a solution is left, until it is the only one.
fn made_unique(rules: &str, random: &mut ChaCha8Rng, clue: fn(&mut ChaCha8Rng) -> String) -> String {
    let mut text = rules.to_owned();
    loop {
        let longer = format!("{text}\n{}", clue(random));
        match solutions_of(&longer).map_or(0, |solutions| solutions.len()) {
            0 => {}
            1 => return longer,
            _ => text = longer,
        }
    }
}

#[test]
fn each_spare_statement_can_be_deleted() {
    let shapes = |random: &mut ChaCha8Rng| {
        let cell = format!("r{}c{}", random.random_range(1..=2), random.random_range(1..=3));
        let (size, most) = (random.random_range(0..=3), random.random_range(1..=4));
        let region = format!("region({cell}, [c for c in cs if s[c]], most: {most})");
        match random.random_range(0..5) {
            0 => format!("s[{cell}]"),
            1 => format!("len({region}) >= {size}"),
            2 => format!("let shape{size} = {region}"),
            3 => format!("count(s) >= {most}"),
            _ => format!("len({region}) = {size}"),
        }
    };
    let words = |random: &mut ChaCha8Rng| {
        let [a, b] = [(); 2].map(|()| ["A", "B", "C"][random.random_range(0..3)]);
        match random.random_range(0..3) {
            0 => format!("{a}{b} >= {}", random.random_range(0..12)),
            1 => format!("{a} <= {b}"),
            _ => format!("{a} != {}", random.random_range(0..4)),
        }
    };
    let mut spare = 0;
    for seed in 0..40 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let shaded = made_unique("let cs = block(r1c1, r2c3)\nvar s[cs] in bool", &mut random, shapes);
        spare += delete_each_spare_clue(&shaded, "");
        spare += delete_each_spare_clue(&made_unique("base 4\nA + B + C <= 6", &mut random, words), "");
    }
    assert!(spare > 100, "{spare}");
}

#[test]
fn each_spare_entry_can_be_blanked() {
    assert_eq!(delete_each_spare_clue("slitherlink {\n2 2\n2 2\n}", "."), 4);
    assert_eq!(delete_each_spare_clue("akari {\n. 2 .\n}", "#"), 1);
    assert_eq!(delete_each_spare_clue("nurikabe {\n1 . 1\n. . .\n}", "."), 0);
}

#[test]
fn a_clue_that_shapes_other_constraints_is_not_spare() {
    let limited = "let cs = block(r1c1, r1c3)\nvar s[cs] in bool\ns[r1c1] and s[r1c2]\n\
        len(region(r1c1, [c for c in cs if s[c]], most: 2)) = 2";
    let leading = "base 3\nA + B = 1\nAB >= 0";
    let shared = "genre g(board) { var x, y in 1..2; let top = board[r1c1]; y = top; x = 1; x = board[r1c1] }\ng { 1 }";
    for (text, spare) in [(limited, &["`s[r1c1] and s[r1c2]`"][..]), (leading, &[]), (shared, &[])] {
        assert_eq!(Vec::from_iter(clues(&answer("check", text)["redundant"])), spare, "{text}");
    }
}

#[test]
fn the_limit_of_a_region_clashes_as_part_of_its_clue() {
    let text = "let cs = block(r1c1, r1c3)\nvar s[cs] in bool\nall(s)\n\
        len(region(r1c1, [c for c in cs if s[c]], most: 2)) > 0";
    let checked = answer("check", text);
    assert_eq!(items(&checked["conflict"]).map(|clue| clue["line"].clone()).collect::<Vec<_>>(), [3, 4]);
}
