//! `puzc generate`.

use std::collections::BTreeSet;
use std::io::ErrorKind;

use crate::{answer, answers, items, puzc, puzzles, run};

fn lines(rules: &str, flags: &[&str]) -> Vec<String> {
    puzc(&[&["generate", "--one-line", "-e", rules], flags].concat(), "").out.lines().map(Into::into).collect()
}

/// A grid without each of its givens in turn, and without that cell's image.
fn thinned(line: &str, image: impl Fn(usize) -> usize) -> Vec<String> {
    let without = |gone: usize| {
        line.char_indices().map(|(at, c)| if at == gone || at == image(gone) { '.' } else { c }).collect()
    };
    line.char_indices().filter(|&(_, c)| c != '.').map(|(at, _)| without(at)).collect()
}

#[test]
fn givens_leave_one_solution_and_none_is_spare() {
    let mut puzzles = puzzles::programs(80);
    puzzles.retain(|puzzle| puzzle.solutions().len() > 1);
    for (puzzle, answer) in puzzles.iter().zip(answers("generate", &puzzles)) {
        let text = answer["puzzle"].as_str().unwrap();
        let givens: Vec<&str> = text.strip_prefix(&puzzle.text).unwrap().lines().skip(1).collect();
        let count_without = |gone: &str| {
            let mut domains = puzzle.domains.clone();
            for (name, value) in
                givens.iter().filter(|&&given| given != gone).map(|given| given.split_once(" = ").unwrap())
            {
                domains[puzzle.var(name)] = vec![value.parse().unwrap()];
            }
            puzzle.solve(puzzle.rule_names(), &domains, 2).len()
        };
        assert!(count_without("") == 1 && givens.iter().all(|given| count_without(given) == 2), "{text}");
    }
}

#[test]
fn symmetric_givens_have_no_spare_group() {
    let count = |line: &str| {
        let puzzle = puzzles::sudoku(line, 2);
        puzzle.solve(puzzle.rule_names(), &puzzle.domains, 2).len()
    };
    for (symmetry, flipped_bits) in [("rotate", 15), ("mirror", 3)] {
        let image = |at: usize| at ^ flipped_bits;
        for line in lines("sudoku(size: 4)", &["-n", "20", "--symmetry", symmetry]) {
            assert!((0..16).all(|at| (&line[at..=at] == ".") == (&line[image(at)..=image(at)] == ".")), "{line}");
            assert!(count(&line) == 1 && thinned(&line, image).iter().all(|line| count(line) == 2), "{line}");
        }
    }
}

#[test]
fn qqwing_finds_generated_sudoku_unique_and_minimal() {
    let made = lines("sudoku", &["-n", "10"]);
    let thinner: Vec<String> = made.iter().flat_map(|line| thinned(line, |at| at)).collect();
    for (grids, unique) in [(&made, made.len()), (&thinner, 0)] {
        let report = match run("qqwing", &["--solve", "--count-solutions", "--one-line"], &(grids.join("\n") + "\n")) {
            Err(error) if error.kind() == ErrorKind::NotFound && std::env::var_os("CI").is_none() => return,
            ran => ran.expect("qqwing is needed").out,
        };
        let several = report.matches("solutions to the puzzle").count();
        assert_eq!((report.matches("is unique").count(), several), (unique, grids.len() - unique));
    }
}

#[test]
fn a_seed_decides_the_puzzles() {
    let made = |seed, jobs| lines("sudoku(size: 6)", &["-n", "20", "--seed", seed, "--jobs", jobs]);
    assert_eq!(made("1", "1"), made("1", "3"));
    let both = [made("1", "1"), made("2", "1")].concat();
    let solutions: BTreeSet<_> = both.iter().map(|line| puzzles::sudoku(line, 2).solutions()).collect();
    assert_eq!(solutions.len(), 40);
}

#[test]
fn the_output_is_a_file_with_the_other_rules_kept() {
    let rules = [
        "sudoku(size: 6) # six\nthermo(r1c1..r1c4)\n",
        "slitherlink {\n.3\n..\n}",
        "?? + A = BB",
        "var c[1..2] in {up, down}",
    ];
    for rules in rules {
        let text = puzc(&["generate", "-"], rules).out;
        assert!(text.contains(rules.lines().last().unwrap()), "{text}");
        let checked = answer("check", &text);
        assert_eq!(checked["status"], "unique", "{text}");
        assert!(items(&checked["redundant"]).all(|clue| rules.contains(clue["text"].as_str().unwrap())), "{text}");
    }
}

#[test]
fn rules_with_no_solution_get_the_answer_of_check() {
    let [generated, checked] = ["generate", "check"].map(|command| puzc(&[command, "-e", "A + A = A; A > 0"], ""));
    assert_eq!((generated.code, generated.out.as_str(), generated.err), (1, "", checked.out));
}

fn statuses(text: &str) -> Vec<String> {
    let answers = puzc(&["solve", "--json", "-"], text).json();
    answers.iter().map(|answer| answer["status"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn several_puzzles_are_read_back_as_several() {
    let rules = [
        "sudoku(size: 4)",
        "slitherlink {\n. .\n. .\n}",
        "var x, y in 1..3; x < y",
        "two + two = fou?",
        "  two\n+ two\n-----\n fou?",
    ];
    for rules in rules {
        assert_eq!(statuses(&puzc(&["generate", "-n", "2", "-"], rules).out), ["unique"; 2], "{rules}");
    }
    let sums = puzc(&["generate", "-n", "2", "--words", "-"], "send more money cross").out;
    assert_eq!(statuses(&sums), ["unique"; 2]);
    assert_eq!(puzc(&["count", "--each-line", "-"], &sums).out, "1\n1\n");
}

#[test]
fn a_separator_keeps_line_numbers_and_is_no_row_of_a_grid() {
    let answers = puzc(&["solve", "--json", "-"], "A + A = B\n%%\n\nvar x in\n%%\n").json();
    assert_eq!((answers.len(), &answers[1]["status"]), (2, &"error".into()));
    assert!(answers[1]["error"]["line"].as_u64().unwrap() >= 4);
    assert_eq!(statuses("let g = grid {\n%%\n%%\n}\nvar x in 1..9; x = g.height"), ["unique"]);
}

#[test]
fn every_well_posed_sum_of_a_list_is_found() {
    let words = ["A", "I", "TO", "GO", "AS", "OUT", "MOM", "ILL", "BB", "TOO"];
    let mut expected = BTreeSet::new();
    for (total, (at, first)) in words.iter().flat_map(|total| words.iter().enumerate().map(move |first| (total, first)))
    {
        let fitting = words[at..].iter().filter(|second| first.len().max(second.len()) <= total.len());
        let sums = fitting.map(|second| puzzles::sum(&[first, second, total]));
        let is_unique =
            |sum: &crate::brute::Puzzle| sum.solve(sum.rule_names().into_iter().rev(), &sum.domains, 2).len() == 1;
        expected.extend(sums.filter(is_unique).map(|sum| sum.text));
    }
    let found = |jobs| puzc(&["generate", "--words", "-", "--jobs", jobs], &words.join("\n").to_lowercase()).out;
    assert!(expected.contains("TO + GO = OUT"));
    assert_eq!(found("1").lines().map(Into::into).collect::<BTreeSet<String>>(), expected);
    assert_eq!(found("1"), found("3"));
}
