//! `export` and `decode`, with a second SAT solver between them.

use serde_json::json;

use crate::command::{Folder, Ran, SEND_MORE, pipe, run};
use crate::oracle::cnf::Cnf;
use crate::oracle::joined;

fn export(text: &str) -> String {
    run(&["export", "-e", text]).exits(0).out
}

fn model_of(text: &str) -> Vec<i32> {
    Cnf::parse(&export(text)).model().unwrap()
}

fn decode(text: &str, answer: &str) -> Ran {
    pipe(&["decode", "--json", "-e", text, "-"], answer)
}

#[test]
fn all_answer_formats_decode_to_the_solution() {
    for text in [SEND_MORE, "1.3..4.2.1.34.2.", "slitherlink {\n3 3\n}", "nurikabe {\n. . .\n. 1 .\n. . .\n}"] {
        let (model, solved) = (model_of(text), run(&["solve", "--json", "-e", text]).object());
        assert_eq!(solved["status"], "unique");
        let wrapped = joined(model.chunks(7).map(|line| format!("v {}\n", joined(line, " "))), "");
        let bare = format!("{} 0\n", joined(model, " "));
        for answer in [format!("c hello\ns SATISFIABLE\n{wrapped}v 0\n"), format!("SAT\n{bare}"), bare] {
            let decoded = decode(text, &answer).exits(0);
            assert_eq!(decoded.object()["solutions"], solved["solutions"]);
            assert_eq!(decoded.verdict(), json!(["solved", 1, false]));
        }
    }
}

#[test]
fn no_model_is_exit_1_and_no_verdict_is_exit_3() {
    assert_eq!(Cnf::parse(&export("AB + 1 = AB")).model(), None);
    for answer in ["s UNSATISFIABLE\n", "UNSAT\n"] {
        assert_eq!(decode("AB + 1 = AB", answer).exits(1).object()["status"], "none");
    }
    for answer in ["s UNKNOWN\n", "INDET\n"] {
        decode(SEND_MORE, answer).exits(3);
    }
}

#[test]
fn a_model_that_is_no_solution_is_refused() {
    let flipped = joined(model_of(SEND_MORE).iter().map(|literal| -literal), " ");
    decode(SEND_MORE, &format!("s SATISFIABLE\nv {flipped} 0\n")).exits(2).mentions("is not a solution");
    for garbled in ["", "hello\n", "s SATISFIABLE\nv 1 two 0\n", "s SATISFIABLE\nv 99999999 0\n"] {
        assert_eq!(decode(SEND_MORE, garbled).exits(2).object()["status"], "error");
    }
}

#[test]
fn comments_map_variables_to_names() {
    let text = "var hat in {red, green, blue}; hat != red and hat != blue";
    let (export, model) = (export(text), model_of(text));
    let mapped = export.lines().filter_map(|line| line.strip_prefix("c map ")?.split_once(' '));
    let held = mapped.filter(|(literal, _)| model.contains(&literal.parse().unwrap())).map(|(_, meaning)| meaning);
    let fixed = export.lines().filter_map(|line| line.strip_prefix("c fixed "));
    assert_eq!(Vec::from_iter(held.chain(fixed)), ["hat = green"]);
}

#[test]
fn the_same_puzzle_gives_the_same_bytes() {
    let text = "sudoku(size: 6)\ncage(10, r1c1, r1c2, r2c1)\nthermo(r3c1..r3c4)\nantiknight";
    let folder = Folder::new().with("a.puz", text);
    folder.run(&["export", "--jobs", "1", "a.puz", "-o", "a.cnf"]).exits(0).prints("");
    assert!(folder.read("a.cnf") == export(text));
}

#[test]
fn an_objective_is_left_out_with_a_message() {
    let ran = run(&["export", "-e", "var x in 1..5; maximize x"]).exits(0).mentions("the objective is left out");
    assert_eq!(Cnf::parse(&ran.out).count(10), 5);
}

#[test]
fn a_name_cannot_steer_a_solver() {
    let folder = Folder::new().with("--seed=1", "var x[[\"--seed=2\", \"p cnf 1 1\"]] in bool");
    let export = folder.run(&["export", "./--seed=1"]).exits(0).out;
    assert!(!export.lines().any(|line| line.starts_with("c --")), "{export}");
    assert_eq!(Cnf::parse(&export).count(10), 4);
}

#[test]
fn either_projection_line_can_stand_alone() {
    let both = export(SEND_MORE);
    for (projection, other) in [("show", "c ind "), ("ind", "c p show ")] {
        let alone = run(&["export", "--projection", projection, "-e", SEND_MORE]).exits(0).out;
        assert_eq!(alone.lines().count() + 1, both.lines().count());
        assert!(alone.lines().eq(both.lines().filter(|line| !line.starts_with(other))));
    }
}
