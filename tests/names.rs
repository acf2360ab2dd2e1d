//! `Reader::names`: what an editor is told is in scope. In each text, `‸` is the cursor.

use std::io::{self, Cursor, Read};
use std::path::Path;

use puzc::{Files, Genre, Name, NameKind, Reader, compile};
use serde_json::json;

struct Shelf(&'static [(&'static str, &'static str)]);

impl Files for Shelf {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        let (_, text) = self.0.iter().find(|(name, _)| Path::new(name) == path).ok_or(io::ErrorKind::NotFound)?;
        Ok(Box::new(text.as_bytes()))
    }
}

fn names_by(reader: &Reader, marked: &str) -> Vec<Name> {
    let (before, after) = marked.split_once('‸').unwrap();
    let line = before.split('\n').count();
    let column = before.rsplit('\n').next().unwrap().chars().count() + 1;
    reader.names("shelf/main.puz", &format!("{before}{after}"), line, column)
}

fn names(marked: &str) -> Vec<Name> {
    names_by(&Reader::new(), marked)
}

/// Those that are not built in, in order.
fn written(names: &[Name]) -> String {
    let own: Vec<&str> = names.iter().filter(|name| name.range.is_some()).map(|name| name.name.as_str()).collect();
    own.join(" ")
}

fn has(names: &[Name], wanted: &str) -> bool {
    names.iter().any(|name| name.name == wanted)
}

fn only<'a>(names: &'a [Name], wanted: &str) -> &'a Name {
    let found: Vec<&Name> = names.iter().filter(|name| name.name == wanted).collect();
    assert_eq!(found.len(), 1, "{wanted}");
    found[0]
}

fn corners(name: &Name) -> [usize; 4] {
    let range = name.range.as_ref().unwrap();
    [range.start.line, range.start.column, range.end.line, range.end.column]
}

fn assert_written(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(written(&names(text)), *expected, "{text}");
    }
}

#[test]
fn a_name_ends_with_its_scope() {
    assert_written(&[
        ("let n = 3\nrule r(a, b: 2) { for i in 1..a { sum(‸ for [j, k] in b) } }", "k j i b a r n"),
        ("rule r(a) { let b = 1 }‸", "r"),
        ("let f(a) = a + ‸1\nlet g(b) = b", "a g f"),
        ("let f(a) = a\n‸", "f"),
        ("for i in 1..3 { let k = i }\n‸", ""),
        ("let s = [i for i in 1..3] + ‸[]", ""),
        ("for i in 1..3, j in ‸1..i { }", "i"),
        ("for i in 1..3 if ‸i > 1 { }", "i"),
        ("for i in if true then ‸[1] else [2] { }", ""),
        ("if true { let a = 1 } else { let b = 2 }\n‸", "b a"),
        ("var hat[{ann, bob}] in {red, blue}\n‸", "blue red bob ann hat"),
        ("let a = 1\nlet s = {a}\n‸", "s a"),
        ("let a = 1\n%%\nlet b = 2\n‸\n%%\nrule c { }", "b"),
        ("# let a = 1\ntitle(\"let b = {\")\nlet g = grid {\n# ( \"\n}\n‸", "g"),
    ]);
}

#[test]
fn a_value_is_in_scope_below_its_statement_and_in_any_definition() {
    assert_written(&[
        ("‸\nlet a = 1\nrule r { }", "r"),
        ("let a = ‸1", ""),
        ("let ‸a = 1", "a"),
        ("rule r { ‸ }\nvar x in 1..3", "x r"),
    ]);
}

#[test]
fn the_innermost_meaning_wins() {
    let found = names("sudoku\nvar x in 1..9\nlet sum = 3\nlet n = 1\nrule r(n) { ‸ }");
    assert_eq!((only(&found, "n").kind, corners(only(&found, "n"))), (NameKind::Parameter, [5, 8, 5, 9]));
    assert_eq!(only(&found, "x").kind, NameKind::Unknown);
    assert_eq!(only(&found, "sum").kind, NameKind::Constant);
    for name in &found {
        only(&found, &name.name);
    }
    assert_eq!(corners(only(&names("let a = 1\nfor i in 1..2 { let a = ‸a + 1 }"), "a")), [1, 5, 1, 6]);
}

#[test]
fn a_definition_has_its_parameters_words_and_place() {
    let text = "# Far\n# apart.\nrule far(items...,\n  least: max(1, 2)) { }\n\
        # Not this.\nrule near(n) { words(\"Within \", n, \".\") }\n# Nor this.\n\nlet a = 1\n‸";
    let found = names(text);
    let expected = json!({
        "name": "far", "kind": "rule", "signature": "far(items..., least: max(1, 2))",
        "parameters": ["items...", "least: max(1, 2)"], "words": "Far apart.",
        "range": {"start": {"line": 3, "column": 6}, "end": {"line": 3, "column": 9}},
    });
    assert_eq!(serde_json::to_value(only(&found, "far")).unwrap(), expected);
    assert_eq!(only(&found, "near").words.as_deref(), Some("Within …."));
    assert_eq!(only(&found, "a").words, None);
}

#[test]
fn use_brings_the_public_names_of_other_files() {
    let reader = Reader::new().files(Shelf(&[
        ("shelf/parts/a.puz", "use \"b.puz\"\nuse \"lost.puz\"\nlet _own = 1\n# Twice.\nlet double(n) = 2 * n"),
        ("shelf/parts/b.puz", "use \"a.puz\"\nvar deep, mine in 1..3\nrule thermo { }\nrule slow_thermo { }\nlet = ("),
    ]));
    let found = names_by(&reader, "use \"parts/a.puz\"\nuse \"main.puz\"\nlet mine = 1\nsudoku\n‸");
    assert_eq!(written(&found), "mine double slow_thermo deep");
    let file = |name| only(&found, name).range.as_ref().unwrap().file.as_deref().map(Path::new);
    assert_eq!(
        (file("double"), corners(only(&found, "double"))),
        (Some(Path::new("shelf/parts/a.puz")), [5, 5, 5, 11])
    );
    assert_eq!((file("deep"), file("mine")), (Some(Path::new("shelf/parts/b.puz")), None));
    assert_eq!(only(&found, "double").words.as_deref(), Some("Twice."));
    assert_eq!(written(&names("use \"parts/a.puz\"\n‸")), "");
}

#[test]
fn files_that_use_each_other_under_ever_longer_names_end() {
    struct Everywhere;
    impl Files for Everywhere {
        fn open(&self, _: &Path) -> io::Result<Box<dyn Read>> {
            Ok(Box::new(Cursor::new("use \"../a/x.puz\"\nuse \"../b/x.puz\"\nlet a = 1")))
        }
    }
    assert_eq!(written(&names_by(&Reader::new().files(Everywhere), "use \"x.puz\"\n‸")), "a");
}

#[test]
fn a_genre_brings_its_names_where_it_is_called() {
    let found = names("sudoku {\n1 . . .\n. . . .\n. . . .\n. . . .\n}\nca‸");
    let cage = only(&found, "cage");
    assert_eq!((cage.kind, cage.signature.as_str(), &cage.range), (NameKind::Rule, "cage(total, group...)", &None));
    assert_eq!(cage.words.as_deref(), Some("A cage with a plain number holds different digits that sum to it."));
    assert_eq!(only(&found, "digit").kind, NameKind::Unknown);
    assert!(!has(&found, "_caged") && !has(&found, "board"));
    for text in
        ["solo(size: 6)\n‸", "rule r { ‸ }\nsudoku", "genre mine { sudoku }\nmine\n‸", "cage(1,\nlet a\nsudoku\n‸"]
    {
        assert!(has(&names(text), "thermo"), "{text}");
    }
    for text in ["‸", "‸\nsudoku", "let s = sudoku\n‸", "rule sudoku { }\nsudoku\n‸", "rule r { sudoku }\n‸"]
    {
        assert!(!has(&names(text), "thermo"), "{text}");
    }
    assert!(has(&names("futoshiki { . }\n‸"), "digit"));
    assert_eq!(written(&names("genre g(b) { var lit in bool; let _h = 1; g(b) }\ng(1)\n‸")), "g lit");
}

#[test]
fn half_typed_text_keeps_its_scopes() {
    assert_written(&[
        ("var x in 1..9\nrule r(a, b) {\n  for i in 1..a {\n    x + ‸", "i b a r x"),
        ("rule r(a) {\n  distinct(a, ‸\n}\nrule s(b) { }", "a s r"),
        ("rule r(a) {\n  distinct(a,\n}\n‸", "r"),
        ("let f(a, b) = ‸", "b a f"),
        ("let f(a, ‸", "a f"),
        ("count(v > ‸ for v in values", "v"),
        ("var x in\nlet y = (1 +\nvar z in bool\n‸", "z y x"),
        ("} ) ]\ntitle(\"open\nlet a = 1\n‸", "a"),
        ("sudoku {\n1 2\nlet a = 1\n‸", "a"),
        ("max(1, 2\nfor i in 1..2 { let k = 1 }\nlet a = 1\n‸", "a"),
    ]);
    assert_eq!(written(&names(&("= =;\n".repeat(100) + "let a = 1\n‸"))), "a");
}

#[test]
fn columns_count_the_characters_that_were_written() {
    let found = names("title(\"𝒜\");\u{a0}let cafe\u{301} = 1; var число in 1..9\r\nrule ρ(α) {‸}");
    assert_eq!(written(&found), "α ρ число café");
    assert_eq!(corners(only(&found, "café")), [1, 17, 1, 22]);
    assert_eq!(corners(only(&found, "число")), [1, 32, 1, 37]);
    assert_written(&[("rule ρ(α) {\u{200b}\u{a0}‸}", "α ρ"), ("rule ρ(α) {\u{200b}\u{a0}}‸", "ρ")]);
}

#[test]
fn a_position_out_of_range_is_the_nearest_place() {
    let at = |line, column| written(&Reader::new().names("", "rule r(a) {\n}\nlet n = 1", line, column));
    assert_eq!([at(0, 0), at(1, usize::MAX), at(2, 0), at(usize::MAX, usize::MAX)], ["r", "a n r", "a n r", "n r"]);
    assert!(has(&Reader::new().names("", "", 7, 7), "sum"));
    assert!(has(&Reader::new().names("", "let a = 1\0", 2, 1), "sum"));
}

#[test]
fn every_start_and_end_of_a_program_is_answered() {
    let text = "use \"é\"\n# é\nvar ü[{a}] in {b,}\nrule r(p..., q: [1]) { words(\"…\", q²); for [i, j] in p if i \
        { all(k for k in j) } }\nlet g = grid { # }\nif a { } else { }\n%%\nlet f(n) = n";
    for (cut, _) in text.char_indices() {
        for marked in [format!("{}‸", &text[..cut]), format!("{}‸", &text[cut..])] {
            assert!(has(&names(&marked), "sum"), "{marked}");
        }
    }
}

#[test]
fn huge_texts_are_bounded() {
    let plain = names("‸").len();
    let many: String = (0..30_000).map(|n| format!("let a{n} = 1;")).collect();
    assert_eq!(names(&(many + "‸")).len(), plain + 10_000);
    for piece in ["(", "[i for i in ", "rule r(a) {", "if a {", "sudoku\n"] {
        assert!(has(&names(&(piece.repeat(20_000) + "‸")), "sum"), "{piece}");
    }
    let chain: String = (0..2_000).map(|n| format!("genre g{n} {{ g{}; g{} }}\n", n + 1, n + 1)).collect();
    assert_eq!(names(&(chain + "g0\n‸")).len(), plain + 2_000);
}

/// The messages about names that a program gets, if a function that is never called mentions each of some names.
fn undeclared(start: &str, names: &[&str]) -> Vec<String> {
    let text = format!("{start}\nlet unused() = [{}]", names.join(", "));
    let diagnostics = compile(&text).map_or_else(|error| error.diagnostics(), |puzzle| puzzle.diagnostics().to_vec());
    diagnostics.into_iter().map(|note| note.message).filter(|message| message.contains("not declared")).collect()
}

#[test]
fn every_built_in_name_is_one_to_the_compiler() {
    let everywhere = names("‸");
    for Name { name, kind, words, range, .. } in &everywhere {
        assert_eq!(*range, None);
        if *kind == NameKind::Keyword {
            let error = compile(&format!("var {name} in 1..2")).unwrap_err();
            assert!(error.message().contains("part of the language"), "{name}: {error}");
        } else {
            assert!(words.as_ref().is_some_and(|words| words.len() > 8 && !words.contains("](")), "{name}: {words:?}");
            compile(&format!("var own in 1..2\nlet same = [{name}]")).unwrap_or_else(|error| panic!("{name}: {error}"));
        }
    }
    assert_eq!(only(&everywhere, "abs").words.as_deref(), Some("The absolute value."));
    assert_eq!(only(&everywhere, "connected").parameters, ["cells", "by: …"]);

    assert_eq!(undeclared("sudoku", &["cage", "no_such_name"]).len(), 1);
    for genre in Genre::all() {
        assert_eq!(only(&everywhere, genre.name).words, Some(genre.rules));
        let found = names(&format!("{}\n‸", genre.name));
        let brought: Vec<&str> = found.iter().map(|name| &*name.name).filter(|name| !has(&everywhere, name)).collect();
        assert!(!brought.is_empty(), "{}", genre.name);
        assert_eq!(undeclared(genre.name, &brought), [""; 0], "{}", genre.name);
    }
}
