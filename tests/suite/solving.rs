//! `solve` and `count`: exit codes, JSON, `-n`, `--all` and `--timeout`.

use std::collections::BTreeSet;

use serde_json::json;

use crate::command::{ENDLESS, Folder, SEND_MORE, pipe, run};

const DOUBLES: &str = "A + A = B";
const IMPOSSIBLE: &str = "A + 1 = A";
const TWO_BEST: &str = "var x in -3..3; minimize -abs(x)";

#[test]
fn a_sum_is_shown_filled_in() {
    let shown = "SEND + MORE = MONEY\n9567 + 1085 = 10652\n\nD=7 E=5 M=1 N=6 O=0 R=8 S=9 Y=2\nThe only solution.\n";
    run(&["solve", "-e", SEND_MORE]).exits(0).prints(shown).says("");
    pipe(&["solve", "-"], SEND_MORE).exits(0).prints(shown);
    Folder::new().with("sum.puz", SEND_MORE).run(&["solve", "sum.puz"]).exits(0).prints(shown);
}

#[test]
fn traditional_sums_run_as_printed() {
    let twelves = "T W E L V E\n".repeat(5) + "T H I R T Y\n————\nN I N E T Y\n";
    for (text, total) in [("FORTY\n+ TEN\n+ TEN\n-----\nSIXTY\n", "31486"), (&twelves, "848015")] {
        let shown = pipe(&["solve", "-"], text).exits(0).out;
        assert!(shown.replace(' ', "").contains(total) && shown.ends_with("The only solution.\n"), "{shown}");
    }
}

#[test]
fn each_outcome_has_its_status_and_exit_code() {
    let cases: [(&[&str], _, _, _); 14] = [
        (&["solve"], SEND_MORE, 0, json!(["unique", 1, true])),
        (&["solve"], IMPOSSIBLE, 1, json!(["none", 0, true])),
        (&["solve"], DOUBLES, 0, json!(["multiple", 2, false])),
        (&["solve"], "A +", 2, json!(["error", 0, false])),
        (&["solve", "-n", "1"], SEND_MORE, 0, json!(["solved", 1, false])),
        (&["solve", "-n", "3"], DOUBLES, 0, json!(["multiple", 3, false])),
        (&["solve", "-n", "5"], DOUBLES, 0, json!(["multiple", 4, true])),
        (&["solve", "--all"], DOUBLES, 0, json!(["multiple", 4, true])),
        (&["solve"], TWO_BEST, 0, json!(["optimal", 1, false])),
        (&["solve", "--all"], TWO_BEST, 0, json!(["optimal", 2, true])),
        (&["count"], DOUBLES, 0, json!(["multiple", 4, true])),
        (&["count"], IMPOSSIBLE, 0, json!(["none", 0, true])),
        (&["count", "-n", "2"], DOUBLES, 0, json!(["multiple", 2, false])),
        (&["count"], TWO_BEST, 0, json!(["optimal", 2, true])),
    ];
    for (command, text, code, verdict) in cases {
        run(&[command, &["-e", text]].concat()).exits(code);
        let ran = run(&[command, &["--json", "-e", text]].concat()).exits(code);
        assert_eq!(ran.verdict(), verdict, "{command:?} {text}");
        let listed = ran.object().get("solutions").map(|solutions| solutions.as_array().unwrap().len());
        assert_eq!(listed.map(|listed| json!(listed)), (command[0] == "solve").then(|| verdict[1].clone()));
    }
}

#[test]
fn count_prints_the_number_alone() {
    run(&["count", "-e", DOUBLES]).exits(0).prints("4\n").says("");
    run(&["count", "-e", IMPOSSIBLE]).exits(0).prints("0\n");
    run(&["count", "-n", "3", "-e", DOUBLES]).exits(0).prints("3\n");
}

#[test]
fn json_has_the_documented_keys() {
    let answer = Folder::new().with("go.puz", "TO + GO = OUT").run(&["solve", "--json", "go.puz"]).object();
    let solution = json!({"values": {"G": 8, "O": 1, "T": 2, "U": 0}, "text": "21 + 81 = 102"});
    let expected = json!({"file": "go.puz", "line": 1, "status": "unique", "count": 1, "complete": true, "solutions": [solution],
        "diagnostics": []});
    assert_eq!(answer, expected);
    let error = &run(&["solve", "--json", "-e", "var x in 1..3\nx = y"]).exits(2).object()["error"];
    assert_eq!(*error, json!({"message": "`y` is not declared", "line": 2, "column": 5}));
}

#[test]
fn json_values_are_shaped_like_their_declarations() {
    let text = "1? + 1 = 14
        var hat in {red, blue}; hat = blue
        var lit in bool; lit
        var m[1..2, 1..2] in 0..99; for i in 1..2, j in 1..2 { m[i, j] = 10 * i + j }
        var age[{ann, bob}] in 1..2; age[ann] > age[bob]
        var mark[[r1c1, r2c2]] in 7..7
        genre pair { var side[1..2] in 1..2; side[1] < side[2] }
        let a = pair()";
    let expected = json!({
        "blanks": [3], "hat": "blue", "lit": true, "m": [[11, 12], [21, 22]], "age": {"ann": 2, "bob": 1},
        "mark": [[7, null], [null, 7]], "a.side": [1, 2],
    });
    assert_eq!(run(&["solve", "--json", "-e", text]).exits(0).object()["solutions"][0]["values"], expected);
}

#[test]
fn the_best_path_takes_the_negative_edge() {
    let text = "var sg, sb, bg in bool\nsg + sb = 1\nsb = bg\nminimize 10*sg + 20*sb - 100*bg";
    assert_eq!(run(&["solve", "--json", "-e", text]).exits(0).object()["objective"], -80);
}

#[test]
fn stats_leave_the_answer_alone() {
    let plain = run(&["solve", "-e", SEND_MORE]);
    run(&["solve", "--stats", "-e", SEND_MORE]).prints(&plain.out).mentions("variables").mentions("clauses");
}

#[test]
fn a_wrong_command_line_is_exit_2() {
    let lines: [&[&str]; 7] = [
        &["solve"],
        &["unravel", "-e", DOUBLES],
        &["solve", "-e", DOUBLES, "--fast"],
        &["solve", "-e", DOUBLES, "-n", "0"],
        &["solve", "-e", DOUBLES, "--timeout", "soon"],
        &["solve", "-e", DOUBLES, "--solver", "'unclosed"],
        &["genres", "chess"],
    ];
    for line in lines {
        run(line).exits(2).prints("").mentions("error");
    }
}

#[test]
fn the_number_of_jobs_never_changes_a_long_list() {
    let text = "var x[1..7] in 1..7; distinct(x); x[1] < x[2] < x[3] or x[7] = 1";
    let [one, two, five] = ["1", "2", "5"].map(|jobs| run(&["solve", "--all", "--json", "--jobs", jobs, "-e", text]));
    assert!(one == two && one == five);
    let solutions = one.object()["solutions"].as_array().unwrap().clone();
    let different: BTreeSet<String> = solutions.iter().map(|solution| solution["values"].to_string()).collect();
    assert_eq!((solutions.len(), different.len()), (840 + 720 - 120, 840 + 720 - 120));
    let first = run(&["solve", "-n", "1100", "--json", "--jobs", "3", "-e", text]).object();
    assert!(first["solutions"].as_array().unwrap()[..] == solutions[..1100]);
}

#[test]
fn running_out_of_time_is_undecided() {
    let ran = run(&["solve", "--json", "--timeout", "0.3", "-e", ENDLESS]).exits(3).mentions("out of time");
    assert_eq!(ran.verdict(), json!(["unknown", 0, false]));
    run(&["count", "--timeout", "0.3", "-e", "sudoku"]).exits(3).prints("").mentions("out of time");
    let slow_to_compile = "for i in 1..5000, j in 1..5000 { i + j > 0 }";
    run(&["export", "--timeout", "0.1", "-e", slow_to_compile]).exits(3).prints("").mentions("out of time");
}

#[test]
fn what_was_found_in_time_is_kept_and_marked_incomplete() {
    let answer = run(&["solve", "--all", "--json", "--timeout", "0.5", "-e", "sudoku"]).exits(3).object();
    assert_eq!((&answer["status"], &answer["complete"]), (&json!("unknown"), &json!(false)));
    assert_eq!(answer["count"], answer["solutions"].as_array().unwrap().len());
}

#[test]
fn a_solution_is_not_called_the_only_one_without_the_proof() {
    let text = ENDLESS.replace("{ any(", "{ easy or any(").replacen('\n', "\nvar easy in bool\n", 1)
        + "\neasy => not any(on[i, j] for i in 1..20, j in 1..19)";
    let ran = run(&["solve", "--timeout", "0.5", "-e", &text]).exits(3);
    assert!(!ran.out.contains("The only solution"), "{}", ran.out);
}

#[test]
fn a_generous_timeout_changes_nothing() {
    assert_eq!(run(&["solve", "--timeout", "3600", "-e", SEND_MORE]), run(&["solve", "-e", SEND_MORE]));
}

#[test]
fn unknowns_are_listed_where_the_text_cannot_show_their_marks() {
    let lists_them = |marks: &str| {
        let board = r#"let cs = block(r1c1, r3c3); var n[cs] in 1..9; distinct(n); outline(cs, style: "grid")"#;
        crate::command::run(&["solve", "-n", "1", "-e", &format!("{board}; {marks}")]).exits(0).out.contains("n =")
    };
    let tour = "for a in cs, b in cs if n[b] = n[a] + 1 { line(a, b) }";
    assert!(lists_them(tour));
    assert!(lists_them(r#"for c in cs { write(c, n[c], style: "small") }"#));
    assert!(!lists_them(&format!("{tour}; for c in cs {{ write(c, n[c]) }}")));
}
