//! Sudoku from spreadsheets, tables, Python and other programs' saved games.

use super::sudoku::{rows, square};
use super::*;
use crate::input::write::joined;

#[track_caller]
fn assert_reads(text: &str, puzzle: &str, warning: Option<&str>) {
    assert_eq!(outcomes(text), [puzzle], "{text}");
    let warnings = only(text).warnings;
    let messages: Vec<&str> = warnings.iter().map(|warning| warning.message()).collect();
    match warning {
        Some(words) => assert!(matches!(&messages[..], [one] if one.contains(words)), "{messages:?}\n{text}"),
        None => assert!(messages.is_empty(), "{messages:?}\n{text}"),
    }
}

fn without(puzzle: &str, is_rubbed_out: impl Fn(usize, usize) -> bool) -> String {
    puzzle.char_indices().map(|(at, c)| if is_rubbed_out(at / 9, at % 9) { '.' } else { c }).collect()
}

/// A CSV with empty rows and columns at the top, left, bottom and right.
fn sheet(puzzle: &str, [top, left, bottom, right]: [usize; 4]) -> String {
    let empty = ",".repeat(left + puzzle.len().isqrt() + right - 1) + "\n";
    let row = |row: &String| format!("{}{}{}\n", ",".repeat(left), row.replace('.', ""), ",".repeat(right));
    empty.repeat(top) + &rows(puzzle, ",").iter().map(row).collect::<String>() + &empty.repeat(bottom)
}

#[test]
fn margins_never_change_a_puzzle_in_silence() {
    let edges: [fn(usize, usize) -> bool; 6] =
        [|_, _| false, |r, _| r == 0, |r, _| r == 8, |_, c| c == 0, |_, c| c == 8, |r, c| r == 8 || c == 8];
    for (edge, is_empty) in edges.into_iter().enumerate() {
        let puzzle = without(NINE, is_empty);
        for code in 0..81 {
            let text = sheet(&puzzle, [code % 3, code / 3 % 3, code / 9 % 3, code / 27]);
            let [outcome] = outcomes(&text).try_into().unwrap();
            assert!(outcome == puzzle || edge > 0 && code > 0 && outcome.contains("margins"), "{outcome}\n{text}");
        }
    }
}

#[test]
fn a_sheet_that_has_two_sizes_says_so() {
    assert_reads(&sheet(FOUR, [1, 1, 1, 1]), FOUR, Some("read as 4×4, but with its empty margins it could be 6×6"));
    assert_refused(sheet(&without(NINE, |_, column| column == 8), [1, 1, 0, 0]), "1:1", "empty columns around");
}

#[test]
fn trimmed_rows_get_their_blanks_back() {
    let shapes: [fn(usize, usize) -> bool; 4] =
        [|_, _| false, |_, c| c == 8, |r, _| r == 4, |r, c| (r == 0 || r == 8) && c > 1];
    for puzzle in shapes.map(|is_empty| without(NINE, is_empty)) {
        for separator in ["\t", ",", ";"] {
            let text = square(&puzzle, separator).replace('.', "");
            let trimmed = text.lines().map(|line| line.trim_end_matches(separator));
            assert_reads(&joined(trimmed, "\n"), &puzzle, None);
        }
    }
    let puzzle = without(NINE, |row, column| row == 8 && column > 6);
    assert_reads(square(&puzzle, "\t").replace('.', "").trim_end(), &puzzle, None);
    assert_refused(sheet(NINE, [0; 4]).replacen("7,,,1", "7,,1", 1), "3:1", "8 cells");
}

#[test]
fn labels_are_not_cells() {
    let labelled = |labels: &str, between: &str, separator: &str| -> String {
        let row = |(label, row)| format!("{label}{between}{row}\n");
        labels.split(' ').zip(rows(NINE, separator)).map(row).collect()
    };
    let forms = [
        format!("  1 2 3 4 5 6 7 8 9\n{}", labelled("A B C D E F G H J", " ", " ")),
        format!("    A B C D E F G H I\n  +------\n{}", labelled("1 2 3 4 5 6 7 8 9", " | ", " ")),
        format!(",0,1,2,3,4,5,6,7,8\n{}", labelled("0 1 2 3 4 5 6 7 8", ",", ",").replace('.', "")),
        format!("1 2 3 4 5 6 7 8 9\n{}", square(NINE, " ")),
        labelled("r1 r2 r3 r4 r5 r6 r7 r8 r9", ": ", ""),
    ];
    for form in forms {
        assert_reads(&form, NINE, None);
    }
    let counts_both_ways = "123456789".to_owned() + &joined((2..=9).map(|digit| format!("{digit}........")), "");
    assert_reads(&square(&counts_both_ways, " "), &counts_both_ways, None);
    assert_reads(&sheet(&counts_both_ways, [0, 0, 0, 1]), &counts_both_ways, None);
}

#[test]
fn markdown_tables() {
    for puzzle in [NINE.to_owned(), without(NINE, |row, _| row == 8)] {
        for rule in ["|-", "|---", "|:-:"].map(|cell| cell.repeat(9) + "|\n") {
            let table: Vec<String> =
                rows(&puzzle, "|").iter().map(|row| format!("|{row}|\n").replace('.', "")).collect();
            assert_reads(&table.concat(), &puzzle, None);
            assert_reads(&format!("{}{rule}{}", table[0], table[1..].concat()), &puzzle, None);
        }
    }
}

#[test]
fn python_and_numpy_prints() {
    let zeros = NINE.replace('.', "0");
    let forms = [
        format!("array([[{}]], dtype=int8)", rows(&zeros, ", ").join("],\n       [")),
        format!("[[{}]]", rows(&zeros, " ").join("]\n [")),
        format!("[[{}.]]", rows(&zeros, ". ").join(".]\n [")),
        format!("board = [  # easy\n[{}],\n]", rows(&zeros, ",").join("],\n[")),
        format!("import numpy as np\ngrid = np.array((({})))", rows(&zeros, ", ").join("), (")),
        format!("['{}']", rows(NINE, "").join("', '")),
        format!("[\"{}\"]", rows(&zeros, "").join("\",\n\"")),
        format!("puzzle = '{NINE}'"),
        NINE.replace('.', "?"),
        square(NINE, "").replace('.', "?"),
    ];
    for form in forms {
        assert_reads(&form, NINE, None);
    }
}

#[test]
fn a_program_with_lists_or_unknown_digits_is_no_grid() {
    let list = |length| joined(1..=length, ", ");
    let programs = [
        format!("var x[1..5] in 1..9\n{}", format!("x[1] in [{}]\n", list(9)).repeat(5)),
        format!("sudoku\n{}", format!("digit[r1c1] in [{}]\n", list(9)).repeat(9)),
        format!("var x in 1..9\nx in [{}]", list(81)),
        format!("A = [{}][B]", list(16)),
        format!("A = ({})", joined(1..=16, " * ")),
        format!("let board = [{}]", list(16)),
        "???? in 1000..2000".into(),
        "????\n????\n????\n+abc\n----\n????".into(),
    ];
    for program in programs {
        assert_eq!(outcomes(&program), ["program"], "{program}");
    }
}

#[test]
fn a_players_entries_are_left_out_with_a_warning() {
    let candidates = square(NINE, " ").replace('.', "269");
    let saved = [
        candidates.replacen("269", "u9", 1),
        format!(":0000:x:{}:::", NINE.replacen('.', "+9", 1)),
        format!(":0100:2:{NINE}:212 414::212:"),
        format!("{}\nI019\nE03004\n", square(NINE, "")),
    ];
    for text in saved {
        assert_reads(&text, NINE, Some("only the givens are read"));
    }
    assert_reads(&format!(":0000:x:{NINE}:::"), NINE, None);
    let played = items(format!("{}\n{}", square(NINE, ""), square(&NINE.replacen('.', "2", 1), "")));
    assert!(played[1].as_ref().unwrap().warnings[0].message().contains("goes on from the one before"));
}

#[test]
fn the_marks_of_a_step_change_no_candidate() {
    let plain = joined(rows(NINE, " ").iter().map(|row| format!("| {} |", row.replace('.', "269"))), "\n");
    let mut marked = plain.clone();
    for mark in ["*269", "#269", "@269", "A269", "-269", "2-6-9"] {
        marked = marked.replacen(" 269", &format!(" {mark}"), 1);
    }
    assert_eq!(outcomes(&marked), outcomes(&plain));
    assert!(only(&marked).warnings[0].message().contains("game in progress"));
}

#[test]
fn opensudoku_games() {
    let cell = |c: char| if c == '.' { "9|0|1|".to_owned() } else { format!("{c}|0|0|") };
    let played: String = NINE.chars().map(cell).collect();
    let text = format!(
        "<?xml version=\"1.0\"?>\n<opensudoku><folder name=\"“A”\">\n<game data=\"{}\"/>\n\
         <game data=\"version: 3&#10;{played}\"/>\n<game data=\"123\"/>\n</folder></opensudoku>",
        NINE.replace('.', "0")
    );
    assert_eq!(outcomes(&text), [NINE, NINE, "5:13: this game has 3 cells, but a 9×9 sudoku has 81"]);
    let warnings: Vec<usize> = items(&text).into_iter().flatten().map(|item| item.warnings.len()).collect();
    assert_eq!(warnings, [0, 1]);
    assert_refused("<opensudoku>\n<game></opensudoku>", "2:7", "not valid XML");
    assert_refused(format!("<opensudoku>{}", "<a>".repeat(100_000)), "1:1", "limit");
}

#[test]
fn a_python_session_is_read_without_its_prompts() {
    let printed = joined(rows(&NINE.replace('.', "0"), " ").iter().map(|row| format!("[{row}]")), "\n ");
    for prompt in [">>> board\n", ">>> print(board)\n", "In [3]: board\nOut[3]: \n", "Out[12]: "] {
        assert_reads(&format!("{prompt}[{printed}]\n"), NINE, None);
    }
    for rule in ["antiknight\n", ">>> antiknight\n>>> "] {
        assert_ne!(outcomes(format!("{rule}[{printed}]\n")), [NINE]);
    }
}

#[test]
fn cells_may_have_an_exponent_or_be_bold() {
    let written = |cell: fn(char) -> String, separator: &str, edge: &str| {
        let row = |row: &String| format!("{edge}{}{edge}", joined(row.chars().map(cell), separator));
        joined(rows(NINE, "").iter().map(row), "\n")
    };
    let saved = |c| format!("{}.000000000000000000e+00", if c == '.' { '0' } else { c });
    assert_reads(&written(saved, " ", ""), NINE, None);
    assert_reads(&written(saved, ",", ""), NINE, None);
    assert_refused(written(saved, " ", "").replacen("1.0", "1.5", 1), "1:1", "not a digit");
    let bold = |c| if c == '.' { "  ".into() } else { format!(" **{c}** ") };
    assert_reads(&written(bold, "|", "|"), NINE, None);
}

#[test]
fn code_may_be_an_item_of_a_list() {
    assert_reads(&format!("- `{NINE}`"), NINE, None);
    assert_eq!(only("- `A + B = C`").source.text().trim(), "A + B = C");
}

#[test]
fn bars_may_be_exclamation_marks() {
    let row = |row: &String| format!("{}!{}!{}\n", &row[..3], &row[3..6], &row[6..]);
    let rows = rows(NINE, "");
    let bands = rows.chunks(3).map(|band| band.iter().map(row).collect::<String>());
    assert_reads(&joined(bands, "---!---!---\n"), NINE, None);
}
