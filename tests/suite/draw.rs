//! `puzc draw`, judged by what its SVG holds.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use roxmltree::{Document, Node};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const BLACK: &str = "#000000";
const WHITE: &str = "#ffffff";
const BLUE: &str = "#1d4f9c";

fn run(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_puzc")).current_dir(ROOT).arg("draw").args(arguments).output().unwrap()
}

fn svg(arguments: &[&str]) -> String {
    let output = run(arguments);
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// What `read` makes of each element with a tag, in the order of painting. The heading and the rules are left out.
fn each<T>(svg: &str, tag: &str, read: impl Fn(Node) -> Option<T>) -> Vec<T> {
    let is_wanted = |node: &Node| node.has_tag_name(tag) && !node.ancestors().any(|part| part.has_attribute("class"));
    Document::parse(svg).unwrap().descendants().filter(is_wanted).filter_map(read).collect()
}

/// The texts of one colour, without their halos.
fn texts(svg: &str, colour: &str) -> Vec<String> {
    each(svg, "text", |text| {
        (text.attribute("fill") == Some(colour) && !text.has_attribute("aria-hidden"))
            .then(|| text.text().unwrap().into())
    })
}

fn paths_with(svg: &str, attribute: &str, value: &str) -> Vec<String> {
    each(svg, "path", |path| (path.attribute(attribute) == Some(value)).then(|| path.attribute("d").unwrap().into()))
}

#[test]
fn the_pictures_in_the_docs_are_current() {
    for name in ["variant-sudoku", "sudoku-clues"] {
        let (example, picture) = (format!("examples/{name}.puz"), format!("docs/{name}.svg"));
        let committed = fs::read_to_string(Path::new(ROOT).join(&picture)).unwrap();
        assert!(svg(&[&example]) == committed, "run `puzc draw {example} -o {picture}`");
    }
}

#[test]
fn every_genre_draws_its_answer_only_when_solved() {
    for genre in puzc::Genre::all() {
        let example = format!("examples/{}.puz", genre.name);
        if example != "examples/latin_square.puz" {
            let (puzzle, answer) = (svg(&[&example]), svg(&[&example, "--solved"]));
            assert!(Document::parse(&puzzle).is_ok() && Document::parse(&answer).is_ok(), "{example}");
            assert!(!puzzle.contains(BLUE) && puzzle != answer, "{example}");
        }
    }
}

#[test]
fn what_a_rule_forces_is_not_given_away() {
    assert_eq!(paths_with(&svg(&["examples/nurikabe.puz"]), "fill", BLACK), [""; 0]);
    assert_eq!(paths_with(&svg(&["examples/masyu.puz"]), "stroke-width", "3.5"), [""; 0]);
    assert_eq!(paths_with(&svg(&["examples/shikaku.puz"]), "stroke", BLACK).len(), 1);
    assert_eq!(texts(&svg(&["-e", "sudoku(size: 4); cage(3, r1c1); digit[r2c2] = 4"]), BLACK), ["3", "4"]);
    assert_eq!(paths_with(&svg(&["-e", "nurikabe { 1 . }; shaded[r1c2]"]), "fill", BLACK), ["M40 0h40v40h-40z"]);
}

#[test]
fn givens_are_black_and_the_answer_is_blue() {
    for puzzle in ["1.3.....2.4....1", "sudoku {\n1.3.\n....\n2.4.\n...1\n}"] {
        assert_eq!(texts(&svg(&["-e", puzzle]), BLACK).concat(), "13241");
    }
    let solved = svg(&["-e", "12343412214343..", "--solved"]);
    assert_eq!([BLACK, BLUE].map(|colour| texts(&solved, colour).concat()), ["12343412214343", "21"]);
}

#[test]
fn a_cage_is_inset_at_its_outer_and_inner_corners() {
    let picture = svg(&["-e", "sudoku; cage(12, r2c1, r1c2, r1c1)"]);
    assert_eq!(paths_with(&picture, "stroke-dasharray", "3.5 2.5"), ["M76 4L76 36L36 36L36 76L4 76L4 4z"]);
    assert_eq!(texts(&picture, BLACK), ["12"]);
    let ring = svg(&["-e", "sudoku; different(c for c in block(r1c1, r3c3) if c != r2c2)"]);
    assert_eq!(paths_with(&ring, "stroke-dasharray", "3.5 2.5")[0].matches('z').count(), 2);
}

#[test]
fn a_pill_lies_over_its_arrow() {
    let picture = svg(&["-e", "sudoku; arrow([r1c1, r1c2], r1c3, r1c4)"]);
    assert_eq!(paths_with(&picture, "stroke", WHITE), ["M20 20L60 20"]);
    assert!(picture.find("M60 20L100 20L128 20").unwrap() < picture.find("M20 20L60 20").unwrap());
}

#[test]
fn writing_stays_legible() {
    assert_eq!(texts(&svg(&["-e", "akari { . 1 }"]), WHITE), ["1"]);
    assert_eq!(texts(&svg(&["-e", "sudoku; quad([1, 2, 3, 4], block(r1c1, r2c2))"]), BLACK), ["1 2", "3 4"]);
    assert_eq!(texts(&svg(&["-e", "sudoku; cage(3, r1c1, r1c2); cage(4, r1c1, r1c2)"]), BLACK), ["3, 4"]);
    assert!(texts(&svg(&["examples/kenken.puz"]), BLACK).contains(&"108 ×".into()));
}

#[test]
fn a_layout_keeps_its_columns() {
    let picture = svg(&["examples/send-more-money.puz"]);
    let columns = each(&picture, "text", |text| text.attribute("x").map(String::from));
    assert_eq!(texts(&picture, BLACK).concat(), "SEND+MOREMONEY");
    assert!(columns[..4] == columns[5..9] && columns[..4] == columns[10..]);
    let solved = texts(&svg(&["examples/send-more-money.puz", "--solved"]), BLUE).concat();
    assert_eq!(solved, "9567108510652D=7 E=5 M=1 N=6 O=0 R=8 S=9 Y=2");
}

#[test]
fn a_skeleton_has_a_box_for_each_blank() {
    let picture = svg(&["-e", "  ?4\n*  ?\n----\n 1?2"]);
    assert_eq!((paths_with(&picture, "stroke-width", "1").len(), texts(&picture, BLACK).concat()), (3, "4×12".into()));
}

#[test]
fn a_sum_names_its_base() {
    assert_eq!(texts(&svg(&["-e", "base 7; A * B < CD"]), BLACK), ["A × B < CD", "in base 7"]);
}

#[test]
fn several_grids_are_named_and_set_apart() {
    let picture = svg(&["-e", "let a = sudoku(size: 4); let b = sudoku(size: 4)"]);
    assert_eq!(texts(&picture, BLACK), ["a", "b"]);
    let moves = each(&picture, "g", |group| group.attribute("transform").map(String::from));
    assert!(moves.len() == 2 && moves[0] != moves[1]);
}

#[test]
fn a_users_text_stays_text() {
    let picture = svg(&["-e", "var p in bool; write(r1c1, \"</text><a>&amp;]]>\u{1b}\")"]);
    assert_eq!(texts(&picture, BLACK), ["</text><a>&amp;]]>\u{fffd}"]);
}

#[test]
fn a_program_without_marks_is_a_table_or_a_message() {
    let program = "var x, y in 1..9; x + y = 17; x < y";
    assert_eq!(texts(&svg(&["-e", program, "--solved"]), BLUE), ["x = 8", "y = 9"]);
    let output = run(&["-e", program]);
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).starts_with("error: this puzzle has nothing to draw\n"));
}

#[test]
fn no_solution_is_an_error_and_several_are_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("out.svg");
    let outcome = |puzzle| {
        let output = run(&["-e", puzzle, "--solved", "-o", file.to_str().unwrap()]);
        (output.status.code(), String::from_utf8(output.stderr).unwrap(), file.exists())
    };
    assert_eq!(outcome("A + B = 18"), (Some(1), "error: there is no solution to draw\n".into(), false));
    let warning = "warning: there are several solutions, and one of them is drawn\n";
    assert_eq!(outcome("A + B = 7"), (Some(0), warning.into(), true));
    assert_eq!(outcome("A + A = 8"), (Some(0), String::new(), true));
}

/// The parts of a puzzle of one line that the warning underlines.
fn left_out(text: &str) -> Vec<&str> {
    let output = run(&["--color", "never", "-e", text]);
    assert!(output.status.success(), "{text}");
    let said = String::from_utf8(output.stderr).unwrap();
    let Some(line) = said.lines().find_map(|line| line.strip_prefix("  | ").filter(|line| line.contains('^'))) else {
        assert_eq!(said, "");
        return Vec::new();
    };
    assert!(said.starts_with("warning: the picture leaves out"), "{said}");
    let mut parts = Vec::new();
    let mut start = 0;
    for run in line.as_bytes().chunk_by(|a, b| a == b) {
        if run[0] == b'^' {
            parts.push(&text[start..start + run.len()]);
        }
        start += run.len();
    }
    parts
}

#[test]
fn clues_with_no_mark_are_named() {
    let clone = "sudoku(size: 4); digit[r1c2] = digit[r3c3]; thermo(r4c1, r4c2); antiking";
    assert_eq!(left_out(clone), ["digit[r1c2] = digit[r3c3]"]);
    assert_eq!(left_out("TWO + TWO = FOU?; R = 4; blanks[1] = 4"), ["blanks[1] = 4"]);
    assert_eq!(left_out("sudoku(size: 4); rule r { odd(r1c1); digit[r2c2] > 2 }; r"), ["r"]);
    let marks = r#"{"grid": [[{"givenPencilMarks": [1, 2]}, {}, {}], [{}, {}, {}], [{}, {}, {}]]}"#;
    assert_eq!(left_out(marks), [""; 0]);
}

#[test]
fn a_complete_picture_gets_no_warning() {
    let clues = [
        "digit[r1c1] = 1; cage(3, r2c1, r2c2); diagonal",
        "rule same(a, b) { digit[a] = digit[b]; line(a, b) }; same(r1c1, r3c3)",
        "digit[r1c1] > digit[r1c2]; circle(middle(r1c1, r1c2))",
    ];
    for clue in clues {
        assert_eq!(left_out(&format!("sudoku(size: 4); {clue}")), [""; 0]);
    }
    for genre in puzc::Genre::all() {
        let example = format!("examples/{}.puz", genre.name);
        assert!(!String::from_utf8(run(&[&example]).stderr).unwrap().contains("leaves out"), "{example}");
    }
}

#[test]
fn svg_is_not_written_under_the_name_of_another_format() {
    let folder = tempfile::tempdir().unwrap();
    for (name, code) in [("k.pdf", 2), ("k.PNG", 2), ("k.svg", 0), ("k", 0)] {
        let path = folder.path().join(name);
        assert_eq!(run(&["-e", "sudoku", "-o", path.to_str().unwrap()]).status.code(), Some(code));
        assert_eq!(path.exists(), code == 0);
    }
}
