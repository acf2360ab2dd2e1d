//! Cryptarithms from a list of words, and skeletons.

use std::collections::BTreeSet;

use crate::{answer, puzc};

const SHORT: &str = "A I X TO GO AS BB OUT MOM ILL TOO TOOT";
const LONG: &str = "SEND MORE MONEY CROSS ROADS DANGER DONALD GERALD ROBERT SENSES";

/// Each choice of operands, in the order of the list, with any result.
fn choices(words: &str, operands: usize, sign: &str) -> Vec<String> {
    let words: Vec<&str> = words.split(' ').collect();
    let mut sides: Vec<Vec<usize>> = (0..words.len()).map(|first| vec![first]).collect();
    for _ in 1..operands {
        let longer =
            |side: Vec<usize>| (side[side.len() - 1]..words.len()).map(move |next| [&side[..], &[next]].concat());
        sides = sides.into_iter().flat_map(longer).collect();
    }
    let written = |side: &Vec<usize>| side.iter().map(|&word| words[word]).collect::<Vec<_>>().join(sign);
    words.iter().flat_map(|result| sides.iter().map(move |side| format!("{} = {result}", written(side)))).collect()
}

/// Holds the listing against solving every choice.
fn assert_complete(words: &str, operands: usize, sign: &str, flags: &[&str]) {
    let choices = choices(words, operands, sign);
    let answers = puzc(&["solve", "--json", "--each-line", "-"], &choices.join("\n")).json();
    assert_eq!(answers.len(), choices.len());
    let unique = choices.iter().zip(answers).filter(|(_, answer)| answer["status"] == "unique");
    let expected: Vec<&String> = unique.map(|(choice, _)| choice).collect();
    assert!(!expected.is_empty(), "{words}");
    for jobs in ["1", "3"] {
        let found = puzc(&[&["generate", "--words", "-", "--jobs", jobs], flags].concat(), words).out;
        assert_eq!(found.lines().collect::<Vec<_>>(), expected);
    }
}

#[test]
fn the_filters_lose_no_sum() {
    assert_complete(SHORT, 2, " + ", &[]);
    assert_complete(LONG, 2, " + ", &[]);
}

#[test]
fn the_filters_lose_no_sum_of_many_addends() {
    assert_complete("A TO GO TOO OUT GOT", 3, " + ", &["--addends", "3"]);
    assert_complete("A BA CAB", 12, " + ", &["--addends", "12"]);
}

#[test]
fn the_filters_lose_no_product() {
    assert_complete(SHORT, 2, " * ", &["--products"]);
    assert_complete("TWO SIX TWELVE SQUARE TO TWOS", 2, " * ", &["--products"]);
}

#[test]
fn a_letter_is_counted_with_its_marks() {
    assert_complete("किक खक कगकि कि", 2, " + ", &[]);
}

#[test]
fn a_few_puzzles_are_the_first_of_all() {
    let listed = |flags: &[&str]| puzc(&[&["generate", "--words", "-", "--one-line"], flags].concat(), SHORT).out;
    let all = listed(&["--seed", "5"]);
    assert_eq!(listed(&["--seed", "5", "-n", "7"]), all.split_inclusive('\n').take(7).collect::<String>());
    assert_ne!(all, listed(&[]));
}

#[test]
fn a_list_with_no_product_says_so() {
    let ran = puzc(&["generate", "--words", "-", "--products"], "send more");
    assert_eq!((ran.code, ran.out.as_str()), (1, ""));
    assert!(ran.err.contains("no product of 2 of these words has exactly one solution"), "{}", ran.err);
    assert_eq!(puzc(&["generate", "--words", "-", "--products", "--addends", "3"], "a").code, 2);
}

fn skeletons(genre: &str, size: &str, flags: &[&str]) -> Vec<String> {
    let ran = puzc(&[&["generate", "--genre", genre, "--size", size], flags].concat(), "");
    assert_eq!((ran.code, ran.err.as_str()), (0, ""));
    ran.out.split("%%\n").map(Into::into).collect()
}

/// The rows of a layout, without signs and bars.
fn rows(layout: &str) -> Vec<&str> {
    layout.split(|c: char| c != '*' && !c.is_ascii_digit()).filter(|row| !row.is_empty()).collect()
}

fn multiplication_rows(first: u32, second: u32) -> Vec<u32> {
    let digits = second.to_string().into_bytes().into_iter().rev().map(|digit| u32::from(digit - b'0'));
    let partials = digits.filter(|_| second > 9).map(|digit| digit * first);
    [first, second].into_iter().chain(partials).chain([first * second]).collect()
}

/// With a quotient of two digits, neither of them 0.
fn division_rows(divisor: u32, quotient: u32) -> Vec<u32> {
    let last = quotient % 10 * divisor;
    vec![quotient, divisor, divisor * quotient, quotient / 10 * divisor, last, last, 0]
}

fn fitting(layout: &str, figures: &[Vec<u32>]) -> usize {
    let rows = rows(layout);
    let fits = |(row, number): (&&str, &u32)| {
        let digits = number.to_string();
        row.len() == digits.len()
            && row.chars().zip(digits.chars()).all(|(place, digit)| place == '*' || place == digit)
    };
    figures.iter().filter(|figure| figure.len() == rows.len() && rows.iter().zip(*figure).all(fits)).count()
}

/// The layout without each of its digits in turn.
fn thinned(layout: &str) -> Vec<String> {
    let digits = layout.char_indices().filter(|(_, c)| c.is_ascii_digit());
    digits.map(|(at, _)| format!("{}*{}", &layout[..at], &layout[at + 1..])).collect()
}

fn pairs(row_values: fn(u32, u32) -> Vec<u32>) -> Vec<Vec<u32>> {
    let seconds = || (1..100).filter(|second| second % 10 != 0);
    (1..100).flat_map(|first| seconds().map(move |second| row_values(first, second))).collect()
}

#[test]
fn a_skeleton_multiplication_has_one_solution_and_no_spare_digit() {
    let figures = pairs(multiplication_rows);
    for (size, lengths) in [("2x2", [2, 2]), ("2x1", [2, 1])] {
        for layout in skeletons("multiplication", size, &["-n", "3"]) {
            assert_eq!([rows(&layout)[0].len(), rows(&layout)[1].len()], lengths, "{layout}");
            assert_eq!(fitting(&layout, &figures), 1, "{layout}");
            assert!(thinned(&layout).iter().all(|layout| fitting(layout, &figures) > 1), "{layout}");
        }
    }
}

#[test]
fn a_skeleton_division_has_one_solution_and_no_spare_digit() {
    let figures = pairs(division_rows);
    let mut counted = 0;
    for layout in skeletons("division", "4x2", &["-n", "6"]) {
        let rows = rows(&layout);
        assert_eq!((rows[2].len(), rows[1].len(), rows[rows.len() - 1]), (4, 2, "0"), "{layout}");
        assert_eq!(answer("solve", &layout)["status"], "unique", "{layout}");
        let thinner = thinned(&layout);
        let (_remainder, thinner) = thinner.split_last().unwrap();
        assert!(thinner.iter().all(|layout| answer("solve", layout)["status"] == "multiple"), "{layout}");
        if rows[0].len() == 2 && rows.len() == 7 {
            assert_eq!(fitting(&layout, &figures), 1, "{layout}");
            counted += 1;
        }
    }
    assert!(counted > 0);
}

#[test]
fn a_seed_decides_the_skeletons() {
    let made = |seed, jobs| skeletons("multiplication", "2x2", &["-n", "3", "--seed", seed, "--jobs", jobs]);
    let first = made("1", "1");
    assert_eq!(first, made("1", "3"));
    assert_ne!(first, made("2", "1"));
    assert_eq!(BTreeSet::from_iter(first).len(), 3);
}

#[test]
fn a_skeleton_that_cannot_be_made_is_refused() {
    let requests: [(&[&str], &str); 5] = [
        (&["multiplication", "--size", "0x2"], "a factor has from 1 to"),
        (&["multiplication", "--size", "30"], "a factor has from 1 to"),
        (&["division", "--size", "2x3"], "its dividend has more"),
        (&["division", "--symmetry", "rotate"], "a skeleton has none"),
        (&["division", "--difficulty", "easy"], "takes no `--difficulty`"),
    ];
    for (flags, message) in requests {
        let ran = puzc(&[&["generate", "--genre"], flags].concat(), "");
        assert!(ran.code == 2 && ran.err.contains(message), "{}", ran.err);
    }
}

const BLANKS: &str = "   **\n×  **\n-----\n  ***\n ***\n-----\n ****\n";

#[test]
fn givens_go_into_a_layout() {
    let figures = pairs(multiplication_rows);
    for layout in puzc(&["generate", "-n", "4", "-"], BLANKS).out.split("%%\n") {
        assert_eq!(layout.replace(|c: char| c.is_ascii_digit(), "*"), BLANKS);
        assert_eq!(fitting(layout, &figures), 1, "{layout}");
        assert!(thinned(layout).iter().all(|layout| fitting(layout, &figures) > 1), "{layout}");
    }
}

#[test]
fn givens_stay_statements_where_digits_would_change_the_rules() {
    let rules = format!("{BLANKS}\nblanks[4] > blanks[3]\n");
    let text = puzc(&["generate", "-"], &rules).out;
    assert!(text.starts_with(&rules) && text.len() > rules.len(), "{text}");
    // Digits above 9 have no character, and a last `*` before the second row would mean times.
    for rules in ["base 16\n\n  ??\n+ ??\n----\n  ??\n", " *1\n *2\n---\n *3\n"] {
        let made = puzc(&["generate", "-n", "12", "-"], rules).out;
        let answers = puzc(&["solve", "--json", "-"], &made).json();
        assert!(answers.len() == 12 && answers.iter().all(|answer| answer["status"] == "unique"), "{made}");
        assert!(made.contains("blanks["), "{made}");
    }
}
