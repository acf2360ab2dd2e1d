//! What a printed variant sudoku tells its player: distinct clues, the rules in words, and overlapping grids.

use std::collections::{BTreeMap, BTreeSet};

use roxmltree::{Document, Node};

/// One call of each rule that has a mark. Those of one family are on the same cells.
const MARKED: &str = "
    thermo(LINE); slow_thermo(LINE); whisper(LINE); whisper(LINE, difference: 4); dutch_whisper(LINE); renban(LINE)
    nabner(LINE); palindrome(LINE); between(LINE); lockout(LINE); lockout(LINE, difference: 3); entropic(LINE)
    modular(LINE); modular(LINE, by: 4); parity(LINE); sequence(LINE); same_difference(LINE); value_index(LINE)
    regex(\"4\", LINE); arrow(r2c2, r2c3..r2c5); double_arrow(LINE); zipper(LINE); regionsum(LINE); sum_line(4, LINE)
    different(LINE); cage(4, LINE); sum_cage(4, LINE); extra_region(LINE); equality_cage(LINE); rellik_cage(4, LINE)
    lunchbox(4, LINE); contains([4], LINE); contains([4], LINE, exactly: true); cage(14, LINE); look_and_say(14, LINE)
    count_different(r2c2, LINE); quad([4], LINE); clone(LINE, OTHER); same_digits([LINE, OTHER]); equal_sums([LINE, OTHER])
    odd(LINE); even(LINE); one_of([4], LINE); minimum(LINE); maximum(LINE); counting_circles(LINE)
    column_index(LINE); row_index(LINE); box_index(LINE); diagonal; antidiagonal; windoku
    white(PAIR); white(PAIR, difference: 4); black(PAIR); black(PAIR, ratio: 4); x(PAIR); v(PAIR); greater(PAIR)
    littlekiller(4, ROW); sandwich(4, ROW); xsum(4, ROW); skyscraper(4, ROW); hidden_skyscraper(4, ROW)
    numbered_room(4, ROW); full_rank(4, ROW); full_rank(4, ROW, ties: true)
    littlekiller(4, LINE); sandwich(4, LINE); xsum(4, LINE); skyscraper(4, LINE); hidden_skyscraper(4, LINE)
    numbered_room(4, LINE); littlekiller(4, r1c7..r3c9); sandwich(4, r1c7..r3c9); sandwich(4, r2c1..r2c3)";

fn drawing(text: &str) -> puzc::Drawing {
    puzc::compile(text).unwrap_or_else(|error| panic!("{text}: {error}")).draw().unwrap()
}

fn svg(text: &str) -> String {
    drawing(text).svg
}

fn class_of<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    node.ancestors().find_map(|part| part.attribute("class"))
}

fn is_in_key(node: Node) -> bool {
    node.ancestors().any(|part| part.attribute("transform").is_some_and(|change| change.contains("scale")))
}

/// The lines of prose in the heading or the rules.
fn lines(svg: &str, class: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let is_prose = |node: &Node| node.has_tag_name("text") && class_of(*node) == Some(class) && !is_in_key(*node);
    document.descendants().filter(is_prose).map(|node| node.text().unwrap().to_owned()).collect()
}

fn rules(svg: &str) -> String {
    lines(svg, "rules").join(" ")
}

/// The elements that `is_wanted` takes, with every colour but black and white made one grey.
fn in_grey(svg: &str, is_wanted: impl Fn(Node) -> bool) -> Vec<String> {
    let mut elements = Vec::new();
    for node in Document::parse(svg).unwrap().descendants() {
        if ["path", "circle", "text"].contains(&node.tag_name().name()) && is_wanted(node) {
            let is_colour = |value: &str| value.starts_with('#') && !["#000000", "#ffffff"].contains(&value);
            let values = node.attributes().map(|attribute| attribute.value());
            let values: Vec<&str> = values.map(|value| if is_colour(value) { "grey" } else { value }).collect();
            elements.push(format!("{values:?} {}", node.text().unwrap_or_default()));
        }
    }
    elements
}

/// Each text on the board, with the row and the column of the cell that it stands in.
fn written(svg: &str) -> Vec<(String, i32, i32)> {
    let mut texts = Vec::new();
    for node in Document::parse(svg).unwrap().descendants() {
        if node.has_tag_name("text") && class_of(node).is_none() && !node.has_attribute("aria-hidden") {
            let place = |axis| (node.attribute(axis).unwrap().parse::<f64>().unwrap() / 40.0).floor() as i32 + 1;
            texts.push((node.text().unwrap().to_owned(), place("y"), place("x")));
        }
    }
    texts.sort();
    texts
}

fn placed(texts: &[(&str, i32, i32)]) -> Vec<(String, i32, i32)> {
    texts.iter().map(|&(text, row, column)| (text.to_owned(), row, column)).collect()
}

fn marked_calls() -> Vec<String> {
    let calls = MARKED.replace("LINE", "r2c2..r2c5").replace("OTHER", "r4c2..r4c5");
    let calls = calls.replace("PAIR", "r2c2, r2c3").replace("ROW", "r2c1..r2c9");
    calls.split([';', '\n']).map(str::trim).filter(|call| !call.is_empty()).map(String::from).collect()
}

#[test]
fn no_two_rules_look_alike_without_colours_or_words() {
    let mut seen = BTreeMap::from([(in_grey(&svg("sudoku"), |node| class_of(node).is_none()), "sudoku".to_owned())]);
    for call in marked_calls() {
        let drawing = drawing(&format!("sudoku; {call}"));
        assert!(drawing.diagnostics.is_empty(), "{call}");
        assert!(!in_grey(&drawing.svg, is_in_key).is_empty(), "{call} has no key");
        let twin = seen.insert(in_grey(&drawing.svg, |node| class_of(node).is_none()), call.clone());
        assert_eq!(twin, None, "{call}");
    }
}

#[test]
fn each_rule_without_a_mark_has_its_own_words() {
    let unmarked = "antiknight antiking nonconsecutive antitaxicab disjoint global_entropy global_mod dutch_flatmates \
                    no_rank_ties strict_kropki strict_white strict_black strict_xv";
    let mut seen = BTreeSet::from([rules(&svg("sudoku(size: 6)"))]);
    for rule in unmarked.split(' ') {
        let drawing = drawing(&format!("sudoku(size: 6); {rule}"));
        assert!(drawing.diagnostics.is_empty() && seen.insert(rules(&drawing.svg)), "{rule}");
    }

    // A rule that is added to the genre must be added here.
    let apart = ["doppelganger", "chaos_arrow", "chaos_count"];
    let calls = marked_calls();
    let called = calls.iter().filter_map(|call| call.split('(').next());
    let known: BTreeSet<&str> = called.chain(unmarked.split(' ')).chain(apart).collect();
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/genres/sudoku")).unwrap() {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
        for name in text.lines().filter_map(|line| line.strip_prefix("rule ")?.split(['(', ' ']).next()) {
            assert!(name.starts_with('_') || known.contains(name), "{name}");
        }
    }
}

#[test]
fn a_users_rule_gets_a_key_from_its_first_call() {
    let rule = r#"sudoku(size: 4)
        rule twins(path...) {
          words("Both ends are equal.")
          digit[path[1]] = digit[path[len(path)]]
          line(path, style: "medium", ink: "red")
          for c in [path[1], path[len(path)]] { circle(c, ink: "black") }
        }
        for r in 1..2 { twins(cell(r, 1), cell(r, 2), cell(r + 1, 3), cell(r + 1, 4)) }"#;
    let picture = svg(rule);
    assert!(rules(&picture).ends_with("row, column or box. Both ends are equal."));
    let key = [
        r#"["M20 20L60 20L100 20", "grey", "6"] "#,
        r##"["20", "20", "16", "#000000"] "##,
        r##"["100", "20", "16", "#000000"] "##,
    ];
    assert_eq!(in_grey(&picture, is_in_key), key);
}

#[test]
fn prose_is_wrapped_and_stays_text_in_any_script() {
    let markup = "</text><a href='x'>&amp;]]>";
    let japanese = "同じ行と列には、同じ数字は入りません。".repeat(5);
    let picture = svg(&format!("sudoku(size: 4); title(\"{markup}\"); author(\"שרה.\u{1b}\"); words(\"{japanese}\")"));
    assert_eq!(lines(&picture, "heading").concat().replace(' ', ""), markup.replace(' ', "") + "שרה.\u{fffd}");
    assert_eq!(picture.matches(r#"direction="rtl""#).count(), 1);
    let wrapped: Vec<String> = lines(&picture, "rules").into_iter().filter(|line| !line.is_ascii()).collect();
    assert_eq!(wrapped.concat(), japanese);
    assert!(wrapped.iter().all(|line| line.chars().count() <= 30 && !line.starts_with(['。', '、'])), "{wrapped:?}");

    let word = "w".repeat(100);
    let cut = lines(&svg(&format!("var p in bool; words(\"{word}\")")), "rules");
    assert!(cut.len() == 4 && cut.concat() == word);
}

#[test]
fn a_rule_that_need_not_hold_is_neither_drawn_nor_said() {
    let either = "var p in bool; if p { antiking } else { thermo(r1c1, r1c2) }";
    let bare = drawing(&format!("sudoku(size: 4); {either}"));
    assert_eq!(bare.svg, svg("sudoku(size: 4)"));
    assert_eq!(bare.diagnostics.len(), 1);

    let told = drawing(&format!("sudoku(size: 4); rule either {{ words(\"One holds.\"); {either} }}; either"));
    assert!(rules(&told.svg).ends_with("box. One holds.") && told.diagnostics.is_empty());
}

#[test]
fn a_clues_number_may_be_an_unknown() {
    let clues =
        "whisper(r1c1, r1c2, difference: k); sandwich(k, r2c2..r2c4); littlekiller(k, r1c1); xsum(k, r1c1..r1c4)
        cage(k, r1c1, r1c2); white(r1c1, r1c2, difference: k); black(r1c1, r1c2, ratio: k); lunchbox(k, r1c1..r1c3)
        lockout(r1c1..r1c3, difference: k); contains([k], r1c1); one_of([k], r1c1)";
    for clue in clues.split([';', '\n']) {
        let picture = svg(&format!("sudoku(size: 4); var k in 2..3; {clue}"));
        assert!(written(&picture).iter().all(|(text, ..)| !text.contains(['2', '3'])), "{clue}");
    }
    let puzzle = puzc::compile("sudoku(size: 4); var k in 7..9; sum_cage(k, r1c1, r1c2)").unwrap();
    assert_eq!(written(&puzzle.draw().unwrap().svg), placed(&[("Σ", 1, 1)]));
    let solved = puzzle.solutions().next().unwrap().unwrap().draw().unwrap();
    assert!(written(&solved.svg).contains(&("Σ, 7".to_owned(), 1, 1)));
}

#[test]
fn clues_at_one_place_move_outwards() {
    let column = "r1c2..r4c2";
    let clues =
        format!("xsum(7, {column}); skyscraper(2, {column}); littlekiller(5, r1c3, r2c4); littlekiller(4, r1c1)");
    let expected = [("2", -2, 2), ("5", 0, 2), ("7", -1, 2), ("sum 4", 1, 1)];
    assert_eq!(written(&svg(&format!("sudoku(size: 4); {clues}"))), placed(&expected));
    let crossing = svg("sudoku; littlekiller(20, r1c6..r4c9); littlekiller(21, r1c4..r4c1)");
    assert_eq!(written(&crossing), placed(&[("20", 0, 5), ("21", -1, 6)]));
}

#[test]
fn lines_on_the_same_cells_lie_side_by_side_unless_they_fork() {
    let both = svg("sudoku; renban(r1c1, r1c2); whisper(r1c2, r1c1)");
    assert!(both.contains(r#""M20 14L60 14""#) && both.contains(r#""M60 26L20 26""#));
    let fork = svg("sudoku; thermo(r1c1..r1c3); thermo(r1c1, r1c2, r2c3)");
    assert!(fork.contains(r#""M20 20L60 20L100 20""#) && fork.contains(r#""M20 20L60 20L100 60""#));
}

#[test]
fn the_pieces_of_a_cage_are_tied_together() {
    assert!(svg("sudoku; cage(3, r1c1, r1c3)").contains(r#"zM36 20L84 20""#));
}

#[test]
fn a_cages_label_stands_in_a_cell_of_its_own() {
    let crossing = svg("sudoku; cage(3, r1c1, r1c2); cage(4, r1c1, r2c1)");
    assert_eq!(written(&crossing), placed(&[("3", 1, 2), ("4", 2, 1)]));
}

#[test]
fn tags_pair_things_off() {
    let clones = svg("sudoku; clone(r1c1, r4c4); clone(r2c2, r5c5)");
    assert_eq!(written(&clones), placed(&[("A", 1, 1), ("A", 4, 4), ("B", 2, 2), ("B", 5, 5)]));
    let tags = r#"var p in bool; let all = [tag(1, i) for i in 1..28]
        require all[[1, 26, 27, 28]] = ["A", "Z", "AA", "AB"] and tag(1, 2) = "B" and tag(2, 2) = "A", "wrong tags""#;
    puzc::compile(tags).unwrap();
    assert!(puzc::compile("var n in 1..2; write(r1c1, tag(1, n))").is_err());
}

const TWO_GRIDS: &str = "let a = sudoku(size: 4); let b = sudoku(size: 4); a.digit[r1c1] = 1; b.digit[r4c4] = 2\n";

#[test]
fn grids_that_share_cells_are_one_board() {
    let shared = drawing(&format!("{TWO_GRIDS} b.digit[b.boxes[1]] = a.digit[a.boxes[4]]; b.antiking"));
    assert_eq!(written(&shared.svg), placed(&[("1", 1, 1), ("2", 6, 6)]));
    assert!(shared.diagnostics.is_empty());
    let said = rules(&shared.svg);
    assert!(
        said.contains("grids: r1c1 to r4c4, r3c3 to r6c6.") && said.contains("In r3c3 to r6c6: Cells that touch"),
        "{said}"
    );

    let samurai = puzc::compile(include_str!("../../examples/samurai.puz")).unwrap();
    let solved = samurai.solutions().next().unwrap().unwrap().draw().unwrap();
    let cells: BTreeSet<_> = written(&solved.svg).into_iter().filter(|(text, ..)| text.len() == 1).collect();
    assert!(cells.len() == 5 * 81 - 4 * 9 && solved.diagnostics.is_empty());
}

#[test]
fn grids_stay_apart_where_one_board_would_mislead() {
    let box_shared = "b.digit[b.boxes[1]] = a.digit[a.boxes[4]]";
    let cases = [
        ("two shifts", "b.digit[b.boxes[1]] = a.digit[reversed(a.boxes[4])]".to_owned()),
        ("cells that fall together but may differ", "b.digit[r1c1] = a.digit[r3c3]".to_owned()),
        ("no shift", "b.digit[b.cells] = a.digit[a.cells]".to_owned()),
        ("boxes out of line", "b.digit[block(r1c1, r3c3)] = a.digit[block(r2c2, r4c4)]".to_owned()),
        ("a condition", format!("var p in bool; if p {{ {box_shared} }}")),
        ("an outside clue on a cell", format!("{box_shared}; b.xsum(3, r1c1..r1c4)")),
    ];
    for (reason, link) in cases {
        let apart = drawing(&format!("{TWO_GRIDS}{link}"));
        assert!(written(&apart.svg).iter().any(|(text, ..)| text == "b"), "{reason}");
        assert_eq!(apart.diagnostics.len(), 1, "{reason}");
    }
}

#[test]
fn badges_and_patterns_stay_out_of_the_text() {
    let text = |clues: &str| {
        let puzzle = puzc::compile(&format!("sudoku {{\n1234\n3412\n2143\n4321\n}}\n{clues}")).unwrap();
        puzzle.solutions().next().unwrap().unwrap().to_string()
    };
    let clues = "xsum(1, r1c1..r1c4); skyscraper(1, r4c1..r4c4); zipper(r1c1, r2c1, r1c2); column_index(r1c1)
        sum_line(7, r2c1, r2c2); clone(r1c1, r2c3); maximum(r2c2); double_arrow(r1c1, r2c1, r3c1)";
    assert_eq!(text(clues), text(""));
}
