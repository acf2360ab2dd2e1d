//! Links of puzz.link and game IDs of Simon Tatham's puzzles, in and out.

use puzc::{ErrorKind, Genre, Options};
use serde_json::json;

use crate::command::{pipe, run};
use crate::oracle::random::for_seeds;

const SITE: &str = "https://puzz.link/p?";

fn imported(link: &str) -> String {
    run(&["import", "-e", link]).exits(0).out
}

fn refusal(text: &str) -> String {
    puzc::compile(text).unwrap_err().message().into()
}

fn answers(puzzle: &puzc::Puzzle) -> Vec<Vec<(String, puzc::Value)>> {
    puzzle.solutions().map(|solution| solution.unwrap().values()).collect()
}

/// The link of each genre's example, where puzz.link has the genre.
fn example_links() -> Vec<(puzc::Puzzle, String)> {
    let linked = Genre::all().into_iter().filter(|genre| genre.source.contains("\n  link("));
    let with_link = |genre: Genre| {
        let puzzle = puzc::compile_file(format!("{}/examples/{}.puz", env!("CARGO_MANIFEST_DIR"), genre.name)).unwrap();
        let link = puzzle.link(&Options::new()).unwrap_or_else(|error| panic!("{error}")).link;
        (puzzle, link)
    };
    linked.map(with_link).collect()
}

#[test]
fn a_link_is_imported_as_tidy_text() {
    assert_eq!(imported(&format!("{SITE}akari/3/2/b.g0")), "akari {\n  1 . .\n  # . 0\n}\n");
    assert_eq!(imported(&format!("{SITE}mashu/f/3/2/b0")), "masyu(full: true) {\n  w . b\n  . . .\n}\n");
    assert_eq!(imported(&format!("{SITE}shikaku/1/3/g-10g")), "shikaku {\n   .,\n  16,\n   .,\n}\n");
    assert_eq!(
        imported(&format!("{SITE}kakuro/2/2/n34K-")),
        "kakuro {\n    #  3\\  4\\\n  \\30   .   .\n    #   .   .\n}\n"
    );
    assert_eq!(
        imported(&format!("{SITE}nonogram/3/2/1g2211h")),
        "nonogram(columns: [[1], [0], [2]], rows: [[1, 2], [1]])\n"
    );
}

#[test]
fn a_link_is_read_however_it_was_passed_on() {
    let plain = imported(&format!("{SITE}slither/3/2/b8a"));
    for link in [
        "http://pzv.jp/p.html?slither/3/2/b8a",
        "puzz.link/p?slither_edit/3/2/b8a/",
        "<https://pzprxs.vercel.app/p?type=player&slither/3/2/b8a>",
        "[Try this](https://puzz.link/p?slither/3/2/b8a&fbclid=x)",
        "https://puzz.link/p?slither%2F3%2F2%2Fb8a=",
        "# A title\n`https://puzz.link/p?slither/3/2/b8a`\n",
    ] {
        assert_eq!(imported(link), plain, "{link}");
    }
}

#[test]
fn a_saved_file_is_the_same_puzzle_as_its_link() {
    for (file, link) in [
        ("pzprv3\nlightup\n2\n3\n1 # + \n- . 0 \n", "akari/3/2/b.g0"),
        ("pzprv3\nmashu\n2\n3\nf\n1 . 2 \n. . . \n0 1 \n0 0 \n1 0 0 \n", "mashu/f/3/2/b0"),
        ("pzprv3\nkakuro\n2\n2\n. 3 4 \n30 . . \n-1 . . \n1 . \n. . \n", "kakuro/2/2/n34K-"),
        ("pzprv3\nnonogram\n2\n3\n. . 1 . c2 \n1 2 # . . \n. 1 + . . \n", "nonogram/3/2/1g2211h"),
        ("pzprv3\nstarbattle\n2\n2\n1\n2\n0 1 \n0 1 \n# . \n. . \n", "starbattle/2/2/1/o0"),
    ] {
        let wanted = imported(&format!("{SITE}{link}"));
        assert_eq!(imported(file), wanted);
        assert_eq!(
            imported(&format!("{SITE}{}", file.replace('\n', "/").replace(' ', "%20").replace('#', "%23"))),
            wanted
        );
    }
    assert!(refusal("pzprv3\nlightup\n2\n3\n1 . .\n").starts_with("this pzprv3 file does not fit its size"));
}

#[test]
fn a_file_of_links_is_a_batch() {
    let links = format!("{SITE}akari/2/1/1g\n\n{SITE}nosuch/2/2/j\nloopy:1x1t0:a\n");
    let ran = pipe(&["solve", "--json", "-"], links).exits(2);
    assert_eq!((ran.column("status"), ran.column("line")), (json!(["unique", "error", "unique"]), json!([1, 3, 4])));
}

#[test]
fn a_link_beside_a_sudoku_is_only_its_source() {
    let ran = run(&["count", "-e", &format!("{SITE}akari/2/1/1g\n1234\n3412\n2143\n43..\n")]);
    ran.exits(0).prints("1\n").mentions("read as an ordinary sudoku");
    assert_eq!(imported(&format!("{SITE}hitori/4/4/1234341221434321")).lines().next(), Some("hitori {"));
}

#[test]
fn what_puzc_lacks_is_refused_by_name() {
    for (link, message) in [
        ("icebarn/3/3/0", "puzc does not read links of the genre `icebarn`"),
        ("akari/x/3/3/o", "this link has the option `x`, which puzc's akari lacks"),
        ("akari/v:/3/3/o", "this link says that the puzzle has variant rules, but not which"),
        ("akari/3/3/o1", "this link cannot be read from `1` on"),
        ("akari/3/3/f", "this link cannot be read from `f` on"),
        ("akari/0/3/", "this link has no width and height"),
        ("akari/99999999999999999999/99999/", "this is past the limit of 40,000 cells in a link"),
        ("starbattle/2/2/1/g0", "a border at r1c1 has the same room on both sides, which puzc cannot state"),
    ] {
        assert_eq!(refusal(&format!("{SITE}{link}")), message);
    }
    assert_eq!(refusal(&format!("{SITE}akari/2/1/1g\nbulb[r1c2]")), "a rule cannot stand beside a link");
    run(&["solve", "-e", &format!("{SITE}akari/3/3/1g")]).mentions("this link ends early");
}

#[test]
fn each_example_is_the_same_puzzle_as_its_link() {
    let links = example_links();
    assert!(links.len() > 75, "{}", links.len());
    for (puzzle, link) in links {
        let read_back = puzc::compile(&link).unwrap_or_else(|error| panic!("{link}: {error}"));
        assert_eq!(read_back.warnings(), [""; 0], "{link}");
        assert_eq!(answers(&read_back), answers(&puzzle), "{link}");
        assert_eq!(read_back.link(&Options::new()).unwrap().link, link);
    }
}

#[test]
fn export_names_what_a_link_cannot_hold() {
    for (text, message) in [
        ("akari { . . }; bulb[r1c1]", "a link cannot hold `bulb[r1c1]`"),
        ("akari { . . }; minimize count(bulb)", "a link cannot hold `minimize count(bulb)`"),
        ("nonogram(rows: [none], columns: [[1]])", "a link cannot hold clue 1 of `rows`"),
        ("starbattle {\na b\nb a\n}", "a link cannot hold a region that is in several pieces"),
        ("latin_square { . }", "puzz.link has no `latin_square`"),
        ("TO + GO = OUT", "only a puzzle of some genre has a link"),
    ] {
        run(&["export", "--to", "link", "-e", text]).exits(2).prints("").mentions(message);
    }
}

#[test]
fn a_genre_of_ones_own_checks_its_clues_and_has_links() {
    let genre = "genre mine(board) {
      clues(board, numbers: 0..4, marks: [\"x\"], link: \"counts ?=x\"); link(\"akari\")
      var on[marked(board)] in bool
    }\n";
    run(&["export", "--to", "link", "-e", &format!("{genre}mine {{ 1 - X }}")])
        .prints(&format!("{SITE}akari/3/1/6./\n"));
    let error = puzc::compile(&format!("{genre}mine {{ 1 . 5 }}")).unwrap_err();
    assert_eq!(
        (error.message(), error.position()),
        ("`5` is not a mine cell: write `.`, `x` or 0 to 4", Some((5, 12)))
    );
}

#[test]
fn declared_clues_must_fit_the_grid() {
    let genre = "genre g(board, regions, top: none, left: none) {
      clues(regions, at: \"borders\"); clues(board, at: \"rooms\", numbers: 0..9, marks: [\"%\", \"%n\"])
      clues(top, left, at: \"outside\", numbers: 0..2)
      var n in [len(regions.regions)]
    }\nlet rooms = grid { a b a a }\n";
    run(&["solve", "--one-line", "-e", &format!("{genre}g(regions: rooms) {{ 1 . 2N . }}")]).exits(0);
    for (call, message) in [
        ("g(regions: rooms) { . . 1 2 }", "this is a second clue in one room"),
        ("g(regions: rooms) { . . . }", "`board` needs 4 columns, but has 3"),
        ("g(regions: rooms) { 2s . . . }", "`2s` is not a g cell: write `.`, `N` or `Nn`, where N is `?` or 0 to 9"),
        ("g(regions: rooms, top: [1]) { . . . . }", "`top` needs 4 clues, one a column, but has 1"),
        ("g(regions: rooms, left: [3]) { . . . . }", "`3` is not a g clue: write `none` or 0 to 2"),
        ("g(regions: 3) { . }", "`regions` is a grid, but this is a number"),
    ] {
        assert_eq!(refusal(&format!("{genre}{call}")), message);
    }
}

#[test]
fn a_users_own_names_win_over_genres_and_the_library() {
    for (text, count) in [
        ("var x in {cave, tents, frame, clues, lightup}", "5\n"),
        ("rule tents(n) { n > 1 }; let way = 2; var link in 1..3; tents(link); link != way", "1\n"),
        ("let frame = 1; let marked(b) = 0; lightup { . }", "1\n"),
        ("Cave\n1234\n3412\n2143\n43..", "1\n"),
    ] {
        run(&["count", "-e", text]).exits(0).prints(count);
    }
    assert_eq!(
        run(&["count", "-e", "lits + tapa = cave"]).out,
        run(&["count", "-e", "LITS + TAPA = CAVE"]).exits(0).out
    );
}

/// Made by the games themselves, which give each exactly one solution.
const GAME_IDS: [&str; 28] = [
    "lightup:7x7:b11p2Bb0b01pBBb",
    "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/loopy.html#5x4t0:02a332e22b3b3a",
    "pearl:6x6:BhBhBaBaWWfBdB",
    "bridges:7x7m2:2c1c2d3g2a4a3c1g2d2c4a4",
    "rect:5x4:3b4g2_2_2_2_2c3",
    "singles:5x5:4224113234411234441451432",
    "pattern:5x4:2/2/3/1.1/1/3/4/1/2",
    "solo:2x3:b3_1a5d4c2b6_6b5c2d5a1_6b",
    "solo:5j:b4a2_1_2k4_3_3a1b,c___c_cda_a___a___ac_",
    "solo:3x3x:b2d9b9b3d1a6_8g1e5_6a5c4a2_4e7g3_8a1d2b4b5d9b",
    "solo:3x2k:zj,a_a_aa_a__a___a_aaaaa_______a_a__a__aaaaa,11a7_7a4_5b13c7a5a11_6a7a12a8d9_7a7c",
    "solo:4jk:p,a_a__abab_bc,b______aaa_a_aaa,9b3_4_6_4d9_5c",
    "keen:4:a_7a__a_aaba,d2s2m8m3d2a6a4s1",
    "towers:5://////3/1/2//3/4//////3//,d3t",
    "unequal:4:0D,0,0,0,0D,0,0U,0L,0,0,0,0,0,0,0,0UL,",
    "unequal:4a:0RD,0L,0RD,0L,0URD,0L,0URD,0L,1U,0RD,0UL,0D,0,0UR,1L,0U,",
    "unruly:6x6:CAddDCHAbg",
    "unruly:6x6u:CAddDfEcaf",
    "filling:5x4:f2a4c32a45c",
    "galaxies:5x4:gdxffo",
    "tents:6x5:aadfbia,2,0,1,0,2,1,2,0,2,0,2",
    "slant:4x3:b21b3a2a1a13a0d",
    "range:6x4:a7b7f6_3f2b2a",
    "magnets:5x3:20211,213,11121,132,TTLR*BBTTTLRBBB",
    "magnets:6x5:1...3.,23.22,...12.,.3...,LRLRTTLRTTBBTTBBLRBBLRLRLRLRLR",
    "dominosa:3:31330011212322012300",
    "mosaic:4x3:d6a7d4",
    "palisade:5x4n5:c2e1c2a332",
];

#[test]
fn each_game_id_has_one_solution() {
    let ran = pipe(&["count", "-"], GAME_IDS.join("\n")).exits(0);
    assert_eq!(ran.out, "1\n".repeat(GAME_IDS.len()));
}

#[test]
fn a_game_id_that_cannot_be_read_says_why() {
    for (id, message) in [
        ("5x4t0:02a332e22b3b3a", "this looks like an ID of one of Simon Tatham's puzzles: which game is it?"),
        ("4x4:1234341221434321", "this looks like an ID of one of Simon Tatham's puzzles: which game is it?"),
        ("loopy:3x3t1:0_a2a2b1a1b000b1a2", "puzc reads Loopy on squares, `t0`, but this grid is `t1`"),
        ("loopy:7x7t0#1234", "this is a random seed or a size, from which only the game itself can make a puzzle"),
        ("bridges:7x7m3:d1a21a3m7a5b3h1d3c5a5", "this puzzle allows 3 bridges side by side, and hashi only 2"),
        ("net:2x2:8c41", "puzc does not read the game `net`"),
        ("rect:5x4:3b4g2", "this game ID does not fit its size"),
        ("rect:5000x4000:a", "this is past the limit of 40,000 cells in a link"),
    ] {
        assert_eq!(refusal(id), message);
    }
}

#[test]
fn damaged_links_and_ids_are_read_or_refused() {
    let mut whole: Vec<String> = example_links().into_iter().map(|(_, link)| link).collect();
    whole.extend(GAME_IDS.map(String::from));
    let signs: Vec<char> = "0123456789abfgkzAZ-+=%*$._/,:[é".chars().collect();
    for_seeds(600, |random| {
        let mut text: Vec<char> = random.pick(&whole).chars().collect();
        for _ in 0..random.size(1..=3) {
            let at = text.len() - 1 - random.size(0..=(text.len() - 1).min(40));
            match random.size(0..=3) {
                0 => text.truncate(at + 1),
                1 => text.insert(at, random.pick(&signs)),
                _ => text[at] = random.pick(&signs),
            }
        }
        let text: String = text.into_iter().collect();
        for draft in puzc::Reader::new().read("link", std::io::Cursor::new(text.clone())) {
            assert!(draft.err().is_none_or(|error| error.kind() == ErrorKind::Input), "{text}");
        }
    });
}
