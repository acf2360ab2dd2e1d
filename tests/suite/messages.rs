//! Messages are part of the product, so they are tested whole.
//!
//! After an intended change, `SNAPSHOTS=overwrite cargo test --test suite messages` rewrites them in this file.

use snapbox::data::Inline;
use snapbox::{IntoData, assert_data_eq, str};

use crate::command::pipe;

#[track_caller]
fn assert_message(text: &str, code: i32, message: Inline) {
    assert_data_eq!(pipe(&["solve", "-"], text).exits(code).err, message.raw());
}

#[test]
fn empty_file() {
    let message = str![[r#"
error: there is no puzzle here: the input is empty, or only comments
 --> -:1:1
  |
1 |
  | ^
  |
  = help: a puzzle can be as short as `SEND + MORE = MONEY`

"#]];
    assert_message("", 2, message);
}

#[test]
fn missing_side() {
    let message = str![[r#"
error: expected a word, a number or a name after `=`
 --> -:1:13
  |
1 | SEND + MORE =
  |             ^

"#]];
    assert_message("SEND + MORE =", 2, message);
}

#[test]
fn no_equals_sign() {
    let message = str![[r#"
error: this is a number, not something that can be true or false
 --> -:2:1
  |
2 | SEND + MORE
  | ^^^^^^^^^^^
  |
  = help: say what it equals, as in `SEND + MORE = MONEY`

"#]];
    assert_message("# a sum\nSEND + MORE", 2, message);
}

#[test]
fn layout_without_a_result() {
    let message = str![[r#"
error: the result is missing below this line
 --> -:3:1
  |
3 | -----
  | ^^^^^

"#]];
    assert_message(" SEND\n+MORE\n-----\n", 2, message);
}

#[test]
fn eighty_cells() {
    let message = str![[r#"
error: this line has 80 cells, but a 9×9 sudoku has 81
 --> -:1:1
  |
1 | ..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3.
  | ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  |
  = help: other sizes have 16, 36, 64, 100, 144, 196, 225 or 256

"#]];
    assert_message("..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3.", 2, message);
}

#[test]
fn short_row() {
    let message = str![[r#"
error: this row has 3 cells, but the others have 4
 --> -:3:1
  |
3 | . . 2
  | ^^^^^

"#]];
    assert_message("sudoku {\n1 . . .\n. . 2\n. 3 . .\n. . . 4\n}", 2, message);
}

#[test]
fn digit_too_large() {
    let message = str![[r#"
error: `7` is not a digit from 1 to 4, nor `.` for a blank
 --> -:4:3
  |
4 | . 7 . .
  |   ^

"#]];
    assert_message("sudoku {\n1 . . .\n. . 2 .\n. 7 . .\n. . . 4\n}", 2, message);
}

#[test]
fn cell_off_the_grid() {
    let message = str![[r#"
error: r1c10 is not a cell of `digit`
 --> -:2:16
  |
2 | cage(10, r1c1, r1c10)
  |                ^^^^^
  |
  = help: its indices run from r1c1 to r9c9

"#]];
    assert_message("sudoku\ncage(10, r1c1, r1c10)", 2, message);
}

#[test]
fn misspelt_rule() {
    let message = str![[r#"
error: `thermmo` is not declared
 --> -:2:1
  |
2 | thermmo(r1c1, r1c2)
  | ^^^^^^^
  |
  = help: did you mean `thermo`?

"#]];
    assert_message("sudoku\nthermmo(r1c1, r1c2)", 2, message);
}

#[test]
fn cell_used_as_a_number() {
    let message = str![[r#"
error: expected a number, but this is a cell
 --> -:2:1
  |
2 | r1c1 + r1c2 = 10
  | ^^^^
  |
  = help: the digit in that cell is `digit[r1c1]`

"#]];
    assert_message("sudoku\nr1c1 + r1c2 = 10", 2, message);
}

#[test]
fn cell_compared_with_a_number() {
    let message = str![[r#"
error: a cell cannot be compared with a number
 --> -:2:1
  |
2 | R1C1 = 5
  | ^^^^^^^^
  |
  = help: the digit in that cell is `digit[r1c1]`

"#]];
    assert_message("sudoku\nR1C1 = 5", 2, message);
}

#[test]
fn misspelt_symbol() {
    let message = str![[r#"
error: `knaev` is not declared
 --> -:2:7
  |
2 | a in {knaev}
  |       ^^^^^
  |
  = help: did you mean `knave`?

"#]];
    assert_message("var a in {knight, knave}\na in {knaev}", 2, message);
}

#[test]
fn upper_case_declaration() {
    let message = str![[r#"
error: `N` cannot be a name, since capitals spell words
 --> -:1:5
  |
1 | let N = 8
  |     ^
  |
  = help: write `n`

"#]];
    assert_message("let N = 8\nvar x in 1..N", 2, message);
}

#[test]
fn constant_index_out_of_range() {
    let message = str![[r#"
error: 0 is not an index of `x`
 --> -:3:6
  |
3 | c => x[0] != x[1]
  |      ^^^^
  |
  = help: its indices run from 1 to 2

"#]];
    assert_message("var x[1..2] in 1..3\nvar c in bool\nc => x[0] != x[1]", 2, message);
}

#[test]
fn constant_division_by_zero() {
    let message = str![[r#"
error: this divides by zero
 --> -:2:5
  |
2 | x = 1 / 0
  |     ^^^^^

"#]];
    assert_message("var x in 1..3\nx = 1 / 0", 2, message);
}

#[test]
fn missing_argument() {
    let message = str![[r#"
error: `near` is missing its argument `b`
 --> -:3:1
  |
3 | near(x)
  | ^^^^^^^
  |
  = help: it is called as `near(a, b)`

"#]];
    assert_message("var x in 1..3\nrule near(a, b) { abs(a - b) = 1 }\nnear(x)", 2, message);
}

#[test]
fn rule_calls_itself() {
    let message = str![[r#"
error: `again` calls itself
 --> -:1:17
  |
1 | rule again(n) { again(n) }
  |                 ^^^^^^^^
2 | again(1)
  | -------- in this call
  |
  = help: nothing may call itself, so that every program ends: use `for` instead

"#]];
    assert_message("rule again(n) { again(n) }\nagain(1)", 2, message);
}

#[test]
fn base_out_of_range() {
    let message = str![[r#"
error: a base runs from 2 to 36
 --> -:1:6
  |
1 | base 1
  |      ^

"#]];
    assert_message("base 1\nA + A = B", 2, message);
}

#[test]
fn wrong_kind() {
    let message = str![[r#"
error: expected a number, but this is a string
 --> -:2:5
  |
2 | x = "a" + 1
  |     ^^^

"#]];
    assert_message("var x in 1..3\nx = \"a\" + 1", 2, message);
}

#[test]
fn unmet_requirement() {
    let message = str![[r#"
error: this must be positive
 --> -:2:10
  |
2 | positive(0)
  |          ^

"#]];
    assert_message("rule positive(a) { require a > 0, \"this must be positive\" }\npositive(0)", 2, message);
}

#[test]
fn wrong_token_in_a_genre() {
    let message = str![[r#"
error: `7` is not an akari cell: write `.`, `#` or 0 to 4
 --> -:2:3
  |
2 | . 7
  |   ^

"#]];
    assert_message("akari {\n. 7\n. .\n}", 2, message);
}

#[test]
fn dot_between_cells_that_do_not_touch() {
    let message = str![[r#"
error: r1c1 and r3c3 do not share a side
 --> -:2:13
  |
2 | white(r1c1, r3c3)
  |             ^^^^

"#]];
    assert_message("sudoku\nwhite(r1c1, r3c3)", 2, message);
}

#[test]
fn clue_list_of_the_wrong_length() {
    let message = str![[r#"
error: `top` needs 3 clues, with 0 for none, but has 2
 --> -:1:18
  |
1 | skyscrapers(top: [1, 2]) {
  |                  ^^^^^^

"#]];
    assert_message("skyscrapers(top: [1, 2]) {\n. . .\n. . .\n. . .\n}", 2, message);
}

#[test]
fn unclosed_bracket() {
    let message = str![[r#"
error: this `(` is never closed
 --> -:2:4
  |
2 | abs(x - 1 = 2
  |    ^

"#]];
    assert_message("var x in 1..3\nabs(x - 1 = 2", 2, message);
}

#[test]
fn second_objective() {
    let message = str![[r#"
error: a puzzle has at most one `minimize` or `maximize`
 --> -:3:1
  |
3 | maximize x
  | ^^^^^^^^^^

"#]];
    assert_message("var x in 1..3\nminimize x\nmaximize x", 2, message);
}

#[test]
fn row_that_cannot_line_up() {
    let message = str![[r#"
error: this row does not line up: it must end further left than the row above
 --> -:5:3
  |
5 |   ???
  |   ^^^

"#]];
    assert_message("   ??\n×  ??\n-----\n  ???\n  ???\n-----\n ????", 2, message);
}

#[test]
fn more_letters_than_digits() {
    let message = str![[r#"
note: there are 11 letters for 10 digits
 |
 = help: `base 11` gives enough digits, and `allow repeats` lets letters share one

"#]];
    assert_message("ABCDEF + GHIJK = AA", 1, message);
}

#[test]
fn clashing_givens() {
    let message = str![[r#"
note: r1c1 and r2c2 are both 1, which breaks box 1
 --> -:2:1
  |
2 | 1 . . .
  | ^
3 | . 1 . .
  |   ^

"#]];
    assert_message("sudoku {\n1 . . .\n. 1 . .\n. . . .\n. . . .\n}", 1, message);
}

#[test]
fn a_crossword_is_named_as_one() {
    pipe(&["solve", "-"], b"\x12\x34ACROSS&DOWN\0\x01\x02")
        .exits(2)
        .mentions("error: this is an Across Lite crossword\n");
}
