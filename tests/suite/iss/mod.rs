//! The links and text of the Interactive Sudoku Solver (ISS): what they mean, how they are pasted, and what is refused.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use crate::command::pipe;
use crate::oracle::random::{Random, for_seeds};

const SITE: &str = "https://sigh.github.io/Interactive-Sudoku-Solver/";
/// A 4×4 with 12 solutions.
const SMALL: &str = ".Shape~4x4.~R1C1_1~R1C2_2.Thermo~R1C3~R1C4";

/// Each puzzle of `counts.txt`, with its number of solutions.
fn counted() -> Vec<(&'static str, u64)> {
    let lines = include_str!("counts.txt").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| line.split_once(' ').unwrap()).map(|(count, text)| (text, count.parse().unwrap())).collect()
}

fn encoded(text: &str) -> String {
    utf8_percent_encode(text, NON_ALPHANUMERIC).to_string().replace("%2E", ".")
}

fn imported(text: &str) -> String {
    let puzzle = puzc::compile(text).unwrap_or_else(|error| panic!("{text}\n{error}"));
    assert_eq!(puzzle.warnings(), [""; 0], "{text}");
    puzzle.import().unwrap().puzzle
}

#[test]
fn each_class_has_as_many_solutions_as_in_iss() {
    for (text, count) in counted() {
        let puz = imported(text);
        let puzzle = puzc::compile(&puz).unwrap();
        assert_eq!((puzzle.count().unwrap(), puzzle.warnings()), (count, &[][..]), "{text}\n{puz}");
    }
}

/// ISS's search loses some solutions of these, so they are counted here by reasoning.
#[test]
fn boards_whose_lines_lack_digits_lose_no_solution() {
    // The cells of the X are 1 to 9 but not 5, and the other two are each one of the rest, or the X's other digit.
    assert_eq!(puzc::compile(".Shape~2x2~9.X~R1C1~R1C2.NoBoxes").unwrap().count().unwrap(), 8 * (8 + 7 * 7));
    // Under a fixed top row, two rows allow 9 bottom rows, two squares 4, and each pair of Ls 3.
    let chaos = ".Shape~2x4.ChaosConstruction.NoBoxes.~R1C1_1~R1C2_2~R1C3_3~R1C4_4";
    assert_eq!(puzc::compile(chaos).unwrap().count().unwrap(), 9 + 4 + 2 * 3);
}

#[test]
fn constraints_become_named_rules() {
    for (text, rules) in [
        (".Thermo~R1C1~R1C2~R1C3~R1C4~R2C4", "thermo(r1c1..r1c4, r2c4)"),
        (".Whisper~r1c1~r2c2", "whisper(r1c1, r2c2)"),
        (".Cage~0~R1C1~R1C2.Cage~~R5C5~R6C6", "different(r1c1, r1c2); different(r5c5, r6c6)"),
        (".PillArrow~2~R1C2~R1C1~R2C2~R3C2", "arrow([r1c1, r1c2], r2c2, r3c2)"),
        (".GreaterThan~R1C2~R1C1~R2C2~R9C9", "greater(r1c2, r1c1); greater(r1c2, r2c2)"),
        (".~R1C1_1_3_5_7_9~R1C2_8_6_4_2~R1C3_1_2_3~R1C3_2_3_4", "odd(r1c1); even(r1c2); one_of([2, 3], r1c3)"),
        (".XSum~C2~~17.LittleKiller~9~R9C7", "xsum(17, r9c2..r1c2); littlekiller(9, r9c7..r7c9)"),
        (".SumLine~10~R1C1~R1C2~R2C2~LOOP", "sum_line(10, r1c1, r1c2, r2c2, r1c1)"),
        (".PairX~8H_xf8H_xf8H_B~_~R1C1~R1C2~R2C2", "nabner(r1c1, r1c2, r2c2)"),
        (".BinaryX~8H-xf8H-xf8H-B~_~R1C1~R1C2~R2C2", "nabner(r1c1, r1c2, r2c2)"),
        (".Pair~EAEBEAAQAAAAE~_1%3A3~R1C1~R1C2", "black(r1c1, r1c2, ratio: 3)"),
        (".Regex~1%2B%3F%2E~R1C1~R1C2", "regex(\"(1+)?.\", r1c1, r1c2)"),
        (".Replicate~F.V~R1C1~R2C1.End", "v(r1c1, r2c1); v(r1c3, r2c3)"),
        (".Or.~R1C1_1.And.~R1C2_1_2.~R1C3_3.End.End", "digit[r1c1] = 1 or digit[r1c2] in [1, 2] and digit[r1c3] = 3"),
        (".SearchPriority~9~R1C1.Container.AntiKing.End", "antiking"),
    ] {
        assert_eq!(imported(text).trim_end().replace('\n', "; "), format!("sudoku; {rules}"));
    }
}

#[test]
fn a_custom_rule_is_defined_once_and_its_name_stays_text() {
    let puz = imported(".Shape~4x4.Pair~AAG~_a%22)%0A%1Bfalse%E2%80%9D~R1C1~R1C2~~R3C3~R4C4");
    assert_eq!(puz.matches("rule pairs_a_false(").count(), 1, "{puz}");
    assert!(puz.contains("words(\"a') \u{fffd}false': each digit"), "{puz}");
    assert!(puz.ends_with("\npairs_a_false(r1c1, r1c2)\npairs_a_false(r3c3, r4c4)\n"), "{puz}");
}

#[test]
fn a_line_need_not_touch() {
    // Two cells of a row differ, so the thermometer leaves half of the 288 grids.
    let puz = imported(".Shape~4x4.Thermo~R1C1~R1C4");
    assert_eq!(imported(&puz), puz);
    assert_eq!(puzc::compile(&puz).unwrap().count().unwrap(), 288 / 2);
}

#[test]
fn every_way_to_paste_it_is_the_same_puzzle() {
    let link = format!("{SITE}?q={SMALL}");
    let escaped = format!("{SITE}?mode=count&q={}&valueCountLimit=1#top", encoded(SMALL));
    for text in [
        SMALL.replace('.', "\n."),
        SMALL.replace('~', "\n  ~"),
        format!("# Mine\r\n{}\r\n", SMALL.replace(".T", "\r\n\r\n  # The line\r\n.T")),
        format!("Puzzle 3\n```text\n{SMALL}\n```\n"),
        format!("> `{SMALL}`"),
        encoded(SMALL),
        escaped.clone(),
        encoded(&escaped),
        format!("<{link}>"),
        format!("({link})."),
        format!("```\n{link}\n```"),
        format!("{link}.Pair~___~_(it's)~R1C1~R1C2"),
        link.replace("https://", ""),
        link.replace(SITE, "http://localhost:8080/"),
        link.replace("~R1C2", "\n~R1C2").replace("C4", "\nC4"),
    ] {
        assert_eq!(pipe(&["count", "-"], &text).says("").out, "12\n", "{text}");
    }
    for text in [format!("[{link}]({link})"), format!("Try [this]({link}), please"), format!("Try this\n{SMALL}")] {
        assert_eq!(pipe(&["count", "-"], &text).out, "12\n", "{text}");
    }
    for text in [format!("{link}\n{link}.~R2C1_3\n"), format!("{SMALL}\n%%\n{link}.~R2C1_3\n")] {
        let counts = pipe(&["count", "-"], text).says("").out;
        assert_eq!(counts.lines().collect::<Vec<_>>(), ["12", "6"]);
    }
}

#[test]
fn a_link_beside_another_puzzle_leaves_it_as_it_was() {
    let link = format!("{SITE}?q={SMALL}");
    pipe(&["count", "-"], format!("{link}\n1234341221434321\n")).mentions("this text is skipped").prints("1\n");
    pipe(&["count", "-"], format!("# {link}\nvar n in 1..3\n")).says("").prints("3\n");
    pipe(&["count", "-"], format!("var n in 1..3\nn > 1, \"{link}\"\n")).says("").prints("2\n");
}

#[test]
fn the_later_of_two_clues_in_one_place_counts() {
    let ran = pipe(&["import", "-"], ".Skyscraper~R1~2~3.Skyscraper~R1~4~");
    ran.mentions("only the later one counts").prints("sudoku\nskyscraper(3, r1c9..r1c1)\nskyscraper(4, r1c1..r1c9)\n");
}

#[test]
fn what_cannot_be_read_is_refused_at_its_place() {
    let deep = ".And".repeat(300);
    let copies = format!(".Shape~16x16{}.Or.End{}", ".Replicate~______".repeat(9), ".End".repeat(9));
    let script = format!("{SITE}?code=cmV0dXJu");
    let unknown = format!("{SITE}?q=.AntiKing.Fog%7ER1C1");
    for (text, place, message) in [
        (".AntiKing\n.Teleport~R1C1", (2, 1), "puzc does not know the ISS constraint `Teleport`"),
        (&unknown, (1, SITE.len() + 13), "puzc does not know the ISS constraint `Fog`"),
        (&script, (1, 1), "this link holds a script, and puzc runs no scripts"),
        (".Shape~4x4.Thermo~R1C1~R1C5", (1, 11), "`Thermo` takes a cell of this puzzle, not `R1C5`"),
        (".Shape~4x4.~R1C1_5", (1, 11), "`Given` takes a digit from 1 to 4, not `5`"),
        (".Shape~17x17", (1, 1), "`Shape` is not valid"),
        (".AntiKing~2", (1, 1), "`AntiKing` has an argument too many: `2`"),
        (".Or.~R1C1_1", (1, 1), "`Or` has no `.End`"),
        (".Or.AntiKing.End", (1, 4), "`AntiKing` cannot stand inside `Or`, `And` or `Replicate`"),
        (".StrictXV.Or.X~R1C1~R1C2.End", (1, 13), "`X` inside `Or` leaves `StrictXV` without a meaning"),
        (".WhiteDot~R1C1~R2C2", (1, 1), "`WhiteDot` has no two cells that share a side"),
        (".ChaosConstruction.~CC5_2", (1, 19), "`Given` depends on how the region at `CC5` is numbered"),
        (".NFA~_w~_~R1C1", (1, 1), "`NFA` has a damaged automaton"),
        (".Regex~%5Cd~R1C1", (1, 1), "`Regex` has a pattern that is not valid: `\\d`"),
        (".Var~A~~999", (1, 1), "`Var` makes more than the 1000 cells that ISS allows"),
        (".Cage~3~R1C1~R1C2\nthermo(r5c5, r5c6)", (2, 1), "a rule cannot stand beside ISS constraints"),
        ("1 2 3\n.Cage~3~R1C1~R1C2", (1, 1), "a grid cannot stand beside ISS constraints"),
        (&deep, (1, 1025), "this is past the limit of 256 levels of nesting"),
        (&copies, (1, 166), "this is past the limit of 2,000,000 words, numbers and signs in a file"),
    ] {
        let error = puzc::compile(text).unwrap_err();
        assert_eq!((error.message(), error.position()), (message, Some(place)), "{text}");
    }
}

fn mutated(random: &mut Random, texts: &[&str]) -> String {
    const WORDS: [&str; 16] =
        ["", "0", "1", "2", "-1", "99", "32767", "-", "_", "LOOP", "R1C1", "R2C2", "VA1", "CC2", "%", "é"];
    let split = |text: &str| text.split_inclusive(['.', '~']).map(str::to_owned).collect::<Vec<_>>();
    let mut words = split(random.pick(texts));
    for _ in 0..random.size(1..=2) {
        let at = random.size(2..=words.len()) - 1;
        let end: String = words[at].matches(['.', '~']).collect();
        words[at] = match random.size(0..=4) {
            0 => String::new(),
            1 => words[at].repeat(2),
            2 => random.pick(&WORDS).to_owned() + &end,
            3 => words[at]
                .chars()
                .map(|c| if random.percent(20) { random.pick(&['A', '3', '_', 'z']) } else { c })
                .collect(),
            _ => {
                let others = split(random.pick(texts));
                random.pick(&others)
            }
        };
    }
    words.concat()
}

/// An error in the imported text would point at lines that the user never wrote.
#[test]
fn a_damaged_text_is_refused_as_it_stands_or_imports_cleanly() {
    let texts: Vec<&str> = counted().into_iter().map(|(text, _)| text).collect();
    for_seeds(300, |random| {
        let text = format!("{SITE}?q={}", encoded(&mutated(random, &texts)));
        let messages = match puzc::compile(&text) {
            Ok(puzzle) => puzzle.warnings().concat(),
            Err(error) => {
                assert_eq!(error.kind(), puzc::ErrorKind::Input, "{text}");
                error.to_string()
            }
        };
        assert!(!messages.contains("(imported)"), "{text}\n{messages}");
    });
}
