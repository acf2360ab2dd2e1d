//! Sums, layouts and grids as people paste them: each has its right count, or a warning that names the cause.

use crate::command::pipe;

const MONEY: &str = "  SEND\n+ MORE\n------\n MONEY\n";
const DIGITS: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

#[track_caller]
fn assert_reads(text: &str, count: u64) {
    pipe(&["count", "-"], text).says("").prints(&format!("{count}\n"));
}

#[track_caller]
fn assert_warns(text: &str, count: u64, words: &str) {
    pipe(&["count", "-"], text).mentions("warning: ").mentions(words).prints(&format!("{count}\n"));
}

#[test]
fn a_comment_line_anywhere_in_a_layout_changes_nothing() {
    for layout in [
        MONEY,
        "  send +\n  more\n------\n money\n",
        "  ??\n+ 11\n----\n  22\n+ 11\n----\n  ??\n",
        "  123\n× 4?6\n-----\n  ???\n 615\n???\n-----\n?????\n",
        "   123\n×  4?6\n-----\n   ???\n  6150\n ???00\n-----\n ?????\n",
        "    ??\n   ---\n12)276\n   ??\n   ---\n    ??\n    ??\n   ---\n     0\n",
    ] {
        for program in ["", "var b in 1..1\n\n"].into_iter().filter(|start| start.is_empty() || !layout.contains('s')) {
            let text = format!("{program}{layout}");
            let answer = pipe(&["solve", "--json", "-"], &text).object();
            assert_eq!(answer["count"], 1, "{text}");
            for (end, _) in text.match_indices('\n') {
                let commented = format!("{}\n # note{}", &text[..end], &text[end..]);
                assert_eq!(pipe(&["solve", "--json", "-"], &commented).says("").object(), answer, "{commented}");
            }
        }
    }
}

#[test]
fn two_layouts_with_a_comment_between_them_stay_two() {
    let layouts = [
        "  ??\n+ 11\n----\n  22\n",
        "12\n13\n---\n??\n---\n",
        "  12\n× 111\n----\n????\n",
        "    ??\n   ---\n12)276\n",
        "    ?\n   ---\n12)36\n   ??\n   ---\n    0\n",
    ];
    for first in layouts {
        for second in layouts {
            assert_reads(&format!("{first}# next\n{second}"), 1);
        }
    }
    assert_warns("  ??\n+ 11\n----\n  22\n# next\n+ 11\n+ 12\n----\n  ??\n", 1, "this comment ends the layout");
}

#[test]
fn a_statement_beyond_a_comment_is_no_row() {
    assert_reads(&format!("var b in bool\n\nb\n# sum\n{MONEY}# again\nb\n"), 1);
    assert_reads(&format!("S +\nM = 10\n# sum\n{MONEY}# again\nS +\nO = 9\n"), 1);
}

#[test]
fn a_title_above_a_layout_is_named() {
    for title in ["Easy", "easy", "EASY"] {
        assert_warns(&format!("{title}\n{MONEY}"), 6, &format!("`{title}` is read as a row"));
    }
    for title in ["Puzzle 1:\n", "A classic\nBy Dudeney\n", "Easy\n\n"] {
        assert_warns(&format!("{title}{MONEY}"), 1, "taken for a title");
    }
    assert_warns("Easy\n ABCD\n×   4\n-----\n DCBA\n", 1, "taken for a title");
    assert_reads(" FORTY\n   TEN\n+  TEN\n------\n SIXTY\n", 1);
}

#[test]
fn a_long_division_may_be_drawn_with_a_bar_and_a_corner() {
    for (corner, bracket) in [('+', '|'), ('┌', '│'), ('_', '⟌'), (' ', '|')] {
        assert_reads(
            &format!("     ??\n  {corner}----\n12{bracket} 276\n    ??\n    ---\n     ??\n     ??\n    ---\n      0\n"),
            1,
        );
    }
}

#[test]
fn a_slip_that_explains_the_verdict_is_named() {
    for (text, cause) in [
        ("- SEND + MORE = MONEY", "read as a minus sign"),
        ("SEND + MORE = MONEY?", "read as a hidden digit"),
        ("TWO + TWO = FOUR?", "read as a hidden digit"),
        ("- SEND + MORE = MONEY?", "read as a minus sign"),
        ("abcdx4 = dcba", "`x` is read as a letter"),
        ("ABCDX4 = DCBA", "`X` is read as a letter"),
        ("SEND + MORE = M0NEY", "read as the digit zero"),
    ] {
        for command in ["solve", "count", "check"] {
            pipe(&[command, "-"], text).mentions("warning: ").mentions(cause);
        }
    }
}

#[test]
fn the_same_marks_are_left_alone_where_they_explain_nothing() {
    assert_reads("SEND + MORE = MONE?", 6);
    assert_reads("-A + 5 = B", 6);
    assert_reads("A0 + B0 = C0", 32);
    assert_reads("A + 5 = 1?", 5);
    assert_reads("axa + 1 = axa", 0);
}

#[test]
fn a_bullet_that_is_no_sign_is_skipped() {
    for bullet in ["* ", "• ", "+ ", "1. ", "12) "] {
        assert_reads(&format!("{bullet}SEND + MORE = MONEY"), 1);
    }
    assert_warns("1. A + A = 8\n2. A + A = 6", 0, "share their letters");
}

#[test]
fn case_joins_only_the_forms_of_one_letter() {
    for text in ["kır + bir = iki", "Kır + Bir = İki", "KIR + BİR = İKİ"] {
        assert_reads(text, 12);
    }
    for same in ["σ = ς", "Σ = ς", "ß = ẞ", "\u{212a} = k", "é = E\u{301}", "ǰ = J\u{30c}", "ᾳ = ᾼ", "i = I # ı"]
    {
        assert_reads(&format!("8 = {}", same.replace('=', "+")), 1);
    }
    for different in ["ß < s", "é < e", "कि < क", "กิ < กี"] {
        assert_reads(different, 45);
    }
    assert_reads("क्ष = 12", 1);
    assert_warns("ſ < s", 0, "are read as one letter");
    pipe(&["count", "-"], "क ि < 5").exits(2).mentions("set apart from its letter");
}

#[test]
fn empty_cells_are_blanks_or_are_warned_of() {
    for rows in ["3\t2\t\n2\t\t2\n\t2\t3", "|3|2| |\n|2| |2|\n| |2|3|"] {
        assert_warns(&format!("let g = grid {{\n{rows}\n}}\nvar x in 1..g.width"), 2, "its empty cells are left out");
    }
    for divider in ["\t", ",", "|", " | "] {
        let rows = ["1;;", ";;", ";1;2"].map(|row| row.replace(';', divider)).join("\n");
        assert_reads(&format!("latin_square {{\n{rows}\n}}"), 1);
    }
    assert_reads("latin_square {\n\t1\t.\n\t.\t.\n\t}", 1);
    assert_reads("latin_square {\n| 1 || . |\n| . || . |\n}", 1);
    assert_reads("latin_square {\n1,.,\n.,.,\n}", 1);
}

#[test]
fn a_line_of_dashes_is_a_row_where_dashes_are_blanks() {
    assert_reads("latin_square {\n1 - -\n- - -\n- 1 2\n}", 1);
    assert_warns("let g = grid {\n3 .\n- -\n}\nvar x in 1..g.height", 1, "part of the frame");
}

#[test]
fn numbers_that_are_split_into_digits_are_warned_of() {
    for (rows, width) in [("10\n20\n30", 2), ("10|20\n30|40", 4), ("1 2\n34", 2)] {
        assert_warns(&format!("let g = grid {{\n{rows}\n}}\nvar x in 1..g.width"), width, "one for each character");
    }
    assert_reads("let g = grid {\n10,\n20,\n}\nvar x in 1..g[r2c1]", 20);
    assert_reads("latin_square {\n123\n231\n312\n}", 1);
}

#[test]
fn a_sudoku_may_be_in_groups_with_any_blank() {
    for blank in [".", "0", "_", "-", "*"] {
        let digits = DIGITS.replace('.', blank);
        let row = |at: usize| {
            format!("{} | {} | {}\n", &digits[at..at + 3], &digits[at + 3..at + 6], &digits[at + 6..at + 9])
        };
        let rows: String = (0..81).step_by(9).map(row).collect();
        assert_reads(&format!("sudoku {{\n{rows}}}\ndigit[r1c3] = 4"), 1);
    }
}

#[test]
fn pencil_grids_take_either_case_and_the_usual_blanks() {
    for blank in [".", "_", "-", "0", "·"] {
        assert_reads(&"masyu {\nB . . .\n. . . W\n. . . .\n. . . .\n}".replace('.', blank), 12);
        assert_reads(&"shikaku {\n2 .\n2 .\n}".replace('.', blank), 1);
    }
}

#[test]
fn a_cage_with_no_sign_takes_any_operation() {
    assert_reads("let cages = grid {\na a b\nc d b\nc d d\n}\nkenken(regions: cages) {\n3 . 3\n1 6 .\n. . .\n}", 2);
}

#[test]
fn sets_are_compared_in_written_order_with_a_warning() {
    assert_warns("var b in bool; b; b = ({1, 2} = {2, 1})", 0, "in the order in which they are written");
    assert_warns("var a, b in 1..2; [a, b] = {1, 2}", 1, "in the order in which they are written");
    assert_warns("var n in 1..len({{1, 2}, {2, 1}})", 2, "in the order in which they are written");
    assert_reads("var b in bool; b = ({1, 2} = {1, 3})", 1);
}

#[test]
fn a_chain_of_inequalities_keeps_its_meaning_with_a_warning() {
    assert_warns("var a, b, c in 1..3; a != b != c", 12, "keeps only neighbours apart");
    assert_reads("var a, b, c in 1..3; a != b and b != c", 12);
    assert_reads("var a, b, c in 1..3; a < b != c", 6);
}

#[test]
fn a_genre_or_a_product_beyond_a_comment_is_no_row() {
    let hidden = "  ??\n+ 11\n----\n  22\n";
    for layout in [MONEY, hidden] {
        for text in [format!("sudoku\n# sum\n{layout}"), format!("{layout}# grid\nsudoku\n")] {
            let answer = pipe(&["solve", "--json", "-"], &text).object();
            assert!(answer["solutions"][0]["values"]["digit"].is_array(), "{text}");
        }
        assert_reads(&format!("{layout}# again\nfalse\n"), 0);
    }
    assert_reads(&format!("{MONEY}# also\nS *\nM*\nE = 45\n"), 1);
}

#[test]
fn a_question_mark_apart_from_the_sum_gets_a_hint() {
    let ran = pipe(&["count", "-"], "SEND + MORE = MONEY ?\n").exits(2);
    ran.mentions("this `?` stands apart from `MONEY`").mentions("if it ends a question, take it out");
}
