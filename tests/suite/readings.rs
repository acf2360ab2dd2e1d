//! Inputs that are easy to misread or to answer at the wrong place, each with its right answer.

use serde_json::{Value, json};

use crate::command::{Folder, pipe, run};

fn count(text: &str) -> u64 {
    puzc::compile(text).unwrap().count().unwrap()
}

fn refusal(text: &str) -> (String, Option<(usize, usize)>) {
    let error = puzc::compile(text).unwrap_err();
    (error.message().to_owned(), error.position())
}

fn parsed(out: &str) -> Value {
    serde_json::from_str(out).unwrap()
}

#[test]
fn a_set_holds_the_value_of_an_unknown_once() {
    let sizes = [1, 2, 3].map(|size| count(&format!("var a, b, c in 1..3\nlen({{a, b, c}}) = {size}")));
    assert_eq!(sizes, [3, 18, 6]);
    assert_eq!(count("var x in 1..9\nx = len({x, 1, 1})"), 2);
    assert_eq!(count("var x in 1..2\nsum({x, 1}) = 1"), 1);
    assert_eq!(count("var x in 0..2\nsum({2, 2 div x}) >= 0"), 2);
}

#[test]
fn a_puzzle_with_several_solutions_keeps_to_one_line_of_a_batch() {
    let statuses = |arguments: &[&str]| {
        let out = pipe(arguments, "A + A = B\nA + A = 8\n").out;
        out.lines().map(|line| line.split('\t').nth(1).unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(statuses(&["solve", "--each-line", "-"]), ["multiple", "unique"]);
    assert_eq!(statuses(&["check", "--each-line", "-"]), ["multiple", "unique"]);
    assert_eq!(statuses(&["solve", "--each-line", "-n", "2", "-"]), ["multiple", "multiple", "unique"]);
}

#[test]
fn a_corner_that_two_runs_share_is_not_counted_twice() {
    for rule in ["thermo(r1c1..r1c2, r1c2..r2c2)", "arrow(r1c1, r1c2, r1c2..r2c2)", "littlekiller(5, r1c2, r1c2)"] {
        assert_eq!(refusal(&format!("sudoku(size: 4)\n{rule}")).0, "r1c2 is listed twice in a row");
    }
}

#[test]
fn a_one_line_sudoku_may_touch_its_braces() {
    let cells = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
    assert_eq!(count(&format!("sudoku {{{cells}}}")), 1);
    assert_eq!(count(&format!("sudoku{{{cells}}}\ndigit[r1c3] = 1")), 0);
}

#[test]
fn a_sudoku_of_prime_size_has_rows_for_boxes() {
    assert_eq!(count("sudoku(size: 5)\ndigit[r1c1..r1c5] = 1..5\ndigit[r1c1..r5c1] = 1..5"), 56);
}

#[test]
fn an_unknown_cell_reaches_only_its_own_entries() {
    assert_eq!(count("let cost = grid { 4 1 x }\nvar spot in cost.numbers\ncost[spot] < 3"), 1);
}

#[test]
fn an_empty_domain_is_its_own_conflict() {
    let answer = parsed(&run(&["check", "--json", "-e", "var x in 1..0\nx = 1"]).out);
    assert_eq!(answer["conflict"], json!([{"line": 1, "column": 1, "text": "var x in 1..0"}]));
}

#[test]
fn count_has_no_solutions_key_even_for_unreadable_input() {
    let answer = parsed(&run(&["count", "--json", "-e", "1234567"]).out);
    assert_eq!((&answer["status"], answer.get("solutions")), (&json!("error"), None));
}

#[test]
fn an_error_in_a_used_file_is_placed_at_the_use() {
    let folder = Folder::new().with("rules.puz", "let q = nope").with("main.puz", "var k in 1..2\n\nuse \"rules.puz\"");
    assert_eq!(parsed(&folder.run(&["solve", "--json", "main.puz"]).out)["error"]["line"], 3);
}

#[test]
fn errors_stand_at_their_cause() {
    assert_eq!(refusal("SEND + MORE\n= MONEY"), ("a statement cannot start with `=`".into(), Some((2, 1))));
    assert_eq!(refusal("let c = grid {\nA A\nB B\n}\nkenken(regions: c) {\n3+ 2*\n. .\n}").1, Some((6, 4)));
    assert_eq!(refusal("kakuro {\n# 3/\n# .\n}").1, Some((2, 3)));
}

#[test]
fn a_missing_folder_is_named_as_such() {
    let ran = run(&["export", "-e", "A + A = B", "-o", "no/x.cnf"]);
    assert_eq!(ran.err, "error: cannot write `no/x.cnf`: no such file or directory\n");
}

#[test]
fn wide_factors_of_a_known_product_are_all_found() {
    assert_eq!(count("var x, y in -5000..5000\nx * y = -3600"), 2 * 45);
    assert_eq!(count("var x, y, z in 2..100000\nx * y * z = 1001"), 6);
    assert_eq!(count("var x, y in 200..100000\nx * y = 10007"), 0);
}

#[test]
fn a_truth_in_a_set_is_its_number() {
    for (set, size) in [("{1, true}", 1), ("{false, 0, 2}", 2), ("{[1, 0], [true, false]}", 1), ("{2, true}", 2)] {
        assert_eq!(count(&format!("var x in 1..9; x <= len({set})")), size, "{set}");
    }
    assert_eq!(count("var x in {1, true, 2}"), 2);
    assert_eq!(count("var b in bool; b = distinct([[1], [true]]); not b"), 1);
    assert_eq!(count("var b in bool; b = ([true] in [[n] for n in 1..9]); b"), 1);
}

#[test]
fn a_statement_that_waits_for_calls_sees_the_names_above_it() {
    let start = "var x in 1..9; rule r(a) { x != a }; r(9); let k = 1\n";
    for rest in [
        "for i in [1] { x = len(calls(r)) + k; let k = 5 }",
        "for i in [1] { let f(n) = n + k; x = f(len(calls(r))); let k = 5 }",
        "for i in [1] { let k = len(calls(r)) + k; x = k }",
        "let n = len(calls(r)); x = sum(n, k); let sum = 5",
        "x = len(calls(r)) + later; let later = 1",
    ] {
        let answer = parsed(&run(&["solve", "--json", "-e", &format!("{start}{rest}")]).out);
        assert_eq!((&answer["count"], &answer["solutions"][0]["values"]["x"]), (&json!(1), &json!(2)), "{rest}");
    }
}

#[test]
fn an_undefined_item_counts_even_if_its_value_does_not() {
    for claim in [
        "len({l[a], 5}) = 2",
        "len([l[a], 5]) = 2",
        "len(l[a], 5) = 2",
        "len([[l[a]], [5]]) = 2",
        "len(l[[a, 1]]) = 2",
        "len([l[i] for i in [a] if a > 0]) = 1",
        "[l[a]] not in []",
        "\"w\" not in 1..l[a]",
    ] {
        assert_eq!(count(&format!("var a in 1..4; let l = [7, 8]; {claim}")), 2, "{claim}");
    }
    assert_eq!(count("var a in 1..4; let l = [7, 8]; len([l[a] for i in [1] if a < 3]) >= 0"), 4);
}

#[test]
fn a_list_with_an_undefined_item_still_sizes_arrays_and_loops() {
    let start = "var a in 0..1; let l = [1/a, 5]; require len(l) = 2, \"two\"\n";
    assert_eq!(count(&format!("{start}var b[1..len(l)] in bool; for i in 1..len(l) - 1 {{ b[i] }}")), 4);
}

#[test]
fn an_unknown_callee_gets_advice_on_rules_and_functions() {
    for (text, help) in [
        ("sudoku; tightrope(r1c1, r1c2)", "write one with `rule tightrope(…) { … }`"),
        ("sudoku; thermometer(r1c1, r1c2)", "did you mean `thermo`?"),
        ("sudoku; fortress", "`rule fortress { … }`"),
        ("var near in 1..2; rule neat(a) { a = 1 }; nea(near)", "did you mean `neat`?"),
        ("var x in 1..2; x = doubled(x)", "`let doubled(…) = …`"),
    ] {
        run(&["count", "-e", text]).exits(2).mentions(help);
    }
}

#[test]
fn a_length_is_a_constant_in_a_puzzle_that_needs_one() {
    let start = "var a in 0..1; var x in 8..11; let l = [1/a, 5]\n";
    for (rest, solutions) in [
        ("digits(x, len(l))[1] = 1", 4),
        ("let n = len(l); var y in {n, 7}", 16),
        ("if len(l) = 2 { var y in 1..3 }", 24),
        ("x = (if len(l) > 2 then l[3] else 9)", 2),
        ("len(l) = 2 or l[3] = 1", 8),
        ("x = 9, \"one of \", len(l)", 2),
        ("var s[block(r1c1, cell(len(l), 1))] in bool", 32),
    ] {
        let ran = run(&["count", "-e", &format!("{start}{rest}")]);
        ran.prints(&format!("{solutions}\n")).mentions("`len` counts an item here that may be undefined");
    }
}

#[test]
fn a_clue_may_be_left_open() {
    assert_eq!(count("hashi {\n? . ?\n}"), 2);
    assert_eq!(count("hashi {\n1 . ? . 2\n}"), 1);
    let cages = "let c = grid {\nA B\nC C\n}\nkenken(regions: c)";
    assert_eq!(count(&format!("{cages} {{\n? ?\n3+ .\n}}")), 2);
    assert_eq!(count(&format!("{cages} {{\n1 ?\n. ?\n}}")), 1);
    assert_eq!(count("nonogram(rows: [[1], none], columns: [none, none])"), 8);
    assert_eq!(count("nonogram(rows: [[2], none], columns: [[2], none])"), 2);
}
