use super::*;
use crate::input::write::joined;

/// The rows of a one-line grid, with a separator between cells.
pub(super) fn rows(line: &str, separator: &str) -> Vec<String> {
    let cells: Vec<char> = line.chars().collect();
    cells.chunks(cells.len().isqrt()).map(|row| joined(row, separator)).collect()
}

pub(super) fn square(line: &str, separator: &str) -> String {
    rows(line, separator).join("\n") + "\n"
}

/// A 9×9 with `between` around the groups of three in each row, and `rule` between its bands.
fn banded(line: &str, between: [&str; 3], separator: &str, rule: &str) -> String {
    let row = |row: &String| {
        let cells: Vec<char> = row.chars().collect();
        format!(
            "{}{}{}\n",
            between[0],
            joined(cells.chunks(3).map(|three| joined(three, separator)), between[1]),
            between[2]
        )
    };
    joined(rows(line, "").chunks(3).map(|band| band.iter().map(row).collect::<String>()), rule)
}

#[test]
fn every_form_gives_the_same_puzzle() {
    let csv = square(NINE, ",").replace('.', "");
    let zeros = NINE.replace('.', "0");
    let forms = [
        format!("{NINE} # mine\n\x1a"),
        NINE.replace('.', "·"),
        NINE.replace('.', "–"),
        format!("0a1b2c3d4e5f {zeros}  1.2"),
        format!("{NINE} ED=1.2/1.2/1.2"),
        format!("{NINE}:1:{NINE_FULL}"),
        format!("Solution,Puzzle\n{NINE_FULL},{zeros}"),
        format!("https://example.org/play?bd={zeros}"),
        rows(NINE, "").join(" "),
        joined(zeros.chars(), ","),
        format!("Grid 01\n{}", square(&zeros, "")),
        format!("2024-01-15\n1\n{}Rating: 3.4", square(NINE, " ")),
        format!("[Puzzle]\n{}[State]\n{}", square(NINE, ""), square(&NINE.replacen('.', "2", 1), "")),
        format!("{}\n{}", square(NINE, ""), square(NINE_FULL, "")),
        format!("{NINE}\nSolution:\n{NINE_FULL}"),
        format!("```text\n{}```", square(NINE, "").replace('\n', "\n\n")),
        banded(NINE, ["", " ", ""], "", "\n"),
        banded(NINE, ["", "", ""], "", "---------\n"),
        banded(&NINE.replace('.', "-"), ["", "", ""], "", "---------\n"),
        banded(NINE, ["\t", "\t", ""], "", ""),
        banded(NINE, ["│ ", " │ ", " │"], " ", "├───────┼───────┼───────┤\n"),
        banded(&NINE.replace('.', " "), ["| ", " | ", " |"], " ", "+-------+-------+-------+\n"),
        banded(&NINE.replace('.', " "), ["|", "|", "|"], "", "*-----------*\n"),
        format!("sep=;\nSudoku;;;;;;;;\n;;;;;;;;\n{};;;;;;;;\n", csv.replace(',', ";")),
        csv.replace(',', "\t"),
        csv.replace('\n', ",\n"),
        format!("[[{}]]", rows(&zeros, ", ").join("],\n [")),
        format!("[{}]", joined(zeros.chars(), ",\n")),
    ];
    for form in forms {
        assert_eq!(outcomes(&form), [NINE], "{form}");
        assert!(only(&form).warnings.is_empty(), "{form}");
    }
}

#[test]
fn a_row_in_doubt_counts_only_where_it_is_needed() {
    for row in [0, 4, 7, 8] {
        let line = format!("{}.........{}", &NINE[..row * 9], &NINE[row * 9 + 9..]);
        for form in [square(&line, "").replace('.', "-"), square(&line, "\t").replace('.', "")] {
            assert_eq!(outcomes(&form), [line.as_str()], "{form}");
        }
    }
    let line = format!("---------{}", NINE[9..].replace('.', "-"));
    assert_refused(banded(&line, ["", "", ""], "", "---------\n"), "2:1", "could be empty rows");
}

#[test]
fn clues_point_into_the_file() {
    let item = only(format!("# mine\n\n{}", square(NINE, "\u{a0}")));
    let Content::Sudoku(sudoku) = &item.content else { panic!() };
    for clue in &sudoku.clues {
        let position = item.source.position(clue.span.start as usize);
        assert_eq!(position, (usize::from(clue.row) + 2, usize::from(clue.column) * 2 - 1));
    }
    assert_eq!(item.line, 3);
}

#[test]
fn pencil_marks_are_kept() {
    let marks = square(NINE_FULL, "  ").replacen("1 ", "145 ", 1).replacen("2 ", "29 ", 1);
    let text = to_puz(&only(marks)).unwrap();
    assert!(text.ends_with("}\ndigit[r1c1] in {1, 4, 5}\ndigit[r1c2] in {2, 9}\n"), "{text}");
    let line = format!("...45....{}", "123456789".repeat(80));
    assert!(to_puz(&only(line)).unwrap().ends_with("}\ndigit[r1c1] in {4, 5}\n"));
}

#[test]
fn the_symbols_tell_the_alphabet_of_a_large_grid() {
    let grid = |top: &str| format!("{top}\n{}", "................\n".repeat(15));
    let expected = format!("12345678910111213141516{}", ".".repeat(240));
    for top in ["123456789ABCDEFG", "0123456789abcdef", "ABCDEFGHIJKLMNOP", "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16"] {
        assert_eq!(outcomes(grid(top)), [expected.as_str()]);
    }
    assert_refused(grid("123456789ABCDEF."), "1:1", "0-9A-F or in 1-9A-G");
    assert_eq!(outcomes(format!("{FOUR}\n").repeat(16)), [FOUR; 16]);
}

#[test]
fn a_slip_is_an_error_at_its_place() {
    assert_refused(&NINE[1..], "1:1", "80 cells");
    assert_refused(format!("{} 1.2", &NINE[3..]), "1:1", "78 cells");
    assert_refused(NINE.replacen('5', "S", 1), "1:5", "`S` is not a digit");
    assert_refused(square(NINE, "").replacen("7..12", "7.12", 1), "3:1", "8 cells");
    assert_refused(square(NINE, " ").replacen("7 . . 1", "7 . O 1", 1), "3:5", "`O` is not a digit");
    assert_refused(square(NINE, " ").replacen("7 . . 1", "7 . 35 1", 1), "3:5", "`35` does not fit");
    assert_refused(&square(NINE, "")[10..], "1:1", "8 rows");
    assert_refused("1 . . .\n. . 2 .\n. 7 . .\n. . . 4", "3:3", "`7` does not fit a 4×4");
    assert_refused("1 . . .\n. . 2 .\n. 3 .\n. . . 4", "3:1", "3 cells");
    assert_refused("1 . . .\n. . 2\n. 3 . .\n. . . 4", "2:1", "3 cells");
}

#[test]
fn a_rule_is_never_dropped_as_a_title() {
    let rules =
        ["antiknight", "antiknigt", "cage(10, r1c1, r1c2)", "r1c1 = 5", "Anti-Knight Sudoku", "Sudoku X", "A < B"];
    for rule in rules {
        assert_refused(format!("{rule}\n{}", square(NINE, " ")), "1:1", "sudoku { ... }");
        assert_refused(format!("{}{rule}", square(NINE, "")), "10:1", "sudoku { ... }");
        assert_refused(format!("{NINE}\n{NINE}\n{rule}"), "3:1", "sudoku { ... }");
    }
    assert_refused(format!("{NINE} diagonal"), "1:83", "sudoku { ... }");
    assert_refused(format!("[Puzzle]\n{NINE}\n[State]\n{NINE}\nantiking"), "5:1", "sudoku { ... }");
    for (text, line) in [(format!("Corners are all odd\n{NINE}"), 1), (format!("{NINE}\nCorners are all odd"), 2)] {
        assert_eq!(only(text).warnings[0].position(), Some((line, 1)));
    }
}

#[test]
fn programs_are_left_to_the_parser() {
    let programs = [
        format!("sudoku {{\n{NINE}\n}}\nantiknight"),
        format!("sudoku {{ {NINE} }}"),
        format!("sudoku\n{{\n{}}}", square(NINE, " ")),
        format!("{NINE_FULL} = A * B"),
        format!("A * B =\n{NINE_FULL}"),
        format!("var n in 1..{NINE_FULL}"),
        "1*2*\n**31\n2***\n----\n9***".into(),
        "1 . 2 .\n. . 3 1\n2 . . .\n-------\n9 . . .\nA not in blanks".into(),
        "  **8**\n-------\n***)********\n****\n----\n****\n****\n----\n0".into(),
        "[1, 2] = [A, B]".into(),
        "1111 + 2222".into(),
        "sudoku".into(),
    ];
    for program in programs {
        assert_eq!(outcomes(&program), ["program"], "{program}");
    }
}

#[test]
fn a_batch_goes_on_after_a_bad_puzzle() {
    let short = "2:1: this line has 80 cells, but a 9×9 sudoku has 81";
    assert_eq!(outcomes(format!("{NINE}\n{}\n{FOUR}\n", &NINE[1..])), [NINE, short, FOUR]);
    let grid = square(NINE, "");
    let short = "20:1: this grid has 8 rows of 9 cells, but a sudoku is square";
    assert_eq!(outcomes(format!("{grid}{grid}\n{}\n{}", &grid[10..], square(FOUR, " "))), [NINE, NINE, short, FOUR]);
}

#[test]
fn a_batch_of_lines_streams_past_the_limit() {
    let last = stream(Endless::of(&format!("{NINE}\n")), false).nth(150_000).unwrap().unwrap();
    assert_eq!((last.line, last.source.first_line, last.source.text()), (150_001, 150_001, NINE));
}
