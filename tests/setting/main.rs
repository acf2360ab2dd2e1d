//! The setter's commands, held against brute force.

mod brute;
mod candidates;
mod check;
mod copies;
mod explain;
mod generate;
mod genres;
mod hints;
mod patterns;
mod puzzles;
mod speech;
mod words;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Ran {
    fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn run(program: &str, arguments: &[&str], input: &str) -> std::io::Result<Ran> {
    let mut command = Command::new(program);
    command.args(arguments).current_dir(env!("CARGO_MANIFEST_DIR")).env("NO_COLOR", "1");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
    std::thread::spawn(move || stdin.write_all(input.as_bytes()));
    let output = child.wait_with_output()?;
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ok(Ran { code: output.status.code().unwrap(), out, err })
}

fn puzc(arguments: &[&str], input: &str) -> Ran {
    run(env!("CARGO_BIN_EXE_puzc"), arguments, input).unwrap()
}

/// The JSON answer to one puzzle.
fn answer(command: &str, text: &str) -> Value {
    puzc(&[command, "--json", "-"], text).json().remove(0)
}

/// The JSON answer to each of some puzzles of one line.
fn answers(command: &str, puzzles: &[brute::Puzzle]) -> Vec<Value> {
    let lines: String = puzzles.iter().map(|puzzle| format!("{}\n", puzzle.text)).collect();
    let ran = puzc(&[command, "--json", "--each-line", "-"], &lines);
    assert_eq!((ran.json().len(), ran.err.as_str()), (puzzles.len(), ""));
    ran.json()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap_or_else(|| panic!("{list} is not a list")).iter()
}

fn numbers(list: &Value) -> Vec<i64> {
    items(list).map(|number| number.as_i64().unwrap()).collect()
}
