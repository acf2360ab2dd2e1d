//! One run reports every syntax error and every undeclared name, and invents none.

use crate::command::{Folder, pipe};

/// The line of each message of a level, in the order in which they are printed.
fn lines_of(level: &str, said: &str) -> Vec<usize> {
    let lines: Vec<&str> = said.lines().collect();
    let places = lines.windows(2).filter(|pair| pair[0].starts_with(level)).map(|pair| pair[1]);
    places.map(|place| place.rsplit(':').nth(1).unwrap().parse().unwrap()).collect()
}

#[track_caller]
fn assert_errors(text: &str, lines: &[usize]) {
    let said = pipe(&["count", "-"], text).exits(2).err;
    assert_eq!(lines_of("error", &said), lines, "{said}");
}

#[test]
fn each_error_is_shown_whole() {
    let message = "
error: expected a word, a number or a name, but found `*`
 --> -:2:5
  |
2 | x + * 2 = 3
  |     ^
error: `Y` cannot be a name, since capitals spell words
 --> -:3:5
  |
3 | var Y in 1..2
  |     ^
  |
  = help: write `y`
";
    pipe(&["count", "-"], "var x in 1..9\nx + * 2 = 3\nvar Y in 1..2\n").exits(2).says(&message[1..]);
}

#[test]
fn every_syntax_error_is_found_in_blocks_too() {
    assert_errors("var x in 1..9\nx = = 1\nx > 2\nx < < 3; x ! 4\n", &[2, 4, 4]);
    assert_errors(
        "var x in 1..9\nfor i in 1..2 {\n  x ! i\n  if i = 1 { x = = 2 } else {\n    x $ 3\n  }\n}\nx 1\n",
        &[3, 4, 5, 8],
    );
    assert_errors("var x in 1..9\nfor i 1..2 {\n  x != i\n  x = = 2\n}\nrule r(a,, b) {\n  a = b\n}\n", &[2, 4, 6]);
    assert_errors("var X in 1..9\nvar r1c1 in 1..9\nrule R { let in = 2 }\n", &[1, 2, 3, 3]);
    assert_errors("send + + = money\nTwo + Two = Four\none * * two = six\n", &[1, 3]);
    assert_errors("var x in 1..9\nx = = 1\n}\n", &[2, 3]);
    assert_errors("var x in 1..9\nx = = 1\nif x > 1 {\n  x = 2\n", &[2, 3]);
}

#[test]
fn the_first_error_is_the_grammar_s() {
    assert_errors("var X in 1..9\n1 = = 1\n", &[2, 1]);
}

#[test]
fn one_slip_is_one_error() {
    for (text, line) in [
        ("var x in 1..9\nx = sum(1,\n  2\nvar y in 1..2\ny = 1\n", 2),
        ("var x in 1..9\nlet l = [\n1, 2 $ 3,\n4\n]\nx in l\n", 3),
        ("var x in 1..9\nx = = 1 +\n  2 *\n  3\n", 2),
        ("var x in 1..9\nfor i in 1..2\n  x != i\n}\n", 3),
        ("var x in 1..9\nif x > > 1 {\n  x = 2\n} else {\n  x = 1\n}\n", 2),
        ("var x in 1..9\nif x > 1 {\n  x = 2\n", 2),
        ("var x in 1..9\nx = 1, \"open\nx = 1\n", 2),
        ("akari(1 2) {\n. # .\n# 1 .\n}\nbulb[r1c1]\n", 1),
        ("  SEND\n× MO$E\n------\n* * * *\n======\n", 2),
        ("   **\n  ---\n*)*$*\n  **\n  ---\n   0\n", 3),
        ("Dear reader,\nthis is no puzzle!\nNor is this one?!\n", 1),
    ] {
        assert_errors(text, &[line]);
    }
}

#[test]
fn the_errors_of_one_run_are_capped() {
    let broken = format!("var x in 1..9\n{}", "x = = 1\n".repeat(100));
    assert_errors(&broken, &Vec::from_iter(2..22));
    let misspelt: String = (0..100).map(|n| format!("name{n} = 1\n")).collect();
    assert_errors(&format!("var x in 1..9\n{misspelt}"), &Vec::from_iter(2..22));
}

#[test]
fn every_undeclared_name_is_reported_once() {
    assert_errors("var x in 1..9\nx = one\nx = two + one\nfor i in 1..2 { x = i }\nx = i\n", &[2, 3, 5]);
    assert_errors("sudok(size: 4)\ncage(3, r1c1, r1c2)\ndigit[r1c1] = nope\n", &[1, 3]);
    assert_errors("var x in 1..9\nvar y in in 1..2\ny = x\nx = nope\n", &[2, 4]);
}

#[test]
fn an_undeclared_name_in_code_that_never_runs_is_a_warning() {
    let text = "var x in 1..2\nrule r(a) { nosuch(a) }\nif false { x = gone }\nfor i in [] { digit[i] = 1 }\n";
    let ran = pipe(&["count", "-"], text).prints("2\n").mentions("warning: `nosuch` is not declared");
    assert_eq!(lines_of("warning", &ran.err), [2, 3, 4]);
}

#[test]
fn a_name_that_some_run_could_declare_gets_no_warning() {
    for rest in [
        "rule r { digit[r1c1] = len(boxes); cage(3, cells[1]) }; sudoku(size: 1)",
        "rule r { futoshiki { . }; digit[r1c1] = 1 }",
        "genre g { var y in 1..1 }; rule r(f) { f; y = 1 }",
        "let make = if true then sudoku else none; rule r { make; digit[r1c1] = 1 }",
        "rule r { var c[{up, down}] in {red, blue}; c[up] = red }",
        "rule r { later = f(1) }; let later = 1; let f(a, b: a) = b",
        "if false { let k = 1 } else { let m = 2 }; rule r { k = m + len(letters) }",
        "rule r { all(a = b for [a, b] in [], c in a if c) }",
    ] {
        pipe(&["count", "-"], format!("var x in 1..1; {rest}")).says("").prints("1\n");
    }
}

#[test]
fn a_used_file_is_checked_and_passes_on_its_public_names() {
    let folder = Folder::new()
        .with("inner.puz", "let deep = 1\nlet _hidden = 2\nrule unused { nope }")
        .with("outer.puz", "use \"inner.puz\"")
        .with("main.puz", "use \"outer.puz\"\nvar x in 1..2\nrule r { x = deep }\nrule s { x = _hidden }");
    let ran = folder.run(&["count", "main.puz"]).prints("2\n");
    assert_eq!(lines_of("warning", &ran.err), [3, 4]);
}

#[test]
fn a_copy_of_a_genre_places_an_error_as_the_built_in_one_does() {
    let copy = puzc::Genre::named("sudoku").unwrap().source.replace("genre sudoku", "genre copied");
    let folder = Folder::new().with("copy.puz", copy);
    for clue in ["white(r1c1, r3c3)", "thermo(r1c1)", "cage(3, r1c1, r1c1)", "quad(1, r1c1)"] {
        let error = |start: &str| {
            let puzzle = format!("{start}(size: 4)\n{clue}");
            folder.pipe(&["solve", "--json", "-"], puzzle).exits(2).object()["error"].clone()
        };
        let built_in = error("\nsudoku");
        let copied = error("use \"copy.puz\"\ncopied");
        for key in ["message", "line", "column"] {
            assert_eq!(built_in[key], copied[key], "{clue}");
        }
    }
}
