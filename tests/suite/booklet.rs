//! `puzc draw -o book.html`.

use std::sync::Mutex;

use puzc::{Cancel, ErrorKind, Options, Paper, Progress};

use crate::command::Folder;

const AKARI: &str = "akari {\n . 2\n . .\n}\n";
const SUDOKU: &str = "1.3.....2.4....1";

fn book(text: &str) -> String {
    let folder = Folder::new().with("a.puz", text);
    folder.run(&["draw", "a.puz", "-o", "book.html"]).exits(0).prints("");
    folder.read("book.html")
}

/// What stands between each `before` and the next `after`.
fn between<'a>(text: &'a str, before: &str, after: &str) -> Vec<&'a str> {
    text.split(before).skip(1).map(|rest| rest.split_once(after).unwrap().0).collect()
}

fn figure<'a>(html: &'a str, id: &str) -> &'a str {
    between(html, &format!("<figure id=\"{id}\""), "</figure>")[0]
}

fn rules(html: &str) -> Vec<&str> {
    between(html, "<p dir=\"auto\">", "</p>")
}

#[test]
fn files_batches_lines_and_links_are_numbered_in_order() {
    let folder = Folder::new()
        .with("batch.puz", format!("{AKARI}%%\n{AKARI}%%\nTO + GO = OUT\n"))
        .with("lines.txt", format!("{SUDOKU}\n{SUDOKU}\n"))
        .with("akari.puz", AKARI);
    let link = folder.run(&["export", "--to", "link", "akari.puz"]).exits(0).out;
    let folder = folder.with("link.txt", link);
    let draw = |jobs: &str| {
        folder.run(&["draw", "batch.puz", "lines.txt", "link.txt", "--jobs", jobs, "-o", "book.html"]).exits(0);
        folder.read("book.html")
    };
    let html = draw("1");
    assert_eq!(between(&html, "<h2><span>", "<"), ["Akari", "Cryptarithm", "Sudoku", "Akari"]);
    assert_eq!(between(&html, "<small>", "<"), ["1–2", "3", "4–5", "6"]);
    assert_eq!(between(&html, "<b>", "<").join(" "), "1 2 3 4 5 6 1 2 3 4 5 6");
    assert_eq!(html.matches("Place bulbs").count(), 2);
    assert!(figure(&html, "answer-3").contains("21 + 81 = 102"));
    assert!(!figure(&html, "puzzle-3").contains("102"));
    assert_eq!(draw("3"), html);
}

#[test]
fn the_difficulty_is_that_of_explain() {
    for text in [AKARI, "SEND + MORE = MONEY", "FORTY + TEN + TEN = SIXTY"] {
        let difficulty = puzc::compile(text).unwrap().explain(None, &Options::new()).difficulty.unwrap();
        assert_eq!(between(&book(text), "<span class=\"level\">", "<"), [difficulty.to_string()]);
    }
}

#[test]
fn no_solution_or_several_are_warned_of_and_marked() {
    let folder = Folder::new().with("a.puz", "TO + GO = OUT\n%%\nAB + AB = A\n%%\nTWO + TWO = FOUR\n");
    folder.run(&["draw", "a.puz", "-o", "book.html"]).exits(0).says(
        "warning: puzzle 2 (a.puz:3) has no solution\n\
         warning: puzzle 3 (a.puz:5) has several solutions, and one of them is printed\n",
    );
    let html = folder.read("book.html");
    for part in ["puzzle", "answer"] {
        let flags =
            [1, 2, 3].map(|number| between(figure(&html, &format!("{part}-{number}")), "\"flag\">", "<").concat());
        assert_eq!(flags, ["", "no solution", "several solutions"]);
    }
    assert_eq!(html.matches("<span class=\"level\">").count(), 1);
}

#[test]
fn a_puzzle_that_runs_out_of_time_is_marked_and_the_others_are_kept() {
    let endless = "words(\"Factor it.\"); var p, q in 2..2^200; p * q = (2^127 - 1) * (2^107 - 1)";
    let folder = Folder::new().with("a.puz", format!("{endless}\n%%\nTO + GO = OUT\n"));
    let ran = folder.run(&["draw", "a.puz", "--jobs", "1", "--timeout", "2", "--no-presolve", "-o", "book.html"]);
    ran.exits(3).mentions("puzzle 1 (a.puz:1) is not checked: out of time");
    let html = folder.read("book.html");
    assert!(figure(&html, "puzzle-1").contains("not checked"));
    assert!(figure(&html, "answer-2").contains("21 + 81 = 102"));
}

#[test]
fn a_bad_puzzle_leaves_the_old_file() {
    let folder = Folder::new()
        .with("bad.puz", "TO + GO = OUT\n%%\nvar x in 1..2; x = y\n")
        .with("blank.puz", "var x in 1..2")
        .with("book.html", "old");
    folder.run(&["draw", "bad.puz", "-o", "book.html"]).exits(2).mentions("`y` is not declared").mentions("bad.puz:3");
    folder
        .run(&["draw", "blank.puz", "-o", "book.html"])
        .exits(2)
        .mentions("puzzle 1 (blank.puz:1) has nothing to draw");
    assert_eq!(folder.read("book.html"), "old");
    assert_eq!(folder.names(), ["bad.puz", "blank.puz", "book.html"]);
}

#[test]
fn flags_that_do_not_fit_are_refused() {
    let folder = Folder::new().with("a.html", AKARI);
    folder.run(&["draw", "a.html", "-o", "a.html"]).exits(2).mentions("is an input");
    folder.run(&["draw", "a.html", "a.html", "-o", "b.svg"]).exits(2).mentions("only a booklet takes several files");
    folder.run(&["draw", "a.html", "--paper", "a4"]).exits(2).mentions("only a booklet takes `--paper`");
    folder.run(&["draw", "a.html", "--solved", "-o", "b.html"]).exits(2).mentions("takes no `--solved`");
    assert_eq!(folder.names(), ["a.html"]);
}

#[test]
fn the_paper_is_set_only_if_it_is_asked_for() {
    let folder = Folder::new().with("a.puz", AKARI);
    for (flags, size) in [(&[][..], "auto"), (&["--paper", "A4"], "A4"), (&["--paper", "letter"], "letter")] {
        folder.run(&[&["draw", "a.puz", "-o", "book.html"], flags].concat()).exits(0);
        assert_eq!(between(&folder.read("book.html"), "@page { size: ", ";"), [size]);
    }
}

#[test]
fn rows_go_by_the_size_of_the_grids() {
    for (side, across) in [(6, "3"), (7, "2"), (10, "2"), (11, "1"), (40, "1")] {
        let grid = format!("outline(block(r1c1, cell({side}, {side})), style: \"grid\"); var x in 1..1\n");
        let html = book(&[grid.as_str(); 3].join("%%\n"));
        assert_eq!(between(&html, "<div class=\"row across-", "\"")[0], across, "{side}");
        let width = |id| between(figure(&html, id), "<svg width=\"", "mm")[0].parse::<f64>().unwrap();
        assert!(width("answer-1") < width("puzzle-1") && width("puzzle-1") <= 180.0, "{side}");
    }
}

#[test]
fn a_users_text_stays_text() {
    let text = "<script>&amp;</title>";
    let puzzle = format!(
        "# Mine: `{text}` {text}\ngenre mine(note) {{ var x in 1..1; write(r1c1, \"{text}\") }}\nmine(\"{text}\")\n\
         title(\"{text}\"); author(\"{text}\"); words(\"`{text}`\")\n"
    );
    let folder = Folder::new().with("a.puz", puzzle);
    folder.run(&["draw", "a.puz", "--title", text, "-o", "book.html"]).exits(0);
    let html = folder.read("book.html");
    let escaped = "&lt;script&gt;&amp;amp;&lt;/title&gt;";
    assert!(!html.contains("<script"));
    for (before, after) in [("<title>", "</"), ("<cite dir=\"auto\">", "</"), ("<bdi>", "</")] {
        assert_eq!(between(&html, before, after), [escaped]);
    }
    let header = format!("<i>{escaped}</i> {escaped} Here <i>note</i> is {escaped}.");
    assert_eq!(rules(&html), [header, format!("`{escaped}`")]);
}

#[test]
fn the_rules_follow_a_genres_options() {
    let html = book("slitherlink { 4 }\n%%\nslitherlink(full: true) { 4 }\n%%\nstarbattle(stars: 1) { A }\n");
    let found = rules(&html);
    assert!(found[0].ends_with("that the loop uses."), "{}", found[0]);
    assert_eq!(found[1], format!("{} In this variant, it visits every corner.", found[0]));
    assert!(found[2].ends_with("Here <i>stars</i> is 1."), "{}", found[2]);
}

#[test]
fn the_rules_follow_a_cryptarithms_options() {
    let html = book("TO + GO = OUT\n%%\nTO + GO = OUT; allow repeats; allow leading_zeros\n");
    let found = rules(&html);
    assert!(found[0].ends_with("stand for different digits. No number of two or more digits begins with 0."));
    assert!(found[1].ends_with("may stand for the same digit. A number may begin with 0."));
}

#[test]
fn a_users_genre_has_its_words_or_its_own_comment_or_those_that_it_calls() {
    let genre =
        |comment: &str, body: &str| book(&format!("# {comment}\ngenre my_own(board) {{ {body} }}\nmy_own {{ . }}\n"));
    assert_eq!(rules(&genre("My own: light it.", "akari(board)")), ["Light it."]);
    assert_eq!(rules(&genre("My own: light it.", "var x in 1..1; words(\"Shine.\")")), ["Shine."]);
    let html = genre("Note: the answer is r1c1.", "akari(board)");
    assert!(rules(&html)[0].starts_with("Place bulbs") && !html.contains("r1c1"));
    assert_eq!(between(&html, "<h2><span>", "<"), ["My own"]);
}

#[test]
fn the_library_tells_of_progress_and_can_be_cancelled() {
    let puzzles = [AKARI, "TO + GO = OUT"].map(|text| puzc::compile(text).unwrap());
    let told = Mutex::new(Vec::new());
    let listener = |progress: Progress| {
        if let Progress::PuzzlesRated { rated, total, .. } = progress {
            told.lock().unwrap().push((rated, total));
        }
    };
    let booklet = puzc::booklet(&puzzles, None, Paper::Either, &Options::new().threads(2).progress(&listener)).unwrap();
    assert!(booklet.complete && booklet.diagnostics.is_empty());
    assert_eq!(*told.lock().unwrap(), [(1, 2), (2, 2)]);

    let cancel = Cancel::new();
    cancel.cancel();
    let error = puzc::booklet(&puzzles, None, Paper::Either, &Options::new().cancel_by(&cancel)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Undecided);
    assert_eq!(puzc::booklet(&[], None, Paper::Either, &Options::new()).unwrap_err().kind(), ErrorKind::Input);
}
