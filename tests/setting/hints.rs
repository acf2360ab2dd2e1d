//! A player's marks: how they are read, which are wrong, and the hints that go on from them.

use chacha20::ChaCha8Rng;
use puzc::{Options, Puzzle, compile};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::{brute, items, numbers, puzc, puzzles};

/// A variable and the values that are left for it.
type Mark = (usize, Vec<i64>);

fn fits(solution: &[i64], marks: &[&Mark]) -> bool {
    marks.iter().all(|(var, values)| values.contains(&solution[*var]))
}

/// Each on its own variable. Most keep the value of some solution, so that not every game has a plain mistake.
fn random_marks(puzzle: &brute::Puzzle, solutions: &[Vec<i64>], random: &mut ChaCha8Rng) -> Vec<Mark> {
    let mut marks = Vec::new();
    let mut planted = solutions.choose(random).unwrap();
    let wanders = random.random_bool(0.5);
    for var in (0..puzzle.names.len()).filter(|&var| puzzle.domains[var].len() > 1) {
        if wanders {
            planted = solutions.choose(random).unwrap();
        }
        let keeps = random.random_ratio(14, 15);
        let is_left = |&value: &i64| if value == planted[var] { keeps } else { random.random_ratio(1, 4) };
        let values: Vec<i64> = puzzle.domains[var].iter().copied().filter(is_left).collect();
        if !values.is_empty() && random.random_ratio(2, 3) {
            marks.push((var, values));
        }
    }
    marks
}

/// The steps, applied to the marks, must each remove something, and end at the values that the marks allow.
fn assert_steps_go_on(puzzle: &brute::Puzzle, solutions: &[Vec<i64>], marks: &[Mark], answer: &Value) {
    let mut left = puzzle.domains.clone();
    for (var, values) in marks {
        left[*var] = values.clone();
    }
    for step in items(&answer["steps"]) {
        let mut narrowed = vec![step];
        narrowed
            .extend(step["conclusions"].as_array().into_iter().flatten().filter(|other| other["name"] != step["name"]));
        for conclusion in narrowed {
            let var = puzzle.var(conclusion["name"].as_str().unwrap());
            let values = numbers(&conclusion["values"]);
            assert!(values.len() < left[var].len() && values.iter().all(|value| left[var].contains(value)), "{step}");
            left[var] = values;
        }
    }
    let all: Vec<&Mark> = marks.iter().collect();
    for (var, left) in left.iter().enumerate() {
        let is_taken = |value: &i64| solutions.iter().any(|solution| solution[var] == *value && fits(solution, &all));
        let taken: Vec<i64> = puzzle.domains[var].iter().copied().filter(is_taken).collect();
        assert_eq!(*left, taken, "{} in {} with {marks:?}", puzzle.names[var], puzzle.text);
    }
}

#[test]
fn mistakes_are_the_wrong_marks_and_no_hint_repeats_a_mark() {
    let mut all = puzzles::programs(60);
    all.extend(["1......2.3....4.", "1..............2", "12......3......."].map(|line| puzzles::sudoku(line, 2)));
    let mut random = ChaCha8Rng::seed_from_u64(17);
    let (mut sound, mut wrong, mut clashing) = (0, 0, 0);
    for puzzle in &all {
        let solutions = puzzle.solutions();
        let compiled = compile(&puzzle.text).unwrap();
        for _ in 0..if solutions.is_empty() { 0 } else { 4 } {
            let marks = random_marks(puzzle, &solutions, &mut random);
            let lines: String =
                marks.iter().map(|(var, values)| format!("{} in {values:?}\n", puzzle.names[*var])).collect();
            let read = compiled.marks(&lines).unwrap();
            let explanation = compiled.explain_from(&read, None, &Options::new());
            let answer = json!(explanation);
            assert_eq!(json!(compiled.mistakes(&read, &Options::new()).unwrap()), json!(explanation.mistakes));

            let is_possible = |marks: &[&Mark]| solutions.iter().any(|solution| fits(solution, marks));
            let alone: Vec<&Mark> = marks.iter().filter(|mark| !is_possible(&[mark])).collect();
            let found: Vec<&Mark> =
                explanation.mistakes.iter().map(|mistake| &marks[mistake.position.unwrap().line - 1]).collect();
            if is_possible(&Vec::from_iter(&marks)) {
                sound += 1;
                assert!(found.is_empty(), "{}\n{lines}", puzzle.text);
                assert_steps_go_on(puzzle, &solutions, &marks, &answer);
                continue;
            }
            assert_eq!((&answer["steps"], &answer["difficulty"]), (&json!([]), &Value::Null));
            assert!(explanation.mistakes.iter().all(|mistake| mistake.together == alone.is_empty()));
            if alone.is_empty() {
                clashing += 1;
                assert!(!is_possible(&found), "{}\n{lines}", puzzle.text);
                for at in 0..found.len() {
                    assert!(is_possible(&[&found[..at], &found[at + 1..]].concat()), "{}\n{lines}", puzzle.text);
                }
            } else {
                wrong += 1;
                assert_eq!(found, alone, "{}\n{lines}", puzzle.text);
            }
        }
    }
    assert!(sound >= 20 && wrong >= 10 && clashing >= 5, "{sound}, {wrong}, {clashing}");
}

const SMALL: &str = "1... ...2 .3.. ..4.";
const NINE: &str = ".23.56.894.67.91.378.12.45..34.67.915.78.12.489.23.56..45.78.126.89.23.591.34.67.";

fn small() -> Puzzle {
    compile(&SMALL.replace(' ', "")).unwrap()
}

fn read(puzzle: &Puzzle, text: &str) -> Value {
    json!(puzzle.marks(text).unwrap_or_else(|error| panic!("{text}\n{error}")))
}

#[test]
fn every_form_gives_the_same_marks() {
    let forms = [
        "1 2 . .\n. . 13 2\n. 3 . .\n. . 4 .",
        "+-----+-------+\n| . 2 | .   . |\n| . . | 1/3 . |\n+-----+-------+\n| 0 0 | 0 0 |\n| _ _ | 4 . |\n+-----+-----+",
        "```\r\ndigit:\r\n1 2 . . . . 1,3 2 . 3 . . . . 4 .\r\n```",
        "# so far\ndigit[r1c2] = 2\nr2c3 in {1, 3}",
        "r1c2 = 2; digit[ r2c3 ] != 2; r2c3 not in {4}",
        r#"{"digit[r1c2]": 2, "digit[r2c3]": [3, 1], "digit[r4c4]": null, "r3c3": []}"#,
    ];
    for form in forms {
        assert_eq!(read(&small(), form), json!({"digit[r1c2]": [2], "digit[r2c3]": [1, 3]}), "{form}");
    }
    for form in ["12.....2.3....4.", "12|..\n..|.2\n--+--\n.3|..\n..|4.", "1,2,,\n,,,2\n,3,,\n,,4,0"] {
        assert_eq!(read(&small(), form), json!({"digit[r1c2]": [2]}), "{form}");
    }
}

#[test]
fn truths_choices_and_lines_are_read_among_clues() {
    let cases = [
        ("nurikabe {\n2 . .\n. . .\n}", "2 x #\n. . .", json!({"shaded[r1c2]": [false], "shaded[r1c3]": [true]})),
        ("akari {\n. . 1\n# . .\n# # #\n}", ".*1\n#.x\n###", json!({"bulb[r1c2]": [true], "bulb[r2c3]": [false]})),
        ("slant {\n. . .\n. . .\n}", "/ \\", json!({"rising[r1c1]": [true], "rising[r1c2]": [false]})),
        (
            "var c[1..1, 1..2] in {red, green, blue}",
            "red green/blue",
            json!({"c[1, 1]": ["red"], "c[1, 2]": ["green", "blue"]}),
        ),
        ("var n[1..1, 1..2] in 1..20", "12 1/2", json!({"n[1, 1]": [12], "n[1, 2]": [1, 2]})),
        (
            "masyu {\n. w .\n. . .\n}",
            "  +---w x +\n  |\n  +   +   +",
            json!({"drawn[edge(r1c1, r1c2)]": [true], "drawn[edge(r1c2, r1c3)]": [false], "drawn[edge(r1c1, r2c1)]": [true]}),
        ),
        ("masyu {\n. w .\n. . .\n}", "not drawn[edge(r1c2, r1c1)]", json!({"drawn[edge(r1c1, r1c2)]": [false]})),
        (
            "slitherlink {\n3 .\n}",
            "+-+ +\n 3  x\n+ + +",
            json!({"drawn[edge(cell(1/2, 1/2), cell(1/2, 3/2))]": [true], "drawn[edge(cell(1/2, 5/2), cell(3/2, 5/2))]": [false]}),
        ),
        (
            "hashi {\n3 . 2\n. . .\n1 . .\n}",
            "3=.=2\n|\n. . .\n|\n1 . .",
            json!({"bridges[edge(r1c1, r1c3)]": [2], "bridges[edge(r1c1, r3c1)]": [1, 2]}),
        ),
        (
            "yajilin {\n. . 0w\n. . .\n}",
            "+--+  0w\n\n+  +  #",
            json!({"drawn[edge(r1c1, r1c2)]": [true], "shaded[r2c3]": [true]}),
        ),
    ];
    for (puzzle, text, marks) in cases {
        let puzzle = compile(puzzle).unwrap();
        assert_eq!(read(&puzzle, text), marks, "{text}");
        assert_eq!(read(&puzzle, &marks.to_string()), marks);
    }
}

#[test]
fn marks_that_do_not_fit_are_refused_at_their_place() {
    let sudoku = SMALL.replace(' ', "");
    let loop_ = "slitherlink {\n3 .\n}";
    let cases = [
        (&*sudoku, "1 . . .\n. . . 2\n. 3 . .", "the puzzle has 4 rows, but this grid has 3", (3, 1)),
        (&sudoku, "1 . . .\n. 13 2\n. 3 . .\n. . 4 .", "this row needs 4 cells, but has 3", (2, 1)),
        (&sudoku, "1 . . .\n. . . 4\n. 3 . .\n. . 4 .", "the puzzle has `2` at r2c4, and this contradicts it", (2, 7)),
        (&sudoku, "1 . . 5\n. . . 2\n. 3 . .\n. . 4 .", "`5` is not a value of `digit[r1c4]`", (1, 7)),
        (&sudoku, "r1c2 = 2\ndigit[r5c1] = 1", "`digit[r5c1]` is not an unknown of this puzzle", (2, 1)),
        (&sudoku, "r1c2 < 3", "this is not a mark", (1, 1)),
        (&sudoku, "r1c2 not in {1, 2, 3, 4}", "this leaves no value for `digit[r1c2]`", (1, 1)),
        (&sudoku, "{\n\"r1c2\": true}", "`true` is not a value of `digit[r1c2]`", (2, 9)),
        (loop_, "+-+ +\n 2\n+ + +", "the puzzle has `3` at r1c1, and this contradicts it", (2, 2)),
        (loop_, "+-+ +\n   |\n+ + +", "`|` is neither a mark in its place nor the puzzle's clue", (2, 4)),
        ("var a[1..1, 1..2], b[1..1, 1..2] in bool", "x #", "this grid could be for `a` or for `b`", (1, 1)),
    ];
    for (puzzle, text, message, place) in cases {
        let error = compile(puzzle).unwrap().marks(text).unwrap_err();
        assert_eq!((error.message(), error.position()), (message, Some(place)), "{text}");
    }
    let others = small().marks("r1c2 = 2").unwrap();
    assert_eq!(
        small().mistakes(&others, &Options::new()).unwrap_err().message(),
        "these marks were read for another puzzle"
    );
}

fn rows(cells: impl Iterator<Item = String>, separator: &str) -> String {
    cells.collect::<Vec<_>>().chunks(9).map(|row| row.join(separator) + "\n").collect()
}

#[test]
fn a_saved_sudoku_is_played_on() {
    let square = rows(NINE.chars().map(String::from), "");
    let each =
        |cell: &dyn Fn(usize, char) -> String| NINE.char_indices().map(|(at, c)| cell(at, c)).collect::<Vec<_>>();
    let open_sudoku = |version: u8, note: &str| {
        let cells = each(&|at, c| match (at, c) {
            (0, _) => "1|0|1|".into(),
            (3, _) => format!("0|{note}|1|"),
            (_, '.') => "0|0|1|".into(),
            _ => format!("{c}|0|0|"),
        });
        format!("<opensudoku><game data=\"version: {version}&#10;{}\"/></opensudoku>", cells.concat())
    };
    let sdx = each(&|at, c| match (at, c) {
        (0, _) => "u1".into(),
        (3, _) => "12346789".into(),
        (_, '.') => "123456789".into(),
        _ => c.into(),
    });
    let games = [
        format!("{square}\nI007\nI001\nE03005\n"),
        format!(":0000:x:+1{}:514::", &NINE[1..]),
        rows(sdx.into_iter(), " "),
        open_sudoku(1, "1,2,3,4,6,7,8,9,"),
        open_sudoku(2, "495"),
    ];
    for game in games {
        let puzzle = compile(&game).unwrap();
        let marks = json!(puzzle.saved_marks().unwrap());
        assert_eq!(
            (&marks["digit[r1c1]"], &marks["digit[r1c4]"]),
            (&json!([1]), &json!([1, 2, 3, 4, 6, 7, 8, 9])),
            "{game}"
        );
        assert_eq!(read(&compile(NINE).unwrap(), &game), marks, "{game}");

        let ran = puzc(&["explain", "--json", "-"], &game);
        let answer = ran.json().remove(0);
        assert_eq!((ran.code, ran.err.as_str(), &answer["diagnostics"]), (0, "", &json!([])));
        assert!(items(&answer["steps"]).all(|step| step["name"] != "digit[r1c1]"));
        assert!(puzc(&["solve", "-"], &game).err.contains("are left out"));
    }
    let sadman = format!("[Puzzle]\n{square}[State]\n7{}", &square[1..]);
    let ran = puzc(&["explain", "-"], &sadman);
    assert_eq!((ran.code, ran.out.as_str()), (1, "This mark is wrong:\n  r1c1 is 7 (line 12, column 1)\n"));
}

#[test]
fn an_editors_entries_are_marks() {
    let mut grid = vec![vec![json!({}); 4]; 4];
    grid[0] = vec![
        json!({"value": 1, "given": true}),
        json!({"value": 2}),
        json!({"centerPencilMarks": [3, 4]}),
        json!({"cornerPencilMarks": [3]}),
    ];
    let puzzle = compile(&json!({"size": 4, "grid": grid}).to_string()).unwrap();
    assert_eq!(json!(puzzle.saved_marks().unwrap()), json!({"digit[r1c2]": [2], "digit[r1c3]": [3, 4]}));
}

#[test]
fn a_file_of_puzz_link_is_played_on() {
    let cases = [
        ("pzprv3/nurikabe/2/2/2 + /# . /", json!({"shaded[r1c2]": [false], "shaded[r2c1]": [true]})),
        ("pzprv3/kakuro/1/2/0 1 2 /3 . . /. 2 /", json!({"digit[r2c3]": [2]})),
        ("pzprv3/hitori/1/2/1 1 /# + /", json!({"shaded[r1c1]": [true], "shaded[r1c2]": [false]})),
        (
            "pzprv3/mashu/2/2/. . /. . /1 /0 /0 -1 /",
            json!({"drawn[edge(r1c1, r1c2)]": [true], "drawn[edge(r1c2, r2c2)]": [false]}),
        ),
        ("pzprv3.1/slither/1/1/. /1 /0 1 /0 /0 /", json!({"drawn[edge(cell(1/2, 3/2), cell(3/2, 3/2))]": [true]})),
    ];
    for (file, marks) in cases {
        let puzzle = compile(file).unwrap();
        assert_eq!(json!(puzzle.saved_marks().unwrap()), marks, "{file}");
        assert_eq!(read(&compile(&puzzle.import().unwrap().puzzle).unwrap(), file), marks, "{file}");
    }
    let other = compile("nurikabe {\n1 .\n. .\n}").unwrap().marks("pzprv3/nurikabe/2/2/2 + /# . /").unwrap_err();
    assert!(other.message().starts_with("this is a game of another puzzle"));
    for unread in ["pzprv3/shikaku/1/2/2 . /1 /", "pzprv3/hitori/1/2/1 1 /# + + /"] {
        let marks = compile(unread).unwrap().saved_marks().unwrap();
        assert_eq!(json!(marks), json!({}));
        assert!(puzc(&["explain", "-"], unread).err.contains("puzc does not read the player's marks"));
    }
}

#[test]
fn the_command_names_wrong_marks_and_gives_no_steps() {
    let arguments = ["explain", "-e", "SEND + MORE = MONEY", "--marks", "-"];
    let ran = puzc(&arguments, "M = 1\nS = 8\nO in {2, 3}\n");
    let text = "These 2 marks are wrong:\n  S is 8 (line 2, column 1)\n  O is 2 or 3 (line 3, column 1)\n";
    assert_eq!((ran.code, ran.out.as_str(), ran.err.as_str()), (1, text, ""));
    let ran = puzc(&[&arguments[..], &["--json"]].concat(), "S = 8");
    let mistake = json!({"name": "S", "values": [8], "text": "S is 8", "together": false, "line": 1, "column": 1});
    assert_eq!((ran.code, &ran.json()[0]["mistakes"]), (1, &json!([mistake])));
    assert_eq!(puzc(&["explain", "-", "--marks", "-"], "").code, 2);
}
