//! `-D`, which replaces a top-level `let`.

use crate::command::{pipe, run};

const RANGE: &str = "let low = 1; let high = (low + 1) # the top\nvar x in low..high";

#[test]
fn values_are_replaced() {
    let count = |flags: &[&str]| run(&[&["count", "-e", RANGE], flags].concat()).exits(0);
    count(&["-D", "high=6"]).prints("6\n");
    count(&["-Dlow=-2", "--define", "high = (2 + low) * 3 # none"]).prints("3\n");
    count(&["-D", "high=6", "-D", "high=7"]).prints("7\n");
    run(&["-D", "low=3", "-D", "high=1", "count", "-D", "high=6", "-e", RANGE]).prints("4\n");
    run(&["count", "-D", "hats={red, tan, blue}", "-e", "let hats = {red}; var hat in hats"]).prints("3\n");
    pipe(&["count", "--each-line", "-D", "n=3", "-"], "let n = 1; var x in 1..n\nlet n = 1; var x, y in 1..n\n")
        .prints("3\n9\n");
}

#[test]
fn every_command_sees_the_new_value() {
    run(&["import", "-D", "high=6", "-e", RANGE]).prints("let low = 1; let high = 6 # the top\nvar x in low..high\n");
    let made = run(&["generate", "-D", "low=5", "-e", RANGE]).exits(0).out;
    assert!(made.starts_with("let low = 5;"), "{made}");
    pipe(&["count", "-"], made).prints("1\n");
    let checked = run(&["check", "--json", "-D", "high=1", "-e", &format!("{RANGE}; x < 2")]).exits(0).object();
    assert_eq!(checked["redundant"].as_array().map(Vec::len), Some(1));
}

#[test]
fn later_lines_keep_their_numbers() {
    for old in ["[1,\n2]", "grid {\n1 2 }"] {
        let text = format!("let m = {old}; var x in m\nx = y");
        run(&["count", "-D", "m=[3]", "-e", &text]).exits(2).mentions("-e:3:5");
    }
}

#[test]
fn bad_names_and_values_are_refused() {
    for (definition, message) in [
        ("hihg=2", "no top-level `let hihg = …` to replace"),
        ("x=2", "it has `low`, `high`"),
        ("high", "expected a name, `=` and a value"),
        ("high=", "`high` cannot be defined as ``"),
        ("high=2 +", "`high` cannot be defined as `2 +`"),
        ("high=2; x = 1", "must be defined as one expression"),
        ("high=six", "`six` is not declared"),
    ] {
        run(&["count", "-D", definition, "-e", RANGE]).exits(2).mentions(message);
    }
    for text in ["1.3.....2.4....1", "TO + GO = OUT", "let n(a) = a; rule r { let n = 1 }; r"] {
        run(&["count", "-D", "n=1", "-e", text]).exits(2).mentions("no top-level `let n = …`");
    }
    run(&["count", "-D", "n=1", "-e", "let n = 2; var x in"]).exits(2).mentions("-e:1:");
    run(&["generate", "-D", "n=1", "--words", "-"]).exits(2).mentions("a list of words has none");
}
