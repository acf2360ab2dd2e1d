//! Input past a limit is exit 2 with a message that names the limit.
//!
//! The limits on steps and on expressions take seconds to reach even in a release build, so `.ci/limits` has those.

use crate::command::{Folder, pipe};
use crate::oracle::joined;

#[track_caller]
fn assert_past(limit: &str, command: &str, text: &str) {
    let ran = pipe(&[command, "-"], text)
        .exits(2)
        .prints("")
        .mentions(&format!("error: this is past the limit of {limit}\n"));
    assert!(ran.err.len() < 2000, "a message shows only a window of a long line");
}

#[test]
fn bytes_in_a_file() {
    assert_past("8,388,608 bytes in a file", "solve", &format!("A = 1 # {}", "x".repeat(8 << 20)));
}

#[test]
fn nesting_of_every_kind() {
    let nested =
        |open: &str, close: &str, depth| format!("var x in 1..2\n{}x = 1{}", open.repeat(depth), close.repeat(depth));
    for (open, close) in [("(", ")"), ("not ", ""), ("-", ""), ("all([", "])"), ("if true { ", " }"), ("1^", "")] {
        pipe(&["count", "-"], nested(open, close, 40)).exits(0);
        for depth in [300, 5000] {
            assert_past("256 levels of nesting", "solve", &nested(open, close, depth));
        }
    }
    let calls = joined((1..300).map(|at| format!("let f{at}(x) = f{}(x)\n", at - 1)), "");
    assert_past("256 levels of nesting", "solve", &format!("let f0(x) = x\n{calls}f299(true)"));
    let uses = (0..300).fold(Folder::new(), |folder, at| folder.with(&format!("{at}"), format!("use \"{}\"", at + 1)));
    uses.run(&["solve", "0"]).exits(2).mentions("256 levels of nesting");
}

#[test]
fn unknowns() {
    assert_past("2,000,000 unknowns", "solve", "var x[1..1500, 1..1500] in bool");
}

#[test]
fn items_in_a_list() {
    assert_past("4,000,000 items in a list", "solve", "sum(1..4000001) > 0");
    assert_past("4,000,000 items in a list", "solve", "len(block(r1c1, r3000c3000)) > 0");
}

#[test]
fn bits_in_a_number() {
    for text in ["var x in 1..3\nx = 9^9^9^9", "var x in 1..1000000\n2^x = 8", &format!("A = {}", "9".repeat(50_000))] {
        assert_past("131,072 bits in a number", "solve", text);
    }
}

#[test]
fn clauses() {
    assert_past("12,000,000 clauses", "export", "var x[1..6000] in 1..6000; distinct(x)");
}

#[test]
fn rows_or_columns() {
    assert_past("100,000 rows or columns", "solve", "let c = r100001c1");
    assert_past("100,000 rows or columns", "solve", "let c = cell(1, 100001)");
}

#[test]
fn values_of_an_exported_prime() {
    assert_past("2,000,000 values of a `prime` that is written out", "export", "prime(??????????)");
}

#[test]
fn a_long_flat_sum_is_not_nesting() {
    pipe(&["count", "-"], format!("{}A = 35007", "A + ".repeat(5000))).exits(0).prints("1\n");
}

#[test]
fn a_wide_domain_costs_bits_and_not_clauses() {
    let export = pipe(&["export", "-"], "var x in 2..2000000; x % 1000 = 7").exits(0).out;
    assert!(export.lines().count() < 10_000);
}
