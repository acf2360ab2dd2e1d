//! The links of SudokuMaker and SudokuPad's own form, and damaged links of every sudoku editor.

use puzc::{ErrorKind, Options, Reader};
use serde_json::{Value, json};

use crate::command::run;
use crate::oracle::board::Board;
use crate::oracle::random::{Random, for_seeds};
use crate::oracle::{all_differ, assert_solutions, numbers};

const MAKER: &str = "https://sudokumaker.app/?puzzle=";
const PAD: &str = "https://sudokupad.app/scl";
const SEEDS: [(&str, &str); 4] = [
    ("https://f-puzzles.com/?load=", include_str!("editors/fpuzzles.json")),
    (MAKER, include_str!("editors/sudokumaker.json")),
    (PAD, include_str!("editors/sudokupad.json")),
    (PAD, include_str!("editors/zipped.txt")),
];

fn link(start: &str, text: &str) -> String {
    let pack = if start == MAKER { lz_str::compress_to_encoded_uri_component } else { lz_str::compress_to_base64 };
    format!("{start}{}", pack(text))
}

fn maker_link(puzzle: Value) -> String {
    link(MAKER, &json!({"formatVersion": "1.5.0", "puzzle": puzzle}).to_string())
}

/// An empty 4×4 with more constraints.
fn four(constraints: Value) -> String {
    let mut all =
        vec![json!({"type": 0}), json!({"type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]})];
    all.extend(constraints.as_array().unwrap().clone());
    maker_link(json!({"type": "sudoku", "size": 4, "cells": [], "constraints": all}))
}

fn imported(link: &str) -> String {
    puzc::compile(link).unwrap_or_else(|error| panic!("{error}")).import().unwrap().puzzle
}

fn refusal(link: &str) -> String {
    puzc::compile(link).unwrap_err().message().into()
}

fn warnings(link: &str) -> String {
    puzc::compile(link).unwrap().warnings().concat()
}

#[test]
fn sudokumakers_constraints_become_named_rules() {
    let cases = [
        (json!({"type": 10, "style": {"color": "#000"}}), "diagonal"),
        (json!({"type": 14}), "disjoint"),
        (json!({"type": 103, "cells": [1, 4]}), "minimum(r1c2, r2c1)"),
        (
            json!({"type": 200, "clues": [{"edge": 1, "value": 2}], "negative": [1]}),
            "white(r1c1, r1c2, difference: 2); strict_white",
        ),
        (json!({"type": 202, "clues": [{"edge": 15, "value": 5}], "negative": [10, 5]}), "v(r2c4, r3c4); strict_xv"),
        (json!({"type": 300, "slow": true, "thermometers": [[0, 5]]}), "slow_thermo(r1c1, r2c2)"),
        (
            json!({"type": 301, "cages": [{"cells": [0, 1], "value": 3}, {"cells": [2, 6], "value": 0}]}),
            "cage(3, r1c1, r1c2); different(r1c3, r2c3)",
        ),
        (json!({"type": 302, "groups": [[0, 10], [1, 11]]}), "clone([r1c1, r1c2], [r3c3, r3c4])"),
        (json!({"type": 303, "clues": [{"corner": 7, "digits": [1]}]}), "quad([1], r1c2, r1c3, r2c2, r2c3)"),
        (json!({"type": 304, "cages": [{"cells": [0, 1], "value": "0312"}]}), "look_and_say(\"0312\", r1c1, r1c2)"),
        (json!({"type": 400, "lines": [[0, 1], [8, 9], [1, 5]]}), "renban(r1c1, r1c2, r2c2); renban(r3c1, r3c2)"),
        (json!({"type": 404, "lines": [[0, 1, 2]]}), "regionsum(r1c1, r1c2, r1c3)"),
        (json!({"type": 404, "lines": [[1, 2, 6, 5, 1]]}), "equal_sums([[r1c2, r2c2], [r1c3, r2c3]])"),
        (json!({"type": 404, "lines": [[1, 2, 5]], "singleRegionTotals": true}), "equal_sums([[r1c2, r2c2], [r1c3]])"),
        (json!({"type": 406, "lines": [[0, 1]], "groups": [20, 10]}), "parity(r1c1, r1c2)"),
        (json!({"type": 406, "lines": [[0, 1]], "groups": [8, 18, 4]}), "modular(r1c1, r1c2)"),
        (json!({"type": 407, "lines": [[0, 1, 2]]}), "lockout(r1c1, r1c2, r1c3, difference: 2)"),
        (
            json!({"type": 408, "bulbsWithArrows": [{"bulbCells": [1, 0], "arrows": [[1, 5]]}]}),
            "arrow([r1c1, r1c2], r2c2)",
        ),
        (json!({"type": 500, "clues": [{"outerCell": 1, "diagonal": -1, "value": 6}]}), "littlekiller(6, r1c2..r3c4)"),
        (json!({"type": 500, "clues": [{"outerCell": 24, "diagonal": 1, "value": 6}]}), "littlekiller(6, r3c1..r1c3)"),
        (json!({"type": 500, "clues": [{"outerCell": 35, "diagonal": -1, "value": 6}]}), "littlekiller(6, r4c4..r1c1)"),
        (
            json!({"type": 504, "clues": [{"outerCell": 17, "value": 3}, {"outerCell": 2}]}),
            "numbered_room(3, r2c4..r2c1)",
        ),
        (json!({"type": 600, "cells": [2]}), "row_index(r1c3)"),
        (json!({"type": 1000, "disabled": true}), ""),
    ];
    for (constraint, expected) in cases {
        let text = imported(&four(json!([constraint])));
        assert_eq!(text.split_once("}\n").unwrap().1.trim_end().replace('\n', "; "), expected);
    }
}

#[test]
fn sudokumakers_unnamed_rules_have_the_right_solutions() {
    let all: Vec<Vec<i128>> =
        puzc::compile("sudoku(size: 4)").unwrap().solutions().map(|s| numbers(&s.unwrap())).collect();
    let others = |free: &[(usize, usize)], holds: &dyn Fn(i128, i128) -> bool, d: &[i128]| {
        let edges = Board { height: 4, width: 4 }.edges();
        edges.iter().all(|edge| free.contains(edge) || holds(d[edge.0], d[edge.1]))
    };
    let check = |constraints: Value, holds: &dyn Fn(&[i128]) -> bool| {
        let expected: Vec<_> = all.iter().filter(|digits| holds(digits)).cloned().collect();
        assert!((1..all.len()).contains(&expected.len()), "{constraints}");
        assert_solutions(&four(constraints), expected);
    };
    check(json!([{"type": 406, "lines": [[0, 1, 2]], "groups": [6, 24]}]), &|d| {
        (d[0] < 3) != (d[1] < 3) && (d[1] < 3) != (d[2] < 3)
    });
    check(json!([{"type": 16, "groups": [2]}]), &|d| {
        [0, 1, 2, 4, 5, 6, 8, 9, 10].iter().all(|at| [0, 1, 4, 5].iter().any(|to| d[at + to] == 1))
    });
    check(json!([{"type": 202, "clues": [], "negative": [5]}]), &|d| others(&[], &|a, b| a + b != 5, d));
    // The black dot cannot have a difference of 3, so it frees nothing.
    let dots = json!([{"type": 200, "negative": [3]}, {"type": 201, "clues": [{"edge": 1, "value": 2}]}]);
    check(dots, &|d| (d[0] == 2 * d[1] || d[1] == 2 * d[0]) && others(&[], &|a, b| (a - b).abs() != 3, d));
    check(json!([{"type": 305, "cells": [0, 6, 15]}]), &|d| all_differ(&[d[0], d[6], d[15]]));
}

#[test]
fn sudokumakers_custom_boards_have_only_the_rules_that_they_list() {
    let board = |constraints: Value| {
        let cells = json!([{"given": true, "value": 0}]);
        maker_link(
            json!({"name": "Small", "type": "custom", "width": 3, "height": 2, "minDigit": 0, "maxDigit": 2, "cells": cells, "constraints": constraints}),
        )
    };
    let call = "sudoku(size: [2, 3], regions: \"none\", digits: 0..2, latin: false)";
    assert_eq!(imported(&board(json!([]))), format!("title(\"Small\")\n{call} {{\n  0 . .\n  . . .\n}}\n"));
    let count = |constraints| puzc::compile(&board(constraints)).unwrap().count().unwrap();
    assert_eq!([count(json!([])), count(json!([{"type": 2003}]))], [243, 4]);
}

#[test]
fn sudokumaker_drops_nothing_in_silence() {
    for (constraint, message) in [
        (
            json!({"type": 1000, "definition": {"name": "Knights"}}),
            "this puzzle's constraint `Knights` is a script, which puzc does not run",
        ),
        (json!({"type": 410}), "this puzzle has a constraint of type 410, which puzc does not know"),
        (
            json!({"type": 2003, "areas": [{"x": 0}]}),
            "this puzzle has `rows and columns.areas`, which puzc cannot import",
        ),
        (json!({"type": 100, "cells": [16]}), "this puzzle's `even` has 16 where a cell should be"),
        (
            json!({"type": 200, "clues": [{"edge": 0, "value": 1}]}),
            "this puzzle's `white` has 0 where a border should be",
        ),
    ] {
        assert_eq!(refusal(&four(json!([constraint]))), message);
    }
    let drawn = four(json!([{"type": 2000, "lines": [[]]}, {"type": 13, "solverIgnored": true}]));
    assert!(warnings(&drawn).contains("drawings: cosmetic lines, `antiknight`"));
    assert!(warnings(&link(MAKER, SEEDS[1].1)).contains("rule text: Many rules."));
    assert!(refusal(&link(MAKER, r#"{"formatVersion": "2.0.0"}"#)).contains("2.0.0"));
}

#[test]
fn sudokupads_own_form_gives_the_rules_that_it_states() {
    let grid = "sudoku {\n  1 .  . .\n  . .  . .\n  . .  . .\n  . .  . 1\n}\n";
    let (plain, zipped) = (link(PAD, SEEDS[2].1), link("app.crackingthecryptic.com/sudoku/?puzzleid=ctc", SEEDS[3].1));
    let prose = "title(\"Seed\")\nauthor(\"puzc\")\nwords(\"Many rules.\")\n";
    assert_eq!(
        imported(&plain),
        format!("{prose}{grid}antiking\nantiknight\ncage(5, r1c2, r1c3)\nextra_region(r2c2, r3c3)\n")
    );
    assert!(warnings(&plain).contains("drawings: pencil marks, `lines`"));
    assert_eq!(imported(&zipped), format!("title(\"Ann's, {{t:f}}\")\n{grid}cage(5, r1c2, r1c3)\n"));
    assert!(warnings(&zipped).contains("drawings: `cages`, `overlays`"));
    for (from, to, message) in [
        ("1234341221434321", "0123230110323210", "solution has `0`, which is not a digit from 1 to 4"),
        ("\"antiknight\"", "\"antiratio\"", "`global.antiratio`"),
        ("\"antiking\"", "\"toroidal\"", "`metadata.toroidal`"),
        (",[3,3]]]", "]]", "r4c4 is in no region"),
    ] {
        assert!(refusal(&link(PAD, &SEEDS[2].1.replace(from, to))).contains(message), "{to}");
    }
}

#[test]
fn a_short_link_is_not_fetched() {
    for link in
        ["https://sudokupad.app/sclabc123", "https://app.crackingthecryptic.com/sudoku/Ab12", "https://tinyurl.com/abc"]
    {
        run(&["solve", "-e", link]).exits(2).mentions("this short link holds no puzzle, and puzc does not fetch");
    }
}

/// Replaces or removes one value, at any depth.
fn damage(value: &mut Value, random: &mut Random) {
    let mut children: Vec<&mut Value> = match value {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(fields) => fields.values_mut().collect(),
        _ => Vec::new(),
    };
    if !children.is_empty() && random.percent(93) {
        let at = random.size(0..=children.len() - 1);
        return damage(children[at], random);
    }
    let odd = json!([
        null,
        true,
        -1,
        0.5,
        999_999_999,
        u64::MAX,
        "18446744073709551615",
        "",
        "\"",
        "R0C0",
        "R2C2",
        [],
        [[]],
        [0, 0],
        {}
    ]);
    *value = if random.percent(40) { random.size(0..=40).into() } else { random.pick(odd.as_array().unwrap()) };
}

#[test]
fn damaged_puzzles_are_read_or_refused() {
    let reader = Reader::new();
    for_seeds(800, |random| {
        let (start, seed) = random.pick(&SEEDS);
        let mut text = seed.to_owned();
        for _ in 0..random.size(1..=2) {
            match serde_json::from_str(&text) {
                Ok(mut puzzle) => {
                    damage(&mut puzzle, random);
                    text = puzzle.to_string();
                }
                Err(_) => {
                    let at = text.floor_char_boundary(random.size(0..=text.len()));
                    text.insert(at, random.pick(&['\'', '"', '\\', ',', ':', '[', '}', '7', 't', 'é']));
                }
            }
        }
        let draft = reader.read("link", std::io::Cursor::new(link(start, &text))).next().unwrap();
        let outcome = match draft {
            Ok(draft) if random.percent(15) => {
                draft.compile(&Options::new()).and_then(|puzzle| puzzle.link(&Options::new())).err()
            }
            draft => draft.err(),
        };
        assert!(outcome.is_none_or(|error| error.kind() == ErrorKind::Input), "{text}");
    });
}
