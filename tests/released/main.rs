//! What each release read and answered, which every later one must too.
//!
//! Nothing in this folder may be edited or removed, and `.ci/released` checks that. A new release adds a test target
//! of its own. `v1/` holds the examples, the genres and the manual's snippets of commit d6f29a5, with the answers of
//! that commit's binary.

#![allow(clippy::all, deprecated, reason = "these files cannot follow later lints")]

mod commands;
mod files;
mod interface;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

fn release() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/v1")
}

fn records(name: &str) -> Vec<Value> {
    let text = fs::read_to_string(release().join(name)).unwrap();
    let records: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!records.is_empty(), "{name} is empty");
    records
}

/// Solves a file, and compares the verdict, the count, the objective and the set of solutions with the release's.
#[track_caller]
fn assert_answer(file: &Path, released: &Value) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_puzc"));
    let output = command.args(["solve", "--all", "--json"]).arg(file).output().unwrap();
    let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
    let text = fs::read_to_string(file).unwrap();
    for key in ["status", "count", "objective"] {
        assert_eq!(answer.get(key), released.get(key), "`{key}` of\n{text}");
    }
    for values in released["values"].as_array().into_iter().flatten() {
        let is_found = answer["solutions"].as_array().unwrap().iter().any(|found| found["values"] == *values);
        assert!(is_found, "{values} is no longer a solution of\n{text}");
    }
}
