use serde_json::{Value, json};

use super::*;

/// An empty 4×4 with more keys.
fn puzzle(keys: Value) -> Value {
    let mut puzzle = json!({"size": 4, "grid": vec![vec![json!({}); 4]; 4]});
    puzzle.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    puzzle
}

fn link(json: &str) -> String {
    format!("https://www.f-puzzles.com/?load={}", lz_str::compress_to_base64(json))
}

fn rules(keys: Value) -> String {
    to_puz(&only(puzzle(keys).to_string())).unwrap().split_once("}\n").unwrap().1.trim_end().replace('\n', "; ")
}

#[test]
fn constraints_become_statements() {
    let cases = [
        (json!({"diagonal+": true, "antiking": false, "fogofwar": []}), "antidiagonal"),
        (json!({"killercage": [{"cells": ["R1C1", "R1C2"], "value": "5"}]}), "cage(5, r1c1, r1c2)"),
        (json!({"extraregion": [{"cells": ["R1C1", "R3C3"]}]}), "extra_region(r1c1, r3c3)"),
        (json!({"arrow": [{"cells": ["R1C2", "R1C1"], "lines": [["R1C2", "R2C2"]]}]}), "arrow([r1c1, r1c2], r2c2)"),
        (json!({"difference": [{"cells": ["R1C1", "R1C2"], "value": "2"}]}), "white(r1c1, r1c2, difference: 2)"),
        (json!({"minimum": [{"cell": "R1C1"}, {"cell": "R2C1"}]}), "minimum(r1c1, r2c1)"),
        (json!({"clone": [{"cells": ["R1C1"], "cloneCells": ["R3C3"]}]}), "clone([r1c1], [r3c3])"),
        (json!({"xsum": [{"cell": "R2C5", "value": "7"}]}), "xsum(7, r2c4..r2c1)"),
        (
            json!({"littlekillersum": [{"cell": "R0C1", "direction": "DR", "value": "6"}]}),
            "littlekiller(6, r1c2..r3c4)",
        ),
        (json!({"whispers": [{"lines": [["R1C1", "R1C2"]]}]}), "whisper(r1c1, r1c2, difference: 2)"),
        (json!({"lockout": [{"lines": [["R1C1", "R1C2"]]}]}), "lockout(r1c1, r1c2, difference: 2)"),
        (json!({"ratio": [{"cells": ["R1C2", "R1C1"]}], "negative": ["ratio"]}), "black(r1c2, r1c1); strict_black"),
        (json!({"nonconsecutive": true}), "nonconsecutive"),
        (json!({"nonconsecutive": true, "negative": ["ratio", "xv"]}), "strict_xv; strict_kropki"),
    ];
    for (keys, expected) in cases {
        assert_eq!(rules(keys), expected);
    }
    let thirds = rules(json!({"ratio": [{"cells": ["R1C2", "R1C1"], "value": 3}], "negative": ["ratio"]}));
    assert!(thirds.contains("not in [edge(r1c1, r1c2)]") && thirds.contains("!= 3 *") && !thirds.contains("strict"));
}

#[test]
fn the_grid_has_givens_marks_and_regions() {
    let mut puzzle = puzzle(json!({}));
    puzzle["grid"][0] =
        json!([{"value": 1, "given": true}, {"value": 2}, {"givenPencilMarks": [2, 3], "region": 0}, {}]);
    puzzle["grid"][1][1] = json!({"region": 1});
    let item = only(puzzle.to_string());
    let text = item.source.text();
    assert!(text.starts_with("let shapes = grid {\n  1 1  1 2\n  1 2  2 2\n"), "{text}");
    assert!(text.contains("sudoku(regions: shapes) {\n  1 .  . .\n") && text.ends_with("one_of([2, 3], r1c3)\n"));
    assert_eq!((item.source.label.name.as_str(), item.warnings.len()), ("test (imported)", 1));
}

#[test]
fn a_link_holds_the_same_as_its_json() {
    let json = puzzle(json!({"title": "Ünï “çødé” 数独 🧩 aaaaaaaaaaaa", "antiknight": true})).to_string();
    let (link, expected) = (link(&json), only(&json).source);
    let payload = link.split_once('=').unwrap().1;
    let escaped = link.replace('+', "%2B");
    for form in [&link, &escaped, &link.replace('+', " "), payload, &format!("https://sudokupad.app/fpuzzles{payload}")]
    {
        assert_eq!(only(form).source.text(), expected.text());
    }
    assert_eq!(only(format!("```json\n{json}\n```\n")).source.text(), expected.text());
    assert_eq!(outcomes(format!("{link}\n{link}\n")), ["program"; 2]);
    assert_eq!(outcomes(format!("{json}\n# another\n{json}\n")), ["program"; 2]);
    assert_refused(&link[..link.len() - 20], "1:1", "cut short");
    assert_refused(format!("{link}\nantiking"), "2:1", "beside a link");
    assert_refused("https://f-puzzles.com/?id=abcdefgh", "1:1", "short link");
}

#[test]
fn nothing_is_dropped_in_silence() {
    assert_refused(puzzle(json!({"sweeper": [{"lines": []}]})).to_string(), "1:1", "`sweeper`");
    assert_refused(puzzle(json!({"negative": ["quads"]})).to_string(), "1:1", "`negative quads`");
    let cage = json!({"killercage": [{"cells": ["R1C1"], "value": "<5"}]});
    assert_refused(puzzle(cage).to_string(), "1:1", "not a whole number");
    assert_refused(puzzle(json!({"odd": [{"cell": "R5C1"}]})).to_string(), "1:1", "r5c1");
    let drawn = puzzle(json!({"ruleset": "Circles are odd.", "circle": [{"cells": ["R1C1"]}]}));
    assert_eq!(only(drawn.to_string()).warnings.len(), 2);
}

#[test]
fn a_title_cannot_leave_its_string() {
    let title = "a\")\nantiking\r”b\u{2028}\u{ff02}c\u{1b}[2J";
    let item = only(link(&puzzle(json!({"title": title, "ruleset": "word ".repeat(300)})).to_string()));
    let lines: Vec<&str> = item.source.text().lines().collect();
    assert_eq!(lines[0], "title(\"a') antiking 'b 'c\u{fffd}[2J\")");
    assert_eq!([lines[1], lines[2], lines[3]].map(|line| line.matches("word ").count()), [198, 100, 0]);
}

#[test]
fn bombs_are_refused() {
    assert_refused(format!("{{\"grid\": {}", "[".repeat(100_000)), "1:", "limit");
    // One letter, then codes that each stand for the phrase before them and one letter more.
    let codes = [(0, 2), (97, 8)].into_iter().chain((4_u32..20_000).map(|code| (code, code.ilog2() + 1)));
    let bits: Vec<u32> = codes.flat_map(|(code, width)| (0..width).map(move |bit| code >> bit & 1)).collect();
    let alphabet: Vec<char> = ('A'..='Z').chain('a'..='z').chain('0'..='9').chain(['+', '/']).collect();
    let sextets = bits.chunks(6).map(|six| alphabet[six.iter().fold(0, |sextet, bit| sextet * 2 + bit) as usize]);
    assert_refused(format!("https://f-puzzles.com/?load={}", sextets.collect::<String>()), "1:1", "limit");
}

#[test]
fn links_of_other_sites_hold_the_same_puzzle() {
    let json = puzzle(json!({"title": "a title long enough for its packed text to need escapes ~~~ ???"})).to_string();
    let packed = lz_str::compress_to_base64(&json);
    let escaped: String = packed.replace('+', "%2B").replace('/', "%2F").replace('=', "%3D");
    let starts = [
        "https://sudokupad.app/fpuz",
        "sudokupad.app/fpuz",
        "beta.sudokupad.app/fpuzzles",
        "https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuz",
        "f-puzzles.com?load=",
        "https://sudokustudio.net/?f=",
        "sudokustudio.net/?theme=dark&f=",
        "fpuz",
    ];
    for start in starts {
        for rest in [packed.clone(), format!("{escaped}?setting-nogrid=1"), escaped.replace('%', "%25")] {
            assert_eq!(only(format!("{start}{rest}")).source.text(), only(&json).source.text(), "{start}{rest}");
        }
    }
    assert!(matches!(only("a.b/fpuzzles = 3").content, Content::Program));
}

#[test]
fn what_changes_no_solution_adds_no_rule() {
    let idle = [
        json!({"fogofwar": ["R1C1"], "foglight": ["R1C2"], "negative": ["foglight"]}),
        json!({"successMessage": "Well done", "metadata": {"msgcorrect": "Yes"}}),
        json!({"littlekillersum": [{"cell": "R0C1", "direction": "DR", "value": "0"}]}),
        json!({"xsum": [{"cell": "R0C1", "value": "?"}]}),
        json!({"xv": [{"cells": ["R1C1", "R1C2"]}], "arrow": [{"cells": ["R4C4"]}]}),
    ];
    for keys in idle {
        assert_eq!(rules(keys), "");
    }
    let mut marked = puzzle(json!({}));
    marked["grid"][0][0] = json!({"region": -1, "_region": 0, "highlightArray": ["#FFA0A0"]});
    assert_eq!(only(marked.to_string()).source.text(), only(puzzle(json!({})).to_string()).source.text());
    assert_eq!(rules(json!({"sandwichsum": [{"cell": "R0C1", "value": "0"}]})), "sandwich(0, r1c1..r4c1)");
    assert_refused(puzzle(json!({"metadata": {"norowcol": true}})).to_string(), "1:1", "`metadata.norowcol`");
    assert_eq!(only(puzzle(json!({"metadata": {"rules": "Odd corners."}})).to_string()).warnings.len(), 1);
}

#[test]
fn unusual_constraints_are_read_as_the_editors_solvers_read_them() {
    let line = json!([{"lines": [["R1C1", "R1C2", "R1C3"]]}]);
    assert_eq!(
        rules(json!({"entropicline": line})),
        "distinct(count(digit[c] > top for top in [1, 3]) for c in [r1c1, r1c2, r1c3])"
    );
    let cage = json!({"killercage": [{"cells": ["R1C1", "R2C3"], "value": "?"}]});
    let branch = json!({"arrow": [{"cells": ["R1C1"], "lines": [["R1C1", "R2C2", "R3C3"], ["R2C2", "R2C3"]]}]});
    for (keys, expected) in [(cage, "different(r1c1, r2c3)"), (branch, "arrow(r1c1, r2c2, r3c3); arrow(r1c1, r2c3)")] {
        assert_eq!(only(puzzle(keys.clone()).to_string()).warnings.len(), 1);
        assert_eq!(rules(keys), expected);
    }
    let mut partial = puzzle(json!({"regionsumline": line}));
    partial["grid"][3][3] = json!({"region": null});
    assert!(only(partial.to_string()).source.text().ends_with("equal_sums([[r1c1, r1c2], [r1c3]])\n"));
    let mut jigsaw = puzzle(json!({"disjointgroups": true}));
    jigsaw["grid"][0][2] = json!({"region": 0});
    jigsaw["grid"][1][1] = json!({"region": 1});
    assert!(only(jigsaw.to_string()).source.text().contains("distinct(digit[[r1c1, r1c4, r3c1, r3c3]])"));
}

#[test]
fn a_link_may_be_quoted_but_needs_a_line_of_its_own() {
    let json = puzzle(json!({"antiknight": true})).to_string();
    let link = format!("https://sudokupad.app/fpuz{}", lz_str::compress_to_base64(&json));
    for (open, close) in [("<", ">"), ("\"", "\""), ("“", "”"), ("`", "`"), ("> ", ""), ("- `", "`")] {
        assert_eq!(only(format!("{open}{link}{close}")).source.text(), only(&json).source.text());
    }
    for (before, after) in [("Try this: ", ""), ("[Play](", ")"), ("- ", ""), ("'", "'")] {
        assert_refused(format!("{before}{link}{after}"), "1:1", "other text on its line");
    }
    assert_eq!(outcomes(format!("var x in {{\"see {link}\"}}")), ["program"]);
}
