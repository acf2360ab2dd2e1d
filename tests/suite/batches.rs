//! Several puzzles in one run.

use std::io::{BufRead, BufReader, Write};
use std::sync::mpsc::channel;
use std::time::Duration;

use serde_json::json;

use crate::command::{ENDLESS, Folder, Ran, pipe};
use crate::oracle::joined;

const UNIQUE: &str = "1.3..4.2.1.34.2.";
const SOLVED: &str = "1234341221434321";
const CLASHING: &str = "11..............";

#[test]
fn a_batch_of_sudoku_prints_a_line_each() {
    let batch = format!("{UNIQUE}\n{CLASHING}\n{UNIQUE}\n");
    pipe(&["solve", "-"], &batch).exits(1).prints(&format!("{SOLVED}\tunique\n-\tnone\n{SOLVED}\tunique\n"));
    pipe(&["count", "-"], &batch).exits(0).prints("1\n0\n1\n");
}

#[test]
fn one_line_prints_a_lone_sudoku_as_a_batch_would() {
    pipe(&["solve", "--one-line", "-"], UNIQUE).exits(0).prints(&format!("{SOLVED}\tunique\n"));
}

#[test]
fn a_batch_goes_on_after_a_bad_puzzle_and_names_its_line() {
    let batch = format!("{UNIQUE}\n{}\n{CLASHING}\n{UNIQUE}\n", &UNIQUE[1..]);
    let ran = Folder::new().with("batch.txt", batch).run(&["solve", "--json", "batch.txt"]);
    let ran = ran.exits(2).mentions("batch.txt:2:");
    assert_eq!(ran.column("status"), json!(["unique", "error", "none", "unique"]));
    assert_eq!(ran.column("line"), json!([1, 2, 3, 4]));
}

#[test]
fn each_line_makes_every_line_a_puzzle() {
    let lines = "A = 1\nA +\n\n# a comment\nA = A + 1\nA < 2\n";
    let ran = pipe(&["solve", "--each-line", "--json", "-"], lines).exits(2);
    assert_eq!(ran.column("status"), json!(["unique", "error", "none", "multiple"]));
    assert_eq!(ran.column("line"), json!([1, 2, 5, 6]));
    pipe(&["count", "--each-line", "-"], lines).exits(2).prints("1\n-\n0\n2\n");
    pipe(&["count", "-"], "A < 3\nA > 0\n").exits(0).prints("2\n");
}

#[test]
fn each_line_is_answered_while_the_pipe_stays_open() {
    // Only a run that waits for more input takes this long.
    const HANG: Duration = Duration::from_secs(60);
    let sudoku = format!("{UNIQUE}\n");
    let commented = format!("{CLASHING}\r\n\r\n# more to come\r\n12");
    let dialogue = [("A\n", "error"), (&sudoku, "unique"), (&commented, "none"), ("34 = 1234\n", "unique")];
    for options in [&["--jobs", "1"][..], &["--jobs", "4"], &["--json"]] {
        let folder = Folder::new();
        let mut child = folder.command(&[&["solve", "--each-line", "-"], options].concat()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, answers) = channel();
        std::thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        for (line, status) in dialogue {
            input.write_all(line.as_bytes()).unwrap();
            let answer = answers.recv_timeout(HANG).unwrap();
            assert!(answer.contains(status), "{line}: {answer}");
        }
        drop(input);
        assert_eq!(child.wait().unwrap().code(), Some(2));
    }
}

#[test]
fn several_files_are_answered_in_order() {
    let folder = Folder::new().with("b.puz", "A = 1").with("a.puz", "A = A + 1");
    let ran = folder.run(&["solve", "--json", "b.puz", "lost.puz", "a.puz"]).exits(2);
    assert_eq!(ran.column("file"), json!(["b.puz", "lost.puz", "a.puz"]));
    assert_eq!(ran.column("status"), json!(["unique", "error", "none"]));
    folder.run(&["solve", "a.puz", "b.puz"]).exits(1);
}

#[test]
fn the_timeout_is_for_each_puzzle() {
    let folder = Folder::new().with("hard.puz", ENDLESS).with("easy.puz", "A = 1");
    let ran = folder.run(&["solve", "--json", "--jobs", "1", "--timeout", "1.5", "hard.puz", "easy.puz"]).exits(3);
    assert_eq!(ran.column("status"), json!(["unknown", "unique"]));
}

#[test]
fn a_worker_that_is_stuck_past_the_timeout_is_given_up_on() {
    // A test of a prime this long cannot look at the clock. The rest of the puzzle outlasts it on any machine.
    let stuck = format!("var odd in 1..2; prime(2^9689 * odd - 1)\n{ENDLESS}");
    let folder = Folder::new().with("stuck.puz", stuck).with("easy.puz", "A = 1");
    let ran = folder.run(&["solve", "--json", "--jobs", "1", "--timeout", "0.5", "stuck.puz", "easy.puz"]).exits(3);
    assert_eq!(ran.column("status"), json!(["unknown", "unique"]));
    let diagnostics = ran.objects()[0]["diagnostics"].clone();
    assert_eq!(diagnostics.as_array().unwrap().last().unwrap()["message"], "out of time");
    ran.mentions("error: stuck.puz:1: out of time");
}

#[test]
fn the_timeout_holds_while_a_word_list_never_ends() {
    let folder = Folder::new();
    let mut child = folder.command(&["generate", "--words", "-", "--timeout", "0.1"]).spawn().unwrap();
    let _kept_open = child.stdin.take();
    Ran::wait_for(child).exits(3).says("error: out of time\n");
}

#[test]
fn json_lists_the_warnings_and_errors_of_each_puzzle() {
    let lines = "A = 1\nsudoku(size: 4); r1c1 != r2c3\nvar x in 1..y\nT0 + GO = OUT\n";
    for command in ["solve", "count", "check", "candidates"] {
        let ran = pipe(&[command, "--each-line", "--json", "-"], lines).exits(2);
        let mut found = Vec::new();
        for object in ran.objects() {
            for diagnostic in object["diagnostics"].as_array().unwrap() {
                found.push(json!([diagnostic["severity"], diagnostic["range"]["start"]]));
            }
        }
        let at = |severity: &str, line: usize, column: usize| json!([severity, {"line": line, "column": column}]);
        assert_eq!(found, [at("warning", 2, 18), at("error", 3, 13), at("warning", 4, 2)], "{command}");
    }
}

#[test]
fn the_number_of_jobs_never_changes_a_batch() {
    let blanked = |mask: usize| -> String {
        SOLVED.chars().enumerate().map(|(at, digit)| if (mask * 40_503) >> at & 1 == 1 { '.' } else { digit }).collect()
    };
    let batch = joined((0..1200).map(blanked), "\n");
    let [one, two, five] = ["1", "2", "5"].map(|jobs| pipe(&["solve", "--json", "--jobs", jobs, "-"], &batch).exits(0));
    assert!(one == two && one == five);
    assert_eq!(one.column("line"), json!(Vec::from_iter(1..=1200)));
}

#[test]
fn a_puzzle_in_a_batch_has_the_count_that_it_has_alone() {
    let puzzles = ["1...............", UNIQUE, "12..34..........", CLASHING, "................", "1......2........"];
    let alone = puzzles.map(|puzzle| puzc::compile(puzzle).unwrap().count().unwrap());
    assert_eq!(alone[..5], [72, 1, 12, 0, 288]);
    assert_eq!(pipe(&["count", "--json", "-"], puzzles.join("\n")).column("count"), json!(alone));
}
