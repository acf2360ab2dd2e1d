//! A built-in genre gets no treatment that a user's copy of it lacks.

use std::fs;
use std::path::Path;

use crate::puzc;

const COMMANDS: [&[&str]; 3] = [&["explain", "-"], &["check", "-"], &["draw", "-"]];

fn read(folder: &str, name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).join(format!("{name}.puz"))).unwrap()
}

fn assert_copies_agree(name: &str, puzzle: &str) {
    let genre = puzc::Genre::named(name).unwrap().source.to_owned();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("copy.puz");
    fs::write(&path, &genre).unwrap();
    // The puzzle starts on the same line each time, since answers give positions.
    let after = |head: &str| format!("{head}{}{puzzle}", "\n".repeat(genre.lines().count() + 1 - head.lines().count()));
    let used = format!("use \"{}\"\n", path.display().to_string().replace('\\', "/"));
    for command in COMMANDS {
        let built_in = puzc(command, &after(""));
        assert!(built_in.code != 2, "{name}: {}", built_in.err);
        for head in [&used, &genre] {
            let copy = puzc(command, &after(head));
            // A minus sign in a user's file is read as a hyphen.
            assert_eq!(
                (copy.code, copy.out),
                (built_in.code, built_in.out.replace('−', "-")),
                "{name}: {command:?}\n{}",
                copy.err
            );
        }
    }
}

#[test]
fn a_copy_of_a_genre_explains_checks_and_draws_as_the_built_in_one() {
    for name in ["akari", "futoshiki", "heyawake", "kakuro", "kenken", "masyu", "nurikabe", "tents"] {
        assert_copies_agree(name, &read("examples", name));
    }
}

#[test]
fn so_do_the_rules_that_a_genre_defines() {
    let grid = "sudoku {\n1 . . .\n. . 2 .\n. 3 . .\n. . . .\n}\n";
    assert_copies_agree("sudoku", &format!("{grid}cage(4, r4c4)\nthermo(r1c2, r1c3)\n"));
    assert_copies_agree("sudoku", &format!("{grid}cage(3, r1c2, r1c3)\n"));
}
