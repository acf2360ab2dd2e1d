//! `puzc generate` with a genre's own clues.

use crate::{answer, items, puzc};

fn made(arguments: &[&str], input: &str) -> Vec<String> {
    let ran = puzc(&[&["generate", "--json"], arguments].concat(), input);
    assert_eq!((ran.code, ran.err.as_str()), (0, ""), "{arguments:?} {}", ran.out);
    ran.json().iter().map(|record| record["puzzle"].as_str().unwrap().to_owned()).collect()
}

/// The entries of a puzzle's last grid.
fn board(text: &str) -> Vec<&str> {
    text.rsplit('{').next().unwrap().split('}').next().unwrap().split_whitespace().collect()
}

fn is_unique(text: &str) -> bool {
    answer("solve", text)["status"] == "unique"
}

/// `.ci/setters` does the same for every genre, with an optimised binary.
#[test]
fn a_puzzle_has_one_solution_also_as_a_link() {
    let genres = "akari binairo fillomino futoshiki hashi heyawake hitori jigsaw kakuro kenken killer latin_square lits masyu \
        nonogram nurikabe shikaku skyscrapers slitherlink starbattle sudoku tapa tents yajilin";
    for name in genres.split(' ') {
        let text = &made(&["--genre", name, "--size", "6", "--seed", "1"], "")[0];
        let link = puzc(&["export", "--to", "link", "-"], text);
        assert!(is_unique(text) && (link.code != 0 || is_unique(&link.out)), "{text}");
    }
}

#[test]
fn the_default_size_fits_the_genre_and_a_given_one_is_kept() {
    assert_eq!(made(&["--genre", "binairo"], ""), made(&["--genre", "binairo", "--size", "6"], ""));
    let ran = puzc(&["generate", "--genre", "binairo", "--size", "7"], "");
    assert!(ran.code == 2 && ran.err.contains("an even number"), "{}", ran.err);
}

#[test]
fn a_genre_that_cannot_be_set_says_why() {
    let ran = puzc(&["generate", "--genre", "regex_crossword"], "");
    assert!(ran.code == 2 && ran.err.contains("cannot be generated: its patterns are composed"), "{}", ran.err);
}

#[test]
fn no_optional_clue_is_spare() {
    for genre in ["slitherlink", "akari", "heyawake", "masyu", "skyscrapers", "tapa"] {
        for text in made(&["--genre", genre, "--size", "5", "-n", "2"], "") {
            // A tapa's `?` still says that its cell is not shaded, which is another clue than none.
            let checked = answer("check", &text);
            assert!(
                checked["status"] == "unique" && (genre == "tapa" || items(&checked["redundant"]).count() == 0),
                "{text}"
            );
        }
    }
}

#[test]
fn the_difficulty_is_that_of_explain() {
    let requests = [("slitherlink", "6", "easy"), ("slitherlink", "6", "medium"), ("slitherlink", "6", "hard")];
    for (genre, size, level) in
        requests.into_iter().chain([("sudoku", "9", "easy"), ("sudoku", "9", "hard"), ("killer", "6", "medium")])
    {
        let text = &made(&["--genre", genre, "--size", size, "--difficulty", level], "")[0];
        assert_eq!(answer("explain", text)["difficulty"], level, "{text}");
    }
}

#[test]
fn clues_keep_a_symmetry() {
    for genre in ["slitherlink", "akari"] {
        for text in made(&["--genre", genre, "--size", "6x4", "--symmetry", "rotate", "-n", "2"], "") {
            let is_blank: Vec<bool> = board(&text).iter().map(|&entry| entry == ".").collect();
            assert!(is_blank.len() == 24 && is_blank.iter().eq(is_blank.iter().rev()) && is_unique(&text), "{text}");
        }
    }
}

#[test]
fn a_seed_gives_the_same_puzzles_on_any_number_of_threads() {
    let on = |jobs, seed| made(&["--genre", "tents", "--size", "5", "-n", "6", "--seed", seed, "--jobs", jobs], "");
    assert!(on("1", "3") == on("3", "3") && on("1", "3") != on("1", "4"));
}

#[test]
fn what_the_setter_has_placed_is_kept() {
    let start =
        "title(\"Walls\")\n# Mine.\nakari {\n . # . . .\n . . . . #\n 1 . # . .\n . . . # .\n}\nnot bulb[r1c1]\n";
    let text = &made(&["-"], start)[0];
    assert!(
        text.starts_with("title(\"Walls\")\n# Mine.\nakari {")
            && text.ends_with("}\nnot bulb[r1c1]\n")
            && is_unique(text)
    );
    for (before, after) in board(start).into_iter().zip(board(text)) {
        assert!(before == after || (before == "#" && after.parse::<u8>().is_ok()), "{text}");
    }

    let rooms = "let regions = grid {\n a a b b\n a a b b\n c c c d\n c c c d\n}\n";
    let text = &made(&["-"], &format!("{rooms}heyawake(regions: regions) {{\n{}}}", ". . . .\n".repeat(4)))[0];
    assert!(text.starts_with(rooms) && is_unique(text), "{text}");
}

#[test]
fn a_few_clues_are_completed_with_more_of_their_kind() {
    for (genre, clue) in [("nurikabe", "3"), ("shikaku", "6"), ("tents", "T"), ("yajilin", "1n"), ("hashi", "4")] {
        let start = format!("{genre} {{\n. . . . .\n. . . . .\n. . {clue} . .\n. . . . .\n. . . . .\n}}");
        let text = &made(&["-"], &start)[0];
        assert!(board(text)[12] == clue && text.ends_with("}\n") && is_unique(text), "{text}");
    }
}

#[test]
fn a_start_that_the_setter_cannot_build_on_is_not_lost() {
    assert_eq!(made(&["-e", "nurikabe { 2 . . 1 }"], ""), ["nurikabe { 2 . . 1 }\n"]);
    let ran = puzc(&["generate", "-e", "akari { 4 . # }"], "");
    assert!(ran.code == 1 && ran.err.contains("No solution."), "{}", ran.err);
    let ran = puzc(&["generate", "-e", "regex_crossword(rows: [\".\"], columns: [\"[AB]\"], alphabet: \"AB\")"], "");
    assert!(ran.code == 0 && ran.err.contains("parts of the answer are given") && is_unique(&ran.out), "{}", ran.err);
}

#[test]
fn a_cage_with_no_total_gets_one() {
    let text =
        &made(&["-e", "sudoku(size: 4); cage(r1c1, r1c2, r2c1); cage(none, r3c3, r4c3); cage(3, r1c3, r1c4)"], "")[0];
    let totals: Vec<u8> =
        text.split("cage(").skip(1).map(|call| call.split(',').next().unwrap().parse().unwrap()).collect();
    assert!(totals.len() == 3 && totals[2] == 3 && is_unique(text), "{text}");
}

#[test]
fn a_genre_with_no_setter_is_set_from_its_declared_clues() {
    let camp = "genre camp(board, top, left) {
        clues(board, marks: [\"T\"])
        clues(top, left, at: \"outside\", numbers: 0..99)
        var tent[board.cells] in bool
        not any(tent[marked(board)])
        count(tent) = len(marked(board))
        for t in marked(board) { any(tent[neighbours(t, board.cells)]) }
        line_counts(tent, top, left)
    }";
    let text = &made(&["-", "--genre", "camp", "--size", "4"], camp)[0];
    assert!(text.starts_with(camp) && board(text).contains(&"T") && is_unique(text), "{text}");
}

#[test]
fn a_request_that_cannot_be_met_stops_and_says_so() {
    let ran = puzc(&["generate", "--genre", "slitherlink", "--size", "1", "--difficulty", "hard"], "");
    assert!(
        ran.code == 1 && ran.err.contains("this seems impossible: none of the puzzles that were made is hard"),
        "{}",
        ran.err
    );
    let ran = puzc(&["generate", "--genre", "starbattle", "--size", "3"], "");
    assert!(ran.code == 1 && ran.err.contains("no board that was tried has a solution"), "{}", ran.err);
    for (arguments, message) in [
        (["--genre", "slitherlnk", "--size", "5"], "slitherlink"),
        (["--genre", "akari", "--size", "0x3"], "at least one row"),
        (["--genre", "akari", "--size", "900"], "past the limit"),
        (["--genre", "killer", "--size", "6x9"], "square"),
    ] {
        let ran = puzc(&[&["generate"], &arguments[..]].concat(), "");
        assert!(ran.code == 2 && ran.err.contains(message), "{}", ran.err);
    }
}
