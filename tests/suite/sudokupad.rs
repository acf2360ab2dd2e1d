//! A sudoku's link to SudokuPad, and reading it back.

use std::collections::BTreeSet;

use puzc::{Options, Puzzle};
use serde_json::{Value, json};

use crate::command::run;
use crate::oracle::numbers;

const FOUR: &str = "sudoku(size: 4)";
/// It has a few hundred solutions.
const SIX: &str = "sudoku {\n123456\n456123\n2.....\n......\n......\n......\n}";
const UNIQUE: &str = "sudoku {\n12..\n3.1.\n.1.3\n4..1\n}";

struct Exported {
    link: String,
    json: Value,
    /// Without that of several solutions or none.
    warnings: Vec<String>,
}

fn compile(text: &str) -> Puzzle {
    puzc::compile(text).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn export(text: &str) -> Exported {
    let link = compile(text).link(&Options::new()).unwrap();
    let name = link.link.strip_prefix("https://sudokupad.app/").unwrap();
    let packed = name.strip_prefix("fpuzzles").or(name.strip_prefix("scl")).unwrap();
    let units = lz_str::decompress_from_base64(&packed.replace("%2B", "+").replace("%2F", "/")).unwrap();
    let json = serde_json::from_str(&String::from_utf16(&units).unwrap()).unwrap();
    let messages = link.diagnostics.iter().map(|warning| warning.message.clone());
    Exported { json, warnings: messages.filter(|message| !message.ends_with("no solution")).collect(), link: link.link }
}

fn solutions(puzzle: &Puzzle) -> BTreeSet<Vec<i128>> {
    puzzle.solutions().map(|solution| numbers(&solution.unwrap())).collect()
}

/// Returns the statements after the board that the link reads back as.
fn assert_round_trip(text: &str) -> String {
    let exported = export(text);
    let read_back = compile(&exported.link);
    assert_eq!((&exported.warnings[..], read_back.warnings()), (&[][..], &[][..]), "{text}");
    assert_eq!(solutions(&read_back), solutions(&compile(text)), "{text}");
    read_back.import().unwrap().puzzle.rsplit_once("}\n").unwrap().1.trim_end().replace('\n', "; ")
}

#[test]
fn the_rules_that_the_format_has_read_back_by_name() {
    let rules = "diagonal|antidiagonal|antiknight|antiking|disjoint|nonconsecutive|white(r1c1, r1c2, difference: 2)|\
        black(r1c1, r2c1, ratio: 3)|white(r1c1, r1c2); strict_white|black(r1c1, r1c2); strict_black|\
        white(r1c1, r1c2); strict_kropki|v(r1c1, r1c2); strict_xv|x(r1c1, r1c2)|odd(r1c1); even(r2c2)|\
        minimum(r2c2, r2c3)|maximum(r1c1, r4c4)|different(r1c1, r2c3)|cage(6, r1c2, r1c3)|one_of([1, 3], r2c2)|\
        extra_region(r2c2, r2c3, r3c2, r3c3)|quad([1, 1], r2c2, r2c3, r3c2, r3c3)|clone([r1c1, r1c2], [r3c2, r3c3])|\
        row_index(r1c2)|column_index(r1c2)|box_index(r1c2)|thermo(r1c1, r2c2, r2c3)|slow_thermo(r1c1, r2c2, r3c3)|\
        palindrome(r1c2, r2c2, r3c3)|between(r1c1, r1c2, r1c3)|whisper(r1c1, r1c2, difference: 2)|\
        renban(r2c2, r2c3, r3c3, r2c2)|nabner(r1c1, r1c2)|regionsum(r1c1, r1c2, r1c3)|modular(r1c1, r1c2, r1c3)|\
        zipper(r1c1, r1c2, r1c3)|double_arrow(r1c1, r1c2, r1c3, r1c4)|lockout(r1c1, r1c2, r1c3, difference: 2)|\
        arrow(r1c1, r2c2, r3c3)|arrow([r1c1, r1c2], r2c2, r2c3, r3c3, r3c4)|littlekiller(6, r4c2..r2c4)|\
        sandwich(0, r1c2..r4c2)|xsum(7, r2c4..r2c1)|skyscraper(2, r4c1..r1c1)";
    for rule in rules.split('|') {
        assert_eq!(assert_round_trip(&format!("{FOUR}; {rule}")), rule);
    }
    for rule in ["entropic(r3c2, r4c2, r5c2, r6c2)", "dutch_whisper(r3c2, r4c3, r5c3)", "whisper(r4c1, r4c2)"] {
        assert_eq!(assert_round_trip(&format!("{SIX}\n{rule}")), rule);
    }
}

#[test]
fn boards_and_what_is_said_outright_read_back() {
    for text in [
        "1..4............",
        "sudoku(box: [4, 1]); digit[r1c1] = 2; digit[r2c2] in {1, 3}; digit[r3c3] in 2..3",
        "let g = grid {\naaab\nacbb\nccdb\ncddd\n}\nsudoku(regions: g)",
        "sudoku(size: 3, regions: \"none\")",
        "let a = sudoku(size: 4); a.windoku; for k in 1..2 { a.odd(cell(k, k)) }",
        "sudoku(size: 4); rule both(a, b) { white(a, b); black(a, b) }; both(r1c1, r1c2)",
        "sudoku(size: [2, 4]); cage(5, r1c1, r1c2); antiking; extra_region(r1c1, r2c4)",
        "sudoku(size: 2, latin: false)",
    ] {
        assert_round_trip(text);
    }
}

#[test]
fn a_link_has_the_title_the_words_and_the_only_solution() {
    let Exported { json, link, .. } =
        export(&format!("title(\"Four ✓\"); author(\"Ann\")\n{UNIQUE}\nrenban(r1c1, r1c2)"));
    assert_eq!([&json["title"], &json["author"]], ["Four ✓", "Ann"]);
    assert_eq!(json["solution"], json!([1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1]));
    assert!(json["ruleset"].as_str().unwrap().contains("\nA purple line"));
    assert_eq!(
        (&json["line"][0]["lines"], &json["line"][0]["fromConstraint"]),
        (&json["renban"][0]["lines"], &json!("Renban"))
    );
    assert!(compile(&link).import().unwrap().puzzle.starts_with("title(\"Four ✓\")\nauthor(\"Ann\")\nsudoku {"));
    assert!(export(FOUR).json["solution"].is_null());
    assert_eq!(export("sudoku(size: [1, 3], digits: 0..2); thermo(r1c1..r1c3)").json["metadata"]["solution"], "012");
    run(&["export", "--to", "link", "-e", UNIQUE]).exits(0).says("");
    run(&["export", "--to", "link", "-e", FOUR])
        .exits(0)
        .says("warning: this puzzle has several solutions, so the link carries no solution\n");
    run(&["export", "--to", "link", "-e", "11.............."]).exits(0).mentions("this puzzle has no solution");
}

#[test]
fn what_the_format_lacks_is_warned_of_both_ways() {
    let (both, unseen) = ("so it goes out as its drawing and its words", "so players will not see it");
    for (rule, warning) in [
        ("greater(r1c1, r1c2); greater(r2c1, r2c2)", format!("`greater(r1c1, r1c2)`, {both}")),
        ("sandwich(0, r1c1..r1c3)", format!("`sandwich(0, r1c1..r1c3)`, {both}")),
        ("arrow([r1c2, r1c1], r2c1)", format!("`arrow([r1c2, r1c1], r2c1)`, {both}")),
        ("minimum(r1c1); minimum(r1c2)", format!("`minimum(r1c1)`, {both}")),
        (
            "for n in [3, 4] { skyscraper(2, cell(n, 1)..cell(n, n)) }",
            format!("`skyscraper(2, cell(n, 1)..cell(n, n))`, {both}"),
        ),
        ("black(r1c1, r1c2); nonconsecutive", "`nonconsecutive`, so it goes out as its words".into()),
        ("rule white(a, b) { digit[a] < digit[b] }; white(r1c1, r1c2)", format!("`white(r1c1, r1c2)`, {unseen}")),
        (
            "rule two(c) { digit[c] = 2; circle(c) }; two(r1c1)",
            "`two(r1c1)`, so it goes out as its drawing, with no words".into(),
        ),
        ("rule dot(a, b) { white(a, b); digit[a] > 1 }; dot(r1c1, r1c2)", format!("`dot(r1c1, r1c2)`, {unseen}")),
        ("if digit[r1c1] = 1 { antiknight }", format!("`antiknight` under a condition, {unseen}")),
        ("digit[r1c1] < digit[r4c4]", format!("`digit[r1c1] < digit[r4c4]`, {unseen}")),
        ("maximize digit[r1c1]", format!("`maximize digit[r1c1]`, {unseen}")),
    ] {
        let exported = export(&format!("{FOUR}; {rule}"));
        assert_eq!(exported.warnings, [format!("a link cannot state {warning}")]);
        assert!(compile(&exported.link).warnings()[0].contains("rules that a link cannot state"), "{rule}");
        assert!(!exported.json["ruleset"].as_str().unwrap().contains("knight"));
    }
    for board in ["sudoku(size: 4, digits: 0..3)", "sudoku(size: 3, regions: \"chaos\")"] {
        let exported = export(board);
        assert!(exported.link.contains("/scl") && exported.warnings[0].ends_with("goes out as words"), "{board}");
        assert!(compile(&exported.link).warnings()[0].contains("rules that a link cannot state"), "{board}");
    }
    run(&["export", "--to", "link", "-e", "let a = sudoku(size: 4); let b = sudoku(size: 4)"])
        .exits(2)
        .mentions("is a second grid");
}

#[test]
fn a_rule_of_ones_own_goes_out_as_its_drawing_and_its_words() {
    let rule = "rule pair(a, b) { words(\"Pairs match.\"); digit[a] = digit[b]; line(a, b, style: \"wide\", ink: \"red\")
        circle(middle(a, b), size: 1/2); write(a, \"P\"); outline(a, style: \"dashed\"); line(middle(a, b), b, style: \"thin\") }";
    let json = export(&format!("{FOUR}; {rule}; pair(r2c2, r3c3)")).json;
    assert!(json["ruleset"].as_str().unwrap().ends_with("\nPairs match."));
    assert_eq!(json["line"], json!([{"lines": [["R2C2", "R3C3"]], "outlineC": "#F7A09A", "width": 0.6}]));
    assert_eq!(json["circle"][0]["cells"], json!(["R2C2", "R2C3", "R3C2", "R3C3"]));
    assert_eq!((&json["text"][0]["value"], &json["cage"][0]["cells"]), (&json!("P"), &json!(["R2C2"])));
    let bar = &json["rectangle"][0];
    assert_eq!((&bar["cells"], &bar["angle"]), (&json!(["R2C2", "R3C3", "R3C3", "R3C3"]), &json!(45.0)));
}

#[test]
fn clues_at_one_place_are_moved_apart() {
    let json = export(&format!("{FOUR}; sandwich(5, r1c1..r4c1); littlekiller(6, r1c2..r3c4)")).json;
    let texts = json["overlays"].as_array().unwrap().iter().filter(|shape| shape["text"].is_string());
    assert_eq!(texts.map(|text| text["center"].clone()).collect::<Value>(), json!([[-1.5, 0.5], [-0.5, 0.5]]));
}

#[test]
fn words_that_may_be_a_rule_keep_their_warning() {
    let added = export(&format!("{FOUR}; words(\"Corners are odd.\")"));
    let mut edited = export(FOUR).json;
    edited["ruleset"] = "Corners are odd.".into();
    for text in [added.link, edited.to_string()] {
        assert!(compile(&text).warnings()[0].contains("does not read this puzzle's rule text"));
    }
}
