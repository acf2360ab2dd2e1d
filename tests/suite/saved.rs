//! A puzzle gives the same answer however an editor saved it.

use serde_json::Value;

use crate::command::{Folder, pipe, run};
use crate::oracle::joined;

const GRID: [&str; 9] = [
    ".23.56.89",
    "4.67.91.3",
    "78.12.45.",
    ".34.67.91",
    "5.78.12.4",
    "89.23.56.",
    ".45.78.12",
    "6.89.23.5",
    "91.34.67.",
];

fn separated(separator: &str, blank: &str) -> String {
    joined(GRID.map(|row| joined(row.chars(), separator).replace('.', blank) + "\n"), "")
}

fn encodings(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let (windows, _, unmappable) = encoding_rs::WINDOWS_1252.encode(text);
    let mut saved =
        vec![text.into(), marked.clone().into(), utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes)];
    saved.extend((!unmappable).then(|| windows.into_owned()));
    saved
}

fn values(files: Vec<Vec<u8>>) -> Vec<Value> {
    let names: Vec<String> = (0..files.len()).map(|at| at.to_string()).collect();
    let folder = names.iter().zip(files).fold(Folder::new(), |folder, (name, bytes)| folder.with(name, bytes));
    let arguments: Vec<&str> = ["solve", "--json"].into_iter().chain(names.iter().map(String::as_str)).collect();
    let ran = folder.run(&arguments).says("");
    let answers = ran.objects();
    assert_eq!(answers.len(), names.len());
    assert_eq!(answers.iter().find(|answer| answer["status"] != "unique"), None);
    answers.iter().map(|answer| answer["solutions"][0]["values"].clone()).collect()
}

/// Saves each form of one puzzle with every line end and encoding.
fn assert_all_agree(forms: &[String]) {
    let ends = |text: &String| {
        [text.clone(), text.replace('\n', "\r\n"), text.replace('\n', "\r"), text.trim_end_matches('\n').into()]
    };
    let answers = values(forms.iter().flat_map(ends).flat_map(|text| encodings(&text)).collect());
    for (at, answer) in answers.iter().enumerate() {
        assert_eq!(*answer, answers[0], "file {at}");
    }
}

fn full_width(text: &str) -> String {
    let widen = |sign: char| if sign.is_ascii_graphic() { char::from_u32(sign as u32 + 0xfee0).unwrap() } else { sign };
    text.chars().map(widen).collect()
}

/// The text, and the same with other kinds of space.
fn respaced(text: &str) -> Vec<String> {
    [" ", "\t", "\u{a0}", "\u{200b} "].map(|space| text.replace(' ', space)).to_vec()
}

#[test]
fn a_sum() {
    let sum = "MONÉY - MORÉ = SÉND\n";
    let dashes = ["−", "–", "—", "‐"].map(|dash| sum.replace('-', dash));
    assert_all_agree(&[respaced(sum), dashes.into(), vec![full_width(sum), sum.replace('É', "E\u{301}")]].concat());
}

#[test]
fn a_column_layout() {
    let layout = "  ABCD\n×    4\n------\n  DCBA\n";
    assert_all_agree(&[respaced(layout), vec![full_width(layout), layout.replace('-', "—")]].concat());
}

#[test]
fn a_bare_grid() {
    let grids = [separated("", "."), separated("", "0"), GRID.concat(), full_width(&separated("", "."))];
    assert_all_agree(&[respaced(&separated(" ", "·")), grids.into()].concat());
}

#[test]
fn a_grid_from_a_spreadsheet() {
    let mut forms = vec![separated("", ".")];
    forms.extend([",", ";", "\t"].into_iter().flat_map(|separator| ["", "0"].map(|blank| separated(separator, blank))));
    forms.push(format!("Puzzle 12,,,,,,,,\n{}", separated(",", "")));
    assert_all_agree(&forms);
}

#[test]
fn a_program() {
    let program = "# Café prices\nvar x, y in 1..9\nfor k in [1, 2] {\n  x > k * y\n}\nx × y =\n  14\n";
    assert_all_agree(&respaced(program));
}

fn in_markdown(text: &str) -> Vec<String> {
    let quoted = |text: &str, mark: &str| joined(text.lines().map(|line| format!("{mark}{line}\n")), "");
    let fenced = format!("```text\n{text}```\n");
    let tildes = format!("# Title\n\n~~~\n{text}~~~\n");
    vec![text.into(), quoted(text, "> "), quoted(text, "> >"), quoted(&fenced, "> "), fenced, tildes]
}

#[test]
fn markdown_around_any_kind_of_puzzle() {
    let cells = |row: &str| joined(row.chars().map(|c| format!("{{\"value\":{c},\"given\":true}}")), ",");
    let rows = joined(["1234", "3412", "2143", "4321"].map(|row| format!("[{}]", cells(row))), ",\n");
    let texts = [
        "SEND + MORE = MONEY\n".into(),
        "  ABCD\n×    4\n------\n  DCBA\n".into(),
        "var x in 1..9\n(x\n  > 8)\n".into(),
        separated(" ", "."),
        separated("\t", ""),
        format!("{{\"size\":4,\n\"grid\":[{rows}]}}\n"),
    ];
    for text in texts {
        let answers = values(in_markdown(&text).into_iter().map(String::into_bytes).collect());
        assert!(answers.iter().all(|answer| *answer == answers[0]), "{text}");
    }
}

#[test]
fn markdown_keeps_places_and_is_never_silently_more_than_one_puzzle() {
    let error = &pipe(&["solve", "--json", "-"], "> ```\n> var x in 1..9\n> x = y\n> ```").exits(2).object()["error"];
    assert_eq!([&error["line"], &error["column"]], [3, 7]);
    pipe(&["count", "-"], "Can you do this?\n```\nA < 3\n```").prints("3\n").mentions("outside the fence");
    pipe(&["count", "-"], "```\nA < 3\n```\n```\nA > 0\n```").prints("2\n").mentions("part of the same puzzle");
    pipe(&["count", "-"], "var x in 1..3\nif 2\n> 1 { x = 1 }").prints("1\n").says("");
    pipe(&["count", "--each-line", "-"], "```\n> A < 3\n>\n`A < 2`\n```").prints("3\n2\n").says("");
}

#[test]
fn an_error_keeps_its_place_in_every_encoding() {
    for bytes in
        ["\n", "\r\n", "\r"].iter().flat_map(|end| encodings(&"# é\nvar x in 1..9\nx × 2 = y\n".replace('\n', end)))
    {
        let error = &pipe(&["solve", "--json", "-"], bytes).exits(2).object()["error"];
        assert_eq!([&error["line"], &error["column"]], [3, 9]);
    }
}

#[test]
fn a_letter_from_another_script_gets_a_warning() {
    run(&["count", "-e", "AВ + A = BB"]).exits(0).mentions("this `В` is Cyrillic");
}
