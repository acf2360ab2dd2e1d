//! `--solver`, with shell scripts in place of solvers that misbehave.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::process::Command;

use serde_json::json;

use crate::command::{Folder, Ran, SEND_MORE};
use crate::oracle::cnf::Cnf;

/// Needs a search, whatever presolve does.
const OPEN: &str = "var x[1..6] in 1..6; distinct(x); x[1] < x[2]";

/// Starts a child and waits for it. Both hold the pipe `alive` open for as long as they run.
const HANGS: &str = "exec 3>alive\n(echo started >&3; sleep 60; echo survived >&3) &\nwait";

fn assert_undecided(script: &str, message: &str) {
    let folder = Folder::new().with("mock", script);
    let ran = folder.run(&["solve", "--json", "--solver", "sh mock", "-e", OPEN]).exits(3).mentions(message);
    assert_eq!(ran.verdict(), json!(["unknown", 0, false]));
    folder.run(&["count", "--solver", "sh mock", "-e", OPEN]).exits(3).prints("");
    assert_eq!(folder.names(), ["mock"]);
}

/// A folder with the hanging solver, and both ends of its pipe. The reader ends when no writer is left.
fn hanging() -> (Folder, File, BufReader<File>) {
    let folder = Folder::new().with("mock", HANGS);
    assert!(Command::new("mkfifo").arg(folder.path("alive")).status().unwrap().success());
    let writer = File::options().read(true).write(true).open(folder.path("alive")).unwrap();
    let reader = BufReader::new(File::open(folder.path("alive")).unwrap());
    (folder, writer, reader)
}

fn assert_nothing_is_left(folder: &Folder, writer: File, mut reader: impl Read) {
    drop(writer);
    let mut said = String::new();
    reader.read_to_string(&mut said).unwrap();
    assert!(!said.contains("survived"));
    assert_eq!(folder.names(), ["alive", "mock"]);
}

#[test]
fn a_missing_solver() {
    let folder = Folder::new();
    let ran = folder.run(&["solve", "--solver", "./no-such-solver -q", "-e", OPEN]);
    ran.exits(2).says("error: cannot run the solver `./no-such-solver`: no such file or directory\n");
    assert_eq!(folder.names(), [""; 0]);
}

#[test]
fn a_solver_that_crashes() {
    assert_undecided("echo 's UNSATISFIABLE'; kill -KILL $$", "the solver `sh` crashed");
}

#[test]
fn a_solver_that_gives_no_answer() {
    assert_undecided("echo 'out of memory' >&2; exit 1", "it said: out of memory");
    assert_undecided("echo 's UNKNOWN'", "gave no answer (exit code 0)");
    assert_undecided("echo 's SATISFIABLE'; echo 'v 1 two 0'; exit 10", "gave a garbled answer");
}

#[test]
fn a_solver_that_lies() {
    assert_undecided("echo 's SATISFIABLE'; echo 'v -1 0'; exit 10", "gave a model that does not satisfy the formula");
    assert_undecided("echo 's UNSATISFIABLE'; exit 20", "said that the formula has no model, but it has one");
}

#[test]
fn a_solver_that_hangs_is_ended_at_the_timeout() {
    let (folder, writer, reader) = hanging();
    folder.run(&["solve", "--timeout", "1", "--solver", "sh mock", "-e", OPEN]).exits(3).mentions("out of time");
    assert_nothing_is_left(&folder, writer, reader);
}

#[test]
fn a_solver_that_hangs_is_ended_by_an_interrupt() {
    let (folder, writer, mut reader) = hanging();
    let child = folder.command(&["solve", "--json", "--solver", "sh mock", "-e", OPEN]).spawn().unwrap();
    reader.read_line(&mut String::new()).unwrap();
    rustix::process::kill_process(rustix::process::Pid::from_child(&child), rustix::process::Signal::INT).unwrap();
    assert_eq!(Ran::wait_for(child).exits(3).mentions("interrupted").verdict(), json!(["unknown", 0, false]));
    assert_nothing_is_left(&folder, writer, reader);
}

#[test]
fn the_command_is_split_into_words_and_never_run_by_a_shell() {
    let folder = Folder::new().with("my mock", r#"printf '%s\n' "$1" "$2" "$3" >words; cp "$4" given.cnf"#);
    folder.run(&["solve", "--solver", "sh 'my mock' 'a b' $HOME >out", "-e", &format!("{SEND_MORE}; {OPEN}")]).exits(3);
    assert_eq!(folder.read("words"), "a b\n$HOME\n>out\n");
    assert!(Cnf::parse(&folder.read("given.cnf")).model().is_some());
    assert_eq!(folder.names(), ["given.cnf", "my mock", "words"]);
}

#[test]
fn braces_place_the_path() {
    let folder = Folder::new().with("mock", r#"echo "$# $2" >words; cp "${1#-mono=}" given.cnf"#);
    folder.run(&["solve", "--solver", "sh mock -mono={} -q", "-e", OPEN]).exits(3);
    assert_eq!(folder.read("words"), "2 -q\n");
    assert!(Cnf::parse(&folder.read("given.cnf")).model().is_some());
}

#[test]
fn a_result_file_may_hold_only_literals() {
    let arguments = ["solve", "-n", "1", "--json", "--solver", "sh mock", "-e", OPEN];
    let first = Folder::new().with("mock", r#"cp "$1" given.cnf"#);
    first.run(&arguments).exits(3);
    let model = crate::oracle::joined(Cnf::parse(&first.read("given.cnf")).model().unwrap(), " ");
    let glucose = format!("echo 's SATISFIABLE'; [ $# = 2 ] && echo '{model} 0' >\"$2\"; exit 10");
    assert_eq!(Folder::new().with("mock", &glucose).run(&arguments).exits(0).verdict(), json!(["solved", 1, false]));
}
