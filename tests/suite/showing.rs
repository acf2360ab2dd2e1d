//! `show`, and the tables of arrays over symbols.

use serde_json::json;

use crate::command::run;

fn solve(text: &str) -> crate::command::Ran {
    run(&["solve", "-e", text])
}

#[test]
fn every_kind_of_value() {
    let text = "var x in 2..2; var hat in {red, blue}; hat = blue; var m[{ann, bob}] in 1..2; m[ann] > m[bob]
        show(x * 10^20, half: 1/x, whole: 4/x, none_: 1/(x - 2), big: x > 1, hat, m, at: cell(x, 1), word: \"w\")
        show(upto: 1..x, odd: [[v, v] for v in m if v % 2 = 1], picked: [[1], [x, 3]][x], minus: 3/-x)";
    let solution = &run(&["solve", "--json", "-e", &text.replace("10^20", "10")]).exits(0).object()["solutions"][0];
    assert_eq!(solution["values"], json!({"x": 2, "hat": "blue", "m": {"ann": 2, "bob": 1}}));
    let shown = json!({
        "x * 10": 20, "half": "1/2", "whole": 2, "none_": null, "big": true, "hat": "blue", "m": {"ann": 2, "bob": 1},
        "at": "r2c1", "word": "w", "upto": [1, 2], "odd": [[1, 1]], "picked": [2, 3], "minus": "-3/2",
    });
    assert_eq!(solution["shown"], shown);
    solve(text).exits(0).prints(
        "x * 10^20 = 200000000000000000000\nhalf = 1/2\nwhole = 2\nnone_ = none\nbig = true\nhat = blue\n\n\
         \x20    m\nann  2\nbob  1\n\n\
         at = r2c1\nword = w\nupto = [1, 2]\nodd = [[1, 1]]\npicked = [2, 3]\nminus = -3/2\nThe only solution.\n",
    );
}

#[test]
fn what_is_not_shown_still_counts() {
    let text = "var x, y in 0..1; x = 1; show(x, 1/y)";
    run(&["count", "-e", text]).prints("2\n");
    solve("var x, y in 0..1; x = 1; show(x)").prints(
        "x = 1\n\nSolution 2, which differs only in what is not shown:\nx = 1\n\
         More than one solution. `--all` lists them, and `count` counts them.\n",
    );
}

#[test]
fn in_place_of_a_picture_or_a_sum() {
    solve("SEND + MORE = MONEY; show(MONEY, number(O, N, E))")
        .prints("MONEY = 10652\nnumber(O, N, E) = 65\nThe only solution.\n");
    let sudoku = "sudoku(size: 4); show(total: sum(digit))";
    run(&["solve", "-n", "1", "--one-line", "-e", sudoku]).prints("total = 40\tsolved\n");
    solve("var x in 1..3; maximize x; show(2 * x)")
        .prints("2 * x = 6\n\nobjective = 3\nProved best, and the only best solution.\n");
    solve("show(2^10)").prints("2^10 = 1024\nThe only solution.\n");
}

#[test]
fn a_users_own_show_wins() {
    solve("var show in 1..2; show > 1").prints("show = 2\nThe only solution.\n");
    solve("rule show(v) { v = 1 }; var x in 1..2; show(x)").prints("x = 1\nThe only solution.\n");
}

#[test]
fn misuses_are_named() {
    for (text, message) in [
        ("rule r { var h in 1..2; show(h) }; r", "cannot stand in a rule"),
        ("if A = 1 { show(A) }", "under a condition that depends on an unknown"),
        ("for i in 1..2 { show(i) }", "would give several values one name"),
        ("show(a: A); show(a: B)", "`a` is shown twice"),
        ("show(runs(A = 1))", "the result of `runs` cannot be shown"),
        ("show()", "too few arguments"),
        ("show(AC)", "this `C` would be a new unknown"),
        ("show(one: BA); show(two: BA)", "would forbid its first digit to be 0"),
    ] {
        solve(&format!("AB < 20; {text}")).exits(2).mentions(message);
    }
}

#[test]
fn arrays_over_symbols_are_tables() {
    let text = "let who = {ann, bob}; var age[who] in 9..10; var hat[who] in {red, blue}; var size[[\"s\"]] in 1..1
        age[ann] < age[bob]; hat[ann] = red; distinct(hat)";
    solve(text).prints("     age  hat\nann    9  red\nbob   10  blue\n\n   size\ns     1\nThe only solution.\n");
    run(&["solve", "--one-line", "-e", text])
        .prints("age[ann] = 9; age[bob] = 10; hat[ann] = red; hat[bob] = blue; size[s] = 1\tunique\n");
    let grid = "var man[{al, bo}], pet[{cat, dog}] in 9..10; man[al] > man[bo]; pet[cat] = 9; pet[dog] =";
    solve(&format!("{grid} 10")).prints("    man  pet\n 9  bo   cat\n10  al   dog\nThe only solution.\n");
    solve(&format!("{grid} 9"))
        .prints("    man\nal   10\nbo    9\n\n     pet\ncat    9\ndog    9\nThe only solution.\n");
}
