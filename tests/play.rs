//! What a page needs to let a person play: fields, the picture with its hit targets, and the end of a game.

use std::time::Duration;

use puzc::{Board, Field, Options, Puzzle, Solution, Value, Wanted, compile, compile_file, decode_text};
use serde_json::{Map, json};

const SUDOKU: &str = "1.3.....2.4....1";
const CONCLUDED: &str = r##"fill="#128a35""##;
const PREMISE: &str = r##"fill="#d97700""##;
const SUPPOSED: &str = r##"fill="#8630ad""##;

fn example(name: &str) -> Puzzle {
    compile_file(format!("{}/examples/{name}.puz", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn examples() -> Vec<String> {
    let mut names = Vec::new();
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples")).unwrap() {
        names.extend(file.unwrap().file_name().to_str().unwrap().strip_suffix(".puz").map(str::to_owned));
    }
    names.sort();
    names
}

fn board(puzzle: &Puzzle, marks: serde_json::Value) -> Board {
    puzzle.marks(&marks.to_string()).unwrap().board()
}

fn is_solved(puzzle: &Puzzle, marks: serde_json::Value) -> bool {
    puzzle.is_solved(&puzzle.marks(&marks.to_string()).unwrap(), &Options::new()).unwrap()
}

fn field<'a>(board: &'a Board, name: &str) -> &'a Field {
    board.fields.iter().find(|field| field.name == name).unwrap()
}

/// The lines of the picture that take clicks for a field.
fn hits<'a>(board: &'a Board, name: &str) -> Vec<&'a str> {
    let at = board.fields.iter().position(|field| field.name == name).unwrap();
    let attribute = format!(r#" data-field="{at}" "#);
    board.svg.iter().flat_map(|svg| svg.lines()).filter(|line| line.contains(&attribute)).collect()
}

fn count(board: &Board, text: &str) -> usize {
    board.svg.as_ref().unwrap().matches(text).count()
}

fn add_leaves(value: Value, leaves: &mut Vec<Value>) {
    match value {
        Value::List(items) => items.into_iter().for_each(|item| add_leaves(item, leaves)),
        Value::Map(items) => items.into_iter().for_each(|(_, item)| add_leaves(item, leaves)),
        Value::None => {}
        leaf => leaves.push(leaf),
    }
}

/// What a player would enter: no givens, and no blanks.
fn entries(fields: &[Field], solution: &Solution) -> Map<String, serde_json::Value> {
    let mut leaves = Vec::new();
    for (_, value) in solution.values() {
        add_leaves(value, &mut leaves);
    }
    assert_eq!(leaves.len(), fields.len());
    let mut entries = Map::new();
    for (field, value) in fields.iter().zip(leaves) {
        assert!(field.values.is_empty() || field.values.contains(&value), "{field:?}");
        if !field.is_given && field.blank.as_ref() != Some(&value) {
            entries.insert(field.name.clone(), json!(value));
        }
    }
    entries
}

#[test]
fn every_example_with_a_grid_has_a_place_for_each_field() {
    let mut unplaced = Vec::new();
    for name in examples() {
        let board = board(&example(&name), json!({}));
        let svg = board.svg.as_deref().unwrap_or_default();
        let is_placed = |at: usize| svg.contains(&format!(r#" data-field="{at}" "#));
        if board.fields.iter().enumerate().any(|(at, field)| is_placed(at) == field.is_given) {
            unplaced.push(name);
        }
    }
    let without_grid = "base-eleven cheapest-path forty-ten-ten fractions golomb-ruler knapsack knights-and-knaves \
        logic-grid long-division long-multiplication magic-square map-colouring queens send-more-money twelve-thirty \
        two-squared zebra";
    assert_eq!(unplaced.join(" "), without_grid);
}

#[test]
fn examples_can_be_played_to_the_end_in_a_picture_of_one_size() {
    let chosen = ["hashi", "knapsack", "shikaku", "shugaku", "sudoku", "view", "yajilin"].map(str::to_owned);
    for name in examples().into_iter().step_by(5).chain(chosen) {
        let puzzle = example(&name);
        let solved = puzzle.solve(Wanted::UpTo(1), &Options::new());
        let solution = &solved.solutions[0];
        let start = board(&puzzle, json!({}));
        let mut entries = entries(&start.fields, solution);
        assert!(is_solved(&puzzle, json!(entries)), "{name}");

        let frame = |board: &Board| board.svg.as_ref().map(|svg| svg.lines().next().unwrap().to_owned());
        let end = board(&puzzle, json!(entries));
        assert_eq!(frame(&end), frame(&start), "{name}");
        assert!(end.svg != start.svg || !start.svg.unwrap_or_default().contains("data-field"), "{name}");

        let first = entries.keys().next().unwrap().clone();
        entries.remove(&first);
        assert!(!is_solved(&puzzle, json!(entries)), "{name}");
    }
}

#[test]
fn fields_say_how_they_are_filled() {
    let shape = |puzzle: &Puzzle, name: &str| {
        let board = board(puzzle, json!({}));
        let Field { values, blank, is_written, is_given, .. } = field(&board, name);
        json!([values, blank, is_written, is_given])
    };
    let sudoku = compile(SUDOKU).unwrap();
    assert_eq!(shape(&sudoku, "digit[r1c1]"), json!([[1, 2, 3, 4], null, true, true]));
    assert_eq!(shape(&sudoku, "digit[r1c2]"), json!([[1, 2, 3, 4], null, true, false]));
    assert_eq!(shape(&example("nurikabe"), "shaded[r1c1]"), json!([[false, true], false, false, false]));
    assert_eq!(shape(&example("nurikabe"), "shaded[r2c1]"), json!([[false, true], false, false, true]));
    assert_eq!(shape(&example("hashi"), "bridges[edge(r1c2, r1c4)]"), json!([[0, 1, 2], 0, false, false]));
    assert_eq!(shape(&example("slant"), "rising[r1c1]"), json!([[false, true], null, false, false]));
    assert_eq!(shape(&example("palisade"), "joined[edge(r1c1, r1c2)]"), json!([[false, true], true, false, false]));
    assert_eq!(shape(&compile("var x in 1..41; x > 3").unwrap(), "x"), json!([[], null, true, false]));
    assert_eq!(field(&board(&example("easy_as_abc"), json!({})), "letter[r1c1]").blank, Some(Value::Text(".".into())));
}

#[test]
fn a_deduction_is_not_a_given() {
    let nurikabe = board(&compile("nurikabe {\n1 . 1\n. . .\n}").unwrap(), json!({}));
    assert!(!field(&nurikabe, "shaded[r1c2]").is_given);
    let hashi = board(&example("hashi"), json!({}));
    assert!(hashi.fields.iter().all(|field| !field.is_given));
    assert_eq!(count(&hashi, "#1d4f9c"), 0);
    let stated = board(&compile("hashi { 1 . 1 }; bridges[edge(r1c1, r1c3)] = 1").unwrap(), json!({}));
    assert!(stated.fields[0].is_given);
}

#[test]
fn a_list_is_drawn_in_pencil_however_long_it_is() {
    let puzzle = compile(SUDOKU).unwrap();
    let inks = |mark| {
        let board = board(&puzzle, json!({"digit[r1c2]": mark}));
        [count(&board, "#484848"), count(&board, "#1d4f9c")]
    };
    assert_eq!(inks(json!(2)), [0, 1]);
    assert_eq!(inks(json!([2])), [1, 0]);
    assert_eq!(inks(json!([1, 2, 3, 4])), [4, 0]);
}

#[test]
fn a_blank_is_drawn_as_a_dot_or_a_cross() {
    let puzzle = example("yajilin");
    assert_eq!(count(&board(&puzzle, json!({})), "#1d4f9c"), 0);
    assert_eq!(count(&board(&puzzle, json!({"shaded[r1c1]": false, "drawn[edge(r2c1, r2c2)]": false})), "#1d4f9c"), 2);
}

#[test]
fn sides_lie_over_cells_and_blocks_are_dragged() {
    let yajilin = board(&example("yajilin"), json!({}));
    let [cell] = hits(&yajilin, "shaded[r6c6]")[..] else { panic!() };
    let [side] = hits(&yajilin, "drawn[edge(r1c1, r1c2)]")[..] else { panic!() };
    assert!(cell.ends_with(r#" d="M200 200h40v40h-40z" fill="transparent"/>"#), "{cell}");
    assert!(side.contains(r#" d="M40 6L51 20L40 34L29 20z""#), "{side}");
    let svg = yajilin.svg.as_ref().unwrap();
    assert!(svg.find(cell) < svg.find(side));

    let hashi = board(&example("hashi"), json!({}));
    assert_eq!(hits(&hashi, "bridges[edge(r1c2, r1c4)]")[0].matches('M').count(), 3);

    let shikaku = board(&example("shikaku"), json!({}));
    let [span] = hits(&shikaku, "rectangle[edge(r1c1, r1c3)]")[..] else { panic!() };
    assert!(span.ends_with(r#" data-from="20,20" data-to="100,20" d=""/>"#), "{span}");
    assert_eq!(count(&shikaku, r#"class="place""#), 0);
}

#[test]
fn a_place_that_stands_for_a_value_names_it() {
    let text = "var queen[1..4] in 1..4; distinct(queen); frame(block(r1c1, r4c4))
        for r in 1..4, c in 1..4 if queen[r] = c { circle(cell(r, c)) }";
    let board = board(&compile(text).unwrap(), json!({}));
    let hits = hits(&board, "queen[2]");
    assert_eq!(hits.len(), 4);
    assert!(hits[2].contains(r#" data-value="2" d="M80 40h40v40h-40z""#), "{hits:?}");
}

#[test]
fn an_entry_that_the_picture_leaves_out_is_written_in_its_cell_as_text() {
    let text = r#"let cells = block(r1c1, r1c2); var tag[cells] in ["<b>", "&"]; distinct(tag); frame(cells)"#;
    let board = board(&compile(text).unwrap(), json!({"tag[r1c1]": "<b>"}));
    assert_eq!([count(&board, ">&lt;b&gt;</text>"), count(&board, "<b>"), count(&board, "data-field")], [1, 0, 2]);
}

#[test]
fn plain_unknowns_have_no_picture() {
    assert_eq!(board(&compile("var x in 1..3; x > 1").unwrap(), json!({})).svg, None);
    assert_eq!(count(&board(&compile("TO + GO = OUT").unwrap(), json!({})), "data-field"), 0);
}

#[test]
fn only_a_best_solution_in_ink_solves() {
    let puzzle = compile("var x, y in 1..3; x + y = 4; maximize x * y").unwrap();
    assert!(is_solved(&puzzle, json!({"x": 2, "y": 2})));
    assert!(!is_solved(&puzzle, json!({"x": 1, "y": 3})));
    assert!(!is_solved(&puzzle, json!({"x": 3, "y": 3})));
    assert!(!is_solved(&puzzle, json!({"x": 2, "y": [2]})));
    assert!(compile(SUDOKU).unwrap().is_solved(&puzzle.marks("").unwrap(), &Options::new()).is_err());
}

#[test]
fn an_open_field_needs_no_search() {
    let puzzle = compile("var x, y in 1..3; x + y = 4; maximize x * y").unwrap();
    let stopped = Options::new().time_limit(Duration::ZERO);
    assert!(!puzzle.is_solved(&puzzle.marks("x = 2").unwrap(), &stopped).unwrap());
    assert!(puzzle.is_solved(&puzzle.marks("x = 2; y = 2").unwrap(), &stopped).is_err());
}

#[test]
fn a_check_frames_what_it_found() {
    let check = |text: &str| compile(text).unwrap().check(&Options::new());
    let frames = |text: &str, ink: &str| check(text).draw().unwrap().matches(ink).count();
    assert_eq!(frames("11..............", PREMISE), 2);
    assert_eq!(frames("1234341221434321", CONCLUDED), 16);
    assert_eq!(frames("slitherlink {\n0 4 .\n. . .\n}", PREMISE), 2);
    assert_eq!(
        frames("nurikabe {\n1 1\n. .\n}", PREMISE),
        check("nurikabe {\n1 1\n. .\n}").conflict.unwrap().clues.len()
    );
    assert_eq!(frames("sudoku(size: 4); digit[r1c1] + digit[r1c2] = 2", PREMISE), 2);
    let open = "1...............";
    assert_eq!(frames(open, SUPPOSED), check(open).differences.unwrap().len());
    assert_eq!(check("sudoku(size: 4); sum(digit) = 3").draw(), None);
    assert_eq!(check("var x in 1..3; x > 1").draw(), None);
}

#[test]
fn a_dropped_file_is_decoded_as_the_command_would() {
    assert_eq!(decode_text("a", b"\xef\xbb\xbfA = B\r\n").unwrap(), "A = B\n");
    assert_eq!(decode_text("a", b"A\0=\0B\0").unwrap(), "A=B");
    assert_eq!(decode_text("a", b"# caf\xe9").unwrap(), "# café");
    assert_eq!(decode_text("a", b"\x01\x02ACROSS&DOWN\0").unwrap_err().message(), "this is an Across Lite crossword");
}
