//! Positions as text and as SVG: `explain --board`, `explain --svg`, and `candidates` as a picture.

use puzc::{Options, Puzzle, Step};
use serde_json::json;

use crate::command::{Folder, run};

/// A genre of a user's own. The first cell is shaded, and then each one settles the next.
const STRIPES: &str = r#"let cells = block(r1c1, r1c3)
var dark[cells] in bool
rule stripes {
  dark[r1c1] or dark[r1c2], "one of the first two"
  dark[r1c1] or not dark[r1c2], "the second needs the first"
  not (dark[r1c1] and dark[r1c2]), "no two together"
  dark[r1c2] or dark[r1c3], "one of the last two"
}
stripes
frame(cells)
shade(c for c in cells if dark[c])"#;

/// Two digits in order, which leaves each of them two values.
const RISING: &str = r#"let cells = block(r1c1, r1c2)
var digit[cells] in 1..3
digit[r1c1] < digit[r1c2], "<up> & on"
frame(cells)
for c in cells { write(c, digit[c]) }"#;

const LOOP: &str = "slitherlink {\n3 . .\n. . .\n. . 0\n}";

fn puzzle(text: &str) -> Puzzle {
    puzc::compile(text).unwrap()
}

fn steps(text: &str) -> Vec<Step> {
    puzzle(text).explain(None, &Options::new()).steps.unwrap()
}

fn candidates(text: &str) -> String {
    run(&["candidates", "-e", text]).exits(0).out
}

/// The writing of an SVG, in the order in which it is drawn.
fn writing(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap().to_owned()).collect()
}

#[test]
fn a_board_tells_shaded_empty_and_open_cells_apart() {
    let boards: Vec<String> = steps(STRIPES).iter().map(|step| step.board(false)).collect();
    assert_eq!(
        boards[1],
        "      c1 c2 c3
    ┌──────────┐
r1  │ (█)[·] _ │
    └──────────┘
[ ] conclusion   ( ) premise   _ open   · empty"
    );
    assert!(boards[2].contains("r1  │ ██ (·)[█]│\n"), "{}", boards[2]);
}

#[test]
fn a_removed_candidate_is_marked_without_colour_too() {
    let step = &steps(RISING)[0];
    assert_eq!(
        step.board(false),
        "        c1    c2
    ┌────────────┐
r1  │[12~3][23~1]│
    └────────────┘
[ ] conclusion   ~ removed"
    );
    let styled = step.board(true);
    assert!(styled.contains("12~\x1b[9m\x1b[31m3\x1b[0m"), "{styled:?}");
    assert_eq!(anstream::adapter::strip_str(&styled).to_string(), step.board(false));
}

#[test]
fn a_puzzle_without_a_picture_has_a_table() {
    let step = &steps("var a, b in 1..3\na < b")[0];
    assert_eq!(step.board(false), "a = [1 or 2, not 3]\nb = [2 or 3, not 1]\n[ ] conclusion");
    assert_eq!(writing(&step.draw().unwrap().svg)[..2], ["a = [1 or 2, not 3]", "b = [2 or 3, not 1]"]);
}

#[test]
fn a_drawing_has_pencil_marks_margins_a_key_and_its_sentence() {
    let step = &steps(RISING)[0];
    let svg = step.draw().unwrap().svg;
    let writing = writing(&svg);
    assert_eq!(writing[..10], ["1", "2", "3", "1", "2", "3", "r1", "c1", "c2", "conclusion"]);
    assert!(step.text.contains("<up> & on"));
    assert_eq!(writing[10..].join(" "), format!("{}.", step.text));
    let struck: Vec<&str> = svg.lines().filter(|line| line.contains("#c0271d")).collect();
    assert!(matches!(struck[..], [three, _, one, _] if three.ends_with(">3</text>") && one.ends_with(">1</text>")));
}

#[test]
fn the_last_board_has_nothing_open() {
    for example in ["sudoku", "nurikabe", "akari", "hashi", "hitori"] {
        let text = std::fs::read_to_string(format!("{}/examples/{example}.puz", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let steps = steps(&text);
        let board = steps.last().unwrap().board(false);
        assert!(!board.contains(['_', '~']), "{example}\n{board}");
        assert_ne!(steps[0].board(false), board);
    }
}

#[test]
fn candidates_of_a_loop_are_its_settled_lines_and_crosses() {
    assert_eq!(
        candidates(LOOP),
        "     c1  c2  c3
    ┌────   ·   ·
r1  │ 3
    │   ·   ·   ·
r2              ×
    ·   ·   · × ·
r3          × 0 ×
    ·   · × · × ·
× no line
More than one solution: 8 of 24 values are settled.
"
    );
}

#[test]
fn a_clue_that_may_yet_be_shaded_is_open() {
    assert_eq!(
        candidates("hitori {\n1 1 2\n2 3 1\n3 2 3\n}"),
        "      c1 c2 c3
    ┌──────────┐
r1  │ _1 _1 _2 │
r2  │  2  3 _1 │
r3  │ _3  2 _3 │
    └──────────┘
_ open
More than one solution: 3 of 9 values are settled.
"
    );
}

#[test]
fn candidates_that_the_picture_does_not_show_are_listed() {
    let text = candidates(&format!("{STRIPES}\nvar spare in 1..2"));
    assert!(text.contains("r1  │ ██  · ██ │\n    └──────────┘\n\nspare = 1 or 2\n"), "{text}");
}

#[test]
fn a_mark_is_drawn_once_its_condition_is_settled_by_some_of_its_unknowns() {
    let text = "let cells = block(r1c1, r1c3)\nvar a, b in bool\na\nframe(cells)
        shade(c for c in [r1c1] if a or b)\nshade(c for c in [r1c2] if not a and b)\nshade(c for c in [r1c3] if b)";
    let svg = puzzle(text).candidates(&Options::new()).marks.unwrap().draw().unwrap().svg;
    let shaded: Vec<&str> = svg.lines().filter(|line| line.ends_with(r##"fill="#000000"/>"##)).collect();
    assert_eq!(shaded, [r##"<path d="M0 0h40v40h-40z" fill="#000000"/>"##]);
    let dots: Vec<&str> = svg.lines().filter(|line| line.starts_with("<circle")).collect();
    assert_eq!(dots, [r##"<circle cx="60" cy="20" r="3.5" fill="#1d4f9c"/>"##]);
}

#[test]
fn no_candidates_are_drawn_without_a_solution() {
    let marks = puzzle("var a in 1..2\na > 2").candidates(&Options::new()).marks.unwrap();
    assert_eq!(marks.draw().unwrap_err().to_string(), "error: there is no solution, so no candidates to draw");
}

#[test]
fn the_command_gives_the_boards_of_the_library() {
    let step = &steps(RISING)[0];
    run(&["explain", "-n", "1", "--board", "-e", RISING]).prints(&format!(
        "1. {}.\n\n{}\n",
        step.text,
        step.board(false)
    ));
    let mut object = run(&["explain", "--json", "--board", "-e", RISING]).object();
    let first = object["steps"][0].as_object_mut().unwrap();
    assert_eq!(first.remove("board"), Some(json!(step.board(false))));
    assert_eq!(first.remove("svg"), Some(json!(step.draw().unwrap().svg)));
    assert_eq!(object, run(&["explain", "--json", "-e", RISING]).object());
}

#[test]
fn each_step_is_a_file() {
    let folder = Folder::new();
    let ran = folder.run(&["explain", "--svg", "new/steps", "-e", STRIPES]).exits(0);
    assert_eq!(ran.out, run(&["explain", "-e", STRIPES]).out);
    assert_eq!(std::fs::read_dir(folder.path("new/steps")).unwrap().count(), 3);
    for (step, name) in steps(STRIPES).iter().zip(["001", "002", "003"]) {
        assert_eq!(folder.read(&format!("new/steps/{name}.svg")), step.draw().unwrap().svg);
    }
}

#[test]
fn files_are_refused_for_a_batch_and_in_place_of_an_input() {
    let folder =
        Folder::new().with("a.puz", STRIPES).with("b.txt", "1234341221434321\n".repeat(2)).with("002.svg", STRIPES);
    folder.run(&["explain", "--svg", "out", "b.txt"]).exits(2).mentions("this takes one puzzle");
    assert!(!folder.path("out").exists());
    folder.run(&["explain", "--svg", "b.txt", "a.puz"]).exits(2).mentions("`b.txt` is not a directory");
    folder.run(&["explain", "--svg", ".", "002.svg"]).exits(2).mentions("is an input, so it is not overwritten");
    assert_eq!(folder.read("002.svg"), STRIPES);
}

#[test]
fn the_summary_has_the_rating_and_counts_every_step() {
    let explanation = puzzle(STRIPES).explain(None, &Options::new());
    let (difficulty, rating) = (explanation.difficulty.unwrap(), explanation.rating.unwrap());
    let out = run(&["explain", "-e", STRIPES]).out;
    let summary = format!("Difficulty: {difficulty}, rating {rating:.2}. 3 steps: 2 from one rule, 1 by chain.");
    assert_eq!(out.lines().last().unwrap(), summary);
}

#[test]
fn a_long_step_has_one_part_a_line() {
    let rule = "a rule with a rather long description, number";
    let links: String = (1..5).map(|at| format!("on[{at}] => on[{}], \"{rule} {at}\"\n", at + 1)).collect();
    let text = format!("var on[1..5] in bool\n{links}not (on[1] and on[5])");
    let step = &steps(&text)[0];
    assert!(step.text.len() > 200 && step.text.contains("; "), "{}", step.text);
    let parts: Vec<&str> = step.text.split("; ").collect();
    run(&["explain", "-n", "1", "-e", &text]).prints(&format!("1. {}.\n", parts.join(";\n     ")));
}
