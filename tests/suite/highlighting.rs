//! The TextMate grammar, run by a small tokeniser that has the features which the grammar uses.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use fancy_regex::{Captures, Regex};
use serde_json::Value;

static GRAMMAR: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../editors/vscode/puz.tmLanguage.json")).unwrap());

/// A rule's patterns in order, with every `include` followed.
fn patterns(rule: &'static Value) -> Vec<&'static Value> {
    let resolve = |pattern: &'static Value| {
        let pattern = pattern["include"].as_str().map_or(pattern, |name| &GRAMMAR["repository"][&name[1..]]);
        if pattern["match"].is_string() || pattern["begin"].is_string() { vec![pattern] } else { patterns(pattern) }
    };
    rule["patterns"].as_array().expect("a rule has patterns").iter().flat_map(resolve).collect()
}

#[derive(Default)]
struct Tokeniser {
    compiled: HashMap<&'static str, Regex>,
}

impl Tokeniser {
    fn find<'t>(&mut self, pattern: &'static Value, line: &'t str, from: usize) -> Option<Captures<'t>> {
        let pattern = pattern.as_str()?;
        let regex = self.compiled.entry(pattern).or_insert_with(|| Regex::new(pattern).unwrap());
        regex.captures_from_pos(line, from).unwrap()
    }

    /// Each piece of text that has a scope. Every `begin` must have met its `end` by the end of the text.
    fn tokens<'t>(&mut self, text: &'t str) -> Vec<(&'t str, &'static str)> {
        let (mut open, mut tokens) = (vec![&*GRAMMAR], Vec::new());
        for line in text.lines() {
            let mut at = 0;
            loop {
                let inside = open[open.len() - 1];
                let starts = patterns(inside).into_iter().flat_map(|rule| [(rule, "match"), (rule, "begin")]);
                let found = [(inside, "end")].into_iter().chain(starts);
                let found = found.filter_map(|(rule, key)| Some((rule, key, self.find(&rule[key], line, at)?)));
                let Some((rule, key, captures)) = found.min_by_key(|(.., found)| found.get(0).unwrap().start()) else {
                    break;
                };
                let (whole, named) =
                    (captures.get(0).unwrap(), if key == "match" { "captures" } else { "beginCaptures" });
                at = whole.end();
                match key {
                    "end" => {
                        open.pop();
                        continue;
                    }
                    "begin" => open.push(rule),
                    _ => tokens.extend(rule["name"].as_str().map(|scope| (whole.as_str().trim(), scope))),
                }
                for (number, capture) in rule[named].as_object().into_iter().flatten() {
                    let part = captures.get(number.parse().unwrap());
                    tokens.extend(part.map(|part| (part.as_str(), capture["name"].as_str().unwrap())));
                }
            }
        }
        assert_eq!(open.len(), 1, "a region is left open in:\n{text}");
        tokens
    }
}

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

fn assert_scopes(text: &str, expected: &[(&str, &str)]) {
    let tokens = Tokeniser::default().tokens(text);
    for (token, scope) in expected {
        assert!(tokens.contains(&(token, &format!("{scope}.puz"))), "`{token}` is not {scope} in {tokens:?}");
    }
}

#[test]
fn every_example_and_genre_is_tokenised_to_its_end() {
    let mut tokeniser = Tokeniser::default();
    for folder in ["examples", "genres", "genres/sudoku"] {
        let paths = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
        for path in paths.map(|entry| entry.unwrap().path()).filter(|path| path.extension() == Some("puz".as_ref())) {
            let text = fs::read_to_string(&path).unwrap();
            let tokens = tokeniser.tokens(&text);
            for comment in text.lines().filter(|line| line.starts_with("# ")) {
                assert!(tokens.contains(&(comment, "comment.line.number-sign.puz")), "{path:?}: {comment}");
            }
            // A block that was taken for a grid would have words for entries.
            // Directions and colours, as in `nsew` and `b3n`, are not words.
            let is_prose = |token: &str| {
                let letters: Vec<char> = token.chars().filter(char::is_ascii_lowercase).collect();
                letters.len() > 1 && !letters.iter().all(|&letter| "nsewbg".contains(letter))
            };
            let stray = tokens.iter().find(|(token, scope)| scope.starts_with("string.unquoted") && is_prose(token));
            assert_eq!(stray, None, "{path:?}");
        }
    }
}

#[test]
fn sums_have_words_signs_and_lines() {
    let (word, line) = ("variable.other.constant.word", "punctuation.separator.rule-line");
    assert_scopes(
        &read("examples/send-more-money.puz"),
        &[("MONEY", word), ("+", "keyword.operator"), ("-------", line)],
    );
    assert_scopes(&read("examples/base-eleven.puz"), &[("base", "keyword.other.option"), ("11", "constant.numeric")]);
    assert_scopes(
        "4?2 × ΑΒ² = 数独\nallow repeats",
        &[("4?2", word), ("ΑΒ", word), ("数独", word), ("²", "constant.numeric")],
    );
    assert_scopes("base + ball = games\nif * dr = dori", &[("base", "variable.other")]);
}

#[test]
fn a_hash_is_a_cell_inside_a_grid() {
    let entry = "string.unquoted.entry";
    assert_scopes(
        &read("examples/kakuro.puz"),
        &[("#", entry), ("\\10", entry), (".", "punctuation.definition.blank")],
    );
    assert_scopes(
        "for n in {1, 2} if ok(n) { # block\n  akari(\n  ) { # 2 } # after\n} else { # other\n}",
        &[("#", entry), ("2", "constant.numeric"), ("else", "keyword.control")],
    );
    for comment in ["# block", "# after", "# other", "# set"] {
        let text = "if f(n) { # block\n akari { # } # after\n} else { # other\n}\nlet s = {a, # set\n b}";
        assert_scopes(text, &[(comment, "comment.line.number-sign")]);
    }
}

#[test]
fn programs_have_keywords_calls_and_cells() {
    let (function, number) = ("entity.name.function", "constant.numeric");
    assert_scopes(
        &read("examples/queens.puz"),
        &[("var", "storage.type"), ("for", "keyword.control"), ("distinct", function), ("..", "keyword.operator")],
    );
    assert_scopes(
        &read("examples/variant-sudoku.puz"),
        &[("cage", function), ("r1c1", "constant.other.cell"), ("10", number)],
    );
    assert_scopes(
        &read("genres/akari.puz"),
        &[
            ("akari", function),
            ("\"#\"", "string.quoted.double"),
            ("style", "variable.parameter"),
            ("bool", "support.type"),
        ],
    );
    assert_scopes("index = format", &[("index", "variable.other"), ("format", "variable.other")]);
}
