//! Files that have a meaning, but most likely not the intended one, and answers that could mislead.

use serde_json::json;

use crate::command::{Folder, pipe, run};

#[track_caller]
fn assert_warns(text: &str, count: u64, words: &str) {
    run(&["count", "-e", text]).exits(0).prints(&format!("{count}\n")).mentions("warning: ").mentions(words);
}

#[test]
fn a_statement_that_rules_nothing_out() {
    let message = "\
warning: this is true whatever the unknowns are, so it rules nothing out
 --> -e:1:18
  |
1 | sudoku(size: 4); r1c1 != r2c3
  |                  ^^^^^^^^^^^^
  |
  = help: the digit in a cell is `digit[r1c1]`
";
    run(&["count", "-e", "sudoku(size: 4); r1c1 != r2c3"]).prints("288\n").says(message);
    assert_warns("sudoku(size: 4); distinct(r1c1..r4c4)", 288, "rules nothing out");
    assert_warns("var pet in {cat, dog}; var hat in {red, blue}; pet != red", 4, "rules nothing out");
    assert_warns("var n in 1..3; for i in 3..4 { n <= i }", 3, "rules nothing out");
    run(&["count", "-e", "var n in 1..3; for i in 2..4 { n <= i }"]).prints("2\n").says("");
    let spare = run(&["check", "--json", "-e", "SEND + MORE = MONEY; M < 10"]).object()["redundant"].clone();
    assert_eq!(spare, json!([{"line": 1, "column": 22, "text": "M < 10"}]));
}

#[test]
fn a_line_that_is_given_by_its_ends() {
    assert_warns("sudoku(size: 4); thermo(r1c1, r1c4)", 144, "a run is written `r1c1..r1c4`");
    run(&["count", "-e", "sudoku(size: 4); thermo(r1c1..r1c4)"]).prints("12\n").says("");
}

#[test]
fn a_times_sign_without_spaces() {
    assert_warns("ABCDx4 = DCBA", 0, "this `x` is read as the letter X");
    run(&["count", "-e", "ABCD x 4 = DCBA"]).prints("1\n").says("");
    run(&["count", "-e", "sixty = forty + ten + ten"]).prints("1\n").says("");
}

#[test]
fn an_unknown_divided_by_a_constant_zero() {
    assert_warns("var n in 1..2; n % 0 = 1", 0, "this divides by zero");
    assert_warns("var n in 1..2; n ^ (-1) = 1", 0, "an exponent cannot be negative");
}

#[test]
fn lists_of_different_lengths_may_still_be_undefined() {
    run(&["count", "-e", "var n in 0..2; [1/n] != [1, 2]"]).prints("2\n");
}

#[test]
fn near_misses_get_the_right_hint() {
    for (text, hint) in [
        ("sudoku; anti-knight", "did you mean `antiknight`?"),
        ("sudoku; quad(12, block(r1c1, r2c2))", "as a list such as `[1, 2]`"),
        ("sudoku; arrow(r1c1..r1c3)", "its circle and then its shaft"),
        ("send + more = money; allow leading zeros", "`allow leading_zeros`"),
        ("var n in {1..3}", "without brackets"),
        ("c a formula\np cnf 2 1\n1 -2 0", "this is DIMACS CNF"),
    ] {
        run(&["count", "-e", text]).exits(2).mentions(hint);
    }
}

#[test]
fn a_caption_under_a_sudoku_is_not_the_total_of_a_sum() {
    let line = pipe(&["generate", "--one-line", "-"], "sudoku").out;
    let rows: String = (0..9).map(|row| format!("{}\n", &line[9 * row..9 * row + 9])).collect();
    let solved = pipe(&["solve", "--one-line", "-"], &line).out;
    for caption in ["EASY", "2024"] {
        pipe(&["solve", "--one-line", "-"], format!("{rows}---------\n{caption}\n")).exits(0).prints(&solved);
    }
    pipe(&["solve", "-"], format!("{line}{line}---\nEASY\n")).exits(0).prints(&solved.repeat(2));
    pipe(&["count", "-"], "1234\n1234\n1234\n1234\n----\nABCD\n").prints("1\n");
}

#[test]
fn a_number_that_sizes_an_island_is_never_spare() {
    let check = |text| run(&["check", "--json", "-e", text]).object();
    assert_eq!(check("nurikabe { 2 . . 1 }")["redundant"], json!([]));
    let clash = check("nurikabe { 3 . . 2 . }")["conflict"].clone();
    assert!(clash.as_array().unwrap().iter().all(|clue| clue["text"] == "3" || clue["text"] == "2"), "{clash}");
}

#[test]
fn whatever_generate_prints_has_one_solution() {
    for rules in ["sudoku(size: 6); antiking", "sudoku(box: [3, 2])", "var b in bool\n\n  1A\n+ 11\n----\n  23\n"] {
        for seed in ["0", "1", "2"] {
            let made = pipe(&["generate", "--one-line", "--seed", seed, "-"], rules).exits(0).out;
            pipe(&["count", "-"], made).prints("1\n");
        }
    }
    run(&["generate", "-e", "genre g { var x in 1..3 }; g; let x = 1"]).exits(2).prints("");
}

#[test]
fn a_remainder_is_explained_by_its_clue_and_not_by_columns() {
    let text = "var a, b, c in 1..9; number(a, b, c) % 11 = 0, \"across\"; square(number(a, b)), \"down\"; c > 5";
    let steps = run(&["explain", "-e", text]).exits(0).out;
    assert!(steps.contains("across") && !steps.contains("column"), "{steps}");
}

#[test]
fn candidates_are_sorted_whatever_the_order_of_the_domain() {
    let found = run(&["candidates", "--json", "-e", "var a in {r2c1, r1c1}; var b in {5, 1, none}"]).object();
    assert_eq!(found["candidates"], json!({"a": ["r1c1", "r2c1"], "b": [null, 1, 5]}));
}

#[test]
fn places_in_json_are_in_the_users_file() {
    let row = "[{},{},{},{}]";
    let dot = r#""difference":[{"cells":["R1C1","R3C3"]}]"#;
    let imported = format!("\n{{\"size\":4,\"grid\":[{}],{dot}}}", [row; 4].join(","));
    let error = pipe(&["solve", "--json", "-"], imported).exits(2).object()["error"].clone();
    assert_eq!((&error["line"], &error["column"]), (&json!(2), &json!(1)));
    let folder = Folder::new().with("lib.puz", "var x in 5..4").with("main.puz", "\nuse \"lib.puz\"");
    let clash = folder.run(&["check", "--json", "main.puz"]).exits(1).object()["conflict"].clone();
    assert_eq!(clash[0]["file"], "lib.puz");
    assert_eq!(run(&["export", "--json", "--each-line", "-e", "A = 1\nA = 2"]).exits(2).object()["status"], "error");
}

#[test]
fn the_outline_of_chosen_cells_goes_round_them() {
    let text = "var on[r1c1..r1c2] in bool; all(on); outline(c for c in on.indices if on[c])";
    let chosen = run(&["draw", "--solved", "-e", text]).exits(0).out;
    let corners = "[[1,1,1,3], [1,1,3,1], [3,1,3,3], [1,3,1,5], [1,5,3,5], [3,3,3,5]]";
    let lines = format!("for [a, b, c, d] in {corners} if all(on) {{ line(cell(a/2, b/2), cell(c/2, d/2)) }}");
    run(&["draw", "--solved", "-e", &format!("var on[r1c1..r1c2] in bool; all(on); {lines}")]).prints(&chosen);
}
